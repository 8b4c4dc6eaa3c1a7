//! Short searches that end within the call that began them.

use core::hash::{Hash, Hasher};

use bytemuck::{Pod, Zeroable};

use crate::crowd::guidance::{Compass, best_of, slant, step_cost};
use crate::grid::{Delegate, Direction, Map, Tile, Walker};
use crate::search::{Hashed, Problem, Search, SearchState};

/// The work of one expansion, which looks at the units round a tile.
const EXPANSION_WORK: u32 = 2;

/// A tile, and how much farther its compass puts it from the goal than the start.
#[derive(Clone, Copy, Debug, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Probe {
    pub tile: Tile,
    height: i32,
}

impl From<Tile> for Probe {
    fn from(tile: Tile) -> Self {
        Self { tile, height: 0 }
    }
}

impl PartialEq for Probe {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.tile == other.tile
    }
}

impl Hash for Probe {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.tile.hash(hasher);
    }
}

pub const fn nearby_words(tiles: usize) -> usize {
    Hashed::<Probe, u32>::search_words(tiles)
}

/// A search from a tile, in the costs of fields. Its delegate bars a step by pricing it at `u32::MAX`.
pub struct Nearby<'a> {
    pub map: Map<'a>,
    pub walker: Walker,
    pub delegate: &'a dyn Delegate,
    /// Stands in for the delegate's estimate.
    pub compass: Option<Compass<'a>>,
    /// Any tile this much nearer by the compass is a destination too.
    pub gain: i32,
    /// Of equal steps, the one that points most nearly at this tile is tried first, which keeps lines direct.
    pub aim: Tile,
}

impl<'a> Nearby<'a> {
    pub const fn new(map: Map<'a>, walker: Walker, delegate: &'a dyn Delegate, aim: Tile) -> Self {
        Self { map, walker, delegate, compass: None, gain: i32::MAX, aim }
    }

    /// Searches from `start` until it ends, has reached `tiles` tiles, or would do more than `work`.
    #[inline(never)]
    pub fn search<'s>(
        &self,
        start: Tile,
        state: &'s mut SearchState,
        scratch: &'s mut [u64],
        tiles: u32,
        work: u32,
    ) -> Search<'s, Hashed<'s, Probe, u32>> {
        let mut search = Search::hashed(state, scratch, tiles as usize);
        search.begin(self, start.into());
        search.resume(self, (work - work % EXPANSION_WORK).into());
        search
    }
}

impl Problem for Nearby<'_> {
    type Node = Probe;
    type Cost = u32;

    #[inline]
    fn is_destination(&self, probe: Probe) -> bool {
        probe.height <= -self.gain || self.delegate.is_destination(probe.tile)
    }

    #[inline]
    fn successors(&self, Probe { tile, height }: Probe, _: Option<Probe>, mut visit: impl FnMut(Probe, u32)) {
        let legal = self.map.moves(tile, self.walker);
        let direct = best_of(legal, |way| Some(slant(tile, way, self.aim)));
        // The newest of equals leaves the frontier first.
        for direction in Direction::each(legal & !direct.map_or(0, Direction::bit)).chain(direct) {
            let next = tile.step(direction);
            let cost = self.delegate.step_cost(tile, next, step_cost(self.map, next, direction, self.walker));
            if cost != u32::MAX {
                let slope =
                    self.compass.as_ref().map_or(0, |compass| compass.slope(self.map, self.walker, tile, direction));
                visit(Probe { tile: next, height: height + slope }, cost.saturating_add_signed(slope));
            }
        }
    }

    #[inline]
    fn estimate(&self, probe: Probe) -> u32 {
        if self.compass.is_some() { 0 } else { self.delegate.estimate(probe.tile).min(1 << 30) as u32 }
    }

    fn expansion_work(&self) -> u32 {
        EXPANSION_WORK
    }
}
