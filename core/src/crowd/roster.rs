//! Adding, finding, changing and removing units.

use super::guidance::Run;
use super::unit::{NOBODY, Unit, flag};
use super::world::World;
use super::{UnitDef, UnitId};
use crate::Error;
use crate::grid::{Direction, Map, Rect, Tile, Walker};
use crate::memory::BitSet;

/// The index of a living unit among the slots in use.
#[inline]
pub(super) fn find(units: &[Unit], id: UnitId) -> Result<u32, Error> {
    let is_alive = units.get(id.index()).is_some_and(|unit| unit.is(flag::ALIVE) && unit.generation == id.generation);
    if is_alive { Ok(id.index) } else { Err(Error::UnknownUnit) }
}

impl World<'_> {
    #[inline]
    pub(super) fn find(&self, id: UnitId) -> Result<u32, Error> {
        find(&self.units[..self.state.slots_used as usize], id)
    }

    /// Checks that a walker could be put down on `tile`, where only `index` may be now.
    fn check_room(&self, map: Map<'_>, index: u32, walker: Walker, tile: Tile) -> Result<(), Error> {
        let body = Rect::square(tile, walker.size.into());
        // A tile that one unit is leaving shows only the unit that follows it in.
        let around = body.grown(1).intersection(self.config.grid.bounds());
        map.check_walker(walker)?;
        if !map.covers(body) {
            Err(Error::OffMap)
        } else if !map.fits(tile, walker) {
            Err(Error::InWall)
        } else if self.traffic().find_in(index, around, |_, other| other.takes_up(body, self.config)).is_some() {
            Err(Error::TileTaken)
        } else {
            Ok(())
        }
    }

    pub(super) fn add(&mut self, map: Map<'_>, def: UnitDef) -> Result<UnitId, Error> {
        let UnitDef { at, pace, size, class, .. } = def;
        self.check_room(map, NOBODY, Walker { class, size }, at)?;
        if pace == 0 {
            return Err(Error::BadPace);
        } else if self.state.population == self.config.units {
            return Err(Error::TooManyUnits);
        }
        let id = self.admit(def);
        self.update_clearances(map);
        Ok(id)
    }

    /// Adds a unit for which there is room.
    pub(super) fn admit(&mut self, UnitDef { at, pace, size, class, team }: UnitDef) -> UnitId {
        let (index, old) = match self.state.free_slot.checked_sub(1) {
            Some(index) => (index, *self.unit(index)),
            None => (self.state.slots_used, bytemuck::Zeroable::zeroed()),
        };
        let tick = self.state.tick;
        *self.unit_mut(index) = Unit {
            plan: Run::EMPTY,
            aside: Run::EMPTY,
            at,
            from: at,
            place: at,
            // The slot's last unit may still be in the list.
            flags: flag::ALIVE | old.flags & flag::LISTED,
            start: tick,
            end: tick,
            hope: tick,
            stirred: tick,
            decided: tick.wrapping_sub(1),
            pace,
            size,
            class,
            team,
            facing: Direction::South as u8,
            waits_for: NOBODY,
            yields_to: NOBODY,
            noticed: NOBODY,
            blamed: NOBODY,
            generation: old.generation.checked_add(1).unwrap_or(1),
            ..bytemuck::Zeroable::zeroed()
        };
        let state = &mut *self.state;
        (state.free_slot, state.slots_used, state.population) =
            (old.slot, state.slots_used.max(index + 1), state.population + 1);
        self.occupy(index, Rect::square(at, size.into()));
        self.reserve_clearance(Walker { class, size });
        if self.state.unparkable > 0 {
            self.rouse(index);
        }
        UnitId::of(index, self.unit(index))
    }

    pub(super) fn remove(&mut self, index: u32) {
        self.cancel(index);
        self.drop_waypoints(index);
        self.lift(index);
        let next_free = core::mem::replace(&mut self.state.free_slot, index + 1);
        let unit = self.unit_mut(index);
        (unit.flags, unit.slot) = (unit.flags & flag::LISTED, next_free);
        (self.state.population, self.state.is_busy) = (self.state.population - 1, 1);
    }

    /// Puts a unit down somewhere else at once. It keeps its orders.
    pub(super) fn relocate(&mut self, map: Map<'_>, index: u32, tile: Tile) -> Result<(), Error> {
        self.check_room(map, index, self.unit(index).walker(), tile)?;
        self.leave_knot(index);
        self.lift(index);
        let (tick, unit) = (self.state.tick, self.unit_mut(index));
        unit.flags &= !(flag::STEPPING | flag::CONFIRMED | flag::PULLING | flag::TANGLED | flag::MOVED_HOME);
        (unit.at, unit.from, unit.start, unit.end, unit.aside) = (tile, tile, tick, tick, Run::EMPTY);
        unit.flags |= if unit.is(flag::CUT_OFF) { flag::RECHECK } else { 0 };
        let is_homeless = unit.task() == super::unit::Task::Idle;
        let (body, place, is_chosen) =
            (unit.body(), if is_homeless { tile } else { unit.place }, unit.is(flag::CHOSEN));
        self.occupy(index, body);
        self.head_for(index, place, is_chosen);
        self.rouse(index);
        Ok(())
    }

    /// Changes something about a unit that others may have been waiting on.
    pub(super) fn alter(&mut self, index: u32, change: impl FnOnce(&mut Unit)) {
        let before = *self.unit(index);
        change(self.unit_mut(index));
        if *self.unit(index) != before {
            self.state.has_guards |= u16::from(self.unit(index).is(flag::ATTACKING));
            self.leave_knot(index);
            self.announce_leaving(index);
            let unit = self.unit_mut(index);
            unit.flags &= !(flag::ASLEEP | flag::HEMMED_IN);
            unit.aside = Run::EMPTY;
            // Edits have passed it by while it was off the list.
            if !before.is(flag::LISTED) && before.at != before.place {
                self.refresh_guidance(index);
            }
            self.rouse(index);
        }
    }

    pub(super) fn set_parking(&mut self, area: Rect, is_allowed: bool) {
        for tile in area.tiles() {
            let (cell, mut set) = (self.config.cell(tile), BitSet::new(self.unparkable));
            if is_allowed && set.contains(cell) {
                set.remove(cell);
                self.state.unparkable -= 1;
            } else if !is_allowed && set.insert(cell) {
                self.state.unparkable += 1;
                if let Some(index) = self.traffic().occupant(tile) {
                    self.unit_mut(index).flags &= !flag::MOVED_HOME;
                    self.enlist(index);
                }
            }
        }
    }
}
