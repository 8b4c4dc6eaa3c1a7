import CGiveway

/// A map of floor, walls and terrain. Costs are in straight steps across ground of weight 1.
///
/// Threads may search one map at once, each with its own ``PathFinder``, while none edits it.
public final class TileMap {
    /// Which steps there are.
    public enum Moves: Hashable, Codable, Sendable {
        /// Straight steps only.
        case fourWay
        /// Diagonals too, where both tiles beside them are open.
        case eightWay
        /// Diagonals where at least one tile beside them is open.
        case cuttingCorners
        /// Diagonals even between two walls.
        case squeezing
    }

    /// What a diagonal step costs.
    public enum DiagonalCost: UInt8, Codable, Sendable {
        case squareRootOfTwo, oneAndAHalf
    }

    @usableFromInline let object: Object
    @usableFromInline let handle: OpaquePointer
    /// The library's cost of one straight step.
    @usableFromInline let straight: Double
    let def: gw_grid_def

    /// A map of open floor.
    ///
    /// - Parameters:
    ///   - terrainKinds: Up to 256. Every tile starts as kind 0, of weight 1. Any other kind starts as its own weight.
    ///   - classes: Up to 32 movement classes, each with its own weight or ban for each kind of terrain.
    ///   - indexed: Whether to keep 32 bytes a tile for ``updateIndex(budget:)``.
    public convenience init(
        width: Int, height: Int, moves: Moves = .eightWay, diagonalCost: DiagonalCost = .squareRootOfTwo,
        terrainKinds: Int = 1, classes: Int = 1, indexed: Bool = false
    ) throws {
        var def = gw_default_grid_def(narrow(width), narrow(height))
        def.diagonals = moves != .fourWay
        if moves == .cuttingCorners { def.corners = gw_corners(GW_CORNERS_CUT_ONE) }
        if moves == .squeezing { def.corners = gw_corners(GW_CORNERS_CUT_ANY) }
        def.diagonal_cost = diagonalCost.rawValue
        (def.terrain_kinds, def.classes, def.indexed) = (narrow(terrainKinds), narrow(classes), indexed)
        try self.init(def)
    }

    /// A map from a drawing, a line a row: `#` is a wall, `2` to `9` are floor of that weight, and the rest is floor.
    public convenience init(drawing: String, moves: Moves = .eightWay) throws {
        let rows = drawing.split(whereSeparator: \.isNewline)
        guard rows.allSatisfy({ $0.count == rows[0].count }) else { throw GivewayError.badLength }
        let marks = Array(rows.joined())
        let kinds = marks.map { $0.isASCII ? $0.wholeNumberValue.map { $0 < 2 ? 0 : UInt8($0) } ?? 0 : 0 }
        try self.init(
            width: rows.first?.count ?? 0, height: rows.count, moves: moves,
            terrainKinds: kinds.contains { $0 > 0 } ? 10 : 1)
        try load(walls: marks.map { $0 == "#" })
        try load(terrain: kinds)
    }

    init(_ def: gw_grid_def) throws {
        object = try Object(def, gw_grid_size, gw_grid_init)
        (self.def, handle, straight) = (def, object.handle, Double(gw_grid_cost_of(object.handle, 1)))
    }

    /// The number of columns.
    public var width: Int { Int(def.width) }
    /// The number of rows.
    public var height: Int { Int(def.height) }
    /// The whole map.
    public var bounds: TileRect { TileRect(x: 0, y: 0, width: width, height: height) }
    /// Counts the edits that changed something.
    public var version: UInt64 { gw_grid_version(handle) }

    // MARK: Editing

    /// Builds or removes a wall. The terrain under it is kept.
    public func setWall(_ isWall: Bool = true, at tile: Tile) throws {
        try check(gw_grid_set_wall(handle, tile.c, isWall))
    }

    /// Builds or removes walls on all of `area`.
    public func setWalls(_ isWall: Bool = true, in area: TileRect) throws {
        try check(gw_grid_set_wall_rect(handle, area.c, isWall))
    }

    /// Sets the walls of `area`, or of the whole map, row by row.
    public func load(walls: some Sequence<Bool>, in area: TileRect? = nil) throws {
        let bytes: [UInt8] = walls.map { $0 ? 1 : 0 }
        try check(gw_grid_load_walls(handle, (area ?? bounds).c, bytes, bytes.count))
    }

    /// Sets the kind of terrain on all of `area`.
    public func setTerrain(_ kind: UInt8, in area: TileRect) throws {
        try check(gw_grid_set_terrain_rect(handle, area.c, kind))
    }

    /// Sets the terrain of `area`, or of the whole map, row by row.
    public func load(terrain kinds: [UInt8], in area: TileRect? = nil) throws {
        try check(gw_grid_load_terrain(handle, (area ?? bounds).c, kinds, kinds.count))
    }

    /// Sets what a kind of terrain weighs for a class, from 1 to 255, and lifts any ban.
    public func setWeight(_ weight: Int, ofTerrain kind: UInt8, movementClass: Int = 0) throws {
        try check(gw_grid_set_weight(handle, narrow(movementClass), kind, exactly(weight, or: .badWeight)))
    }

    /// Makes a kind of terrain as good as a wall to a class.
    public func ban(terrain kind: UInt8, movementClass: Int = 0) throws {
        try check(gw_grid_ban(handle, narrow(movementClass), kind))
    }

    /// Builds or repairs the index, which speeds up long searches, and says whether it is ready.
    @discardableResult public func updateIndex(budget: Int = .max) throws -> Bool {
        try isDone(gw_grid_update_index(handle, UInt64(clamping: budget)))
    }

    // MARK: Reading

    /// Whether `tile` is a wall, or off the map.
    public func isWall(_ tile: Tile) -> Bool { gw_grid_is_wall(handle, tile.c) }

    /// The kind of terrain on `tile`, or under its wall.
    public func terrain(at tile: Tile) -> UInt8 { gw_grid_terrain(handle, tile.c) }

    /// The weight of a kind of terrain for a class, unless it is banned or unknown.
    public func weight(ofTerrain kind: UInt8, movementClass: Int = 0) -> Int? {
        let weight = gw_grid_weight(handle, narrow(movementClass), kind)
        return weight == 0 ? nil : Int(weight)
    }

    /// Whether every tile under `walker` at `tile` is open to it.
    public func fits(_ walker: Walker = Walker(), at tile: Tile) -> Bool { gw_grid_fits(handle, tile.c, walker.c) }

    /// The cost of one step, if `walker` may take it.
    public func stepCost(from: Tile, to: Tile, walker: Walker = Walker()) -> Double? {
        let way = Direction.allCases.first { Tile(gw_tile_step(from.c, $0.rawValue)) == to }
        let cost = way.map { gw_grid_step_cost(handle, from.c, $0.rawValue, walker.c) } ?? 0
        return cost == 0 ? nil : Double(cost) / straight
    }

    /// A cost that no path between the tiles is below.
    public func estimate(from: Tile, to: Tile, walker: Walker = Walker()) -> Double {
        Double(gw_grid_estimate(handle, from.c, to.c, walker.c)) / straight
    }

    /// Whether no wall stands on the line between the centres of two tiles.
    public func hasSight(from: Tile, to: Tile) -> Bool { gw_grid_has_sight(handle, from.c, to.c) }

    /// Whether the whole square of `walker` can slide straight from one tile to the other.
    public func isClear(from: Tile, to: Tile, walker: Walker = Walker()) -> Bool {
        gw_grid_is_clear(handle, from.c, to.c, walker.c)
    }
}
