//! Gathering: how the members of a group come by their places round its goal.

use core::cell::Cell;

use super::guidance::slant;
use super::traffic::Nearby;
use super::unit::{Guide, Unit, flag};
use super::world::World;
use crate::grid::{Delegate, Direction, Map, Tile};
use crate::search::SearchState;

/// A group that needs more tiles than this is too large to lay out afresh for each member. Its members fill it in
/// files instead, each going as far ahead as it can.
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
                () if unit.is(flag::CUT_OFF) && !self.is_large => -(tile.gap(unit.goal) as i64),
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
        let gap = tile.gap(if self.unit().is(flag::CUT_OFF) { self.unit().goal } else { self.unit().anchor() });
        if self.is_large && self.world.is_marked(self.world.spoken_for, self.unit().body_at(tile)) {
            (1 << 29) + tile.gap(self.unit().at)
        } else {
            gap + if self.passage(tile).is_some() { gap + 2 } else { 0 }
        }
    }
}

impl World<'_> {
    pub(super) fn is_near_group(&self, map: Map<'_>, unit: &Unit) -> bool {
        let (group, apart) = (self.group(unit.goal), u32::from(unit.at.chebyshev(unit.place)));
        let meets_mate = self
            .units
            .get(unit.waits_for as usize)
            .is_some_and(|other| unit.is_mate_of(other) && other.is(flag::CHOSEN));
        let mut way = self.guides().way(map, unit);
        if self.is_large_group(unit) {
            let mut meets_places =
                || way.by_ref().take(3).any(|tile| self.is_marked(self.spoken_for, unit.body_at(tile)));
            let radius = self.disc(unit).isqrt();
            let is_at_rim = unit.at.gap(unit.place) <= (radius + 3).pow(2);
            meets_mate
                || (is_at_rim || apart <= u32::from(group.radius) + 3) && meets_places()
                || is_at_rim
                    && unit.guide() != Guide::None
                    && self.guides().way(map, unit).nth(2 * radius as usize + 8).is_none()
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

    /// The square of the radius that holds a unit's whole group.
    fn disc(&self, unit: &Unit) -> u64 {
        u64::from(self.sharers(unit.goal)) * u64::from(unit.side()).pow(2) / 3
    }

    /// The last vacant tile in its group's disc, going straight on from `tile` the way that the group comes.
    fn end_of_file(&mut self, map: Map<'_>, index: u32, mut tile: Tile, heading: [i32; 2]) -> Option<Tile> {
        let (unit, middle) = (self.unit(index), Tile::new(128, 128));
        let ahead = Tile::new((128 + heading[0]) as u16, (128 + heading[1]) as u16);
        let ways = Direction::each(if map.rules().diagonals { u8::MAX } else { 15 });
        let (way, disc) = (ways.min_by_key(|&way| slant(middle, way, ahead))?, self.disc(unit));
        let (mut steps, most) = (0, self.work_left());
        while map.moves(tile, unit.walker()) & way.bit() != 0 && steps < most {
            let (next, body) = (tile.step(way), unit.body_at(tile.step(way)));
            if next.gap(unit.anchor()) > disc.max(tile.gap(unit.anchor())) || self.is_marked(self.spoken_for, body) {
                break;
            }
            (tile, steps) = (next, steps + 1);
        }
        let is_place = tile.gap(unit.anchor()) <= disc && self.is_vacant(map, index, tile);
        self.charge(u64::from(steps / 4));
        is_place.then_some(tile)
    }

    /// Gives a unit a place of its own near its anchor, if there is one. False if that must wait for the budget.
    pub(super) fn choose_place(&mut self, map: Map<'_>, index: u32) -> bool {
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
        // Round a wall, the nearest places are not the first to be found.
        let spare = if unit.is(flag::CUT_OFF) { 12 } else { 0 };
        let mut heading = offset(unit.at, unit.anchor());
        if unit.is(flag::GROUPED) {
            heading = self.group_mut(unit.goal).approach(heading);
        }
        if let Some(place) = is_large.then(|| self.end_of_file(map, index, unit.at, heading)).flatten() {
            self.head_for(index, place, true);
            return true;
        }
        let (best, radius) = self.with_scratch(|world, scratch| {
            let wanted = Cell::new(if is_large { NEAR_TILES / 2 } else { others + 1 + spare });
            let layout =
                Layout { world, map, index, is_large, heading, wanted, best: Cell::new(None), radius: Cell::new(0) };
            let (start, mut state) = (if is_large { unit.at } else { unit.anchor() }, SearchState::new());
            Nearby::new(map, unit.walker(), &layout, start).search(
                start,
                &mut state,
                scratch,
                world.config.capacity.nearby_tiles,
                allowance.min(world.work_left()),
            );
            let (best, radius) = (layout.best.get().map(|(_, tile)| tile), layout.radius.get());
            world.charge(state.work());
            (best, radius)
        });
        let best =
            best.map(|tile| is_large.then(|| self.end_of_file(map, index, tile, heading)).flatten().unwrap_or(tile));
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
        // Two whose ways each lead through the other would trade to and fro without a step.
        let is_undoing = unit.place == mate.at && self.state.tick.wrapping_sub(unit.end) >= 16 * u32::from(unit.pace);
        let is_wanted = self.is_facing(map, unit, mate) && !is_undoing;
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
