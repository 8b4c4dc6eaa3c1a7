//! Lockstep, rollback and saves.

use core::slice;

use giveway::Error;
use giveway::crowd::{Crowd, CrowdConfig};
use giveway::grid::Map;

use super::{gw_crowd, gw_crowd_def};
use crate::grid::gw_grid;
use crate::map::map;
use crate::object::{Block, read, write};
use crate::pointer::{Output, array, check_array, input};
use crate::status::{GW_OK, GW_TRUNCATED, answer, gw_status};

/// A hash of the tick and of every unit, the same on every platform. Machines in lockstep compare it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_crowd_hash(crowd: *const gw_crowd) -> u64 {
    unsafe { read(crowd) }.map_or(0, |crowd| crowd.0.hash())
}

/// Has the crowd write a record of itself, or else measure it.
unsafe fn record(
    crowd: *const gw_crowd,
    grid: *const gw_grid,
    (bytes, capacity, count): (*mut u8, usize, *mut usize),
    write: impl FnOnce(&Crowd<Block>, Map<'_>, &mut [u8]) -> Result<usize, Error>,
    measure: impl FnOnce(&Crowd<Block>, Map<'_>) -> Result<usize, Error>,
) -> gw_status {
    answer(|| unsafe {
        let (crowd, map, count) = (&read(crowd)?.0, map(grid)?, Output::new(count)?);
        check_array(bytes, capacity)?;
        let written = match capacity {
            0 => Err(Error::BufferTooSmall),
            _ => write(crowd, map, slice::from_raw_parts_mut(bytes, capacity)),
        };
        let (status, len) = match written {
            Err(Error::BufferTooSmall) => (GW_TRUNCATED, measure(crowd, map)?),
            written => (GW_OK, written?),
        };
        count.set(len);
        Ok(status)
    })
}

/// Lists the bytes of everything about the crowd and its map that affects a later move, for rollback. Equal states give
/// equal bytes on every platform. Only this release reads them. After `GW_TRUNCATED` the array holds nothing of use.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_crowd_checkpoint(
    crowd: *const gw_crowd,
    grid: *const gw_grid,
    bytes: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> gw_status {
    unsafe { record(crowd, grid, (bytes, capacity, count), Crowd::checkpoint, Crowd::checkpoint_len) }
}

/// A length that no checkpoint of such a crowd exceeds. Most are far shorter.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_crowd_max_checkpoint_size(def: *const gw_crowd_def, bytes: *mut usize) -> gw_status {
    answer(|| unsafe {
        Output::new(bytes)?.set(input(def)?.config()?.max_checkpoint_len());
        Ok(())
    })
}

/// Makes the crowd and its map exactly what they were at a checkpoint. Its checksum guards against accidents and not
/// against forgery, so take only saves from strangers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_crowd_restore(
    crowd: *mut gw_crowd,
    grid: *mut gw_grid,
    bytes: *const u8,
    count: usize,
) -> gw_status {
    answer(|| unsafe { Ok(write(crowd)?.0.restore(&mut write(grid)?.0, array(bytes, count)?)?) })
}

/// As `gw_crowd_checkpoint`, for a small record of the settings, map, units and orders that every later release loads.
/// A loaded crowd carries out the same orders, but not always by the same moves.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_crowd_save(
    crowd: *const gw_crowd,
    grid: *const gw_grid,
    bytes: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> gw_status {
    unsafe { record(crowd, grid, (bytes, capacity, count), Crowd::save, Crowd::save_len) }
}

/// The settings of the crowd that made a save, and of its map. A short save may describe a vast map, so look at the
/// sizes before trusting a stranger's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_crowd_def_of_save(bytes: *const u8, count: usize, def: *mut gw_crowd_def) -> gw_status {
    answer(|| unsafe {
        Output::new(def)?.set(CrowdConfig::of_save(array(bytes, count)?)?.into());
        Ok(())
    })
}

/// Replaces the crowd and its map with those of a save. Ids mean what they did. The map must have the save's size,
/// rules, classes and kinds of terrain, and the crowd room for its units and waypoints.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_crowd_load(
    crowd: *mut gw_crowd,
    grid: *mut gw_grid,
    bytes: *const u8,
    count: usize,
) -> gw_status {
    answer(|| unsafe { Ok(write(crowd)?.0.load(&mut write(grid)?.0, array(bytes, count)?)?) })
}
