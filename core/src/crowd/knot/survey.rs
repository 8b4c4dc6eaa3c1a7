//! Copying what a joint search needs from the map and the crowd, which go on changing while it runs.

use super::{MAX_MEMBERS, MAX_SPOTS, Need, Phase, Spot};
use crate::crowd::changes::Bands;
use crate::crowd::traffic::{Nearby, Traffic};
use crate::crowd::unit::{Guide, NOBODY, Task, Unit, flag, overlap};
use crate::crowd::world::World;
use crate::grid::{Delegate, Direction, Map, Rect, Tile, Walker};
use crate::search::{SearchState, Status, Store};

const NO_SPOT: u8 = u8::MAX;

/// The steps toward a place outside the knot that count as having got through.
const PASSAGE: u8 = 8;

/// Spreads over every tile that no fixed unit is on.
struct Spread<'a>(Traffic<'a>, u32);

impl Delegate for Spread<'_> {
    fn is_destination(&self, _: Tile) -> bool {
        false
    }

    fn step_cost(&self, _: Tile, to: Tile, _: u32) -> u32 {
        let Self(traffic, leader) = *self;
        if traffic.find_in(leader, Rect::square(to, 1), |other, _| traffic.is_fixed(leader, other)).is_some() {
            u32::MAX
        } else {
            1
        }
    }
}

impl World<'_> {
    /// Lays out this round's spots and members, in at most `allowance` work.
    #[cfg_attr(target_os = "none", inline(never))]
    pub(super) fn survey(&mut self, map: Map<'_>, allowance: u32) {
        let room = u32::from(self.state.knot.room);
        let wanted = if room as usize == MAX_MEMBERS { MAX_SPOTS as u32 } else { 24 * room };
        let affordable = allowance / (room + 3);
        let count = self.lay_out(map, wanted.min(affordable).min(self.config.capacity.knot_tiles).max(1));
        self.charge((count as u32 * (room + 3)).min(allowance).into());
        self.gather(count);
        for member in 0..self.state.knot.count.into() {
            self.chart(map, member, count);
        }
        let knot = &mut self.state.knot;
        (knot.best, knot.work, knot.spots, knot.phase) = (knot.start, 0, count as u8, Phase::Search as u8);
        self.cache.knot_search = SearchState::new();
    }

    /// Makes spots of up to `most` tiles, the nearest to the leader first, and gives their number.
    fn lay_out(&mut self, map: Map<'_>, most: u32) -> usize {
        self.with_scratch(|world, scratch| {
            let (leader, mut state) = (world.state.knot.members[0], SearchState::new());
            let (unit, spread) = (world.unit(leader), Spread(world.traffic(), leader));
            let nearby = Nearby::new(map, Walker { size: 1, ..unit.walker() }, &spread, unit.at);
            let search = nearby.search(unit.at, &mut state, scratch, most, u32::MAX);
            let (store, mut bounds) = (search.store(), unit.body());
            for (spot, probe) in store.ids().filter_map(|id| store.node(id)).enumerate() {
                let next =
                    Direction::ALL.map(|way| store.find(probe.tile.step(way).into()).map_or(NO_SPOT, |id| id as u8));
                world.knot_spots[spot] = Spot { next, moves: [0; MAX_MEMBERS], heights: [0; MAX_MEMBERS] };
                world.knot_tiles[spot] = probe.tile;
                bounds = bounds.union(Rect::square(probe.tile, 1));
            }
            let knot = &mut world.state.knot;
            knot.is_partial = (search.state().status() != Status::Unreachable).into();
            (knot.is_outdated, knot.is_crossed) = (0, 0);
            knot.watch = Bands::of(world.config.grid, bounds.grown(Walker::MAX_SIZE.into()));
            store.mark() as usize
        })
    }

    fn spot_of(&self, tile: Tile, count: usize) -> Option<usize> {
        self.knot_tiles[..count].iter().position(|&other| other == tile)
    }

    /// Whether a unit is getting on by itself, and so will soon be somewhere else.
    fn is_passing(&self, unit: &Unit) -> bool {
        let is_free = unit.is(flag::OPEN) && unit.is_bound() && !unit.is(flag::TANGLED | flag::KNOTTED);
        is_free && unit.despair(self.state.tick) <= 0 && unit.lost == 0 && unit.waits_for == NOBODY
    }

    /// Adds members, nearest first, and drops any that lie outside the spots.
    fn gather(&mut self, count: usize) {
        let earlier = self.state.knot;
        let (leader, blocker) = (earlier.members[0], self.unit(earlier.members[0]).waits_for);
        self.drop_knot();
        (self.state.knot.count, self.state.knot.start) = (0, [0; MAX_MEMBERS]);
        for &index in earlier.members().iter().chain(Some(&blocker).filter(|&&index| index != NOBODY)) {
            self.consider(leader, index, count);
        }
        for spot in 0..count {
            let occupant = self.traffic().occupant(self.knot_tiles[spot]);
            if let Some(index) = occupant.filter(|&index| !self.is_passing(self.unit(index))) {
                self.consider(leader, index, count);
            }
        }
    }

    /// Makes a unit a member if it can be one.
    fn consider(&mut self, leader: u32, index: u32, count: usize) {
        let (unit, knot) = (self.unit(index), &self.state.knot);
        let is_wall = index != leader && self.traffic().is_fixed(leader, index);
        if !unit.is(flag::ALIVE) || is_wall || knot.members().contains(&index) {
            return;
        }
        let may_join = knot.count < knot.room && unit.team == self.unit(leader).team && !unit.is(flag::KNOTTED);
        match self.spot_of(unit.at, count).filter(|_| may_join) {
            Some(spot) => {
                let (member, size) = (usize::from(knot.count), unit.size);
                (self.state.knot.start[member], self.state.knot.sizes[member]) = (spot as u8, size);
                self.enrol(index);
            }
            None => {
                self.state.knot.is_crossed |= u8::from(unit.is(flag::KNOTTED));
                self.state.knot.is_partial = 1;
            }
        }
    }

    /// Fills in a member's steps and heights on every spot.
    fn chart(&mut self, map: Map<'_>, member: usize, count: usize) {
        let index = self.state.knot.members[member];
        let unit = *self.unit(index);
        for spot in 0..count {
            let (tile, next) = (self.knot_tiles[spot], self.knot_spots[spot].next);
            let is_usable = tile == unit.at || map.fits(tile, unit.walker());
            for direction in Direction::each(if is_usable { map.moves(tile, unit.walker()) } else { 0 }) {
                if let Some(barrier) = self.traffic().barrier(index, tile, direction) {
                    self.unit_mut(barrier).flags |= flag::OBSTRUCTS;
                } else if next[direction.index()] == NO_SPOT {
                    self.state.knot.is_partial = 1;
                } else {
                    self.knot_spots[spot].moves[member] |= direction.bit();
                }
            }
        }
        self.state.knot.needs[member] = self.measure(map, member, count) as u8;
        // Only now are the units left out taken as walls: the heights must still lead past them.
        for spot in 0..if self.state.knot.is_partial != 0 { count } else { 0 } {
            for direction in Direction::each(self.knot_spots[spot].moves[member]) {
                let claim = self.config.claim(unit.size, self.knot_tiles[spot], direction);
                let is_wall = |index, other: &Unit| {
                    overlap(other.body(), claim)
                        && !self.state.knot.members().contains(&index)
                        && !self.is_passing(other)
                };
                if self.traffic().find_in(index, claim, is_wall).is_some() {
                    self.knot_spots[spot].moves[member] &= !direction.bit();
                }
            }
        }
    }

    /// Works out what a member needs, and how many steps each spot is from that.
    fn measure(&mut self, map: Map<'_>, member: usize, count: usize) -> Need {
        let knot = self.state.knot;
        let (index, start) = (knot.members[member], usize::from(knot.start[member]));
        let unit = self.unit(index);
        let is_arriving = |unit: &Unit| unit.is(flag::OPEN) && !unit.is(flag::CUT_OFF);
        // One that is cut off has no more right to a tile than another that is on it already.
        let claim = |unit: &Unit| (is_arriving(unit), unit.is(flag::CUT_OFF) && unit.at == unit.place);
        let is_outranked = knot.members().iter().enumerate().any(|(rank, &rival)| {
            let other = self.unit(rival);
            let comes_first = (claim(other), member) > (claim(unit), rank);
            comes_first && overlap(other.body_at(other.place), unit.body_at(unit.place)) && self.cares_where(rival)
        });
        let is_lost = unit.guide() == Guide::None && unit.at != unit.place || unit.is(flag::SEEKING);
        if is_lost || !self.cares_where(index) || is_outranked && !is_arriving(unit) {
            return Need::Nothing;
        }
        let exit = || {
            let ahead = self.guides().way(map, unit).take(count.min(4 * usize::from(PASSAGE)));
            ahead.map_while(|tile| self.spot_of(tile, count)).last().unwrap_or(start)
        };
        let is_vague = is_outranked || unit.task() == Task::Follow;
        let (mut target, mut is_exact) = match self.spot_of(unit.place, count) {
            Some(spot) => (spot, !is_vague),
            None => (exit(), false),
        };
        let (exit, need) = (
            exit(),
            match () {
                () if is_arriving(unit) => Need::Arrival,
                () if unit.task() == Task::Idle => Need::Home,
                () => Need::Goal,
            },
        );
        self.spread_heights(member, target, count);
        if self.knot_spots[start].heights[member] == NO_SPOT
            && map.fits(self.knot_tiles[start], self.unit(index).walker())
        {
            (target, is_exact) = (exit, false);
            self.spread_heights(member, target, count);
        }
        if is_exact {
            return need;
        }
        let height = self.knot_spots[start].heights[member];
        let slack = height.saturating_sub(PASSAGE).max(height.saturating_sub(1).min(2));
        for spot in &mut self.knot_spots[..count] {
            spot.heights[member] = spot.heights[member].saturating_sub(slack);
        }
        if need == Need::Arrival { Need::Passage } else { Need::Home }
    }

    /// Counts a member's steps to `target` from every spot.
    fn spread_heights(&mut self, member: usize, target: usize, count: usize) {
        let spots = &mut self.knot_spots[..count];
        spots.iter_mut().for_each(|spot| spot.heights[member] = NO_SPOT);
        let queue: &mut [u8] = bytemuck::must_cast_slice_mut(self.scratch);
        (spots[target].heights[member], queue[0]) = (0, target as u8);
        let (mut read, mut len) = (0, 1);
        while read < len {
            let spot = spots[usize::from(queue[read])];
            read += 1;
            for direction in Direction::each(spot.moves[member]) {
                let next = spot.next[direction.index()];
                let height = &mut spots[usize::from(next)].heights[member];
                if *height == NO_SPOT {
                    (*height, queue[len]) = (spot.heights[member] + 1, next);
                    len += 1;
                }
            }
        }
    }
}
