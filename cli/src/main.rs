//! The `giveway` command line. `docs/command-line.md` is its manual.

mod commands;
mod output;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::commands::{Outcome, graph, mapf, path, run, size};

/// Shortest paths and cooperative unit navigation on tile maps.
#[derive(Parser)]
#[command(name = "giveway", version, after_help = EXIT_STATUS)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

const EXIT_STATUS: &str = "Exit status: 0 done, 1 a valid problem was not solved, 2 bad input or usage.";

#[derive(Subcommand)]
enum Command {
    Demo(run::DemoOptions),
    Path(path::Options),
    Graph(graph::Options),
    Mapf(mapf::Options),
    Run(run::Options),
    Size(size::Options),
}

fn main() -> ExitCode {
    let outcome = match Arguments::parse().command {
        Command::Demo(options) => run::demo(&options),
        Command::Path(options) => path::main(&options),
        Command::Graph(options) => graph::main(&options),
        Command::Mapf(options) => mapf::main(&options),
        Command::Run(options) => run::main(&options),
        Command::Size(options) => size::main(&options),
    };
    match outcome {
        Ok(Outcome::Solved) => ExitCode::SUCCESS,
        Ok(Outcome::Unsolved) => ExitCode::from(1),
        Err(error) if error.is_closed_pipe() => ExitCode::SUCCESS,
        Err(error) => {
            output::note("error", error);
            ExitCode::from(2)
        }
    }
}
