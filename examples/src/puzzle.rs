//! Sliding-tile puzzles, up to 4 x 4.

use std::fmt;

/// Four bits for each place, row by row. Tile `n` belongs on place `n`, and 0 is the gap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board<const SIDE: u32>(u64);

impl<const SIDE: u32> Board<SIDE> {
    /// The solved puzzle.
    pub const SOLVED: Self = Self(0xFEDC_BA98_7654_3210 & u64::MAX >> (64 - 4 * SIDE * SIDE));

    /// The steps from each place to the home of each tile.
    const STEPS_HOME: [[u8; 16]; 16] = {
        let (mut steps, mut pair) = ([[0; 16]; 16], 0u32);
        while pair < 256 {
            let (place, tile) = (pair / 16, pair % 16);
            steps[place as usize][tile as usize] = if tile == 0 { 0 } else { Self::apart(place, tile) as u8 };
            pair += 1;
        }
        steps
    };

    /// For each place, a bit for each place next to it.
    const BESIDE: [u16; 16] = {
        let (mut beside, mut pair) = ([0; 16], 0);
        while pair < 16 * SIDE * SIDE {
            beside[pair as usize % 16] |= ((Self::apart(pair % 16, pair / 16) == 1) as u16) << (pair / 16);
            pair += 1;
        }
        beside
    };

    const fn apart(one: u32, other: u32) -> u32 {
        (one % SIDE).abs_diff(other % SIDE) + (one / SIDE).abs_diff(other / SIDE)
    }

    /// The solved puzzle after so many slides. `choose(n)` picks one of `n`, and no slide undoes the last.
    pub fn shuffled(slides: u32, mut choose: impl FnMut(usize) -> usize) -> Self {
        let (mut before, mut board) = (Self::SOLVED, Self::SOLVED);
        for _ in 0..slides {
            let onward: Vec<_> = board.slides().filter(|&next| next != before).collect();
            (before, board) = (board, onward[choose(onward.len())]);
        }
        board
    }

    /// The tile on a place.
    #[inline]
    pub fn tile(self, place: u32) -> u8 {
        (self.0 >> (4 * place) & 15) as u8
    }

    /// The place of the gap.
    #[inline]
    pub fn gap(self) -> u32 {
        let pairs = self.0 | self.0 >> 2;
        (!(pairs | pairs >> 1) & 0x1111_1111_1111_1111).trailing_zeros() / 4
    }

    /// The boards that are one slide away.
    #[inline]
    pub fn slides(self) -> impl Iterator<Item = Self> {
        let gap = self.gap();
        let mut places = Self::BESIDE[gap as usize % 16];
        std::iter::from_fn(move || {
            let place = std::num::NonZero::new(places)?.trailing_zeros();
            places &= places - 1;
            let tile = u64::from(self.tile(place));
            Some(Self(self.0 ^ tile << (4 * place) ^ tile << (4 * gap)))
        })
    }

    /// The steps that would bring each tile home if the others were not in the way.
    #[inline]
    pub fn manhattan(self) -> u32 {
        (0..SIDE * SIDE).map(|place| u32::from(Self::STEPS_HOME[place as usize][usize::from(self.tile(place))])).sum()
    }
}

impl<const SIDE: u32> fmt::Display for Board<SIDE> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        (0..SIDE * SIDE).try_for_each(|place| {
            let end = if place % SIDE == SIDE - 1 { "\n" } else { "" };
            match self.tile(place) {
                0 => write!(formatter, "  .{end}"),
                tile => write!(formatter, "{tile:3}{end}"),
            }
        })
    }
}
