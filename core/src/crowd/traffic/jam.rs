//! What a unit does when it cannot go on: wait, insist, and at last ask for a joint search or say what blocks it.

use crate::crowd::guidance::Run;
use crate::crowd::unit::{News, Unit, flag};
use crate::crowd::world::World;
use crate::grid::Map;

/// After so many ticks in which nobody that it waits for has moved, a unit insists, then lets the others try, and then
/// asks for a joint search.
pub(super) const INSIST_AFTER: i32 = 2;
const DEFER_AFTER: i32 = 3;
const UNTANGLE_AFTER: i32 = 6;

/// The steps' worth of time without getting any nearer, after which moving about is taken to be in vain.
const FUTILE_AFTER: i32 = 12;

/// Turning back this often without getting any nearer is in vain too, and looks it.
pub(super) const MOST_RELAPSES: u8 = 3;

/// How often a unit puts off a joint search because others near it are getting on.
const MOST_RESPITES: u8 = 64;

impl World<'_> {
    /// Whether a unit's moving about has been in vain.
    pub(super) fn is_futile(&self, index: u32) -> bool {
        let unit = self.unit(index);
        if unit.relapses >= MOST_RELAPSES && (!self.config.is_fleet() || self.config.is_strict() || self.is_sparse()) {
            return true;
        }
        let pace = self.units.get(unit.waits_for as usize).map_or(unit.pace, |other| other.pace.max(unit.pace));
        unit.despair(self.state.tick)
            >= FUTILE_AFTER * i32::from(pace) * if self.config.is_strict() || self.config.is_fleet() { 2 } else { 1 }
    }

    /// A unit could not move, on its own turn or when it was asked to.
    #[inline(never)]
    pub(super) fn wait(&mut self, map: Map<'_>, index: u32, is_own_turn: bool) {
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
    pub(super) fn escalate(&mut self, map: Map<'_>, index: u32) {
        let unit = self.unit_mut(index);
        unit.aside = Run::EMPTY;
        if unit.is_settled() && unit.is(flag::STEPPING) && !self.takes_heart(index) {
            // It has pushed its way home, but not for the first time.
            self.count_try(index, Unit::WARY);
        }
        let unit = self.unit(index);
        // Among many large units, a joint search would hold its members still for long, and mostly fail.
        let is_early = unit.side() > 1
            && !self.is_sparse()
            && unit.despair(self.state.tick) < 2 * FUTILE_AFTER * i32::from(unit.pace);
        if is_early
            || !unit.is_bound()
            || unit.is(flag::KNOTTED)
            || self.has_asked_for_guidance(index) && self.unit(index).is(flag::DETOUR)
        {
            return;
        } else if self.unit(index).is(flag::HEMMED_IN) {
            return self.stop_at_barrier(map, index);
        }
        let unit = self.unit(index);
        let blocker = self.units.get(unit.waits_for as usize).filter(|_| !unit.is(flag::STEPPING));
        // A foe will soon move on, or else count as a wall.
        if blocker.is_some_and(|blocker| blocker.team != unit.team && !self.traffic().is_fixed(index, unit.waits_for)) {
            return;
        }
        let is_behind_sleeper = blocker.is_some_and(|blocker| blocker.is(flag::ASLEEP) && blocker.blamed != index);
        if !self.is_due_to_untangle(index) && !is_behind_sleeper {
            return;
        }
        let is_patient = self.trusts_throng(unit);
        if !is_patient
            && self.traffic().quiet(unit) < UNTANGLE_AFTER
            && self.is_futile(index)
            && self.takes_heart(index)
        {
            return;
        }
        match self.first_barrier(map, index) {
            Some(barrier) => self.face_barrier(index, barrier),
            None if is_behind_sleeper && self.unit(index).tries > 0 => self.queue_behind_sleeper(index),
            None if is_patient && !is_behind_sleeper => {}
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
    pub(super) fn stop_at_barrier(&mut self, map: Map<'_>, index: u32) {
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
