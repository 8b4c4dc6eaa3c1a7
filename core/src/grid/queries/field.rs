//! Distance fields, flow fields and movement ranges.

use super::field_store::{FieldStore, Mark};
use super::flood::Spread;
use super::{Flood, Zone};
use crate::Error;
use crate::grid::geometry::{Direction, Rect, Tile};
use crate::grid::map::{GridConfig, HAS_FAST, Map, Stamp};
use crate::memory::{Carver, CarverMut, allocate, check_block, total, words_for};
use crate::search::{AStar, Buckets, Cost, Frontier, Search, SearchState, Status, Unsigned, frontier_len};

/// The fixed settings of a [`Field`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct FieldConfig {
    width: u16,
    height: u16,
    frontier: usize,
    is_wide: bool,
}

impl FieldConfig {
    /// For any flood on a map of the size of `grid`, in 14 bytes a tile. Its 32-bit costs hold 1.8 million straight
    /// steps at weight 1, or 7,000 at weight 255; beyond that a flood ends in [`Status::Overflow`].
    pub const fn new(grid: GridConfig) -> Self {
        Self { width: grid.width, height: grid.height, frontier: frontier_len(grid.tiles()), is_wide: false }
    }

    /// With 64-bit costs, which never overflow, in 27 bytes a tile.
    #[must_use]
    pub const fn wide(self) -> Self {
        Self { is_wide: true, ..self }
    }

    /// In 5 bytes a tile and 8 an entry. A flood whose edge outgrows the entries ends in [`Status::OutOfRoom`].
    #[must_use]
    pub const fn with_frontier(self, entries: u32) -> Self {
        Self { frontier: entries as usize, ..self }
    }

    /// The length of the block that a field needs.
    pub const fn words(self) -> usize {
        let costs = if self.is_wide { self.tiles() } else { words_for::<u32>(self.tiles()) };
        total(&[words_for::<u8>(self.tiles()), costs, self.frontier.saturating_mul(1 + self.is_wide as usize)])
    }

    const fn tiles(self) -> usize {
        self.width as usize * self.height as usize
    }
}

/// For each tile, the cost between it and the nearest source, and the step toward that source, in a block `B`.
///
/// It fills outward, and each tile that can be read is final, even between slices. The time taken goes with the area
/// covered, so a short movement range is quick on any map.
///
/// ```
/// use giveway::grid::{Direction, Field, Flood, Grid, GridConfig, Tile};
///
/// let grid = Grid::<Vec<u64>>::new(GridConfig::new(16, 16))?;
/// let map = grid.map();
/// let mut field = Field::<Vec<u64>>::of(map, Flood::toward(&[Tile::new(0, 0), Tile::new(15, 0)]))?;
/// assert_eq!(field.cost((12, 0)), Some(map.cost_of(3)));
/// assert_eq!(field.direction((12, 0)), Some(Direction::East));
///
/// field.fill(map, Flood::out_of((8, 8)).within(map.cost_of(2)))?;
/// assert_eq!(field.tiles().count(), 13);
/// # Ok::<(), giveway::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Field<B> {
    config: FieldConfig,
    stage: Stage,
    status: Status,
    stamp: Stamp,
    search: SearchState,
    /// A bounding box of every tile that may have a mark.
    touched: Zone,
    block: B,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Stage {
    /// Wiping the marks of the flood before.
    Wipe,
    /// Entering the sources, of which this row of this area is next.
    Seed {
        area: usize,
        row: u16,
    },
    Spread,
}

/// Wiping this many tiles, or looking at this many for sources, takes about as long as an expansion.
const WIPED_PER_WORK: u64 = 1024;
const SEEDED_PER_WORK: u64 = 4;

impl<B: AsRef<[u64]>> Field<B> {
    /// How the flood stands. [`Status::Found`] means that it is complete.
    pub const fn status(&self) -> Status {
        self.status
    }

    /// Whether it is complete, and `map` is the one that it began on, with no edit since.
    pub fn is_fresh(&self, map: Map<'_>) -> bool {
        self.status == Status::Found && self.stamp == map.stamp()
    }

    /// The cost between `tile` and the nearest source. `None` if the flood has not covered it.
    #[inline]
    pub fn cost(&self, tile: impl Into<Tile>) -> Option<u64> {
        let (index, _) = self.find(tile.into())?;
        let costs = self.block.as_ref().get(words_for::<u8>(self.config.tiles())..)?;
        if self.config.is_wide {
            costs.get(index).copied()
        } else {
            bytemuck::must_cast_slice::<_, u32>(costs).get(index).map(|&cost| cost.into())
        }
    }

    /// The first step from `tile` along a cheapest path to its source. `None` on a source, or if it is not covered.
    #[inline]
    pub fn direction(&self, tile: impl Into<Tile>) -> Option<Direction> {
        self.find(tile.into())?.1.direction()
    }

    /// The tiles from `tile` to its source, or none. After [`Flood::out_of`] that is the path to `tile`, backwards.
    pub fn trail(&self, tile: impl Into<Tile>) -> impl Iterator<Item = Tile> {
        let first = Some(tile.into()).filter(|&tile| self.find(tile).is_some());
        core::iter::successors(first, |&tile| Some(tile.step(self.direction(tile)?)))
    }

    /// Every tile that is covered, with its cost, row by row.
    pub fn tiles(&self) -> impl Iterator<Item = (Tile, u64)> {
        self.touched.rect().tiles().filter_map(|tile| Some((tile, self.cost(tile)?)))
    }

    /// The index and the mark of a tile that is covered.
    #[inline]
    fn find(&self, tile: Tile) -> Option<(usize, Mark)> {
        if self.stage != Stage::Spread || tile.x >= self.config.width || tile.y >= self.config.height {
            return None;
        }
        let index = usize::from(tile.y) * usize::from(self.config.width) + usize::from(tile.x);
        let mark = Mark(*Carver::new(self.block.as_ref()).take(self.config.tiles()).get(index)?);
        mark.is_closed().then_some((index, mark))
    }

    fn is_sized_for(&self, map: Map<'_>) -> bool {
        (self.config.width, self.config.height) == (map.width(), map.height())
    }
}

impl<B: AsRef<[u64]> + AsMut<[u64]>> Field<B> {
    /// The complete field of `flood`, in a block of its own, such as a `Vec<u64>`. Its costs are wide if they have to be.
    ///
    /// # Errors
    /// As [`begin`](Self::begin).
    pub fn of(map: Map<'_>, flood: Flood<'_>) -> Result<Self, Error>
    where
        B: FromIterator<u64>,
    {
        let mut field = Self::new(FieldConfig::new(map.config()))?;
        if field.fill(map, flood)? == Status::Overflow {
            field = Self::new(field.config.wide())?;
            field.fill(map, flood)?;
        }
        Ok(field)
    }

    /// An empty field in a block of its own, such as a `Vec<u64>`.
    ///
    /// # Errors
    /// [`Error::TooLarge`].
    pub fn new(config: FieldConfig) -> Result<Self, Error>
    where
        B: FromIterator<u64>,
    {
        Self::new_in(config, allocate(config.words())?)
    }

    /// An empty field in a block of at least [`FieldConfig::words`] words, with any contents.
    ///
    /// # Errors
    /// [`Error::BlockTooSmall`].
    pub fn new_in(config: FieldConfig, block: B) -> Result<Self, Error> {
        check_block(block.as_ref(), config.words())?;
        let touched = Zone::touching(Rect::new(0, 0, config.width, config.height), Default::default());
        Ok(Self {
            config,
            stage: Stage::Wipe,
            status: Status::Idle,
            stamp: Stamp::NONE,
            search: SearchState::new(),
            touched,
            block,
        })
    }

    /// Runs `flood` in one call.
    ///
    /// # Errors
    /// As [`begin`](Self::begin).
    pub fn fill(&mut self, map: Map<'_>, flood: Flood<'_>) -> Result<Status, Error> {
        self.begin(map, flood)?;
        Ok(self.resume(map, flood, u64::MAX))
    }

    /// Empties the field and sets up `flood`, which the first [`resume`](Self::resume) starts.
    ///
    /// # Errors
    /// If a source is off the map, the walker is unknown to it, or it is not of the size that the field was made for.
    pub fn begin(&mut self, map: Map<'_>, flood: Flood<'_>) -> Result<(), Error> {
        map.check_walker(flood.walker)?;
        flood.sources.check(map)?;
        if !self.is_sized_for(map) {
            return Err(Error::WrongMap);
        }
        (self.stage, self.status) = (Stage::Wipe, Status::InProgress);
        (self.stamp, self.search) = (map.stamp(), SearchState::new());
        Ok(())
    }

    /// Spreads the same `flood` over about `budget` more tiles. Gives [`Status::Changed`] if the map was edited,
    /// or is another one.
    pub fn resume(&mut self, map: Map<'_>, flood: Flood<'_>, budget: u64) -> Status {
        if self.status == Status::InProgress {
            self.status = if self.stamp != map.stamp() || !self.is_sized_for(map) {
                Status::Changed
            } else if self.config.is_wide {
                self.advance::<u64>(map, &flood, budget)
            } else {
                self.advance::<u32>(map, &flood, budget)
            };
        }
        self.status
    }

    /// Wipes touched rows from the top, and returns the budget that is left.
    fn wipe(&mut self, mut budget: u64) -> u64 {
        let marks: &mut [u8] = CarverMut::new(self.block.as_mut()).take(self.config.tiles());
        while self.stage == Stage::Wipe && budget > 0 {
            let area = self.touched.rect();
            if area.height == 0 {
                (self.touched, self.stage) = (Zone::EMPTY, Stage::Seed { area: 0, row: 0 });
                break;
            }
            let start = usize::from(area.y) * usize::from(self.config.width) + usize::from(area.x);
            marks.get_mut(start..start + usize::from(area.width)).unwrap_or_default().fill(0);
            self.touched.first.y += 1;
            budget = budget.saturating_sub(1 + u64::from(area.width) / WIPED_PER_WORK);
        }
        budget
    }

    fn advance<C: Cost<Bits = C> + Unsigned>(&mut self, map: Map<'_>, flood: &Flood<'_>, budget: u64) -> Status {
        let budget = self.wipe(budget);
        let (config, mut block) = (self.config, CarverMut::new(self.block.as_mut()));
        let (marks, costs) = (block.take(config.tiles()), block.take(config.tiles()));
        let limit = C::clamped(flood.limit);
        let store = FieldStore { width: config.width, limit, touched: &mut self.touched, marks, costs };
        let front: &mut [u64] = block.take(words_for::<[C; 2]>(config.frontier));
        // Buckets take most of the capacity that the heap can do without.
        let spare = config.frontier.saturating_sub(config.tiles()) / 4 * 3;
        let depth = Buckets::<[C; 2]>::depth_within(words_for::<[C; 2]>(spare)).filter(|&depth| HAS_FAST && depth > 0);
        let (mut front, width) = (CarverMut::new(front), map.flood_width(flood.walker.class));
        let status = match depth {
            None => self.stage.advance(
                Search::new(&mut self.search, store, front.take(config.frontier)),
                map,
                flood,
                budget,
            ),
            Some(depth) => {
                Buckets::carve(&mut front, config.frontier - spare, depth, width).map_or(Status::OutOfRoom, |buckets| {
                    self.stage.advance(Search::with_frontier(&mut self.search, store, buckets), map, flood, budget)
                })
            }
        };
        match status {
            Status::Idle | Status::Unreachable => Status::Found,
            Status::Overflow if limit < C::MAX => Status::Found,
            status => status,
        }
    }
}

impl Stage {
    /// Enters the sources, and spreads from them.
    #[inline(always)]
    fn advance<'a, C: Cost<Bits = C> + Unsigned>(
        &mut self,
        mut search: Search<'_, FieldStore<'a, C>, AStar, impl Frontier<FieldStore<'a, C>>>,
        map: Map<'_>,
        flood: &Flood<'_>,
        mut budget: u64,
    ) -> Status {
        let spread = Spread::new(map, *flood);
        while let (Self::Seed { area, row }, 1..) = (*self, budget) {
            let Some(Rect { x, y, width, height }) = flood.sources.area(area, map, flood.walker) else {
                *self = Self::Spread;
                break;
            };
            for tile in Rect::new(x, y.saturating_add(row), width, 1).tiles().filter(|&tile| flood.is_source(map, tile))
            {
                match search.state().status() {
                    Status::Idle => search.begin(&spread, tile),
                    _ => search.add_start(&spread, tile, C::ZERO),
                }
            }
            *self = if row + 1 < height {
                Self::Seed { area, row: row + 1 }
            } else {
                Self::Seed { area: area + 1, row: 0 }
            };
            budget = budget.saturating_sub(1 + u64::from(width) / SEEDED_PER_WORK);
        }
        if *self == Self::Spread { search.resume(&spread, budget) } else { Status::InProgress }
    }
}
