// The four situations of Matt Comi's talk "Cooperative Path Finding", played and drawn as text.
import Giveway

/// Plays a crowd until all is still, and prints it at a few moments, side by side.
func show(_ title: String, _ crowd: Crowd, arrivals expected: Int) throws {
    func picture() -> [String] {
        var marks: [Tile: String] = [:]
        for unit in crowd.units {
            marks[unit.tile] = unit.state == .attacking ? "X" : String(Array("abcdefghijkl")[unit.id.index])
        }
        let rows = (0..<crowd.map.height).map { y in
            (0..<crowd.map.width).map { marks[Tile($0, y)] ?? (crowd.map.isWall(Tile($0, y)) ? "#" : ".") }.joined()
        }
        let caption = "tick \(crowd.tick)"
        return [caption + String(repeating: " ", count: crowd.map.width - caption.count)] + rows
    }

    var (pictures, arrivals) = ([picture()], 0)
    repeat {
        arrivals += try crowd.step().events.filter { $0.kind == .arrived }.count
        pictures.append(picture())
    } while !crowd.isStill

    print(title)
    let moments = (0...5).map { pictures[$0 * (pictures.count - 1) / 5] }
    for row in moments[0].indices { print(moments.map { $0[row] }.joined(separator: "   ")) }
    print()
    precondition(arrivals == expected, "\(arrivals) of \(expected) arrived")
}

func crowd(on drawing: String, walking trips: [(from: Tile, to: Tile)]) throws -> Crowd {
    let crowd = try Crowd(map: TileMap(drawing: drawing), capacity: 12)
    for trip in trips { try crowd.order(crowd.add(at: trip.from), .go(to: trip.to)) }
    return crowd
}

let rooms = """
    .....#.....
    ...........
    .....#.....
    .....#.....
    ...........
    """
let avoidance = try crowd(on: rooms, walking: [(Tile(0, 1), Tile(10, 1))])
try avoidance.setAttacking(true, for: avoidance.add(at: Tile(5, 1)))
try show("Avoidance: an attacker is a wall, so a takes the other door.", avoidance, arrivals: 1)

let crossing = """
    ###.####
    ###.####
    ###.####
    ........
    ###.####
    ###.####
    """
let stalling = try crowd(on: crossing, walking: [(Tile(0, 3), Tile(5, 3)), (Tile(3, 0), Tile(3, 5))])
try show("Stalling: one waits a moment for the other to cross.", stalling, arrivals: 2)

let groups = try crowd(on: rooms, walking: (0..<9).map { (Tile($0 % 3, 1 + $0 / 3), Tile(9, 2)) })
try show("Groups: nine units share one goal, and each takes a place round it.", groups, arrivals: 9)

let corridor = """
    ...........
    #######.###
    """
let deadlock = try crowd(on: corridor, walking: [(Tile(0, 0), Tile(10, 0)), (Tile(10, 0), Tile(0, 0))])
try show("Deadlocks: they meet head on, and one backs into the bay.", deadlock, arrivals: 2)
