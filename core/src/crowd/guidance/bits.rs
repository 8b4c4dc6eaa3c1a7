//! Exact distance fields in a bit a tile, for four-way moves over even ground.
//!
//! Neighbours there differ by exactly one step, and the lowest bit of a distance follows from the coordinates. So its
//! second bit says which neighbours are nearer. A word holds 8 x 8 tiles, and a flood advances a word at a time.

use crate::grid::{BitRows, Direction, GridConfig, Tile};
use crate::memory::{CarverMut, total, words_for};

const WEST_COLUMN: u64 = 0x0101_0101_0101_0101;
const EAST_COLUMN: u64 = WEST_COLUMN << 7;

/// Words to a row of blocks. A spare column of tiles keeps a flood from wrapping round.
#[inline]
const fn stride(width: u16) -> usize {
    width as usize / 8 + 1
}

pub const fn bit_field_words(grid: GridConfig) -> usize {
    stride(grid.width) * (grid.height as usize).div_ceil(8)
}

/// The blocks of a flood's scratch, which has a spare row above and below.
const fn padded(grid: GridConfig) -> usize {
    bit_field_words(grid) + 2 * stride(grid.width)
}

pub const fn flood_words(grid: GridConfig) -> usize {
    total(&[3 * padded(grid), 2 * words_for::<u32>(padded(grid) + 1)])
}

#[inline]
const fn locate(width: u16, tile: Tile) -> (usize, u32) {
    (tile.y as usize / 8 * stride(width) + tile.x as usize / 8, (tile.y % 8 * 8 + tile.x % 8) as u32)
}

/// Copies a map's open tiles into blocks.
pub fn to_blocks(grid: GridConfig, rows: BitRows<'_>, blocks: &mut [u64]) {
    blocks.fill(0);
    for y in 0..grid.height {
        let row = &mut blocks[locate(grid.width, Tile::new(0, y)).0..][..stride(grid.width)];
        for (eight, x) in row.chunks_mut(8).zip((0..).step_by(64)) {
            for (block, byte) in eight.iter_mut().zip(rows.word(Tile::new(x, y)).to_le_bytes()) {
                *block |= u64::from(byte) << (y % 8 * 8);
            }
        }
    }
}

/// How a flood ended.
pub struct Flooded {
    /// Blocks visited.
    pub visits: u64,
    /// Whether it reached the unit; `None` if it ran out of visits.
    pub reached: Option<bool>,
}

/// Writes the field that leads to `goal`, which must be open, for a unit on `start`.
pub fn flood(
    grid: GridConfig,
    open: &[u64],
    [start, goal]: [Tile; 2],
    field: &mut [u64],
    scratch: &mut [u64],
    most_visits: u64,
) -> Flooded {
    let (stride, len, mut scratch) = (stride(grid.width), padded(grid), CarverMut::new(scratch));
    let [unreached, mut front, mut next] = [(); 3].map(|()| scratch.take::<u64>(len));
    let [mut front_blocks, mut next_blocks] = [(); 2].map(|()| scratch.take::<u32>(len + 1));
    for plane in [&mut *unreached, &mut *front, &mut *next, &mut *field] {
        plane.fill(0);
    }
    unreached[stride..][..open.len()].copy_from_slice(open);
    let (block, bit) = locate(grid.width, goal);
    unreached[block + stride] &= !(1 << bit);
    (front[block + stride], front_blocks[0]) = (1 << bit, (block + stride) as u32);

    let (mut count, mut visits, mut steps) = (1, 0, 0u32);
    while count > 0 {
        visits += count as u64;
        if visits > most_visits {
            return Flooded { visits: most_visits, reached: None };
        }
        let (mark, mut next_count) = (if steps & 2 != 0 { u64::MAX } else { 0 }, 0);
        for &block in &front_blocks[..count] {
            let block = block as usize;
            let tiles = core::mem::take(&mut front[block]);
            field[block - stride] |= tiles & mark;
            // No branches: which neighbours a front spills into cannot be predicted.
            let mut spill = |block: usize, tiles: u64| {
                let (new, held) = (tiles & unreached[block], next[block]);
                unreached[block] ^= new;
                next[block] = held | new;
                next_blocks[next_count] = block as u32;
                next_count += usize::from((new != 0) & (held == 0));
            };
            spill(block, (tiles & !EAST_COLUMN) << 1 | (tiles & !WEST_COLUMN) >> 1 | tiles << 8 | tiles >> 8);
            spill(block + 1, (tiles & EAST_COLUMN) >> 7);
            spill(block - 1, (tiles & WEST_COLUMN) << 7);
            spill(block + stride, tiles >> 56);
            spill(block - stride, tiles << 56);
        }
        core::mem::swap(&mut front, &mut next);
        core::mem::swap(&mut front_blocks, &mut next_blocks);
        (count, steps) = (next_count, steps + 1);
    }
    let (block, bit) = locate(grid.width, start);
    Flooded { visits, reached: Some((open[block] & !unreached[block + stride]) >> bit & 1 != 0) }
}

/// One bit field.
#[derive(Clone, Copy)]
pub struct BitField<'a> {
    pub blocks: &'a [u64],
    pub width: u16,
    pub goal: Tile,
}

impl BitField<'_> {
    #[inline]
    fn bit(&self, tile: Tile) -> u8 {
        let (block, bit) = locate(self.width, tile);
        self.blocks.get(block).map_or(0, |block| (block >> bit) as u8 & 1)
    }

    /// The bit that the neighbours nearer than `tile` have: its own if its distance is odd, otherwise the other.
    #[inline]
    fn nearer_bit(&self, tile: Tile) -> u8 {
        (self.bit(tile) ^ !(tile.x ^ tile.y ^ self.goal.x ^ self.goal.y) as u8) & 1
    }

    /// Whether a legal step leads nearer.
    #[inline]
    pub fn descends(&self, tile: Tile, direction: Direction) -> bool {
        self.bit(tile.step(direction)) == self.nearer_bit(tile)
    }

    /// The directions that lead nearer, if they are legal.
    #[inline]
    pub fn downhill(&self, tile: Tile) -> u8 {
        let around = (0..4).fold(0, |bits, way| bits | self.bit(tile.step(Direction::from_index(way))) << way);
        (around ^ self.nearer_bit(tile).wrapping_sub(1)) & 15
    }
}
