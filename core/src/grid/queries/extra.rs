//! A caller's extra cost for each tile.

use core::fmt;

use crate::grid::geometry::{Rect, Tile, Walker};
use crate::grid::map::Map;

/// The extra cost that bars a tile. A diagonal step may still pass its corner.
pub const BARRED: u16 = u16::MAX;

impl Map<'_> {
    /// The cost of so many straight steps across ground of weight 1.
    #[inline]
    pub const fn cost_of(self, steps: u32) -> u64 {
        steps as u64 * self.rules().straight() as u64
    }
}

/// What entering each tile costs on top of the map's price, in straight steps.
#[derive(Clone, Copy)]
pub(in crate::grid) struct Extra<'a>(pub Option<&'a dyn Fn(Tile) -> u16>);

impl Extra<'_> {
    /// The greatest extra cost under a walker that is on the map.
    #[inline]
    pub fn under(self, tile: Tile, walker: Walker) -> u16 {
        match self.0 {
            None => 0,
            Some(extra) if walker.size == 1 => extra(tile),
            Some(extra) => Rect::square(tile, walker.size.into()).tiles().map(extra).fold(0, u16::max),
        }
    }

    /// The same in units of cost, or `None` if the walker is barred.
    #[inline]
    pub fn cost(self, map: Map<'_>, tile: Tile, walker: Walker) -> Option<u32> {
        let extra = self.under(tile, walker);
        (extra != BARRED).then(|| u32::from(extra) * map.rules().straight())
    }
}

impl fmt::Debug for Extra<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(if self.0.is_some() { "Some(..)" } else { "None" })
    }
}
