//! What can go wrong, said with the file, the line and the cause.

use std::fmt::{self, Display};
use std::io;
use std::path::{Path, PathBuf};

/// A result whose error is this crate's.
pub type Result<T> = std::result::Result<T, Error>;

/// Bad input, or output that could not be written. It prints as `file:line: cause`.
#[derive(Debug)]
pub struct Error {
    file: Option<PathBuf>,
    line: Option<usize>,
    cause: String,
    closed_pipe: bool,
}

impl Error {
    /// An error that is not yet tied to a place.
    pub fn new(cause: impl Display) -> Self {
        Self { file: None, line: None, cause: cause.to_string(), closed_pipe: false }
    }

    /// An error on a line, counted from 1.
    pub fn at(line: usize, cause: impl Display) -> Self {
        Self { line: Some(line), ..Self::new(cause) }
    }

    /// Names the file, unless one is named already: a fault in a scene's map file belongs to the map file.
    pub fn in_file(mut self, file: &Path) -> Self {
        self.file.get_or_insert_with(|| file.to_owned());
        self
    }

    /// Names the file only if the error is on a line of it, and so no failure to write.
    pub fn in_file_if_on_a_line(self, file: &Path) -> Self {
        if self.line.is_some() { self.in_file(file) } else { self }
    }

    /// Whether the reader of the output went away, as `head` does, which is nobody's fault.
    pub fn is_closed_pipe(&self) -> bool {
        self.closed_pipe
    }
}

/// Readers give their own causes, so a bare I/O error is always a failed write.
impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        let closed_pipe = error.kind() == io::ErrorKind::BrokenPipe;
        Self { closed_pipe, ..Self::new(format!("cannot write the output: {error}")) }
    }
}

impl From<giveway::Error> for Error {
    fn from(error: giveway::Error) -> Self {
        Self::new(error)
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(f, "{}:{line}: ", file.display())?,
            (Some(file), None) => write!(f, "{}: ", file.display())?,
            (None, Some(line)) => write!(f, "line {line}: ")?,
            (None, None) => {}
        }
        f.write_str(&self.cause)
    }
}

impl std::error::Error for Error {}

/// Quotes a piece of a file for a message, cut short and with its control characters escaped.
pub fn quote(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((cut, _)) => format!("{:?}...", &text[..cut]),
        None => format!("{text:?}"),
    }
}
