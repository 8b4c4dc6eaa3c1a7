//! A unit's turn: the ladder from taking a free step to reporting a jam.

use super::options::{Choice, Options};
use super::{Entry, Frame};
use crate::crowd::guidance::{Run, STRAIGHT};
use crate::crowd::unit::{Guide, NOBODY, News, Unit, flag, later};
use crate::crowd::world::World;
use crate::grid::{Direction, Map};

/// After so many ticks in which nobody that it waits for has moved, a unit insists, then lets the others try, and then
/// asks for a joint search.
const INSIST_AFTER: i32 = 2;
const DEFER_AFTER: i32 = 3;
const UNTANGLE_AFTER: i32 = 6;

/// The steps' worth of time without getting any nearer, after which moving about is taken to be in vain.
const FUTILE_AFTER: i32 = 12;

/// Turning back this often without getting any nearer is in vain too, and looks it.
pub(super) const MOST_RELAPSES: u8 = 3;

/// How often a unit puts off a joint search because others near it are getting on.
const MOST_RESPITES: u8 = 64;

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
        } else if unit.is(flag::UNCHECKED) && self.checks_for_guards(map, index) {
            return true;
        } else if self.unit(index).yields_to != NOBODY && self.lingers(map, index) {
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

    fn is_futile(&self, index: u32) -> bool {
        let unit = self.unit(index);
        // Two that only want to go home need nothing to pass by, so once is enough.
        let most = if unit.is(flag::OPEN) { MOST_RELAPSES } else { 1 };
        if unit.relapses >= most && (!self.config.is_fleet() || self.config.is_strict() || self.is_sparse()) {
            return true;
        }
        let pace = self.units.get(unit.waits_for as usize).map_or(unit.pace, |other| other.pace.max(unit.pace));
        unit.despair(self.state.tick)
            >= FUTILE_AFTER * i32::from(pace) * if self.config.is_strict() || self.config.is_fleet() { 2 } else { 1 }
    }

    /// A unit could not move, on its own turn or when it was asked to.
    #[inline(never)]
    fn wait(&mut self, map: Map<'_>, index: u32, is_own_turn: bool) {
        let (tick, quiet) = (self.state.tick, self.traffic().quiet(self.unit(index)));
        let unit = self.unit_mut(index);
        let is_starved = tick.wrapping_sub(unit.end) >= 8 * u32::from(unit.pace) && unit.despair(tick) >= INSIST_AFTER;
        if (DEFER_AFTER..=UNTANGLE_AFTER).contains(&quiet) && is_own_turn && unit.is(flag::INSISTS) {
            unit.flags |= flag::DEMOTED;
            unit.aside = Run::EMPTY;
        }
        if (quiet + 1 >= INSIST_AFTER || is_starved) && !unit.is(flag::HEMMED_IN) {
            unit.flags |= flag::INSISTS;
        }
        if quiet >= UNTANGLE_AFTER || self.is_futile(index) {
            self.escalate(map, index);
        }
    }

    /// Pushing has got a unit nowhere.
    #[inline(never)]
    fn escalate(&mut self, map: Map<'_>, index: u32) {
        let unit = self.unit_mut(index);
        unit.aside = Run::EMPTY;
        if unit.is_settled() && unit.is(flag::STEPPING) && !self.takes_heart(index) {
            // It has pushed its way home, but not for the first time.
            self.count_try(index, Unit::WARY);
        }
        let unit = self.unit(index);
        if !unit.is_bound()
            || unit.is(flag::KNOTTED)
            || self.has_asked_for_guidance(index) && self.unit(index).is(flag::DETOUR)
        {
            return;
        } else if self.unit(index).is(flag::HEMMED_IN) {
            return self.stop_at_barrier(map, index);
        }
        let unit = self.unit(index);
        let blocker = self.units.get(unit.waits_for as usize).filter(|_| !unit.is(flag::STEPPING));
        if blocker.is_some_and(|blocker| blocker.team != unit.team) {
            return;
        }
        let is_behind_sleeper = blocker.is_some_and(|blocker| blocker.is(flag::ASLEEP) && blocker.blamed != index);
        if !self.is_due_to_untangle(index) && !is_behind_sleeper {
            return;
        }
        if self.traffic().quiet(unit) < UNTANGLE_AFTER && self.is_futile(index) && self.takes_heart(index) {
            return;
        }
        match self.first_barrier(map, index) {
            Some(barrier) => self.face_barrier(index, barrier),
            None if is_behind_sleeper && self.unit(index).tries > 0 => self.queue_behind_sleeper(index),
            None => self.untangle(index),
        }
    }

    /// In a throng that is getting on, a unit's turn will come, and a joint search would only be overrun.
    fn takes_heart(&mut self, index: u32) -> bool {
        let (tick, unit) = (self.state.tick, self.unit(index));
        let around = unit.body().grown(3).intersection(self.config.grid.bounds());
        let patience = if self.config.is_fleet() { FUTILE_AFTER / 2 } else { 2 };
        let is_getting_on = |_, other: &Unit| {
            other.is(flag::OPEN | flag::LISTED) && other.despair(tick) < patience * i32::from(other.pace)
        };
        let other = self.traffic().find_in(index, around, is_getting_on).filter(|_| unit.respites < MOST_RESPITES);
        if let Some(other) = other {
            self.share_hope(other, index);
            let unit = self.unit_mut(index);
            (unit.respites, unit.relapses) = (unit.respites + 1, 0);
        }
        other.is_some()
    }

    /// A unit with no way round has come as near as it can.
    fn stop_at_barrier(&mut self, map: Map<'_>, index: u32) {
        match self.first_barrier(map, index) {
            Some(barrier) => {
                // One that is only late with its step may yet move on.
                let is_late =
                    self.unit(barrier).flags & (flag::STEPPING | flag::ATTACKING | flag::HOLDING) == flag::STEPPING;
                self.fall_asleep(index, if is_late { News::Stalled } else { News::Blocked }, barrier, 0);
            }
            None => self.unit_mut(index).flags &= !flag::HEMMED_IN,
        }
    }

    fn queue_behind_sleeper(&mut self, index: u32) {
        let other = self.unit(index).waits_for;
        self.fall_asleep(index, News::OutOfRoom, other, self.unit(other).watch);
    }
}
