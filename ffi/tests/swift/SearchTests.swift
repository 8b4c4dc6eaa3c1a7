import Giveway
import XCTest

func assertThrows<T>(_ wanted: GivewayError, line: UInt = #line, _ body: () throws -> T) {
    XCTAssertThrowsError(try body(), line: line) { XCTAssertEqual($0 as? GivewayError, wanted, line: line) }
}

/// A wall down column 8 leaves the bottom row open.
func walledMap() throws -> TileMap {
    let map = try TileMap(width: 16, height: 16)
    try map.setWalls(in: TileRect(x: 8, y: 0, width: 1, height: 15))
    return map
}

/// Gets off the top rows, without leaving column 4.
private struct Leave: PathFinderDelegate {
    var cost: (Tile) -> Float

    func isValidPosition(_ position: Tile) -> Bool { position.x == 4 }
    func isDestination(_ position: Tile) -> Bool { position.y == 3 }
    func movementCost(from: Tile, to: Tile) -> Float { cost(to) }
}

final class SearchTests: XCTestCase {
    let roundTheWall = 19 + 13 * 2.0.squareRoot()

    func testAMapIsEditedAndRead() throws {
        let map = try TileMap(drawing: ".#3.\r\n5...\r\n")
        XCTAssertEqual(map.bounds, TileRect(x: 0, y: 0, width: 4, height: 2))
        XCTAssert(map.isWall(Tile(1, 0)) && map.isWall(Tile(-1, 0)) && !map.hasSight(from: Tile(0, 0), to: Tile(3, 0)))
        XCTAssertEqual(map.stepCost(from: Tile(0, 0), to: Tile(0, 0).step(.south)), 5)
        XCTAssertNil(map.stepCost(from: Tile(0, 0), to: Tile(1, 1)))
        try map.setTerrain(3, in: TileRect(Tile(3, 0)))
        try map.ban(terrain: 3)
        try map.setWeight(2, ofTerrain: 5)
        XCTAssertEqual([map.weight(ofTerrain: map.terrain(at: Tile(3, 0))), map.weight(ofTerrain: 5)], [nil, 2])
        XCTAssert(!map.fits(at: Tile(2, 0)) && map.isClear(from: Tile(0, 1), to: Tile(3, 1)))
        XCTAssertEqual(map.estimate(from: Tile(0, 1), to: Tile(3, 1)), 3)

        let squeeze = try TileMap(width: 2, height: 2, moves: .squeezing, diagonalCost: .oneAndAHalf, indexed: true)
        try squeeze.load(walls: [false, true, true, false])
        XCTAssert(try squeeze.updateIndex())
        XCTAssertEqual(try PathFinder(map: squeeze).findPath(from: Tile(0, 0), to: Tile(1, 1))?.cost, 1.5)
    }

    func testMistakesAreThrownAndChangeNothing() throws {
        let map = try walledMap()
        assertThrows(.badMapSize) { try TileMap(width: 65536 + 8, height: 8) }
        assertThrows(.badLength) { try TileMap(drawing: "..\n.") }
        assertThrows(.offMap) { try map.setWall(at: Tile(65536, 0)) }
        assertThrows(.badWeight) { try map.setWeight(257, ofTerrain: 0) }
        assertThrows(.badWalkerSize) { try Regions(map: map, walker: Walker(size: 257)) }
        assertThrows(.outOfRoom) { try PathFinder(map: map, maxNodes: 2).findPath(from: Tile(0, 0), to: Tile(15, 0)) }
        XCTAssertEqual(map.version, 1)
        do {
            try map.setWall(at: Tile(-1, 0))
            XCTFail()
        } catch GivewayError.offMap {
            XCTAssertEqual("\(GivewayError.offMap)", "the tile is off the map")
        }
    }

    func testAPathIsACollectionThatOutlivesTheNextSearch() throws {
        let finder = try PathFinder(map: walledMap())
        let path = try XCTUnwrap(finder.findPath(from: Tile(7, 13), to: Tile(9, 14)))
        XCTAssertNil(try finder.findPath(from: Tile(0, 0), to: Tile(8, 0)))
        XCTAssertEqual(Array(path), [Tile(7, 13), Tile(7, 14), Tile(7, 15), Tile(8, 15), Tile(9, 15), Tile(9, 14)])
        XCTAssertEqual([path.cost, path.length], [5, 5])
        XCTAssertEqual(try path.smoothed(on: finder.map), path.turns)
        XCTAssertEqual(try finder.findPath(from: Tile(3, 3), to: Tile(3, 3)).map(Array.init), [Tile(3, 3)])
    }

    func testPathsOfEveryNumberOfTurns() throws {
        let stairs = try TileMap(width: 30, height: 30, moves: .fourWay)
        try stairs.load(walls: (0..<900).map { !(0...1).contains($0 % 30 - $0 / 30) })
        let (finder, tiles) = (try PathFinder(map: stairs), (0..<50).map { Tile(($0 + 1) / 2, $0 / 2) })
        for end in tiles.indices {
            let path = try XCTUnwrap(finder.findPath(from: tiles[0], to: tiles[end]))
            XCTAssertEqual([Array(path), path.turns], Array(repeating: Array(tiles[...end]), count: 2))
            XCTAssertEqual(try path.smoothed(on: stairs).last, tiles[end])
        }
    }

    func testTripsEndAtTheirGoals() throws {
        let finder = try PathFinder(map: walledMap())
        let goals: [Goal] = [
            .anyOf([Tile(9, 3), Tile(0, 9)]), .within(6, of: TileRect(Tile(12, 3))), .beside(TileRect(Tile(8, 3))),
            .satisfying { $0.y == 15 },
        ]
        let ends = try goals.map { try finder.findPath(Trip(from: Tile(0, 3), to: $0))?.end }
        XCTAssertEqual(ends, [Tile(0, 9), Tile(6, 3), Tile(7, 3), Tile(0, 15)])

        let barred = Trip(from: Tile(0, 3), to: .tile(Tile(12, 3)), orNearest: true) { $0.x == 8 ? nil : 0 }
        let partial = try XCTUnwrap(finder.findPath(barred))
        XCTAssert(partial.isPartial && partial.end == Tile(7, 3))
    }

    func testASearchGoesInSlices() throws {
        let finder = try PathFinder(map: walledMap())
        let trip = Trip(from: Tile(0, 0), to: .satisfying { $0 == Tile(15, 0) })
        assertThrows(.idle) { try finder.resume(budget: 1) }
        try finder.begin(trip)
        guard case .inProgress = try finder.resume(budget: 5) else { return XCTFail() }
        XCTAssertEqual(try XCTUnwrap(finder.resume(budget: 1000).path).cost, roundTheWall, accuracy: 1e-4)
        try finder.begin(trip)
        try finder.map.setWall(at: Tile(1, 1))
        assertThrows(.changed) { try finder.resume(budget: 1) }
    }

    func testADelegateSteers() throws {
        let finder = try PathFinder(map: walledMap())
        XCTAssertEqual(try finder.findPath(from: Tile(4, 0), delegate: Leave { Float($0.y) / 4 })?.cost, 1.5)
        assertThrows(.invalidCost) { try finder.findPath(from: Tile(4, 0), delegate: Leave { _ in .nan }) }
        let meddler = Leave { tile in
            assertThrows(.busy) { try finder.map.setWall(at: tile) }
            assertThrows(.busy) { try finder.findPath(from: tile, to: tile) }
            assertThrows(.busy) { try finder.resume(budget: 1) }
            return 1
        }
        XCTAssertEqual(try finder.findPath(from: Tile(4, 0), delegate: meddler)?.count, 4)
    }

    func testFieldsAndRegions() throws {
        let map = try walledMap()
        let (field, regions) = (try DistanceField(map: map), try Regions(map: map, walker: Walker(size: 2)))
        try field.fill(.toward(.tile(Tile(9, 14))))
        XCTAssertEqual([field[Tile(7, 14)], field[Tile(8, 0)]], [4, nil])
        XCTAssert(
            field.isFresh && field.direction(at: Tile(7, 14)) == .south && field.trail(from: Tile(7, 14)).count == 5)
        XCTAssertEqual(field.tiles.count, 241)
        try field.fill(.outOf(.tile(Tile(3, 3)), within: 1))
        XCTAssertEqual(field.tiles.map(\.cost), [1, 1, 0, 1, 1])

        XCTAssertEqual([regions.count, regions[Tile(9, 0)], regions[Tile(7, 0)]], [2, 1, nil])
        try map.setWall(false, at: Tile(8, 14))
        XCTAssertNil(regions.count)
        XCTAssert(try regions.repair() && regions.count == 1)
    }

    func testEachAlgorithmKeepsItsPromise() throws {
        let edges = [(0, 1, 1.0), (1, 2, 2), (2, 3, 3), (0, 3, 10)].map(Graph.Edge.init)
        let graph = try Graph(nodeCount: 5, edges: edges, positions: [0, 1, 3, 6, 9].map { [$0, 0, 0] }, spareEdges: 1)
        let (solver, problem) = (try Solver<Int>(capacity: 5), Problem(graph: graph, from: 0, to: 3))
        let costs: [Algorithm: Double] = [
            .depthFirst: 6, .depthLimited(2): 10, .iterativeDeepening: 10, .breadthFirst: 10, .uniformCost: 6,
            .greedy: 10,
            .aStar: 6, .weightedAStar(percent: 150): 6, .idaStar: 6,
        ]
        for (algorithm, cost) in costs { XCTAssertEqual(try solver.solve(problem, using: algorithm)?.cost, cost) }

        XCTAssertNil(try solver.solve(Problem(graph: graph, from: 0, to: 4)))
        try graph.add(Graph.Edge(from: 3, to: 4, cost: 1))
        try graph.removeEdge(from: 1, to: 2)
        try graph.setCost(7, from: 0, to: 3)
        XCTAssertEqual(try [graph.edgeCount, graph.edges(from: 3).count], [4, 3])
        XCTAssertEqual(try solver.solve(Problem(graph: graph, from: 0, to: 4))?.nodes, [0, 3, 4])
        assertThrows(.unknownNode) { try solver.solve(Problem(graph: graph, from: -1, to: 4)) }
    }

    func testASolverShowsItsWorkOnAMap() throws {
        let solver = try Solver<Tile>(capacity: 256)
        try solver.begin(Problem(map: walledMap(), from: Tile(0, 0), to: Tile(15, 0)), using: .uniformCost)
        XCTAssertNil(try solver.resume(budget: 1).path)
        XCTAssert(solver.explored == [Tile(0, 0)] && solver.expansions == 1)
        XCTAssertEqual(try solver.frontier(inOrder: true).last?.node, Tile(1, 1))
        XCTAssertEqual(try XCTUnwrap(solver.resume(budget: .max).path).cost, roundTheWall, accuracy: 1e-4)
    }

    func testASolverSearchesAnyStates() throws {
        var words = Problem(from: "", successors: { [($0 + "a", 1), ($0 + "b", 2)] }, isDestination: { $0 == "abba" })
        words.isValid = { $0.count <= 4 }
        words.estimate = { Double(4 - $0.count) }
        let solution = try XCTUnwrap(Solver(capacity: 100).solve(words))
        XCTAssert(solution.nodes == ["", "a", "ab", "abb", "abba"] && solution.cost == 6)
    }
}
