import CGiveway

/// Where a path may end.
public enum Goal {
    /// With the walker's top left tile on this one.
    case tile(Tile)
    /// On whichever of these tiles is cheapest to walk to.
    case anyOf([Tile])
    /// At most so many tiles from the target, by straight line and through any walls.
    case within(Int, of: TileRect)
    /// Next to a wall or a building, and not on it.
    case beside(TileRect)
    /// Wherever the closure accepts. Nothing steers this search, so it spreads evenly.
    case satisfying((Tile) -> Bool)

    /// The goal and an extra cost as C sees them, for the length of `body`.
    func withC<Answer>(_ extraCost: ExtraCost?, _ body: (gw_goal, gw_extra_cost) throws -> Answer) throws -> Answer {
        try withC { goal in
            guard let extraCost else { return try body(goal, gw_extra_cost()) }
            return try lending(extraCost) { user in
                try body(goal, gw_extra_cost(of: { lent(ExtraCost.self, $0).pointee(Tile($1)).c }, user: user))
            }
        }
    }

    private func withC<Answer>(_ body: (gw_goal) throws -> Answer) throws -> Answer {
        switch self {
        case .tile(let tile): try body(gw_goal_tile(tile.c))
        case .anyOf(let tiles):
            try tiles.map(\.c).withUnsafeBufferPointer { try body(gw_goal_any_of($0.baseAddress, $0.count)) }
        case .within(let range, let target): try body(gw_goal_within(target.c, exactly(range)))
        case .beside(let target): try body(gw_goal_beside(target.c))
        case .satisfying(let accepts):
            try lending(accepts) { try body(gw_goal_where({ lent(((Tile) -> Bool).self, $0).pointee(Tile($1)) }, $0)) }
        }
    }
}

/// What entering a tile costs on top of the map's price, in straight steps from 0 to 65,534. `nil` bars the tile.
public typealias ExtraCost = (Tile) -> Int?

extension Int? {
    fileprivate var c: UInt16 { map { Swift.min(UInt16(clamping: $0), UInt16(GW_BARRED) - 1) } ?? UInt16(GW_BARRED) }
}

/// A request for a cheapest path to any goal.
public struct Trip {
    /// Where the path starts. It may be in a wall, which the path then steps out of.
    public var start: Tile
    /// Where it may end.
    public var goal: Goal
    /// Who walks it.
    public var walker: Walker
    /// Whether to answer an unreachable goal with a path to the nearest reachable tile.
    public var orNearest: Bool
    /// While they are fresh, they answer "unreachable" without a search.
    public var regions: Regions?
    /// Danger, or anything else to keep away from.
    public var extraCost: ExtraCost?

    /// By default, for one tile of class 0.
    public init(
        from start: Tile, to goal: Goal, walker: Walker = Walker(), orNearest: Bool = false, regions: Regions? = nil,
        extraCost: ExtraCost? = nil
    ) {
        (self.start, self.goal, self.walker) = (start, goal, walker)
        (self.orNearest, self.regions, self.extraCost) = (orNearest, regions, extraCost)
    }

    func withC(_ body: (UnsafePointer<gw_trip>) -> gw_status) throws -> gw_status {
        try goal.withC(extraCost) { goal, extraCost in
            let trip = gw_trip(
                start: start.c, walker: walker.c, or_nearest: orNearest, goal: goal, extra_cost: extraCost,
                regions: regions?.object.handle)
            return withUnsafePointer(to: trip, body)
        }
    }
}
