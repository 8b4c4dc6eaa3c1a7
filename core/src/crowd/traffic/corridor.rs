//! Corridors, where pushing a unit ahead may only trap it, and one side has to back out.

use super::Frame;
use crate::crowd::guidance::Run;
use crate::crowd::unit::{NOBODY, flag};
use crate::crowd::world::World;
use crate::grid::{Direction, Map, Tile};

/// How far a corridor is followed. What lies beyond is left to the joint search.
const LONGEST: usize = 1024;

impl World<'_> {
    /// The steps that lead on for a small unit from `tile`, which it came to by `direction`.
    #[inline]
    fn exits(&self, map: Map<'_>, index: u32, tile: Tile, direction: Direction) -> u8 {
        let (traffic, walker) = (self.traffic(), self.unit(index).walker());
        let exits = map.moves(tile, walker) & !direction.opposite().bit();
        if exits.count_ones() > 3 {
            return exits;
        }
        // A niche is no room to pass in if a unit belongs there.
        let is_shut = |way: &Direction| {
            let next = tile.step(*way);
            traffic.occupant(next).is_some_and(|other| {
                let is_niche = || exits.count_ones() > 1 && map.moves(next, walker).count_ones() == 1;
                traffic.is_fixed(index, other) || traffic.unit(other).is_settled() && is_niche()
            })
        };
        Direction::each(exits).filter(is_shut).fold(exits, |exits, way| exits & !way.bit())
    }

    /// Whether, if `pusher` stood on `behind` and drove `pushed` ahead of it by `direction`, the two would end in a
    /// corridor in the wrong order.
    pub(super) fn is_trap(
        &self,
        map: Map<'_>,
        pusher: u32,
        pushed: u32,
        mut behind: Tile,
        mut direction: Direction,
    ) -> bool {
        // Of two that call at the same tile, either may be first.
        if map.moves(behind.step(direction), self.unit(pusher).walker()).count_ones() > 3
            || self.unit(pusher).is_mate_of(self.unit(pushed))
            || self.unit(pusher).place == self.unit(pushed).place && self.unit(pushed).first_waypoint != 0
            || self.exits(map, pusher, behind.step(direction), direction).count_ones() > 1
        {
            return false;
        }
        let mut driver = self.guides().tracker(map, self.unit(pusher), behind);
        if !driver.follows(behind, direction) {
            return false;
        }
        let mut driven = self.guides().tracker(map, self.unit(pushed), behind.step(direction));
        let mut goes_willingly = false;
        for _ in 0..LONGEST {
            let ahead = behind.step(direction);
            let exits = self.exits(map, pusher, ahead, direction);
            let Some(onward) = Direction::each(exits).next() else {
                // If the pusher's way goes on, what ends the corridor is a fixed unit, and the order does not matter.
                let barred = map.moves(ahead, self.unit(pusher).walker()) & !direction.opposite().bit();
                return !goes_willingly && !Direction::each(barred).any(|way| driver.clone().follows(ahead, way));
            };
            if exits != onward.bit() {
                return false;
            }
            goes_willingly = driven.follows(ahead, onward);
            if !driver.follows(ahead, onward) {
                let stays = ahead == self.unit(pusher).place && self.unit(pusher).first_waypoint == 0;
                return stays && !goes_willingly && self.cares_where(pushed);
            }
            (behind, direction) = (ahead, onward);
        }
        false
    }

    /// Whether a unit that was asked to move on has met one that it must not push, but has to deal with itself.
    #[inline]
    pub(super) fn is_at_impasse(&self, map: Map<'_>, frame: Frame, other: u32, direction: Direction) -> bool {
        let index = frame.index();
        let (unit, blocker) = (self.unit(index), self.unit(other));
        (unit.side(), blocker.side(), blocker.at) == (1, 1, unit.at.step(direction))
            && map.moves(blocker.at, unit.walker()).count_ones() <= 2
            && (unit.flags | blocker.flags) & flag::KNOTTED == 0
            && (!blocker.is_bound() || self.is_facing(map, blocker, unit))
            && (!self.config.is_fleet() && !frame.is_forced() || !self.can_back_out(map, index, direction))
            && self.is_trap(map, index, other, unit.at, direction)
    }

    /// The steps from a junction by which a unit would be trapped ahead of `pusher`.
    #[cfg_attr(target_os = "none", inline(never))]
    pub(super) fn traps(&self, map: Map<'_>, pusher: u32, index: u32, legal: u8) -> u8 {
        let at = self.unit(index).at;
        let is_trap =
            |&way: &Direction| at.step(way) != self.unit(pusher).at && self.is_trap(map, pusher, index, at, way);
        if legal.count_ones() < 3 {
            0
        } else {
            Direction::each(legal).filter(is_trap).fold(0, |mask, way| mask | way.bit())
        }
    }

    /// Whether a unit that backs away from `direction` comes to a junction.
    pub(super) fn can_back_out(&self, map: Map<'_>, index: u32, direction: Direction) -> bool {
        let (mut tile, mut heading) = (self.unit(index).at, direction.opposite());
        for _ in 0..LONGEST {
            let exits = self.exits(map, index, tile, heading);
            match Direction::each(exits).next() {
                Some(onward) if exits == onward.bit() => (tile, heading) = (tile.step(onward), onward),
                onward => return onward.is_some(),
            }
        }
        false
    }

    /// The friend beside a junction that has to go into the corridor ahead before this unit does.
    #[cfg_attr(target_os = "none", inline(never))]
    pub(super) fn rightful_first(&self, map: Map<'_>, index: u32, direction: Direction, legal: u8) -> Option<u32> {
        let unit = self.unit(index);
        let is_due = legal.count_ones() >= 3 && map.moves(unit.at.step(direction), unit.walker()).count_ones() <= 2;
        if is_due { self.find_rightful_first(map, index, direction, legal) } else { None }
    }

    #[inline(never)]
    fn find_rightful_first(&self, map: Map<'_>, index: u32, direction: Direction, legal: u8) -> Option<u32> {
        let unit = self.unit(index);
        Direction::each(legal & !direction.bit()).find_map(|way| {
            let index_beside = self.traffic().occupant(unit.at.step(way))?;
            let other = self.unit(index_beside);
            let is_next =
                other.at == unit.at.step(way) && other.side() == 1 && other.team == unit.team && other.is_bound();
            let comes = is_next && !other.is(flag::KNOTTED) && self.is_facing(map, other, unit);
            (comes && self.is_trap(map, index_beside, index, unit.at, direction)).then_some(index_beside)
        })
    }

    /// Backs a unit away from `shunned`, and has `other` take the tile that it leaves. False if it stands.
    #[cfg_attr(target_os = "none", inline(never))]
    pub(super) fn back_out(&mut self, map: Map<'_>, index: u32, other: u32, shunned: Direction, legal: u8) -> bool {
        let (at, other_at) = (self.unit(index).at, self.unit(other).at);
        let Some(toward) = other_at.direction_to(at) else { return false };
        let steps = legal & !shunned.bit() & !toward.opposite().bit();
        let options = self.escapes(map, index, other, steps, 0, 0);
        if !self.push(map, Frame::new(index, options, true)) {
            return false;
        }
        trace!("unit {} backs out for unit {}", index, other);
        let can_follow = map.moves(other_at, self.unit(other).walker()) & toward.bit() != 0;
        if self.unit(other).at == other_at && can_follow {
            self.enlist(other);
            // A retreat then has pauses, in which the one drawn out would go back in.
            if self.config.is_strict() {
                (self.unit_mut(other).yields_to, self.unit_mut(index).yields_to) = (index, NOBODY);
            }
            self.share_hope(index, other);
            self.unit_mut(other).aside = Run::EMPTY.after(toward);
            let unit = self.unit_mut(index);
            (unit.flags, unit.waits_for) = (unit.flags | flag::PULLING, other);
            self.draw_on(map, other);
        }
        true
    }

    /// Has a unit take its step aside at once, if it can, before another takes the tile.
    pub(super) fn draw_on(&mut self, map: Map<'_>, index: u32) {
        let unit = self.unit(index);
        let step = unit.aside.first().filter(|way| {
            !unit.is(flag::STEPPING | flag::ATTACKING | flag::HOLDING)
                && map.moves(unit.at, unit.walker()) & way.bit() != 0
        });
        if let Some(direction) = step
            && let super::Entry::Free(ticks) = self.traffic().entry(index, direction)
        {
            self.start_step(map, index, direction, ticks);
        }
    }
}
