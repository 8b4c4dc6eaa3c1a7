//! A hash of a crowd's state, for finding out when two machines in lockstep have parted.

use crate::crowd::Crowd;
use crate::grid::Map;

#[inline]
const fn mix(hash: u64, [high, low]: [u32; 2]) -> u64 {
    (hash.rotate_left(23) ^ ((high as u64) << 32 | low as u64)).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

impl<B: AsRef<[u64]>> Crowd<B> {
    /// A hash of the tick and of every unit's position, step, order, next steps and priority. It is the same on every
    /// platform, and does not depend on where anything lies in memory.
    ///
    /// It leaves out the map and the far parts of routes: a difference there shows once a unit comes to act on it.
    pub fn hash(&self) -> u64 {
        let (view, counts) = (self.view(Map::BLANK), &self.state.counts);
        let mut hash = mix(mix(1, [self.tick(), self.len() as u32]), [counts.waypoints.taken, counts.unparkable]);
        for (index, unit) in (0..).zip(view.floor.units.used()).filter(|(_, unit)| unit.is_alive()) {
            let traits = u32::from_le_bytes([unit.body.size, unit.body.class, unit.team, unit.task.get() as u8]);
            let state = u32::from_le_bytes([
                unit.mode.get() as u8,
                unit.motion.get() as u8,
                unit.is_open.get().into(),
                unit.is_attacking.get().into(),
            ]);
            let (timing, plan) = (u32::from(unit.pace) << 16 | u32::from(unit.carry), unit.plan.logical());
            // Two chains, so that their multiplications overlap.
            let step = [
                [unit.at.bits(), unit.from.bits()],
                [unit.end, state],
                [(plan >> 32) as u32, plan as u32],
                [index, unit.generation],
            ];
            let order = [
                [unit.slot.bits(), unit.goal.bits()],
                [traits, timing],
                [unit.progress.fuel.into(), unit.range.into()],
            ];
            hash = mix(hash ^ step.into_iter().fold(1, mix) ^ order.into_iter().fold(2, mix), [0; 2]);
        }
        hash = view.floor.agenda.listed().iter().fold(hash, |hash, &index| mix(hash, [0, index]));
        hash ^ hash >> 32
    }
}
