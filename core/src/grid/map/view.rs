//! Reading a map: what is where, which steps are legal, and what they cost.

use super::config::Layout;
use super::journal::Journal;
use super::{Edit, GridConfig, Stamp};
use crate::Error;
use crate::grid::geometry::{BitRows, Direction, Rect, Rules, Tile, Walker};

/// A read-only view of a [`Grid`](super::Grid). Tiles off the map read as walls.
#[derive(Clone, Copy, Debug)]
pub struct Map<'a> {
    pub(super) layout: &'a Layout,
    pub(super) block: &'a [u64],
}

impl<'a> Map<'a> {
    /// A map that is all wall, for calls that need no real one.
    pub(crate) const BLANK: Self = Self { layout: &Layout::new(GridConfig::new(1, 1).compact()), block: &[] };

    /// The map's settings.
    #[inline]
    pub const fn config(self) -> GridConfig {
        self.layout.config
    }

    /// The number of columns.
    #[inline]
    pub const fn width(self) -> u16 {
        self.layout.config.width
    }

    /// The number of rows.
    #[inline]
    pub const fn height(self) -> u16 {
        self.layout.config.height
    }

    /// The move rules.
    #[inline]
    pub const fn rules(self) -> Rules {
        self.layout.config.rules
    }

    /// Whether `tile` is on the map.
    #[inline]
    pub const fn contains(self, tile: Tile) -> bool {
        self.layout.rows.contains(tile)
    }

    /// The number of a tile on the map, counting row by row from zero.
    #[inline]
    pub const fn index(self, tile: Tile) -> usize {
        tile.y as usize * self.width() as usize + tile.x as usize
    }

    /// Counts the edits that changed something. Another grid may have the same count: see [`stamp`](Self::stamp).
    #[inline]
    pub fn version(self) -> u64 {
        Journal::version(self.block)
    }

    /// The edits made since the map had `version`, oldest first. `None` if there were more than the journal holds (64,
    /// or 4 on a compact map): then assume that anything changed.
    pub fn edits_since(self, version: u64) -> Option<impl Iterator<Item = Edit> + Clone + 'a> {
        Journal::since(self.config(), self.block, version)
    }

    /// Identifies the map as it now is. Keep it beside anything worked out from the map, to tell when that is stale.
    #[inline]
    pub fn stamp(self) -> Stamp {
        Journal::stamp(self.block)
    }

    /// The edits made since the map had `stamp`, oldest first. `None` if there were more than the journal holds, or if it
    /// never had that stamp: then assume that anything changed.
    ///
    /// ```
    /// use giveway::grid::{Grid, GridConfig, Tile};
    ///
    /// let mut grid = Grid::<Vec<u64>>::new(GridConfig::new(8, 8))?;
    /// let (mut copy, before) = (grid.clone(), grid.map().stamp());
    /// grid.set_wall(Tile::new(1, 1), true)?;
    /// copy.set_wall(Tile::new(2, 2), true)?;
    /// assert_eq!(copy.map().edits_after(before).map(Iterator::count), Some(1));
    /// assert!(copy.map().edits_after(grid.map().stamp()).is_none());
    /// # Ok::<(), giveway::Error>(())
    /// ```
    pub fn edits_after(self, stamp: Stamp) -> Option<impl Iterator<Item = Edit> + Clone + 'a> {
        Journal::after(self.config(), self.block, stamp)
    }

    /// The stamp in one word, which serves a search of the map as its [version](crate::search::Problem::version).
    #[inline]
    pub(in crate::grid) fn digest(self) -> u64 {
        Journal::digest(self.block).0
    }

    /// Whether `tile` is a wall.
    #[inline]
    pub fn is_wall(self, tile: Tile) -> bool {
        !self.rows_at(self.layout.floor).get(tile)
    }

    /// The kind of terrain on `tile`, or under its wall. 0 off the map.
    #[inline]
    pub fn terrain(self, tile: Tile) -> u8 {
        if self.config().has_terrain() && self.contains(tile) {
            self.byte(self.layout.terrain + self.index(tile))
        } else {
            0
        }
    }

    /// The weight of a kind of terrain for a class, or `None` if it is banned or unknown.
    #[inline]
    pub fn weight(self, class: u8, kind: u8) -> Option<u8> {
        let GridConfig { classes, terrain_kinds, .. } = self.config();
        let place = self.layout.weights + usize::from(class) * usize::from(terrain_kinds) + usize::from(kind);
        Some(self.byte(place)).filter(|&weight| weight != 0 && class < classes && u16::from(kind) < terrain_kinds)
    }

    /// The least weight of any tile now open to `class`; 1 if there is none.
    #[inline]
    pub fn cheapest_weight(self, class: u8) -> u8 {
        self.byte(self.layout.spans + 2 * usize::from(class))
    }

    /// The greatest weight of any tile now open to `class`; 1 if there is none.
    #[inline]
    pub fn dearest_weight(self, class: u8) -> u8 {
        self.byte(self.layout.spans + 2 * usize::from(class) + 1)
    }

    /// Whether every tile now open to `class` has the same weight.
    #[inline]
    pub fn is_uniform(self, class: u8) -> bool {
        self.cheapest_weight(class) == self.dearest_weight(class)
    }

    /// The tiles open to `class`: neither walls nor banned.
    #[inline]
    pub fn open_rows(self, class: u8) -> BitRows<'a> {
        self.rows_at(if class < self.config().classes { self.layout.open(class) } else { usize::MAX })
    }

    /// Checks that the map has `walker`'s class, and that its size is in range.
    ///
    /// # Errors
    /// [`Error::UnknownClass`] or [`Error::BadWalkerSize`].
    #[inline]
    pub const fn check_walker(self, walker: Walker) -> Result<(), Error> {
        if walker.class >= self.config().classes {
            Err(Error::UnknownClass)
        } else if walker.size == 0 || walker.size > Walker::MAX_SIZE {
            Err(Error::BadWalkerSize)
        } else {
            Ok(())
        }
    }

    /// Whether all of `area` is on the map.
    #[inline]
    pub const fn covers(self, area: Rect) -> bool {
        area.right() <= self.width() && area.bottom() <= self.height()
    }

    /// Whether every tile under `walker` at `tile` is open to it.
    #[inline]
    pub fn fits(self, tile: Tile, walker: Walker) -> bool {
        if walker.size == 1 { self.open_rows(walker.class).get(tile) } else { self.fits_large(tile, walker) }
    }

    #[inline(never)]
    fn fits_large(self, tile: Tile, walker: Walker) -> bool {
        let open = self.open_rows(walker.class);
        let square = Rect::square(tile, walker.size.into());
        self.check_walker(walker).is_ok() && self.contains(tile) && square.tiles().all(|tile| open.get(tile))
    }

    /// The legal steps of `walker` from `tile`: bit `d` is set if [`Direction`] `d` is one.
    ///
    /// Only the tiles that a step newly enters or sweeps past are judged, so a walker may step out of a wall.
    #[inline(always)]
    pub fn moves(self, tile: Tile, walker: Walker) -> u8 {
        if walker.size != 1 {
            self.large_moves(tile, walker)
        } else if self.contains(tile) {
            self.rules().moves(self.open_rows(walker.class).around(tile))
        } else {
            0
        }
    }

    #[inline(never)]
    fn large_moves(self, tile: Tile, walker: Walker) -> u8 {
        if self.check_walker(walker).is_err() || !self.covers(Rect::square(tile, walker.size.into())) {
            return 0;
        }
        // The ring round the walker, as four sides that run from corner to corner, west to east or north to south.
        let (open, size) = (self.open_rows(walker.class), u32::from(walker.size));
        let row = |row: u32| open.few(open.shape.place(tile) - 1 - open.shape.stride + row * open.shape.stride);
        let column = |column: u32| (0..size + 2).fold(0, |bits, index| bits | (row(index) >> column & 1) << index);
        let (north, east, south, west) = (row(0), column(size + 1), row(size + 1), column(0));

        let span = (1 << size) - 1;
        let clear = |side: u32, from: u32| side >> from & span == span;
        let bit = |side: u32, at: u32| side >> at & 1 != 0;
        let mask = |bits: [bool; 4]| bits.iter().rev().fold(0, |mask, &bit| mask << 1 | u8::from(bit));
        let straight = mask([clear(north, 1), clear(east, 1), clear(south, 1), clear(west, 1)]);
        let entered = mask([clear(north, 2), clear(south, 2), clear(south, 0), clear(north, 0)])
            & mask([clear(east, 0), clear(east, 2), clear(west, 2), clear(west, 0)]);
        let one_corner = mask([bit(north, 1), bit(south, 1), bit(south, size), bit(north, size)]);
        let other_corner = mask([bit(east, size), bit(east, 1), bit(west, 1), bit(west, size)]);
        straight | (entered & self.rules().past_corners(one_corner, other_corner)) << 4
    }

    /// The cost of a legal step from `tile`: the rules' cost for the direction, times the greatest weight that the
    /// walker then stands on.
    #[inline]
    pub fn step_cost(self, tile: Tile, direction: Direction, walker: Walker) -> u32 {
        self.rules().step_cost(direction) * u32::from(self.weight_under(tile.step(direction), walker))
    }

    /// The greatest weight under a `walker` that fits at `tile`.
    #[inline]
    pub fn weight_under(self, tile: Tile, walker: Walker) -> u8 {
        let cheapest = self.cheapest_weight(walker.class);
        let weight = |tile| self.weight(walker.class, self.terrain(tile)).unwrap_or(cheapest);
        if self.is_uniform(walker.class) {
            cheapest
        } else if !walker.is_large() {
            weight(tile)
        } else {
            Rect::square(tile, walker.size.into()).tiles().map(weight).fold(cheapest, u8::max)
        }
    }

    /// A cost that no path of `walker` between the tiles is below: open ground of the cheapest weight all the way.
    #[inline]
    pub fn estimate(self, from: Tile, to: Tile, walker: Walker) -> u64 {
        u64::from(self.rules().distance(from, to)) * u64::from(self.cheapest_weight(walker.class))
    }

    /// A width of buckets for Dijkstra's algorithm. No step is shorter, so the order within one does not matter. Where it
    /// can, the queue's ring of buckets only just spans the longest step, so that every bucket is in use.
    #[inline]
    pub(in crate::grid) fn flood_width(self, class: u8) -> u32 {
        let longest = self.rules().diagonal() * u32::from(self.dearest_weight(class));
        (longest / 31).min(self.rules().straight() * u32::from(self.cheapest_weight(class)))
    }

    /// The ground as one class weighs it, with the look-ups done ahead.
    #[inline]
    pub(in crate::grid) fn weights(self, class: u8) -> Weights<'a> {
        let kinds = usize::from(self.config().terrain_kinds);
        let part = |start: usize, len| self.bytes().get(start..start.wrapping_add(len)).unwrap_or_default();
        Weights {
            terrain: part(self.layout.terrain, if self.is_uniform(class) { 0 } else { self.config().tiles() }),
            by_kind: part(self.layout.weights + usize::from(class) * kinds, kinds),
            width: self.width().into(),
            cheapest: self.cheapest_weight(class),
        }
    }

    #[inline]
    pub(super) fn bytes(self) -> &'a [u8] {
        bytemuck::must_cast_slice(self.block)
    }

    #[inline]
    fn byte(self, place: usize) -> u8 {
        self.bytes().get(place).copied().unwrap_or(0)
    }

    #[inline]
    pub(super) fn rows_at(self, start: usize) -> BitRows<'a> {
        BitRows { bytes: self.bytes().get(start..).unwrap_or_default(), shape: self.layout.rows }
    }
}

/// The weights of a map's open tiles, for one class.
#[derive(Clone, Copy, Debug)]
pub(in crate::grid) struct Weights<'a> {
    /// Each tile's kind. Empty if all weigh the same.
    pub terrain: &'a [u8],
    by_kind: &'a [u8],
    pub width: usize,
    pub cheapest: u8,
}

impl Weights<'_> {
    #[inline(always)]
    pub fn of(&self, tile: Tile) -> u32 {
        let kind = self.terrain.get(usize::from(tile.y) * self.width + usize::from(tile.x));
        kind.and_then(|&kind| self.by_kind.get(usize::from(kind))).map_or(self.cheapest, |&weight| weight).into()
    }

    /// The greatest in the square of `size` whose top left is `tile`, all of which is open.
    #[inline(never)]
    pub fn greatest_under(&self, tile: Tile, size: u8) -> u32 {
        Rect::square(tile, size.into()).tiles().map(|tile| self.of(tile)).fold(0, u32::max)
    }

    /// Whether the nine tiles round `tile` are sure to weigh the same, where open.
    #[inline(always)]
    pub fn is_even_around(&self, tile: Tile) -> bool {
        // At the map's sides this reads a tile of another row, which at worst makes the answer no.
        let west = (usize::from(tile.y) * self.width + usize::from(tile.x)).wrapping_sub(1);
        let row = |west: usize| Some(u32::from_le_bytes(*self.terrain.get(west..)?.first_chunk()?));
        if self.terrain.is_empty() {
            return true;
        }
        let (Some(above), Some(level), Some(below)) =
            (row(west.wrapping_sub(self.width)), row(west), row(west.wrapping_add(self.width)))
        else {
            return false;
        };
        let even = (level & 0xFF) * 0x01_0101;
        ((above ^ even) | (level ^ even) | (below ^ even)) << 8 == 0
    }
}
