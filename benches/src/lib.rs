//! Generated inputs shared by the benchmarks.

pub mod armies;
pub mod maps;

use giveway::Tile;

/// Random numbers that are easy to repeat in another language.
pub struct Dice(pub u32);

impl Dice {
    /// A number below `sides`.
    pub fn roll(&mut self, sides: u16) -> u16 {
        self.0 = self.0.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (self.0 >> 16) as u16 % sides
    }

    /// A tile of a square map.
    pub fn tile(&mut self, side: u16) -> Tile {
        Tile::new(self.roll(side), self.roll(side))
    }
}
