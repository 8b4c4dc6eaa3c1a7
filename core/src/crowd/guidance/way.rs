//! Reading a unit's guidance: which steps lead on, and the tiles ahead.

use super::bits::{BitField, Packing};
use super::field::WideField;
use super::flow::FlowField;
use super::{FlowSlot, GroupField, Run, STRAIGHT, Tolls, best_of, distance, slant, step_cost};
use crate::crowd::unit::{Guide, Unit};
use crate::grid::{Direction, GridConfig, HAS_FAST, Map, Tile, Walker};

/// Every unit's guidance.
#[derive(Clone, Copy)]
pub struct Guides<'a> {
    pub grid: &'a GridConfig,
    pub routes: &'a [u64],
    pub bit_fields: &'a [u64],
    pub packing: &'a [u32],
    pub group_fields: &'a [GroupField],
    pub group_cells: &'a [u16],
    pub flow_slots: &'a [FlowSlot],
    pub flow_cells: &'a [u8],
    pub tolls: &'a [Tolls],
    pub is_strict: bool,
}

/// Says of any step how much farther it leads from where a unit is going.
#[derive(Clone, Copy)]
pub enum Compass<'a> {
    Bits(BitField<'a>),
    Group(WideField<'a>),
    Flow(FlowField<'a>),
    /// Knows no walls, so it is only right near a tile of the unit's route.
    Toward(Tile),
}

impl Compass<'_> {
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn slope(&self, map: Map<'_>, walker: Walker, tile: Tile, direction: Direction) -> i32 {
        let weight = || i32::from(map.cheapest_weight(walker.class));
        match self {
            Self::Bits(field) => weight() * STRAIGHT as i32 * if field.descends(tile, direction) { -1 } else { 1 },
            Self::Group(field) => field.slope(map, walker, tile, direction),
            Self::Flow(field) if HAS_FAST => field.slope(tile, direction),
            Self::Flow(_) => 0,
            Self::Toward(aim) => {
                weight() * (distance(map, tile.step(direction), *aim) as i32 - distance(map, tile, *aim) as i32)
            }
        }
    }

    /// What a step adds to the cheapest way on.
    #[inline]
    pub fn excess(&self, map: Map<'_>, walker: Walker, tile: Tile, direction: Direction) -> u32 {
        let cost = step_cost(map, tile.step(direction), direction, walker);
        cost.saturating_add_signed(self.slope(map, walker, tile, direction))
    }

    /// Those of the `legal` steps that lead nearer.
    #[inline]
    pub fn downhill(&self, map: Map<'_>, walker: Walker, tile: Tile, legal: u8) -> u8 {
        match self {
            Self::Bits(field) => field.downhill(tile) & legal,
            Self::Flow(field) if HAS_FAST => field.downhill(tile, legal),
            _ => Direction::each(legal)
                .filter(|&direction| self.slope(map, walker, tile, direction) < 0)
                .fold(0, |mask, direction| mask | direction.bit()),
        }
    }
}

impl<'a> Guides<'a> {
    #[inline]
    pub fn group_field(&self, slot: usize) -> WideField<'a> {
        let cells = &self.group_cells[slot * self.grid.tiles()..][..self.grid.tiles()];
        WideField { cells, width: self.grid.width, area: self.group_fields[slot].area }
    }

    #[inline]
    pub fn flow_field(&self, slot: u32) -> FlowField<'a> {
        let span = self.flow_slots[slot as usize].span();
        let (first, cells) = (span.start as u32, &self.flow_cells[slot as usize * self.tolls.len()..][span]);
        FlowField { cells, first, tolls: self.tolls, width: self.grid.width, is_strict: self.is_strict }
    }

    /// The price of a legal step to a unit that is routed by traffic, within 9 bits.
    #[inline]
    pub fn price(&self, unit: &Unit, direction: Direction) -> Option<u32> {
        (HAS_FAST && unit.guide() == Guide::Flow).then(|| self.flow_field(unit.slot).price(unit.at, direction))
    }

    /// The unit's field, if it has one.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn field(&self, unit: &Unit) -> Option<Compass<'a>> {
        match unit.guide() {
            Guide::None | Guide::Route => None,
            Guide::Group => HAS_FAST.then(|| Compass::Group(self.group_field(unit.slot as usize))),
            Guide::Flow => HAS_FAST.then(|| Compass::Flow(self.flow_field(unit.slot))),
            Guide::Bits => {
                let packing = Packing(self.packing);
                let words = packing.words(*self.grid);
                let blocks = &self.bit_fields[unit.slot as usize * words..][..words];
                Some(Compass::Bits(BitField { blocks, packing, width: self.grid.width, goal: unit.place }))
            }
        }
    }

    /// Its field, or else a bearing on a tile a little way along its route.
    #[inline]
    pub fn compass(&self, unit: &Unit) -> Compass<'a> {
        let aim = || Compass::Toward(unit.plan.tiles(self.routes, unit.at).take(3).last().unwrap_or(unit.at));
        self.field(unit).unwrap_or_else(aim)
    }

    /// The steps that it would take of its own accord.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn wishes(&self, map: Map<'_>, unit: &Unit, legal: u8) -> u8 {
        match unit.plan.first() {
            Some(direction) => direction.bit() & legal,
            None => match self.field(unit) {
                Some(Compass::Bits(field)) => field.downhill(unit.at) & legal,
                Some(Compass::Flow(field)) => field.downhill(unit.at, legal),
                Some(Compass::Group(field)) => field.cheap_steps(map, unit.walker(), unit.at, legal),
                _ => 0,
            },
        }
    }

    /// Whether the unit may be about to take this legal step, from a tile at most two steps along its way.
    #[inline]
    pub fn would_take(&self, map: Map<'_>, unit: &Unit, tile: Tile, direction: Direction) -> bool {
        match self.field(unit) {
            Some(field) if unit.plan.is_empty() => field.slope(map, unit.walker(), tile, direction) < 0,
            _ => unit.plan.tiles(self.routes, unit.at).take(3).any(|ahead| ahead == tile.step(direction)),
        }
    }

    /// Follows the unit's way from `tile`, which is at most two steps along it.
    #[inline]
    pub fn tracker(&self, map: Map<'a>, unit: &Unit, tile: Tile) -> Tracker<'a> {
        let mut way = self.way(map, unit);
        let field = way.field.filter(|_| unit.plan.is_empty());
        let is_on_way = field.is_some() || unit.at == tile || way.by_ref().take(2).any(|ahead| ahead == tile);
        Tracker { way, field, is_on_way }
    }

    /// The first tile of the unit's [`way`](Self::way).
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn next_tile(&self, map: Map<'a>, unit: &Unit) -> Option<Tile> {
        self.way(map, unit).next()
    }

    /// The tiles ahead of the unit, as far as its guidance goes.
    #[inline]
    pub fn way(&self, map: Map<'a>, unit: &Unit) -> Way<'a> {
        let (field, walker) = (self.field(unit), unit.walker());
        let steps_left = self.grid.tiles() as u32;
        Way { map, routes: self.routes, plan: unit.plan, field, walker, at: unit.at, place: unit.place, steps_left }
    }
}

/// Says of steps in a row whether a unit would take each.
#[derive(Clone)]
pub struct Tracker<'a> {
    way: Way<'a>,
    field: Option<Compass<'a>>,
    is_on_way: bool,
}

impl Tracker<'_> {
    #[inline]
    pub fn follows(&mut self, tile: Tile, direction: Direction) -> bool {
        match self.field {
            Some(field) => tile != self.way.place && field.slope(self.way.map, self.way.walker, tile, direction) < 0,
            None => {
                self.is_on_way = self.is_on_way && self.way.next() == Some(tile.step(direction));
                self.is_on_way
            }
        }
    }
}

/// The tiles ahead of a unit.
#[derive(Clone)]
pub struct Way<'a> {
    map: Map<'a>,
    routes: &'a [u64],
    plan: Run,
    field: Option<Compass<'a>>,
    walker: Walker,
    at: Tile,
    place: Tile,
    /// A field that is out of date may lead in circles.
    steps_left: u32,
}

impl Way<'_> {
    /// Each step, as the tile that it leaves and its direction.
    #[inline]
    pub fn steps(mut self) -> impl Iterator<Item = (Tile, Direction)> {
        core::iter::from_fn(move || Some((self.at, self.advance()?)))
    }

    #[inline]
    fn advance(&mut self) -> Option<Direction> {
        let direction = self.plan.advance(self.routes).or_else(|| self.descend())?;
        self.at = self.at.step(direction);
        Some(direction)
    }

    /// The cheapest step down the field; of equals, the most direct.
    #[inline]
    fn descend(&mut self) -> Option<Direction> {
        let Self { map, walker, at, place, .. } = *self;
        let field = self.field.as_ref()?;
        self.steps_left = self.steps_left.checked_sub(1).filter(|_| at != place)?;
        let downhill = field.downhill(map, walker, at, map.moves(at, walker));
        if downhill.is_power_of_two() {
            return Direction::each(downhill).next();
        }
        best_of(downhill, |way| Some((field.excess(map, walker, at, way), slant(at, way, place))))
    }
}

impl Iterator for Way<'_> {
    type Item = Tile;

    #[inline]
    fn next(&mut self) -> Option<Tile> {
        self.advance().map(|_| self.at)
    }
}
