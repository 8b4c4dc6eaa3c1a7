//! Taking the values out of a TOML table one by one, each with its line.

use std::fmt::Display;
use std::ops::{Range, RangeInclusive};

use serde::de::{DeserializeOwned, IntoDeserializer};
use toml::Spanned;
use toml::de::{DeArray, DeTable, DeValue};

use crate::{Error, Result, quote};

/// A TOML text, which knows the line of each value.
pub struct Source<'a> {
    text: &'a str,
    line_ends: Vec<usize>,
}

impl<'a> Source<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, line_ends: text.match_indices('\n').map(|(offset, _)| offset).collect() }
    }

    /// The keys at the top of the text.
    pub fn keys(&'a self) -> Result<Keys<'a>> {
        let table = DeTable::parse(self.text).map_err(|error| self.syntax_error(&error))?;
        Ok(Keys { source: self, line: 1, table: table.into_inner() })
    }

    fn line_at(&self, offset: usize) -> usize {
        1 + self.line_ends.partition_point(|&end| end < offset)
    }

    fn syntax_error(&self, error: &toml::de::Error) -> Error {
        let Some(span) = error.span() else { return Error::new(error.message()) };
        let line = self.line_at(span.start);
        let whole = self.text.lines().nth(line - 1).unwrap_or_default();
        let rest = self.text.get(span.start..).and_then(|rest| rest.lines().next()).unwrap_or_default();
        // Text from a web page or a word processor looks right, so the parser's own words would not help.
        match (whole.chars().find(|letter| "\u{a0}“”‘’".contains(*letter)), rest.trim()) {
            (Some(letter), _) => {
                Error::at(line, format!("{}; TOML has no use for the {letter:?} here", error.message()))
            }
            (None, "") => Error::at(line, format!("{}, in {}", error.message(), quote(whole))),
            (None, rest) => Error::at(line, format!("{}, at {}", error.message(), quote(rest))),
        }
    }
}

/// The keys of a table that have yet to be taken.
pub struct Keys<'a> {
    source: &'a Source<'a>,
    pub line: usize,
    table: DeTable<'a>,
}

impl<'a> Keys<'a> {
    pub fn take(&mut self, key: &'static str) -> Option<Value<'a>> {
        self.table.remove(key).map(|value| Value { source: self.source, key, value })
    }

    /// Takes a key, if it is there, and reads its value.
    pub fn read<T>(&mut self, key: &'static str, read: impl FnOnce(Value<'a>) -> Result<T>) -> Result<Option<T>> {
        self.take(key).map(read).transpose()
    }

    /// Takes a list, which is empty if the key is not there.
    pub fn list<T>(&mut self, key: &'static str, read: impl FnMut(Value<'a>) -> Result<T>) -> Result<Vec<T>> {
        self.take(key).map_or(Ok(Vec::new()), |value| value.list(read))
    }

    /// Takes a key that the table of `whose` must have.
    pub fn require(&mut self, key: &'static str, whose: &str) -> Result<Value<'a>> {
        self.take(key).ok_or_else(|| Error::at(self.line, format!("{whose} needs `{key}`")))
    }

    /// All the keys, with their values, which messages call `name`.
    pub fn entries(self, name: &'static str) -> impl Iterator<Item = (String, Value<'a>)> {
        let source = self.source;
        self.table.into_iter().map(move |(key, value)| (key.into_inner().into(), Value { source, key: name, value }))
    }

    /// Refuses any key that nothing has taken.
    pub fn finish(self, whose: &str) -> Result<()> {
        self.table.keys().min_by_key(|key| key.span().start).map_or(Ok(()), |key| {
            let cause = format!("{} is not a key of {whose}", quote(key.get_ref()));
            Err(Error::at(self.source.line_at(key.span().start), cause))
        })
    }
}

/// The value of a key, or an item of its list.
pub struct Value<'a> {
    source: &'a Source<'a>,
    key: &'static str,
    value: Spanned<DeValue<'a>>,
}

impl<'a> Value<'a> {
    /// The first and last lines that it is written on.
    pub fn lines(&self) -> Range<usize> {
        self.source.line_at(self.value.span().start)..self.source.line_at(self.value.span().end)
    }

    pub fn error(&self, cause: impl Display) -> Error {
        Error::at(self.lines().start, cause)
    }

    /// Says what it should have been.
    pub fn is_not(&self, wanted: impl Display) -> Error {
        let written = self.source.text.get(self.value.span()).unwrap_or_default().trim_matches(['"', '\'']);
        self.error(format!("`{}` has {}, where {wanted} is needed", self.key, quote(written)))
    }

    pub fn text(&self) -> Result<&str> {
        self.value.get_ref().as_str().ok_or_else(|| self.is_not("text in quotes"))
    }

    pub fn flag(self) -> Result<bool> {
        self.value.get_ref().as_bool().ok_or_else(|| self.is_not("true or false"))
    }

    pub fn number<T: TryFrom<i64> + PartialOrd + Display>(&self, range: RangeInclusive<T>) -> Result<T> {
        let number = integer(self.value.get_ref()).and_then(|number| T::try_from(number).ok());
        number
            .filter(|number| range.contains(number))
            .ok_or_else(|| self.is_not(format_args!("a whole number from {} to {}", range.start(), range.end())))
    }

    /// Its items, if it is a list of whole numbers.
    pub fn numbers(&self) -> Option<Vec<i64>> {
        self.value.get_ref().as_array()?.iter().map(|item| integer(item.get_ref())).collect()
    }

    /// What goes with the word or number that it is.
    pub fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T> {
        let written = self.text().unwrap_or(self.source.text.get(self.value.span()).unwrap_or_default());
        let chosen = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(written));
        let names = || choices.iter().map(|&(name, _)| name).collect::<Vec<_>>().join(" or ");
        chosen.map(|&(_, choice)| choice).ok_or_else(|| self.is_not(names()))
    }

    pub fn list<T>(mut self, read: impl FnMut(Self) -> Result<T>) -> Result<Vec<T>> {
        let (source, key) = (self.source, self.key);
        let DeValue::Array(items) = self.value.get_mut() else { return Err(self.is_not("a list in [ ]")) };
        std::mem::replace(items, DeArray::new())
            .into_iter()
            .map(|value| Self { source, key, value })
            .map(read)
            .collect()
    }

    pub fn keys(mut self) -> Result<Keys<'a>> {
        let (source, line) = (self.source, self.lines().start);
        let DeValue::Table(table) = self.value.get_mut() else { return Err(self.is_not("a table in { }")) };
        Ok(Keys { source, line, table: std::mem::take(table) })
    }

    pub fn deserialize<T: DeserializeOwned>(self) -> Result<T> {
        T::deserialize(self.value.into_deserializer()).map_err(|error| self.source.syntax_error(&error))
    }
}

fn integer(value: &DeValue) -> Option<i64> {
    value.as_integer().and_then(|integer| i64::from_str_radix(integer.as_str(), integer.radix()).ok())
}
