//! Tiles as the numbers that a search's stores index by.

use super::{Direction, Tile};
use crate::search::{Lattice, Numbering};

/// Numbers the tiles of a map row by row, for the dense and compact stores.
#[derive(Clone, Copy, Debug)]
pub struct TileNumbers {
    /// The map's width.
    pub width: u16,
}

impl Numbering<Tile> for TileNumbers {
    #[inline]
    fn number(&self, tile: Tile) -> usize {
        usize::from(tile.y) * usize::from(self.width) + usize::from(tile.x)
    }
}

impl Lattice<Tile> for TileNumbers {
    #[inline]
    fn node(&self, number: usize) -> Tile {
        let width = usize::from(self.width).max(1);
        Tile::new((number % width) as u16, (number / width) as u16)
    }

    #[inline]
    fn link(&self, tile: Tile, parent: Tile) -> u8 {
        tile.direction_to(parent).map_or(0, |direction| direction as u8)
    }

    #[inline]
    fn follow(&self, tile: Tile, link: u8) -> Tile {
        tile.step(Direction::from_index(link))
    }
}
