//! Answering a [`Trip`]: the searches that it takes, one after another.

use super::nearest::{Nearest, Scan, Verdict};
use super::trip::{Cheapest, Fewest, Survey};
use super::{Finder, FinderConfig, FinderState, Query, Trip};
use crate::Error;
use crate::grid::geometry::Tile;
use crate::grid::map::{HAS_FAST, Map};
use crate::grid::queries::{Goal, Regions, RegionsConfig};
use crate::search::Status;

impl<B: AsRef<[u64]> + AsMut<[u64]>> Finder<B> {
    /// A finder in a block of its own, such as a `Vec<u64>`, with room for any query on `map`.
    ///
    /// # Errors
    /// [`Error::TooLarge`].
    pub fn for_map(map: Map<'_>) -> Result<Self, Error>
    where
        B: FromIterator<u64>,
    {
        Self::new(FinderConfig::new(map.config()))
    }

    /// Answers `trip` in one call. After [`Status::Found`] or [`Status::Partial`], read the [`path`](Self::path).
    ///
    /// ```
    /// use giveway::grid::{Finder, Goal, Grid, GridConfig, Rect, Tile, Trip};
    /// use giveway::search::Status;
    ///
    /// let mut grid = Grid::<Vec<u64>>::new(GridConfig::new(16, 16))?;
    /// grid.set_wall_rect(Rect::new(8, 0, 1, 16), true)?;
    /// let map = grid.map();
    /// let mut finder = Finder::<Vec<u64>>::for_map(map)?;
    ///
    /// assert_eq!(finder.route(map, Trip::new((0, 3), Goal::within((12, 3), 6)))?, Status::Found);
    /// assert_eq!(finder.route(map, Trip::new((0, 3), (12, 3)).or_nearest())?, Status::Partial);
    /// assert_eq!(finder.path().end(), Some(Tile::new(7, 3)));
    /// # Ok::<(), giveway::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`begin_route`](Self::begin_route).
    pub fn route(&mut self, map: Map<'_>, trip: Trip<'_>) -> Result<Status, Error> {
        self.begin_route(map, trip)?;
        Ok(self.resume_route(map, trip, u64::MAX))
    }

    /// Drops any earlier search and sets up `trip`, which the first [`resume_route`](Self::resume_route) starts.
    ///
    /// # Errors
    /// As [`begin`](Self::begin), and [`Error::WrongMap`] for regions of another size of map or another walker.
    pub fn begin_route(&mut self, map: Map<'_>, trip: Trip<'_>) -> Result<(), Error> {
        trip.goal.check(map)?;
        trip.regions.map_or(Ok(()), |regions| regions.check(map, trip.walker))?;
        self.state.begin_with(map, trip.start, trip.walker)?;
        self.route = Route { digest: map.digest(), ..Route::NEW };
        Ok(())
    }

    /// As [`resume`](Self::resume), given the same `trip` in every slice. Any edit since
    /// [`begin_route`](Self::begin_route), or another map, gives [`Status::Changed`], and cannot be overlooked.
    pub fn resume_route(&mut self, map: Map<'_>, trip: Trip<'_>, budget: u64) -> Status {
        let limit = self.state.work().saturating_add(budget);
        if self.state.status() == Status::InProgress && self.route.digest != map.digest() {
            self.state.conclude(Status::Changed);
        }
        while self.state.status() == Status::InProgress && self.state.work() < limit {
            let budget = limit - self.state.work();
            self.route.advance(&mut self.state, self.block.as_mut(), map, &trip, budget);
        }
        self.state.status()
    }
}

/// Labelling goes in fixed portions, so that its work does not depend on the slices.
const LABELLING_WORK: u64 = 8;

/// The units of [`Regions::repair`] that take about as long as an expansion.
const REPAIR_PER_WORK: u64 = 8;

/// A search backward enters all of a goal's tiles at once. So many take about as long as 200 expansions.
const MOST_ENDS: usize = 1024;

#[derive(Clone, Copy, Debug)]
enum Stage {
    /// Looking round the goal for a tile that might be reachable.
    Scan(Scan),
    /// Searching for the goal.
    Direct,
    /// Visiting every reachable tile, since the one that the scan chose is not. It gives up at this much work.
    Survey { until: u64 },
    /// Finding the map's regions in the finder's block, which is far quicker than a long survey.
    Label(Regions<()>),
    /// Looking round the goal again, with those regions.
    Rescan(Regions<()>, Scan),
    /// Choosing among equally near tiles.
    Choose,
    /// Searching for the nearest tile.
    Settle,
}

/// How far a finder has got with a trip.
#[derive(Clone, Copy, Debug)]
pub(super) struct Route {
    stage: Stage,
    /// The [digest](Map::digest) of the map that the trip began on.
    digest: u64,
    nearest: Nearest,
    surveyed: bool,
}

impl Route {
    pub const NEW: Self = Self { stage: Stage::Scan(Scan::NEW), digest: 0, nearest: Nearest::NONE, surveyed: false };

    /// Works on the present stage, and enters the next if it ends.
    fn advance(&mut self, state: &mut FinderState, block: &mut [u64], map: Map<'_>, trip: &Trip<'_>, budget: u64) {
        let status = match &mut self.stage {
            Stage::Scan(scan) => {
                let (work, verdict) = scan.advance(map, trip, &mut self.nearest);
                state.charge(0, work);
                return match verdict {
                    None => {}
                    Some(Verdict::Search) => self.enter(Stage::Direct, state, map, trip),
                    Some(Verdict::Unreachable) => self.approach(state, map, trip),
                };
            }
            Stage::Label(labels) => {
                let mut regions = labels.with_block(block);
                state.charge(0, LABELLING_WORK);
                let is_done = regions.repair(map, LABELLING_WORK * REPAIR_PER_WORK).unwrap_or(true);
                let labels = regions.with_block(());
                return self.stage = if is_done { Stage::Rescan(labels, Scan::NEW) } else { Stage::Label(labels) };
            }
            Stage::Rescan(labels, scan) => {
                let trip = &Trip { regions: Some(labels.with_block(&*block)), ..*trip };
                let (work, verdict) = scan.advance(map, trip, &mut self.nearest);
                state.charge(0, work);
                if matches!(verdict, Some(Verdict::Unreachable)) {
                    self.approach(state, map, trip);
                }
                return;
            }
            Stage::Direct => seek(state, block, map, trip, trip.goal, budget),
            Stage::Settle => seek(state, block, map, trip, Goal::Tile(self.nearest.tile), budget),
            Stage::Choose => state.resume_with(block, map, &Fewest::new(map, trip, self.nearest.gap), budget),
            Stage::Survey { until } => {
                let budget = budget.min(until.saturating_sub(state.work()));
                let step_cost = state.config().is_compact().into();
                let survey = Survey { map, trip, step_cost, nearest: self.nearest.into() };
                let status = state.resume_with(block, map, &survey, budget);
                self.nearest = survey.nearest.get();
                status
            }
        };
        match (self.stage, status) {
            (Stage::Settle, Status::Found) => state.conclude(Status::Partial),
            (Stage::Choose, Status::Found) => {
                self.nearest.tile = state.path(block).end().unwrap_or(trip.start);
                self.enter(Stage::Settle, state, map, trip);
            }
            (Stage::Survey { .. }, Status::Unreachable) => self.approach(state, map, trip),
            (Stage::Survey { until }, Status::InProgress) if state.work() >= until => {
                self.stage = Stage::Label(Regions::blockless(RegionsConfig::new(map.config(), trip.walker)));
            }
            (_, Status::Unreachable) if trip.or_nearest && !self.surveyed && self.nearest.exists() => {
                (self.nearest, self.surveyed) = (Nearest::NONE, true);
                let until = state.work().saturating_add(longest_survey(state.config(), map, trip));
                self.enter(Stage::Survey { until }, state, map, trip);
            }
            _ => {}
        }
    }

    /// Turns from a goal that is unreachable to the nearest tile, if that is wanted.
    fn approach(&mut self, state: &mut FinderState, map: Map<'_>, trip: &Trip<'_>) {
        if trip.or_nearest && self.nearest.exists() {
            self.enter(if self.nearest.tied { Stage::Choose } else { Stage::Settle }, state, map, trip);
        } else {
            state.conclude(Status::Unreachable);
        }
    }

    /// Begins a stage's search, which carries on the counts of those before.
    fn enter(&mut self, stage: Stage, state: &mut FinderState, map: Map<'_>, trip: &Trip<'_>) {
        let (expansions, work) = (state.expansions(), state.work());
        let begun = match (stage, trip.goal) {
            (Stage::Direct, Goal::Tile(goal)) => begin(state, map, trip, goal),
            (Stage::Settle, _) => begin(state, map, trip, self.nearest.tile),
            _ => state.begin_with(map, trip.start, trip.walker),
        };
        self.stage = stage;
        match begun {
            Ok(()) => state.charge(expansions, work),
            Err(_) => state.conclude(Status::Changed),
        }
    }
}

/// The work worth spending on [`Stage::Survey`]: about what regions would take, if they can stand in for it.
fn longest_survey(finder: FinderConfig, map: Map<'_>, trip: &Trip<'_>) -> u64 {
    let has_capacity = RegionsConfig::new(map.config(), trip.walker).words() <= finder.words();
    if has_capacity && trip.extra.0.is_none() && map.fits(trip.start, trip.walker) {
        1 + map.config().tiles() as u64 / 128
    } else {
        u64::MAX
    }
}

fn begin(state: &mut FinderState, map: Map<'_>, trip: &Trip<'_>, goal: Tile) -> Result<(), Error> {
    match trip.extra.0 {
        None => state.begin(map, Query::new(trip.start, goal).with_walker(trip.walker)),
        Some(_) => state.begin_with(map, trip.start, trip.walker),
    }
}

/// Searches on for the cheapest path to `goal`, by the finder's fastest method where that applies.
fn seek(
    state: &mut FinderState,
    block: &mut [u64],
    map: Map<'_>,
    trip: &Trip<'_>,
    goal: Goal<'_>,
    budget: u64,
) -> Status {
    match (goal, trip.extra.0) {
        (Goal::Tile(_), None) => state.resume(block, map, budget),
        (_, None) if HAS_FAST && is_best_backward(state, map, trip, goal) => {
            state.jump_back(block, map, || goal.entrances(map, trip.walker), budget)
        }
        _ => state.resume_with(block, map, &Cheapest::new(map, trip, goal), budget),
    }
}

/// Whether to jump back from the goal's tiles, which beats stepping toward them unless there are very many.
fn is_best_backward(state: &FinderState, map: Map<'_>, trip: &Trip<'_>, goal: Goal<'_>) -> bool {
    let tiles = match goal {
        Goal::AnyOf(goals) => goals.len(),
        _ => goal.area(0, map, trip.walker).map_or(0, |area| usize::from(area.width) * usize::from(area.height)),
    };
    !matches!(goal, Goal::Where(_))
        && tiles <= MOST_ENDS
        && state.can_jump_back(map, tiles)
        && !goal.is_met(map, trip.start, trip.walker)
}
