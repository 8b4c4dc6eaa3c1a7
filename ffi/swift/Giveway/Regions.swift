import CGiveway

/// Which tiles of a map a walker can get between. Any edit makes them stale until they are repaired.
public final class Regions {
    /// The map that they describe.
    public let map: TileMap
    let object: Object

    /// The fresh regions of `map`.
    public init(map: TileMap, walker: Walker = Walker()) throws {
        self.map = map
        object = try Object(gw_regions_def(grid: map.def, walker: walker.c), gw_regions_size, gw_regions_init)
        try repair()
    }

    /// Works for about `budget` units of 64 tiles, and says whether they are now fresh.
    @discardableResult public func repair(budget: Int = .max) throws -> Bool {
        try isDone(gw_regions_repair(object.handle, map.handle, UInt64(clamping: budget)))
    }

    /// How many regions there are, unless they are stale.
    public var count: Int? {
        var count: UInt32 = 0
        return gw_regions_count(object.handle, map.handle, &count) == GW_OK ? Int(count) : nil
    }

    /// The number of the tile's region, unless they are stale or the walker does not fit there.
    public subscript(tile: Tile) -> Int? {
        var region: UInt32 = 0
        return gw_regions_at(object.handle, map.handle, tile.c, &region) == GW_OK ? Int(region) : nil
    }
}
