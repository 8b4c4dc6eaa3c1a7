//! Where exactly a unit will stand: its goal, its own place in a group, or a new home.

use super::unit::{NOBODY, Task, Unit, flag};
use super::world::{World, is_member};
use crate::grid::{Map, Rect, Tile};
use crate::memory::BitSet;

impl World<'_> {
    #[inline]
    pub(super) fn is_marked(&self, set: &[u32], area: Rect) -> bool {
        area.tiles().any(|tile| is_member(set, self.config.cell(tile)))
    }

    #[inline]
    fn is_unparkable(&self, body: Rect) -> bool {
        self.state.unparkable > 0 && self.is_marked(self.unparkable, body)
    }

    /// Whether another unit is on these tiles to stay, or nobody may be.
    #[inline]
    fn is_taken(&self, index: u32, body: Rect, by_fixed: bool) -> bool {
        let traffic = self.traffic();
        let stays = |there, other: &Unit| other.stays_in(body) || by_fixed && traffic.is_fixed(index, there);
        self.is_unparkable(body) || traffic.find_in(index, body, stays).is_some()
    }

    fn is_anothers_goal(&self, unit: &Unit, tile: Tile) -> bool {
        !(unit.is(flag::GROUPED) && unit.goal == tile) && self.sharers(tile) > 0
    }

    /// Whether a unit could stay on `tile` without ever being in the way of another's order.
    pub(super) fn is_vacant(&self, map: Map<'_>, index: u32, tile: Tile) -> bool {
        let unit = self.unit(index);
        let body = unit.body_at(tile);
        map.fits(tile, unit.walker())
            && !self.is_marked(self.spoken_for, body)
            && !self.is_taken(index, body, true)
            && !body.tiles().any(|tile| self.is_anothers_goal(unit, tile))
    }

    /// Whether a unit that was moved off its place would go back.
    pub(super) fn cares_where(&self, index: u32) -> bool {
        let unit = self.unit(index);
        let is_adrift = unit.is(flag::RESTING) || unit.is(flag::ASLEEP) && unit.is(flag::HEMMED_IN);
        !is_adrift && (unit.is(flag::OPEN) || !self.has_lost_home(index))
    }

    /// Whether the place of a unit with no open order has become another's.
    #[inline]
    pub(super) fn has_lost_home(&self, index: u32) -> bool {
        let unit = self.unit(index);
        let home = unit.body_at(unit.place);
        let keeps_it = |_, other: &Unit| {
            let has_claim =
                other.has_goal_for_place() || other.task() != Task::Idle && other.is(flag::CHOSEN | flag::CUT_OFF);
            (has_claim || !unit.has_goal_for_place()) && other.stays_in(home)
        };
        let is_promised = || {
            !unit.is(flag::CHOSEN) && self.is_marked(self.spoken_for, home)
                || home.tiles().any(|tile| self.is_anothers_goal(unit, tile))
        };
        self.is_unparkable(home)
            || self.traffic().find_in(index, home, keeps_it).is_some()
            || !unit.has_goal_for_place() && is_promised()
    }

    /// Keeps others from settling on the home of a unit that is about to leave it.
    #[inline]
    pub(super) fn reserve_home(&mut self, index: u32) {
        let unit = self.unit(index);
        if !unit.has_goal_for_place()
            && !unit.is(flag::OPEN | flag::SEEKING)
            && !self.is_marked(self.spoken_for, unit.body())
        {
            self.mark_place(index, true);
        }
    }

    pub(super) fn mark_place(&mut self, index: u32, is_chosen: bool) {
        let unit = self.unit_mut(index);
        if unit.is(flag::CHOSEN) != is_chosen {
            unit.flags ^= flag::CHOSEN;
            let (body, is_open, mut set) =
                (unit.body_at(unit.place), unit.is(flag::OPEN), BitSet::new(self.spoken_for));
            for cell in body.tiles().map(|tile| self.config.cell(tile)) {
                if is_chosen { _ = set.insert(cell) } else { set.remove(cell) }
            }
            self.set_unplaced(index, !is_chosen && is_open);
        }
    }

    /// Points a unit at another place, which is its own from now on if `is_chosen`.
    pub(super) fn set_place(&mut self, index: u32, place: Tile, is_chosen: bool) {
        self.mark_place(index, false);
        let unit = self.unit_mut(index);
        // Winning back lost ground must not come to count as getting on.
        let lost = if place == unit.place && place != unit.at { unit.lost } else { 0 };
        (unit.place, unit.lost, unit.noticed) = (place, lost, NOBODY);
        self.mark_place(index, is_chosen);
    }

    /// The same, with guidance to it.
    pub(super) fn head_for(&mut self, index: u32, place: Tile, is_chosen: bool) {
        self.reset_guidance(index);
        self.set_place(index, place, is_chosen);
        self.unit_mut(index).flags &= !flag::ASLEEP;
        self.request_guidance(index);
        self.enlist(index);
    }

    /// Has a unit look for another place, since it cannot have or reach the one that it had.
    pub(super) fn lose_place(&mut self, index: u32) {
        self.head_for(index, self.unit(index).place, false);
        self.unit_mut(index).flags |= flag::SEEKING;
    }

    /// Takes in where a sweep for a unit's order ended. False if the unit keeps the place that it had.
    pub(super) fn take_verdict(&mut self, map: Map<'_>, index: u32, best: Tile, is_found: bool) -> bool {
        let unit = self.unit_mut(index);
        let (task, is_open) = (unit.task(), unit.is(flag::OPEN));
        let is_as_before = !is_found && unit.is(flag::CUT_OFF) && unit.is(flag::CHOSEN) && unit.anchor() == best;
        unit.flags &=
            !(flag::SEEKING | flag::RECHECK | if is_found { flag::CUT_OFF | flag::TOLD_UNREACHABLE } else { 0 });
        if is_open && matches!(task, Task::GoTo | Task::Within) {
            unit.target = [best.bits(), 1];
        }
        if !is_found {
            unit.flags |= flag::CUT_OFF;
            self.watch(index);
        }
        if !is_as_before {
            self.mark_place(index, false);
            let wants_room = is_found && task != Task::Idle && (!is_open || matches!(task, Task::Within | Task::Leave));
            self.set_place(index, best, wants_room && self.is_vacant(map, index, best));
        }
        !is_as_before
    }

    /// Sees that a unit with an open order is heading for a place that it can have. False if it has yet to get one.
    #[cfg_attr(target_os = "none", inline(never))]
    pub(super) fn review_place(&mut self, map: Map<'_>, index: u32) -> bool {
        let unit = self.unit(index);
        let (body, is_chosen) = (unit.body_at(unit.place), unit.is(flag::CHOSEN));
        if unit.task() != Task::GoTo {
            let is_near = unit.task() == Task::Within && unit.target[1] == 0 && unit.is_near_range();
            let must_seek = is_near || is_chosen && self.is_taken(index, body, true);
            if must_seek {
                self.lose_place(index);
            }
            return !must_seek;
        }
        let is_shared = || self.sharers(unit.goal) > 1 || self.is_unparkable(unit.body_at(unit.anchor()));
        let wants_own = unit.is(flag::GROUPED) && is_shared()
            || unit.is(flag::CUT_OFF) && (is_chosen || self.is_taken(index, body, false));
        if is_chosen && !wants_own {
            self.head_for(index, unit.anchor(), false);
        } else if wants_own && if is_chosen { self.is_taken(index, body, true) } else { self.is_near_group(map, unit) }
        {
            return self.choose_place(map, index);
        }
        true
    }
}
