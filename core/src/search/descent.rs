//! The depth-first family: one loop that remembers only the path it is on.

use super::{Cost, Numbering, Problem, Status, Unsigned};
use crate::memory::BitSet;

/// How far a [`Descent`] goes before it turns back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Horizon {
    /// To a dead end: depth-first search.
    #[default]
    None,
    /// So many steps: depth-limited search.
    Depth(u32),
    /// One step more in each round: iterative deepening. Finds a path of the fewest steps.
    RisingDepth,
    /// A cost plus estimate that rises in each round: IDA*. Finds a cheapest path if the estimate is never too high.
    RisingCost,
}

/// How a [`Descent`] keeps from going round in circles.
pub trait Marks<N> {
    /// Forgets every mark.
    fn clear(&mut self);

    /// Marks or unmarks `node`. False if there is no room for it.
    fn set(&mut self, node: N, marked: bool) -> bool;

    /// Whether `node` is on `path` or marked.
    fn bars(&self, node: N, path: &[N]) -> bool;
}

/// Needs no memory: it looks for the node along the path.
#[derive(Clone, Copy, Debug)]
pub struct Unmarked;

impl<N: PartialEq> Marks<N> for Unmarked {
    #[inline]
    fn clear(&mut self) {}

    #[inline]
    fn set(&mut self, _node: N, _marked: bool) -> bool {
        true
    }

    #[inline]
    fn bars(&self, node: N, path: &[N]) -> bool {
        path.iter().rev().any(|visited| *visited == node)
    }
}

/// A bit for each numbered node. Gives the same paths as [`Unmarked`], and under [`Horizon::None`] enters no node twice.
#[derive(Debug)]
pub struct Marked<'a, M>(pub M, pub BitSet<'a>);

impl<N, M: Numbering<N>> Marks<N> for Marked<'_, M> {
    fn clear(&mut self) {
        self.1.clear();
    }

    #[inline]
    fn set(&mut self, node: N, marked: bool) -> bool {
        let number = self.0.number(node);
        if marked {
            return self.1.insert(number);
        }
        self.1.remove(number);
        true
    }

    #[inline]
    fn bars(&self, node: N, _path: &[N]) -> bool {
        self.1.contains(self.0.number(node))
    }
}

/// All of a [`Descent`] that is not in its slices.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DescentState {
    version: u64,
    expansions: u64,
    work: u64,
    /// The greatest depth, or bits of a cost, that this round allows.
    bound: u64,
    /// The least that this round has turned back from.
    next_bound: Option<u64>,
    len: usize,
    horizon: Horizon,
    status: Status,
    overflowed: bool,
}

impl DescentState {
    /// The state before any search.
    pub const fn new() -> Self {
        Self {
            version: 0,
            expansions: 0,
            work: 0,
            bound: 0,
            next_bound: None,
            len: 0,
            horizon: Horizon::None,
            status: Status::Idle,
            overflowed: false,
        }
    }

    /// How the search stands.
    pub const fn status(&self) -> Status {
        self.status
    }

    /// How many nodes it has expanded, counting a node again each time that it is entered.
    pub const fn expansions(&self) -> u64 {
        self.expansions
    }

    /// How much budget it has used: each listing of successors, weighted by [`Problem::expansion_work`].
    pub const fn work(&self) -> u64 {
        self.work
    }
}

/// The cursor of a node whose successors have all been tried.
const SPENT: u32 = u32::MAX;

/// A depth-first search over borrowed memory: a node, a cost and a cursor for each place on the current path.
///
/// Successors are tried in the order listed. They are not stored but listed again on the way back, so the problem must
/// list them in the same order every time.
///
/// ```
/// use giveway::search::{Descent, DescentState, Horizon, Status, Unmarked, problem};
///
/// let reach_37 = problem(|n: u32| [(n + 1, 1), (n * 2, 1)], |n| n == 37);
/// let (mut state, mut nodes, mut costs, mut cursors) = (DescentState::new(), [0; 10], [0; 10], [0; 10]);
/// let mut descent = Descent::new(&mut state, &mut nodes, &mut costs, &mut cursors, Unmarked);
/// descent.begin(Horizon::RisingDepth, &reach_37, 1);
/// assert_eq!(descent.resume(&reach_37, u64::MAX), Status::Found);
/// assert_eq!(descent.branch(), [1, 2, 4, 8, 9, 18, 36, 37]);
/// ```
#[derive(Debug)]
pub struct Descent<'a, N, C, M = Unmarked> {
    state: &'a mut DescentState,
    nodes: &'a mut [N],
    costs: &'a mut [C],
    /// For each node of the path, the place in its list of the next successor to try.
    cursors: &'a mut [u32],
    marks: M,
}

impl<'a, N: Copy, C: Cost, M: Marks<N>> Descent<'a, N, C, M> {
    /// Carries on from `state`, in slices with any contents. A path that outgrows one gives [`Status::OutOfRoom`].
    #[inline]
    pub fn new(
        state: &'a mut DescentState,
        nodes: &'a mut [N],
        costs: &'a mut [C],
        cursors: &'a mut [u32],
        marks: M,
    ) -> Self {
        Self { state, nodes, costs, cursors, marks }
    }

    /// Drops any earlier search and stands on `start`.
    pub fn begin(&mut self, horizon: Horizon, problem: &impl Problem<Node = N, Cost = C>, start: N) {
        let bound = if let Horizon::Depth(limit) = horizon { limit.into() } else { 0 };
        let (status, version) = (Status::InProgress, problem.version());
        *self.state = DescentState { horizon, bound, status, version, ..DescentState::new() };
        self.marks.clear();
        match measure(horizon, problem, start, C::ZERO, 0) {
            Err(Status::InvalidCost) => self.state.status = Status::InvalidCost,
            measured => {
                self.state.bound = bound.max(measured.unwrap_or(0));
                self.enter(problem, start, C::ZERO);
            }
        }
    }

    /// Goes on until the search ends or has used `budget` units of [`work`](DescentState::work).
    pub fn resume(&mut self, problem: &impl Problem<Node = N, Cost = C>, budget: u64) -> Status {
        if self.state.status == Status::InProgress && self.state.version != problem.version() {
            self.state.status = Status::Changed;
        }
        let limit = self.state.work.saturating_add(budget);
        while self.state.status == Status::InProgress && self.state.work < limit {
            if self.step(problem).is_none() {
                self.state.status = Status::OutOfRoom;
            }
        }
        self.state.status
    }

    /// Goes one node down or up. `None` if the slices are not the ones that the state was left with.
    #[inline(always)]
    fn step(&mut self, problem: &impl Problem<Node = N, Cost = C>) -> Option<()> {
        let depth = self.state.len.checked_sub(1)?;
        let (cost, cursor) = (*self.costs.get(depth)?, *self.cursors.get(depth)?);
        let path = self.nodes.get(..=depth)?;
        if cursor == SPENT {
            return self.leave(*path.last()?);
        }
        // Looking on past the chosen successor spares a second listing when no other is worth a visit.
        let (mut chosen, mut next_cursor) = (None, SPENT);
        let (state, marks) = (&mut *self.state, &self.marks);
        list_from(
            problem,
            path,
            cursor,
            #[inline(always)]
            |place, node, step| {
                if next_cursor != SPENT {
                    return;
                }
                let total =
                    if step.is_valid() { cost.plus(step).ok_or(Status::Overflow) } else { Err(Status::InvalidCost) };
                match total.and_then(|total| Ok((total, measure(state.horizon, problem, node, total, depth + 1)?))) {
                    Err(Status::InvalidCost) => state.status = Status::InvalidCost,
                    Ok((_, measured)) if state.next_bound.is_some_and(|next| measured >= next) => {}
                    _ if marks.bars(node, path) => {}
                    Err(_) => state.overflowed = true,
                    Ok((_, measured)) if measured > state.bound => state.next_bound = Some(measured),
                    Ok((total, _)) if chosen.is_none() => chosen = Some((node, total)),
                    Ok(_) => next_cursor = place,
                }
            },
        );
        *self.cursors.get_mut(depth)? = next_cursor;
        self.state.expansions += u64::from(cursor == 0);
        self.state.work += u64::from(problem.expansion_work());
        if let Some((node, cost)) = chosen.filter(|_| self.state.status == Status::InProgress) {
            self.enter(problem, node, cost);
        }
        Some(())
    }

    #[inline(always)]
    fn enter(&mut self, problem: &impl Problem<Node = N, Cost = C>, node: N, cost: C) {
        let depth = self.state.len;
        match (self.nodes.get_mut(depth), self.costs.get_mut(depth), self.cursors.get_mut(depth)) {
            (Some(node_place), Some(cost_place), Some(cursor)) if self.marks.set(node, true) => {
                (*node_place, *cost_place, *cursor) = (node, cost, 0);
                self.state.len += 1;
                if problem.is_destination(node) {
                    self.state.status = Status::Found;
                }
            }
            _ => self.state.status = Status::OutOfRoom,
        }
    }

    /// Turns back from `node`, or at the start ends the round.
    #[inline(always)]
    fn leave(&mut self, node: N) -> Option<()> {
        let state = &mut *self.state;
        if state.len > 1 {
            state.len -= 1;
            // With no horizon, a node that led nowhere would lead nowhere by any other way either.
            if state.horizon != Horizon::None {
                self.marks.set(node, false);
            }
            return Some(());
        }
        match (state.next_bound.take(), state.horizon) {
            (None, _) => state.status = if state.overflowed { Status::Overflow } else { Status::Unreachable },
            (Some(_), Horizon::Depth(_)) => state.status = Status::TooDeep,
            (Some(bound), _) => (state.bound, *self.cursors.first_mut()?) = (bound, 0),
        }
        Some(())
    }

    /// The path that the search is on, from the start. After [`Status::Found`] it is the answer.
    pub fn branch(&self) -> &[N] {
        self.nodes.get(..self.state.len).unwrap_or_default()
    }

    /// The cost of the path that was found.
    pub fn cost(&self) -> Option<C> {
        self.costs.get(self.state.len.checked_sub(1)?).copied().filter(|_| self.state.status == Status::Found)
    }

    /// Calls `visit` with each node that is waiting to be tried, and the cost of the way to it, the next one first.
    /// Some may prove to lie beyond the horizon.
    pub fn frontier(&self, problem: &impl Problem<Node = N, Cost = C>, mut visit: impl FnMut(N, C)) {
        let places = self.costs.iter().zip(&*self.cursors).take(self.branch().len());
        for (depth, (&cost, &cursor)) in places.enumerate().rev() {
            let path = self.nodes.get(..=depth).unwrap_or_default();
            list_from(problem, path, cursor, |_, node, step| {
                if let Some(total) = cost.plus(step).filter(|_| !self.marks.bars(node, path)) {
                    visit(node, total);
                }
            });
        }
    }
}

/// What the horizon's bound is compared with, for `node` at this cost and depth.
#[inline(always)]
fn measure<P: Problem>(
    horizon: Horizon,
    problem: &P,
    node: P::Node,
    cost: P::Cost,
    depth: usize,
) -> Result<u64, Status> {
    match horizon {
        Horizon::None => Ok(0),
        Horizon::Depth(_) | Horizon::RisingDepth => Ok(depth as u64),
        Horizon::RisingCost => {
            let estimate = Some(problem.estimate(node)).filter(|estimate| estimate.is_valid());
            Ok(cost.plus(estimate.ok_or(Status::InvalidCost)?).ok_or(Status::Overflow)?.to_bits().widen())
        }
    }
}

/// Visits the valid successors of the path's last node from place `cursor` on, with their places and final costs.
#[inline(always)]
fn list_from<P: Problem>(problem: &P, path: &[P::Node], cursor: u32, mut visit: impl FnMut(u32, P::Node, P::Cost)) {
    let [earlier @ .., from] = path else { return };
    let mut listed = 0u32;
    problem.successors(
        *from,
        earlier.last().copied(),
        #[inline(always)]
        |node, cost| {
            if listed >= cursor && problem.is_valid(node) {
                visit(listed, node, problem.step_cost(*from, node, cost));
            }
            listed = listed.saturating_add(1);
        },
    );
}
