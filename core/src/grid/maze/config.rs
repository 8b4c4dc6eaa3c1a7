//! A maze's settings, and where they put its walls.

use super::lanes::{Lane, pair};
use super::{Heading, Wall};
use crate::Error;
use crate::grid::{Rect, Tile};
use crate::memory::{total, words_for};
use crate::search::frontier_len;

/// The most cells along either side of a maze.
pub const MAX_SIDE: u8 = 64;

/// The fixed settings of a [`Maze`](super::Maze).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct MazeConfig {
    pub(super) width: u8,
    pub(super) height: u8,
    pub(super) forward: u8,
    pub(super) turn: u8,
    pub(super) turn_back: u16,
}

impl MazeConfig {
    /// A maze with sides of 1 to [`MAX_SIDE`] cells, where a cell and a quarter turn each cost 1 and a half turn 2.
    pub const fn new(width: u8, height: u8) -> Self {
        Self { width, height, forward: 1, turn: 1, turn_back: 2 }
    }

    /// With other costs for driving one cell (at least 1), a quarter turn, and a half turn, which never costs more than
    /// two quarters. A route that would cost 65,535 or more gives [`Status::Overflow`](crate::search::Status::Overflow).
    #[must_use]
    pub const fn with_costs(self, forward: u8, turn: u8, turn_back: u16) -> Self {
        let two_turns = 2 * turn as u16;
        Self { forward, turn, turn_back: if turn_back < two_turns { turn_back } else { two_turns }, ..self }
    }

    /// Every cell.
    pub const fn bounds(self) -> Rect {
        Rect::new(0, 0, self.width as u16, self.height as u16)
    }

    /// The length of the block that a maze needs: about 5.6 bytes a cell. No search in it runs out of room.
    pub const fn words(self) -> usize {
        total(&[2 * words_for::<u8>(self.pair_bytes()), words_for::<[u16; 2]>(self.frontier())])
    }

    /// Checks every setting against its range.
    ///
    /// # Errors
    /// [`Error::BadConfig`].
    pub const fn check(self) -> Result<(), Error> {
        let has_size = matches!((self.width, self.height), (1..=MAX_SIDE, 1..=MAX_SIDE));
        if has_size && self.forward > 0 { Ok(()) } else { Err(Error::BadConfig) }
    }

    const fn cells(self) -> usize {
        self.width as usize * self.height as usize
    }

    /// The bytes that hold two bits for each lane.
    pub(super) const fn pair_bytes(self) -> usize {
        self.cells().div_ceil(2)
    }

    /// Open lanes are leaves of binary trees that grow from the goal's rim, which bounds their number.
    pub(super) const fn frontier(self) -> usize {
        frontier_len(self.cells() + 4)
    }

    pub(super) const fn contains(self, cell: Tile) -> bool {
        cell.x < self.width as u16 && cell.y < self.height as u16
    }

    /// The place of a wall between two cells.
    pub(super) fn place(self, cell: Tile, side: Heading) -> Option<usize> {
        let beyond = cell.step(side.direction());
        let first = if matches!(side, Heading::East | Heading::South) { cell } else { beyond };
        (self.contains(cell) && self.contains(beyond)).then(|| Lane::new(first, side).index(self))
    }

    pub(super) fn wall(self, walls: &[u8], cell: Tile, side: Heading) -> Wall {
        match self.place(cell, side).map(|place| pair(walls, place)) {
            Some(0) => Wall::Unknown,
            Some(1) => Wall::Absent,
            _ => Wall::Present,
        }
    }
}
