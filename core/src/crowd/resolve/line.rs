//! Members of a group with large bodies keep in line. Pressing on from behind would wedge them in a door, as grain arches in
//! a hopper.

use super::*;

impl<S: Space> Resolver<'_, '_, S> {
    /// Whether `other` is making for the same pose as a unit, and is nearer to it.
    pub(super) fn is_behind(&self, index: u32, other: u32) -> bool {
        let (unit, ahead) = (self.unit(index), self.unit(other));
        let front = |unit: &Unit| unit.progress.distance().saturating_sub(STEP * u32::from(unit.body.side()));
        let is_alike = HAS_GROUPS && unit.is_mate_of(ahead) && (unit.slot, unit.team) == (ahead.slot, ahead.team);
        is_alike && ahead.is_bound() && (front(ahead), other) < (front(unit), index)
    }

    /// Whether the members of a unit's group that are on their way take up more cells than small ones could.
    pub(super) fn is_among_large(&self, unit: &Unit) -> bool {
        let has_large = |group: Group| group.unplaced > group.members;
        HAS_GROUPS
            && self.slots.state.shared_goals > 0
            && unit.is_member.get()
            && has_large(self.slots.group(unit.goal))
    }

    /// Whether a unit must not push `other`.
    pub(super) fn is_in_line(&self, index: u32, other: u32) -> bool {
        !self.unit(index).is_small_with(self.unit(other)) && self.is_behind(index, other)
    }

    /// The unit for whose sake the present chain of pushes is.
    pub(super) fn cause(&self) -> u32 {
        let root = read(self.chain, 0).index();
        let unit = self.unit(root);
        let is_for_mate = HAS_GROUPS && !unit.aside.is_empty() && unit.is_mate_of(self.unit(unit.partner));
        if is_for_mate { unit.partner } else { root }
    }

    /// The large mate, standing ahead, that a unit's step would leave no room to shift in.
    pub(super) fn crowded_mate(&self, index: u32, port: Port) -> Option<u32> {
        let (space, unit) = (self.floor.space, self.unit(index));
        (unit.aside.is_empty() && self.is_among_large(unit)).then_some(())?;
        self.floor.find_on(index, space.around(space.step(unit.at, port), unit.body, 1), &mut |other, ahead| {
            !ahead.body.is_small() && !ahead.is_stepping() && self.is_behind(index, other)
        })
    }
}
