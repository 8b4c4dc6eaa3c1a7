//! One tick, and the list of units that it has to look at.

use super::traffic::Frame;
use super::unit::{NOBODY, News, Task, Unit, flag, later};
use super::world::World;
use super::{Event, MAX_UNITS, UnitId};
use crate::grid::Map;

/// The ticks in which nothing that a unit waits for has moved, after which it says so.
const STALLED_AFTER: i32 = 14;

impl World<'_> {
    pub(super) fn step(&mut self, map: Map<'_>) {
        for place in 0..self.state.events as usize {
            self.unit_mut(self.events[place].unit.index).flags &= !flag::SPOKE;
        }
        (self.state.moves, self.state.events, self.state.work) = (0, 0, 0);
        self.notice_changes(map);
        let resting = self.call_roll(map);

        // A quarter of the budget is left for the searches of the units' turns.
        let reserve = self.config.budget / 4;
        if self.state.knot.is_active() {
            let spare = self.work_left().saturating_sub(reserve);
            self.search_knot(map, if self.is_planning() { spare.min(reserve) } else { spare });
        }
        self.plan(map, self.work_left().saturating_sub(reserve));
        self.route_by_traffic(map, self.config.budget - reserve);

        self.play_scripts(map);
        let is_bargaining = self.is_bargaining();
        let mut place = 0;
        while place < self.state.active as usize {
            let index = self.active[place];
            if !is_bargaining || self.needs_own_turn(map, index) {
                self.take_turn(map, index);
            }
            place += 1;
        }
        if is_bargaining {
            self.bargain(map);
        }
        self.survey_traffic();
        let is_busy = self.state.active > resting || self.state.moves > 0 || self.state.changes.freed() != 0;
        let was_busy = core::mem::replace(&mut self.state.is_busy, u16::from(is_busy)) != 0;
        self.state.is_busy |= u16::from(self.is_planning());
        if was_busy && self.state.is_busy == 0 {
            self.give_second_chance();
        }
        self.cap_ages();
        self.state.tick = self.state.tick.wrapping_add(1);
    }

    /// Brings forward times so long past that they would soon seem to lie ahead, for one slot a tick.
    fn cap_ages(&mut self) {
        const OLDEST: u32 = 1 << 29;
        let (tick, edited_at) = (self.state.tick, &mut self.state.changes.edited_at);
        // It stays the younger, so that no old step comes to seem later than it.
        *edited_at = later(*edited_at, tick.wrapping_sub(OLDEST / 2));
        if let Some(unit) = self.units[..self.state.slots_used as usize].get_mut((tick % MAX_UNITS) as usize) {
            let duration = unit.end.wrapping_sub(unit.start);
            for time in [&mut unit.end, &mut unit.hope, &mut unit.stirred, &mut unit.decided] {
                *time = later(*time, tick.wrapping_sub(OLDEST));
            }
            unit.start = unit.end.wrapping_sub(duration);
        }
    }

    /// Finishes steps, notes arrivals, and drops the units that have come to rest from the list. Gives the number of
    /// those left that only keep an eye on another.
    #[cfg_attr(target_os = "none", inline(never))]
    fn call_roll(&mut self, map: Map<'_>) -> u32 {
        let (mut kept, mut demoted, mut resting) = (0, 0, 0);
        for place in 0..self.state.active as usize {
            let index = self.active[place];
            if self.finish_step(index) {
                self.attend(map, index);
            }
            let unit = self.unit_mut(index);
            let is_occupied =
                unit.is(flag::STEPPING | flag::KNOTTED) || !unit.aside.is_empty() || unit.news != News::None as u8;
            let is_idle = !is_occupied
                && (!unit.is(flag::ALIVE)
                    || unit.is(flag::ASLEEP | flag::RESTING | flag::ATTACKING | flag::HOLDING)
                    || unit.is_settled());
            if is_idle && unit.task() != Task::Follow {
                unit.flags &= !(flag::LISTED | flag::DEMOTED);
                unit.yields_to = NOBODY;
            } else if unit.is(flag::DEMOTED) {
                unit.flags &= !flag::DEMOTED;
                self.chain[demoted] = Frame::idle(index);
                demoted += 1;
            } else {
                self.active[kept] = index;
                (kept, resting) = (kept + 1, resting + u32::from(is_idle));
            }
        }
        for (slot, frame) in self.active[kept..].iter_mut().zip(&self.chain[..demoted]) {
            *slot = frame.index();
        }
        self.state.active = (kept + demoted) as u32;
        resting
    }

    /// Sees to a unit that is between steps.
    #[inline]
    fn attend(&mut self, map: Map<'_>, index: u32) {
        let unit = self.unit(index);
        if !unit.is(flag::ALIVE) {
            return;
        } else if unit.news != News::None as u8 {
            let news = News::from_byte(core::mem::take(&mut self.unit_mut(index).news));
            self.tell(index, news);
        }
        if !self.unit(index).is(flag::KNOTTED) {
            self.review(map, index);
        }
        let unit = self.unit(index);
        let has_stood_long = self.state.tick.wrapping_sub(unit.end) >= STALLED_AFTER as u32;
        let is_held_up = || {
            let is_stuck = |other: &Unit| other.told != News::None as u8 && !other.is(flag::STEPPING);
            self.traffic().quiet(unit) >= STALLED_AFTER || self.units.get(unit.waits_for as usize).is_some_and(is_stuck)
        };
        if has_stood_long && unit.told == News::None as u8 && unit.is(flag::OPEN) && unit.is_bound() && is_held_up() {
            let waited_for = Some(unit.waits_for).filter(|&other| other != NOBODY);
            if let Some(by) = self.first_barrier(map, index).or_else(|| self.first_on_way(map, index)).or(waited_for) {
                self.blame(index, News::Stalled, by);
            }
        }
    }

    /// Whether so few units are on their way that each can afford to look well ahead, and jostling is of little use.
    #[inline]
    pub(super) fn is_sparse(&self) -> bool {
        self.state.active <= 16
    }

    /// Puts a unit at the back of the list, unless it is in it.
    #[inline]
    pub(super) fn enlist(&mut self, index: u32) {
        let (tick, unit) = (self.state.tick, self.unit_mut(index));
        if !unit.is(flag::LISTED) {
            // It has no hope of its own: else a unit that settles and is pushed off again would seem to get on.
            (unit.flags, unit.hope, unit.stirred) = (unit.flags | flag::LISTED, tick.wrapping_sub(1 << 24), tick);
            self.active[self.state.active as usize] = index;
            self.state.active += 1;
        }
        self.state.is_busy = 1;
    }

    /// The same, for a unit that has a fresh start.
    pub(super) fn rouse(&mut self, index: u32) {
        self.enlist(index);
        let (tick, unit) = (self.state.tick, self.unit_mut(index));
        (unit.hope, unit.stirred) = (tick, tick);
    }

    /// Reports news of a unit: now, or on the next tick if it has had its one event of this.
    pub(super) fn tell(&mut self, index: u32, news: News) {
        let unit = self.unit(index);
        let by = self.units.get(unit.blamed as usize).filter(|other| other.is(flag::ALIVE));
        let by = by.filter(|_| matches!(news, News::Blocked | News::OutOfRoom | News::Stalled));
        if unit.is(flag::SPOKE) {
            self.unit_mut(index).news = news as u8;
            self.enlist(index);
        } else if by.is_some() || !matches!(news, News::Blocked | News::Stalled) {
            let by = by.map_or(UnitId::NONE, |other| UnitId::of(unit.blamed, other));
            let event = Event { unit: UnitId::of(index, unit), by, tile: unit.at, code: news as u32 };
            trace!("{}", event);
            self.events[self.state.events as usize] = event;
            self.state.events += 1;
            self.unit_mut(index).flags |=
                flag::SPOKE | if news == News::Unreachable { flag::TOLD_UNREACHABLE } else { 0 };
        }
    }
}
