//! The road map of Romania from Russell and Norvig's *Artificial Intelligence: A Modern Approach*, chapter 3.

use giveway::Error;
use giveway::graph::{Edge, Graph, GraphConfig};

/// Each city, with its straight-line distance to Bucharest. Its place in the list is its node.
pub const CITIES: [(&str, u32); 20] = [
    ("Arad", 366),
    ("Bucharest", 0),
    ("Craiova", 160),
    ("Drobeta", 242),
    ("Eforie", 161),
    ("Fagaras", 176),
    ("Giurgiu", 77),
    ("Hirsova", 151),
    ("Iasi", 226),
    ("Lugoj", 244),
    ("Mehadia", 241),
    ("Neamt", 234),
    ("Oradea", 380),
    ("Pitesti", 100),
    ("Rimnicu Vilcea", 193),
    ("Sibiu", 253),
    ("Timisoara", 329),
    ("Urziceni", 80),
    ("Vaslui", 199),
    ("Zerind", 374),
];

/// The usual start.
pub const ARAD: u32 = 0;
/// The goal.
pub const BUCHAREST: u32 = 1;

/// Depth-first search tries roads in this order, which puts the northern ones first.
const ROADS: [(&str, &str, u32); 23] = [
    ("Arad", "Zerind", 75),
    ("Zerind", "Oradea", 71),
    ("Oradea", "Sibiu", 151),
    ("Sibiu", "Fagaras", 99),
    ("Sibiu", "Rimnicu Vilcea", 80),
    ("Arad", "Sibiu", 140),
    ("Arad", "Timisoara", 118),
    ("Timisoara", "Lugoj", 111),
    ("Lugoj", "Mehadia", 70),
    ("Mehadia", "Drobeta", 75),
    ("Fagaras", "Bucharest", 211),
    ("Rimnicu Vilcea", "Pitesti", 97),
    ("Rimnicu Vilcea", "Craiova", 146),
    ("Pitesti", "Bucharest", 101),
    ("Pitesti", "Craiova", 138),
    ("Drobeta", "Craiova", 120),
    ("Neamt", "Iasi", 87),
    ("Iasi", "Vaslui", 92),
    ("Vaslui", "Urziceni", 142),
    ("Urziceni", "Hirsova", 98),
    ("Bucharest", "Urziceni", 85),
    ("Hirsova", "Eforie", 86),
    ("Bucharest", "Giurgiu", 90),
];

/// The roads as a graph.
pub fn roads() -> Result<Graph<u32, Vec<u64>>, Error> {
    let node = |name| CITIES.iter().take_while(|&&(city, _)| city != name).count() as u32;
    let mut graph = Graph::new(GraphConfig::undirected(CITIES.len() as u32, ROADS.len() as u32))?;
    graph.set_edges(ROADS.map(|(from, to, cost)| Edge { from: node(from), to: node(to), cost }))?;
    Ok(graph)
}

/// A city's name.
pub fn name(city: u32) -> &'static str {
    CITIES[city as usize].0
}

/// How far a city is from Bucharest, as the crow flies.
pub fn straight_line(city: u32) -> u32 {
    CITIES[city as usize].1
}
