//! Plain records that live in a block, and read the same on every platform once made little-endian.

use super::*;

/// Plain data made of integers.
pub trait Record: Pod {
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
        if cfg!(target_endian = "big") { self.map(T::little_endian) } else { self }
    }
}

/// Declares structs of [`Record`]s, with no padding, as `Record`s.
macro_rules! record {
    ($($(#[$about:meta])* $seen:vis struct $name:ident {
        $($(#[$field_about:meta])* $field_seen:vis $field:ident: $kind:ty,)*
    })*) => {$(
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
        #[repr(C)]
        $seen struct $name {
            $($(#[$field_about])* $field_seen $field: $kind,)*
        }

        impl Record for $name {
            fn little_endian(self) -> Self {
                Self { $($field: Record::little_endian(self.$field),)* }
            }
        }
    )*};
}

/// Declares enums, each with a byte that keeps it in a [`Record`]. Any unknown byte reads as the first variant.
macro_rules! byte_enum {
    ($($(#[$about:meta])* $seen:vis enum $name:ident in $byte:ident { $(#[$first_about:meta])* $first:ident,
        $($(#[$variant_about:meta])* $variant:ident,)* })*) => {$(
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[repr(u8)]
        $seen enum $name {
            $(#[$first_about])* $first,
            $($(#[$variant_about])* $variant,)*
        }

        byte_of!($seen $byte: $name, |byte| match byte {
            $(_ if byte == $name::$variant as u8 => $name::$variant,)*
            _ => $name::$first,
        });
    )*};
}

macro_rules! byte_of {
    ($seen:vis $name:ident: $kind:ty, |$byte:ident| $unpack:expr) => {
        record! { $seen struct $name { byte: u8, } }

        impl $name {
            #[allow(dead_code, reason = "some are only compared")]
            pub const fn get(self) -> $kind {
                let $byte = self.byte;
                $unpack
            }

            pub const fn set(&mut self, value: $kind) {
                self.byte = value as u8;
            }
        }

        impl PartialEq<$kind> for $name {
            fn eq(&self, value: &$kind) -> bool {
                self.byte == *value as u8
            }
        }
    };
}

pub(in crate::crowd) use {byte_enum, byte_of, record};

byte_of!(pub Flag: bool, |byte| byte != 0);

impl core::ops::BitOrAssign<bool> for Flag {
    fn bitor_assign(&mut self, value: bool) {
        self.byte |= u8::from(value);
    }
}
