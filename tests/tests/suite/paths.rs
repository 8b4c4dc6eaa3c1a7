//! Shortest paths on grids, against a plain Dijkstra.

use fastrand::Rng;
use giveway::grid::{Delegate, DiagonalCost, MoveTo, Rules, Steps, Walker};
use giveway::search::{Hashed, Search, SearchState};
use giveway::{Error, Finder, FinderConfig, Grid, GridConfig, Query, Rect, Status, Tile};

use crate::model::{Model, all_rules, dirty_block};

/// Mostly small maps, and some with a side longer than two words.
fn random_config(rng: &mut Rng, rules: Rules) -> GridConfig {
    let (width, height) = [(8, 8), (24, 24), (40, 40), (200, 8), (8, 200), (90, 90)][rng.usize(..6)];
    GridConfig::new(rng.u16(1..=width), rng.u16(1..=height)).with_rules(rules)
}

fn dirty_finder(rng: &mut Rng, config: FinderConfig) -> Finder<Vec<u64>> {
    Finder::new_in(config, dirty_block(rng, config.words())).unwrap()
}

/// Holds every method to Dijkstra on a few queries from one start.
fn check_queries(rng: &mut Rng, model: &Model, walker: Walker) {
    let in_any_tile = walker.size == 1 && rng.u8(..8) == 0;
    let start = if in_any_tile { Some(model.random_tile(rng)) } else { model.random_place(rng, walker) };
    let Some(start) = start else { return };
    let (map, costs) = (model.grid.map(), model.dijkstra(start, walker));
    let mut finder = dirty_finder(rng, FinderConfig::new(model.config));
    let mut compact = dirty_finder(rng, FinderConfig::compact(model.config, 2 * model.config.tiles() as u32 + 8));
    let mut block = dirty_block(rng, Hashed::<Tile, u64>::search_words(model.config.tiles()));
    for _ in 0..6 {
        let goal = model.random_tile(rng);
        let expected = costs[model.index(goal)].filter(|_| model.fits(goal, walker));
        let query = Query::new(start, goal).with_walker(walker);
        let check = |status, path: giveway::grid::Path<'_>| {
            assert_eq!(status, Ok(expected.map_or(Status::Unreachable, |_| Status::Found)), "{query:?}");
            assert_eq!((!path.is_empty()).then(|| path.cost()), expected, "{query:?} {:?}", model.config);
            if expected.is_some() {
                model.check_path(path, start, goal, walker);
            }
        };
        check(finder.find(map, query), finder.path());
        check(finder.find(map, query.tile_by_tile()), finder.path());
        check(compact.find(map, query), compact.path());
        if model.fits(goal, walker) {
            let delegate = MoveTo::new(map, goal, walker);
            check(finder.find_with(map, start, walker, &delegate), finder.path());
            let mut state = SearchState::new();
            let mut search = Search::<Hashed<Tile, u64>>::hashed(&mut state, &mut block, model.config.tiles());
            search.run(&Steps::new(map, walker, delegate), start);
            assert_eq!(search.cost(), expected);
        }
    }
}

#[test]
fn paths_are_shortest_under_every_move_rule() {
    let rng = &mut Rng::with_seed(1);
    for rules in all_rules() {
        for _ in 0..150 {
            let config = GridConfig { compact: rng.u8(..8) == 0, ..random_config(rng, rules) };
            let mut model = Model::random(rng, config);
            for _ in 0..2 {
                check_queries(rng, &model, Walker::DEFAULT);
                model.edit(rng);
            }
        }
    }
}

#[test]
fn paths_are_shortest_across_wide_open_ground() {
    let rng = &mut Rng::with_seed(8);
    for rules in all_rules() {
        // Sweeps here outlast many legs, and runs outreach what an edit passes on.
        for (width, height) in [(420, 420), (1100, 70), (70, 1100)] {
            let config = GridConfig { indexed: rng.bool(), ..GridConfig::new(width, height).with_rules(rules) };
            let mut model = Model::new(rng, config);
            (0..rng.u8(10..150)).for_each(|_| model.edit(rng));
            model.grid.update_index(u64::MAX);
            let start = model.random_tile(rng);
            let (costs, mut finder) =
                (model.dijkstra(start, Walker::DEFAULT), dirty_finder(rng, FinderConfig::new(config)));
            for _ in 0..100 {
                let Some(goal) = model.random_place(rng, Walker::DEFAULT) else { continue };
                let status = finder.find(model.grid.map(), Query::new(start, goal)).unwrap();
                assert_eq!((status == Status::Found).then(|| finder.path().cost()), costs[model.index(goal)]);
                if status == Status::Found {
                    model.check_path(finder.path(), start, goal, Walker::DEFAULT);
                }
            }
        }
    }
}

#[test]
fn paths_are_shortest_for_every_size_class_and_weight() {
    let rng = &mut Rng::with_seed(2);
    for rules in all_rules() {
        for _ in 0..100 {
            let config = random_config(rng, rules).with_terrain(rng.u16(1..6)).with_classes(rng.u8(1..4));
            let mut model = Model::random(rng, config);
            for size in [1, 1, rng.u8(2..=Walker::MAX_SIZE)] {
                let class = rng.u8(..config.classes);
                check_queries(rng, &model, Walker { class, size });
                model.edit(rng);
            }
        }
    }
}

#[test]
fn paths_are_shortest_whatever_state_edits_leave_the_index_in() {
    let rng = &mut Rng::with_seed(6);
    let mut indexed = 0;
    for rules in all_rules() {
        for _ in 0..25 {
            let config = random_config(rng, rules).with_terrain([1, 1, 3, 6][rng.usize(..4)]).with_classes(2);
            let mut model = Model::random(rng, config.with_index());
            for _ in 0..8 {
                // Edits land in the middle of builds and repairs, and sometimes outrun the journal.
                for _ in 0..[0, 1, 1, 3, 3, 90][rng.usize(..6)] {
                    model.edit(rng);
                    model.grid.update_index([0, 1, 20, 500][rng.usize(..4)]);
                }
                if rng.u8(..4) > 0 {
                    while !model.grid.update_index(rng.u64(1..3000)) {}
                    assert!(model.grid.map().is_indexed());
                }
                indexed += u32::from(model.grid.map().is_indexed());
                let walker = Walker { class: (rng.u8(..8) == 0).into(), size: [1, 1, 1, 2][rng.usize(..4)] };
                check_queries(rng, &model, walker);
            }
        }
    }
    assert!((1100..1550).contains(&indexed), "{indexed} of 1600 rounds had an index");
}

#[test]
fn the_index_saves_work_outlasts_walls_and_is_repaired_near_an_opening() {
    let config = GridConfig::new(101, 101).with_index();
    assert!((config.words() - GridConfig::new(101, 101).words()) * 8 <= 32 * config.tiles());
    let mut grid = serpentine(config);
    let mut finder = Finder::<Vec<u64>>::new(FinderConfig::new(config)).unwrap();
    let mut expansions = |grid: &Grid<Vec<u64>>| {
        let query = Query::new(Tile::new(50, 50), Tile::new(50, 70)).tile_by_tile();
        assert_eq!(finder.find(grid.map(), query), Ok(Status::Found));
        (finder.expansions(), finder.path().steps() as u64)
    };
    let (plain, steps) = expansions(&grid);
    assert!(plain > steps * 3 / 2);
    assert!(!grid.update_index(1000) && !grid.map().is_indexed());
    assert!(grid.update_index(7 * config.tiles() as u64));
    assert_eq!(expansions(&grid), (steps, steps));

    (0..100).for_each(|x| grid.set_wall(Tile::new(x, 100), true).unwrap());
    assert!(grid.map().is_indexed());
    grid.set_wall(Tile::new(50, 100), false).unwrap();
    assert!(!grid.map().is_indexed());
    assert!(grid.update_index(100) && grid.map().is_indexed());
    assert_eq!(Grid::<Vec<u64>>::new(config.compact()).err(), Some(Error::BadConfig));
}

#[test]
fn edits_leave_the_same_tables_as_loading_the_result() {
    let rng = &mut Rng::with_seed(7);
    for rules in all_rules() {
        // Long open lines carry news of a corner across many words.
        for config in [GridConfig::new(1300, 5), GridConfig::new(5, 1300), GridConfig::new(128, 64)] {
            let mut model = Model::new(rng, config.with_rules(rules));
            (0..12).for_each(|_| model.edit(rng));
            let mut loaded = Grid::<Vec<u64>>::new(model.config).unwrap();
            loaded.set_walls_with(config.bounds(), |tile| model.grid.map().is_wall(tile)).unwrap();
            // The journal comes first.
            assert!(loaded.block()[130..] == model.grid.block()[130..]);
            check_queries(rng, &model, Walker::DEFAULT);
        }
    }
}

#[test]
fn a_slice_of_jumps_ends_near_its_budget_on_open_ground() {
    let config = GridConfig::new(1500, 1500);
    let mut grid = Grid::<Vec<u64>>::new(config).unwrap();
    grid.set_wall_rect(Rect::new(700, 3, 1, 1497), true).unwrap();
    let mut finder = Finder::<Vec<u64>>::new(FinderConfig::limited(config, 10_000)).unwrap();
    let (start, goal, gap) = (Tile::new(600, 1400), Tile::new(800, 1400), Tile::new(699, 2));
    finder.begin(grid.map(), Query::new(start, goal)).unwrap();
    while finder.status() == Status::InProgress {
        let before = finder.work();
        finder.resume(grid.map(), 1);
        assert!(finder.work() - before <= 16);
    }
    assert!(finder.work() > 2 * finder.expansions());
    assert_eq!(finder.path().cost(), 2 * u64::from(config.rules.distance(start, gap) + config.rules.straight()));
}

#[test]
fn a_slice_of_jumps_ends_near_its_budget_where_every_run_finds_a_corner() {
    let config = GridConfig::new(512, 512);
    let mut grid = Grid::<Vec<u64>>::new(config).unwrap();
    let is_post = |across: u16, along: u16| [3, 508].contains(&across) && along.is_multiple_of(2);
    grid.set_walls_with(config.bounds(), |tile| is_post(tile.x, tile.y) || is_post(tile.y, tile.x)).unwrap();
    grid.set_wall_rect(Rect::new(0, 0, 2, 2), true).unwrap();
    grid.set_wall(Tile::new(0, 0), false).unwrap();
    let mut finder = Finder::<Vec<u64>>::new(FinderConfig::new(config)).unwrap();
    finder.begin(grid.map(), Query::new(Tile::new(250, 261), Tile::new(0, 0))).unwrap();
    while finder.status() == Status::InProgress {
        let before = finder.work();
        finder.resume(grid.map(), 1);
        assert!(finder.work() - before <= 16);
    }
    assert_eq!(finder.status(), Status::Unreachable);
}

#[test]
fn a_corridor_is_followed_without_the_frontier_and_within_the_budget() {
    let grid = serpentine(GridConfig::new(9, 401));
    let mut finder = Finder::<Vec<u64>>::for_map(grid.map()).unwrap();
    finder.begin(grid.map(), Query::new(Tile::new(4, 0), Tile::new(4, 400))).unwrap();
    while finder.status() == Status::InProgress {
        let before = finder.work();
        finder.resume(grid.map(), 1);
        assert!(finder.work() - before <= 16);
    }
    assert_eq!((finder.path().steps(), finder.path().turns().len()), (2000, 402));
    assert!(finder.expansions() < 40);
}

#[test]
fn tables_made_afresh_match_those_edited_tile_by_tile() {
    let rng = &mut Rng::with_seed(8);
    for rules in all_rules() {
        for (width, height) in [(64, 128), (65, 31), (1, 400), (400, 1), (131, 97), (1100, 33)] {
            let (config, odds) = (GridConfig::new(width, height).with_rules(rules), [2, 9, 300][rng.usize(..3)]);
            let [mut loaded, mut edited] = [(); 2].map(|()| Grid::<Vec<u64>>::new(config).unwrap());
            loaded.set_walls_with(config.bounds(), |_| rng.u16(..odds) == 0).unwrap();
            for tile in config.bounds().tiles() {
                edited.set_wall(tile, loaded.map().is_wall(tile)).unwrap();
            }
            assert!(loaded.block()[130..] == edited.block()[130..], "{config:?}");
        }
    }
}

#[test]
fn a_sliced_search_is_the_whole_one() {
    let rng = &mut Rng::with_seed(3);
    for rules in all_rules() {
        for _ in 0..60 {
            let config = random_config(rng, rules).with_terrain(rng.u16(1..4));
            let config = GridConfig { indexed: rng.bool(), ..config };
            let mut model = Model::random(rng, config);
            model.grid.update_index(u64::MAX);
            let query =
                Query { tile_by_tile: rng.u8(..4) == 0, ..Query::new(model.random_tile(rng), model.random_tile(rng)) };
            let config = if rng.u8(..4) == 0 { FinderConfig::compact(config, 900) } else { FinderConfig::new(config) };
            let (mut whole, mut sliced) = (dirty_finder(rng, config), dirty_finder(rng, config));
            let status = whole.find(model.grid.map(), query).unwrap();
            sliced.begin(model.grid.map(), query).unwrap();
            while sliced.status() == Status::InProgress {
                assert!(sliced.path().is_empty());
                let (before, budget) = (sliced.expansions(), rng.u64(..5));
                sliced.resume(model.grid.map(), budget);
                assert!(sliced.expansions() - before <= budget);
            }
            assert_eq!((sliced.status(), sliced.path()), (status, whole.path()));
            assert_eq!((sliced.expansions(), sliced.work()), (whole.expansions(), whole.work()));
        }
    }
}

/// A map whose only way from the top left to the bottom runs along every other row.
fn serpentine(config: GridConfig) -> Grid<Vec<u64>> {
    let mut grid = Grid::new(config).unwrap();
    let gap = |y| if y % 4 == 1 { config.width - 1 } else { 0 };
    grid.set_walls_with(config.bounds(), |tile| tile.y % 2 == 1 && tile.x != gap(tile.y)).unwrap();
    grid
}

#[test]
fn a_sliced_search_notices_an_edit() {
    let config = GridConfig::new(21, 21);
    let query = Query::new(Tile::new(0, 0), Tile::new(0, 20));
    for query in [query, query.tile_by_tile()] {
        let mut grid = serpentine(config);
        let mut finder = Finder::<Vec<u64>>::new(FinderConfig::new(config)).unwrap();
        finder.begin(grid.map(), query).unwrap();
        assert_eq!(finder.resume(grid.map(), 1), Status::InProgress);
        grid.set_wall(Tile::new(5, 1), true).unwrap();
        assert_eq!(finder.resume(grid.map(), 1), Status::InProgress, "that tile was a wall already");
        grid.set_wall(Tile::new(9, 20), true).unwrap();
        assert_eq!(finder.resume(grid.map(), 1), Status::Changed);
        assert!(finder.path().is_empty());
        finder.overlook_edits(grid.map());
        assert_eq!(finder.resume(grid.map(), u64::MAX), Status::Found);
    }
}

#[test]
fn a_cost_beyond_32_bits_is_found_or_reported() {
    let config = GridConfig::new(200, 81).with_terrain(2);
    let mut grid = serpentine(config);
    grid.set_weight(0, 0, 255).unwrap();
    let query = Query::new(Tile::new(0, 0), Tile::new(199, 80));
    let cost = (41 * 199 + 80) * 255 * 2378;
    assert!(cost > u64::from(u32::MAX));
    let mut finder = Finder::<Vec<u64>>::new(FinderConfig::new(config)).unwrap();
    for query in [query, query.tile_by_tile()] {
        assert_eq!(finder.find(grid.map(), query), Ok(Status::Found));
        assert_eq!(finder.path().cost(), cost);
    }
    let mut compact = Finder::<Vec<u64>>::new(FinderConfig::compact(config, 100)).unwrap();
    assert_eq!(compact.find(grid.map(), query), Ok(Status::Overflow));
}

#[test]
fn narrow_costs_overflow_only_when_the_path_does_not_fit() {
    let rules = Rules::EIGHT_WAY.with_diagonal_cost(DiagonalCost::OneAndAHalf);
    let mut grid = Grid::<Vec<u64>>::new(GridConfig::new(200, 2).with_rules(rules).with_terrain(2)).unwrap();
    grid.set_weight(0, 0, 255).unwrap();
    let mut block = vec![0; Hashed::<Tile, u16, u16>::search_words(400)];
    for (x, status, cost) in [(128, Status::Found, Some(65280)), (129, Status::Overflow, None)] {
        let steps = Steps::new(grid.map(), Walker::DEFAULT, MoveTo::new(grid.map(), Tile::new(x, 0), Walker::DEFAULT));
        let mut state = SearchState::new();
        let mut search = Search::<Hashed<Tile, u16, u16>>::hashed(&mut state, &mut block, 400);
        assert_eq!((search.run(&steps, Tile::new(0, 0)), search.cost()), (status, cost));
    }
}

#[test]
fn a_small_finder_is_right_or_out_of_room() {
    let rng = &mut Rng::with_seed(4);
    let mut outcomes = [0; 2];
    for _ in 0..600 {
        let config = GridConfig::new(30, 30).with_terrain(rng.u16(1..4));
        let model = Model::random(rng, config);
        let (start, goal) = (model.random_tile(rng), model.random_tile(rng));
        let expected = model.dijkstra(start, Walker::DEFAULT)[model.index(goal)];
        let room = rng.u32(..120);
        let config = if rng.bool() { FinderConfig::compact(config, room) } else { FinderConfig::limited(config, room) };
        let mut finder = dirty_finder(rng, config);
        let status = finder.find(model.grid.map(), Query::new(start, goal)).unwrap();
        outcomes[usize::from(status == Status::OutOfRoom)] += 1;
        if status != Status::OutOfRoom && start != goal {
            assert_eq!((status == Status::Found).then(|| finder.path().cost()), expected);
        }
    }
    assert!(outcomes.iter().all(|&count| count > 50), "{outcomes:?}");
}

/// Keeps off one column, pays more for another, and guesses well on only some tiles.
struct Wary(MoveTo);

impl Delegate for Wary {
    fn is_valid(&self, tile: Tile) -> bool {
        tile.x != 7 || tile.y.is_multiple_of(5)
    }

    fn is_destination(&self, tile: Tile) -> bool {
        self.0.is_destination(tile)
    }

    fn step_cost(&self, _from: Tile, to: Tile, listed: u32) -> u32 {
        if to.x == 12 { listed * 3 } else { listed }
    }

    fn estimate(&self, tile: Tile) -> u64 {
        if (tile.x + tile.y).is_multiple_of(3) { self.0.estimate(tile) } else { 0 }
    }
}

#[test]
fn a_delegate_with_an_inconsistent_estimate_still_gets_a_cheapest_path() {
    let rng = &mut Rng::with_seed(5);
    let config = GridConfig::new(20, 20).with_terrain(4);
    let mut finder = dirty_finder(rng, FinderConfig::new(config));
    for _ in 0..200 {
        let model = &Model::random(rng, config);
        let (start, goal) = (model.random_tile(rng), model.random_tile(rng));
        let wary = &Wary(MoveTo::new(model.grid.map(), goal, Walker::DEFAULT));
        let successors = |&tile: &Tile| {
            giveway::grid::Direction::ALL.into_iter().filter_map(move |way| {
                let (next, listed) = (tile.step(way), model.step(tile, way, Walker::DEFAULT)?);
                wary.is_valid(next).then(|| (next, u64::from(wary.step_cost(tile, next, listed as u32))))
            })
        };
        let expected = pathfinding::prelude::dijkstra(&start, successors, |&tile| tile == goal).map(|(_, cost)| cost);
        let status = finder.find_with(model.grid.map(), start, Walker::DEFAULT, wary).unwrap();
        assert_eq!((status == Status::Found).then(|| finder.path().cost()), expected);
    }
}

#[test]
fn bad_requests_are_refused_and_change_nothing() {
    let config = GridConfig::new(8, 8).with_terrain(3);
    let mut grid = Grid::<Vec<u64>>::new(config).unwrap();
    let before = grid.block().clone();
    assert_eq!(grid.set_wall_rect(Rect::new(4, 4, 5, 1), true), Err(Error::OffMap));
    assert_eq!(grid.set_wall(Tile::new(u16::MAX, 0), true), Err(Error::OffMap));
    assert_eq!(grid.set_terrain_with(config.bounds(), |tile| tile.y as u8), Err(Error::UnknownTerrain));
    assert_eq!(grid.set_weight(0, 1, 0), Err(Error::BadWeight));
    assert_eq!(grid.ban(1, 1), Err(Error::UnknownClass));
    assert_eq!(grid.block(), &before);

    let mut finder = Finder::<Vec<u64>>::new(FinderConfig::new(config)).unwrap();
    let query = Query::new(Tile::new(0, 0), Tile::new(7, 0));
    assert_eq!(finder.find(grid.map(), query), Ok(Status::Found));
    assert_eq!(finder.find(grid.map(), Query { goal: Tile::new(8, 0), ..query }), Err(Error::OffMap));
    assert_eq!(finder.find(grid.map(), query.with_walker(Walker { class: 0, size: 5 })), Err(Error::BadWalkerSize));
    let larger = Grid::<Vec<u64>>::new(GridConfig::new(9, 8)).unwrap();
    assert_eq!(finder.find(larger.map(), query), Err(Error::WrongMap));
    assert_eq!(finder.path().steps(), 7);
    assert_eq!(Finder::new_in(FinderConfig::new(config), [0; 4]).err(), Some(Error::BlockTooSmall));
    assert_eq!(Grid::<Vec<u64>>::new(GridConfig::new(0, 8)).err(), Some(Error::BadMapSize));
}
