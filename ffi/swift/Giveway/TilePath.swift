import CGiveway

/// A path: the collection of its tiles, from the start to the end.
@frozen public struct TilePath: Collection, Sendable {
    /// The sum of its steps' costs.
    public let cost: Double
    /// Whether it stops short of an unreachable goal, as ``Trip/orNearest`` allows.
    public let isPartial: Bool

    // Most paths have few turns. Holding those in place spares a short search an allocation as long as itself.
    @usableFromInline let turnCount: Int
    @usableFromInline var fewTurns = SIMD16<UInt32>()
    @usableFromInline var manyTurns: [UInt32]?

    @inlinable init(_ path: gw_path, costOfStep: Double, isPartial: Bool) {
        (cost, self.isPartial, turnCount) = (Double(path.cost) / costOfStep, isPartial, path.turn_count)
        let turns = UnsafeBufferPointer(start: path.turns, count: turnCount)
        if turnCount > fewTurns.scalarCount {
            manyTurns = turns.map { unsafeBitCast($0, to: UInt32.self) }
        } else {
            withUnsafeMutableBytes(of: &fewTurns) { $0.copyMemory(from: UnsafeRawBufferPointer(turns)) }
        }
    }

    private func turn(_ number: Int) -> Tile {
        Tile(unsafeBitCast(manyTurns?[number] ?? fewTurns[number], to: gw_tile.self))
    }

    /// The start, each tile where the direction changes, and the end.
    public var turns: [Tile] { (0..<turnCount).map(turn) }

    /// The last tile.
    public var end: Tile { turn(turnCount - 1) }

    /// The length in tiles, whatever the ground costs.
    public var length: Double { withC { Double(gw_path_length($0)) } }

    /// The waypoints of the path pulled tight, into lines at any angle that are clear for `walker`.
    public func smoothed(on map: TileMap, walker: Walker = Walker()) throws -> [Tile] {
        try withC { path in try list { gw_path_smooth(path, map.handle, walker.c, nil, $0, $1, $2) } }.map(Tile.init)
    }

    private func withC<Answer>(_ body: (UnsafePointer<gw_path>) throws -> Answer) rethrows -> Answer {
        try turns.map(\.c).withUnsafeBufferPointer {
            try withUnsafePointer(to: gw_path(turns: $0.baseAddress, turn_count: $0.count, cost: 0), body)
        }
    }

    /// A place along a path.
    public struct Index: Comparable, Sendable {
        fileprivate let turn: Int, steps: Int

        public static func < (one: Index, other: Index) -> Bool { (one.turn, one.steps) < (other.turn, other.steps) }
    }

    public var startIndex: Index { Index(turn: 0, steps: 0) }
    public var endIndex: Index { Index(turn: turnCount, steps: 0) }

    public func index(after index: Index) -> Index {
        let (from, to) = run(index)
        let isWithinRun = index.steps + 1 < Swift.max(abs(to.x - from.x), abs(to.y - from.y))
        return isWithinRun ? Index(turn: index.turn, steps: index.steps + 1) : Index(turn: index.turn + 1, steps: 0)
    }

    public subscript(index: Index) -> Tile {
        let (from, to) = run(index)
        return Tile(from.x + (to.x - from.x).signum() * index.steps, from.y + (to.y - from.y).signum() * index.steps)
    }

    private func run(_ index: Index) -> (from: Tile, to: Tile) {
        precondition(index.turn < turnCount, "the index is past the end of the path")
        return (turn(index.turn), turn(Swift.min(index.turn + 1, turnCount - 1)))
    }
}
