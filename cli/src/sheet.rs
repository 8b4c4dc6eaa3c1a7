//! CSV as people and spreadsheets save it.

use std::borrow::Cow;

use csv::{Reader, ReaderBuilder, StringRecord};

use crate::{Error, Result, quote};

/// A CSV text and its header, if it has one. Rows above the header are titles.
pub struct Sheet<'a> {
    text: &'a str,
    delimiter: u8,
    pub header: Option<Row>,
    decimal: Option<char>,
}

impl<'a> Sheet<'a> {
    /// The header is a row near the top with a heading from each list of `required`. The delimiter is the one that yields
    /// it, or else the first that splits the first row.
    pub fn new(text: &'a str, required: &[&[&str]], decimal: Option<char>) -> Self {
        let top = |delimiter| Rows::new(text, delimiter).top();
        let is_header = |row: &Row| row.width() > 1 && required.iter().all(|headings| row.column(headings).is_some());
        let mut delimiters = b"\t;,".iter().copied();
        let headed = delimiters.clone().find_map(|delimiter| Some((delimiter, top(delimiter).find(is_header)?)));
        let (delimiter, header) = headed.unzip();
        let splits = |&delimiter: &u8| top(delimiter).next().is_some_and(|row| row.width() > 1);
        let delimiter = delimiter.or_else(|| delimiters.find(splits)).unwrap_or(b',');
        Self { text, delimiter, header, decimal: decimal.or((delimiter == b',').then_some('.')) }
    }

    pub fn column(&self, headings: &[&str]) -> Option<usize> {
        self.header.as_ref()?.column(headings)
    }

    /// The first row, if it is no header.
    pub fn first_row(&self) -> Option<Row> {
        Rows::new(self.text, self.delimiter).top().next().filter(|_| self.header.is_none())
    }

    /// Whether any row has more than so many cells.
    pub fn is_wider_than(&self, cells: usize) -> bool {
        let mut rows = Rows::new(self.text, self.delimiter);
        std::iter::from_fn(|| Some(rows.next().ok()??.width())).any(|width| width > cells)
    }

    /// Hands over each row below the header.
    pub fn read_rows(&self, mut take: impl FnMut(&Row) -> Result<()>) -> Result<()> {
        let (above, width) = self.header.as_ref().map_or((0, 3), |header| (header.byte + 1, header.cells.len()));
        let mut rows = Rows::new(self.text, self.delimiter);
        while let Some(row) = rows.next()? {
            if row.byte < above {
                continue;
            }
            if row.width() > width {
                let cause = format!("the row has more than {width} columns; a header must name them all");
                return Err(Error::at(row.line, cause));
            }
            take(row)?;
        }
        Ok(())
    }

    pub fn number(&self, row: &Row, column: usize, what: &str) -> Result<f64> {
        let text = row.cell(column, what)?;
        let refuse = |why| Err(Error::at(row.line, format!("{what} {} {why}", quote(text))));
        let could_be_thousands = || {
            text.split_once(['.', ',']).is_some_and(|(whole, part)| {
                part.len() == 3 && whole.parse::<i16>().is_ok_and(|whole| whole != 0 && whole.unsigned_abs() < 1000)
            })
        };
        let pointed = if text.contains(',') { Cow::from(text.replace(',', ".")) } else { text.into() };
        match (self.decimal, pointed.parse::<f64>()) {
            (None, Ok(_)) if could_be_thousands() => {
                refuse("could be in thousands; give --decimal point or --decimal comma")
            }
            (Some('.'), Ok(_)) if text.contains(',') => {
                refuse("has a comma; if it marks decimals, give --decimal comma")
            }
            (Some(','), Ok(_)) if text.contains('.') => refuse("has a point, but decimals are marked by commas"),
            (_, Ok(number)) if number.is_finite() => Ok(number),
            _ if self.header.is_none() => refuse("is not a plain number; a header names its columns from, to and cost"),
            _ => refuse("is not a plain number"),
        }
    }

    pub fn cost(&self, row: &Row, column: usize, what: &str) -> Result<f64> {
        match self.number(row, column, what)? {
            cost if cost < 0.0 => Err(Error::at(row.line, format!("{what} {cost} is negative"))),
            cost => Ok(cost),
        }
    }
}

/// The rows that hold anything, each in the memory of the one before.
struct Rows<'a> {
    text: &'a [u8],
    reader: Reader<&'a [u8]>,
    row: Row,
}

impl<'a> Rows<'a> {
    fn new(text: &'a str, delimiter: u8) -> Self {
        let text = text.as_bytes();
        let reader = ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(text);
        Self { text, reader, row: Row::default() }
    }

    fn next(&mut self) -> Result<Option<&Row>> {
        while self.reader.read_record(&mut self.row.cells).map_err(Error::new)? {
            // The reader places a row before the line ends that it then skips.
            let place = self.row.cells.position();
            let (line, byte) = place.map_or((0, 0), |place| (place.line() as usize, place.byte() as usize));
            let skipped = self.text.iter().skip(byte).take_while(|byte| b"\r\n".contains(byte));
            (self.row.line, self.row.byte) = (line + skipped.filter(|&&byte| byte == b'\n').count(), byte);
            if self.row.width() > 0 {
                return Ok(Some(&self.row));
            }
        }
        Ok(None)
    }

    /// Those that a header may be among.
    fn top(mut self) -> impl Iterator<Item = Row> {
        std::iter::from_fn(move || self.next().ok()?.cloned()).take(20)
    }
}

#[derive(Clone, Default)]
pub struct Row {
    pub line: usize,
    byte: usize,
    cells: StringRecord,
}

impl Row {
    pub fn filled(&self) -> impl Iterator<Item = (usize, &str)> {
        self.cells.iter().map(str::trim).enumerate().filter(|(_, cell)| !cell.is_empty())
    }

    /// The number of cells, up to the last that holds anything.
    pub fn width(&self) -> usize {
        (0..self.cells.len()).rfind(|&column| !self.cells[column].trim().is_empty()).map_or(0, |column| column + 1)
    }

    /// The place of the first of `headings` that it holds.
    pub fn column(&self, headings: &[&str]) -> Option<usize> {
        headings.iter().find_map(|heading| self.cells.iter().position(|cell| cell.trim().eq_ignore_ascii_case(heading)))
    }

    pub fn cell(&self, column: usize, what: &str) -> Result<&str> {
        let missing = || Error::at(self.line, format!("{what} is missing from column {}", column + 1));
        let cell = self.cells.get(column).map(str::trim).filter(|cell| !cell.is_empty()).ok_or_else(missing)?;
        // Names that differ only in their undecoded letters would become one.
        if !cell.is_ascii() && cell.contains(char::REPLACEMENT_CHARACTER) {
            return Err(Error::at(
                self.line,
                format!("{what} {} is not UTF-8; save the file as CSV UTF-8", quote(cell)),
            ));
        }
        Ok(cell)
    }
}
