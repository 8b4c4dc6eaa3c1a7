import Foundation
import Giveway
import XCTest

extension Crowd {
    /// Plays until all is still, and gives every event.
    @discardableResult func settle() throws -> [Event] {
        var events: [Event] = []
        for _ in 0..<500 {
            events += try step().events
            if isStill { return events }
        }
        XCTFail("the crowd never came to rest")
        return events
    }
}

final class CrowdTests: XCTestCase {
    func testAUnitWalksAndIsWatched() throws {
        let crowd = try Crowd(map: walledMap(), capacity: 2)
        let id = try crowd.add(at: Tile(1, 2), pace: 4, team: 3)
        try crowd.order(id, .go(to: Tile(5, 2)))
        try crowd.queue(Tile(5, 6), for: id)
        let first = try crowd.step()
        XCTAssert(try crowd.step().moves.isEmpty && crowd.tick == 2)
        XCTAssert(first.moves.map { [$0.from, $0.to] } == [[Tile(1, 2), Tile(2, 2)]] && first.moves[0].unit == id)

        let unit = try XCTUnwrap(crowd[id])
        XCTAssert(unit.state == .moving && unit.wait == nil && unit.facing == .east && unit.hasOrder)
        XCTAssert(unit.pace == 4 && unit.team == 3 && unit.walker == Walker() && unit.place == Tile(5, 2))
        XCTAssertEqual(unit.position(at: 0.5), [1.375, 2])
        XCTAssertEqual([crowd.unit(at: Tile(2, 2)), crowd.unit(at: Tile(7, 7))], [id, nil])
        XCTAssertEqual(try [crowd.path(of: id).first, crowd.waypoints(of: id).first], [Tile(3, 2), Tile(5, 6)])
        XCTAssertEqual(try crowd.settle().map(\.tile), [Tile(5, 2), Tile(5, 6)])
        XCTAssertEqual(crowd.units.map(\.wait), [.idle])
        try crowd.clear()
        XCTAssert(crowd.count == 0 && crowd[id] == nil)
    }

    func testEveryOrderIsCarriedOut() throws {
        let crowd = try Crowd(map: walledMap(), capacity: 2)
        let (unit, other) = (try crowd.add(at: Tile(0, 3)), try crowd.add(at: Tile(0, 12)))
        func carryOut(_ order: Order) throws -> Crowd.Event? {
            try crowd.order(unit, order)
            return try crowd.settle().last
        }
        XCTAssertEqual(try carryOut(.within(4, of: Tile(7, 3)))?.tile, Tile(3, 3))
        XCTAssertEqual(try carryOut(.nearest([Tile(9, 3), Tile(3, 0)]))?.tile, Tile(3, 0))
        XCTAssertEqual(try carryOut(.leave(TileRect(x: 0, y: 0, width: 8, height: 2)))?.tile, Tile(3, 2))
        XCTAssert(try carryOut(.hold) == nil && crowd[unit]?.wait == .holding)
        XCTAssert(try carryOut(.stop) == nil && crowd.clear(area: TileRect(Tile(3, 2))) == 1)
        try crowd.setParking(false, in: TileRect(Tile(3, 2)))
        XCTAssertFalse(crowd.mayPark(at: Tile(3, 2)))

        try crowd.relocate(other, to: Tile(8, 15))
        try crowd.setAttacking(true, for: other)
        XCTAssertEqual(try carryOut(.go(to: Tile(15, 15)))?.kind, .blocked(by: other))
        XCTAssert(crowd[unit]?.wait == .blocked && crowd[unit]?.waitsFor == other)
        _ = try carryOut(.follow(other, within: 2))
        try crowd.remove(other)
        XCTAssertEqual(try crowd.settle().last?.kind, .targetLost)
        assertThrows(.unknownUnit) { try crowd.order([unit, other], .stop) }
        try crowd.map.setWall(at: Tile(8, 15))
        XCTAssertEqual(try carryOut(.go(to: Tile(15, 15)))?.kind, .unreachable)
    }

    func testAStepWaitsToBeConfirmed() throws {
        let crowd = try Crowd(
            map: walledMap(), capacity: 1, preset: .fleet, spacing: .confirmed, budget: .max, waypoints: 0,
            clearanceMaps: 0)
        let robot = try crowd.add(at: Tile(0, 0))
        try crowd.setPace(2, for: robot)
        try crowd.setTeam(1, for: robot)
        try crowd.order(robot, .go(to: Tile(2, 0)))
        assertThrows(.tooManyWaypoints) { try crowd.queue(Tile(3, 3), for: robot) }
        assertThrows(.tooManyUnits) { try crowd.add(at: Tile(5, 5)) }
        assertThrows(.badPace) { try crowd.setPace(65537, for: robot) }
        XCTAssertEqual(try (0..<5).flatMap { _ in try crowd.step().moves }.count, 1)
        try crowd.confirm(robot)
        XCTAssertEqual(try crowd.step().moves.map(\.to), [Tile(2, 0)])
    }

    func testACrowdRollsBackAndIsSaved() throws {
        struct Game: Codable {
            let hero: UnitID, world: Crowd.Save
        }
        let crowd = try Crowd(map: walledMap(), capacity: 2)
        let hero = try crowd.add(at: Tile(0, 0))
        try crowd.order(hero, .go(to: Tile(15, 0)))
        try crowd.step()
        let checkpoint = try crowd.checkpoint()
        let json = try JSONEncoder().encode(Game(hero: hero, world: crowd.save()))
        try crowd.settle()
        let hash = crowd.stateHash
        try crowd.map.setWall(at: Tile(8, 15))
        assertThrows(.damaged) { try crowd.restore(Crowd.Checkpoint(data: checkpoint.data.dropLast())) }
        assertThrows(.foreign) { try crowd.load(Crowd.Save(data: checkpoint.data)) }
        try crowd.restore(checkpoint)
        try crowd.settle()
        XCTAssertEqual(crowd.stateHash, hash)

        let game = try JSONDecoder().decode(Game.self, from: json)
        assertThrows(.tooLarge) { try Crowd(game.world, maxBytes: 1000) }
        let later = try Crowd(game.world)
        try later.settle()
        XCTAssert(later.map.isWall(Tile(8, 0)) && later[game.hero]?.tile == Tile(15, 0))
    }

    func testTheCrowdsDelegatesSteerAFinder() throws {
        let crowd = try Crowd(map: walledMap(), capacity: 2)
        let finder = try PathFinder(map: crowd.map)
        let unit = try crowd.add(at: Tile(0, 0))
        let other = try crowd.add(at: Tile(4, 0))
        XCTAssertEqual(try finder.findPath(for: unit, in: crowd, to: Tile(7, 0))?.contains(Tile(4, 0)), false)
        XCTAssertEqual(try finder.findPath(for: other, in: crowd, awayFrom: unit)?.count, 2)
    }
}
