//! A binary heap over a slice.

/// What a [`Heap`] holds: a value with a key, smallest first.
pub trait Ranked: Copy {
    /// What values are compared by.
    type Key: Ord + Copy;

    /// This value's key.
    fn key(self) -> Self::Key;

    /// The same value. An array gives it word by word, so that small chips move it without calling `memmove`.
    #[inline]
    fn copied(self) -> Self {
        self
    }
}

macro_rules! ranked_by_value {
    ($($integer:ty),*) => {$(
        impl Ranked for $integer {
            type Key = Self;

            #[inline]
            fn key(self) -> Self {
                self
            }
        }
    )*};
}
ranked_by_value!(u16, u32, u64);

/// A binary min-heap in the first `len` places of a borrowed slice.
#[derive(Debug)]
pub struct Heap<'a, T> {
    items: &'a mut [T],
    len: usize,
}

impl<'a, T: Ranked> Heap<'a, T> {
    /// Views `items` as a heap. `len` is 0 for a new one, or the [`len`](Self::len) that an earlier view ended with.
    #[inline]
    pub fn new(items: &'a mut [T], len: usize) -> Self {
        Self { items, len }
    }

    /// How many values it holds.
    pub const fn len(&self) -> usize {
        self.len
    }

    /// Whether it holds nothing.
    pub const fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The smallest value.
    #[inline]
    pub fn peek(&self) -> Option<T> {
        self.items.first().copied().filter(|_| self.len > 0)
    }

    /// Adds a value.
    ///
    /// # Errors
    /// Gives the value back if the slice is full.
    #[inline]
    pub fn push(&mut self, item: T) -> Result<(), T> {
        let items = self.items.get_mut(..self.len.wrapping_add(1)).ok_or(item)?;
        sift_up(items, self.len, item);
        self.len = items.len();
        Ok(())
    }

    /// Removes the smallest value.
    #[inline]
    pub fn pop(&mut self) -> Option<T> {
        let items = self.items.get_mut(..self.len)?;
        let (smallest, last) = (*items.first()?, *items.last()?);
        self.len -= 1;
        // The hole sinks to a leaf without asking where `last` belongs, which leaves no branch to mispredict. `last`
        // is still in the slice, so every node on the way has two children.
        let mut hole = 0;
        while let Some([left, right]) = items.get(2 * hole + 1..2 * hole + 3) {
            let child = 2 * hole + 1 + usize::from(right.key() < left.key());
            *items.get_mut(hole)? = items.get(child)?.copied();
            hole = child;
        }
        sift_up(items, hole, last);
        Some(smallest)
    }
}

#[inline]
fn sift_up<T: Ranked>(items: &mut [T], mut hole: usize, item: T) -> Option<()> {
    while hole > 0 {
        let parent = (hole - 1) / 2;
        let above = *items.get(parent)?;
        if above.key() <= item.key() {
            break;
        }
        *items.get_mut(hole)? = above;
        hole = parent;
    }
    *items.get_mut(hole)? = item;
    Some(())
}
