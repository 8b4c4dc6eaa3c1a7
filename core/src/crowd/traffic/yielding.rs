//! Stepping out of another's way, and staying out until it has passed.

use super::delegates::Lanes;
use super::jam::MOST_RELAPSES;
use super::{MoveAway, Nearby};
use crate::crowd::guidance::{Run, STRAIGHT};
use crate::crowd::unit::{NOBODY, Unit, flag, overlap};
use crate::crowd::world::World;
use crate::grid::{Direction, Map, Rect, Tile};
use crate::search::SearchState;

impl World<'_> {
    /// Sends a unit to the nearest tile off the ways of `pusher`, and of `leader`, who began the pushing. False if
    /// there is none near.
    pub(super) fn send_aside(&mut self, map: Map<'_>, index: u32, pusher: u32, leader: u32) -> bool {
        let aside = self.with_scratch(|world, scratch| {
            let (unit, mut state) = (world.unit(index), SearchState::new());
            let mut delegate = MoveAway::new(world.traffic(), map, [index, pusher], STRAIGHT);
            delegate.shun(world.guides(), map, pusher);
            // One that is not yet held up will have taken another step by then.
            let asker = world.unit(pusher);
            if let Some(next) = world.guides().next_tile(map, asker).map(|tile| asker.body_at(tile))
                && !overlap(next, unit.body())
                && asker.decided != world.state.tick
            {
                delegate.other = delegate.other.union(next);
            }
            if leader != pusher {
                delegate.shun(world.guides(), map, leader);
            }
            let tiles = world.config.capacity.nearby_tiles.min(256);
            let search = Nearby::new(map, unit.walker(), &delegate, unit.place).search(
                unit.at,
                &mut state,
                scratch,
                tiles,
                world.work_left(),
            );
            let mut way = search.path_back().map(|probe| probe.tile);
            let aside = way.next().and_then(|end| {
                // It need only get off the way. Those on the rest of the path to the free tile move up in turn.
                let step_back = |(aside, later): (Run, Tile), earlier: Tile| {
                    let aside = if delegate.is_off_way(later) { Run::EMPTY } else { aside.shortened() };
                    Some((aside.after(earlier.direction_to(later)?), earlier))
                };
                way.try_fold((Run::EMPTY, end), step_back).map(|(aside, _)| aside)
            });
            world.charge(search.state().work());
            aside
        });
        if let Some(aside) = aside {
            trace!("unit {} makes way for unit {}", index, leader);
            self.enlist(index);
            self.share_hope(leader, index);
            let unit = self.unit_mut(index);
            (unit.aside, unit.yields_to) = (aside, leader);
        }
        aside.is_some()
    }

    /// Whether a unit that has made way should keep out of it for now.
    pub(super) fn lingers(&mut self, map: Map<'_>, index: u32) -> bool {
        let unit = self.unit(index);
        let mut other = Some(unit.yields_to).filter(|&other| self.needs_way(map, other, unit, MoveAway::STEPS));
        if other.is_none() && !unit.is(flag::OPEN) {
            // It would only be sent away again by the next in the file.
            let around = Rect::square(unit.place, unit.side().into()).grown(3).intersection(self.config.grid.bounds());
            other = self.traffic().find_in(index, around, |other, friend| {
                friend.is(flag::OPEN) && friend.team == unit.team && self.needs_way(map, other, unit, 4)
            });
        }
        let unit = self.unit_mut(index);
        (unit.yields_to, unit.waits_for) = (other.unwrap_or(NOBODY), other.unwrap_or(NOBODY));
        self.keep_waiting(index);
        other.is_some()
    }

    /// Whether `other` is getting on, and has yet to pass the tiles that `unit` would go back to.
    fn needs_way(&self, map: Map<'_>, other: u32, unit: &Unit, steps: usize) -> bool {
        let (other, mut lanes) = (self.unit(other), Lanes::default());
        let patience = 8 + 8 * i32::from(other.pace.max(unit.pace));
        let is_retreating = other.was_gaining == 0 && other.lost > 0 && other.relapses < MOST_RELAPSES;
        let is_getting_on =
            self.traffic().quiet(other) < 3 && (is_retreating || other.despair(self.state.tick) < patience);
        if other.is(flag::ALIVE) && !other.is(flag::KNOTTED) && other.yields_to == NOBODY && is_getting_on {
            // A retreat with pauses would be cut off by a unit that came back in one.
            if is_retreating && self.config.is_strict() {
                return true;
            }
            lanes.add(self.guides(), map, other, steps);
        }
        let wishes = self.wishes(map, unit, map.moves(unit.at, unit.walker()));
        Direction::each(wishes).any(|way| lanes.meet(unit.body_at(unit.at.step(way))))
    }
}
