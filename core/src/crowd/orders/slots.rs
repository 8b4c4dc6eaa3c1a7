//! Where units may stay: reserved cells, cells where nobody may park, and who shares a last goal with whom.

use super::*;

tables! {
    /// The units whose last goal is one pose. With no members, it is a free entry of a table with linear probing.
    pub struct Group {
        goal: Pose,
        pub members: u32,
        /// The cells that those without a slot of their own will need.
        pub unplaced: u32,
        /// The length of way from the goal within which their slots lie.
        pub radius: u32,
        /// Where its members have been coming in.
        pub entry: Pose,
    }

    pub struct Counts {
        pub waypoints: Pool,
        /// The goals that more than one unit has, and the cells where nobody may park.
        pub shared_goals: u32,
        pub unparkable: u32,
    }

    pub struct Slots(Counts) for sizes, this {
        pub waypoints: [u64; sizes.waypoints] keeps first(this.state.waypoints.touched),
        /// Sets of cells.
        reserved: [u32; BitSet::len_for(sizes.cells)] as zeroed keeps nonzero(&this.reserved),
        pub unparkable: [u32; BitSet::len_for(sizes.cells)] as zeroed keeps nonzero(&this.unparkable).take(this.state.unparkable as usize),
        groups: [Group; sizes.units.saturating_add(sizes.units / 4 + 1)] as zeroed keeps nonzero(&this.groups),
    }
}

#[cfg_attr(target_os = "none", inline(never))]
fn is_marked<S: Space>(space: S, set: &[u32], cells: S::Footprint) -> bool {
    cells.cells().any(|cell| is_member(set, space.cell_number(cell)))
}

/// The cells that a unit's group has yet to find for it. Large bodies pack loosely.
fn unplaced_cells(unit: &Unit) -> u32 {
    let cells = u32::from(unit.body.side()).pow(2);
    if unit.is_member.get() && unit.is_open.get() && unit.tenure != Tenure::Reserved { cells + cells / 3 } else { 0 }
}

impl<A: Access> Slots<'_, A> {
    /// A unit's choices, then the goals that it has queued.
    pub fn waypoints_of(&self, unit: &Unit) -> impl Iterator<Item = Pose> + Clone {
        chain(&self.waypoints, unit.first_waypoint).map(|word| Pose::from_bits(word as u32))
    }

    fn home_entry(&self, goal: Pose) -> usize {
        ((u64::from(scatter(goal.bits())) * u64::from(self.groups.len() as u32)) >> 32) as usize
    }

    fn entry_after(&self, entry: usize) -> usize {
        if entry + 1 == self.groups.len() { 0 } else { entry + 1 }
    }

    /// The entry of a goal's group, or the free one that it would take. There are more entries than units.
    fn entry(&self, goal: Pose) -> usize {
        let mut entry = self.home_entry(goal);
        while self.groups.get(entry).is_some_and(|group| group.members != 0 && group.goal != goal) {
            entry = self.entry_after(entry);
        }
        entry
    }

    pub fn group(&self, goal: Pose) -> Group {
        self.group_at(self.entry(goal))
    }

    /// Out of line, or a copy within the table would link `memmove`.
    #[cfg_attr(target_os = "none", inline(never))]
    fn group_at(&self, entry: usize) -> Group {
        read(&self.groups, entry)
    }

    pub fn is_reserved<S: Space>(&self, space: S, cells: S::Footprint) -> bool {
        is_marked(space, &self.reserved, cells)
    }

    pub fn is_unparkable<S: Space>(&self, space: S, cells: S::Footprint) -> bool {
        self.state.unparkable > 0 && is_marked(space, &self.unparkable, cells)
    }

    /// Whether another unit is on these cells to stay, or nobody may be.
    pub fn is_held<S: Space>(&self, floor: &Floor<'_, S, A>, index: u32, cells: S::Footprint) -> bool {
        let is_settled = |other: &Unit| other.is_settled() && floor.footprint(other).overlaps(cells);
        let stays = &mut |there, other: &Unit| is_settled(other) || floor.is_fixed(index, there);
        self.is_unparkable(floor.space, cells) || floor.find_on(index, cells, stays).is_some()
    }

    /// Whether any of the cells is reserved, or the goal of units that this one is no mate of.
    fn is_promised<S: Space>(&self, space: S, unit: &Unit, cells: S::Footprint) -> bool {
        let is_anothers_goal = |cell| !(unit.is_member.get() && unit.goal == cell) && self.group(cell).members > 0;
        cells.cells().any(is_anothers_goal) || unit.tenure != Tenure::Reserved && self.is_reserved(space, cells)
    }

    /// Whether a unit with no reservation could stay on these cells without being in the way of another's order.
    #[inline(never)]
    pub fn is_vacant<S: Space>(&self, floor: &Floor<'_, S, A>, index: u32, cells: S::Footprint) -> bool {
        !self.is_promised(floor.space, &floor.units[index], cells) && !self.is_held(floor, index, cells)
    }

    /// Whether the slot of a unit with no open order has become another's.
    #[inline(never)]
    pub fn has_lost_home<S: Space>(&self, floor: &Floor<'_, S, A>, index: u32) -> bool {
        let (unit, home) = (&floor.units[index], floor.home(&floor.units[index]));
        let keeps_it = &mut |_, other: &Unit| {
            let has_claim = other.has_goal_for_slot() || !unit.has_goal_for_slot();
            has_claim && other.is_settled() && floor.footprint(other).overlaps(home)
        };
        let is_lost = self.is_unparkable(floor.space, home) || floor.find_on(index, home, keeps_it).is_some();
        is_lost || !unit.has_goal_for_slot() && self.is_promised(floor.space, unit, home)
    }
}

impl Slots<'_> {
    pub fn waypoint_pool(&mut self) -> Links<'_> {
        Links { words: self.waypoints, pool: &mut self.state.waypoints }
    }

    pub fn add_waypoint(&mut self, unit: &mut Unit, pose: Pose) -> Option<()> {
        self.waypoint_pool().append([&mut unit.first_waypoint, &mut unit.last_waypoint], pose.bits())
    }

    pub fn edit_group(&mut self, goal: Pose, change: impl FnOnce(&mut Group)) {
        self.groups.get_mut(self.entry(goal)).map(change);
    }

    /// Changes a unit, keeping its group's count of unplaced cells true.
    pub fn recount(&mut self, unit: &mut Unit, change: impl FnOnce(&mut Unit)) {
        let before = unplaced_cells(unit);
        change(unit);
        self.add_unplaced(unit.goal, unplaced_cells(unit).wrapping_sub(before));
    }

    #[inline(never)]
    fn add_unplaced(&mut self, goal: Pose, cells: u32) {
        if cells != 0 {
            self.edit_group(goal, |group| group.unplaced = group.unplaced.wrapping_add(cells));
        }
    }

    #[inline(never)]
    pub fn assign<S: Space>(&mut self, space: S, unit: &mut Unit, slot: Pose, tenure: Tenure) {
        for (pose, tenure, is_new) in [(unit.slot, unit.tenure.get(), false), (slot, tenure, true)] {
            for cell in space.footprint(pose, unit.body).cells().filter(|_| tenure == Tenure::Reserved) {
                let (mut set, number) = (BitSet::new(self.reserved), space.cell_number(cell));
                if is_new { _ = set.insert(number) } else { set.remove(number) }
            }
        }
        unit.slot = slot;
        self.recount(unit, |unit| unit.tenure.set(tenure));
    }

    /// Keeps others from settling on the slot of a unit that is about to be moved off it.
    pub fn reserve_home<S: Space>(&mut self, space: S, unit: &mut Unit) {
        let is_own = unit.tenure == Tenure::Named && unit.has_goal_for_slot();
        if !is_own && !unit.is_open.get() && !self.is_reserved(space, space.footprint(unit.at, unit.body)) {
            self.assign(space, unit, unit.at, Tenure::Reserved);
        }
    }

    pub fn join_group(&mut self, unit: &mut Unit) {
        // Its slots may lie farther out now, by as much as a passage would take to hold the newcomer.
        let (goal, growth) = (unit.goal, STEP * u32::from(unit.body.side()) * 2);
        let Group { members, unplaced, radius, .. } = self.group(goal);
        let joined = Group { goal, members: members + 1, unplaced, radius: radius.saturating_add(growth), entry: goal };
        self.edit_group(goal, |group| *group = joined);
        self.state.shared_goals += u32::from(members == 1);
        self.recount(unit, |unit| unit.is_member.set(true));
    }

    pub fn leave_group(&mut self, unit: &mut Unit) {
        if !unit.is_member.get() {
            return;
        }
        self.recount(unit, |unit| unit.is_member.set(false));
        let (mut hole, members) = (self.entry(unit.goal), self.group(unit.goal).members.saturating_sub(1));
        self.edit_group(unit.goal, |group| group.members = members);
        self.state.shared_goals -= u32::from(members == 1);
        if members > 0 {
            return;
        }
        // Close the gap, so that no probe stops short at it.
        let (len, mut entry) = (self.groups.len(), self.entry_after(hole));
        while let Some(group) = Some(self.group_at(entry)).filter(|group| group.members != 0) {
            let behind = |place: usize| if place <= entry { entry - place } else { entry + len - place };
            if behind(self.home_entry(group.goal)) >= behind(hole) {
                put(self.groups, core::mem::replace(&mut hole, entry), group);
            }
            entry = self.entry_after(entry);
        }
        put(self.groups, hole, Zeroable::zeroed());
    }
}
