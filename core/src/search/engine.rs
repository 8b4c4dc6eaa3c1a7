//! The one search loop.

use super::{AStar, Cost, Entry, Frontier, Order, Passage, Problem, Reached, Stacked, Store, Unsigned};

/// The most successors that are gathered before they are offered.
const BATCH: usize = 8;

/// How a search stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Status {
    /// No search has begun.
    #[default]
    Idle,
    /// The budget ran out first. Resume to go on.
    InProgress,
    /// A path was found.
    Found,
    /// There is no path, and the one given leads as near as can be. Only a request for that is so answered.
    Partial,
    /// There is no path.
    Unreachable,
    /// The memory filled up first. There may be a path.
    OutOfRoom,
    /// There is no path whose cost fits the cost type. There may be a dearer one.
    Overflow,
    /// A step cost or an estimate was negative or NaN.
    InvalidCost,
    /// The problem has changed since the search began. Begin again.
    Changed,
    /// There is no path within the depth limit. There may be a longer one.
    TooDeep,
}

/// All of a search that is not in its slices. Keep it, and they can be borrowed afresh for each call.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SearchState {
    version: u64,
    expansions: u64,
    work: u64,
    serial: u64,
    /// The id and the cost's bits of the destination, once found.
    found: (u32, u64),
    frontier: [u32; 2],
    mark: u32,
    status: Status,
    overflowed: bool,
}

impl SearchState {
    /// The state before any search.
    pub const fn new() -> Self {
        Self {
            version: 0,
            expansions: 0,
            work: 0,
            serial: 0,
            found: (0, 0),
            frontier: [0; 2],
            mark: 0,
            status: Status::Idle,
            overflowed: false,
        }
    }

    /// The state of a search under way whose store and frontier keep their own.
    pub(crate) const RESUMED: Self = Self { status: Status::InProgress, ..Self::new() };

    /// What the frontier needs to carry on.
    pub(super) const fn frontier_mark(&self) -> [u32; 2] {
        self.frontier
    }

    /// How the search stands.
    pub const fn status(&self) -> Status {
        self.status
    }

    /// How many nodes it has expanded.
    pub const fn expansions(&self) -> u64 {
        self.expansions
    }

    /// How much budget it has used: its expansions, weighted by [`Problem::expansion_work`].
    pub const fn work(&self) -> u64 {
        self.work
    }

    /// Lets the search go on against this [`version`](Problem::version) of its problem, even after
    /// [`Status::Changed`]. Its answer is then exact only if the change was to nodes that it had not looked at.
    pub const fn overlook_change(&mut self, version: u64) {
        self.version = version;
        if matches!(self.status, Status::Changed) {
            self.status = Status::InProgress;
        }
    }
}

/// A search over borrowed memory: a [`SearchState`], a [`Store`] and a slice for the frontier.
///
/// See the [module](super) for an example.
pub struct Search<'a, S: Store, O = AStar, F = Stacked<'a, S>> {
    state: &'a mut SearchState,
    store: S,
    frontier: F,
    order: O,
}

impl<'a, S: Store> Search<'a, S> {
    /// An A* search that carries on from `state`. [`frontier_len`](super::frontier_len) sizes the frontier.
    #[inline]
    pub fn new(state: &'a mut SearchState, store: S, frontier: &'a mut [S::Entry]) -> Self {
        let frontier = Stacked::new(frontier, state.frontier);
        Self::with_frontier(state, store, frontier)
    }
}

impl<'a, S: Store, F> Search<'a, S, AStar, F> {
    #[inline]
    pub(crate) fn with_frontier(state: &'a mut SearchState, mut store: S, frontier: F) -> Self {
        store.restore(state.mark);
        Self { state, store, frontier, order: AStar }
    }
}

impl<'a, S: Store, O: Order, F: Frontier<S>> Search<'a, S, O, F> {
    /// The same search with its frontier in another order. Keep to one order from beginning to end.
    #[inline]
    pub fn ordered<P: Order>(self, order: P) -> Search<'a, S, P, F> {
        Search { state: self.state, store: self.store, frontier: self.frontier, order }
    }

    /// Searches from `start` to the end.
    #[inline]
    pub fn run(&mut self, problem: &impl Problem<Node = S::Node, Cost = S::Cost>, start: S::Node) -> Status {
        self.begin(problem, start);
        self.resume(problem, u64::MAX)
    }

    /// Drops any earlier search and puts `start` in the frontier.
    #[inline]
    pub fn begin(&mut self, problem: &impl Problem<Node = S::Node, Cost = S::Cost>, start: S::Node) {
        self.begin_empty(problem);
        self.add_start(problem, start, S::Cost::ZERO);
    }

    /// Drops any earlier search, and leaves the starts to [`add_start`](Self::add_start).
    #[inline]
    pub fn begin_empty(&mut self, problem: &impl Problem<Node = S::Node, Cost = S::Cost>) {
        *self.state = SearchState { status: Status::InProgress, version: problem.version(), ..SearchState::new() };
        self.store.clear();
        self.frontier.clear();
        self.save();
    }

    /// Adds another start, at a cost of its own, to a search that has just begun.
    #[inline]
    pub fn add_start(&mut self, problem: &impl Problem<Node = S::Node, Cost = S::Cost>, start: S::Node, cost: S::Cost) {
        if self.state.status == Status::InProgress {
            self.reach(problem, None, start, cost);
            self.save();
        }
    }

    /// Expands nodes until the search ends or has used `budget`, which counts expansions unless the problem weights them.
    #[inline]
    pub fn resume(&mut self, problem: &impl Problem<Node = S::Node, Cost = S::Cost>, budget: u64) -> Status {
        if self.state.status == Status::InProgress && self.state.version != problem.version() {
            self.state.status = Status::Changed;
        }
        let limit = self.state.work.saturating_add(budget);
        while self.state.status == Status::InProgress && self.state.work < limit {
            let Some(entry) = self.frontier.pop() else {
                self.state.status = if self.state.overflowed { Status::Overflow } else { Status::Unreachable };
                break;
            };
            self.look_ahead(problem);
            let Some(from) = self.store.read(entry).filter(|_| self.store.close(entry)) else { continue };
            if problem.is_destination(from.node) {
                self.arrive(entry, from);
                continue;
            }
            let parent = self.store.parent(from.id).and_then(|id| self.store.node(id));
            // Whether a step improves on the best way is a coin toss for the branch predictor. So where the store can
            // tell quickly, the steps that may are gathered first, without branching.
            let (mut batch, mut batched) = ([(from.node, from.cost); BATCH], 0);
            problem.successors(
                from.node,
                parent,
                #[inline(always)]
                |node, listed| {
                    if problem.is_valid(node) {
                        let step = problem.step_cost(from.node, node, listed);
                        if S::SCREENS
                            && step.is_valid()
                            && let (Some(place), Some(cost)) = (batch.get_mut(batched), from.cost.plus(step))
                        {
                            *place = (node, step);
                            batched += usize::from(self.store.may_take(node, cost));
                        } else {
                            self.reach(problem, Some(from), node, step);
                        }
                    }
                },
            );
            if S::SCREENS {
                for &(node, step) in batch.iter().take(batched) {
                    self.reach(problem, Some(from), node, step);
                }
            }
            self.state.expansions += 1;
            self.state.work += u64::from(problem.expansion_work());
        }
        self.save();
        self.state.status
    }

    /// Starts loading what the next two expansions will read.
    #[inline(always)]
    fn look_ahead(&self, problem: &impl Problem<Node = S::Node, Cost = S::Cost>) {
        if let Some([next, later]) = self.frontier.upcoming()
            && let (Some(next), Some(later)) = (self.store.read(next), self.store.read(later))
        {
            self.store.prefetch(later.id);
            problem.prefetch(next.node, later.node);
        }
    }

    /// Ends the search at a destination, unless the frontier gave it up a little early.
    #[inline]
    fn arrive(&mut self, entry: S::Entry, destination: Reached<S::Node, S::Cost>) {
        let is_early = self.frontier.surface(entry.rank(), &mut self.store);
        if is_early == Ok(false) {
            self.state.found = (destination.id, destination.cost.to_bits().widen());
            return self.state.status = Status::Found;
        }
        self.store.reopen(entry);
        if is_early.and_then(|_| self.frontier.push(entry, &mut self.store)).is_err() {
            self.state.status = Status::OutOfRoom;
        }
    }

    /// Considers one step. A way whose cost overflows is dearer than any that fits, so it is noted and dropped.
    #[inline(always)]
    fn reach(
        &mut self,
        problem: &impl Problem<Node = S::Node, Cost = S::Cost>,
        mut from: Option<Reached<S::Node, S::Cost>>,
        mut node: S::Node,
        mut step: S::Cost,
    ) {
        let (entry, cost) = loop {
            if !step.is_valid() {
                return self.state.status = Status::InvalidCost;
            }
            let Some(cost) = from.map_or(S::Cost::ZERO, |from| from.cost).plus(step) else {
                return self.state.overflowed = true;
            };
            let entry = match self.store.offer(node, cost, from, self.order.revisit()) {
                Ok(Some(entry)) => entry,
                Ok(None) => return,
                Err(_) => return self.state.status = Status::OutOfRoom,
            };
            let passage = problem.passage(node);
            if let Passage::Open = passage {
                break (entry, cost);
            }
            self.store.close(entry);
            let Passage::Corridor(next, onward) = passage else { return };
            (from, node, step) = (self.store.read(entry), next, onward);
        };
        let estimate = if self.order.is_informed() { problem.estimate(node) } else { S::Cost::ZERO };
        if !estimate.is_valid() {
            return self.state.status = Status::InvalidCost;
        }
        let Some(rank) = self.order.rank(cost, estimate, self.state.serial) else {
            return self.state.overflowed = true;
        };
        self.state.serial += 1;
        if self.frontier.push(entry.with_rank(rank), &mut self.store).is_err() {
            self.state.status = Status::OutOfRoom;
        }
    }

    #[inline]
    fn save(&mut self) {
        self.state.frontier = self.frontier.mark();
        self.state.mark = self.store.mark();
    }

    /// Its status and counts.
    pub fn state(&self) -> &SearchState {
        self.state
    }

    /// The nodes it has reached.
    pub fn store(&self) -> &S {
        &self.store
    }

    /// Gives up the frontier's memory and keeps the nodes.
    pub fn into_store(self) -> S {
        self.store
    }

    /// The destination that was found.
    pub fn destination(&self) -> Option<Reached<S::Node, S::Cost>> {
        let (id, cost) = (self.state.status == Status::Found).then_some(self.state.found)?;
        Some(Reached { id, node: self.store.node(id)?, cost: Cost::from_bits(Unsigned::truncate(cost)) })
    }

    /// The cost of the path that was found.
    pub fn cost(&self) -> Option<S::Cost> {
        self.destination().map(|destination| destination.cost)
    }

    /// The path that was found, from the destination back to the start. Empty if there is none.
    pub fn path_back(&self) -> impl Iterator<Item = S::Node> {
        self.store.trail(self.destination().map(|destination| destination.id))
    }

    /// The best way so far from `node` back to the start. Empty if `node` has not been reached.
    pub fn path_back_from(&self, node: S::Node) -> impl Iterator<Item = S::Node> {
        self.store.trail(self.store.find(node))
    }

    /// The cost of the best way so far to `node`, if it has been reached and the store keeps costs.
    pub fn cost_to(&self, node: S::Node) -> Option<S::Cost> {
        self.store.cost(self.store.find(node)?)
    }

    /// The node before `node` on that way.
    pub fn parent_of(&self, node: S::Node) -> Option<S::Node> {
        self.store.node(self.store.parent(self.store.find(node)?)?)
    }

    /// The nodes that have been expanded.
    pub fn explored(&self) -> impl Iterator<Item = S::Node> {
        self.store.ids().filter(|&id| self.store.is_closed(id)).filter_map(|id| self.store.node(id))
    }

    /// The open nodes and their ranks, in no order. A node that was reached again more cheaply also appears with its
    /// earlier ranks.
    #[expect(clippy::type_complexity, reason = "an alias would hide the two parts")]
    pub fn frontier(&self) -> impl Iterator<Item = (Reached<S::Node, S::Cost>, <S::Cost as Cost>::Bits)> {
        self.open_entries().map(|(reached, entry)| (reached, entry.rank()))
    }

    pub(super) fn open_entries(&self) -> impl Iterator<Item = (Reached<S::Node, S::Cost>, S::Entry)> {
        let entries = self.frontier.entries().filter_map(|entry| Some((self.store.read(entry)?, entry)));
        entries.filter(|(reached, _)| !self.store.is_closed(reached.id))
    }
}
