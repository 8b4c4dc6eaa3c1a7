//! Goals, extra costs and partial paths.

use fastrand::Rng;
use giveway::grid::{Regions, Rules, Walker};
use giveway::{Error, Finder, FinderConfig, Goal, Grid, GridConfig, Path, Rect, Status, Tile, Trip};

use super::{Wish, World, costs_from, drawn, for_worlds};
use crate::model::dirty_block;

fn finder_for(grid: &Grid<Vec<u64>>) -> Finder<Vec<u64>> {
    Finder::for_map(grid.map()).unwrap()
}

/// Holds one trip to the oracle, whole and sliced, with and without regions, in both sorts of finder.
fn check_trip(rng: &mut Rng, world: &World, start: Tile, or_nearest: bool) -> Status {
    let (map, wish) = (world.model.grid.map(), Wish::random(rng, &world.model));
    let costs = costs_from(&[start], |tile| world.steps(tile));
    let hops = costs_from(&[start], |tile| world.steps(tile).into_iter().map(|(next, _)| (next, 1)).collect());
    let cheapest = costs.iter().filter(|&(&tile, _)| wish.is_met(world, tile)).map(|(_, &cost)| cost).min();
    let nearness = |tile: Tile| Some((wish.gap(world, tile).filter(|_| world.fits(tile))?, hops[&tile]));
    let nearest = costs.keys().filter_map(|&tile| nearness(tile)).min().filter(|_| or_nearest);
    let expected = cheapest.map(|_| Status::Found).or(nearest.map(|_| Status::Partial)).unwrap_or(Status::Unreachable);

    let (extra, regions) = (|tile| world.extra(tile), Regions::<Vec<u64>>::of(map, world.walker).unwrap());
    let mut trip = Trip::new(start, wish.goal()).with_walker(world.walker);
    if world.extras.is_some() {
        trip = trip.with_extra_cost(&extra);
    }
    if or_nearest {
        trip = trip.or_nearest();
    }
    let check = |status, path: Path<'_>| {
        assert_eq!(status, expected, "{trip:?} {:?}", world.model.config);
        let Some(end) = path.end() else { return assert_eq!(status, Status::Unreachable) };
        let tiles: Vec<Tile> = path.tiles().collect();
        assert_eq!((tiles[0], world.walk(&tiles)), (start, Some(path.cost())));
        match cheapest {
            Some(cost) => assert!(wish.is_met(world, end) && path.cost() == cost, "{trip:?} {path:?} {cost}"),
            None => assert_eq!((nearness(end), path.cost()), (nearest, costs[&end]), "{trip:?}"),
        }
    };
    let compact = FinderConfig::compact(world.model.config, 2 * world.model.config.tiles() as u32 + 8);
    for config in [FinderConfig::new(world.model.config), compact] {
        let mut finder = Finder::new_in(config, dirty_block(rng, config.words())).unwrap();
        for trip in [trip, trip.with_regions(&regions)] {
            check(finder.route(map, trip).unwrap(), finder.path());
            let (turns, work) = (finder.path().turns().to_vec(), finder.work());
            finder.begin_route(map, trip).unwrap();
            while finder.resume_route(map, trip, rng.u64(..20)) == Status::InProgress {
                assert!(finder.path().is_empty());
            }
            check(finder.status(), finder.path());
            assert_eq!((finder.path().turns(), finder.work()), (&turns[..], work));
        }
    }
    expected
}

#[test]
fn every_goal_is_reached_cheapest_or_approached_nearest() {
    let mut answers = Vec::new();
    for_worlds(1, 250, |rng, world| {
        for or_nearest in [false, true, true] {
            answers.extend(world.random_start(rng).map(|start| check_trip(rng, world, start, or_nearest)));
        }
    });
    for status in [Status::Found, Status::Partial, Status::Unreachable] {
        assert!(answers.iter().filter(|&&answer| answer == status).count() > 500, "too few are {status:?}");
    }
}

#[test]
fn a_cheap_road_is_worth_a_detour() {
    let mut grid = drawn(Rules::FOUR_WAY, &["=========", "S.......G"]);
    grid.set_weight(0, 0, 10).unwrap();
    grid.set_weight(0, 1, 3).unwrap();
    let mut finder = finder_for(&grid);
    for goal in [Goal::from((8, 1)), Goal::within((8, 1), 0), Goal::from(&[Tile::new(8, 1)])] {
        assert_eq!(finder.route(grid.map(), Trip::new((0, 1), goal)), Ok(Status::Found));
        assert_eq!(finder.path().cost(), grid.map().cost_of(37));
    }
}

#[test]
fn the_nearest_of_several_goals_is_nearest_by_walking() {
    let grid = drawn(Rules::FOUR_WAY, &["g#S...g", ".#.####", "...####"]);
    let (mut finder, goals) = (finder_for(&grid), [Tile::new(0, 0), Tile::new(6, 0)]);
    assert_eq!(finder.route(grid.map(), Trip::new((2, 0), &goals)), Ok(Status::Found));
    assert_eq!((finder.path().end(), finder.path().steps()), (Some(goals[1]), 4));
}

#[test]
fn equally_near_tiles_are_told_apart_by_steps_and_not_by_cost() {
    let mut grid = drawn(Rules::FOUR_WAY, &["=#.", "=#.", "S.."]);
    grid.set_weight(0, 1, 9).unwrap();
    let mut finder = finder_for(&grid);
    assert_eq!(finder.route(grid.map(), Trip::new((0, 2), (1, 0)).or_nearest()), Ok(Status::Partial));
    assert_eq!(finder.path().turns(), [Tile::new(0, 2), Tile::new(0, 0)]);
}

#[test]
fn trips_of_no_steps_and_trips_from_walls() {
    let grid = drawn(Rules::EIGHT_WAY, &["."]);
    let mut finder = finder_for(&grid);
    assert_eq!(finder.route(grid.map(), Trip::new((0, 0), (0, 0))), Ok(Status::Found));
    assert_eq!((finder.path().turns(), finder.path().cost()), (&[Tile::new(0, 0)][..], 0));
    assert_eq!(finder.route(grid.map(), Trip::new((0, 0), Goal::beside((0, 0)))), Ok(Status::Unreachable));

    let grid = drawn(Rules::EIGHT_WAY, &["##.."]);
    let mut finder = finder_for(&grid);
    assert_eq!(finder.route(grid.map(), Trip::new((1, 0), (3, 0))), Ok(Status::Found));
    assert_eq!(finder.route(grid.map(), Trip::new((0, 0), (3, 0)).or_nearest()), Ok(Status::Unreachable));
}

#[test]
fn a_large_walker_climbs_out_of_a_thick_wall() {
    let grid = drawn(Rules::FOUR_WAY, &["##...#.", "##...#."]);
    let (mut finder, walker) = (finder_for(&grid), Walker { class: 0, size: 2 });
    let regions = Regions::<Vec<u64>>::of(grid.map(), walker).unwrap();
    let trip = Trip::new((0, 0), (0, 0)).with_walker(walker).with_regions(&regions).or_nearest();
    assert_eq!(finder.route(grid.map(), trip), Ok(Status::Partial));
    assert_eq!(finder.path().end(), Some(Tile::new(2, 0)));
}

#[test]
fn a_refused_trip_changes_nothing() {
    let grid = drawn(Rules::EIGHT_WAY, &["...", "..."]);
    let (map, mut finder) = (grid.map(), finder_for(&grid));
    finder.route(map, Trip::new((0, 0), (2, 0))).unwrap();
    let others = Regions::<Vec<u64>>::of(map, Walker { class: 0, size: 2 }).unwrap();
    for (trip, error) in [
        (Trip::new((3, 0), (0, 0)), Error::OffMap),
        (Trip::new((0, 0), (0, 2)), Error::OffMap),
        (Trip::new((0, 0), &[Tile::new(1, 1), Tile::new(u16::MAX, 0)]), Error::OffMap),
        (Trip::new((0, 0), Goal::Beside(Rect::new(2, 0, 2, 1))), Error::OffMap),
        (Trip::new((0, 0), Goal::Beside(Rect::new(1, 0, 0, 1))), Error::OffMap),
        (Trip::new((0, 0), (1, 1)).with_walker(Walker { class: 1, size: 1 }), Error::UnknownClass),
        (Trip::new((0, 0), (1, 1)).with_walker(Walker { class: 0, size: 5 }), Error::BadWalkerSize),
        (Trip::new((0, 0), (1, 1)).with_regions(&others), Error::WrongMap),
    ] {
        assert_eq!(finder.route(map, trip), Err(error));
        assert_eq!((finder.status(), finder.path().steps()), (Status::Found, 2));
    }
}

#[test]
fn an_edit_in_any_stage_is_noticed() {
    let trip = Trip::new((0, 1), (4, 1)).or_nearest();
    for slices in 0.. {
        let mut grid = drawn(Rules::FOUR_WAY, &["...#.", "..##.", "...#."]);
        let mut finder = finder_for(&grid);
        finder.begin_route(grid.map(), trip).unwrap();
        if (0..slices).any(|_| finder.resume_route(grid.map(), trip, 1) == Status::Partial) {
            return assert!(slices > 10);
        }
        grid.set_wall(Tile::new(3, 0), false).unwrap();
        assert_eq!(finder.resume_route(grid.map(), trip, 1), Status::Changed);
    }
}

#[test]
fn running_out_of_room_is_neither_partial_nor_unreachable() {
    let config = GridConfig::new(40, 40);
    let mut grid = Grid::<Vec<u64>>::new(config).unwrap();
    grid.set_wall_rect(Rect::new(30, 0, 1, 40), true).unwrap();
    let mut finder = Finder::<Vec<u64>>::new(FinderConfig::limited(config, 20)).unwrap();
    let trip = Trip::new((0, 0), Goal::within((39, 20), 1)).or_nearest();
    assert_eq!(finder.route(grid.map(), trip), Ok(Status::OutOfRoom));
}

#[test]
fn a_path_is_copied_whole_or_not_at_all() {
    let turns = [Tile::new(0, 0), Tile::new(2, 0), Tile::new(3, 1)];
    let path = Path::new(&turns, 0);
    assert!(path.to_tiles::<4>().unwrap().into_iter().eq(path.tiles()));
    assert_eq!(path.to_turns::<3>().unwrap(), turns);
    assert_eq!((path.to_tiles::<3>(), path.to_turns::<2>()), (Err(Error::PathTooLong), Err(Error::PathTooLong)));
    assert_eq!((path.length(), Path::default().length()), (2.0 + std::f32::consts::SQRT_2, 0.0));
    assert_eq!(turns[1].heading_to(turns[2]), std::f32::consts::FRAC_PI_4);
    assert_eq!(turns[1].heading_to(turns[0]), std::f32::consts::PI);
}
