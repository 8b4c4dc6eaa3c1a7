//! Routes: lists of steps, 13 to a word.

use super::links::{LINK_SHIFT, Links};
use crate::crowd::record::record;
use crate::grid::{Direction, Map, Tile, Walker};

record! {
    /// Up to 13 steps, and the link to those that follow. A set bit sits above the steps, and the first is the lowest.
    pub struct Run {
        word: u64,
    }
}

impl Run {
    pub const EMPTY: Self = Self { word: 1 };
    pub const MAX_LEN: usize = 13;

    #[inline]
    const fn steps(self) -> u64 {
        self.word & ((1 << LINK_SHIFT) - 1)
    }

    #[inline]
    const fn link(self) -> u32 {
        (self.word >> LINK_SHIFT) as u32
    }

    /// The steps alone, which mean the same whatever the pool.
    pub const fn logical(self) -> u64 {
        self.steps()
    }

    #[inline]
    pub const fn is_empty(self) -> bool {
        self.steps() <= 1
    }

    #[inline]
    pub const fn is_full(self) -> bool {
        self.steps() >> (3 * Self::MAX_LEN) != 0
    }

    #[inline]
    pub const fn first(self) -> Option<Direction> {
        if self.is_empty() { None } else { Some(Direction::from_index(self.word as u8)) }
    }

    /// Without its first step. It must not be empty.
    #[inline]
    pub const fn rest(self) -> Self {
        Self { word: self.word - self.steps() + (self.steps() >> 3) }
    }

    /// With a step in front. It must not be full.
    #[inline]
    pub const fn after(self, direction: Direction) -> Self {
        Self { word: self.word - self.steps() + (self.steps() << 3 | direction as u64) }
    }

    /// Without its last step if it is full. It must have no link.
    pub const fn shortened(self) -> Self {
        const LAST: u32 = 3 * (Run::MAX_LEN as u32 - 1);
        if self.is_full() { Self { word: self.word & ((1 << LAST) - 1) | 1 << LAST } } else { self }
    }

    /// With a step at the end. It must not be full.
    pub const fn before(self, direction: Direction) -> Self {
        let end = self.steps().ilog2();
        Self { word: self.word ^ 1 << end | (8 | direction as u64) << end }
    }

    /// Takes off the first step, reading on in `pool` without freeing anything.
    #[inline]
    pub fn advance(&mut self, pool: &[u64]) -> Option<Direction> {
        let first = self.first()?;
        *self = self.rest();
        if self.is_empty()
            && let Some(&word) = pool.get((self.link() as usize).wrapping_sub(1))
        {
            self.word = word;
        }
        Some(first)
    }

    /// The tiles that the steps lead through from `at`, which is not among them.
    #[inline]
    pub fn tiles(mut self, pool: &[u64], mut at: Tile) -> impl Iterator<Item = Tile> {
        core::iter::from_fn(move || {
            at = at.step(self.advance(pool)?);
            Some(at)
        })
    }
}

impl Links<'_> {
    #[inline]
    pub fn pop_step(&mut self, route: &mut Run) {
        if !route.is_empty() {
            *route = route.rest();
        }
        if route.is_empty()
            && let Some(word) = self.take(route.link())
        {
            route.word = word;
        }
    }

    /// Puts a step in front of a route. In a full pool the route loses its far end, to be found again later.
    #[inline]
    pub fn push_step(&mut self, route: &mut Run, direction: Direction) {
        if route.is_full() && route.link() == 0 && self.spare() == 0 {
            *route = route.shortened();
        } else if route.is_full() {
            if self.spare() == 0 {
                self.release(route.link());
                route.word = route.steps();
            }
            route.word = u64::from(self.put(route.word).unwrap_or(0)) << LINK_SHIFT | Run::EMPTY.word;
        }
        *route = route.after(direction);
    }

    pub fn clear_route(&mut self, route: &mut Run) {
        self.release(route.link());
        *route = Run::EMPTY;
    }

    /// Makes a route from `at` start a step away instead. Gives the change in its number of steps.
    #[inline]
    pub fn take_step(&mut self, route: &mut Run, map: Map<'_>, walker: Walker, at: Tile, direction: Direction) -> i32 {
        if route.first() == Some(direction) {
            self.pop_step(route);
            return -1;
        }
        let (to, mut skipped, mut back) = (at.step(direction), 0, Some(direction.opposite()));
        let legal = map.moves(to, walker);
        for (count, tile) in (1..=3).zip(route.tiles(self.words, at)) {
            let way = to.direction_to(tile);
            if to.chebyshev(tile) <= 1 && way.is_none_or(|way| legal & way.bit() != 0) {
                (skipped, back) = (count, way);
            }
        }
        (0..skipped).for_each(|_| self.pop_step(route));
        if let Some(back) = back {
            self.push_step(route, back);
        }
        i32::from(back.is_some()) - skipped
    }
}
