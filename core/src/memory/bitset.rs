//! A set of small integers, a bit each.

/// A set of small integers in borrowed memory. Members beyond its capacity are never held.
#[derive(Debug)]
pub struct BitSet<'a>(&'a mut [u32]);

impl<'a> BitSet<'a> {
    /// The length of the slice that holds the members `0..capacity`.
    pub const fn len_for(capacity: usize) -> usize {
        capacity.div_ceil(32)
    }

    /// Views `bits` as a set, keeping its contents.
    pub const fn new(bits: &'a mut [u32]) -> Self {
        Self(bits)
    }

    /// One more than the largest possible member.
    pub const fn capacity(&self) -> usize {
        self.0.len().saturating_mul(32)
    }

    /// Whether `member` is in the set.
    #[inline]
    pub fn contains(&self, member: usize) -> bool {
        self.0.get(member / 32).is_some_and(|bits| bits >> (member % 32) & 1 != 0)
    }

    /// Adds `member`, and says whether that changed the set.
    #[inline]
    pub fn insert(&mut self, member: usize) -> bool {
        let bit = 1 << (member % 32);
        self.0.get_mut(member / 32).is_some_and(|bits| core::mem::replace(bits, *bits | bit) & bit == 0)
    }

    /// Takes `member` out.
    #[inline]
    pub fn remove(&mut self, member: usize) {
        if let Some(bits) = self.0.get_mut(member / 32) {
            *bits &= !(1 << (member % 32));
        }
    }

    /// Empties the set.
    pub fn clear(&mut self) {
        self.0.fill(0);
    }
}
