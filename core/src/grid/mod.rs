//! Tile maps, their move rules, and shortest paths across them.
//!
//! A [`Grid`] owns a map and edits it. A [`Map`] is a read-only view of one, which threads may share. A [`Finder`] is
//! the scratch memory of one query at a time.
//!
//! ```
//! use giveway::grid::{Finder, FinderConfig, Grid, GridConfig, Query, Rect, Tile};
//! use giveway::search::Status;
//!
//! let config = GridConfig::new(64, 64);
//! let mut grid = Grid::<Vec<u64>>::new(config)?;
//! grid.set_wall_rect(Rect::new(10, 0, 1, 60), true)?;
//!
//! let mut finder = Finder::<Vec<u64>>::new(FinderConfig::new(config))?;
//! assert_eq!(finder.find(grid.map(), Query::new(Tile::new(0, 0), Tile::new(20, 0)))?, Status::Found);
//! assert!(finder.path().tiles().any(|tile| tile == Tile::new(10, 60)));
//! # Ok::<(), giveway::Error>(())
//! ```

#![deny(clippy::indexing_slicing, clippy::unwrap_used, clippy::expect_used, clippy::panic, clippy::unreachable)]

// Each of these uses only those before it: geometry, map, queries, path, finder. A maze needs only geometry.
mod finder;
mod geometry;
mod map;
pub mod maze;
mod path;
mod queries;

pub use finder::{Delegate, Finder, FinderConfig, FinderState, MoveTo, Query, Steps, Trip};
pub use geometry::{BitRows, Corners, DiagonalCost, Direction, MAX_SIDE, Rect, Rules, Tile, TileNumbers, Walker};
pub(crate) use map::HAS_FAST;
pub use map::{Edit, Grid, GridConfig, MAX_CLASSES, Map, Stamp};
pub use path::{Path, Smoothed, Tiles};
pub use queries::{BARRED, Field, FieldConfig, Flood, Goal, Regions, RegionsConfig};
