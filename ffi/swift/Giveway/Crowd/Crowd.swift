import CGiveway

/// Units that share a map: orders go in, and steps that never collide come out.
///
/// Call ``step()`` once a tick. Edits to the map are noticed on the next one.
public final class Crowd {
    /// How units weigh up each other.
    public enum Preset: UInt8, Codable, Sendable {
        /// Units walk direct lines, react to what is near and disturb idle friends as little as they can.
        case game
        /// Units keep to lanes and take any of the shortest ways, to get the most through.
        case fleet
    }

    /// When a step is over, and how closely one unit may follow another.
    public enum Spacing: Codable, Sendable {
        /// A unit may start into a tile whose occupant will be out no later than it is in.
        case close
        /// A unit starts into a tile only once the occupant is out.
        case strict
        /// The same, and a step lasts until ``Crowd/confirm(_:)``.
        case confirmed
    }

    /// What one tick did.
    public struct Report {
        /// The steps that it started: at most one for each unit.
        public let moves: [Move]
        /// What happened: at most one event for each unit. A second waits for the next tick.
        public let events: [Event]
        /// How much of the budget it used.
        public let work: Int
    }

    /// The map that it walks on.
    public let map: TileMap
    let object: Object
    /// A little over the length of the latest checkpoint, so that the next is written in one pass.
    var checkpointGuess = 0

    /// An empty crowd for up to `capacity` units.
    ///
    /// - Parameters:
    ///   - occupiedPenalty: A unit walks round a standing friend if that adds fewer steps than this. By default 6.
    ///   - budget: The most planning in one tick, in units of about one search node.
    ///   - waypoints: The room for the queued goals of all units together.
    ///   - clearanceMaps: How many sorts of large unit, by size and class, get the fast search. At most 8.
    public convenience init(
        map: TileMap, capacity: Int, preset: Preset = .game, spacing: Spacing = .close, occupiedPenalty: Int? = nil,
        budget: Int? = nil, waypoints: Int? = nil, clearanceMaps: Int? = nil
    ) throws {
        var def = gw_default_crowd_def(map.def, narrow(capacity))
        def.preset = preset.rawValue
        def.spacing = gw_spacing(spacing == .close ? GW_SPACING_CLOSE : GW_SPACING_STRICT)
        def.confirmed_steps = spacing == .confirmed
        if let occupiedPenalty { def.occupied_penalty = try exactly(occupiedPenalty) }
        if let budget { def.budget = UInt32(clamping: budget) }
        if let waypoints { def.capacity.waypoints = narrow(waypoints) }
        if let clearanceMaps { def.capacity.clearance_maps = narrow(clearanceMaps) }
        try self.init(map: map, def)
    }

    init(map: TileMap, _ def: gw_crowd_def) throws {
        (self.map, object) = (map, try Object(def, gw_crowd_size, gw_crowd_init))
    }

    /// Makes it as new: no units, no parking rules, and tick zero. Earlier ids may come to name new units.
    public func clear() throws { try check(gw_crowd_clear(object.handle)) }

    // MARK: Playing

    /// Plays one tick: ends the steps that are due, plans within the budget and starts new steps.
    @discardableResult public func step() throws -> Report {
        try check(gw_crowd_step(object.handle, map.handle))
        let report = gw_crowd_report(object.handle)
        let moves = UnsafeBufferPointer(start: report.moves, count: report.move_count)
        let events = UnsafeBufferPointer(start: report.events, count: report.event_count)
        return Report(
            moves: moves.withMemoryRebound(to: Move.self, Array.init), events: events.map(Event.init),
            work: Int(report.work))
    }

    /// With confirmed steps, says that a unit has finished its step. The next tick frees the tiles that it left.
    public func confirm(_ unit: UnitID) throws { try check(gw_crowd_confirm(object.handle, unit.c)) }

    /// The number of the tick that the next step plays. It starts at zero and wraps.
    public var tick: UInt32 { gw_crowd_tick(object.handle) }

    /// Whether nothing will happen until you give an order, change a unit or edit the map.
    public var isStill: Bool { gw_crowd_is_still(object.handle) }

    /// A hash of the tick and of every unit, the same on every platform. Machines in lockstep compare it.
    public var stateHash: UInt64 { gw_crowd_hash(object.handle) }

    // MARK: Units

    /// Adds an idle unit, whose straight steps take `pace` ticks. Units make way only for their own team.
    @discardableResult public func add(
        at tile: Tile, pace: Int = 1, walker: Walker = Walker(), team: UInt8 = 0
    ) throws -> UnitID {
        var def = gw_unit_def(at: tile.c, pace: try exactly(pace, or: .badPace), walker: walker.c, team: team)
        var unit = gw_unit()
        try check(gw_crowd_add(object.handle, map.handle, &def, &unit))
        return UnitID(unit)
    }

    /// Removes a unit and frees its tiles at once, even in mid-step.
    public func remove(_ unit: UnitID) throws { try check(gw_crowd_remove(object.handle, unit.c)) }

    /// An attacking unit finishes its step and then stands, keeping its order. Others go round it.
    public func setAttacking(_ isAttacking: Bool, for unit: UnitID) throws {
        try check(gw_crowd_set_attacking(object.handle, unit.c, isAttacking))
    }

    /// Changes a unit's pace from its next step on.
    public func setPace(_ pace: Int, for unit: UnitID) throws {
        try check(gw_crowd_set_pace(object.handle, unit.c, exactly(pace, or: .badPace)))
    }

    /// Changes a unit's team.
    public func setTeam(_ team: UInt8, for unit: UnitID) throws {
        try check(gw_crowd_set_team(object.handle, unit.c, team))
    }

    /// Puts a unit on another tile at once. Any step under way is dropped, and its orders stay.
    public func relocate(_ unit: UnitID, to tile: Tile) throws {
        try check(gw_crowd_relocate(object.handle, map.handle, unit.c, tile.c))
    }

    /// The number of units.
    public var count: Int { gw_crowd_count(object.handle) }

    /// Every unit, by rising index.
    public var units: [Unit] {
        ((try? list(expecting: count) { gw_crowd_units(object.handle, $0, $1, $2) }) ?? []).map(Unit.init)
    }

    /// How a unit stands, unless it has been removed.
    public subscript(unit: UnitID) -> Unit? {
        var info = gw_unit_info()
        return gw_crowd_unit(object.handle, unit.c, &info) == GW_OK ? Unit(info: info) : nil
    }

    /// The unit that is on a tile or stepping onto it, or else the one still leaving it.
    public func unit(at tile: Tile) -> UnitID? { UnitID(ifAny: gw_crowd_unit_at(object.handle, tile.c)) }

    // MARK: Orders

    /// Replaces a unit's order and waypoints. Repeating its only order changes nothing while it is on its way or has
    /// met it, or while another unit stays on its goal.
    public func order(_ unit: UnitID, _ order: Order) throws { try self.order(CollectionOfOne(unit), order) }

    /// Gives one order to all these units, or to none of them.
    public func order(_ units: some Sequence<UnitID>, _ order: Order) throws {
        let units = units.map(\.c)
        try check(
            order.withC { c in withUnsafePointer(to: c) { gw_crowd_order(object.handle, units, units.count, $0) } })
    }

    /// Adds a goal for a unit to go on to, once it has finished its order and earlier waypoints.
    public func queue(_ goal: Tile, for unit: UnitID) throws {
        try check(gw_crowd_queue(object.handle, unit.c, goal.c))
    }

    /// Sends away each unit of `team` in `area` that has no open order and is free to move, and counts them.
    @discardableResult public func clear(area: TileRect, team: UInt8 = 0) throws -> Int {
        var count = 0
        try check(gw_crowd_clear_area(object.handle, area.c, team, &count))
        return count
    }

    /// Says whether units may stay on these tiles. Where they may not, they still walk across and wait in traffic.
    public func setParking(_ isAllowed: Bool, in area: TileRect) throws {
        try check(gw_crowd_set_parking(object.handle, area.c, isAllowed))
    }

    /// Whether units may stay on a tile.
    public func mayPark(at tile: Tile) -> Bool { gw_crowd_may_park(object.handle, tile.c) }

    /// The tiles that a unit means to walk through after its present one, as far as they are planned.
    public func path(of unit: UnitID) throws -> [Tile] {
        try list { gw_crowd_path(object.handle, map.handle, unit.c, $0, $1, $2) }.map(Tile.init)
    }

    /// The goals that a unit will go on to after its present order.
    public func waypoints(of unit: UnitID) throws -> [Tile] {
        try list { gw_crowd_waypoints(object.handle, unit.c, $0, $1, $2) }.map(Tile.init)
    }
}

extension PathFinder {
    /// The way that a unit would take round the others to `goal`: the talk's "move to". It gives no order.
    public func findPath(for unit: UnitID, in crowd: Crowd, to goal: Tile) throws -> TilePath? {
        try answer { gw_finder_move_to(handle, grid, crowd.object.handle, unit.c, goal.c, &$0) }
    }

    /// The way that a unit would take out of the way of `other`: the talk's "move away". It gives no order.
    public func findPath(for unit: UnitID, in crowd: Crowd, awayFrom other: UnitID) throws -> TilePath? {
        try answer { gw_finder_move_away(handle, grid, crowd.object.handle, unit.c, other.c, &$0) }
    }
}
