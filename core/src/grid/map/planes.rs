//! A map as a row of words, for checkpoints and saves: its weights, its terrain and its walls.

use super::journal::Journal;
use super::{Edit, Grid, GridConfig, Map};
use crate::Error;
use crate::grid::geometry::{Rect, Tile, Walker};
use crate::memory::Digest;

/// The stretches of up to `len` tiles that cover a map, row by row.
fn stretches(config: GridConfig, len: u16) -> impl Iterator<Item = Rect> {
    let row = move |y| {
        (0..config.width).step_by(len.max(1).into()).map(move |x| Rect::new(x, y, len.min(config.width - x), 1))
    };
    (0..config.height).flat_map(row)
}

/// Each class with each kind of terrain.
fn pairs(config: GridConfig) -> impl Iterator<Item = (u8, u8)> {
    (0..config.classes).flat_map(move |class| (0..config.terrain_kinds).map(move |kind| (class, kind as u8)))
}

impl GridConfig {
    /// The stretches whose kinds are kept, a byte a tile.
    fn terrain_stretches(self) -> impl Iterator<Item = Rect> {
        stretches(Self { height: if self.has_terrain() { self.height } else { 0 }, ..self }, 8)
    }

    const fn plane_lens(self) -> [usize; 3] {
        let (width, height) = (self.width as usize, self.height as usize);
        let terrain = if self.has_terrain() { width.div_ceil(8) * height } else { 0 };
        [self.classes as usize * self.terrain_kinds as usize, terrain, width.div_ceil(64) * height]
    }

    /// The number of words that [`Map::planes`] gives.
    pub(crate) const fn planes_len(self) -> usize {
        let [weights, terrain, floor] = self.plane_lens();
        weights + terrain + floor
    }

    /// Whether a map of these settings could hold `word` at every one of `places` in its planes.
    pub(crate) fn allows(self, places: core::ops::Range<usize>, word: u64) -> bool {
        let [weights, terrain, _] = self.plane_lens();
        let is_weight = word <= 255 && (word > 0 || self.has_terrain());
        let is_terrain = || word.to_le_bytes().iter().all(|&kind| u16::from(kind) < self.terrain_kinds);
        let meets_terrain = terrain > 0 && places.start < weights + terrain && places.end > weights;
        (places.start >= weights || is_weight) && (!meets_terrain || is_terrain())
    }

    /// Whether searches have jump point bitboards, which changes their work and their choice among equal paths.
    pub(crate) const fn can_jump(self) -> bool {
        self.has_bitboards()
    }
}

impl Map<'_> {
    /// The same map with its index out of sight, so that a search's work and its choice among equal paths follow from
    /// the planes alone.
    pub(crate) fn without_index(self) -> Self {
        Self { block: self.block.get(..self.layout.index).unwrap_or(self.block), ..self }
    }

    #[inline]
    fn kinds_on(self, stretch: Rect) -> u64 {
        let start = self.layout.terrain + self.index(Tile::new(stretch.x, stretch.y));
        // The floor's rows follow the terrain, so there are always eight bytes to read.
        let bytes = self.bytes().get(start..).and_then(<[u8]>::first_chunk).copied().unwrap_or_default();
        u64::from_le_bytes(bytes) & u64::MAX >> (64 - 8 * stretch.width)
    }

    #[inline]
    fn floor_on(self, stretch: Rect) -> u64 {
        self.rows_at(self.layout.floor).word(Tile::new(stretch.x, stretch.y))
    }

    /// All that the map holds: a word for each weight, then for each 8 tiles' kinds, then for each 64 tiles' floor.
    pub(crate) fn planes(self) -> impl Iterator<Item = u64> {
        let config = self.config();
        pairs(config)
            .map(move |(class, kind)| self.weight(class, kind).unwrap_or(0).into())
            .chain(config.terrain_stretches().map(move |stretch| self.kinds_on(stretch)))
            .chain(stretches(config, 64).map(move |stretch| self.floor_on(stretch)))
    }
}

impl<B: AsRef<[u64]> + AsMut<[u64]>> Grid<B> {
    /// Edits the map wherever it differs from `words`, which its configuration [allows](GridConfig::allows).
    pub(crate) fn set_planes(&mut self, mut words: impl Iterator<Item = u64>) -> Result<(), Error> {
        let config = self.layout.config;
        for ((class, kind), weight) in pairs(config).zip(&mut words) {
            match weight as u8 {
                weight if weight == self.map().weight(class, kind).unwrap_or(0) => {}
                0 => self.ban(class, kind)?,
                weight => self.set_weight(class, kind, weight)?,
            }
        }
        for (stretch, kinds) in config.terrain_stretches().zip(&mut words) {
            if kinds != self.map().kinds_on(stretch) {
                self.set_terrain_with(stretch, |tile| (kinds >> (8 * (tile.x - stretch.x))) as u8)?;
            }
        }
        // After this many edits, one that takes in all the remaining rows is quicker.
        let (before, most_edits) = (self.map().version(), 64 + config.tiles() as u64 / 8192);
        for stretch in stretches(config, 64) {
            if config.has_bitboards() && stretch.x == 0 && self.map().version().wrapping_sub(before) > most_edits {
                let (rest, mut floor) = (Rect::new(0, stretch.y, config.width, config.height - stretch.y), 0);
                return self.set_walls_with(rest, |tile| {
                    floor = if tile.x % 64 == 0 { words.next().unwrap_or(0) } else { floor >> 1 };
                    floor & 1 == 0
                });
            }
            let Some(floor) = words.next() else { break };
            self.set_floor(stretch, floor);
        }
        Ok(())
    }

    /// Sets the walls of a stretch from a word with a bit for each tile of floor.
    #[inline]
    fn set_floor(&mut self, stretch: Rect, floor: u64) {
        if floor != self.map().floor_on(stretch) {
            // A stretch is on the map, so this cannot fail.
            _ = self.set_walls_with(stretch, |tile| floor >> (tile.x - stretch.x) & 1 == 0);
        }
    }

    /// Makes floor of the tiles in and round `area` where `walker` fits on `map`, which is as large, and walls of the rest.
    pub(crate) fn copy_clearance(&mut self, map: Map<'_>, walker: Walker, area: Rect) {
        let (open, area) = (map.open_rows(walker.class), area.intersection(map.config().bounds()));
        for y in area.y..area.bottom() {
            for x in (area.x & !63..area.right()).step_by(64) {
                let body = Rect::square(Tile::new(x, y), walker.size.into());
                let floor = body.tiles().fold(u64::MAX, |floor, tile| floor & open.word(tile));
                self.set_floor(Rect::new(x, y, 64.min(map.width() - x), 1), floor);
            }
        }
    }

    /// Adds to the journal an edit that the map already shows. The stamp moves on, as after any edit.
    pub(crate) fn recall(&mut self, edit: Edit) {
        Journal::record(self.layout.config, self.block.as_mut(), edit, Digest::NEW);
    }
}
