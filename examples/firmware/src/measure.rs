//! Counting instructions, and summing up a run in one number.

use crate::board;

/// Counts the instructions of one kind of work. The counts are zero except under QEMU.
#[derive(Clone, Copy, Debug)]
pub struct Meter {
    /// The count of the work under way.
    running: u32,
    worst: u32,
}

impl Meter {
    /// One that has counted nothing.
    pub const NEW: Self = Self { running: 0, worst: 0 };

    const IS_ON: bool = cfg!(all(feature = "qemu", target_os = "none"));

    /// Runs and counts a whole piece of work.
    pub fn count<T>(&mut self, work: impl FnOnce() -> T) -> T {
        self.restart();
        self.add(work)
    }

    /// Begins a piece of work that is done in parts.
    pub fn restart(&mut self) {
        self.running = 0;
    }

    /// Runs and counts one more part. Meters may be nested.
    pub fn add<T>(&mut self, part: impl FnOnce() -> T) -> T {
        if !Self::IS_ON {
            return part();
        }
        let start = board::clock();
        let result = part();
        self.running = self.running.saturating_add(board::clock().wrapping_sub(start));
        self.worst = self.worst.max(self.running);
        result
    }

    /// The instructions of the longest piece of work.
    pub fn worst(&self) -> u32 {
        if Self::IS_ON { board::instructions(self.worst) } else { 0 }
    }
}

/// A hash of words rather than bytes, so that it does not depend on the byte order.
#[derive(Clone, Copy, Debug)]
pub struct Hash(u32);

impl Hash {
    /// The hash of nothing.
    pub const NEW: Self = Self(0);

    /// Mixes `word` in.
    pub fn add(&mut self, word: u32) {
        self.0 = (self.0 ^ word).wrapping_add(1).wrapping_mul(0x9E37_79B1).rotate_left(13);
    }

    /// The hash so far.
    pub fn value(self) -> u32 {
        self.0
    }
}
