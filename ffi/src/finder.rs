//! Shortest paths across a map: to a tile, or wherever a delegate says.

use core::ffi::c_void;

use giveway::grid::{Delegate, Finder, FinderConfig, Query, Tile};
use giveway::{Error, Status};

use crate::grid::{gw_grid, gw_grid_def};
use crate::map::map;
use crate::object::{Block, Object, hold, init, lock, read, size, write};
use crate::path::gw_path;
use crate::pointer::{Output, input};
use crate::status::{GW_ERROR_NULL, Refusal, Result, answer, gw_status};
use crate::tile::{gw_default_walker, gw_tile, gw_walker};

/// The fixed settings of a finder. Start from `gw_default_finder_def`.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct gw_finder_def {
    /// The largest map that it will search.
    pub grid: gw_grid_def,
    /// A search that reaches more tiles or jump points than this gives `GW_OUT_OF_ROOM`. Zero is no limit.
    pub max_nodes: u32,
    /// Unless zero, a finder for small chips instead: 5 bits a tile, and this many frontier entries of 12 bytes.
    pub compact_frontier: u32,
}

impl gw_finder_def {
    fn config(self) -> Result<FinderConfig> {
        let grid = self.grid.config()?;
        match (self.max_nodes, self.compact_frontier) {
            (0, 0) => Ok(FinderConfig::new(grid)),
            (nodes, 0) => Ok(FinderConfig::limited(grid, nodes)),
            (0, frontier) => Ok(FinderConfig::compact(grid, frontier)),
            _ => Err(Error::BadConfig.into()),
        }
    }
}

/// The scratch memory of one path query at a time.
pub struct gw_finder(pub(crate) Finder<Block>);

impl Object for gw_finder {
    type Def = gw_finder_def;
    const TAG: [u8; 4] = *b"find";

    fn words(def: &gw_finder_def) -> Result<usize> {
        Ok(def.config()?.words())
    }

    fn build(def: &gw_finder_def, block: Block) -> Result<Self> {
        Ok(Self(Finder::new_in(def.config()?, block)?))
    }
}

impl gw_finder {
    #[inline]
    pub(crate) fn report(&self, status: Status, path: Output<gw_path>) -> Result<Status> {
        path.set(self.0.path().into());
        Ok(status)
    }
}

/// A request for a shortest path between two tiles. Start from `gw_default_query`.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct gw_query {
    /// Where the path starts. It may be in a wall, which the path then steps out of.
    pub start: gw_tile,
    /// Where it ends.
    pub goal: gw_tile,
    /// Who walks it.
    pub walker: gw_walker,
    /// Whether to expand every tile on the way even where jump points would do.
    pub tile_by_tile: bool,
}

impl From<gw_query> for Query {
    #[inline]
    fn from(gw_query { start, goal, walker, tile_by_tile }: gw_query) -> Self {
        Self { walker: walker.into(), tile_by_tile, ..Self::new(start.into(), goal.into()) }
    }
}

/// The four questions that steer a search over tiles, after the map's walls, terrain and move rules. Start from zeroes.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct gw_delegate {
    /// The first argument of each callback.
    pub user: *mut c_void,
    /// Optional: whether a path may enter `tile`.
    pub is_valid: Option<unsafe extern "C" fn(user: *mut c_void, tile: gw_tile) -> bool>,
    /// Whether a path may end on `tile`.
    pub is_destination: Option<unsafe extern "C" fn(user: *mut c_void, tile: gw_tile) -> bool>,
    /// Optional: the cost of a step that the map prices at `listed`.
    pub step_cost: Option<unsafe extern "C" fn(user: *mut c_void, from: gw_tile, to: gw_tile, listed: u32) -> u32>,
    /// Optional: a guess at the cost to the nearest destination. The path is a cheapest one if it is never too high.
    pub estimate: Option<unsafe extern "C" fn(user: *mut c_void, tile: gw_tile) -> u64>,
}

/// A delegate whose callbacks the caller has vouched for.
struct Steering(gw_delegate);

impl Steering {
    unsafe fn new(delegate: *const gw_delegate) -> Result<Self> {
        let delegate = unsafe { input(delegate) }?;
        delegate.is_destination.map(|_| Self(delegate)).ok_or(Refusal(GW_ERROR_NULL))
    }
}

impl Delegate for Steering {
    fn is_valid(&self, tile: Tile) -> bool {
        self.0.is_valid.is_none_or(|ask| unsafe { ask(self.0.user, tile.into()) })
    }

    fn is_destination(&self, tile: Tile) -> bool {
        self.0.is_destination.is_some_and(|ask| unsafe { ask(self.0.user, tile.into()) })
    }

    fn step_cost(&self, from: Tile, to: Tile, listed: u32) -> u32 {
        self.0.step_cost.map_or(listed, |ask| unsafe { ask(self.0.user, from.into(), to.into(), listed) })
    }

    fn keeps_map_costs(&self) -> bool {
        self.0.is_valid.is_none() && self.0.step_cost.is_none()
    }

    fn estimate(&self, tile: Tile) -> u64 {
        self.0.estimate.map_or(0, |ask| unsafe { ask(self.0.user, tile.into()) })
    }
}

/// A finder with room for any query on `grid`, or for a compact map one with twelve entries for each tile of its side.
#[unsafe(no_mangle)]
pub extern "C" fn gw_default_finder_def(grid: gw_grid_def) -> gw_finder_def {
    let sides = u32::from(grid.width) + u32::from(grid.height);
    gw_finder_def { grid, max_nodes: 0, compact_frontier: if grid.compact { 6 * sides } else { 0 } }
}

/// The bytes that `gw_finder_init` needs for `def`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_finder_size(def: *const gw_finder_def, bytes: *mut usize) -> gw_status {
    unsafe { size::<gw_finder>(def, bytes) }
}

/// Makes a finder in `memory`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_finder_init(
    def: *const gw_finder_def,
    memory: *mut c_void,
    bytes: usize,
    finder: *mut *mut gw_finder,
) -> gw_status {
    unsafe { init(def, memory, bytes, finder) }
}

/// A query for a one-tile walker of class 0, by the fastest exact method.
#[unsafe(no_mangle)]
pub extern "C" fn gw_default_query(start: gw_tile, goal: gw_tile) -> gw_query {
    gw_query { start, goal, walker: gw_default_walker(), tile_by_tile: false }
}

/// Searches for a shortest path in one call. The optional `path` is empty unless one was found.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_finder_find(
    finder: *mut gw_finder,
    grid: *const gw_grid,
    query: *const gw_query,
    path: *mut gw_path,
) -> gw_status {
    answer(|| unsafe {
        let (finder, path) = (write(finder)?, Output::optional(path)?);
        let status = finder.0.find(map(grid)?, input(query)?.into())?;
        finder.report(status, path)
    })
}

/// Drops any earlier search and sets up a new one, for `gw_finder_resume`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_finder_begin(
    finder: *mut gw_finder,
    grid: *const gw_grid,
    query: *const gw_query,
) -> gw_status {
    answer(|| unsafe { Ok(write(finder)?.0.begin(map(grid)?, input(query)?.into())?) })
}

/// Searches on for about `budget` units of work, and gives `GW_IN_PROGRESS` if there is more. `path` is optional.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_finder_resume(
    finder: *mut gw_finder,
    grid: *const gw_grid,
    budget: u64,
    path: *mut gw_path,
) -> gw_status {
    answer(|| unsafe {
        let (finder, path) = (write(finder)?, Output::optional(path)?);
        let status = finder.0.resume(map(grid)?, budget);
        finder.report(status, path)
    })
}

/// As `gw_finder_find`, to wherever `delegate` says.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_finder_find_with(
    finder: *mut gw_finder,
    grid: *const gw_grid,
    start: gw_tile,
    walker: gw_walker,
    delegate: *const gw_delegate,
    path: *mut gw_path,
) -> gw_status {
    answer(|| unsafe {
        let (mut finder, grid, path) = (lock(finder)?, hold(grid, true)?, Output::optional(path)?);
        let status = finder.0.find_with(grid.0.map(), start.into(), walker.into(), &Steering::new(delegate)?)?;
        finder.report(status, path)
    })
}

/// As `gw_finder_begin`, for `gw_finder_resume_with`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_finder_begin_with(
    finder: *mut gw_finder,
    grid: *const gw_grid,
    start: gw_tile,
    walker: gw_walker,
) -> gw_status {
    answer(|| unsafe { Ok(write(finder)?.0.begin_with(map(grid)?, start.into(), walker.into())?) })
}

/// As `gw_finder_resume`, steered by the same `delegate` in every slice.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_finder_resume_with(
    finder: *mut gw_finder,
    grid: *const gw_grid,
    delegate: *const gw_delegate,
    budget: u64,
    path: *mut gw_path,
) -> gw_status {
    answer(|| unsafe {
        let (mut finder, grid, path) = (lock(finder)?, hold(grid, true)?, Output::optional(path)?);
        let status = finder.0.resume_with(grid.0.map(), &Steering::new(delegate)?, budget);
        finder.report(status, path)
    })
}

/// Lets a search go on after `GW_CHANGED`. Its answer is then only a hint: the path may cross a new wall.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_finder_overlook_edits(finder: *mut gw_finder, grid: *const gw_grid) -> gw_status {
    answer(|| unsafe {
        write(finder)?.0.overlook_edits(map(grid)?);
        Ok(())
    })
}

/// How many tiles or jump points the search has expanded.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_finder_expansions(finder: *const gw_finder) -> u64 {
    unsafe { read(finder) }.map_or(0, |finder| finder.0.expansions())
}

/// The search's work so far, the same on every platform.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_finder_work(finder: *const gw_finder) -> u64 {
    unsafe { read(finder) }.map_or(0, |finder| finder.0.work())
}
