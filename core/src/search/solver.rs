//! The front door: any algorithm on any problem, in memory of its own.

use core::fmt;

use super::algorithm::Chosen;
use super::{AStar, Algorithm, Cost, DescentState, Memory, Order, Problem, SearchState, Status, UniformCost, Unsigned};
use crate::memory::Ranked;

/// A path that was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Solution<'a, N, C> {
    /// Its nodes, from the start to the destination.
    pub path: &'a [N],
    /// The sum of its steps.
    pub cost: C,
}

/// All of a [`Solver`] that is not in its memory. It holds no pointer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SolverState {
    algorithm: Algorithm,
    search: SearchState,
    descent: DescentState,
    /// The number of nodes and the cost's bits of the path that was found.
    found: Option<(usize, u64)>,
}

impl SolverState {
    /// The state before any search.
    pub const fn new() -> Self {
        Self { algorithm: Algorithm::DepthFirst, search: SearchState::new(), descent: DescentState::new(), found: None }
    }
}

/// Runs any [`Algorithm`], whole or a slice at a time, and keeps its memory for the next search.
///
/// Make one as a [`FixedSolver`](super::FixedSolver), a [`HeapSolver`](super::HeapSolver) or a
/// [`DenseSolver`](super::DenseSolver).
///
/// ```
/// use giveway::search::{Algorithm, HeapSolver, Status, problem};
///
/// let reach_37 = problem(|n: u32| [(n + 1, 1), (n * 2, 1)], |n| n == 37);
/// let mut solver = HeapSolver::<Vec<_>, Vec<_>, u32>::new(1000)?;
/// solver.begin(Algorithm::BreadthFirst, &reach_37, 1);
/// while solver.resume(&reach_37, 10) == Status::InProgress {
///     // The rest of the frame.
/// }
/// assert_eq!(solver.path(), [1, 2, 4, 8, 9, 18, 36, 37]);
/// # Ok::<(), giveway::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Solver<M> {
    state: SolverState,
    pub(super) memory: M,
}

impl<M> Solver<M> {
    /// Carries on from the latest [`state`](Self::state) of a solver whose memory this is, untouched since. With
    /// [`SolverState::new`], the memory may hold anything.
    pub const fn attach(state: SolverState, memory: M) -> Self {
        Self { state, memory }
    }

    /// What to keep, with the memory, to [`attach`](Self::attach) later.
    pub const fn state(&self) -> SolverState {
        self.state
    }

    /// How the search stands.
    pub const fn status(&self) -> Status {
        match self.state.search.status() {
            _ if self.is_depth_first() => self.state.descent.status(),
            Status::Found if self.state.found.is_none() => Status::OutOfRoom,
            status => status,
        }
    }

    /// How many nodes the search has expanded.
    pub const fn expansions(&self) -> u64 {
        if self.is_depth_first() { self.state.descent.expansions() } else { self.state.search.expansions() }
    }

    /// How much budget the search has used.
    pub const fn work(&self) -> u64 {
        if self.is_depth_first() { self.state.descent.work() } else { self.state.search.work() }
    }

    const fn is_depth_first(&self) -> bool {
        self.state.algorithm.horizon().is_some()
    }
}

impl<N: Copy, C: Cost, M: Memory<Node = N, Cost = C>> Solver<M> {
    /// Searches from `start` to the end.
    ///
    /// # Errors
    /// The status, unless it is [`Status::Found`].
    #[inline]
    pub fn solve(
        &mut self,
        algorithm: Algorithm,
        problem: &impl Problem<Node = N, Cost = C>,
        start: N,
    ) -> Result<Solution<'_, N, C>, Status> {
        self.begin(algorithm, problem, start);
        let status = self.resume(problem, u64::MAX);
        Ok(Solution { path: self.path(), cost: self.cost().ok_or(status)? })
    }

    /// Drops any earlier search and sets up a new one.
    pub fn begin(&mut self, algorithm: Algorithm, problem: &impl Problem<Node = N, Cost = C>, start: N) {
        self.forget();
        self.state.algorithm = algorithm;
        self.memory.prepare(start);
        match algorithm.horizon() {
            Some(horizon) => self.memory.descent(&mut self.state.descent).begin(horizon, problem, start),
            None => self.lend(|memory, state| memory.search(state).0.ordered(Chosen(algorithm)).begin(problem, start)),
        }
        self.note_path();
    }

    /// Searches on until done or until `budget` units of [`work`](Self::work) are used. A unit is one listing of a node's
    /// successors. Give it the same problem each time.
    pub fn resume(&mut self, problem: &impl Problem<Node = N, Cost = C>, budget: u64) -> Status {
        if self.status() == Status::InProgress {
            if self.is_depth_first() {
                self.memory.descent(&mut self.state.descent).resume(problem, budget);
            } else {
                // The two most used get the loop compiled for them alone, except on small chips, where code is dear.
                match self.state.algorithm {
                    Algorithm::AStar if usize::BITS == 64 => self.advance(AStar, problem, budget),
                    Algorithm::UniformCost if usize::BITS == 64 => self.advance(UniformCost, problem, budget),
                    other => self.advance(Chosen(other), problem, budget),
                }
            }
            self.note_path();
        }
        self.status()
    }

    #[inline(never)]
    fn advance(&mut self, order: impl Order, problem: &impl Problem<Node = N, Cost = C>, budget: u64) {
        self.lend(|memory, state| memory.search(state).0.ordered(order).resume(problem, budget));
    }

    /// Goes idle. The best-first state stays, since it tells the memory what to reset.
    pub(super) fn forget(&mut self) {
        self.state = SolverState { search: self.state.search, ..SolverState::new() };
    }

    /// Works on a copy of the best-first state, and leaves a new one behind should the problem panic: the old one would
    /// no longer tell the memory what to reset.
    #[inline(always)]
    pub(super) fn lend<T>(&mut self, work: impl FnOnce(&mut M, &mut SearchState) -> T) -> T {
        let mut state = core::mem::take(&mut self.state.search);
        let result = work(&mut self.memory, &mut state);
        self.state.search = state;
        result
    }

    fn note_path(&mut self) {
        let found = if self.is_depth_first() {
            let descent = self.memory.descent(&mut self.state.descent);
            descent.cost().map(|cost| (descent.branch().len(), cost))
        } else if self.state.search.status() == Status::Found {
            let (search, path) = self.memory.search(&mut self.state.search);
            write_reversed(search.path_back(), path).zip(search.cost())
        } else {
            None
        };
        self.state.found = found.map(|(len, cost)| (len, cost.to_bits().widen()));
    }

    /// The path that was found, from the start to the destination. Empty if there is none.
    pub fn path(&self) -> &[N] {
        self.state.found.and_then(|(len, _)| self.memory.path().get(..len)).unwrap_or_default()
    }

    /// The cost of the path that was found.
    pub fn cost(&self) -> Option<C> {
        self.state.found.map(|(_, bits)| C::from_bits(Unsigned::truncate(bits)))
    }

    /// Calls `visit` with each node that has been expanded. The depth-first family remembers only the path it is on.
    pub fn explored(&mut self, visit: impl FnMut(N)) {
        if self.is_depth_first() {
            self.memory.descent(&mut self.state.descent).branch().iter().copied().for_each(visit);
        } else {
            self.memory.search(&mut self.state.search).0.explored().for_each(visit);
        }
    }

    /// Calls `visit` with each node that is waiting to be expanded and the cost of the way to it, in no order. A node may
    /// come more than once. This is the quick way, for drawing.
    pub fn frontier(&mut self, problem: &impl Problem<Node = N, Cost = C>, mut visit: impl FnMut(N, C)) {
        if self.is_depth_first() {
            self.memory.descent(&mut self.state.descent).frontier(problem, visit);
        } else {
            let (search, _) = self.memory.search(&mut self.state.search);
            search.frontier().for_each(|(reached, _)| visit(reached.node, reached.cost));
        }
    }

    /// As [`frontier`](Self::frontier), best first, and with each node of a best-first search once. It takes time in
    /// proportion to the square of the frontier's length.
    pub fn frontier_in_order(&mut self, problem: &impl Problem<Node = N, Cost = C>, mut visit: impl FnMut(N, C)) {
        if self.is_depth_first() {
            return self.frontier(problem, visit);
        }
        let (search, _) = self.memory.search(&mut self.state.search);
        let keyed = || search.open_entries().map(|(reached, entry)| (entry.key(), reached));
        let mut previous = None;
        while let Some((key, next)) = keyed().filter(|&(key, _)| Some(key) > previous).min_by_key(|&(key, _)| key) {
            if !keyed().any(|(earlier, reached)| reached.id == next.id && earlier < key) {
                visit(next.node, next.cost);
            }
            previous = Some(key);
        }
    }
}

/// Puts `nodes` at the front of `path`, last first, and counts them. `None` if they do not fit.
fn write_reversed<N>(nodes: impl Iterator<Item = N>, path: &mut [N]) -> Option<usize> {
    let mut len = 0;
    for node in nodes {
        *path.get_mut(len)? = node;
        len += 1;
    }
    path.get_mut(..len)?.reverse();
    Some(len)
}

impl fmt::Display for Status {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::Idle => "no search has begun",
            Self::InProgress => "the search has not finished",
            Self::Found => "a path was found",
            Self::Unreachable => "there is no path",
            Self::OutOfRoom => "the search ran out of memory",
            Self::Overflow => "the path's cost does not fit the cost type",
            Self::InvalidCost => "a cost or an estimate is negative or not a number",
            Self::Changed => "the problem changed during the search",
            Self::TooDeep => "there is no path within the depth limit",
            Self::Partial => "there is no path, only one that leads near",
        })
    }
}

impl core::error::Error for Status {}
