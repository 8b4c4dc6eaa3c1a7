//! The graph layer.

use giveway::graph::{Edge, Graph, GraphConfig};
use giveway::search::{Cost, DenseSolver};

use crate::{Block, any, drain, keep};

fn graph<C: Cost>(graph: &mut Graph<C, Block>) {
    keep!(
        any::<GraphConfig>().words::<C>(),
        Graph::<C, Block>::new_in(any(), any()),
        Graph::<C, Block>::attach(any(), any())
    );
    keep!(
        graph.set_edges(any::<&[Edge<C>]>().iter().copied()),
        graph.set_positions(any::<&[[f32; 3]]>().iter().copied())
    );
    keep!(graph.add_edge(any()), graph.set_cost(any()), graph.remove_edge(any(), any()));

    let network = graph.network();
    keep!(network.cost(any(), any()), network.position(any()), network.estimate(any(), any()));
    drain(network.neighbours(any()));
    if let Ok(trip) = network.trip(any(), any()) {
        keep!(any::<&mut DenseSolver<C, Block>>().solve(any(), &trip, any()));
    }
}

pub fn calls() {
    graph::<u32>(any());
    graph::<f32>(any());
}
