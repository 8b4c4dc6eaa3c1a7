//! Maps of several sorts, each the same on every run, and queries on them.

use std::path::Path;

use fastrand::Rng;
use giveway::grid::{Regions, Rules, Walker};
use giveway::{Grid, Tile};
use giveway_cli::{Map, scenario};

/// A map, and pairs of tiles that a path joins.
pub struct Course {
    /// What the benchmarks call it.
    pub name: String,
    /// The ground.
    pub map: Map,
    /// Starts and goals.
    pub queries: Vec<(Tile, Tile)>,
}

impl Course {
    /// A square map of one of the sorts below, with `count` random queries.
    pub fn generate(sort: &str, draw: fn(u16) -> Map, side: u16, count: usize) -> Self {
        let (map, mut rng) = (draw(side), Rng::with_seed(1));
        let mut tile = || Tile::new(rng.u16(..side), rng.u16(..side));
        let pairs = std::iter::repeat_with(|| (tile(), tile()));
        let queries = solvable(&map, pairs).take(count).collect();
        Self { name: format!("{sort} {side}"), map, queries }
    }

    /// Each `NAME.map` of a folder that has a `NAME.map.scen`, with an even sample of about `count` of its queries.
    pub fn read_folder(folder: &Path, count: usize) -> giveway_cli::Result<Vec<Self>> {
        let mut scenarios =
            std::fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
        scenarios.retain(|path| path.to_string_lossy().ends_with(".map.scen"));
        scenarios.sort();
        let read = |path: &Path| {
            let map = Map::read(&path.with_extension(""))?;
            let rows = scenario::read(path, &map)?;
            let sample = rows.iter().step_by(rows.len().div_ceil(count).max(1)).map(|row| (row.start, row.goal));
            let queries = solvable(&map, sample).collect();
            Ok(Self { name: path.file_stem().unwrap_or_default().display().to_string(), map, queries })
        };
        scenarios.iter().map(|path| read(path)).collect()
    }

    /// The map as the library holds it, with its index built if it is `indexed`.
    pub fn grid(&self, rules: Rules, indexed: bool) -> Grid<Vec<u64>> {
        let config = self.map.config(rules);
        let mut grid = self.map.to_grid(if indexed { config.with_index() } else { config }).unwrap();
        grid.update_index(u64::MAX);
        grid
    }
}

/// Diagonals that cut no corner join no more tiles than straight steps do, so these pairs suit both sets of rules.
fn solvable<I: Iterator<Item = (Tile, Tile)>>(map: &Map, pairs: I) -> impl Iterator<Item = (Tile, Tile)> + use<I> {
    let grid = map.to_grid(map.config(Rules::FOUR_WAY).compact()).unwrap();
    let regions = Regions::<Vec<u64>>::of(grid.map(), Walker::DEFAULT).unwrap();
    pairs.filter(move |&(start, goal)| {
        let region = |tile| regions.region(grid.map(), tile);
        region(start).is_some() && region(start) == region(goal)
    })
}

/// Rooms of 15 x 15, with a door in most walls.
pub fn rooms(side: u16) -> Map {
    let door =
        |x: u16, y: u16, wall: u64| Rng::with_seed(u64::from(x / 16) << 32 | u64::from(y / 16) << 1 | wall).u16(..19);
    Map::from_fn(side, side, |Tile { x, y }| match (x % 16, y % 16) {
        (15, 15) => None,
        (15, along) => (along == door(x, y, 0)).then_some(1),
        (along, 15) => (along == door(x, y, 1)).then_some(1),
        _ => Some(1),
    })
}

/// Open ground among rounded rocks.
pub fn caves(side: u16) -> Map {
    Map::from_fn(side, side, |tile| (0.7 * hills(tile, 32) + 0.3 * hills(tile, 8) < 0.58).then_some(1))
}

/// A wall on one tile in five.
pub fn scatter(side: u16) -> Map {
    let mut rng = Rng::with_seed(2);
    Map::from_fn(side, side, |_| (rng.u8(..5) > 0).then_some(1))
}

/// Corridors one tile wide, with one way between any two tiles.
pub fn maze(side: u16) -> Map {
    let (mut map, mut rng) = (Map::from_fn(side, side, |_| None), Rng::with_seed(3));
    let mut trail = vec![Tile::new(0, 0)];
    while let Some(&Tile { x, y }) = trail.last() {
        map.set_weight(Tile::new(x, y), Some(1));
        let mut cells = [(x + 2, y), (x, y + 2), (x.wrapping_sub(2), y), (x, y.wrapping_sub(2))].map(Tile::from);
        rng.shuffle(&mut cells);
        match cells.into_iter().find(|&cell| cell.x < side && cell.y < side && map.weight(cell).is_none()) {
            Some(cell) => {
                map.set_weight(Tile::new(x.midpoint(cell.x), y.midpoint(cell.y)), Some(1));
                trail.push(cell);
            }
            None => _ = trail.pop(),
        }
    }
    map
}

/// No walls, and weights of 1, 2, 4 and 8 in large patches.
pub fn patches(side: u16) -> Map {
    Map::from_fn(side, side, |tile| Some(1 << [0.45, 0.6, 0.75].partition_point(|&level| level < hills(tile, 64))))
}

/// No walls, and a weight from 1 to 9 for each tile.
pub fn speckles(side: u16) -> Map {
    let mut rng = Rng::with_seed(4);
    Map::from_fn(side, side, |_| Some(rng.u8(1..=9)))
}

/// A height from 0 to 1, sloping evenly between random ones that are `spacing` tiles apart.
fn hills(tile: Tile, spacing: u16) -> f32 {
    let post = |dx: u16, dy: u16| {
        Rng::with_seed(
            u64::from(tile.x / spacing + dx) << 32 | u64::from(tile.y / spacing + dy) << 16 | u64::from(spacing),
        )
        .f32()
    };
    let between = |near: f32, far: f32, at: u16| near + (far - near) * f32::from(at % spacing) / f32::from(spacing);
    between(between(post(0, 0), post(1, 0), tile.x), between(post(0, 1), post(1, 1), tile.x), tile.y)
}
