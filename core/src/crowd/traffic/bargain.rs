//! In a throng, units settle their steps together: one is put out only if the others gain more than it loses.
//!
//! Pushing serves the first in rank at any price, and in a packed room the price is a long file driven backward. Here every
//! unit begins by standing. Each in turn then looks for a chain of changes, ending on a spare tile, that brings the whole
//! throng farther down its fields. Those with anything unusual to deal with take ordinary turns beforehand.

use bytemuck::{Pod, Zeroable};

use super::Entry;
use crate::crowd::CrowdConfig;
use crate::crowd::guidance::THRONG;
use crate::crowd::unit::{Guide, NOBODY, Unit, flag, later};
use crate::crowd::world::World;
use crate::grid::{Direction, Map};
use crate::memory::{CarverMut, total, words_for};

/// The last choice of a unit, after the four steps.
const STAY: usize = 4;

/// The most units that are asked to change their step for the sake of one. A packed room needs long chains.
const MOST_LINKS: u32 = 256;

/// What a unit's gains and losses count for: the least, a part that falls evenly with its rank, and a part that only the
/// first few have much of, so that they get through anything.
const WEIGHT: u32 = 16;
const SENIORITY: u32 = 96;
const PRECEDENCE: u32 = 4000;

/// A unit takes turns of its own, and so goes before all that bargain, once it has got no nearer for so many steps' time,
/// or once nothing that it waits for has moved for so many ticks.
const NEGLECTED_AFTER: i32 = 128;
const STUCK_AFTER: i32 = 12;

/// A unit's part in a bargain.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Bid {
    unit: u32,
    /// Where it stands.
    cell: u32,
    /// From best to worst, what it loses by each choice, with the choice in the low three bits.
    offers: [i32; 5],
    /// The one that it holds.
    held: i32,
    /// The most that a chain has had in hand here since it last changed. One that brings no more would fare no better.
    gain: i32,
    /// While it is in a chain: who took its tile, and how many of its offers it has tried.
    taker: u32,
    tried: u32,
}

pub const fn bargain_words(config: &CrowdConfig) -> usize {
    total(&[words_for::<Bid>(config.units as usize), words_for::<u32>(config.grid.tiles())])
}

/// The bids, and for each tile within their reach the one that claims it.
struct Market<'a> {
    bids: &'a mut [Bid],
    claims: &'a mut [u32],
    /// What each choice adds to a cell.
    strides: [u32; 8],
}

impl Market<'_> {
    #[inline]
    fn cell(&self, bid: &Bid, offer: i32) -> usize {
        bid.cell.wrapping_add(self.strides[offer as usize & 7]) as usize
    }

    /// Gets `first` a better tile, if a chain of changes does that and is a gain at every link.
    fn improve(&mut self, first: u32) {
        let bid = self.bids[first as usize];
        if bid.held == bid.offers[0] {
            return;
        }
        self.claims[self.cell(&bid, bid.held)] = NOBODY;
        self.bids[first as usize] = Bid { gain: bid.held, taker: first, ..bid };
        let (mut last, mut links) = (first, MOST_LINKS);
        loop {
            let bid = &self.bids[last as usize];
            let offer = bid.offers.get(bid.tried as usize).copied().filter(|&offer| offer < bid.gain);
            let Some(offer) = offer else {
                let (cell, taker) = (self.cell(bid, bid.held), bid.taker);
                (self.claims[cell], self.bids[last as usize].tried) = (last, 0);
                if last == first {
                    return;
                }
                last = taker;
                continue;
            };
            let (cell, left, is_held) = (self.cell(bid, offer), bid.gain - offer, offer == bid.held);
            let is_swap =
                self.bids.get(self.claims[bid.cell as usize] as usize).is_some_and(|bid| bid.cell == cell as u32);
            self.bids[last as usize].tried += 1;
            if is_held || is_swap {
                continue;
            }
            let next = self.claims[cell];
            let Some(bid) = self.bids.get_mut(next as usize) else {
                self.claims[cell] = last;
                return self.close(first, last);
            };
            let gain = left + bid.held;
            let second_choice = bid.offers[usize::from(bid.offers[0] == bid.held)];
            if (links > 0) & (bid.tried == 0) & (gain > bid.gain.max(second_choice)) {
                (bid.gain, bid.taker, self.claims[cell]) = (gain, last, last);
                (last, links) = (next, links - 1);
            }
        }
    }

    /// Has each unit of a chain hold the offer that it tried last.
    fn close(&mut self, first: u32, mut last: u32) {
        loop {
            let bid = &mut self.bids[last as usize];
            (bid.held, bid.gain, bid.tried) = (bid.offers[bid.tried as usize - 1], i32::MIN, 0);
            if last == first {
                return;
            }
            last = bid.taker;
        }
    }
}

impl World<'_> {
    /// Whether units settle their steps together now. With strict spacing no file moves as one, so there is little to settle.
    #[inline]
    pub fn is_bargaining(&self) -> bool {
        self.is_thronged() && !self.config.is_strict()
    }

    /// Whether bargains and pushes may yet get a unit of a large fleet on. A joint search would hold up all around it.
    pub(super) fn trusts_throng(&self, unit: &Unit) -> bool {
        self.config.bit_fields() > 0
            && self.state.active >= THRONG
            && !self.config.is_strict()
            && unit.side() == 1
            && !unit.is_wary()
            && unit.despair(self.state.tick) < 2 * NEGLECTED_AFTER * i32::from(unit.pace)
    }

    /// Moves the units that have had no turn of their own.
    #[inline(never)]
    pub fn bargain(&mut self, map: Map<'_>) {
        self.with_scratch(|world, scratch| {
            let (mut scratch, row) = (CarverMut::new(scratch), u32::from(map.width()));
            let (bids, claims) = (scratch.take(world.config.units as usize), scratch.take(world.config.grid.tiles()));
            let count = world.gather_bids(map, bids, claims);
            let strides = [row.wrapping_neg(), 1, row, u32::MAX, 0, 0, 0, 0];
            let mut market = Market { bids: &mut bids[..count], claims, strides };
            (0..count as u32).for_each(|first| market.improve(first));
            world.carry_out(map, &market);
        });
    }

    /// Whether a unit stands, is simply on its way down a field of its own, and has been getting on.
    #[inline]
    fn may_bargain(&self, unit: &Unit) -> bool {
        const BUSY: u32 = flag::STEPPING | flag::KNOTTED | flag::TANGLED | flag::PULLING | flag::UNCHECKED;
        let tick = self.state.tick;
        matches!(unit.guide(), Guide::Flow | Guide::Bits)
            && unit.flags & (BUSY | flag::HEMMED_IN | flag::OPEN) == flag::OPEN
            && unit.is_bound()
            && unit.plan.is_empty()
            && unit.aside.is_empty()
            && unit.yields_to == NOBODY
            && !unit.is_wary()
            && unit.decided != tick
            && unit.despair(tick) < NEGLECTED_AFTER * i32::from(unit.pace)
            && self.traffic().quiet(unit) < STUCK_AFTER
    }

    /// Whether a unit's next step takes more than a bargain, such as overtaking or sorting out who enters a corridor.
    #[inline(never)]
    pub fn needs_own_turn(&self, map: Map<'_>, index: u32) -> bool {
        let unit = self.unit(index);
        if !self.may_bargain(unit) {
            return true;
        }
        let legal = map.moves(unit.at, unit.walker());
        let wishes = self.wishes(map, unit, legal);
        let is_troubled = |way| match self.traffic().entry(index, way) {
            Entry::Free(ticks) => ticks > unit.pace.into(),
            Entry::Clearing(_) => true,
            Entry::Held(index_ahead) => {
                let other = self.unit(index_ahead);
                let is_alike = other.team == unit.team && other.pace <= unit.pace && other.side() == 1;
                !is_alike || !other.is_bound() || self.is_trap(map, index, index_ahead, unit.at, way)
            }
        };
        wishes == 0
            || Direction::each(wishes)
                .any(|way| is_troubled(way) || self.rightful_first(map, index, way, legal).is_some())
    }

    /// Writes a bid for each unit that may bargain, with a claim to its own tile, and counts them.
    fn gather_bids(&self, map: Map<'_>, bids: &mut [Bid], claims: &mut [u32]) -> usize {
        let (listed, mut count) = (self.state.active, 0);
        for (place, &index) in (0..listed).zip(&*self.active) {
            let unit = self.unit(index);
            let Some(field) = self.guides().field(unit).filter(|_| self.may_bargain(unit)) else { continue };
            let weight = (WEIGHT + SENIORITY * (listed - place) / listed + PRECEDENCE / (place + 4)) as i32;
            // A whim of 0 to 3 breaks ties between steps, and standing lies in the middle.
            let held = 2 << 3 | STAY as i32;
            let mut offers = [i32::MAX, i32::MAX, i32::MAX, i32::MAX, held];
            for way in Direction::each(map.moves(unit.at, unit.walker())).filter(|&way| self.is_on_offer(index, way)) {
                let loss = field.slope(map, unit.walker(), unit.at, way) * weight + (self.whim(index, way) >> 6) as i32;
                offers[way as usize % 4] = loss << 3 | way as i32;
                claims[self.config.cell(unit.at.step(way))] = NOBODY;
            }
            // A sorting network.
            for (one, other) in [(0, 3), (1, 4), (0, 2), (1, 3), (0, 1), (2, 4), (1, 2), (3, 4), (2, 3)] {
                (offers[one], offers[other]) = (offers[one].min(offers[other]), offers[one].max(offers[other]));
            }
            let cell = self.config.cell(unit.at) as u32;
            bids[count] = Bid { unit: index, cell, offers, held, gain: i32::MIN, taker: NOBODY, tried: 0 };
            count += 1;
        }
        (0..).zip(&bids[..count]).for_each(|(place, bid)| claims[bid.cell as usize] = place);
        count
    }

    /// Whether a legal step is free, or may be bargained for.
    #[inline]
    fn is_on_offer(&self, index: u32, direction: Direction) -> bool {
        match self.traffic().entry(index, direction) {
            Entry::Free(_) => true,
            Entry::Held(other) => self.unit(other).team == self.unit(index).team && self.may_bargain(self.unit(other)),
            Entry::Clearing(_) => false,
        }
    }

    /// Starts the agreed steps: each file from its head, and then the rings.
    fn carry_out(&mut self, map: Map<'_>, market: &Market<'_>) {
        let step = |bid: &Bid| (bid.held as usize & 7 != STAY).then(|| Direction::from_index(bid.held as u8 & 3));
        let follower = |bid: &Bid| market.bids.get(market.claims[bid.cell as usize] as usize);
        for head in &*market.bids {
            let mut next = Some(head).filter(|head| !self.unit(head.unit).is(flag::STEPPING));
            while let Some((bid, way)) = next.and_then(|bid| Some((bid, step(bid)?)))
                && let Entry::Free(ticks) = self.traffic().entry(bid.unit, way)
            {
                self.start_step(map, bid.unit, way, ticks);
                next = follower(bid);
            }
        }
        for first in &*market.bids {
            if step(first).is_none() {
                self.stay(map, first.unit);
            } else if !self.unit(first.unit).is(flag::STEPPING) {
                let ring =
                    || core::iter::successors(Some(first), |bid| follower(bid).filter(|bid| bid.unit != first.unit));
                let ticks = ring().map(|bid| self.unit(bid.unit).pace).max().unwrap_or(0);
                for bid in ring() {
                    self.start_step(map, bid.unit, step(bid).unwrap_or(Direction::North), ticks.into());
                }
            }
        }
    }

    /// Notes whom a unit that got no step waits for.
    fn stay(&mut self, map: Map<'_>, index: u32) {
        let (tick, unit) = (self.state.tick, self.unit(index));
        let wishes = self.wishes(map, unit, map.moves(unit.at, unit.walker()));
        let other = Direction::each(wishes).find_map(|way| self.traffic().occupant(unit.at.step(way)));
        let stirred = other.map_or(tick, |other| self.unit(other).stirred);
        let unit = self.unit_mut(index);
        (unit.decided, unit.waits_for, unit.stirred) = (tick, other.unwrap_or(NOBODY), later(unit.stirred, stirred));
    }
}
