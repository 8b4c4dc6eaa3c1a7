//! Lane offsets at corners.
//!
//! Shortest routes all touch the same corners, from both directions, so a large crowd would jam there with open ground
//! beside it. Instead each unit rounds a corner in a lane of its own, and keeps to the right.

use super::*;

/// With fewer units on their way, stepping round each other is enough.
const FEWEST_UNITS: u32 = 256;

/// The most lanes each way. More would add more steps than they save.
const MOST_LANES: u32 = 20;

/// How far from corners one unit keeps.
#[derive(Clone, Copy)]
pub struct Lane {
    /// The most tiles that the traffic of both directions spreads over.
    pub width: u16,
    /// Where the unit is in its half of those, in 256ths.
    lane: u8,
}

impl Lane {
    /// The lane for a unit's new route, if the traffic calls for one.
    pub fn of(floor: &Floor<'_, '_>, index: u32) -> Option<Self> {
        // The units that pass a corner in a step's time grow with their number, and fall with the length of their ways.
        let (side, grid) = (floor.units[index].body.side(), floor.space.map.config());
        let units = floor.agenda.state.active * u32::from(side);
        let lanes = (units * 3 / 2).checked_div((grid.width + grid.height).into())?.min(MOST_LANES) as u16;
        let (width, lane) = (2 * lanes * u16::from(side), (index.wrapping_mul(0x9E37_79B1) >> 24) as u8);
        (units >= FEWEST_UNITS && lanes > 1).then_some(Self { width, lane })
    }

    /// A tile to turn at in place of `corner`, with direct lines from `before` and on to `after`.
    pub fn round(self, ruler: &mut Ruler<'_>, [before, corner, after]: [Pose; 3]) -> Option<Pose> {
        let ([dx, dy], [x, y]) = (offset(before, after), offset(before, corner));
        // Outward is square to the chord, on the corner's side of it. A turn to the left has the corner on its right.
        let side = Some((dx * y - dy * x).signum()).filter(|&side| side != 0)?;
        let (length, Tile { x, y }) = ((dx * dx + dy * dy).unsigned_abs().isqrt() as i32, corner.tile());
        let shift = |place: u16, along: i32, tiles: u16| {
            let shift = (2 * side * along * i32::from(tiles) + length).checked_div_euclid(2 * length);
            place.wrapping_add_signed(shift.unwrap_or(0) as i16)
        };
        let outward = |tiles| Pose::at(shift(x, -dy, tiles), shift(y, dx, tiles));
        let room = 1 + (1..self.width).take_while(|&tiles| ruler.space.fits(outward(tiles), ruler.body)).count() as u32;
        ruler.looked_at += room;
        let tiles = (room * (u32::from(self.lane) + if side > 0 { 256 } else { 0 }) / 512) as u16;
        let mut tries = (0..tiles.bit_width()).map(|halvings| outward(tiles >> halvings));
        tries.find(|&tile| ruler.is_direct(before, tile) && ruler.is_direct(tile, after))
    }
}
