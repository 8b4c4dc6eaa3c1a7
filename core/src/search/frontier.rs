//! The open set: a binary heap, with a stack in front for entries that are the best as they arrive.
//!
//! A cheaper way to an open node adds an entry rather than moving the old one, which spares the heap from tracking
//! positions. The stale entries are swept out when the slice fills, so only live ones count against its capacity.

use bytemuck::Pod;

use super::{Full, Store, Unsigned};
use crate::memory::{Heap, Ranked};

/// An entry of the frontier: a tie-break, a rank, and whatever else its store needs.
pub trait Entry: Ranked + Pod {
    /// The type of its words.
    type Rank: Unsigned;

    /// Its place in the [`Order`](super::Order).
    fn rank(self) -> Self::Rank;

    /// The same entry with another rank.
    fn with_rank(self, rank: Self::Rank) -> Self;
}

macro_rules! entries {
    ($($len:literal: $($word:ident)*),*) => {$(
        impl<W: Unsigned> Ranked for [W; $len] {
            type Key = W::Pair;

            #[inline]
            fn key(self) -> W::Pair {
                let [tie, rank, ..] = self;
                rank.pair(tie)
            }

            #[cfg(target_os = "none")]
            #[inline]
            fn copied(self) -> Self {
                let [$($word),*] = self;
                [$($word),*]
            }
        }

        impl<W: Unsigned> Entry for [W; $len] {
            type Rank = W;

            #[inline]
            fn rank(self) -> W {
                self[1]
            }

            #[inline]
            fn with_rank(mut self, rank: W) -> Self {
                self[1] = rank;
                self
            }
        }
    )*};
}
entries!(2: tie rank, 3: tie rank rest);

/// The entries that a frontier needs to be sure of holding `nodes` open nodes at once.
pub const fn frontier_len(nodes: usize) -> usize {
    nodes.saturating_add(nodes / 8).saturating_add(2)
}

/// The open set of a [`Search`](super::Search).
pub trait Frontier<S: Store> {
    /// What a [`SearchState`](super::SearchState) keeps for a later view to carry on.
    fn mark(&self) -> [u32; 2];

    /// Drops every entry.
    fn clear(&mut self);

    /// Adds an entry. `store` tells which are stale, should room run short.
    ///
    /// # Errors
    /// If there is no room.
    fn push(&mut self, entry: S::Entry, store: &mut S) -> Result<(), Full>;

    /// Removes an entry of the lowest rank, or nearly the lowest.
    fn pop(&mut self) -> Option<S::Entry>;

    /// Every entry, in no order.
    fn entries(&self) -> impl Iterator<Item = S::Entry>;

    /// A guess at the next two entries, for [`Problem::prefetch`](super::Problem::prefetch).
    #[inline]
    fn upcoming(&self) -> Option<[S::Entry; 2]> {
        None
    }

    /// Makes any entries below `rank`, which was just popped, come out next. Says whether there are any.
    ///
    /// # Errors
    /// If there is no room.
    #[inline]
    fn surface(&mut self, _rank: <S::Entry as Entry>::Rank, _store: &mut S) -> Result<bool, Full> {
        Ok(false)
    }
}

/// The frontier in exact order. The heap grows from the front of a slice, and the stack, smallest on top, from the back.
pub struct Stacked<'a, S: Store> {
    entries: &'a mut [S::Entry],
    heap_len: usize,
    stack_top: usize,
}

impl<'a, S: Store> Stacked<'a, S> {
    #[inline]
    pub(super) fn new(entries: &'a mut [S::Entry], [heaped, stacked]: [u32; 2]) -> Self {
        let stack_top = entries.len().saturating_sub(stacked as usize);
        Self { entries, heap_len: stack_top.min(heaped as usize), stack_top }
    }

    /// The rank that comes next, or the highest if it is empty.
    #[inline(always)]
    pub(super) fn lowest_rank(&self) -> <S::Entry as Entry>::Rank {
        let rank = |entry: Option<&S::Entry>| entry.map_or(Unsigned::MAX, |entry| entry.rank());
        rank(self.entries.get(self.stack_top)).min(rank(self.entries.first().filter(|_| self.heap_len > 0)))
    }
}

impl<S: Store> Frontier<S> for Stacked<'_, S> {
    fn entries(&self) -> impl Iterator<Item = S::Entry> {
        self.entries.iter().take(self.heap_len).chain(self.entries.iter().skip(self.stack_top)).copied()
    }

    #[inline]
    fn mark(&self) -> [u32; 2] {
        [self.heap_len as u32, (self.entries.len() - self.stack_top) as u32]
    }

    #[inline]
    fn clear(&mut self) {
        (self.heap_len, self.stack_top) = (0, self.entries.len());
    }

    #[inline(always)]
    fn push(&mut self, entry: S::Entry, store: &mut S) -> Result<(), Full> {
        if self.heap_len == self.stack_top {
            self.heap_len = sweep(self.entries, self.heap_len, store)?;
            self.stack_top = self.entries.len();
        }
        let rival = self.entries.get(self.stack_top).or(self.entries.first().filter(|_| self.heap_len > 0));
        if rival.is_none_or(|rival| entry.key() <= rival.key()) {
            self.stack_top -= 1;
            *self.entries.get_mut(self.stack_top).ok_or(Full)? = entry;
        } else {
            Heap::new(self.entries, self.heap_len).push(entry).map_err(|_| Full)?;
            self.heap_len += 1;
        }
        Ok(())
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<S::Entry> {
        let stacked = self.entries.get(self.stack_top).copied();
        let mut heap = Heap::new(self.entries, self.heap_len);
        if stacked.is_some_and(|stacked| heap.peek().is_none_or(|heaped| stacked.key() <= heaped.key())) {
            self.stack_top += 1;
            return stacked;
        }
        let entry = heap.pop();
        self.heap_len = heap.len();
        entry
    }
}

/// Leaves the best entry of each open node at the front of a full slice, in order, and returns their number.
#[cold]
pub(super) fn sweep<E: Entry>(
    entries: &mut [E],
    heap_len: usize,
    store: &mut impl Store<Entry = E>,
) -> Result<usize, Full> {
    for len in heap_len..entries.len() {
        let entry = *entries.get(len).ok_or(Full)?;
        Heap::new(entries, len).push(entry).map_err(|_| Full)?;
    }
    for len in (0..entries.len()).rev() {
        let smallest = Heap::new(entries, len + 1).pop().ok_or(Full)?;
        *entries.get_mut(len).ok_or(Full)? = smallest;
    }
    entries.reverse();
    let mut kept = 0;
    for index in 0..entries.len() {
        let entry = *entries.get(index).ok_or(Full)?;
        if store.close(entry) {
            *entries.get_mut(kept).ok_or(Full)? = entry;
            kept += 1;
        }
    }
    entries.iter().take(kept).for_each(|&entry| store.reopen(entry));
    // Going on with hardly any room would mean a sweep for every push.
    if entries.len() - kept > entries.len() / 16 { Ok(kept) } else { Err(Full) }
}
