//! Sizing a block of words and carving typed slices from it.

use bytemuck::Pod;

use crate::Error;

/// The words that `count` values of `T` take in a block. Saturates, so that an absurd size is refused later.
pub const fn words_for<T>(count: usize) -> usize {
    match bytes_for::<T>(count) {
        usize::MAX => usize::MAX,
        bytes => bytes.div_ceil(8),
    }
}

/// Saturates without a long multiplication, which is a call on a Cortex-M0.
const fn bytes_for<T>(count: usize) -> usize {
    if size_of::<T>() > 0 && count > usize::MAX / size_of::<T>() { usize::MAX } else { size_of::<T>() * count }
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
        bytemuck::try_cast_slice(self.take_bytes(bytes_for::<T>(count))).unwrap_or_default()
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn take_bytes(&mut self, len: usize) -> &'a [u8] {
        let (words, rest) = self.0.split_at_checked(len.div_ceil(8)).unwrap_or_default();
        self.0 = rest;
        bytemuck::must_cast_slice(words).get(..len).unwrap_or_default()
    }

    /// The words not yet taken.
    pub const fn rest(self) -> &'a [u64] {
        self.0
    }
}

/// Hands out consecutive typed slices of a mutable block, at the same places as [`Carver`].
#[derive(Debug)]
pub struct CarverMut<'a>(Option<&'a mut [u64]>);

impl<'a> CarverMut<'a> {
    /// Starts at the first word of `block`.
    pub const fn new(block: &'a mut [u64]) -> Self {
        Self(Some(block))
    }

    /// The next `count` values, which use [`words_for::<T>(count)`](words_for) words. Empty if the block is short.
    #[inline]
    pub fn take<T: Pod>(&mut self, count: usize) -> &'a mut [T] {
        const { assert!(align_of::<T>() <= align_of::<u64>()) };
        bytemuck::try_cast_slice_mut(self.take_bytes(bytes_for::<T>(count))).unwrap_or_default()
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn take_bytes(&mut self, len: usize) -> &'a mut [u8] {
        let Some((words, rest)) = self.0.take().and_then(|block| block.split_at_mut_checked(len.div_ceil(8))) else {
            return &mut [];
        };
        self.0 = Some(rest);
        bytemuck::must_cast_slice_mut(words).get_mut(..len).unwrap_or_default()
    }

    /// Whether the block has fallen short of what was taken.
    pub(crate) const fn is_short(&self) -> bool {
        self.0.is_none()
    }

    /// The words not yet taken.
    pub const fn rest(self) -> &'a mut [u64] {
        if let Some(rest) = self.0 { rest } else { &mut [] }
    }
}
