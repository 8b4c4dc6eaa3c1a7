//! Plain records that live in a block, and read the same on every platform once made little-endian.

use bytemuck::Pod;

use super::{Event, Move, UnitId};
use crate::grid::{Rect, Tile};

/// Plain data made of integers.
pub(super) trait Record: Pod {
    /// The value whose bytes are this one's in little-endian order. It is its own inverse.
    fn little_endian(self) -> Self;
}

macro_rules! integers {
    ($($integer:ty),*) => {$(
        impl Record for $integer {
            fn little_endian(self) -> Self {
                self.to_le()
            }
        }
    )*};
}
integers!(u8, u16, u32, u64);

impl<T: Record, const N: usize> Record for [T; N] {
    fn little_endian(self) -> Self {
        self.map(T::little_endian)
    }
}

/// Makes a [`Record`] of a struct whose fields are.
macro_rules! fields {
    ($name:ident: $($field:ident),*) => {
        impl $crate::crowd::record::Record for $name {
            #[inline]
            fn little_endian(self) -> Self {
                Self { $($field: $crate::crowd::record::Record::little_endian(self.$field),)* }
            }
        }
    };
}
pub(super) use fields;

fields!(Tile: x, y);
fields!(Rect: x, y, width, height);
fields!(UnitId: index, generation);
fields!(Move: unit, from, to, end);
fields!(Event: unit, by, tile, code);

/// Declares a struct of [`Record`]s, with no padding, as a `Record`.
macro_rules! record {
    ($(#[$about:meta])* $seen:vis struct $name:ident {
        $($(#[$field_about:meta])* $field_seen:vis $field:ident: $kind:ty,)*
    }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
        #[repr(C)]
        $seen struct $name {
            $($(#[$field_about])* $field_seen $field: $kind,)*
        }

        $crate::crowd::record::fields!($name: $($field),*);
    };
}
pub(super) use record;

/// Declares an enum that a [`Record`] keeps in a byte. Any unknown byte reads as the first variant.
macro_rules! byte_enum {
    ($(#[$about:meta])* $seen:vis enum $name:ident { $(#[$first_about:meta])* $first:ident,
        $($(#[$variant_about:meta])* $variant:ident,)* }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[cfg_attr(feature = "defmt", derive(defmt::Format))]
        #[repr(u8)]
        $seen enum $name {
            $(#[$first_about])* $first,
            $($(#[$variant_about])* $variant,)*
        }

        impl $name {
            #[inline]
            pub(in $crate::crowd) const fn from_byte(byte: u8) -> Self {
                match byte {
                    $(_ if byte == Self::$variant as u8 => Self::$variant,)*
                    _ => Self::$first,
                }
            }
        }
    };
}
pub(super) use byte_enum;
