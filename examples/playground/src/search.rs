//! One search, stopped after so many steps. Starting afresh each time lets the page scrub both ways.

use std::cell::RefCell;

use giveway::grid::{MoveTo, Rules, Steps, Tile, TileNumbers, Walker};
use giveway::search::{Algorithm, DenseSolver, Lattice, Numbering, Problem, Status, problem};
use giveway_cli::{Map, Result};
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Deserialize)]
pub struct Request {
    map: String,
    diagonals: bool,
    start: [u16; 2],
    goal: [u16; 2],
    #[serde(with = "AlgorithmName")]
    algorithm: Algorithm,
    steps: u64,
}

#[derive(Deserialize)]
#[serde(remote = "Algorithm")]
enum AlgorithmName {
    DepthFirst,
    DepthLimited(u32),
    IterativeDeepening,
    BreadthFirst,
    UniformCost,
    Greedy,
    AStar,
    WeightedAStar(u16),
    IdaStar,
}

impl Request {
    /// Tiles in the answer go by their numbers, row by row.
    pub fn answer(&self) -> Result<Value> {
        let (map, rules) = (Map::parse(&self.map)?, if self.diagonals { Rules::EIGHT_WAY } else { Rules::FOUR_WAY });
        let grid = map.to_grid(map.config(rules))?;
        let (map, numbers) = (grid.map(), TileNumbers { width: map.width() });
        let steps = Steps::<_, u64>::new(map, Walker::DEFAULT, MoveTo::new(map, self.goal.into(), Walker::DEFAULT));
        let (number, tile) = (|tile: Tile| numbers.number(tile) as u32, |number: u32| numbers.node(number as usize));

        // For each tile, its place in the order in which tiles were first expanded, from 1.
        let tiles = u32::from(map.width()) * u32::from(map.height());
        let log = RefCell::new((0, vec![0; tiles as usize]));
        let neighbours = |from: u32| {
            let (count, order) = &mut *log.borrow_mut();
            if order[from as usize] == 0 {
                *count += 1;
                order[from as usize] = *count;
            }
            let mut neighbours = Vec::with_capacity(8);
            steps.successors(tile(from), None, |next, cost| neighbours.push((number(next), cost)));
            neighbours
        };
        let walk = problem(neighbours, |at| steps.is_destination(tile(at))).guided_by(|at| steps.estimate(tile(at)));

        let mut solver = DenseSolver::<u64, Vec<u64>>::new(tiles)?;
        solver.begin(self.algorithm, &walk, number(self.start.into()));
        let status = solver.resume(&walk, self.steps);
        let order: Vec<u32> = log.borrow().1.clone();
        let (mut frontier, mut branch) = (Vec::new(), Vec::new());
        solver.frontier(&walk, |tile, _| frontier.push(tile));
        frontier.sort_unstable();
        frontier.dedup();
        if self.algorithm.horizon().is_some() && status == Status::InProgress {
            solver.explored(|tile| branch.push(tile));
        }
        Ok(json!({
            "status": format!("{status:?}"),
            "steps": solver.work(),
            "expanded": solver.expansions(),
            "order": order,
            "frontier": frontier,
            "branch": branch,
            "path": solver.path(),
            "cost": solver.cost().map(|cost| cost as f64 / f64::from(rules.straight())),
        }))
    }
}
