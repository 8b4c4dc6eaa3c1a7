import CGiveway

/// How a search in slices stands.
public enum SearchProgress<Path> {
    /// The budget ran out first. Resume to go on.
    case inProgress
    /// The search is over.
    case found(Path)
    /// There is no path.
    case unreachable

    /// The path, once it is found.
    @inlinable public var path: Path? {
        if case .found(let path) = self { path } else { nil }
    }

    @inlinable init(_ status: gw_status, _ path: () throws -> Path) throws {
        switch status {
        case GW_OK, GW_PARTIAL: self = .found(try path())
        case GW_IN_PROGRESS: self = .inProgress
        case GW_UNREACHABLE: self = .unreachable
        default: throw GivewayError(status)
        }
    }
}

/// Finds shortest paths on one map, one at a time. Keep it between searches, and give each thread its own.
public final class PathFinder {
    private enum Request {
        case trip(Trip)
        case steered(any PathFinderDelegate)
    }

    /// The map that it searches.
    public let map: TileMap
    private let object: Object
    @usableFromInline let handle: OpaquePointer
    @usableFromInline let grid: OpaquePointer
    @usableFromInline let straight: Double
    /// Whether `request` is what the library is working on.
    @usableFromInline @exclusivity(unchecked) var isSliced = false
    private var request: Request?

    /// A finder with room for any search of `map`, or only for those that reach at most `maxNodes` tiles.
    public init(map: TileMap, maxNodes: Int? = nil) throws {
        var def = gw_default_finder_def(map.def)
        def.max_nodes = try maxNodes.map { try exactly(Swift.max($0, 1)) } ?? 0
        object = try Object(def, gw_finder_size, gw_finder_init)
        (self.map, handle, grid, straight) = (map, object.handle, map.handle, map.straight)
    }

    /// A shortest path between two tiles, or `nil` if there is none.
    @inlinable public func findPath(from start: Tile, to goal: Tile, walker: Walker = Walker()) throws -> TilePath? {
        var query = gw_query(start: start.c, goal: goal.c, walker: walker.c, tile_by_tile: false)
        return try answer { gw_finder_find(handle, grid, &query, &$0) }
    }

    /// The outcome of a whole search.
    @inlinable func answer(_ search: (inout gw_path) -> gw_status) throws -> TilePath? {
        var path = gw_path()
        let status = search(&path)
        if status >= 0 { isSliced = false }
        if status == GW_UNREACHABLE { return nil }
        try check(status)
        return TilePath(path, costOfStep: straight, isPartial: false)
    }

    /// A cheapest path for `trip`, or `nil` if there is none.
    public func findPath(_ trip: Trip) throws -> TilePath? {
        try begin(trip)
        return try resume(budget: .max).path
    }

    /// A path to wherever `delegate` says, or `nil` if there is none.
    public func findPath(
        from start: Tile, delegate: some PathFinderDelegate, walker: Walker = Walker()
    ) throws -> TilePath? {
        try begin(from: start, delegate: delegate, walker: walker)
        return try resume(budget: .max).path
    }

    /// Drops any earlier search and sets up `trip`, for ``resume(budget:)``.
    public func begin(_ trip: Trip) throws {
        try check(trip.withC { gw_finder_begin_route(handle, grid, $0) })
        (request, isSliced) = (.trip(trip), true)
    }

    /// Drops any earlier search and sets up a steered one, for ``resume(budget:)``. The delegate is kept until it ends.
    public func begin(from start: Tile, delegate: some PathFinderDelegate, walker: Walker = Walker()) throws {
        try check(gw_finder_begin_with(handle, grid, start.c, walker.c))
        (request, isSliced) = (.steered(delegate), true)
    }

    /// Searches on for about `budget` tiles. Throws ``GivewayError/changed`` if the map was edited meanwhile.
    public func resume(budget: Int) throws -> SearchProgress<TilePath> {
        var (path, status, costOfStep) = (gw_path(), GW_IDLE, straight)
        let budget = UInt64(clamping: budget)
        switch isSliced ? request : nil {
        case .trip(let trip):
            status = try trip.withC { gw_finder_resume_route(handle, grid, $0, budget, &path) }
        case .steered(let delegate):
            status = Steering(delegate: delegate).withC { gw_finder_resume_with(handle, grid, $0, budget, &path) }
            costOfStep = Steering.scale
        case nil:
            break
        }
        if status >= 0 && status != GW_IN_PROGRESS { request = nil }
        return try SearchProgress(status) { TilePath(path, costOfStep: costOfStep, isPartial: status == GW_PARTIAL) }
    }

    /// How many tiles or jump points the latest search has expanded.
    public var expansions: Int { Int(gw_finder_expansions(handle)) }
}
