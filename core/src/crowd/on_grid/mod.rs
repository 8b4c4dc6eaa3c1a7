//! The crowd on a grid of tiles: its space, its quick routers, and the calls that a host makes.

mod config;
mod delegates;
mod host;
mod order;
mod persist;
mod report;
mod router;
mod space;

pub use self::{config::*, delegates::*, host::*, order::*, report::*};
use self::{router::*, space::*};
use super::{base::*, engine::*, floor::*, guidance::*, orders::*, planner::*, resolve::*};
use crate::grid::{Corners, Delegate, DiagonalCost, Direction, Edit, FinderConfig, FinderState, Grid, GridConfig};
use crate::grid::{Map, Query, Rect, Rules, Stamp, Tile, Walker};
