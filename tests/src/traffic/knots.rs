//! Random knots of up to 5 units on up to 16 tiles, and a brute-force search that says which can be solved.

use fastrand::Rng;
use giveway::Tile;

use super::Ending;
use super::draft::Draft;
use crate::checker::{Verdict, ensure};

type Point = (i32, i32);

/// One team on a few tiles.
pub struct Knot {
    floor: Vec<Point>,
    /// Each unit's start, as a place in `floor`, and its goal if it has one.
    units: Vec<(usize, Option<usize>)>,
    paces: Vec<u8>,
    diagonals: bool,
    strict: bool,
    fleet: bool,
}

impl Knot {
    /// Grows a connected shape, thin or fat, and fills it with units, sometimes to the last tile.
    pub fn new(seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let count = random.usize(2..=5);
        let tiles = if random.bool() { random.usize(count..=count + 3) } else { random.usize(count + 1..=16) };
        let (mut floor, thinness) = (vec![(16, 16)], random.u8(..100));
        while floor.len() < tiles {
            let (x, y) = if random.bool() { floor[floor.len() - 1] } else { floor[random.usize(..floor.len())] };
            let around = |(x, y): Point| [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)];
            let next = around((x, y))[random.usize(..4)];
            let touches = around(next).iter().filter(|tile| floor.contains(tile)).count();
            if !floor.contains(&next) && (touches == 1 || random.u8(..100) >= thinness) {
                floor.push(next);
            }
        }
        let corner = floor.iter().fold((i32::MAX, i32::MAX), |(left, top), &(x, y)| (left.min(x), top.min(y)));
        floor.iter_mut().for_each(|tile| *tile = (tile.0 - corner.0, tile.1 - corner.1));
        let [starts, goals] = [(); 2].map(|()| {
            let mut places: Vec<_> = (0..tiles).collect();
            random.shuffle(&mut places);
            places
        });
        let (idlers, slowest) = (random.u8(..3) * 20, if random.u8(..3) == 0 { 4 } else { 1 });
        Self {
            units: (0..count).map(|unit| (starts[unit], (random.u8(..100) >= idlers).then_some(goals[unit]))).collect(),
            paces: (0..count).map(|_| random.u8(1..=slowest)).collect(),
            diagonals: random.u8(..3) == 0,
            strict: random.bool(),
            fleet: random.bool(),
            floor,
        }
    }

    /// The same, but the first unit has a goal and all the others are idle.
    #[must_use]
    pub fn with_one_goal(mut self) -> Self {
        let goal = self.units[0].1.unwrap_or(self.units[1].0);
        self.units.iter_mut().for_each(|unit| unit.1 = None);
        self.units[0].1 = Some(goal);
        self
    }

    /// As a scene.
    pub fn draft(&self) -> Draft {
        let (right, bottom) = self.floor.iter().fold((0, 0), |(right, bottom), &(x, y)| (x.max(right), y.max(bottom)));
        let mut draft = Draft::new(self.diagonals, self.strict, self.fleet);
        let is_floor = |tile: Tile| self.floor.contains(&(tile.x.into(), tile.y.into()));
        draft.draw(right as u16 + 1, bottom as u16 + 1, |tile| if is_floor(tile) { '.' } else { '#' });
        let point = |place: usize| format!("[{}, {}]", self.floor[place].0, self.floor[place].1);
        for (&(start, goal), pace) in self.units.iter().zip(&self.paces) {
            let order = goal.map(|goal| format!(", to = {}", point(goal))).unwrap_or_default();
            draft.units.push(format!("at = {}, pace = {pace}{order}", point(start)));
        }
        draft
    }

    /// For each tile, the tiles a step away, each with those that must be empty for that step besides.
    fn steps(&self) -> Vec<Vec<(usize, u16)>> {
        let place = |tile: Point| self.floor.iter().position(|&other| other == tile);
        let step = |(x, y): Point, (to_x, to_y): Point| {
            let corners = [place((x, to_y))?, place((to_x, y))?];
            match ((x - to_x).abs(), (y - to_y).abs()) {
                (0, 1) | (1, 0) => Some(0),
                (1, 1) if self.diagonals => Some(if self.strict { 1 << corners[0] | 1 << corners[1] } else { 0 }),
                _ => None,
            }
        };
        let from = |&tile: &Point| {
            self.floor.iter().enumerate().filter_map(|(to, &other)| Some((to, step(tile, other)?))).collect()
        };
        self.floor.iter().map(from).collect()
    }

    /// Whether every unit with a goal can stand on it at once. A joint position is four bits for each unit.
    pub fn is_solvable(&self) -> bool {
        let (steps, count) = (self.steps(), self.units.len());
        let tile = |position: usize, unit: usize| position >> (4 * unit) & 15;
        let moved = |position: usize, unit: usize, to: usize| position & !(15 << (4 * unit)) | to << (4 * unit);
        let start = (0..count).fold(0, |position, unit| moved(position, unit, self.units[unit].0));
        let (mut seen, mut open) = (vec![false; 1 << (4 * count)], vec![start]);
        while let Some(position) = open.pop() {
            if (0..count).all(|unit| self.units[unit].1.is_none_or(|goal| goal == tile(position, unit))) {
                return true;
            }
            let mut reach = |next: usize| open.extend((!std::mem::replace(&mut seen[next], true)).then_some(next));
            let taken = (0..count).fold(0u16, |taken, unit| taken | 1 << tile(position, unit));
            for first in 0..count {
                for &(to, swept) in &steps[tile(position, first)] {
                    if taken & (1 << to | swept) == 0 {
                        reach(moved(position, first, to));
                    }
                }
                // Files of units, each stepping onto the next: the last one, those in it, and where they end.
                let mut files = if self.strict { vec![] } else { vec![(first, 1u8 << first, position)] };
                while let Some((last, members, next)) = files.pop() {
                    for &(to, _) in &steps[tile(position, last)] {
                        match (first..count).find(|&unit| tile(position, unit) == to) {
                            Some(unit) if unit == first && members.count_ones() >= 3 => reach(moved(next, last, to)),
                            Some(unit) if members >> unit & 1 == 0 => {
                                files.push((unit, members | 1 << unit, moved(next, last, to)))
                            }
                            _ => {}
                        }
                    }
                }
            }
        }
        false
    }

    /// Plays it, holds the outcome to brute force, and says whether it was solved.
    pub fn check(&self) -> Verdict<bool> {
        let ending = Ending::of(&self.draft().to_string(), 3000)?;
        ensure!(ending.checker.proofs().undecided == 0, "a verdict is undecided");
        let is_done = |unit: usize| {
            let tracked = ending.checker.unit(unit);
            tracked.orders.is_empty() && ending.checker.meets(unit, tracked.at, &tracked.last_order)
        };
        let undone: Vec<_> = (0..self.units.len()).filter(|&unit| !is_done(unit)).collect();
        // A run within the rules that ends with every unit on its goal is its own proof.
        ensure!(undone.is_empty() || !self.is_solvable(), "it can be solved, but units {undone:?} are off their goals");
        ensure!(undone.iter().all(|&unit| ending.has_complained(unit)), "not all of units {undone:?} say so");
        Ok(undone.is_empty())
    }
}
