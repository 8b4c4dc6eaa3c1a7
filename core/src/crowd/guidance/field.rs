//! Distance fields that a group shares.

use super::seek::Purpose;
use super::sweep::{area_work, is_closed, rise, rows, tile_work};
use super::{STRAIGHT, step_cost};
use crate::crowd::record::record;
use crate::crowd::unit::Guide;
use crate::crowd::world::World;
use crate::grid::{Direction, HAS_FAST, Map, Rect, Tile, Walker};

record! {
    /// What one of the group fields holds. It is free when it has no users and is not being swept.
    pub struct GroupField {
        /// The cost out to which it was swept.
        pub reach: u64,
        /// The cells that mean anything.
        pub area: Rect,
        pub goal: Tile,
        pub users: u32,
        pub class: u8,
        pub size: u8,
        /// 1 if the map is as it was swept; 2 if it is not, but the field may be joined until the next tick.
        freshness: u8,
        /// Whether it covers every tile that leads to the goal.
        pub is_whole: u8,
        pub unused: u32,
    }
}

impl GroupField {
    pub const fn is_fresh(&self) -> bool {
        self.freshness != 0
    }
}

/// One group field.
#[derive(Clone, Copy)]
pub struct WideField<'a> {
    pub cells: &'a [u16],
    pub width: u16,
    pub area: Rect,
}

impl WideField<'_> {
    #[inline]
    fn cell(&self, tile: Tile) -> Option<u16> {
        let place = usize::from(tile.y) * usize::from(self.width) + usize::from(tile.x);
        self.cells.get(place).copied().filter(|&cell| HAS_FAST && self.area.contains(tile) && is_closed(cell))
    }

    pub fn covers(&self, tile: Tile) -> bool {
        self.cell(tile).is_some()
    }

    /// Those of the `legal` steps that lead nearer at little cost: a swamp is no way round a queue.
    #[inline(never)]
    pub fn cheap_steps(&self, map: Map<'_>, walker: Walker, tile: Tile, legal: u8) -> u8 {
        let Some(here) = self.cell(tile) else { return 0 };
        let slack = (STRAIGHT * u32::from(map.cheapest_weight(walker.class))) as i32;
        let is_cheap = |&way: &Direction| {
            let rise = self.cell(tile.step(way)).map_or(0, |there| rise(here, there));
            rise < 0 && rise + (step_cost(map, tile.step(way), way, walker) as i32) < slack
        };
        Direction::each(legal).filter(is_cheap).fold(0, |mask, way| mask | way.bit())
    }

    /// How much farther from the goal a step leads. Off the field, as much as it costs.
    #[inline]
    pub fn slope(&self, map: Map<'_>, walker: Walker, tile: Tile, direction: Direction) -> i32 {
        match (self.cell(tile), self.cell(tile.step(direction))) {
            (Some(here), Some(there)) => rise(here, there),
            _ => step_cost(map, tile.step(direction), direction, walker) as i32,
        }
    }
}

/// What a group field can do for a unit.
pub enum Sharing {
    Joined,
    /// Ask again once the sweep is done.
    Waiting,
    /// The unit needs guidance of its own.
    Declined,
}

impl World<'_> {
    /// Puts a unit on the field that leads to its place, or has one swept.
    pub(super) fn share_field(&mut self, map: Map<'_>, index: u32) -> Sharing {
        if !HAS_FAST {
            return Sharing::Declined;
        }
        let unit = *self.unit(index);
        let is_sweeping = self.is_sweeping();
        let fits = |field: &GroupField| (field.goal, field.class, field.size) == (unit.place, unit.class, unit.size);
        let slot = self.group_fields.iter().position(fits);
        if let Some(slot) = slot.filter(|&slot| self.group_fields[slot].is_fresh()) {
            if self.guides().group_field(slot).covers(unit.at) {
                self.join_field(index, slot);
                return Sharing::Joined;
            } else if self.group_fields[slot].is_whole != 0 {
                return Sharing::Declined;
            }
        }
        let Some(slot) = slot.or_else(|| self.group_fields.iter().position(|field| field.users == 0)) else {
            return Sharing::Declined;
        };
        if !is_sweeping {
            if !fits(&self.group_fields[slot]) {
                let Walker { class, size } = unit.walker();
                self.group_fields[slot] = GroupField { goal: unit.place, class, size, ..bytemuck::Zeroable::zeroed() };
            }
            let work = self.sweeper().begin(map, unit.place, unit.walker(), 0);
            self.spend(work);
            let sweep = &mut self.state.sweep;
            (sweep.purpose, sweep.slot, sweep.goal, sweep.unit) = (Purpose::Field as u8, slot as u32, unit.at, index);
        }
        Sharing::Waiting
    }

    fn join_field(&mut self, index: u32, slot: usize) {
        self.drop_guidance(index);
        self.group_fields[slot].users += 1;
        let unit = self.unit_mut(index);
        (unit.guide, unit.slot, unit.watch) = (Guide::Group as u8, slot as u32, u32::MAX);
    }

    /// Spreads a group's field some way beyond the member that asked, so that it is likely to hold the others too.
    pub(super) fn sweep_field(&mut self, map: Map<'_>, allowance: u32) {
        let (slot, member) = (self.state.sweep.slot as usize, self.state.sweep.goal);
        let (earlier_reach, mut sweeper) = (self.group_fields[slot].reach, self.sweeper());
        let mut is_whole = None;
        let (mut work, each) = (0u32, tile_work(map, sweeper.sweep.walker()));
        while is_whole.is_none() && work < allowance {
            work = work.saturating_add(each);
            match sweeper.advance::<false>(map, |_| 0, |_, _| false) {
                None => is_whole = Some(true),
                Some((_, cost)) if cost > sweeper.sweep.limit => is_whole = Some(false),
                Some((tile, cost)) if tile == member => {
                    sweeper.sweep.limit = earlier_reach.max(cost + cost / 4 + u64::from(32 * STRAIGHT));
                }
                Some(_) => {}
            }
        }
        self.spend(work.into());
        if let Some(is_whole) = is_whole {
            self.keep_field(map, slot, is_whole);
        }
    }

    fn keep_field(&mut self, map: Map<'_>, slot: usize, is_whole: bool) {
        let sweep = self.state.sweep;
        let cells = &mut self.group_cells[slot * self.sweep_cells.len()..];
        for row in rows(sweep.bounds, map.width()) {
            cells[row.clone()].copy_from_slice(&self.sweep_cells[row]);
        }
        let field = &mut self.group_fields[slot];
        (field.area, field.freshness, field.is_whole) = (sweep.bounds, 1 + sweep.is_outdated, is_whole.into());
        field.reach = if is_whole { 0 } else { sweep.limit };
        // The unit that asked is served first, or a group of another kind might take the field over unused.
        (self.state.sweep.purpose, self.state.next_to_guide) = (Purpose::None as u8, sweep.unit);
        self.spend(2 * area_work(sweep.bounds));
        self.state.changes.has_stale_field |= u32::from(sweep.is_outdated);
    }

    /// Marks what ways opening or closing, or units leaving, have put out of date.
    pub fn disturb_guidance(&mut self, is_eased: bool, is_hindered: bool, is_vacated: bool) {
        let (sweep, is_edited) = (&mut self.state.sweep, is_eased || is_hindered);
        sweep.is_outdated |= u8::from(match Purpose::from_byte(sweep.purpose) {
            Purpose::Field => is_edited,
            Purpose::Detour => is_eased || is_vacated,
            _ => is_eased,
        });
        self.group_fields.iter_mut().for_each(|field| field.freshness &= u8::from(!is_edited));
        self.cache.open_class = self.cache.open_class.filter(|_| !is_edited);
    }
}
