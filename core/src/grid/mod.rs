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

mod config;
mod delegate;
mod dense;
mod edit;
mod extra;
mod field;
mod finder;
mod flood;
mod goal;
mod guide;
mod index;
mod journal;
mod jump;
mod map;
pub mod maze;
mod nearest;
mod path;
mod planes;
mod pruned;
mod query;
mod regions;
mod route;
mod rows;
mod rules;
mod scratch;
mod sheet;
mod sight;
mod smooth;
mod spot;
mod stops;
mod tile;
mod trip;
mod waypoints;

pub(crate) use config::HAS_FAST;
pub use config::{GridConfig, MAX_CLASSES, MAX_SIDE};
pub use delegate::{Delegate, MoveTo, Steps, TileNumbers};
pub use edit::Grid;
pub use extra::BARRED;
pub use field::{Field, FieldConfig};
pub use finder::Finder;
pub use flood::Flood;
pub use goal::Goal;
pub(crate) use goal::Zone;
pub use journal::{Edit, Stamp};
pub use map::Map;
pub use path::{Path, Tiles};
pub use query::{FinderConfig, Query};
pub use regions::{Regions, RegionsConfig};
pub use rows::BitRows;
pub use rules::{Corners, DiagonalCost, Rules, Walker};
pub use scratch::FinderState;
pub use smooth::Smoothed;
pub use tile::{Direction, Rect, Tile};
pub use trip::Trip;
