//! Looking along a unit's way for others, and going round them where that pays.

use super::*;

/// How many steps ahead a unit looks. One on a field does so only every few steps, since its way takes work to trace.
const SIGHT: usize = 11;
const GLANCE_EVERY: u32 = 8;

/// How many steps a unit on a field keeps out of a slower one's way, since the field would lead it back behind that.
const OVERTAKING: usize = 14;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Concern {
    Fixed,
    Parked,
    Slower,
    Oncoming,
    Stalled,
}

/// A unit on the way, so many steps ahead.
#[derive(Clone, Copy)]
struct Sighting {
    other: u32,
    steps: usize,
    concern: Concern,
}

/// Leads a unit back onto its route at `aim`, or some way down its field.
struct Round<'r, 'a, S> {
    floor: &'r Floor<'a, S>,
    guidance: &'r Guidance<'a>,
    index: u32,
    aim: Pose,
    gain: i32,
    /// The way of a unit to be passed.
    shunned: Lanes,
}

impl<S: Space> Quest for Round<'_, '_, S> {
    fn is_destination(&self, probe: Probe) -> bool {
        probe.pose == self.aim || probe.rise <= -self.gain
    }

    fn step(&self, from: Pose, port: Port) -> Option<(u32, i32)> {
        let (space, unit) = (self.floor.space, &self.floor.units[self.index]);
        let (to, [weight, _]) = (space.step(from, port), space.weights(unit.body));
        let toll = self.floor.crowding(self.index, from, port, STEP * weight)?
            + 4 * weight * u32::from(self.shunned.meet(space, space.footprint(to, unit.body)));
        let slope = match unit.has_field() {
            true => self.guidance.slope(space, unit, from, port),
            false => space.estimate(to, self.aim) as i32 - space.estimate(from, self.aim) as i32,
        };
        let scale = if unit.has_paged_field() { 1 } else { weight as i32 };
        Some((space.cost(from, port, unit.body) + toll, slope * scale))
    }
}

impl<S: Space> Resolver<'_, '_, S> {
    /// A unit's options, once it has bent its way round whoever is on it if that is the cheaper.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn look_ahead(&mut self, index: u32, legal: u8) -> Choice {
        let (choice, unit) = (self.own_options(index, legal), self.unit(index));
        // A field offers other steps, so there is no need to look until there is none but past a unit that may stay.
        let sight = match choice.entry {
            _ if !unit.has_field() => SIGHT,
            Entry::Free(ticks) if ticks <= unit.pace.into() => {
                let is_due = self.floor.since(unit.looked) >= unit.time_for(GLANCE_EVERY);
                if is_due && !unit.progress.is_behind() && !unit.is_tolled() { SIGHT } else { 0 }
            }
            Entry::Free(_) => 1,
            Entry::Clearing(other) => (self.unit(other).pace > unit.pace).into(),
            Entry::Held(other) => {
                let (other, mode, settings) = (self.unit(other), self.unit(other).mode.get(), &self.floor.settings);
                let is_alike = other.keeps_up_with(unit) && !settings.confirmed_steps;
                // Where it is being jostled anyway, a way round an idler would be overrun.
                let is_jostled = unit.progress.is_behind() && matches!(mode, Mode::Parked | Mode::Travelling);
                (settings.policy.foresight > 0 || !is_alike || !other.is_bound() && !is_jostled).into()
            }
        };
        if sight > 0 && self.mind_others(index, sight) { self.own_options(index, legal) } else { choice }
    }

    /// True if the unit's way may have changed.
    #[inline(never)]
    fn mind_others(&mut self, index: u32, sight: usize) -> bool {
        let (unit, reach) = (self.unit(index), if self.sizes.nearby < 256 { sight.min(3) } else { sight });
        let may_turn = unit.aside.is_empty() && unit.is_bound() && unit.need.get() < Need::Detour;
        let sighting = if may_turn && self.floor.has_fuel(index) { self.sight(index, reach) } else { None };
        if sighting.is_none() && sight > 1 && unit.has_field() {
            self.unit_mut(index).looked = self.floor.tick();
        }
        sighting.map(|sighting| self.react(index, sighting)).is_some()
    }

    /// The nearest fixed unit in sight on the way, or else the nearest other that matters.
    #[cfg_attr(target_os = "none", inline(never))]
    fn sight(&self, index: u32, sight: usize) -> Option<Sighting> {
        let (space, unit, mut nearest) = (self.floor.space, self.unit(index), None);
        // It would go back and forth, if it thought again before the end of a way round.
        let is_committed = unit.has_field() && !unit.plan.is_empty() || unit.course == Course::Barred;
        for (steps, (from, port)) in (1..=sight).zip(self.guidance.way(space, unit)) {
            if space.is_simple(from, port, unit.body) && self.floor.occupant(space.step(from, port)).is_none() {
                continue;
            }
            let fixed = self.floor.find_on(index, space.claim(from, port, unit.body), &mut |other, _| {
                let is_fixed = self.floor.is_fixed(index, other);
                if HAS_LOCAL_SEARCH && !is_fixed && !is_committed && nearest.is_none() {
                    let concern = self.concern(unit, from, self.unit(other), steps);
                    nearest = concern.map(|concern| Sighting { other, steps, concern });
                }
                is_fixed
            });
            if let Some(other) = fixed {
                return Some(Sighting { other, steps, concern: Concern::Fixed });
            }
        }
        nearest
    }

    /// Why `other` matters to a unit that would meet it on the step from `from`.
    fn concern(&self, unit: &Unit, from: Pose, other: &Unit, steps: usize) -> Option<Concern> {
        let (space, tick, foresight) = (self.floor.space, self.floor.tick(), self.floor.settings.policy.foresight);
        let (here, reach) = (space.footprint(from, unit.body), foresight.max((other.team != unit.team).into()));
        let meets = |port| space.footprint(space.step(other.at, port), other.body).overlaps(here);
        let comes_back = |wishes| wishes != 0 && Port::select(wishes, meets) == wishes;
        let has_waited = |unit: &Unit| unit.stood(tick) >= unit.time_for(2);
        match steps {
            _ if other.is_parked() => Some(Concern::Parked),
            _ if steps > NEAR as usize => None,
            _ if steps <= reach && comes_back(self.wishes(other)) => Some(Concern::Oncoming),
            ..=2 if other.pace > unit.pace => Some(Concern::Slower),
            _ => (steps <= foresight.min(1) && has_waited(unit) && has_waited(other)).then_some(Concern::Stalled),
        }
    }

    fn react(&mut self, index: u32, sighting @ Sighting { other, steps, concern }: Sighting) {
        let (floor, unit, blocker) = (&*self.floor, self.unit(index), self.unit(other));
        let is_stale = floor.since(unit.looked) >= unit.time_for(4);
        let is_news = unit.noticed != other || is_stale && (concern != Concern::Parked || steps == 1);
        // Ways round that have got it nowhere for a round will not do so now.
        let is_of_use = unit.progress.is_fresh();
        if concern == Concern::Fixed && unit.course == Course::Barred {
            if unit.blamed != other && is_news && is_of_use {
                self.go_round(index, sighting);
            }
        } else if concern == Concern::Fixed {
            if floor.footprint(blocker).overlaps(floor.home(unit)) || !is_of_use || !self.go_round(index, sighting) {
                self.face_barrier(index, other);
            }
        } else if is_news && is_of_use {
            if blocker.course != Course::Barred || !self.face_any_barrier(index) {
                self.go_round(index, sighting);
            }
        } else if concern == Concern::Parked && is_of_use && floor.settings.policy.clears_way {
            // There is no better way, so ask in time to walk on without a pause.
            let is_slow = !floor.files_move_as_one() || blocker.pace > unit.pace || !unit.is_small_with(blocker);
            let is_due = is_slow && (2..=2 * usize::from(unit.body.side())).contains(&steps);
            let may_ask = self.may_ask(index, other) && blocker.mode != Mode::Joint && !unit.is_mate_of(blocker);
            if is_due && may_ask && self.send_aside(other, index, index) {
                self.unit_mut(index).progress.pay(price::PUSH);
            }
        }
    }

    /// Where a way round joins a unit's route again: on a free pose some way beyond the unit in sight.
    fn rejoining(&self, index: u32, Sighting { steps, .. }: Sighting) -> Option<Pose> {
        let (space, unit, more) = (self.floor.space, self.unit(index), if self.sizes.nearby < 256 { 3 } else { 12 });
        let ahead = unit.plan.poses(space, self.guidance.routes.pieces, unit.at).take(steps + more).skip(steps - 1);
        ahead.filter(|&pose| self.floor.fixed_on(index, space.footprint(pose, unit.body)).is_none()).last()
    }

    /// Replaces the next steps of a unit's way with the cheapest that mind other units. False if it finds none.
    #[inline(never)]
    fn go_round(&mut self, index: u32, sighting: Sighting) -> bool {
        let (space, floor, has_field) = (self.floor.space, &*self.floor, self.unit(index).has_field());
        let (unit, other, mut state) = (&floor.units[index], &floor.units[sighting.other], SearchState::new());
        let aim = if has_field { Some(unit.slot) } else { self.rejoining(index, sighting) };
        let Some(aim) = aim.filter(|_| HAS_LOCAL_SEARCH && floor.work_left() > 0) else { return false };
        let passing = if sighting.concern == Concern::Slower && self.sizes.nearby >= 256 { OVERTAKING } else { 1 };
        let beyond = (sighting.steps + usize::from(other.body.side()) + passing) as u32;
        let weight = space.weight(unit.at, unit.body).max(space.weight(other.at, unit.body));
        let gain = if has_field { (beyond * STEP * weight) as i32 } else { i32::MAX };
        let mut round = Round { floor, guidance: self.guidance, index, aim, gain, shunned: Lanes::default() };
        let shunned_steps = match sighting.concern {
            Concern::Oncoming => sighting.steps + 1,
            Concern::Slower if has_field => OVERTAKING,
            Concern::Slower => 3,
            _ => 0,
        };
        round.shunned.add(space, self.guidance, other, shunned_steps);
        let nearby = Nearby { space, body: unit.body, quest: &round, start: unit.at, aim };
        let search = nearby.search(&mut state, self.scratch, self.sizes.nearby.min(512), floor.work_left());
        let (status, mut plan, mut length) = (search.state().status(), unit.plan, 0);
        if status == Status::Found {
            trace!("unit {} goes round unit {}", index, sighting.other);
            let (mut pool, mut pose) = (self.guidance.pool(), unit.at);
            while let Some(port) = plan.first().filter(|_| has_field || pose != aim) {
                (length, pose) = (length - space.length(pose, port) as i32, space.step(pose, port));
                pool.pop_step(&mut plan);
            }
            for (from, port) in steps_back(space, &search) {
                length += space.length(from, port) as i32;
                pool.push_step(&mut plan, port);
            }
        }
        self.floor.charge(state.work() as u32);
        self.take_way_round(index, sighting, status, plan, length);
        status == Status::Found
    }

    /// Notes the outcome of a look for a way round, which makes a route `added` longer.
    fn take_way_round(&mut self, index: u32, sighting: Sighting, status: Status, plan: Run, added: i32) {
        let (tick, policy, unit) = (self.floor.tick(), self.floor.settings.policy, &mut self.floor.units[index]);
        if status != Status::InProgress {
            (unit.noticed, unit.looked) = (sighting.other, tick);
        }
        if status == Status::Found {
            // Going round is no setback, but going round again and again is.
            let (is_fixed, has_route) = (sighting.concern == Concern::Fixed, !unit.has_field());
            let is_setback = unit.progress.is_behind() && (added > 0 || is_fixed);
            unit.progress.pay(if is_setback { policy.turn_price } else { price::LEAST });
            (unit.plan, unit.route_zones) = (plan, u32::MAX);
            unit.progress.remaining = unit.progress.remaining.saturating_add_signed(if has_route { added } else { 0 });
            if is_fixed && has_route && added >= 6 * STEP as i32 && unit.course == Course::Open {
                // So long a way round is to be dropped if there is no more need for it.
                unit.course.set(Course::Detour);
                self.floor.watch_unit(index, sighting.other);
            }
        }
    }
}
