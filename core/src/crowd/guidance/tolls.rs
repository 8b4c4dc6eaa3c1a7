//! What a fleet expects of its traffic: a toll on each step, which rises with the queues and the oncoming units there.
//!
//! Tolls fade, so they tell of the last sixty ticks or so. Units shun steps against the flow, which strengthens the
//! flow, until aisles and doors are used one way. A small fixed toll suggests which way, until traffic says otherwise.

use crate::crowd::unit::flag;
use crate::crowd::world::World;
use crate::grid::{Direction, Tile};

/// Fewer units than this hardly meet, and keep to shortest ways.
pub const THRONG: u32 = 32;

/// What one event adds to a toll, in 256ths of the costs of fields: a tick of standing on the tile, a step onto it, a
/// step the other way, and a plan to take one.
const STANDING: u16 = 85;
const PASSING: u16 = 43;
const ONCOMING: u16 = 256;
const INTENDED: u16 = 500;

/// The fixed toll of a step against its lane, in the costs of fields.
const WRONG_WAY: u32 = 5;

/// Every so many ticks, a toll loses that fraction of itself.
const FADING: u16 = 8;

/// Tiles faded for one unit of work.
const CHEAP_TILES: usize = 64;

/// The most that a step is charged, so that neighbours in a field differ by less than half a byte's range.
pub const MAX_TOLL: u32 = 120;

/// The tolls for entering a tile from each of its sides.
pub type Tolls = [u16; 4];

/// Whether a straight step keeps to its row's or column's lane. Lanes alternate, so that opposing flows keep apart.
#[inline]
pub const fn is_in_lane(tile: Tile, direction: Direction) -> bool {
    match direction {
        Direction::East => tile.y & 1 == 1,
        Direction::West => tile.y & 1 == 0,
        Direction::North => tile.x & 1 == 1,
        Direction::South => tile.x & 1 == 0,
        _ => true,
    }
}

/// The toll for a step onto `tile`, which has these `tolls`, in the costs of fields. With strict spacing the fixed part
/// would do more harm among obstacles than good in the open.
#[inline]
pub fn toll(tolls: Tolls, tile: Tile, direction: Direction, is_strict: bool) -> u32 {
    let traffic = u32::from(tolls[direction.opposite() as usize % 4] >> 8);
    (traffic + WRONG_WAY * u32::from(!is_strict & !is_in_lane(tile, direction))).min(MAX_TOLL)
}

impl World<'_> {
    /// Whether units are routed by traffic now.
    #[inline]
    pub fn is_thronged(&self) -> bool {
        self.config.flow_fields() > 0 && self.state.active >= THRONG
    }

    /// Counts a step against those who would take it the other way.
    fn oppose(&mut self, from: Tile, direction: Direction, amount: u16) {
        let toll = &mut self.tolls[self.config.cell(from)][direction as usize % 4];
        *toll = toll.saturating_add(amount);
    }

    /// Notes a step that a unit means to take.
    pub(super) fn intend(&mut self, from: Tile, direction: Direction) {
        self.oppose(from, direction, INTENDED);
    }

    /// Fades a share of the tolls. False if that would take the work past `limit`.
    pub(super) fn fade_tolls(&mut self, limit: u32) -> bool {
        let share = self.tolls.len().div_ceil(FADING.into());
        let work = (share / CHEAP_TILES) as u32;
        if self.state.work.saturating_add(work) > limit {
            return false;
        }
        let turn = self.state.tick % u32::from(FADING);
        for toll in self.tolls.chunks_mut(share).nth(turn as usize).unwrap_or_default().as_flattened_mut() {
            *toll -= toll.div_ceil(FADING);
        }
        self.charge(work.into());
        true
    }

    /// Adds this tick's steps and waits to the tolls.
    pub fn survey_traffic(&mut self) {
        if !self.is_thronged() {
            return;
        }
        self.state.flows.has_tolls = 1;
        for place in 0..self.state.active as usize {
            let (tick, unit) = (self.state.tick, &self.units[self.active[place] as usize]);
            let has_set_out = unit.is(flag::STEPPING) && unit.start == tick;
            if !has_set_out && (unit.is(flag::STEPPING) || !unit.is_bound()) {
                continue;
            }
            let (from, facing) = (unit.from, Direction::from_index(unit.facing));
            let amount = if has_set_out { PASSING } else { STANDING };
            let tolls = &mut self.tolls[self.config.cell(unit.at)];
            *tolls = tolls.map(|toll| toll.saturating_add(amount));
            if has_set_out {
                self.oppose(from, facing, ONCOMING);
            }
        }
    }
}
