//! Which tiles a walker can get between.
//!
//! The rows are cut into words of 64 tiles, and the words into runs of tiles where the walker fits. One pass joins
//! each run to those it touches, in a union-find forest; a second numbers the trees.

use crate::Error;
use crate::grid::geometry::{Corners, Rect, Tile, Walker};
use crate::grid::map::{GridConfig, Map, Stamp};
use crate::memory::{Carver, CarverMut, allocate, check_block, total, words_for};

/// The fixed settings of [`Regions`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct RegionsConfig {
    width: u16,
    height: u16,
    walker: Walker,
}

impl RegionsConfig {
    /// For `walker` on a map of the size of `grid`. It takes a little over 2 bytes a tile.
    pub const fn new(grid: GridConfig, walker: Walker) -> Self {
        Self { width: grid.width, height: grid.height, walker }
    }

    /// The length of the block that the regions need.
    pub const fn words(self) -> usize {
        total(&[self.map_words(), words_for::<u32>(self.map_words()), words_for::<u32>(self.most_runs())])
    }

    const fn row_words(self) -> usize {
        self.width.div_ceil(64) as usize
    }

    const fn map_words(self) -> usize {
        self.row_words() * self.height as usize
    }

    const fn most_runs(self) -> usize {
        self.width.div_ceil(2) as usize * self.height as usize
    }

    #[inline]
    const fn word_of(self, tile: Tile) -> usize {
        tile.y as usize * self.row_words() + tile.x as usize / 64
    }
}

/// The connected regions of one map for one walker, in a block `B`.
///
/// Any edit of the map makes them stale, and they then answer nothing until [`repair`](Self::repair) has finished.
/// To any other map they are stale too.
///
/// ```
/// use giveway::grid::{Grid, GridConfig, Rect, Regions, Tile, Walker};
///
/// let mut grid = Grid::<Vec<u64>>::new(GridConfig::new(16, 16))?;
/// let mut regions = Regions::<Vec<u64>>::of(grid.map(), Walker::DEFAULT)?;
/// let (west, east) = (Tile::new(0, 0), Tile::new(15, 0));
///
/// grid.set_wall_rect(Rect::new(8, 0, 1, 16), true)?;
/// assert_eq!(regions.connects(grid.map(), west, east), None);
/// while !regions.repair(grid.map(), 20)? {
///     // The rest of the frame.
/// }
/// assert_eq!(regions.connects(grid.map(), west, east), Some(false));
/// # Ok::<(), giveway::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Regions<B> {
    config: RegionsConfig,
    progress: Progress,
    block: B,
}

/// How far the two passes have got, over the map of one stamp.
#[derive(Clone, Copy, Debug)]
struct Progress {
    stamp: Stamp,
    /// The first tile of the next word to read.
    next: Tile,
    runs: u32,
    numbered: u32,
    regions: u32,
}

impl Progress {
    const NEW: Self = Self { stamp: Stamp::NONE, next: Tile::new(0, 0), runs: 0, numbered: 0, regions: 0 };
}

impl Regions<()> {
    /// Stale regions that borrow a block for each use.
    pub(in crate::grid) fn blockless(config: RegionsConfig) -> Self {
        Self { config, progress: Progress::NEW, block: () }
    }
}

impl<B> Regions<B> {
    pub(in crate::grid) const fn with_block<C>(&self, block: C) -> Regions<C> {
        Regions { config: self.config, progress: self.progress, block }
    }
}

/// An edit of more words than this is not worth comparing with what was read before.
const MOST_COMPARED: usize = 64;

impl<B: AsRef<[u64]>> Regions<B> {
    /// Whether they describe `map` as it now is.
    #[inline]
    pub fn is_fresh(&self, map: Map<'_>) -> bool {
        self.is_complete() && self.progress.stamp == map.stamp() && self.is_sized_for(map)
    }

    /// How many regions there are, unless they are stale.
    pub fn count(&self, map: Map<'_>) -> Option<u32> {
        self.is_fresh(map).then_some(self.progress.regions)
    }

    /// The region of `tile`, numbered from zero in reading order. `None` if stale, or if the walker does not fit there.
    #[inline]
    pub fn region(&self, map: Map<'_>, tile: Tile) -> Option<u32> {
        if self.is_fresh(map) && map.contains(tile) { self.label(tile) } else { None }
    }

    /// Whether there is a path. `None` if only a search can tell: they are stale, or `from` is in a wall.
    #[inline]
    pub fn connects(&self, map: Map<'_>, from: Tile, to: Tile) -> Option<bool> {
        Some(Some(self.region(map, from)?) == self.region(map, to))
    }

    /// The region of a tile on the map, when they are known to be fresh.
    #[inline]
    pub(in crate::grid) fn label(&self, tile: Tile) -> Option<u32> {
        let (mut block, word) = (Carver::new(self.block.as_ref()), self.config.word_of(tile));
        let bits: u64 = *block.take(self.config.map_words()).get(word)?;
        let first: u32 = *block.take(self.config.map_words()).get(word)?;
        let run = (bits >> (tile.x % 64) & 1 != 0).then(|| run_at(bits, first, u32::from(tile.x % 64)))?;
        block.take(self.config.most_runs()).get(run as usize).copied()
    }

    pub(in crate::grid) fn view(&self) -> Regions<&[u64]> {
        self.with_block(self.block.as_ref())
    }

    pub(in crate::grid) fn check(&self, map: Map<'_>, walker: Walker) -> Result<(), Error> {
        map.check_walker(walker)?;
        if self.is_sized_for(map) && walker == self.config.walker { Ok(()) } else { Err(Error::WrongMap) }
    }

    fn is_sized_for(&self, map: Map<'_>) -> bool {
        (self.config.width, self.config.height) == (map.width(), map.height())
    }

    fn is_complete(&self) -> bool {
        self.progress.next.y == self.config.height && self.progress.numbered == self.progress.runs
    }

    /// Whether an edit of `area` is sure to have left alone every word read so far.
    fn survives(&self, map: Map<'_>, area: Rect) -> bool {
        let read = Rect::new(0, 0, map.width(), self.progress.next.y + 1).intersection(map.config().bounds());
        let area = area.grown(u16::from(self.config.walker.size) - 1).intersection(read);
        let words = Rect::new(area.x / 64, area.y, area.right().div_ceil(64) - area.x / 64, area.height);
        let is_same = |first: Tile| {
            let word = self.config.word_of(first);
            word >= self.config.word_of(self.progress.next)
                || self.block.as_ref().get(word) == Some(&map.fitting(first, self.config.walker))
        };
        usize::from(words.width) * usize::from(words.height) <= MOST_COMPARED
            && words.tiles().all(|word| is_same(Tile::new(word.x * 64, word.y)))
    }
}

impl<B: AsRef<[u64]> + AsMut<[u64]>> Regions<B> {
    /// The fresh regions of `map`, in a block of their own, such as a `Vec<u64>`.
    ///
    /// # Errors
    /// If the walker is unknown to the map.
    pub fn of(map: Map<'_>, walker: Walker) -> Result<Self, Error>
    where
        B: FromIterator<u64>,
    {
        let config = RegionsConfig::new(map.config(), walker);
        let mut regions = Self::new_in(config, allocate(config.words())?)?;
        regions.repair(map, u64::MAX)?;
        Ok(regions)
    }

    /// Stale regions in a block of at least [`RegionsConfig::words`] words, with any contents.
    ///
    /// # Errors
    /// [`Error::BlockTooSmall`].
    pub fn new_in(config: RegionsConfig, block: B) -> Result<Self, Error> {
        check_block(block.as_ref(), config.words())?;
        Ok(Self { config, progress: Progress::NEW, block })
    }

    /// Works towards freshness for about `budget` units, and says whether they are now fresh. A unit is 64 tiles read,
    /// or a run of floor joined, or 16 runs numbered.
    ///
    /// A small edit that leaves the walker fitting where it did costs next to nothing. Any other starts the work again,
    /// as does another map.
    ///
    /// # Errors
    /// If the map is of another size, or does not know the walker.
    pub fn repair(&mut self, map: Map<'_>, mut budget: u64) -> Result<bool, Error> {
        self.check(map, self.config.walker)?;
        let edits = map.edits_after(self.progress.stamp);
        if !edits.is_some_and(|mut edits| edits.all(|edit| self.survives(map, edit.area))) {
            self.progress = Progress::NEW;
        }
        self.progress.stamp = map.stamp();

        let (config, mut block) = (self.config, CarverMut::new(self.block.as_mut()));
        let (bits, firsts) = (block.take(config.map_words()), block.take(config.map_words()));
        let mut forest = Forest { config, bits, firsts, parents: block.take(config.most_runs()) };
        let mut progress = self.progress;
        while budget > 0 && progress.next.y < config.height {
            let Tile { x, y } = progress.next;
            let runs = forest.read(map, progress.next, progress.runs).unwrap_or(0);
            progress.runs += runs;
            progress.next = if x + 64 < config.width { Tile::new(x + 64, y) } else { Tile::new(0, y + 1) };
            budget = budget.saturating_sub(1 + u64::from(runs));
        }
        let end = u64::from(progress.numbered).saturating_add(budget.saturating_mul(16)).min(progress.runs.into());
        for run in progress.numbered..end as u32 {
            forest.number(run, &mut progress.regions);
        }
        self.progress = Progress { numbered: end as u32, ..progress };
        Ok(self.is_complete())
    }
}

/// The first bit of each run.
#[inline]
const fn starts(bits: u64) -> u64 {
    bits & !(bits << 1)
}

/// The run that holds bit `at` of a word whose first run is `first`.
#[inline]
const fn run_at(bits: u64, first: u32, at: u32) -> u32 {
    first.wrapping_add((starts(bits) << (63 - at)).count_ones()).wrapping_sub(1)
}

struct Forest<'a> {
    config: RegionsConfig,
    /// For each word, where the walker fits.
    bits: &'a mut [u64],
    /// For each word, its first run.
    firsts: &'a mut [u32],
    /// For each run, an earlier run of its region or else itself; once numbered, its region.
    parents: &'a mut [u32],
}

impl Forest<'_> {
    /// Reads the word that starts at `tile`, numbers its runs from `first`, joins them, and returns how many there are.
    #[inline]
    fn read(&mut self, map: Map<'_>, tile: Tile, first: u32) -> Option<u32> {
        let (word, bits) = (self.config.word_of(tile), map.fitting(tile, self.config.walker));
        let runs = starts(bits).count_ones();
        (*self.bits.get_mut(word)?, *self.firsts.get_mut(word)?) = (bits, first);
        for (parent, run) in self.parents.get_mut(first as usize..(first + runs) as usize)?.iter_mut().zip(first..) {
            *parent = run;
        }
        let (has_west, has_east) = (tile.x > 0, tile.x + 64 < self.config.width);
        if has_west {
            self.join_words(word, word - 1, -63);
        }
        let Some(above) = word.checked_sub(self.config.row_words()) else { return Some(runs) };
        self.join_words(word, above, 0);
        // Under any other rule, a diagonal step has a way round by two straight ones.
        if map.rules().diagonals && map.rules().corners == Corners::CutAny {
            self.join_words(word, above, 1);
            self.join_words(word, above, -1);
            if has_west {
                self.join_words(word, above - 1, -63);
            }
            if has_east {
                self.join_words(word, above + 1, 63);
            }
        }
        Some(runs)
    }

    /// Joins each bit of `word` to the bit of `other` that is `shift` places lower.
    #[inline(always)]
    fn join_words(&mut self, word: usize, other: usize, shift: i32) -> Option<()> {
        let (bits, first) = (*self.bits.get(word)?, *self.firsts.get(word)?);
        let (other_bits, other_first) = (*self.bits.get(other)?, *self.firsts.get(other)?);
        let mut contacts = starts(bits & if shift < 0 { other_bits >> -shift } else { other_bits << shift });
        while contacts != 0 {
            let at = contacts.trailing_zeros();
            let one = self.root(run_at(bits, first, at))?;
            let another = self.root(run_at(other_bits, other_first, at.wrapping_add_signed(-shift)))?;
            *self.parents.get_mut(one.max(another) as usize)? = one.min(another);
            contacts &= contacts - 1;
        }
        Some(())
    }

    /// The earliest run of a tree, halving the way there.
    #[inline]
    fn root(&mut self, mut run: u32) -> Option<u32> {
        loop {
            let parent = *self.parents.get(run as usize)?;
            let grandparent = *self.parents.get(parent as usize)?;
            if grandparent >= parent {
                return Some(parent);
            }
            *self.parents.get_mut(run as usize)? = grandparent;
            run = grandparent;
        }
    }

    /// Gives a run its region. Every earlier run has its own already.
    #[inline]
    fn number(&mut self, run: u32, regions: &mut u32) -> Option<()> {
        let parent = *self.parents.get(run as usize)?;
        let region = if parent == run { *regions } else { *self.parents.get(parent as usize)? };
        *regions += u32::from(parent == run);
        *self.parents.get_mut(run as usize)? = region;
        Some(())
    }
}

impl Map<'_> {
    /// Whether a known `walker` fits on each of the 64 tiles from `first` eastward, `first` in the lowest bit.
    #[inline]
    pub(super) fn fitting(self, first: Tile, walker: Walker) -> u64 {
        let open = self.open_rows(walker.class);
        if walker.size == 1 {
            return open.word(first);
        }
        Rect::square(first, walker.size.into()).tiles().fold(u64::MAX, |bits, tile| bits & open.word(tile))
    }
}
