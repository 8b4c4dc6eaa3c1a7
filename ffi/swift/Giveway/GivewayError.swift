import CGiveway

/// Why a call was refused, which then changed nothing, or why a search could give no answer.
public struct GivewayError: Error, Hashable, CustomStringConvertible {
    /// The library's fixed number for it.
    public let code: Int32

    /// The reason, in words.
    public var description: String { String(cString: gw_status_text(code)) }

    @usableFromInline init(_ code: Int32) { self.code = code }

    /// The search filled its memory. There may be a path.
    public static let outOfRoom = Self(GW_OUT_OF_ROOM)
    /// There is no path whose cost fits.
    public static let overflow = Self(GW_OVERFLOW)
    /// A delegate gave a cost that is negative, not a number or too large.
    public static let invalidCost = Self(GW_INVALID_COST)
    /// The map or the graph was edited meanwhile. Begin again.
    public static let changed = Self(GW_CHANGED)
    /// There is no path within the depth limit.
    public static let tooDeep = Self(GW_TOO_DEEP)
    /// No search has begun.
    public static let idle = Self(GW_IDLE)
    /// A delegate or a closure tried to change what the running search is using.
    public static let busy = Self(GW_ERROR_BUSY)
    /// An array is not of the length that the call needs.
    public static let badLength = Self(GW_ERROR_BAD_LENGTH)
    /// The linked library is of another version.
    public static let version = Self(GW_ERROR_VERSION)
    /// A setting is out of range.
    public static let badConfiguration = Self(GW_ERROR_BAD_CONFIG)
    /// A map's sides must be from 1 to 16384 tiles.
    public static let badMapSize = Self(GW_ERROR_BAD_MAP_SIZE)
    /// A tile is off the map.
    public static let offMap = Self(GW_ERROR_OFF_MAP)
    /// The map has no such kind of terrain.
    public static let unknownTerrain = Self(GW_ERROR_UNKNOWN_TERRAIN)
    /// The map has no such movement class.
    public static let unknownClass = Self(GW_ERROR_UNKNOWN_CLASS)
    /// A terrain weight must be from 1 to 255.
    public static let badWeight = Self(GW_ERROR_BAD_WEIGHT)
    /// A walker's size must be from 1 to 4 tiles.
    public static let badWalkerSize = Self(GW_ERROR_BAD_WALKER_SIZE)
    /// The map or the graph is not one that the object was made for.
    public static let wrongMap = Self(GW_ERROR_WRONG_MAP)
    /// There is no such node.
    public static let unknownNode = Self(GW_ERROR_UNKNOWN_NODE)
    /// The graph has no such edge.
    public static let unknownEdge = Self(GW_ERROR_UNKNOWN_EDGE)
    /// The graph has no room for so many edges.
    public static let tooManyEdges = Self(GW_ERROR_TOO_MANY_EDGES)
    /// An edge's cost must be finite and not negative.
    public static let badCost = Self(GW_ERROR_BAD_COST)
    /// A graph made with positions needs a finite one for each node.
    public static let badPositions = Self(GW_ERROR_BAD_POSITIONS)
    /// The crowd has no such unit, perhaps because it has been removed.
    public static let unknownUnit = Self(GW_ERROR_UNKNOWN_UNIT)
    /// The crowd has no room for another unit.
    public static let tooManyUnits = Self(GW_ERROR_TOO_MANY_UNITS)
    /// The crowd has no room for more waypoints.
    public static let tooManyWaypoints = Self(GW_ERROR_TOO_MANY_WAYPOINTS)
    /// Another unit is on the tile.
    public static let tileTaken = Self(GW_ERROR_TILE_TAKEN)
    /// The unit cannot stand on the tile.
    public static let inWall = Self(GW_ERROR_IN_WALL)
    /// A unit's pace must be from 1 to 65,535.
    public static let badPace = Self(GW_ERROR_BAD_PACE)
    /// A unit is to follow itself, leave an empty area, or choose among no tiles or too many.
    public static let badOrder = Self(GW_ERROR_BAD_ORDER)
    /// The unit has no step that waits to be confirmed.
    public static let nothingToConfirm = Self(GW_ERROR_NOTHING_TO_CONFIRM)
    /// A checkpoint or a save has been altered or cut short.
    public static let damaged = Self(GW_ERROR_DAMAGED)
    /// The bytes are of another kind, or are a checkpoint of another release or a save of a later one.
    public static let foreign = Self(GW_ERROR_FOREIGN)
    /// A checkpoint or a save needs other settings of the crowd or the map.
    public static let wrongConfiguration = Self(GW_ERROR_WRONG_CONFIG)
    /// The map and the crowd would take more memory than is allowed.
    public static let tooLarge = Self(GW_ERROR_TOO_LARGE)
}

/// Lets `catch GivewayError.offMap` match.
public func ~= (pattern: GivewayError, error: any Error) -> Bool {
    error as? GivewayError == pattern
}
