//! Seeing whether a standing unit has arrived, or should be heading somewhere else.

use super::*;

/// How far outside its group's slots a member asks for one.
pub const APPROACH: u32 = 2 * STEP;

/// Whether a unit is so near the range that it is to go within that walls in between may matter.
pub(super) fn is_near_range(space: impl Space, unit: &Unit) -> bool {
    let gap = || space.gap(unit.at, unit.body, unit.goal, unit.body.shrunk());
    unit.errand() == Task::Within && gap().isqrt() <= u32::from(unit.range) + 48
}

/// Whether a pose is all of a passage between two wider places.
pub fn is_doorway(space: impl Space, pose: Pose, body: Body) -> bool {
    let ends = space.passage(pose, body);
    let is_wide = |port| space.ports(space.step(pose, port), body).count_ones() > 2;
    ends != 0 && Port::select(ends, is_wide) == ends
}

impl<S: Space> Orders<'_, '_, S> {
    pub fn review(&mut self, index: u32) {
        let (unit, counts) = (&self.floor.units[index], &self.slots.state);
        let is_plain = unit.is_open.get() && unit.task == Task::GoTo && unit.tenure == Tenure::Named;
        if is_plain && !unit.is_cut_off.get() && counts.shared_goals | counts.unparkable == 0 {
            if unit.at == unit.slot {
                self.arrive(index, News::Arrived);
            }
        } else if unit.tenure != Tenure::Seeking && unit.mode != Mode::Joint {
            self.review_slot(index);
        }
    }

    #[inline(never)]
    fn review_slot(&mut self, index: u32) {
        let unit = &self.floor.units[index];
        let is_there = |unit: &Unit| unit.at == unit.slot && !unit.is_cut_off.get();
        if !unit.is_open.get() {
            // One that could find nowhere better than where it is has a loose tenure, and no fuel.
            let may_move = unit.is_active() && unit.aside.is_empty() && self.floor.has_fuel(index);
            let is_in_doubt = unit.at != unit.slot || self.slots.state.unparkable > 0;
            if may_move && is_in_doubt && self.slots.has_lost_home(self.floor, index) {
                self.seek_slot(index);
            }
        } else if unit.errand() == Task::Follow {
            self.follow(index);
        } else if self.has_slot(index) && is_there(&self.floor.units[index]) && !self.lets_foe_out(index) {
            self.arrive(index, News::Arrived);
        } else if let unit = &self.floor.units[index]
            && unit.is_settled()
            && unit.need == Need::None
            && unit.verdict == News::None
        {
            // It is cut off, and other news has taken the place of that.
            self.floor.blame(index, News::Unreachable, NOBODY);
        }
    }

    /// Whether a member of a group puts off settling, since a foe farther in has yet to leave and would be walled in.
    fn lets_foe_out(&mut self, index: u32) -> bool {
        let (space, unit) = (self.floor.space, &self.floor.units[index]);
        let depth = space.estimate(unit.at, unit.goal);
        let is_inside = &mut |_, other: &Unit| {
            other.team != unit.team && other.is_bound() && space.estimate(other.at, unit.goal) <= depth + STEP
        };
        let is_placed = HAS_GROUPS && unit.is_member.get() && unit.tenure == Tenure::Reserved;
        let mut meets_foe = || self.floor.find_on(index, space.around(unit.at, unit.body, 6), is_inside).is_some();
        is_placed && self.floor.has_fuel(index) && meets_foe() && self.floor.units[index].progress.pay(price::STAND)
    }

    /// Sees that a unit with an open order is heading for a slot that it can have. False if it has yet to get one.
    fn has_slot(&mut self, index: u32) -> bool {
        let (space, unit) = (self.floor.space, &self.floor.units[index]);
        let (cells, is_reserved) = (self.floor.home(unit), unit.tenure == Tenure::Reserved);
        let may_ask = unit.is_active() && self.floor.has_fuel(index);
        let is_held = || self.slots.is_held(self.floor, index, cells);
        if unit.errand() != Task::GoTo {
            let is_due = unit.slot == unit.goal && !unit.is_cut_off.get();
            let must_seek = if is_reserved { is_held() } else { is_due && is_near_range(space, unit) };
            if must_seek && may_ask {
                self.seek_slot(index);
            }
            return !must_seek;
        }
        let group = self.slots.group(unit.goal);
        let is_shared = group.members > 1 || self.slots.is_unparkable(space, space.footprint(unit.anchor, unit.body));
        let is_crowded = unit.is_member.get() && is_shared;
        let wants_own = HAS_GROUPS && (is_crowded || unit.is_cut_off.get() && (is_reserved || is_held()));
        if is_reserved && (!wants_own || is_held()) {
            if may_ask {
                self.head_for(index, unit.anchor, Tenure::Named);
            }
            return false;
        }
        let is_lost = is_member(self.guidance.routes.urgent, index as usize);
        let approach = group.radius.saturating_add(APPROACH + STEP * u32::from(unit.body.side()));
        let is_near = unit.progress.distance() <= approach || self.floor.is_behind_mate(index);
        let is_near = is_near && (unit.at == unit.slot || unit.guide != Guide::None);
        if wants_own && !is_reserved && is_near && may_ask && unit.need.get() <= Need::Way && !is_lost {
            self.guidance.request(index, &mut self.floor.units[index], Need::Place);
        }
        is_reserved || !wants_own
    }

    fn follow(&mut self, index: u32) {
        let Ok(leaders_index) = self.floor.units.find(self.floor.units[index].leader) else {
            return self.arrive(index, News::TargetLost);
        };
        self.floor.share_progress(leaders_index, index);
        let (space, units) = (self.floor.space, &self.floor.units);
        let (unit, leader) = (&units[index], &units[leaders_index]);
        if matches!(unit.mode.get(), Mode::Pinned | Mode::Yielding | Mode::Drawing) {
            return;
        }
        let is_near = space.gap(unit.at, unit.body, leader.at, leader.body) <= u32::from(unit.range).pow(2).max(2);
        let (goal, moved) = (leader.at, space.estimate(unit.goal, leader.at));
        // Those who came first have filled the range.
        let ahead = &units[unit.waits_for];
        let is_crowded_out = moved == 0 && ahead.mode == Mode::Resting && ahead.leader == unit.leader;
        if is_near || is_crowded_out || !self.floor.has_fuel(index) && self.is_in_circle(index) {
            let unit = &mut self.floor.units[index];
            self.guidance.reset(index, unit);
            (unit.goal, unit.waits_for) = (goal, if is_near { NOBODY } else { unit.waits_for });
            unit.mode.set(Mode::Resting);
            unit.is_cut_off.set(false);
            unit.verdict.set(News::None);
            return;
        }
        let is_adrift = !unit.is_bound() && !unit.is_planning();
        let is_lost = unit.mode == Mode::Resting || unit.is_active() && is_adrift && !unit.is_cut_off.get();
        // From far off, a few steps of the leader make no difference to the way.
        let is_stale =
            moved > 0 && (4 * moved >= space.estimate(unit.at, goal) || is_adrift || unit.course == Course::Barred);
        if (is_lost || is_stale) && self.floor.has_fuel(index) {
            let price = if self.is_in_circle(index) { price::CHASE } else { price::LEAST };
            let unit = &mut self.floor.units[index];
            unit.progress.pay(price);
            (unit.goal, unit.anchor) = (goal, goal);
            unit.is_cut_off.set(false);
            unit.verdict.set(News::None);
            self.head_for(index, goal, Tenure::Named);
        } else if is_lost {
            self.floor.stop(index, News::OutOfRoom, leaders_index);
        } else if moved == 0 && unit.is_settled() && !unit.is_planning() {
            // It need not get to where its leader stands, so only now is it known to fall short.
            self.floor.blame(index, News::Unreachable, NOBODY);
        }
    }

    /// Whether every unit up a follower's chain of leaders follows another, so that none is going anywhere.
    fn is_in_circle(&self, mut index: u32) -> bool {
        /// A chain of leaders longer than this is taken for a circle.
        const LONGEST_CHAIN: usize = 256;
        (0..LONGEST_CHAIN).all(|_| {
            index = self.floor.units[index].leader.index;
            self.floor.units[index].task == Task::Follow
        })
    }

    /// Ends a unit's order with `news` and begins its next, unless it has had its one event of this tick.
    #[inline(never)]
    fn arrive(&mut self, index: u32, news: News) {
        if !self.floor.tell(index, news, UnitId::NONE) {
            return;
        }
        let (most_units, unit) = (self.floor.units.all.len(), &mut self.floor.units[index]);
        if let Some(next) = { self.slots.waypoints_of(unit).nth(unit.choices()) } {
            for _ in 0..=unit.choices() {
                unit.first_waypoint = self.slots.waypoint_pool().take(unit.first_waypoint).map_or(0, link_of);
            }
            self.begin(index, Terms::of(Task::GoTo, next));
        } else if news == News::Arrived {
            // Its bit field leads it back if it is pushed off, but is not to be kept from a unit that needs one.
            if unit.guide != Guide::Bits || self.guidance.bit_fields.capacity() < most_units {
                self.guidance.discard(unit);
            }
            self.guidance.withdraw(index, unit);
            self.slots.recount(unit, |unit| unit.is_open.set(false));
            unit.verdict.set(News::None);
            unit.course.set(Course::Open);
            self.floor.refresh(index);
            self.floor.units[index].progress.best = 0;
        } else {
            self.begin(index, Terms::of(Task::Idle, Pose::default()));
        }
    }

    /// Has a member of a group take another slot, sooner than drive a mate off its own.
    pub fn choose_again(&mut self, index: u32) {
        let Unit { anchor, is_open, .. } = self.floor.units[index];
        self.floor.units[index].progress.pay(price::STAND);
        if is_open.get() { self.head_for(index, anchor, Tenure::Named) } else { self.seek_slot(index) }
    }

    /// Has two members of a group take each other's slots, so that one need not get past the other.
    pub fn trade_slots(&mut self, index: u32, other: u32) {
        let slots = [index, other].map(|index| self.floor.units[index].slot);
        self.floor.units[index].progress.pay(price::PUSH);
        self.head_for(other, slots[1], Tenure::Loose);
        self.head_for(index, slots[1], Tenure::Reserved);
        self.head_for(other, slots[0], Tenure::Reserved);
        self.floor.share_progress(index, other);
    }
}
