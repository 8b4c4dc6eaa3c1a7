//! Sizing a block of words and carving typed slices from it.

use bytemuck::Pod;

use crate::Error;

/// The words that `count` values of `T` take in a block. Saturates, so that an absurd size is refused later.
pub const fn words_for<T>(count: usize) -> usize {
    match size_of::<T>().checked_mul(count) {
        Some(bytes) => bytes.div_ceil(8),
        None => usize::MAX,
    }
}

/// The saturating sum of the sizes of a block's parts.
pub const fn total(mut parts: &[usize]) -> usize {
    let mut sum = 0usize;
    while let [first, rest @ ..] = parts {
        sum = sum.saturating_add(*first);
        parts = rest;
    }
    sum
}

/// Collects a zeroed block of `words` words.
pub(crate) fn allocate<B: FromIterator<u64>>(words: usize) -> Result<B, Error> {
    if words > isize::MAX as usize / 8 {
        return Err(Error::TooLarge);
    }
    Ok((0..words).map(|_| 0).collect())
}

/// Refuses a block of fewer than `words` words.
pub(crate) fn check_block(block: &[u64], words: usize) -> Result<(), Error> {
    if block.len() < words { Err(Error::BlockTooSmall) } else { Ok(()) }
}

/// Hands out consecutive typed slices of a shared block, each starting on a word.
#[derive(Clone, Copy, Debug)]
pub struct Carver<'a>(&'a [u64]);

impl<'a> Carver<'a> {
    /// Starts at the first word of `block`.
    pub const fn new(block: &'a [u64]) -> Self {
        Self(block)
    }

    /// The next `count` values, which use [`words_for::<T>(count)`](words_for) words. Empty if the block is short.
    #[inline]
    pub fn take<T: Pod>(&mut self, count: usize) -> &'a [T] {
        const { assert!(align_of::<T>() <= align_of::<u64>()) };
        let (words, rest) = self.0.split_at_checked(words_for::<T>(count)).unwrap_or_default();
        self.0 = rest;
        let bytes: &[u8] = bytemuck::must_cast_slice(words);
        let bytes = bytes.get(..count.wrapping_mul(size_of::<T>()));
        bytes.and_then(|bytes| bytemuck::try_cast_slice(bytes).ok()).unwrap_or_default()
    }

    /// The words not yet taken.
    pub const fn rest(self) -> &'a [u64] {
        self.0
    }
}

/// Hands out consecutive typed slices of a mutable block, at the same places as [`Carver`].
#[derive(Debug)]
pub struct CarverMut<'a>(&'a mut [u64]);

impl<'a> CarverMut<'a> {
    /// Starts at the first word of `block`.
    pub const fn new(block: &'a mut [u64]) -> Self {
        Self(block)
    }

    /// The next `count` values, which use [`words_for::<T>(count)`](words_for) words. Empty if the block is short.
    #[inline]
    pub fn take<T: Pod>(&mut self, count: usize) -> &'a mut [T] {
        const { assert!(align_of::<T>() <= align_of::<u64>()) };
        let (words, rest) =
            core::mem::take(&mut self.0).split_at_mut_checked(words_for::<T>(count)).unwrap_or_default();
        self.0 = rest;
        let bytes: &mut [u8] = bytemuck::must_cast_slice_mut(words);
        let bytes = bytes.get_mut(..count.wrapping_mul(size_of::<T>()));
        bytes.and_then(|bytes| bytemuck::try_cast_slice_mut(bytes).ok()).unwrap_or_default()
    }

    /// The words not yet taken.
    pub const fn rest(self) -> &'a mut [u64] {
        self.0
    }
}
