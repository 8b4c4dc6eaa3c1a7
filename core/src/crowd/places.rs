//! Where exactly a unit will stand: its goal, its own place in a group, or a new home.

use core::cell::Cell;

use super::traffic::Nearby;
use super::unit::{Guide, NOBODY, Task, Unit, flag};
use super::world::{World, is_member};
use crate::grid::{Delegate, Direction, Map, Rect, Tile};
use crate::memory::BitSet;
use crate::search::SearchState;

/// A group that needs more tiles than this is too large to lay out afresh for each member. Its members each take the
/// best place near where they meet it.
const LARGE_GROUP: u32 = 400;
const NEAR_TILES: u32 = 96;

/// Spreads out by straight-line distance from a group's anchor, keeping the best vacant place for one member.
struct Layout<'a, 'w> {
    world: &'a World<'w>,
    map: Map<'a>,
    index: u32,
    is_large: bool,
    /// The way that the member comes.
    heading: [i32; 2],
    /// The vacant places still to be found.
    wanted: Cell<u32>,
    best: Cell<Option<(i64, Tile)>>,
    radius: Cell<u16>,
}

fn offset(from: Tile, to: Tile) -> [i32; 2] {
    [i32::from(to.x) - i32::from(from.x), i32::from(to.y) - i32::from(from.y)]
}

impl Layout<'_, '_> {
    fn unit(&self) -> &Unit {
        self.world.unit(self.index)
    }

    /// The way along a passage that is only as wide as the unit.
    fn passage(&self, tile: Tile) -> Option<Direction> {
        let straight = self.map.moves(tile, self.unit().walker()) & 15;
        [Direction::North, Direction::East].into_iter().find(|way| straight == way.bit() | way.opposite().bit())
    }

    fn is_door(&self, tile: Tile) -> bool {
        let is_wide = |tile: Tile| (self.map.moves(tile, self.unit().walker()) & 15).count_ones() > 2;
        self.passage(tile).is_some_and(|way| is_wide(tile.step(way)) && is_wide(tile.step(way.opposite())))
    }
}

impl Delegate for Layout<'_, '_> {
    fn is_destination(&self, tile: Tile) -> bool {
        let unit = self.unit();
        if self.world.is_vacant(self.map, self.index, tile) && !self.is_door(tile) {
            let merit = match () {
                () if self.is_large => -(tile.gap(unit.anchor()) as i64),
                // Those who come later should not have to get past it, nor should it cross their ways.
                () if unit.is(flag::WALKED) => {
                    let ([x, y], [dx, dy]) = (self.heading, offset(unit.at, tile));
                    i64::from(2 * (x * dx + y * dy) - (x * dy - y * dx).abs())
                }
                () => -(tile.gap(unit.at) as i64),
            };
            if self.best.get().is_none_or(|(best, _)| merit > best) {
                self.best.set(Some((merit, tile)));
            }
            self.wanted.set(self.wanted.get() - 1);
            self.radius.set(self.radius.get().max(tile.chebyshev(unit.anchor())));
        }
        self.wanted.get() == 0
    }

    fn step_cost(&self, from: Tile, to: Tile, _: u32) -> u32 {
        let traffic = self.world.traffic();
        let is_held = |tile| {
            traffic.find_in(self.index, self.unit().body_at(tile), |other, _| traffic.is_fixed(self.index, other))
        };
        if is_held(to).is_some() && is_held(from).is_none() { u32::MAX } else { 0 }
    }

    fn estimate(&self, tile: Tile) -> u64 {
        let gap = tile.gap(self.unit().anchor());
        if self.is_large && self.world.is_marked(self.world.spoken_for, self.unit().body_at(tile)) {
            (1 << 29) + tile.gap(self.unit().at)
        } else {
            gap + if self.passage(tile).is_some() { gap + 2 } else { 0 }
        }
    }
}

impl World<'_> {
    #[inline]
    fn is_marked(&self, set: &[u32], area: Rect) -> bool {
        area.tiles().any(|tile| is_member(set, self.config.cell(tile)))
    }

    #[inline]
    fn is_unparkable(&self, body: Rect) -> bool {
        self.state.unparkable > 0 && self.is_marked(self.unparkable, body)
    }

    /// Whether another unit is on these tiles to stay, or nobody may be.
    #[inline]
    fn is_taken(&self, index: u32, body: Rect, by_fixed: bool) -> bool {
        let traffic = self.traffic();
        let stays = |there, other: &Unit| other.stays_in(body) || by_fixed && traffic.is_fixed(index, there);
        self.is_unparkable(body) || traffic.find_in(index, body, stays).is_some()
    }

    fn is_anothers_goal(&self, unit: &Unit, tile: Tile) -> bool {
        !(unit.is(flag::GROUPED) && unit.goal == tile) && self.sharers(tile) > 0
    }

    /// Whether a unit could stay on `tile` without ever being in the way of another's order.
    pub(super) fn is_vacant(&self, map: Map<'_>, index: u32, tile: Tile) -> bool {
        let unit = self.unit(index);
        let body = unit.body_at(tile);
        map.fits(tile, unit.walker())
            && !self.is_marked(self.spoken_for, body)
            && !self.is_taken(index, body, true)
            && !body.tiles().any(|tile| self.is_anothers_goal(unit, tile))
    }

    /// Whether a unit that was moved off its place would go back.
    pub(super) fn cares_where(&self, index: u32) -> bool {
        let unit = self.unit(index);
        let is_adrift = unit.is(flag::RESTING) || unit.is(flag::ASLEEP) && unit.is(flag::HEMMED_IN);
        !is_adrift && (unit.is(flag::OPEN) || !self.has_lost_home(index))
    }

    /// Whether the place of a unit with no open order has become another's.
    #[inline]
    pub(super) fn has_lost_home(&self, index: u32) -> bool {
        let unit = self.unit(index);
        let home = unit.body_at(unit.place);
        let keeps_it = |_, other: &Unit| {
            let has_claim =
                other.has_goal_for_place() || other.task() != Task::Idle && other.is(flag::CHOSEN | flag::CUT_OFF);
            (has_claim || !unit.has_goal_for_place()) && other.stays_in(home)
        };
        let is_promised = || {
            !unit.is(flag::CHOSEN) && self.is_marked(self.spoken_for, home)
                || home.tiles().any(|tile| self.is_anothers_goal(unit, tile))
        };
        self.is_unparkable(home)
            || self.traffic().find_in(index, home, keeps_it).is_some()
            || !unit.has_goal_for_place() && is_promised()
    }

    /// Keeps others from settling on the home of a unit that is about to leave it.
    #[inline]
    pub(super) fn reserve_home(&mut self, index: u32) {
        let unit = self.unit(index);
        if !unit.has_goal_for_place()
            && !unit.is(flag::OPEN | flag::SEEKING)
            && !self.is_marked(self.spoken_for, unit.body())
        {
            self.mark_place(index, true);
        }
    }

    fn mark_place(&mut self, index: u32, is_chosen: bool) {
        let unit = self.unit_mut(index);
        if unit.is(flag::CHOSEN) != is_chosen {
            unit.flags ^= flag::CHOSEN;
            let (body, is_open, mut set) =
                (unit.body_at(unit.place), unit.is(flag::OPEN), BitSet::new(self.spoken_for));
            for cell in body.tiles().map(|tile| self.config.cell(tile)) {
                if is_chosen { _ = set.insert(cell) } else { set.remove(cell) }
            }
            self.set_unplaced(index, !is_chosen && is_open);
        }
    }

    /// Points a unit at another place, which is its own from now on if `is_chosen`.
    pub(super) fn set_place(&mut self, index: u32, place: Tile, is_chosen: bool) {
        self.mark_place(index, false);
        let unit = self.unit_mut(index);
        (unit.place, unit.lost, unit.noticed) = (place, 0, NOBODY);
        self.mark_place(index, is_chosen);
    }

    /// The same, with guidance to it.
    pub(super) fn head_for(&mut self, index: u32, place: Tile, is_chosen: bool) {
        self.reset_guidance(index);
        self.set_place(index, place, is_chosen);
        self.unit_mut(index).flags &= !flag::ASLEEP;
        self.request_guidance(index);
        self.enlist(index);
    }

    /// Has a unit look for another place, since it cannot have or reach the one that it had.
    pub(super) fn lose_place(&mut self, index: u32) {
        self.head_for(index, self.unit(index).place, false);
        self.unit_mut(index).flags |= flag::SEEKING;
    }

    /// Takes in where a sweep for a unit's order ended. False if the unit keeps the place that it had.
    pub(super) fn take_verdict(&mut self, map: Map<'_>, index: u32, best: Tile, is_found: bool) -> bool {
        let unit = self.unit_mut(index);
        let (task, is_open) = (unit.task(), unit.is(flag::OPEN));
        let is_as_before = !is_found && unit.is(flag::CUT_OFF) && unit.is(flag::CHOSEN) && unit.anchor() == best;
        unit.flags &=
            !(flag::SEEKING | flag::RECHECK | if is_found { flag::CUT_OFF | flag::TOLD_UNREACHABLE } else { 0 });
        if is_open && matches!(task, Task::GoTo | Task::Within) {
            unit.target = [best.bits(), 1];
        }
        if !is_found {
            unit.flags |= flag::CUT_OFF;
            self.watch(index);
        }
        if !is_as_before {
            self.mark_place(index, false);
            let wants_room = is_found && task != Task::Idle && (!is_open || matches!(task, Task::Within | Task::Leave));
            self.set_place(index, best, wants_room && self.is_vacant(map, index, best));
        }
        !is_as_before
    }

    /// Sees that a unit with an open order is heading for a place that it can have. False if it has yet to get one.
    #[cfg_attr(target_os = "none", inline(never))]
    pub(super) fn review_place(&mut self, map: Map<'_>, index: u32) -> bool {
        let unit = self.unit(index);
        let (body, is_chosen) = (unit.body_at(unit.place), unit.is(flag::CHOSEN));
        if unit.task() != Task::GoTo {
            let is_near = unit.task() == Task::Within && unit.target[1] == 0 && unit.is_near_range();
            let must_seek = is_near || is_chosen && self.is_taken(index, body, true);
            if must_seek {
                self.lose_place(index);
            }
            return !must_seek;
        }
        let is_shared = || self.sharers(unit.goal) > 1 || self.is_unparkable(unit.body_at(unit.anchor()));
        let wants_own = unit.is(flag::GROUPED) && is_shared()
            || unit.is(flag::CUT_OFF) && (is_chosen || self.is_taken(index, body, false));
        if is_chosen && !wants_own {
            self.head_for(index, unit.anchor(), false);
        } else if wants_own && if is_chosen { self.is_taken(index, body, true) } else { self.is_near_group(map, unit) }
        {
            return self.choose_place(map, index);
        }
        true
    }

    fn is_near_group(&self, map: Map<'_>, unit: &Unit) -> bool {
        let (group, apart) = (self.group(unit.goal), u32::from(unit.at.chebyshev(unit.place)));
        let meets_mate = self
            .units
            .get(unit.waits_for as usize)
            .is_some_and(|other| unit.is_mate_of(other) && other.is(flag::CHOSEN));
        let mut way = self.guides().way(map, unit);
        if self.is_large_group(unit) {
            let meets_places = || way.take(3).any(|tile| self.is_marked(self.spoken_for, unit.body_at(tile)));
            meets_mate || apart <= 2 || apart <= u32::from(group.radius) + 3 && meets_places()
        } else {
            let reach = u32::from(group.radius).max(group.waiting.isqrt() * 3 / 5) + 2 + u32::from(unit.side());
            let is_guided = unit.guide() != Guide::None || apart == 0;
            meets_mate || apart <= reach && is_guided && way.nth(2 * reach as usize).is_none()
        }
    }

    fn is_large_group(&self, unit: &Unit) -> bool {
        let most = LARGE_GROUP.min(self.config.capacity.nearby_tiles / 2).min(self.config.budget / 32);
        self.sharers(unit.goal).saturating_mul(u32::from(unit.side()).pow(2)) > most
    }

    /// Gives a unit a place of its own near its anchor, if there is one. False if that must wait for the budget.
    fn choose_place(&mut self, map: Map<'_>, index: u32) -> bool {
        // The rest of the budget is for finding the ways to the places.
        let allowance = self.work_left().saturating_sub(self.config.budget / 2);
        if allowance < self.config.budget / 4 {
            return false;
        }
        self.mark_place(index, false);
        let unit = *self.unit(index);
        let is_large = self.is_large_group(&unit);
        let others = if unit.is(flag::GROUPED) {
            self.group(unit.goal).waiting.saturating_sub(u32::from(unit.side()).pow(2))
        } else {
            0
        };
        let mut heading = offset(unit.at, unit.anchor());
        if unit.is(flag::GROUPED) {
            heading = self.group_mut(unit.goal).approach(heading);
        }
        let (best, radius) = self.with_scratch(|world, scratch| {
            let wanted = Cell::new(if is_large { NEAR_TILES / 2 } else { others + 1 });
            let layout =
                Layout { world, map, index, is_large, heading, wanted, best: Cell::new(None), radius: Cell::new(0) };
            let (start, mut state) = (if is_large { unit.at } else { unit.anchor() }, SearchState::new());
            Nearby::new(map, unit.walker(), &layout, start).search(
                start,
                &mut state,
                scratch,
                world.config.capacity.nearby_tiles,
                allowance,
            );
            let (best, radius) = (layout.best.get().map(|(_, tile)| tile), layout.radius.get());
            world.charge(state.work());
            (best, radius)
        });
        match best {
            Some(place) => self.head_for(index, place, true),
            None if unit.place != unit.anchor() => self.head_for(index, unit.anchor(), false),
            None => {}
        }
        if let Some(place) = best.filter(|_| unit.is(flag::GROUPED)) {
            let group = self.group_mut(unit.goal);
            group.radius = group.radius.max(if is_large { place.chebyshev(unit.anchor()) } else { radius });
        }
        true
    }

    /// Has two members of a group take each other's places, if that saves one from getting past the other. True if
    /// `index` should wait for a new place.
    #[cfg_attr(target_os = "none", inline(never))]
    pub(super) fn trade_places(&mut self, map: Map<'_>, index: u32, other: u32) -> bool {
        let (unit, mate) = (self.unit(index), self.unit(other));
        if !unit.is_mate_of(mate) || !mate.is(flag::CHOSEN) || unit.walker() != mate.walker() || !unit.is_bound() {
            return false;
        }
        let is_free = |unit: &Unit| unit.aside.is_empty() && !unit.is(flag::KNOTTED | flag::SEEKING | flag::ATTACKING);
        let is_in_way = mate.at == mate.place || unit.side() == 1 && self.is_facing(map, mate, unit);
        let is_wanted = self.wishes(map, unit, u8::MAX) & unit.at.direction_to(mate.at).map_or(0, Direction::bit) != 0;
        if !is_free(unit) || !is_free(mate) || !is_in_way || !is_wanted || unit.team != mate.team {
            return false;
        } else if !unit.is(flag::CHOSEN) {
            return unit.is(flag::OPEN) && !unit.is(flag::INSISTS);
        }
        let (place, mates_place) = (unit.place, mate.place);
        self.mark_place(other, false);
        self.head_for(index, mates_place, true);
        self.head_for(other, place, true);
        true
    }
}
