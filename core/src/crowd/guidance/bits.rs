//! Exact distance fields in a bit a tile, for four-way moves over even ground.
//!
//! Neighbours there differ by exactly one step, and the lowest bit of a distance follows from the coordinates. So its
//! second bit says which neighbours are nearer. A word holds 8 x 8 tiles, and a flood advances a word at a time.

use crate::grid::{BitRows, Direction, GridConfig, Tile};
use crate::memory::{CarverMut, total, words_for};

const WEST_COLUMN: u64 = 0x0101_0101_0101_0101;
const EAST_COLUMN: u64 = WEST_COLUMN << 7;

/// Words to a row of a field.
#[inline]
const fn stride(width: u16) -> usize {
    (width as usize).div_ceil(8)
}

pub const fn bit_field_words(grid: GridConfig) -> usize {
    stride(grid.width) * (grid.height as usize).div_ceil(8)
}

/// The blocks of a flood, which has a spare one before each row, and a spare row above and below.
pub const fn padded_words(grid: GridConfig) -> usize {
    (stride(grid.width) + 1) * ((grid.height as usize).div_ceil(8) + 2) + 1
}

pub const fn flood_words(grid: GridConfig) -> usize {
    total(&[4 * padded_words(grid), 2 * words_for::<u32>(padded_words(grid) + 1)])
}

/// A tile's block in rows of `stride`, and its bit there.
#[inline]
const fn locate(stride: usize, tile: Tile) -> (usize, u32) {
    (tile.y as usize / 8 * stride + tile.x as usize / 8, (tile.y % 8 * 8 + tile.x % 8) as u32)
}

/// The same among a flood's blocks.
#[inline]
const fn locate_padded(width: u16, tile: Tile) -> (usize, u32) {
    let (block, bit) = locate(stride(width) + 1, tile);
    (block + stride(width) + 2, bit)
}

/// Copies a map's open tiles into a flood's blocks.
pub fn to_blocks(grid: GridConfig, rows: BitRows<'_>, blocks: &mut [u64]) {
    blocks.fill(0);
    for y in 0..grid.height {
        let row = &mut blocks[locate_padded(grid.width, Tile::new(0, y)).0..][..stride(grid.width)];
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
    /// How many steps farther from the goal than the unit the field goes.
    pub headroom: u32,
}

/// The flood stops this many steps beyond the unit, which is seldom pushed so far back.
const HEADROOM: u32 = 14;

/// Writes the field that leads to `goal`, which must be open, for a unit on `start`.
pub fn flood(
    grid: GridConfig,
    open: &[u64],
    [start, goal]: [Tile; 2],
    field: &mut [u64],
    scratch: &mut [u64],
    most_visits: u64,
) -> Flooded {
    let (row, len, mut scratch) = (stride(grid.width) + 1, padded_words(grid), CarverMut::new(scratch));
    let planes = scratch.take::<u64>(4 * len);
    planes[..len].copy_from_slice(open);
    planes[len..].fill(0);
    let mut planes = CarverMut::new(planes);
    let [unreached, marked, mut front, mut next] = [(); 4].map(|()| &mut planes.take::<u64>(len)[..len]);
    let [mut front_blocks, mut next_blocks] = [(); 2].map(|()| scratch.take::<u32>(len + 1));
    let ((goal, goal_bit), (start, start_bit)) = (locate_padded(grid.width, goal), locate_padded(grid.width, start));
    (front[goal], front_blocks[0]) = (1 << goal_bit, goal as u32);

    let (mut count, mut visits, mut steps, mut headroom) = (1, 0, 0u32, 0);
    while count > 0 && headroom <= HEADROOM {
        visits += count as u64;
        if visits > most_visits {
            return Flooded { visits: most_visits, reached: None, headroom };
        }
        let (mark, mut next_count) = (if steps & 2 != 0 { u64::MAX } else { 0 }, 0);
        for &block in &front_blocks[..count] {
            let block = block as usize;
            let tiles = core::mem::take(&mut front[block]);
            let left = unreached[block] & !tiles;
            (unreached[block], marked[block]) = (left, marked[block] | tiles & mark);
            // No branches: which neighbours a front spills into cannot be predicted.
            let mut spill = |block: usize, tiles: u64| {
                let held = next[block];
                next[block] = held | tiles;
                next_blocks[next_count] = block as u32;
                next_count += usize::from((tiles != 0) & (held == 0));
            };
            spill(block, ((tiles & !EAST_COLUMN) << 1 | (tiles & !WEST_COLUMN) >> 1 | tiles << 8 | tiles >> 8) & left);
            spill(block + 1, (tiles & EAST_COLUMN) >> 7 & unreached[block + 1]);
            spill(block - 1, (tiles & WEST_COLUMN) << 7 & unreached[block - 1]);
            spill(block + row, tiles >> 56 & unreached[block + row]);
            spill(block - row, tiles << 56 & unreached[block - row]);
        }
        core::mem::swap(&mut front, &mut next);
        core::mem::swap(&mut front_blocks, &mut next_blocks);
        (count, steps) = (next_count, steps + 1);
        headroom += ((open[start] & !unreached[start]) >> start_bit) as u32 & 1;
    }
    for (to, from) in field.chunks_exact_mut(row - 1).zip(marked[row..].chunks_exact(row)) {
        to.copy_from_slice(&from[1..]);
    }
    Flooded { visits, reached: Some(headroom > 0), headroom: if count == 0 { u32::MAX / 2 } else { HEADROOM } }
}

/// One bit field.
#[derive(Clone, Copy)]
pub struct BitField<'a> {
    pub blocks: &'a [u64],
    pub width: u16,
    pub goal: Tile,
}

impl BitField<'_> {
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn bit(&self, tile: Tile) -> u8 {
        let (block, bit) = locate(stride(self.width), tile);
        self.blocks.get(block).map_or(0, |block| (block >> bit) as u8 & 1)
    }

    /// The bit that the neighbours nearer than `tile` have: its own if its distance is odd, otherwise the other.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn nearer_bit(&self, tile: Tile) -> u8 {
        (self.bit(tile) ^ !(tile.x ^ tile.y ^ self.goal.x ^ self.goal.y) as u8) & 1
    }

    /// Whether a legal step leads nearer.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn descends(&self, tile: Tile, direction: Direction) -> bool {
        self.bit(tile.step(direction)) == self.nearer_bit(tile)
    }

    /// The directions that lead nearer, if they are legal.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn downhill(&self, tile: Tile) -> u8 {
        let bit = |direction| self.bit(tile.step(direction)) << direction as u8;
        let around = bit(Direction::North) | bit(Direction::East) | bit(Direction::South) | bit(Direction::West);
        (around ^ self.nearer_bit(tile).wrapping_sub(1)) & 15
    }
}
