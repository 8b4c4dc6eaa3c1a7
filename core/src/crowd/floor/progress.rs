//! The one measure of progress, and escalation as a function of it. `docs/architecture.md` gives the argument for rest.

use super::*;

/// The fuel of a unit that has just heard of progress.
const FULL: u16 = 16 * ROUND;

/// Fuel is spent in rounds, each of which climbs the rungs and ends in a search.
const ROUND: u16 = 128;
const INSIST_FROM: u16 = 24;
const UNTANGLE_FROM: u16 = 96;

/// The last round is kept for looking for a free way, whenever one may have opened.
const RESERVE: u16 = ROUND;

/// A way that is longer than the old one by no more than this is no turning back.
pub const JOG: u32 = 6 * STEP;

/// What an action costs in fuel. A free step that leads nearer costs nothing.
pub mod price {
    /// New guidance, a trade of slots, or a step that leads no nearer.
    pub const LEAST: u16 = 1;
    /// Moving others out of the way, or a step's time at a way that has shut.
    pub const PUSH: u16 = 4;
    /// A tick of standing while nobody ahead moves.
    pub const STAND: u16 = 16;
    /// Taking a new bearing on a unit that follows in a circle.
    pub const CHASE: u16 = 64;
}

/// How far a unit goes to get on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rung {
    /// It waits for units that are moving on, and pushes those that are not.
    Push,
    /// It also pushes those that would rather wait.
    Insist,
    /// It asks for a detour or a joint search.
    Untangle,
    /// It takes only free steps, looks for a way round all units, and otherwise says that it is stuck.
    Report,
}

record! {
    /// How a unit is getting on.
    pub struct Progress {
        /// The cost to go by its present guidance.
        pub remaining: u32,
        /// The shortest that the way to its present goal has ever been.
        pub best: u32,
        /// The tick of the latest record, its own or another's, for which it has had fuel.
        pub record: u32,
        pub fuel: u16,
        /// The length that a unit of cost stands for, in 32768ths, so that all guidance sets records alike.
        scale: u16,
    }
}

impl Progress {
    const PLAIN: u16 = 1 << 15;

    /// With a new goal, or after anything else that the host has done for the unit.
    pub const fn restart(&mut self, tick: u32) {
        (self.best, self.record, self.fuel) = (u32::MAX, tick, FULL);
    }

    /// After an edit anywhere it may look for a free way, and after one nearby ask for a joint search too.
    pub fn allow_searches(&mut self, is_near: bool) {
        self.fuel = self.fuel.max(if is_near { RESERVE + ROUND } else { RESERVE });
    }

    /// The length to go.
    pub const fn distance(&self) -> u32 {
        let is_plain = !HAS_FAST || self.scale == Self::PLAIN;
        if is_plain { self.remaining } else { ((self.remaining as u64 * self.scale as u64) >> 15) as u32 }
    }

    pub const fn is_behind(&self) -> bool {
        self.distance() > self.best
    }

    /// Whether it has turned back, and has yet to make up for that.
    pub const fn has_turned_back(&self) -> bool {
        self.distance() > self.best.saturating_add(JOG)
    }

    /// Takes in guidance whose costs are lengths. This never raises `best`.
    pub fn set_length(&mut self, length: u32) {
        (self.remaining, self.scale) = (length, Self::PLAIN);
    }

    /// The same for a way whose cost is more than its length.
    pub fn set_cost(&mut self, cost: u32, length: u32) {
        let scale = (u64::from(length) << 15).checked_div(cost.into()).unwrap_or(u64::MAX);
        (self.remaining, self.scale) = (cost, scale.min(Self::PLAIN.into()) as u16);
    }

    /// Takes in a step. True if it sets a record, which fills the tank.
    pub fn advance(&mut self, rise: i32, tick: u32) -> bool {
        self.remaining = self.remaining.saturating_add_signed(rise);
        let is_record = rise < 0 && self.distance() < self.best;
        if is_record {
            (self.best, self.record, self.fuel) = (self.distance(), tick, FULL);
        }
        is_record
    }

    /// Fills the tank for another's record, if that is later than any it has had fuel for.
    pub fn inherit(&mut self, record: u32, tick: u32) -> bool {
        let is_news = tick.wrapping_sub(record) < tick.wrapping_sub(self.record);
        if is_news {
            (self.record, self.fuel) = (record, FULL);
        }
        is_news
    }

    /// Pays as much of a [`price`] as it can. False if it had nothing.
    pub fn pay(&mut self, price: u16) -> bool {
        let (price, least) = if self.fuel > RESERVE { (price, RESERVE) } else { (price.min(1), 0) };
        let left = self.fuel.saturating_sub(price).max(least);
        core::mem::replace(&mut self.fuel, left) > 0
    }

    /// Pays the rest of this round, and so many more.
    pub fn end_round(&mut self, more: u16) {
        self.pay(ROUND - self.spent() % ROUND + more * ROUND);
    }

    pub fn skip_to_search(&mut self) {
        self.pay(UNTANGLE_FROM.saturating_sub(self.spent() % ROUND));
    }

    pub const fn spent(&self) -> u16 {
        FULL.saturating_sub(self.fuel)
    }

    /// The rounds that it has been through since it last heard of progress.
    pub const fn round(&self) -> u8 {
        (self.spent() / ROUND) as u8
    }

    /// Whether it has yet to come to the search of its first round.
    pub const fn is_fresh(&self) -> bool {
        self.spent() < UNTANGLE_FROM
    }

    pub const fn rung(&self) -> Rung {
        /// From this round on, pushing has had its chance.
        const SEARCH_ONLY_FROM: u8 = 13;
        match self.spent() {
            ..INSIST_FROM => Rung::Push,
            _ if self.fuel <= RESERVE => Rung::Report,
            spent if spent % ROUND >= UNTANGLE_FROM || self.round() >= SEARCH_ONLY_FROM => Rung::Untangle,
            _ => Rung::Insist,
        }
    }
}
