//! Playing a joint search's answer. A step may start once every earlier one that shares a tile with it has.

use super::MAX_MEMBERS;
use super::joint::JointSearch;
use crate::crowd::guidance::Run;
use crate::crowd::record::record;
use crate::crowd::unit::{flag, overlap};
use crate::crowd::world::World;
use crate::grid::{Direction, Map, Rect};

/// A step is its direction, then its member in three bits, then these.
const WITH_NEXT: u8 = 1 << 6;
const DONE: u8 = 1 << 7;

/// The ticks without a step after which a script is dropped.
const PATIENCE: u32 = 6;

record! {
    /// A script that is being played, if it has members. Its steps are the last of its slot's.
    pub struct Script {
        members: [u32; MAX_MEMBERS],
        count: u32,
        /// By how much it fails to meet their needs.
        shortfall: u32,
        /// The first step not yet started.
        next: u32,
        /// The latest tick on which a member was moving.
        stirred: u32,
    }
}

impl Script {
    pub(super) fn members(&self) -> &[u32] {
        &self.members[..self.count as usize]
    }

    /// The steps that it has yet to look at, in its slot of `len`.
    pub const fn steps_left(&self, len: usize) -> core::ops::Range<usize> {
        if self.count > 0 { self.next as usize..len } else { 0..0 }
    }
}

const fn parts(step: u8) -> (usize, Direction) {
    (step as usize >> 3 & 7, Direction::from_index(step))
}

impl World<'_> {
    /// Hands the knot's members over to a script that takes them to its best position. `None` if that is too long.
    pub(super) fn write_script(&mut self) -> Option<()> {
        let (knot, states, len) = (self.state.knot, self.knot_states(), self.config.capacity.knot_steps as usize);
        let (slot, shortfall) =
            (self.scripts.iter().position(|script| script.count == 0)?, self.joint().shortfall(knot.best));
        let search = JointSearch::hashed(&mut self.cache.knot_search, self.knot_scratch, states);
        let (steps, mut next, mut later) = (&mut self.script_steps[slot * len..][..len], len, knot.best);
        for earlier in search.path_back_from(knot.best).skip(1) {
            let movers = (0..MAX_MEMBERS).filter(|&member| earlier[member] != later[member]);
            for (place, member) in movers.enumerate() {
                let [from, to] = [earlier, later].map(|position| self.knot_tiles[usize::from(position[member])]);
                next = next.checked_sub(1)?;
                steps[next] =
                    from.direction_to(to)? as u8 | (member as u8) << 3 | if place > 0 { WITH_NEXT } else { 0 };
            }
            later = earlier;
        }
        trace!("the knot of unit {} comes undone in {} steps", knot.members[0], len - next);
        let (count, stirred) = (knot.count.into(), self.state.tick);
        self.scripts[slot] = Script { members: knot.members, count, shortfall, next: next as u32, stirred };
        self.state.scripts += 1;
        Some(())
    }

    /// Starts every step of every script that is ready.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn play_scripts(&mut self, map: Map<'_>) {
        for slot in 0..if self.state.scripts > 0 { self.scripts.len() } else { 0 } {
            let script = self.scripts[slot];
            if script.count == 0 {
                continue;
            }
            let is_sound = self.play(map, slot).is_some()
                && script.members().iter().all(|&index| !self.traffic().is_fixed(index, index));
            let tick = self.state.tick;
            if is_sound && script.members().iter().any(|&index| self.unit(index).is(flag::STEPPING)) {
                self.scripts[slot].stirred = tick;
                script.members().iter().for_each(|&index| self.unit_mut(index).stirred = tick);
            } else if is_sound && self.scripts[slot].next == self.config.capacity.knot_steps {
                self.end_script(slot, true);
                script.members().iter().for_each(|&index| self.review(map, index));
            } else if !is_sound || tick.wrapping_sub(script.stirred) > PATIENCE {
                self.end_script(slot, false);
            }
        }
    }

    /// `None` if an edit has made a step illegal.
    fn play(&mut self, map: Map<'_>, slot: usize) -> Option<()> {
        let (script, len) = (self.scripts[slot], self.config.capacity.knot_steps as usize);
        let mut tiles =
            script.members.map(|index| self.units.get(index as usize).map(|unit| unit.at).unwrap_or_default());
        // The ground of the steps that are not yet started.
        let mut pending = heapless::Vec::<Rect, { 2 * MAX_MEMBERS }>::new();
        let (mut first, end) = (slot * len + script.next as usize, (slot + 1) * len);
        while first < end && pending.len() <= MAX_MEMBERS {
            let together = first..=(first..end).find(|&place| self.script_steps[place] & WITH_NEXT == 0)?;
            let (earlier, mut is_ready, mut last) = (pending.len(), true, None);
            for place in together.clone().filter(|&place| self.script_steps[place] & DONE == 0) {
                let (member, direction) = parts(self.script_steps[place]);
                let (unit, from) = (&mut self.units[script.members[member] as usize], tiles[member]);
                (map.moves(from, unit.walker()) & direction.bit() != 0).then_some(())?;
                tiles[member] = from.step(direction);
                let ground = unit.body_at(from).union(unit.body_at(tiles[member]));
                is_ready &= !unit.is(flag::STEPPING) && !pending[..earlier].iter().any(|&other| overlap(ground, other));
                unit.aside = Run::EMPTY.after(direction);
                last = Some((script.members[member], direction));
                pending.push(ground).ok()?;
            }
            if let Some((index, direction)) = last.filter(|_| is_ready) {
                self.force_step(map, index, direction);
            }
            let mut is_done = true;
            for place in together.clone() {
                let step = &mut self.script_steps[place];
                let aside = &mut self.units[script.members[parts(*step).0] as usize].aside;
                *step |= if core::mem::replace(aside, Run::EMPTY).is_empty() { DONE } else { 0 };
                is_done &= *step & DONE != 0;
            }
            first = together.end() + 1;
            if is_done {
                pending.truncate(earlier);
            }
            if pending.is_empty() {
                self.scripts[slot].next = (first - slot * len) as u32;
            }
        }
        Some(())
    }

    /// Lets a script's members go their own ways.
    pub(super) fn end_script(&mut self, slot: usize, is_played: bool) {
        let (script, tick) = (self.scripts[slot], self.state.tick);
        (self.scripts[slot].count, self.state.scripts) = (0, self.state.scripts - 1);
        for &index in script.members() {
            let unit = self.unit_mut(index);
            unit.flags &= !(flag::KNOTTED | flag::INSISTS);
            if is_played {
                // One that is left wanting would only push the others off their places again.
                unit.flags |= if script.shortfall > 0 && unit.is_bound() { flag::TANGLED } else { 0 };
                (unit.stirred, unit.relapses) = (tick, 0);
            }
        }
    }
}
