//! Declaring the tables that a module owns in the crowd's block.

use super::*;

/// The nodes in a page of a field.
pub const PAGE: usize = 64;

/// The lengths of the engine's tables. See [`Capacity`](crate::crowd::Capacity).
#[derive(Clone, Copy, Debug)]
pub struct Sizes {
    pub units: usize,
    pub cells: usize,
    /// The pages that cover every node.
    pub pages: usize,
    pub waypoints: usize,
    pub route_pieces: usize,
    pub bit_fields: usize,
    pub fields: usize,
    pub field_pages: usize,
    /// Whether the traffic on each node is counted.
    pub has_tolls: bool,
    pub frontier: usize,
    /// The poses that a search near a unit may reach.
    pub nearby: usize,
    pub spots: usize,
    pub joint_states: usize,
    pub plans: usize,
    pub plan_steps: usize,
}

/// Whether tables are borrowed to be read or to be changed.
pub trait Access: 'static {
    type Ref<'a, T: ?Sized + 'a>: core::ops::Deref<Target = T>;
    type Table<'a, T: 'a>: core::ops::Deref<Target = [T]> + Default;
    type Block<'a>;

    fn take<'a, T: Pod>(block: &mut Self::Block<'a>, len: usize) -> Self::Table<'a, T>;
}

#[derive(Clone)]
pub struct Read;
pub struct Write;

impl Access for Read {
    type Ref<'a, T: ?Sized + 'a> = &'a T;
    type Table<'a, T: 'a> = &'a [T];
    type Block<'a> = Carver<'a>;

    #[cfg_attr(target_os = "none", inline(never))]
    fn take<'a, T: Pod>(block: &mut Self::Block<'a>, len: usize) -> Self::Table<'a, T> {
        block.take(len)
    }
}

impl Access for Write {
    type Ref<'a, T: ?Sized + 'a> = &'a mut T;
    type Table<'a, T: 'a> = &'a mut [T];
    type Block<'a> = CarverMut<'a>;

    #[cfg_attr(target_os = "none", inline(never))]
    fn take<'a, T: Pod>(block: &mut Self::Block<'a>, len: usize) -> Self::Table<'a, T> {
        block.take(len)
    }
}

/// Declares a module's records, then its tables. Each gives its length, then `as zeroed` if it must start out so, then
/// the spans of it that a checkpoint keeps. With `if`, a build that lacks that part has them all empty.
macro_rules! tables {
    ($(#[$about:meta])* $seen:vis struct $name:ident { $($fields:tt)* } $($rest:tt)+) => {
        record! { $(#[$about])* $seen struct $name { $($fields)* } }
        tables! { $($rest)+ }
    };
    ($(#[$about:meta])* $seen:vis struct $name:ident($state:ty) for $sizes:ident, $this:ident $(if $exists:ident)? {$(
        $(#[$doc:meta])* $open:vis $table:ident: [$kind:ty; $len:expr] $(as $zeroed:ident)? $(keeps $spans:expr)?,
    )*}) => {
        $(#[$about])*
        #[derive(Clone)]
        $seen struct $name<'a, A: Access = Write> {
            pub state: A::Ref<'a, $state>,
            $($(#[$doc])* $open $table: A::Table<'a, $kind>,)*
        }

        impl<'a, A: Access> $name<'a, A> {
            #[inline(always)]
            pub fn carve(state: A::Ref<'a, $state>, block: &mut A::Block<'a>, $sizes: &Sizes) -> Self {
                let exists = true $(&& $exists)?;
                Self { state, $($table: if exists { A::take(block, $len) } else { Default::default() },)* }
            }

            #[allow(unused_variables, reason = "some modules keep nothing")]
            pub fn write(&self, out: &mut Writer<'_>) {
                let $this = self;
                $($(write_table(out, &$this.$table, $spans);)?)*
            }
        }

        impl $name<'_> {
            /// The words that the tables take, and of those that a checkpoint keeps.
            pub const fn words($sizes: &Sizes) -> [usize; 2] {
                let all = if true $(&& $exists)? { total(&[$(words_for::<$kind>($len)),*]) } else { 0 };
                [all, total(&[$(if stringify!($($spans)?).is_empty() { 0 } else { words_for::<$kind>($len) }),*])]
            }

            #[inline(always)] // Or else making a crowd would put a whole engine and its state on the stack.
            pub fn clear(&mut self) {
                $($(self.$table.fill(Zeroable::$zeroed());)?)*
            }

            /// Checks what [`write`](Self::write) wrote, and copies it in if `is_for_real`.
            pub fn read(&mut self, reader: &mut Reader<'_>, is_for_real: bool) -> Result<(), Error> {
                $(if !stringify!($($spans)?).is_empty() {
                    read_table(reader, self.$table, is_for_real)?;
                })*
                Ok(())
            }
        }
    };
}
pub(in crate::crowd) use tables;

pub type Span = core::ops::Range<usize>;

/// The most bytes before a span's records.
pub const SPAN_HEAD: usize = 14;

pub fn first(len: u32) -> impl Iterator<Item = Span> {
    core::iter::once(0..len as usize)
}

/// The spans of a table that hold anything but zeroes.
pub fn nonzero<T: Record + PartialEq>(table: &[T]) -> impl Iterator<Item = Span> {
    // Most of such a table is empty, and is passed over a cache line at a time.
    let (line, mut end) = (const { 64 / size_of::<T>() }, 0);
    core::iter::from_fn(move || {
        let is_empty = |chunk: &[T]| chunk.iter().fold(true, |is_empty, record| is_empty & (*record == T::zeroed()));
        while table.get(end..end + line).is_some_and(is_empty) {
            end += line;
        }
        let start = end + table.get(end..)?.iter().position(|record| *record != T::zeroed())?;
        end = start + table.get(start..)?.iter().take_while(|&record| *record != T::zeroed()).count();
        Some(start..end)
    })
}

/// Writes each span as a length, a start and records.
pub fn write_table<T: Record>(out: &mut Writer<'_>, table: &[T], spans: impl Iterator<Item = Span>) {
    for span in spans.filter(|span| !span.is_empty() && span.end <= table.len()) {
        // Only a start can need more than 32 bits.
        out.numbers([span.len() as u64, span.start as u64 >> 28, span.start as u64 & 0xFFF_FFFF]);
        out.records(part(table, span.start, span.len()));
    }
    out.number(0u8);
}

pub fn read_table<T: Record>(reader: &mut Reader<'_>, table: &mut [T], is_for_real: bool) -> Result<(), Error> {
    while let len @ 1.. = reader.number::<usize>()? {
        let start = reader.number::<u64>()? << 28 | reader.number::<u64>()?;
        require(start + len as u64 <= table.len() as u64)?;
        let records = part_mut(table, start as usize, len);
        let mut bytes = Reader(reader.bytes(size_of_val(records))?);
        if is_for_real {
            records.iter_mut().try_for_each(|record| bytes.record().map(|read| *record = read))?;
        }
    }
    Ok(())
}

pub fn part<T>(table: &[T], start: usize, len: usize) -> &[T] {
    table.get(start..).and_then(|rest| rest.get(..len)).unwrap_or_default()
}

pub fn part_mut<T>(table: &mut [T], start: usize, len: usize) -> &mut [T] {
    table.get_mut(start..).and_then(|rest| rest.get_mut(..len)).unwrap_or_default()
}

/// An entry, or zeroes beyond the end.
pub fn read<T: Pod>(table: &[T], place: usize) -> T {
    table.get(place).copied().unwrap_or(T::zeroed())
}

pub fn put<T>(table: &mut [T], place: usize, value: T) {
    edit(table, place, |entry| *entry = value);
}

pub fn edit<T>(table: &mut [T], place: usize, change: impl FnOnce(&mut T)) {
    table.get_mut(place).map(change);
}

/// Spreads numbers evenly over the top bits (Fibonacci hashing).
pub const fn scatter(number: u32) -> u32 {
    number.wrapping_mul(0x9E37_79B1)
}

pub fn is_member(set: &[u32], member: usize) -> bool {
    read(set, member / 32) >> (member % 32) & 1 != 0
}

/// The least member of a [`BitSet`]'s slice that is not below `from`.
pub fn next_member(set: &[u32], from: u32) -> Option<u32> {
    let (mut word, mut bits) = (from as usize / 32, set.get(from as usize / 32)? & u32::MAX << (from % 32));
    while bits == 0 {
        word += 1;
        bits = *set.get(word)?;
    }
    Some(word as u32 * 32 + bits.trailing_zeros())
}

pub fn members(set: &[u32]) -> impl Iterator<Item = u32> {
    core::iter::successors(next_member(set, 0), |&last| next_member(set, last + 1))
}

pub fn pages(set: &[u32]) -> impl Iterator<Item = Span> {
    members(set).map(|page| page as usize * PAGE..(page as usize + 1) * PAGE)
}
