//! In congestion, units settle their steps together: one is put out only if the others gain more than it loses.
//!
//! Pushing serves the first in rank at any price, and in a packed room the price is a long file driven backward. This is an
//! assignment of cells by augmenting paths. Every unit begins by standing. Each in turn then looks for a chain of changes,
//! ending on a spare cell, that brings them all farther down their fields.

use super::*;

/// The choices that a unit makes an offer for: its best steps, and standing.
const OFFERS: usize = 5;
const STAY: i32 = 8;

/// What a unit loses by a choice, with the port or [`STAY`] in the low four bits, and the cell that it leads to.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
struct Offer {
    loss: i32,
    cell: u32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Bid {
    unit: u32,
    /// Where it stands.
    cell: u32,
    /// From best to worst, and the one that it holds.
    offers: [Offer; OFFERS],
    held: Offer,
    /// The most that a chain has had in hand here since it last changed. One that brings no more would fare no better.
    gain: i32,
    /// While it is in a chain: who took its cell, and how many of its offers it has tried.
    taker: u32,
    tried: u32,
}

impl Bid {
    fn port(&self) -> Option<Port> {
        (self.held.loss & STAY == 0).then(|| Port::new(self.held.loss as u8))
    }
}

pub const fn assignment_words(sizes: &Sizes) -> usize {
    total(&[words_for::<Bid>(sizes.units), words_for::<u32>(sizes.cells)])
}

/// The bids, and for each cell within their reach the one that holds it.
struct Market<'a> {
    bids: &'a mut [Bid],
    holders: &'a mut [u32],
}

impl Market<'_> {
    fn holder(&self, cell: u32) -> Option<&Bid> {
        self.bids.get(*self.holders.get(cell as usize)? as usize)
    }

    /// Gets `first` a better cell, if a chain of changes does that and is a gain at every link.
    fn augment(&mut self, first: u32) -> Option<()> {
        /// The most units that are asked to change their step for the sake of one. A packed room needs long chains.
        const MOST_LINKS: u32 = 256;
        let bid = self.bids.get_mut(first as usize).filter(|bid| bid.held != bid.offers[0])?;
        (bid.gain, bid.taker) = (bid.held.loss, first);
        put(self.holders, bid.held.cell as usize, NOBODY);
        let (mut last, mut links) = (first, MOST_LINKS);
        loop {
            let bid = self.bids.get_mut(last as usize)?;
            let Some(offer) = bid.offers.get(bid.tried as usize).copied().filter(|offer| offer.loss < bid.gain) else {
                put(self.holders, bid.held.cell as usize, last);
                bid.tried = 0;
                last = (last != first).then_some(bid.taker)?;
                continue;
            };
            bid.tried += 1;
            let (left, is_held, cell) = (bid.gain - offer.loss, offer == bid.held, bid.cell);
            if is_held || self.holder(cell).is_some_and(|bid| bid.cell == offer.cell) {
                continue;
            }
            let holder = self.holders.get_mut(offer.cell as usize)?;
            let (next, Some(bid)) = (*holder, self.bids.get_mut(*holder as usize)) else {
                *holder = last;
                return self.close(first, last);
            };
            let second_choice = if bid.offers[0] == bid.held { bid.offers[1] } else { bid.offers[0] };
            let gain = left + bid.held.loss;
            if (links > 0) & (bid.tried == 0) & (gain > bid.gain.max(second_choice.loss)) {
                (bid.gain, bid.taker, *holder) = (gain, last, last);
                (last, links) = (next, links - 1);
            }
        }
    }

    /// Has each unit of a chain hold the offer that it tried last.
    fn close(&mut self, first: u32, mut last: u32) -> Option<()> {
        loop {
            let bid = self.bids.get_mut(last as usize)?;
            (bid.held, bid.gain, bid.tried) = (*bid.offers.get((bid.tried as usize).wrapping_sub(1))?, i32::MIN, 0);
            last = (last != first).then_some(bid.taker)?;
        }
    }
}

impl<S: Space> Resolver<'_, '_, S> {
    /// Whether a unit stands, is simply on its way down a tolled field, and has been getting on. One that has not pushes.
    fn may_bid(&self, unit: &Unit) -> bool {
        /// A unit bids for so many steps more than four times its trip. After that it pushes, which starves nobody.
        const GRACE: u32 = 128;
        let is_free = unit.is_tolled() && !unit.is_stepping() && unit.decided != self.floor.tick();
        let is_plain = unit.mode == Mode::Travelling && unit.course == Course::Open && unit.plan.is_empty();
        let is_going = unit.is_open.get() && unit.at != unit.slot && unit.body.is_small();
        let grace = (GRACE + 4 * u32::from(unit.trip)).saturating_mul(unit.pace.into());
        is_free && is_plain && is_going && unit.progress.is_fresh() && self.floor.since(unit.ordered) < grace
    }

    /// Whether a unit's next step takes more than an assignment, such as overtaking or sorting out who enters a corridor.
    #[inline(never)]
    pub fn needs_own_turn(&self, index: u32) -> bool {
        let unit = self.unit(index);
        if !self.may_bid(unit) {
            return true;
        }
        let (legal, wishes) = (self.ports(unit), self.wishes(unit));
        let is_troubled = |port| match self.floor.entry(index, port) {
            Entry::Free(ticks) => ticks > unit.time_for(2),
            Entry::Clearing(_) => false,
            Entry::Held(ahead) => {
                let is_alike = self.unit(ahead).keeps_up_with(unit) && self.unit(ahead).body.is_small();
                !is_alike || !self.unit(ahead).is_bound() || self.is_trap(index, ahead, unit.at, port)
            }
        };
        let must_sort_out = |port| is_troubled(port) || self.rightful_first(index, port, legal).is_some();
        wishes == 0 || Port::each(wishes).any(must_sort_out)
    }

    /// Moves the units that have had no turn of their own.
    #[inline(never)]
    pub fn assign(&mut self) {
        let scratch = core::mem::take(&mut self.scratch);
        let mut block = CarverMut::new(scratch);
        let bids = block.take(self.floor.units.all.len());
        let holders = bytemuck::must_cast_slice_mut(block.rest());
        let count = self.gather_bids(bids, holders);
        let mut market = Market { bids: part_mut(bids, 0, count), holders };
        (0..count as u32).for_each(|first| _ = market.augment(first));
        self.carry_out(&market);
        self.scratch = scratch;
    }

    /// Writes a bid for each unit that may make one, which holds its own cell, and counts them.
    fn gather_bids(&self, bids: &mut [Bid], holders: &mut [u32]) -> usize {
        let (space, mut count) = (self.floor.space, 0);
        let bidders = self.floor.agenda.listed().iter().filter(|&&index| self.may_bid(self.unit(index)));
        for (&index, bid) in bidders.zip(&mut *bids) {
            let (unit, weight) = (self.unit(index), self.seniority(index));
            // A tie-break of 0 to 3 lies on each step, and standing is in the middle.
            let held = Offer { loss: 2 << 4 | STAY, cell: space.cell_number(unit.at) as u32 };
            let mut offers = [Offer { loss: i32::MAX, cell: 0 }; OFFERS];
            offers[0] = held;
            for port in Port::each(self.ports(unit)).filter(|&port| self.is_on_offer(index, port)) {
                let (slope, luck) = (self.guidance.slope(space, unit, unit.at, port), self.tie_break(index, port) >> 6);
                let loss = (slope * weight + luck as i32) << 4 | i32::from(port.number());
                let mut offer = Offer { loss, cell: space.cell_number(space.step(unit.at, port)) as u32 };
                put(holders, offer.cell as usize, NOBODY);
                for kept in &mut offers {
                    (*kept, offer) = if offer.loss < kept.loss { (offer, *kept) } else { (*kept, offer) };
                }
            }
            *bid = Bid { unit: index, cell: held.cell, offers, held, gain: i32::MIN, taker: NOBODY, tried: 0 };
            count += 1;
        }
        (0..).zip(bids.iter().take(count)).for_each(|(place, bid)| put(holders, bid.cell as usize, place));
        count
    }

    /// Of orders that are equally old, a few count for far more, so that no tug of war is even.
    fn seniority(&self, index: u32) -> i32 {
        /// What a unit's gains and losses count for at the least. The rest grows with the age of its order.
        const WEIGHT: u32 = 16;
        let unit = self.unit(index);
        let age = self.floor.since(unit.ordered).checked_div(unit.pace.into()).unwrap_or(0).min(1 << 10);
        let luck = 2 + (scatter(index ^ unit.ordered << 16) >> 26);
        (WEIGHT + age * 3 / 4 + age * age / (luck * 32)) as i32
    }

    fn is_on_offer(&self, index: u32, port: Port) -> bool {
        match self.floor.entry(index, port) {
            Entry::Free(_) => true,
            Entry::Held(other) => self.unit(other).team == self.unit(index).team && self.may_bid(self.unit(other)),
            Entry::Clearing(_) => false,
        }
    }

    /// Starts the agreed steps: each file from its head, and then the rings.
    fn carry_out(&mut self, market: &Market<'_>) {
        for head in &*market.bids {
            let mut next = Some(head).filter(|head| !self.unit(head.unit).is_stepping());
            while let Some((bid, port)) = next.and_then(|bid| Some((bid, bid.port()?)))
                && let Entry::Free(ticks) = self.floor.entry(bid.unit, port)
            {
                self.commit(bid.unit, port, ticks);
                next = market.holder(bid.cell);
            }
        }
        let tick = self.floor.tick();
        for first in &*market.bids {
            let (mut next, mut len) = (Some(first).filter(|first| !self.unit(first.unit).is_stepping()), 0);
            while let Some(bid) = next.filter(|bid| bid.port().is_some() && self.unit(bid.unit).decided != tick) {
                put(self.chain, len, Frame::new(bid.unit, Options::only(bid.port()), false));
                self.unit_mut(bid.unit).decided = tick;
                (next, len) = (market.holder(bid.cell), len + 1);
            }
            if len > 0 && next.is_some_and(|bid| bid.unit == first.unit) {
                self.rotate(len - 1);
            }
        }
        self.bill = 0;
        market.bids.iter().for_each(|bid| self.settle(bid.unit));
    }

    /// Charges a unit that got no nearer, and notes whom it waits for.
    fn settle(&mut self, index: u32) {
        let (tick, unit) = (self.floor.tick(), self.unit(index));
        let mut price = u16::from(!unit.was_gaining.get());
        if !unit.is_stepping() {
            let mut ahead = Port::each(self.wishes(unit)).map(|port| self.floor.space.step(unit.at, port));
            let other = ahead.find_map(|cell| self.floor.occupant(cell));
            let quiet = other.map_or(0, |other| self.unit(other).quiet(tick)).min(unit.quiet(tick));
            price = if quiet > 4 { price::STAND } else { unit.stood(tick).is_multiple_of(unit.pace.into()).into() };
            let unit = self.unit_mut(index);
            (unit.decided, unit.waits_for, unit.moved) = (tick, other.unwrap_or(NOBODY), tick.wrapping_sub(quiet));
        }
        self.unit_mut(index).progress.pay(price);
    }
}
