//! The node of the finder's own searches.

use bytemuck::{Pod, Zeroable};

use super::{Direction, MAX_SIDE, Tile, TileNumbers};
use crate::search::Numbering;

const AXIS_BITS: u32 = MAX_SIDE.ilog2();
const NOTE_SHIFT: u32 = 2 * AXIS_BITS;

/// A tile, with a four-bit note of where to go on from it. Spots on the same tile are equal.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(transparent)]
pub(in crate::grid) struct Spot(u32);

/// What a step adds to a spot.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(transparent)]
pub(in crate::grid) struct Stride(u32);

impl Stride {
    #[inline(always)]
    pub const fn new(direction: Direction) -> Self {
        let (dx, dy) = direction.offset();
        Self((dx as i32 + ((dy as i32) << AXIS_BITS)) as u32)
    }
}

impl Spot {
    #[inline(always)]
    pub const fn new(tile: Tile) -> Self {
        Self(tile.x as u32 | (tile.y as u32) << AXIS_BITS)
    }

    #[inline(always)]
    pub const fn tile(self) -> Tile {
        Tile::new(self.0 as u16 % MAX_SIDE, (self.0 >> AXIS_BITS) as u16 % MAX_SIDE)
    }

    #[inline(always)]
    pub const fn note(self) -> u32 {
        self.0 >> NOTE_SHIFT
    }

    /// A spot without a note, given one.
    #[inline(always)]
    pub const fn noted(self, note: u32) -> Self {
        Self(self.0 | note << NOTE_SHIFT)
    }

    #[inline(always)]
    pub const fn bare(self) -> Self {
        Self(self.0 % (1 << NOTE_SHIFT))
    }

    /// So many steps on, which must stay on the map.
    #[inline(always)]
    pub const fn ahead(self, stride: Stride, steps: u32) -> Self {
        Self(self.0.wrapping_add(stride.0.wrapping_mul(steps)))
    }
}

impl PartialEq for Spot {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        Self(self.0 ^ other.0).bare().0 == 0
    }
}

impl From<Spot> for Tile {
    #[inline(always)]
    fn from(spot: Spot) -> Self {
        spot.tile()
    }
}

impl Numbering<Spot> for TileNumbers {
    #[inline(always)]
    fn number(&self, spot: Spot) -> usize {
        self.number(spot.tile())
    }
}
