//! Owning and editing a map.

use super::bitboards::JumpBitboardsMut;
use super::config::Layout;
use super::journal::Journal;
use super::{Edit, GridConfig, HAS_FAST, Map, index};
use crate::Error;
use crate::grid::geometry::{Rect, STRETCH, Tile, flip, put};
use crate::memory::{CarverMut, Digest, allocate, check_block};

/// A tile map in a block `B`: a `Vec<u64>`, an array or a borrowed slice. It starts as open floor.
///
/// Each edit is one call, and takes time in proportion to the tiles it names.
///
/// ```
/// use giveway::grid::{Grid, GridConfig, Tile};
///
/// const CONFIG: GridConfig = GridConfig::new(32, 32).with_terrain(10);
/// let mut grid = Grid::new_in(CONFIG, [0; CONFIG.words()])?;
/// grid.set_wall(Tile::new(3, 4), true)?;
/// grid.set_terrain(Tile::new(5, 4), 9)?;
/// assert!(grid.map().is_wall(Tile::new(3, 4)));
/// assert_eq!(grid.map().dearest_weight(0), 9);
/// # Ok::<(), giveway::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Grid<B> {
    pub(super) layout: Layout,
    pub(super) block: B,
}

impl<B: AsRef<[u64]>> Grid<B> {
    /// Takes up a block that already holds a grid of this configuration, such as a copy of [`block`](Self::block).
    ///
    /// # Errors
    /// If the configuration is out of range or the block is too small.
    pub fn attach(config: GridConfig, block: B) -> Result<Self, Error> {
        config.check()?;
        let layout = Layout::new(config);
        check_block(block.as_ref(), layout.words)?;
        Ok(Self { layout, block })
    }

    /// The view that queries read.
    #[inline]
    pub fn map(&self) -> Map<'_> {
        Map { layout: &self.layout, block: self.block.as_ref() }
    }

    /// The memory that holds the whole grid.
    pub fn block(&self) -> &B {
        &self.block
    }
}

impl<B: AsRef<[u64]> + AsMut<[u64]>> Grid<B> {
    /// A grid in a block of its own, such as a `Vec<u64>`.
    ///
    /// # Errors
    /// If the configuration is out of range.
    pub fn new(config: GridConfig) -> Result<Self, Error>
    where
        B: FromIterator<u64>,
    {
        config.check()?;
        Self::new_in(config, allocate(config.words())?)
    }

    /// A grid in a block of at least [`GridConfig::words`] words, with any contents.
    ///
    /// # Errors
    /// If the configuration is out of range or the block is too small.
    pub fn new_in(config: GridConfig, block: B) -> Result<Self, Error> {
        let mut grid = Self::attach(config, block)?;
        grid.editor().reset();
        Ok(grid)
    }

    /// Builds or removes a wall. The terrain under it is kept.
    ///
    /// # Errors
    /// [`Error::OffMap`].
    pub fn set_wall(&mut self, tile: Tile, wall: bool) -> Result<(), Error> {
        self.set_wall_rect(Rect::square(tile, 1), wall)
    }

    /// Builds or removes walls on all of `area`.
    ///
    /// # Errors
    /// [`Error::OffMap`].
    pub fn set_wall_rect(&mut self, area: Rect, wall: bool) -> Result<(), Error> {
        self.set_walls_with(area, |_| wall)
    }

    /// Asks `is_wall` about each tile of `area`, row by row, as one edit. This is the quick way to load a map.
    ///
    /// # Errors
    /// [`Error::OffMap`].
    pub fn set_walls_with(&mut self, area: Rect, mut is_wall: impl FnMut(Tile) -> bool) -> Result<(), Error> {
        if HAS_FAST && !self.layout.config.has_terrain() && self.layout.config.classes == 1 {
            return self.editor().paint_walls(area, is_wall);
        }
        self.editor().paint(area, &mut |tile, ground| Ground { wall: is_wall(tile), ..ground })
    }

    /// Sets a tile's kind of terrain. Unless [`set_weight`](Self::set_weight) says otherwise, the kind is the weight.
    ///
    /// # Errors
    /// [`Error::OffMap`] or [`Error::UnknownTerrain`].
    pub fn set_terrain(&mut self, tile: Tile, kind: u8) -> Result<(), Error> {
        self.set_terrain_rect(Rect::square(tile, 1), kind)
    }

    /// Sets the kind of terrain on all of `area`.
    ///
    /// # Errors
    /// [`Error::OffMap`] or [`Error::UnknownTerrain`].
    pub fn set_terrain_rect(&mut self, area: Rect, kind: u8) -> Result<(), Error> {
        self.set_terrain_with(area, |_| kind)
    }

    /// Asks `kind_of` about each tile of `area`, as one edit. It is asked twice, since every kind is checked first.
    ///
    /// # Errors
    /// [`Error::OffMap`] or [`Error::UnknownTerrain`].
    pub fn set_terrain_with(&mut self, area: Rect, kind_of: impl Fn(Tile) -> u8) -> Result<(), Error> {
        let kinds = self.layout.config.terrain_kinds;
        if self.map().covers(area) && area.tiles().any(|tile| u16::from(kind_of(tile)) >= kinds) {
            return Err(Error::UnknownTerrain);
        }
        self.editor().paint(area, &mut |tile, ground| Ground { kind: kind_of(tile), ..ground })
    }

    /// Sets what a kind of terrain weighs for a class, from 1 to 255. Lifting a ban reads the whole map.
    ///
    /// # Errors
    /// [`Error::BadWeight`], [`Error::UnknownClass`] or [`Error::UnknownTerrain`].
    pub fn set_weight(&mut self, class: u8, kind: u8, weight: u8) -> Result<(), Error> {
        if weight == 0 { Err(Error::BadWeight) } else { self.editor().weigh(class, kind, weight) }
    }

    /// Makes a kind of terrain as good as a wall to a class. Reads the whole map.
    ///
    /// # Errors
    /// [`Error::UnknownClass`], or [`Error::UnknownTerrain`], which a map without terrain always gives.
    pub fn ban(&mut self, class: u8, kind: u8) -> Result<(), Error> {
        if self.layout.config.has_terrain() { self.editor().weigh(class, kind, 0) } else { Err(Error::UnknownTerrain) }
    }

    fn editor(&mut self) -> Editor<'_> {
        Editor { layout: &self.layout, block: self.block.as_mut(), changes: Digest::NEW }
    }
}

/// What is on one tile.
#[derive(Clone, Copy, PartialEq)]
struct Ground {
    wall: bool,
    kind: u8,
}

struct Editor<'a> {
    layout: &'a Layout,
    block: &'a mut [u64],
    /// What this edit has changed so far, and to what.
    changes: Digest,
}

impl Editor<'_> {
    fn map(&self) -> Map<'_> {
        Map { layout: self.layout, block: self.block }
    }

    fn bytes(&mut self) -> &mut [u8] {
        bytemuck::must_cast_slice_mut(self.block)
    }

    fn set_byte(&mut self, place: usize, value: u8) {
        if let Some(byte) = self.bytes().get_mut(place) {
            *byte = value;
        }
    }

    /// How many floor tiles there are of each kind.
    fn counts(&mut self) -> &mut [u32] {
        let words = self.block.get_mut(self.layout.counts / 8..).unwrap_or_default();
        CarverMut::new(words).take(self.layout.config.terrain_kinds.into())
    }

    fn weight_place(&self, class: u8, kind: u8) -> usize {
        self.layout.weights + usize::from(class) * usize::from(self.layout.config.terrain_kinds) + usize::from(kind)
    }

    fn reset(&mut self) {
        let Layout { config, rows, floor, index, .. } = *self.layout;
        self.block.iter_mut().take(index).for_each(|word| *word = 0);
        Journal::start(config, self.block);
        if config.has_index() {
            index::discard(self.layout, self.block);
        }
        for class in 0..config.classes {
            for kind in 0..config.terrain_kinds {
                self.set_byte(self.weight_place(class, kind as u8), kind.max(1) as u8);
            }
        }
        let layout = self.layout;
        for start in (0..config.classes).map(|class| layout.open(class)).filter(|&start| start != floor).chain([floor])
        {
            rows.fill(self.bytes().get_mut(start..).unwrap_or_default());
        }
        for class in 0..config.classes {
            if let Some(mut bitboards) = JumpBitboardsMut::new(self.layout, self.block, class) {
                bitboards.reset();
            }
        }
        if let Some(count) = self.counts().first_mut() {
            *count = config.tiles() as u32;
        }
        self.measure_spans();
    }

    /// Replaces the ground of each tile of `area`, and journals what changed.
    fn paint(&mut self, area: Rect, ground_of: &mut dyn FnMut(Tile, Ground) -> Ground) -> Result<(), Error> {
        if !self.map().covers(area) {
            return Err(Error::OffMap);
        }
        let (mut changed, mut eased, mut hindered, mut kinds_changed) = (None::<Rect>, false, false, false);
        let mut reshaped = 0;
        for tile in area.tiles() {
            let old = Ground { wall: self.map().is_wall(tile), kind: self.map().terrain(tile) };
            let new = ground_of(tile, old);
            if new == old {
                continue;
            }
            let square = Rect::square(tile, 1);
            changed = Some(changed.map_or(square, |changed| changed.union(square)));
            self.changes = self.changes.with(tile.bits()).with(u32::from(new.kind) << 1 | u32::from(new.wall));
            kinds_changed |= self.recount(old, -1) | self.recount(new, 1);
            let Layout { config, rows, terrain, floor, .. } = *self.layout;
            put(self.bytes(), floor, rows.place(tile), !new.wall);
            if config.has_terrain() {
                self.set_byte(terrain + self.map().index(tile), new.kind);
            }
            for class in 0..config.classes {
                let weight = |ground: Ground| self.map().weight(class, ground.kind).filter(|_| !ground.wall);
                let (before, after) = (weight(old), weight(new));
                eased |= is_easier(after, before);
                hindered |= is_easier(before, after);
                if before.is_some() != after.is_some() {
                    self.set_open(class, tile, after.is_some());
                    reshaped |= 1 << (class % 32);
                }
            }
        }
        if kinds_changed {
            self.measure_spans();
        }
        if let Some(area) = changed {
            self.finish(Edit { area, eased, hindered }, reshaped);
        }
        Ok(())
    }

    /// The same for walls alone, several times as fast, where the floor is all that there is to keep.
    fn paint_walls(&mut self, area: Rect, mut is_wall: impl FnMut(Tile) -> bool) -> Result<(), Error> {
        if !self.map().covers(area) {
            return Err(Error::OffMap);
        }
        let (Layout { rows, floor, .. }, mut changed, mut opened, mut closed) = (*self.layout, None::<Rect>, 0, 0);
        for y in area.y..area.bottom() {
            for x in (area.x..area.right()).step_by(STRETCH.into()) {
                let (place, len) = (rows.place(Tile::new(x, y)), STRETCH.min(area.right() - x));
                let open = (0..len).fold(0, |open, step| open | u64::from(!is_wall(Tile::new(x + step, y))) << step);
                let flips = (open ^ self.map().rows_at(floor).many(place)) & !(u64::MAX << len);
                if flips != 0 {
                    flip(self.bytes(), floor, place, flips);
                    self.changes = self.changes.with(place).with_word(flips);
                    opened += (flips & open).count_ones() as i32;
                    closed += (flips & !open).count_ones() as i32;
                    let (first, end) = (flips.trailing_zeros() as u16, flips.bit_width() as u16);
                    let row = Rect::new(x + first, y, end - first, 1);
                    changed = Some(changed.map_or(row, |changed| changed.union(row)));
                }
            }
        }
        if let Some(area) = changed {
            self.recount(Ground { wall: false, kind: 0 }, opened - closed);
            self.measure_spans();
            self.finish(Edit { area, eased: opened > 0, hindered: closed > 0 }, 1);
        }
        Ok(())
    }

    /// Sets a weight, or with 0 a ban.
    fn weigh(&mut self, class: u8, kind: u8, weight: u8) -> Result<(), Error> {
        let config = self.layout.config;
        if class >= config.classes {
            return Err(Error::UnknownClass);
        }
        let in_use = *self.counts().get(usize::from(kind)).ok_or(Error::UnknownTerrain)? > 0;
        let before = self.map().weight(class, kind);
        self.set_byte(self.weight_place(class, kind), weight);
        let after = self.map().weight(class, kind);
        if !in_use || before == after {
            return Ok(());
        }
        let is_reshaped = before.is_some() != after.is_some();
        if is_reshaped {
            for tile in config.bounds().tiles() {
                if self.map().terrain(tile) == kind && !self.map().is_wall(tile) {
                    self.set_open(class, tile, after.is_some());
                }
            }
        }
        self.measure_spans();
        let edit = Edit { area: config.bounds(), eased: is_easier(after, before), hindered: is_easier(before, after) };
        self.finish(edit, u32::from(is_reshaped) << (class % 32));
        Ok(())
    }

    fn set_open(&mut self, class: u8, tile: Tile, open: bool) {
        let (start, place) = (self.layout.open(class), self.layout.rows.place(tile));
        put(self.bytes(), start, place, open);
    }

    /// Counts a floor tile in or out, and says whether its kind appeared or vanished.
    fn recount(&mut self, ground: Ground, change: i32) -> bool {
        self.counts()
            .get_mut(usize::from(ground.kind))
            .filter(|_| !ground.wall)
            .is_some_and(|count| core::mem::replace(count, count.wrapping_add_signed(change)) == 0 || *count == 0)
    }

    /// Finds each class's least and greatest weight among the kinds in use.
    ///
    /// Those weights also go into the digest here. Weighing a kind that is not in use is no edit, so its weight has to
    /// count when the kind appears.
    fn measure_spans(&mut self) {
        for class in 0..self.layout.config.classes {
            let (mut least, mut greatest) = (u8::MAX, 1);
            for kind in 0..self.layout.config.terrain_kinds {
                let in_use = self.counts().get(usize::from(kind)).is_some_and(|&count| count > 0);
                if let Some(weight) = self.map().weight(class, kind as u8).filter(|_| in_use) {
                    (least, greatest) = (least.min(weight), greatest.max(weight));
                    self.changes = self.changes.with(u32::from_le_bytes([class, kind as u8, weight, 0]));
                }
            }
            let place = self.layout.spans + 2 * usize::from(class);
            self.set_byte(place, least.min(greatest));
            self.set_byte(place + 1, greatest);
        }
    }

    /// Records an edit that opened or closed tiles to the classes whose bits are set in `reshaped`.
    fn finish(&mut self, edit: Edit, reshaped: u32) {
        let config = self.layout.config;
        Journal::record(config, self.block, edit, self.changes);
        for class in (0..config.classes).filter(|class| reshaped >> (class % 32) & 1 != 0) {
            if let Some(mut bitboards) = JumpBitboardsMut::new(self.layout, self.block, class) {
                bitboards.refresh(edit.area);
            }
        }
        if config.has_index() && edit.eased {
            index::note_easing(self.layout, self.block);
        }
    }
}

/// Compares weights, where `None` is closed.
fn is_easier(weight: Option<u8>, than: Option<u8>) -> bool {
    weight.is_some_and(|weight| than.is_none_or(|than| weight < than))
}
