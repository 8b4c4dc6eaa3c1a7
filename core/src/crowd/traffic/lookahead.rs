//! Looking along a unit's way for others, and going round them where that pays.

use super::delegates::NEAR;
use super::jam::MOST_RELAPSES;
use super::options::Choice;
use super::{Entry, MoveTo, Nearby, Traffic};
use crate::crowd::changes::Bands;
use crate::crowd::guidance::{Compass, STRAIGHT};
use crate::crowd::unit::{Guide, Unit, flag, later, overlap};
use crate::crowd::world::World;
use crate::grid::{Direction, Map, Tile, Walker};
use crate::search::{SearchState, Status};

/// How many steps ahead a unit on a route looks.
const SIGHT: usize = 11;

/// How many steps a unit on a field keeps out of a slower one's way, since the field would lead it back behind that.
const OVERTAKING: usize = 14;

/// Why a unit on the way matters.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Concern {
    Fixed,
    Parked,
    Slower,
    Oncoming,
    Stalled,
}

/// A unit on the way, so many steps ahead.
#[derive(Clone, Copy)]
struct Sighting {
    other: u32,
    steps: usize,
    concern: Concern,
}

impl World<'_> {
    /// A unit's options, once it has bent its way round whoever is on it if that is the cheaper.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn look_ahead(&mut self, map: Map<'_>, index: u32, legal: u8) -> Choice {
        let (choice, unit) = (self.own_options(map, index, legal), self.unit(index));
        // A field offers other steps, so there is no need to look until there is none but past a unit that may stay.
        let is_clear = match (unit.guide(), choice.entry) {
            (Guide::None | Guide::Route, _) => false,
            _ if self.is_sparse() => false,
            (_, Entry::Free(ticks)) => ticks <= unit.pace.into(),
            (_, Entry::Clearing(other)) => self.unit(other).pace <= unit.pace,
            (_, Entry::Held(other)) => {
                let other = self.unit(other);
                let is_alike = other.team == unit.team && other.pace <= unit.pace && !self.config.confirmed_steps;
                // Where it is being jostled anyway, a way round an idler would be overrun.
                let is_jostled = unit.despair(self.state.tick) > 2 * i32::from(unit.pace);
                let makes_way = !other.is(flag::ATTACKING | flag::HOLDING | flag::ASLEEP);
                self.config.is_fleet() && is_alike && (other.is_bound() || is_jostled && makes_way)
            }
        };
        if !is_clear && self.mind_others(map, index) { self.own_options(map, index, legal) } else { choice }
    }

    /// True if the unit's way may have changed.
    #[inline(never)]
    fn mind_others(&mut self, map: Map<'_>, index: u32) -> bool {
        let unit = self.unit(index);
        let may_turn = unit.aside.is_empty() && unit.is_bound() && !unit.is(flag::HEMMED_IN);
        let sighting = if may_turn { self.sight(map, index) } else { None };
        sighting.map(|sighting| self.react(map, index, sighting)).is_some()
    }

    /// The nearest fixed unit in sight on the way, or else the nearest other that matters.
    #[cfg_attr(target_os = "none", inline(never))]
    fn sight(&self, map: Map<'_>, index: u32) -> Option<Sighting> {
        let (traffic, unit) = (self.traffic(), self.unit(index));
        let mut sight = if self.config.capacity.nearby_tiles < 256 { 3 } else { SIGHT };
        let has_field = matches!(unit.guide(), Guide::Bits | Guide::Group | Guide::Flow);
        if has_field && !self.is_sparse() {
            sight = 1;
        }
        // It would go back and forth, if it thought again before the end of a way round.
        let is_committed = has_field && !unit.plan.is_empty();
        // Most often there is nobody, which for a small unit that sweeps no corners is soon seen.
        let is_plain = !has_field && unit.side() == 1 && !self.config.is_strict();
        if is_plain && unit.plan.tiles(self.routes, unit.at).take(sight).all(|tile| traffic.occupant(tile).is_none()) {
            return None;
        }
        let mut nearest = None;
        for (steps, (from, direction)) in (1..=sight).zip(self.guides().way(map, unit).steps()) {
            let claim = self.config.claim(unit.side(), from, direction);
            let fixed = traffic.find_in(index, claim, |other, _| {
                let is_fixed = traffic.is_fixed(index, other);
                if !is_fixed && !is_committed && nearest.is_none() {
                    nearest =
                        self.concern(map, unit, from, other, steps).map(|concern| Sighting { other, steps, concern });
                }
                is_fixed
            });
            if let Some(other) = fixed {
                return Some(Sighting { other, steps, concern: Concern::Fixed });
            }
        }
        nearest
    }

    /// Why `other` matters to a unit that would meet it on the step from `from`.
    fn concern(&self, map: Map<'_>, unit: &Unit, from: Tile, other: u32, steps: usize) -> Option<Concern> {
        let (traffic, other) = (self.traffic(), self.unit(other));
        let comes_back = || {
            let wishes = self.wishes(map, other, map.moves(other.at, other.walker()));
            wishes != 0
                && Direction::each(wishes).all(|way| overlap(other.body_at(other.at.step(way)), unit.body_at(from)))
        };
        let waited = |unit: &Unit| {
            !unit.is(flag::STEPPING) && self.state.tick.wrapping_sub(unit.end) >= 2 * u32::from(unit.pace)
        };
        if traffic.is_parked(other) {
            Some(Concern::Parked)
        } else if steps > NEAR.into() {
            None
        } else if !self.config.is_fleet() && comes_back() || other.team != unit.team && steps == 1 && comes_back() {
            Some(Concern::Oncoming)
        } else if other.pace > unit.pace && steps <= 2 {
            Some(Concern::Slower)
        } else {
            (steps == 1 && !self.config.is_fleet() && waited(unit) && waited(other)).then_some(Concern::Stalled)
        }
    }

    fn react(&mut self, map: Map<'_>, index: u32, sighting: Sighting) {
        let (unit, other) = (self.unit(index), self.unit(sighting.other));
        let is_stale = (self.state.tick as u16).wrapping_sub(unit.looked) >= unit.pace.saturating_mul(4);
        let is_news =
            unit.noticed != sighting.other || is_stale && (sighting.concern != Concern::Parked || sighting.steps == 1);
        if sighting.concern == Concern::Fixed {
            let is_waiting_for_detour = unit.is(flag::DETOUR) && self.has_asked_for_guidance(index);
            // A way round on a field ends after some gain, which may come short of the barrier time after time.
            let is_in_vain = unit.guide() != Guide::Route && unit.relapses >= MOST_RELAPSES;
            if !is_waiting_for_detour
                && (is_in_vain
                    || overlap(other.extent(), unit.body_at(unit.place))
                    || !self.go_round(map, index, sighting))
            {
                self.face_barrier(index, sighting.other);
            }
        } else if is_news && unit.relapses < MOST_RELAPSES {
            let is_hemmed_in = other.is(flag::HEMMED_IN);
            match is_hemmed_in.then(|| self.first_barrier(map, index)).flatten() {
                Some(barrier) => self.face_barrier(index, barrier),
                None => _ = self.go_round(map, index, sighting),
            }
        } else if sighting.concern == Concern::Parked
            && (2..=2 * usize::from(unit.side())).contains(&sighting.steps)
            && !self.config.is_fleet()
        {
            // There is no better way, so ask in time to walk on without a pause.
            let is_slow_to_clear =
                self.config.is_strict() || other.pace > unit.pace || unit.side() > 1 || other.side() > 1;
            if is_slow_to_clear
                && !unit.is_wary()
                && self.may_ask(index, sighting.other)
                && !other.is(flag::KNOTTED)
                && !unit.is_mate_of(other)
            {
                self.send_aside(map, sighting.other, index, index);
            }
        }
    }

    /// Has a way round a fixed unit sought across the whole map, unless there can be none.
    pub(super) fn face_barrier(&mut self, index: u32, barrier: u32) {
        let (extent, unit) = (self.unit(barrier).extent(), self.unit(index));
        if overlap(extent, unit.body_at(unit.place)) || unit.tries >= Unit::WEARY {
            self.unit_mut(barrier).flags |= flag::OBSTRUCTS;
            self.hem_in(index, Bands::of(self.config.grid, extent));
        } else {
            trace!("unit {} seeks a detour round unit {}", index, barrier);
            self.count_try(index, Unit::WEARY);
            self.seek_detour(index);
        }
    }

    /// Has a detour sought at once if a guard anywhere on a unit's new way could not simply be stepped round. True if the
    /// unit should wait a tick for it.
    #[inline(never)]
    pub(super) fn checks_for_guards(&mut self, map: Map<'_>, index: u32) -> bool {
        self.unit_mut(index).flags &= !flag::UNCHECKED;
        let (size, walker) = (u16::from(self.unit(index).side()), self.unit(index).walker());
        let barrier = self.find_barrier(map, index, |traffic, other| {
            let guard = traffic.unit(other);
            let around = guard.body().grown(size);
            let is_roomy = around.width == guard.body().width + 2 * size
                && around.height == around.width
                && around.tiles().all(|tile| map.fits(tile, Walker { size: 1, ..walker }))
                && traffic
                    .find_in(other, around, |third, _| third != index && traffic.is_fixed(index, third))
                    .is_none();
            guard.is(flag::ATTACKING | flag::HOLDING) && !is_roomy
        });
        barrier.map(|barrier| self.face_barrier(index, barrier)).is_some() && self.unit(index).is(flag::DETOUR)
    }

    /// The first fixed unit anywhere on a unit's way.
    pub fn first_barrier(&mut self, map: Map<'_>, index: u32) -> Option<u32> {
        self.find_barrier(map, index, |_, _| true)
    }

    fn find_barrier(&mut self, map: Map<'_>, index: u32, matters: impl Fn(Traffic<'_>, u32) -> bool) -> Option<u32> {
        let (unit, traffic) = (self.unit(index), self.traffic());
        let mut steps = 0;
        let barrier = self.guides().way(map, unit).steps().find_map(|(from, direction)| {
            steps += 1;
            traffic.barrier(index, from, direction).filter(|&other| matters(traffic, other))
        });
        self.charge(u64::from(self.work_left().min(steps / 4)));
        barrier
    }

    /// Where a way round joins a unit's route again, and after how many of its steps: on a free tile some way beyond
    /// the unit in sight.
    #[cfg_attr(target_os = "none", inline(never))]
    fn rejoining(&self, index: u32, sighting: Sighting) -> Option<(u32, Tile)> {
        let (traffic, unit) = (self.traffic(), self.unit(index));
        let is_clear =
            |tile| traffic.find_in(index, unit.body_at(tile), |other, _| traffic.is_fixed(index, other)).is_none();
        let beyond = if self.config.capacity.nearby_tiles < 256 { 3 } else { 12 };
        let ahead = (1..).zip(unit.plan.tiles(self.routes, unit.at)).take(sighting.steps + beyond);
        ahead.skip(sighting.steps - 1).filter(|&(_, tile)| is_clear(tile)).last()
    }

    /// Replaces the next steps of a unit's way with the cheapest that mind other units. False if it finds none.
    fn go_round(&mut self, map: Map<'_>, index: u32, sighting: Sighting) -> bool {
        let (unit, tiles) = (self.unit(index), self.config.capacity.nearby_tiles.min(512));
        let field = self.guides().field(unit).is_some();
        let rejoin = if field { Some((0, unit.place)) } else { self.rejoining(index, sighting) };
        let Some((replaced, aim)) = rejoin.filter(|_| self.work_left() > 0) else { return false };

        self.with_scratch(|world, scratch| {
            let (guides, other, mut state) = (world.guides(), world.unit(sighting.other), SearchState::new());
            let unit = world.unit(index);
            let mut delegate = MoveTo::new(world.traffic(), map, index, aim, STRAIGHT);
            match sighting.concern {
                Concern::Oncoming => delegate.shunned.add(guides, map, other, sighting.steps + 1),
                Concern::Slower => delegate.shunned.add(guides, map, other, if field { OVERTAKING } else { 3 }),
                _ => {}
            }
            let is_foe_on_way = other.is_bound() && !other.is(flag::STEPPING);
            let passing = if sighting.concern == Concern::Slower && tiles >= 256 { OVERTAKING as i32 } else { 1 };
            let beyond =
                (sighting.steps as i32 + i32::from(other.side()) + passing) * i32::from(map.dearest_weight(unit.class));
            let nearby = Nearby {
                compass: Some(guides.field(unit).unwrap_or(Compass::Toward(aim))),
                gain: if field { beyond * STRAIGHT as i32 } else { i32::MAX },
                ..Nearby::new(map, unit.walker(), &delegate, aim)
            };
            let search = nearby.search(unit.at, &mut state, scratch, tiles, world.work_left());
            world.charge(search.state().work());
            if search.state().status() != Status::InProgress {
                let (tick, unit) = (world.state.tick, world.unit_mut(index));
                (unit.noticed, unit.looked) = (sighting.other, tick as u16);
            }
            if search.state().status() == Status::Found {
                trace!("unit {} goes round unit {}", index, sighting.other);
                let added = world.splice(index, field, replaced, search.path_back().map(|probe| probe.tile));
                if sighting.concern == Concern::Fixed && added >= 6 && !is_foe_on_way {
                    // So long a way round is to be dropped if there is no more need for it.
                    world.unit_mut(sighting.other).flags |= flag::OBSTRUCTS;
                    world.unit_mut(index).flags |= flag::DETOUR;
                    world.watch(index);
                }
            }
            search.state().status() == Status::Found
        })
    }

    /// Puts `way`, which runs from its end back to the unit, in place of a field unit's plan or a route's first steps.
    /// Gives the steps that it adds.
    #[cfg_attr(target_os = "none", inline(never))]
    fn splice(&mut self, index: u32, has_field: bool, replaced: u32, mut way: impl Iterator<Item = Tile>) -> u32 {
        let (mut pool, plan) = self.plan_of(index);
        if has_field {
            pool.clear_route(plan)
        } else {
            (0..replaced).for_each(|_| pool.pop_step(plan))
        }
        let (mut next, mut steps) = (way.next().unwrap_or_default(), 0);
        for earlier in way {
            pool.push_step(plan, earlier.direction_to(next).unwrap_or(Direction::North));
            (next, steps) = (earlier, steps + 1u32);
        }
        let (tick, unit) = (self.state.tick, self.unit_mut(index));
        let added = steps.saturating_sub(replaced);
        // Going round is no cause for despair, but going round again and again is.
        unit.relapses = unit.relapses.saturating_add((unit.lost > 0 && added > 0 && !has_field).into());
        if unit.lost == 0 && added > 3 {
            unit.hope = later(unit.hope, tick.wrapping_add(added * u32::from(unit.pace)));
        }
        if !has_field {
            unit.lost = unit.lost.saturating_add_signed((steps as i32 - replaced as i32) * STRAIGHT as i32);
            (unit.route_length, unit.watch) = (unit.route_length.saturating_add(added), u32::MAX);
        }
        added
    }
}
