//! Things that fall due on a tick.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Places in a list, by the tick on which they are due and then in order.
#[derive(Default)]
pub struct Agenda(BinaryHeap<Reverse<(u32, usize)>>);

impl Agenda {
    pub fn add(&mut self, tick: u32, place: usize) {
        self.0.push(Reverse((tick, place)));
    }

    pub fn take_due(&mut self, now: u32) -> Option<usize> {
        let &Reverse((_, place)) = self.0.peek().filter(|next| next.0.0 <= now)?;
        self.0.pop();
        Some(place)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl FromIterator<(u32, usize)> for Agenda {
    fn from_iter<I: IntoIterator<Item = (u32, usize)>>(items: I) -> Self {
        Self(items.into_iter().map(Reverse).collect())
    }
}
