//! String pulling: shortening a path into lines at any angle.

use core::iter::Peekable;

use super::waypoints::{collect, length};
use super::{Path, Tiles};
use crate::Error;
use crate::grid::geometry::{Rect, Tile, Walker};
use crate::grid::map::Map;
use crate::grid::queries::{Extra, swept_rows};

impl<'a> Path<'a> {
    /// The path as fewer, straighter lines for `walker`: some of its tiles, with the start and the end.
    ///
    /// A shortcut is taken only if it [is clear](Map::is_clear) for the walker's whole square, and sweeps no ground
    /// dearer than the cheapest on the stretch that it replaces. Any other line is a run of the path itself.
    ///
    /// ```
    /// use giveway::grid::{Finder, Grid, GridConfig, Tile, Trip, Walker};
    ///
    /// let grid = Grid::<Vec<u64>>::new(GridConfig::new(16, 16))?;
    /// let mut finder = Finder::<Vec<u64>>::for_map(grid.map())?;
    /// finder.route(grid.map(), Trip::new((0, 0), (12, 5)))?;
    ///
    /// let line = finder.path().smoothed(grid.map(), Walker::DEFAULT);
    /// assert_eq!(line.length(), 13.0);
    /// assert!(line.eq([Tile::new(0, 0), Tile::new(12, 5)]));
    /// # Ok::<(), giveway::Error>(())
    /// ```
    pub fn smoothed(self, map: Map<'a>, walker: Walker) -> Smoothed<'a> {
        let mut rest = self.tiles().peekable();
        Smoothed { map, walker, extra: Extra(None), next: rest.next(), rest }
    }
}

/// The waypoints of a [smoothed](Path::smoothed) path, each worked out as it is asked for.
#[derive(Clone, Debug)]
pub struct Smoothed<'a> {
    map: Map<'a>,
    walker: Walker,
    extra: Extra<'a>,
    next: Option<Tile>,
    /// The tiles after `next`.
    rest: Peekable<Tiles<'a>>,
}

/// What it costs to stand somewhere: the weight, and the extra cost.
type Price = (u8, u16);

impl<'a> Smoothed<'a> {
    /// Counts a trip's [extra cost](crate::grid::Trip::with_extra_cost) as dearer ground too.
    #[must_use]
    pub fn with_extra_cost(self, extra: &'a dyn Fn(Tile) -> u16) -> Self {
        Self { extra: Extra(Some(extra)), ..self }
    }

    /// The length of the lines between the waypoints still to come, in tiles.
    pub fn length(&self) -> f32 {
        length(self.clone())
    }

    /// The waypoints still to come.
    ///
    /// # Errors
    /// [`Error::PathTooLong`].
    pub fn to_vec<const N: usize>(&self) -> Result<heapless::Vec<Tile, N>, Error> {
        collect(self.clone())
    }

    fn is_level(&self) -> bool {
        self.extra.0.is_none() && self.map.is_uniform(self.walker.class)
    }

    #[inline]
    fn price(&self, tile: Tile) -> Price {
        if self.is_level() || !self.map.fits(tile, self.walker) {
            return (0, 0);
        }
        (self.map.weight_under(tile, self.walker), self.extra.under(tile, self.walker))
    }

    fn is_shortcut(&self, from: Tile, to: Tile, least: Price) -> bool {
        let is_cheap = |(weight, extra): Price| weight <= least.0 && extra <= least.1;
        let mut swept = swept_rows(from, to).flat_map(Rect::tiles).filter(|&tile| tile != from);
        self.map.is_clear(from, to, self.walker) && (self.is_level() || swept.all(|tile| is_cheap(self.price(tile))))
    }

    /// Tries each turn and each change of ground after `from` in order, and moves on to the last one in reach.
    fn farthest(&mut self, from: Tile) -> Option<Tile> {
        let mut ahead = self.rest.clone();
        let mut tile = ahead.next()?;
        let (mut heading, mut price) = (from.direction_to(tile), self.price(tile));
        let (mut farthest, mut least, mut has_turned) = (tile, price, false);
        loop {
            let onward = ahead.peek().map(|&next| (tile.direction_to(next), self.price(next)));
            if onward != Some((heading, price)) {
                if has_turned && !self.is_shortcut(from, tile, least) {
                    return Some(farthest);
                }
                (farthest, self.rest) = (tile, ahead.clone());
            }
            let (Some(next), Some(onward)) = (ahead.next(), onward) else { return Some(farthest) };
            has_turned |= onward.0 != heading;
            (tile, (heading, price)) = (next, onward);
            least = (least.0.min(price.0), least.1.min(price.1));
        }
    }
}

impl Iterator for Smoothed<'_> {
    type Item = Tile;

    fn next(&mut self) -> Option<Tile> {
        let tile = self.next?;
        self.next = self.farthest(tile);
        Some(tile)
    }
}
