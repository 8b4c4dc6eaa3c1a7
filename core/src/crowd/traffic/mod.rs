//! Who stands where, and how units get past each other.

mod bargain;
mod corridor;
mod delegates;
mod jam;
mod lookahead;
mod nearby;
mod options;
mod push;
mod step;
mod turn;
mod yielding;

pub(super) use bargain::bargain_words;
pub use delegates::{MoveAway, MoveTo};
pub(super) use nearby::{Nearby, nearby_words};
pub(super) use push::Frame;

use super::CrowdConfig;
use super::unit::{Guide, Task, Unit, flag, overlap};
use crate::grid::{Direction, HAS_FAST, Rect, Tile, Walker};

/// Whether a step could start now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Entry {
    /// Yes, if it takes at least this many ticks.
    Free(u32),
    /// Not until this unit has finished its step.
    Clearing(u32),
    /// Not until this unit takes another.
    Held(u32),
}

/// The units and the tiles that they take up.
#[derive(Clone, Copy)]
pub(super) struct Traffic<'a> {
    pub config: &'a CrowdConfig,
    pub tick: u32,
    pub units: &'a [Unit],
    pub cells: &'a [u16],
    pub high_cells: &'a [u8],
}

impl CrowdConfig {
    /// The tiles that nobody else may be on for a step: those that it ends on, and any corners that it sweeps.
    #[inline]
    pub(super) fn claim(&self, size: u8, from: Tile, direction: Direction) -> Rect {
        let size = if Walker::MAX_SIZE > 1 { size } else { 1 };
        let body = Rect::square(from.step(direction), size.into());
        let sweeps = direction.is_diagonal() && (size > 1 || self.is_strict());
        if sweeps { body.union(Rect::square(from, size.into())) } else { body }
    }

    /// Whether a step of `unit` needs a tile of `other`.
    #[inline]
    pub(super) fn runs_into(&self, unit: &Unit, direction: Direction, other: &Unit) -> bool {
        if HAS_FAST && unit.side() | other.side() == 1 && !(direction.is_diagonal() && self.is_strict()) {
            return unit.at.step(direction) == other.at;
        }
        overlap(self.claim(unit.side(), unit.at, direction), other.body())
    }

    #[inline]
    pub(super) const fn cell(&self, tile: Tile) -> usize {
        tile.y as usize * self.grid.width as usize + tile.x as usize
    }
}

impl<'a> Traffic<'a> {
    #[inline]
    pub fn unit(&self, index: u32) -> &'a Unit {
        &self.units[index as usize]
    }

    /// The unit on a tile of the map, or else the one still leaving it.
    #[inline]
    pub fn occupant(&self, tile: Tile) -> Option<u32> {
        let cell = self.config.cell(tile);
        let high = self.high_cells.get(cell).map_or(0, |&high| u32::from(high) << 16);
        (u32::from(*self.cells.get(cell)?) | high).checked_sub(1)
    }

    /// The first unit in `area`, other than `index`, that passes `test`.
    #[inline]
    pub fn find_in(&self, index: u32, area: Rect, mut test: impl FnMut(u32, &Unit) -> bool) -> Option<u32> {
        for y in area.y..area.bottom() {
            for x in area.x..area.right() {
                match self.occupant(Tile::new(x, y)) {
                    Some(other) if other != index && test(other, self.unit(other)) => return Some(other),
                    _ => {}
                }
            }
        }
        None
    }

    /// Whether a legal step of a standing unit could start now.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn entry(&self, index: u32, direction: Direction) -> Entry {
        let unit = self.unit(index);
        if unit.side() == 1 && !direction.is_diagonal() {
            self.entry_to(unit.at.step(direction), true)
        } else if HAS_FAST && unit.side() == 1 && !self.config.is_strict() {
            match self.entry_to(unit.at.step(direction), true) {
                free @ Entry::Free(_) => self.crosser(unit, direction).map_or(free, Entry::Clearing),
                taken => taken,
            }
        } else {
            self.wide_entry(index, direction)
        }
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn entry_to(&self, tile: Tile, is_end: bool) -> Entry {
        let Some(index) = self.occupant(tile) else { return Entry::Free(0) };
        let other = self.unit(index);
        if other.covers(other.at, tile) {
            Entry::Held(index)
        } else if is_end && !self.config.is_strict() && other.covers(other.from, tile) {
            Entry::Free(other.end.wrapping_sub(self.tick))
        } else if self.is_overdue(other, 0) {
            Entry::Held(index)
        } else {
            Entry::Clearing(index)
        }
    }

    #[inline(never)]
    fn wide_entry(&self, index: u32, direction: Direction) -> Entry {
        let unit = self.unit(index);
        let (old, new) = (unit.body(), unit.body_at(unit.at.step(direction)));
        // The worst news counts: a unit that will not move, then one that might be asked to, and so on.
        let gravity = |entry: Entry| match entry {
            Entry::Free(ticks) => (0, ticks),
            Entry::Clearing(_) => (1, 0),
            Entry::Held(other) if self.is_fixed(index, other) => (4, 0),
            Entry::Held(other) => (if self.unit(other).is(flag::STEPPING) { 2 } else { 3 }, 0),
        };
        let mut worst = self.crosser(unit, direction).map_or(Entry::Free(0), Entry::Clearing);
        for tile in self.config.claim(unit.side(), unit.at, direction).tiles().filter(|&tile| !old.contains(tile)) {
            let entry = self.entry_to(tile, new.contains(tile));
            worst = if gravity(entry) > gravity(worst) { entry } else { worst };
        }
        worst
    }

    /// The unit whose diagonal under way this step would cross. Steps that sweep their corners need no such check.
    #[inline]
    pub fn crosser(&self, unit: &Unit, direction: Direction) -> Option<u32> {
        let to = Some(unit.at.step(direction)).filter(|_| direction.is_diagonal())?;
        let corners = [Tile::new(unit.at.x, to.y), Tile::new(to.x, unit.at.y)];
        [0, 1].into_iter().find_map(|side| {
            let index = self.occupant(corners[side])?;
            let other = self.unit(index);
            (other.is(flag::STEPPING) && (other.at, other.from) == (corners[side], corners[1 - side])).then_some(index)
        })
    }

    /// Whether the host is so late to confirm a unit's step that it may never do so. `usual` is how long a step takes.
    #[inline]
    fn is_overdue(&self, unit: &Unit, usual: u32) -> bool {
        let patience = 8 + 2 * i64::from(usual.max(unit.pace.into()));
        self.config.confirmed_steps
            && unit.is(flag::STEPPING)
            && i64::from(self.tick.wrapping_sub(unit.end) as i32) >= patience
    }

    /// Whether `other` is as good as a wall to a unit: it will neither make way nor move on.
    #[inline]
    pub fn is_fixed(&self, index: u32, other: u32) -> bool {
        let (unit, followed, other) = (self.unit(index), other, self.unit(other));
        let is_fixed = if other.is(flag::ATTACKING | flag::HOLDING) {
            true
        } else if other.is(flag::STEPPING) {
            self.is_overdue(other, unit.end.wrapping_sub(unit.start))
        } else {
            // Of two foes face to face, one gives up first, so that they do not both go round.
            let patience = if unit.team > other.team { 3 } else { 7 };
            let has_stood_long = || self.tick.wrapping_sub(other.end) >= patience as u32 + 4 * u32::from(other.pace);
            other.team != unit.team && (self.is_parked(other) || self.quiet(other) >= patience || has_stood_long())
        };
        is_fixed && (unit.task() != Task::Follow || unit.target[0] != followed)
    }

    /// Whether a unit will stay where it is until something happens.
    #[inline]
    pub fn is_parked(&self, unit: &Unit) -> bool {
        unit.aside.is_empty()
            && !unit.is_bound()
            && (unit.guide() != Guide::None || !unit.is(flag::OPEN) || unit.is(flag::ASLEEP | flag::RESTING))
            && !(unit.is(flag::OPEN) && unit.at == unit.place && unit.first_waypoint != 0 && !unit.is(flag::CUT_OFF))
    }

    /// The ticks since a unit, or anyone that it waits for, last moved.
    #[inline]
    pub fn quiet(&self, unit: &Unit) -> i32 {
        self.tick.wrapping_sub(unit.stirred) as i32
    }

    /// The fixed unit that bars a legal step of a unit from any tile.
    #[inline]
    pub fn barrier(&self, index: u32, from: Tile, direction: Direction) -> Option<u32> {
        let claim = self.config.claim(self.unit(index).side(), from, direction);
        self.find_in(index, claim, |other, _| self.is_fixed(index, other))
    }
}
