//! The searches of a finder that is not compact: choosing the method, carving the memory, and writing out the path.

use core::iter::once;

use super::heuristic::Heuristic;
use super::jump::{Jumps, direct_turn, elbow};
use super::pruned::PrunedSteps;
use super::{Delegate, FinderConfig, FinderState, Query, Steps};
use crate::grid::geometry::{Tile, TileNumbers, Walker};
use crate::grid::map::{Landmarks, Map};
use crate::grid::path::write_turns;
use crate::memory::{CarverMut, total};
use crate::search::{
    AStar, Buckets, ByNumber, Cost, Dense, Eager, Numbering, Order, Problem, Search, SearchState, Status, Store,
    Unsigned,
};

/// How a search goes. It is chosen in the first slice and kept, whatever edits are overlooked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    Undecided,
    Jumps,
    /// Jumps from the goal to the start.
    JumpsBack,
    PrunedSteps,
    Steps,
}

/// The length of the block that a finder needs: enough for 64-bit costs.
pub(super) const fn words(config: FinderConfig) -> usize {
    let table = Dense::<Tile, u64, TileNumbers>::words(config.tiles as usize, config.nodes as usize);
    total(&[Buckets::<[u64; 2]>::words(config.frontier as usize, bucket_depth(config)), table])
}

/// A frontier is a curve on the map, so it grows with the root of the nodes. An odd depth spreads the buckets over the
/// cache.
const fn bucket_depth(config: FinderConfig) -> u16 {
    let (root, share) = (2 << ((config.nodes | 1).ilog2() / 2), config.nodes / 32);
    (if root < share { root } else { share }) as u16 | 1
}

/// A bucket width at which the ring of buckets spans what one step adds to f = g + h, unless that would blur the cheap ones.
fn step_width(map: Map<'_>, class: u8) -> u32 {
    let (lowest, highest) = (u32::from(map.cheapest_weight(class)), u32::from(map.dearest_weight(class)));
    (map.rules().diagonal() * (lowest + highest) / 31).min(jump_width(map, class))
}

/// A bucket width below the least that a turn away from the goal adds to f = g + h.
#[inline]
fn jump_width(map: Map<'_>, class: u8) -> u32 {
    map.rules().straight() * u32::from(map.cheapest_weight(class)) / 2
}

#[inline]
fn can_jump(map: Map<'_>, walker: Walker) -> bool {
    walker.size == 1 && map.is_uniform(walker.class) && map.config().has_bitboards()
}

/// One slice of a search, which can be run with costs of either width.
trait Slice {
    fn run<C: Cost + Unsigned>(&self, state: &mut FinderState, block: &mut [u64], map: Map<'_>, budget: u64);
}

/// Jumps from the tiles that a function lists to the query's goal, or back to its start.
struct ByJumps<F, O>(F, O);

impl<F: Fn() -> I, I: Iterator<Item = Tile>, O: Order + Copy> Slice for ByJumps<F, O> {
    #[inline(never)]
    fn run<C: Cost + Unsigned>(&self, state: &mut FinderState, block: &mut [u64], map: Map<'_>, budget: u64) {
        let (is_back, rules) = (state.method == Method::JumpsBack, map.rules());
        let query = if is_back {
            Query { start: state.query.goal, goal: state.query.start, ..state.query }
        } else {
            state.query
        };
        let starts = self.0().map(|tile| Jumps::<C>::start(rules, tile));
        let (width, bend) = (jump_width(map, query.walker.class), |from, to| elbow(rules, from, to));
        state.advance(block, &Jumps::<C>::new(map, query), (starts, width, self.1), bend, budget);
        if is_back && state.status == Status::Found {
            state.reverse_path(block);
        }
    }
}

struct ByPrunedSteps<D>(D);

impl<D: Delegate + Copy> Slice for ByPrunedSteps<D> {
    #[inline(never)]
    fn run<C: Cost + Unsigned>(&self, state: &mut FinderState, block: &mut [u64], map: Map<'_>, budget: u64) {
        let Query { start, walker, .. } = state.query;
        let (start, width) = (PrunedSteps::<D, C>::start(start), step_width(map, walker.class));
        state.advance(
            block,
            &PrunedSteps::<D, C>::new(map, walker, self.0),
            (once(start), width, AStar),
            |from, _| from,
            budget,
        );
    }
}

struct ByDelegate<D>(D);

impl<D: Delegate> Slice for ByDelegate<D> {
    #[inline(never)]
    fn run<C: Cost + Unsigned>(&self, state: &mut FinderState, block: &mut [u64], map: Map<'_>, budget: u64) {
        let (query, walker) = (state.query, state.query.walker);
        let steps = Steps::<_, C>::new(map, walker, &self.0);
        state.advance(block, &steps, (once(query.start), step_width(map, walker.class), AStar), |from, _| from, budget);
    }
}

impl Delegate for Heuristic<'_> {
    #[inline]
    fn is_destination(&self, tile: Tile) -> bool {
        tile == self.goal
    }

    #[inline(always)]
    fn keeps_map_costs(&self) -> bool {
        true
    }

    #[inline(always)]
    fn estimate(&self, tile: Tile) -> u64 {
        self.lower_bound(tile)
    }
}

impl FinderState {
    /// Runs a slice of the search for the query's goal, by the fastest exact method.
    #[inline]
    pub(super) fn seek_goal(&mut self, block: &mut [u64], map: Map<'_>, budget: u64) {
        let query = self.query;
        if self.method == Method::Undecided && !query.tile_by_tile && can_jump(map, query.walker) {
            if let Some(turn) = direct_turn(map, query) {
                let turns =
                    write_turns([query.goal, turn, query.start].into_iter(), bytemuck::must_cast_slice_mut(block));
                self.charge(0, 1 + u64::from(query.start.chebyshev(query.goal) / 256));
                return self.keep_path(turns, map.estimate(query.start, query.goal, query.walker));
            }
            let is_back = Landmarks::new(map, query.start, query.goal, query.walker)
                .is_some_and(|marks| marks.is_best_behind(query.start));
            self.method = if is_back { Method::JumpsBack } else { Method::Jumps };
        }
        match self.method {
            Method::Jumps | Method::JumpsBack if map.config().has_bitboards() => {
                let start = if self.method == Method::Jumps { query.start } else { query.goal };
                self.run_slice(block, map, &ByJumps(|| once(start), AStar), budget)
            }
            _ => self.follow_delegate(block, map, Heuristic::new(map, query), budget),
        }
    }

    /// As [`resume`](Self::resume), for a one-tile walker that makes do with a path which is quick to find. It takes all
    /// ground to weigh the same, and may miss a path that exists. Its paths on game maps are a few per cent too long.
    pub(crate) fn resume_hastily(&mut self, block: &mut [u64], map: Map<'_>, budget: u64) {
        let start = self.query.start;
        if self.can_resume(map) {
            self.run_slice(block, map, &ByJumps(|| once(start), Eager::<2>), budget);
        }
    }

    /// Whether [`jump_back`](Self::jump_back) can answer a search that was begun without a goal, from so many tiles.
    pub(super) fn can_jump_back(&self, map: Map<'_>, ends: usize) -> bool {
        let Query { start, walker, .. } = self.query;
        can_jump(map, walker) && map.fits(start, walker) && ends <= self.config.nodes as usize / 2
    }

    /// Runs a slice of the search for the nearest of some open tiles, by jumping from all of them toward the start.
    pub(super) fn jump_back<I: Iterator<Item = Tile>>(
        &mut self,
        block: &mut [u64],
        map: Map<'_>,
        ends: impl Fn() -> I,
        budget: u64,
    ) -> Status {
        if self.can_resume(map) {
            if self.method == Method::Undecided {
                self.method = Method::JumpsBack;
                self.charge(0, ends().count() as u64 / 4);
            }
            self.run_slice(block, map, &ByJumps(ends, AStar), budget);
        }
        self.status
    }

    /// Runs a slice of the search that `delegate` steers.
    #[inline]
    pub(super) fn follow_delegate(
        &mut self,
        block: &mut [u64],
        map: Map<'_>,
        delegate: impl Delegate + Copy,
        budget: u64,
    ) {
        let Query { start, walker, .. } = self.query;
        if self.method == Method::Undecided {
            let can_prune = delegate.keeps_map_costs() && (!walker.is_large() || map.fits(start, walker));
            self.method = if can_prune { Method::PrunedSteps } else { Method::Steps };
        }
        match self.method {
            Method::PrunedSteps if delegate.keeps_map_costs() => {
                self.run_slice(block, map, &ByPrunedSteps(delegate), budget)
            }
            Method::Steps => self.run_slice(block, map, &ByDelegate(delegate), budget),
            _ => self.status = Status::Changed,
        }
    }

    /// Searches with 32-bit costs, and begins again with 64 if those overflow.
    #[inline]
    fn run_slice(&mut self, block: &mut [u64], map: Map<'_>, slice: &impl Slice, budget: u64) {
        let limit = self.work().saturating_add(budget);
        if !self.wide {
            slice.run::<u32>(self, block, map, budget);
            if self.status == Status::Overflow {
                self.abandoned = (self.expansions(), self.work());
                (self.search, self.status, self.wide) = (SearchState::new(), Status::InProgress, true);
            }
        }
        if self.wide {
            slice.run::<u64>(self, block, map, limit.saturating_sub(self.work()));
        }
    }

    /// Searches on from `starts`, in buckets of `width`. `bend` gives a tile that the way from a node to the next turns at.
    #[inline(always)]
    fn advance<N: bytemuck::Pod + PartialEq + Into<Tile>, C: Cost + Unsigned>(
        &mut self,
        block: &mut [u64],
        problem: &impl Problem<Node = N, Cost = C>,
        (starts, width, order): (impl Iterator<Item = N>, u32, impl Order),
        bend: impl Fn(Tile, Tile) -> Tile,
        budget: u64,
    ) where
        TileNumbers: Numbering<N>,
    {
        let (FinderConfig { tiles, nodes, frontier }, depth) = (self.config, bucket_depth(self.config));
        let mut parts = CarverMut::new(block);
        let front: &mut [u64] = parts.take(Buckets::<[C::Bits; 2]>::words(frontier as usize, depth));
        let numbers = ByNumber(TileNumbers { width: self.size.0 });
        let store: Dense<N, C, _> = Dense::carve(numbers, &mut parts, tiles as usize, nodes as usize);
        let Some(buckets) = Buckets::carve(&mut CarverMut::new(front), frontier as usize, depth, width) else {
            return self.status = Status::OutOfRoom;
        };
        let mut search = Search::with_frontier(&mut self.search, store, buckets).ordered(order);
        if search.state().status() == Status::Idle {
            search.begin_empty(problem);
            starts.for_each(|start| search.add_start(problem, start, C::ZERO));
        }
        self.status = search.resume(problem, budget);
        if let Some(destination) = search.destination() {
            let (store, mut next) = (search.into_store(), destination.node.into());
            let trail = store.trail(Some(destination.id)).map(N::into);
            let trail = trail.flat_map(|tile| [bend(tile, core::mem::replace(&mut next, tile)), tile]);
            self.keep_path(write_turns(trail, bytemuck::must_cast_slice_mut(front)), destination.cost.widen());
        }
    }
}
