//! Stepping out of another's way, and staying out until it has passed.

use super::*;

/// Spreads evenly to the nearest free pose off the ways of others.
struct Away<'r, 'a, S: Space> {
    floor: &'r Floor<'a, S>,
    index: u32,
    /// Where the unit that it makes way for stands, unless that one is to make way in turn.
    barred: Option<S::Footprint>,
    shunned: Lanes,
}

impl<S: Space> Away<'_, '_, S> {
    fn is_off_way(&self, pose: Pose) -> bool {
        let (space, unit) = (self.floor.space, &self.floor.units[self.index]);
        pose != unit.at && !self.shunned.meet(space, space.footprint(pose, unit.body))
    }
}

impl<S: Space> Quest for Away<'_, '_, S> {
    fn is_destination(&self, Probe { pose, .. }: Probe) -> bool {
        let (space, body) = (self.floor.space, self.floor.units[self.index].body);
        // One that comes out past the other must go on to where there is room for two.
        let is_wide = || space.passage(pose, body) == 0 && space.ports(pose, body).count_ones() > 2;
        let has_room = self.barred.is_some() || is_wide();
        has_room && self.is_off_way(pose) && self.floor.is_unparked(self.index, space.footprint(pose, body))
    }

    fn step(&self, from: Pose, port: Port) -> Option<(u32, i32)> {
        let (space, body) = (self.floor.space, self.floor.units[self.index].body);
        let is_barred = self.barred.is_some_and(|cells| space.claim(from, port, body).overlaps(cells));
        let toll = self.floor.crowding(self.index, from, port, STEP * space.weights(body)[0]).filter(|_| !is_barred)?;
        Some((space.cost(from, port, body) + toll, 0))
    }
}

impl<S: Space> Resolver<'_, '_, S> {
    /// Sends a unit to the nearest pose off the ways of `pusher` and of `leader`, who pushed first. False if it stays.
    pub(super) fn send_aside(&mut self, index: u32, pusher: u32, leader: u32) -> bool {
        HAS_LOCAL_SEARCH && self.find_aside(index, [pusher, leader], false)
    }

    #[inline(never)]
    fn find_aside(&mut self, index: u32, [pusher, leader]: [u32; 2], may_pass: bool) -> bool {
        let (space, floor, mut state) = (self.floor.space, &*self.floor, SearchState::new());
        let (unit, asker) = (&floor.units[index], &floor.units[pusher]);
        let barred = (!may_pass).then(|| floor.footprint(asker));
        let mut away = Away { floor, index, barred, shunned: Lanes::default() };
        away.shunned.add(space, self.guidance, asker, WAY_STEPS);
        if leader != pusher {
            away.shunned.add(space, self.guidance, &floor.units[leader], WAY_STEPS);
        }
        // For a foe it steps aside, but does not go back.
        let sides = usize::from(unit.body.side() + asker.body.side());
        let poses = self.sizes.nearby.min(if unit.team == asker.team { 256 } else { 4 * sides * sides });
        let nearby = Nearby { space, body: unit.body, quest: &away, start: unit.at, aim: unit.slot };
        let search = nearby.search(&mut state, self.scratch, poses, floor.work_left());
        let (mut aside, mut pool) = (Run::EMPTY, self.guidance.pool());
        for (from, port) in steps_back(space, &search) {
            // It need only get off the way. Those on the rest of the path to the free pose move up in turn.
            if !may_pass && away.is_off_way(space.step(from, port)) {
                pool.clear_route(&mut aside);
            }
            pool.push_step(&mut aside, port);
        }
        self.floor.charge(state.work() as u32);
        if !aside.is_empty() {
            trace!("unit {} makes way for unit {}", index, leader);
            // Being sent is not yet moving, so those who wait for it go on paying.
            let (tick, was_listed) = (self.floor.tick(), self.unit(index).is_listed.get());
            self.give_aside(index, aside, leader);
            if !was_listed {
                self.unit_mut(index).moved = tick.wrapping_sub(self.unit(leader).quiet(tick));
            }
            self.floor.share_progress(leader, index);
        }
        !aside.is_empty()
    }

    /// Has a unit take some steps before any of its own, and then keep out of the way of `partner`.
    pub(super) fn give_aside(&mut self, index: u32, aside: Run, partner: u32) {
        let unit = &mut self.floor.units[index];
        self.guidance.pool().clear_route(&mut unit.aside);
        (unit.aside, unit.partner) = (aside, partner);
        unit.mode.set(Mode::Yielding);
        self.floor.enlist(index);
    }

    /// One step seldom clears the way where a body is large, so whichever unit has room steps right out of it. If neither
    /// has, the other comes out past this one, which then has to make way for it.
    #[inline(never)]
    pub(super) fn make_room(&mut self, index: u32, other: u32, mut options: Options, mut insists: bool) {
        let (unit, blocker) = (self.unit(index), self.unit(other));
        let (is_head_on, is_yielding) = (self.is_facing(blocker, unit), !blocker.aside.is_empty());
        let (is_in_way, is_friend) = (is_head_on || blocker.is_parked(), unit.team == blocker.team);
        // One that is only going home would stop in the way again, so no unit with an order goes back for it.
        let outranks = |unit: &Unit, other: &Unit| unit.is_open.get() && !other.is_open.get();
        let (is_above, is_below) = (outranks(unit, blocker) || self.is_in_line(other, index), outranks(blocker, unit));
        if is_yielding && is_head_on && is_friend {
            // Its steps aside come first.
            self.push(Frame::new(other, Options::only(blocker.aside.first()), true));
            if !self.unit(index).is_stepping() {
                self.wait_for(index, other);
            }
            return;
        } else if unit.progress.rung() >= Rung::Untangle && self.escalate(index) {
            return;
        } else if !is_in_way || is_yielding || (!is_below || insists) && self.send_aside(other, index, index) {
        } else if is_head_on && !is_above && self.send_aside(index, other, other) {
            (options, insists) = (Options::only(self.unit(index).aside.first()), true);
        } else if self.floor.work_left() > 1 {
            // Driving it on would only leave it in the way farther along.
            if is_friend && (insists || !is_head_on) && self.find_aside(other, [index; 2], true) {
                self.unit_mut(index).progress.pay(price::STAND);
                return;
            } else if !insists {
                return self.stand_at_impasse(index);
            }
        }
        if !self.push(Frame::new(index, options, insists)) {
            self.wait(index);
        }
    }

    /// Whether a unit that has made way should keep out of it for now.
    #[inline(never)]
    pub(super) fn lingers(&mut self, index: u32) -> bool {
        let (space, unit) = (self.floor.space, self.unit(index));
        let mut other = Some(unit.partner).filter(|&other| self.needs_way(other, index, WAY_STEPS));
        if other.is_none() && (!unit.is_open.get() || unit.is_cut_off.get()) && unit.partner != NOBODY {
            // It would only be sent away again by the next in the file.
            let near = space.around(if unit.is_cut_off.get() { unit.at } else { unit.slot }, unit.body, 3);
            let steps = 4 * usize::from(unit.body.side());
            other = self.floor.find_on(index, near, &mut |other, friend| {
                friend.is_open.get() && friend.team == unit.team && self.needs_way(other, index, steps)
            });
        }
        let (unit, partner) = (self.unit_mut(index), other.unwrap_or(NOBODY));
        (unit.partner, unit.waits_for) = (partner, partner);
        self.keep_waiting(index);
        other.is_some()
    }

    /// Whether `other` is getting on, and has yet to pass the cells that a unit would go back to.
    #[inline(never)]
    fn needs_way(&self, other: u32, index: u32, steps: usize) -> bool {
        let (space, unit, passer) = (self.floor.space, self.unit(index), self.unit(other));
        let comes_out = !passer.aside.is_empty() || passer.partner == index && passer.body.side() < unit.body.side();
        let is_passing = passer.mode == Mode::Yielding && !unit.is_small_with(passer) && comes_out;
        let is_free = matches!(passer.mode.get(), Mode::Travelling | Mode::Drawing) || is_passing;
        if !is_free || passer.quiet(self.floor.tick()) >= 3 || passer.progress.rung() >= Rung::Untangle {
            return false;
        }
        // A retreat with pauses would be cut off by a unit that came back in one.
        let is_retreating = !passer.was_gaining.get() && passer.progress.is_behind() && passer.is_bound();
        let mut lanes = Lanes::default();
        lanes.add(space, self.guidance, passer, steps);
        let meets = |port| lanes.meet(space, space.footprint(space.step(unit.at, port), unit.body));
        let has_pauses = !self.floor.files_move_as_one() || passer.mode == Mode::Yielding && passer.aside.is_empty();
        other == unit.partner && is_retreating && has_pauses || Port::each(self.wishes(unit)).any(meets)
    }
}
