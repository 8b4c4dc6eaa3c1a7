//! Giving orders, and seeing them through.

use super::UnitId;
use super::guidance::{Links, Run, chain};
use super::unit::{Guide, NOBODY, News, Task, Unit, flag};
use super::world::World;
use crate::Error;
use crate::grid::{Map, Rect, Tile, Zone};

/// The most tiles that [`Order::Nearest`] may choose from.
pub const MAX_CHOICES: usize = 64;

/// What a unit is to do. A large unit is placed by its top left tile, and is in range if any of its tiles is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Order<'a> {
    /// Go to a tile. Units whose last goal is the same tile are a group, and each takes a place of its own round it.
    GoTo(Tile),
    /// Go to the nearest free tile within `range` tiles of `tile`, by straight line.
    Within {
        /// The middle of the range. It may be a wall, or taken.
        tile: Tile,
        /// In tiles.
        range: u16,
    },
    /// Go to whichever of up to [`MAX_CHOICES`] tiles is the nearest by walking. Each takes a waypoint's room.
    Nearest(&'a [Tile]),
    /// Keep within `range` tiles of another unit, or beside it, until that is removed.
    Follow {
        /// Whom to follow.
        unit: UnitId,
        /// In tiles.
        range: u16,
    },
    /// Go to the nearest free tile outside an area.
    Leave(Rect),
    /// Drop every order and become idle, at the end of any step under way.
    Stop,
    /// The same, and make way for nobody until the next order.
    Hold,
}

impl Unit {
    /// How many of its waypoints are the choices of its order.
    pub(super) fn choices(&self) -> usize {
        if self.task() == Task::Nearest { self.range.into() } else { 0 }
    }

    /// Whether it is so near the range that it is to go within that walls in between may matter.
    pub(super) fn is_near_range(&self) -> bool {
        u32::from(self.at.chebyshev(self.goal)) <= u32::from(self.range) + 48
    }

    /// Its order's kind, tile, range and target.
    fn terms(&self) -> (Task, Tile, u16, [u32; 2]) {
        let has_target = matches!(self.task(), Task::Follow | Task::Leave);
        let goal =
            if matches!(self.task(), Task::Follow | Task::Nearest | Task::Idle) { Tile::default() } else { self.goal };
        (self.task(), goal, self.range, if has_target { self.target } else { [0; 2] })
    }
}

impl Order<'_> {
    fn terms(self) -> (Task, Tile, u16, [u32; 2]) {
        match self {
            Self::GoTo(tile) => (Task::GoTo, tile, 0, [0; 2]),
            Self::Within { tile, range } => (Task::Within, tile, range, [0; 2]),
            Self::Nearest(tiles) => (Task::Nearest, Tile::default(), tiles.len() as u16, [0; 2]),
            Self::Follow { unit, range } => (Task::Follow, Tile::default(), range, [unit.index, unit.generation]),
            Self::Leave(area) => (Task::Leave, Tile::new(area.x, area.y), 0, [area.width.into(), area.height.into()]),
            Self::Stop | Self::Hold => (Task::Idle, Tile::default(), 0, [0; 2]),
        }
    }

    const fn choices(&self) -> &[Tile] {
        if let Self::Nearest(tiles) = self { tiles } else { &[] }
    }
}

impl World<'_> {
    fn waypoint_pool(&mut self, index: u32) -> (Links<'_>, &mut Unit) {
        (Links { words: self.waypoints, stock: &mut self.state.waypoints }, &mut self.units[index as usize])
    }

    fn waypoints_of(&self, unit: &Unit) -> impl Iterator<Item = Tile> + Clone {
        chain(self.waypoints, unit.first_waypoint).map(|word| Tile::from_bits(word as u32))
    }

    pub(super) fn check_order(&self, index: u32, order: Order<'_>) -> Result<(), Error> {
        let (bounds, (_, tile, ..)) = (self.config.grid.bounds(), order.terms());
        match order {
            Order::Follow { unit, .. } if self.find(unit)? == index => Err(Error::BadOrder),
            Order::Nearest(tiles) if tiles.is_empty() || tiles.len() > MAX_CHOICES => Err(Error::BadOrder),
            Order::Leave(area) if area.width == 0 || area.height == 0 => Err(Error::BadOrder),
            Order::Leave(area) if area.intersection(bounds) != area => Err(Error::OffMap),
            _ if !bounds.contains(tile) || !order.choices().iter().all(|&tile| bounds.contains(tile)) => {
                Err(Error::OffMap)
            }
            _ => Ok(()),
        }
    }

    /// Whether an order asks for what the unit will end up doing anyway.
    fn is_repeat(&self, unit: &Unit, order: Order<'_>) -> bool {
        let mut waypoints = self.waypoints_of(unit);
        if waypoints.clone().nth(unit.choices()).is_some() {
            return order == Order::GoTo(Tile::from_bits(self.waypoints[unit.last_waypoint as usize - 1] as u32));
        }
        unit.terms() == order.terms()
            && unit.is(flag::HOLDING) == (order == Order::Hold)
            && order.choices().iter().all(|&tile| waypoints.next() == Some(tile))
    }

    pub(super) fn order_all(&mut self, ids: &[UnitId], order: Order<'_>) -> Result<(), Error> {
        let (choices, mut needed) = (order.choices().len(), 0);
        for &id in ids {
            let index = self.find(id)?;
            self.check_order(index, order)?;
            needed += choices - self.waypoints_of(self.unit(index)).take(choices).count();
        }
        if needed > self.waypoints.len() - self.state.waypoints.taken as usize {
            return Err(Error::TooManyWaypoints);
        }
        ids.iter().for_each(|id| self.order(id.index, order));
        Ok(())
    }

    pub(super) fn clear_area(&mut self, area: Rect, team: u8) -> usize {
        let mut count = 0;
        for tile in area.tiles() {
            let Some(index) = self.traffic().occupant(tile) else { continue };
            let unit = self.unit(index);
            if unit.team == team && unit.body().contains(tile) && !unit.is(flag::OPEN | flag::ATTACKING | flag::HOLDING)
            {
                self.drop_waypoints(index);
                self.begin(index, Order::Leave(area));
                count += 1;
            }
        }
        count
    }

    /// Replaces a unit's orders with one that has been checked.
    pub(super) fn order(&mut self, index: u32, order: Order<'_>) {
        if !self.is_repeat(self.unit(index), order) {
            self.drop_waypoints(index);
            let (mut pool, unit) = self.waypoint_pool(index);
            for tile in order.choices() {
                pool.append([&mut unit.first_waypoint, &mut unit.last_waypoint], tile.bits());
            }
            self.begin(index, order);
        }
    }

    pub(super) fn drop_waypoints(&mut self, index: u32) {
        let (mut pool, unit) = self.waypoint_pool(index);
        pool.release(core::mem::take(&mut unit.first_waypoint));
    }

    /// Adds a goal for a unit to go on to.
    pub(super) fn queue(&mut self, index: u32, tile: Tile) -> Result<(), Error> {
        self.check_order(index, Order::GoTo(tile))?;
        if !self.unit(index).is(flag::OPEN) {
            self.drop_waypoints(index);
            self.begin(index, Order::GoTo(tile));
            return Ok(());
        }
        let (mut pool, unit) = self.waypoint_pool(index);
        pool.append([&mut unit.first_waypoint, &mut unit.last_waypoint], tile.bits()).ok_or(Error::TooManyWaypoints)?;
        self.leave_group(index);
        self.enlist(index);
        Ok(())
    }

    /// Ends a unit's present order, leaving it idle where it is.
    pub(super) fn cancel(&mut self, index: u32) {
        self.leave_knot(index);
        self.announce_leaving(index);
        self.reset_guidance(index);
        self.set_place(index, self.unit(index).at, false);
        self.leave_group(index);
        let unit = self.unit_mut(index);
        unit.flags &= flag::LASTING;
        (unit.aside, unit.yields_to, unit.waits_for) = (Run::EMPTY, NOBODY, NOBODY);
        (unit.tries, unit.respites, unit.relapses) = (0, 0, 0);
        (unit.task, unit.news, unit.told) = (Task::Idle as u8, News::None as u8, News::None as u8);
    }

    /// Sets a unit going on an order, leaving its waypoints as they are.
    fn begin(&mut self, index: u32, order: Order<'_>) {
        self.cancel(index);
        self.rouse(index);
        let (task, goal, range, target) = order.terms();
        let goal = if let Order::Follow { unit, .. } = order { self.unit(unit.index).at } else { goal };
        let (tick, unit) = (self.state.tick, self.unit_mut(index));
        if !unit.is(flag::STEPPING) {
            // The time that it has stood so far was not spent waiting.
            (unit.start, unit.end) = (tick.wrapping_sub(unit.end.wrapping_sub(unit.start)), tick);
        }
        (unit.task, unit.goal, unit.range, unit.target) = (task as u8, goal, range, target);
        if task == Task::Idle {
            unit.flags |= if order == Order::Hold { flag::HOLDING } else { 0 };
            self.state.has_guards |= u16::from(order == Order::Hold);
            return;
        }
        unit.flags |= flag::OPEN | flag::DEMOTED;
        if matches!(task, Task::Nearest | Task::Leave) || task == Task::Within && unit.is_near_range() {
            unit.flags |= flag::SEEKING;
        } else {
            unit.place = goal;
        }
        if task == Task::GoTo {
            unit.target[0] = goal.bits();
            if unit.first_waypoint == 0 {
                self.join_group(index);
            }
        }
        self.request_guidance(index);
    }

    /// Sees whether a standing unit has arrived, or should be heading somewhere else.
    #[inline]
    pub(super) fn review(&mut self, map: Map<'_>, index: u32) {
        let unit = self.unit(index);
        if !unit.is(flag::OPEN) {
            let is_free = !unit.is(flag::SEEKING | flag::HOLDING | flag::ATTACKING) && unit.aside.is_empty();
            if is_free && (unit.at != unit.place || self.state.unparkable > 0) && self.has_lost_home(index) {
                self.move_home(index);
            }
        } else if unit.task() == Task::Follow {
            self.follow(index);
        } else if !unit.is(flag::SEEKING) {
            let is_plain = unit.task() == Task::GoTo
                && !unit.is(flag::CHOSEN | flag::CUT_OFF)
                && self.state.shared_goals | self.state.unparkable == 0;
            // A goal for one tile may be off the map for the rest of a large unit, until a sweep says so.
            let has_place = is_plain || !map.covers(unit.body_at(unit.place)) || self.review_place(map, index);
            let unit = self.unit(index);
            if has_place && unit.at == unit.place && !unit.is(flag::CUT_OFF | flag::SPOKE) {
                self.arrive(index, News::Arrived);
            }
        }
    }

    /// Has a unit with no open order find somewhere else to stay, unless it has looked from here already.
    fn move_home(&mut self, index: u32) {
        let unit = self.unit(index);
        if unit.at != unit.place || !unit.is(flag::MOVED_HOME) {
            self.lose_place(index);
            self.unit_mut(index).flags |= flag::MOVED_HOME;
        }
    }

    /// Ends a unit's order with `news`, and begins its next.
    fn arrive(&mut self, index: u32, news: News) {
        self.tell(index, news);
        let unit = self.unit(index);
        let next = self.waypoints_of(unit).nth(unit.choices());
        if let Some(next) = next {
            let (mut pool, unit) = self.waypoint_pool(index);
            (0..=unit.choices()).for_each(|_| _ = pool.pop(&mut unit.first_waypoint));
            self.begin(index, Order::GoTo(next));
        } else if news == News::Arrived {
            // Its field leads it back if it is pushed off, but is not to be kept from a unit that needs one.
            if unit.guide() != Guide::Bits || self.room_for_fields() < self.config.units as usize {
                self.drop_guidance(index);
            }
            self.forget_requests(index);
            self.set_unplaced(index, false);
            let unit = self.unit_mut(index);
            unit.flags &= !(flag::OPEN | flag::ASLEEP | flag::INSISTS | flag::TANGLED);
            (unit.lost, unit.told) = (0, News::None as u8);
        } else {
            self.begin(index, Order::Stop);
        }
    }

    fn follow(&mut self, index: u32) {
        let unit = self.unit(index);
        let Ok(leader) = self.find(UnitId { index: unit.target[0], generation: unit.target[1] }) else {
            return if !unit.is(flag::SPOKE) {
                self.arrive(index, News::TargetLost)
            };
        };
        let (tick, leader) = (self.state.tick, self.unit(leader));
        let is_near = Zone::touching(leader.body(), unit.walker()).gap(unit.at) <= u64::from(unit.range).pow(2).max(2);
        let (goal, is_led_on) =
            (leader.at, leader.is(flag::OPEN) && leader.despair(tick) <= 0 && leader.at != unit.goal);
        let is_behind = |other: &Unit| other.is(flag::RESTING) && other.target == unit.target;
        if unit.is(flag::RESTING) {
            // Where it or its leader was only jostled it catches up later, and not for ever.
            let is_due =
                !unit.is_wary() && tick.wrapping_sub(unit.end) >= 4 * u32::from(unit.pace) && unit.waits_for == NOBODY;
            if is_near || !is_led_on && !is_due {
                return;
            }
            self.count_try(index, Unit::WARY);
        } else if is_near || !is_led_on && self.units.get(unit.waits_for as usize).is_some_and(is_behind) {
            self.reset_guidance(index);
            let unit = self.unit_mut(index);
            unit.flags = unit.flags & !(flag::CUT_OFF | flag::RECHECK | flag::SEEKING | flag::ASLEEP) | flag::RESTING;
            (unit.goal, unit.waits_for) = (goal, if is_near { NOBODY } else { unit.waits_for });
            return;
        } else {
            // From far off, a few steps of the leader make no difference to the way.
            let (moved, apart) = (u32::from(goal.chebyshev(unit.goal)), u32::from(goal.chebyshev(unit.at)));
            if moved == 0
                && unit.is_settled()
                && !unit.is(flag::TOLD_UNREACHABLE | flag::RECHECK | flag::SEEKING | flag::SPOKE)
            {
                return self.tell(index, News::Unreachable);
            } else if moved == 0 || (4 * moved < apart || !is_led_on && moved < 3) && unit.at != unit.place {
                return;
            }
        }
        let unit = self.unit_mut(index);
        unit.flags &= !(flag::RESTING | flag::CUT_OFF | flag::RECHECK | flag::SEEKING);
        (unit.goal, unit.stirred) = (goal, tick);
        if is_led_on {
            (unit.tries, unit.hope) = (0, tick);
        }
        self.head_for(index, goal, false);
    }
}
