//! Lane offsets at corners.
//!
//! Shortest routes all touch the same corners, from both directions, so a large crowd would jam there with open ground
//! beside it. Instead each unit rounds a corner in a lane of its own, and keeps to the right.

use super::GridFloor;
use super::line::is_direct;
use crate::crowd::base::space::{Body, Pose, Space};
use crate::crowd::on_grid::space::OnGrid;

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
    pub fn of(floor: &GridFloor<'_, '_>, index: u32) -> Option<Self> {
        // The units that pass a corner in a step's time grow with their number, and fall with the length of their ways.
        let (side, grid) = (floor.units[index].body.side(), floor.space.map.config());
        let units = floor.agenda.state.active * u32::from(side);
        let lanes = (units * 3 / 2).checked_div((grid.width + grid.height).into())?.min(MOST_LANES) as u16;
        let (width, lane) = (2 * lanes * u16::from(side), (index.wrapping_mul(0x9E37_79B1) >> 24) as u8);
        (units >= FEWEST_UNITS && lanes > 1).then_some(Self { width, lane })
    }

    /// A tile to turn at in place of `corner`, with direct lines from `before` and on to `after`. Adds the tiles that
    /// it reads to `looked_at`.
    pub fn round(
        self,
        space: OnGrid<'_>,
        body: Body,
        [before, corner, after]: [Pose; 3],
        looked_at: &mut u32,
    ) -> Option<Pose> {
        let offset =
            |to: Pose| [i32::from(to.low) - i32::from(before.low), i32::from(to.high) - i32::from(before.high)];
        let ([dx, dy], [x, y]) = (offset(after), offset(corner));
        // Outward is square to the chord, on the corner's side of it. A turn to the left has the corner on its right.
        let side = (dx * y - dy * x).signum();
        let length = (dx * dx + dy * dy).unsigned_abs().isqrt() as i32;
        let shift = |along: i32, tiles: u16| {
            (2 * side * along * i32::from(tiles) + length).checked_div_euclid(2 * length).unwrap_or(0) as i16
        };
        let outward = |tiles| Pose {
            low: corner.low.wrapping_add_signed(shift(-dy, tiles)),
            high: corner.high.wrapping_add_signed(shift(dx, tiles)),
        };
        if side == 0 {
            return None;
        }
        let room = 1 + (1..self.width).take_while(|&tiles| space.fits(outward(tiles), body)).count() as u32;
        *looked_at += room;
        let lane = u32::from(self.lane);
        let tiles = (room * if side > 0 { 256 + lane } else { lane } / 512) as u16;
        let mut tries =
            core::iter::successors(Some(tiles), |tiles| Some(tiles / 2)).take_while(|&tiles| tiles > 0).map(outward);
        tries.find(|&tile| {
            is_direct(space, body, before, tile, looked_at) && is_direct(space, body, tile, after, looked_at)
        })
    }
}
