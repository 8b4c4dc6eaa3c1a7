//! How units get past each other. A unit that cannot go on climbs the [rungs](Rung) only as far as it must.

pub mod assignment;
mod corridor;
pub mod crowding;
mod escalate;
pub mod joint;
mod line;
mod lookahead;
mod options;
pub mod push;
mod turn;
mod yielding;

pub use self::{assignment::*, crowding::*, joint::*, options::*, push::*};
use super::{base::*, floor::*, guidance::*, orders::*};

pub struct Resolver<'r, 'a, S> {
    pub floor: &'r mut Floor<'a, S>,
    pub guidance: &'r mut Guidance<'a>,
    pub slots: &'r mut Slots<'a>,
    pub joint: &'r mut Joint<'a>,
    /// The units that are asking each other to move, the first asker first.
    pub chain: &'r mut [Frame],
    pub scratch: &'r mut [u64],
    pub sizes: &'r Sizes,
    /// The fuel that the steps of the present turn cost the unit whose turn it is.
    pub bill: u16,
}

impl<'a, S: Space> Resolver<'_, 'a, S> {
    fn orders(&mut self) -> Orders<'_, 'a, S> {
        Orders { floor: self.floor, guidance: self.guidance, slots: self.slots }
    }

    #[inline(always)]
    fn unit(&self, index: u32) -> &Unit {
        &self.floor.units[index]
    }

    #[inline(always)]
    fn unit_mut(&mut self, index: u32) -> &mut Unit {
        &mut self.floor.units[index]
    }

    fn ports(&self, unit: &Unit) -> u8 {
        self.floor.space.ports(unit.at, unit.body)
    }

    fn wishes(&self, unit: &Unit) -> u8 {
        let awaits_plan = unit.mode == Mode::Joint && unit.aside.is_empty();
        if awaits_plan { 0 } else { self.guidance.wishes(self.floor.space, unit, self.ports(unit)) }
    }

    fn is_facing(&self, unit: &Unit, other: &Unit) -> bool {
        Port::each(self.wishes(unit)).any(|port| self.floor.runs_into(unit, port, other))
    }

    /// Starts a step that is free. Every resolver commits its steps here.
    fn commit(&mut self, index: u32, port: Port, least_ticks: u32) {
        let (space, tick, unit) = (self.floor.space, self.floor.tick(), &mut self.floor.units[index]);
        if unit.is_settled() {
            self.slots.reserve_home(space, unit);
            self.guidance.leave_slot(unit, tick);
        }
        let rise = self.guidance.follow(space, index, unit, port);
        if rise >= 0 {
            unit.forget_bypass(index);
            let policy = self.floor.settings.policy;
            self.bill = self.bill.max(if unit.was_gaining.get() && unit.is_bound() { policy.turn_price } else { 1 });
        }
        unit.travel_if([Mode::Drawing, Mode::Tangled]);
        self.floor.start_step(index, port, least_ticks, rise);
    }

    /// Whether `other` could still move for a unit on this tick. A foe must be on its way, and have room for two.
    fn may_ask(&self, index: u32, other: u32) -> bool {
        let (unit, other) = (self.unit(index), self.unit(other));
        let is_free = !other.is_stepping() && other.mode != Mode::Pinned && other.decided != self.floor.tick();
        let is_under_way = || !other.is_parked() && other.course != Course::Barred && other.mode != Mode::Joint;
        is_free && (other.team == unit.team || is_under_way() && self.ports(other).count_ones() > 2)
    }

    /// A unit that waits has fuel for the records of the one that it waits for, and is not still while that one moves.
    fn keep_waiting(&mut self, index: u32) {
        let (tick, unit) = (self.floor.tick(), self.unit(index));
        let (other, blocker) = (unit.waits_for, self.unit(unit.waits_for));
        if other != NOBODY && blocker.is_listed.get() {
            let quiet = if blocker.is_planning() || blocker.mode == Mode::Joint { 0 } else { blocker.quiet(tick) };
            self.unit_mut(index).moved = tick.wrapping_sub(quiet.min(unit.quiet(tick)));
            self.floor.share_progress(other, index);
        }
    }
}
