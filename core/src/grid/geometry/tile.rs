//! Tiles, directions and rectangles.

use core::fmt;
use core::hash::{Hash, Hasher};

use bytemuck::{Pod, Zeroable};

/// The most tiles along either side of a map.
pub const MAX_SIDE: u16 = 16384;

/// A square of the map, counted from the top left.
#[derive(Clone, Copy, Debug, Default, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct Tile {
    /// The column, growing eastward.
    pub x: u16,
    /// The row, growing southward.
    pub y: u16,
}

impl Tile {
    /// The tile in column `x` and row `y`.
    #[inline]
    pub const fn new(x: u16, y: u16) -> Self {
        Self { x, y }
    }

    /// The neighbouring tile. A step over the top or left edge wraps to a tile that is off every map.
    #[inline]
    #[must_use]
    pub const fn step(self, direction: Direction) -> Self {
        let (dx, dy) = direction.offset();
        Self::new(self.x.wrapping_add_signed(dx), self.y.wrapping_add_signed(dy))
    }

    /// The direction whose offset has the signs of the way to `other`, or `None` if that is this tile.
    #[inline]
    pub const fn direction_to(self, other: Self) -> Option<Direction> {
        // An octal digit for each tile of the nine, from the north-west in the lowest.
        const DIRECTIONS: u32 = 0o526_103_407;
        let place = 4 + (other.x as i32 - self.x as i32).signum() + 3 * (other.y as i32 - self.y as i32).signum();
        if place == 4 { None } else { Some(Direction::from_index((DIRECTIONS >> (3 * place)) as u8)) }
    }

    /// The larger of the distances along x and along y.
    #[inline]
    pub const fn chebyshev(self, other: Self) -> u16 {
        let (dx, dy) = (self.x.abs_diff(other.x), self.y.abs_diff(other.y));
        if dx > dy { dx } else { dy }
    }

    #[inline]
    pub(crate) const fn bits(self) -> u32 {
        (self.y as u32) << 16 | self.x as u32
    }

    #[inline]
    pub(crate) const fn from_bits(bits: u32) -> Self {
        Self::new(bits as u16, (bits >> 16) as u16)
    }
}

impl PartialEq for Tile {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.bits() == other.bits()
    }
}

impl Hash for Tile {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u32(self.bits());
    }
}

impl From<(u16, u16)> for Tile {
    fn from((x, y): (u16, u16)) -> Self {
        Self::new(x, y)
    }
}

impl From<[u16; 2]> for Tile {
    fn from([x, y]: [u16; 2]) -> Self {
        Self::new(x, y)
    }
}

impl fmt::Display for Tile {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "({}, {})", self.x, self.y)
    }
}

/// The way to a neighbouring tile. The straight ones come first; diagonal `4 + d` lies clockwise of straight `d`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(u8)]
pub enum Direction {
    /// Up: y falls.
    North,
    /// Right: x grows.
    East,
    /// Down: y grows.
    South,
    /// Left: x falls.
    West,
    /// Up and right.
    NorthEast,
    /// Down and right.
    SouthEast,
    /// Down and left.
    SouthWest,
    /// Up and left.
    NorthWest,
}

impl Direction {
    /// All eight, in order of number.
    pub const ALL: [Self; 8] = {
        use Direction::*;
        [North, East, South, West, NorthEast, SouthEast, SouthWest, NorthWest]
    };

    /// The direction numbered by the low three bits of `index`.
    #[inline]
    pub const fn from_index(index: u8) -> Self {
        match index & 7 {
            0 => Self::North,
            1 => Self::East,
            2 => Self::South,
            3 => Self::West,
            4 => Self::NorthEast,
            5 => Self::SouthEast,
            6 => Self::SouthWest,
            _ => Self::NorthWest,
        }
    }

    /// The directions whose bits are set in `mask`, in order of number.
    #[inline]
    pub fn each(mut mask: u8) -> impl Iterator<Item = Self> {
        core::iter::from_fn(move || {
            let lowest = (mask != 0).then(|| Self::from_index(mask.trailing_zeros() as u8));
            mask &= mask.wrapping_sub(1);
            lowest
        })
    }

    /// Its number, from 0 to 7.
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// Its bit in a mask of directions.
    #[inline]
    pub const fn bit(self) -> u8 {
        1 << self as u8
    }

    /// What a step adds to x and to y.
    #[inline]
    pub const fn offset(self) -> (i16, i16) {
        // Two bits for each direction hold one more than its offset. A `match` would branch, unpredictably.
        let (xs, ys, place) = (0b00_00_10_10_00_01_10_01, 0b00_10_10_00_01_10_01_00, 2 * self as u32);
        ((xs >> place & 3) as i16 - 1, (ys >> place & 3) as i16 - 1)
    }

    /// The way back.
    #[inline]
    #[must_use]
    pub const fn opposite(self) -> Self {
        Self::from_index(self as u8 ^ 2)
    }

    /// Whether it changes both x and y.
    #[inline]
    pub const fn is_diagonal(self) -> bool {
        self as u8 >= 4
    }
}

/// A rectangle of tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct Rect {
    /// The leftmost column.
    pub x: u16,
    /// The top row.
    pub y: u16,
    /// The number of columns.
    pub width: u16,
    /// The number of rows.
    pub height: u16,
}

impl Rect {
    /// The rectangle whose top left tile is (`x`, `y`).
    #[inline]
    pub const fn new(x: u16, y: u16, width: u16, height: u16) -> Self {
        Self { x, y, width, height }
    }

    /// The square of side `size` whose top left tile is `corner`.
    #[inline]
    pub const fn square(corner: Tile, size: u16) -> Self {
        Self::new(corner.x, corner.y, size, size)
    }

    /// One past the rightmost column.
    #[inline]
    pub const fn right(self) -> u16 {
        self.x.saturating_add(self.width)
    }

    /// One past the bottom row.
    #[inline]
    pub const fn bottom(self) -> u16 {
        self.y.saturating_add(self.height)
    }

    /// Whether `tile` is inside.
    #[inline]
    pub const fn contains(self, tile: Tile) -> bool {
        tile.x >= self.x && tile.x < self.right() && tile.y >= self.y && tile.y < self.bottom()
    }

    /// The rectangle `margin` tiles larger on every side, stopping at the top and left edges.
    #[must_use]
    pub const fn grown(self, margin: u16) -> Self {
        let (x, y) = (self.x.saturating_sub(margin), self.y.saturating_sub(margin));
        Self::new(x, y, self.right().saturating_add(margin) - x, self.bottom().saturating_add(margin) - y)
    }

    /// The tiles in both rectangles.
    #[must_use]
    pub fn intersection(self, other: Self) -> Self {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let (right, bottom) = (self.right().min(other.right()), self.bottom().min(other.bottom()));
        Self::new(x, y, right.saturating_sub(x), bottom.saturating_sub(y))
    }

    /// The smallest rectangle round both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        Self::new(x, y, self.right().max(other.right()) - x, self.bottom().max(other.bottom()) - y)
    }

    /// Its tiles, row by row.
    #[inline]
    pub fn tiles(self) -> impl Iterator<Item = Tile> {
        (self.y..self.bottom()).flat_map(move |y| (self.x..self.right()).map(move |x| Tile::new(x, y)))
    }
}
