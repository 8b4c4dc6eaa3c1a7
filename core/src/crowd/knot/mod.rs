//! Untangling: a joint search over the few units of a jam, spread over ticks, and the script that plays its answer.
//!
//! A search begins with two units and the tiles nearest them. Each failure takes in more of both.

mod joint;
mod script;
mod survey;

pub(super) use joint::knot_search_words;
pub(super) use script::Script;

use super::changes::Bands;
use super::guidance::Run;
use super::record::{byte_enum, record};
use super::unit::{NOBODY, News, Unit, flag};
use super::world::World;
use crate::grid::Map;
use crate::search::Status;

/// The most tiles and units of a knot, so that a joint position is a byte for each unit, in one word.
pub(super) const MAX_SPOTS: usize = 250;
const MAX_MEMBERS: usize = 8;

byte_enum! {
    enum Phase {
        Idle,
        Survey,
        Search,
    }
}

byte_enum! {
    /// What a member wants of a knot.
    enum Need {
        Nothing,
        /// To stand on its place: idle, having arrived, or in order to arrive.
        Home,
        Goal,
        Arrival,
        /// To get well on toward a place outside.
        Passage,
    }
}

record! {
    /// One tile of a knot.
    pub(super) struct Spot {
        /// For each direction, the spot there.
        next: [u8; 8],
        /// For each member, its legal steps from here, and how many it is short of its need.
        moves: [u8; MAX_MEMBERS],
        heights: [u8; MAX_MEMBERS],
    }
}

record! {
    /// The knot that is being searched. With the spots, it is all that the search depends on.
    pub(super) struct Knot {
        /// The members' spots at first, and at their best so far.
        start: [u8; MAX_MEMBERS],
        best: [u8; MAX_MEMBERS],
        needs: [u8; MAX_MEMBERS],
        sizes: [u8; MAX_MEMBERS],
        /// The first is the one that asked.
        members: [u32; MAX_MEMBERS],
        /// The search's work so far.
        work: u32,
        /// The bands that its tiles lie in.
        watch: u32,
        count: u8,
        /// The most members in this round.
        room: u8,
        phase: u8,
        /// Whether it has left out a tile or a unit that might help.
        is_partial: u8,
        /// Whether its surroundings have changed since the survey, so that a failure proves nothing.
        is_outdated: u8,
        /// How many times to double the states of the rounds before the last.
        effort: u8,
        /// Whether another knot's script is moving units among its tiles.
        is_crossed: u8,
        spots: u8,
    }
}

impl Knot {
    fn members(&self) -> &[u32] {
        &self.members[..self.count.into()]
    }

    fn is_last_round(&self) -> bool {
        usize::from(self.room) == MAX_MEMBERS || self.is_partial == 0
    }

    pub const fn is_active(&self) -> bool {
        self.phase != Phase::Idle as u8
    }

    /// How many of the spots its search is using. Each was laid out beside an earlier one.
    pub fn live_spots(&self, spots: &[Spot]) -> u32 {
        let mut count = usize::from(self.phase == Phase::Search as u8);
        for (place, spot) in spots.iter().enumerate() {
            if place < count {
                let beside = spot.next.into_iter().map(usize::from).filter(|&next| next < MAX_SPOTS);
                count = beside.fold(count, |count, next| count.max(next + 1));
            }
        }
        count as u32
    }
}

impl World<'_> {
    /// Whether a unit could begin a joint search. One that has had many waits ever longer, to let others have theirs.
    pub(super) fn is_due_to_untangle(&self, index: u32) -> bool {
        let unit = self.unit(index);
        self.may_untangle() && (!unit.is_wary() || self.traffic().quiet(unit) >= i32::from(unit.tries - Unit::WARY))
    }

    /// Brings a unit nearer to being wary, up to `most` tries. Jostling gets a throng far, so it counts for less.
    pub(super) fn count_try(&mut self, index: u32, most: u8) {
        let (tick, is_throng, unit) =
            (self.state.tick, self.state.population > 2 * MAX_MEMBERS as u32, self.unit_mut(index));
        let is_jostling = is_throng && unit.side() == 1 && (tick.wrapping_sub(unit.end) as i32) < 32;
        unit.tries = unit.tries.saturating_add(if is_jostling { 1 } else { 4 }).min(most.max(unit.tries));
    }

    fn may_untangle(&self) -> bool {
        !self.state.knot.is_active() && (self.state.scripts as usize) < self.scripts.len()
    }

    /// Begins a joint search round a unit, unless one is running.
    pub(super) fn untangle(&mut self, index: u32) {
        if self.may_untangle() {
            trace!("unit {} asks for a joint search", index);
            // The last round takes in bystanders, whose moves swamp a long search. So a retry searches the others deeper.
            let effort = 2 * self.unit(index).tries.min(3);
            self.state.knot = Knot { room: 2, effort, phase: Phase::Survey as u8, ..bytemuck::Zeroable::zeroed() };
            self.enrol(index);
        }
    }

    fn enrol(&mut self, index: u32) {
        let knot = &mut self.state.knot;
        knot.members[usize::from(knot.count)] = index;
        knot.count += 1;
        self.enlist(index);
        let unit = self.unit_mut(index);
        unit.flags = unit.flags & !(flag::PULLING | flag::TANGLED) | flag::KNOTTED;
        (unit.aside, unit.yields_to) = (Run::EMPTY, NOBODY);
    }

    /// Gives the knot up to `allowance` work.
    #[cfg_attr(target_os = "none", inline(never))]
    pub(super) fn search_knot(&mut self, map: Map<'_>, allowance: u32) {
        let limit = self.state.work.saturating_add(allowance);
        loop {
            let left = limit.saturating_sub(self.state.work);
            match Phase::from_byte(self.state.knot.phase) {
                Phase::Survey if left >= allowance / 2 => self.survey(map, left),
                Phase::Search => match self.search_jointly(left) {
                    Status::InProgress => return,
                    // The end of a step would wake the members at once, were they put to sleep now.
                    status if status != Status::Found && self.state.knot.is_last_round() && self.is_knot_moving() => {
                        return;
                    }
                    status => self.conclude_round(map, status),
                },
                _ => return,
            }
        }
    }

    fn is_knot_moving(&self) -> bool {
        let is_moving = |&index: &u32| self.unit(index).is(flag::STEPPING) && !self.traffic().is_fixed(index, index);
        self.state.knot.members().iter().any(is_moving)
    }

    #[cfg_attr(target_os = "none", inline(never))]
    fn conclude_round(&mut self, map: Map<'_>, status: Status) {
        let knot = self.state.knot;
        if status != Status::Found && !knot.is_last_round() {
            self.state.knot.room = (2 * knot.room - 1).min(MAX_MEMBERS as u8);
            self.state.knot.phase = Phase::Survey as u8;
            return;
        }
        let has_gain = knot.best != knot.start;
        let is_proved = !has_gain && status == Status::Unreachable && knot.is_partial == 0;
        // A gain may be undone again and again, most of all by units outside the knot.
        let leader = self.unit(knot.members[0]);
        let is_whole = knot.is_partial == 0 && leader.tries < u8::MAX;
        let is_sure = has_gain && (is_whole || status == Status::Found && leader.tries < Unit::WEARY);
        let is_worth_it = is_sure || status == Status::Found && !leader.is_wary();
        if is_worth_it || knot.is_crossed == 0 {
            for &index in knot.members() {
                if self.unit(index).is_bound() {
                    self.count_try(index, u8::MAX);
                }
            }
        }
        if is_worth_it && self.write_script().is_some() {
            self.state.knot.phase = Phase::Idle as u8;
            for &index in knot.members() {
                let unit = self.unit_mut(index);
                unit.flags &= if unit.is(flag::HEMMED_IN) { u32::MAX } else { !flag::ASLEEP };
            }
            return;
        }
        if knot.is_crossed != 0 {
            return self.drop_knot();
        }
        self.give_up(map, is_proved);
        if knot.is_outdated != 0 {
            self.state.changes.doubted |= knot.watch;
        }
    }

    /// Tells the members that are not where they should be that nothing can be done for them.
    fn give_up(&mut self, map: Map<'_>, is_proved: bool) {
        let knot = self.state.knot;
        trace!("the knot of unit {} stays tied; proved: {}", knot.members[0], is_proved);
        self.drop_knot();
        let (news, rests) = (
            if is_proved { News::Blocked } else { News::OutOfRoom },
            is_proved || self.unit(knot.members[0]).is_wary(),
        );
        for &index in knot.members() {
            let (tick, unit) = (self.state.tick, self.unit_mut(index));
            (unit.hope, unit.stirred, unit.relapses) = (tick, tick, 0);
            unit.flags |= if rests { flag::OBSTRUCTS } else { 0 };
            if unit.is_bound() {
                let another = knot.members().iter().copied().find(|&other| other != index);
                let by = self.first_on_way(map, index).or(another).unwrap_or(NOBODY);
                if rests { self.fall_asleep(index, news, by, knot.watch) } else { self.blame(index, news, by) }
            }
        }
    }

    fn drop_knot(&mut self) {
        let knot = self.state.knot;
        knot.members().iter().for_each(|&index| self.unit_mut(index).flags &= !flag::KNOTTED);
        self.state.knot.phase = Phase::Idle as u8;
    }

    /// Calls off whatever joint search or script a unit is part of.
    pub(super) fn leave_knot(&mut self, index: u32) {
        if !self.unit(index).is(flag::KNOTTED) {
        } else if self.state.knot.is_active() && self.state.knot.members().contains(&index) {
            self.drop_knot();
        } else if let Some(slot) = self.scripts.iter().position(|script| script.members().contains(&index)) {
            self.end_script(slot, false);
        }
    }

    /// Notes a change in `bands`. The search goes on, for one begun again whenever anything stirs might never end.
    pub(super) fn disturb_knot(&mut self, bands: u32) {
        self.state.knot.is_outdated |= u8::from(Bands::meet(self.state.knot.watch, bands));
    }
}
