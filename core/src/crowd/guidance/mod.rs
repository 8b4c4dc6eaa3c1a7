//! What leads a unit to its place: a route, a field of its own or its group's field, and the searches that make them.

mod berth;
mod bits;
mod clearance;
mod field;
mod flow;
mod line;
mod links;
mod planner;
mod route;
mod router;
mod seek;
mod sweep;
mod tolls;
mod way;

pub(super) use bits::{Packing, bit_field_words, flood_words, floor_blocks, padded_words};
pub(super) use clearance::{Clearances, Copies};
pub(super) use field::GroupField;
pub(super) use flow::{FlowSlot, Flows, flow_search_words};
pub(super) use links::{Links, MAX_LINKS, Stock, chain};
pub(super) use planner::Arrears;
pub(super) use route::Run;
pub(super) use router::Router;
pub(super) use sweep::{Sweep, rows};
pub(super) use tolls::{THRONG, Tolls, is_in_lane};
pub(super) use way::{Compass, Guides};

use crate::grid::{Direction, Map, Tile, Walker};

/// The cost of a straight step in a field. A diagonal costs 7, which is √2 times that to within 1%.
pub(super) const STRAIGHT: u32 = 5;
const DIAGONAL: u32 = 7;

/// The cost in a field of a step onto `to`.
#[inline]
pub(super) fn step_cost(map: Map<'_>, to: Tile, direction: Direction, walker: Walker) -> u32 {
    (if direction.is_diagonal() { DIAGONAL } else { STRAIGHT }) * u32::from(map.weight_under(to, walker))
}

/// The cost in a field of crossing open ground of weight 1.
#[inline]
pub(super) fn distance(map: Map<'_>, from: Tile, to: Tile) -> u32 {
    let (dx, dy) = (u32::from(from.x.abs_diff(to.x)), u32::from(from.y.abs_diff(to.y)));
    dx.max(dy) * STRAIGHT + dx.min(dy) * if map.rules().diagonals { DIAGONAL - STRAIGHT } else { STRAIGHT }
}

/// Grows with the angle between a step from `tile` and the straight line to `aim`, within 12 bits.
#[inline]
pub(super) fn slant(tile: Tile, direction: Direction, aim: Tile) -> u32 {
    let (dx, dy) = direction.offset();
    let along =
        i32::from(dx) * (i32::from(aim.x) - i32::from(tile.x)) + i32::from(dy) * (i32::from(aim.y) - i32::from(tile.y));
    let scale = if direction.is_diagonal() { 724 } else { 1024 };
    (2048 - along * scale / (i32::from(tile.chebyshev(aim)) + 1)) as u32
}

/// The first of `ways` with the least rank, of those that have one. It takes far less stack than `min_by_key`.
#[inline]
pub(super) fn best_of<K: Ord>(ways: u8, rank: impl Fn(Direction) -> Option<K>) -> Option<Direction> {
    let (mut least, mut best) = (None, None);
    for way in Direction::each(ways) {
        if let Some(rank) = rank(way)
            && least.as_ref().is_none_or(|least| rank < *least)
        {
            (least, best) = (Some(rank), Some(way));
        }
    }
    best
}
