//! Who shares a last goal with whom.

use super::record::record;
use super::unit::flag;
use super::world::World;
use crate::grid::Tile;

record! {
    /// The units whose last goal is one tile. With no members, it is a free slot of a table with linear probing.
    pub(super) struct Group {
        goal: Tile,
        pub members: u32,
        /// The tiles that those without a place of their own will need.
        pub waiting: u32,
        /// How far from the goal the places reach.
        pub radius: u16,
        /// The way that its latest members came from, as two signed bytes.
        heading: [u8; 2],
    }
}

impl Group {
    /// Takes in that a member comes from `offset` short of the goal. Gives the way that it should be taken to come:
    /// the group's, unless it comes from another side.
    pub fn approach(&mut self, offset: [i32; 2]) -> [i32; 2] {
        let scaled = |[x, y]: [i32; 2]| [x, y].map(|part| part * 120 / x.abs().max(y.abs()).max(1));
        let (own, shared) = (scaled(offset), self.heading.map(|part| i32::from(part as i8)));
        let is_alike = own[0] * shared[0] + own[1] * shared[1] > 0;
        let blend = scaled([0, 1].map(|axis| own[axis] + if is_alike { 5 * shared[axis] } else { 0 }));
        self.heading = blend.map(|part| part as u8);
        blend
    }
}

impl World<'_> {
    #[inline]
    fn home_slot(&self, goal: Tile) -> usize {
        ((u64::from(goal.bits().wrapping_mul(0x9E37_79B1)) * self.groups.len() as u64) >> 32) as usize
    }

    #[inline]
    fn slot_after(&self, slot: usize) -> usize {
        if slot + 1 == self.groups.len() { 0 } else { slot + 1 }
    }

    /// The slot of a goal's group, or the free one that it would take. There are more slots than units.
    #[inline]
    fn group_slot(&self, goal: Tile) -> usize {
        let mut slot = self.home_slot(goal);
        while self.groups[slot].members != 0 && self.groups[slot].goal != goal {
            slot = self.slot_after(slot);
        }
        slot
    }

    pub(super) fn group(&self, goal: Tile) -> &Group {
        &self.groups[self.group_slot(goal)]
    }

    pub(super) fn group_mut(&mut self, goal: Tile) -> &mut Group {
        let slot = self.group_slot(goal);
        &mut self.groups[slot]
    }

    /// How many units have `goal` as their last.
    #[inline]
    pub(super) fn sharers(&self, goal: Tile) -> u32 {
        self.group(goal).members
    }

    pub(super) fn join_group(&mut self, index: u32) {
        let goal = self.unit(index).goal;
        let group = self.group_mut(goal);
        (group.goal, group.members) = (goal, group.members + 1);
        self.state.shared_goals += u32::from(group.members == 2);
        self.unit_mut(index).flags |= flag::GROUPED;
        self.set_unplaced(index, true);
    }

    /// Counts a member among those that its group has yet to find room for, or no longer.
    pub(super) fn set_unplaced(&mut self, index: u32, is_unplaced: bool) {
        let unit = self.unit_mut(index);
        if unit.is(flag::GROUPED) && unit.is(flag::UNPLACED) != is_unplaced {
            unit.flags ^= flag::UNPLACED;
            let (goal, area) = (unit.goal, i32::from(unit.size).pow(2));
            let group = self.group_mut(goal);
            group.waiting = group.waiting.wrapping_add_signed(if is_unplaced { area } else { -area });
        }
    }

    pub(super) fn leave_group(&mut self, index: u32) {
        if !self.unit(index).is(flag::GROUPED) {
            return;
        }
        self.set_unplaced(index, false);
        self.unit_mut(index).flags &= !flag::GROUPED;
        let mut hole = self.group_slot(self.unit(index).goal);
        self.groups[hole].members -= 1;
        self.state.shared_goals -= u32::from(self.groups[hole].members == 1);
        if self.groups[hole].members > 0 {
            return;
        }
        // Close the gap, so that no probe stops short at it.
        let (len, mut slot) = (self.groups.len(), self.slot_after(hole));
        while self.groups[slot].members != 0 {
            let behind = |place: usize| if place <= slot { slot - place } else { slot + len - place };
            if behind(self.home_slot(self.groups[slot].goal)) >= behind(hole) {
                (self.groups[hole], hole) = (self.groups[slot], slot);
            }
            slot = self.slot_after(slot);
        }
        self.groups[hole] = bytemuck::Zeroable::zeroed();
    }
}
