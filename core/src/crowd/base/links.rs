//! Linked lists of words in one pool.

use super::*;

/// A word holds a value below this bit, and above it a link: one more than the next word's place, or 0 at the end.
pub const LINK_SHIFT: u32 = 40;
const VALUE: u64 = (1 << LINK_SHIFT) - 1;

/// The most words of a pool.
pub const MAX_LINKS: u32 = (1 << 24) - 1;

pub const fn link_of(word: u64) -> u32 {
    (word >> LINK_SHIFT) as u32
}

record! {
    /// Which words of a pool are free: a list of them, and all from `touched` on.
    pub struct Pool {
        pub free: u32,
        pub touched: u32,
        pub taken: u32,
    }
}

/// A pool of words, borrowed to take from and give back to.
pub struct Links<'a> {
    pub words: &'a mut [u64],
    pub pool: &'a mut Pool,
}

impl Links<'_> {
    pub fn spare(&self) -> usize {
        self.words.len().saturating_sub(self.pool.taken as usize)
    }

    /// Stores `word` and gives the link to it, if there is room.
    pub fn put(&mut self, word: u64) -> Option<u32> {
        let Pool { free, touched, taken } = *self.pool;
        let link = if free != 0 { free } else { touched + 1 };
        let old = core::mem::replace(self.words.get_mut(link as usize - 1)?, word);
        let free = if free != 0 { link_of(old) } else { 0 };
        *self.pool = Pool { free, touched: touched.max(link), taken: taken + 1 };
        Some(link)
    }

    /// Frees the word that `link` leads to, and gives what it held.
    pub fn take(&mut self, link: u32) -> Option<u64> {
        let word = self.words.get_mut((link as usize).checked_sub(1)?)?;
        let next_free = core::mem::replace(&mut self.pool.free, link);
        self.pool.taken -= 1;
        Some(core::mem::replace(word, u64::from(next_free) << LINK_SHIFT))
    }

    pub fn release(&mut self, mut link: u32) {
        while let Some(word) = self.take(link) {
            link = link_of(word);
        }
    }

    /// Adds `value` to the list between `ends`, its first and last links, if there is room.
    pub fn append(&mut self, ends: [&mut u32; 2], value: u32) -> Option<()> {
        let (link, [first, last]) = (self.put(value.into())?, ends);
        match self.words.get_mut((*last as usize).wrapping_sub(1)) {
            Some(word) if *first != 0 => *word |= u64::from(link) << LINK_SHIFT,
            _ => *first = link,
        }
        *last = link;
        Some(())
    }
}

/// The values of the list that `link` leads to.
pub fn chain(words: &[u64], mut link: u32) -> impl Iterator<Item = u64> + Clone {
    core::iter::from_fn(move || {
        let word = *words.get((link as usize).checked_sub(1)?)?;
        link = link_of(word);
        Some(word & VALUE)
    })
}
