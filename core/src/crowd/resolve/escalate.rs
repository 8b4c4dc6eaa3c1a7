//! What a unit does when pushing gets it nowhere: seek a way round, ask for a joint search, and at last say what blocks it.

use super::*;

/// The ticks in which nothing that a unit waits for has moved, after which it says so.
const STALLED_AFTER: u32 = 14;

impl<S: Space> Resolver<'_, '_, S> {
    /// A unit could not move, on its own turn or when it was asked to.
    #[inline(never)]
    pub(super) fn wait(&mut self, index: u32) {
        /// A unit that has insisted in vain for so many ticks lets the others try first.
        const DEFER_AFTER: u32 = 3;
        let (quiet, unit) = (self.unit(index).quiet(self.floor.tick()), &mut self.floor.units[index]);
        if quiet == 0 {
            return;
        }
        unit.progress.pay(price::STAND);
        if quiet >= DEFER_AFTER {
            unit.is_deferred.set(true);
            self.guidance.stop_yielding(unit);
        }
        if unit.progress.rung() == Rung::Untangle {
            self.escalate(index);
        }
    }

    pub(super) fn wait_for(&mut self, index: u32, other: u32) {
        self.unit_mut(index).waits_for = other;
        self.keep_waiting(index);
        self.wait(index);
    }

    /// No push can help a unit where it stands.
    pub(super) fn stand_at_impasse(&mut self, index: u32) {
        self.keep_waiting(index);
        let (unit, blocker) = (self.unit(index), self.unit(self.unit(index).waits_for));
        // The other may be about to go round.
        if !blocker.is_planning() && (blocker.team == unit.team || unit.quiet(self.floor.tick()) > 0) {
            self.unit_mut(index).progress.skip_to_search();
            self.escalate(index);
        }
    }

    /// Has a search made for a unit that has spent a round's fuel in vain. False if it is to go on pushing meanwhile.
    #[inline(never)]
    pub(super) fn escalate(&mut self, index: u32) -> bool {
        self.guidance.stop_yielding(&mut self.floor.units[index]);
        let unit = self.unit(index);
        if !unit.is_bound() || unit.mode != Mode::Travelling || unit.is_planning() {
            return true;
        } else if unit.course == Course::Barred {
            self.stop_at_barrier(index);
            return true;
        }
        let (tick, blocker, round) = (self.floor.tick(), self.unit(unit.waits_for), unit.progress.round());
        let is_foe = blocker.is_alive() && blocker.team != unit.team;
        let is_stand_off = is_foe && !blocker.is_stepping() && unit.quiet(tick) > 0;
        let is_turning = || blocker.quiet(tick) <= 1 && !self.is_facing(blocker, unit);
        if is_stand_off && (blocker.is_planning() || blocker.course == Course::Detour && is_turning()) {
            return true;
        }
        let queue = core::iter::successors(Some(blocker), |ahead| Some(self.unit(ahead.waits_for))).take(64);
        let mut queue = queue.take_while(|ahead| ahead.is_alive());
        // It is for the unit at the head of the queue to deal with a foe.
        let is_behind_stand_off = !is_stand_off && round < 8 && queue.any(|ahead| ahead.team != unit.team);
        let (is_seen_to, unit) = (self.face_any_barrier(index) || is_behind_stand_off, &mut self.floor.units[index]);
        let goes_round = !is_seen_to && (is_stand_off || round % 4 == 3);
        if goes_round {
            // Of two foes face to face, the first to ask goes round while the other waits.
            self.guidance.request(index, unit, if is_stand_off { Need::Detour } else { Need::Bypass });
        } else if HAS_JOINT_SEARCH && !is_seen_to {
            self.joint.request(index, unit);
            return true;
        }
        unit.progress.end_round(0);
        is_seen_to || goes_round
    }

    /// Reports a unit that has stood long behind others that do not move.
    pub fn report_stall(&mut self, index: u32) {
        let (tick, unit) = (self.floor.tick(), self.unit(index));
        if unit.stood(tick) >= STALLED_AFTER && unit.verdict == News::None && unit.is_open.get() && unit.is_bound() {
            self.find_stall(index);
        }
    }

    #[inline(never)]
    fn find_stall(&mut self, index: u32) {
        let (unit, blocker) = (self.unit(index), self.unit(self.unit(index).waits_for));
        let is_stuck = matches!(blocker.verdict.get(), News::Blocked | News::OutOfRoom | News::Stalled);
        if is_stuck && !blocker.is_stepping() || unit.quiet(self.floor.tick()) >= STALLED_AFTER {
            let by = if unit.course == Course::Barred { Some(unit.blamed) } else { self.first_on_way(index, true) };
            if let Some(by) = by.or_else(|| self.first_on_way(index, false)) {
                self.floor.blame(index, News::Stalled, by);
            }
        }
    }

    /// The first fixed unit anywhere on a unit's way, or else the first of any kind in its next steps.
    pub(super) fn first_on_way(&mut self, index: u32, must_be_fixed: bool) -> Option<u32> {
        let most_steps = if must_be_fixed { usize::MAX } else { 64 };
        self.find_on_way(index, most_steps, &|this, other| !must_be_fixed || this.floor.is_fixed(index, other))
    }

    #[inline(never)]
    fn find_on_way(&mut self, index: u32, most_steps: usize, matters: &dyn Fn(&Self, u32) -> bool) -> Option<u32> {
        let (space, unit, mut steps) = (self.floor.space, self.unit(index), 0);
        let found = self.guidance.way(space, unit).take(most_steps).find_map(|(from, port)| {
            steps += 1;
            self.floor.find_on(index, space.claim(from, port, unit.body), &mut |other, _| matters(self, other))
        });
        self.floor.charge(self.floor.work_left().min(steps / 4));
        found
    }

    pub(super) fn face_any_barrier(&mut self, index: u32) -> bool {
        self.first_on_way(index, true).is_some_and(|barrier| self.face_barrier(index, barrier))
    }

    /// Has a way round a fixed unit sought, unless it stands on the slot itself. False if it is no obstacle after all.
    pub(super) fn face_barrier(&mut self, index: u32, barrier: u32) -> bool {
        let unit = self.unit(index);
        let (home, other) = (self.floor.home(unit), self.unit(barrier));
        // It may only have claimed the slot's cells for this tick.
        let is_there = other.is_stepping() || self.floor.footprint(other).overlaps(home);
        let is_on_slot = is_there && self.floor.fixed_on(index, home) == Some(barrier);
        let is_in_group = HAS_GROUPS && unit.is_member.get() && self.slots.group(unit.goal).members > 1;
        if !is_on_slot || unit.has_choice_of_slots() {
            trace!("unit {} seeks a detour round unit {}", index, barrier);
            self.guidance.request(index, &mut self.floor.units[index], Need::Detour);
            return true;
        } else if unit.is_open.get() && (unit.tenure == Tenure::Reserved || is_in_group && unit.progress.round() == 0) {
            // It will be given another slot.
            return false;
        }
        self.floor.watch_unit(index, barrier);
        self.floor.bar(index, barrier);
        true
    }

    /// Looks along a way that is new or in doubt. True if the unit is to stand for now.
    #[inline(never)]
    pub(super) fn check_way(&mut self, index: u32) -> bool {
        let (space, unit) = (self.floor.space, &mut self.floor.units[index]);
        let (is_doubted, body) = (unit.course == Course::Doubted, unit.body);
        unit.course.set(Course::Open);
        // A pinned unit with room on all sides is simply stepped round when it is near.
        let barrier = self.find_on_way(index, usize::MAX, &|this, other| {
            let (guard, floor) = (this.unit(other), &this.floor);
            let around = space.around(guard.at, guard.body, body.side().into());
            let open = || around.cells().filter(|&cell| space.fits(cell, body.shrunk())).count();
            let second = || floor.find_on(other, around, &mut |next, _| next != index && floor.is_fixed(index, next));
            let is_roomy = || open() >= usize::from(guard.body.side() + 2 * body.side()).pow(2) && second().is_none();
            floor.is_fixed(index, other) && (is_doubted || guard.mode == Mode::Pinned && !is_roomy())
        });
        if barrier.is_some_and(|barrier| self.face_barrier(index, barrier)) {
            return self.unit(index).need == Need::Detour;
        }
        // Pushing has failed here before, so if the same unit is in the way, only a search can help.
        let blamed = self.unit(index).blamed;
        let is_as_before = is_doubted && !self.unit(blamed).is_stepping();
        let is_next = is_as_before && self.find_on_way(index, 1, &|_, _| true) == Some(blamed);
        let is_jammed = is_next && self.unit(index).verdict == News::Blocked && self.unit(blamed).mode != Mode::Parked;
        if is_jammed {
            self.unit_mut(index).waits_for = blamed;
            self.stand_at_impasse(index);
        }
        is_jammed
    }

    /// A unit with no way round has come as near as it can.
    pub(super) fn stop_at_barrier(&mut self, index: u32) {
        let (unit, by) = (self.unit(index), self.unit(index).blamed);
        // It will hear on the next tick that a unit has left, or that its leader has moved.
        let is_stale = unit.errand() == Task::Follow && self.unit(unit.leader.index).at != unit.goal;
        if zones_meet(self.floor.agenda.state.vacated, unit.watch) || is_stale && self.floor.has_fuel(index) {
            return;
        }
        // One that is only late with its step may yet move on.
        let is_late = self.unit(by).motion == Motion::Overdue && self.unit(by).mode != Mode::Pinned;
        self.floor.stop(index, if is_late || is_stale { News::Stalled } else { News::Blocked }, by);
        self.unit_mut(index).waits_for = NOBODY;
    }
}
