//! Giving orders, and seeing them through.

pub mod review;
pub mod slots;

pub use self::{review::*, slots::*};
use super::{base::*, floor::*, guidance::*};

/// An order, apart from any choices that it lists.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Terms {
    pub task: Task,
    /// The goal, or the area to leave.
    pub poses: [Pose; 2],
    pub range: u16,
    pub leader: UnitId,
}

impl Terms {
    pub const fn of(task: Task, goal: Pose) -> Self {
        Self { task, poses: [goal; 2], range: 0, leader: UnitId::NONE }
    }

    pub fn given(unit: &Unit) -> Self {
        let poses = match unit.task.get() {
            Task::GoTo | Task::Within => [unit.goal; 2],
            Task::Leave => [unit.goal, unit.anchor],
            _ => [Pose::default(); 2],
        };
        Self { task: unit.task.get(), poses, range: unit.range, leader: unit.leader }
    }
}

pub struct Orders<'r, 'a, S> {
    pub floor: &'r mut Floor<'a, S>,
    pub guidance: &'r mut Guidance<'a>,
    pub slots: &'r mut Slots<'a>,
}

/// How far a unit at `pose` is from meeting its order, by the square of a straight line. Zero if it does.
pub fn shortfall<S: Space>(space: S, slots: &Slots<'_>, unit: &Unit, pose: Pose) -> u32 {
    let (cell, gap) = (unit.body.shrunk(), |goal| space.gap(pose, unit.body.shrunk(), goal, unit.body.shrunk()));
    match unit.errand() {
        Task::Within => space.gap(pose, unit.body, unit.goal, cell).saturating_sub(u32::from(unit.range).pow(2)),
        Task::Follow => space.gap(pose, unit.body, unit.goal, cell).saturating_sub(u32::from(unit.range).pow(2).max(2)),
        Task::Nearest => slots.waypoints_of(unit).take(unit.choices()).map(gap).min().unwrap_or(0),
        Task::Leave => space.footprint(pose, unit.body).overlaps(space.area([unit.goal, unit.anchor])).into(),
        _ => gap(unit.goal),
    }
}

impl<S: Space> Orders<'_, '_, S> {
    /// Gives a unit an order that has been checked, unless it is its only one already and could gain nothing.
    pub fn give(&mut self, index: u32, terms: Terms, choices: &[[u16; 2]]) {
        let (space, unit, poses) = (self.floor.space, &self.floor.units[index], choices.iter().map(Pose::from_halves));
        let is_same = Terms::given(unit) == terms && self.slots.waypoints_of(unit).eq(poses);
        let is_standing = matches!(terms.task, Task::Idle | Task::Hold);
        let is_met = unit.is_open.get() || is_standing || shortfall(space, self.slots, unit, unit.at) == 0;
        let is_filled = || {
            let (goal, group) = (space.footprint(unit.goal, unit.body), self.slots.group(unit.goal));
            // While its group is gathering, the goal will be another's.
            let is_promised = group.members > 1 && (group.unplaced > 0 || self.slots.is_reserved(space, goal));
            is_promised || self.slots.is_held(self.floor, index, goal)
        };
        if !is_same || !is_met && !(terms.task == Task::GoTo && is_filled()) {
            self.replace(index, terms, choices);
            // The rest of its group has left the goal free, so there is no slot to choose.
            let unit = &mut self.floor.units[index];
            if is_same && terms.task == Task::GoTo && self.slots.group(unit.goal).members > 1 {
                self.slots.assign(space, unit, unit.goal, Tenure::Reserved);
            }
        }
    }

    pub fn remove(&mut self, index: u32) {
        self.cancel(index);
        self.drop_waypoints(index);
        self.floor.refresh(index);
        self.floor.lift(index);
        self.floor.units.destroy(index);
    }

    /// Puts a unit down somewhere else at once. It keeps its orders.
    pub fn relocate(&mut self, index: u32, pose: Pose) {
        self.floor.lift(index);
        let (tick, unit) = (self.floor.tick(), &mut self.floor.units[index]);
        (unit.at, unit.from, unit.start, unit.end) = (pose, pose, tick, tick);
        if matches!(unit.task.get(), Task::Idle | Task::Hold) {
            self.slots.assign(self.floor.space, unit, pose, Tenure::Loose);
        }
        self.floor.occupy(index);
        self.restart(index);
    }

    pub fn set_parking(&mut self, cells: S::Footprint, is_allowed: bool) {
        for cell in cells.cells() {
            let (number, mut set) = (self.floor.space.cell_number(cell), BitSet::new(self.slots.unparkable));
            if is_allowed && set.contains(number) {
                set.remove(number);
                self.slots.state.unparkable -= 1;
            } else if !is_allowed && set.insert(number) {
                self.slots.state.unparkable += 1;
                if let Some(index) = self.floor.occupant(cell).filter(|&index| self.floor.units[index].is_settled()) {
                    self.floor.refresh(index);
                }
            }
        }
    }

    pub fn replace(&mut self, index: u32, terms: Terms, choices: &[[u16; 2]]) {
        self.drop_waypoints(index);
        for choice in choices {
            self.slots.add_waypoint(&mut self.floor.units[index], Pose::from_halves(choice));
        }
        self.begin(index, terms);
    }

    pub fn drop_waypoints(&mut self, index: u32) {
        self.slots.waypoint_pool().release(core::mem::take(&mut self.floor.units[index].first_waypoint));
    }

    /// Adds a goal for a unit to go on to, if there is room.
    pub fn queue(&mut self, index: u32, goal: Pose) -> Option<()> {
        let unit = &mut self.floor.units[index];
        if unit.is_open.get() {
            self.slots.add_waypoint(unit, goal)?;
            self.slots.leave_group(unit);
            self.floor.enlist(index);
        } else {
            self.replace(index, Terms::of(Task::GoTo, goal), &[]);
        }
        Some(())
    }

    /// Ends a unit's present order, leaving it idle where it is.
    pub fn cancel(&mut self, index: u32) {
        let unit = &mut self.floor.units[index];
        self.guidance.stop_yielding(unit);
        self.guidance.reset(index, unit);
        self.slots.leave_group(unit);
        self.slots.assign(self.floor.space, unit, unit.at, Tenure::Loose);
        unit.is_open.set(false);
        unit.is_cut_off.set(false);
        unit.clear_verdict();
        (unit.waits_for, unit.blamed) = (NOBODY, NOBODY);
    }

    /// Sets a unit going on an order, leaving its waypoints as they are.
    #[inline(never)]
    fn begin(&mut self, index: u32, Terms { task, poses: [goal, anchor], range, leader }: Terms) {
        self.cancel(index);
        let goal = if HAS_ORDERS && task == Task::Follow { self.floor.units[leader.index].at } else { goal };
        let (tick, space, unit) = (self.floor.tick(), self.floor.space, &mut self.floor.units[index]);
        // The time that it has stood so far was not spent waiting.
        unit.end = if unit.is_stepping() { unit.end } else { tick };
        (unit.goal, unit.anchor, unit.range, unit.leader, unit.ordered) = (goal, anchor, range, leader, tick);
        unit.task.set(task);
        unit.mode.set(if task == Task::Hold || unit.is_attacking.get() { Mode::Pinned } else { Mode::Travelling });
        if !matches!(task, Task::Idle | Task::Hold) {
            unit.is_open.set(true);
            unit.is_deferred.set(true);
            if task == Task::GoTo && unit.first_waypoint == 0 {
                self.slots.join_group(unit);
            }
            let is_seeking = matches!(unit.errand(), Task::Nearest | Task::Leave) || is_near_range(space, unit);
            if is_seeking { self.seek_slot(index) } else { self.head_for(index, goal, Tenure::Named) }
        }
        self.floor.agenda.state.has_pinned |= task == Task::Hold;
        self.floor.refresh(index);
    }

    /// Points a unit at another slot, with guidance to it.
    #[inline(never)]
    pub fn head_for(&mut self, index: u32, slot: Pose, tenure: Tenure) {
        let unit = &mut self.floor.units[index];
        self.guidance.reset(index, unit);
        self.slots.assign(self.floor.space, unit, slot, tenure);
        if unit.mode != Mode::Pinned && (unit.at != slot || tenure == Tenure::Seeking) {
            self.guidance.request(index, unit, if tenure == Tenure::Seeking { Need::Slot } else { Need::Way });
        }
        self.floor.rouse(index);
    }

    /// Has a unit look for a slot, since it has none, or cannot have or reach the one that it had.
    pub fn seek_slot(&mut self, index: u32) {
        self.head_for(index, self.floor.units[index].at, Tenure::Seeking);
    }

    /// Has a unit start afresh toward its slot, after the host has changed something about it.
    pub fn restart(&mut self, index: u32) {
        let unit @ &mut Unit { slot, tenure, .. } = &mut self.floor.units[index];
        let is_pinned = unit.task == Task::Hold || unit.is_attacking.get();
        self.guidance.stop_yielding(unit);
        unit.mode.set(if is_pinned { Mode::Pinned } else { Mode::Travelling });
        unit.verdict.set(News::None);
        self.head_for(index, slot, tenure.get());
        self.floor.agenda.state.has_pinned |= is_pinned;
        if !is_pinned && self.floor.units[index].is_cut_off.get() {
            self.guidance.request(index, &mut self.floor.units[index], Need::Slot);
        }
        self.floor.refresh(index);
    }
}
