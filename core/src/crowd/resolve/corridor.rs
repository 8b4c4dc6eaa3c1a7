//! Corridors, where pushing a unit ahead may only trap it, and one side has to back out. This is the swap of Okumura's
//! LaCAM* ("Improving LaCAM for Scalable Eventually Optimal Multi-Agent Pathfinding").

use super::*;

/// How far a corridor is followed. What lies beyond is left to the joint search.
const LONGEST: usize = 1024;

impl<S: Space> Resolver<'_, '_, S> {
    /// The legal steps from `pose` of a small unit, but for the one back to `behind`.
    fn onward(&self, index: u32, pose: Pose, behind: Pose) -> u8 {
        let space = self.floor.space;
        space.ports(pose, self.unit(index).body) & !space.port_to(pose, behind).map_or(0, Port::bit)
    }

    /// Those of them that are of use.
    fn exits(&self, index: u32, pose: Pose, behind: Pose) -> u8 {
        let (space, exits) = (self.floor.space, self.onward(index, pose, behind));
        // A niche is no room to pass in if a unit belongs there.
        let is_niche = |next| exits.count_ones() > 1 && space.ports(next, self.unit(index).body).count_ones() == 1;
        let shuts = |next, other| self.floor.is_fixed(index, other) || self.unit(other).is_settled() && is_niche(next);
        let is_shut = |next| self.floor.occupant(next).is_some_and(|other| shuts(next, other));
        if exits.count_ones() > 3 { exits } else { Port::select(exits, |port| !is_shut(space.step(pose, port))) }
    }

    /// Whether `pusher`, driving `pushed` from `behind` by `port`, would leave them in a corridor in the wrong order.
    pub(super) fn is_trap(&self, pusher: u32, pushed: u32, mut behind: Pose, mut port: Port) -> bool {
        let (space, driver, driven) = (self.floor.space, self.unit(pusher), self.unit(pushed));
        let mouth = space.step(behind, port);
        // Of two that call at the same pose, either may be first.
        let is_shared = driver.is_mate_of(driven) || driver.slot == driven.slot && driven.first_waypoint != 0;
        let has_room = || self.exits(pusher, mouth, behind).count_ones() > 1;
        if space.ports(mouth, driver.body).count_ones() > 3 || is_shared || has_room() {
            return false;
        }
        let mut drives = self.guidance.tracker(space, driver, behind);
        if !drives(behind, port) {
            return false;
        }
        let (mut goes, mut goes_willingly) = (self.guidance.tracker(space, driven, mouth), false);
        for _ in 0..LONGEST {
            let ahead = space.step(behind, port);
            let exits = self.exits(pusher, ahead, behind);
            let Some(onward) = Port::first(exits) else {
                // If the pusher's way goes on, what ends the corridor is a fixed unit, and the order does not matter.
                let goes_on = |port| drives.clone()(ahead, port);
                return !goes_willingly && !Port::each(self.onward(pusher, ahead, behind)).any(goes_on);
            };
            if exits != onward.bit() {
                return false;
            }
            goes_willingly = goes(ahead, onward);
            if !drives(ahead, onward) {
                let is_adrift = driven.mode == Mode::Resting || driven.course == Course::Barred;
                let would_return = || driven.is_open.get() || !self.slots.has_lost_home(self.floor, pushed);
                let stops = ahead == driver.slot && driver.first_waypoint == 0;
                return stops && !goes_willingly && !is_adrift && would_return();
            }
            (behind, port) = (ahead, onward);
        }
        false
    }

    /// Whether a unit that was asked to move on has met one that it must not push, but has to deal with itself.
    pub(super) fn is_at_impasse(&self, frame: Frame, other: u32, port: Port) -> bool {
        let (index, unit, blocker) = (frame.index(), self.unit(frame.index()), self.unit(other));
        let is_next = unit.is_small_with(blocker) && blocker.at == self.floor.space.step(unit.at, port);
        let is_in_corridor = is_next && self.ports(blocker).count_ones() <= 2;
        let is_unplanned = unit.mode != Mode::Joint && blocker.mode != Mode::Joint;
        let is_opposed = is_in_corridor && is_unplanned && (!blocker.is_bound() || self.is_facing(blocker, unit));
        let is_patient = self.floor.settings.policy.patience > 0 && !frame.is_forced();
        is_opposed && (is_patient || !self.can_back_out(index, port)) && self.is_trap(index, other, unit.at, port)
    }

    /// The steps from a junction by which a unit would be trapped ahead of `pusher`.
    #[cfg_attr(target_os = "none", inline(never))]
    pub(super) fn traps(&self, pusher: u32, index: u32, legal: u8) -> u8 {
        let (space, at) = (self.floor.space, self.unit(index).at);
        let is_trap = |port| space.step(at, port) != self.unit(pusher).at && self.is_trap(pusher, index, at, port);
        if legal.count_ones() < 3 { 0 } else { Port::select(legal, is_trap) }
    }

    /// Whether a unit that backs away from `port` comes to a junction.
    pub(super) fn can_back_out(&self, index: u32, port: Port) -> bool {
        let (space, mut pose) = (self.floor.space, self.unit(index).at);
        let mut behind = space.step(pose, port);
        for _ in 0..LONGEST {
            let exits = self.exits(index, pose, behind);
            match Port::first(exits) {
                Some(onward) if exits == onward.bit() => (behind, pose) = (pose, space.step(pose, onward)),
                onward => return onward.is_some(),
            }
        }
        false
    }

    /// The friend beside a junction that has to go into the corridor ahead before this unit does.
    #[cfg_attr(target_os = "none", inline(never))]
    pub(super) fn rightful_first(&self, index: u32, port: Port, legal: u8) -> Option<u32> {
        let (space, unit) = (self.floor.space, self.unit(index));
        let is_at_junction = unit.body.is_small() && legal.count_ones() >= 3;
        let is_due = is_at_junction && space.ports(space.step(unit.at, port), unit.body).count_ones() <= 2;
        if is_due { self.find_rightful_first(index, port, legal) } else { None }
    }

    #[inline(never)]
    fn find_rightful_first(&self, index: u32, port: Port, legal: u8) -> Option<u32> {
        let unit = self.unit(index);
        Port::each(legal & !port.bit()).map(|side| self.floor.space.step(unit.at, side)).find_map(|beside| {
            let (first, other) = self.floor.occupant(beside).map(|other| (other, self.unit(other)))?;
            let is_next = other.at == beside && other.body.is_small() && other.team == unit.team && other.is_bound();
            (is_next && self.is_facing(other, unit) && self.is_trap(first, index, unit.at, port)).then_some(first)
        })
    }

    /// Backs a unit away from `shunned`, and has `other` take the pose that it leaves. False if it stands.
    #[cfg_attr(target_os = "none", inline(never))]
    pub(super) fn back_out(&mut self, index: u32, other: u32, shunned: Port) -> bool {
        let (at, others_pose) = (self.unit(index).at, self.unit(other).at);
        let options = self.escapes(index, other, [self.onward(index, at, others_pose) & !shunned.bit(), 0, 0]);
        if !self.push(Frame::new(index, options, true)) {
            let unit = self.unit_mut(index);
            unit.waits_for = if unit.waits_for == NOBODY { other } else { unit.waits_for };
            return false;
        }
        trace!("unit {} backs out for unit {}", index, other);
        let drawn = self.unit(other);
        let toward = self.floor.space.legal_port_to(others_pose, at, drawn.body);
        if let Some(toward) = toward.filter(|_| drawn.at == others_pose && drawn.mode != Mode::Joint) {
            // Where a retreat has pauses, the one drawn out would go back in during them.
            let lingers_for = if self.floor.files_move_as_one() { NOBODY } else { index };
            self.give_aside(other, Run::EMPTY.after(toward), lingers_for);
            self.floor.share_progress(index, other);
            let unit = self.unit_mut(index);
            unit.mode.set(Mode::Drawing);
            (unit.partner, unit.waits_for) = (other, other);
            self.draws(index);
        }
        true
    }

    /// Has the unit that this one draws out take its step at once, before another takes the cell. False if it has.
    pub(super) fn draws(&mut self, index: u32) -> bool {
        let (other, drawn) = (self.unit(index).partner, self.unit(self.unit(index).partner));
        let is_drawn = drawn.mode == Mode::Yielding && self.unit(index).quiet(self.floor.tick()) < 2;
        let Some(port) = drawn.aside.first().filter(|_| is_drawn) else { return false };
        let may_step = !drawn.is_stepping() && self.ports(drawn) & port.bit() != 0;
        if may_step && let Entry::Free(ticks) = self.floor.entry(other, port) {
            self.commit(other, port, ticks);
        }
        self.keep_waiting(index);
        true
    }
}
