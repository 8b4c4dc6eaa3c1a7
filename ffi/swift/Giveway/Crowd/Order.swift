import CGiveway

/// What a unit is to do.
public enum Order: Hashable, Codable, Sendable {
    /// Go to a tile. Units whose last goal is the same tile are a group, and each takes a place of its own round it.
    case go(to: Tile)
    /// Go to the nearest free tile within so many tiles, by straight line.
    case within(Int, of: Tile)
    /// Go to whichever of up to 64 tiles is the nearest by walking.
    case nearest([Tile])
    /// Keep within so many tiles of another unit, or beside it, until that is removed.
    case follow(UnitID, within: Int)
    /// Go to the nearest free tile outside an area.
    case leave(TileRect)
    /// Drop every order and become idle, at the end of any step under way.
    case stop
    /// Stop, and make way for nobody until the next order.
    case hold

    func withC(_ body: (gw_order) -> gw_status) throws -> gw_status {
        switch self {
        case .go(let tile): body(gw_order_go_to(tile.c))
        case .within(let range, let tile): body(gw_order_within(tile.c, try exactly(range, or: .badOrder)))
        case .nearest(let tiles):
            tiles.map(\.c).withUnsafeBufferPointer { body(gw_order_nearest($0.baseAddress, $0.count)) }
        case .follow(let leader, let range): body(gw_order_follow(leader.c, try exactly(range, or: .badOrder)))
        case .leave(let area): body(gw_order_leave(area.c))
        case .stop: body(gw_order_stop())
        case .hold: body(gw_order_hold())
        }
    }
}
