//! Building and repairing the index, a slice at a time. Both only ever lower distances, by Dijkstra's algorithm.

use core::cell::Cell;

use bytemuck::{Pod, Zeroable};

use super::{Distances, FAR, Header, LANDMARKS, discard, length};
use crate::grid::geometry::{BitRows, Direction, Rect, Rules, Tile, TileNumbers};
use crate::grid::map::view::Weights;
use crate::grid::map::{Grid, GridConfig, Map};
use crate::memory::{CarverMut, prefetch};
use crate::search::{
    Buckets, Full, Lattice, Numbering, Problem, Reached, Revisit, Search, SearchState, Status, Store, UniformCost,
};

/// So many tiles are wiped or passed over in about the time of an expansion.
const TILES_PER_WORK: usize = 16;

/// So many tiles round an edit start one flood.
const SEEDS: usize = 16;

/// A tile, and its distance.
type Entry = [u32; 2];

/// The frontier's heap and bucket depth, which bring the index to just under 32 bytes a tile.
const fn frontier_shape(config: GridConfig) -> (usize, u16) {
    let depth = config.tiles() / 512;
    (config.tiles() / 3 + 2 * SEEDS, if depth < 1 << 15 { depth as u16 } else { 1 << 15 })
}

pub(super) const fn frontier_words(config: GridConfig) -> usize {
    let (heap, depth) = frontier_shape(config);
    Buckets::<Entry>::words(heap, depth)
}

/// What is left to do. All zeroes is the beginning of a build.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Task {
    stage: u32,
    /// The number of the next tile to wipe or survey, or to start from within an edit's area.
    cursor: u32,
    /// The landmark whose distances are being lowered.
    landmark: u32,
    is_flooding: u32,
    /// The tile of this flood that is farthest from all landmarks so far, and how far. It becomes the next one.
    remotest: Tile,
    remoteness: u32,
    /// The work of the build, and of repairs since the index was last ready.
    build_work: u64,
    repair_work: u64,
}

impl Task {
    const WIPE: u32 = 0;
    /// Looking for a part of the map that has no landmarks yet.
    const SURVEY: u32 = 1;
    const BUILT: u32 = 2;
    /// The frontier overflowed, as only a contrived map makes it. The next edit that eases the map brings another try.
    const ABANDONED: u32 = 3;

    #[inline]
    pub const fn is_built(&self) -> bool {
        self.stage == Self::BUILT
    }
}

impl<B: AsRef<[u64]> + AsMut<[u64]>> Grid<B> {
    /// Builds or repairs the [index](GridConfig::with_index) with about `budget` units of work, each as long as a
    /// search's. Says whether nothing is left to do, which costs next to nothing to find out: call it every frame.
    ///
    /// Searches use the index only while it is sure to be right, so paths are shortest whenever this is called. Walls and
    /// dearer weights leave it in use. Opening or cheapening a tile sets it aside until this has repaired it. A build
    /// takes about seven units for each open tile.
    ///
    /// ```
    /// use giveway::{Grid, GridConfig, Tile};
    ///
    /// let mut grid = Grid::<Vec<u64>>::new(GridConfig::new(64, 64).with_index())?;
    /// grid.set_wall(Tile::new(5, 5), true)?;
    /// while !grid.update_index(10_000) {
    ///     // The rest of the frame.
    /// }
    /// assert!(grid.map().is_indexed());
    ///
    /// grid.set_wall(Tile::new(5, 5), false)?;
    /// assert!(!grid.map().is_indexed());
    /// assert!(grid.update_index(1000) && grid.map().is_indexed());
    /// # Ok::<(), giveway::Error>(())
    /// ```
    pub fn update_index(&mut self, budget: u64) -> bool {
        let layout = &self.layout;
        let parts = self.block.as_mut().split_at_mut_checked(layout.index).filter(|_| layout.config.has_index());
        let Some((block, index)) = parts else { return true };
        let mut parts = CarverMut::new(index);
        let Some(header) = parts.take(1).first_mut() else { return true };
        let (distances, frontier) = (parts.take(layout.config.tiles()), parts.take(frontier_words(layout.config)));
        Builder { map: Map { layout, block }, header, distances, frontier }.advance(budget)
    }

    /// Starts the index afresh. After many walls have been built, it is still right but helps less.
    pub fn discard_index(&mut self) {
        if self.layout.config.has_index() {
            discard(&self.layout, self.block.as_mut());
        }
    }
}

struct Builder<'a> {
    map: Map<'a>,
    header: &'a mut Header,
    distances: &'a mut [Distances],
    frontier: &'a mut [u64],
}

impl Builder<'_> {
    fn advance(&mut self, mut budget: u64) -> bool {
        while !self.is_done() && budget > 0 {
            let Task { stage, is_flooding, .. } = self.header.task;
            let work = match stage {
                Task::WIPE => self.wipe(budget),
                Task::SURVEY | Task::BUILT if is_flooding != 0 => self.flood(None, budget),
                Task::SURVEY => self.survey(budget),
                Task::BUILT => self.repair(budget),
                _ => self.start_over(),
            };
            let task = &mut self.header.task;
            *(if stage == Task::BUILT { &mut task.repair_work } else { &mut task.build_work }) += work;
            budget = budget.saturating_sub(work);
        }
        if self.header.is_ready() {
            self.header.task.repair_work = 0;
        }
        self.is_done()
    }

    fn is_done(&self) -> bool {
        self.header.task.stage >= Task::BUILT && self.header.is_repaired()
    }

    fn start_over(&mut self) -> u64 {
        *self.header = Header::zeroed();
        1
    }

    /// The numbers of the tiles from the cursor on that `budget` covers.
    fn span(&self, budget: u64) -> core::ops::Range<usize> {
        let (start, tiles) = (self.header.task.cursor as usize, self.distances.len());
        start..tiles.min(start.saturating_add((budget.min(tiles as u64) as usize).saturating_mul(TILES_PER_WORK)))
    }

    fn wipe(&mut self, budget: u64) -> u64 {
        let span = self.span(budget);
        self.distances.get_mut(span.clone()).unwrap_or_default().fill([FAR; LANDMARKS]);
        self.header.task.cursor = span.end as u32;
        if span.end == self.distances.len() {
            (self.header.task.stage, self.header.task.cursor) = (Task::SURVEY, 0);
            (self.header.eased, self.header.repaired) = (self.map.version(), self.map.version());
        }
        (span.len() / TILES_PER_WORK).max(1) as u64
    }

    /// Places the next landmark. Each part of the map gets its first on its top edge, then ever the remotest tile.
    fn survey(&mut self, budget: u64) -> u64 {
        if self.header.task.landmark > 0 {
            return self.flood(Some(Seeds::Landmark(self.header.task.remotest)), budget);
        }
        let (span, open) = (self.span(budget), self.map.open_rows(0));
        let tile = |number| TileNumbers { width: self.map.width() }.node(number);
        let is_new = |&number: &usize| matches!(self.distances.get(number), Some([FAR, ..])) && open.get(tile(number));
        let found = span.clone().find(is_new);
        let end = found.unwrap_or(span.end);
        self.header.task.cursor = end as u32;
        if end == self.distances.len() {
            (self.header.task.stage, self.header.task.cursor) = (Task::BUILT, 0);
        }
        let work = 1 + (end.saturating_sub(span.start) / TILES_PER_WORK) as u64;
        work + found.map(tile).map_or(0, |tile| self.flood(Some(Seeds::Landmark(tile)), budget.saturating_sub(work)))
    }

    /// Floods from the next few tiles round the oldest edit that is not yet allowed for.
    fn repair(&mut self, budget: u64) -> u64 {
        let Task { cursor, build_work, repair_work, .. } = self.header.task;
        let edit = self.map.edits_since(self.header.repaired).and_then(|mut edits| edits.next());
        let Some(edit) = edit.filter(|_| repair_work <= build_work) else { return self.start_over() };
        let area = edit.area.grown(1).intersection(self.map.config().bounds());
        let tiles = if edit.eased { u32::from(area.width) * u32::from(area.height) } else { 0 };
        if tiles as usize > SEEDS.max(self.distances.len() / 8) {
            self.start_over()
        } else if cursor < tiles {
            self.flood(Some(Seeds::Area(area, cursor as usize)), budget)
        } else {
            (self.header.repaired, self.header.task.cursor) = (self.header.repaired.wrapping_add(1), 0);
            1
        }
    }

    /// Begins a flood from `seeds`, or goes on with the one under way.
    fn flood(&mut self, seeds: Option<Seeds>, budget: u64) -> u64 {
        let (map, task) = (self.map, &mut self.header.task);
        let (heap, depth) = frontier_shape(map.config());
        let Some(buckets) = Buckets::carve(&mut CarverMut::new(self.frontier), heap, depth, map.flood_width(0)) else {
            return self.start_over();
        };
        let numbers = TileNumbers { width: map.width() };
        let distances = Cell::from_mut(&mut *self.distances).as_slice_of_cells();
        let plane = Plane { distances, numbers, landmark: task.landmark as usize % LANDMARKS };
        let remotest = Cell::new((if seeds.is_some() { 0 } else { task.remoteness }, task.remotest));
        let spread = Spread { plane, open: map.open_rows(0), weights: map.weights(0), rules: map.rules(), remotest };

        let mut state = SearchState::RESUMED;
        let mut search = Search::with_frontier(&mut state, plane, buckets).ordered(UniformCost);
        if seeds.is_some() {
            search.begin_empty(&spread);
        }
        match seeds {
            Some(Seeds::Landmark(tile)) => search.add_start(&spread, tile, 0),
            Some(Seeds::Area(area, first)) => {
                let within = (first..first + SEEDS).map(|number| TileNumbers { width: area.width }.node(number));
                let tiles = within.map(|tile| Tile::new(area.x.wrapping_add(tile.x), area.y.wrapping_add(tile.y)));
                for tile in tiles.filter(|&tile| area.contains(tile) && spread.open.get(tile)) {
                    search.add_start(&spread, tile, plane.get(tile));
                }
            }
            None => {}
        }
        let status = search.resume(&spread, budget);

        (task.remoteness, task.remotest) = spread.remotest.get();
        task.is_flooding = (status == Status::InProgress).into();
        match status {
            Status::InProgress => {}
            Status::OutOfRoom => (task.stage, self.header.repaired) = (Task::ABANDONED, map.version()),
            _ if task.landmark as usize + 1 < LANDMARKS => task.landmark += 1,
            _ => (task.landmark, task.cursor) = (0, task.cursor + if task.is_built() { SEEDS as u32 } else { 1 }),
        }
        1 + state.work()
    }
}

#[derive(Clone, Copy)]
enum Seeds {
    Landmark(Tile),
    /// The tiles of an area from this one on, at the distances that they have.
    Area(Rect, usize),
}

/// The distances from one landmark, as the store of a search. A tile is open while the frontier has an entry with its
/// present distance, which each distance gets only once.
#[derive(Clone, Copy)]
struct Plane<'a> {
    distances: &'a [Cell<Distances>],
    numbers: TileNumbers,
    landmark: usize,
}

impl<'a> Plane<'a> {
    #[inline(always)]
    fn all(&self, number: usize) -> Option<&'a [Cell<u32>]> {
        let distances: &Cell<[u32]> = self.distances.get(number)?;
        Some(distances.as_slice_of_cells())
    }

    #[inline(always)]
    fn get(&self, tile: Tile) -> u32 {
        self.at(self.numbers.number(tile))
    }

    #[inline(always)]
    fn at(&self, number: usize) -> u32 {
        self.all(number).and_then(|all| all.get(self.landmark)).map_or(0, Cell::get)
    }
}

impl Store for Plane<'_> {
    type Node = Tile;
    type Cost = u32;
    type Entry = Entry;

    fn clear(&mut self) {}

    fn mark(&self) -> u32 {
        0
    }

    fn restore(&mut self, _mark: u32) {}

    #[inline(always)]
    fn offer(
        &mut self,
        tile: Tile,
        cost: u32,
        _: Option<Reached<Tile, u32>>,
        _: Revisit,
    ) -> Result<Option<Entry>, Full> {
        self.all(self.numbers.number(tile)).and_then(|all| all.get(self.landmark)).ok_or(Full)?.set(cost);
        Ok(Some([tile.bits(), 0]))
    }

    #[inline(always)]
    fn read(&self, [id, cost]: Entry) -> Option<Reached<Tile, u32>> {
        Some(Reached { id, node: Tile::from_bits(id), cost })
    }

    #[inline(always)]
    fn close(&mut self, [id, cost]: Entry) -> bool {
        self.get(Tile::from_bits(id)) == cost
    }

    fn reopen(&mut self, _entry: Entry) {}

    fn is_closed(&self, _id: u32) -> bool {
        false
    }

    fn find(&self, tile: Tile) -> Option<u32> {
        Some(tile.bits())
    }

    fn ids(&self) -> impl Iterator<Item = u32> {
        core::iter::empty()
    }

    fn node(&self, id: u32) -> Option<Tile> {
        Some(Tile::from_bits(id))
    }

    fn cost(&self, id: u32) -> Option<u32> {
        Some(self.get(Tile::from_bits(id)))
    }

    fn parent(&self, _id: u32) -> Option<u32> {
        None
    }
}

/// The steps that lower a distance.
struct Spread<'a> {
    plane: Plane<'a>,
    open: BitRows<'a>,
    weights: Weights<'a>,
    rules: Rules,
    remotest: Cell<(u32, Tile)>,
}

impl Problem for Spread<'_> {
    type Node = Tile;
    type Cost = u32;

    #[inline(always)]
    fn is_destination(&self, _tile: Tile) -> bool {
        false
    }

    #[inline(always)]
    fn prefetch(&self, _next: Tile, later: Tile) {
        let (number, width) = (self.plane.numbers.number(later), usize::from(self.plane.numbers.width));
        for middle in [number.wrapping_sub(width), number, number + width] {
            prefetch(self.plane.distances, middle.wrapping_sub(1));
            prefetch(self.plane.distances, middle.wrapping_add(1));
        }
    }

    #[inline(always)]
    fn successors(&self, tile: Tile, _parent: Option<Tile>, mut visit: impl FnMut(Tile, u32)) {
        let (number, width) = (self.plane.numbers.number(tile), usize::from(self.plane.numbers.width));
        let remoteness = self.plane.all(number).unwrap_or_default().iter().map(Cell::get).fold(FAR, u32::min);
        if remoteness >= self.remotest.get().0 {
            self.remotest.set((remoteness, tile));
        }
        let (distance, weight) = (self.plane.at(number), self.weights.of(tile));
        let is_even = self.weights.is_even_around(tile);
        let length = |way: Direction| match self.rules.step_cost(way) {
            step if is_even => step * weight,
            step => length(self.rules.straight(), step, weight, self.weights.of(tile.step(way))),
        };
        // Asking about all eight without a branch is quicker than guessing which will be lowered.
        let lowers = |way: Direction| {
            let (dx, dy) = way.offset();
            let next = number.wrapping_add_signed(isize::from(dx) + isize::from(dy) * width as isize);
            u8::from(distance.saturating_add(length(way)) < self.plane.at(next)) << way.index()
        };
        // A loop is not unrolled, and takes a third longer.
        let [a, b, c, d, e, f, g, h] = Direction::ALL;
        let lowered = lowers(a) | lowers(b) | lowers(c) | lowers(d) | lowers(e) | lowers(f) | lowers(g) | lowers(h);
        for way in Direction::each(lowered & self.rules.moves(self.open.around(tile))) {
            visit(tile.step(way), length(way));
        }
    }
}
