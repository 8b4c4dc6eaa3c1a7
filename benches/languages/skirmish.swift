// skirmish.rs in Swift.
import Dispatch
import Giveway

struct Dice {
    var state: UInt32 = 1

    mutating func roll(_ sides: Int) -> Int {
        state = state &* 1_664_525 &+ 1_013_904_223
        return Int(state >> 16) % sides
    }

    mutating func tile(_ sides: Int) -> Tile { Tile(roll(sides), roll(sides)) }
}

func now() -> Double { Double(DispatchTime.now().uptimeNanoseconds) }

func skirmish(rounds: Int) throws {
    let (side, queryCount, unitCount, ticks) = (128, 4096, 1000, 100)
    var (queryNs, tickNs) = (Double.infinity, Double.infinity)
    for round in 0..<rounds {
        var dice = Dice()
        let map = try TileMap(width: side, height: side)
        for _ in 0..<300 {
            try map.setWalls(in: TileRect(x: dice.roll(side - 2), y: dice.roll(side - 2), width: 3, height: 3))
        }

        let finder = try PathFinder(map: map)
        var queries: [(Tile, Tile)] = []
        while queries.count < queryCount {
            let (start, offset) = (dice.tile(side - 12), dice.tile(12))
            let goal = Tile(start.x + offset.x, start.y + offset.y)
            if !map.isWall(start) && !map.isWall(goal) { queries.append((start, goal)) }
        }
        var (steps, news, began) = (0.0, 0, now())
        for (start, goal) in queries { steps += try finder.findPath(from: start, to: goal)?.cost ?? 0 }
        queryNs = min(queryNs, (now() - began) / Double(queryCount))

        let crowd = try Crowd(map: map, capacity: unitCount)
        while crowd.count < unitCount {
            let (at, goal, pace) = (dice.tile(side), dice.tile(side), 1 + dice.roll(2))
            if let unit = try? crowd.add(at: at, pace: pace) {
                try crowd.order(unit, .go(to: unit.index % 10 == 0 ? Tile(64, 64) : goal))
            }
        }
        began = now()
        for tick in 0..<ticks {
            if tick == ticks / 2 { try map.setWalls(in: TileRect(x: 40, y: 30, width: 1, height: 20)) }
            let report = try crowd.step()
            for move in report.moves { news += move.to.x }
            for event in report.events { news += event.tile.y }
        }
        tickNs = min(tickNs, (now() - began) / Double(ticks))
        // The other languages count 2378 to a step.
        if round == 0 { print(Int((steps * 2378).rounded()), news, crowd.stateHash) }
    }
    print(queryNs, tickNs)
}

try skirmish(rounds: CommandLine.arguments.dropFirst().first.flatMap { Int($0) } ?? 1)
