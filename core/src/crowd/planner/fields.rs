//! Making distance fields with work that the budget has to spare: one for a large group, and one that counts tolls for a
//! unit whose way is congested. A unit has other guidance meanwhile.

use super::*;

/// The tolls on a way from which it counts as congested.
const CONGESTED: u32 = 2;

/// Whether a unit is simply on its way to the pose that its order names.
fn suits_field(unit: &Unit) -> bool {
    let is_named = unit.task == Task::GoTo && unit.is_open.get() && unit.tenure == Tenure::Named;
    let is_unhindered = matches!(unit.course.get(), Course::Open | Course::Unchecked);
    is_named && is_unhindered && unit.mode == Mode::Travelling && unit.at != unit.slot
}

impl<S: Space, R: Router<S>> Planner<'_, '_, S, R> {
    /// Puts a unit on its group's field. If there is none, one is begun if the search is idle.
    pub(super) fn join_shared_field(&mut self, index: u32) -> bool {
        /// A smaller group is guided as well by a route each as by one field.
        const FIELD_SHARERS: u32 = 8;
        let (unit, fields) = (&self.floor.units[index], &self.guidance.fields);
        let is_in_large_group = || self.slots.group(unit.goal).members >= FIELD_SHARERS;
        if self.slots.state.shared_goals == 0 || !suits_field(unit) || !is_in_large_group() {
            return false;
        }
        let is_current = |header: Header| header.is_shared.get() && !header.is_spoilt.get();
        let fits = |header: Header| is_current(header) && (header.goal, header.body) == (unit.slot, unit.body);
        if let Some(field) = { fields.in_use().find(|&field| fits(fields.header(field))) } {
            return self.adopt_field(index, field, Guide::Shared);
        } else if self.search.state.job == Job::None && fields.has_room() && !self.guidance.tolls.exist() {
            self.begin_search(Job::SharedField, (index, unit.body), [unit.slot, unit.at], 0);
        }
        false
    }

    /// Gives a unit a field, if that covers it.
    fn adopt_field(&mut self, index: u32, field: u32, guide: Guide) -> bool {
        let (space, Unit { at, slot, body, .. }) = (self.floor.space, self.floor.units[index]);
        let (cells, mut cost, mut length, mut end) = (self.guidance.fields.get(field), 0u32, 0, at);
        // Any step that falls by its whole cost leads down, so the first will do to measure the way.
        let descent = |from: Pose| {
            let here = cells.cell(space.node(from))?;
            Port::each(space.ports(from, body)).find_map(|port| {
                let fall = -rise(here, cells.cell(space.node(space.step(from, port)))?);
                (fall >= space.cost(from, port, body) as i32).then_some((port, fall as u32))
            })
        };
        while let Some((port, fall)) = descent(end).filter(|_| length < u32::MAX / 2) {
            (cost, length, end) = (cost.saturating_add(fall), length + space.length(end, port), space.step(end, port));
        }
        self.floor.charge(length / STEP / 2);
        edit(self.guidance.fields.headers, field as usize, |header| header.users += 1);
        // A way round traffic is no turning back.
        let unit = &mut self.floor.units[index];
        unit.is_spoilt.set(unit.is_spoilt.get() && guide == Guide::Shared);
        if end != slot || !self.guidance.accept(self.floor, index, length) {
            self.guidance.fields.leave(field);
            return end == slot;
        }
        let (tick, unit) = (self.floor.tick(), &mut self.floor.units[index]);
        (unit.field, unit.weighed) = (field, tick);
        unit.guide.set(guide);
        unit.progress.set_cost(cost, length);
        true
    }

    /// Spreads a field some way beyond the unit that it is for.
    pub(super) fn spread_field(&mut self, allowance: u32) {
        /// A tolled field covers the ways that cost up to this much more than the best.
        const MARGIN: u32 = 16 * STEP;
        let Front { origin: goal, target, body, job, unit, .. } = *self.search.state;
        let (space, is_tolled) = (self.floor.space, job == Job::TolledField);
        let is_wanted = self.floor.units[unit].slot == goal || !is_tolled && self.slots.group(goal).unplaced > 0;
        if !is_wanted {
            return self.search.state.job.set(Job::None);
        }
        let heuristic = |pose: Pose| if is_tolled { space.estimate(target, pose) } else { 0 };
        let per_work = if body.is_small() { CHEAP_POSES - u32::from(!is_tolled) } else { 1 };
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
            space.predecessors(
                pose,
                body,
                #[inline(always)]
                |before, port| {
                    let toll = || if is_tolled { tolls.of(space, pose, node, port) } else { 0 };
                    let onward = || cost.checked_add(space.length(before, port) * weight + toll());
                    self.search.offer(space, before, heuristic, onward);
                },
            );
            left -= 1;
        }
        self.floor.charge(allowance);
    }

    fn keep_field(&mut self, is_tolled: bool) {
        let Front { origin, body, unit: asker, has_spilled, is_outdated, .. } = *self.search.state;
        self.search.state.job.set(Job::None);
        let (fields, is_sound) = (&mut self.guidance.fields, !has_spilled.get() && !is_outdated.get());
        let stored = is_sound.then(|| fields.store(origin, body, self.search.cells, self.search.touched));
        let Some(field) = stored.flatten() else { return };
        edit(fields.headers, field as usize, |header| header.is_shared.set(!is_tolled));
        let is_alike = |unit: &Unit| (unit.slot, unit.body) == (origin, body);
        let takes_it = |unit: &Unit| suits_field(unit) && is_alike(unit) && unit.need.get() <= Need::Way;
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
        } else if takes_it(&self.floor.units[asker]) && self.adopt_field(asker, field, Guide::Tolled) {
            self.weigh_way(asker);
        }
        self.guidance.fields.leave(field);
    }

    /// The tolls on a unit's way, to which it then adds its own.
    fn weigh_way(&mut self, index: u32) -> u32 {
        let (space, unit) = (self.floor.space, &self.floor.units[index]);
        let (mut cursor, mut tolls, mut steps) = (Cursor::of(unit), 0, 0);
        while let (from, Some(port)) = (cursor.at, cursor.advance(space, self.guidance, unit)) {
            (tolls, steps) = (tolls + self.guidance.tolls.congestion(space, space.node(cursor.at), port), steps + 1);
            if !unit.is_tolled() && tolls >= CONGESTED {
                break;
            }
            self.guidance.tolls.oppose(space, from, port, INTENDED);
        }
        self.floor.charge(1 + steps / CHEAP_STEPS);
        tolls
    }

    /// Spends what is left of the budget on tolled fields: first for the units that have none, then on renewals.
    pub(super) fn renew_tolled_fields(&mut self) {
        /// The fewest ticks after which a tolled field is renewed.
        const LIFE: u32 = 100;
        let (tick, space) = (self.floor.tick(), self.floor.space);
        for is_renewal in [false, true] {
            for place in 0..self.floor.agenda.listed().len() {
                let index = read(self.floor.agenda.active, place);
                let unit = &self.floor.units[index];
                let is_sound = unit.is_tolled() && !unit.is_spoilt.get();
                // One that has had to wait is not left to the next weighing.
                let wait = if unit.is_tolled() || unit.stood(tick) > 0 { 4 } else { LIFE / 4 };
                // Renewals are spread over the ticks, so that units do not all turn to the same empty way at once.
                let life = if is_sound { LIFE * (64 + (scatter(index) >> 25)) / 64 } else { wait };
                let is_due = self.floor.since(unit.weighed) >= life && is_sound == is_renewal;
                if !is_due || !suits_field(unit) || unit.guide == Guide::None || unit.need != Need::None {
                    continue;
                }
                if self.work_left() == 0 || self.search.state.job != Job::None || !self.guidance.fields.has_room() {
                    return;
                }
                let (body, ends, heuristic) = (unit.body, [unit.slot, unit.at], space.estimate(unit.at, unit.slot));
                if unit.is_tolled() || self.weigh_way(index) >= CONGESTED {
                    self.begin_search(Job::TolledField, (index, body), ends, heuristic);
                    self.spread_field(self.work_left());
                }
                self.floor.units[index].weighed = tick;
            }
        }
    }
}
