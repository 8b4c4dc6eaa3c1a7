//! The options that choose a search.

use clap::{Args, ValueEnum};
use giveway::search;
use giveway_cli::{Error, Result};

/// The searches that remember only one path can take exponential time, so by default they stop after a second or so.
const DEEPENING_WORK: u64 = 50_000_000;

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum Algorithm {
    /// The fastest exact method for the input
    #[default]
    Auto,
    /// A*, step by step: a cheapest path
    #[value(alias = "a-star")]
    Astar,
    /// Any path, trying each node's neighbours in order
    #[value(alias = "dfs")]
    DepthFirst,
    /// Any path of at most --depth steps
    #[value(alias = "dls")]
    DepthLimited,
    /// The fewest steps, remembering only one path
    #[value(alias = "iddfs")]
    IterativeDeepening,
    /// The fewest steps
    #[value(alias = "bfs")]
    BreadthFirst,
    /// Dijkstra's algorithm: a cheapest path, without an estimate
    #[value(alias = "dijkstra", alias = "ucs")]
    UniformCost,
    /// Any path, heading for the lowest estimate
    Greedy,
    /// A path of at most --weight times the cheapest cost
    WeightedAstar,
    /// IDA*: a cheapest path, remembering only one path
    #[value(alias = "idastar")]
    IdaStar,
}

#[derive(Args)]
#[command(next_help_heading = "Search")]
pub struct SearchOptions {
    /// How to search
    #[arg(long, value_enum, default_value_t)]
    pub algorithm: Algorithm,
    /// The most steps, for depth-limited
    #[arg(long, value_name = "STEPS")]
    depth: Option<u32>,
    /// How far weighted-astar trusts its estimate, from 1 to 100 [default: 1.5]
    #[arg(long, value_parser = percent)]
    weight: Option<u16>,
    /// Give up on a query after listing neighbours so many times [default: 50000000 for depth-limited,
    /// iterative-deepening and ida-star, else no limit]
    #[arg(long, value_name = "N")]
    pub max_work: Option<u64>,
}

impl SearchOptions {
    /// The library's algorithm, and its budget for a query.
    pub fn choice(&self) -> Result<(search::Algorithm, u64)> {
        if self.depth.is_some() != (self.algorithm == Algorithm::DepthLimited) {
            return Err(Error::new("--depth and --algorithm depth-limited go together"));
        }
        if self.weight.is_some() && self.algorithm != Algorithm::WeightedAstar {
            return Err(Error::new("--weight is for --algorithm weighted-astar"));
        }
        let (algorithm, work) = match self.algorithm {
            Algorithm::Auto | Algorithm::Astar => (search::Algorithm::AStar, u64::MAX),
            Algorithm::DepthFirst => (search::Algorithm::DepthFirst, u64::MAX),
            Algorithm::DepthLimited => (search::Algorithm::DepthLimited(self.depth.unwrap_or(0)), DEEPENING_WORK),
            Algorithm::IterativeDeepening => (search::Algorithm::IterativeDeepening, DEEPENING_WORK),
            Algorithm::BreadthFirst => (search::Algorithm::BreadthFirst, u64::MAX),
            Algorithm::UniformCost => (search::Algorithm::UniformCost, u64::MAX),
            Algorithm::Greedy => (search::Algorithm::Greedy, u64::MAX),
            Algorithm::WeightedAstar => (search::Algorithm::WeightedAStar(self.weight.unwrap_or(150)), u64::MAX),
            Algorithm::IdaStar => (search::Algorithm::IdaStar, DEEPENING_WORK),
        };
        Ok((algorithm, self.max_work.unwrap_or(work)))
    }
}

/// Rounds down, so that the promise about the cost holds for the weight as typed.
fn percent(text: &str) -> std::result::Result<u16, &'static str> {
    let weight = text.parse::<f64>().ok().filter(|weight| (1.0..=100.0).contains(weight));
    weight.map(|weight| (weight * 100.0 + 1e-9) as u16).ok_or("a weight is a number from 1 to 100, such as 1.5")
}
