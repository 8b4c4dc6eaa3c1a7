//! Starting and finishing a step.

use super::jam::MOST_RELAPSES;
use crate::crowd::guidance::{Compass, Run, STRAIGHT};
use crate::crowd::unit::{Guide, NOBODY, News, Task, Unit, flag, later, overlap};
use crate::crowd::world::World;
use crate::crowd::{CrowdConfig, Move, UnitId};
use crate::grid::{Direction, Map, Rect, Tile};

/// √2 in 65536ths, rounded up.
const ROOT_TWO: u64 = 92_682;

impl Unit {
    /// The ticks that a step takes, and the fraction of a tick then carried.
    #[inline]
    pub fn duration(&self, direction: Direction) -> (u32, u16) {
        if direction.is_diagonal() {
            let time = u64::from(self.pace) * ROOT_TWO + u64::from(self.carry);
            ((time >> 16) as u32, time as u16)
        } else {
            (self.pace.into(), self.carry)
        }
    }

    /// Whether it stands on, leaves or sweeps any tile of `area`.
    pub fn takes_up(&self, area: Rect, config: &CrowdConfig) -> bool {
        let step = self.from.direction_to(self.at).filter(|_| self.is(flag::STEPPING));
        let [claim, left] =
            step.map_or([self.body(); 2], |way| [config.claim(self.side(), self.from, way), self.body_at(self.from)]);
        overlap(claim, area) || overlap(left, area)
    }

    /// A rectangle round every tile that it takes up.
    #[inline]
    pub fn extent(&self) -> Rect {
        if self.is(flag::STEPPING) { self.body().union(self.body_at(self.from)) } else { self.body() }
    }
}

impl World<'_> {
    /// Writes one more than a unit's index, or zero, to a tile's cell.
    #[inline]
    fn stamp(&mut self, tile: Tile, mark: u32) {
        let cell = self.config.cell(tile);
        self.cells[cell] = mark as u16;
        if let Some(high) = self.high_cells.get_mut(cell) {
            *high = (mark >> 16) as u8;
        }
    }

    #[inline]
    pub fn occupy(&mut self, index: u32, area: Rect) {
        if area.width == 1 {
            return self.stamp(Tile::new(area.x, area.y), index + 1);
        }
        area.tiles().for_each(|tile| self.stamp(tile, index + 1));
    }

    #[inline]
    fn release(&mut self, index: u32, tile: Tile) {
        if self.traffic().occupant(tile) == Some(index) {
            self.stamp(tile, 0);
        }
    }

    /// Frees every tile of a unit at once.
    pub fn lift(&mut self, index: u32) {
        self.announce_leaving(index);
        let extent = self.unit(index).extent();
        extent.tiles().for_each(|tile| self.release(index, tile));
        // It may have been following a unit that is still leaving these tiles.
        for tile in extent.grown(2).intersection(self.config.grid.bounds()).tiles() {
            let Some(other) = self.traffic().occupant(tile) else { continue };
            let unit = self.unit(other);
            for left in unit.body_at(if unit.is(flag::STEPPING) { unit.from } else { unit.at }).tiles() {
                if self.traffic().occupant(left).is_none() {
                    self.stamp(left, other + 1);
                }
            }
        }
    }

    /// Grants a step that takes at least `least_ticks`.
    #[inline]
    pub fn start_step(&mut self, map: Map<'_>, index: u32, direction: Direction, least_ticks: u32) {
        if !self.unit(index).is(flag::LISTED) || self.unit(index).is(flag::OBSTRUCTS) {
            self.announce_leaving(index);
            self.enlist(index);
        }
        let rise = self.adjust_guidance(map, index, direction);
        let (tick, config) = (self.state.tick, self.config);
        let unit = self.unit_mut(index);
        let (ticks, carry) = unit.duration(direction);
        let (from, to, end) = (unit.at, unit.at.step(direction), tick.wrapping_add(ticks.max(least_ticks)));
        (unit.from, unit.at, unit.start, unit.end, unit.stirred) = (from, to, tick, end, end);
        (unit.carry, unit.facing, unit.decided, unit.waits_for) = (carry, direction as u8, tick, NOBODY);
        unit.flags = unit.flags & !flag::PULLING | flag::STEPPING | flag::WALKED;
        unit.aside = if unit.aside.first() == Some(direction) { unit.aside.rest() } else { Run::EMPTY };
        unit.relapses = unit.relapses.saturating_add(u8::from(rise > 0) & unit.was_gaining);
        unit.was_gaining = (rise < 0).into();
        match unit.lost.checked_add_signed(rise) {
            // A follower that only catches up after being jostled is not getting on.
            None if unit.task() == Task::Follow && unit.tries > 0 => unit.lost = 0,
            None if unit.is(flag::OPEN) && !unit.is(flag::ASLEEP) => {
                (unit.lost, unit.hope, unit.tries, unit.told) = (0, later(unit.hope, end), 0, News::None as u8);
                (unit.flags, unit.respites, unit.relapses) = (unit.flags & !flag::INSISTS, 0, 0);
            }
            lost => unit.lost = lost.unwrap_or(0),
        }
        let (id, claim) = (UnitId::of(index, unit), config.claim(unit.side(), from, direction));
        if unit.relapses >= 4 * MOST_RELAPSES {
            // Whatever keeps it going to and fro, this ends it at last.
            unit.relapses = MOST_RELAPSES;
            self.count_try(index, Unit::WEARY);
        }
        self.occupy(index, claim);
        self.moves[self.state.moves as usize] = Move { unit: id, from, to, end };
        self.state.moves += 1;
    }

    /// Keeps a unit's guidance true of the tile that a step leads to. Gives how much farther that is from its place.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn adjust_guidance(&mut self, map: Map<'_>, index: u32, direction: Direction) -> i32 {
        self.trail_sweep(index, direction);
        if self.unit(index).is_settled() {
            self.leave_place(index);
        }
        let unit = self.unit(index);
        let (at, walker, is_planned) = (unit.at, unit.walker(), unit.plan.first() == Some(direction));
        if let Some(field) = self.guides().field(unit) {
            let rise = field.slope(map, walker, at, direction);
            let strays = matches!(field, Compass::Flow(field) if !field.covers(at.step(direction)));
            if !unit.plan.is_empty() {
                let (mut pool, plan) = self.plan_of(index);
                if is_planned { pool.pop_step(plan) } else { pool.clear_route(plan) }
            }
            let unit = self.unit_mut(index);
            unit.route_length = unit.route_length.saturating_add_signed(-rise.signum());
            if unit.route_length <= 1 && unit.guide() == Guide::Bits || strays {
                self.request_guidance(index);
            }
            return rise;
        } else if unit.guide() == Guide::None {
            return 0;
        }
        let (mut pool, plan) = self.plan_of(index);
        let steps = pool.take_step(plan, map, walker, at, direction);
        let unit = self.unit_mut(index);
        unit.route_length = unit.route_length.saturating_add_signed(steps);
        unit.flags |= if steps > 0 { flag::STRAYED } else { 0 };
        // A full pool cuts routes short.
        if unit.plan.is_empty() && at.step(direction) != unit.place {
            self.drop_guidance(index);
            self.request_guidance(index);
        }
        steps * STRAIGHT as i32
    }

    /// Gives a unit that is about to leave its place a means of getting back.
    #[inline(never)]
    fn leave_place(&mut self, index: u32) {
        self.reserve_home(index);
        let (tick, unit) = (self.state.tick, self.unit_mut(index));
        if tick.wrapping_sub(unit.end) > 16 * u32::from(unit.pace) {
            (unit.relapses, unit.was_gaining) = (0, 0);
        }
        if tick.wrapping_sub(unit.end) > 64 * u32::from(unit.pace) {
            (unit.tries, unit.respites) = (0, 0);
        }
        let unit = self.unit(index);
        let is_field_sound =
            unit.guide() == Guide::Bits && later(unit.start, self.state.changes.edited_at) == unit.start;
        if !is_field_sound && !unit.is(flag::SEEKING) {
            self.drop_guidance(index);
            let unit = self.unit_mut(index);
            (unit.guide, unit.route_length, unit.watch) = (Guide::Route as u8, 2, u32::MAX);
        }
    }

    /// Ends a unit's step if it is due, and says whether the unit now stands.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn finish_step(&mut self, index: u32) -> bool {
        let (tick, config, unit) = (self.state.tick, self.config, self.unit_mut(index));
        if !unit.is(flag::STEPPING) {
            return true;
        } else if config.confirmed_steps && unit.is(flag::CONFIRMED) {
            unit.hope = unit.hope.wrapping_add((tick.wrapping_sub(unit.end) as i32).max(0) as u32);
            (unit.end, unit.stirred) = (tick, tick);
        } else if config.confirmed_steps || unit.end != tick {
            return false;
        }
        if unit.side() == 1 && !config.is_strict() {
            let from = unit.from;
            self.release(index, from);
        } else {
            let body = unit.body();
            unit.extent().tiles().filter(|&tile| !body.contains(tile)).for_each(|tile| self.release(index, tile));
        }
        if self.unit(index).is(flag::OBSTRUCTS) {
            self.announce_leaving(index);
        }
        self.unit_mut(index).flags &= !(flag::STEPPING | flag::CONFIRMED | flag::OBSTRUCTS);
        true
    }
}
