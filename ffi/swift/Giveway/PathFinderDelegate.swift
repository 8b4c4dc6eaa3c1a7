import CGiveway

/// The four questions that steer a search over tiles, from Matt Comi's talk "Cooperative Path Finding".
///
/// The map's walls and move rules apply first. Costs are in any unit, up to a million a step, and are kept to 1/4096.
public protocol PathFinderDelegate {
    /// Whether a path may enter `position`. By default it may.
    func isValidPosition(_ position: Tile) -> Bool
    /// Whether a path may end on `position`.
    func isDestination(_ position: Tile) -> Bool
    /// The cost of a step to a neighbouring tile. ``TileMap/stepCost(from:to:walker:)`` gives the map's own.
    func movementCost(from: Tile, to: Tile) -> Float
    /// A guess at the cost to the nearest destination, by default zero. The path is a cheapest one if it is never too
    /// high.
    func heuristicCost(from: Tile) -> Float
}

extension PathFinderDelegate {
    public func isValidPosition(_ position: Tile) -> Bool { true }
    public func heuristicCost(from: Tile) -> Float { 0 }
}

/// A delegate in the library's whole numbers.
struct Steering {
    static let scale = 4096.0

    let delegate: any PathFinderDelegate
    var gaveInvalidCost = false

    /// Steps round up and guesses down, so that rounding never makes a guess too high.
    private static func scaled(
        _ cost: Float, _ rule: FloatingPointRoundingRule, most: Float, _ user: UnsafeMutableRawPointer?
    ) -> Double {
        if cost >= 0 && cost <= most { return (Double(cost) * scale).rounded(rule) }
        lent(Steering.self, user).pointee.gaveInvalidCost = true
        return 0
    }

    func withC(_ body: (UnsafePointer<gw_delegate>) -> gw_status) -> gw_status {
        lending(self) { user in
            var c = gw_delegate()
            c.user = user
            c.is_valid = { lent(Steering.self, $0).pointee.delegate.isValidPosition(Tile($1)) }
            c.is_destination = { user, tile in
                let steering = lent(Steering.self, user).pointee
                return steering.gaveInvalidCost || steering.delegate.isDestination(Tile(tile))
            }
            c.step_cost = { user, from, to, _ in
                let cost = lent(Steering.self, user).pointee.delegate.movementCost(from: Tile(from), to: Tile(to))
                return UInt32(Steering.scaled(cost, .up, most: 1e6, user))
            }
            c.estimate = { user, tile in
                let cost = lent(Steering.self, user).pointee.delegate.heuristicCost(from: Tile(tile))
                return UInt64(Steering.scaled(cost, .down, most: 1e15, user))
            }
            let status = body(&c)
            return lent(Steering.self, user).pointee.gaveInvalidCost ? GW_INVALID_COST : status
        }
    }
}
