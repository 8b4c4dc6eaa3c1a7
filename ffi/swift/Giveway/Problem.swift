import CGiveway

/// A search. "Cheapest" needs an estimate that is never too high.
public enum Algorithm: Hashable, Codable, Sendable {
    /// Any path, trying successors in the order listed.
    case depthFirst
    /// Any path of at most so many steps.
    case depthLimited(UInt32)
    /// A path of the fewest steps, remembering only the path that it is on.
    case iterativeDeepening
    /// A path of the fewest steps.
    case breadthFirst
    /// A cheapest path, without an estimate: Dijkstra's algorithm.
    case uniformCost
    /// Any path, heading for the lowest estimate.
    case greedy
    /// A cheapest path.
    case aStar
    /// A path that costs at most so many per cent of the cheapest.
    case weightedAStar(percent: UInt16)
    /// A cheapest path, remembering only the path that it is on.
    case idaStar

    fileprivate func apply(to search: inout gw_search) {
        let number: Int32
        switch self {
        case .depthFirst: number = GW_DEPTH_FIRST
        case .depthLimited(let limit): (number, search.depth_limit) = (GW_DEPTH_LIMITED, limit)
        case .iterativeDeepening: number = GW_ITERATIVE_DEEPENING
        case .breadthFirst: number = GW_BREADTH_FIRST
        case .uniformCost: number = GW_UNIFORM_COST
        case .greedy: number = GW_GREEDY
        case .aStar: number = GW_A_STAR
        case .weightedAStar(let percent): (number, search.weight_percent) = (GW_WEIGHTED_A_STAR, percent)
        case .idaStar: number = GW_IDA_STAR
        }
        search.algorithm = gw_algorithm(number)
    }
}

/// What a ``Solver`` searches: a map, a graph, or any `Hashable` states.
public struct Problem<Node: Hashable> {
    /// Whether a path may enter a node.
    public var isValid: ((Node) -> Bool)?
    /// A guess at the cost to the nearest destination, in place of the map's or the graph's.
    public var estimate: ((Node) -> Double)?

    private var isDestination: ((Node) -> Bool)?
    private var successors: ((Node) -> [(Node, cost: Double)])?
    private var space: Object?
    private var search = gw_default_search(0, 0)
    private(set) var costOfStep = 1.0
    /// Makes the numbering for one search.
    private(set) var numbering: () -> Numbering

    struct Numbering {
        let number: (Node) -> gw_node
        let node: (gw_node) -> Node
    }

    /// States of your own. `successors` lists the steps from one, in the same order each time.
    public init(
        from start: Node, successors: @escaping (Node) -> [(Node, cost: Double)],
        isDestination: @escaping (Node) -> Bool,
        estimate: ((Node) -> Double)? = nil
    ) {
        (self.successors, self.isDestination, self.estimate) = (successors, isDestination, estimate)
        numbering = {
            var (nodes, numbers) = ([start], [start: gw_node(0)])
            let number = { (node: Node) in
                if let known = numbers[node] { return known }
                numbers[node] = gw_node(nodes.count)
                nodes.append(node)
                return gw_node(nodes.count - 1)
            }
            return Numbering(number: number, node: { nodes[Int($0)] })
        }
    }

    /// The way between two nodes of a graph.
    public init(graph: Graph, from start: Int, to goal: Int) where Node == Int {
        (space, search) = (graph.object, gw_default_search(narrow(start), narrow(goal)))
        search.graph = graph.object.handle
        numbering = { Numbering(number: { narrow($0) }, node: { Int($0) }) }
    }

    /// The way between two tiles of a map, step by step.
    public init(map: TileMap, from start: Tile, to goal: Tile, walker: Walker = Walker()) where Node == Tile {
        let (columns, rows) = (0..<map.width, 0..<map.height)
        let number = { (tile: Tile) in
            columns ~= tile.x && rows ~= tile.y ? gw_node(tile.y * columns.count + tile.x) : .max
        }
        (space, costOfStep, search) = (map.object, map.straight, gw_default_search(number(start), number(goal)))
        (search.grid, search.walker) = (map.handle, walker.c)
        numbering = { Numbering(number: number, node: { Tile(Int($0) % columns.count, Int($0) / columns.count) }) }
    }

    /// The search, with its closures over numbers.
    func numbered(by numbering: Numbering, _ algorithm: Algorithm) -> NumberedSearch {
        var search = search
        algorithm.apply(to: &search)
        let (node, costOfStep) = (numbering.node, costOfStep)
        return NumberedSearch(
            search: search, space: space,
            isValid: isValid.map { ask in { ask(node($0)) } },
            isDestination: isDestination.map { ask in { ask(node($0)) } },
            estimate: estimate.map { ask in { ask(node($0)) * costOfStep } },
            successors: successors.map { ask in { ask(node($0)).map { (numbering.number($0), $1) } } })
    }
}

/// A problem without its generic type, which a C callback cannot name.
struct NumberedSearch {
    let search: gw_search
    let space: Object?
    let isValid: ((gw_node) -> Bool)?, isDestination: ((gw_node) -> Bool)?
    let estimate: ((gw_node) -> Double)?
    let successors: ((gw_node) -> [(gw_node, Double)])?

    func withC<Answer>(_ body: (UnsafePointer<gw_search>) throws -> Answer) rethrows -> Answer {
        try lending(self) { user in
            var c = search
            c.callbacks.user = user
            if isValid != nil { c.callbacks.is_valid = { lent(NumberedSearch.self, $0).pointee.isValid!($1) } }
            if isDestination != nil {
                c.callbacks.is_destination = { lent(NumberedSearch.self, $0).pointee.isDestination!($1) }
            }
            if estimate != nil { c.callbacks.estimate = { lent(NumberedSearch.self, $0).pointee.estimate!($1) } }
            if successors != nil {
                c.callbacks.successors = { user, node, steps in
                    for (next, cost) in lent(NumberedSearch.self, user).pointee.successors!(node) {
                        gw_steps_add(steps, next, cost)
                    }
                }
            }
            return try body(&c)
        }
    }
}
