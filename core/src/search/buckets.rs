//! A ring of buckets in front of the binary heap, which spares most entries from being sifted.
//!
//! Each bucket is a stack of the entries whose ranks differ only in their low bits, so nodes come out a little out of
//! order. A search that reopens nodes is still exact, since [`Frontier::surface`] holds a destination back.

use bytemuck::{Pod, Zeroable};

use super::frontier::sweep;
use super::{Entry, Frontier, Full, Store, Unsigned};
use crate::memory::{CarverMut, Heap, total, words_for};

const BUCKETS: usize = 64;

/// So many expansions take about as long as a load from main memory.
const LOOK_AHEAD: usize = 6;

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
struct Ring {
    /// A bit for each bucket that holds an entry.
    occupied: u64,
    /// The latest rank popped, not counting any from before the ring, which starts at this rank's bucket.
    reached: u64,
    /// How many low bits of a rank the buckets ignore.
    shift: u32,
    heap_len: u32,
    lens: [u16; BUCKETS],
}

/// A frontier whose state lies wholly in its block. Whatever suits no bucket goes to the heap.
#[derive(Debug)]
pub(crate) struct Buckets<'a, E> {
    ring: &'a mut Ring,
    stacks: &'a mut [E],
    heap: &'a mut [E],
    depth: usize,
    /// The shift that [`clear`](Frontier::clear) sets.
    shift: u32,
}

impl<'a, E: Entry> Buckets<'a, E> {
    /// The words that [`carve`](Self::carve) takes.
    pub const fn words(heap: usize, depth: u16) -> usize {
        total(&[words_for::<E>(heap), words_for::<Ring>(1), words_for::<E>(BUCKETS * depth as usize)])
    }

    /// The greatest depth at which the buckets take no more than `words` beside the heap, if they fit at all.
    pub fn depth_within(words: usize) -> Option<u16> {
        Some((words.checked_sub(Self::words(0, 0))? / words_for::<E>(BUCKETS)).min(u16::MAX.into()) as u16)
    }

    /// A heap of `heap` entries and buckets of `depth` each, at most `width` ranks wide, in the next words of a block.
    #[inline]
    pub fn carve(block: &mut CarverMut<'a>, heap: usize, depth: u16, width: u32) -> Option<Self> {
        let (heap, ring, stacks) = (block.take(heap), block.take(1), block.take(BUCKETS * usize::from(depth)));
        Some(Self { ring: ring.first_mut()?, stacks, heap, depth: depth.into(), shift: (width | 1).ilog2() })
    }

    #[inline(always)]
    fn number(&self, rank: u64) -> u64 {
        rank.wrapping_shr(self.ring.shift)
    }

    /// The lowest bucket that holds an entry.
    #[inline(always)]
    fn lowest(&self) -> Option<usize> {
        let first = self.number(self.ring.reached) as u32;
        let ahead = core::num::NonZero::new(self.ring.occupied.rotate_right(first))?.trailing_zeros();
        Some(first.wrapping_add(ahead) as usize % BUCKETS)
    }

    #[inline(always)]
    fn len(&self, bucket: usize) -> usize {
        self.ring.lens.get(bucket).map_or(0, |&len| len.into())
    }

    #[inline(always)]
    fn set_len(&mut self, bucket: usize, len: usize) {
        if let Some(slot) = self.ring.lens.get_mut(bucket) {
            *slot = len as u16;
        }
    }

    #[inline(always)]
    fn heap(&mut self) -> Heap<'_, E> {
        Heap::new(self.heap, self.ring.heap_len as usize)
    }

    #[inline(never)]
    fn push_heap(&mut self, entry: E, store: &mut impl Store<Entry = E>) -> Result<(), Full> {
        if self.ring.heap_len as usize == self.heap.len() {
            self.ring.heap_len = sweep(self.heap, self.heap.len(), store)? as u32;
        }
        self.heap().push(entry).map_err(|_| Full)?;
        self.ring.heap_len += 1;
        Ok(())
    }

    #[inline]
    fn pop_heap(&mut self) -> Option<E> {
        let entry = self.heap().pop()?;
        self.ring.heap_len -= 1;
        self.ring.reached = self.ring.reached.max(entry.rank().widen());
        Some(entry)
    }
}

impl<E: Entry, S: Store<Entry = E>> Frontier<S> for Buckets<'_, E> {
    fn mark(&self) -> [u32; 2] {
        [0; 2]
    }

    #[inline]
    fn clear(&mut self) {
        *self.ring = Ring { shift: self.shift, ..Ring::zeroed() };
    }

    #[inline(always)]
    fn push(&mut self, entry: E, store: &mut S) -> Result<(), Full> {
        let rank = entry.rank().widen();
        let (number, first) = (self.number(rank), self.number(self.ring.reached));
        let (bucket, len) = (number as usize % BUCKETS, self.len(number as usize % BUCKETS));
        // Small rises in the bucket being emptied would make the search depth first, so only a tie may join that one.
        let is_ahead = number.wrapping_sub(first).wrapping_sub(1) < BUCKETS as u64 - 1;
        match self.stacks.get_mut(bucket * self.depth + len) {
            Some(slot) if u8::from(is_ahead) + u8::from(rank == self.ring.reached) > u8::from(len >= self.depth) => {
                *slot = entry;
                self.set_len(bucket, len + 1);
                self.ring.occupied |= 1 << bucket;
                Ok(())
            }
            _ => self.push_heap(entry, store),
        }
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<E> {
        let Some(bucket) = self.lowest() else { return self.pop_heap() };
        let len = self.len(bucket).wrapping_sub(1);
        let entry = *self.stacks.get((bucket * self.depth).wrapping_add(len))?;
        if self.heap().peek().is_some_and(|heaped| heaped.key() < entry.key()) {
            return self.pop_heap();
        }
        self.set_len(bucket, len);
        self.ring.occupied ^= u64::from(len == 0) << bucket;
        self.ring.reached = entry.rank().widen();
        Some(entry)
    }

    #[inline(always)]
    fn upcoming(&self) -> Option<[E; 2]> {
        let bucket = self.lowest()?;
        let below = |places| self.stacks.get(bucket * self.depth + self.len(bucket).saturating_sub(places)).copied();
        Some([below(1)?, below(LOOK_AHEAD)?])
    }

    fn entries(&self) -> impl Iterator<Item = E> {
        let stacked =
            (0..BUCKETS).flat_map(|bucket| self.stacks.iter().skip(bucket * self.depth).take(self.len(bucket)));
        stacked.chain(self.heap.iter().take(self.ring.heap_len as usize)).copied()
    }

    fn surface(&mut self, rank: E::Rank, store: &mut S) -> Result<bool, Full> {
        // The heap is in order and was no lower, so only the bucket that is being emptied may hide a lower rank.
        let bucket = self.number(rank.widen()) as usize % BUCKETS;
        let (start, len) = (bucket * self.depth, self.len(bucket));
        let mut kept = 0;
        for place in start..start + len {
            let entry = *self.stacks.get(place).ok_or(Full)?;
            if entry.rank() < rank {
                self.push_heap(entry, store)?;
            } else {
                *self.stacks.get_mut(start + kept).ok_or(Full)? = entry;
                kept += 1;
            }
        }
        self.set_len(bucket, kept);
        self.ring.occupied &= !(u64::from(kept == 0) << bucket);
        Ok(kept < len)
    }
}
