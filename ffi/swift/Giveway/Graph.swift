import CGiveway

/// A graph of waypoints, roads or polygons, whose nodes are numbered from zero.
public final class Graph {
    /// A link between two nodes.
    public struct Edge: Hashable, Codable, Sendable {
        /// Its ends.
        public var from: Int, to: Int
        /// What it costs: finite, and not negative.
        public var cost: Double

        /// An edge from one node to another.
        public init(from: Int, to: Int, cost: Double) { (self.from, self.to, self.cost) = (from, to, cost) }
    }

    /// How many nodes it has.
    public let nodeCount: Int
    let object: Object

    /// A graph with room for `spareEdges` more. With a position for each node, in any unit, A* gets its estimate.
    public init(
        nodeCount: Int, edges: [Edge], directed: Bool = false, positions: [SIMD3<Float>]? = nil, spareEdges: Int = 0
    ) throws {
        let def = gw_graph_def(
            nodes: try exactly(nodeCount), max_edges: try exactly(edges.count + Int(exactly(spareEdges) as UInt32)),
            directed: directed, positions: positions != nil)
        (self.nodeCount, object) = (nodeCount, try Object(def, gw_graph_size, gw_graph_init))
        let links = edges.map { gw_edge(from: narrow($0.from), to: narrow($0.to), cost: $0.cost) }
        try check(gw_graph_set_edges(object.handle, links, links.count))
        if let places = positions?.map({ gw_position(x: $0.x, y: $0.y, z: $0.z) }) {
            try check(gw_graph_set_positions(object.handle, places, places.count))
        }
    }

    /// How many edges it has.
    public var edgeCount: Int { Int(gw_graph_edge_count(object.handle)) }

    /// Adds an edge, in time in proportion to the graph's size.
    public func add(_ edge: Edge) throws {
        try check(gw_graph_add_edge(object.handle, narrow(edge.from), narrow(edge.to), edge.cost))
    }

    /// Removes the oldest edge from one node to another.
    public func removeEdge(from: Int, to: Int) throws {
        try check(gw_graph_remove_edge(object.handle, narrow(from), narrow(to)))
    }

    /// Changes the cost of the oldest edge from one node to another.
    public func setCost(_ cost: Double, from: Int, to: Int) throws {
        try check(gw_graph_set_cost(object.handle, narrow(from), narrow(to), cost))
    }

    /// The edges from `node`, in the order that they were added.
    public func edges(from node: Int) throws -> [Edge] {
        try list { gw_graph_edges_from(object.handle, narrow(node), $0, $1, $2) }.map {
            Edge(from: node, to: Int($0.to), cost: $0.cost)
        }
    }
}
