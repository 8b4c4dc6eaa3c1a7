//! A map's settings, and where they put things in its block.

use super::bitboards::BitboardShape;
use super::index;
use super::journal::Journal;
use crate::Error;
use crate::grid::geometry::{MAX_SIDE, Rect, Rules, Shape};
use crate::memory::{total, words_for};

/// The most movement classes of a map.
pub const MAX_CLASSES: u8 = 32;

/// Whether this build holds more than the compact grid and finder. Being a constant, it keeps the rest out of firmware.
pub(crate) const HAS_FAST: bool = cfg!(any(feature = "fast", not(target_os = "none")));

/// The fixed settings of a [`Grid`](super::Grid).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct GridConfig {
    /// Columns, from 1 to [`MAX_SIDE`].
    pub width: u16,
    /// Rows, from 1 to [`MAX_SIDE`].
    pub height: u16,
    /// The move rules.
    pub rules: Rules,
    /// Kinds of terrain, up to 256. With more than one, the map keeps a byte a tile.
    pub terrain_kinds: u16,
    /// Movement classes, from 1 to [`MAX_CLASSES`].
    pub classes: u8,
    /// Whether to leave out the tables that only make searches faster, and keep a shorter journal.
    pub compact: bool,
    /// Whether to keep room for an index, which [`Grid::update_index`](super::Grid::update_index) builds.
    pub indexed: bool,
}

impl GridConfig {
    /// An eight-way map of floor and walls, with one movement class.
    pub const fn new(width: u16, height: u16) -> Self {
        Self { width, height, rules: Rules::EIGHT_WAY, terrain_kinds: 1, classes: 1, compact: false, indexed: false }
    }

    /// With other move rules.
    #[must_use]
    pub const fn with_rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// With terrain of kinds `0..kinds`. Every tile starts as kind 0, of weight 1; any other kind `k` starts with
    /// weight `k`.
    #[must_use]
    pub const fn with_terrain(self, kinds: u16) -> Self {
        Self { terrain_kinds: kinds, ..self }
    }

    /// With movement classes `0..classes`, each with its own weight or ban for each kind of terrain.
    #[must_use]
    pub const fn with_classes(self, classes: u8) -> Self {
        Self { classes, ..self }
    }

    /// In the least memory, for small chips. Searches then go tile by tile.
    #[must_use]
    pub const fn compact(self) -> Self {
        Self { compact: true, ..self }
    }

    /// With 32 bytes a tile for an index that makes long searches of class 0 several times faster. See
    /// [`Grid::update_index`](super::Grid::update_index). A compact map cannot have one.
    #[must_use]
    pub const fn with_index(self) -> Self {
        Self { indexed: true, ..self }
    }

    /// The number of tiles.
    pub const fn tiles(self) -> usize {
        self.width as usize * self.height as usize
    }

    /// The whole map.
    pub const fn bounds(self) -> Rect {
        Rect::new(0, 0, self.width, self.height)
    }

    /// The length of the block that a grid needs.
    pub const fn words(self) -> usize {
        Layout::new(self).words
    }

    /// Checks every setting against its range.
    ///
    /// # Errors
    /// [`Error::BadMapSize`], [`Error::BadConfig`] or [`Error::NeedsFastFeature`].
    pub const fn check(self) -> Result<(), Error> {
        if self.width == 0 || self.height == 0 || self.width > MAX_SIDE || self.height > MAX_SIDE {
            Err(Error::BadMapSize)
        } else if self.terrain_kinds == 0 || self.terrain_kinds > 256 || self.classes == 0 || self.classes > MAX_CLASSES
        {
            Err(Error::BadConfig)
        } else if self.indexed && !self.has_bitboards() {
            Err(if self.compact { Error::BadConfig } else { Error::NeedsFastFeature })
        } else {
            Ok(())
        }
    }

    pub(super) const fn has_terrain(self) -> bool {
        self.terrain_kinds > 1
    }

    pub(in crate::grid) const fn has_bitboards(self) -> bool {
        HAS_FAST && !self.compact
    }

    pub(super) const fn has_index(self) -> bool {
        self.has_bitboards() && self.indexed
    }
}

/// Where each part of a grid starts in its block, in bytes. The journal comes first.
#[derive(Clone, Copy, Debug)]
pub(super) struct Layout {
    pub config: GridConfig,
    pub rows: Shape,
    /// For each kind, the number of floor tiles of it, as a `u32`.
    pub counts: usize,
    /// For each class and kind, the weight, or 0 for a ban.
    pub weights: usize,
    /// For each class, the least and the greatest weight of the floor open to it.
    pub spans: usize,
    /// For each tile, its kind.
    pub terrain: usize,
    /// Bit rows of the tiles that are not walls.
    pub floor: usize,
    /// For each class, bit rows of the tiles open to it. Without terrain they are `floor` itself.
    open: usize,
    class_stride: usize,
    /// For each class, its jump point bitboards. This and what follows count words.
    pub bitboards: usize,
    pub index: usize,
    pub words: usize,
}

impl Layout {
    #[inline]
    pub const fn new(config: GridConfig) -> Self {
        const fn after(start: usize, bytes: usize) -> usize {
            total(&[start, words_for::<u8>(bytes).saturating_mul(8)])
        }
        let (kinds, classes) = (config.terrain_kinds as usize, config.classes as usize);
        let rows = Shape::new(config.width, config.height);
        let counts = Journal::words(config) * 8;
        let weights = after(counts, kinds * 4);
        let spans = weights + classes * kinds;
        let terrain = spans + classes * 2;
        let floor = after(terrain, if config.has_terrain() { config.tiles() } else { 0 });
        let (open, class_stride) =
            if config.has_terrain() { (after(floor, rows.bytes()), rows.bytes()) } else { (floor, 0) };
        let end = after(total(&[open, class_stride.saturating_mul(classes.saturating_sub(1))]), rows.bytes());
        let bitboards = end.div_ceil(8);
        let bitboard_words = if config.has_bitboards() { BitboardShape::new(config).words() } else { 0 };
        let index = total(&[bitboards, bitboard_words.saturating_mul(classes)]);
        let words = total(&[index, if config.has_index() { index::words(config) } else { 0 }]);
        Self { config, rows, counts, weights, spans, terrain, floor, open, class_stride, bitboards, index, words }
    }

    /// Where the rows of the tiles open to `class` start.
    #[inline]
    pub const fn open(&self, class: u8) -> usize {
        self.open.wrapping_add(self.class_stride.wrapping_mul(class as usize))
    }
}
