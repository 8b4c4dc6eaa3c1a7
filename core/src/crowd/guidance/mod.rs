//! What leads a unit to its slot: a route or a field, and its requests for a new one. Guidance ignores other units.
//!
//! Every step is checked against the live space, so stale guidance is never unsafe.

pub mod bit_fields;
pub mod fields;
pub mod tolls;
pub mod way;

pub use self::{bit_fields::*, fields::*, tolls::*, way::*};
use super::{base::*, floor::*};

tables! {
    pub struct Ledger {
        /// The steps that the unit being searched for has taken since the search began.
        pub trail: Run,
        /// One more than that unit's index, or zero.
        pub trailed: u32,
        /// The tick that took in the latest edit.
        pub edited: u32,
        pub pool: Pool,
        unused: u32,
    }

    pub struct Routes(Ledger) for sizes, this {
        pub pieces: [u64; sizes.route_pieces] keeps first(this.state.pool.touched),
        /// The sets of units that cannot go on until their request is served, and of all that have one.
        pub urgent: [u32; BitSet::len_for(sizes.units)] as zeroed keeps nonzero(&this.urgent),
        pub askers: [u32; BitSet::len_for(sizes.units)] as zeroed keeps nonzero(&this.askers),
    }
}

/// A route that has been found, and the zones that it leads through.
pub struct Route {
    pub steps: Run,
    pub length: u32,
    pub cost: u32,
    pub zones: Zones,
}

pub struct Guidance<'a, A: Access = Write> {
    pub routes: Routes<'a, A>,
    pub bit_fields: BitFields<'a, A>,
    pub fields: Fields<'a, A>,
    pub tolls: Tolls<'a, A>,
}

impl Guidance<'_> {
    pub fn pool(&mut self) -> Links<'_> {
        Links { words: self.routes.pieces, pool: &mut self.routes.state.pool }
    }

    pub fn discard(&mut self, unit: &mut Unit) {
        self.pool().clear_route(&mut unit.plan);
        match unit.guide.get() {
            Guide::Bits => self.bit_fields.free(unit.field),
            Guide::Shared | Guide::Tolled if HAS_FAST => self.fields.leave(unit.field),
            _ => {}
        }
        unit.guide.set(Guide::None);
        unit.progress.set_length(0);
    }

    /// Closes a unit's request, and calls off any search for it.
    pub fn withdraw(&mut self, index: u32, unit: &mut Unit) {
        BitSet::new(self.routes.urgent).remove(index as usize);
        BitSet::new(self.routes.askers).remove(index as usize);
        unit.need.set(Need::None);
        if self.routes.state.trailed == index + 1 {
            self.routes.state.trailed = 0;
        }
    }

    /// Forgets a unit's guidance and its request, since it now goes somewhere else.
    pub fn reset(&mut self, index: u32, unit: &mut Unit) {
        self.discard(unit);
        self.withdraw(index, unit);
        unit.course.set(Course::Open);
        unit.noticed = NOBODY;
    }

    /// Asks the planner for something that the unit cannot go on without.
    pub fn request(&mut self, index: u32, unit: &mut Unit, need: Need) {
        self.ask(index, unit, need);
        BitSet::new(self.routes.urgent).insert(index as usize);
    }

    /// Asks for something when there is time.
    pub fn ask(&mut self, index: u32, unit: &mut Unit, need: Need) {
        let need = if need <= Need::Search && unit.course == Course::Detour { Need::Detour } else { need };
        unit.need.set(need.max(unit.need.get()));
        BitSet::new(self.routes.askers).insert(index as usize);
    }

    /// Closes a unit's request with a new way of this length, and says whether it takes it. If so it has no guidance yet.
    ///
    /// Turning back for an edit lowers the record that the unit has to beat. Until it has, it keeps to its way, so two ways
    /// that open in turn cannot send it to and fro.
    pub fn accept<S: Space>(&mut self, floor: &mut Floor<'_, S>, index: u32, length: u32) -> bool {
        let (tick, unit) = (floor.tick(), &mut floor.units[index]);
        let (need, is_urgent) = (unit.need.get(), is_member(self.routes.urgent, index as usize));
        self.withdraw(index, unit);
        let is_for_edit = unit.guide != Guide::None && need <= Need::Search && unit.is_spoilt.get();
        let loss = if is_for_edit { length.saturating_sub(unit.progress.distance()) } else { 0 };
        let is_committed = unit.progress.has_turned_back() && unit.progress.rung() < Rung::Untangle;
        let refuses = is_committed && loss > if is_urgent { JOG } else { 0 };
        if refuses && is_urgent {
            unit.course.set(Course::Shut);
        }
        if !unit.progress.pay(price::LEAST) || refuses {
            return false;
        }
        self.discard(unit);
        if unit.progress.best == u32::MAX {
            unit.trip = (length / STEP).min(u16::MAX.into()) as u16;
        }
        unit.progress.best = unit.progress.best.min(length).saturating_sub(loss.saturating_mul(4));
        unit.progress.set_length(length);
        (unit.noticed, unit.route_zones) = (NOBODY, Zones::MAX);
        unit.is_spoilt.set(false);
        unit.moved = if need == Need::Detour { tick } else { unit.moved };
        (unit.weighed, unit.looked) = (tick.wrapping_sub(1 << 24), tick.wrapping_sub(1 << 24));
        unit.course.set(match need {
            Need::Detour => Course::Detour,
            _ if unit.course == Course::Doubted => Course::Doubted,
            _ if floor.agenda.state.has_pinned.get() => Course::Unchecked,
            _ => Course::Open,
        });
        floor.enlist(index);
        true
    }

    /// Gives a unit a route if it [accepts](Self::accept) it.
    pub fn adopt<S: Space>(&mut self, floor: &mut Floor<'_, S>, index: u32, mut route: Route) {
        if !self.accept(floor, index, route.length) {
            return self.pool().clear_route(&mut route.steps);
        }
        let unit = &mut floor.units[index];
        let [cheapest, _] = floor.space.weights(unit.body);
        (unit.plan, unit.route_zones) = (route.steps, route.zones);
        unit.reach = route.cost.checked_div(cheapest).unwrap_or(0).saturating_sub(route.length);
        unit.guide.set(Guide::Route);
    }

    /// Makes a route from `at` start a step away instead. Gives the change in its length, unless there is no way back.
    pub fn shift_route(&mut self, space: impl Space, body: Body, route: &mut Run, at: Pose, port: Port) -> Option<i32> {
        if route.first() == Some(port) {
            self.pool().pop_step(route);
            return Some(-(space.length(at, port) as i32));
        }
        self.repair_route(space, body, route, at, space.step(at, port))
    }

    #[inline(never)]
    fn repair_route(&mut self, space: impl Space, body: Body, route: &mut Run, at: Pose, to: Pose) -> Option<i32> {
        let (mut ahead, mut pose, mut length) = (*route, at, 0);
        let mut join = space.port_to(to, at).map(|back| (0, 0, Some(back)));
        for skipped in 1..=3 {
            let Some(port) = ahead.advance(self.routes.pieces) else { break };
            (length, pose) = (length + space.length(pose, port), space.step(pose, port));
            let link = space.legal_port_to(to, pose, body);
            if link.is_some() || pose == to {
                join = Some((skipped, length, link));
            }
        }
        let (skipped, saved, link) = join?;
        (0..skipped).for_each(|_| self.pool().pop_step(route));
        link.into_iter().for_each(|port| self.pool().push_step(route, port));
        Some(link.map_or(0, |port| space.length(to, port)) as i32 - saved as i32)
    }

    /// Keeps a unit's guidance true of the pose that a step leads to. Gives the change in its cost to go.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn follow(&mut self, space: impl Space, index: u32, unit: &mut Unit, port: Port) -> i32 {
        if self.routes.state.trailed == index + 1 {
            self.extend_trail(unit, port);
        }
        self.pool().follow(&mut unit.aside, port);
        let to = space.step(unit.at, port);
        let (rise, is_lost) = if unit.has_field() {
            let rise = self.slope(space, unit, unit.at, port);
            self.pool().follow(&mut unit.plan, port);
            let is_off_pages = || self.fields.get(unit.field).cell(space.node(to)).is_none();
            let is_beyond_reach = unit.progress.remaining.saturating_add_signed(rise) >= unit.reach;
            (rise, if unit.has_paged_field() { is_off_pages() } else { is_beyond_reach })
        } else if unit.guide == Guide::Route {
            let rise = self.shift_route(space, unit.body, &mut unit.plan, unit.at, port);
            // Once it has been moved well off its route, there may be a better way than back.
            let is_far_off = unit.progress.remaining >= unit.progress.best.saturating_add(3 * STEP);
            if rise > Some(0) && is_far_off && unit.course != Course::Barred {
                self.ask(index, unit, Need::Way);
            }
            // A full pool cuts routes short.
            (rise.unwrap_or(0), rise.is_none() || unit.plan.is_empty() && to != unit.slot)
        } else {
            return 0;
        };
        if is_lost {
            self.discard(unit);
            self.request(index, unit, Need::Way);
            return 0;
        }
        // Guidance that is out of date may have more steps than it has cost.
        rise.max(-(unit.progress.remaining.min(1 << 30) as i32))
    }

    /// A unit that outruns its search stands until another has ended.
    #[inline(never)]
    fn extend_trail(&mut self, unit: &mut Unit, port: Port) {
        let ledger = &mut *self.routes.state;
        if ledger.trail.is_full() {
            ledger.trailed = 0;
            self.discard(unit);
        } else {
            ledger.trail = ledger.trail.before(port);
        }
    }

    /// Gives a unit that is about to be moved off its slot a means of getting back.
    pub fn leave_slot(&mut self, unit: &mut Unit, tick: u32) {
        let is_edited_since = tick.wrapping_sub(unit.start) > tick.wrapping_sub(self.routes.state.edited);
        if unit.guide != Guide::Bits || is_edited_since {
            self.discard(unit);
            unit.guide.set(Guide::Route);
            (unit.reach, unit.route_zones) = (0, Zones::MAX);
        }
    }

    pub fn stop_yielding(&mut self, unit: &mut Unit) {
        self.pool().clear_route(&mut unit.aside);
        unit.travel_if([Mode::Yielding, Mode::Drawing]);
    }
}
