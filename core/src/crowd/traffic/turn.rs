//! A unit's turn: taking a free step, or dealing with whoever is in the way.

use super::jam::INSIST_AFTER;
use super::options::{Choice, Options};
use super::{Entry, Frame};
use crate::crowd::guidance::{Run, STRAIGHT};
use crate::crowd::unit::{Guide, NOBODY, flag, later};
use crate::crowd::world::World;
use crate::grid::{Direction, Map};

impl World<'_> {
    /// Moves a unit on if it has somewhere to go and can.
    #[inline]
    pub fn take_turn(&mut self, map: Map<'_>, index: u32) {
        let unit = self.unit(index);
        if unit.is(flag::STEPPING | flag::KNOTTED | flag::ATTACKING | flag::HOLDING) {
            return;
        }
        let is_special =
            unit.is(flag::PULLING | flag::TANGLED | flag::STRAYED | flag::UNCHECKED) || unit.yields_to != NOBODY;
        if (is_special || !unit.is_bound()) && self.stands_by(map, index) {
            return;
        }
        let legal = map.moves(self.unit(index).at, self.unit(index).walker());
        let (Choice { options, entry, .. }, unit) = (self.look_ahead(map, index, legal), self.unit(index));
        let Some(best) = options.first() else { return self.lose_way(index) };
        if unit.decided == self.state.tick {
            return self.wait(map, index, false);
        }
        let is_own_way = unit.side() == 1 && unit.aside.is_empty();
        let first = if is_own_way && !unit.is_wary() { self.rightful_first(map, index, best, legal) } else { None };
        match (entry, first) {
            (Entry::Free(ticks), None) => {
                self.start_step(map, index, best, ticks);
                // Winning back lost ground is neither progress nor futile.
                let unit = self.unit_mut(index);
                unit.hope =
                    unit.hope.wrapping_add(u32::from(later(unit.hope, unit.start) != unit.hope) * u32::from(unit.pace));
            }
            (entry, first) => self.contend(map, index, options, entry, first.map(|first| (first, best))),
        }
    }

    /// Whether a unit has a reason not to try a step of its own.
    #[inline(never)]
    fn stands_by(&mut self, map: Map<'_>, index: u32) -> bool {
        let (tick, unit) = (self.state.tick, self.unit(index));
        if unit.is(flag::PULLING) {
            let other = unit.waits_for;
            if other != NOBODY && !self.unit(other).aside.is_empty() && self.traffic().quiet(unit) < INSIST_AFTER {
                self.draw_on(map, other);
                self.keep_waiting(index);
                return true;
            }
            self.unit_mut(index).flags &= !flag::PULLING;
        }
        let unit = self.unit(index);
        if !unit.aside.is_empty() {
            return false;
        } else if !unit.is_bound() {
            let unit = self.unit_mut(index);
            (unit.yields_to, unit.flags) = (NOBODY, unit.flags & !flag::TANGLED);
            if unit.guide() == Guide::None && !unit.is(flag::RESTING) {
                (unit.hope, unit.stirred) = (tick, tick);
                // A verdict on another unit may have closed its request.
                if unit.at != unit.place && !unit.is(flag::ASLEEP) && !self.is_seeking(index) {
                    self.request_guidance(index);
                }
            }
            return true;
        } else if unit.is(flag::TANGLED) {
            if self.is_due_to_untangle(index) {
                self.untangle(index);
            }
            return true;
        } else if unit.is(flag::UNCHECKED) && self.checks_for_guards(map, index)
            || self.unit(index).yields_to != NOBODY && self.lingers(map, index)
        {
            return true;
        }
        let unit = self.unit_mut(index);
        if unit.is(flag::STRAYED) {
            unit.flags &= !flag::STRAYED;
            if unit.lost >= 4 * STRAIGHT {
                self.refresh_guidance(index);
            }
        }
        false
    }

    /// The map has changed under a unit's next step, or its route has run out.
    fn lose_way(&mut self, index: u32) {
        let (tick, unit) = (self.state.tick, self.unit_mut(index));
        (unit.hope, unit.stirred) = (later(unit.hope, tick), tick);
        if core::mem::replace(&mut unit.aside, Run::EMPTY).is_empty() && unit.is_bound() {
            unit.flags &= !flag::HEMMED_IN;
            self.request_guidance(index);
        }
    }

    /// Another unit is in the way, or has to go `first`.
    #[inline(never)]
    fn contend(&mut self, map: Map<'_>, index: u32, options: Options, entry: Entry, first: Option<(u32, Direction)>) {
        let unit = *self.unit(index);
        let legal = map.moves(unit.at, unit.walker());
        let mut way_back = first;
        if let (Entry::Held(other), Some(best)) = (entry, options.first()) {
            self.unit_mut(index).waits_for = other;
            let blocker = self.unit(other);
            let is_at_end = blocker.is(flag::ASLEEP) || self.traffic().is_fixed(index, other);
            if unit.is(flag::HEMMED_IN) && is_at_end && unit.aside.is_empty() {
                return self.stop_at_barrier(map, index);
            }
            if blocker.is(flag::HEMMED_IN) && !unit.is(flag::HEMMED_IN | flag::DETOUR) && unit.noticed != other {
                self.unit_mut(index).flags |= flag::UNCHECKED;
                self.unit_mut(index).noticed = other;
            }
            let blocker = self.unit(other);
            // Those who are hemmed in together have nothing to gain by pushing each other.
            let is_hopeless = unit.is(flag::HEMMED_IN) && blocker.is(flag::HEMMED_IN) && !self.may_ask(index, other);
            if (unit.is_wary() || is_hopeless) && unit.aside.is_empty() {
                self.keep_waiting(index);
                if !self.unit(other).is(flag::STEPPING)
                    && (unit.is_wary() || self.traffic().quiet(self.unit(index)) > 0)
                {
                    self.escalate(map, index);
                }
                return;
            }
            if unit.aside.is_empty() && self.may_ask(index, other) && !blocker.is(flag::KNOTTED) {
                if !unit.is(flag::OPEN) && unit.relapses > 0 && self.is_futile(index) {
                    self.escalate(map, index);
                    if self.unit(index).is(flag::KNOTTED | flag::ASLEEP) {
                        return;
                    }
                }
                let blocker = self.unit(other);
                if unit.side() > 1 || blocker.side() > 1 {
                    return self.contend_with_large(map, index, other, options);
                } else if blocker.at == unit.at.step(best) && self.is_trap(map, index, other, unit.at, best) {
                    if !self.can_back_out(map, index, best) {
                        self.keep_waiting(index);
                        return self.escalate(map, index);
                    }
                    way_back = Some((other, best));
                }
            }
        }
        let has_moved = match way_back {
            Some((other, shunned)) => {
                let has_moved = self.back_out(map, index, other, shunned, legal);
                let unit = self.unit_mut(index);
                unit.waits_for = if !has_moved && unit.waits_for == NOBODY { other } else { unit.waits_for };
                has_moved
            }
            None => self.push(map, Frame::new(index, options, unit.is(flag::INSISTS) || !unit.aside.is_empty())),
        };
        if !has_moved {
            self.wait(map, index, true);
        } else if self.is_futile(index) {
            self.escalate(map, index);
        }
    }

    /// One step seldom clears the way where a unit is large, so whichever has room steps right out of it.
    #[cfg_attr(target_os = "none", inline(never))]
    fn contend_with_large(&mut self, map: Map<'_>, index: u32, other: u32, options: Options) {
        let (unit, blocker) = (self.unit(index), self.unit(other));
        let (insists, is_head_on) =
            (unit.is(flag::INSISTS), blocker.aside.is_empty() && self.is_facing(map, blocker, unit));
        let is_in_way = is_head_on || self.traffic().is_parked(blocker) && !unit.is_mate_of(blocker);
        let mut options = options;
        if !is_in_way || self.send_aside(map, other, index, index) {
        } else if is_head_on && self.send_aside(map, index, other, other) {
            options = Options::ranked(self.unit(index).aside.first().map_or(0, Direction::bit), |_| 0);
        } else if self.work_left() > 1 {
            // Driving it on would only leave it in the way farther along.
            self.escalate(map, index);
            if !insists || self.unit(index).is(flag::KNOTTED | flag::ASLEEP) {
                self.keep_waiting(index);
                return self.wait(map, index, true);
            }
        }
        if !self.push(map, Frame::new(index, options, insists || !self.unit(index).aside.is_empty())) {
            self.wait(map, index, true);
        } else if self.is_futile(index) {
            self.escalate(map, index);
        }
    }

    /// Takes a step of a script, pushing any stranger out of the way.
    pub fn force_step(&mut self, map: Map<'_>, index: u32, direction: Direction) {
        if self.may_ask(index, index) {
            self.push(map, Frame::new(index, Options::ranked(direction.bit(), |_| 0), true));
        }
    }
}
