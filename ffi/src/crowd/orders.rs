//! Giving orders, and asking where units mean to go.

use core::ptr;

use bytemuck::must_cast_slice;
use giveway::crowd::{Crowd, Order};
use giveway::grid::{Delegate, Map, Tile, Walker};

use super::{gw_crowd, gw_unit};
use crate::finder::gw_finder;
use crate::grid::gw_grid;
use crate::map::map;
use crate::object::{Block, read, write};
use crate::path::gw_path;
use crate::pointer::{List, Output, array, input};
use crate::status::{GW_ERROR_BAD_ENUM, Refusal, Result, answer, gw_status};
use crate::tile::{gw_rect, gw_tile};

/// Which fields of an order count: one of `GW_ORDER_*`.
pub type gw_order_kind = u8;
/// None.
pub const GW_ORDER_STOP: gw_order_kind = 0;
/// None.
pub const GW_ORDER_HOLD: gw_order_kind = 1;
/// `tile`.
pub const GW_ORDER_GO_TO: gw_order_kind = 2;
/// `tile` and `range`.
pub const GW_ORDER_WITHIN: gw_order_kind = 3;
/// `tiles` and `tile_count`.
pub const GW_ORDER_NEAREST: gw_order_kind = 4;
/// `leader` and `range`.
pub const GW_ORDER_FOLLOW: gw_order_kind = 5;
/// `area`.
pub const GW_ORDER_LEAVE: gw_order_kind = 6;

/// What a unit is to do. Make one with a `gw_order_*` function.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct gw_order {
    /// Which of the other fields count.
    pub kind: gw_order_kind,
    /// In tiles.
    pub range: u16,
    /// Where to go.
    pub tile: gw_tile,
    /// What to leave.
    pub area: gw_rect,
    /// Whom to follow.
    pub leader: gw_unit,
    /// The tiles to choose from.
    pub tiles: *const gw_tile,
    /// How many there are.
    pub tile_count: usize,
}

impl gw_order {
    unsafe fn view<'a>(self) -> Result<Order<'a>> {
        let Self { kind, range, tile, area, leader, tiles, tile_count } = self;
        Ok(match kind {
            GW_ORDER_STOP => Order::Stop,
            GW_ORDER_HOLD => Order::Hold,
            GW_ORDER_GO_TO => Order::GoTo(tile.into()),
            GW_ORDER_WITHIN => Order::Within { tile: tile.into(), range },
            GW_ORDER_NEAREST => Order::Nearest(must_cast_slice(unsafe { array(tiles, tile_count) }?)),
            GW_ORDER_FOLLOW => Order::Follow { unit: leader.into(), range },
            GW_ORDER_LEAVE => Order::Leave(area.into()),
            _ => return Err(Refusal(GW_ERROR_BAD_ENUM)),
        })
    }
}

/// Drop every order and become idle, at the end of any step under way.
#[unsafe(no_mangle)]
pub extern "C" fn gw_order_stop() -> gw_order {
    let (tile, area, leader) = Default::default();
    gw_order { kind: GW_ORDER_STOP, range: 0, tile, area, leader, tiles: ptr::null(), tile_count: 0 }
}

/// Stop, and make way for nobody until the next order.
#[unsafe(no_mangle)]
pub extern "C" fn gw_order_hold() -> gw_order {
    gw_order { kind: GW_ORDER_HOLD, ..gw_order_stop() }
}

/// Go to a tile. Units whose last goal is the same tile are a group, and each takes a place of its own round it.
#[unsafe(no_mangle)]
pub extern "C" fn gw_order_go_to(tile: gw_tile) -> gw_order {
    gw_order { kind: GW_ORDER_GO_TO, tile, ..gw_order_stop() }
}

/// Go to the nearest free tile within `range` tiles of `tile`, by straight line.
#[unsafe(no_mangle)]
pub extern "C" fn gw_order_within(tile: gw_tile, range: u16) -> gw_order {
    gw_order { kind: GW_ORDER_WITHIN, tile, range, ..gw_order_stop() }
}

/// Go to whichever of up to 64 tiles is the nearest by walking. The order points at the array until it is given.
#[unsafe(no_mangle)]
pub extern "C" fn gw_order_nearest(tiles: *const gw_tile, tile_count: usize) -> gw_order {
    gw_order { kind: GW_ORDER_NEAREST, tiles, tile_count, ..gw_order_stop() }
}

/// Keep within `range` tiles of another unit, or beside it, until that is removed.
#[unsafe(no_mangle)]
pub extern "C" fn gw_order_follow(leader: gw_unit, range: u16) -> gw_order {
    gw_order { kind: GW_ORDER_FOLLOW, leader, range, ..gw_order_stop() }
}

/// Go to the nearest free tile outside an area.
#[unsafe(no_mangle)]
pub extern "C" fn gw_order_leave(area: gw_rect) -> gw_order {
    gw_order { kind: GW_ORDER_LEAVE, area, ..gw_order_stop() }
}

/// Replaces the orders and waypoints of all these units, or of none. Repeating a unit's only order changes nothing
/// while it is on its way or has met it, or while another unit stays on its goal.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_crowd_order(
    crowd: *mut gw_crowd,
    units: *const gw_unit,
    count: usize,
    order: *const gw_order,
) -> gw_status {
    answer(|| unsafe { Ok(write(crowd)?.0.order_all(must_cast_slice(array(units, count)?), input(order)?.view()?)?) })
}

/// Gives one unit the order of `gw_order_go_to`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_crowd_go_to(crowd: *mut gw_crowd, unit: gw_unit, goal: gw_tile) -> gw_status {
    answer(|| Ok(unsafe { write(crowd) }?.0.order(unit.into(), Order::GoTo(goal.into()))?))
}

/// Adds a goal for a unit to go on to, once it has finished its order and earlier waypoints.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_crowd_queue(crowd: *mut gw_crowd, unit: gw_unit, goal: gw_tile) -> gw_status {
    answer(|| Ok(unsafe { write(crowd) }?.0.queue(unit.into(), goal.into())?))
}

/// Sends away each unit of `team` in `area` that has no open order and is free to move. The optional `count` is theirs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_crowd_clear_area(
    crowd: *mut gw_crowd,
    area: gw_rect,
    team: u8,
    count: *mut usize,
) -> gw_status {
    answer(|| unsafe {
        Output::optional(count)?.set(write(crowd)?.0.clear_area(area.into(), team)?);
        Ok(())
    })
}

/// Says whether units may stay on these tiles. Where they may not, they still walk across and wait in traffic.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_crowd_set_parking(crowd: *mut gw_crowd, area: gw_rect, allowed: bool) -> gw_status {
    answer(|| Ok(unsafe { write(crowd) }?.0.set_parking(area.into(), allowed)?))
}

/// Whether units may stay on a tile.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_crowd_may_park(crowd: *const gw_crowd, tile: gw_tile) -> bool {
    unsafe { read(crowd) }.is_ok_and(|crowd| crowd.0.may_park(tile.into()))
}

/// Lists the tiles that a unit means to walk through after its present one, as far as they are planned.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_crowd_path(
    crowd: *const gw_crowd,
    grid: *const gw_grid,
    unit: gw_unit,
    tiles: *mut gw_tile,
    capacity: usize,
    count: *mut usize,
) -> gw_status {
    answer(|| unsafe { Ok(List::new(tiles, capacity, count)?.fill(read(crowd)?.0.path(map(grid)?, unit.into())?)) })
}

/// Lists the goals that a unit will go on to after its present order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_crowd_waypoints(
    crowd: *const gw_crowd,
    unit: gw_unit,
    tiles: *mut gw_tile,
    capacity: usize,
    count: *mut usize,
) -> gw_status {
    answer(|| unsafe { Ok(List::new(tiles, capacity, count)?.fill(read(crowd)?.0.waypoints(unit.into())?)) })
}

/// Searches from where a unit stands, steered by one of the crowd's delegates.
unsafe fn steer<'a, D: Delegate>(
    finder: *mut gw_finder,
    grid: *const gw_grid,
    crowd: *const gw_crowd,
    unit: gw_unit,
    path: *mut gw_path,
    delegate: impl FnOnce(&'a Crowd<Block>, Map<'a>) -> Result<D>,
) -> gw_status {
    answer(|| unsafe {
        let (finder, map, crowd, path) = (write(finder)?, map(grid)?, &read(crowd)?.0, Output::optional(path)?);
        let info = crowd.unit(unit.into())?;
        let walker = Walker { class: info.class, size: info.size };
        let status = finder.0.find_with(map, info.tile, walker, &delegate(crowd, map)?)?;
        finder.report(status, path)
    })
}

/// Finds the way that a unit would take round the others to `goal`. It gives no order. `path` is optional.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_finder_move_to(
    finder: *mut gw_finder,
    grid: *const gw_grid,
    crowd: *const gw_crowd,
    unit: gw_unit,
    goal: gw_tile,
    path: *mut gw_path,
) -> gw_status {
    unsafe {
        steer(finder, grid, crowd, unit, path, |crowd, map| {
            let goal = Some(Tile::from(goal)).filter(|&goal| map.contains(goal)).ok_or(giveway::Error::OffMap)?;
            Ok(crowd.move_to(map, unit.into(), goal)?)
        })
    }
}

/// Finds the way that a unit would take out of the way of `other`. It gives no order. `path` is optional.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_finder_move_away(
    finder: *mut gw_finder,
    grid: *const gw_grid,
    crowd: *const gw_crowd,
    unit: gw_unit,
    other: gw_unit,
    path: *mut gw_path,
) -> gw_status {
    unsafe { steer(finder, grid, crowd, unit, path, |crowd, map| Ok(crowd.move_away(map, unit.into(), other.into())?)) }
}
