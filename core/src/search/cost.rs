//! The number types of a search.

use core::fmt::Debug;

use bytemuck::Pod;

/// `u16`, `u32` or `u64`, as an index or as the bits of a cost.
pub trait Unsigned: Pod + Ord + Debug + core::ops::Not<Output = Self> {
    /// The largest value.
    const MAX: Self;
    /// An integer twice as wide.
    type Pair: Ord + Copy;

    /// The low bits of `value`.
    fn truncate(value: u64) -> Self;

    /// The same value in 64 bits.
    fn widen(self) -> u64;

    /// One integer that orders by `self`, then by `low`.
    fn pair(self, low: Self) -> Self::Pair;

    /// `value`, or [`MAX`](Self::MAX) if it does not fit.
    #[inline]
    fn clamped(value: u64) -> Self {
        Self::truncate(value.min(Self::MAX.widen()))
    }
}

/// The cost of a step or a path. Sums never wrap or saturate: one that does not fit is reported.
pub trait Cost: Pod + PartialOrd + Debug {
    /// No cost.
    const ZERO: Self;
    /// An integer of the same width.
    type Bits: Unsigned;

    /// The sum, if it fits. An integer type's largest value counts as not fitting, so it can stand for "too dear".
    fn plus(self, other: Self) -> Option<Self>;

    /// False for a negative cost or a NaN.
    #[inline]
    fn is_valid(self) -> bool {
        self >= Self::ZERO
    }

    /// An integer that orders as valid costs do.
    fn to_bits(self) -> Self::Bits;

    /// Undoes [`to_bits`](Self::to_bits).
    fn from_bits(bits: Self::Bits) -> Self;
}

macro_rules! integers {
    ($($integer:ty => $pair:ty),*) => {$(
        impl Unsigned for $integer {
            const MAX: Self = Self::MAX;
            type Pair = $pair;

            #[inline]
            fn truncate(value: u64) -> Self {
                value as Self
            }

            #[inline]
            fn widen(self) -> u64 {
                self.into()
            }

            #[inline]
            fn pair(self, low: Self) -> $pair {
                <$pair>::from(self) << Self::BITS | <$pair>::from(low)
            }
        }

        impl Cost for $integer {
            const ZERO: Self = 0;
            type Bits = Self;

            #[inline]
            fn plus(self, other: Self) -> Option<Self> {
                (other < !self).then(|| self.wrapping_add(other))
            }

            #[inline]
            fn to_bits(self) -> Self {
                self
            }

            #[inline]
            fn from_bits(bits: Self) -> Self {
                bits
            }
        }
    )*};
}
integers!(u16 => u32, u32 => u64, u64 => u128);
