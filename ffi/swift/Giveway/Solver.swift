import CGiveway

/// Runs any ``Algorithm`` on a ``Problem``, whole or a slice at a time.
public final class Solver<Node: Hashable> {
    /// A path that was found.
    public struct Solution {
        /// Its nodes, from the start to the destination.
        public let nodes: [Node]
        /// The sum of its steps.
        public let cost: Double
    }

    private let object: Object
    private var running: (search: NumberedSearch, node: (gw_node) -> Node, costOfStep: Double)?

    /// A solver for a map or a graph of up to `capacity` nodes, or a search that reaches so many states.
    public init(capacity: Int) throws {
        object = try Object(gw_default_solver_def(narrow(capacity)), gw_solver_size, gw_solver_init)
    }

    /// A path, or `nil` if there is none. The depth-first family can take very long, so prefer slices for those.
    public func solve(_ problem: Problem<Node>, using algorithm: Algorithm = .aStar) throws -> Solution? {
        try begin(problem, using: algorithm)
        return try resume(budget: .max).path
    }

    /// Drops any earlier search and sets up a new one. The problem's closures are kept until the next.
    public func begin(_ problem: Problem<Node>, using algorithm: Algorithm = .aStar) throws {
        let numbering = problem.numbering()
        let search = problem.numbered(by: numbering, algorithm)
        try check(search.withC { gw_solver_begin(object.handle, $0) })
        running = (search, numbering.node, problem.costOfStep)
    }

    /// Searches on for `budget` expansions.
    public func resume(budget: Int) throws -> SearchProgress<Solution> {
        guard let (search, node, costOfStep) = running else { throw GivewayError.idle }
        return try SearchProgress(search.withC { gw_solver_resume(object.handle, $0, UInt64(clamping: budget)) }) {
            Solution(
                nodes: try list { gw_solver_path(object.handle, $0, $1, $2) }.map(node),
                cost: progress.cost / costOfStep)
        }
    }

    /// How many nodes the search has expanded.
    public var expansions: Int { Int(progress.expansions) }

    /// The nodes that have been expanded. The depth-first family remembers only the path that it is on.
    public var explored: [Node] {
        guard let running else { return [] }
        return ((try? list { gw_solver_explored(object.handle, $0, $1, $2) }) ?? []).map(running.node)
    }

    /// The nodes that are waiting, with the cost of the way to each. `inOrder` puts the best first, and is slow for
    /// many.
    public func frontier(inOrder: Bool = false) throws -> [(node: Node, cost: Double)] {
        guard let (search, node, costOfStep) = running else { return [] }
        return try search.withC { c in try list { gw_solver_frontier(object.handle, c, inOrder, $0, $1, $2) } }
            .map { (node($0.node), $0.cost / costOfStep) }
    }

    private var progress: gw_progress {
        var progress = gw_progress()
        gw_solver_progress(object.handle, &progress)
        return progress
    }
}
