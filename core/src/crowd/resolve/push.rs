//! Priority inheritance with backtracking (Okumura, Machida, Défago and Tamura's PIBT), without recursion: a unit asks
//! whoever is in its way to move, who may ask the next.

use super::*;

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

    pub(super) const fn new(index: u32, options: Options, is_forced: bool) -> Self {
        Self { unit: index | if is_forced { Self::FORCED } else { 0 }, options }
    }

    pub(super) const fn index(self) -> u32 {
        self.unit & !Self::FORCED
    }

    pub(super) const fn is_forced(self) -> bool {
        self.unit & Self::FORCED != 0
    }
}

impl<S: Space> Resolver<'_, '_, S> {
    /// Has a unit take the first of its options that others will clear. False if it stands.
    pub(super) fn push(&mut self, root: Frame) -> bool {
        // One whose way is barred only follows those who move on.
        let (mut depth, is_barred) = (0, !root.is_forced() && self.unit(root.index()).course == Course::Barred);
        self.open_frame(0, root);
        loop {
            let frame = read(self.chain, depth);
            let index = frame.index();
            let Some(port) = frame.options.first() else {
                self.keep_waiting(index);
                let Some(parent) = depth.checked_sub(1) else { return false };
                depth = parent;
                edit(self.chain, depth, |frame| frame.options.pop());
                continue;
            };
            match self.floor.entry(index, port) {
                Entry::Free(ticks) => {
                    self.commit(index, port, ticks);
                    let Some(parent) = depth.checked_sub(1) else { return true };
                    // The asker tries the same step again, for it may need more than this one unit gone.
                    depth = parent;
                    if frame.is_forced() {
                        self.floor.share_progress(read(self.chain, depth).index(), index);
                        let price = self.floor.settings.policy.push_price;
                        self.bill = self.bill.max(if self.unit(index).was_gaining.get() { 0 } else { price });
                    }
                }
                Entry::Clearing(other) => return self.hold_chain(depth, other),
                Entry::Held(other) if self.may_trade(index, other) => {
                    self.orders().trade_slots(index, other);
                    return self.hold_chain(depth, other);
                }
                Entry::Held(other) => {
                    let unit = self.unit_mut(index);
                    unit.waits_for = if unit.waits_for == NOBODY { other } else { unit.waits_for };
                    let is_off_limits =
                        is_barred && !self.unit(other).is_bound() || self.is_in_line(self.cause(), other);
                    if other == root.index() && self.rotate(depth) {
                        return true;
                    } else if !self.may_ask(index, other) || is_off_limits {
                        edit(self.chain, depth, |frame| frame.options.pop());
                    } else if depth > 0 && self.is_at_impasse(frame, other, port) {
                        self.guidance.pool().clear_route(&mut self.floor.units[index].aside);
                        // Its own turn is still to come, and it may have to push these back then.
                        for depth in 0..=depth {
                            self.unit_mut(read(self.chain, depth).index()).decided = self.floor.tick().wrapping_sub(1);
                        }
                        return self.hold_chain(depth, other);
                    } else {
                        let asked = self.answer(other, frame, port);
                        depth += 1;
                        self.open_frame(depth, asked);
                    }
                }
            }
        }
    }

    fn open_frame(&mut self, depth: usize, frame: Frame) {
        put(self.chain, depth, frame);
        let (tick, unit) = (self.floor.tick(), self.unit_mut(frame.index()));
        (unit.decided, unit.waits_for) = (tick, NOBODY);
    }

    /// Has the whole chain wait for `other`, which will be out of the way without being asked.
    fn hold_chain(&mut self, last: usize, other: u32) -> bool {
        self.unit_mut(read(self.chain, last).index()).waits_for = other;
        for depth in (0..=last).rev() {
            let frame = read(self.chain, depth);
            self.keep_waiting(frame.index());
            if let Some(port) = frame.options.first().filter(|_| self.unit(frame.index()).is_listed.get()) {
                self.floor.claim(frame.index(), port);
            }
        }
        false
    }

    /// Moves the chain round as a ring, if it is one that may.
    #[cfg_attr(target_os = "none", inline(never))]
    pub(super) fn rotate(&mut self, last: usize) -> bool {
        let (space, floor, ring) = (self.floor.space, &*self.floor, self.chain.get(..=last).unwrap_or_default());
        let steps = || ring.iter().filter_map(|frame| Some((&floor.units[frame.index()], frame.options.first()?)));
        let ends = |(unit, port): (&Unit, Port)| [unit.at, space.step(unit.at, port)];
        let is_crossed = |[one, two]: [Pose; 2]| steps().map(ends).any(|ends| ends == [one, two] || ends == [two, one]);
        let is_clear = |(unit, port): (&Unit, Port)| {
            let is_free = space.is_simple(unit.at, port, unit.body) && floor.crosser(unit.at, port).is_none();
            is_free && !space.crossing(unit.at, port).is_some_and(is_crossed)
        };
        if last < 2 || !floor.files_move_as_one() || !steps().all(is_clear) {
            return false;
        }
        let ticks = steps().fold(0, |ticks, (unit, port)| floor.duration(unit, port).0.max(ticks));
        for depth in 0..=last {
            let frame = read(self.chain, depth);
            frame.options.first().into_iter().for_each(|port| self.commit(frame.index(), port, ticks));
            self.floor.share_progress(read(self.chain, 0).index(), frame.index());
        }
        true
    }

    /// Whether two members of a group had better take each other's slots, so that one need not get past the other.
    pub(super) fn may_trade(&self, index: u32, other: u32) -> bool {
        HAS_GROUPS && self.slots.state.shared_goals > 0 && self.gains_by_trade(index, other)
    }

    #[inline(never)]
    fn gains_by_trade(&self, index: u32, other: u32) -> bool {
        let (space, unit, mate) = (self.floor.space, self.unit(index), self.unit(other));
        let is_loose = |unit: &Unit| matches!(unit.mode.get(), Mode::Travelling | Mode::Parked | Mode::Yielding);
        let is_free = |unit: &Unit| unit.tenure == Tenure::Reserved && unit.aside.is_empty() && is_loose(unit);
        let is_alike = unit.is_mate_of(mate) && (unit.body, unit.team) == (mate.body, mate.team);
        let may_trade = is_alike && is_free(unit) && is_free(mate) && self.floor.has_fuel(index) && unit.is_bound();
        let apart = |one: &Unit, other: &Unit| space.estimate(one.at, other.slot).pow(2);
        let is_shorter = || apart(unit, mate) + apart(mate, unit) < apart(unit, unit) + apart(mate, mate);
        may_trade && self.is_facing(unit, mate) && (mate.at == mate.slot || self.is_facing(mate, unit) && is_shorter())
    }
}
