//! Running a query in a borrowed block: choosing the method, carving the memory, and writing out the path.

use super::path::write_turns;
use super::{Delegate, FinderConfig, Map, MoveTo, Path, Query, Rect, Steps, Tile, TileNumbers, Walker};
use crate::Error;
use crate::memory::{Carver, CarverMut, words_for};
use crate::search::{ByNumber, Compact, Cost, Dense, Problem, Search, SearchState, Status, Store, Unsigned};

/// All of a [`Finder`](super::Finder) but its block, for keeping a finder inside other memory.
///
/// Each call borrows a block of [`FinderConfig::words`] words. Its contents do not matter when a search begins, and must
/// be left alone from then until the path has been read. The methods are those of `Finder`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FinderState {
    config: FinderConfig,
    query: Query,
    search: SearchState,
    status: Status,
    /// Whether 32-bit costs overflowed, so that the search began again with 64.
    wide: bool,
    /// The expansions and the work of the attempt that overflowed.
    abandoned: (u64, u64),
    /// The map's width and height.
    size: (u16, u16),
    turns: u32,
    cost: u64,
}

impl FinderState {
    /// The state before any search.
    pub const fn new(config: FinderConfig) -> Self {
        Self {
            config,
            query: Query::new(Tile::new(0, 0), Tile::new(0, 0)),
            search: SearchState::new(),
            status: Status::Idle,
            wide: false,
            abandoned: (0, 0),
            size: (0, 0),
            turns: 0,
            cost: 0,
        }
    }

    /// See [`Finder::begin`](super::Finder::begin).
    ///
    /// # Errors
    /// As there.
    #[inline]
    pub fn begin(&mut self, map: Map<'_>, query: Query) -> Result<(), Error> {
        if !map.contains(query.goal) {
            return Err(Error::OffMap);
        }
        self.begin_with(map, query.start, query.walker)?;
        self.query = query;
        Ok(())
    }

    /// See [`Finder::begin_with`](super::Finder::begin_with).
    ///
    /// # Errors
    /// As there.
    #[inline]
    pub fn begin_with(&mut self, map: Map<'_>, start: Tile, walker: Walker) -> Result<(), Error> {
        map.check_walker(walker)?;
        if !map.covers(Rect::square(start, walker.size.into())) {
            return Err(Error::OffMap);
        }
        if map.config().tiles() > self.config.tiles as usize {
            return Err(Error::WrongMap);
        }
        let (query, size) = (Query::new(start, start).with_walker(walker), (map.width(), map.height()));
        *self = Self { query, size, status: Status::InProgress, ..Self::new(self.config) };
        Ok(())
    }

    /// See [`Finder::resume`](super::Finder::resume).
    pub fn resume(&mut self, block: &mut [u64], map: Map<'_>, budget: u64) -> Status {
        let Query { goal, walker, .. } = self.query;
        if self.status == Status::InProgress && self.search.status() == Status::Idle && !map.fits(goal, walker) {
            self.status = Status::Unreachable;
        }
        self.resume_with(block, map, &MoveTo::new(map, goal, walker), budget)
    }

    /// See [`Finder::resume_with`](super::Finder::resume_with).
    pub fn resume_with(&mut self, block: &mut [u64], map: Map<'_>, delegate: &impl Delegate, budget: u64) -> Status {
        if !self.can_resume(map) {
            return self.status;
        }
        let (walker, limit) = (self.query.walker, self.work().saturating_add(budget));
        if self.config.is_compact() {
            self.compact(block, &Steps::new(map, walker, delegate), budget);
            return self.status;
        }
        if !self.wide {
            self.dense::<u32>(block, &Steps::new(map, walker, delegate), budget);
            if self.status == Status::Overflow {
                self.abandoned = (self.expansions(), self.work());
                (self.search, self.status, self.wide) = (SearchState::new(), Status::InProgress, true);
            }
        }
        if self.wide {
            self.dense::<u64>(block, &Steps::new(map, walker, delegate), limit.saturating_sub(self.work()));
        }
        self.status
    }

    #[inline]
    fn can_resume(&mut self, map: Map<'_>) -> bool {
        if self.status == Status::InProgress && self.size != (map.width(), map.height()) {
            self.status = Status::Changed;
        }
        self.status == Status::InProgress
    }

    #[inline(never)]
    fn compact(&mut self, block: &mut [u64], problem: &impl Problem<Node = Tile, Cost = u32>, budget: u64) {
        let mut block = CarverMut::new(block);
        let frontier = block.take(words_for::<[u32; 3]>(self.config.frontier as usize));
        let store = Compact::carve(TileNumbers { width: self.size.0 }, &mut block, self.config.tiles as usize);
        self.advance(store, frontier, problem, budget);
    }

    #[inline(never)]
    fn dense<C: Cost + Unsigned>(
        &mut self,
        block: &mut [u64],
        problem: &impl Problem<Node = Tile, Cost = C>,
        budget: u64,
    ) {
        let FinderConfig { tiles, nodes, frontier } = self.config;
        let mut block = CarverMut::new(block);
        let frontier = block.take(words_for::<[C; 2]>(frontier as usize));
        let numbers = ByNumber(TileNumbers { width: self.size.0 });
        let store: Dense<Tile, C, _> = Dense::carve(numbers, &mut block, tiles as usize, nodes as usize);
        self.advance(store, frontier, problem, budget);
    }

    /// Runs a slice of the search. A path that is found takes over the frontier's memory, at the start of the block.
    #[inline(always)]
    fn advance<C: Cost + Unsigned, S: Store<Node = Tile, Cost = C>>(
        &mut self,
        store: S,
        frontier: &mut [u64],
        problem: &impl Problem<Node = Tile, Cost = C>,
        budget: u64,
    ) {
        let mut search =
            Search::new(&mut self.search, store, CarverMut::new(frontier).take(self.config.frontier as usize));
        if search.state().status() == Status::Idle {
            search.begin(problem, self.query.start);
        }
        self.status = search.resume(problem, budget);
        if let Some(destination) = search.destination() {
            let store = search.into_store();
            match write_turns(store.trail(Some(destination.id)), bytemuck::must_cast_slice_mut(frontier)) {
                Some(turns) => (self.turns, self.cost) = (turns as u32, destination.cost.widen()),
                None => self.status = Status::OutOfRoom,
            }
        }
    }

    /// Counts effort that was spent outside this search.
    pub(super) fn charge(&mut self, expansions: u64, work: u64) {
        self.abandoned = (self.abandoned.0 + expansions, self.abandoned.1 + work);
    }

    /// Ends the query with an answer that no one search gave.
    pub(super) fn conclude(&mut self, status: Status) {
        self.status = status;
    }

    /// See [`Finder::overlook_edits`](super::Finder::overlook_edits).
    pub fn overlook_edits(&mut self, map: Map<'_>) {
        self.search.overlook_change(map.version());
        if self.status == Status::Changed {
            self.status = Status::InProgress;
        }
    }

    /// See [`Finder::path`](super::Finder::path).
    #[inline]
    pub fn path<'a>(&self, block: &'a [u64]) -> Path<'a> {
        Path::new(Carver::new(block).take(self.turns as usize), self.cost)
    }

    /// The settings.
    pub const fn config(&self) -> FinderConfig {
        self.config
    }

    /// The latest query.
    pub const fn query(&self) -> Query {
        self.query
    }

    /// How the search stands.
    pub const fn status(&self) -> Status {
        self.status
    }

    /// See [`Finder::expansions`](super::Finder::expansions).
    pub const fn expansions(&self) -> u64 {
        self.abandoned.0 + self.search.expansions()
    }

    /// See [`Finder::work`](super::Finder::work).
    pub const fn work(&self) -> u64 {
        self.abandoned.1 + self.search.work()
    }
}
