//! A* and cooperative unit navigation, in memory that the caller owns.

#![no_std]
#![deny(unsafe_code, missing_docs)]

mod error;
pub mod graph;
pub mod grid;
pub mod memory;
pub mod search;

pub use error::Error;
pub use grid::{Finder, FinderConfig, Grid, GridConfig, Map, Path, Query, Rect, Tile};
pub use search::Status;
