//! Finding one unit's route with the grid's finder, over as many ticks as it takes.
//!
//! The finder's memory is in no checkpoint. Its search depends only on the query, the map and the work that it has been
//! granted, so after a restore it is done again. That is why an edit makes it start afresh.

use super::clearance::clearance;
use super::line::line_cost;
use super::{Run, step_cost};
use crate::crowd::changes::Bands;
use crate::crowd::record::{byte_enum, record};
use crate::crowd::unit::{Guide, flag};
use crate::crowd::world::World;
use crate::grid::{FinderState, HAS_FAST, Map, Query, Rect, Tile, Walker};
use crate::search::Status;

/// Tiles walked along a line, and blocks flooded, for one unit of work.
pub const CHEAP_STEPS: u64 = 6;

/// After so many edits have cut a search short, the sweep takes over: it is slower, but minds no edit.
const MOST_RESTARTS: u8 = 3;

byte_enum! {
    /// What sort of route is wanted.
    pub enum Demand {
        Nothing,
        /// A cheapest one.
        Best,
        /// The quickest to find, to be going on with.
        Stopgap,
    }
}

record! {
    /// The route that is being looked for.
    pub struct Router {
        /// The work that has been paid for. The finder may be ahead by part of an expansion.
        granted: u64,
        from: Tile,
        to: Tile,
        unit: u32,
        class: u8,
        size: u8,
        demand: u8,
        restarts: u8,
    }
}

impl Router {
    pub const fn demand(&self) -> Demand {
        Demand::from_byte(self.demand)
    }

    const fn walker(&self) -> Walker {
        Walker { class: self.class, size: self.size }
    }
}

impl World<'_> {
    pub(super) fn is_routing(&self) -> bool {
        HAS_FAST && self.state.router.demand() != Demand::Nothing
    }

    pub(super) fn begin_routing(&mut self, index: u32, demand: Demand) {
        let unit = self.unit(index);
        let (from, to, class, size) = (unit.at, unit.place, unit.class, unit.size);
        self.state.router =
            Router { granted: 0, from, to, unit: index, class, size, demand: demand as u8, restarts: 0 };
    }

    /// Calls the search off. Its unit's request stands.
    pub(super) fn stop_routing(&mut self) {
        self.state.router.demand = Demand::Nothing as u8;
    }

    /// Tells the router that the map is not what it was.
    pub fn restart_routing(&mut self) {
        let router = &mut self.state.router;
        (router.granted, router.restarts) = (0, router.restarts.saturating_add(1));
    }

    /// Calls the search off if it is for a cheapest route, which may keep others waiting for long.
    pub(super) fn interrupt_routing(&mut self) {
        if self.state.router.demand() == Demand::Best {
            self.stop_routing();
        }
    }

    /// Searches on for `allowance` work, and gives the unit its route if that is enough.
    pub(super) fn resume_routing(&mut self, map: Map<'_>, allowance: u32) {
        let (router, index) = (self.state.router, self.state.router.unit);
        if !self.is_routing() || allowance == 0 {
            return;
        }
        let unit = self.unit(index);
        let is_as_asked = (unit.place, unit.walker()) == (router.to, router.walker()) && !unit.needs_sweep();
        if !is_as_asked || !self.has_asked_for_guidance(index) {
            return self.stop_routing();
        } else if router.granted == 0 {
            (self.state.router.from, self.cache.finder) = (unit.at, None);
        }
        let granted = router.granted + u64::from(allowance);
        let finder = self.search_until(map, granted);
        if finder.is_some_and(|finder| finder.status() == Status::InProgress) {
            self.state.router.granted = granted;
            return self.spend(allowance.into());
        }
        self.stop_routing();
        self.spend(finder.map_or(0, |finder| finder.work().saturating_sub(router.granted)));
        let Some(finder) = finder.filter(|finder| finder.status() == Status::Found) else {
            return self.unit_mut(index).flags |= flag::NEEDS_SWEEP;
        };
        let scratch = core::mem::take(&mut self.finder_scratch);
        let (path, cheapest) =
            (finder.path(scratch), map.rules().straight() * u32::from(map.cheapest_weight(router.class)));
        let is_adopted = self.adopt_turns(map, index, path.turns(), path.cost() / u64::from(cheapest)).is_some();
        self.finder_scratch = scratch;
        if is_adopted {
            self.conclude_guidance(index);
        }
        if is_adopted && router.demand() == Demand::Stopgap {
            self.refresh_guidance(index);
        }
    }

    /// The finder, once its work in all has reached `granted` or it has ended.
    fn search_until(&mut self, map: Map<'_>, granted: u64) -> Option<FinderState> {
        let router = self.state.router;
        let is_stopgap = router.demand() == Demand::Stopgap;
        let slot =
            self.clearance_at(map, router.from, router.walker()).filter(|_| is_stopgap || map.is_uniform(router.class));
        let copy = slot.and_then(|slot| clearance(self.config, self.clearances, slot));
        let (map, walker) = copy.as_ref().map_or((map, router.walker()), |copy| (copy.map(), Walker::DEFAULT));
        if router.restarts > MOST_RESTARTS {
            return None;
        } else if self.cache.finder.is_none() {
            let mut finder = FinderState::new(self.config.finder()?);
            finder.begin(map, Query::new(router.from, router.to).with_walker(walker)).ok()?;
            self.cache.finder = Some(finder);
        }
        let finder = self.cache.finder.as_mut()?;
        let budget = granted.saturating_sub(finder.work());
        if is_stopgap && walker.size == 1 {
            finder.resume_hastily(self.finder_scratch, map, budget);
        } else {
            finder.resume(self.finder_scratch, map, budget);
        }
        Some(*finder)
    }

    /// The copy of the map on which a large walker can search from `tile`.
    pub(super) fn clearance_at(&self, map: Map<'_>, tile: Tile, walker: Walker) -> Option<usize> {
        self.state.clearances.slot(walker).filter(|_| map.fits(tile, walker))
    }

    /// Makes a path that costs as much as `length` of the cheapest steps a unit's route. `None` if the unit has left the
    /// path's start, and has no plain way onto it.
    pub(super) fn adopt_turns(&mut self, map: Map<'_>, index: u32, turns: &[Tile], length: u64) -> Option<()> {
        let (unit, start, mut route) = (*self.unit(index), *turns.first()?, Run::EMPTY);
        if unit.at == start {
            self.drop_guidance(index);
        }
        let (berth, mut looked_at) = (self.berth(index), 0);
        let legs = self.route_pool().push_turns(&mut route, map, (unit.walker(), berth), turns, &mut looked_at);
        let join = if unit.at == start || !HAS_FAST {
            Some((0, start))
        } else {
            self.best_join(map, index, route, start, &mut looked_at)
        };
        self.spend(u64::from(looked_at) / CHEAP_STEPS);
        let Some((passed, tile)) = join else {
            self.route_pool().clear_route(&mut route);
            return None;
        };
        self.drop_guidance(index);
        (0..passed).for_each(|_| self.route_pool().pop_step(&mut route));
        let added = self.route_pool().push_line(&mut route, map, unit.at, tile);
        self.unit_mut(index).plan = route;

        let length = (length + 1).max(legs.into()) + u64::from(2 * added) * u64::from(map.dearest_weight(unit.class));
        let bounds = turns.iter().fold(unit.body(), |bounds, &turn| bounds.union(Rect::square(turn, 1)));
        self.mark_route(index, length, bounds.grown(berth.map_or(0, |berth| berth.width)));
        Some(())
    }

    /// The tile of a route from `start` that a unit does best to walk straight to, and the steps up to it.
    fn best_join(&self, map: Map<'_>, index: u32, route: Run, start: Tile, looked_at: &mut u32) -> Option<(u32, Tile)> {
        let (at, walker) = (self.unit(index).at, self.unit(index).walker());
        let tiles = || (0u32..).zip(core::iter::once(start).chain(route.tiles(self.routes, start)));
        let (nearest, tile) = tiles().inspect(|_| *looked_at += 1).min_by_key(|&(_, tile)| tile.gap(at))?;
        let apart = u32::from(tile.chebyshev(at));
        let (mut best, mut before, mut saved) = (None, start, 0);
        for (steps, tile) in tiles().take((nearest + 4 * apart) as usize + 1) {
            let direction = core::mem::replace(&mut before, tile).direction_to(tile);
            saved += direction.map_or(0, |direction| i64::from(step_cost(map, tile, direction, walker)));
            if [0, 1, 2, 4].iter().any(|times| steps == nearest + times * apart)
                && let Some(cost) = line_cost(map, walker, at, tile, looked_at)
                && best.is_none_or(|(least, _)| i64::from(cost) - saved < least)
            {
                best = Some((i64::from(cost) - saved, (steps, tile)));
            }
        }
        best.map(|(_, join)| join)
    }

    /// Notes what a unit needs to tell whether an edit concerns its new route.
    pub(super) fn mark_route(&mut self, index: u32, length: u64, bounds: Rect) {
        let watch = Bands::of(self.config.grid, bounds.grown(self.unit(index).size.into()));
        let unit = self.unit_mut(index);
        (unit.guide, unit.route_length, unit.watch) =
            (Guide::Route as u8, length.try_into().unwrap_or(u32::MAX), watch);
    }
}
