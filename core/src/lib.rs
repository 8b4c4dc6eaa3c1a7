//! A* and cooperative unit navigation, in memory that the caller owns.
//!
//! | To | Start from |
//! | --- | --- |
//! | find paths on a tile map | [`Grid`] and [`Finder`] |
//! | move many units that make way for each other | [`Crowd`] |
//! | search a graph or states of your own | [`search`] and [`graph`] |
//! | drive a robot through a maze | [`grid::maze`] |
//!
//! ```
//! use giveway::{Finder, Grid, GridConfig, Query, Rect, Status, Tile};
//!
//! let mut grid = Grid::<Vec<u64>>::new(GridConfig::new(16, 16))?;
//! grid.set_wall_rect(Rect::new(8, 0, 1, 15), true)?;
//! let mut finder = Finder::<Vec<u64>>::for_map(grid.map())?;
//! assert_eq!(finder.find(grid.map(), Query::new(Tile::new(0, 0), Tile::new(15, 0)))?, Status::Found);
//! assert!(finder.path().tiles().any(|tile| tile == Tile::new(8, 15)));
//! # Ok::<(), giveway::Error>(())
//! ```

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
