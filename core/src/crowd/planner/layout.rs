//! How the members of a group come by their slots: those nearest the goal by walking, filled from the back.
//!
//! A search back from the goal finds how far the slots reach. Each member then takes the farthest that it can get to
//! without crossing a reserved one, so that nobody has to get past it later.

use core::cell::Cell;

use super::*;

/// How far beyond the slots the search goes, so that it covers every member that asks.
const MARGIN: u32 = APPROACH + 8 * STEP;

/// The poses that a member looks at after the best so far.
const PLATEAU: u32 = 96;

/// Ranks below twice this are of slots within the radius.
const WITHIN: u32 = 1 << 28;

/// Climbs to the best slot for one member.
struct Choice<'r, 'a, S> {
    floor: &'r Floor<'a, S>,
    slots: &'r Slots<'a>,
    search: &'r Search<'a>,
    index: u32,
    radius: u32,
    entry: Pose,
    /// Whether it may cross the slots of small mates, trading with each.
    may_trade: bool,
    best: Cell<(u32, Option<Pose>)>,
    patience: Cell<u32>,
}

impl<S: Space> Choice<'_, '_, S> {
    /// The length of the way from a pose to the goal.
    fn depth(&self, pose: Pose) -> Option<u32> {
        let (node, rank) = (self.floor.space.node(pose), self.search.state.rank);
        let behind = u32::from((rank as u16).wrapping_sub(read(self.search.cells, node)) & COST);
        self.search.has_closed(node).then(|| rank.saturating_sub(behind))
    }
}

impl<S: Space> Quest for Choice<'_, '_, S> {
    fn is_destination(&self, Probe { pose, .. }: Probe) -> bool {
        let (space, body) = (self.floor.space, self.floor.units[self.index].body);
        let is_vacant = || self.slots.is_vacant(self.floor, self.index, space.footprint(pose, body));
        let is_slot = || space.fits(pose, body) && !is_doorway(space, pose, body) && is_vacant();
        if self.heuristic(pose) < self.best.get().0 && is_slot() {
            self.best.set((self.heuristic(pose), Some(pose)));
            self.patience.set(PLATEAU);
        }
        self.patience.set(self.patience.get() - u32::from(self.best.get().1.is_some()));
        self.patience.get() == 0
    }

    fn step(&self, from: Pose, port: Port) -> Option<(u32, i32)> {
        let (space, unit) = (self.floor.space, &self.floor.units[self.index]);
        let (here, claim) = (space.footprint(from, unit.body), space.claim(from, port, unit.body));
        let is_reserved = |cells| self.slots.is_reserved(space, cells);
        let can_trade = || self.floor.find_on(self.index, claim, &mut |_, other| !other.body.is_small()).is_none();
        let is_open = !is_reserved(claim) || is_reserved(here) || self.may_trade && can_trade();
        let is_covered = || self.heuristic(space.step(from, port)) < u32::MAX / 2;
        (is_open && is_covered() && self.floor.barrier(self.index, from, port).is_none()).then_some((0, 0))
    }

    /// The least is the best.
    fn heuristic(&self, pose: Pose) -> u32 {
        let (space, unit) = (self.floor.space, &self.floor.units[self.index]);
        let apart = space.estimate(unit.at, pose);
        if unit.is_cut_off.get() {
            let gap = space.gap(pose, unit.body.shrunk(), unit.goal, unit.body.shrunk());
            return gap.min(1 << 22) << 8 | (apart / STEP).min(255);
        }
        let (Some(depth), Some(own)) = (self.depth(pose), self.depth(unit.at)) else { return u32::MAX / 2 };
        if depth > self.radius {
            2 * WITHIN + 4 * depth + apart
        } else if own + APPROACH <= self.radius || self.may_trade {
            // It is among the slots, and only closes up.
            2 * depth + apart
        } else {
            // As far beyond the goal from the group's entry as can be, and on its own side.
            WITHIN + 3 * depth + 4 * apart - 8 * space.estimate(self.entry, pose).max(own.saturating_sub(depth))
        }
    }
}

impl<S: Space, R: Router<S>> Planner<'_, '_, S, R> {
    pub(super) fn begin_layout(&mut self, index: u32) {
        let Unit { body, goal, is_cut_off, .. } = self.floor.units[index];
        if is_cut_off.get() {
            return self.place(index, 0);
        }
        self.begin_search(Job::Layout, (index, body.shrunk()), [goal; 2], 0);
        self.search.state.wanted = self.slots.group(goal).unplaced.max(1);
    }

    /// Spreads from the goal until it has found room for the group, and then places the members that have asked.
    pub(super) fn lay_out(&mut self, allowance: u32) {
        let Front { unit: index, body, origin: goal, .. } = *self.search.state;
        let (space, mut closed) = (self.floor.space, 0);
        let (is_held_up, distance) = (self.floor.is_behind_mate(index), self.floor.units[index].progress.distance());
        while closed / (CHEAP_POSES / 2) < allowance {
            let Some((pose, depth)) = self.search.close(space, |_| 0) else {
                self.floor.charge(closed / (CHEAP_POSES / 2));
                return self.place_askers(goal);
            };
            let (front, cell) = (&mut *self.search.state, space.footprint(pose, body));
            if front.wanted > 0 {
                let is_slot = self.slots.is_vacant(self.floor, index, cell) && !is_doorway(space, pose, body);
                (front.wanted, front.best_cost) = (front.wanted - u32::from(is_slot), depth);
                let reach = if is_held_up { depth.max(distance) } else { depth };
                front.limit = if front.wanted == 0 { reach + reach / 16 + MARGIN } else { u32::MAX };
            }
            space.predecessors(pose, body, |before, port| {
                let is_open = || self.floor.fixed_on(index, space.footprint(before, body)).is_none();
                self.search.offer(space, before, |_| 0, || is_open().then(|| depth + space.length(before, port)));
            });
            closed += 1;
        }
        self.floor.charge(allowance);
    }

    fn place_askers(&mut self, goal: Pose) {
        let (radius, class, mut next) = (self.search.state.best_cost, self.search.state.body.class, 0);
        self.slots.edit_group(goal, |group| group.radius = if group.members > 0 { radius } else { group.radius });
        while let Some(index) = next_member(self.requests(true), next) {
            let unit = &self.floor.units[index];
            if unit.need == Need::Place && (unit.goal, unit.body.class) == (goal, class) && !unit.is_cut_off.get() {
                // The search ends with the first tick that places nobody or has placed all.
                if self.work_left() == 0 {
                    return;
                }
                self.place(index, radius);
            }
            next = index + 1;
        }
        self.search.state.job.set(Job::None);
    }

    /// Gives a member a slot, if it is near enough to tell which.
    fn place(&mut self, index: u32, radius: u32) {
        let (space, unit, mut state) = (self.floor.space, &self.floor.units[index], SearchState::new());
        let entry = self.slots.group(unit.goal).entry;
        let is_same_side = space.estimate(entry, unit.at) < space.estimate(unit.at, unit.goal);
        let entry = if is_same_side { entry } else { unit.at };
        let (best, patience) = (Cell::new((u32::MAX / 2, None)), Cell::new(PLATEAU));
        let (floor, slots, search) = (&*self.floor, &*self.slots, &*self.search);
        let mut choice = Choice { floor, slots, search, index, radius, entry, may_trade: false, best, patience };
        let (is_cut_off, mut work) = (unit.is_cut_off.get(), 1);
        let reach = if floor.is_behind_mate(index) { u32::MAX } else { radius + MARGIN - 4 * STEP };
        let is_near = is_cut_off || choice.depth(unit.at).is_some_and(|depth| depth <= reach);
        for _ in 0..2 * u8::from(is_near) {
            let nearby = Nearby { space, body: unit.body, quest: &choice, start: unit.at, aim: unit.goal };
            nearby.search(&mut state, self.scratch, self.sizes.nearby, u32::MAX);
            work += state.work() as u32;
            // Any slots that are left within the radius are closed in.
            let is_shut_out = choice.best.get().0 >= 2 * WITHIN - WITHIN / 2 && unit.body.is_small() && !is_cut_off;
            if !is_shut_out {
                break;
            }
            choice.may_trade = true;
            choice.patience.set(self.sizes.nearby as u32);
        }
        let slot = choice.best.get().1;
        self.floor.charge(work);
        let unit = &mut self.floor.units[index];
        self.guidance.withdraw(index, unit);
        unit.progress.pay(if is_near { price::PUSH } else { price::LEAST });
        let Some(slot) = slot else { return };
        if unit.is_member.get() {
            let reach = if is_cut_off { space.estimate(slot, unit.anchor) } else { 0 };
            self.slots.edit_group(unit.goal, |group| (group.radius, group.entry) = (group.radius.max(reach), entry));
        }
        self.orders().head_for(index, slot, Tenure::Reserved);
        // The way there is found in this tick if there is time, so that it need not pause.
        self.attend(Request { index, left: self.work_left(), is_full: false, is_hurried: false });
    }
}
