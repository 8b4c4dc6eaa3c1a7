//! A running hash of an object's edits, which tells it from other objects without an address or a global counter.

use bytemuck::{Pod, Zeroable};

/// A 64-bit hash of a sequence of numbers. It guards against accidents, and not against forgery.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Digest(pub u64);

impl Digest {
    /// The digest of no numbers.
    pub const NEW: Self = Self(Self::MULTIPLIER);

    /// 2⁶⁴ over the golden ratio. It is odd, so multiplying by it loses nothing.
    const MULTIPLIER: u64 = 0x9E37_79B9_7F4A_7C15;

    /// With one more number. Taking only 32 bits at a time keeps a later number from cancelling an earlier one.
    #[inline]
    pub const fn with(self, number: u32) -> Self {
        let product = (self.0 ^ number as u64).wrapping_mul(Self::MULTIPLIER);
        Self(product ^ product >> 32)
    }

    /// With both halves of a word.
    #[inline]
    pub const fn with_word(self, word: u64) -> Self {
        self.with(word as u32).with((word >> 32) as u32)
    }
}
