//! Status codes. Their numbers never change.

use core::ffi::c_char;

use giveway::{Error, Status};

/// How a call ended: `GW_OK`, another answer (positive) or a refusal (negative).
pub type gw_status = i32;

/// Done. From a search: a path was found.
pub const GW_OK: gw_status = 0;
/// The budget ran out first. Resume to go on.
pub const GW_IN_PROGRESS: gw_status = 1;
/// There is no path, and the one given leads as near as can be.
pub const GW_PARTIAL: gw_status = 2;
/// There is no path.
pub const GW_UNREACHABLE: gw_status = 3;
/// The search filled its memory. There may be a path.
pub const GW_OUT_OF_ROOM: gw_status = 4;
/// There is no path whose cost fits. There may be a dearer one.
pub const GW_OVERFLOW: gw_status = 5;
/// A callback gave a negative cost, or one that is not a number.
pub const GW_INVALID_COST: gw_status = 6;
/// The map or the graph was edited meanwhile, or is another one. Begin again.
pub const GW_CHANGED: gw_status = 7;
/// There is no path within the depth limit.
pub const GW_TOO_DEEP: gw_status = 8;
/// No search has begun.
pub const GW_IDLE: gw_status = 9;
/// The list is longer than the array, which holds its start.
pub const GW_TRUNCATED: gw_status = 10;

/// A pointer or a callback is null.
pub const GW_ERROR_NULL: gw_status = -1;
/// A pointer is not aligned for its type.
pub const GW_ERROR_MISALIGNED: gw_status = -2;
/// The handle is not of this kind, or its memory was moved or never initialised.
pub const GW_ERROR_BAD_HANDLE: gw_status = -3;
/// The object is in use by the call that is running this callback.
pub const GW_ERROR_BUSY: gw_status = -4;
/// A value is not one of its type's constants.
pub const GW_ERROR_BAD_ENUM: gw_status = -5;
/// An array is not of the length that the call needs.
pub const GW_ERROR_BAD_LENGTH: gw_status = -6;
/// The library is not of the header's version.
pub const GW_ERROR_VERSION: gw_status = -7;
/// The call was refused.
pub const GW_ERROR_OTHER: gw_status = -8;
/// The memory is smaller than the definition needs.
pub const GW_ERROR_MEMORY_TOO_SMALL: gw_status = -9;
/// The definition needs more memory than this platform can address.
pub const GW_ERROR_TOO_LARGE: gw_status = -10;
/// A setting is out of range.
pub const GW_ERROR_BAD_CONFIG: gw_status = -11;
/// A map's sides must be from 1 to 16384 tiles.
pub const GW_ERROR_BAD_MAP_SIZE: gw_status = -12;
/// The tile is off the map.
pub const GW_ERROR_OFF_MAP: gw_status = -13;
/// The map has no such kind of terrain.
pub const GW_ERROR_UNKNOWN_TERRAIN: gw_status = -14;
/// The map has no such movement class.
pub const GW_ERROR_UNKNOWN_CLASS: gw_status = -15;
/// A terrain weight must be from 1 to 255.
pub const GW_ERROR_BAD_WEIGHT: gw_status = -16;
/// A unit's size must be from 1 to 4 tiles.
pub const GW_ERROR_BAD_WALKER_SIZE: gw_status = -17;
/// The map or graph is not one that this object was made for.
pub const GW_ERROR_WRONG_MAP: gw_status = -18;
/// There is no such node.
pub const GW_ERROR_UNKNOWN_NODE: gw_status = -19;
/// The graph has no such edge.
pub const GW_ERROR_UNKNOWN_EDGE: gw_status = -20;
/// The graph has no room for so many edges.
pub const GW_ERROR_TOO_MANY_EDGES: gw_status = -21;
/// An edge's cost must be finite and not negative.
pub const GW_ERROR_BAD_COST: gw_status = -22;
/// A graph defined with positions needs a finite one for each node.
pub const GW_ERROR_BAD_POSITIONS: gw_status = -23;
/// Only compact maps and finders are in a bare-metal build without the fast feature.
pub const GW_ERROR_NEEDS_FAST: gw_status = -24;
/// The allocator that the C++ or Swift wrapper asked has no memory.
pub const GW_ERROR_OUT_OF_MEMORY: gw_status = -25;
/// The crowd has no such unit, perhaps because it has been removed.
pub const GW_ERROR_UNKNOWN_UNIT: gw_status = -26;
/// The crowd has no room for another unit.
pub const GW_ERROR_TOO_MANY_UNITS: gw_status = -27;
/// The crowd has no room for more waypoints.
pub const GW_ERROR_TOO_MANY_WAYPOINTS: gw_status = -28;
/// Another unit is on the tile.
pub const GW_ERROR_TILE_TAKEN: gw_status = -29;
/// The unit cannot stand on the tile.
pub const GW_ERROR_IN_WALL: gw_status = -30;
/// A unit's pace must be at least 1.
pub const GW_ERROR_BAD_PACE: gw_status = -31;
/// An order must name another unit, an area with tiles in it, or from 1 to 64 tiles.
pub const GW_ERROR_BAD_ORDER: gw_status = -32;
/// The unit has no step to confirm.
pub const GW_ERROR_NOTHING_TO_CONFIRM: gw_status = -33;
/// The checkpoint or save has been altered or cut short.
pub const GW_ERROR_DAMAGED: gw_status = -34;
/// This is not a checkpoint of this release, or a save that it can load.
pub const GW_ERROR_FOREIGN: gw_status = -35;
/// The checkpoint or save was made with other settings.
pub const GW_ERROR_WRONG_CONFIG: gw_status = -36;

/// A status in words. The text is never null, and lasts for ever.
#[unsafe(no_mangle)]
pub extern "C" fn gw_status_text(status: gw_status) -> *const c_char {
    let text = match status {
        GW_OK => c"success",
        GW_IN_PROGRESS => c"the work has not finished",
        GW_PARTIAL => c"there is no path, only one that leads near",
        GW_UNREACHABLE => c"there is no path",
        GW_OUT_OF_ROOM => c"the search ran out of memory",
        GW_OVERFLOW => c"the path's cost is too large",
        GW_INVALID_COST => c"a cost or an estimate is negative or not a number",
        GW_CHANGED => c"the map has changed since the work began",
        GW_TOO_DEEP => c"there is no path within the depth limit",
        GW_IDLE => c"no search has begun",
        GW_TRUNCATED => c"the list is longer than the array",
        GW_ERROR_NULL => c"a pointer or a callback is null",
        GW_ERROR_MISALIGNED => c"a pointer is not aligned for its type",
        GW_ERROR_BAD_HANDLE => c"the handle is not of this kind, or its memory was moved or never initialised",
        GW_ERROR_BUSY => c"the object is in use by the call that is running this callback",
        GW_ERROR_BAD_ENUM => c"a value is not one of its type's constants",
        GW_ERROR_BAD_LENGTH => c"an array is not of the length that the call needs",
        GW_ERROR_VERSION => c"the library is not of the header's version",
        GW_ERROR_OTHER => c"the call was refused",
        GW_ERROR_MEMORY_TOO_SMALL => c"the memory is smaller than the definition needs",
        GW_ERROR_TOO_LARGE => c"the definition needs more memory than this platform can address",
        GW_ERROR_BAD_CONFIG => c"a setting is out of range",
        GW_ERROR_BAD_MAP_SIZE => c"a map's sides must be from 1 to 16384 tiles",
        GW_ERROR_OFF_MAP => c"the tile is off the map",
        GW_ERROR_UNKNOWN_TERRAIN => c"the map has no such kind of terrain",
        GW_ERROR_UNKNOWN_CLASS => c"the map has no such movement class",
        GW_ERROR_BAD_WEIGHT => c"a terrain weight must be from 1 to 255",
        GW_ERROR_BAD_WALKER_SIZE => c"a unit's size must be from 1 to 4 tiles",
        GW_ERROR_WRONG_MAP => c"the map or graph is not one that this object was made for",
        GW_ERROR_UNKNOWN_NODE => c"there is no such node",
        GW_ERROR_UNKNOWN_EDGE => c"the graph has no such edge",
        GW_ERROR_TOO_MANY_EDGES => c"the graph has no room for so many edges",
        GW_ERROR_BAD_COST => c"an edge's cost must be finite and not negative",
        GW_ERROR_BAD_POSITIONS => c"a graph defined with positions needs a finite one for each node",
        GW_ERROR_NEEDS_FAST => c"only compact maps and finders are in a bare-metal build without the fast feature",
        GW_ERROR_OUT_OF_MEMORY => c"the allocator that the C++ or Swift wrapper asked has no memory",
        GW_ERROR_UNKNOWN_UNIT => c"the crowd has no such unit, perhaps because it has been removed",
        GW_ERROR_TOO_MANY_UNITS => c"the crowd has no room for another unit",
        GW_ERROR_TOO_MANY_WAYPOINTS => c"the crowd has no room for more waypoints",
        GW_ERROR_TILE_TAKEN => c"another unit is on the tile",
        GW_ERROR_IN_WALL => c"the unit cannot stand on the tile",
        GW_ERROR_BAD_PACE => c"a unit's pace must be at least 1",
        GW_ERROR_BAD_ORDER => c"an order must name another unit, an area with tiles in it, or from 1 to 64 tiles",
        GW_ERROR_NOTHING_TO_CONFIRM => c"the unit has no step to confirm",
        GW_ERROR_DAMAGED => c"the checkpoint or save has been altered or cut short",
        GW_ERROR_FOREIGN => c"this is not a checkpoint of this release, or a save that it can load",
        GW_ERROR_WRONG_CONFIG => c"the checkpoint or save was made with other settings",
        _ => c"unknown status",
    };
    text.as_ptr()
}

/// A negative status.
pub(crate) struct Refusal(pub gw_status);

pub(crate) type Result<T> = core::result::Result<T, Refusal>;

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self(match error {
            Error::BlockTooSmall => GW_ERROR_MEMORY_TOO_SMALL,
            Error::TooLarge => GW_ERROR_TOO_LARGE,
            Error::BadConfig => GW_ERROR_BAD_CONFIG,
            Error::BadMapSize => GW_ERROR_BAD_MAP_SIZE,
            Error::OffMap => GW_ERROR_OFF_MAP,
            Error::UnknownTerrain => GW_ERROR_UNKNOWN_TERRAIN,
            Error::UnknownClass => GW_ERROR_UNKNOWN_CLASS,
            Error::BadWeight => GW_ERROR_BAD_WEIGHT,
            Error::BadWalkerSize => GW_ERROR_BAD_WALKER_SIZE,
            Error::WrongMap => GW_ERROR_WRONG_MAP,
            Error::UnknownNode => GW_ERROR_UNKNOWN_NODE,
            Error::UnknownEdge => GW_ERROR_UNKNOWN_EDGE,
            Error::TooManyEdges => GW_ERROR_TOO_MANY_EDGES,
            Error::BadCost => GW_ERROR_BAD_COST,
            Error::BadPositions => GW_ERROR_BAD_POSITIONS,
            Error::NeedsFastFeature => GW_ERROR_NEEDS_FAST,
            Error::UnknownUnit => GW_ERROR_UNKNOWN_UNIT,
            Error::TooManyUnits => GW_ERROR_TOO_MANY_UNITS,
            Error::TooManyWaypoints => GW_ERROR_TOO_MANY_WAYPOINTS,
            Error::TileTaken => GW_ERROR_TILE_TAKEN,
            Error::InWall => GW_ERROR_IN_WALL,
            Error::BadPace => GW_ERROR_BAD_PACE,
            Error::BadOrder => GW_ERROR_BAD_ORDER,
            Error::NothingToConfirm => GW_ERROR_NOTHING_TO_CONFIRM,
            Error::Damaged => GW_ERROR_DAMAGED,
            Error::Foreign => GW_ERROR_FOREIGN,
            Error::WrongConfig => GW_ERROR_WRONG_CONFIG,
            _ => GW_ERROR_OTHER,
        })
    }
}

/// What a call that was not refused gives.
pub(crate) trait Answer {
    fn code(self) -> gw_status;
}

impl Answer for () {
    fn code(self) -> gw_status {
        GW_OK
    }
}

impl Answer for gw_status {
    fn code(self) -> gw_status {
        self
    }
}

impl Answer for Status {
    fn code(self) -> gw_status {
        match self {
            Self::Found => GW_OK,
            Self::InProgress => GW_IN_PROGRESS,
            Self::Partial => GW_PARTIAL,
            Self::Unreachable => GW_UNREACHABLE,
            Self::OutOfRoom => GW_OUT_OF_ROOM,
            Self::Overflow => GW_OVERFLOW,
            Self::InvalidCost => GW_INVALID_COST,
            Self::Changed => GW_CHANGED,
            Self::TooDeep => GW_TOO_DEEP,
            Self::Idle => GW_IDLE,
        }
    }
}

/// Runs the body of an exported function.
#[inline(always)]
pub(crate) fn answer<A: Answer>(body: impl FnOnce() -> Result<A>) -> gw_status {
    body().map_or_else(|Refusal(status)| status, A::code)
}

/// The option that C named by its number.
#[inline]
pub(crate) fn choose<T: Copy>(options: &[T], number: u8) -> Result<T> {
    options.get(usize::from(number)).copied().ok_or(Refusal(GW_ERROR_BAD_ENUM))
}
