//! Questions about a tile map.

use giveway::Map;
use giveway::grid::Direction;

use crate::grid::{gw_grid, gw_grid_def};
use crate::object::read;
use crate::pointer::Output;
use crate::status::{Result, answer, choose, gw_status};
use crate::tile::{gw_direction, gw_tile, gw_walker};

/// Borrows a map for a call without callbacks.
#[inline]
pub(crate) unsafe fn map<'a>(grid: *const gw_grid) -> Result<Map<'a>> {
    unsafe { read(grid) }.map(|grid| grid.0.map())
}

/// The settings that the map was made with.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_grid_get_def(grid: *const gw_grid, def: *mut gw_grid_def) -> gw_status {
    answer(|| unsafe {
        Output::new(def)?.set(map(grid)?.config().into());
        Ok(())
    })
}

/// Counts the edits that changed something.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_grid_version(grid: *const gw_grid) -> u64 {
    unsafe { map(grid) }.map_or(0, Map::version)
}

/// Whether searches now use the map's index.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_grid_is_indexed(grid: *const gw_grid) -> bool {
    unsafe { map(grid) }.is_ok_and(Map::is_indexed)
}

/// Whether `tile` is a wall. It is true off the map, and for a bad handle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_grid_is_wall(grid: *const gw_grid, tile: gw_tile) -> bool {
    unsafe { map(grid) }.map_or(true, |map| map.is_wall(tile.into()))
}

/// The kind of terrain on `tile`, or under its wall.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_grid_terrain(grid: *const gw_grid, tile: gw_tile) -> u8 {
    unsafe { map(grid) }.map_or(0, |map| map.terrain(tile.into()))
}

/// The weight of a kind of terrain for a class, or zero if it is banned or unknown.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_grid_weight(grid: *const gw_grid, movement_class: u8, kind: u8) -> u8 {
    unsafe { map(grid) }.ok().and_then(|map| map.weight(movement_class, kind)).unwrap_or(0)
}

/// Whether every tile under `walker` at `tile` is open to it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_grid_fits(grid: *const gw_grid, tile: gw_tile, walker: gw_walker) -> bool {
    unsafe { map(grid) }.is_ok_and(|map| map.fits(tile.into(), walker.into()))
}

/// The cost of a step from `tile`, or zero if `walker` may not take it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_grid_step_cost(
    grid: *const gw_grid,
    tile: gw_tile,
    direction: gw_direction,
    walker: gw_walker,
) -> u32 {
    match (unsafe { map(grid) }, choose(&Direction::ALL, direction)) {
        (Ok(map), Ok(direction)) if map.moves(tile.into(), walker.into()) & direction.bit() != 0 => {
            map.step_cost(tile.into(), direction, walker.into())
        }
        _ => 0,
    }
}

/// The cost of so many straight steps across ground of weight 1. Divide a cost by that of one step to get tiles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_grid_cost_of(grid: *const gw_grid, steps: u32) -> u64 {
    unsafe { map(grid) }.map_or(0, |map| map.cost_of(steps))
}

/// A cost that no path of `walker` between the tiles is below.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_grid_estimate(grid: *const gw_grid, from: gw_tile, to: gw_tile, walker: gw_walker) -> u64 {
    let known = unsafe { map(grid) }.ok().filter(|map| map.check_walker(walker.into()).is_ok());
    known.map_or(0, |map| map.estimate(from.into(), to.into(), walker.into()))
}

/// Whether no wall stands on the line between the centres of two tiles. The two ends may be walls.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_grid_has_sight(grid: *const gw_grid, from: gw_tile, to: gw_tile) -> bool {
    unsafe { map(grid) }.is_ok_and(|map| map.has_sight(from, to))
}

/// Whether the whole square of `walker` can slide straight from one tile to the other, over open tiles only.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_grid_is_clear(grid: *const gw_grid, from: gw_tile, to: gw_tile, walker: gw_walker) -> bool {
    unsafe { map(grid) }.is_ok_and(|map| map.is_clear(from, to, walker.into()))
}
