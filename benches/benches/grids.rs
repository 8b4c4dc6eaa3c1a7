//! Shortest paths on grids, edits, and the index. `docs/performance.md` has the figures.
//!
//! An iteration of a search answers all of a map's queries. `GIVEWAY_MAPS=FOLDER` puts Moving AI files in place of the
//! generated maps. A map is made only if the filter names one of its benchmarks.

use std::cell::LazyCell;
use std::time::Duration;

use criterion::measurement::WallTime;
use criterion::{BatchSize, BenchmarkGroup, Criterion, SamplingMode, criterion_group, criterion_main};
use fastrand::Rng;
use giveway::grid::{Direction, MoveTo, Rules, Walker};
use giveway::{Finder, Grid, Map, Query, Status, Tile};
use giveway_benches::maps::{self, Course};

const QUERIES: usize = 32;

/// The work that the index is given after each round of edits.
const INDEX_BUDGET: u64 = 200;

type Draw = fn(u16) -> giveway_cli::Map;

const SORTS: [(&str, Draw); 6] = [
    ("rooms", maps::rooms),
    ("caves", maps::caves),
    ("scatter", maps::scatter),
    ("maze", maps::maze),
    ("patches", maps::patches),
    ("speckles", maps::speckles),
];

fn group<'a>(criterion: &'a mut Criterion, name: &str) -> BenchmarkGroup<'a, WallTime> {
    let mut group = criterion.benchmark_group(name);
    group.sampling_mode(SamplingMode::Flat);
    group
}

/// Finds the cost of a shortest path from one tile to another.
type Method = fn(&mut Finder<Vec<u64>>, Map<'_>, Tile, Tile) -> u64;

fn by_default(finder: &mut Finder<Vec<u64>>, map: Map<'_>, start: Tile, goal: Tile) -> u64 {
    assert_eq!(finder.find(map, Query::new(start, goal)), Ok(Status::Found));
    finder.path().cost()
}

fn by_tiles(finder: &mut Finder<Vec<u64>>, map: Map<'_>, start: Tile, goal: Tile) -> u64 {
    assert_eq!(finder.find(map, Query::new(start, goal).tile_by_tile()), Ok(Status::Found));
    finder.path().cost()
}

fn by_delegate(finder: &mut Finder<Vec<u64>>, map: Map<'_>, start: Tile, goal: Tile) -> u64 {
    let delegate = MoveTo::new(map, goal, Walker::DEFAULT);
    assert_eq!(finder.find_with(map, start, Walker::DEFAULT, &delegate), Ok(Status::Found));
    finder.path().cost()
}

/// The `pathfinding` crate's A*, with the same moves, costs and estimate.
fn by_peer(_: &mut Finder<Vec<u64>>, map: Map<'_>, start: Tile, goal: Tile) -> u64 {
    let walker = Walker::DEFAULT;
    let steps = |&tile: &Tile| {
        Direction::each(map.moves(tile, walker))
            .map(move |way| (tile.step(way), u64::from(map.step_cost(tile, way, walker))))
    };
    pathfinding::prelude::astar(&start, steps, |&tile| map.estimate(tile, goal, walker), |&tile| tile == goal)
        .unwrap()
        .1
}

/// Each benchmark of a map, and whether it has an index. The first three scale to the largest maps.
const METHODS: [(&str, Rules, bool, Method); 6] = [
    ("default", Rules::EIGHT_WAY, false, by_default),
    ("indexed", Rules::EIGHT_WAY, true, by_default),
    ("four-way", Rules::FOUR_WAY, false, by_default),
    ("tile by tile", Rules::EIGHT_WAY, false, by_tiles),
    ("delegate", Rules::EIGHT_WAY, false, by_delegate),
    ("pathfinding", Rules::EIGHT_WAY, false, by_peer),
];

/// The first so many methods on one map. Those with the same rules must agree on the costs.
fn searches<'a>(group: &mut BenchmarkGroup<'_, WallTime>, course: impl Fn() -> &'a Course, methods: usize) {
    let mut agreed = [None; 2];
    for (name, rules, indexed, method) in METHODS.into_iter().take(methods) {
        let (grid, mut finder) = (LazyCell::new(|| course().grid(rules, indexed)), None);
        group.bench_function(name, |bencher| {
            let finder = finder.get_or_insert_with(|| Finder::for_map(grid.map()).unwrap());
            bencher.iter(|| {
                let total: u64 =
                    course().queries.iter().map(|&(start, goal)| method(finder, grid.map(), start, goal)).sum();
                assert_eq!(total, *agreed[usize::from(rules.diagonals)].get_or_insert(total));
            });
        });
    }
}

fn paths(criterion: &mut Criterion) {
    if let Some(folder) = std::env::var_os("GIVEWAY_MAPS") {
        let courses = Course::read_folder(folder.as_ref(), QUERIES).unwrap_or_else(|error| panic!("{error}"));
        assert!(!courses.is_empty(), "{} holds no NAME.map.scen", folder.display());
        return courses
            .iter()
            .for_each(|course| searches(&mut group(criterion, &course.name), || course, METHODS.len()));
    }
    let small = SORTS.into_iter().flat_map(|sort| [(sort, 64), (sort, 512)]);
    for ((sort, draw), side) in small.chain([(SORTS[0], 4096), (SORTS[1], 4096)]) {
        let course = LazyCell::new(|| Course::generate(sort, draw, side, QUERIES));
        searches(
            &mut group(criterion, &format!("{sort} {side}")),
            || &course,
            if side <= 512 { METHODS.len() } else { 3 },
        );
    }
}

/// Builds a wall on a random tile that no query ends on, and removes the one from some edits before.
struct Mason {
    sites: Vec<Tile>,
    edits: usize,
}

impl Mason {
    /// The walls that stand at once.
    const WALLS: usize = 50;

    fn new(course: &Course, map: Map<'_>) -> Self {
        let is_end = |tile| course.queries.iter().any(|&(start, goal)| start == tile || goal == tile);
        let mut sites: Vec<_> =
            map.config().bounds().tiles().filter(|&tile| !map.is_wall(tile) && !is_end(tile)).collect();
        Rng::with_seed(5).shuffle(&mut sites);
        Self { sites, edits: 0 }
    }

    fn edit(&mut self, grid: &mut Grid<Vec<u64>>) {
        let builds = self.edits.is_multiple_of(2);
        let site = self.edits / 2 + if builds { Self::WALLS } else { 0 };
        grid.set_wall(self.sites[site % self.sites.len()], builds).unwrap();
        self.edits += 1;
    }
}

/// An iteration makes some edits, lets the index catch up a little, and answers the next query.
fn edits(criterion: &mut Criterion) {
    let course = LazyCell::new(|| Course::generate("caves", maps::caves, 512, QUERIES));
    let mut group = group(criterion, "edits");
    for (count, indexed) in [1, 100, 10_000].into_iter().flat_map(|count| [(count, false), (count, true)]) {
        let mut state = None;
        group.bench_function(format!("{count} {}", if indexed { "indexed" } else { "default" }), |bencher| {
            let (mason, finder, queries, grid) = state.get_or_insert_with(|| {
                let grid = course.grid(Rules::EIGHT_WAY, indexed);
                let finder = Finder::<Vec<u64>>::for_map(grid.map()).unwrap();
                (Mason::new(&course, grid.map()), finder, course.queries.iter().cycle(), grid)
            });
            bencher.iter(|| {
                (0..count).for_each(|_| mason.edit(grid));
                grid.update_index(INDEX_BUDGET);
                let &(start, goal) = queries.next().unwrap();
                finder.find(grid.map(), Query::new(start, goal))
            });
        });
    }
}

fn building(criterion: &mut Criterion) {
    for side in [512, 2048] {
        let course = LazyCell::new(|| Course::generate("caves", maps::caves, side, 0));
        let mut group = group(criterion, &format!("build {side}"));
        group.bench_function("load", |bencher| {
            let course = &*course;
            bencher.iter(|| course.grid(Rules::EIGHT_WAY, false));
        });
        group.bench_function("index", |bencher| {
            let load = || course.map.to_grid(course.map.config(Rules::EIGHT_WAY).with_index()).unwrap();
            bencher.iter_batched_ref(load, |grid| grid.update_index(u64::MAX), BatchSize::PerIteration);
        });
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().warm_up_time(Duration::from_millis(100)).measurement_time(Duration::from_millis(400)).sample_size(10);
    targets = paths, edits, building
}
criterion_main!(benches);
