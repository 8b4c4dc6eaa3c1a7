//! Distance fields, flow fields and movement ranges.

use core::ffi::c_void;

use giveway::grid::{Field, FieldConfig, Flood, Map};

use crate::goal::{gw_extra_cost, gw_goal};
use crate::grid::{gw_grid, gw_grid_def};
use crate::map::map;
use crate::object::{Block, Object, hold, init, lock, read, size};
use crate::pointer::{List, input};
use crate::status::{Answer, Result, answer, gw_status};
use crate::tile::{GW_NO_DIRECTION, GW_UNLIMITED, gw_default_walker, gw_direction, gw_tile, gw_walker};

/// The fixed settings of a field. Start from `gw_default_field_def`.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct gw_field_def {
    /// The map that it covers.
    pub grid: gw_grid_def,
    /// Whether costs have 64 bits. With 32, a flood gives `GW_OVERFLOW` past 1.8 million steps of weight 1.
    pub wide: bool,
    /// A flood whose edge outgrows this many entries gives `GW_OUT_OF_ROOM`. Zero is no limit.
    pub max_frontier: u32,
}

impl gw_field_def {
    fn config(self) -> Result<FieldConfig> {
        let config = FieldConfig::new(self.grid.config()?);
        let config = if self.wide { config.wide() } else { config };
        Ok(if self.max_frontier == 0 { config } else { config.with_frontier(self.max_frontier) })
    }
}

/// For each tile, the cost between it and the nearest source, and the step toward that source.
pub struct gw_field(Field<Block>);

impl Object for gw_field {
    type Def = gw_field_def;
    const TAG: [u8; 4] = *b"feld";

    fn words(def: &gw_field_def) -> Result<usize> {
        Ok(def.config()?.words())
    }

    fn build(def: &gw_field_def, block: Block) -> Result<Self> {
        Ok(Self(Field::new_in(def.config()?, block)?))
    }
}

/// What to fill a field with. Start from `gw_flood_toward` or `gw_flood_out_of`.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct gw_flood {
    /// The tiles of cost zero.
    pub sources: gw_goal,
    /// Danger, or anything else to keep away from.
    pub extra_cost: gw_extra_cost,
    /// The greatest cost to cover: a movement range. `gw_grid_cost_of` turns steps into cost.
    pub max_cost: u64,
    /// Who walks.
    pub walker: gw_walker,
    /// Whether costs are those of walking out from the sources, and not toward them.
    pub outward: bool,
}

/// A tile that a field covers.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct gw_tile_cost {
    /// The cost between it and the nearest source.
    pub cost: u64,
    /// The tile.
    pub tile: gw_tile,
}

unsafe fn on_flood<A: Answer>(
    field: *mut gw_field,
    grid: *const gw_grid,
    flood: *const gw_flood,
    body: impl FnOnce(&mut Field<Block>, Map<'_>, Flood<'_>) -> Result<A>,
) -> gw_status {
    answer(|| unsafe {
        let gw_flood { sources, extra_cost, max_cost, walker, outward } = input(flood)?;
        let (accepts, extra) = (sources.function(), extra_cost.function());
        let grid = hold(grid, accepts.is_some() || extra.is_some())?;

        let sources = sources.view(accepts.as_ref())?;
        let flood = if outward { Flood::out_of(sources) } else { Flood::toward(sources) };
        let mut flood = flood.within(max_cost).with_walker(walker.into());
        if let Some(extra) = &extra {
            flood = flood.with_extra_cost(extra);
        }
        body(&mut lock(field)?.0, grid.0.map(), flood)
    })
}

/// A field with room for any flood on `grid`, in 14 bytes a tile.
#[unsafe(no_mangle)]
pub extern "C" fn gw_default_field_def(grid: gw_grid_def) -> gw_field_def {
    gw_field_def { grid, wide: false, max_frontier: 0 }
}

/// The bytes that `gw_field_init` needs for `def`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_field_size(def: *const gw_field_def, bytes: *mut usize) -> gw_status {
    unsafe { size::<gw_field>(def, bytes) }
}

/// Makes an empty field in `memory`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_field_init(
    def: *const gw_field_def,
    memory: *mut c_void,
    bytes: usize,
    field: *mut *mut gw_field,
) -> gw_status {
    unsafe { init(def, memory, bytes, field) }
}

/// The cost of walking from each tile to `goal`, and the way to go: a flow field.
#[unsafe(no_mangle)]
pub extern "C" fn gw_flood_toward(goal: gw_goal) -> gw_flood {
    let (walker, extra_cost) = (gw_default_walker(), gw_extra_cost::NONE);
    gw_flood { sources: goal, extra_cost, max_cost: GW_UNLIMITED, walker, outward: false }
}

/// The cost of walking out from `sources` to each tile.
#[unsafe(no_mangle)]
pub extern "C" fn gw_flood_out_of(sources: gw_goal) -> gw_flood {
    gw_flood { outward: true, ..gw_flood_toward(sources) }
}

/// Runs `flood` in one call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_field_fill(
    field: *mut gw_field,
    grid: *const gw_grid,
    flood: *const gw_flood,
) -> gw_status {
    unsafe { on_flood(field, grid, flood, |field, map, flood| Ok(field.fill(map, flood)?)) }
}

/// Empties the field and sets up `flood`, for `gw_field_resume`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_field_begin(
    field: *mut gw_field,
    grid: *const gw_grid,
    flood: *const gw_flood,
) -> gw_status {
    unsafe { on_flood(field, grid, flood, |field, map, flood| Ok(field.begin(map, flood)?)) }
}

/// Spreads the same `flood` over about `budget` more tiles. What can be read between slices is final.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_field_resume(
    field: *mut gw_field,
    grid: *const gw_grid,
    flood: *const gw_flood,
    budget: u64,
) -> gw_status {
    unsafe { on_flood(field, grid, flood, |field, map, flood| Ok(field.resume(map, flood, budget))) }
}

/// Whether the field is complete, and the map is the one that it began on, with no edit since.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_field_is_fresh(field: *const gw_field, grid: *const gw_grid) -> bool {
    unsafe { read(field).is_ok_and(|field| map(grid).is_ok_and(|map| field.0.is_fresh(map))) }
}

/// The cost between `tile` and the nearest source. `GW_UNLIMITED` if it is not covered, and for a bad handle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_field_cost(field: *const gw_field, tile: gw_tile) -> u64 {
    unsafe { read(field) }.ok().and_then(|field| field.0.cost(tile)).unwrap_or(GW_UNLIMITED)
}

/// The first step toward the source. `GW_NO_DIRECTION` on a source, if `tile` is not covered, and for a bad handle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_field_direction(field: *const gw_field, tile: gw_tile) -> gw_direction {
    unsafe { read(field) }.ok().and_then(|field| field.0.direction(tile)).map_or(GW_NO_DIRECTION, |way| way as u8)
}

/// Lists the tiles from `tile` to its source.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_field_trail(
    field: *const gw_field,
    tile: gw_tile,
    tiles: *mut gw_tile,
    capacity: usize,
    count: *mut usize,
) -> gw_status {
    answer(|| unsafe { Ok(List::new(tiles, capacity, count)?.fill(read(field)?.0.trail(tile))) })
}

/// Lists every tile that is covered, row by row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_field_tiles(
    field: *const gw_field,
    tiles: *mut gw_tile_cost,
    capacity: usize,
    count: *mut usize,
) -> gw_status {
    answer(|| unsafe {
        let covered = read(field)?.0.tiles().map(|(tile, cost)| gw_tile_cost { cost, tile: tile.into() });
        Ok(List::new(tiles, capacity, count)?.fill(covered))
    })
}
