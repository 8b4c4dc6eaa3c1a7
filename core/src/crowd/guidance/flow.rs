//! Flow fields: a unit's costs to its goal with the [tolls](super::tolls) counted in, in a byte a tile.
//!
//! One takes the place of a unit's bit field when the budget has work to spare, and is renewed as traffic shifts.

use core::ops::Range;

use super::links::LINK_SHIFT;
use super::tolls::{MAX_TOLL, Tolls, toll};
use super::{Links, STRAIGHT, Stock};
use crate::crowd::CrowdConfig;
use crate::crowd::record::record;
use crate::crowd::unit::{Guide, Unit, flag, later};
use crate::crowd::world::World;
use crate::grid::{Direction, Map, Tile};
use crate::memory::{CarverMut, total, words_for};

/// A cell is zero off the field, and otherwise one more than its cost modulo this.
const MODULUS: i32 = 255;

/// A field covers the ways that cost up to this much more than the best.
const MARGIN: u32 = 80;

/// A step that costs no more than this above the best will do as well.
const SLACK: i32 = 2;

/// The ticks that a round of renewals takes. No unit has two searches in half that time.
const LIFE: u32 = 200;

/// Tiles searched, and tiles cleared and copied, for one unit of work.
const CHEAP_TILES: u32 = 4;
const COPIED_TILES: usize = 1024;

/// More than the rank of a tile can exceed its neighbour's.
const BUCKETS: usize = (2 * STRAIGHT + MAX_TOLL).next_power_of_two() as usize;

record! {
    /// How the routing by traffic stands.
    pub struct Flows {
        /// Where the round of fields goes on.
        next: u32,
        /// Whether any toll may be above zero.
        pub has_tolls: u32,
    }
}

record! {
    /// What is known of the flow field that goes with a bit field.
    pub struct FlowSlot {
        /// The first cell that means anything, and the one after the last.
        span: [u32; 2],
        /// The tick on which to search again.
        due: u32,
    }
}

impl FlowSlot {
    pub const fn span(&self) -> Range<usize> {
        self.span[0] as usize..self.span[1] as usize
    }
}

pub const fn flow_search_words(config: &CrowdConfig) -> usize {
    total(&[words_for::<u8>(config.grid.tiles()), config.capacity.frontier as usize])
}

/// One flow field.
#[derive(Clone, Copy)]
pub struct FlowField<'a> {
    /// The cells from `first` on.
    pub cells: &'a [u8],
    pub first: u32,
    pub tolls: &'a [Tolls],
    pub width: u16,
    pub is_strict: bool,
}

impl FlowField<'_> {
    #[inline]
    fn place(&self, tile: Tile) -> usize {
        usize::from(tile.y) * usize::from(self.width) + usize::from(tile.x)
    }

    #[inline]
    fn cell(&self, tile: Tile) -> i32 {
        self.cells.get(self.place(tile).wrapping_sub(self.first as usize)).map_or(0, |&cell| cell.into())
    }

    #[inline]
    pub fn covers(&self, tile: Tile) -> bool {
        self.cell(tile) != 0
    }

    /// How much more it costs to get to the goal after a legal step.
    #[inline]
    pub fn slope(&self, tile: Tile, direction: Direction) -> i32 {
        match (self.cell(tile), self.cell(tile.step(direction))) {
            (0, _) | (_, 0) => MAX_TOLL as i32 / 2,
            (here, there) => {
                let rise = there - here;
                rise - MODULUS * (i32::from(rise > MODULUS / 2) - i32::from(rise < -MODULUS / 2))
            }
        }
    }

    #[inline]
    fn toll(&self, tile: Tile, direction: Direction) -> i32 {
        let next = tile.step(direction);
        self.tolls.get(self.place(next)).map_or(0, |&tolls| toll(tolls, next, direction, self.is_strict) as i32)
    }

    /// Grows with the cost of going on by a legal step at today's toll, within 9 bits.
    #[inline]
    pub fn price(&self, tile: Tile, direction: Direction) -> u32 {
        (self.slope(tile, direction) + self.toll(tile, direction) + MODULUS / 2) as u32
    }

    /// The cheapest of the `legal` steps that lead nearer.
    #[inline(never)]
    pub fn downhill(&self, tile: Tile, legal: u8) -> u8 {
        const NONE: i32 = 1 << 16;
        let prices = [Direction::North, Direction::East, Direction::South, Direction::West].map(|way| {
            let slope = self.slope(tile, way);
            if (legal & way.bit() != 0) & (slope < 0) { slope + self.toll(tile, way) } else { NONE }
        });
        let most = prices.into_iter().fold(NONE / 2, i32::min) + SLACK;
        prices.into_iter().rev().fold(0, |mask, price| mask << 1 | u8::from(price <= most))
    }
}

/// Spreads costs from a unit's place into `cells`, most eagerly toward the unit. Gives the cells written, if it reaches
/// the unit before it runs out of `visits` or of frontier.
fn spread(
    map: Map<'_>,
    unit: &Unit,
    (tolls, is_strict): (&[Tolls], bool),
    cells: &mut [u8],
    mut frontier: Links<'_>,
    visits: &mut u32,
) -> Option<[u32; 2]> {
    let estimate =
        |tile: Tile| STRAIGHT * (u32::from(tile.x.abs_diff(unit.at.x)) + u32::from(tile.y.abs_diff(unit.at.y)));
    let (mut buckets, mut rank, mut last_rank) = ([0; BUCKETS], estimate(unit.place), u32::MAX);
    let (mut first, mut last) = (usize::MAX, 0);
    buckets[rank as usize % BUCKETS] = frontier.put(unit.place.bits().into())?;
    while frontier.stock.taken > 0 && rank <= last_rank && *visits > 0 {
        let Some(tile) = frontier.pop(&mut buckets[rank as usize % BUCKETS]).map(Tile::from_bits) else {
            rank += 1;
            continue;
        };
        let (cell, cost) = (map.index(tile), rank - estimate(tile));
        if cells[cell] != 0 {
            continue;
        }
        cells[cell] = (cost % MODULUS as u32 + 1) as u8;
        (first, last, *visits) = (first.min(cell), last.max(cell), *visits - 1);
        last_rank = if tile == unit.at { rank + MARGIN } else { last_rank };
        let row = usize::from(map.width());
        let unreached = [cell.wrapping_sub(1), cell + row, cell + 1, cell.wrapping_sub(row)]
            .into_iter()
            .fold(0, |mask, next| mask << 1 | u8::from(cells.get(next) == Some(&0)));
        for side in Direction::each(map.moves(tile, unit.walker()) & unreached) {
            let next = tile.step(side);
            let cost = cost + STRAIGHT + toll(tolls[cell], tile, side.opposite(), is_strict);
            let bucket = &mut buckets[(cost + estimate(next)) as usize % BUCKETS];
            *bucket = frontier.put(u64::from(*bucket) << LINK_SHIFT | u64::from(next.bits()))?;
        }
    }
    (last_rank != u32::MAX && *visits > 0).then_some([first as u32, last as u32 + 1])
}

impl World<'_> {
    /// Has the flow field that goes with a new bit field searched for soon.
    #[inline]
    pub(super) fn offer_flow(&mut self, slot: u32) {
        if (slot as usize) < self.config.flow_fields() {
            self.flow_slots[slot as usize] = FlowSlot { span: [0; 2], due: self.state.tick };
        }
    }

    /// Spends the work up to `limit` on flow fields: first for the units that have none, then on renewals.
    pub fn route_by_traffic(&mut self, map: Map<'_>, limit: u32) {
        if !self.is_thronged() || !self.fade_tolls(limit) {
            return;
        }
        self.state.flows.has_tolls = 1;
        let (fresh, start) = (self.state.work, self.state.flows.next);
        let slots = self.state.bit_fields.touched.min(self.flow_slots.len() as u32);
        // Renewals are spread over the ticks, so that units do not all turn to the same empty way at once.
        for (guide, most) in [(Guide::Bits, slots), (Guide::Flow, slots.div_ceil(LIFE))] {
            let mut left = most;
            for slot in (start.min(slots)..slots).chain(0..start.min(slots)) {
                let Some(index) = self.due_owner(slot, guide) else { continue };
                let is_first = self.state.work == fresh;
                if left == 0 || !self.renew_flow(map, index, limit) && self.state.work >= limit && !is_first {
                    break;
                }
                self.flow_slots[slot as usize].due = self.state.tick.wrapping_add(LIFE / 2);
                self.state.flows.next = if guide == Guide::Flow { slot + 1 } else { start };
                left -= 1;
            }
        }
    }

    /// The unit that holds a slot, if it has this kind of field, is simply on its way and is due for a search.
    fn due_owner(&self, slot: u32, guide: Guide) -> Option<u32> {
        let tick = self.state.tick;
        let index = (self.bit_owners[slot as usize] as u32).wrapping_sub(1);
        let unit =
            self.units.get(index as usize).filter(|_| later(self.flow_slots[slot as usize].due, tick) == tick)?;
        let is_plain =
            unit.plan.is_empty() && !unit.is_wary() && !unit.is(flag::KNOTTED | flag::TANGLED | flag::CHOSEN);
        let is_due = unit.guide() == guide && unit.is(flag::OPEN) && unit.is_bound() && is_plain;
        (is_due && !self.has_asked_for_guidance(index)).then_some(index)
    }

    /// Gives a unit a new flow field. False if it keeps the field that it has.
    fn renew_flow(&mut self, map: Map<'_>, index: u32, limit: u32) -> bool {
        let (unit, tiles) = (*self.unit(index), self.tolls.len());
        let overhead = 1 + (tiles / COPIED_TILES) as u32;
        let allowed = limit.saturating_sub(self.state.work).saturating_sub(overhead).saturating_mul(CHEAP_TILES);
        if allowed == 0 {
            self.state.work = self.state.work.max(limit);
            return false;
        }
        let mut scratch = CarverMut::new(self.scratch);
        let (cells, words) = (scratch.take::<u8>(tiles), scratch.take(self.config.capacity.frontier as usize));
        cells.fill(0);
        let (stock, mut visits) = (&mut <Stock as bytemuck::Zeroable>::zeroed(), allowed);
        let span =
            spread(map, &unit, (self.tolls, self.config.is_strict()), cells, Links { words, stock }, &mut visits);
        if let Some(span) = span {
            let slot = &mut self.flow_slots[unit.slot as usize];
            slot.span = span;
            self.flow_cells[unit.slot as usize * tiles..][slot.span()].copy_from_slice(&cells[slot.span()]);
            self.unit_mut(index).guide = Guide::Flow as u8;
            let mut tile = unit.at;
            while let Some(way) =
                Direction::each(self.guides().flow_field(unit.slot).downhill(tile, map.moves(tile, unit.walker())))
                    .next()
            {
                self.intend(tile, way);
                tile = tile.step(way);
            }
        }
        self.charge((overhead + (allowed - visits) / CHEAP_TILES).into());
        span.is_some()
    }
}
