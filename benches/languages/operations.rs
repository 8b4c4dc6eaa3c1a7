//! Times each operation on a town of the side that its argument gives, as `operations.c` does from C.
//!
//! It prints a line for each: the name, a checksum that the two must agree on, and the nanoseconds of a call in the best
//! pass. A second argument picks the operations whose names hold it.

use std::hint::black_box;
use std::time::{Duration, Instant};

use giveway::graph::{Edge, Graph, GraphConfig};
use giveway::grid::maze::{Heading, Maze, MazeConfig, Pose, Unknown, Wall};
use giveway::grid::{MoveTo, Regions, RegionsConfig, Walker};
use giveway::search::{Algorithm, DenseSolver};
use giveway::{Crowd, CrowdConfig, Error, Field, Finder, Flood, Goal, Grid, GridConfig, Map, Order, Path, Query};
use giveway::{Rect, Status, Tile, Trip, UnitDef};
use giveway_benches::Dice;

type Result<T = ()> = std::result::Result<T, Error>;

/// The calls in a pass of an operation that stays in one place.
const MANY: usize = 256;
const WALKER: Walker = Walker::DEFAULT;
const CUT_OFF: Tile = Tile::new(0, 0);

/// Buildings on about a fifth of the ground, and walls that cut off the top left tile.
struct Town {
    config: GridConfig,
    walls: Vec<u8>,
    grid: Grid<Vec<u64>>,
    /// Tiles of the main region, and for each another under 12 tiles away.
    places: Vec<Tile>,
    near: Vec<Tile>,
    /// The calls in a pass of an operation that crosses the map.
    few: usize,
    filter: String,
}

impl Town {
    fn new(side: u16, filter: String) -> Result<Self> {
        let (config, mut dice, most) = (GridConfig::new(side, side), Dice(1), if side > 16 { 12 } else { 2 });
        let mut grid = Grid::<Vec<u64>>::new(config)?;
        for _ in 0..config.tiles() / usize::from(most + 1).pow(2) {
            let (corner, size) = (dice.tile(side - most), dice.tile(most));
            grid.set_wall_rect(Rect::new(corner.x, corner.y, size.x + 1, size.y + 1), true)?;
        }
        grid.set_wall_rect(Rect::square(CUT_OFF, 2), true)?;
        grid.set_wall(CUT_OFF, false)?;

        let (map, regions) = (grid.map(), Regions::<Vec<u64>>::of(grid.map(), WALKER)?);
        let (mut places, mut near) = (Vec::new(), Vec::new());
        while places.len() < 2 * MANY {
            let (place, offset) = (dice.tile(side), dice.tile(12.min(side / 2)));
            let other = Tile::new(place.x + offset.x, place.y + offset.y);
            let is_main = |tile| regions.connects(map, tile, Tile::new(side - 1, side - 1)) == Some(true);
            if is_main(place) && is_main(other) {
                places.push(place);
                near.push(other);
            }
        }
        let walls = config.bounds().tiles().map(|tile| map.is_wall(tile).into()).collect();
        Ok(Self { config, walls, grid, places, near, few: (8192 / usize::from(side)).min(MANY), filter })
    }

    /// Repeats a pass of `calls` calls for a twentieth of a second, and at least twice.
    fn time(&self, name: &str, calls: usize, mut call: impl FnMut(usize) -> Result<u64>) -> Result {
        if !name.contains(&self.filter) {
            return Ok(());
        }
        let (began, mut passes) = (Instant::now(), Vec::new());
        while passes.len() < 2 || began.elapsed() < Duration::from_millis(50) {
            let clock = Instant::now();
            let sum = (0..calls).map(|number| call(black_box(number))).sum::<Result<u64>>()?;
            passes.push((clock.elapsed(), sum));
        }
        let best = passes.iter().map(|pass| pass.0.as_nanos() as f64).fold(f64::MAX, f64::min);
        println!("{name}\t{}\t{:.1}", passes[0].1, best / calls as f64);
        Ok(())
    }

    fn load<'a>(&self, config: GridConfig, block: &'a mut [u64]) -> Result<Grid<&'a mut [u64]>> {
        let mut grid = Grid::new_in(config, block)?;
        grid.set_walls_with(config.bounds(), |tile| self.walls[self.index(tile)] != 0)?;
        Ok(grid)
    }

    fn index(&self, tile: Tile) -> usize {
        usize::from(tile.y) * usize::from(self.config.width) + usize::from(tile.x)
    }

    fn edits(&self) -> Result {
        let (config, places) = (self.config, &self.places);
        let mut block = vec![0; config.with_terrain(3).words()];
        self.time("load walls", 1, |_| Ok(self.load(config, &mut block)?.map().version()))?;
        let mut grid = self.load(config, &mut block)?;
        self.time("one wall", MANY, |i| grid.set_wall(places[i / 2], i % 2 == 0).map(|()| 0))?;
        let square = |i: usize| Rect::square(places[i / 2], 8).intersection(config.bounds());
        self.time("8 x 8 walls", MANY, |i| grid.set_wall_rect(square(i), i % 2 == 0).map(|()| 0))?;

        let mut grid = Grid::new_in(config.with_terrain(3), &mut block[..])?;
        let kinds = [1, 2].map(|kind| self.walls.iter().map(|wall| wall * kind).collect::<Vec<_>>());
        self.time("load terrain", 2, |i| {
            grid.set_terrain_with(config.bounds(), |tile| kinds[i][self.index(tile)]).map(|()| 0)
        })?;
        self.time("one terrain", MANY, |i| grid.set_terrain(places[i / 2], (1 - i % 2) as u8).map(|()| 0))?;
        self.time("ban", 2, |i| if i == 0 { grid.ban(0, 2) } else { grid.set_weight(0, 2, 2) }.map(|()| 0))
    }

    fn paths(&self) -> Result {
        let (map, places, near, few) = (self.grid.map(), &self.places, &self.near, self.few);
        let (mut finder, regions) = (Finder::<Vec<u64>>::for_map(map)?, Regions::<Vec<u64>>::of(map, WALKER)?);
        self.time("new finder", 1, |_| Ok(black_box(Finder::<Vec<u64>>::for_map(map)?).work()))?;
        let far = |i: usize| Query::new(places[i], places[i + 1]);
        let mut find = |map: Map<'_>, query| finder.find(map, query).map(|_| finder.path().cost());
        self.time("near path", MANY, |i| find(map, Query::new(places[i], near[i])))?;
        self.time("far path", few, |i| find(map, far(i)))?;
        self.time("tile by tile", few, |i| find(map, far(i).tile_by_tile()))?;
        let large = |i: usize| {
            let inside = |tile: Tile| Tile::new(tile.x.min(map.width() - 2), tile.y.min(map.height() - 2));
            Query::new(inside(places[i]), inside(places[i + 1])).with_walker(Walker { size: 2, ..WALKER })
        };
        self.time("large walker", few, |i| find(map, large(i)))?;

        let mut block = vec![0; self.config.with_index().words()];
        let mut indexed = self.load(self.config.with_index(), &mut block)?;
        self.time("index", 1, |_| {
            indexed.discard_index();
            Ok(indexed.update_index(u64::MAX).into())
        })?;
        self.time("indexed path", few, |i| {
            indexed.update_index(u64::MAX);
            find(indexed.map(), far(i))
        })?;
        self.time("delegate", few, |i| {
            finder.find_with(map, places[i], WALKER, &MoveTo::new(map, places[i + 1], WALKER))?;
            Ok(finder.path().cost())
        })?;

        let mut route = |trip: Trip<'_>| finder.route(map, trip).map(|_| finder.path().cost());
        let is_post = |tile: Tile| tile.x % 64 == 7 && tile.y % 64 < 8;
        let danger = |tile: Tile| u16::from((tile.x / 4 + tile.y / 4).is_multiple_of(5));
        self.time("any of 4", few, |i| route(Trip::new(places[i], &places[i + 1..][..4])))?;
        self.time("any of 256", few, |i| route(Trip::new(places[i], &places[MANY..])))?;
        self.time("within 3", few, |i| route(Trip::new(places[i], Goal::within(places[i + 1], 3))))?;
        self.time("beside", few, |i| route(Trip::new(places[i], Goal::beside(places[i + 1]))))?;
        self.time("predicate", MANY, |i| route(Trip::new(places[i], Goal::Where(&is_post))))?;
        self.time("extra cost", few, |i| route(Trip::new(places[i], places[i + 1]).with_extra_cost(&danger)))?;
        self.time("unreachable", 1, |i| route(Trip::new(places[i], CUT_OFF)))?;
        self.time("unreachable by regions", MANY, |i| route(Trip::new(places[i], CUT_OFF).with_regions(&regions)))?;
        self.time("nearest", 1, |i| route(Trip::new(places[i], CUT_OFF).or_nearest()))?;

        finder.find(map, far(0))?;
        let path = Path::new(finder.path().turns(), 0);
        self.time("smooth", few, |_| Ok(path.smoothed(map, WALKER).count() as u64))?;
        self.time("sight", MANY, |i| Ok(map.has_sight(places[i], near[i]).into()))
    }

    fn areas(&self) -> Result {
        let (map, places, config) = (self.grid.map(), &self.places, RegionsConfig::new(self.config, WALKER));
        let mut block = vec![0; config.words()];
        self.time("regions", 1, |_| Ok(Regions::new_in(config, &mut block[..])?.repair(map, u64::MAX)?.into()))?;
        let mut field = Field::<Vec<u64>>::of(map, Flood::toward(CUT_OFF))?;
        let mut fill = |flood, tile| field.fill(map, flood).map(|_| field.cost(tile).unwrap_or(0));
        self.time("field", 1, |i| fill(Flood::toward(places[i]), places[i + 1]))?;
        self.time("range 8", MANY, |i| fill(Flood::out_of(places[i]).within(map.cost_of(8)), self.near[i]))
    }

    /// The town as a graph, with an edge between each two floor tiles side by side.
    fn graphs(&self) -> Result {
        let (map, mut edges) = (self.grid.map(), Vec::new());
        let node = |tile| self.index(tile) as u32;
        for from in self.config.bounds().tiles().filter(|&tile| !map.is_wall(tile)) {
            let ends = [Tile::new(from.x + 1, from.y), Tile::new(from.x, from.y + 1)].into_iter();
            edges.extend(ends.filter(|&to| !map.is_wall(to)).map(|to| Edge::from((node(from), node(to), 1.0))));
        }
        let config = GraphConfig::undirected(self.config.tiles() as u32, edges.len() as u32).with_positions();
        let mut graph = Graph::<f64, Vec<u64>>::new(config)?;
        let side = u32::from(self.config.width);
        graph.set_positions((0..config.nodes).map(|node| [(node % side) as f32, (node / side) as f32, 0.0]))?;
        graph.set_edges(edges.iter().copied())?;
        self.time("load graph", 1, |_| graph.set_edges(edges.iter().copied()).map(|()| 0))?;

        let mut solver = DenseSolver::<f64, Vec<u64>>::new(config.nodes)?;
        for (name, algorithm, goals, calls) in [
            ("depth-first", Algorithm::DepthFirst, &self.places[1..], self.few),
            ("breadth-first", Algorithm::BreadthFirst, &self.places[1..], self.few),
            ("uniform cost", Algorithm::UniformCost, &self.places[1..], self.few),
            ("greedy", Algorithm::Greedy, &self.places[1..], self.few),
            ("A*", Algorithm::AStar, &self.places[1..], self.few),
            ("weighted A*", Algorithm::WeightedAStar(150), &self.places[1..], self.few),
            ("near A*", Algorithm::AStar, &self.near, MANY),
            ("near depth-limited", Algorithm::DepthLimited(6), &self.near, MANY),
            ("near iterative deepening", Algorithm::IterativeDeepening, &self.near, MANY),
            ("near IDA*", Algorithm::IdaStar, &self.near, MANY),
        ] {
            self.time(name, calls, |i| {
                let trip = graph.network().trip(node(self.places[i]), node(goals[i]))?;
                solver.begin(algorithm, &trip, node(self.places[i]));
                solver.resume(&trip, if calls == MANY { 1000 } else { u64::MAX });
                Ok(solver.expansions())
            })?;
        }
        Ok(())
    }

    /// Each cell opens to the north or to the east, which joins them all.
    fn maze(&self) -> Result {
        let (side, mut dice) = (self.config.width.min(64), Dice(1));
        let mut maze = Maze::<Vec<u64>>::new(MazeConfig::new(side as u8, side as u8).with_costs(2, 3, 5))?;
        for cell in Rect::new(0, 1, side - 1, side - 1).tiles() {
            maze.set_wall(cell, Heading::from_index(dice.roll(2) as u8), Wall::Present)?;
        }
        let (robot, goal) = (Pose::new(Tile::new(0, side - 1), Heading::North), Rect::new(side / 2, side / 2, 2, 2));
        self.time("maze", self.few, |_| Ok((maze.plan(robot, goal, Unknown::Open)? == Status::Found).into()))
    }

    /// Twice as many units as the side has tiles.
    fn crowd(&self) -> Result {
        let (mut grid, side, mut dice) = (self.grid.clone(), self.config.width, Dice(1));
        let mut crowd = Crowd::<Vec<u64>>::new(CrowdConfig::new(self.config, 2 * u32::from(side)))?;
        let add = || crowd.add(grid.map(), UnitDef::at(dice.tile(side))).ok();
        let units: Vec<_> = std::iter::repeat_with(add).flatten().take(2 * usize::from(side)).collect();
        self.time("parked tick", MANY, |_| crowd.step(grid.map()).map(|_| 0))?;
        let (goal, count) = (|i: usize| Order::GoTo(self.places[i % MANY]), units.len());
        self.time("order", 2 * count, |i| crowd.order(units[i / 2], goal(i)).map(|()| 0))?;
        self.time("group order", 2, |i| crowd.order_all(&units, goal(i)).map(|()| 0))?;
        (0..3).try_for_each(|_| crowd.step(grid.map()).map(drop))?;

        let mut bytes = vec![0; crowd.checkpoint_len(grid.map())?];
        crowd.checkpoint(grid.map(), &mut bytes)?;
        self.time("checkpoint", 1, |_| Ok(crowd.checkpoint(grid.map(), &mut bytes)? as u64))?;
        self.time("restore", 1, |_| crowd.restore(&mut grid, &bytes).map(|()| 0))?;
        let mut bytes = vec![0; crowd.save_len(grid.map())?];
        crowd.save(grid.map(), &mut bytes)?;
        self.time("save", 1, |_| Ok(crowd.save(grid.map(), &mut bytes)? as u64))?;
        let mut block = vec![0; self.config.words()];
        self.time("load save", 1, |_| crowd.load(&mut Grid::new_in(self.config, &mut block[..])?, &bytes).map(|()| 0))
    }
}

fn main() -> Result {
    let mut arguments = std::env::args().skip(1);
    let side = arguments.next().and_then(|side| side.parse().ok()).filter(|side| (8..=8192).contains(side));
    let town = Town::new(side.expect("a side from 8 to 8192"), arguments.next().unwrap_or_default())?;
    [Town::edits, Town::paths, Town::areas, Town::graphs, Town::maze, Town::crowd]
        .iter()
        .try_for_each(|part| part(&town))
}
