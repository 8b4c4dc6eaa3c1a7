//! Tiles, rectangles, directions and walkers.

use bytemuck::{Pod, Zeroable, must_cast};
use giveway::grid::{Direction, Rect, Tile, Walker};

use crate::status::choose;

/// A square of the map, counted from the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct gw_tile {
    /// The column, growing eastward.
    pub x: u16,
    /// The row, growing southward.
    pub y: u16,
}

/// A rectangle of tiles.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct gw_rect {
    /// The leftmost column.
    pub x: u16,
    /// The top row.
    pub y: u16,
    /// The number of columns.
    pub width: u16,
    /// The number of rows.
    pub height: u16,
}

/// What moves: a square of tiles, placed by its top left one.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct gw_walker {
    /// Which of the map's movement classes prices its steps.
    pub movement_class: u8,
    /// Its side in tiles, from 1 to 4.
    pub size: u8,
}

/// The way to a neighbouring tile: `GW_NORTH` to `GW_NORTH_WEST`.
pub type gw_direction = u8;
/// Up: y falls.
pub const GW_NORTH: gw_direction = 0;
/// Right: x grows.
pub const GW_EAST: gw_direction = 1;
/// Down: y grows.
pub const GW_SOUTH: gw_direction = 2;
/// Left: x falls.
pub const GW_WEST: gw_direction = 3;
/// Up and right.
pub const GW_NORTH_EAST: gw_direction = 4;
/// Down and right.
pub const GW_SOUTH_EAST: gw_direction = 5;
/// Down and left.
pub const GW_SOUTH_WEST: gw_direction = 6;
/// Up and left.
pub const GW_NORTH_WEST: gw_direction = 7;
/// In place of a direction.
pub const GW_NO_DIRECTION: gw_direction = 8;

/// A budget or a cost limit that is never reached.
pub const GW_UNLIMITED: u64 = 0xFFFF_FFFF_FFFF_FFFF;

/// One tile, class 0.
#[unsafe(no_mangle)]
pub extern "C" fn gw_default_walker() -> gw_walker {
    Walker::DEFAULT.into()
}

/// The neighbouring tile, or with no direction `tile` itself. A step over the top or left edge is off every map.
#[unsafe(no_mangle)]
pub extern "C" fn gw_tile_step(tile: gw_tile, direction: gw_direction) -> gw_tile {
    choose(&Direction::ALL, direction).map_or(tile, |direction| Tile::from(tile).step(direction).into())
}

impl From<gw_tile> for Tile {
    #[inline]
    fn from(tile: gw_tile) -> Self {
        must_cast(tile)
    }
}

impl From<Tile> for gw_tile {
    #[inline]
    fn from(tile: Tile) -> Self {
        must_cast(tile)
    }
}

impl From<gw_rect> for Rect {
    #[inline]
    fn from(area: gw_rect) -> Self {
        must_cast(area)
    }
}

impl From<gw_walker> for Walker {
    #[inline]
    fn from(gw_walker { movement_class: class, size }: gw_walker) -> Self {
        Self { class, size }
    }
}

impl From<Walker> for gw_walker {
    #[inline]
    fn from(Walker { class: movement_class, size }: Walker) -> Self {
        Self { movement_class, size }
    }
}
