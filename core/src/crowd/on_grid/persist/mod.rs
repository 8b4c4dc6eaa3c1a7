//! Turning a crowd and its map into bytes and back: exactly in a checkpoint, and lastingly in a save. And a hash of
//! its state, for finding out when two machines in lockstep have parted.

mod checkpoint;
mod load;
mod save;

use self::save::*;
use super::*;

fn read_map<'a>(reader: &mut Reader<'a>, config: GridConfig) -> Result<Runs<'a>, Error> {
    reader.runs(config.planes_len(), &|places, word| config.allows(places, word))
}

#[cfg_attr(target_os = "none", inline(never))]
const fn mix(hash: u64, high: u32, low: u32) -> u64 {
    (hash.rotate_left(23) ^ ((high as u64) << 32 | low as u64)).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

impl<B: AsRef<[u64]>> Crowd<B> {
    /// A hash of the tick and of every unit's position, step, order, next steps and priority. It is the same on every
    /// platform, and does not depend on where anything lies in memory.
    ///
    /// It leaves out the map and the far parts of routes: a difference there shows once a unit comes to act on it.
    pub fn hash(&self) -> u64 {
        let (floor, counts) = (self.floor(Map::BLANK), &self.state.counts);
        let mut hash = mix(mix(1, self.tick(), self.len() as u32), counts.waypoints.taken, counts.unparkable);
        for (index, unit) in (0..).zip(floor.units.used()).filter(|(_, unit)| unit.is_alive()) {
            let (is_open, is_attacking) = (unit.is_open.get().into(), unit.is_attacking.get().into());
            let state = u32::from_le_bytes([unit.mode.get() as u8, unit.motion.get() as u8, is_open, is_attacking]);
            let traits = u32::from_le_bytes([unit.body.size, unit.body.class, unit.team, unit.task.get() as u8]);
            let (timing, plan) = (u32::from(unit.pace) << 16 | u32::from(unit.carry), unit.plan.steps());
            // Two chains, so that their multiplications overlap.
            let step = mix(mix(1, unit.at.bits(), unit.from.bits()), unit.end, state);
            let step = mix(mix(step, (plan >> 32) as u32, plan as u32), index, unit.generation);
            let order = mix(mix(2, unit.slot.bits(), unit.goal.bits()), traits, timing);
            hash = mix(hash ^ step ^ mix(order, unit.progress.fuel.into(), unit.range.into()), 0, 0);
        }
        hash = floor.agenda.listed().iter().fold(hash, |hash, &index| mix(hash, 0, index));
        hash ^ hash >> 32
    }
}
