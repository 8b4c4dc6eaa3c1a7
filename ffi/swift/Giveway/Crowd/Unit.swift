import CGiveway

/// Names a unit. The id of a removed unit names none, even once its index is used again.
@frozen public struct UnitID: Hashable, Codable, Sendable {
    @usableFromInline let slot: UInt32
    @usableFromInline let generation: UInt32

    /// Below the crowd's capacity, so it can index your own tables. A new crowd counts up from zero.
    @inlinable public var index: Int { Int(slot) }

    @inlinable init(_ unit: gw_unit) { (slot, generation) = (unit.index, unit.generation) }
    @inlinable init?(ifAny unit: gw_unit) {
        if unit.generation == 0 { return nil }
        self.init(unit)
    }
    var c: gw_unit { gw_unit(index: slot, generation: generation) }
}

extension Crowd {
    /// How a unit stood after a tick.
    public struct Unit: Identifiable {
        /// What a unit is doing.
        public enum State: UInt8, Sendable {
            case idle, moving, attacking
        }

        /// Why a unit stands.
        public enum Wait: UInt8, Sendable {
            /// It has nowhere to go.
            case idle = 1
            /// It is attacking.
            case attacking
            /// It was told to hold its position.
            case holding
            /// It has yet to be given a route.
            case planning
            /// Another unit is in its way for now.
            case queueing
            /// It is keeping out of another's way.
            case makingWay
            /// It waits for a joint search, or for its turn in what that found.
            case untangling
            /// It is near enough to the unit that it follows.
            case following
            /// Walls cut it off.
            case unreachable
            /// Units cut it off.
            case blocked
            /// A search for a way ran out of room.
            case outOfRoom
        }

        let info: gw_unit_info

        /// Its id.
        public var id: UnitID { UnitID(info.id) }
        /// Its top left tile, once any step under way is over.
        public var tile: Tile { Tile(info.tile) }
        /// Where that step began; ``tile`` if it stands.
        public var from: Tile { Tile(info.from) }
        /// The tile that it is heading for or belongs on.
        public var place: Tile { Tile(info.place) }
        /// The way of its latest step.
        public var facing: Direction { Direction(rawValue: info.facing) ?? .south }
        /// What it is doing.
        public var state: State { State(rawValue: info.state) ?? .idle }
        /// Why it stands; `nil` in mid-step.
        public var wait: Wait? { Wait(rawValue: info.wait) }
        /// Whom it waits for.
        public var waitsFor: UnitID? { UnitID(ifAny: info.waits_for) }
        /// Whether it has an order that it has yet to finish.
        public var hasOrder: Bool { info.has_order }
        /// The ticks that a straight step takes.
        public var pace: Int { Int(info.pace) }
        /// Its team.
        public var team: UInt8 { info.team }
        /// Its size and class.
        public var walker: Walker {
            Walker(size: Int(info.walker.size), movementClass: Int(info.walker.movement_class))
        }

        /// Where to draw its top left corner, in tiles, at `fraction` of the way from that tick to the next.
        public func position(at fraction: Double) -> SIMD2<Double> {
            let point = withUnsafePointer(to: info) { gw_unit_position($0, Float(fraction)) }
            return SIMD2(Double(point.x), Double(point.y))
        }
    }

    /// A step that a unit has started.
    @frozen public struct Move {
        @usableFromInline let c: gw_move

        /// Who.
        @inlinable public var unit: UnitID { UnitID(c.unit) }
        /// Its top left tile before.
        @inlinable public var from: Tile { Tile(c.from) }
        /// Its top left tile after.
        @inlinable public var to: Tile { Tile(c.to) }
        /// The tick on which it is over, or is expected to be confirmed.
        @inlinable public var end: UInt32 { c.end }
    }

    /// Something that has happened to a unit.
    public struct Event: Hashable, Sendable {
        /// Only arriving and losing a target end an order: after the others the unit goes on by itself when it can.
        public enum Kind: Hashable, Sendable {
            /// It has reached a goal.
            case arrived
            /// Walls cut it off. It goes as near as it can.
            case unreachable
            /// Units cut it off, and no moves of its team can change that.
            case blocked(by: UnitID)
            /// A search for a way ran out of room, so it is stuck, though there may be a way.
            case outOfRoom(by: UnitID?)
            /// Nothing in its way has moved for a while, and there is no verdict yet.
            case stalled(by: UnitID)
            /// The unit that it followed has been removed.
            case targetLost
        }

        /// To whom.
        public let unit: UnitID
        /// Where it stood.
        public let tile: Tile
        /// What has happened.
        public let kind: Kind

        init(_ event: gw_event) {
            (unit, tile) = (UnitID(event.unit), Tile(event.tile))
            switch Int32(event.kind) {
            case GW_EVENT_ARRIVED: kind = .arrived
            case GW_EVENT_UNREACHABLE: kind = .unreachable
            case GW_EVENT_BLOCKED: kind = .blocked(by: UnitID(event.by))
            case GW_EVENT_STALLED: kind = .stalled(by: UnitID(event.by))
            case GW_EVENT_TARGET_LOST: kind = .targetLost
            default: kind = .outOfRoom(by: UnitID(ifAny: event.by))
            }
        }
    }
}
