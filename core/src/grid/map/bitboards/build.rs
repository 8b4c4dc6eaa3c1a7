//! Building the jump point bitboards afresh, 64 x 64 tiles at a time. On a large area that is far quicker than
//! propagating each change. [The parent module](super) defines runs, sweeps and legs.

use bytemuck::Zeroable;

use super::edit::JumpBitboardsMut;
use super::{LEG, Leg, Word};
use crate::grid::geometry::{BitRows, Direction, Tile};

/// For each `k`, the lower half of every `2 << k` bits.
const LOWER: [u64; 6] = [
    0x5555_5555_5555_5555,
    0x3333_3333_3333_3333,
    0x0F0F_0F0F_0F0F_0F0F,
    0x00FF_00FF_00FF_00FF,
    0x0000_FFFF_0000_FFFF,
    0x0000_0000_FFFF_FFFF,
];

/// Each of those masks, with the width of its halves.
#[inline(always)]
fn halves() -> impl DoubleEndedIterator<Item = (usize, u64)> {
    LOWER.into_iter().enumerate().map(|(k, mask)| (1 << k, mask))
}

/// Swaps bit `i` of word `j` with bit `j` of word `i`.
fn transposed(mut square: [u64; 64]) -> [u64; 64] {
    for (width, lower) in halves() {
        let mut rest = square.as_mut_slice();
        while let Some((near, later)) = rest.split_at_mut_checked(width)
            && let Some((far, later)) = later.split_at_mut_checked(width)
        {
            rest = later;
            for (near, far) in near.iter_mut().zip(far) {
                let differing = (*near >> width ^ *far) & lower;
                (*near, *far) = (*near ^ differing << width, *far ^ differing);
            }
        }
    }
    square
}

/// The two numbers' bits in turn, lowest first.
#[inline]
fn interleaved(even: u32, odd: u32) -> u64 {
    let spread =
        |bits: u32| halves().rev().fold(bits.into(), |bits: u64, (width, lower)| (bits | bits << width) & lower);
    spread(even) | spread(odd) << 1
}

/// So many steps from `tile`. Off the map's west or north that is a large number, and so still off it.
#[inline]
fn ahead(tile: Tile, direction: Direction, steps: u32) -> Tile {
    let along = |from: u16, step: i16| from.wrapping_add(steps.wrapping_mul(step as u32) as u16);
    Tile::new(along(tile.x, direction.offset().0), along(tile.y, direction.offset().1))
}

/// The bits of 64 tiles of a row, from `first` to the east or to the west.
#[inline]
fn row_bits(open: BitRows<'_>, first: Tile, is_westward: bool) -> u64 {
    if is_westward {
        open.word(Tile::new(first.x.saturating_sub(63), first.y)).reverse_bits() >> 63u16.saturating_sub(first.x)
    } else {
        open.word(first)
    }
}

impl JumpBitboardsMut<'_> {
    /// Sets up zeroed bitboards.
    pub fn reset(&mut self) {
        self.words.fill(Word { wall: u64::MAX, ..Word::zeroed() });
        for (number, sweep) in (0..).zip(&mut *self.sweeps) {
            *sweep = self.shape.sweep(number);
        }
        self.rebuild();
    }

    pub(super) fn rebuild(&mut self) {
        self.legs.fill(Leg::zeroed());
        for number in 0..self.shape.count() {
            self.copy_walls(number);
            for line in 0..self.shape.sides(number).1 {
                for column in (0..self.shape.line_len(number)).rev() {
                    let index = (self.shape.line_start(number, line) + column) as usize;
                    if let (Some(new), Some(word)) = (self.derive(index, number, column), self.words.get_mut(index)) {
                        *word = new;
                    }
                }
            }
        }
        for number in 0..self.shape.count() {
            for band in 0..self.shape.bands() {
                self.gather(number, band, 0);
                self.gather(number, band, 1);
                self.shear(number, band);
            }
        }
    }

    /// Fills in the walls of a run's copy of the map.
    fn copy_walls(&mut self, number: u32) {
        let (shape, open, direction) = (self.shape, self.open, self.shape.direction(number));
        let (lines, is_westward) = (shape.sides(number).1, matches!(direction, Direction::West | Direction::South));
        for first_line in (0..lines).step_by(64) {
            for column in 0..shape.line_len(number) {
                let (mut square, lines) = ([0; 64], first_line..lines.min(first_line + 64));
                let row = |line, steps| {
                    row_bits(open, ahead(shape.first_tile(number, line), direction, 64 * column + steps), is_westward)
                };
                if direction.offset().1 == 0 {
                    lines.clone().zip(&mut square).for_each(|(line, bits)| *bits = row(line, 0));
                } else {
                    (0..).zip(&mut square).for_each(|(steps, bits)| *bits = row(first_line, steps));
                    square = transposed(square);
                }
                for (line, bits) in lines.zip(square) {
                    if let Some(word) = self.words.get_mut((shape.line_start(number, line) + column) as usize) {
                        word.wall = !bits;
                    }
                }
            }
        }
    }

    /// Gives a band of a sweep the bits of its run on one side, each column's in the leg that starts on that column.
    fn gather(&mut self, number: u32, band: u32, side: usize) -> Option<()> {
        let (sweep, bounds) = (self.sweeps.get(number as usize)?, self.shape.bounds());
        let (run, run_number) = (sweep.runs.get(side)?, (number + side as u32) % self.shape.count());
        let (direction, y) = (self.shape.direction(run_number), |row| sweep.y_of(band * LEG + row));
        let legs = self.legs.get_mut(sweep.place(Tile::new(0, y(0))).0 as usize..)?.get_mut(..bounds.width.into())?;
        let word = |tile| self.words.get(run.place(tile) as usize / 64).filter(|_| bounds.contains(tile));
        // Each row has a bit of sight, and above it one of halt.
        let add = |leg: &mut Leg, pairs: u64| {
            leg.sights |= (pairs & LOWER[0]) << side;
            leg.halts |= if side == 0 { pairs & !LOWER[0] } else { 0 };
        };
        if direction.offset().0 == 0 {
            for (x, leg) in (0..).zip(legs) {
                let (word, half) = (word(Tile::new(x, y(0)))?, band * LEG % 64);
                add(leg, interleaved((word.sight >> half) as u32, (word.halt >> half) as u32));
            }
            return Some(());
        }
        for steps in (0..bounds.width.into()).step_by(64) {
            let (first, mut square) = (ahead(self.shape.first_tile(run_number, 0), direction, steps), [0; 64]);
            for (row, pair) in (0..).zip(square.as_chunks_mut().0) {
                *pair = word(Tile::new(first.x, y(row))).map_or([0; 2], |word| [word.sight, word.halt]);
            }
            for (steps, pairs) in (0..).zip(transposed(square)) {
                let Some(leg) = legs.get_mut(usize::from(ahead(first, direction, steps).x)) else { break };
                add(leg, pairs);
            }
        }
        Some(())
    }

    /// Slides each row of a band sideways by its number, one binary digit at a time, so that columns become diagonals.
    fn shear(&mut self, number: u32, band: u32) -> Option<()> {
        let sideways = self.sweeps.get(number as usize)?.offset[0];
        let legs = self.legs.get_mut(self.shape.band(number, band)).filter(|_| sideways != 0)?;
        if sideways < 0 {
            legs.reverse();
        }
        for (width, stays) in halves().skip(1) {
            for place in 0..legs.len() {
                let from = legs.get(place + width / 2).copied().unwrap_or(Leg::zeroed());
                let leg = legs.get_mut(place)?;
                *leg = Leg {
                    halts: leg.halts & stays | from.halts & !stays,
                    sights: leg.sights & stays | from.sights & !stays,
                };
            }
        }
        if sideways < 0 {
            legs.reverse();
        }
        Some(())
    }
}
