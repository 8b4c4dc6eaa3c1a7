//! Copying what a joint search needs from the space and the crowd, which go on changing while it runs.

use super::*;

const NO_SPOT: u8 = u8::MAX;

impl<S: Space> Resolver<'_, '_, S> {
    pub(super) fn spots(&self) -> &[Spot] {
        part(self.joint.spots, 0, self.joint.state.spots.into())
    }

    fn spot_of(&self, pose: Pose) -> Option<usize> {
        self.spots().iter().position(|spot| spot.pose == pose)
    }

    /// Lays out this pass's spots and members, in at most `allowance` work.
    #[cfg_attr(target_os = "none", inline(never))]
    pub(super) fn survey(&mut self, allowance: u32) {
        /// Among more units than a search can take, pushing is given this many rounds first, and searches stay shallow.
        const CROWDED_ROUNDS: u8 = 4;
        let (room, leader) = (u32::from(self.joint.state.room), self.joint.state.members[0]);
        let side = self.unit(leader).body.side().max(self.unit(self.unit(leader).waits_for).body.side());
        let wanted = if room as usize == MAX_MEMBERS { MAX_SPOTS as u32 } else { 24 * room * u32::from(side) };
        self.lay_out(leader, wanted.min(allowance / (room + 3)).max(1) as usize);
        self.floor.charge((u32::from(self.joint.state.spots) * (room + 3)).min(allowance));
        let unit_on = |pose| self.floor.occupant(pose).map(|other| self.unit(other));
        let is_busy = |spot: &&Spot| unit_on(spot.pose).is_some_and(|unit| unit.at == spot.pose && unit.is_bound());
        let is_crowded = self.spots().iter().take(48).filter(is_busy).count() > MAX_MEMBERS;
        let round = self.unit(leader).progress.round();
        self.joint.state.depth = if is_crowded { round / CROWDED_ROUNDS / 2 } else { round };
        if is_crowded && round < CROWDED_ROUNDS {
            self.unit_mut(leader).progress.end_round(0);
            return self.disband();
        }
        self.gather(leader);
        (0..self.joint.state.count.into()).for_each(|member| self.chart(member));
        self.joint.state.restart(false);
    }

    /// Makes spots of up to `most` poses that no fixed unit is on, breadth first from the leader.
    fn lay_out(&mut self, leader: u32, most: usize) {
        let (space, body, most) = (self.floor.space, self.unit(leader).body.shrunk(), most.min(self.joint.spots.len()));
        let spot = |pose| Spot { pose, next: [NO_SPOT; 8], ports: [0; MAX_MEMBERS], heights: [0; MAX_MEMBERS] };
        put(self.joint.spots, 0, spot(self.unit(leader).at));
        let state = &mut *self.joint.state;
        (state.spots, state.zones, state.barriers) = (1, 0, 0);
        state.is_partial.set(false);
        state.is_outdated.set(false);
        let mut place = 0;
        while let Some(pose) = self.spots().get(place).map(|spot| spot.pose) {
            let mut next = [NO_SPOT; 8];
            for port in Port::each(space.ports(pose, body)) {
                let (to, count) = (space.step(pose, port), self.spots().len());
                let (known, state) = (self.spot_of(to), &mut *self.joint.state);
                let is_new = known.is_none() && self.floor.fixed_on(leader, space.footprint(to, body)).is_none();
                let added = (is_new && count < most).then_some(count);
                added.into_iter().for_each(|place| put(self.joint.spots, place, spot(to)));
                state.spots += u8::from(added.is_some());
                state.is_partial |= is_new && added.is_none();
                put(&mut next, port.number().into(), known.or(added).map_or(NO_SPOT, |place| place as u8));
            }
            put(self.joint.spots, place, Spot { next, ..spot(pose) });
            self.joint.state.zones |= space.zones(space.around(pose, self.unit(leader).body, 1));
            place += 1;
        }
    }

    /// Whether a unit is getting on by itself, and so will soon be somewhere else.
    fn is_passing(&self, unit: &Unit) -> bool {
        let sets_record = unit.was_gaining.get() && unit.progress.record == unit.start && !unit.progress.is_behind();
        unit.mode == Mode::Travelling && unit.is_stepping() && unit.is_bound() && sets_record
    }

    /// Adds members, nearest first, and drops any that lie outside the spots.
    fn gather(&mut self, leader: u32) {
        let (Deadlock { members, count, .. }, blocker) = (*self.joint.state, self.unit(leader).waits_for);
        self.disband();
        (self.joint.state.count, self.joint.state.start) = (0, [0; MAX_MEMBERS]);
        part(&members, 0, count.into()).iter().chain([&blocker]).for_each(|&index| self.consider(leader, index));
        for spot in 0..self.spots().len() {
            match self.floor.occupant(read(self.joint.spots, spot).pose) {
                Some(index) if self.is_passing(self.unit(index)) => self.joint.state.is_partial.set(true),
                occupant => self.consider(leader, occupant.unwrap_or(NOBODY)),
            }
        }
    }

    /// Makes a unit a member if it can be one.
    fn consider(&mut self, leader: u32, index: u32) {
        let (unit, state) = (self.unit(index), &*self.joint.state);
        let is_wall = index != leader && self.floor.is_fixed(leader, index);
        if !unit.is_alive() || is_wall || state.members().contains(&index) {
            return;
        }
        let is_free = unit.team == self.unit(leader).team && !matches!(unit.mode.get(), Mode::Joint | Mode::Pinned);
        let may_join = is_free && state.count < state.room;
        let (spot, body, state) = (self.spot_of(unit.at).filter(|_| may_join), unit.body, &mut *self.joint.state);
        let Some(spot) = spot else { return state.is_partial.set(true) };
        let member = usize::from(state.count);
        put(&mut state.start, member, spot as u8);
        put(&mut state.bodies, member, body);
        put(&mut state.members, member, index);
        state.count += 1;
        let unit = &mut self.floor.units[index];
        self.guidance.stop_yielding(unit);
        unit.mode.set(Mode::Joint);
        self.floor.enlist(index);
    }

    /// Fills in a member's steps and heights on every spot.
    fn chart(&mut self, member: usize) {
        let (space, index) = (self.floor.space, read(&self.joint.state.members, member));
        let (at, body) = (self.unit(index).at, self.unit(index).body);
        self.keep_ports(member, &mut |this, spot, _| {
            let legal = if spot.pose == at || space.fits(spot.pose, body) { space.ports(spot.pose, body) } else { 0 };
            Port::select(legal, |port| {
                if let Some(barrier) = this.floor.barrier(index, spot.pose, port) {
                    this.unit_mut(barrier).obstructs.set(true);
                    this.joint.state.barriers |= this.floor.zones(this.unit(barrier));
                    return false;
                }
                let is_spot = read(&spot.next, port.number().into()) != NO_SPOT;
                this.joint.state.is_partial |= !is_spot;
                is_spot
            })
        });
        let want = self.measure(member);
        edit(&mut self.joint.state.wants, member, |entry| entry.set(want));
        // Only now are the units left out taken as walls: the heights must still lead past them.
        self.keep_ports(member, &mut |this, spot, ports| {
            Port::select(ports, |port| {
                let (claim, members) = (space.claim(spot.pose, port, body), this.joint.state.members());
                let is_wall = &mut |there, other: &Unit| {
                    this.floor.footprint(other).overlaps(claim) && !members.contains(&there) && !this.is_passing(other)
                };
                this.floor.find_on(index, claim, is_wall).is_none()
            })
        });
    }

    fn keep_ports(&mut self, member: usize, choose: &mut dyn FnMut(&mut Self, &Spot, u8) -> u8) {
        for place in 0..self.spots().len() {
            let spot = read(self.joint.spots, place);
            let ports = choose(self, &spot, read(&spot.ports, member));
            edit(self.joint.spots, place, |spot| put(&mut spot.ports, member, ports));
        }
    }

    /// Works out what a member wants, and how many steps each spot is from that.
    fn measure(&mut self, member: usize) -> Want {
        /// The steps toward a slot beyond the spots that count as having got through.
        const PASSAGE: u8 = 8;
        let (space, state) = (self.floor.space, &*self.joint.state);
        let (index, start) = (read(&state.members, member), usize::from(read(&state.start, member)));
        let unit = self.unit(index);
        let is_arriving = |unit: &Unit| unit.is_open.get() && !unit.is_cut_off.get() && unit.at != unit.slot;
        let cares = |index| {
            let unit = self.unit(index);
            let is_lost = unit.guide == Guide::None && unit.at != unit.slot || unit.tenure == Tenure::Seeking;
            let has_home = || unit.is_open.get() || !self.slots.has_lost_home(self.floor, index);
            !is_lost && unit.course != Course::Barred && has_home()
        };
        // One that is cut off has no more right to a pose than another that is on it already.
        let claim = |unit: &Unit| (is_arriving(unit), unit.is_settled() && unit.is_cut_off.get());
        let is_outranked = state.members().iter().enumerate().any(|(rank, &rival)| {
            let is_higher = (claim(self.unit(rival)), member) > (claim(unit), rank);
            is_higher && self.floor.home(self.unit(rival)).overlaps(self.floor.home(unit)) && cares(rival)
        });
        // Such a member, or one that is outranked, may have a way that this search does not look for.
        let is_vague = unit.has_choice_of_slots() || unit.is_open.get() && self.slots.group(unit.goal).members > 1;
        let (is_wanting, is_bound) = (cares(index) && (!is_outranked || is_arriving(unit)), unit.is_bound());
        let has_goal = unit.has_goal_for_slot() || unit.is_open.get() && unit.is_bound();
        let at_rest = if has_goal { Want::Goal } else { Want::Home };
        let want = if is_arriving(unit) { Want::Arrival } else { at_rest };
        let ahead = self.guidance.way(space, unit).take(4 * usize::from(PASSAGE));
        let exit = ahead.map_while(|(from, port)| self.spot_of(space.step(from, port))).last().unwrap_or(start);
        let slot = self.spot_of(unit.slot).filter(|_| is_wanting && !is_outranked && unit.errand() != Task::Follow);
        let can_get_there = slot.is_some_and(|slot| self.spread_heights(member, slot, start) != NO_SPOT);
        self.joint.state.is_outdated |= is_bound && (is_vague || !can_get_there);
        if can_get_there || !is_wanting {
            return if is_wanting { want } else { Want::Nothing };
        }
        let height = self.spread_heights(member, exit, start);
        let slack = height.saturating_sub(PASSAGE).max(height.saturating_sub(1).min(2));
        let heights = self.joint.spots.iter_mut().filter_map(|spot| spot.heights.get_mut(member));
        heights.for_each(|height| *height = height.saturating_sub(slack));
        if want == Want::Arrival { Want::Passage } else { Want::Home }
    }

    /// Counts a member's steps to `target` from every spot, and gives those from `start`.
    fn spread_heights(&mut self, member: usize, target: usize, start: usize) -> u8 {
        let spots = part_mut(self.joint.spots, 0, self.joint.state.spots.into());
        spots.iter_mut().for_each(|spot| put(&mut spot.heights, member, NO_SPOT));
        edit(spots, target, |spot| put(&mut spot.heights, member, 0));
        let height = |spots: &[Spot], at: usize| spots.get(at).map_or(NO_SPOT, |spot| read(&spot.heights, member));
        // The spots are in order of distance from the leader, so a few passes each way settle them all (Bellman-Ford).
        let mut has_fallen = true;
        while core::mem::take(&mut has_fallen) {
            for place in (0..spots.len()).rev().chain(0..spots.len()) {
                let (spot, old) = (read(spots, place), height(spots, place));
                let next = Port::each(read(&spot.ports, member)).map(|port| read(&spot.next, port.number().into()));
                let least = next.map(|next| height(spots, next.into()).saturating_add(1)).fold(old, u8::min);
                has_fallen |= least < old;
                edit(spots, place, |spot| put(&mut spot.heights, member, least));
            }
        }
        height(spots, start)
    }
}
