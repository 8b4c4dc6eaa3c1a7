//! CSV as people and spreadsheets save it.

use csv::{ReaderBuilder, StringRecord, Trim};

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
        let top = |delimiter| rows(text, delimiter).take(20).flatten();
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

    /// The rows below the header.
    pub fn rows(&self) -> impl Iterator<Item = Result<Row>> {
        let (above, width) = self.header.as_ref().map_or((0, 3), |header| (header.byte + 1, header.cells.len()));
        let below = rows(self.text, self.delimiter).filter(move |row| !row.as_ref().is_ok_and(|row| row.byte < above));
        below.map(move |row| match row? {
            row if row.width() > width => {
                Err(Error::at(row.line, format!("the row has more than {width} columns; a header must name them all")))
            }
            row => Ok(row),
        })
    }

    pub fn number(&self, row: &Row, column: usize, what: &str) -> Result<f64> {
        let text = row.cell(column, what)?;
        let refuse = |why| Err(Error::at(row.line, format!("{what} {} {why}", quote(text))));
        let could_be_thousands = text.split_once(['.', ',']).is_some_and(|(whole, part)| {
            part.len() == 3 && whole.parse::<i16>().is_ok_and(|whole| whole != 0 && whole.unsigned_abs() < 1000)
        });
        match (self.decimal, text.replace(',', ".").parse::<f64>()) {
            (None, Ok(_)) if could_be_thousands => {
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

/// The rows that hold anything.
fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = Result<Row>> {
    let mut reader = ReaderBuilder::new();
    reader.delimiter(delimiter).has_headers(false).flexible(true).trim(Trim::All);
    let rows = reader.from_reader(text.as_bytes()).into_records().map(|cells| {
        let cells = cells.map_err(Error::new)?;
        // The reader places a row before the line ends that it then skips.
        let (line, byte) = cells.position().map_or((0, 0), |place| (place.line() as usize, place.byte() as usize));
        let skipped = text.as_bytes().iter().skip(byte).take_while(|byte| b"\r\n".contains(byte));
        Ok(Row { line: line + skipped.filter(|&&byte| byte == b'\n').count(), byte, cells })
    });
    rows.filter(|row: &Result<Row>| !row.as_ref().is_ok_and(|row| row.width() == 0))
}

pub struct Row {
    pub line: usize,
    byte: usize,
    cells: StringRecord,
}

impl Row {
    pub fn filled(&self) -> impl Iterator<Item = (usize, &str)> {
        self.cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty())
    }

    /// The number of cells, up to the last that holds anything.
    pub fn width(&self) -> usize {
        self.filled().last().map_or(0, |(column, _)| column + 1)
    }

    /// The place of the first of `headings` that it holds.
    pub fn column(&self, headings: &[&str]) -> Option<usize> {
        headings.iter().find_map(|heading| self.cells.iter().position(|cell| cell.eq_ignore_ascii_case(heading)))
    }

    pub fn cell(&self, column: usize, what: &str) -> Result<&str> {
        let missing = || Error::at(self.line, format!("{what} is missing from column {}", column + 1));
        let cell = self.cells.get(column).filter(|cell| !cell.is_empty()).ok_or_else(missing)?;
        // Names that differ only in their undecoded letters would become one.
        if cell.contains(char::REPLACEMENT_CHARACTER) {
            return Err(Error::at(
                self.line,
                format!("{what} {} is not UTF-8; save the file as CSV UTF-8", quote(cell)),
            ));
        }
        Ok(cell)
    }
}
