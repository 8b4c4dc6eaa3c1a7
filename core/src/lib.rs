//! A* and cooperative unit navigation, in memory that the caller owns.

#![no_std]
#![deny(unsafe_code, missing_docs)]

pub mod crowd;
mod error;
pub mod graph;
pub mod grid;
pub mod memory;
pub mod search;

pub use crowd::{Crowd, CrowdConfig, Order, UnitDef, UnitId};
pub use error::Error;
pub use grid::{Field, Finder, FinderConfig, Flood, Goal, Grid, GridConfig, Map, Path, Query, Rect, Tile, Trip};
pub use search::Status;
