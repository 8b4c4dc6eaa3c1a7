//! Lockstep, rollback and saves.

use super::gw_crowd;
use crate::object::read;

/// A hash of the tick and of every unit, the same on every platform. Machines in lockstep compare it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_crowd_hash(crowd: *const gw_crowd) -> u64 {
    unsafe { read(crowd) }.map_or(0, |crowd| crowd.0.hash())
}
