//! Reading a file within a limit.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::{Error, Result};

/// The largest input file, in bytes.
pub const MAX_FILE_BYTES: u64 = 512 << 20;

/// Hands the bytes of a file to `parse`, and names the file in any error.
pub fn read<T>(path: &Path, parse: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
    let bytes = read_bytes(path).map_err(|error| Error::new(format!("cannot read the file: {error}")));
    bytes.and_then(|bytes| parse(&bytes)).map_err(|error| error.in_file(path))
}

/// Like [`read`], for text.
pub fn read_text<T>(path: &Path, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
    read(path, |bytes| parse(&encoding_rs::UTF_8.decode(bytes).0))
}

fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    let check = |length| match length {
        ..=MAX_FILE_BYTES => Ok(()),
        _ => Err(io::Error::other(format!("it is larger than the limit of {} MiB", MAX_FILE_BYTES >> 20))),
    };
    let file = File::open(path)?;
    check(file.metadata()?.len())?;
    // A pipe states no length.
    let mut bytes = Vec::new();
    check(file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)? as u64)?;
    Ok(bytes)
}

/// The lines that hold anything, trimmed, each with its number in a file where `text` begins on line `first`.
pub fn numbered_lines(text: &str, first: usize) -> impl Iterator<Item = (usize, &str)> {
    // Old Macs, and their spreadsheets to this day, end a line with a bare carriage return.
    let lines = text.lines().flat_map(|line| line.trim_end().split('\r'));
    (first..).zip(lines.map(str::trim)).filter(|(_, line)| !line.is_empty())
}
