//! A query's state, apart from its block, and the compact finder's search.

use super::dense::Method;
use super::{Delegate, FinderConfig, MoveTo, Query, Steps};
use crate::Error;
use crate::grid::geometry::{Rect, Tile, TileNumbers, Walker};
use crate::grid::map::{HAS_FAST, Map};
use crate::grid::path::{Path, write_turns};
use crate::memory::{Carver, CarverMut};
use crate::search::{Compact, Problem, Search, SearchState, Status, Store};

/// All of a [`Finder`](super::Finder) but its block, for keeping a finder inside other memory.
///
/// Each call borrows a block of [`FinderConfig::words`] words. Its contents do not matter when a search begins, and must
/// be left alone from then until the path has been read. The methods are those of `Finder`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FinderState {
    pub(super) config: FinderConfig,
    pub(super) query: Query,
    pub(super) search: SearchState,
    pub(super) status: Status,
    pub(super) method: Method,
    /// Whether 32-bit costs overflowed, so that the search began again with 64.
    pub(super) wide: bool,
    /// The expansions and the work of the attempt that overflowed.
    pub(super) abandoned: (u64, u64),
    /// The map's width and height.
    pub(super) size: (u16, u16),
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
            method: Method::Undecided,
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
        if !HAS_FAST && !self.config.is_compact() {
            return Err(Error::NeedsFastFeature);
        }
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
    #[inline]
    pub fn resume(&mut self, block: &mut [u64], map: Map<'_>, budget: u64) -> Status {
        let Query { goal, walker, .. } = self.query;
        if self.can_resume(map) {
            if self.search.status() == Status::Idle && !map.fits(goal, walker) {
                self.status = Status::Unreachable;
            } else if HAS_FAST && !self.config.is_compact() {
                self.seek_goal(block, map, budget);
            } else {
                self.compact(block, &Steps::new(map, walker, &MoveTo::new(map, goal, walker)), budget);
            }
        }
        self.status
    }

    /// See [`Finder::resume_with`](super::Finder::resume_with).
    pub fn resume_with(&mut self, block: &mut [u64], map: Map<'_>, delegate: &impl Delegate, budget: u64) -> Status {
        if self.can_resume(map) {
            if HAS_FAST && !self.config.is_compact() {
                self.follow_delegate(block, map, delegate, budget);
            } else {
                self.compact(block, &Steps::new(map, self.query.walker, delegate), budget);
            }
        }
        self.status
    }

    #[inline]
    pub(super) fn can_resume(&mut self, map: Map<'_>) -> bool {
        if self.status == Status::InProgress && self.size != (map.width(), map.height()) {
            self.status = Status::Changed;
        }
        self.status == Status::InProgress
    }

    #[inline(never)]
    fn compact(&mut self, block: &mut [u64], problem: &impl Problem<Node = Tile, Cost = u32>, budget: u64) {
        let mut parts = CarverMut::new(block);
        let frontier: &mut [[u32; 3]] = parts.take(self.config.frontier as usize);
        let store = Compact::carve(TileNumbers { width: self.size.0 }, &mut parts, self.config.tiles as usize);
        let mut search = Search::new(&mut self.search, store, frontier);
        if search.state().status() == Status::Idle {
            search.begin(problem, self.query.start);
        }
        self.status = search.resume(problem, budget);
        if let Some(destination) = search.destination() {
            let store = search.into_store();
            let turns = write_turns(store.trail(Some(destination.id)), bytemuck::must_cast_slice_mut(frontier));
            self.keep_path(turns, destination.cost.into());
        }
    }

    /// Notes a path whose turning points have taken over the frontier's memory, at the start of the block.
    #[inline]
    pub(super) fn keep_path(&mut self, turns: Option<usize>, cost: u64) {
        match turns {
            Some(turns) => (self.status, self.turns, self.cost) = (Status::Found, turns as u32, cost),
            None => self.status = Status::OutOfRoom,
        }
    }

    /// Makes the path that was kept run the other way.
    #[inline]
    pub(super) fn reverse_path(&self, block: &mut [u64]) {
        CarverMut::new(block).take::<Tile>(self.turns as usize).reverse();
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
        self.search.overlook_change(map.digest());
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
