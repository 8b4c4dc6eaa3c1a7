//! Playing a tick, and reading what happened in it.

use core::mem::offset_of;
use core::ptr;

use giveway::crowd::{Event, Move};

use super::{gw_crowd, gw_unit};
use crate::grid::gw_grid;
use crate::map::map;
use crate::object::{read, write};
use crate::status::{answer, gw_status};
use crate::tile::gw_tile;

/// A step that a unit has started.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct gw_move {
    /// Who.
    pub unit: gw_unit,
    /// Its top left tile before.
    pub from: gw_tile,
    /// Its top left tile after.
    pub to: gw_tile,
    /// The tick on which it is over, or is expected to be confirmed.
    pub end: u32,
}

/// One of `GW_EVENT_*`. Only arriving and losing a target end an order: after the others the unit goes on when it can.
/// Later releases may add more.
pub type gw_event_kind = u32;
/// It has reached a goal.
pub const GW_EVENT_ARRIVED: gw_event_kind = 1;
/// Walls cut it off. It goes as near as it can.
pub const GW_EVENT_UNREACHABLE: gw_event_kind = 2;
/// Units cut it off, and no moves of its team can change that.
pub const GW_EVENT_BLOCKED: gw_event_kind = 3;
/// It is stuck, though there may be a way: a search ran out of room, or it ran out of tries.
pub const GW_EVENT_OUT_OF_ROOM: gw_event_kind = 4;
/// Nothing in its way has moved for a while, and there is no verdict yet.
pub const GW_EVENT_STALLED: gw_event_kind = 5;
/// The unit that it followed has been removed.
pub const GW_EVENT_TARGET_LOST: gw_event_kind = 6;

/// Something that has happened to a unit.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct gw_event {
    /// To whom.
    pub unit: gw_unit,
    /// The unit in its way, if any.
    pub by: gw_unit,
    /// Where it stood.
    pub tile: gw_tile,
    /// What has happened.
    pub kind: gw_event_kind,
}

// C reads the crowd's own arrays.
const _: () = {
    assert!(size_of::<gw_move>() == size_of::<Move>() && size_of::<gw_event>() == size_of::<Event>());
    assert!(offset_of!(gw_move, unit) == offset_of!(Move, unit) && offset_of!(gw_move, from) == offset_of!(Move, from));
    assert!(offset_of!(gw_move, to) == offset_of!(Move, to) && offset_of!(gw_move, end) == offset_of!(Move, end));
    assert!(offset_of!(gw_event, unit) == offset_of!(Event, unit) && offset_of!(gw_event, by) == offset_of!(Event, by));
    assert!(offset_of!(gw_event, tile) == offset_of!(Event, tile));
    assert!(offset_of!(gw_event, kind) == offset_of!(Event, code));
};

/// What the latest tick did. The arrays are in the crowd's memory, and last until it is stepped, cleared or loaded.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct gw_report {
    /// The steps that it started: at most one for each unit.
    pub moves: *const gw_move,
    /// How many there are.
    pub move_count: usize,
    /// What happened: at most one event for each unit. A second waits for the next tick.
    pub events: *const gw_event,
    /// How many there are.
    pub event_count: usize,
    /// How much of the budget it used.
    pub work: u32,
}

/// Plays one tick: ends the steps that are due, plans within the budget and starts new steps.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_crowd_step(crowd: *mut gw_crowd, grid: *const gw_grid) -> gw_status {
    answer(|| unsafe { Ok(write(crowd)?.0.step(map(grid)?)?) })
}

/// The moves and events of the latest tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_crowd_report(crowd: *const gw_crowd) -> gw_report {
    let Ok(gw_crowd(crowd)) = (unsafe { read(crowd) }) else {
        return gw_report { moves: ptr::null(), move_count: 0, events: ptr::null(), event_count: 0, work: 0 };
    };
    let (moves, events) = (crowd.moves(), crowd.events());
    gw_report {
        moves: moves.as_ptr().cast(),
        move_count: moves.len(),
        events: events.as_ptr().cast(),
        event_count: events.len(),
        work: crowd.work(),
    }
}

/// With `confirmed_steps`, says that a unit has finished its step. The next tick frees the tiles that it left.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_crowd_confirm(crowd: *mut gw_crowd, unit: gw_unit) -> gw_status {
    answer(|| Ok(unsafe { write(crowd) }?.0.confirm(unit.into())?))
}

/// The number of the tick that the next step plays. It starts at zero and wraps.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_crowd_tick(crowd: *const gw_crowd) -> u32 {
    unsafe { read(crowd) }.map_or(0, |crowd| crowd.0.tick())
}

/// Whether nothing will happen until you give an order, change a unit or edit the map. It is true for a bad handle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_crowd_is_still(crowd: *const gw_crowd) -> bool {
    unsafe { read(crowd) }.map_or(true, |crowd| crowd.0.is_still())
}
