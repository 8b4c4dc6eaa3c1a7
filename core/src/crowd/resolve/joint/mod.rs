//! The joint search: A* over the positions of the few units of a deadlock, spread over ticks, and the plan that it gives.
//!
//! A search begins with two units and the poses nearest them, its spots. Each failure takes in more of both. If all the
//! positions do not fit, it brings one member to its slot among anonymous others, of which there are far fewer.

mod plan;
mod search;
mod survey;

use self::{plan::*, search::*};
use super::*;

/// The most spots and members, so that a joint position is a byte for each member, in one word.
pub const MAX_SPOTS: usize = 250;
const MAX_MEMBERS: usize = 8;

byte_enum! {
    enum Phase in PhaseByte {
        Idle,
        Survey,
        Search,
    }

    /// What a member wants of a search, from least to most pressing.
    enum Want in WantByte {
        Nothing,
        /// To stand on its slot: idle, having arrived, or in order to arrive.
        Home,
        Goal,
        /// To get well on toward a slot that is not among the spots.
        Passage,
        Arrival,
    }
}

record! {
    pub struct Spot {
        pose: Pose,
        /// For each port, the spot there.
        next: [u8; 8],
        /// For each member, its legal steps from here, and how many it is short of what it wants.
        ports: [u8; MAX_MEMBERS],
        heights: [u8; MAX_MEMBERS],
    }

    /// The deadlock that is being searched. With the spots, it is all that the search depends on.
    pub struct Deadlock {
        /// The members' spots at first, and at their best so far.
        start: Position,
        best: Position,
        wants: [WantByte; MAX_MEMBERS],
        bodies: [Body; MAX_MEMBERS],
        /// The first is the one that asked.
        members: [u32; MAX_MEMBERS],
        /// The search's work so far.
        work: u32,
        /// Where its spots are, and the fixed units round them.
        zones: Zones,
        barriers: Zones,
        /// The plans that are being played.
        plans: u32,
        count: u8,
        /// The most members in this pass.
        room: u8,
        spots: u8,
        /// Grows with the rounds that the first member has been through.
        depth: u8,
        phase: PhaseByte,
        /// Whether it has left out a pose or a unit that might help, or its surroundings have changed since the survey.
        /// A failure then proves nothing.
        is_partial: Flag,
        is_outdated: Flag,
        /// Whether it is for the first member alone, and tells the others apart only by where they stand.
        is_anonymous: Flag,
    }
}

impl Deadlock {
    fn members(&self) -> &[u32] {
        part(&self.members, 0, self.count.into())
    }

    /// The spots that a search under way depends on.
    fn live_spots(&self) -> usize {
        if self.phase == Phase::Search { self.spots.into() } else { 0 }
    }

    fn restart(&mut self, is_anonymous: bool) {
        (self.best, self.work) = (self.start, 0);
        self.is_anonymous.set(is_anonymous);
        self.phase.set(Phase::Search);
    }

    fn is_last_pass(&self) -> bool {
        usize::from(self.room) == MAX_MEMBERS || !self.is_partial.get()
    }

    /// The positions that this pass may reach. Only a search that is likely to end with a verdict is worth all the room.
    fn states(&self, room: usize, budget: u32) -> usize {
        // The last pass takes in bystanders, whose moves swamp a long search. So later rounds search the others deeper.
        let last = if self.is_partial.get() { 1024 << self.depth.min(5) } else { room };
        let states = if self.is_last_pass() { last } else { 64 << self.room << (2 * self.depth.min(3)) };
        states.min(room).min((budget as usize).saturating_mul(32))
    }
}

tables! {
    pub struct Joint(Deadlock) for sizes, this if HAS_JOINT_SEARCH {
        /// The set of units that have asked.
        tangled: [u32; BitSet::len_for(sizes.units)] as zeroed keeps nonzero(&this.tangled),
        spots: [Spot; sizes.spots] keeps first(this.state.live_spots() as u32),
        plans: [Plan; sizes.plans] as zeroed keeps first(this.plans.len() as u32),
        steps: [u8; sizes.plans.saturating_mul(sizes.plan_steps)] keeps (0..this.plans.len()).map(|slot| this.steps_left(slot)),
        /// A checkpoint leaves the search out, so after a restore its work so far is done again.
        nodes: [u64; Nodes::search_words(sizes.joint_states)],
    }
}

impl Joint<'_> {
    pub fn is_busy(&self) -> bool {
        self.state.phase != Phase::Idle || self.state.plans > 0
    }

    pub(super) fn request(&mut self, index: u32, unit: &mut Unit) {
        unit.mode.set(Mode::Tangled);
        BitSet::new(self.tangled).insert(index as usize);
    }

    /// Notes a change. The search goes on, for one begun again whenever anything stirs might never end.
    pub fn disturb(&mut self, vacated: Zones, is_edited: impl Fn(Pose) -> bool) {
        let is_near_edit = part(self.spots, 0, self.state.live_spots()).iter().any(|spot| is_edited(spot.pose));
        self.state.is_outdated |= HAS_JOINT_SEARCH && (zones_meet(self.state.barriers, vacated) || is_near_edit);
    }
}

impl<S: Space> Resolver<'_, '_, S> {
    /// Searches for the units that have asked, one after another, for up to `allowance` work.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn untangle(&mut self, search: &mut SearchState, allowance: u32) {
        let limit = self.floor.agenda.state.work.saturating_add(allowance);
        loop {
            let (left, state) = (limit.saturating_sub(self.floor.agenda.state.work), &*self.joint.state);
            // The host may have given a member other things to do.
            if state.phase != Phase::Idle && state.members().iter().any(|&index| self.unit(index).mode != Mode::Joint) {
                self.disband();
            }
            match self.joint.state.phase.get() {
                Phase::Idle if self.open_deadlock().is_some() => {}
                Phase::Survey if left >= allowance / 2 => {
                    self.survey(left);
                    *search = SearchState::new();
                }
                Phase::Search => match self.search_jointly(search, left) {
                    Status::InProgress => return,
                    // The end of a step would wake the members at once, were they stopped now.
                    status if status != Status::Found && self.is_last_pass_astir() => return,
                    status => self.conclude_pass(search, status),
                },
                _ => return,
            }
        }
    }

    fn open_deadlock(&mut self) -> Option<()> {
        let has_room = (self.joint.state.plans as usize) < self.joint.plans.len();
        let index = next_member(self.joint.tangled, 0).filter(|_| has_room)?;
        BitSet::new(self.joint.tangled).remove(index as usize);
        let (state, unit) = (&mut *self.joint.state, &mut self.floor.units[index]);
        if unit.mode == Mode::Tangled {
            trace!("unit {} asks for a joint search", index);
            (state.members[0], state.count, state.room) = (index, 1, 2);
            state.phase.set(Phase::Survey);
            unit.mode.set(Mode::Joint);
        }
        Some(())
    }

    fn is_last_pass_astir(&self) -> bool {
        let is_moving = |&index: &u32| self.unit(index).is_stepping() && !self.floor.is_fixed(index, index);
        self.joint.state.is_last_pass() && self.joint.state.members().iter().any(is_moving)
    }

    #[cfg_attr(target_os = "none", inline(never))]
    fn conclude_pass(&mut self, search: &mut SearchState, status: Status) {
        self.joint.disturb(self.floor.agenda.state.vacated, |_| false);
        let state = &mut *self.joint.state;
        if status != Status::Found && !state.is_last_pass() {
            state.room = (2 * state.room - 1).min(MAX_MEMBERS as u8);
            return state.phase.set(Phase::Survey);
        }
        let (has_gain, is_whole) = (state.best != state.start, !state.is_partial.get());
        let others = part(&state.bodies, 1, state.members().len().saturating_sub(1));
        let are_alike = state.members().len() < MAX_MEMBERS && others.iter().all(|&body| body == state.bodies[1]);
        if status == Status::OutOfRoom && is_whole && !has_gain && are_alike && !state.is_anonymous.get() {
            *search = SearchState::new();
            return state.restart(true);
        }
        let is_exact = is_whole && !state.is_outdated.get() && !state.is_anonymous.get();
        let is_proved = !has_gain && status == Status::Unreachable && is_exact;
        let (members, count, zones) = (state.members, state.count.into(), state.zones);
        // Less than all that they want is worth having only if no unit outside can undo it.
        let is_worth_it = has_gain && (is_whole || status == Status::Found) && self.floor.has_fuel(members[0]);
        let has_plan = is_worth_it && self.write_plan(search, status == Status::Unreachable).is_some();
        // Where a search of everything has run out of room, pushing has little chance.
        let more = if is_whole && !has_plan { 3 } else { 0 };
        self.unit_mut(members[0]).progress.end_round(more);
        if has_plan {
            return self.joint.state.phase.set(Phase::Idle);
        }
        self.disband();
        let is_slanted =
            |spot: &Spot| Port::each(spot.ports[0]).any(|port| self.floor.space.length(spot.pose, port) > STEP);
        let has_chords = self.floor.files_move_as_one() && self.spots().iter().any(is_slanted);
        for (&index, want) in part(&members, 0, count).iter().zip(self.joint.state.wants) {
            let unit = &mut self.floor.units[index];
            unit.obstructs |= is_proved;
            if is_proved && unit.is_bound() && want != Want::Nothing {
                // The rings that a search leaves out may be what it takes to bring back one unit and keep the rest home.
                let verdict = if unit.is_open.get() || !has_chords { News::Blocked } else { News::OutOfRoom };
                let another = members.into_iter().take(count).find(|&other| other != index).unwrap_or(NOBODY);
                let by = self.first_on_way(index, false).unwrap_or(another);
                self.floor.watch(index, zones);
                self.floor.stop(index, verdict, by);
            } else if (is_whole || unit.progress.rung() >= Rung::Untangle) && index != members[0] {
                // The search was theirs too.
                unit.progress.end_round(more);
            }
        }
    }

    fn disband(&mut self) {
        self.joint.state.members().iter().for_each(|&index| self.floor.units[index].travel_if([Mode::Joint]));
        self.joint.state.phase.set(Phase::Idle);
    }
}
