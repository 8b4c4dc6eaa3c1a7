//! The search over joint positions. In each of its steps one member moves, or a ring of them turns.

use core::cell::Cell;

use super::{Knot, MAX_MEMBERS, Need, Spot};
use crate::crowd::CrowdConfig;
use crate::crowd::unit::overlap;
use crate::crowd::world::World;
use crate::grid::{Direction, Rect, Tile};
use crate::search::{Eager, Hashed, Problem, Search, Status};

/// Each member's spot.
pub type Position = [u8; MAX_MEMBERS];

pub type JointSearch<'a> = Search<'a, Hashed<'a, Position, u32>>;

pub const fn knot_search_words(states: usize) -> usize {
    Hashed::<Position, u32>::search_words(states)
}

pub struct Joint<'a> {
    config: &'a CrowdConfig,
    knot: &'a Knot,
    tiles: &'a [Tile],
    spots: &'a [Spot],
    best: Cell<(u32, Position)>,
    successors: Cell<u32>,
}

impl<'a> Joint<'a> {
    fn new(config: &'a CrowdConfig, knot: &'a Knot, tiles: &'a [Tile], spots: &'a [Spot]) -> Self {
        let joint = Self { config, knot, tiles, spots, best: Cell::default(), successors: Cell::new(0) };
        joint.best.set((joint.shortfall(knot.best), knot.best));
        joint
    }

    fn members(&self) -> core::ops::Range<usize> {
        0..usize::from(self.knot.count).min(MAX_MEMBERS)
    }

    #[inline]
    fn height(&self, position: Position, member: usize) -> u8 {
        self.spots[usize::from(position[member])].heights[member]
    }

    /// How bad a position is: zero if every need is met. Only an arrival makes up for setting another unit back.
    #[inline]
    pub fn shortfall(&self, position: Position) -> u32 {
        let costs = self.members().filter(|&member| self.height(position, member) > 0).map(|member| {
            let setback = u32::from(self.height(position, member) > self.height(self.knot.start, member)) << 12;
            match Need::from_byte(self.knot.needs[member]) {
                Need::Nothing => 0,
                Need::Home => 1,
                Need::Goal => 1 << 4,
                Need::Passage => (1 << 8) + setback,
                Need::Arrival => (1 << 16) + setback,
            }
        });
        costs.sum()
    }

    /// Visits each turn of a ring of members. One with a chord is left out, being two smaller turns in a row.
    fn rings(&self, position: Position, leads_to: [u8; MAX_MEMBERS], visit: &mut impl FnMut(Position, u32)) {
        for first in self.members() {
            let (mut ring, mut untried, mut last) = ([first; MAX_MEMBERS], [0u8; MAX_MEMBERS], 0);
            untried[0] = leads_to[first] & (u8::MAX << first);
            while last > 0 || untried[0] != 0 {
                if untried[last] == 0 {
                    last -= 1;
                    continue;
                }
                let next = untried[last].trailing_zeros() as usize;
                untried[last] &= untried[last] - 1;
                let inner = ring[..=last].iter().skip(1).fold(0u8, |mask, &member| mask | 1 << member);
                if inner >> next & 1 != 0 || leads_to[next] & inner & !(1 << ring[last]) != 0 {
                    continue;
                }
                ring[last + 1] = next;
                if last > 0 && leads_to[next] >> first & 1 != 0 {
                    let mut turned = position;
                    (0..=last + 1).for_each(|place| turned[ring[place]] = position[ring[(place + 1) % (last + 2)]]);
                    visit(turned, last as u32 + 2);
                } else if last + 2 < MAX_MEMBERS {
                    last += 1;
                    untried[last] = leads_to[next] & (u8::MAX << first) & !(1 << first);
                }
            }
        }
    }
}

impl Problem for Joint<'_> {
    type Node = Position;
    type Cost = u32;

    #[inline]
    fn is_destination(&self, position: Position) -> bool {
        let shortfall = self.shortfall(position);
        if shortfall < self.best.get().0 {
            self.best.set((shortfall, position));
        }
        shortfall == 0
    }

    fn successors(&self, position: Position, _: Option<Position>, mut visit: impl FnMut(Position, u32)) {
        let tile = |member: usize| self.tiles[usize::from(position[member])];
        let (sizes, mut leads_to) = (self.knot.sizes, [0u8; MAX_MEMBERS]);
        self.successors.set(0);
        let mut visit = |position, cost| {
            self.successors.set(self.successors.get() + 1);
            visit(position, cost);
        };
        for member in self.members() {
            let spot = &self.spots[usize::from(position[member])];
            for direction in Direction::each(spot.moves[member]) {
                let claim = self.config.claim(sizes[member], tile(member), direction);
                let is_in_way =
                    |&other: &usize| other != member && overlap(claim, Rect::square(tile(other), sizes[other].into()));
                match self.members().find(is_in_way) {
                    Some(other) => leads_to[member] |= u8::from(sizes[member] == 1 && sizes[other] == 1) << other,
                    None => {
                        let mut next = position;
                        next[member] = spot.next[direction.index()];
                        visit(next, 1);
                    }
                }
            }
        }
        if !self.config.is_strict() && leads_to.iter().filter(|others| others.count_ones() >= 2).count() >= 3 {
            self.rings(position, leads_to, &mut visit);
        }
    }

    #[inline]
    fn estimate(&self, position: Position) -> u32 {
        self.members().map(|member| u32::from(self.height(position, member))).sum()
    }

    #[inline]
    fn expansion_work(&self) -> u32 {
        (1 + u32::from(self.knot.count) / 2 + self.successors.get() / 2).min(MOST_WORK)
    }
}

/// The most that one expansion counts for.
const MOST_WORK: u32 = 24;

impl World<'_> {
    pub(super) fn joint(&self) -> Joint<'_> {
        Joint::new(self.config, &self.state.knot, self.knot_tiles, self.knot_spots)
    }

    /// The states that this round may reach. Only a search that is likely to end with a verdict is worth all the room.
    pub(super) fn knot_states(&self) -> usize {
        let (knot, room) = (&self.state.knot, self.config.capacity.knot_states);
        let positions =
            (0..knot.count).fold(1u32, |count, placed| count.saturating_mul(knot.spots.saturating_sub(placed).into()));
        let states = match () {
            () if !knot.is_last_round() => 64 << knot.room << knot.effort,
            () if knot.is_partial == 0 && positions / 2 <= room => room,
            () => (room / 16).max(1 << 12),
        };
        states.min(room).min(self.config.budget.saturating_mul(if states == room { 32 } else { 2 })) as usize
    }

    /// Searches on for at most `allowance` work.
    #[cfg_attr(target_os = "none", inline(never))]
    pub(super) fn search_jointly(&mut self, allowance: u32) -> Status {
        let (knot, states) = (self.state.knot, self.knot_states());
        let joint = Joint::new(self.config, &knot, self.knot_tiles, self.knot_spots);
        // Trusting the estimate threefold makes scripts a little longer, and finds them in far less room.
        let mut search =
            JointSearch::hashed(&mut self.cache.knot_search, self.knot_scratch, states).ordered(Eager::<3>);
        // A checkpoint leaves the search out, so after a restore its work so far is done again.
        let is_new = search.state().status() == Status::Idle;
        if is_new {
            search.begin(&joint, knot.start);
        }
        let target = u64::from(knot.work) + u64::from(allowance.saturating_sub(MOST_WORK));
        let status = search.resume(&joint, target - search.state().work());
        let work = search.state().work() as u32;
        (self.state.knot.best, self.state.knot.work) = (joint.best.get().1, work);
        self.charge((work - knot.work).into());
        status
    }
}
