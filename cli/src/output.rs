//! Writing results, messages and progress. No failed write panics.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use giveway_cli::{Error, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;

const BUFFER_BYTES: usize = 1 << 16;

/// Buffered standard output. Flush it, since dropping it hides a full disk.
pub fn stdout() -> impl Write {
    BufWriter::with_capacity(BUFFER_BYTES, io::stdout().lock())
}

/// Writes one line of JSON.
pub fn json_line(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    out.write_all(b"\n")
}

/// Says something on standard error, if anyone is listening.
pub fn note(label: &str, message: impl Display) {
    let _ = writeln!(io::stderr(), "{label}: {message}");
}

/// Counts `things` on standard error, as a bar if their `total` is known. It shows only on a terminal, and clears itself.
pub fn progress(total: Option<u64>, things: &'static str) -> ProgressBar {
    let (bar, template) = match total {
        Some(total) => (ProgressBar::new(total), "{wide_bar} {human_pos} of {human_len} {msg}, {elapsed}"),
        None => (ProgressBar::no_length(), "{human_pos} {msg}, {elapsed}"),
    };
    let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    bar.with_style(style).with_message(things).with_finish(ProgressFinish::AndClear)
}

/// Writes a file under another name and renames it when it is complete, so a failure leaves an earlier file whole.
pub fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let fill = |file: &File| {
        let mut out = BufWriter::with_capacity(BUFFER_BYTES, file);
        write(&mut out)?;
        out.flush()
    };
    let written = match fs::metadata(path) {
        // A device or a pipe must stay what it is.
        Ok(old) if !old.is_file() => File::create(path).and_then(|file| fill(&file)),
        Ok(old) => fs::canonicalize(path).and_then(|real| {
            rename_into(&real, |file| file.set_permissions(old.permissions()).and_then(|()| fill(file)))
        }),
        Err(_) => rename_into(path, fill),
    };
    written.map_err(|error| Error::from(error).in_file(path))
}

fn rename_into(path: &Path, fill: impl FnOnce(&File) -> io::Result<()>) -> io::Result<()> {
    let draft = tempfile::Builder::new().make_in(path.parent().unwrap_or(path), |name| File::create_new(name))?;
    fill(draft.as_file())?;
    draft.persist(path)?;
    Ok(())
}
