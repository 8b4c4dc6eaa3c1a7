//! Handing a path over: in a fixed vector, and as lengths and headings. No decision rests on these floats.

use super::Path;
use crate::Error;
use crate::grid::geometry::Tile;

impl Tile {
    /// The straight-line distance to `other`, in tiles.
    pub fn distance_to(self, other: Self) -> f32 {
        libm::sqrtf(self.gap(other) as f32)
    }

    /// The angle of the line to `other`, in radians from -π to π: 0 is east, and π/2 is south.
    pub fn heading_to(self, other: Self) -> f32 {
        libm::atan2f(f32::from(other.y) - f32::from(self.y), f32::from(other.x) - f32::from(self.x))
    }

    /// The square of the straight-line distance.
    #[inline]
    pub(crate) fn gap(self, other: Self) -> u64 {
        u64::from(self.x.abs_diff(other.x)).pow(2) + u64::from(self.y.abs_diff(other.y)).pow(2)
    }
}

impl Path<'_> {
    /// The last tile.
    pub fn end(self) -> Option<Tile> {
        self.turns().last().copied()
    }

    /// Its length in tiles, whatever the ground costs.
    pub fn length(self) -> f32 {
        length(self.turns().iter().copied())
    }

    /// A copy of every tile, which outlives the finder's next search.
    ///
    /// # Errors
    /// [`Error::PathTooLong`].
    pub fn to_tiles<const N: usize>(self) -> Result<heapless::Vec<Tile, N>, Error> {
        collect(self.tiles())
    }

    /// A copy of the turning points, which [`Path::new`] takes back.
    ///
    /// # Errors
    /// [`Error::PathTooLong`].
    pub fn to_turns<const N: usize>(self) -> Result<heapless::Vec<Tile, N>, Error> {
        collect(self.turns().iter().copied())
    }
}

pub(in crate::grid) fn length(mut waypoints: impl Iterator<Item = Tile>) -> f32 {
    let first = waypoints.next().unwrap_or_default();
    waypoints.fold((0.0, first), |(sum, from), to| (sum + from.distance_to(to), to)).0
}

/// As `Iterator::collect`, which would panic on a full vector.
pub(super) fn collect<const N: usize>(mut tiles: impl Iterator<Item = Tile>) -> Result<heapless::Vec<Tile, N>, Error> {
    let mut copy = heapless::Vec::new();
    tiles.try_for_each(|tile| copy.push(tile)).map_err(|_| Error::PathTooLong)?;
    Ok(copy)
}
