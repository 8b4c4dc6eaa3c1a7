//! Searching out from one unit: for a slot, round units that will not move, or as near as it can get.

use super::*;

/// What a search is after. A unit with no open order is after any vacant slot.
fn quest(job: Job, unit: &Unit) -> Task {
    match job {
        Job::Slot | Job::OtherSlot if unit.is_open.get() => unit.errand(),
        Job::Slot => Task::Idle,
        _ => Task::GoTo,
    }
}

fn heuristic(space: impl Space, slots: &Slots<'_>, unit: &Unit, (task, target): (Task, Pose), pose: Pose) -> u32 {
    let (to, reach) = (|goal| space.estimate(pose, goal), u32::from(unit.range) + u32::from(unit.body.side()));
    match task {
        Task::Within | Task::Follow => to(target).saturating_sub(2 * STEP * reach),
        Task::Nearest => slots.waypoints_of(unit).take(unit.choices()).map(to).min().unwrap_or(0),
        Task::Leave | Task::Idle => 0,
        _ => to(target),
    }
}

impl<S: Space, R: Router<S>> Planner<'_, '_, S, R> {
    #[cfg_attr(target_os = "none", inline(never))]
    pub(super) fn begin_seeking(&mut self, index: u32) {
        /// How far round a goal in a wall the nearest floor is looked for.
        const LOOK_ROUND: u16 = 8;
        let (space, unit) = (self.floor.space, &mut self.floor.units[index]);
        let is_named = unit.tenure == Tenure::Named && unit.slot == unit.goal;
        let is_for_order = unit.is_open.get() && is_named && unit.errand() != Task::Nearest;
        let (job, target) = match unit.need.get() {
            Need::Detour if unit.has_choice_of_slots() => (Job::OtherSlot, unit.goal),
            Need::Detour => (Job::Detour, unit.slot),
            Need::Bypass => (Job::Bypass, unit.slot),
            Need::Search if !is_for_order => (Job::Way, unit.slot),
            _ => (Job::Slot, unit.goal),
        };
        if job == Job::OtherSlot {
            self.slots.assign(space, unit, unit.slot, Tenure::Named);
        }
        let (task, mut least_gap) = (quest(job, unit), 0);
        // For a goal in a wall, this saves searching the whole map for a nearer miss.
        if job == Job::Slot && task == Task::GoTo && !space.fits(target, unit.body) {
            let near = space.around(target, unit.body.shrunk(), LOOK_ROUND).cells();
            let (open, most) = (near.filter(|&pose| space.fits(pose, unit.body)), u32::from(LOOK_ROUND).pow(2));
            least_gap = open.map(|pose| shortfall(space, self.slots, unit, pose)).fold(most, u32::min);
        }
        let heuristic = heuristic(space, self.slots, unit, (task, target), unit.at);
        let (who, ends) = ((index, unit.body), [unit.at, target]);
        self.begin_search(job, who, ends, heuristic);
        self.search.state.least_gap = least_gap;
        (self.guidance.routes.state.trailed, self.guidance.routes.state.trail) = (index + 1, Run::EMPTY);
        self.floor.charge(if least_gap > 0 { 16 } else { 0 });
    }

    /// Searches on, keeping the best end.
    #[cfg_attr(target_os = "none", inline(never))]
    pub(super) fn seek(&mut self, allowance: u32) {
        let Front { job, unit: index, body, target, .. } = *self.search.state;
        let (space, job, unit) = (self.floor.space, job.get(), &self.floor.units[index]);
        if self.guidance.routes.state.trailed != index + 1 {
            return self.search.state.job.set(Job::None);
        }
        let (task, choices, mut work) = (quest(job, unit), unit.choices() as u32, 0);
        let each = u32::from(body.side()) + u32::from(!matches!(job, Job::Way | Job::Slot)) + choices / 2;
        let mut is_done = false;
        while !is_done && work < allowance {
            let guess = |pose| heuristic(space, self.slots, &self.floor.units[index], (task, target), pose);
            let next = self.search.close(space, guess).filter(|&(pose, cost)| !self.judge(task, pose, cost));
            (is_done, work) = (next.is_none(), work + each);
            let Some((pose, cost)) = next else { break };
            for port in Port::each(space.ports(pose, body)) {
                let Some(barrier) = self.barrier(pose, port) else {
                    let guess = |pose| heuristic(space, self.slots, &self.floor.units[index], (task, target), pose);
                    let onward = || cost.checked_add(space.cost(pose, port, body));
                    self.search.offer(space, space.step(pose, port), guess, onward);
                    continue;
                };
                // A foe that it is face to face with will follow it as it goes round, so matters only if it cannot.
                let (other, front) = (&self.floor.units[barrier], &mut *self.search.state);
                let will_follow = job != Job::Bypass && other.is_bound() && !other.is_stepping();
                *if will_follow { &mut front.foes } else { &mut front.zones } |= self.floor.zones(other);
                self.floor.units[barrier].obstructs.set(true);
            }
        }
        self.floor.charge(work);
        if is_done {
            self.conclude(job);
            self.search.state.job.set(Job::None);
        }
    }

    fn barrier(&self, from: Pose, port: Port) -> Option<u32> {
        let (front, stands) = (&self.search.state, &mut |_, other: &Unit| !other.is_stepping());
        match front.job.get() {
            Job::Detour | Job::OtherSlot => self.floor.barrier(front.unit, from, port),
            Job::Bypass => self.floor.find_on(front.unit, self.floor.space.claim(from, port, front.body), stands),
            _ => None,
        }
    }

    /// Weighs a pose as the end of the search. True if there can be no better.
    fn judge(&mut self, task: Task, pose: Pose, cost: u32) -> bool {
        let (space, front) = (self.floor.space, &mut *self.search.state);
        let (index, unit) = (front.unit, &self.floor.units[front.unit]);
        let gap = match task {
            _ if !matches!(front.job.get(), Job::Slot | Job::OtherSlot) => u32::from(pose != front.target),
            Task::Idle => 0,
            _ => shortfall(space, self.slots, unit, pose),
        };
        if gap >= front.best_gap && gap > 0 || gap == 0 && !space.fits(pose, unit.body) {
            return false;
        }
        let is_vacant = |pose| self.slots.is_vacant(self.floor, index, space.footprint(pose, unit.body));
        let wants_own = matches!(task, Task::Within | Task::Nearest | Task::Leave | Task::Idle);
        let is_taken = gap == 0 && wants_own && !is_vacant(pose);
        if gap < front.best_gap || !is_taken {
            if is_taken && task == Task::Within {
                // The far side of the range is the farthest that a vacant slot is worth looking for.
                let round = (4 * u32::from(unit.range) + 16) * STEP * space.weights(unit.body)[1];
                front.limit = front.rank.saturating_add(round);
            }
            (front.best, front.best_gap, front.best_cost) = (pose, gap, cost);
        }
        let is_left = |choice| !self.search.has_closed(space.node(choice)) && is_vacant(choice);
        let is_last = || task == Task::Nearest && !self.slots.waypoints_of(unit).take(unit.choices()).any(is_left);
        gap <= self.search.state.least_gap && (!is_taken || is_last()) && space.fits(pose, unit.body)
    }

    #[cfg_attr(target_os = "none", inline(never))]
    fn conclude(&mut self, job: Job) {
        let front = &*self.search.state;
        let (index, is_found, is_outdated) = (front.unit, front.best_gap == 0, front.is_outdated.get());
        let (trail, unit) = (self.guidance.routes.state.trail, &mut self.floor.units[index]);
        if job == Job::Bypass && !is_found {
            self.guidance.withdraw(index, unit);
            return self.floor.watch(index, front.zones);
        } else if front.best_gap > front.least_gap && front.has_spilled.get() {
            self.guidance.reset(index, unit);
            unit.progress.end_round(0);
            self.floor.watch(index, u32::MAX);
            return self.floor.stop(index, News::OutOfRoom, NOBODY);
        }
        unit.progress.pay(u16::from(!is_found || job == Job::Slot) * price::LEAST);
        match job {
            _ if is_found => {}
            // A way may have opened behind the search, so its request stands.
            Job::Way | Job::Detour | Job::OtherSlot if is_outdated => return,
            // One that has arrived goes back to its goal once the walls let it.
            Job::Way if unit.has_goal_for_slot() && !unit.is_open.get() => {
                self.guidance.reset(index, unit);
                return self.floor.stop(index, News::None, NOBODY);
            }
            Job::Way => return self.orders().seek_slot(index),
            Job::Detour => return self.for_each_asker(Self::bar),
            Job::OtherSlot => return self.bar(index),
            Job::Slot if !is_outdated && HAS_GROUPS => self.for_each_asker(Self::share_miss),
            _ => {}
        }
        if !matches!(job, Job::Slot | Job::OtherSlot) || self.take_slot(index, is_found) {
            self.adopt(trail, matches!(job, Job::Detour | Job::OtherSlot));
        }
        if is_outdated && (!is_found || job == Job::Detour) {
            self.guidance.ask(index, &mut self.floor.units[index], if is_found { Need::Detour } else { Need::Slot });
        }
    }

    /// Gives a unit the end of a search for its order as its slot. False if it keeps the slot that it had.
    fn take_slot(&mut self, index: u32, is_found: bool) -> bool {
        let (space, best, unit) = (self.floor.space, self.search.state.best, &mut self.floor.units[index]);
        let (task, body, is_open, was_cut_off) = (unit.errand(), unit.body, unit.is_open.get(), unit.is_cut_off.get());
        let is_kept = !is_found && was_cut_off && unit.anchor == best && unit.tenure == Tenure::Reserved;
        let wants_own = is_found && (!is_open || !matches!(task, Task::GoTo | Task::Follow));
        if is_kept {
            self.guidance.withdraw(index, unit);
            self.guidance.ask(index, unit, Need::Way);
        } else {
            self.slots.assign(space, unit, best, Tenure::Named);
            let is_own = wants_own && self.slots.is_vacant(self.floor, index, space.footprint(best, body));
            let otherwise = if is_open { Tenure::Named } else { Tenure::Loose };
            self.orders().head_for(index, best, if is_own { Tenure::Reserved } else { otherwise });
        }
        let unit = &mut self.floor.units[index];
        unit.is_cut_off.set(is_open && !is_found);
        if !is_open && unit.tenure == Tenure::Loose {
            // There is nowhere better, so it is not to look again.
            unit.progress.pay(u16::MAX);
        } else if is_open && task != Task::Leave {
            unit.anchor = best;
        }
        if is_found && was_cut_off {
            unit.clear_verdict();
        } else if !is_found && is_open {
            self.floor.watch(index, 0);
            if task != Task::Follow && !self.search.state.is_outdated.get() {
                self.floor.blame(index, News::Unreachable, NOBODY);
            }
        }
        !is_kept
    }

    /// Makes the way to the search's best end its unit's route. If edits have broken it, the request stands.
    #[cfg_attr(target_os = "none", inline(never))]
    fn adopt(&mut self, mut trail: Run, is_detour: bool) {
        let Front { unit: index, origin, best: mut pose, best_cost, zones, body, .. } = *self.search.state;
        let (space, mut route) = (self.floor.space, Route { steps: Run::EMPTY, length: 0, cost: best_cost, zones });
        while pose != origin && route.length <= best_cost {
            let is_barred = |from, port| self.barrier(from, port).is_some();
            let Some((before, port)) = self.search.step_into(space, pose, is_barred) else { break };
            self.guidance.pool().push_step(&mut route.steps, port);
            route.zones |= space.zones(space.around(pose, body, 1));
            (pose, route.length) = (before, route.length + space.length(before, port));
        }
        let is_whole = pose == origin;
        while let Some(port) = trail.advance(&[]) {
            let rise = self.guidance.shift_route(space, body, &mut route.steps, pose, port);
            (pose, route.length) = (space.step(pose, port), route.length.saturating_add_signed(rise.unwrap_or(0)));
        }
        self.floor.charge(route.length / STEP);
        if !is_whole {
            self.guidance.pool().clear_route(&mut route.steps);
            self.floor.units[index].progress.pay(price::LEAST);
            return;
        } else if is_detour {
            self.floor.units[index].need.set(Need::Detour);
            self.floor.watch(index, zones);
        }
        self.guidance.adopt(self.floor, index, route);
    }

    /// Calls `tell` with each unit that has a request, and a body like that of the search.
    fn for_each_asker(&mut self, tell: fn(&mut Self, u32)) {
        let (mut next, mut askers) = (0, 0);
        while let Some(index) = next_member(self.requests(false), next) {
            (next, askers) = (index + 1, askers + 1);
            if self.floor.units[index].body == self.search.state.body {
                tell(self, index);
            }
        }
        self.floor.charge(askers / 4);
    }

    /// The rest of a group that is cut off would each search the same ground again.
    fn share_miss(&mut self, index: u32) {
        let (unit, seeker) = (&self.floor.units[index], &self.floor.units[self.search.state.unit]);
        let is_asking = unit.is_open.get() && (unit.need == Need::Slot || unit.slot == unit.goal);
        let is_inside = self.search.has_closed(self.floor.space.node(unit.at));
        if index != self.search.state.unit && unit.is_mate_of(seeker) && is_asking && is_inside {
            self.take_slot(index, false);
        }
    }

    /// A detour has failed, and so would that of any teammate in the same enclosure. Each is to name the unit at which its
    /// way leaves the enclosure for good.
    fn bar(&mut self, index: u32) {
        let (space, floor, search) = (self.floor.space, &*self.floor, &*self.search);
        let (unit, seeker) = (&floor.units[index], &floor.units[search.state.unit]);
        let is_asking = unit.need == Need::Detour && !unit.has_choice_of_slots();
        let is_alike = is_asking && (unit.team, unit.leader) == (seeker.team, seeker.leader);
        let is_inside = |pose| search.has_closed(space.node(pose));
        if index != search.state.unit && !(is_alike && is_inside(unit.at) && !is_inside(unit.slot)) {
            return;
        }
        let (mut barrier, mut steps) = (None, 0);
        for (from, port) in self.guidance.way(space, unit).inspect(|_| steps += 1) {
            if is_inside(from) && !is_inside(space.step(from, port)) {
                barrier = floor.barrier(index, from, port).or(barrier);
            }
        }
        self.floor.charge(steps / 4);
        let unit = &mut self.floor.units[index];
        self.guidance.withdraw(index, unit);
        let Unit { anchor, slot, tenure, is_open, .. } = *unit;
        match barrier {
            // Its group may have other slots.
            _ if tenure == Tenure::Reserved && is_open.get() => self.orders().head_for(index, anchor, Tenure::Named),
            // Walls are the trouble, or its way is too short to tell.
            None => {
                unit.progress.end_round(0);
                self.orders().head_for(index, slot, tenure.get());
            }
            Some(barrier) => {
                self.floor.bar(index, barrier);
                self.floor.watch_unit(index, barrier);
                self.floor.watch(index, self.search.state.zones | self.search.state.foes);
                self.floor.rouse(index);
            }
        }
    }
}
