//! A hash of a crowd's state, for finding out when two machines in lockstep have parted.

use super::Crowd;
use super::unit::flag;

#[inline]
const fn mix(hash: u64, word: u64) -> u64 {
    (hash.rotate_left(23) ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

#[inline]
const fn pair(high: u32, low: u32) -> u64 {
    (high as u64) << 32 | low as u64
}

impl<B: AsRef<[u64]>> Crowd<B> {
    /// A hash of the tick and of every unit's position, step, order, next steps and priority. It is the same on every
    /// platform, and does not depend on where anything lies in memory.
    ///
    /// It leaves out the map and the far parts of routes: a difference there shows once a unit comes to act on it.
    pub fn hash(&self) -> u64 {
        let view = self.view();
        let mut hash = mix(1, pair(self.state.tick, self.state.population));
        for (index, unit) in (0..self.state.slots_used).zip(view.units).filter(|(_, unit)| unit.is(flag::ALIVE)) {
            let traits = u32::from_le_bytes([unit.size, unit.class, unit.team, unit.task]);
            // Two chains, so that their multiplications overlap.
            let step = [
                pair(unit.at.bits(), unit.from.bits()),
                pair(unit.end, unit.flags),
                unit.plan.logical(),
                pair(index, unit.generation),
            ];
            let timing = u32::from(unit.pace) << 16 | u32::from(unit.carry);
            let order =
                [pair(unit.place.bits(), unit.goal.bits()), pair(traits, timing), pair(unit.hope, unit.range.into())];
            hash = mix(hash, step.into_iter().fold(1, mix) ^ order.into_iter().fold(2, mix));
        }
        hash = mix(hash, pair(self.state.waypoints.taken, self.state.unparkable));
        let ranks = view.active[..self.state.active as usize].iter().zip(1u32..);
        hash =
            mix(hash, ranks.fold(0u64, |sum, (&index, rank)| sum.wrapping_add(u64::from(index + 1) * u64::from(rank))));
        hash ^ hash >> 32
    }
}
