import CGiveway

/// For each tile, the cost between it and the nearest source, and the step toward that source.
public final class DistanceField {
    /// What to fill a field with.
    public struct Flood {
        fileprivate let sources: Goal, isOutward: Bool, maxCost: Double
        /// Who walks.
        public var walker: Walker
        /// Danger, or anything else to keep away from.
        public var extraCost: ExtraCost?

        /// The cost of walking from each tile to `goal`, and the way to go: a flow field.
        public static func toward(
            _ goal: Goal, within maxCost: Double = .infinity, walker: Walker = Walker()
        ) -> Flood {
            Flood(sources: goal, isOutward: false, maxCost: maxCost, walker: walker)
        }

        /// The cost of walking out from `sources`: with a `maxCost`, a movement range.
        public static func outOf(
            _ sources: Goal, within maxCost: Double = .infinity, walker: Walker = Walker()
        ) -> Flood {
            Flood(sources: sources, isOutward: true, maxCost: maxCost, walker: walker)
        }
    }

    /// The map that it covers.
    public let map: TileMap
    private let object: Object
    private var flood: Flood?

    /// An empty field. Unless it is `wide`, a flood overflows past 1.8 million steps of weight 1.
    public init(map: TileMap, wide: Bool = false) throws {
        self.map = map
        object = try Object(gw_field_def(grid: map.def, wide: wide, max_frontier: 0), gw_field_size, gw_field_init)
    }

    /// Runs `flood` in one call.
    public func fill(_ flood: Flood) throws {
        try begin(flood)
        try resume(budget: .max)
    }

    /// Empties the field and sets up `flood`, for ``resume(budget:)``.
    public func begin(_ flood: Flood) throws {
        try check(withC(flood) { gw_field_begin(object.handle, map.handle, $0) })
        self.flood = flood
    }

    /// Spreads over about `budget` more tiles, and says whether it is complete. What can be read meanwhile is final.
    @discardableResult public func resume(budget: Int) throws -> Bool {
        guard let flood else { throw GivewayError.idle }
        let status = try withC(flood) { gw_field_resume(object.handle, map.handle, $0, UInt64(clamping: budget)) }
        if status >= 0 && status != GW_IN_PROGRESS { self.flood = nil }
        return try isDone(status)
    }

    private func withC(_ flood: Flood, _ body: (UnsafePointer<gw_flood>) -> gw_status) throws -> gw_status {
        guard flood.maxCost >= 0 else { throw GivewayError.invalidCost }
        let maxCost = UInt64(exactly: (flood.maxCost * map.straight).rounded()) ?? .max
        return try flood.sources.withC(flood.extraCost) {
            let c = gw_flood(
                sources: $0, extra_cost: $1, max_cost: maxCost, walker: flood.walker.c, outward: flood.isOutward)
            return withUnsafePointer(to: c, body)
        }
    }

    /// Whether it is complete, and the map has not been edited since it began.
    public var isFresh: Bool { gw_field_is_fresh(object.handle, map.handle) }

    /// The cost between `tile` and the nearest source, if the flood has covered it.
    public subscript(tile: Tile) -> Double? {
        let cost = gw_field_cost(object.handle, tile.c)
        return cost == .max ? nil : Double(cost) / map.straight
    }

    /// The first step toward the source. `nil` on a source, or if `tile` is not covered.
    public func direction(at tile: Tile) -> Direction? {
        Direction(rawValue: gw_field_direction(object.handle, tile.c))
    }

    /// The tiles from `tile` to its source.
    public func trail(from tile: Tile) -> [Tile] {
        ((try? list { gw_field_trail(object.handle, tile.c, $0, $1, $2) }) ?? []).map(Tile.init)
    }

    /// Every tile that is covered, row by row.
    public var tiles: [(tile: Tile, cost: Double)] {
        ((try? list { gw_field_tiles(object.handle, $0, $1, $2) }) ?? []).map {
            (Tile($0.tile), Double($0.cost) / map.straight)
        }
    }
}
