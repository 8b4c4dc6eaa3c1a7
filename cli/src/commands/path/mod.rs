//! `giveway path`: shortest paths for one query or a scenario.

mod classic;
mod report;
mod solver;

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::thread;

use clap::{Args, ValueEnum};
use giveway::grid::{Corners, DiagonalCost, Grid, GridConfig, Rules};
use giveway_cli::picture::Film;
use giveway_cli::scenario::Query;
use giveway_cli::{Error, Map, Result};

use self::classic::Classic;
use self::report::{Printer, Totals};
use self::solver::Solver;
use super::algorithm::SearchOptions;
use super::pictures;
use super::{Moves, Outcome};
use crate::output;

/// Each thread answers this many queries between two rounds of printing.
const BATCH: usize = 4096;

/// A larger map's index would take over half a gigabyte.
const MOST_INDEXED_TILES: usize = 4096 * 4096;

/// The index of a map of this size takes about half a second. A larger one gets it only if its queries repay that.
const ALWAYS_INDEXED_TILES: usize = 1 << 21;

/// About the work of building the index.
const INDEX_WORK_PER_TILE: u64 = 7;

/// The work on the index between two reports of progress.
const INDEX_SLICE: u64 = 1_000_000;

/// Find shortest paths on a map
#[derive(Args)]
pub struct Options {
    /// A Moving AI map, bare rows of tiles, or an occupancy image (PNG, PGM)
    map: PathBuf,
    /// A Moving AI scenario: one query a line
    #[arg(required_unless_present_any = ["from", "to"], conflicts_with_all = ["from", "to"])]
    scenario: Option<PathBuf>,
    /// The start of a single query, counted from the top left
    #[arg(long, value_name = "X,Y", value_parser = point, requires = "to", allow_hyphen_values = true)]
    from: Option<[i64; 2]>,
    /// Its goal
    #[arg(long, value_name = "X,Y", value_parser = point, requires = "from", allow_hyphen_values = true)]
    to: Option<[i64; 2]>,
    /// Print one line of JSON a query
    #[arg(long)]
    json: bool,
    /// Draw the paths for the browser: one page that needs nothing else
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Build no index for a scenario: keep only what an edit of one tile updates in constant time
    #[arg(long)]
    no_index: bool,
    /// Threads to search on; 0 is one for each core
    #[arg(short, long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(..=1024))]
    jobs: u16,
    #[command(flatten)]
    search: SearchOptions,
    #[command(flatten)]
    rules: RuleOptions,
}

#[derive(Args)]
#[command(next_help_heading = "Move rules")]
struct RuleOptions {
    /// How many ways a step may go
    #[arg(long, value_enum, default_value = "8")]
    moves: Moves,
    /// How many of the two tiles beside a diagonal step may be walls
    #[arg(long, value_enum, default_value = "none")]
    cut_corners: Cut,
    /// What a diagonal step costs
    #[arg(long, value_enum, default_value = "sqrt2")]
    diagonal: Diagonal,
}

#[derive(Clone, Copy, ValueEnum)]
enum Cut {
    None,
    One,
    Any,
}

#[derive(Clone, Copy, ValueEnum)]
enum Diagonal {
    Sqrt2,
    #[value(name = "1.5")]
    OneAndAHalf,
}

impl RuleOptions {
    fn rules(&self) -> Rules {
        let rules = if self.moves == Moves::Four { Rules::FOUR_WAY } else { Rules::EIGHT_WAY };
        let corners = match self.cut_corners {
            Cut::None => Corners::NeverCut,
            Cut::One => Corners::CutOne,
            Cut::Any => Corners::CutAny,
        };
        rules.with_corners(corners).with_diagonal_cost(match self.diagonal {
            Diagonal::Sqrt2 => DiagonalCost::Sqrt2,
            Diagonal::OneAndAHalf => DiagonalCost::OneAndAHalf,
        })
    }
}

fn point(text: &str) -> std::result::Result<[i64; 2], &'static str> {
    let parse = |(x, y): (&str, &str)| Some([x.trim().parse().ok()?, y.trim().parse().ok()?]);
    text.split_once(',').and_then(parse).ok_or("a tile is two whole numbers, such as 3,14")
}

pub fn main(options: &Options) -> Result<Outcome> {
    let map = Map::read(&options.map)?;
    let queries = options.queries(&map)?;
    let mut film = options.html.as_ref().map(|_| Film::new(&pictures::title(&options.map), &map)).transpose()?;
    let grid = options.grid(&map, &queries)?;
    let jobs = match options.jobs {
        0 => thread::available_parallelism().map_or(1, NonZeroUsize::get),
        jobs => jobs.into(),
    };
    let mut solver = Solver::new(grid.map(), options, jobs.min(queries.len()))?;

    let mut out = output::stdout();
    let (printer, mut totals) = (Printer { map: grid.map(), options }, Totals::default());
    let bar = output::progress(Some(queries.len() as u64), "queries");
    for batch in queries.chunks(BATCH * jobs) {
        let shares = solver.answer_all(batch, &printer, &bar)?;
        bar.suspend(|| shares.iter().try_for_each(|share| out.write_all(&share.text)).and_then(|()| out.flush()))?;
        for (query, answer) in batch.iter().zip(shares.iter().flat_map(|share| &share.answers)) {
            totals.add(query, answer);
            film.iter_mut().try_for_each(|film| film.add_route(report::route(query, answer)))?;
        }
    }
    drop(bar);
    if let (Some(path), Some(film)) = (&options.html, &film) {
        output::replace(path, |out| film.write_html(out))?;
    }
    printer.finish(&mut out, &totals)?;
    out.flush()?;
    Ok(Outcome::of(totals.all_found()))
}

impl Options {
    /// The map as the library holds it, with an index if a scenario's searches can use one.
    fn grid(&self, map: &Map, queries: &[Query]) -> Result<Grid<Vec<u64>>> {
        let config = map.config(self.rules.rules());
        let is_wanted = !self.no_index && self.scenario.is_some() && !Classic::is_needed(&self.search);
        let mut grid =
            map.to_grid(GridConfig { indexed: is_wanted && config.tiles() <= MOST_INDEXED_TILES, ..config })?;
        if grid.map().config().indexed
            && config.tiles() > ALWAYS_INDEXED_TILES
            && Solver::new(grid.map(), self, 1)?.estimate_work(queries)? < INDEX_WORK_PER_TILE * config.tiles() as u64
        {
            return Ok(grid);
        }
        let bar = output::progress(None, "steps of building the index, which --no-index skips");
        while !grid.update_index(INDEX_SLICE) {
            bar.inc(INDEX_SLICE);
        }
        Ok(grid)
    }

    fn queries(&self, map: &Map) -> Result<Vec<Query>> {
        if let Some(path) = &self.scenario {
            return super::read_scenario(path, map);
        }
        let end = |option: &str, point: Option<[i64; 2]>| {
            let tile = map.tile(point.unwrap_or_default());
            tile.map_err(|cause| Error::new(format!("{option} {cause}")).in_file(&self.map))
        };
        Ok(vec![Query::between(end("--from", self.from)?, end("--to", self.to)?)])
    }
}
