//! Map queries, against brute force and the `pathfinding` crate.

mod fields;
mod mazes;
mod regions;
mod sight;
mod stamps;
mod trips;

use std::collections::HashMap;

use fastrand::Rng;
use giveway::grid::{BARRED, Direction, Rules, Walker};
use giveway::{Goal, Grid, GridConfig, Rect, Tile};

use crate::model::{Model, all_rules};

/// A random map, somebody to walk it, and perhaps an extra cost for each tile.
struct World {
    model: Model,
    walker: Walker,
    extras: Option<Vec<u16>>,
}

/// Runs `check` on so many worlds under each move rule.
fn for_worlds(seed: u64, count: usize, mut check: impl FnMut(&mut Rng, &mut World)) {
    let rng = &mut Rng::with_seed(seed);
    for rules in all_rules() {
        for _ in 0..count {
            let (width, height) = [(3, 3), (8, 8), (24, 24), (40, 40), (200, 8), (8, 100)][rng.usize(..6)];
            let mut config = GridConfig::new(rng.u16(1..=width), rng.u16(1..=height)).with_rules(rules);
            if rng.bool() {
                config = config.with_terrain(rng.u16(2..6)).with_classes(rng.u8(1..=8));
            }
            let walker = Walker { class: rng.u8(..config.classes), size: [1, 1, 1, 2, 3, 4][rng.usize(..6)] };
            let extra = |rng: &mut Rng| [1, 5, 900, BARRED].get(rng.usize(..24)).copied().unwrap_or(0);
            let extras = (rng.u8(..3) == 0).then(|| (0..config.tiles()).map(|_| extra(rng)).collect());
            let model = Model::random(rng, config);
            check(rng, &mut World { model, walker, extras });
        }
    }
}

impl World {
    fn fits(&self, tile: Tile) -> bool {
        self.model.fits(tile, self.walker)
    }

    fn tiles(&self) -> impl Iterator<Item = Tile> + use<> {
        self.model.config.bounds().tiles()
    }

    /// Somewhere to start, which for a one-tile walker is sometimes in a wall.
    fn random_start(&self, rng: &mut Rng) -> Option<Tile> {
        let in_any_tile = self.walker.size == 1 && rng.u8(..6) == 0;
        if in_any_tile { Some(self.model.random_tile(rng)) } else { self.model.random_place(rng, self.walker) }
    }

    fn footprint(&self, tile: Tile) -> impl Iterator<Item = Tile> + use<> {
        Rect::square(tile, self.walker.size.into()).tiles()
    }

    fn extra(&self, tile: Tile) -> u16 {
        self.extras.as_ref().map_or(0, |extras| extras[self.model.index(tile)])
    }

    fn extra_under(&self, tile: Tile) -> u16 {
        self.footprint(tile).map(|tile| self.extra(tile)).max().unwrap()
    }

    /// Each legal step from `tile`, with its whole cost.
    fn steps(&self, tile: Tile) -> Vec<(Tile, u64)> {
        let step = |way| {
            let (cost, next) = (self.model.step(tile, way, self.walker)?, tile.step(way));
            let extra = Some(self.extra_under(next)).filter(|&extra| extra != BARRED)?;
            Some((next, cost + u64::from(extra) * u64::from(self.model.config.rules.straight())))
        };
        Direction::ALL.into_iter().filter_map(step).collect()
    }

    /// The cost of walking `tiles`, if every step is legal.
    fn walk(&self, tiles: &[Tile]) -> Option<u64> {
        tiles.windows(2).map(|pair| Some(self.steps(pair[0]).iter().find(|step| step.0 == pair[1])?.1)).sum()
    }
}

/// The least cost from any of `sources` to each tile.
fn costs_from(sources: &[Tile], steps: impl Fn(Tile) -> Vec<(Tile, u64)>) -> HashMap<Tile, u64> {
    let successors = |tile: &Option<Tile>| {
        let steps = tile.map_or_else(|| sources.iter().map(|&source| (source, 0)).collect(), &steps);
        steps.into_iter().map(|(tile, cost)| (Some(tile), cost))
    };
    let reached = pathfinding::prelude::dijkstra_all(&None, successors);
    reached.into_iter().map(|(tile, (_, cost))| (tile.unwrap(), cost)).collect()
}

/// A goal that owns its parts, with its meaning spelled out tile by tile.
struct Wish {
    sort: u8,
    tiles: Vec<Tile>,
    area: Rect,
    range: u16,
    accepts: Box<dyn Fn(Tile) -> bool>,
}

impl Wish {
    fn random(rng: &mut Rng, model: &Model) -> Self {
        let (sort, corner, lucky) = (rng.u8(..5), model.random_tile(rng), rng.u16(..37));
        let count = if sort == 0 { 1 } else { [0, 1, 2, 2, 3, 3, 5, 9, 70][rng.usize(..9)] };
        Self {
            sort,
            tiles: (0..count).map(|_| model.random_tile(rng)).collect(),
            area: Rect::new(corner.x, corner.y, rng.u16(1..4), rng.u16(1..4)).intersection(model.config.bounds()),
            range: [0, 1, 2, 3, 5, 11, u16::MAX][rng.usize(..7)],
            accepts: Box::new(move |tile| (tile.x + 5 * tile.y) % 37 == lucky),
        }
    }

    fn goal(&self) -> Goal<'_> {
        match self.sort {
            0 => self.tiles[0].into(),
            1 => (&self.tiles).into(),
            2 => Goal::Within { target: self.area, range: self.range },
            3 => Goal::Beside(self.area),
            _ => Goal::Where(&self.accepts),
        }
    }

    /// The square of the distance from the walker on `tile`, if the goal has a place.
    fn gap(&self, world: &World, tile: Tile) -> Option<u64> {
        let gap = |a: Tile, b: Tile| u64::from(a.x.abs_diff(b.x)).pow(2) + u64::from(a.y.abs_diff(b.y)).pow(2);
        match self.sort {
            0 | 1 => self.tiles.iter().map(|&goal| gap(tile, goal)).min(),
            2 | 3 => world.footprint(tile).flat_map(|under| self.area.tiles().map(move |to| gap(under, to))).min(),
            _ => None,
        }
    }

    fn is_met(&self, world: &World, tile: Tile) -> bool {
        world.fits(tile)
            && match (self.sort, self.gap(world, tile)) {
                (0 | 1, gap) => gap == Some(0),
                (2, gap) => gap <= Some(u64::from(self.range).pow(2)),
                (3, gap) => gap == Some(1) || (gap == Some(2) && world.model.config.rules.diagonals),
                _ => (self.accepts)(tile),
            }
    }
}

/// A map of `#` walls, `=` terrain of kind 1, and floor.
fn drawn(rules: Rules, rows: &[&str]) -> Grid<Vec<u64>> {
    let config = GridConfig::new(rows[0].len() as u16, rows.len() as u16).with_rules(rules).with_terrain(2);
    let symbol = |tile: Tile| rows[usize::from(tile.y)].as_bytes()[usize::from(tile.x)];
    let mut grid = Grid::new(config).unwrap();
    grid.set_walls_with(config.bounds(), |tile| symbol(tile) == b'#').unwrap();
    grid.set_terrain_with(config.bounds(), |tile| u8::from(symbol(tile) == b'=')).unwrap();
    grid
}
