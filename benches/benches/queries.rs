//! Each map query on a tiny map and a large one.
//!
//! An iteration answers the next of 64 fixed random queries. Where the `pathfinding` crate has the same operation, it
//! runs on the same map, reading its moves from a table built outside the timing.

use std::hint::black_box;
use std::time::Duration;

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, criterion_group, criterion_main};
use fastrand::Rng;
use giveway::grid::maze::{Heading, Maze, MazeConfig, Pose, Unknown, Wall};
use giveway::grid::{Direction, Regions, RegionsConfig, Rules, Walker};
use giveway::{Field, Finder, Flood, Goal, Grid, GridConfig, Map, Path, Rect, Tile, Trip};
use pathfinding::prelude::{astar, dijkstra_all, dijkstra_reach};

const QUERIES: usize = 64;
const WALKER: Walker = Walker::DEFAULT;

/// A town: about a fifth is buildings, and a wall shuts off the corner at the top left.
struct Town {
    grid: Grid<Vec<u64>>,
    /// Tiles of the main region.
    places: Vec<Tile>,
    walls: Vec<Tile>,
}

impl Town {
    fn new(config: GridConfig) -> Self {
        let (side, mut rng, mut grid) = (config.width, Rng::with_seed(1), Grid::<Vec<u64>>::new(config).unwrap());
        let most = if side > 16 { 12 } else { 2 };
        let mut plot = |most| Rect::new(rng.u16(..side), rng.u16(..side), rng.u16(1..=most), rng.u16(1..=most));
        for count in 0..config.tiles() / usize::from(most + 1).pow(2) {
            grid.set_wall_rect(plot(most).intersection(config.bounds()), true).unwrap();
            grid.set_terrain_rect(
                plot(2 * most).intersection(config.bounds()),
                (count as u16 % config.terrain_kinds) as u8,
            )
            .unwrap();
        }
        grid.set_wall_rect(Rect::new(0, 0, side / 8 + 1, side / 8 + 1), true).unwrap();
        grid.set_wall_rect(Rect::new(0, 0, side / 8, side / 8), false).unwrap();

        let (map, mut tiles) = (grid.map(), config.bounds().tiles().collect::<Vec<_>>());
        rng.shuffle(&mut tiles);
        let regions = Regions::<Vec<u64>>::of(map, WALKER).unwrap();
        let size = |region| tiles.iter().filter(|&&tile| regions.region(map, tile) == Some(region)).count();
        let main = (0..regions.count(map).unwrap()).max_by_key(|&region| size(region));
        let places =
            tiles.iter().copied().filter(|&tile| regions.region(map, tile) == main).cycle().take(4 * QUERIES).collect();
        let walls = tiles.iter().copied().filter(|&tile| map.is_wall(tile)).cycle().take(QUERIES).collect();
        Self { grid, places, walls }
    }
}

/// Times `answer` on each query's number in turn.
fn each<T>(group: &mut BenchmarkGroup<'_, WallTime>, name: &str, mut answer: impl FnMut(usize) -> T) {
    let mut queries = (0..QUERIES).cycle();
    group.bench_function(name, |bencher| bencher.iter(|| answer(black_box(queries.next().unwrap()))));
}

/// The steps from each tile, for the `pathfinding` crate.
fn step_table(map: Map<'_>) -> Vec<Vec<(u32, u32)>> {
    let step = |tile: Tile, way| (map.index(tile.step(way)) as u32, map.step_cost(tile, way, WALKER));
    let steps = |tile| Direction::each(map.moves(tile, WALKER)).map(|way| step(tile, way)).collect();
    map.config().bounds().tiles().map(steps).collect()
}

fn trips(group: &mut BenchmarkGroup<'_, WallTime>, Town { grid, places, walls }: &Town) {
    let (map, cut_off) = (grid.map(), Tile::new(0, 0));
    let (mut finder, regions) =
        (Finder::<Vec<u64>>::for_map(map).unwrap(), Regions::<Vec<u64>>::of(map, WALKER).unwrap());
    let goals = |query: usize| &places[QUERIES + query..][..4];
    let mut route = |trip: Trip<'_>| finder.route(map, trip).unwrap();
    each(group, "tile", |query| route(Trip::new(places[query], goals(query)[0])));
    each(group, "any of 4", |query| route(Trip::new(places[query], goals(query))));
    each(group, "any of 128", |query| route(Trip::new(places[query], &places[2 * QUERIES..])));
    each(group, "within 5", |query| route(Trip::new(places[query], Goal::within(goals(query)[0], 5))));
    each(group, "beside", |query| route(Trip::new(places[query], Goal::beside(goals(query)[0]))));
    each(group, "predicate", |query| {
        route(Trip::new(places[query], Goal::Where(&|tile| tile.x % 64 == 9 && tile.y % 64 < 9)))
    });
    let danger = |tile: Tile| u16::from((tile.x / 4 + tile.y / 4).is_multiple_of(5));
    each(group, "extra cost", |query| route(Trip::new(places[query], goals(query)[0]).with_extra_cost(&danger)));
    each(group, "unreachable", |query| route(Trip::new(places[query], cut_off)));
    each(group, "unreachable, regions", |query| route(Trip::new(places[query], cut_off).with_regions(&regions)));
    each(group, "nearest to wall", |query| route(Trip::new(places[query], walls[query]).or_nearest()));
    each(group, "nearest", |query| route(Trip::new(places[query], cut_off).or_nearest()));
    each(group, "nearest, regions", |query| {
        route(Trip::new(places[query], cut_off).or_nearest().with_regions(&regions))
    });

    let (table, tiles) = (step_table(map), map.config().bounds().tiles().collect::<Vec<_>>());
    each(group, "any of 4, pathfinding", |query| {
        let guess =
            |&at: &u32| goals(query).iter().map(|&to| map.rules().distance(tiles[at as usize], to)).min().unwrap();
        let steps = |&at: &u32| table[at as usize].iter().copied();
        astar(&(map.index(places[query]) as u32), steps, guess, |&at| goals(query).contains(&tiles[at as usize]))
    });
}

fn fields(group: &mut BenchmarkGroup<'_, WallTime>, Town { grid, places, .. }: &Town) {
    let (map, table) = (grid.map(), step_table(grid.map()));
    let mut field = Field::<Vec<u64>>::of(map, Flood::toward(places[0])).unwrap();
    each(group, "field", |query| field.fill(map, Flood::toward(places[query])));
    each(group, "field read", |query| field.direction(places[query]));
    each(group, "range 8", |query| field.fill(map, Flood::out_of(places[query]).within(map.cost_of(8))));

    let (steps, start) = (|&at: &u32| table[at as usize].iter().copied(), |query| map.index(places[query]) as u32);
    each(group, "field, pathfinding", |query: usize| dijkstra_all(&start(query), steps));
    each(group, "range 8, pathfinding", |query| {
        dijkstra_reach(&start(query), steps).take_while(|tile| u64::from(tile.total_cost) <= map.cost_of(8)).count()
    });
}

fn regions(group: &mut BenchmarkGroup<'_, WallTime>, Town { grid, places, .. }: &Town) {
    let map = grid.map();
    for size in [1, 4] {
        let config = RegionsConfig::new(map.config(), Walker { size, ..WALKER });
        let mut block = vec![0; config.words()];
        each(group, &format!("regions, size {size}"), |_| {
            Regions::new_in(config, &mut block[..]).unwrap().repair(map, u64::MAX)
        });
    }
    let regions = Regions::<Vec<u64>>::of(map, WALKER).unwrap();
    each(group, "connects", |query| regions.connects(map, places[query], places[query + 1]));
}

fn lines(group: &mut BenchmarkGroup<'_, WallTime>, Town { grid, places, .. }: &Town) {
    let map = grid.map();
    each(group, "sight", |query| map.has_sight(places[query], places[query + 1]));
    each(group, "clear", |query| map.is_clear(places[query], places[query + 1], WALKER));
    let mut finder = Finder::<Vec<u64>>::for_map(map).unwrap();
    let mut turns = |query: usize| {
        finder.route(map, Trip::new(places[query], places[query + 1])).map(|_| finder.path().turns().to_vec())
    };
    let paths: Vec<_> = (0..QUERIES).map(|query| turns(query).unwrap()).collect();
    each(group, "smooth", |query| Path::new(&paths[query], 0).smoothed(map, WALKER).count());
}

fn maps(criterion: &mut Criterion) {
    for side in [16, 512] {
        let config = GridConfig::new(side, side);
        for (name, config) in
            [("plain", config), ("four-way", config.with_rules(Rules::FOUR_WAY)), ("terrain", config.with_terrain(4))]
        {
            let (town, mut group) = (Town::new(config), criterion.benchmark_group(format!("{name} {side}")));
            for operations in [trips, fields, regions, lines] {
                operations(&mut group, &town);
            }
        }
    }
}

fn mazes(criterion: &mut Criterion) {
    for side in [16, 64] {
        let (mut rng, config) = (Rng::with_seed(2), MazeConfig::new(side, side).with_costs(2, 3, 5));
        let mut maze = Maze::<Vec<u64>>::new(config).unwrap();
        let (side, mut group) = (u16::from(side), criterion.benchmark_group(format!("maze {side}")));
        let (robot, centre) =
            (Pose::new(Tile::new(0, side - 1), Heading::North), Rect::new(side / 2 - 1, side / 2 - 1, 2, 2));
        each(&mut group, "unseen", |_| maze.plan(robot, centre, Unknown::Open));
        // Each cell opens to the north or to the east, which joins them all.
        for cell in config.bounds().tiles().filter(|cell| cell.y > 0 && cell.x < side - 1) {
            maze.set_wall(cell, Heading::from_index(rng.u8(..2)), Wall::Present).unwrap();
        }
        each(&mut group, "walled", |_| maze.plan(robot, centre, Unknown::Open));
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().warm_up_time(Duration::from_millis(100)).measurement_time(Duration::from_millis(500)).sample_size(10);
    targets = maps, mazes
}
criterion_main!(benches);
