//! A path across a map, and its smoothing and export.

mod smooth;
mod waypoints;

pub use self::smooth::Smoothed;
use crate::grid::geometry::Tile;

/// A path, held as its turning points. It is empty if none was found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Path<'a> {
    turns: &'a [Tile],
    cost: u64,
}

impl<'a> Path<'a> {
    /// The path through `turns`, each a straight or diagonal run from the one before.
    pub const fn new(turns: &'a [Tile], cost: u64) -> Self {
        Self { turns, cost }
    }

    /// Whether there is no path.
    pub const fn is_empty(self) -> bool {
        self.turns.is_empty()
    }

    /// The sum of its steps' costs. Divide by [`Rules::straight`](crate::grid::Rules::straight) for a length in tiles.
    pub const fn cost(self) -> u64 {
        self.cost
    }

    /// The start, each tile where the direction changes, and the end.
    pub const fn turns(self) -> &'a [Tile] {
        self.turns
    }

    /// The number of steps.
    pub fn steps(self) -> usize {
        self.turns.iter().zip(self.turns.iter().skip(1)).map(|(from, &to)| usize::from(from.chebyshev(to))).sum()
    }

    /// Every tile, from the start to the end.
    pub const fn tiles(self) -> Tiles<'a> {
        Tiles { next: self.turns.first().copied(), turns: self.turns }
    }
}

/// The tiles of a [`Path`].
#[derive(Clone, Debug)]
pub struct Tiles<'a> {
    next: Option<Tile>,
    turns: &'a [Tile],
}

impl Iterator for Tiles<'_> {
    type Item = Tile;

    #[inline]
    fn next(&mut self) -> Option<Tile> {
        let tile = self.next.take()?;
        while let [turn, later @ ..] = self.turns {
            if let Some(direction) = tile.direction_to(*turn) {
                self.next = Some(tile.step(direction));
                break;
            }
            self.turns = later;
        }
        Some(tile)
    }
}

/// Writes the turning points of a path, given from its end back to its start, to the front of `turns` in forward order.
/// Returns their number, or `None` if they do not fit.
#[inline]
pub(super) fn write_turns(mut trail: impl Iterator<Item = Tile>, turns: &mut [Tile]) -> Option<usize> {
    let mut latest = trail.next()?;
    *turns.first_mut()? = latest;
    let (mut last, mut heading) = (0, 0);
    trail.try_for_each(|tile| {
        // A number for each direction, found without a branch.
        let way = 3 * tile.x.cmp(&latest.x) as i32 + tile.y.cmp(&latest.y) as i32;
        last += usize::from((way != heading) & (way != 0));
        (latest, heading) = (tile, if way == 0 { heading } else { way });
        turns.get_mut(last).map(|turn| *turn = tile)
    })?;
    turns.get_mut(..=last)?.reverse();
    Some(last + 1)
}
