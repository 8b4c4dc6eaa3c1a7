//! Explicit weighted graphs: waypoints, road maps, navigation meshes.
//!
//! A [`Graph`] owns the edges and edits them. A [`Network`] is a read-only view of one, which threads may share. A
//! [`DenseSolver`](crate::search::DenseSolver) is the scratch memory of one search at a time.
//!
//! ```
//! use giveway::graph::{Edge, Graph, GraphConfig};
//! use giveway::search::{Algorithm, DenseSolver};
//!
//! let mut graph = Graph::<u32, Vec<u64>>::new(GraphConfig::undirected(4, 10))?;
//! graph.set_edges([(0, 1, 10), (1, 2, 10), (2, 3, 10), (0, 3, 100)].map(Edge::from))?;
//!
//! let mut solver = DenseSolver::<u32, Vec<u64>>::new(4)?;
//! let trip = graph.network().trip(0, 3)?;
//! let solution = solver.solve(Algorithm::AStar, &trip, trip.start())?;
//! assert_eq!((solution.path, solution.cost), (&[0, 1, 2, 3][..], 30));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![deny(clippy::indexing_slicing, clippy::unwrap_used, clippy::expect_used, clippy::panic, clippy::unreachable)]

mod config;
mod edit;
mod network;

pub use config::GraphConfig;
pub use edit::{Edge, Graph};
pub use network::{Network, Trip};
