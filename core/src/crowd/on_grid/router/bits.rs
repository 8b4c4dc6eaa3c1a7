//! Flooding even ground on a four-way map into a bit field. A word holds 8 x 8 tiles, and a flood advances a word at a time.

use super::*;

/// Words to a row of a field.
const fn stride(width: u16) -> usize {
    (width as usize).div_ceil(8)
}

pub const fn bit_field_words(grid: GridConfig) -> usize {
    stride(grid.width) * (grid.height as usize).div_ceil(8)
}

/// The blocks of a flood, which has a spare one before each row, and a spare row above and below.
const fn padded_words(grid: GridConfig) -> usize {
    (stride(grid.width) + 1) * ((grid.height as usize).div_ceil(8) + 2) + 1
}

pub const fn flood_words(grid: GridConfig) -> usize {
    total(&[6 * padded_words(grid), 2 * words_for::<u32>(padded_words(grid) + 1)])
}

/// A tile's block among a flood's, and its bit there.
const fn locate(width: u16, tile: Tile) -> (usize, u32) {
    ((tile.y as usize / 8 + 1) * (stride(width) + 1) + tile.x as usize / 8 + 1, (tile.y % 8 * 8 + tile.x % 8) as u32)
}

/// Copies some rows of a map into a flood's blocks: the tiles open to a class, and those of them that are not its cheapest.
fn to_blocks(map: Map<'_>, class: u8, rows: core::ops::Range<u16>, [open, heavy]: [&mut [u64]; 2]) {
    let is_heavy = |tile| map.weight_under(tile, Walker { class, size: 1 }) != map.cheapest_weight(class);
    for y in rows {
        for x in (0..stride(map.width())).map(|block| 8 * block as u16) {
            let (block, bit) = locate(map.width(), Tile::new(x, y));
            let floor = map.open_rows(class).word(Tile::new(x, y)) as u8;
            let uneven = if map.is_uniform(class) { 0 } else { floor };
            let dear = Port::select(uneven, |column| is_heavy(Tile::new(x + u16::from(column.number()), y)));
            // A row of a block is one of its bytes.
            let place = 8 * block + ((bit as usize / 8) ^ if cfg!(target_endian = "big") { 7 } else { 0 });
            put(bytemuck::must_cast_slice_mut(open), place, floor);
            put(bytemuck::must_cast_slice_mut(heavy), place, dear);
        }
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

/// The rows of a flood's blocks without the spare ones, each with its first page.
fn unpadded(grid: GridConfig, blocks: &[u64]) -> impl Iterator<Item = (usize, &[u64])> {
    let len = stride(grid.width);
    (0..usize::from(grid.height).div_ceil(8)).map(move |row| (row * len, part(blocks, (row + 1) * (len + 1) + 1, len)))
}

/// Floods from the second of `ends`, leaving the second bit of each distance in the second plane of `scratch`. Gives the
/// steps to the first and those that the flood went, unless it fails to get there or runs out of `visits`.
#[inline(never)]
fn flood(width: u16, open: &[u64], ends: [Tile; 2], scratch: &mut [u64], visits: &mut u32) -> Option<[u32; 2]> {
    const WEST_COLUMN: u64 = 0x0101_0101_0101_0101;
    const EAST_COLUMN: u64 = WEST_COLUMN << 7;
    /// The flood stops this many steps beyond the unit, which is seldom pushed so far back.
    const HEADROOM: u32 = 14;
    let (row, len, mut scratch) = (stride(width) + 1, open.len(), CarverMut::new(scratch));
    let mut plane = || scratch.take::<u64>(len).get_mut(..len);
    let (unreached, marked, mut front, mut next) = (plane()?, plane()?, plane()?, plane()?);
    let mut list = || scratch.take::<u32>(len + 1).get_mut(..=len);
    let (mut front_blocks, mut next_blocks) = (list()?, list()?);
    [&mut *marked, front, next].into_iter().for_each(|plane| plane.fill(0));
    unreached.iter_mut().zip(open).for_each(|(to, from)| *to = *from);
    let ((goal, goal_bit), (start, start_bit)) = (locate(width, ends[1]), locate(width, ends[0]));
    (*front.get_mut(goal)?, *front_blocks.first_mut()?) = (1 << goal_bit, goal as u32);

    let (mut count, mut steps, mut headroom) = (1, 0u32, 0);
    while count > 0 && headroom <= HEADROOM {
        *visits = visits.saturating_sub(count as u32);
        let (mark, mut next_count) = (if steps & 2 != 0 { u64::MAX } else { 0 }, 0);
        for &block in front_blocks.get(..count).filter(|_| *visits > 0)? {
            let block = block as usize;
            let tiles = core::mem::take(front.get_mut(block)?);
            let left = unreached.get(block)? & !tiles;
            (*unreached.get_mut(block)?, *marked.get_mut(block)?) = (left, marked.get(block)? | tiles & mark);
            // No branches: which neighbours a front spills into cannot be predicted.
            let mut spill = |block: usize, tiles: u64| {
                let (tiles, held) = (tiles & unreached.get(block)?, *next.get(block)?);
                (*next.get_mut(block)?, *next_blocks.get_mut(next_count)?) = (held | tiles, block as u32);
                next_count += usize::from((tiles != 0) & (held == 0));
                Some(())
            };
            spill(block, (tiles & !EAST_COLUMN) << 1 | (tiles & !WEST_COLUMN) >> 1 | tiles << 8 | tiles >> 8)?;
            spill(block + 1, (tiles & EAST_COLUMN) >> 7)?;
            spill(block - 1, (tiles & WEST_COLUMN) << 7)?;
            spill(block + row, tiles >> 56)?;
            spill(block - row, tiles << 56)?;
        }
        core::mem::swap(&mut front, &mut next);
        core::mem::swap(&mut front_blocks, &mut next_blocks);
        (count, steps) = (next_count, steps + 1);
        headroom += ((read(open, start) & !read(unreached, start)) >> start_bit) as u32 & 1;
    }
    (headroom > 0).then_some([steps - headroom, if count == 0 { 1 << 28 } else { steps - 2 }])
}

impl GridRouter<'_> {
    /// Gives a unit a bit field. `None` if it cannot have one.
    #[cfg_attr(target_os = "none", inline(never))]
    pub(super) fn flood(&mut self, floor: &mut Floor, guidance: &mut Guidance, request: Request) -> Option<Attempt> {
        let Request { index, left, is_full, .. } = request;
        let (map, grid, unit) = (floor.space.map, self.config.grid, &floor.units[index]);
        let (class, ends) = (unit.body.class, [unit.at.tile(), unit.slot.tile()]);
        let is_spare = (guidance.bit_fields.state.pool.taken as usize) < guidance.bit_fields.capacity();
        let is_named = unit.is_open.get() && unit.tenure == Tenure::Named && unit.task == Task::GoTo;
        ((is_spare || unit.guide == Guide::Bits) && is_named && unit.body.is_small() && unit.at != unit.slot)
            .then_some(())?;
        // A flood that is cut short is wasted, and one across open ground visits each block 15 times.
        let (most, spent) = (left.saturating_mul(CHEAP_STEPS), (!is_full).then_some(Attempt::Pending));
        if (most as usize) < 16 * bit_field_words(grid) {
            return spent;
        }
        let (open, scratch) = self.flood.split_at_mut_checked(padded_words(grid))?;
        let (heavy, scratch) = scratch.split_at_mut_checked(open.len())?;
        let [first, end] = core::mem::replace(&mut self.memo.stale_rows, [u16::MAX, 0]);
        let ground = Some([class, map.cheapest_weight(class)]);
        let is_new = core::mem::replace(&mut self.memo.ground, ground) != ground;
        if is_new {
            open.fill(0);
        }
        if is_new || first < end {
            to_blocks(map, class, if is_new { 0..grid.height } else { first..end }, [open, heavy]);
            if HAS_FAST {
                pack(grid, open, floor, guidance);
            }
        }
        let mut visits = most;
        let flooded = flood(grid.width, open, ends, scratch, &mut visits);
        floor.charge((most - visits) / CHEAP_STEPS);
        let Some([steps, reach]) = flooded else { return spent.filter(|_| visits == 0) };
        let is_heavy = |((open, heavy), unreached): ((&u64, &u64), &u64)| open & heavy & !unreached != 0;
        (map.is_uniform(class) || !open.iter().zip(&*heavy).zip(&*scratch).any(is_heavy)).then_some(())?;
        if guidance.accept(floor, index, steps * STEP)
            && let Some((field, words, packing)) = guidance.bit_fields.create()
        {
            for (first, blocks) in unpadded(grid, part(scratch, open.len(), open.len())) {
                if HAS_FAST && !packing.is_empty() {
                    let pairs = part(packing, first, blocks.len()).iter().zip(blocks);
                    pairs.for_each(|(&place, &block)| put(words, (place as usize).wrapping_sub(1), block));
                } else {
                    part_mut(words, first, blocks.len()).iter_mut().zip(blocks).for_each(|(to, from)| *to = *from);
                }
            }
            let unit = &mut floor.units[index];
            (unit.field, unit.reach) = (field, reach * STEP);
            unit.guide.set(Guide::Bits);
        }
        Some(Attempt::Over)
    }
}

/// Has packed fields keep any of the `open` blocks that they lack. They then grow, so each unit that has one needs another.
fn pack(grid: GridConfig, open: &[u64], floor: &mut Floor<'_, '_>, guidance: &mut Guidance<'_>) {
    let (before, fields) = (guidance.bit_fields.state.len, &mut guidance.bit_fields);
    for (first, blocks) in unpadded(grid, open) {
        let pairs = part_mut(fields.packing, first, blocks.len()).iter_mut().zip(blocks);
        for (place, _) in pairs.filter(|(place, open)| **place == 0 && **open != 0) {
            fields.state.len += 1;
            *place = fields.state.len;
        }
    }
    if fields.state.len != before {
        let units = (0..floor.units.state.used).zip(&mut *floor.units.all);
        for (index, unit) in units.filter(|(_, unit)| unit.guide == Guide::Bits) {
            guidance.discard(unit);
            if unit.is_active() && unit.at != unit.slot {
                guidance.request(index, unit, Need::Way);
            }
        }
        guidance.bit_fields.state.pool = Zeroable::zeroed();
    }
}
