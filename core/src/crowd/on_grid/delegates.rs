//! The two delegates by which a unit finds its way among others, for a host's own searches.

use super::*;

/// One unit among the rest.
#[derive(Clone)]
pub(super) struct Among<'a> {
    pub floor: Floor<'a, OnGrid<'a>, Read>,
    pub index: u32,
}

impl Among<'_> {
    fn body_at(&self, tile: Tile) -> Rect {
        self.floor.space.footprint(Pose::of(tile), self.floor.units[self.index].body)
    }

    fn is_valid(&self, tile: Tile) -> bool {
        self.floor.fixed_on(self.index, self.body_at(tile)).is_none()
    }

    /// A step may not sweep `barred`.
    fn step_cost(&self, from: Tile, to: Tile, listed: u32, barred: Rect) -> u32 {
        let (space, body, from) = (self.floor.space, self.floor.units[self.index].body, Pose::of(from));
        let port = space.port_to(from, Pose::of(to)).filter(|&port| !space.claim(from, port, body).overlaps(barred));
        let step = space.map.rules().straight() * space.weights(body)[0];
        let toll = port.and_then(|port| self.floor.crowding(self.index, from, port, step));
        listed.saturating_add(toll.unwrap_or(u32::MAX))
    }
}

/// The delegate that leads a unit of a crowd to a tile, from [`Crowd::move_to`](crate::crowd::Crowd::move_to).
///
/// Units that will not make way are walls. A tile where a friend stands costs the
/// [`occupied_penalty`](crate::crowd::CrowdConfig::occupied_penalty) more, and one where a unit is on its way costs a
/// part of that, if it is near.
#[derive(Clone)]
pub struct MoveTo<'a> {
    pub(super) unit: Among<'a>,
    pub(super) goal: Tile,
}

logs!(defmt::Format for MoveTo<'_>: |it| "unit {} to {}", it.unit.index, it.goal);

impl Delegate for MoveTo<'_> {
    fn is_valid(&self, tile: Tile) -> bool {
        self.unit.is_valid(tile)
    }

    fn is_destination(&self, tile: Tile) -> bool {
        tile == self.goal
    }

    fn step_cost(&self, from: Tile, to: Tile, listed: u32) -> u32 {
        self.unit.step_cost(from, to, listed, Rect::default())
    }

    fn estimate(&self, tile: Tile) -> u64 {
        self.unit.floor.space.map.estimate(tile, self.goal, self.unit.floor.units[self.unit.index].body.walker())
    }
}

/// The delegate that leads a unit of a crowd out of another's way, from
/// [`Crowd::move_away`](crate::crowd::Crowd::move_away).
///
/// It has no estimate, so a search spreads out evenly to the nearest free tile where the unit is off the other's next
/// steps. Other units count as for [`MoveTo`].
#[derive(Clone)]
pub struct MoveAway<'a> {
    pub(super) unit: Among<'a>,
    /// Where the other unit stands, and where it is about to.
    pub(super) other: Rect,
    pub(super) shunned: Lanes,
}

logs!(defmt::Format for MoveAway<'_>: |it| "unit {} away from {}", it.unit.index, it.other);

impl Delegate for MoveAway<'_> {
    fn is_valid(&self, tile: Tile) -> bool {
        !self.unit.body_at(tile).overlaps(self.other) && self.unit.is_valid(tile)
    }

    fn is_destination(&self, tile: Tile) -> bool {
        let (Among { floor, index }, body) = (&self.unit, self.unit.body_at(tile));
        let is_off_way = Pose::of(tile) != floor.units[*index].at && !self.shunned.meet(floor.space, body);
        is_off_way && floor.is_unparked(*index, body)
    }

    fn step_cost(&self, from: Tile, to: Tile, listed: u32) -> u32 {
        self.unit.step_cost(from, to, listed, self.other)
    }
}
