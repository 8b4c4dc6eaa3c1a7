//! A request for a path with any goal, and the delegate that steers its searches.

use core::cell::Cell;

use super::Delegate;
use super::nearest::Nearest;
use crate::grid::geometry::{Rules, Tile, Walker};
use crate::grid::map::Map;
use crate::grid::queries::{BARRED, Extra, Goal, Regions, Zone};

/// A request for a cheapest path to any [`Goal`], for [`Finder::route`](super::Finder::route).
#[derive(Clone, Copy, Debug)]
pub struct Trip<'a> {
    pub(super) start: Tile,
    pub(super) goal: Goal<'a>,
    pub(super) walker: Walker,
    pub(super) extra: Extra<'a>,
    pub(super) regions: Option<Regions<&'a [u64]>>,
    pub(super) or_nearest: bool,
}

impl<'a> Trip<'a> {
    /// A trip for a one-tile walker of class 0. It may start in a wall, which it then steps out of.
    #[inline]
    pub fn new(start: impl Into<Tile>, goal: impl Into<Goal<'a>>) -> Self {
        let (start, goal) = (start.into(), goal.into());
        Self { start, goal, walker: Walker::DEFAULT, extra: Extra(None), regions: None, or_nearest: false }
    }

    /// For another walker.
    #[must_use]
    pub const fn with_walker(self, walker: Walker) -> Self {
        Self { walker, ..self }
    }

    /// Entering a tile costs as much more as `extra` straight steps, or is forbidden by [`BARRED`]. A large walker pays
    /// the most that is under it.
    #[must_use]
    pub const fn with_extra_cost(self, extra: &'a dyn Fn(Tile) -> u16) -> Self {
        Self { extra: Extra(Some(extra)), ..self }
    }

    /// Asks `regions` first, which while they are fresh answer "unreachable" without a search.
    #[must_use]
    pub fn with_regions(self, regions: &'a Regions<impl AsRef<[u64]>>) -> Self {
        Self { regions: Some(regions.view()), ..self }
    }

    /// If the goal is unreachable, goes to the reachable tile nearest to it by straight line, then by fewest steps, and
    /// answers [`Status::Partial`](crate::search::Status::Partial). Nothing is near to a [`Goal::Where`].
    #[must_use]
    pub const fn or_nearest(self) -> Self {
        Self { or_nearest: true, ..self }
    }

    /// The square of the straight-line distance from `tile` to the goal.
    #[inline]
    fn gap(&self, tile: Tile) -> u64 {
        self.goal.zones(self.walker).map(|zone| zone.gap(tile)).fold(u64::MAX, u64::min)
    }

    #[inline]
    fn admits(&self, tile: Tile) -> bool {
        self.extra.under(tile, self.walker) != BARRED
    }
}

/// Above this many goals, one box round them all is a quicker heuristic than the distance to the nearest.
const MOST_TARGETS: usize = 64;

/// Steers a search for the cheapest way to a goal.
pub(super) struct Cheapest<'a> {
    map: Map<'a>,
    trip: &'a Trip<'a>,
    goal: Goal<'a>,
    /// The heuristic is the distance to the nearest of these.
    targets: &'a [Tile],
    /// What it measures to when there are no `targets`.
    zone: Zone,
    /// The most that the walk from where the goal is met to `zone` could cost.
    slack: u32,
    weight: u64,
    /// The extra cost of the tile that was judged last, which is the one that is priced next.
    extra: Cell<u32>,
}

impl<'a> Cheapest<'a> {
    pub fn new(map: Map<'a>, trip: &'a Trip<'a>, goal: Goal<'a>) -> Self {
        let (rules, walker) = (map.rules(), trip.walker);
        let targets = match goal {
            Goal::AnyOf(goals) if goals.len() <= MOST_TARGETS => goals,
            _ => &[],
        };
        let (zone, slack) = match goal {
            Goal::Where(_) => (Zone::touching(map.config().bounds(), walker), 0),
            Goal::Beside(wall) if rules.diagonals => (Zone::touching(wall.grown(1), walker), 0),
            Goal::Beside(wall) => (Zone::touching(wall, walker), rules.straight()),
            _ => (goal.zones(walker).fold(Zone::EMPTY, Zone::union), highest_walk_cost(rules, goal.reach(rules))),
        };
        Self {
            map,
            trip,
            goal,
            targets,
            zone,
            slack,
            weight: map.cheapest_weight(walker.class).into(),
            extra: 0.into(),
        }
    }
}

/// A bound on the cost of crossing open ground to a tile whose squared distance is `gap`, by Cauchy-Schwarz.
fn highest_walk_cost(rules: Rules, gap: u64) -> u32 {
    let sideways = rules.distance(Tile::new(0, 0), Tile::new(1, 1)) - rules.straight();
    (gap * u64::from(rules.straight().pow(2) + sideways.pow(2))).isqrt() as u32
}

impl Delegate for Cheapest<'_> {
    #[inline]
    fn is_valid(&self, tile: Tile) -> bool {
        self.trip.extra.cost(self.map, tile, self.trip.walker).map(|extra| self.extra.set(extra)).is_some()
    }

    #[inline]
    fn is_destination(&self, tile: Tile) -> bool {
        self.goal.is_met(self.map, tile, self.trip.walker)
    }

    #[inline]
    fn step_cost(&self, _from: Tile, _to: Tile, listed: u32) -> u32 {
        listed + self.extra.get()
    }

    #[inline]
    fn keeps_map_costs(&self) -> bool {
        self.trip.extra.0.is_none()
    }

    #[inline]
    fn estimate(&self, tile: Tile) -> u64 {
        let rules = self.map.rules();
        let nearest = self.targets.iter().map(|&target| rules.distance(tile, target)).min();
        let distance = nearest.unwrap_or_else(|| rules.distance(tile, self.zone.nearest(tile)));
        u64::from(distance.saturating_sub(self.slack)) * self.weight
    }
}

/// Steers a search for the fewest steps to a tile that is as near to the goal as `gap`.
pub(super) struct Fewest<'a> {
    map: Map<'a>,
    trip: &'a Trip<'a>,
    gap: u64,
    /// The most steps across open ground from such a tile to the goal.
    slack: u64,
}

impl<'a> Fewest<'a> {
    pub fn new(map: Map<'a>, trip: &'a Trip<'a>, gap: u64) -> Self {
        Self { map, trip, gap, slack: gap.saturating_mul(if map.rules().diagonals { 1 } else { 2 }).isqrt() }
    }
}

impl Delegate for Fewest<'_> {
    #[inline]
    fn is_valid(&self, tile: Tile) -> bool {
        self.trip.admits(tile)
    }

    #[inline]
    fn is_destination(&self, tile: Tile) -> bool {
        self.trip.gap(tile) == self.gap && self.map.fits(tile, self.trip.walker)
    }

    #[inline]
    fn step_cost(&self, _from: Tile, _to: Tile, _listed: u32) -> u32 {
        1
    }

    #[inline]
    fn estimate(&self, tile: Tile) -> u64 {
        let steps = |zone: Zone| {
            let nearest = zone.nearest(tile);
            let (dx, dy) = (u64::from(tile.x.abs_diff(nearest.x)), u64::from(tile.y.abs_diff(nearest.y)));
            if self.map.rules().diagonals { dx.max(dy) } else { dx + dy }
        };
        self.trip.goal.zones(self.trip.walker).map(steps).min().unwrap_or(0).saturating_sub(self.slack)
    }
}

/// Steers a search over every reachable tile, and notes the nearest to the goal.
pub(super) struct Survey<'a> {
    pub map: Map<'a>,
    pub trip: &'a Trip<'a>,
    /// Free steps never touch the heap, but only costly ones keep the frontier small.
    pub step_cost: u32,
    pub nearest: Cell<Nearest>,
}

impl Delegate for Survey<'_> {
    #[inline]
    fn is_valid(&self, tile: Tile) -> bool {
        self.trip.admits(tile)
    }

    #[inline]
    fn is_destination(&self, tile: Tile) -> bool {
        let gap = self.trip.gap(tile);
        if gap <= self.nearest.get().gap && self.map.fits(tile, self.trip.walker) {
            self.nearest.set(self.nearest.get().or(tile, gap));
        }
        false
    }

    #[inline]
    fn step_cost(&self, _from: Tile, _to: Tile, _listed: u32) -> u32 {
        self.step_cost
    }
}
