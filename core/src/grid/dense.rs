//! The searches of a finder that is not compact: choosing the method, carving the memory, and writing out the path.

use super::guide::Guide;
use super::index::Landmarks;
use super::jump::{Jumps, direct_turn, elbow};
use super::path::write_turns;
use super::pruned::PrunedSteps;
use super::{Delegate, FinderConfig, FinderState, Map, Query, Steps, Tile, TileNumbers};
use crate::memory::{CarverMut, total};
use crate::search::{
    AStar, Buckets, ByNumber, Cost, Dense, Numbering, Order, Problem, Revisit, Search, SearchState, Status, Store,
    Unsigned,
};

/// How a search for a goal tile goes. It is chosen in the first slice and kept, whatever edits are overlooked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    Undecided,
    Jumps,
    /// Jumps from the goal to the start.
    JumpsBack,
    PrunedSteps,
    /// Every step of a large walker.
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

/// A bucket width at which the ring spans what single steps add to a rank, unless that would blur the cheap ones.
fn step_width(map: Map<'_>, class: u8) -> u32 {
    let (cheapest, dearest) = (u32::from(map.cheapest_weight(class)), u32::from(map.dearest_weight(class)));
    (map.rules().diagonal() * (cheapest + dearest) / 31).min(jump_width(map, class))
}

/// A bucket width below the least that a turn away from the goal adds to a rank.
#[inline]
fn jump_width(map: Map<'_>, class: u8) -> u32 {
    map.rules().straight() * u32::from(map.cheapest_weight(class)) / 2
}

/// One slice of a search, which can be run with costs of either width.
trait Slice {
    fn run<C: Cost + Unsigned>(&self, state: &mut FinderState, block: &mut [u64], map: Map<'_>, budget: u64);
}

/// Counts the estimate twice and expands nothing again. Its paths on game maps are a few per cent too long.
#[derive(Clone, Copy)]
struct Hasty;

impl Order for Hasty {
    #[inline]
    fn revisit(&self) -> Revisit {
        Revisit::WhileOpen
    }

    #[inline]
    fn rank<C: Cost>(&self, cost: C, estimate: C, serial: u64) -> Option<C::Bits> {
        AStar.rank(cost.plus(estimate)?, estimate, serial)
    }
}

struct ByJumps<O>(O);

impl<O: Order + Copy> Slice for ByJumps<O> {
    #[inline(never)]
    fn run<C: Cost + Unsigned>(&self, state: &mut FinderState, block: &mut [u64], map: Map<'_>, budget: u64) {
        let (is_back, rules) = (state.method == Method::JumpsBack, map.rules());
        let query = if is_back {
            Query { start: state.query.goal, goal: state.query.start, ..state.query }
        } else {
            state.query
        };
        let (start, width) = (Jumps::<C>::start(rules, query.start), jump_width(map, query.walker.class));
        let bend = |from, to| elbow(rules, from, to);
        state.advance(block, &Jumps::<C>::new(map, query), (start, width, self.0), bend, budget);
        if is_back && state.status == Status::Found {
            state.reverse_path(block);
        }
    }
}

struct ByPrunedSteps;

impl Slice for ByPrunedSteps {
    #[inline(never)]
    fn run<C: Cost + Unsigned>(&self, state: &mut FinderState, block: &mut [u64], map: Map<'_>, budget: u64) {
        let query = state.query;
        let (start, width) = (PrunedSteps::<C>::start(query.start), step_width(map, query.walker.class));
        state.advance(block, &PrunedSteps::<C>::new(map, query), (start, width, AStar), |from, _| from, budget);
    }
}

struct ByDelegate<D>(D);

impl<D: Delegate> Slice for ByDelegate<D> {
    #[inline(never)]
    fn run<C: Cost + Unsigned>(&self, state: &mut FinderState, block: &mut [u64], map: Map<'_>, budget: u64) {
        let (query, walker) = (state.query, state.query.walker);
        let steps = Steps::<_, C>::new(map, walker, &self.0);
        state.advance(block, &steps, (query.start, step_width(map, walker.class), AStar), |from, _| from, budget);
    }
}

impl Delegate for Guide<'_> {
    #[inline]
    fn is_destination(&self, tile: Tile) -> bool {
        tile == self.goal
    }

    #[inline]
    fn estimate(&self, tile: Tile) -> u64 {
        Guide::estimate(self, tile)
    }
}

impl FinderState {
    /// Runs a slice of the search for the query's goal, by the fastest exact method.
    #[inline]
    pub(super) fn seek_goal(&mut self, block: &mut [u64], map: Map<'_>, budget: u64) {
        let query = self.query;
        if self.method == Method::Undecided {
            let is_even = map.is_uniform(query.walker.class) && !query.tile_by_tile;
            self.method = match query.walker.size {
                1 if is_even && map.config().has_stops() => Method::Jumps,
                1 => Method::PrunedSteps,
                _ => Method::Steps,
            };
            if self.method == Method::Jumps
                && let Some(turn) = direct_turn(map, query)
            {
                let turns =
                    write_turns([query.goal, turn, query.start].into_iter(), bytemuck::must_cast_slice_mut(block));
                self.charge(0, 1 + u64::from(query.start.chebyshev(query.goal) / 256));
                return self.keep_path(turns, map.estimate(query.start, query.goal, query.walker));
            }
            if self.method == Method::Jumps
                && Landmarks::new(map, query).is_some_and(|marks| marks.is_best_behind(query.start))
            {
                self.method = Method::JumpsBack;
            }
        }
        match self.method {
            Method::Jumps | Method::JumpsBack if map.config().has_stops() => {
                self.run_slice(block, map, &ByJumps(AStar), budget)
            }
            Method::PrunedSteps => self.run_slice(block, map, &ByPrunedSteps, budget),
            Method::Steps => self.run_slice(block, map, &ByDelegate(Guide::new(map, query)), budget),
            _ => self.status = Status::Changed,
        }
    }

    /// Runs a slice of a [`Hasty`] search by jump points.
    pub(super) fn jump_hastily(&mut self, block: &mut [u64], map: Map<'_>, budget: u64) {
        self.run_slice(block, map, &ByJumps(Hasty), budget);
    }

    /// Runs a slice of the search that `delegate` steers.
    #[inline]
    pub(super) fn follow_delegate(&mut self, block: &mut [u64], map: Map<'_>, delegate: &impl Delegate, budget: u64) {
        self.run_slice(block, map, &ByDelegate(delegate), budget);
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

    /// Searches on from `start`, in buckets of `width`. `bend` gives a tile that the way from a node to the next turns at.
    #[inline(always)]
    fn advance<N: bytemuck::Pod + PartialEq + Into<Tile>, C: Cost + Unsigned>(
        &mut self,
        block: &mut [u64],
        problem: &impl Problem<Node = N, Cost = C>,
        (start, width, order): (N, u32, impl Order),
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
            search.begin(problem, start);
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
