//! Which steps a unit tries, and in what order.

use super::{Entry, Frame};
use crate::crowd::guidance::{STRAIGHT, is_in_lane, slant};
use crate::crowd::record::record;
use crate::crowd::unit::{Guide, NOBODY, Unit, flag, overlap};
use crate::crowd::world::World;
use crate::grid::{Direction, Map, Tile};

/// What a unit that is routed by traffic would pay not to stay in its pusher's way, and to avoid a degree of
/// [obstruction](World::obstruction).
const HINDRANCE: u32 = 20;
const OBSTRUCTION: u32 = 3;

record! {
    /// Up to eight steps in order, four bits each.
    pub struct Options {
        steps: u32,
    }
}

impl Options {
    /// The steps in `mask`, by rising `rank`.
    #[inline]
    pub fn ranked(mask: u8, mut rank: impl FnMut(Direction) -> u32) -> Self {
        if mask & mask.wrapping_sub(1) == 0 {
            return Self { steps: if mask == 0 { 0 } else { 8 | mask.trailing_zeros() } };
        }
        let (mut steps, mut ranks) = (0u64, heapless::Vec::<u32, 8>::new());
        for direction in Direction::each(mask) {
            let rank = rank(direction);
            let shift = 4 * ranks.iter().filter(|&&other| other <= rank).count();
            steps = (steps >> shift << 4 | 8 | direction as u64) << shift | steps & ((1 << shift) - 1);
            _ = ranks.push(rank);
        }
        Self { steps: steps as u32 }
    }

    #[inline]
    pub const fn first(self) -> Option<Direction> {
        if self.steps == 0 { None } else { Some(Direction::from_index(self.steps as u8)) }
    }

    #[inline]
    pub const fn pop(&mut self) {
        self.steps >>= 4;
    }
}

/// The steps that a unit would take of its own accord.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub wishes: u8,
    /// Those worth trying, with any that do as well.
    pub options: Options,
    /// Whether the first could start now.
    pub entry: Entry,
}

impl Choice {
    const NONE: Self = Self { wishes: 0, options: Options { steps: 0 }, entry: Entry::Free(0) };
}

impl World<'_> {
    /// The legal steps that a unit would take of its own accord.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn wishes(&self, map: Map<'_>, unit: &Unit, legal: u8) -> u8 {
        match unit.aside.first() {
            Some(direction) => direction.bit() & legal,
            None if unit.is_bound() && !unit.is(flag::KNOTTED) => self.guides().wishes(map, unit, legal),
            None => 0,
        }
    }

    /// A unit's wishes, the most promising first.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn own_options(&self, map: Map<'_>, index: u32, legal: u8) -> Choice {
        let (traffic, unit) = (self.traffic(), self.unit(index));
        let wishes = self.wishes(map, unit, legal);
        // Most often the step that it likes best is free, and the rest need no ranking.
        let Some(mut best) = Direction::each(wishes).next() else { return Choice::NONE };
        if wishes != best.bit() {
            best = Direction::each(wishes).min_by_key(|&way| self.taste(map, index, way)).unwrap_or(best);
        }
        let entry = traffic.entry(index, best);
        if matches!(entry, Entry::Free(ticks) if ticks <= unit.pace.into())
            || wishes == best.bit() && unit.plan.is_empty()
        {
            return Choice { wishes, options: Options::ranked(best.bit(), |_| 0), entry };
        }
        self.rank_wishes(map, index, wishes, legal)
    }

    #[inline(never)]
    fn rank_wishes(&self, map: Map<'_>, index: u32, wishes: u8, legal: u8) -> Choice {
        let unit = self.unit(index);
        // In a game it keeps its place in a file that is moving, and swerves only once it has had to wait.
        let is_patient = !self.config.is_fleet() && !unit.has_waited(self.state.tick);
        let obstruction = |way| {
            let is_moving_on = |other: &Unit| other.pace <= unit.pace && other.team == unit.team;
            match (self.obstruction(map, index, way), is_patient.then(|| self.traffic().entry(index, way))) {
                (..=4, Some(Entry::Held(other) | Entry::Clearing(other))) if is_moving_on(self.unit(other)) => 0,
                (obstruction, _) => obstruction,
            }
        };
        let options = match unit.plan.first() {
            Some(planned) if unit.aside.is_empty() => {
                // A sidestep is not worth disturbing anyone for.
                let sidesteps = Direction::each(self.sidesteps(map, unit, planned, legal));
                let steps = sidesteps.filter(|&way| obstruction(way) < 5).fold(wishes, |mask, way| mask | way.bit());
                Options::ranked(steps, |way| 2 * obstruction(way) + u32::from(way != planned))
            }
            _ => Options::ranked(wishes, |way| obstruction(way) << 16 | self.taste(map, index, way)),
        };
        Choice {
            wishes,
            options,
            entry: options.first().map_or(Entry::Free(0), |best| self.traffic().entry(index, best)),
        }
    }

    /// Steps beside the planned one that join the route again as soon, or avoid the corners of a diagonal.
    fn sidesteps(&self, map: Map<'_>, unit: &Unit, planned: Direction, legal: u8) -> u8 {
        let (walker, first) = (unit.walker(), unit.at.step(planned));
        let second = unit.plan.tiles(self.routes, unit.at).nth(1);
        let sweeps = self.config.claim(unit.side(), unit.at, planned) != unit.body_at(first);
        let leads_to = |tile: Tile, aim: Tile| {
            tile.chebyshev(aim) == 1
                && tile.direction_to(aim).is_some_and(|way| map.moves(tile, walker) & way.bit() != 0)
        };
        Direction::each(legal & !planned.bit())
            .filter(|&direction| {
                let tile = unit.at.step(direction);
                let rejoins = second.is_some_and(|second| leads_to(tile, second)) || sweeps && leads_to(tile, first);
                rejoins && map.weight_under(tile, walker) <= map.weight_under(first, walker)
            })
            .fold(0, |mask, direction| mask | direction.bit())
    }

    /// How much trouble other units make of a step, from 0 to 7.
    #[inline]
    fn obstruction(&self, map: Map<'_>, index: u32, direction: Direction) -> u32 {
        let (traffic, unit) = (self.traffic(), self.unit(index));
        match traffic.entry(index, direction) {
            Entry::Free(ticks) => (ticks > unit.duration(direction).0).into(),
            Entry::Clearing(_) => 2,
            Entry::Held(other) if traffic.is_fixed(index, other) => 7,
            Entry::Held(other) if traffic.is_parked(self.unit(other)) => 6,
            Entry::Held(other) if self.is_facing(map, self.unit(other), unit) => 5,
            Entry::Held(other) => 3 + u32::from(!self.may_ask(index, other)),
        }
    }

    /// Whether a unit wishes to step where `other` is.
    #[inline]
    pub fn is_facing(&self, map: Map<'_>, unit: &Unit, other: &Unit) -> bool {
        self.leads_into(self.wishes(map, unit, map.moves(unit.at, unit.walker())), unit, other)
    }

    #[inline]
    fn leads_into(&self, steps: u8, unit: &Unit, other: &Unit) -> bool {
        Direction::each(steps).any(|direction| self.config.runs_into(unit, direction, other))
    }

    /// Breaks a tie between steps down a field, in 16 bits.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn taste(&self, map: Map<'_>, index: u32, direction: Direction) -> u32 {
        let unit = self.unit(index);
        let to = unit.at.step(direction);
        if self.config.is_fleet() && !map.rules().diagonals {
            let price = self.guides().price(unit, direction).unwrap_or(0);
            price << 7 | u32::from(!is_in_lane(to, direction)) << 6 | self.whim(index, direction) >> 2
        } else {
            self.directness(map, unit, direction)
        }
    }

    #[inline(never)]
    fn directness(&self, map: Map<'_>, unit: &Unit, direction: Direction) -> u32 {
        let excess = self.guides().compass(unit).excess(map, unit.walker(), unit.at, direction);
        excess.min(15) << 12 | slant(unit.at, direction, unit.place)
    }

    /// A byte that differs by unit, step and tick, so that no tie is broken the same way for ever.
    #[inline]
    pub(super) fn whim(&self, index: u32, direction: Direction) -> u32 {
        let seed =
            (index << 3 | direction as u32).wrapping_mul(0x9E37_79B1) ^ self.state.tick.wrapping_mul(0x85EB_CA6B);
        (seed ^ seed >> 15).wrapping_mul(0xC2B2_AE35) >> 24
    }

    /// How a unit answers `asker`, who wants to step in `direction`. One that is on its way only tries to go on.
    pub(super) fn answer(&mut self, map: Map<'_>, index: u32, asker: Frame, direction: Direction) -> Frame {
        let (unit, pusher) = (self.unit(index), self.unit(asker.index()));
        let legal = map.moves(unit.at, unit.walker());
        if unit.is(flag::KNOTTED) {
            return Frame::new(index, Options::ranked(self.wishes(map, unit, legal), |_| 0), true);
        }
        let needed = self.config.claim(pusher.side(), pusher.at, direction);
        let is_large = unit.side() > 1 || pusher.side() > 1;
        let is_parked = self.traffic().is_parked(unit);
        let is_forced = asker.is_forced()
            || is_parked
            || unit.guide() == Guide::Flow
            || unit.yields_to != NOBODY
            || unit.is(flag::PULLING | flag::TANGLED)
            || self.leads_into(self.wishes(map, unit, legal), unit, pusher);
        if is_forced
            && unit.aside.is_empty()
            && (is_large || is_parked && (!self.config.is_fleet() || self.config.is_strict()))
        {
            self.send_aside(map, index, asker.index(), self.chain[0].index());
        }
        let traps = if is_large { 0 } else { self.traps(map, asker.index(), index, legal) };
        if !is_forced {
            let choice = self.look_ahead(map, index, legal);
            if choice.wishes != 0 && choice.wishes & traps == 0 {
                return Frame::new(index, choice.options, false);
            }
        }
        let (unit, pusher) = (self.unit(index), self.unit(asker.index()));
        let wishes = self.wishes(map, unit, legal);
        let is_of_use = |way: &Direction| {
            let clears = !overlap(unit.body_at(unit.at.step(*way)), needed) || wishes & way.bit() != 0;
            clears && !self.config.runs_into(unit, *way, pusher)
        };
        let steps = Direction::each(legal).filter(is_of_use).fold(0, |mask, way| mask | way.bit());
        Frame::new(index, self.escapes(map, index, asker.index(), steps, wishes, traps), true)
    }

    /// Ranks the steps by which a unit could get out of `pusher`'s way.
    pub(super) fn escapes(&self, map: Map<'_>, index: u32, pusher: u32, steps: u8, wishes: u8, traps: u8) -> Options {
        let (unit, guides) = (self.unit(index), self.guides());
        let is_sent = !unit.aside.is_empty();
        Options::ranked(steps, |way| {
            let is_trap = traps & way.bit() != 0 && !is_sent;
            let is_astray = wishes & way.bit() == 0;
            let hinders = guides.would_take(map, self.unit(pusher), unit.at, way);
            let obstruction = self.obstruction(map, index, way);
            if let Some(price) = guides.price(unit, way) {
                let trouble = price + HINDRANCE * u32::from(hinders) + OBSTRUCTION * obstruction;
                return u32::from(is_trap) << 22 | u32::from(is_astray) << 21 | trouble << 8 | self.whim(index, way);
            }
            let weight = u32::from(map.weight_under(unit.at.step(way), unit.walker())) * STRAIGHT;
            let flags = u32::from(is_trap) << 2 | u32::from(is_astray) << 1 | u32::from(hinders);
            let effort = (weight + u32::from(way.is_diagonal())).min(255);
            flags << 20 | obstruction << 16 | effort << 8 | self.whim(index, way)
        })
    }
}
