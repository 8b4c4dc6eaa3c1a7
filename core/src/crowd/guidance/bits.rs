//! Exact distance fields in a bit a tile, for four-way moves over even ground.
//!
//! Neighbours there differ by exactly one step, and the lowest bit of a distance follows from the coordinates. So its
//! second bit says which neighbours are nearer. A word holds 8 x 8 tiles, and a flood advances a word at a time.

use crate::grid::{BitRows, Direction, GridConfig, HAS_FAST, Map, Tile};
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

/// Which blocks a field keeps, where room is short: those that have had floor. For each block there is one more than its
/// place in a field, or zero, and then their number. With no entries at all, a field keeps every block.
#[derive(Clone, Copy)]
pub struct Packing<'a>(pub &'a [u32]);

impl Packing<'_> {
    /// The length of a field.
    #[inline]
    pub fn words(self, grid: GridConfig) -> usize {
        self.0.last().filter(|_| HAS_FAST).map_or(bit_field_words(grid), |&words| words as usize)
    }

    /// Where a block is in a field. One that is not kept is beyond its end.
    #[inline]
    fn place(self, block: usize) -> usize {
        self.0.get(block).filter(|_| HAS_FAST).map_or(block, |&place| (place as usize).wrapping_sub(1))
    }
}

/// The blocks of a map that have a tile open to some class.
pub fn floor_blocks(map: Map<'_>) -> usize {
    let eight_blocks = |corner: Tile| {
        let rows = (corner.y..map.height()).take(8).map(|y| Tile::new(corner.x, y));
        let words = rows.flat_map(|row| (0..map.config().classes).map(move |class| map.open_rows(class).word(row)));
        let bytes = words.fold(0, |any, word| any | word).to_le_bytes();
        bytes.into_iter().take(stride(map.width() - corner.x)).filter(|&byte| byte != 0).count()
    };
    let corners = (0..map.height()).step_by(8).flat_map(|y| (0..map.width()).step_by(64).map(move |x| Tile::new(x, y)));
    corners.map(eight_blocks).sum()
}

/// The words of a flood's blocks, without the spare ones.
fn unpadded(grid: GridConfig, blocks: &[u64]) -> impl Iterator<Item = &[u64]> {
    let row = stride(grid.width) + 1;
    blocks[row..].chunks_exact(row).take(usize::from(grid.height).div_ceil(8)).map(|row| &row[1..])
}

/// Adds any of the `open` blocks that a [`Packing`] lacks, and says whether there were some.
pub fn pack(grid: GridConfig, open: &[u64], packing: &mut [u32]) -> bool {
    let Some((words, places)) = packing.split_last_mut().filter(|_| HAS_FAST) else { return false };
    let before = *words;
    for (place, _) in
        places.iter_mut().zip(unpadded(grid, open).flatten()).filter(|(at, open)| **at == 0 && **open != 0)
    {
        *words += 1;
        *place = *words;
    }
    *words != before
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
#[inline(never)]
pub fn flood(
    grid: GridConfig,
    (open, packing): (&[u64], Packing<'_>),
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
    if HAS_FAST && !packing.0.is_empty() {
        for (places, blocks) in packing.0.chunks_exact(row - 1).zip(unpadded(grid, marked)) {
            for (&place, &block) in places.iter().zip(blocks).filter(|(place, _)| **place != 0) {
                field[place as usize - 1] = block;
            }
        }
    } else {
        field.chunks_exact_mut(row - 1).zip(unpadded(grid, marked)).for_each(|(to, from)| to.copy_from_slice(from));
    }
    Flooded { visits, reached: Some(headroom > 0), headroom: if count == 0 { u32::MAX / 2 } else { HEADROOM } }
}

/// One bit field.
#[derive(Clone, Copy)]
pub struct BitField<'a> {
    pub blocks: &'a [u64],
    pub packing: Packing<'a>,
    pub width: u16,
    pub goal: Tile,
}

impl BitField<'_> {
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn bit(&self, tile: Tile) -> u8 {
        let (block, bit) = locate(stride(self.width), tile);
        self.blocks.get(self.packing.place(block)).map_or(0, |block| (block >> bit) as u8 & 1)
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
