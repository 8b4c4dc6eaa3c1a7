//! Explicit weighted graphs.

use core::ffi::c_void;

use giveway::graph::{Edge, Graph, GraphConfig};

use crate::object::{Block, Object, init, read, size, write};
use crate::pointer::{List, array};
use crate::status::{Result, answer, gw_status};

/// The fixed settings of a graph. Start from `gw_default_graph_def`.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct gw_graph_def {
    /// The nodes are the numbers below this, which is at least 1.
    pub nodes: u32,
    /// The most edges that it will hold.
    pub max_edges: u32,
    /// Whether edges are one-way.
    pub directed: bool,
    /// Whether nodes have positions, which give A* its estimate.
    pub positions: bool,
}

impl gw_graph_def {
    fn config(self) -> GraphConfig {
        let Self { nodes, max_edges, directed, positions } = self;
        GraphConfig { nodes, max_edges, directed, positions }
    }
}

/// A graph of waypoints, roads or polygons. Threads may search it at once, each with its own solver.
pub struct gw_graph(pub(crate) Graph<f64, Block>);

impl Object for gw_graph {
    type Def = gw_graph_def;
    const TAG: [u8; 4] = *b"grph";

    fn words(def: &gw_graph_def) -> Result<usize> {
        def.config().check()?;
        Ok(def.config().words::<f64>())
    }

    fn build(def: &gw_graph_def, block: Block) -> Result<Self> {
        Ok(Self(Graph::new_in(def.config(), block)?))
    }
}

/// A link between two nodes.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct gw_edge {
    /// Where it starts.
    pub from: u32,
    /// Where it ends.
    pub to: u32,
    /// What it costs: finite, and not negative.
    pub cost: f64,
}

impl From<gw_edge> for Edge<f64> {
    fn from(gw_edge { from, to, cost }: gw_edge) -> Self {
        Self { from, to, cost }
    }
}

/// Where a node is, in any unit. A flat map leaves one axis zero.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct gw_position {
    /// The first axis.
    pub x: f32,
    /// The second.
    pub y: f32,
    /// The third.
    pub z: f32,
}

/// A graph whose edges go both ways, without positions.
#[unsafe(no_mangle)]
pub extern "C" fn gw_default_graph_def(nodes: u32, max_edges: u32) -> gw_graph_def {
    gw_graph_def { nodes, max_edges, directed: false, positions: false }
}

/// The bytes that `gw_graph_init` needs for `def`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_graph_size(def: *const gw_graph_def, bytes: *mut usize) -> gw_status {
    unsafe { size::<gw_graph>(def, bytes) }
}

/// Makes a graph without edges in `memory`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_graph_init(
    def: *const gw_graph_def,
    memory: *mut c_void,
    bytes: usize,
    graph: *mut *mut gw_graph,
) -> gw_status {
    unsafe { init(def, memory, bytes, graph) }
}

/// Replaces all the edges. This is the quick way to load a graph.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_graph_set_edges(graph: *mut gw_graph, edges: *const gw_edge, count: usize) -> gw_status {
    answer(|| unsafe { Ok(write(graph)?.0.set_edges(array(edges, count)?.iter().map(|&edge| edge.into()))?) })
}

/// Places every node, in order. The estimate is scaled to the edges' costs, so that it is never too high.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_graph_set_positions(
    graph: *mut gw_graph,
    positions: *const gw_position,
    count: usize,
) -> gw_status {
    answer(|| unsafe {
        let positions = array(positions, count)?.iter().map(|&gw_position { x, y, z }| [x, y, z]);
        Ok(write(graph)?.0.set_positions(positions)?)
    })
}

/// Adds an edge, in time in proportion to the graph's size.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_graph_add_edge(graph: *mut gw_graph, from: u32, to: u32, cost: f64) -> gw_status {
    answer(|| Ok(unsafe { write(graph) }?.0.add_edge(Edge { from, to, cost })?))
}

/// Removes the oldest edge from one node to another, in time in proportion to the graph's size.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_graph_remove_edge(graph: *mut gw_graph, from: u32, to: u32) -> gw_status {
    answer(|| Ok(unsafe { write(graph) }?.0.remove_edge(from, to)?))
}

/// Changes the cost of the oldest edge from one node to another.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_graph_set_cost(graph: *mut gw_graph, from: u32, to: u32, cost: f64) -> gw_status {
    answer(|| Ok(unsafe { write(graph) }?.0.set_cost(Edge { from, to, cost })?))
}

/// How many edges it has.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_graph_edge_count(graph: *const gw_graph) -> u32 {
    unsafe { read(graph) }.map_or(0, |graph| graph.0.network().edge_count())
}

/// Lists the edges from a node, in the order that they were added.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_graph_edges_from(
    graph: *const gw_graph,
    from: u32,
    edges: *mut gw_edge,
    capacity: usize,
    count: *mut usize,
) -> gw_status {
    answer(|| unsafe {
        let network = read(graph)?.0.network();
        network.trip(from, from)?;
        Ok(List::new(edges, capacity, count)?.fill(network.neighbours(from).map(|(to, cost)| gw_edge {
            from,
            to,
            cost,
        })))
    })
}
