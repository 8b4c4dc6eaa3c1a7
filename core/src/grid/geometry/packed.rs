//! The packed node of jump point search and pruned A*: a tile and a tag in 32 bits.

use bytemuck::{Pod, Zeroable};

use super::{Direction, MAX_SIDE, Tile, TileNumbers};
use crate::search::Numbering;

const AXIS_BITS: u32 = MAX_SIDE.ilog2();
const TAG_SHIFT: u32 = 2 * AXIS_BITS;

/// A tile, with a four-bit tag that says which successors to generate. Nodes on the same tile are equal.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(transparent)]
pub(in crate::grid) struct PackedNode(u32);

/// What a step adds to a node.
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

impl PackedNode {
    #[inline(always)]
    pub const fn new(tile: Tile) -> Self {
        Self(tile.x as u32 | (tile.y as u32) << AXIS_BITS)
    }

    #[inline(always)]
    pub const fn tile(self) -> Tile {
        Tile::new(self.0 as u16 % MAX_SIDE, (self.0 >> AXIS_BITS) as u16 % MAX_SIDE)
    }

    #[inline(always)]
    pub const fn tag(self) -> u32 {
        self.0 >> TAG_SHIFT
    }

    /// A node without a tag, given one.
    #[inline(always)]
    pub const fn tagged(self, tag: u32) -> Self {
        Self(self.0 | tag << TAG_SHIFT)
    }

    #[inline(always)]
    pub const fn untagged(self) -> Self {
        Self(self.0 % (1 << TAG_SHIFT))
    }

    /// So many steps on, which must stay on the map.
    #[inline(always)]
    pub const fn ahead(self, stride: Stride, steps: u32) -> Self {
        Self(self.0.wrapping_add(stride.0.wrapping_mul(steps)))
    }
}

impl PartialEq for PackedNode {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        Self(self.0 ^ other.0).untagged().0 == 0
    }
}

impl From<PackedNode> for Tile {
    #[inline(always)]
    fn from(node: PackedNode) -> Self {
        node.tile()
    }
}

impl Numbering<PackedNode> for TileNumbers {
    #[inline(always)]
    fn number(&self, node: PackedNode) -> usize {
        self.number(node.tile())
    }
}
