//! A unit's turn: taking a free step, or dealing with whoever is in the way.

use super::*;

impl<S: Space> Resolver<'_, '_, S> {
    /// Moves a unit on if it has somewhere to go and can.
    pub fn take_turn(&mut self, index: u32) {
        let unit = self.unit(index);
        if unit.is_stepping() || !unit.is_active() {
            return;
        }
        let is_plain = unit.mode == Mode::Travelling && unit.course == Course::Open && !unit.is_spoilt.get();
        if is_plain && unit.is_bound() && self.floor.has_fuel(index) || !self.stands_by(index) {
            self.advance(index);
        }
        let bill = core::mem::take(&mut self.bill);
        self.unit_mut(index).progress.pay(bill);
    }

    fn advance(&mut self, index: u32) {
        let legal = self.ports(self.unit(index));
        let (choice, unit) = (self.look_ahead(index, legal), self.unit(index));
        let Some(best) = choice.options.first() else { return self.lose_way(index) };
        if unit.decided == self.floor.tick() {
            return self.wait(index);
        }
        let first = if unit.aside.is_empty() { self.rightful_first(index, best, legal) } else { None };
        match (choice.entry, first) {
            (Entry::Free(_), None) if let Some(other) = self.crowded_mate(index, best) => self.wait_for(index, other),
            (Entry::Free(ticks), None) => self.commit(index, best, ticks),
            (entry, first) => self.contend(index, choice.options, entry, first),
        }
    }

    /// Sees to anything unusual about a unit. True if it is not to try a step of its own.
    #[inline(never)]
    fn stands_by(&mut self, index: u32) -> bool {
        let (tick, unit) = (self.floor.tick(), self.unit(index));
        let (is_aside, partner) = (!unit.aside.is_empty(), self.unit(unit.partner));
        let is_needless = partner.is_alive() && partner.is_settled() && partner.aside.is_empty();
        let is_free = |port| matches!(self.floor.entry(index, port), Entry::Free(_));
        match unit.mode.get() {
            Mode::Tangled if Port::each(self.wishes(unit)).any(is_free) => return self.coast(index),
            Mode::Joint | Mode::Tangled => return true,
            _ if !self.floor.has_fuel(index) => return self.coast(index),
            Mode::Drawing if self.draws(index) => return true,
            Mode::Yielding if is_needless => self.guidance.stop_yielding(&mut self.floor.units[index]),
            Mode::Yielding if is_aside => return false,
            Mode::Yielding if self.lingers(index) => return true,
            _ => self.unit_mut(index).mode.set(Mode::Travelling),
        }
        let unit = &mut self.floor.units[index];
        if !unit.is_bound() || unit.course == Course::Doubted && unit.need != Need::None {
            unit.moved = tick;
            if unit.at != unit.slot && unit.need == Need::None {
                self.guidance.request(index, unit, Need::Way);
            }
            return true;
        } else if unit.is_spoilt.get() && unit.need == Need::None && !unit.progress.has_turned_back() {
            self.guidance.ask(index, unit, Need::Way);
        }
        let must_wait = matches!(unit.course.get(), Course::Unchecked | Course::Doubted) && self.check_way(index);
        if must_wait {
            self.unit_mut(index).moved = tick;
        }
        must_wait
    }

    /// With no fuel, a unit takes only a free step that leads nearer, and otherwise says that it is stuck.
    #[cfg_attr(target_os = "none", inline(never))]
    fn coast(&mut self, index: u32) -> bool {
        self.guidance.stop_yielding(&mut self.floor.units[index]);
        let (space, unit) = (self.floor.space, self.unit(index));
        let descends = |port| !unit.has_field() || self.guidance.slope(space, unit, unit.at, port) < 0;
        let nearer = if unit.progress.remaining > 0 { Port::select(self.wishes(unit), descends) } else { 0 };
        let wish = Port::best(nearer, |port| self.obstruction(index, port));
        match wish.map(|port| (port, self.floor.entry(index, port))) {
            Some((port, Entry::Free(ticks))) if unit.decided != self.floor.tick() => self.commit(index, port, ticks),
            Some((_, Entry::Free(_) | Entry::Clearing(_))) => {}
            Some((_, Entry::Held(other))) => {
                self.unit_mut(index).waits_for = other;
                self.keep_waiting(index);
                if !self.floor.has_fuel(index) {
                    self.give_up(index, other);
                }
            }
            None if unit.is_settled() => {}
            None => self.give_up(index, NOBODY),
        }
        true
    }

    /// Stops a unit once it has looked for a free way since anything last changed.
    fn give_up(&mut self, index: u32, by: u32) {
        let unit = &mut self.floor.units[index];
        if unit.course == Course::Barred {
            self.stop_at_barrier(index);
        } else if unit.need != Need::None {
        } else if core::mem::replace(&mut unit.noticed, index) != index && unit.progress.fuel > 0 {
            self.guidance.request(index, unit, if unit.tenure == Tenure::Seeking { Need::Slot } else { Need::Bypass });
        } else {
            self.floor.stop(index, News::OutOfRoom, by);
        }
    }

    /// The space has changed under a unit's next step, or its route has run out.
    #[inline(never)]
    fn lose_way(&mut self, index: u32) {
        let (tick, unit) = (self.floor.tick(), &mut self.floor.units[index]);
        unit.moved = tick;
        if !unit.aside.is_empty() {
            self.guidance.stop_yielding(unit);
        } else if unit.course == Course::Shut && unit.progress.rung() < Rung::Untangle {
            unit.progress.pay(if unit.stood(tick).checked_rem(unit.pace.into()) == Some(0) { price::PUSH } else { 0 });
        } else if unit.is_bound() {
            unit.course.set(if unit.course == Course::Barred { Course::Doubted } else { unit.course.get() });
            self.guidance.request(index, unit, Need::Way);
        }
    }

    /// Another unit is in the way, or has to go `first`.
    #[inline(never)]
    fn contend(&mut self, index: u32, options: Options, entry: Entry, mut first: Option<u32>) {
        let (unit, Some(best)) = (self.unit(index), options.first()) else { return };
        let (rung, is_own_way) = (unit.progress.rung(), unit.aside.is_empty());
        // One that has stood long beside traffic that is getting on has fuel, but is being starved.
        let insists = rung >= Rung::Insist || !is_own_way || unit.stood(self.floor.tick()) >= unit.time_for(8);
        if let Entry::Held(other) = entry {
            self.unit_mut(index).waits_for = other;
            // So the head of a line comes to have the first turn.
            let is_behind = self.is_behind(index, other) && self.is_among_large(self.unit(index));
            self.unit_mut(index).is_deferred |= is_behind;
            let unit = self.unit(index);
            let is_behind_barred = self.unit(other).course == Course::Barred && unit.course == Course::Open;
            if is_own_way && (unit.course == Course::Barred || unit.is_planning() && unit.need != Need::Place) {
                return self.queue_up(index, other, options);
            } else if is_own_way && is_behind_barred && self.face_any_barrier(index) {
                // What bars the one ahead bars this one.
                return;
            }
            let (unit, blocker) = (self.unit(index), self.unit(other));
            let may_push = is_own_way && self.may_ask(index, other) && blocker.mode != Mode::Joint;
            if is_own_way && self.is_in_line(index, other) {
                return self.wait_for(index, other);
            }
            if may_push && !self.may_trade(index, other) {
                let is_next = blocker.at == self.floor.space.step(unit.at, best);
                let is_placed = HAS_GROUPS && unit.tenure == Tenure::Reserved && unit.is_mate_of(blocker);
                let is_home = blocker.is_settled() || !unit.is_open.get() && !blocker.is_open.get();
                if is_placed && is_home && (insists || !unit.is_small_with(blocker)) && unit.progress.round() < 2 {
                    return self.orders().choose_again(index);
                } else if !unit.is_small_with(blocker) {
                    return self.make_room(index, other, options, insists);
                } else if is_next && self.is_trap(index, other, unit.at, best) {
                    if blocker.team != unit.team || !self.can_back_out(index, best) {
                        return self.stand_at_impasse(index);
                    }
                    first = Some(other);
                }
            }
        }
        if rung >= Rung::Untangle && self.escalate(index) {
            return;
        }
        let has_moved = match first {
            Some(other) => self.back_out(index, other, best),
            None => self.push(Frame::new(index, options, insists)),
        };
        if !has_moved {
            self.wait(index);
        }
    }

    /// Pushing cannot help a unit until its search has ended, or at all once that has shown its way to be barred.
    fn queue_up(&mut self, index: u32, other: u32, options: Options) {
        let (tick, is_stuck) = (self.floor.tick(), !self.unit(other).is_active() || self.floor.is_fixed(index, other));
        if self.unit(index).course != Course::Barred {
            self.keep_waiting(index);
            self.unit_mut(index).moved = tick;
        } else if is_stuck || !self.push(Frame::new(index, options, false)) && self.unit(index).quiet(tick) > 1 {
            self.stop_at_barrier(index);
        }
    }
}
