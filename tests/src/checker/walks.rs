//! Where one unit can walk while some of the others stand like walls.

use std::collections::{HashMap, HashSet};

use giveway::grid::Tile;

use super::ledger::Role;
use super::{Checker, shape};

/// Whether a unit may be on a tile, as the map is now.
pub(super) type Passable<'a> = &'a dyn Fn(usize, Tile) -> bool;

/// A step that the walls allow.
pub(super) struct Step {
    /// Where it leads, as an index into [`Walks::places`].
    pub to: usize,
    /// The tiles that no other unit may be on.
    pub needs: Vec<Tile>,
}

/// The places that a unit can reach, its own first, and the steps from each.
pub(super) struct Walks {
    pub size: u8,
    pub places: Vec<Tile>,
    pub steps: Vec<Vec<Step>>,
}

impl Walks {
    /// Every tile that the unit may come to be on, or to need empty.
    pub fn tiles(&self) -> HashSet<Tile> {
        let needed = self.steps.iter().flatten().flat_map(|step| step.needs.iter().copied());
        shape::body(self.places[0], self.size).chain(needed).collect()
    }
}

impl Checker {
    /// Floods from where a unit stands. The `taken` tiles bar its steps as a unit on them would.
    pub(super) fn walks(&self, unit: usize, passable: Passable, taken: &HashSet<Tile>) -> Walks {
        let (start, size) = (self.unit(unit).at, self.unit(unit).size);
        let mut walks = Walks { size, places: vec![start], steps: Vec::new() };
        let mut indices = HashMap::from([(start, 0)]);
        while let Some(&from) = walks.places.get(walks.steps.len()) {
            let mut steps = Vec::new();
            for to in shape::neighbours(from).filter(|&to| self.rules.diagonals || !shape::is_diagonal(from, to)) {
                let is_needed = |role| role == Role::Holds || role == Role::Sweeps && (self.strict || size > 1);
                let touched = shape::footprint(from, to, size).into_iter();
                let needs: Vec<_> = touched.filter(|&(_, role)| is_needed(role)).map(|(tile, _)| tile).collect();
                if !needs.iter().any(|tile| taken.contains(tile))
                    && shape::body(to, size).all(|tile| passable(unit, tile))
                    && shape::fits_step(from, to, size, self.rules.corners, &|tile| passable(unit, tile))
                {
                    let to = *indices.entry(to).or_insert_with(|| {
                        walks.places.push(to);
                        walks.places.len() - 1
                    });
                    steps.push(Step { to, needs });
                }
            }
            walks.steps.push(steps);
        }
        walks
    }

    /// The tiles of the units that `is_chosen` picks, with both ends of any step under way.
    pub(super) fn tiles_of(&self, is_chosen: impl Fn(usize) -> bool) -> HashSet<Tile> {
        let mut tiles = HashSet::new();
        for (_, tracked) in self.present().filter(|&(unit, _)| is_chosen(unit)) {
            tiles.extend(shape::body(tracked.at, tracked.size));
            if tracked.free_at > self.now {
                let touched = shape::footprint(tracked.came_from, tracked.at, tracked.size).into_iter();
                let is_held = |role| role != Role::Sweeps || self.strict || tracked.size > 1;
                tiles.extend(touched.filter(|&(_, role)| role != Role::Crosses && is_held(role)).map(|(tile, _)| tile));
            }
        }
        tiles
    }
}
