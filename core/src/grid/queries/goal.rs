//! Where a path may end.

use core::fmt;

use crate::Error;
use crate::grid::geometry::{Rect, Rules, Tile, Walker};
use crate::grid::map::Map;

/// Where a path may end. It always ends where the walker fits. A tile, a pair or a slice of tiles converts into one.
#[derive(Clone, Copy)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Goal<'a> {
    /// With the walker's top left tile on this one.
    Tile(Tile),
    /// On whichever of these tiles is cheapest to walk to.
    AnyOf(&'a [Tile]),
    /// With a tile of the walker at most `range` tiles from one of `target`, by straight line and through any walls.
    Within {
        /// What to come near.
        target: Rect,
        /// How near. With 0 the walker overlaps the target.
        range: u16,
    },
    /// Next to a wall or a building, and not on it: along a side, or at a corner if the rules have diagonals.
    Beside(Rect),
    /// Wherever the function accepts the walker's top left tile. Nothing steers this search, so it spreads evenly.
    Where(&'a dyn Fn(Tile) -> bool),
}

impl<'a> Goal<'a> {
    /// At most `range` tiles from `target`.
    pub fn within(target: impl Into<Tile>, range: u16) -> Self {
        Self::Within { target: Rect::square(target.into(), 1), range }
    }

    /// Next to `wall`.
    pub fn beside(wall: impl Into<Tile>) -> Self {
        Self::Beside(Rect::square(wall.into(), 1))
    }

    /// Whether `walker` is at the goal when it stands on `tile`.
    #[inline]
    pub fn is_met(self, map: Map<'_>, tile: Tile, walker: Walker) -> bool {
        let is_there = match self {
            Self::Tile(goal) => tile == goal,
            Self::AnyOf(goals) => goals.contains(&tile),
            Self::Within { target, .. } => Zone::touching(target, walker).gap(tile) <= self.reach(map.rules()),
            Self::Beside(wall) => (1..=self.reach(map.rules())).contains(&Zone::touching(wall, walker).gap(tile)),
            Self::Where(accepts) => return map.fits(tile, walker) && accepts(tile),
        };
        is_there && map.fits(tile, walker)
    }

    /// Refuses a goal that is empty of area or not wholly on the map.
    pub(in crate::grid) fn check(self, map: Map<'_>) -> Result<(), Error> {
        let is_on_map = match self {
            Self::Tile(goal) => map.contains(goal),
            Self::AnyOf(goals) => goals.iter().all(|&goal| map.contains(goal)),
            Self::Within { target: area, .. } | Self::Beside(area) => {
                area.width > 0 && area.height > 0 && map.covers(area)
            }
            Self::Where(_) => true,
        };
        if is_on_map { Ok(()) } else { Err(Error::OffMap) }
    }

    /// The places that distance from the goal is measured to, by number. A predicate has none.
    #[inline]
    pub(in crate::grid) fn zone(self, index: usize, walker: Walker) -> Option<Zone> {
        match self {
            Self::AnyOf(goals) => goals.get(index).copied().map(Zone::at),
            Self::Tile(goal) if index == 0 => Some(Zone::at(goal)),
            Self::Within { target: area, .. } | Self::Beside(area) if index == 0 => Some(Zone::touching(area, walker)),
            _ => None,
        }
    }

    #[inline]
    pub(in crate::grid) fn zones(self, walker: Walker) -> impl Iterator<Item = Zone> + use<'a> {
        (0..).map_while(move |index| self.zone(index, walker))
    }

    /// The rectangles that hold every tile where the goal is met, by number.
    pub(in crate::grid) fn area(self, index: usize, map: Map<'_>, walker: Walker) -> Option<Rect> {
        let bounds = map.config().bounds();
        if matches!(self, Self::Where(_)) {
            return (index == 0).then_some(bounds);
        }
        let margin = self.reach(map.rules()).isqrt() as u16;
        Some(self.zone(index, walker)?.rect().grown(margin).intersection(bounds))
    }

    /// The tiles where a path may first meet the goal.
    pub(in crate::grid) fn entrances(self, map: Map<'a>, walker: Walker) -> impl Iterator<Item = Tile> {
        let areas = (0..).map_while(move |index| self.area(index, map, walker));
        areas.flat_map(Rect::tiles).filter(move |&tile| match self {
            Self::AnyOf(_) => map.fits(tile, walker),
            // No step comes two tiles nearer.
            Self::Within { target, range: range @ 2.. }
                if Self::Within { target, range: range - 2 }.is_met(map, tile, walker) =>
            {
                false
            }
            _ => self.is_met(map, tile, walker),
        })
    }

    /// The greatest [`Zone::gap`] at which the goal is met.
    #[inline]
    pub(in crate::grid) fn reach(self, rules: Rules) -> u64 {
        match self {
            Self::Within { range, .. } => u64::from(range).pow(2),
            Self::Beside(_) => 1 + u64::from(rules.diagonals),
            _ => 0,
        }
    }
}

impl From<Tile> for Goal<'_> {
    fn from(tile: Tile) -> Self {
        Self::Tile(tile)
    }
}

impl From<(u16, u16)> for Goal<'_> {
    fn from(tile: (u16, u16)) -> Self {
        Self::Tile(tile.into())
    }
}

impl<'a, T: AsRef<[Tile]> + ?Sized> From<&'a T> for Goal<'a> {
    fn from(tiles: &'a T) -> Self {
        Self::AnyOf(tiles.as_ref())
    }
}

impl fmt::Debug for Goal<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Tile(tile) => write!(formatter, "Tile{tile}"),
            Self::AnyOf(tiles) => write!(formatter, "AnyOf({tiles:?})"),
            Self::Within { target, range } => write!(formatter, "Within {{ target: {target:?}, range: {range} }}"),
            Self::Beside(wall) => write!(formatter, "Beside({wall:?})"),
            Self::Where(_) => formatter.write_str("Where(..)"),
        }
    }
}

/// A rectangle of places for a walker's top left tile, with both corners inside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Zone {
    pub first: Tile,
    pub last: Tile,
}

impl Zone {
    /// The zone that any union replaces.
    pub const EMPTY: Self = Self { first: Tile::new(u16::MAX, u16::MAX), last: Tile::new(0, 0) };

    #[inline]
    pub const fn at(tile: Tile) -> Self {
        Self { first: tile, last: tile }
    }

    /// Where `walker` overlaps `area`.
    #[inline]
    pub fn touching(area: Rect, walker: Walker) -> Self {
        let overhang = u16::from(walker.size.saturating_sub(1));
        Self {
            first: Tile::new(area.x.saturating_sub(overhang), area.y.saturating_sub(overhang)),
            last: Tile::new(area.right().saturating_sub(1), area.bottom().saturating_sub(1)),
        }
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self {
            first: Tile::new(self.first.x.min(other.first.x), self.first.y.min(other.first.y)),
            last: Tile::new(self.last.x.max(other.last.x), self.last.y.max(other.last.y)),
        }
    }

    pub fn rect(self) -> Rect {
        let side = |first: u16, last: u16| last.saturating_add(1).saturating_sub(first);
        Rect::new(self.first.x, self.first.y, side(self.first.x, self.last.x), side(self.first.y, self.last.y))
    }

    /// Its tile that is nearest to `tile`.
    #[inline]
    pub fn nearest(self, tile: Tile) -> Tile {
        Tile::new(tile.x.max(self.first.x).min(self.last.x), tile.y.max(self.first.y).min(self.last.y))
    }

    /// The square of its straight-line distance from `tile`.
    #[inline]
    pub fn gap(self, tile: Tile) -> u64 {
        tile.gap(self.nearest(tile))
    }
}
