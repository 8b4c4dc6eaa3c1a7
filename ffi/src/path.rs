//! Reading a path.

use bytemuck::must_cast_slice;
use giveway::Path;

use crate::goal::gw_extra_cost;
use crate::grid::gw_grid;
use crate::object::hold;
use crate::pointer::{List, array, input};
use crate::status::{Result, answer, gw_status};
use crate::tile::{gw_tile, gw_walker};

/// A path, held as its turning points. They are in the finder's memory, and last until its next search.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct gw_path {
    /// The start, each tile where the direction changes, and the end.
    pub turns: *const gw_tile,
    /// How many there are. Zero if there is no path.
    pub turn_count: usize,
    /// The sum of its steps' costs.
    pub cost: u64,
}

impl From<Path<'_>> for gw_path {
    #[inline]
    fn from(path: Path<'_>) -> Self {
        Self { turns: path.turns().as_ptr().cast(), turn_count: path.turns().len(), cost: path.cost() }
    }
}

unsafe fn view<'a>(path: *const gw_path) -> Result<Path<'a>> {
    let gw_path { turns, turn_count, cost } = unsafe { input(path) }?;
    Ok(Path::new(must_cast_slice(unsafe { array(turns, turn_count) }?), cost))
}

/// The number of steps.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_path_steps(path: *const gw_path) -> usize {
    unsafe { view(path) }.map_or(0, Path::steps)
}

/// The length in tiles, whatever the ground costs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_path_length(path: *const gw_path) -> f32 {
    unsafe { view(path) }.map_or(0.0, Path::length)
}

/// Lists every tile, from the start to the end.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_path_tiles(
    path: *const gw_path,
    tiles: *mut gw_tile,
    capacity: usize,
    count: *mut usize,
) -> gw_status {
    answer(|| unsafe { Ok(List::new(tiles, capacity, count)?.fill(view(path)?.tiles())) })
}

/// Lists the waypoints of the path pulled tight, into lines at any angle that are clear for `walker` and cross no
/// dearer ground. The optional `extra_cost` counts as dearer ground too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_path_smooth(
    path: *const gw_path,
    grid: *const gw_grid,
    walker: gw_walker,
    extra_cost: *const gw_extra_cost,
    waypoints: *mut gw_tile,
    capacity: usize,
    count: *mut usize,
) -> gw_status {
    answer(|| unsafe {
        let extra = if extra_cost.is_null() { None } else { input(extra_cost)?.function() };
        let (grid, list) = (hold(grid, extra.is_some())?, List::new(waypoints, capacity, count)?);
        grid.0.map().check_walker(walker.into())?;
        let mut smoothed = view(path)?.smoothed(grid.0.map(), walker.into());
        if let Some(extra) = &extra {
            smoothed = smoothed.with_extra_cost(extra);
        }
        Ok(list.fill(smoothed))
    })
}
