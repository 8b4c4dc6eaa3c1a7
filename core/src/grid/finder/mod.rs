//! Shortest paths, whole or a slice at a time.

mod delegate;
mod dense;
mod heuristic;
mod jump;
mod nearest;
mod pruned;
mod query;
mod route;
mod state;
mod trip;

pub use self::delegate::{Delegate, MoveTo, Steps};
pub use self::query::{FinderConfig, Query};
use self::route::Route;
pub use self::state::FinderState;
pub use self::trip::Trip;
use crate::Error;
use crate::grid::geometry::{Tile, Walker};
use crate::grid::map::Map;
use crate::grid::path::Path;
use crate::memory::{allocate, check_block};
use crate::search::Status;

/// The scratch memory of one path query at a time, in a block `B`. Give each thread its own.
///
/// ```
/// use giveway::grid::{Finder, FinderConfig, Grid, GridConfig, Query, Tile};
/// use giveway::search::Status;
///
/// const GRID: GridConfig = GridConfig::new(32, 32).compact();
/// const FINDER: FinderConfig = FinderConfig::compact(GRID, 192);
/// let grid = Grid::new_in(GRID, [0; GRID.words()])?;
/// let mut finder = Finder::new_in(FINDER, [0; FINDER.words()])?;
///
/// finder.begin(grid.map(), Query::new(Tile::new(0, 0), Tile::new(31, 20)))?;
/// while finder.resume(grid.map(), 10) == Status::InProgress {
///     // The rest of the frame.
/// }
/// assert_eq!(finder.path().steps(), 31);
/// # Ok::<(), giveway::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Finder<B> {
    state: FinderState,
    route: Route,
    block: B,
}

impl<B: AsRef<[u64]> + AsMut<[u64]>> Finder<B> {
    /// A finder in a block of its own, such as a `Vec<u64>`.
    ///
    /// # Errors
    /// [`Error::TooLarge`].
    pub fn new(config: FinderConfig) -> Result<Self, Error>
    where
        B: FromIterator<u64>,
    {
        Self::new_in(config, allocate(config.words())?)
    }

    /// A finder in a block of at least [`FinderConfig::words`] words, with any contents.
    ///
    /// # Errors
    /// [`Error::BlockTooSmall`].
    pub fn new_in(config: FinderConfig, block: B) -> Result<Self, Error> {
        check_block(block.as_ref(), config.words())?;
        Ok(Self { state: FinderState::new(config), route: Route::NEW, block })
    }

    /// Searches for a shortest path in one call. After [`Status::Found`], read it with [`path`](Self::path).
    ///
    /// # Errors
    /// As [`begin`](Self::begin).
    #[inline]
    pub fn find(&mut self, map: Map<'_>, query: Query) -> Result<Status, Error> {
        self.begin(map, query)?;
        Ok(self.resume(map, u64::MAX))
    }

    /// Drops any earlier search and sets up a new one, which the first [`resume`](Self::resume) starts.
    ///
    /// # Errors
    /// If an end is off the map, the walker is unknown to it, or it has more tiles than the finder was made for.
    #[inline]
    pub fn begin(&mut self, map: Map<'_>, query: Query) -> Result<(), Error> {
        self.state.begin(map, query)
    }

    /// Searches on until done or until `budget` units of [`work`](Self::work) are used, finishing the expansion under way.
    /// Gives [`Status::Changed`] if the map was edited since the first slice, or is another one.
    #[inline]
    pub fn resume(&mut self, map: Map<'_>, budget: u64) -> Status {
        self.state.resume(self.block.as_mut(), map, budget)
    }

    /// As [`find`](Self::find), to wherever `delegate` says.
    ///
    /// # Errors
    /// As [`begin`](Self::begin).
    pub fn find_with(
        &mut self,
        map: Map<'_>,
        start: Tile,
        walker: Walker,
        delegate: &impl Delegate,
    ) -> Result<Status, Error> {
        self.begin_with(map, start, walker)?;
        Ok(self.resume_with(map, delegate, u64::MAX))
    }

    /// As [`begin`](Self::begin), for [`resume_with`](Self::resume_with).
    ///
    /// # Errors
    /// As [`begin`](Self::begin).
    pub fn begin_with(&mut self, map: Map<'_>, start: Tile, walker: Walker) -> Result<(), Error> {
        self.state.begin_with(map, start, walker)
    }

    /// As [`resume`](Self::resume), steered by the same `delegate` in every slice.
    pub fn resume_with(&mut self, map: Map<'_>, delegate: &impl Delegate, budget: u64) -> Status {
        self.state.resume_with(self.block.as_mut(), map, delegate, budget)
    }

    /// Lets a search go on despite the edits made so far, even after [`Status::Changed`]. Its answer is then only a hint:
    /// the path may cross a new wall, and "unreachable" may be wrong.
    pub fn overlook_edits(&mut self, map: Map<'_>) {
        self.state.overlook_edits(map);
    }

    /// The path that was found, or a [partial](Status::Partial) one; otherwise an empty one.
    #[inline]
    pub fn path(&self) -> Path<'_> {
        self.state.path(self.block.as_ref())
    }

    /// How the search stands.
    pub const fn status(&self) -> Status {
        self.state.status()
    }

    /// How many tiles or jump points the search has expanded.
    pub const fn expansions(&self) -> u64 {
        self.state.expansions()
    }

    /// The search's work so far, the same on every platform. An expansion is one unit, and long jumps add more.
    pub const fn work(&self) -> u64 {
        self.state.work()
    }
}
