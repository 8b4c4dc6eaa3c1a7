//! Where each tile's bits are in the jump point bitboards. A run is a straight jump, and a sweep a diagonal one.

use core::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::{LEG, Leg, Word};
use crate::grid::geometry::{Direction, PackedNode, Rect, Stride, Tile};
use crate::grid::map::GridConfig;
use crate::grid::map::config::Layout;
use crate::memory::{total, words_for};

/// A straight direction, and its copy of the map.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(in crate::grid) struct Run {
    origin: u32,
    per_x: u32,
    per_y: u32,
    pub stride: Stride,
    /// The bits of the sweeps that turn off it: none, to the left, to the right, and both.
    pub turns: [u8; 4],
}

impl Run {
    /// The number of a tile's bit among the [`Word`]s.
    #[inline(always)]
    pub(super) const fn place(&self, tile: Tile) -> u32 {
        let offset = self.per_x.wrapping_mul(tile.x as u32).wrapping_add(self.per_y.wrapping_mul(tile.y as u32));
        self.origin.wrapping_add(offset)
    }
}

/// A sweep's direction, and its copy of the map: bands of [`LEG`] rows, with a [`Leg`] for each line through one.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(in crate::grid) struct Sweep {
    /// What a step adds to x and to y.
    pub offset: [i32; 2],
    pub stride: Stride,
    /// The rows that it crosses before row 0.
    lead: u32,
    origin: u32,
    band_len: u32,
    /// From a leg to the next on its line.
    pub(super) onward: u32,
    /// The one on its left, which has its number, and the one on its right.
    pub runs: [Run; 2],
}

impl Sweep {
    /// The run from `from` that has `to` so many steps along it, if either has.
    #[inline(always)]
    pub fn run_toward(&self, from: PackedNode, to: Tile, steps: u32) -> &Run {
        let [left, right] = &self.runs;
        if from.ahead(left.stride, steps) == PackedNode::new(to) { left } else { right }
    }

    /// The `y` of the row that it crosses after so many others.
    #[inline(always)]
    pub(super) const fn y_of(&self, row: u32) -> u16 {
        self.lead.wrapping_add_signed(self.offset[1].wrapping_mul(row as i32)) as u16
    }

    /// The index of a tile's [`Leg`], and its lower bit.
    #[inline(always)]
    pub(super) const fn place(&self, tile: Tile) -> (u32, u32) {
        let row = self.lead.wrapping_add_signed(self.offset[1].wrapping_mul(tile.y as i32));
        let line = (tile.x as i32).wrapping_sub(self.offset[0].wrapping_mul((row % LEG) as i32));
        (self.origin.wrapping_add(self.band_len.wrapping_mul(row / LEG)).wrapping_add_signed(line), row % LEG * 2)
    }
}

/// The geometry of a map's bitboards. They start with its [`Sweep`]s, which spares each query from working them out.
#[derive(Clone, Copy, Debug)]
pub(in crate::grid) struct BitboardShape {
    width: u32,
    height: u32,
    diagonals: bool,
}

impl BitboardShape {
    #[inline(always)]
    pub const fn new(config: GridConfig) -> Self {
        Self { width: config.width as u32, height: config.height as u32, diagonals: config.rules.diagonals }
    }

    /// How many sweeps there are, and runs.
    #[inline(always)]
    pub const fn count(self) -> u32 {
        if self.diagonals { 4 } else { 2 }
    }

    /// The direction of a run. The sweep of the same number is on its right.
    #[inline(always)]
    pub(super) const fn direction(self, number: u32) -> Direction {
        Direction::from_index((if self.diagonals { number } else { 2 * number + 1 }) as u8 % 4)
    }

    /// The tiles along a run's lines, and the number of lines.
    #[inline(always)]
    pub(super) const fn sides(self, number: u32) -> (u32, u32) {
        if self.diagonals && number.is_multiple_of(2) { (self.height, self.width) } else { (self.width, self.height) }
    }

    /// The [`Word`]s of one of a run's lines.
    #[inline(always)]
    pub(super) const fn line_len(self, number: u32) -> u32 {
        self.sides(number).0 / 64 + 1
    }

    /// The index of the first [`Word`] of a run's copy, after a spare one.
    #[inline(always)]
    const fn copy_start(self, number: u32) -> u32 {
        let (even, odd) = (self.line_len(0) * (self.sides(0).1 + 2), self.line_len(1) * (self.sides(1).1 + 2));
        1 + number.div_ceil(2) * even + number / 2 * odd
    }

    /// The index of the first [`Word`] of one of a run's lines.
    #[inline(always)]
    pub(super) const fn line_start(self, number: u32, line: u32) -> u32 {
        self.copy_start(number) + (line + 1) * self.line_len(number)
    }

    #[inline(always)]
    const fn band_len(self) -> u32 {
        self.width + if self.diagonals { LEG } else { 0 }
    }

    /// The bands of each sweep.
    #[inline(always)]
    pub(super) const fn bands(self) -> u32 {
        self.height.div_ceil(LEG)
    }

    /// The indexes of the [`Leg`]s of one of a sweep's bands.
    pub(super) const fn band(self, number: u32, band: u32) -> Range<usize> {
        let start = (number * self.bands() + band) * self.band_len();
        start as usize..(start + self.band_len()) as usize
    }

    /// How many [`Sweep`]s, [`Word`]s and [`Leg`]s there are, with spare ones for reading past the ends.
    #[inline(always)]
    pub(super) const fn lens(self) -> [usize; 3] {
        let legs = (self.count() * self.bands() + 1) * self.band_len() + LEG;
        [self.count() as usize, self.copy_start(self.count()) as usize + 1, legs as usize]
    }

    #[inline(always)]
    pub const fn words(self) -> usize {
        let [sweeps, words, legs] = self.lens();
        total(&[words_for::<Sweep>(sweeps), words_for::<Word>(words), words_for::<Leg>(legs)])
    }

    /// Where a class's bitboards start in the map's block.
    #[inline(always)]
    pub(super) fn start(self, layout: &Layout, class: u8) -> usize {
        layout.bitboards.wrapping_add(self.words().wrapping_mul(class.into()))
    }

    pub(super) const fn bounds(self) -> Rect {
        Rect::new(0, 0, self.width as u16, self.height as u16)
    }

    /// The lines of a run that cross `area`, and the steps along them that are in it.
    #[inline]
    pub(super) fn lines(self, number: u32, area: Rect) -> (Range<u32>, Range<u32>) {
        let [x, y, right, bottom] = [area.x, area.y, area.right(), area.bottom()].map(u32::from);
        let mirrored = |side: u32, start, end| side.wrapping_sub(end)..side.wrapping_sub(start);
        match self.direction(number) {
            Direction::North => (x..right, mirrored(self.height, y, bottom)),
            Direction::East => (y..bottom, x..right),
            Direction::South => (mirrored(self.width, x, right), y..bottom),
            _ => (mirrored(self.height, y, bottom), mirrored(self.width, x, right)),
        }
    }

    /// The first tile of one of a run's lines.
    #[inline]
    pub(super) const fn first_tile(self, number: u32, line: u32) -> Tile {
        let (x, y) = match self.direction(number) {
            Direction::North => (line, self.height - 1),
            Direction::East => (0, line),
            Direction::South => (self.width - 1 - line, 0),
            _ => (self.width - 1, self.height - 1 - line),
        };
        Tile::new(x as u16, y as u16)
    }

    fn run(self, number: u32) -> Run {
        let (direction, line) = (self.direction(number), self.line_len(number) as i32 * 64);
        let (dx, dy) = (i32::from(direction.offset().0), i32::from(direction.offset().1));
        let (left, right) = (1 << ((number + self.count() - 1) % self.count()), 1 << number);
        let run = Run {
            origin: 0,
            per_x: (dx - dy * line) as u32,
            per_y: (dy + dx * line) as u32,
            stride: Stride::new(direction),
            turns: [0, left, right, left | right],
        };
        Run { origin: (self.line_start(number, 0) * 64).wrapping_sub(run.place(self.first_tile(number, 0))), ..run }
    }

    pub(super) fn sweep(self, number: u32) -> Sweep {
        let run = self.direction(number) as u8;
        let direction = Direction::from_index(if self.diagonals { 4 + run } else { (run + 1) % 4 });
        let (dx, dy) = (i32::from(direction.offset().0), i32::from(direction.offset().1));
        Sweep {
            offset: [dx, dy],
            stride: Stride::new(direction),
            lead: if dy < 0 { self.height - 1 } else { 0 },
            origin: self.band(number, 0).start as u32 + if dx > 0 { LEG } else { 0 },
            band_len: self.band_len(),
            onward: self.band_len().wrapping_add_signed(dx * LEG as i32),
            runs: [self.run(number), self.run((number + 1) % self.count())],
        }
    }
}
