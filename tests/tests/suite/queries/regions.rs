//! Connected regions, through edits and repairs.

use std::collections::HashMap;

use giveway::grid::{Regions, RegionsConfig, Rules, Walker};
use giveway::{Error, Finder, Goal, Status, Tile, Trip};
use pathfinding::prelude::bfs_reach;

use super::{World, drawn, for_worlds};
use crate::model::dirty_block;

/// Floods from each tile in reading order that no earlier flood covered.
fn flooded(world: &World) -> (HashMap<Tile, u32>, u32) {
    let (mut labels, mut count) = (HashMap::new(), 0);
    for tile in world.tiles().filter(|&tile| world.fits(tile)) {
        if !labels.contains_key(&tile) {
            labels.extend(
                bfs_reach(tile, |&tile| world.steps(tile).into_iter().map(|step| step.0)).map(|tile| (tile, count)),
            );
            count += 1;
        }
    }
    (labels, count)
}

#[test]
fn regions_are_right_whenever_they_claim_to_be_fresh() {
    for_worlds(2, 120, |rng, world| {
        world.extras = None;
        let config = RegionsConfig::new(world.model.config, world.walker);
        let mut regions = Regions::new_in(config, dirty_block(rng, config.words())).unwrap();
        assert!(!regions.is_fresh(world.model.grid.map()));
        for _ in 0..4 {
            while !regions.repair(world.model.grid.map(), rng.u64(..30)).unwrap() {
                assert_eq!(regions.count(world.model.grid.map()), None);
                if rng.u8(..10) == 0 {
                    world.model.edit(rng);
                }
            }
            let (map, (labels, count)) = (world.model.grid.map(), flooded(world));
            assert_eq!(regions.count(map), Some(count));
            assert!(world.tiles().all(|tile| regions.region(map, tile) == labels.get(&tile).copied()));

            let version = map.version();
            (0..[1, 1, 3, 100][rng.usize(..4)]).for_each(|_| world.model.edit(rng));
            let map = world.model.grid.map();
            assert_eq!(regions.is_fresh(map), map.version() == version);
        }
    });
}

#[test]
fn fresh_regions_spare_the_search_and_stale_ones_leave_it_to_answer() {
    let mut grid = drawn(Rules::EIGHT_WAY, &["...#...", "...#...", "...#..."]);
    let mut finder = Finder::<Vec<u64>>::for_map(grid.map()).unwrap();
    let mut regions = Regions::<Vec<u64>>::of(grid.map(), Walker::DEFAULT).unwrap();
    let east = [Tile::new(6, 0), Tile::new(5, 2)];
    for goal in [Goal::from(east[0]), Goal::from(&east), Goal::within(east[0], 3), Goal::beside(east[1])] {
        assert_eq!(finder.route(grid.map(), Trip::new((0, 0), goal).with_regions(&regions)), Ok(Status::Unreachable));
        assert_eq!(finder.expansions(), 0);
    }
    grid.set_wall(Tile::new(3, 1), false).unwrap();
    assert_eq!(finder.route(grid.map(), Trip::new((0, 0), east[0]).with_regions(&regions)), Ok(Status::Found));
    assert_eq!(regions.repair(grid.map(), 1), Ok(false));
    assert_eq!(regions.repair(grid.map(), 100), Ok(true));
    assert_eq!(regions.connects(grid.map(), Tile::new(0, 0), east[0]), Some(true));
    assert_eq!(regions.connects(grid.map(), Tile::new(0, 0), Tile::new(7, 0)), Some(false));
    assert_eq!(regions.connects(grid.map(), Tile::new(3, 0), east[0]), None);

    grid.set_terrain(Tile::new(1, 1), 1).unwrap();
    assert_eq!(regions.repair(grid.map(), 0), Ok(true));
    assert_eq!(regions.repair(drawn(Rules::EIGHT_WAY, &["."]).map(), 100), Err(Error::WrongMap));
}
