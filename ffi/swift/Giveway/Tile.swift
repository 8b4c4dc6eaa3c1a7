import CGiveway

/// A square of the map, counted from the top left.
@frozen public struct Tile: Hashable, Codable, Sendable, CustomStringConvertible {
    /// The column, growing eastward.
    public var x: Int
    /// The row, growing southward.
    public var y: Int

    /// The tile in column `x` and row `y`.
    @inlinable public init(_ x: Int, _ y: Int) { (self.x, self.y) = (x, y) }

    /// The neighbouring tile.
    public func step(_ direction: Direction) -> Tile { Tile(x + direction.offset.x, y + direction.offset.y) }

    public var description: String { "(\(x), \(y))" }

    @inlinable init(_ tile: gw_tile) { self.init(Int(tile.x), Int(tile.y)) }
    @inlinable var c: gw_tile { gw_tile(x: narrow(x), y: narrow(y)) }
}

/// The way to a neighbouring tile. North is up: y falls.
public enum Direction: UInt8, CaseIterable, Codable, Sendable {
    case north, east, south, west, northEast, southEast, southWest, northWest

    /// What a step adds to x and to y.
    public var offset: (x: Int, y: Int) {
        let moved = gw_tile_step(gw_tile(x: 1, y: 1), rawValue)
        return (Int(moved.x) - 1, Int(moved.y) - 1)
    }
}

/// A rectangle of tiles.
public struct TileRect: Hashable, Codable, Sendable {
    /// The top left tile.
    public var origin: Tile
    /// The number of columns.
    public var width: Int
    /// The number of rows.
    public var height: Int

    /// The rectangle whose top left tile is in column `x` and row `y`.
    public init(x: Int, y: Int, width: Int, height: Int) {
        (origin, self.width, self.height) = (Tile(x, y), width, height)
    }

    /// One tile.
    public init(_ tile: Tile) { self.init(x: tile.x, y: tile.y, width: 1, height: 1) }

    var c: gw_rect { gw_rect(x: origin.c.x, y: origin.c.y, width: narrow(width), height: narrow(height)) }
}

/// What moves: a square of tiles, placed by its top left one.
@frozen public struct Walker: Hashable, Codable, Sendable {
    /// Its side in tiles, from 1 to 4.
    public var size: Int
    /// Which of the map's movement classes prices its steps.
    public var movementClass: Int

    /// By default, one tile of class 0.
    @inlinable public init(size: Int = 1, movementClass: Int = 0) {
        (self.size, self.movementClass) = (size, movementClass)
    }

    @inlinable var c: gw_walker { gw_walker(movement_class: narrow(movementClass), size: narrow(size)) }
}
