//! The one error type.

use core::fmt;

/// Why a call was refused. A refused call changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Error {
    /// The block has fewer words than the configuration's `words()`.
    BlockTooSmall,
    /// The configuration needs more memory than this platform can address.
    TooLarge,
    /// The graph has no node with this number.
    UnknownNode,
    /// The graph has no edge between these nodes.
    UnknownEdge,
    /// The graph would have more edges than it was configured for.
    TooManyEdges,
    /// An edge's cost is negative, NaN, infinite or its integer type's largest value.
    BadCost,
    /// There is not one finite position for each node, or the graph was configured without positions.
    BadPositions,
    /// A side of the map is zero or above [`MAX_SIDE`](crate::grid::MAX_SIDE).
    BadMapSize,
    /// A setting is outside its documented range.
    BadConfig,
    /// A tile or rectangle is not wholly on the map.
    OffMap,
    /// The map was not configured with this kind of terrain.
    UnknownTerrain,
    /// The map was not configured with this movement class.
    UnknownClass,
    /// A terrain weight is zero.
    BadWeight,
    /// A walker's size is zero or above [`Walker::MAX_SIZE`](crate::grid::Walker::MAX_SIZE).
    BadWalkerSize,
    /// The map is not one that this memory was configured for.
    WrongMap,
    /// A bare-metal build needs the `fast` feature for an index, or for a finder that is not compact.
    NeedsFastFeature,
    /// A path has more tiles than the vector that was to hold it.
    PathTooLong,
    /// The id names no unit of the crowd, perhaps because it has been removed.
    UnknownUnit,
    /// The crowd has as many units as it was configured for.
    TooManyUnits,
    /// The crowd has no room for more queued goals.
    TooManyWaypoints,
    /// Another unit is on the tile, or still leaving it.
    TileTaken,
    /// The tile is a wall, or terrain that the unit's class may not enter.
    InWall,
    /// A unit's pace is zero.
    BadPace,
    /// A unit is to follow itself, leave an empty area, or choose among no tiles or too many.
    BadOrder,
    /// The unit has no step that waits to be confirmed.
    NothingToConfirm,
    /// The buffer is shorter than the checkpoint or save.
    BufferTooSmall,
    /// The checkpoint or save has been altered or cut short.
    Damaged,
    /// The bytes are not of the kind asked for, or are a checkpoint of another release or a save of a later one.
    Foreign,
    /// The checkpoint or save needs other settings of the crowd or the map.
    WrongConfig,
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(match self {
            Self::BlockTooSmall => "the block of memory is smaller than the configuration needs",
            Self::TooLarge => "the configuration needs more memory than this platform can address",
            Self::UnknownNode => "the graph has no such node",
            Self::UnknownEdge => "the graph has no such edge",
            Self::TooManyEdges => "the graph has no room for so many edges",
            Self::BadCost => "an edge's cost must be finite and not negative",
            Self::BadPositions => "a graph configured with positions needs a finite one for each node",
            Self::BadMapSize => "a map's sides must be from 1 to 16384 tiles",
            Self::BadConfig => "a setting is out of range",
            Self::OffMap => "the tile is off the map",
            Self::UnknownTerrain => "the map has no such kind of terrain",
            Self::UnknownClass => "the map has no such movement class",
            Self::BadWeight => "a terrain weight must be from 1 to 255",
            Self::BadWalkerSize => "a unit's size must be from 1 to 4 tiles (1 without the feature `large-walkers`)",
            Self::NeedsFastFeature => "on bare metal, only compact finders and maps work without the feature `fast`",
            Self::WrongMap => "the map is not the one this memory was configured for",
            Self::PathTooLong => "the path has more tiles than the vector holds",
            Self::UnknownUnit => "the crowd has no such unit",
            Self::TooManyUnits => "the crowd has no room for another unit",
            Self::TooManyWaypoints => "the crowd has no room for more waypoints",
            Self::TileTaken => "another unit is on the tile",
            Self::InWall => "the unit cannot stand on the tile",
            Self::BadPace => "a unit's pace must be at least 1",
            Self::BadOrder => "an order must name another unit, an area with tiles in it, or from 1 to 64 tiles",
            Self::NothingToConfirm => "the unit has no step to confirm",
            Self::BufferTooSmall => "the buffer is too small",
            Self::Damaged => "the checkpoint or save is damaged",
            Self::Foreign => "this is not a checkpoint of this release, or a save that it can load",
            Self::WrongConfig => "the checkpoint or save was made with other settings",
        })
    }
}

impl core::error::Error for Error {}
