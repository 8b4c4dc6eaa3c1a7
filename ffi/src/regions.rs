//! Which tiles a walker can get between.

use core::ffi::c_void;

use giveway::Error;
use giveway::grid::{Regions, RegionsConfig, Walker};

use crate::grid::{gw_grid, gw_grid_def};
use crate::map::map;
use crate::object::{Block, Object, init, read, size, write};
use crate::pointer::Output;
use crate::status::{GW_CHANGED, GW_IN_PROGRESS, GW_OK, GW_UNREACHABLE, Result, answer, gw_status};
use crate::tile::{gw_default_walker, gw_tile, gw_walker};

/// The fixed settings of regions. Start from `gw_default_regions_def`.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct gw_regions_def {
    /// The map that they describe.
    pub grid: gw_grid_def,
    /// Whom they are for.
    pub walker: gw_walker,
}

impl gw_regions_def {
    fn config(self) -> Result<RegionsConfig> {
        let (grid, walker) = (self.grid.config()?, Walker::from(self.walker));
        if walker.class >= grid.classes {
            Err(Error::UnknownClass.into())
        } else if !(1..=Walker::MAX_SIZE).contains(&walker.size) {
            Err(Error::BadWalkerSize.into())
        } else {
            Ok(RegionsConfig::new(grid, walker))
        }
    }
}

/// The connected regions of one map for one walker. Any edit, or another map, makes them stale until repaired.
pub struct gw_regions(pub(crate) Regions<Block>);

impl Object for gw_regions {
    type Def = gw_regions_def;
    const TAG: [u8; 4] = *b"regn";

    fn words(def: &gw_regions_def) -> Result<usize> {
        Ok(def.config()?.words())
    }

    fn build(def: &gw_regions_def, block: Block) -> Result<Self> {
        Ok(Self(Regions::new_in(def.config()?, block)?))
    }
}

/// Regions for a one-tile walker of class 0.
#[unsafe(no_mangle)]
pub extern "C" fn gw_default_regions_def(grid: gw_grid_def) -> gw_regions_def {
    gw_regions_def { grid, walker: gw_default_walker() }
}

/// The bytes that `gw_regions_init` needs for `def`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_regions_size(def: *const gw_regions_def, bytes: *mut usize) -> gw_status {
    unsafe { size::<gw_regions>(def, bytes) }
}

/// Makes stale regions in `memory`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_regions_init(
    def: *const gw_regions_def,
    memory: *mut c_void,
    bytes: usize,
    regions: *mut *mut gw_regions,
) -> gw_status {
    unsafe { init(def, memory, bytes, regions) }
}

/// Works for about `budget` units of 64 tiles. Gives `GW_OK` once they are fresh, and `GW_IN_PROGRESS` before.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_regions_repair(regions: *mut gw_regions, grid: *const gw_grid, budget: u64) -> gw_status {
    answer(|| unsafe { Ok(if write(regions)?.0.repair(map(grid)?, budget)? { GW_OK } else { GW_IN_PROGRESS }) })
}

/// How many regions there are. Gives `GW_CHANGED` instead if they are stale.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_regions_count(
    regions: *const gw_regions,
    grid: *const gw_grid,
    count: *mut u32,
) -> gw_status {
    answer(|| unsafe {
        let count = Output::new(count)?;
        Ok(read(regions)?.0.count(map(grid)?).map(|value| count.set(value)).map_or(GW_CHANGED, |()| GW_OK))
    })
}

/// The region of `tile`, from zero: there is a path between two tiles of the same region. Gives `GW_CHANGED` instead if
/// they are stale, and `GW_UNREACHABLE` if the walker does not fit there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_regions_at(
    regions: *const gw_regions,
    grid: *const gw_grid,
    tile: gw_tile,
    region: *mut u32,
) -> gw_status {
    answer(|| unsafe {
        let (regions, map, region) = (&read(regions)?.0, map(grid)?, Output::new(region)?);
        let otherwise = if regions.is_fresh(map) { GW_UNREACHABLE } else { GW_CHANGED };
        Ok(regions.region(map, tile.into()).map(|value| region.set(value)).map_or(otherwise, |()| GW_OK))
    })
}
