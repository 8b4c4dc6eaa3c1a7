//! The heuristic of searches for one tile: octile or Manhattan distance, raised by the landmark index if there is one.

use super::Query;
use crate::grid::geometry::Tile;
use crate::grid::map::{Landmarks, Map};

/// The best lower bound that the map offers on the cost to a query's goal.
#[derive(Clone, Copy)]
pub(super) struct Heuristic<'a> {
    pub goal: Tile,
    /// The map's [digest](Map::digest).
    pub digest: u64,
    /// The least cost of a step along the longer axis, and what one along the shorter axis adds.
    costs: (u64, u64),
    landmarks: Option<Landmarks<'a>>,
}

impl<'a> Heuristic<'a> {
    #[inline(always)]
    pub fn new(map: Map<'a>, query: Query) -> Self {
        let cost = |x, y| map.estimate(Tile::new(0, 0), Tile::new(x, y), query.walker);
        let costs = (cost(1, 0), cost(1, 1) - cost(1, 0));
        Self {
            goal: query.goal,
            digest: map.digest(),
            costs,
            landmarks: Landmarks::new(map, query.start, query.goal, query.walker),
        }
    }

    /// Starts loading what the bound for `tile` will read.
    #[inline(always)]
    pub fn prefetch(&self, tile: Tile) {
        if let Some(landmarks) = &self.landmarks {
            landmarks.prefetch(tile);
        }
    }

    #[inline(always)]
    pub fn lower_bound(&self, tile: Tile) -> u64 {
        let gap = |from: u16, to: u16| u64::from((i32::from(from) - i32::from(to)).unsigned_abs());
        let (dx, dy) = (gap(tile.x, self.goal.x), gap(tile.y, self.goal.y));
        let open_ground = dx.max(dy) * self.costs.0 + dx.min(dy) * self.costs.1;
        match &self.landmarks {
            Some(landmarks) => open_ground.max(landmarks.lower_bound(tile).into()),
            None => open_ground,
        }
    }
}
