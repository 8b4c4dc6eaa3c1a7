//! Lists of steps, 13 to a word.

use super::*;

record! {
    /// Up to 13 steps, and the link to those that follow. A set bit sits above the steps, and the first is the lowest.
    pub struct Run {
        word: u64,
    }
}

impl Run {
    pub const EMPTY: Self = Self { word: 1 };
    pub const MAX_LEN: usize = 13;

    /// The steps alone, which mean the same whatever the pool.
    pub const fn steps(self) -> u64 {
        self.word & ((1 << LINK_SHIFT) - 1)
    }

    pub const fn is_empty(self) -> bool {
        self.steps() <= 1
    }

    pub const fn is_full(self) -> bool {
        self.steps() >> (3 * Self::MAX_LEN) != 0
    }

    pub const fn first(self) -> Option<Port> {
        if self.is_empty() { None } else { Some(Port::new(self.word as u8)) }
    }

    /// Without its first step. It must not be empty.
    pub const fn rest(self) -> Self {
        Self { word: self.word - self.steps() + (self.steps() >> 3) }
    }

    /// With a step in front. It must not be full.
    pub const fn after(self, port: Port) -> Self {
        Self { word: self.word - self.steps() + (self.steps() << 3 | port.number() as u64) }
    }

    /// With a step at the end. It must not be full.
    pub const fn before(self, port: Port) -> Self {
        let end = (self.steps() | 1).ilog2();
        Self { word: self.word ^ 1 << end | (8 | port.number() as u64) << end }
    }

    /// Takes off the first step, reading on in `pool` without freeing anything.
    pub fn advance(&mut self, pool: &[u64]) -> Option<Port> {
        let (first, rest) = (self.first()?, self.rest());
        let next = if rest.is_empty() { pool.get((link_of(rest.word) as usize).wrapping_sub(1)) } else { None };
        self.word = *next.unwrap_or(&rest.word);
        Some(first)
    }

    /// The poses that the steps lead through from `at`, which is not among them.
    pub fn poses(mut self, space: impl Space, pool: &[u64], mut at: Pose) -> impl Iterator<Item = Pose> {
        core::iter::from_fn(move || {
            at = space.step(at, self.advance(pool)?);
            Some(at)
        })
    }
}

impl Links<'_> {
    pub fn pop_step(&mut self, route: &mut Run) {
        let rest = if route.is_empty() { *route } else { route.rest() };
        let next = if rest.is_empty() { self.take(link_of(rest.word)) } else { None };
        route.word = next.unwrap_or(rest.word);
    }

    pub fn follow(&mut self, steps: &mut Run, port: Port) {
        if let Some(first) = steps.first() {
            if first == port { self.pop_step(steps) } else { self.clear_route(steps) }
        }
    }

    /// Puts a step in front of a route. In a full pool the route loses its far end, to be found again later.
    pub fn push_step(&mut self, route: &mut Run, port: Port) {
        if route.is_full() && link_of(route.word) == 0 && self.spare() == 0 {
            let last = 3 * (Run::MAX_LEN - 1);
            route.word = route.word & ((1 << last) - 1) | 1 << last;
        } else if route.is_full() {
            if self.spare() == 0 {
                self.release(link_of(route.word));
                route.word = route.steps();
            }
            route.word = u64::from(self.put(route.word).unwrap_or(0)) << LINK_SHIFT | Run::EMPTY.word;
        }
        *route = route.after(port);
    }

    pub fn clear_route(&mut self, route: &mut Run) {
        self.release(link_of(route.word));
        *route = Run::EMPTY;
    }
}
