//! Making and editing a tile map.

use core::ffi::c_void;

use giveway::grid::{Corners, DiagonalCost, Grid, GridConfig, Rect, Rules, Tile};

use crate::object::{Block, Object, init, size, write};
use crate::pointer::array;
use crate::status::{GW_ERROR_BAD_LENGTH, GW_IN_PROGRESS, GW_OK, Refusal, Result, answer, choose, gw_status};
use crate::tile::{gw_rect, gw_tile};

/// When a diagonal step may pass the two tiles beside it: one of `GW_CORNERS_*`.
pub type gw_corners = u8;
/// Only if both are open.
pub const GW_CORNERS_NEVER_CUT: gw_corners = 0;
/// If at least one is open.
pub const GW_CORNERS_CUT_ONE: gw_corners = 1;
/// Always, even between two walls.
pub const GW_CORNERS_CUT_ANY: gw_corners = 2;

/// What a diagonal step costs beside a straight one: one of `GW_DIAGONAL_*`.
pub type gw_diagonal_cost = u8;
/// 3363 to 2378, which is the square root of two to seven digits.
pub const GW_DIAGONAL_SQRT2: gw_diagonal_cost = 0;
/// 3 to 2.
pub const GW_DIAGONAL_ONE_AND_A_HALF: gw_diagonal_cost = 1;

/// The fixed settings of a map. Start from `gw_default_grid_def`.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct gw_grid_def {
    /// Columns, from 1 to 16384.
    pub width: u16,
    /// Rows, from 1 to 16384.
    pub height: u16,
    /// Kinds of terrain, from 1 to 256. Every tile starts as kind 0, of weight 1. Any other kind starts as its own
    /// weight.
    pub terrain_kinds: u16,
    /// Movement classes, from 1 to 32. Each has its own weight or ban for each kind of terrain.
    pub classes: u8,
    /// Whether diagonal steps are allowed.
    pub diagonals: bool,
    /// When they may pass a wall's corner.
    pub corners: gw_corners,
    /// What they cost.
    pub diagonal_cost: gw_diagonal_cost,
    /// Whether to leave out the tables that only make searches faster, for small chips.
    pub compact: bool,
    /// Whether to keep 32 bytes a tile for an index, which `gw_grid_update_index` builds. Not on a compact map.
    pub indexed: bool,
}

impl gw_grid_def {
    pub(crate) fn config(self) -> Result<GridConfig> {
        let Self { width, height, terrain_kinds, classes, diagonals, corners, diagonal_cost, compact, indexed } = self;
        let corners = choose(&[Corners::NeverCut, Corners::CutOne, Corners::CutAny], corners)?;
        let diagonal_cost = choose(&[DiagonalCost::Sqrt2, DiagonalCost::OneAndAHalf], diagonal_cost)?;
        let rules = Rules { diagonals, corners, diagonal_cost };
        let config = GridConfig { rules, terrain_kinds, classes, compact, indexed, width, height };
        config.check()?;
        Ok(config)
    }
}

impl From<GridConfig> for gw_grid_def {
    fn from(GridConfig { width, height, rules, terrain_kinds, classes, compact, indexed }: GridConfig) -> Self {
        let (diagonals, corners, diagonal_cost) = (rules.diagonals, rules.corners as u8, rules.diagonal_cost as u8);
        Self { width, height, terrain_kinds, classes, diagonals, corners, diagonal_cost, compact, indexed }
    }
}

/// A tile map. Threads may search it at once, each with its own finder, while none edits it.
pub struct gw_grid(pub(crate) Grid<Block>);

impl Object for gw_grid {
    type Def = gw_grid_def;
    const TAG: [u8; 4] = *b"grid";

    fn words(def: &gw_grid_def) -> Result<usize> {
        Ok(def.config()?.words())
    }

    fn build(def: &gw_grid_def, block: Block) -> Result<Self> {
        Ok(Self(Grid::new_in(def.config()?, block)?))
    }
}

/// An eight-way map of floor and walls, with one movement class.
#[unsafe(no_mangle)]
pub extern "C" fn gw_default_grid_def(width: u16, height: u16) -> gw_grid_def {
    GridConfig::new(width, height).into()
}

/// The bytes that `gw_grid_init` needs for `def`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_grid_size(def: *const gw_grid_def, bytes: *mut usize) -> gw_status {
    unsafe { size::<gw_grid>(def, bytes) }
}

/// Makes a map of open floor in `memory`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_grid_init(
    def: *const gw_grid_def,
    memory: *mut c_void,
    bytes: usize,
    grid: *mut *mut gw_grid,
) -> gw_status {
    unsafe { init(def, memory, bytes, grid) }
}

/// Builds or removes a wall. The terrain under it is kept.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_grid_set_wall(grid: *mut gw_grid, tile: gw_tile, wall: bool) -> gw_status {
    answer(|| Ok(unsafe { write(grid) }?.0.set_wall(tile.into(), wall)?))
}

/// Builds or removes walls on all of `area`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_grid_set_wall_rect(grid: *mut gw_grid, area: gw_rect, wall: bool) -> gw_status {
    answer(|| Ok(unsafe { write(grid) }?.0.set_wall_rect(area.into(), wall)?))
}

/// Sets the walls of `area` from a byte for each of its tiles, row by row. Any byte but zero is a wall.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_grid_load_walls(
    grid: *mut gw_grid,
    area: gw_rect,
    walls: *const u8,
    count: usize,
) -> gw_status {
    answer(|| unsafe {
        let wall_of = rows(area.into(), array(walls, count)?)?;
        Ok(write(grid)?.0.set_walls_with(area.into(), |tile| wall_of(tile) != 0)?)
    })
}

/// Sets a tile's kind of terrain.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_grid_set_terrain(grid: *mut gw_grid, tile: gw_tile, kind: u8) -> gw_status {
    answer(|| Ok(unsafe { write(grid) }?.0.set_terrain(tile.into(), kind)?))
}

/// Sets the kind of terrain on all of `area`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_grid_set_terrain_rect(grid: *mut gw_grid, area: gw_rect, kind: u8) -> gw_status {
    answer(|| Ok(unsafe { write(grid) }?.0.set_terrain_rect(area.into(), kind)?))
}

/// Sets the terrain of `area` from a kind for each of its tiles, row by row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_grid_load_terrain(
    grid: *mut gw_grid,
    area: gw_rect,
    kinds: *const u8,
    count: usize,
) -> gw_status {
    answer(|| unsafe { Ok(write(grid)?.0.set_terrain_with(area.into(), rows(area.into(), array(kinds, count)?)?)?) })
}

/// Sets what a kind of terrain weighs for a class, from 1 to 255, and lifts any ban.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_grid_set_weight(grid: *mut gw_grid, movement_class: u8, kind: u8, weight: u8) -> gw_status {
    answer(|| Ok(unsafe { write(grid) }?.0.set_weight(movement_class, kind, weight)?))
}

/// Makes a kind of terrain as good as a wall to a class.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_grid_ban(grid: *mut gw_grid, movement_class: u8, kind: u8) -> gw_status {
    answer(|| Ok(unsafe { write(grid) }?.0.ban(movement_class, kind)?))
}

/// Builds or repairs the index for about `budget` units of work, and gives `GW_IN_PROGRESS` if there is more. Searches
/// are right without it, and long ones of class 0 are several times faster with it. An edit that opens a tile needs
/// this.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_grid_update_index(grid: *mut gw_grid, budget: u64) -> gw_status {
    answer(|| Ok(if unsafe { write(grid) }?.0.update_index(budget) { GW_OK } else { GW_IN_PROGRESS }))
}

/// Starts the index afresh. After many walls have been built, it is still right but helps less.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_grid_discard_index(grid: *mut gw_grid) -> gw_status {
    answer(|| unsafe { write(grid) }.map(|grid| grid.0.discard_index()))
}

/// Looks up the byte of each tile of `area`.
fn rows(area: Rect, bytes: &[u8]) -> Result<impl Fn(Tile) -> u8> {
    let width = usize::from(area.width);
    if bytes.len() != width * usize::from(area.height) {
        return Err(Refusal(GW_ERROR_BAD_LENGTH));
    }
    let place = move |tile: Tile| usize::from(tile.y - area.y) * width + usize::from(tile.x - area.x);
    Ok(move |tile| bytes.get(place(tile)).copied().unwrap_or(0))
}
