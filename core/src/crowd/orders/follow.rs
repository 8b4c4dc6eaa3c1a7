//! Keeping near another unit.

use super::*;

/// A chain of leaders longer than this is taken for a circle.
const LONGEST_CHAIN: usize = 256;

impl<S: Space> Orders<'_, '_, S> {
    pub(super) fn follow(&mut self, index: u32) {
        let Ok(leaders_index) = self.floor.units.find(self.floor.units[index].leader) else {
            return self.arrive(index, News::TargetLost);
        };
        self.floor.share_progress(leaders_index, index);
        let (space, units) = (self.floor.space, &self.floor.units);
        let (unit, leader) = (&units[index], &units[leaders_index]);
        if matches!(unit.mode.get(), Mode::Pinned | Mode::Yielding | Mode::Drawing) {
            return;
        }
        let is_near = space.gap(unit.at, unit.body, leader.at, leader.body) <= u32::from(unit.range).pow(2).max(2);
        let (goal, moved) = (leader.at, space.estimate(unit.goal, leader.at));
        // Those who came first have filled the range.
        let ahead = &units[unit.waits_for];
        let is_crowded_out = moved == 0 && ahead.mode == Mode::Resting && ahead.leader == unit.leader;
        if is_near || is_crowded_out || !self.floor.has_fuel(index) && self.is_in_circle(index) {
            let unit = &mut self.floor.units[index];
            self.guidance.reset(index, unit);
            (unit.goal, unit.waits_for) = (goal, if is_near { NOBODY } else { unit.waits_for });
            unit.mode.set(Mode::Resting);
            unit.is_cut_off.set(false);
            unit.verdict.set(News::None);
            return;
        }
        let is_adrift = !unit.is_bound() && !unit.is_planning();
        let is_lost = unit.mode == Mode::Resting || unit.is_active() && is_adrift && !unit.is_cut_off.get();
        // From far off, a few steps of the leader make no difference to the way.
        let is_stale = moved > 0 && (4 * moved >= space.estimate(unit.at, goal) || is_adrift);
        if (is_lost || is_stale) && self.floor.has_fuel(index) {
            let price = if self.is_in_circle(index) { price::CHASE } else { price::LEAST };
            let unit = &mut self.floor.units[index];
            unit.progress.pay(price);
            (unit.goal, unit.anchor) = (goal, goal);
            unit.is_cut_off.set(false);
            unit.verdict.set(News::None);
            self.head_for(index, goal, Tenure::Named);
        } else if is_lost {
            self.floor.stop(index, News::OutOfRoom, leaders_index);
        } else if moved == 0 && unit.is_settled() && !unit.is_planning() {
            // It need not get to where its leader stands, so only now is it known to fall short.
            self.floor.blame(index, News::Unreachable, NOBODY);
        }
    }

    /// Whether every unit up a follower's chain of leaders follows another, so that none is going anywhere.
    fn is_in_circle(&self, mut index: u32) -> bool {
        (0..LONGEST_CHAIN).all(|_| {
            index = self.floor.units[index].leader.index;
            self.floor.units[index].task == Task::Follow
        })
    }
}
