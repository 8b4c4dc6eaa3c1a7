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

/// The cost of a step or a path: `u16`, `u32`, `u64`, `i32`, `i64`, `f32` or `f64`.
///
/// Sums never wrap or saturate: one that does not fit is reported. Infinity does not fit.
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

    /// So many hundredths of a valid cost, if that fits. Integers round down.
    fn percent(self, percent: u16) -> Option<Self>;

    /// The nearest `f64`.
    fn to_f64(self) -> f64;

    /// `value` as a cost. Integers round down and saturate.
    fn from_f64(value: f64) -> Self;
}

/// The straight-line distance between two points, as a cost. Integers round down, so it stays a safe estimate.
///
/// ```
/// use giveway::search::euclidean;
///
/// assert_eq!(euclidean::<f32, 2>([0.0, 0.0], [3.0, 4.0]), 5.0);
/// assert_eq!(euclidean::<u32, 3>([0.0; 3], [1.0; 3]), 1);
/// ```
#[inline]
pub fn euclidean<C: Cost, const AXES: usize>(from: [f32; AXES], to: [f32; AXES]) -> C {
    let gaps = from.iter().zip(&to).map(|(&from, &to)| f64::from(from) - f64::from(to));
    C::from_f64(libm::sqrt(gaps.map(|gap| gap * gap).sum()))
}

macro_rules! unsigned {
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
    )*};
}
unsigned!(u16 => u32, u32 => u64, u64 => u128);

macro_rules! float_conversions {
    () => {
        #[inline]
        fn to_f64(self) -> f64 {
            self as f64
        }

        #[inline]
        fn from_f64(value: f64) -> Self {
            value as Self
        }
    };
}

macro_rules! integer_costs {
    ($($integer:ty => $bits:ty),*) => {$(
        impl Cost for $integer {
            const ZERO: Self = 0;
            type Bits = $bits;

            #[inline]
            fn plus(self, other: Self) -> Option<Self> {
                (other < Self::MAX.wrapping_sub(self)).then(|| self.wrapping_add(other))
            }

            #[inline]
            fn to_bits(self) -> $bits {
                self as $bits
            }

            #[inline]
            fn from_bits(bits: $bits) -> Self {
                bits as Self
            }

            #[inline]
            fn percent(self, percent: u16) -> Option<Self> {
                // In two parts, so that only a result that is too large overflows.
                let rest = ((self % 100) as u32).wrapping_mul(percent.into()) / 100;
                (self / 100).checked_mul(percent.into())?.plus(rest as Self)
            }

            float_conversions!();
        }
    )*};
}
integer_costs!(u16 => u16, u32 => u32, u64 => u64, i32 => u32, i64 => u64);

macro_rules! float_costs {
    ($($float:ty => $bits:ty),*) => {$(
        impl Cost for $float {
            const ZERO: Self = 0.0;
            type Bits = $bits;

            #[inline]
            fn plus(self, other: Self) -> Option<Self> {
                Some(self + other).filter(|&sum| sum < Self::INFINITY)
            }

            #[inline]
            fn to_bits(self) -> $bits {
                // Negative zero is a valid cost, but its sign bit would rank it last.
                <$float>::to_bits(self.abs())
            }

            #[inline]
            fn from_bits(bits: $bits) -> Self {
                <$float>::from_bits(bits)
            }

            #[inline]
            fn percent(self, percent: u16) -> Option<Self> {
                (self * (Self::from(percent) / 100.0)).plus(0.0)
            }

            float_conversions!();
        }
    )*};
}
float_costs!(f32 => u32, f64 => u64);
