//! Keeping the jump point bitboards up to date. [The parent module](super) defines runs, sweeps and legs.

use super::{BitboardShape, LEG, Leg, Sweep, Word};
use crate::grid::geometry::{BitRows, Corners, PackedNode, Rect, Rules, Tile};
use crate::grid::map::Map;
use crate::grid::map::config::Layout;
use crate::memory::CarverMut;

/// A jump point is propagated back along open ground for at most this many words, which bounds an edit's time.
const SIGHT_WORDS: u32 = 16;

/// An edit of no more tiles than this and a quarter of the map is passed on, and a larger one rebuilds the bitboards.
const SMALL_AREA: u32 = 256;

impl Word {
    /// Whether a run into this word, which is `column` words along its line, may end at a jump point.
    #[inline]
    const fn is_promising(&self, column: u32) -> bool {
        match self.wall | self.left | self.right {
            0 => self.sight & 1 != 0 || column.is_multiple_of(SIGHT_WORDS),
            ends => self.wall >> ends.trailing_zeros() & 1 == 0,
        }
    }
}

/// The places of a word's set bits.
#[inline(always)]
fn ones(mut bits: u64) -> impl Iterator<Item = u32> {
    core::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros());
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// Changes the legs of some of the tiles in half a [`Word`], given the places of its first two. Such tiles lie in one
/// band, so their places are evenly spaced.
#[inline(always)]
fn flip(legs: &mut [Leg], [first, second]: [(u32, u32); 2], tiles: u32, change: impl Fn(&mut Leg, u64)) {
    for steps in ones(tiles.into()) {
        let along = |first: u32, second: u32| first.wrapping_add(second.wrapping_sub(first).wrapping_mul(steps));
        if let Some(leg) = legs.get_mut(along(first.0, second.0) as usize) {
            change(leg, 1 << (along(first.1, second.1) % 64));
        }
    }
}

/// One class's bitboards, for editing.
pub(in crate::grid) struct JumpBitboardsMut<'a> {
    /// The tiles open to the class.
    pub(super) open: BitRows<'a>,
    pub(super) sweeps: &'a mut [Sweep],
    pub(super) words: &'a mut [Word],
    pub(super) legs: &'a mut [Leg],
    pub(super) shape: BitboardShape,
    rules: Rules,
}

impl<'a> JumpBitboardsMut<'a> {
    /// `None` if the map has none.
    #[inline(always)]
    pub fn new(layout: &'a Layout, block: &'a mut [u64], class: u8) -> Option<Self> {
        let shape = layout.config.has_bitboards().then(|| BitboardShape::new(layout.config))?;
        let (block, tables) = block.split_at_mut_checked(shape.start(layout, class))?;
        let (open, mut parts) = (Map { layout, block }.open_rows(class), CarverMut::new(tables));
        let [sweeps, words, legs] = shape.lens();
        let (sweeps, words, legs) = (parts.take(sweeps), parts.take(words), parts.take(legs));
        Some(Self { open, sweeps, words, legs, shape, rules: layout.config.rules })
    }

    /// Brings the bitboards up to date, after tiles of `area` have opened or closed.
    pub fn refresh(&mut self, area: Rect) {
        let tiles = |area: Rect| u32::from(area.width) * u32::from(area.height);
        if tiles(area) > SMALL_AREA + tiles(self.shape.bounds()) / 4 {
            return self.rebuild();
        }
        let east = u32::from(self.rules.diagonals);
        for y in area.y..area.bottom() {
            for x in (area.x / 64 * 64..area.right()).step_by(64) {
                let index = self.shape.line_start(east, y.into()) as usize + usize::from(x / 64);
                let walls = !self.open.word(Tile::new(x, y));
                for bit in ones(self.words.get(index).map_or(0, |word| word.wall ^ walls)) {
                    self.flip_wall(Tile::new(x + bit as u16, y));
                }
            }
        }
        let area = area.grown(1).intersection(self.shape.bounds());
        for number in 0..self.shape.count() {
            let (lines, steps) = self.shape.lines(number, area);
            for line in lines {
                for column in (0..steps.end.div_ceil(64)).rev() {
                    if self.renew(number, line, column) != Some(true) && column <= steps.start / 64 {
                        break;
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn flip_wall(&mut self, tile: Tile) {
        for sweep in &*self.sweeps {
            let place = sweep.runs[0].place(tile);
            if let Some(word) = self.words.get_mut(place as usize / 64) {
                word.wall ^= 1 << (place % 64);
            }
        }
    }

    /// Brings one word of a run up to date, and the legs that cross it. Says whether the word before may be out of date.
    #[inline(always)]
    fn renew(&mut self, number: u32, line: u32, column: u32) -> Option<bool> {
        let index = (self.shape.line_start(number, line) + column) as usize;
        let new = self.derive(index, number, column)?;
        let old = core::mem::replace(self.words.get_mut(index)?, new);

        let on_right = self.sweeps.get(number as usize)?;
        let on_left = self.sweeps.get((number as usize).wrapping_sub(1)).or(self.sweeps.last())?;
        let stride = on_right.runs[0].stride;
        let first = PackedNode::new(self.shape.first_tile(number, line)).ahead(stride, 64 * column);
        for half in [0, LEG] {
            let (sights, halts) = (((old.sight ^ new.sight) >> half) as u32, ((old.halt ^ new.halt) >> half) as u32);
            if sights | halts != 0 {
                let tiles = [half, half + 1].map(|steps| first.ahead(stride, steps).tile());
                let [right, left] = [on_right, on_left].map(|sweep| tiles.map(|tile| sweep.place(tile)));
                flip(self.legs, right, halts, |leg, bit| leg.halts ^= bit << 1);
                flip(self.legs, right, sights, |leg, bit| leg.sights ^= bit);
                flip(self.legs, left, sights, |leg, bit| leg.sights ^= bit << 1);
            }
        }

        let before = self.words.get(index - 1)?;
        Some((before.sight >> 63 != 0) != new.is_promising(column))
    }

    /// Works out a word from the walls round it and the word after it.
    #[inline(always)]
    pub(super) fn derive(&self, index: usize, number: u32, column: u32) -> Option<Word> {
        // A word of walls, as seen from a tile behind, from level, and from a tile ahead.
        let walls = |index: usize| match self.words.get(index.checked_sub(1)?..index + 2)? {
            [before, word, after] => {
                Some([word.wall << 1 | before.wall >> 63, word.wall, word.wall >> 1 | after.wall << 63])
            }
            _ => None,
        };
        let line = self.shape.line_len(number) as usize;
        let ([_, wall, wall_ahead], on_right) = (walls(index)?, walls(index + line)?);
        let turns = |[behind, beside, ahead]: [u64; 3]| match self.rules.corners {
            _ if !self.rules.cuts_corners() => !wall & behind & !beside,
            Corners::CutAny => !wall & beside & !ahead,
            _ => !wall & beside & !ahead & !wall_ahead,
        };
        let (left, right) = (turns(walls(index.checked_sub(line)?)?), turns(on_right));
        let halt = if self.rules.diagonals { wall_ahead | on_right[1] | on_right[2] } else { on_right[1] };

        // The tiles on a jump point, or with open ground all the way to one.
        let sees_on = u64::from(self.words.get(index + 1)?.is_promising(column + 1)) << 63;
        let (mut sees, mut open) = (left | right | (sees_on & !wall), !wall);
        for distance in [1, 2, 4, 8, 16, 32] {
            sees |= open & sees >> distance;
            open &= open >> distance;
        }
        let on_map = !u64::MAX.unbounded_shl(self.shape.sides(number).0.wrapping_sub(64 * column));
        Some(Word { wall, left, right, sight: (sees >> 1 | sees_on) & on_map, halt: halt & on_map })
    }
}
