//! The textbook searches on a map, tile by tile.

use std::time::Instant;

use giveway::grid::{Map, MoveTo, Steps, Tile, TileNumbers, Walker};
use giveway::search::{self, DenseSolver, Lattice, Numbered, Numbering, Problem, Status};
use giveway_cli::{Error, Result};

use super::solver::{Answer, Verdict};
use crate::commands::algorithm::{Algorithm, SearchOptions};

pub struct Classic {
    algorithm: search::Algorithm,
    budget: u64,
    solver: DenseSolver<u64, Vec<u64>>,
}

impl Classic {
    /// Whether the options ask for a search that the grid's own finder does not make.
    pub fn is_needed(options: &SearchOptions) -> bool {
        !matches!(options.algorithm, Algorithm::Auto | Algorithm::Astar) || options.max_work.is_some()
    }

    /// `None` where the map's own finder does the job.
    pub fn new(map: Map<'_>, options: &SearchOptions) -> Result<Option<Self>> {
        let (algorithm, budget) = options.choice()?;
        if !Self::is_needed(options) {
            return Ok(None);
        }
        let tiles = u32::from(map.width()) * u32::from(map.height());
        let solver = DenseSolver::new_in(tiles, giveway_cli::block(Numbered::<u64, ()>::words(tiles))?)?;
        Ok(Some(Self { algorithm, budget, solver }))
    }

    pub fn answer(&mut self, map: Map<'_>, start: Tile, goal: Tile) -> Result<Answer> {
        let numbers = TileNumbers { width: map.width() };
        let walk = Walk { steps: Steps::new(map, Walker::DEFAULT, MoveTo::new(map, goal, Walker::DEFAULT)), numbers };
        let clock = Instant::now();
        self.solver.begin(self.algorithm, &walk, numbers.number(start) as u32);
        let status = self.solver.resume(&walk, self.budget);
        let time = clock.elapsed();

        let verdict = match status {
            Status::Found => Verdict::Found,
            Status::Unreachable => Verdict::Unreachable,
            Status::TooDeep => Verdict::TooDeep,
            Status::InProgress => Verdict::GaveUp,
            status => return Err(Error::new(format!("from {start} to {goal}, {status}"))),
        };
        let tiles: Vec<_> = self.solver.path().iter().map(|&number| walk.tile(number)).collect();
        let length = self.solver.cost().map(|cost| cost as f64 / f64::from(map.rules().straight()));
        Ok(Answer { verdict, turns: turns(&tiles), length, expanded: self.solver.expansions(), time })
    }
}

/// The first tile, each one where the direction changes, and the last.
fn turns(tiles: &[Tile]) -> Vec<Tile> {
    let [first, .., last] = *tiles else { return tiles.to_vec() };
    let bends = tiles.array_windows().filter(|&&[from, at, to]| from.direction_to(at) != at.direction_to(to));
    [first].into_iter().chain(bends.map(|run| run[1])).chain([last]).collect()
}

/// A walk between tiles that go by their numbers.
struct Walk<'a> {
    steps: Steps<'a, MoveTo, u64>,
    numbers: TileNumbers,
}

impl Walk<'_> {
    fn tile(&self, number: u32) -> Tile {
        self.numbers.node(number as usize)
    }
}

impl Problem for Walk<'_> {
    type Node = u32;
    type Cost = u64;

    fn is_destination(&self, number: u32) -> bool {
        self.steps.is_destination(self.tile(number))
    }

    fn successors(&self, number: u32, _parent: Option<u32>, mut visit: impl FnMut(u32, u64)) {
        self.steps.successors(self.tile(number), None, |next, cost| visit(self.numbers.number(next) as u32, cost));
    }

    fn estimate(&self, number: u32) -> u64 {
        self.steps.estimate(self.tile(number))
    }
}
