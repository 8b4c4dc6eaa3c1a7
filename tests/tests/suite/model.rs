//! Random maps, kept twice: as a [`Grid`], and in plain vectors with the move rules spelled out and a plain Dijkstra.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fastrand::Rng;
use giveway::grid::{Corners, DiagonalCost, Direction, Path, Rules, Walker};
use giveway::{Grid, GridConfig, Rect, Tile};
use giveway_tests::forge;

/// Every combination of the move rules.
pub fn all_rules() -> impl Iterator<Item = Rules> {
    let corners = [Corners::NeverCut, Corners::CutOne, Corners::CutAny].map(|rule| Rules::EIGHT_WAY.with_corners(rule));
    let costs = [DiagonalCost::Sqrt2, DiagonalCost::OneAndAHalf];
    corners.into_iter().chain([Rules::FOUR_WAY]).flat_map(move |rules| costs.map(|cost| rules.with_diagonal_cost(cost)))
}

/// A block that holds anything but zeroes: noise, or small numbers that look like indices.
pub fn dirty_block(rng: &mut Rng, words: usize) -> Vec<u64> {
    let mask = if rng.bool() { u64::MAX } else { 0x0000_0007_0000_0007 };
    (0..words).map(|_| rng.u64(..) & mask).collect()
}

pub struct Model {
    pub grid: Grid<Vec<u64>>,
    pub config: GridConfig,
    walls: Vec<bool>,
    kinds: Vec<u8>,
    /// By class, then kind. `None` is a ban.
    weights: Vec<Vec<Option<u8>>>,
}

impl Model {
    /// Open floor, whose version is about to wrap.
    pub fn new(rng: &mut Rng, config: GridConfig) -> Self {
        let weights = (0..config.terrain_kinds).map(|kind| Some(kind.max(1) as u8)).collect();
        let grid = Grid::new_in(config, dirty_block(rng, config.words())).unwrap();
        Self {
            grid: forge::near_wrap(&grid, config.tiles() as u64 % 50),
            config,
            walls: vec![false; config.tiles()],
            kinds: vec![0; config.tiles()],
            weights: vec![weights; config.classes.into()],
        }
    }

    /// Scattered walls, blocks and long thin walls, with patches of terrain, weights and bans if it has terrain.
    pub fn random(rng: &mut Rng, config: GridConfig) -> Self {
        let mut model = Self::new(rng, config);
        let percent = [0, 0, 1, 5, 15, 30, 45][rng.usize(..7)];
        model.walls.fill_with(|| rng.u8(..100) < percent);
        let (walls, width) = (&model.walls, usize::from(config.width));
        let is_wall = |tile: Tile| walls[usize::from(tile.y) * width + usize::from(tile.x)];
        model.grid.set_walls_with(config.bounds(), is_wall).unwrap();
        (0..rng.u8(..40)).for_each(|_| model.edit(rng));
        model
    }

    /// One edit of any sort, which may change nothing.
    pub fn edit(&mut self, rng: &mut Rng) {
        let corner = self.random_tile(rng);
        let (width, height) = [(1, 1), (1, 1), (6, 6), (1, 80), (80, 1), (12, 12)][rng.usize(..6)];
        let area = Rect::new(corner.x, corner.y, rng.u16(1..=width), rng.u16(1..=height));
        let area = area.intersection(self.config.bounds());
        let (class, kind) = (rng.u8(..self.config.classes), rng.u16(..self.config.terrain_kinds) as u8);
        match rng.u8(..if self.config.terrain_kinds > 1 { 20 } else { 10 }) {
            0..6 => self.set_walls(area, true),
            6..10 => self.set_walls(area, false),
            10..17 => {
                self.grid.set_terrain_rect(area, kind).unwrap();
                for tile in area.tiles() {
                    let index = self.index(tile);
                    self.kinds[index] = kind;
                }
            }
            17..19 => {
                let weight = [1, 2, 3, 7, 255][rng.usize(..5)];
                self.grid.set_weight(class, kind, weight).unwrap();
                self.weights[usize::from(class)][usize::from(kind)] = Some(weight);
            }
            _ if kind > 0 => {
                self.grid.ban(class, kind).unwrap();
                self.weights[usize::from(class)][usize::from(kind)] = None;
            }
            _ => {}
        }
    }

    pub fn set_walls(&mut self, area: Rect, wall: bool) {
        self.grid.set_wall_rect(area, wall).unwrap();
        for tile in area.tiles() {
            let index = self.index(tile);
            self.walls[index] = wall;
        }
    }

    pub fn random_tile(&self, rng: &mut Rng) -> Tile {
        Tile::new(rng.u16(..self.config.width), rng.u16(..self.config.height))
    }

    /// A tile where `walker` fits, if one turns up soon.
    pub fn random_place(&self, rng: &mut Rng, walker: Walker) -> Option<Tile> {
        (0..50).map(|_| self.random_tile(rng)).find(|&tile| self.fits(tile, walker))
    }

    pub fn index(&self, tile: Tile) -> usize {
        usize::from(tile.y) * usize::from(self.config.width) + usize::from(tile.x)
    }

    /// The weight of a tile, if it is open to `class`.
    fn weight(&self, tile: Tile, class: u8) -> Option<u8> {
        let index = Some(tile).filter(|&tile| self.config.bounds().contains(tile)).map(|tile| self.index(tile))?;
        self.weights[usize::from(class)][usize::from(self.kinds[index])].filter(|_| !self.walls[index])
    }

    /// The greatest weight under `walker`, if it fits.
    pub fn weight_under(&self, tile: Tile, walker: Walker) -> Option<u8> {
        let mut greatest = self.weight(tile, walker.class)?;
        for tile in Rect::square(tile, walker.size.into()).tiles() {
            greatest = greatest.max(self.weight(tile, walker.class)?);
        }
        Some(greatest)
    }

    pub fn fits(&self, tile: Tile, walker: Walker) -> bool {
        self.weight_under(tile, walker).is_some()
    }

    /// The cost of a step, if it is legal. A large walker must fit where it starts.
    pub fn step(&self, from: Tile, direction: Direction, walker: Walker) -> Option<u64> {
        let (to, rules) = (from.step(direction), self.config.rules);
        let weight = u64::from(self.weight_under(to, walker)?);
        if from.x == to.x || from.y == to.y {
            return Some(weight * u64::from(rules.straight()));
        }
        let beside = [Tile::new(from.x, to.y), Tile::new(to.x, from.y)];
        let needed = match rules.corners {
            Corners::NeverCut => 2,
            Corners::CutOne => 1,
            Corners::CutAny => 0,
        };
        let open = beside.iter().filter(|&&tile| self.fits(tile, walker)).count();
        (rules.diagonals && open >= needed).then(|| weight * u64::from(rules.diagonal()))
    }

    /// The least cost from `start` to each tile, by [`index`](Self::index).
    pub fn dijkstra(&self, start: Tile, walker: Walker) -> Vec<Option<u64>> {
        let mut costs = vec![None; self.config.tiles()];
        let mut queue = BinaryHeap::from([Reverse((0, start))]);
        while let Some(Reverse((cost, tile))) = queue.pop() {
            if costs[self.index(tile)].is_none() {
                costs[self.index(tile)] = Some(cost);
                let step = |way| Some(Reverse((cost + self.step(tile, way, walker)?, tile.step(way))));
                queue.extend(Direction::ALL.into_iter().filter_map(step));
            }
        }
        costs
    }

    /// Checks that `path` joins the two tiles by legal steps which add up to its cost, and turns at each turn.
    #[track_caller]
    pub fn check_path(&self, path: Path<'_>, start: Tile, goal: Tile, walker: Walker) {
        let tiles: Vec<Tile> = path.tiles().collect();
        assert_eq!((tiles.first(), tiles.last()), (Some(&start), Some(&goal)));
        assert_eq!(tiles.len(), path.steps() + 1);
        let ways: Vec<Direction> = tiles.windows(2).map(|pair| pair[0].direction_to(pair[1]).unwrap()).collect();
        let costs = tiles.iter().zip(&ways).map(|(&tile, &way)| self.step(tile, way, walker));
        assert_eq!(costs.sum::<Option<u64>>(), Some(path.cost()), "{path:?}");
        assert_eq!(path.turns().len(), ways.chunk_by(|one, other| one == other).count() + 1, "{path:?}");
    }
}
