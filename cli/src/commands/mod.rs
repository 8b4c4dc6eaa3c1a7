//! One module for each subcommand.

mod algorithm;
pub mod graph;
pub mod mapf;
pub mod path;
mod pictures;
pub mod run;
pub mod size;

use std::path::Path;

use clap::ValueEnum;
use giveway_cli::scenario::{self, Query};
use giveway_cli::{Error, Map, Result};

use crate::output;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Moves {
    #[value(name = "4")]
    Four,
    #[value(name = "8")]
    Eight,
}

/// How a command with valid input ended.
#[derive(Clone, Copy, PartialEq)]
pub enum Outcome {
    Solved,
    Unsolved,
}

impl Outcome {
    fn of(solved: bool) -> Self {
        if solved { Self::Solved } else { Self::Unsolved }
    }
}

/// Reads a scenario, with a warning if it was made for a map of another size.
fn read_scenario(path: &Path, map: &Map) -> Result<Vec<Query>> {
    let queries = scenario::read(path, map)?;
    let (width, height) = (map.width().into(), map.height().into());
    if let Some(&Query { line, map_size: (x, y), .. }) = queries.iter().find(|query| query.map_size != (width, height))
    {
        let cause = format!("the row is for a map of {x} x {y}, but this one is {width} x {height}");
        output::note("warning", Error::at(line, cause).in_file(path));
    }
    Ok(queries)
}
