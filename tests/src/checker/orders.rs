//! What each order asks for, and whether a unit's reports about it are true.

use std::collections::HashSet;

use giveway::grid::{Rect, Tile};
use giveway_cli::scene::Order;

use super::{Checker, Tracked, Verdict, ensure, shape};

impl Checker {
    /// Replaces all a unit's goals, unless this is its only order already. If it has carried that out and is off the goal,
    /// it may go there and arrive once more.
    pub fn order(&mut self, unit: usize, order: Order) {
        let is_off_goal = !self.meets(unit, self.unit(unit).at, &order);
        let tracked = self.unit_mut(unit);
        if tracked.last_order != order || tracked.orders.len() > 1 {
            tracked.orders.clear();
            (tracked.repeated, tracked.report, tracked.home) = (None, None, tracked.at);
            self.append(unit, order);
        } else if tracked.orders.is_empty() && is_off_goal {
            tracked.repeated = Some(order);
        }
    }

    /// Adds a goal after a unit's others.
    pub fn queue(&mut self, unit: usize, goal: Tile) {
        self.append(unit, Order::GoTo(goal));
    }

    fn append(&mut self, unit: usize, order: Order) {
        let tracked = self.unit_mut(unit);
        tracked.report.take_if(|_| tracked.orders.is_empty());
        if !matches!(order, Order::Stop | Order::Hold) {
            tracked.orders.push_back(order.clone());
        }
        (tracked.last_order, tracked.may_lose_home) = (order, false);
        self.note_contested_goals(unit);
    }

    /// Marks a unit's last goal, and those of others that it overlaps, as places that may have to be given up.
    fn note_contested_goals(&mut self, unit: usize) {
        let Tracked { last_order: Order::GoTo(goal), size, .. } = *self.unit(unit) else { return };
        let mut is_contested = !self.may_park(unit, goal);
        for (_, other) in self.units.iter_mut().filter(|(other, tracked)| **other != unit && !tracked.removed) {
            let Order::GoTo(its) = other.last_order else { continue };
            if its.x < goal.x + u16::from(size)
                && its.y < goal.y + u16::from(size)
                && goal.x < its.x + u16::from(other.size)
                && goal.y < its.y + u16::from(other.size)
            {
                (other.may_lose_home, is_contested) = (true, true);
            }
        }
        self.unit_mut(unit).may_lose_home |= is_contested;
    }

    /// Whether a unit's present goal is to be met on that very tile, and not on a place round it.
    pub(super) fn is_own(&self, unit: usize, goal: Tile) -> bool {
        let is_shared = self.present().any(|(other, it)| other != unit && it.last_order == Order::GoTo(goal));
        self.unit(unit).orders.len() > 1 || !is_shared && self.may_park(unit, goal)
    }

    /// Tells the units of a team that are in an area, have no open order and are free to move to leave it.
    pub fn clear_area(&mut self, area: Rect, team: u8) {
        for unit in self.units.keys().copied().collect::<Vec<_>>() {
            let tracked = self.unit(unit);
            let is_free = tracked.orders.is_empty() && !tracked.attacking && tracked.last_order != Order::Hold;
            if is_free && tracked.team == team && !self.meets(unit, tracked.at, &Order::Leave(area)) {
                self.append(unit, Order::Leave(area));
            }
        }
    }

    /// Says whether units may stay on these tiles.
    pub fn set_parking(&mut self, area: Rect, is_allowed: bool) {
        for tile in area.tiles() {
            _ = if is_allowed { self.no_parking.remove(&tile) } else { self.no_parking.insert(tile) };
        }
        self.units.keys().copied().collect::<Vec<_>>().into_iter().for_each(|unit| self.note_contested_goals(unit));
    }

    /// Whether a unit may stay with its top left on `at`.
    pub fn may_park(&self, unit: usize, at: Tile) -> bool {
        !shape::body(at, self.unit(unit).size).any(|tile| self.no_parking.contains(&tile))
    }

    /// Whether a unit with its top left on `at` would be just where an order wants it.
    pub fn meets(&self, unit: usize, at: Tile, order: &Order) -> bool {
        let size = self.unit(unit).size;
        match *order {
            Order::GoTo(goal) => at == goal,
            Order::Within(tile, range) => shape::in_range((at, size), (tile, 1), range.into()),
            Order::Nearest(ref tiles) => tiles.contains(&at),
            Order::Follow(leader, range) => {
                let leader = self.unit(leader);
                shape::in_range((at, size), (leader.at, leader.size), f64::from(range).max(2f64.sqrt()))
            }
            Order::Leave(area) => !shape::body(at, size).any(|tile| area.contains(tile)),
            Order::Stop | Order::Hold => true,
        }
    }

    pub(super) fn arrive(&mut self, unit: usize) -> Verdict {
        let tracked = self.unit(unit);
        let is_met = |order: Option<&Order>| order.is_some_and(|order| self.meets(unit, tracked.at, order));
        let (meets_repeated, meets_next) = (is_met(tracked.repeated.as_ref()), is_met(tracked.orders.front()));
        let tracked = self.unit_mut(unit);
        // A goal that was queued after a repeat comes second, if the repeat took effect.
        let is_repeat = tracked.orders.is_empty() || meets_repeated && !meets_next;
        let repeated = tracked.repeated.take_if(|_| is_repeat || !meets_repeated).filter(|_| is_repeat);
        let order = repeated.or_else(|| tracked.orders.pop_front()).ok_or("arrives without an open order")?;
        (tracked.home, tracked.report) = (tracked.at, None);
        let tracked = self.unit(unit);
        ensure!(tracked.free_at <= self.now, "arrives in mid-step");
        ensure!(!matches!(order, Order::Follow(..)), "arrives while it follows");
        let has_own_place = |goal| {
            let mut others = self.units.iter().filter(|&(&other, _)| other != unit);
            tracked.orders.is_empty()
                && (!self.may_park(unit, goal) || others.any(|(_, mate)| mate.last_order == order))
        };
        let is_there =
            self.meets(unit, tracked.at, &order) || matches!(order, Order::GoTo(goal) if has_own_place(goal));
        ensure!(is_there, "arrives at {:?}, not at {order:?}", tracked.at);
        Ok(())
    }

    pub(super) fn lose_target(&mut self, unit: usize) -> Verdict {
        let order = self.unit_mut(unit).orders.pop_front();
        let is_lost = matches!(order, Some(Order::Follow(leader, _)) if !self.is_present(leader));
        ensure!(is_lost, "reports a lost target, but its order is {order:?}");
        let tracked = self.unit_mut(unit);
        (tracked.home, tracked.report) = (tracked.at, None);
        if tracked.orders.is_empty() {
            self.append(unit, Order::Stop);
        }
        Ok(())
    }

    pub(super) fn check_cut_off(&self, unit: usize, floor: &dyn Fn(Tile) -> bool) -> Verdict {
        let tracked = self.unit(unit);
        let orders = tracked.repeated.iter().chain(tracked.orders.front());
        let verdict = orders.map(|order| self.check_cut_off_from(unit, order, floor)).reduce(Result::or);
        verdict.ok_or("reports unreachable without an open order")?
    }

    /// Floods the places where the unit fits.
    fn check_cut_off_from(&self, unit: usize, order: &Order, floor: &dyn Fn(Tile) -> bool) -> Verdict {
        let tracked = self.unit(unit);
        let fits = |at| shape::body(at, tracked.size).all(floor);
        let (mut seen, mut open) = (HashSet::from([tracked.at]), vec![tracked.at]);
        while let Some(at) = open.pop() {
            // A follower heads for its leader's own tile, whatever its range.
            let is_goal = match *order {
                Order::Follow(leader, _) => at == self.unit(leader).at,
                _ => self.meets(unit, at, order),
            };
            ensure!(!fits(at) || !is_goal, "reports unreachable, but no wall cuts it off from {at:?}, for {order:?}");
            let is_step = |to| {
                (self.rules.diagonals || !shape::is_diagonal(at, to))
                    && shape::fits_step(at, to, tracked.size, self.rules.corners, floor)
            };
            open.extend(shape::neighbours(at).filter(|&to| is_step(to) && seen.insert(to)));
        }
        Ok(())
    }
}
