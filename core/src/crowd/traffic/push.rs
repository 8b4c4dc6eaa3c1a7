//! Priority inheritance: a unit asks whoever is in its way to move, who may ask the next, without recursion.

use super::Entry;
use super::options::Options;
use crate::crowd::guidance::Run;
use crate::crowd::record::record;
use crate::crowd::unit::{NOBODY, flag, later};
use crate::crowd::world::World;
use crate::grid::{Direction, Map, Tile};

record! {
    /// A unit that is looking for a step.
    pub struct Frame {
        /// Its index, and in the top bit whether it must take any step that it can.
        unit: u32,
        /// Those that it has yet to try.
        options: Options,
    }
}

impl Frame {
    const FORCED: u32 = 1 << 31;

    #[inline]
    pub const fn new(index: u32, options: Options, is_forced: bool) -> Self {
        Self { unit: index | if is_forced { Self::FORCED } else { 0 }, options }
    }

    pub fn idle(index: u32) -> Self {
        Self::new(index, Options::ranked(0, |_| 0), false)
    }

    #[inline]
    pub const fn index(self) -> u32 {
        self.unit & !Self::FORCED
    }

    #[inline]
    pub(super) const fn is_forced(self) -> bool {
        self.unit & Self::FORCED != 0
    }
}

impl World<'_> {
    /// Has a unit take the first of its options that others will clear. False if it stands.
    pub(super) fn push(&mut self, map: Map<'_>, root: Frame) -> bool {
        let mut depth = 0;
        self.open_frame(0, root);
        loop {
            let frame = self.chain[depth];
            let index = frame.index();
            let Some(direction) = frame.options.first() else {
                self.keep_waiting(index);
                let Some(parent) = depth.checked_sub(1) else { return false };
                depth = parent;
                self.chain[depth].options.pop();
                continue;
            };
            match self.traffic().entry(index, direction) {
                Entry::Free(ticks) => {
                    self.start_step(map, index, direction, ticks);
                    let Some(parent) = depth.checked_sub(1) else { return true };
                    // The asker tries the same step again, for it may need more than this one unit gone.
                    depth = parent;
                    if frame.is_forced() {
                        self.share_hope(self.chain[depth].index(), index);
                    }
                }
                Entry::Clearing(other) => return self.hold_chain(depth, other),
                Entry::Held(other) if self.state.shared_goals > 0 && self.trade_places(map, index, other) => {
                    return self.hold_chain(depth, other);
                }
                Entry::Held(other) => {
                    let unit = self.unit_mut(index);
                    unit.waits_for = if unit.waits_for == NOBODY { other } else { unit.waits_for };
                    if other == root.index() && self.rotate(map, depth) {
                        return true;
                    } else if !self.may_ask(index, other) {
                        self.chain[depth].options.pop();
                    } else if depth > 0 && self.is_at_impasse(map, frame, other, direction) {
                        self.unit_mut(index).aside = Run::EMPTY;
                        // Its own turn is still to come, and it may have to push these back then.
                        for depth in 0..=depth {
                            self.unit_mut(self.chain[depth].index()).decided = self.state.tick.wrapping_sub(1);
                        }
                        return self.hold_chain(depth, other);
                    } else {
                        let asked = self.answer(map, other, frame, direction);
                        depth += 1;
                        self.open_frame(depth, asked);
                    }
                }
            }
        }
    }

    /// Has the whole chain wait for `other`, which will be out of the way without being asked.
    fn hold_chain(&mut self, last: usize, other: u32) -> bool {
        self.unit_mut(self.chain[last].index()).waits_for = other;
        (0..=last).rev().for_each(|depth| self.keep_waiting(self.chain[depth].index()));
        false
    }

    #[inline]
    fn open_frame(&mut self, depth: usize, frame: Frame) {
        self.chain[depth] = frame;
        let (tick, unit) = (self.state.tick, self.unit_mut(frame.index()));
        (unit.decided, unit.waits_for) = (tick, NOBODY);
    }

    /// Whether `other` could still move for a unit on this tick.
    #[inline]
    pub(super) fn may_ask(&self, index: u32, other: u32) -> bool {
        let other = self.unit(other);
        let is_futile = other.is(flag::ASLEEP) && other.flags & self.unit(index).flags & flag::HEMMED_IN != 0;
        !other.is(flag::STEPPING | flag::ATTACKING | flag::HOLDING)
            && (!is_futile || !self.unit(index).aside.is_empty())
            && other.decided != self.state.tick
            && other.team == self.unit(index).team
    }

    /// Moves the chain round as a ring, if it is one that may.
    #[cfg_attr(target_os = "none", inline(never))]
    fn rotate(&mut self, map: Map<'_>, last: usize) -> bool {
        let traffic = self.traffic();
        let steps = || {
            self.chain[..=last].iter().filter_map(|frame| Some((traffic.unit(frame.index()), frame.options.first()?)))
        };
        // Two diagonals cross if they have the same midpoint.
        let middle = |at: Tile, direction: Direction| (at.x + at.step(direction).x, at.y + at.step(direction).y);
        let is_ring = last >= 2
            && !self.config.is_strict()
            && steps().all(|(unit, direction)| {
                let is_crossed =
                    || steps().filter(|&(other, way)| middle(other.at, way) == middle(unit.at, direction)).count() > 1;
                unit.side() == 1
                    && traffic.crosser(unit, direction).is_none()
                    && !(direction.is_diagonal() && is_crossed())
            });
        if is_ring {
            let ticks = steps().map(|(unit, direction)| unit.duration(direction).0).max().unwrap_or(0);
            for depth in 0..=last {
                let frame = self.chain[depth];
                self.start_step(map, frame.index(), frame.options.first().unwrap_or(Direction::North), ticks);
                self.share_hope(self.chain[0].index(), frame.index());
            }
        }
        is_ring
    }

    /// A unit that waits need not despair while the one that it waits for gets on.
    #[inline]
    pub(super) fn keep_waiting(&mut self, index: u32) {
        let other = self.unit(index).waits_for;
        if other != NOBODY && self.unit(other).is(flag::LISTED) {
            let blocker = self.unit(other);
            let stirred = if blocker.is(flag::STEPPING) { self.state.tick } else { blocker.stirred };
            self.share_hope(other, index);
            let unit = self.unit_mut(index);
            unit.stirred = later(unit.stirred, stirred);
        }
    }

    #[inline]
    pub(super) fn share_hope(&mut self, giver: u32, taker: u32) {
        self.unit_mut(taker).hope = later(self.unit(taker).hope, self.unit(giver).hope);
    }
}
