//! Tiles, move rules and rows of bits: what needs no map.

mod numbers;
mod packed;
mod rows;
mod rules;
mod tile;

pub use self::numbers::TileNumbers;
pub(super) use self::packed::{PackedNode, Stride};
pub use self::rows::BitRows;
pub(super) use self::rows::{STRETCH, Shape, flip, put};
pub use self::rules::{Corners, DiagonalCost, Rules, Walker};
pub use self::tile::{Direction, MAX_SIDE, Rect, Tile};
