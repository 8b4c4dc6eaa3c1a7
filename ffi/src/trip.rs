//! Paths to any goal.

use core::ptr;

use giveway::{Map, Trip};

use crate::finder::gw_finder;
use crate::goal::{gw_extra_cost, gw_goal};
use crate::grid::gw_grid;
use crate::object::{hold, lock};
use crate::path::gw_path;
use crate::pointer::{Output, input};
use crate::regions::gw_regions;
use crate::status::{Answer, Result, answer, gw_status};
use crate::tile::{gw_default_walker, gw_tile, gw_walker};

/// A request for a cheapest path to any goal. Start from `gw_default_trip`.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct gw_trip {
    /// Where the path starts. It may be in a wall, which the path then steps out of.
    pub start: gw_tile,
    /// Who walks it.
    pub walker: gw_walker,
    /// Whether to answer an unreachable goal with `GW_PARTIAL` and a path to the nearest reachable tile.
    pub or_nearest: bool,
    /// Where it may end.
    pub goal: gw_goal,
    /// Danger, or anything else to keep away from.
    pub extra_cost: gw_extra_cost,
    /// Optional: while they are fresh, they answer `GW_UNREACHABLE` without a search.
    pub regions: *const gw_regions,
}

unsafe fn on_trip<A: Answer>(
    finder: *mut gw_finder,
    grid: *const gw_grid,
    trip: *const gw_trip,
    body: impl FnOnce(&mut gw_finder, Map<'_>, Trip<'_>) -> Result<A>,
) -> gw_status {
    answer(|| unsafe {
        let gw_trip { start, walker, or_nearest, goal, extra_cost, regions } = input(trip)?;
        let (accepts, extra) = (goal.function(), extra_cost.function());
        let has_callbacks = accepts.is_some() || extra.is_some();
        let grid = hold(grid, has_callbacks)?;

        let mut trip = Trip::new(start, goal.view(accepts.as_ref())?).with_walker(walker.into());
        if or_nearest {
            trip = trip.or_nearest();
        }
        if let Some(extra) = &extra {
            trip = trip.with_extra_cost(extra);
        }
        let held;
        if !regions.is_null() {
            held = hold(regions, has_callbacks)?;
            trip = trip.with_regions(&held.0);
        }
        body(&mut *lock(finder)?, grid.0.map(), trip)
    })
}

/// A trip for a one-tile walker of class 0.
#[unsafe(no_mangle)]
pub extern "C" fn gw_default_trip(start: gw_tile, goal: gw_goal) -> gw_trip {
    let (walker, extra_cost) = (gw_default_walker(), gw_extra_cost::NONE);
    gw_trip { start, walker, or_nearest: false, goal, extra_cost, regions: ptr::null() }
}

/// Answers `trip` in one call. The optional `path` is empty unless the answer is `GW_OK` or `GW_PARTIAL`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_finder_route(
    finder: *mut gw_finder,
    grid: *const gw_grid,
    trip: *const gw_trip,
    path: *mut gw_path,
) -> gw_status {
    unsafe {
        on_trip(finder, grid, trip, |finder, map, trip| {
            let path = Output::optional(path)?;
            let status = finder.0.route(map, trip)?;
            finder.report(status, path)
        })
    }
}

/// Drops any earlier search and sets up `trip`, for `gw_finder_resume_route`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_finder_begin_route(
    finder: *mut gw_finder,
    grid: *const gw_grid,
    trip: *const gw_trip,
) -> gw_status {
    unsafe { on_trip(finder, grid, trip, |finder, map, trip| Ok(finder.0.begin_route(map, trip)?)) }
}

/// As `gw_finder_resume`, given the same `trip` in every slice.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_finder_resume_route(
    finder: *mut gw_finder,
    grid: *const gw_grid,
    trip: *const gw_trip,
    budget: u64,
    path: *mut gw_path,
) -> gw_status {
    unsafe {
        on_trip(finder, grid, trip, |finder, map, trip| {
            let path = Output::optional(path)?;
            let status = finder.0.resume_route(map, trip, budget);
            finder.report(status, path)
        })
    }
}
