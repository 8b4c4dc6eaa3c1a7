//! A calendar queue in front of the heap: the same order of ranks, and most entries come and go in constant time.
//!
//! The ranks just above the latest one popped are cut into a ring of days. Each day is a linked stack with its lowest
//! rank on top. An entry that would break that order, or lies outside the ring, is a miss and goes to the heap. When
//! misses mount up, the length of a day is fitted to them.

use core::hint::select_unpredictable;

use bytemuck::{Pod, Zeroable};

use super::{Entry, Frontier, Full, Stacked, Store, Unsigned, frontier_len};
use crate::memory::{CarverMut, total, words_for};

/// One word then tells which words of the days' bits are not zero.
const DAYS: usize = 64 * 64;

/// A search of fewer nodes gains too little for the ring's 17 KB, and has only the heap.
const LEAST_NODES: usize = 512;

/// A search of fewer nodes stays in the cache, and only loses by looking ahead.
const CACHED_NODES: usize = 20_000;

/// The link that ends every stack. Its rank is the highest.
const END: u32 = 0;

/// Days are numbered from rank zero on, and wrap round the ring.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
struct Ring {
    /// The day of the highest rank popped so far, where the ring starts.
    today: u64,
    /// The first day that holds an entry, or the largest number.
    first: u64,
    /// The most that a miss since the last fitting lay above `latest`.
    widest_miss: u64,
    /// The rank popped last.
    latest: u64,
    misses: u32,
    /// A day is `1 << shift` ranks long.
    shift: u32,
    /// The free links are a stack that ends at `unused`, from where on no link has held an entry.
    free: u32,
    unused: u32,
    /// A bit for each word of `busy` that is not zero.
    busy_words: u64,
    /// A bit for each day that holds an entry.
    busy: [u64; DAYS / 64],
    /// The top link of each busy day.
    tops: [u32; DAYS],
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, packed)]
struct Link<E> {
    entry: E,
    next: u32,
}

impl Ring {
    fn clear<E: Entry>(&mut self, links: &mut [Link<E>]) {
        (self.today, self.first, self.latest, self.shift) = (0, u64::MAX, 0, 0);
        (self.widest_miss, self.misses, self.free, self.unused) = (0, 0, END + 1, END + 1);
        (self.busy_words, self.busy) = (0, [0; DAYS / 64]);
        if let Some(end) = links.get_mut(END as usize) {
            *end = Link { entry: E::zeroed().with_rank(Unsigned::MAX), next: END };
        }
    }

    /// The top link of a day.
    #[inline(always)]
    fn top(&self, day: u64) -> Option<u32> {
        let place = day as usize % DAYS;
        Some(select_unpredictable(self.busy.get(place / 64)? >> (place % 64) & 1 == 1, *self.tops.get(place)?, END))
    }

    /// Puts `entry` on top of its day, unless it is a miss.
    #[inline(always)]
    fn link<E: Entry>(&mut self, links: &mut [Link<E>], entry: E) -> Option<()> {
        let day = entry.rank().widen().wrapping_shr(self.shift);
        let (place, next) = (day as usize % DAYS, self.top(day)?);
        if day.checked_sub(self.today)? >= DAYS as u64 || entry.rank() > { links.get(next as usize)?.entry }.rank() {
            return None;
        }
        let (free, is_unused) = (self.free, self.free == self.unused);
        let was = core::mem::replace(links.get_mut(free as usize)?, Link { entry, next });
        self.unused = self.unused.wrapping_add(is_unused.into());
        self.free = select_unpredictable(is_unused, self.unused, was.next);
        *self.tops.get_mut(place)? = free;
        *self.busy.get_mut(place / 64)? |= 1 << (place % 64);
        self.busy_words |= 1 << (place / 64);
        self.first = self.first.min(day);
        Some(())
    }

    /// Takes the entry of the lowest rank, unless that is above `limit`.
    #[inline(always)]
    fn unlink<E: Entry>(&mut self, links: &mut [Link<E>], limit: E::Rank) -> Option<E> {
        let place = self.first as usize % DAYS;
        let (top, busy) = (self.tops.get_mut(place)?, self.busy.get_mut(place / 64)?);
        let link = links.get_mut(*top as usize).filter(|_| self.busy_words != 0)?;
        let Link { entry, next } = *link;
        if entry.rank() > limit {
            return None;
        }
        (link.next, self.free, *top) = (self.free, *top, next);
        *busy ^= u64::from(next == END) << (place % 64);
        self.busy_words ^= u64::from(*busy == 0) << (place / 64);

        // The next busy day is in the rest of this word, or else the first in the next word round that has any.
        let rest = *busy >> (place % 64);
        let after = place / 64 + 1;
        let word = (after + self.busy_words.rotate_right(after as u32).trailing_zeros() as usize) % 64;
        let later = (word * 64 + self.busy.get(word)?.trailing_zeros() as usize).wrapping_sub(place) % DAYS;
        let ahead = select_unpredictable(rest != 0, rest.trailing_zeros() as usize, later);
        self.first = select_unpredictable(self.busy_words == 0, u64::MAX, self.first.wrapping_add(ahead as u64));
        Some(entry)
    }

    /// Notes a miss, and gives a better shift if it is time for one.
    #[inline]
    fn note_miss(&mut self, rank: u64) -> Option<u32> {
        self.widest_miss = self.widest_miss.max(rank.saturating_sub(self.latest));
        self.misses = self.misses.wrapping_add(1);
        // A new shift moves every linked entry, so it waits for as many misses.
        if self.misses <= self.unused {
            return None;
        }
        let shift = (self.widest_miss / DAYS as u64).bit_width();
        (self.widest_miss, self.misses) = (0, 0);
        (shift != self.shift).then_some(shift)
    }
}

/// A frontier in exact order of rank, which trades memory for speed.
pub(super) struct Calendar<'a, S: Store> {
    ring: Option<&'a mut Ring>,
    links: &'a mut [Link<S::Entry>],
    heap: Stacked<'a, S>,
}

/// The rings and the links for a search of so many nodes.
const fn sizes(nodes: usize) -> (usize, usize) {
    if nodes < LEAST_NODES { (0, 0) } else { (1, nodes / 2) }
}

/// The words that [`Calendar::carve`] takes, for entries `E`.
pub(super) const fn calendar_words<E>(nodes: usize) -> usize {
    let (rings, links) = sizes(nodes);
    total(&[words_for::<Ring>(rings), words_for::<Link<E>>(links), words_for::<E>(frontier_len(nodes))])
}

impl<'a, S: Store> Calendar<'a, S> {
    /// A frontier for `nodes` open nodes in the next words of a block, carrying on from `mark`.
    #[inline]
    pub fn carve(block: &mut CarverMut<'a>, nodes: usize, mark: [u32; 2]) -> Self {
        let (rings, links) = sizes(nodes);
        let (ring, links) = (block.take(rings).first_mut(), block.take(links));
        Self { ring, links, heap: Stacked::new(block.take(frontier_len(nodes)), mark) }
    }
}

impl<S: Store> Frontier<S> for Calendar<'_, S> {
    #[inline]
    fn mark(&self) -> [u32; 2] {
        self.heap.mark()
    }

    #[inline]
    fn clear(&mut self) {
        self.ring.iter_mut().for_each(|ring| ring.clear(self.links));
        self.heap.clear();
    }

    #[inline(always)]
    fn push(&mut self, entry: S::Entry, store: &mut S) -> Result<(), Full> {
        if self.ring.as_mut().and_then(|ring| ring.link(self.links, entry)).is_some() {
            return Ok(());
        }
        self.heap.push(entry, store)?;
        if let Some(ring) = &mut self.ring
            && let Some(shift) = ring.note_miss(entry.rank().widen())
        {
            while let Some(entry) = ring.unlink(self.links, Unsigned::MAX) {
                self.heap.push(entry, store)?;
            }
            (ring.shift, ring.today) = (shift, ring.latest.wrapping_shr(shift));
        }
        Ok(())
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<S::Entry> {
        let linked = self.ring.as_mut().and_then(|ring| ring.unlink(self.links, self.heap.lowest_rank()));
        let entry = match linked {
            Some(entry) => entry,
            None => self.heap.pop()?,
        };
        if let Some(ring) = &mut self.ring {
            ring.latest = entry.rank().widen();
            ring.today = ring.today.max(ring.latest.wrapping_shr(ring.shift));
        }
        Some(entry)
    }

    #[inline(always)]
    fn upcoming(&self) -> Option<[S::Entry; 2]> {
        let ring = self.ring.as_ref().filter(|_| self.links.len() > CACHED_NODES / 2)?;
        let top = |day: u64| ring.tops.get(day as usize % DAYS).copied();
        let first = *self.links.get(top(ring.first)? as usize)?;
        let second = select_unpredictable(first.next == END, top(ring.first.wrapping_add(1))?, first.next);
        Some([first.entry, self.links.get(second as usize)?.entry])
    }

    fn entries(&self) -> impl Iterator<Item = S::Entry> {
        let link = |place: u32| self.links.get(place as usize).filter(|_| place != END).copied();
        let tops = self.ring.iter().flat_map(|ring| (0..DAYS as u64).filter_map(|day| ring.top(day)));
        let linked = tops.flat_map(move |top| core::iter::successors(link(top), move |above| link(above.next)));
        linked.take(self.links.len()).map(|link| link.entry).chain(self.heap.entries())
    }
}
