//! States that would take days or centuries of calls to reach, made by altering bytes.

use giveway::{Crowd, Grid, Map};
use twox_hash::XxHash64;

/// Puts the right checksum on the end of a save or a checkpoint that has been changed.
pub fn reseal(bytes: &mut [u8]) {
    if let Some((body, checksum)) = bytes.split_last_chunk_mut() {
        *checksum = XxHash64::oneshot(0, body).to_le_bytes();
    }
}

/// A checkpoint in a buffer of its own.
pub fn checkpoint(crowd: &Crowd<Vec<u64>>, map: Map<'_>) -> Vec<u8> {
    let mut bytes = vec![0; crowd.checkpoint_len(map).unwrap()];
    assert_eq!(crowd.checkpoint(map, &mut bytes), Ok(bytes.len()));
    bytes
}

/// A save in a buffer of its own.
pub fn save(crowd: &Crowd<Vec<u64>>, map: Map<'_>) -> Vec<u8> {
    let mut bytes = vec![0xAA; crowd.save_len(map).unwrap()];
    assert_eq!(crowd.save(map, &mut bytes), Ok(bytes.len()));
    bytes
}

/// The same grid, so many edits short of the wrap of its version.
pub fn near_wrap(grid: &Grid<Vec<u64>>, edits: u64) -> Grid<Vec<u64>> {
    let mut block = grid.block().clone();
    block[0] = edits.wrapping_neg();
    let grid = Grid::attach(grid.map().config(), block).unwrap();
    assert_eq!(grid.map().version(), edits.wrapping_neg());
    grid
}

/// Makes a crowd that has never had a unit as if each of its slots had held all generations but the last `left`.
pub fn wear_slots(crowd: &mut Crowd<Vec<u64>>, grid: &mut Grid<Vec<u64>>, left: u8) {
    let (mut bytes, slots) = (save(crowd, grid.map()), crowd.config().units as u8);
    // The save ends in its count of slots, and the checksum.
    bytes.truncate(bytes.len() - 9);
    bytes.push(slots);
    bytes.extend([0xFF - left, 0xFF, 0xFF, 0xFF, 0x0F, 0].repeat(slots.into()));
    bytes.extend([0; 8]);
    reseal(&mut bytes);
    crowd.load(grid, &bytes).unwrap();
}

/// Moves the tick of a crowd in which nothing is happening on to `tick`.
pub fn skip_to(crowd: &mut Crowd<Vec<u64>>, grid: &mut Grid<Vec<u64>>, tick: u32) {
    let [one, other] = [0, 1].map(|tick| {
        let mut empty = crowd.clone();
        empty.restart_at(tick);
        checkpoint(&empty, grid.map())
    });
    let place = one.iter().zip(other).position(|(&one, other)| one != other).unwrap();
    let mut bytes = checkpoint(crowd, grid.map());
    bytes[place..place + 4].copy_from_slice(&tick.to_le_bytes());
    reseal(&mut bytes);
    crowd.restore(grid, &bytes).unwrap();
    assert_eq!(crowd.tick(), tick);
}
