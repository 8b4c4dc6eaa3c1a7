//! What each order asks for, and whether a unit's reports about it are true.

use std::collections::HashSet;

use giveway::grid::{Rect, Tile};
use giveway_cli::scene::Order;

use super::{Checker, Verdict, ensure, shape};

impl Checker {
    /// Replaces a unit's orders, unless this is its last one already.
    pub fn order(&mut self, unit: usize, order: Order) {
        if self.unit(unit).last_order != order {
            self.unit_mut(unit).orders.clear();
            self.append(unit, order);
        }
    }

    /// Adds a goal after a unit's others.
    pub fn queue(&mut self, unit: usize, goal: Tile) {
        self.append(unit, Order::GoTo(goal));
    }

    fn append(&mut self, unit: usize, order: Order) {
        let tracked = self.unit_mut(unit);
        if !matches!(order, Order::Stop | Order::Hold) {
            tracked.orders.push_back(order.clone());
        }
        tracked.last_order = order;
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
        let order = self.unit_mut(unit).orders.pop_front().ok_or("arrives without an open order")?;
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
        if self.unit(unit).orders.is_empty() {
            self.append(unit, Order::Stop);
        }
        Ok(())
    }

    /// Floods the places where the unit fits.
    pub(super) fn check_cut_off(&self, unit: usize, floor: &dyn Fn(Tile) -> bool) -> Verdict {
        let tracked = self.unit(unit);
        let order = tracked.orders.front().ok_or("reports unreachable without an open order")?;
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
