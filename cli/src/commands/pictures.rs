//! The options that ask for pictures of a run.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use clap::Args;
use giveway_cli::Result;
use giveway_cli::picture::Film;

use crate::output;

#[derive(Args)]
#[command(next_help_heading = "Pictures")]
pub struct Pictures {
    /// Write a replay for the browser: one page that needs nothing else
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write an animated GIF
    #[arg(long, value_name = "FILE")]
    gif: Option<PathBuf>,
    /// The most pixels on its longer side
    #[arg(long, value_name = "PIXELS", requires = "gif", default_value_t = 800)]
    #[arg(value_parser = clap::value_parser!(u16).range(16..=4096))]
    gif_size: u16,
}

impl Pictures {
    /// Begins a film of the input `file`, if a picture is wanted.
    pub fn film(&self, file: &Path, begin: impl FnOnce(&str) -> Result<Film>) -> Result<Option<Film>> {
        self.html.as_ref().or(self.gif.as_ref()).map(|_| begin(&title(file))).transpose()
    }

    pub fn write(&self, film: &Film) -> Result<()> {
        self.html.iter().try_for_each(|path| output::replace(path, |out| film.write_html(out)))?;
        self.gif.iter().try_for_each(|path| output::replace(path, |out| film.write_gif(out, self.gif_size)))
    }
}

/// What a picture of this file is called. Pictures get shared, so the folder stays out.
pub fn title(file: &Path) -> Cow<'_, str> {
    file.file_name().unwrap_or_default().to_string_lossy()
}
