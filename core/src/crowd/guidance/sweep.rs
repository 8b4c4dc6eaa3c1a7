//! The one search of the crowd that spans ticks: costs spread over the map, whatever is edited meanwhile.
//!
//! Everything it knows is in plain cells and plain heap keys. So a checkpoint can hold it, and a group can keep its
//! cells as a field.

use core::ops::Range;

use super::seek::Purpose;
use super::{Run, step_cost};
use crate::crowd::record::record;
use crate::grid::{Direction, GridConfig, Map, Rect, Tile, Walker};
use crate::memory::Heap;

/// A cell is zero until it is reached. It then holds the low bits of its cost, which are enough to compare neighbours.
const REACHED: u16 = 1 << 15;
const CLOSED: u16 = 1 << 14;
const COST: u16 = CLOSED - 1;

/// A heap key is the cost plus the estimate, then the row and the column in 14 bits each.
const TILE_BITS: u32 = 28;

/// The work of closing one tile, apart from any estimate.
pub fn tile_work(map: Map<'_>, walker: Walker) -> u32 {
    if map.is_uniform(walker.class) { 1 + u32::from(walker.size > 1) } else { 1 + u32::from(walker.size) }
}

/// The work of wiping or copying the cells of an area.
pub fn area_work(area: Rect) -> u64 {
    u64::from(area.height) * (u64::from(area.width) + 64) / 512
}

#[inline]
pub const fn is_closed(cell: u16) -> bool {
    cell & CLOSED != 0
}

/// How much more `to` costs than `from`, a cell at most three steps away.
#[inline]
pub const fn rise(from: u16, to: u16) -> i32 {
    ((to.wrapping_sub(from) << 2) as i16 >> 2) as i32
}

record! {
    /// How the sweep stands.
    pub struct Sweep {
        /// The cost beyond which it stops.
        pub limit: u64,
        /// The cost of `best`.
        pub best_cost: u64,
        /// The steps that its unit has taken since it began.
        pub trail: Run,
        /// A rectangle round the cells that it has closed. Those up to a tile outside may be reached.
        pub bounds: Rect,
        pub origin: Tile,
        /// What it aims at.
        pub goal: Tile,
        /// The best end so far, and how far that falls short.
        pub best: Tile,
        pub best_gap: u32,
        /// The gap that no tile can beat.
        pub least_gap: u32,
        /// Whom it is for.
        pub unit: u32,
        /// The group field that it is for.
        pub slot: u32,
        pub frontier: u32,
        /// A [`Purpose`].
        pub purpose: u8,
        pub class: u8,
        pub size: u8,
        /// The cheapest weight when it began, which scales its estimates.
        pub weight: u8,
        /// Whether the frontier overflowed, so that running dry proves nothing.
        pub has_spilled: u8,
        /// Whether a way opened behind it, with the same effect.
        pub is_outdated: u8,
        pub unused: u16,
    }
}

impl Sweep {
    pub const fn walker(&self) -> Walker {
        Walker { class: self.class, size: self.size }
    }

    /// The cells that may be reached.
    pub fn area(&self, width: u16, height: u16) -> Rect {
        self.bounds.grown(1).intersection(Rect::new(0, 0, width, height))
    }

    /// The cells that will be read again.
    pub fn live_area(&self, grid: GridConfig) -> Rect {
        if self.purpose == Purpose::None as u8 { Rect::default() } else { self.area(grid.width, grid.height) }
    }

    /// The keys of the frontier that will be.
    pub const fn live_frontier(&self) -> u32 {
        if self.purpose == Purpose::None as u8 { 0 } else { self.frontier }
    }
}

/// The places of an area's rows among a map's cells.
pub fn rows(area: Rect, width: u16) -> impl Iterator<Item = Range<usize>> {
    let starts = (area.y..area.bottom()).map(move |y| usize::from(y) * usize::from(width) + usize::from(area.x));
    starts.map(move |start| start..start + usize::from(area.width))
}

/// The sweep and its memory.
pub struct Sweeper<'a> {
    pub sweep: &'a mut Sweep,
    pub cells: &'a mut [u16],
    pub frontier: &'a mut [u64],
}

impl Sweeper<'_> {
    /// Forgets the last sweep and starts from `origin`, whose estimate is `estimate`. Gives the work.
    pub fn begin(&mut self, map: Map<'_>, origin: Tile, walker: Walker, estimate: u32) -> u64 {
        let area = self.sweep.area(map.width(), map.height());
        rows(area, map.width()).for_each(|row| self.cells[row].fill(0));
        let weight = map.cheapest_weight(walker.class);
        *self.sweep = Sweep {
            limit: u64::MAX,
            trail: Run::EMPTY,
            bounds: Rect::square(origin, 1),
            origin,
            best: origin,
            best_gap: u32::MAX,
            frontier: 1,
            class: walker.class,
            size: walker.size,
            weight,
            ..bytemuck::Zeroable::zeroed()
        };
        self.cells[map.index(origin)] = REACHED;
        self.frontier[0] = key(u64::from(estimate) * u64::from(weight), origin);
        area_work(area)
    }

    /// Closes the most promising tile and gives it with its cost, or `None` if none is left.
    ///
    /// Costs are those of walking out from the origin if `OUTWARD`, and otherwise back to it. `estimate` must be
    /// consistent over ground of weight 1.
    #[inline]
    pub fn advance<const OUTWARD: bool>(
        &mut self,
        map: Map<'_>,
        estimate: impl Fn(Tile) -> u32,
        mut is_barred: impl FnMut(Tile, Direction) -> bool,
    ) -> Option<(Tile, u64)> {
        let (walker, weight) = (self.sweep.walker(), u64::from(self.sweep.weight));
        let mut heap = Heap::new(self.frontier, self.sweep.frontier as usize);
        self.sweep.frontier = 0;
        let (tile, rank) = loop {
            let key = heap.pop()?;
            let tile = Tile::new(key as u16 & COST, (key >> 14) as u16 & COST);
            if !is_closed(self.cells[map.index(tile)]) {
                break (tile, key >> TILE_BITS);
            }
        };
        let cost = rank.saturating_sub(u64::from(estimate(tile)) * weight);
        self.cells[map.index(tile)] = REACHED | CLOSED | cost as u16 & COST;
        self.sweep.bounds = self.sweep.bounds.union(Rect::square(tile, 1));
        for direction in Direction::each(map.moves(tile, walker)) {
            let next = tile.step(direction);
            let cell = &mut self.cells[map.index(next)];
            if is_closed(*cell) {
                continue;
            }
            let cost = cost + u64::from(step_cost(map, if OUTWARD { next } else { tile }, direction, walker));
            if (*cell == 0 || rise(*cell, cost as u16) < 0) && !is_barred(tile, direction) {
                match heap.push(key(cost + u64::from(estimate(next)) * weight, next)) {
                    Ok(()) => *cell = REACHED | cost as u16 & COST,
                    Err(_) => self.sweep.has_spilled = 1,
                }
            }
        }
        self.sweep.frontier = heap.len() as u32;
        Some((tile, cost))
    }
}

/// The step by which an outward sweep reached the closed `tile`: of equals, the one from nearest the origin.
pub fn step_into(
    sweep: &Sweep,
    cells: &[u16],
    map: Map<'_>,
    tile: Tile,
    is_barred: impl Fn(Tile, Direction) -> bool,
) -> Option<Direction> {
    let (walker, here) = (sweep.walker(), cells[map.index(tile)]);
    super::best_of(u8::MAX, |direction| {
        let before = Some(tile.step(direction.opposite())).filter(|&before| map.contains(before))?;
        let cell = Some(cells[map.index(before)]).filter(|&cell| is_closed(cell) && rise(here, cell) < 0)?;
        let excess = rise(here, cell) + step_cost(map, tile, direction, walker) as i32;
        let rank = (is_barred(before, direction), excess, before.gap(sweep.origin));
        (map.moves(before, walker) & direction.bit() != 0).then_some(rank)
    })
}

#[inline]
fn key(rank: u64, tile: Tile) -> u64 {
    rank.min(u64::MAX >> TILE_BITS) << TILE_BITS | u64::from(tile.y) << 14 | u64::from(tile.x)
}
