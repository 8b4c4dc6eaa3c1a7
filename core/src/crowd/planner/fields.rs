//! Making distance fields with work that the budget has to spare: one for a large group, and one that counts tolls for a
//! unit whose way is congested. A unit has other guidance meanwhile.

use super::{CHEAP_POSES, CHEAP_STEPS, Job, Planner, Router};
use crate::crowd::base::*;
use crate::crowd::floor::{Course, Guide, Mode, Need, Task, Tenure, Unit};
use crate::crowd::guidance::Cursor;

/// A smaller group is guided as well by a route each as by one field.
const FIELD_SHARERS: u32 = 8;

/// A tolled field covers the ways that cost up to this much more than the best.
const MARGIN: u32 = 16 * STEP;

/// The fewest ticks after which a tolled field is renewed.
const LIFE: u32 = 100;

/// The tolls on a way from which it counts as congested.
const CONGESTED: u32 = 2;

impl Unit {
    /// Whether it is simply on its way to the pose that its order names.
    fn suits_field(&self) -> bool {
        self.task == Task::GoTo && self.is_open.get() && self.tenure == Tenure::Named && self.is_bound_for_field()
    }

    fn is_bound_for_field(&self) -> bool {
        self.mode == Mode::Travelling
            && self.at != self.slot
            && matches!(self.course.get(), Course::Open | Course::Unchecked)
    }
}

impl<S: Space, R: Router<S>> Planner<'_, '_, S, R> {
    /// Puts a unit on its group's field. If there is none, one is begun if the search is idle.
    pub(super) fn join_shared_field(&mut self, index: u32) -> bool {
        let (space, unit, fields) = (self.floor.space, &self.floor.units[index], &self.guidance.fields);
        if self.slots.state.shared_goals == 0
            || !unit.suits_field()
            || self.slots.group(unit.goal).members < FIELD_SHARERS
        {
            return false;
        }
        let is_shared = |&field: &u32| {
            let header = read(fields.headers, field as usize);
            header.is_shared.get() && !header.is_spoilt.get() && (header.goal, header.body) == (unit.slot, unit.body)
        };
        let field = fields.in_use().find(is_shared);
        if let Some(field) = field {
            return self.adopt_field(index, field, Guide::Shared);
        } else if self.search.state.job == Job::None && fields.has_room() && !self.guidance.tolls.exist() {
            let work = self.search.begin(space, Job::SharedField, (index, unit.body), [unit.slot, unit.at], 0);
            self.floor.charge(work);
        }
        false
    }

    /// Gives a unit a field, if that covers it.
    fn adopt_field(&mut self, index: u32, field: u32, guide: Guide) -> bool {
        let (space, mut probe) = (self.floor.space, self.floor.units[index]);
        (probe.field, probe.plan, probe.progress.remaining) = (field, Run::EMPTY, u32::MAX);
        probe.guide.set(guide);
        let (mut cost, mut length, mut end) = (0u32, 0, probe.at);
        for (from, port) in self.guidance.way(space, &probe) {
            cost = cost.saturating_add_signed(-self.guidance.slope(space, &probe, from, port));
            (length, end) = (length + space.length(from, port), space.step(from, port));
        }
        self.floor.charge(length / STEP / 2);
        self.guidance.fields.join(field);
        // A way round traffic is no turning back.
        let unit = &mut self.floor.units[index];
        unit.is_spoilt.set(unit.is_spoilt.get() && guide == Guide::Shared);
        if end != probe.slot || !self.guidance.accept(self.floor, index, length) {
            self.guidance.fields.leave(field);
            return end == probe.slot;
        }
        let (tick, unit) = (self.floor.tick(), &mut self.floor.units[index]);
        (unit.guide, unit.field, unit.weighed) = (probe.guide, field, tick);
        unit.progress.set_cost(cost, length);
        true
    }

    /// Spreads a field some way beyond the unit that it is for.
    pub(super) fn spread_field(&mut self, allowance: u32) {
        let front = &*self.search.state;
        let (space, is_tolled, goal, target, body) =
            (self.floor.space, front.job == Job::TolledField, front.origin, front.target, front.body);
        let is_wanted = if is_tolled {
            self.floor.units[front.unit].slot == goal
        } else {
            self.floor.units[front.unit].slot == goal || self.slots.group(goal).unplaced > 0
        };
        if !is_wanted {
            return self.search.state.job.set(Job::None);
        }
        let heuristic = |pose: Pose| if is_tolled { space.estimate(target, pose) } else { 0 };
        let per_work = if body.is_small() { CHEAP_POSES } else { 1 };
        let (mut left, tolls) = (allowance.saturating_mul(per_work), &self.guidance.tolls);
        while left > 0 {
            let Some((pose, cost)) = self.search.close(space, heuristic) else {
                self.floor.charge(allowance - left / per_work);
                return self.keep_field(is_tolled);
            };
            if pose == target {
                let front = &mut *self.search.state;
                front.limit = front.rank + if is_tolled { MARGIN * front.weight } else { cost / 4 + 32 * STEP };
            }
            let (node, weight) = (space.node(pose), space.weight(pose, body));
            for (before, port) in space.predecessors(pose, body) {
                let toll = || if is_tolled { tolls.of(space, pose, node, port) } else { 0 };
                self.search
                    .offer(space, before, heuristic, || cost.checked_add(space.length(before, port) * weight + toll()));
            }
            left -= 1;
        }
        self.floor.charge(allowance);
    }

    fn keep_field(&mut self, is_tolled: bool) {
        let front = *self.search.state;
        self.search.state.job.set(Job::None);
        let is_sound = !front.has_spilled.get() && !front.is_outdated.get();
        let fields = &mut self.guidance.fields;
        let Some(field) =
            is_sound.then(|| fields.store(front.origin, front.body, self.search.cells, self.search.touched)).flatten()
        else {
            return;
        };
        fields.headers.get_mut(field as usize).into_iter().for_each(|header| header.is_shared.set(!is_tolled));
        let takes_it = |unit: &Unit| {
            unit.suits_field() && (unit.slot, unit.body) == (front.origin, front.body) && unit.need.get() <= Need::Way
        };
        if !is_tolled {
            // Members keep their routes until their turn comes, since joining takes work.
            let mut is_first = true;
            for place in 0..self.floor.agenda.listed().len() {
                let index = read(self.floor.agenda.active, place);
                if takes_it(&self.floor.units[index]) {
                    is_first = is_first && !self.adopt_field(index, field, Guide::Shared);
                    if self.floor.units[index].guide != Guide::Shared {
                        self.guidance.ask(index, &mut self.floor.units[index], Need::Way);
                    }
                }
            }
        } else if takes_it(&self.floor.units[front.unit]) && self.adopt_field(front.unit, field, Guide::Tolled) {
            self.weigh_way(front.unit);
        }
        self.guidance.fields.leave(field);
    }

    /// The tolls on a unit's way, to which it then adds its own.
    fn weigh_way(&mut self, index: u32) -> u32 {
        let (space, unit) = (self.floor.space, &self.floor.units[index]);
        let (mut cursor, mut tolls, mut steps) = (Cursor::of(unit), 0, 0);
        while let (from, Some(port)) = (cursor.at, cursor.advance(space, self.guidance, unit)) {
            (tolls, steps) = (tolls + self.guidance.tolls.congestion(space, space.node(cursor.at), port), steps + 1);
            if unit.is_tolled() || tolls < CONGESTED {
                self.guidance.tolls.intend(space, from, port);
            } else {
                break;
            }
        }
        self.floor.charge(1 + steps / CHEAP_STEPS);
        tolls
    }

    /// Spends what is left of the budget on tolled fields: first for the units that have none, then on renewals.
    pub(super) fn renew_tolled_fields(&mut self) {
        let (tick, space) = (self.floor.tick(), self.floor.space);
        for is_renewal in [false, true] {
            for place in 0..self.floor.agenda.listed().len() {
                let index = read(self.floor.agenda.active, place);
                let unit = &self.floor.units[index];
                let life = match () {
                    // Renewals are spread over the ticks, so that units do not all turn to the same empty way at once.
                    () if unit.is_tolled() && !unit.is_spoilt.get() => {
                        LIFE * (64 + (index.wrapping_mul(0x9E37_79B1) >> 25)) / 64
                    }
                    // One that has had to wait is not left to the next weighing.
                    () if unit.is_tolled() || unit.stood(tick) > 0 => 4,
                    () => LIFE / 4,
                };
                let is_due = tick.wrapping_sub(unit.weighed) >= life && (life > LIFE / 4) == is_renewal;
                if !is_due || !unit.suits_field() || unit.guide == Guide::None || unit.need != Need::None {
                    continue;
                } else if self.work_left() == 0
                    || self.search.state.job != Job::None
                    || !self.guidance.fields.has_room()
                {
                    return;
                }
                let (body, ends) = (unit.body, [unit.slot, unit.at]);
                if unit.is_tolled() || self.weigh_way(index) >= CONGESTED {
                    let work = self.search.begin(
                        space,
                        Job::TolledField,
                        (index, body),
                        ends,
                        space.estimate(ends[1], ends[0]),
                    );
                    self.floor.charge(work);
                    self.spread_field(self.work_left());
                }
                self.floor.units[index].weighed = tick;
            }
        }
    }
}
