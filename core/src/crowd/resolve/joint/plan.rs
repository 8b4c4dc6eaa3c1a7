//! Playing a joint search's answer. A step may start once every earlier one that shares a cell with it has, as in Hönig and
//! others' action dependency graphs.

use super::*;

/// A step is its port, then its member in three bits, then these.
const WITH_NEXT: u8 = 1 << 6;
const DONE: u8 = 1 << 7;

record! {
    /// A plan that is being played, if it has members. Its steps are the last of its slot's.
    pub struct Plan {
        members: [u32; MAX_MEMBERS],
        count: u16,
        /// Whether it is known to leave some member short, who would then only push the others off their slots again.
        falls_short: Flag,
        unused: u8,
        /// The first step not yet started, and the end of its slot.
        next: u32,
        end: u32,
        /// The latest tick on which a member was moving.
        moved: u32,
    }
}

impl<A: Access> Joint<'_, A> {
    pub(super) fn steps_left(&self, slot: usize) -> Span {
        self.plans.get(slot).filter(|plan| plan.count > 0).map_or(0..0, |plan| plan.next as usize..plan.end as usize)
    }

    pub fn planned_steps(&self) -> u64 {
        let places = (0..self.plans.len()).flat_map(|slot| self.steps_left(slot));
        places.filter(|&place| read(&self.steps, place) & DONE == 0).count() as u64
    }
}

impl<S: Space> Resolver<'_, '_, S> {
    /// Hands the members over to a plan that takes them to the search's best position. `None` if that is too long.
    pub(super) fn write_plan(&mut self, search: &mut SearchState, falls_short: bool) -> Option<()> {
        let (len, joint) = (self.joint.steps.len().checked_div(self.joint.plans.len())?, &mut *self.joint);
        let slot = joint.plans.iter().position(|plan| plan.count == 0)?;
        let states = joint.state.states(self.sizes.joint_states, self.floor.settings.budget);
        let search = JointSearch::hashed(search, joint.nodes, states);
        let (steps, mut next, mut later) = (part_mut(joint.steps, slot * len, len), len, joint.state.best);
        for Node(earlier) in search.path_back_from(Node(later)) {
            let mut link = 0;
            for (member, (from, to)) in (0..).zip(earlier.into_iter().zip(later)).filter(|(_, (from, to))| from != to) {
                let port = read(joint.spots, from.into()).next.iter().position(|&spot| spot == to)?;
                next = next.checked_sub(1)?;
                put(steps, next, port as u8 | member << 3 | core::mem::replace(&mut link, WITH_NEXT));
            }
            later = earlier;
        }
        trace!("the deadlock of unit {} is undone in {} steps", joint.state.members[0], len - next);
        let (members, count, moved) = (joint.state.members, joint.state.count.into(), self.floor.tick());
        let (next, end) = ((slot * len + next) as u32, ((slot + 1) * len) as u32);
        let mut plan = Plan { members, count, next, end, moved, ..Zeroable::zeroed() };
        plan.falls_short.set(falls_short);
        put(joint.plans, slot, plan);
        joint.state.plans += 1;
        Some(())
    }

    /// Starts every step of every plan that is ready.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn play_plans(&mut self) {
        /// The ticks without a step after which a plan is dropped.
        const PATIENCE: u32 = 6;
        for slot in 0..if self.joint.state.plans > 0 { self.joint.plans.len() } else { 0 } {
            let (mut plan, tick) = (read(self.joint.plans, slot), self.floor.tick());
            let members = plan.members.into_iter().take(plan.count.into());
            let is_late = self.floor.since(plan.moved) > PATIENCE;
            let is_in = |index| self.unit(index).mode == Mode::Joint && !self.floor.is_fixed(index, index);
            let is_sound = plan.count > 0 && members.clone().all(is_in) && self.play(&mut plan).is_some();
            if is_sound && members.clone().any(|index| self.unit(index).is_stepping()) {
                plan.moved = tick;
                members.for_each(|index| self.unit_mut(index).moved = tick);
            } else if plan.count > 0 && (!is_sound || plan.next == plan.end || is_late) {
                (plan.count, self.joint.state.plans) = (0, self.joint.state.plans - 1);
                members.clone().for_each(|index| self.unit_mut(index).travel_if([Mode::Joint]));
                for index in members.filter(|_| is_sound) {
                    self.orders().review(index);
                    let unit = &mut self.floor.units[index];
                    if plan.falls_short.get() && unit.is_bound() && unit.progress.rung() != Rung::Report {
                        self.joint.request(index, unit);
                    } else if unit.is_bound() && unit.guide == Guide::Route && unit.course != Course::Barred {
                        // Its route now leads back along the plan.
                        self.guidance.ask(index, unit, Need::Way);
                    }
                }
            }
            put(self.joint.plans, slot, plan);
        }
        self.bill = 0;
    }

    /// `None` if an edit has made a step illegal.
    fn play(&mut self, plan: &mut Plan) -> Option<()> {
        let (space, mut poses) = (self.floor.space, plan.members.map(|index| self.unit(index).at));
        // The steps that are not yet started: each one's member, pose and port.
        let mut pending = heapless::Vec::<_, { 2 * MAX_MEMBERS }>::new();
        let mut first = plan.next as usize;
        while first < plan.end as usize && pending.len() <= MAX_MEMBERS {
            let last = (first..plan.end as usize).find(|&place| read(self.joint.steps, place) & WITH_NEXT == 0)?;
            let (together, earlier, mut is_ready) = (first..last + 1, pending.len(), true);
            for step in together.clone().map(|place| read(self.joint.steps, place)).filter(|step| step & DONE == 0) {
                let (member, port) = (usize::from(step >> 3 & 7), Port::new(step));
                let (index, from) = (read(&plan.members, member), read(&poses, member));
                let body = self.unit(index).body;
                space.is_legal(from, port, body).then_some(())?;
                put(&mut poses, member, space.step(from, port));
                let comes_after = |&(other, pose, others_port)| {
                    let (claim, body) = (space.claim(from, port, body), self.unit(other).body);
                    let cells = [space.claim(pose, others_port, body), space.footprint(pose, body)];
                    other == index || cells.into_iter().any(|cells| claim.overlaps(cells))
                };
                is_ready &= !self.unit(index).is_stepping() && !part(&pending, 0, earlier).iter().any(comes_after);
                pending.push((index, from, port)).ok()?;
            }
            let due = pending.get(earlier..)?;
            if let Some(&(index, _, port)) = due.last().filter(|&&(index, ..)| is_ready && self.may_ask(index, index)) {
                due.iter().for_each(|&(index, _, port)| self.unit_mut(index).aside = Run::EMPTY.after(port));
                // Any stranger is pushed out of the way, at the member's cost.
                let may_push = self.floor.has_fuel(index) || due.len() > 1;
                if may_push || matches!(self.floor.entry(index, port), Entry::Free(_)) {
                    let (moves, options) = (self.floor.agenda.state.moves, Options::only(Some(port)));
                    let pushed = !self.push(Frame::new(index, options, true)) && self.floor.agenda.state.moves > moves;
                    self.unit_mut(index).progress.pay(pushed.into());
                }
                let mut is_done = true;
                for place in together.clone() {
                    let step = read(self.joint.steps, place);
                    let aside = &mut self.floor.units[read(&plan.members, usize::from(step >> 3 & 7))].aside;
                    let has_started = core::mem::replace(aside, Run::EMPTY).is_empty();
                    put(self.joint.steps, place, step | if has_started { DONE } else { 0 });
                    is_done &= has_started;
                }
                if is_done {
                    pending.truncate(earlier);
                }
            }
            first = together.end;
            if pending.is_empty() {
                plan.next = first as u32;
            }
        }
        Some(())
    }
}
