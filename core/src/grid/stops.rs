//! Where a straight run stops: the bits that jump point search reads, a word of tiles at a time.
//!
//! The map is kept four times, each turned so that one straight direction runs from low bits to high ones, with the
//! line to its left before it and the line to its right after. So one piece of code scans every way. A border of walls
//! surrounds each copy.

use core::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::config::Layout;
use super::{Corners, Direction, GridConfig, Map, Rect, Rules, Tile};
use crate::memory::{Carver, CarverMut, words_for};

/// News of a jump point travels back along open ground no farther than this many words, which bounds an edit's time.
const SIGHT_WORDS: usize = 16;

/// The bits of 64 tiles in a line.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Word {
    pub wall: u64,
    /// The tiles where a shortest path may have to turn left round a corner.
    pub left: u64,
    pub right: u64,
    /// The tiles that a sweep must not pass without a look: the run from one may end at a jump point, or a wall is near.
    pub look: u64,
}

impl Word {
    const SOLID: Self = Self { wall: u64::MAX, left: 0, right: 0, look: u64::MAX };

    /// Whether a run into this word, which is `column` words along its line, may end at a jump point.
    #[inline]
    const fn is_promising(self, column: usize) -> bool {
        match self.wall | self.left | self.right {
            0 => self.look & 1 != 0 || column.is_multiple_of(SIGHT_WORDS),
            stops => self.wall >> stops.trailing_zeros() & 1 == 0,
        }
    }
}

/// Where each tile's bit is in one turned copy.
#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    origin: u32,
    per_x: i32,
    per_y: i32,
}

impl Frame {
    #[inline(always)]
    pub const fn place(self, tile: Tile) -> u32 {
        self.origin.wrapping_add(self.shift((tile.x as i16, tile.y as i16)))
    }

    /// What a move adds to a place.
    #[inline(always)]
    pub const fn shift(self, (dx, dy): (i16, i16)) -> u32 {
        self.per_x.wrapping_mul(dx as i32).wrapping_add(self.per_y.wrapping_mul(dy as i32)) as u32
    }
}

/// The geometry of the four copies, in the order of their directions.
#[derive(Clone, Copy, Debug)]
pub(super) struct StopsShape {
    width: u32,
    height: u32,
}

impl StopsShape {
    pub const fn new(config: GridConfig) -> Self {
        Self { width: config.width as u32, height: config.height as u32 }
    }

    /// The [`Word`]s of one line, and of one copy.
    #[inline(always)]
    const fn lens(self, direction: Direction) -> (u32, u32) {
        let (length, lines) = match direction {
            Direction::North | Direction::South => (self.height, self.width),
            _ => (self.width, self.height),
        };
        (length / 64 + 1, (length / 64 + 1) * (lines + 2))
    }

    /// The [`Word`]s of all four copies, with a spare one at each end.
    #[inline(always)]
    const fn len(self) -> usize {
        2 * (self.lens(Direction::North).1 + self.lens(Direction::East).1) as usize + 2
    }

    pub const fn words(self) -> usize {
        words_for::<Word>(self.len())
    }

    /// The index of the first [`Word`] of a copy's first line that is on the map.
    #[inline(always)]
    const fn first_line(self, direction: Direction) -> u32 {
        let (upright, level) = (self.lens(Direction::North).1, self.lens(Direction::East).1);
        1 + (direction as u32).div_ceil(2) * upright + direction as u32 / 2 * level + self.lens(direction).0
    }

    /// The first [`Word`] of each line that crosses `area` in a copy, and the steps along them that are in it.
    #[inline]
    fn lines(self, direction: Direction, area: Rect) -> (impl Iterator<Item = usize>, Range<usize>) {
        let [x, y, right, bottom] = [area.x, area.y, area.right(), area.bottom()].map(usize::from);
        let mirrored = |side: u32, start, end| (side as usize).wrapping_sub(end)..(side as usize).wrapping_sub(start);
        let (lines, steps) = match direction {
            Direction::North => (x..right, mirrored(self.height, y, bottom)),
            Direction::East => (y..bottom, x..right),
            Direction::South => (mirrored(self.width, x, right), y..bottom),
            _ => (mirrored(self.height, y, bottom), mirrored(self.width, x, right)),
        };
        let (first, len) = (self.first_line(direction) as usize, self.lens(direction).0 as usize);
        (lines.map(move |line| first + line * len), steps)
    }

    const fn bounds(self) -> Rect {
        Rect::new(0, 0, self.width as u16, self.height as u16)
    }

    /// The frame of a straight direction.
    #[inline(always)]
    pub const fn frame(self, direction: Direction) -> Frame {
        let line = self.lens(direction).0 as i32 * 64;
        let (last_x, last_y) = (self.width as i32 - 1, self.height as i32 - 1);
        let (corner, per_x, per_y) = match direction {
            Direction::North => (last_y, line, -1),
            Direction::East => (0, 1, line),
            Direction::South => (last_x * line, -line, 1),
            _ => (last_x + last_y * line, -1, -line),
        };
        Frame { origin: (self.first_line(direction) * 64).wrapping_add_signed(corner), per_x, per_y }
    }

    #[inline(always)]
    fn start(self, layout: &Layout, class: u8) -> usize {
        layout.stops.wrapping_add(self.words().wrapping_mul(class.into()))
    }
}

/// Where a run ends.
#[derive(Clone, Copy)]
pub(super) struct Stop {
    /// Steps to the wall or the jump point.
    pub steps: u32,
    /// Whether a path may have to turn left there, and right. Neither at a wall.
    pub left: bool,
    pub right: bool,
}

impl Stop {
    #[inline(always)]
    pub const fn is_wall(self) -> bool {
        !(self.left | self.right)
    }

    /// How many steps can be taken.
    #[inline(always)]
    pub const fn reach(self) -> u32 {
        self.steps.wrapping_sub(self.is_wall() as u32)
    }
}

/// One class's four copies.
#[derive(Clone, Copy)]
pub(super) struct Stops<'a>(&'a [Word]);

impl<'a> Stops<'a> {
    /// Those of a map that [has them](GridConfig::has_stops).
    #[inline(always)]
    pub fn new(map: Map<'a>, class: u8) -> Self {
        let shape = StopsShape::new(map.config());
        Self(Carver::new(map.block.get(shape.start(map.layout, class)..).unwrap_or_default()).take(shape.len()))
    }

    /// One bit of the word that holds `place`. Off the copies, it is set.
    #[inline(always)]
    pub fn bit(self, place: u32, pick: impl Fn(&Word) -> u64) -> bool {
        self.0.get(place as usize / 64).is_none_or(|word| pick(word) >> (place % 64) & 1 != 0)
    }

    /// Where the run from `place` ends.
    #[inline(always)]
    pub fn run(self, place: u32) -> Stop {
        let mut next = place.wrapping_add(1);
        while let Some(word) = self.0.get(next as usize / 64) {
            let (left, right) = (word.left >> (next % 64), word.right >> (next % 64));
            let stops = word.wall >> (next % 64) | left | right;
            if stops != 0 {
                let ahead = stops.trailing_zeros();
                let steps = next.wrapping_sub(place).wrapping_add(ahead);
                return Stop { steps, left: left >> ahead & 1 != 0, right: right >> ahead & 1 != 0 };
            }
            next = (next | 63).wrapping_add(1);
        }
        Stop { steps: 1, left: false, right: false }
    }
}

/// One class's four copies, for editing.
pub(super) struct StopsMut<'a> {
    words: &'a mut [Word],
    shape: StopsShape,
    rules: Rules,
}

impl<'a> StopsMut<'a> {
    /// `None` if the map has none.
    #[inline(always)]
    pub fn new(layout: &Layout, block: &'a mut [u64], class: u8) -> Option<Self> {
        let shape = layout.config.has_stops().then(|| StopsShape::new(layout.config))?;
        let words = CarverMut::new(block.get_mut(shape.start(layout, class)..)?).take(shape.len());
        Some(Self { words, shape, rules: layout.config.rules })
    }

    /// The directions that searches run in under the map's rules.
    fn directions(&self) -> impl Iterator<Item = Direction> + use<> {
        Direction::each(if self.rules.diagonals { 0b1111 } else { Direction::East.bit() | Direction::West.bit() })
    }

    /// Makes the whole map open floor.
    pub fn reset(&mut self) {
        self.words.fill(Word::SOLID);
        for direction in self.directions() {
            let (lines, Range { end: length, .. }) = self.shape.lines(direction, self.shape.bounds());
            for start in lines {
                if let Some([whole @ .., last]) = self.words.get_mut(start..start + length / 64 + 1) {
                    whole.iter_mut().for_each(|word| word.wall = 0);
                    last.wall = u64::MAX << (length % 64);
                }
            }
        }
        self.refresh(self.shape.bounds());
    }

    /// Changes one tile. [`refresh`](Self::refresh) must follow.
    #[inline]
    pub fn set_wall(&mut self, tile: Tile, wall: bool) {
        let mut put = |direction| {
            let place = self.shape.frame(direction).place(tile);
            if let Some(word) = self.words.get_mut(place as usize / 64) {
                word.wall = word.wall & !(1 << (place % 64)) | u64::from(wall) << (place % 64);
            }
        };
        put(Direction::East);
        put(Direction::West);
        if self.rules.diagonals {
            put(Direction::North);
            put(Direction::South);
        }
    }

    /// Brings everything that follows from the walls of `area` up to date.
    pub fn refresh(&mut self, area: Rect) {
        let area = area.grown(1).intersection(self.shape.bounds());
        for direction in self.directions() {
            let ((lines, steps), line) = (self.shape.lines(direction, area), self.shape.lens(direction).0 as usize);
            for start in lines {
                for column in (0..steps.end.div_ceil(64)).rev() {
                    if self.derive(start, column, line) != Some(true) && column <= steps.start / 64 {
                        break;
                    }
                }
            }
        }
    }

    /// Works out one word from the walls round it and the word after it. Says whether the word before may be out of date.
    #[inline]
    fn derive(&mut self, start: usize, column: usize, line: usize) -> Option<bool> {
        let index = start + column;
        // A word of walls, as seen from a tile behind, from level, and from a tile ahead.
        let walls = |index: usize| match self.words.get(index.checked_sub(1)?..index + 2)? {
            [before, word, after] => {
                Some([word.wall << 1 | before.wall >> 63, word.wall, word.wall >> 1 | after.wall << 63])
            }
            _ => None,
        };
        let [_, wall, wall_ahead] = walls(index)?;
        let cuts = self.rules.cuts_corners();
        let turns = |[behind, beside, ahead]: [u64; 3]| match self.rules.corners {
            _ if !cuts => !wall & behind & !beside,
            Corners::CutAny => !wall & beside & !ahead,
            _ => !wall & beside & !ahead & !wall_ahead,
        };
        let (left, right) = (turns(walls(index.checked_sub(line)?)?), turns(walls(index + line)?));

        // The tiles on a jump point, or with open ground all the way to one.
        let sees_on = self.words.get(index + 1)?.is_promising(column + 1);
        let (mut sees, mut open) = (left | right | (u64::from(sees_on) << 63 & !wall), !wall);
        for distance in [1, 2, 4, 8, 16, 32] {
            sees |= open & sees >> distance;
            open &= open >> distance;
        }
        let sight = sees >> 1 | u64::from(sees_on) << 63;
        let near_wall = if self.rules.diagonals { wall | wall_ahead } else { wall };
        let look = sight | near_wall | if cuts { left | right } else { 0 };

        let word = Word { wall, left, right, look };
        *self.words.get_mut(index)? = word;
        let before = self.words.get(index - 1)?;
        Some(before.wall >> 63 == 0 && (before.look >> 63 != 0) != word.is_promising(column))
    }
}
