//! Adding, changing and looking at units.

use bytemuck::{Pod, Zeroable, must_cast};

use giveway::crowd::{UnitDef, UnitId, UnitInfo, UnitState, Wait};
use giveway::grid::Walker;

use super::gw_crowd;
use crate::grid::gw_grid;
use crate::map::map;
use crate::object::{read, write};
use crate::pointer::{List, Output, input};
use crate::status::{answer, gw_status};
use crate::tile::{gw_direction, gw_tile, gw_walker};

/// Names a unit. All zeroes names none, and so does the id of a removed unit, even once its index is used again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct gw_unit {
    /// Below the crowd's `units`, so it can index your own tables. A new crowd counts up from zero.
    pub index: u32,
    /// Tells apart the units that have had this index. Never zero for a unit.
    pub generation: u32,
}

impl From<gw_unit> for UnitId {
    #[inline]
    fn from(unit: gw_unit) -> Self {
        must_cast(unit)
    }
}

impl From<UnitId> for gw_unit {
    #[inline]
    fn from(unit: UnitId) -> Self {
        must_cast(unit)
    }
}

/// A unit to add. Start from `gw_default_unit_def`.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct gw_unit_def {
    /// Its top left tile.
    pub at: gw_tile,
    /// The ticks that a straight step takes, from 1. With confirmed steps, the ticks that it is expected to take.
    pub pace: u16,
    /// Its size and class.
    pub walker: gw_walker,
    /// Units make way only for their own team.
    pub team: u8,
}

/// What a unit is doing: one of `GW_UNIT_*`.
pub type gw_unit_state = u8;
/// It has no open order, and stands.
pub const GW_UNIT_IDLE: gw_unit_state = 0;
/// It has an open order, or is making way.
pub const GW_UNIT_MOVING: gw_unit_state = 1;
/// It never moves, and others go round it.
pub const GW_UNIT_ATTACKING: gw_unit_state = 2;

/// Why a unit stands: one of `GW_WAIT_*`. Later releases may add more.
pub type gw_wait = u8;
/// It does not: it is in mid-step.
pub const GW_WAIT_NONE: gw_wait = 0;
/// It has nowhere to go.
pub const GW_WAIT_IDLE: gw_wait = 1;
/// It is attacking.
pub const GW_WAIT_ATTACKING: gw_wait = 2;
/// It was told to hold its position.
pub const GW_WAIT_HOLDING: gw_wait = 3;
/// It has yet to be given a route.
pub const GW_WAIT_PLANNING: gw_wait = 4;
/// Another unit is in its way for now.
pub const GW_WAIT_QUEUEING: gw_wait = 5;
/// It is keeping out of another's way.
pub const GW_WAIT_MAKING_WAY: gw_wait = 6;
/// It waits for a joint search, or for its turn in what that found.
pub const GW_WAIT_UNTANGLING: gw_wait = 7;
/// It is near enough to the unit that it follows.
pub const GW_WAIT_FOLLOWING: gw_wait = 8;
/// See `GW_EVENT_UNREACHABLE`.
pub const GW_WAIT_UNREACHABLE: gw_wait = 9;
/// See `GW_EVENT_BLOCKED`.
pub const GW_WAIT_BLOCKED: gw_wait = 10;
/// See `GW_EVENT_OUT_OF_ROOM`.
pub const GW_WAIT_OUT_OF_ROOM: gw_wait = 11;

/// How a unit stands after the latest tick.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct gw_unit_info {
    /// Its id.
    pub id: gw_unit,
    /// Whom it waits for, if anyone.
    pub waits_for: gw_unit,
    /// Its top left tile, once any step under way is over.
    pub tile: gw_tile,
    /// Where that step began; `tile` if it stands.
    pub from: gw_tile,
    /// The tile that it is heading for or belongs on.
    pub place: gw_tile,
    /// The ticks that the step takes, or zero.
    pub duration: u32,
    /// The ticks from the start of the step to the latest tick.
    pub elapsed: u32,
    /// The ticks that a straight step takes.
    pub pace: u16,
    /// Its size and class.
    pub walker: gw_walker,
    /// Its team.
    pub team: u8,
    /// The way of its latest step. South at first.
    pub facing: gw_direction,
    /// What it is doing.
    pub state: gw_unit_state,
    /// Why it stands.
    pub wait: gw_wait,
    /// Whether it has an order that it has yet to finish.
    pub has_order: bool,
}

impl From<UnitInfo> for gw_unit_info {
    fn from(info: UnitInfo) -> Self {
        let UnitInfo { duration, elapsed, pace, size, class, team, has_order, .. } = info;
        Self {
            id: info.id.into(),
            waits_for: info.waits_for.unwrap_or(UnitId::NONE).into(),
            tile: info.tile.into(),
            from: info.from.into(),
            place: info.place.into(),
            duration,
            elapsed,
            pace,
            walker: Walker { class, size }.into(),
            team,
            facing: info.facing as u8,
            state: match info.state {
                UnitState::Idle => GW_UNIT_IDLE,
                UnitState::Moving => GW_UNIT_MOVING,
                UnitState::Attacking => GW_UNIT_ATTACKING,
            },
            wait: match info.wait {
                None => GW_WAIT_NONE,
                Some(Wait::Idle) => GW_WAIT_IDLE,
                Some(Wait::Attacking) => GW_WAIT_ATTACKING,
                Some(Wait::Holding) => GW_WAIT_HOLDING,
                Some(Wait::Planning) => GW_WAIT_PLANNING,
                Some(Wait::MakingWay) => GW_WAIT_MAKING_WAY,
                Some(Wait::Untangling) => GW_WAIT_UNTANGLING,
                Some(Wait::Following) => GW_WAIT_FOLLOWING,
                Some(Wait::Unreachable) => GW_WAIT_UNREACHABLE,
                Some(Wait::Blocked) => GW_WAIT_BLOCKED,
                Some(Wait::OutOfRoom) => GW_WAIT_OUT_OF_ROOM,
                // Queueing, or a reason that has no number here yet.
                Some(_) => GW_WAIT_QUEUEING,
            },
            has_order,
        }
    }
}

/// A place on the map, in tiles.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct gw_point {
    /// Eastward.
    pub x: f32,
    /// Southward.
    pub y: f32,
}

/// A one-tile unit of class 0 and team 0 that takes a step a tick.
#[unsafe(no_mangle)]
pub extern "C" fn gw_default_unit_def(at: gw_tile) -> gw_unit_def {
    let UnitDef { pace, size, class, team, .. } = UnitDef::at(at.into());
    gw_unit_def { at, pace, walker: Walker { class, size }.into(), team }
}

/// Adds an idle unit, and gives its id in the optional `unit`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_crowd_add(
    crowd: *mut gw_crowd,
    grid: *const gw_grid,
    def: *const gw_unit_def,
    unit: *mut gw_unit,
) -> gw_status {
    answer(|| unsafe {
        let gw_unit_def { at, pace, walker, team } = input(def)?;
        let def = UnitDef { at: at.into(), pace, size: walker.size, class: walker.movement_class, team };
        Output::optional(unit)?.set(write(crowd)?.0.add(map(grid)?, def)?.into());
        Ok(())
    })
}

/// Removes a unit and frees its tiles at once, even in mid-step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_crowd_remove(crowd: *mut gw_crowd, unit: gw_unit) -> gw_status {
    answer(|| Ok(unsafe { write(crowd) }?.0.remove(unit.into())?))
}

/// An attacking unit finishes its step and then stands, keeping its order. Others go round it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_crowd_set_attacking(crowd: *mut gw_crowd, unit: gw_unit, attacking: bool) -> gw_status {
    answer(|| Ok(unsafe { write(crowd) }?.0.set_attacking(unit.into(), attacking)?))
}

/// Changes a unit's pace from its next step on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_crowd_set_pace(crowd: *mut gw_crowd, unit: gw_unit, pace: u16) -> gw_status {
    answer(|| Ok(unsafe { write(crowd) }?.0.set_pace(unit.into(), pace)?))
}

/// Changes a unit's team.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_crowd_set_team(crowd: *mut gw_crowd, unit: gw_unit, team: u8) -> gw_status {
    answer(|| Ok(unsafe { write(crowd) }?.0.set_team(unit.into(), team)?))
}

/// Puts a unit on another tile at once, such as where a robot really is. Any step under way is dropped. Orders stay.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_crowd_relocate(
    crowd: *mut gw_crowd,
    grid: *const gw_grid,
    unit: gw_unit,
    tile: gw_tile,
) -> gw_status {
    answer(|| unsafe { Ok(write(crowd)?.0.relocate(map(grid)?, unit.into(), tile.into())?) })
}

/// The number of units.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_crowd_count(crowd: *const gw_crowd) -> usize {
    unsafe { read(crowd) }.map_or(0, |crowd| crowd.0.len())
}

/// How a unit stands.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_crowd_unit(crowd: *const gw_crowd, unit: gw_unit, info: *mut gw_unit_info) -> gw_status {
    answer(|| unsafe {
        Output::new(info)?.set(read(crowd)?.0.unit(unit.into())?.into());
        Ok(())
    })
}

/// Lists every unit, by rising index.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_crowd_units(
    crowd: *const gw_crowd,
    infos: *mut gw_unit_info,
    capacity: usize,
    count: *mut usize,
) -> gw_status {
    answer(|| unsafe { Ok(List::new(infos, capacity, count)?.fill(read(crowd)?.0.units())) })
}

/// The unit that is on a tile or stepping onto it, or else the one still leaving it, or else none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_crowd_unit_at(crowd: *const gw_crowd, tile: gw_tile) -> gw_unit {
    unsafe { read(crowd) }.ok().and_then(|crowd| crowd.0.unit_at(tile.into())).unwrap_or(UnitId::NONE).into()
}

/// Where to draw a unit's top left corner, at `fraction` of the way from the latest tick to the next.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_unit_position(info: *const gw_unit_info, fraction: f32) -> gw_point {
    unsafe { input(info) }.map_or(gw_point::default(), |gw_unit_info { from, tile, duration, elapsed, .. }| {
        let done = if duration == 0 { 1.0 } else { ((elapsed as f32 + fraction) / duration as f32).clamp(0.0, 1.0) };
        let between = |from: u16, to: u16| f32::from(from) + (f32::from(to) - f32::from(from)) * done;
        gw_point { x: between(from.x, tile.x), y: between(from.y, tile.y) }
    })
}
