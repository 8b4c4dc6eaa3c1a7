//! The units on their space: where they stand, which are awake, and what they report.

pub mod agenda;
pub mod occupancy;
pub mod policy;
pub mod progress;
pub mod unit;

pub use self::{agenda::*, occupancy::*, policy::*, progress::*, unit::*};
use super::base::*;

/// What every rule of traffic reads and writes.
#[repr(C)] // The units come first, so that their address is the floor's.
pub struct Floor<'a, S, A: Access = Write> {
    pub units: Units<'a, A>,
    pub agenda: Agenda<'a, A>,
    pub space: S,
    pub settings: Settings,
    pub occupancy: Occupancy<'a, A>,
}

impl<S: Copy> Clone for Floor<'_, S, Read> {
    fn clone(&self) -> Self {
        Self { units: self.units.clone(), agenda: self.agenda.clone(), occupancy: self.occupancy.clone(), ..*self }
    }
}

impl<S: Space, A: Access> Floor<'_, S, A> {
    pub fn tick(&self) -> u32 {
        self.agenda.state.tick
    }

    pub fn since(&self, tick: u32) -> u32 {
        self.tick().wrapping_sub(tick)
    }

    pub fn work_left(&self) -> u32 {
        self.settings.budget.saturating_sub(self.agenda.state.work)
    }

    /// Whether `other` is as good as a wall to a unit: it will neither make way nor move on.
    pub fn is_fixed(&self, index: u32, other: u32) -> bool {
        let (unit, blocker) = (&self.units[index], &self.units[other]);
        let is_stand_off = || unit.waits_for == other && unit.need == Need::Detour;
        let stays = || blocker.is_parked() || is_stand_off() || unit.blamed == other && unit.course == Course::Barred;
        let is_stuck = blocker.mode == Mode::Pinned || blocker.motion == Motion::Overdue;
        let is_fixed = is_stuck || blocker.team != unit.team && !blocker.is_stepping() && stays();
        is_fixed && (unit.task != Task::Follow || unit.leader.index != other)
    }

    /// The fixed unit that bars a legal step of a unit from any pose.
    pub fn barrier(&self, index: u32, from: Pose, port: Port) -> Option<u32> {
        let body = self.units[index].body;
        if !self.space.is_simple(from, port, body) {
            return self.fixed_on(index, self.space.claim(from, port, body));
        }
        self.occupant(self.space.step(from, port)).filter(|&other| other != index && self.is_fixed(index, other))
    }

    pub fn fixed_on(&self, index: u32, cells: S::Footprint) -> Option<u32> {
        self.find_on(index, cells, &mut |other, _| self.is_fixed(index, other))
    }

    /// Where a unit's moving may free or block a way.
    pub fn zones(&self, unit: &Unit) -> Zones {
        self.space.zones(self.space.around(unit.at, unit.body, 2))
    }

    /// Whether a unit has to insist on getting past a mate that has settled, and so has come to its group's slots.
    pub fn is_behind_mate(&self, index: u32) -> bool {
        let (unit, ahead) = (&self.units[index], &self.units[self.units[index].waits_for]);
        unit.progress.rung() >= Rung::Insist && unit.is_mate_of(ahead) && !ahead.is_open.get()
    }

    /// Whether a unit has fuel for more than free steps.
    pub fn has_fuel(&self, index: u32) -> bool {
        self.units[index].progress.rung() != Rung::Report
    }
}

impl<S: Space> Floor<'_, S> {
    /// Charges for planning that has been done. What this tick cannot afford, later ones pay.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn charge(&mut self, work: u32) {
        let (paid, clock) = (work.min(self.work_left()), &mut *self.agenda.state);
        (clock.work, clock.debt) = (clock.work + paid, clock.debt.saturating_add(work - paid));
    }

    /// Puts a unit at the back of the agenda, unless it is on it.
    pub fn enlist(&mut self, index: u32) {
        let (clock, unit) = (&mut *self.agenda.state, &mut self.units[index]);
        if !unit.is_listed.get() {
            put(self.agenda.active, clock.active as usize, index);
            (unit.moved, clock.active) = (clock.tick, clock.active + 1);
            unit.is_listed.set(true);
        }
        clock.is_busy.set(true);
    }

    /// Gives a unit turns again, unless it is pinned.
    pub fn rouse(&mut self, index: u32) {
        self.units[index].travel_if([Mode::Parked, Mode::Resting, Mode::Waiting]);
        self.enlist(index);
    }

    /// Gives a unit a full tank and no record to beat, as only a new goal or a call of the host may.
    pub fn refresh(&mut self, index: u32) {
        let (tick, unit) = (self.tick(), &mut self.units[index]);
        unit.progress.restart(tick);
        unit.moved = tick;
        self.announce_leaving(index);
        self.rouse(index);
    }

    /// Gives a unit fuel for the latest record that `giver` knows of.
    pub fn share_progress(&mut self, giver: u32, taker: u32) {
        let (record, tick, unit) = (self.units[giver].progress.record, self.tick(), &mut self.units[taker]);
        if unit.progress.inherit(record, tick) {
            unit.travel_if([Mode::Tangled]);
        }
    }

    /// Grants a step that takes at least `least_ticks`, and changes the unit's cost to go by `rise`.
    pub fn start_step(&mut self, index: u32, port: Port, least_ticks: u32, rise: i32) {
        self.drop_claim(index);
        if !self.units[index].is_active() || self.units[index].obstructs.get() {
            self.announce_leaving(index);
            self.rouse(index);
        }
        let (tick, (ticks, carry)) = (self.tick(), self.duration(&self.units[index], port));
        let unit = &mut self.units[index];
        let (from, to, end) = (unit.at, self.space.step(unit.at, port), tick.wrapping_add(ticks.max(least_ticks)));
        (unit.from, unit.at, unit.port, unit.start, unit.end) = (from, to, port, tick, end);
        (unit.carry, unit.decided, unit.waits_for) = (carry, tick, NOBODY);
        unit.motion.set(Motion::Stepping);
        unit.was_gaining.set(rise < 0);
        if unit.progress.advance(rise, tick) && unit.verdict != News::Unreachable {
            unit.clear_verdict();
        }
        put(self.agenda.moves, self.agenda.state.moves as usize, Started { unit: unit.id(index), from, to, end });
        self.agenda.state.moves += 1;
        self.occupy(index);
    }

    /// Ends a unit's step if it is due, and says whether the unit now stands.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn finish_step(&mut self, index: u32) -> bool {
        let (tick, unit) = (self.tick(), &mut self.units[index]);
        match unit.motion.get() {
            Motion::Standing => return true,
            Motion::Stepping if self.settings.confirmed_steps => {
                let patience = 8 + 2 * i32::from(unit.pace);
                if tick.wrapping_sub(unit.end) as i32 >= patience {
                    unit.motion.set(Motion::Overdue);
                    unit.moved = unit.end;
                }
                return false;
            }
            Motion::Stepping if unit.end != tick => return false,
            Motion::Overdue => return false,
            Motion::Stepping | Motion::Confirmed => (unit.end, unit.moved) = (tick, tick),
        }
        unit.motion.set(Motion::Standing);
        self.vacate(index);
        if self.units[index].obstructs.get() {
            self.announce_leaving(index);
            self.units[index].obstructs.set(false);
        }
        true
    }

    /// Lets those who had to go round a unit know that they may not have to.
    pub fn announce_leaving(&mut self, index: u32) {
        let unit = &self.units[index];
        if unit.obstructs.get() {
            let is_latest = self.since(unit.progress.record) < self.since(self.agenda.state.record);
            let (zones, clock) = (self.zones(unit), &mut *self.agenda.state);
            clock.record = if clock.vacated == 0 || is_latest { unit.progress.record } else { clock.record };
            clock.vacated |= zones;
            clock.is_busy.set(true);
        }
    }

    /// Has a unit told of changes in these zones too.
    pub fn watch(&mut self, index: u32, zones: Zones) {
        let (is_new, unit) = (BitSet::new(self.agenda.watchers).insert(index as usize), &mut self.units[index]);
        unit.watch = if is_new { zones } else { unit.watch | zones };
    }

    /// Has a unit told when `other` leaves.
    pub fn watch_unit(&mut self, index: u32, other: u32) {
        if other != NOBODY {
            self.units[other].obstructs.set(true);
            self.watch(index, self.zones(&self.units[other]));
        }
    }

    /// Notes that a unit has no way round `barrier`. It says so once it has come as near as it can.
    pub fn bar(&mut self, index: u32, barrier: u32) {
        let unit = &mut self.units[index];
        if core::mem::replace(&mut unit.blamed, barrier) != barrier && unit.told != News::Unreachable {
            unit.clear_verdict();
        }
        unit.course.set(Course::Barred);
    }

    /// Stops a unit with a verdict, until `by` leaves or something that it watches changes.
    pub fn stop(&mut self, index: u32, verdict: News, by: u32) {
        self.watch(index, self.zones(&self.units[index]));
        self.watch_unit(index, by);
        self.units[index].mode.set(Mode::Waiting);
        self.blame(index, verdict, by);
    }

    /// Notes what holds a unit up, and reports it unless the unit has said the same already.
    pub fn blame(&mut self, index: u32, verdict: News, by: u32) {
        let unit = &mut self.units[index];
        if core::mem::replace(&mut unit.blamed, by) != by && unit.told != News::Unreachable {
            unit.told.set(News::None);
        }
        unit.verdict.set(verdict);
        self.report(index);
    }

    /// Reports a unit's verdict if that is news. False if it has had its one event of this tick, and must try again.
    pub fn report(&mut self, index: u32) -> bool {
        let unit = &self.units[index];
        let has_stake = unit.is_open.get() || unit.task == Task::GoTo && unit.tenure != Tenure::Reserved;
        let (verdict, by) = (unit.verdict.get(), self.units.id(unit.blamed));
        let is_sound = by.is_some() || !matches!(verdict, News::Blocked | News::Stalled);
        let is_news = unit.told != verdict && verdict != News::None && has_stake && is_sound;
        if is_news && !self.tell(index, verdict, by.filter(|_| verdict != News::Unreachable).unwrap_or(UnitId::NONE)) {
            self.enlist(index);
            return false;
        }
        self.units[index].told.set(verdict);
        true
    }

    /// Gives the host an event, unless the unit has had its one of this tick.
    pub fn tell(&mut self, index: u32, news: News, by: UnitId) -> bool {
        let (clock, unit) = (&mut *self.agenda.state, &mut self.units[index]);
        let may_speak = core::mem::replace(&mut unit.spoke, clock.tick) != clock.tick;
        if may_speak {
            trace!("unit {} reports {}", index, news as u8);
            let report = Report { unit: unit.id(index), by, at: unit.at, news: news as u32 };
            put(self.agenda.events, clock.events as usize, report);
            clock.events += 1;
        }
        may_speak
    }
}
