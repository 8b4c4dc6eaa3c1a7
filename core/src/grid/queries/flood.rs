//! A request for a field, and the steps that spread it.

use core::marker::PhantomData;

use super::Goal;
use super::extra::Extra;
use crate::grid::geometry::{Corners, Direction, Rect, Tile, Walker};
use crate::grid::map::Map;
use crate::search::{Cost, Problem, Unsigned};

/// A request for the cost between every tile and the nearest of some sources, for [`Field::fill`](super::Field::fill).
///
/// A step is priced by the ground that it enters, so the way there and the way back may differ in cost.
#[derive(Clone, Copy, Debug)]
pub struct Flood<'a> {
    pub(super) sources: Goal<'a>,
    pub(super) walker: Walker,
    pub(super) limit: u64,
    is_outward: bool,
    extra: Extra<'a>,
}

impl<'a> Flood<'a> {
    /// The cost of walking from each tile to `goal`, and the way to go: a flow field.
    pub fn toward(goal: impl Into<Goal<'a>>) -> Self {
        Self { sources: goal.into(), walker: Walker::DEFAULT, limit: u64::MAX, is_outward: false, extra: Extra(None) }
    }

    /// The cost of walking out from `sources` to each tile. Sources that are listed as tiles may be in walls.
    pub fn out_of(sources: impl Into<Goal<'a>>) -> Self {
        Self { is_outward: true, ..Self::toward(sources) }
    }

    /// No farther than `cost`: a movement range. [`Map::cost_of`] turns steps into cost.
    #[must_use]
    pub const fn within(self, cost: u64) -> Self {
        Self { limit: cost, ..self }
    }

    /// For another walker.
    #[must_use]
    pub const fn with_walker(self, walker: Walker) -> Self {
        Self { walker, ..self }
    }

    /// As [`Trip::with_extra_cost`](crate::grid::Trip::with_extra_cost).
    #[must_use]
    pub const fn with_extra_cost(self, extra: &'a dyn Fn(Tile) -> u16) -> Self {
        Self { extra: Extra(Some(extra)), ..self }
    }

    /// Whether a tile of one of the sources' [areas](Goal::area) is a source.
    pub(super) fn is_source(&self, map: Map<'_>, tile: Tile) -> bool {
        match self.sources {
            Goal::Tile(_) | Goal::AnyOf(_) if self.is_outward => {
                map.covers(Rect::square(tile, self.walker.size.into()))
            }
            Goal::Tile(_) | Goal::AnyOf(_) => map.fits(tile, self.walker),
            goal => goal.is_met(map, tile, self.walker),
        }
    }
}

/// A flood as a problem without a destination or a heuristic, which makes the search Dijkstra's algorithm.
pub(in crate::grid) struct Spread<'a, C> {
    map: Map<'a>,
    flood: Flood<'a>,
    /// The weight of every tile, if they all cost the same.
    level: Option<u32>,
    /// Whether [`onward`] holds.
    prunes: bool,
    cost: PhantomData<C>,
}

impl<'a, C> Spread<'a, C> {
    pub fn new(map: Map<'a>, flood: Flood<'a>) -> Self {
        let (rules, Walker { class, size }) = (map.rules(), flood.walker);
        let level = (flood.extra.0.is_none() && map.is_uniform(class)).then(|| map.cheapest_weight(class).into());
        // A large walker on its way out of a wall takes steps that it could not take back.
        let prunes = level.is_some()
            && rules.diagonals
            && rules.corners == Corners::NeverCut
            && (size == 1 || !flood.is_outward);
        Self { map, flood, level, prunes, cost: PhantomData }
    }
}

/// Of the legal `moves` after a step of `arrival` on level ground, with no corner cutting, those that the tile before
/// could not reach as cheaply without this one.
#[inline]
const fn onward(arrival: Direction, moves: u8) -> u8 {
    let (ahead, right, back, left) =
        (arrival as u8 & 3, (arrival as u8 + 1) & 3, (arrival as u8 + 2) & 3, (arrival as u8 + 3) & 3);
    if arrival.is_diagonal() {
        return moves & (1 << ahead | 1 << right | 16 << ahead);
    }
    let past_right_wall = if moves & 16 << right == 0 { 1 << right | 16 << ahead } else { 0 };
    let past_left_wall = if moves & 16 << back == 0 { 1 << left | 16 << left } else { 0 };
    moves & (1 << ahead | past_right_wall | past_left_wall)
}

impl<C: Cost + Unsigned> Problem for Spread<'_, C> {
    type Node = Tile;
    type Cost = C;

    #[inline]
    fn is_destination(&self, _tile: Tile) -> bool {
        false
    }

    #[inline(always)]
    fn successors(&self, tile: Tile, parent: Option<Tile>, mut visit: impl FnMut(Tile, C)) {
        let (map, Flood { walker, extra, is_outward, .. }) = (self.map, self.flood);
        let price = |tile| Some((u32::from(map.weight_under(tile, walker)), extra.cost(map, tile, walker)?));
        let mut moves = map.moves(tile, walker);
        if let Some(arrival) = parent.and_then(|parent| parent.direction_to(tile)) {
            moves = if self.prunes { onward(arrival, moves) } else { moves & !arrival.opposite().bit() };
        }
        // Between tiles where a walker fits, every step can be taken back; a flood toward a goal prices that one.
        let shared = match self.level {
            Some(weight) => Some((weight, 0)),
            None if is_outward => None,
            None => match price(tile) {
                None => return,
                price => price,
            },
        };
        for direction in Direction::each(moves) {
            let next = tile.step(direction);
            if let Some((weight, extra)) = shared.or_else(|| price(next)) {
                visit(next, C::clamped((map.rules().step_cost(direction) * weight + extra).into()));
            }
        }
    }
}
