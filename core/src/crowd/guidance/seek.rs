//! Sweeping out from one unit: to a goal that is not one tile, round units that will not move, or as near as it can get.

use super::sweep::{Sweep, Sweeper, is_closed, step_into, tile_work};
use super::{Run, STRAIGHT, chain, distance};
use crate::crowd::changes::Bands;
use crate::crowd::record::byte_enum;
use crate::crowd::unit::{NOBODY, News, Task, Unit, flag, overlap};
use crate::crowd::world::World;
use crate::grid::{Direction, HAS_FAST, Map, Rect, Tile, Zone};

/// The work of [`Quest::least_gap`] for a goal in a wall.
const LOOK_ROUND_WORK: u64 = 16;

byte_enum! {
    /// What the sweep is for.
    pub enum Purpose {
        None,
        /// A group's field.
        Field,
        /// A way to the unit's place.
        Place,
        /// The same, round the units that will not make way for it.
        Detour,
        /// A place that meets the unit's order, or else the nearest miss.
        Order,
    }
}

/// What a sweep out from a unit looks for.
struct Quest<'a> {
    unit: Unit,
    task: Task,
    goal: Tile,
    waypoints: &'a [u64],
}

impl<'a> Quest<'a> {
    fn new(sweep: &Sweep, unit: Unit, waypoints: &'a [u64]) -> Self {
        let task = if unit.is(flag::OPEN) { unit.task() } else { Task::Idle };
        let task = if sweep.purpose == Purpose::Order as u8 { task } else { Task::GoTo };
        Self { unit, task, goal: sweep.goal, waypoints }
    }

    fn choices(&self) -> impl Iterator<Item = Tile> {
        chain(self.waypoints, self.unit.first_waypoint)
            .take(self.unit.range.into())
            .map(|word| Tile::from_bits(word as u32))
    }

    fn zone(&self) -> Zone {
        Zone::touching(Rect::square(self.goal, 1), self.unit.walker())
    }

    /// Grows with the straight-line distance by which `tile` falls short. Zero if it will do.
    #[inline]
    fn gap(&self, tile: Tile) -> u32 {
        let gap = match self.task {
            Task::Within => self.zone().gap(tile).saturating_sub(u64::from(self.unit.range).pow(2)),
            Task::Nearest => self.choices().map(|choice| tile.gap(choice)).min().unwrap_or(0),
            Task::Leave => overlap(self.unit.body_at(tile), self.unit.area()).into(),
            Task::Idle => 0,
            _ => tile.gap(self.goal),
        };
        gap as u32
    }

    #[inline]
    fn estimate(&self, map: Map<'_>, tile: Tile) -> u32 {
        match self.task {
            Task::Within => {
                STRAIGHT * u32::from(tile.chebyshev(self.zone().nearest(tile)).saturating_sub(self.unit.range))
            }
            Task::Nearest => self.choices().map(|choice| distance(map, tile, choice)).min().unwrap_or(0),
            Task::Leave | Task::Idle => 0,
            _ => distance(map, tile, self.goal),
        }
    }

    /// Whether it looks for a tile of its own among many that would do.
    fn wants_room(&self) -> bool {
        matches!(self.task, Task::Within | Task::Leave | Task::Idle)
    }

    /// A gap that no tile can beat. For a goal in a wall, this saves sweeping the whole map for a nearer one.
    fn least_gap(&self, map: Map<'_>) -> u32 {
        const RADIUS: u16 = 8;
        if !matches!(self.task, Task::GoTo | Task::Follow) || map.fits(self.goal, self.unit.walker()) {
            return 0;
        }
        let open = Rect::square(self.goal, 1).grown(RADIUS).tiles().filter(|&tile| map.fits(tile, self.unit.walker()));
        open.map(|tile| self.gap(tile)).fold(u32::from(RADIUS).pow(2), u32::min)
    }
}

impl World<'_> {
    /// Whether the sweep is out from this unit.
    #[inline]
    pub fn is_seeking(&self, index: u32) -> bool {
        self.state.sweep.unit == index && self.state.sweep.purpose > Purpose::Field as u8
    }

    /// Calls off any sweep out from this unit. Its request stands.
    pub fn stop_seeking(&mut self, index: u32) {
        if self.is_seeking(index) {
            self.state.sweep.purpose = Purpose::None as u8;
        }
    }

    /// Tells the sweep of a step, so that the route can start from where its unit has got to.
    #[inline]
    pub fn trail_sweep(&mut self, index: u32, direction: Direction) {
        if self.is_seeking(index) && self.state.sweep.trail.is_full() {
            self.stop_seeking(index);
        } else if self.is_seeking(index) {
            self.state.sweep.trail = self.state.sweep.trail.before(direction);
        }
    }

    #[cfg_attr(target_os = "none", inline(never))]
    pub(super) fn begin_seeking(&mut self, map: Map<'_>, index: u32) {
        let unit = *self.unit(index);
        let has_own_place =
            !unit.is(flag::OPEN) || unit.is(flag::CHOSEN | flag::CUT_OFF) || unit.task() == Task::Nearest;
        let (purpose, goal) = match () {
            () if unit.is(flag::SEEKING | flag::RECHECK) => (Purpose::Order, unit.goal),
            () if unit.is(flag::DETOUR) => (Purpose::Detour, unit.place),
            () if has_own_place || unit.task() == Task::Within || unit.task() == Task::Leave => {
                (Purpose::Place, unit.place)
            }
            () => (Purpose::Order, unit.goal),
        };
        let quest = Quest::new(&Sweep { purpose: purpose as u8, goal, ..self.state.sweep }, unit, self.waypoints);
        let (estimate, least_gap) = (quest.estimate(map, unit.at), quest.least_gap(map));
        let work = self.sweeper().begin(map, unit.at, unit.walker(), estimate);
        self.spend(work + if least_gap > 0 { LOOK_ROUND_WORK } else { 0 });
        self.state.sweep = Sweep { purpose: purpose as u8, goal, least_gap, unit: index, ..self.state.sweep };
    }

    pub(super) fn resume_sweep(&mut self, map: Map<'_>, allowance: u32) {
        match Purpose::from_byte(self.state.sweep.purpose) {
            Purpose::Field if HAS_FAST => self.sweep_field(map, allowance),
            Purpose::None | Purpose::Field => {}
            purpose => {
                if self.seek(map, purpose == Purpose::Detour, allowance) {
                    self.state.sweep.purpose = Purpose::None as u8;
                    self.conclude_seeking(map, purpose);
                }
            }
        }
    }

    /// Sweeps on, keeping the best end. True once there is no better.
    #[cfg_attr(target_os = "none", inline(never))]
    fn seek(&mut self, map: Map<'_>, is_detour: bool, allowance: u32) -> bool {
        let (mut sweep, index) = (self.state.sweep, self.state.sweep.unit);
        let (cells, frontier) = (core::mem::take(&mut self.sweep_cells), core::mem::take(&mut self.sweep_frontier));
        let waypoints = core::mem::take(&mut self.waypoints);
        let quest = Quest::new(&sweep, *self.unit(index), waypoints);
        let mut sweeper = Sweeper { sweep: &mut sweep, cells, frontier };
        let (mut is_done, mut work) = (false, 0);
        let choices = if quest.task == Task::Nearest { u32::from(quest.unit.range) } else { 0 };
        let each = tile_work(map, quest.unit.walker()) + 1 + u32::from(is_detour) + choices / 2;
        while !is_done && work < allowance {
            work = work.saturating_add(each);
            let is_barred = |from, direction| is_detour && self.note_bar(index, from, direction);
            let Some((tile, cost)) = sweeper.advance::<true>(map, |tile| quest.estimate(map, tile), is_barred) else {
                is_done = true;
                break;
            };
            let (gap, sweep) = (quest.gap(tile), &mut *sweeper.sweep);
            let is_taken = gap == 0 && quest.wants_room() && !self.is_vacant(map, index, tile);
            is_done = gap <= sweep.least_gap && !is_taken && map.fits(tile, quest.unit.walker());
            if is_done || (gap, cost) < (sweep.best_gap, sweep.best_cost) && (gap > 0 || is_taken) {
                (sweep.best, sweep.best_gap, sweep.best_cost) = (tile, gap, cost);
            }
            if is_taken && quest.task == Task::Within && sweep.limit == u64::MAX {
                // The far side of the range is the farthest that a free tile is worth looking for.
                let round = (4 * u64::from(quest.unit.range) + 16) * u64::from(STRAIGHT);
                sweep.limit = cost + round * u64::from(map.dearest_weight(quest.unit.class));
            }
            is_done |= cost > sweep.limit;
        }
        (self.state.sweep, self.sweep_cells, self.sweep_frontier, self.waypoints) = (sweep, cells, frontier, waypoints);
        self.spend(work.into());
        is_done
    }

    /// Whether a unit that will not make way bars a step. If so, it is to say when it leaves.
    fn note_bar(&mut self, index: u32, from: Tile, direction: Direction) -> bool {
        let Some(other) = self.traffic().barrier(index, from, direction) else { return false };
        self.unit_mut(other).flags |= flag::OBSTRUCTS;
        true
    }

    #[cfg_attr(target_os = "none", inline(never))]
    fn conclude_seeking(&mut self, map: Map<'_>, purpose: Purpose) {
        let (sweep, index) = (self.state.sweep, self.state.sweep.unit);
        let is_found = sweep.best_gap == 0;
        if sweep.best_gap > sweep.least_gap && sweep.has_spilled != 0 {
            self.withdraw_request(index);
            return self.fall_asleep_out_of_room(index);
        }
        match purpose {
            Purpose::Detour if !is_found && !self.aim_at_last_barrier(map) => return self.hem_in_all_within(map),
            Purpose::Place if !is_found => return self.lose_place(index),
            Purpose::Order => {
                if !self.take_verdict(map, index, sweep.best, is_found) {
                    return self.conclude_guidance(index);
                }
                if !is_found && sweep.is_outdated == 0 {
                    self.share_verdict(map);
                }
            }
            _ => {}
        }
        if self.adopt_sweep(map, purpose == Purpose::Detour).is_some() {
            self.unit_mut(index).flags |= if !is_found && sweep.is_outdated != 0 { flag::RECHECK } else { 0 };
            self.conclude_guidance(index);
            if sweep.is_outdated != 0 {
                self.refresh_guidance(index);
            }
        }
    }

    /// Makes the way to the sweep's best end its unit's route. `None` if edits have broken it.
    #[cfg_attr(target_os = "none", inline(never))]
    fn adopt_sweep(&mut self, map: Map<'_>, is_detour: bool) -> Option<()> {
        let (mut sweep, index) = (self.state.sweep, self.state.sweep.unit);
        let (mut route, mut tile, mut bounds) = (Run::EMPTY, sweep.best, Rect::square(sweep.best, 1));
        self.drop_guidance(index);
        let mut steps = 0;
        while tile != sweep.origin {
            let traffic = self.traffic();
            let is_barred = |from, direction| is_detour && traffic.barrier(index, from, direction).is_some();
            let step = step_into(&sweep, self.sweep_cells, map, tile, is_barred);
            let Some(direction) = step.filter(|_| steps < sweep.best_cost) else {
                self.route_pool().clear_route(&mut route);
                return None;
            };
            self.route_pool().push_step(&mut route, direction);
            tile = tile.step(direction.opposite());
            (bounds, steps) = (bounds.union(Rect::square(tile, 1)), steps + 1);
        }
        while let Some(direction) = sweep.trail.advance(&[]) {
            self.route_pool().take_step(&mut route, map, sweep.walker(), tile, direction);
            tile = tile.step(direction);
        }
        self.unit_mut(index).plan = route;
        self.spend(steps);
        let length = sweep.best_cost / u64::from(STRAIGHT * u32::from(sweep.weight)) + 2;
        self.mark_route(index, length, if is_detour { sweep.bounds } else { bounds });
        Some(())
    }

    /// Calls `tell` with each unit that has asked for guidance and moves as the sweep's unit does.
    fn for_each_asker(&mut self, mut tell: impl FnMut(&mut Self, u32, Unit)) {
        let mut askers = 0;
        for is_urgent in [true, false] {
            self.for_each_in(
                |world| world.requests(is_urgent),
                |world, index| {
                    let unit = *world.unit(index);
                    askers += 1;
                    if unit.walker() == world.state.sweep.walker() {
                        tell(world, index, unit);
                    }
                },
            );
        }
        self.spend(askers / 4);
    }

    fn has_swept(&self, map: Map<'_>, tile: Tile) -> bool {
        is_closed(self.sweep_cells[map.index(tile)])
    }

    /// The rest of a group that is cut off would each sweep the same tiles again.
    fn share_verdict(&mut self, map: Map<'_>) {
        let (sweep, seeker) = (self.state.sweep, *self.unit(self.state.sweep.unit));
        self.for_each_asker(|world, index, unit| {
            let is_mate = (unit.task(), seeker.task(), unit.goal) == (Task::GoTo, Task::GoTo, seeker.goal);
            let is_asking = unit.is(flag::OPEN) && (unit.is(flag::RECHECK) || !unit.is(flag::CUT_OFF | flag::CHOSEN));
            // Nobody gets into a wall, so a mate that is yet to hear need not have been swept.
            let is_alike = world.has_swept(map, unit.at) || sweep.least_gap > 0 && unit.target[1] == 0;
            if index != sweep.unit && is_mate && is_asking && is_alike && world.sharers(unit.goal) > 1 {
                if world.take_verdict(map, index, sweep.best, false) {
                    world.request_guidance(index);
                } else {
                    world.conclude_guidance(index);
                }
            }
        });
    }

    /// A detour has failed. If it got round the first barriers, its unit is to go on as far as the one that stopped it.
    fn aim_at_last_barrier(&mut self, map: Map<'_>) -> bool {
        let index = self.state.sweep.unit;
        let (unit, mut has_left) = (self.unit(index), false);
        let is_back_inside = |&tile: &Tile| {
            has_left |= !self.has_swept(map, tile);
            has_left && self.has_swept(map, tile)
        };
        let last = self.guides().way(map, unit).filter(is_back_inside).last().filter(|_| !unit.is_wary());
        if let Some(tile) = last {
            (self.state.sweep.best, self.state.sweep.best_cost) = (tile, u32::MAX.into());
            self.unit_mut(index).flags &= !flag::DETOUR;
        }
        last.is_some()
    }

    /// A detour has failed, and so would that of any teammate in the same enclosure.
    fn hem_in_all_within(&mut self, map: Map<'_>) {
        let (sweep, team) = (self.state.sweep, self.unit(self.state.sweep.unit).team);
        let watch = Bands::of(self.config.grid, sweep.bounds.grown(u16::from(sweep.size) + 1));
        self.hem_in(sweep.unit, watch);
        self.for_each_asker(|world, index, unit| {
            let is_inside = world.has_swept(map, unit.at) && !world.has_swept(map, unit.place);
            if unit.is(flag::DETOUR) && !unit.is(flag::SEEKING | flag::RECHECK) && unit.team == team && is_inside {
                world.hem_in(index, watch);
            }
        });
        if sweep.is_outdated != 0 {
            self.state.changes.doubted |= watch;
        }
    }

    /// Notes that a unit has no way round those that will not move, until something changes in `watch`.
    pub fn hem_in(&mut self, index: u32, watch: u32) {
        self.withdraw_request(index);
        let unit = self.unit_mut(index);
        unit.flags = unit.flags & !(flag::DETOUR | flag::NEEDS_SWEEP) | flag::HEMMED_IN;
        unit.watch |= watch;
        self.watch(index);
    }

    fn fall_asleep_out_of_room(&mut self, index: u32) {
        self.drop_guidance(index);
        self.fall_asleep(index, News::OutOfRoom, NOBODY, u32::MAX);
    }
}
