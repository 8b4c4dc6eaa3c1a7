//! The two delegates by which a unit finds its way among others.

use super::Traffic;
use crate::crowd::guidance::{Guides, STRAIGHT};
use crate::crowd::unit::{Unit, flag, overlap};
use crate::grid::{Delegate, Map, Rect, Tile};

/// A unit that is on its way is minded only within this many tiles: by then it is somewhere else.
pub(super) const NEAR: u16 = 5;

/// Tiles that other units are about to walk on.
#[derive(Clone, Default)]
pub(super) struct Lanes(heapless::Vec<(Tile, u8), 32>);

impl Lanes {
    /// Adds up to `steps` of the tiles ahead of a unit.
    pub fn add(&mut self, guides: Guides<'_>, map: Map<'_>, unit: &Unit, steps: usize) {
        let mut push = |tile| _ = self.0.push((tile, unit.side()));
        if !unit.aside.is_empty() {
            unit.aside.tiles(&[], unit.at).take(steps).for_each(push);
        } else if unit.is_bound() {
            guides.way(map, unit).by_ref().take(steps).for_each(&mut push);
        }
    }

    #[inline]
    pub fn meet(&self, body: Rect) -> bool {
        self.0.iter().any(|&(tile, size)| overlap(Rect::square(tile, size.into()), body))
    }
}

/// What other units add to the cost of a unit's steps.
#[derive(Clone, Copy)]
struct Tolls<'a> {
    traffic: Traffic<'a>,
    index: u32,
    /// The cost of a straight step on the cheapest ground.
    step: u32,
}

impl<'a> Tolls<'a> {
    fn new(traffic: Traffic<'a>, map: Map<'_>, index: u32, straight: u32) -> Self {
        Self { traffic, index, step: straight * u32::from(map.cheapest_weight(traffic.unit(index).class)) }
    }

    fn is_valid(&self, tile: Tile) -> bool {
        let body = self.traffic.unit(self.index).body_at(tile);
        self.traffic.find_in(self.index, body, |other, _| self.traffic.is_fixed(self.index, other)).is_none()
    }

    #[inline]
    fn add_to(&self, listed: u32, from: Tile, to: Tile) -> u32 {
        let (traffic, unit, mut toll) = (self.traffic, self.traffic.unit(self.index), 0);
        let Some(direction) = from.direction_to(to) else { return listed };
        let barrier =
            traffic.find_in(self.index, traffic.config.claim(unit.side(), from, direction), |index, other| {
                if !overlap(unit.body_at(from), other.body()) {
                    toll = toll.max(self.toll(unit, other));
                }
                traffic.is_fixed(self.index, index)
            });
        if barrier.is_some() { u32::MAX } else { listed.saturating_add(toll) }
    }

    fn toll(&self, unit: &Unit, other: &Unit) -> u32 {
        let penalty = self.step * u32::from(self.traffic.config.occupied_penalty);
        if self.traffic.is_parked(other) {
            // A way round that adds exactly the penalty is not worth it.
            penalty.saturating_sub(1)
        } else if unit.at.chebyshev(other.at) > NEAR + u16::from(unit.side()) {
            0
        } else if other.pace > unit.pace || other.team != unit.team {
            penalty / 2
        } else if other.is(flag::STEPPING) {
            0
        } else {
            penalty / 6
        }
    }
}

/// The delegate that leads a unit of a crowd to a tile, from [`Crowd::move_to`](crate::crowd::Crowd::move_to).
///
/// Units that will not make way are walls. A tile where a friend stands costs the
/// [`occupied_penalty`](crate::crowd::CrowdConfig::occupied_penalty) more, and one where a unit is on its way costs a
/// part of that, if it is near.
#[derive(Clone)]
pub struct MoveTo<'a> {
    tolls: Tolls<'a>,
    map: Map<'a>,
    goal: Tile,
    /// The way of a unit to be passed.
    pub(super) shunned: Lanes,
}

impl<'a> MoveTo<'a> {
    /// In costs of which a straight step is `straight`.
    pub(in crate::crowd) fn new(traffic: Traffic<'a>, map: Map<'a>, index: u32, goal: Tile, straight: u32) -> Self {
        Self { tolls: Tolls::new(traffic, map, index, straight), map, goal, shunned: Lanes::default() }
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for MoveTo<'_> {
    fn format(&self, formatter: defmt::Formatter<'_>) {
        defmt::write!(formatter, "unit {} to {}", self.tolls.index, self.goal);
    }
}

impl Delegate for MoveTo<'_> {
    fn is_valid(&self, tile: Tile) -> bool {
        self.tolls.is_valid(tile)
    }

    fn is_destination(&self, tile: Tile) -> bool {
        tile == self.goal
    }

    fn step_cost(&self, from: Tile, to: Tile, listed: u32) -> u32 {
        let is_shunned = self.shunned.meet(self.tolls.traffic.unit(self.tolls.index).body_at(to));
        self.tolls.add_to(listed + if is_shunned { self.tolls.step * 4 / STRAIGHT } else { 0 }, from, to)
    }

    fn estimate(&self, tile: Tile) -> u64 {
        self.map.estimate(tile, self.goal, self.tolls.traffic.unit(self.tolls.index).walker())
    }
}

/// The delegate that leads a unit of a crowd out of another's way, from
/// [`Crowd::move_away`](crate::crowd::Crowd::move_away).
///
/// It has no estimate, so a search spreads out evenly to the nearest free tile where the unit is off the other's next
/// steps. Other units count as for [`MoveTo`].
#[derive(Clone)]
pub struct MoveAway<'a> {
    tolls: Tolls<'a>,
    /// Where the other unit stands.
    pub(super) other: Rect,
    pub(super) shunned: Lanes,
}

impl<'a> MoveAway<'a> {
    /// The steps of the other unit that count as its way.
    pub(super) const STEPS: usize = 24;

    /// It shuns no way yet.
    pub(in crate::crowd) fn new(traffic: Traffic<'a>, map: Map<'_>, [index, other]: [u32; 2], straight: u32) -> Self {
        let tolls = Tolls::new(traffic, map, index, straight);
        Self { tolls, other: traffic.unit(other).body(), shunned: Lanes::default() }
    }

    /// Keeps off the way of `other`.
    pub(in crate::crowd) fn shun(&mut self, guides: Guides<'_>, map: Map<'_>, other: u32) {
        self.shunned.add(guides, map, self.tolls.traffic.unit(other), Self::STEPS);
    }

    pub(super) fn is_off_way(&self, tile: Tile) -> bool {
        tile != self.unit().at && !self.shunned.meet(self.unit().body_at(tile))
    }

    fn unit(&self) -> &Unit {
        self.tolls.traffic.unit(self.tolls.index)
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for MoveAway<'_> {
    fn format(&self, formatter: defmt::Formatter<'_>) {
        defmt::write!(formatter, "unit {} away from {}", self.tolls.index, self.other);
    }
}

impl Delegate for MoveAway<'_> {
    fn is_valid(&self, tile: Tile) -> bool {
        !overlap(self.unit().body_at(tile), self.other) && self.tolls.is_valid(tile)
    }

    fn is_destination(&self, tile: Tile) -> bool {
        let (traffic, body) = (self.tolls.traffic, self.unit().body_at(tile));
        self.is_off_way(tile) && traffic.find_in(self.tolls.index, body, |_, other| traffic.is_parked(other)).is_none()
    }

    fn step_cost(&self, from: Tile, to: Tile, listed: u32) -> u32 {
        let claim = |direction| self.tolls.traffic.config.claim(self.unit().side(), from, direction);
        let is_barred = from.direction_to(to).is_some_and(|direction| overlap(claim(direction), self.other));
        if is_barred { u32::MAX } else { self.tolls.add_to(listed, from, to) }
    }
}
