//! Whatever remembers a map, handed another with the same count of edits.

use std::collections::HashMap;

use fastrand::Rng;
use giveway::grid::{MoveTo, Regions, Rules, Walker};
use giveway::{
    Crowd, CrowdConfig, Field, Finder, FinderConfig, Flood, Grid, GridConfig, Query, Rect, Status, Tile, Trip,
};
use giveway_tests::forge;

use crate::model::{Model, all_rules};

type Owned = Grid<Vec<u64>>;

const START: Tile = Tile::new(0, 0);
const GOAL: Tile = Tile::new(23, 0);

/// One edit that scatters walls. `START` and `GOAL` stay open, with a wall on the line between them.
fn scatter(rng: &mut Rng, grid: &mut Owned) {
    let is_wall = |tile: Tile| if tile.y == 0 { tile.x == 12 } else { rng.u8(..4) == 0 && (1..23).contains(&tile.x) };
    grid.set_walls_with(grid.map().config().bounds(), is_wall).unwrap();
}

/// Runs `check` on pairs of different grids of one version: made apart, and a clone that then diverged.
fn for_pairs(seed: u64, mut check: impl FnMut(&mut Rng, &Owned, &mut Owned)) {
    let rng = &mut Rng::with_seed(seed);
    for rules in all_rules() {
        let plain = GridConfig::new(24, 16).with_rules(rules);
        for config in [plain, plain.compact(), plain.with_terrain(3).with_classes(2), plain.with_index()] {
            for is_clone in [false, true, false, true] {
                let mut one = Owned::new(config).unwrap();
                scatter(rng, &mut one);
                let mut other = if is_clone { one.clone() } else { Owned::new(config).unwrap() };
                scatter(rng, &mut one);
                while other.map().version() < one.map().version() {
                    scatter(rng, &mut other);
                }
                assert!(one.update_index(u64::MAX) && other.update_index(u64::MAX));
                check(rng, &one, &mut other);
            }
        }
    }
}

#[test]
fn regions_of_another_grid_are_stale_and_repair_to_fresh_ones() {
    for_pairs(1, |rng, one, other| {
        let whole = Regions::<Vec<u64>>::of(one.map(), Walker::DEFAULT).unwrap();
        let mut partial = Regions::<Vec<u64>>::of(other.map(), Walker::DEFAULT).unwrap();
        assert_eq!(partial.repair(one.map(), rng.u64(1..40)), Ok(false));
        assert!(whole.is_fresh(one.clone().map()));
        // The second time round, the other grid's journal has one edit since the regions' version.
        for _ in 0..2 {
            let (map, mut tiles) = (other.map(), other.map().config().bounds().tiles());
            let fresh = Regions::<Vec<u64>>::of(map, Walker::DEFAULT).unwrap();
            let mut used = [whole.clone(), partial.clone()];
            for regions in &mut used {
                assert_eq!((regions.count(map), regions.connects(map, START, GOAL)), (None, None));
                assert_eq!(regions.repair(map, u64::MAX), Ok(true));
            }
            assert!(tiles.all(|tile| used.iter().all(|used| used.region(map, tile) == fresh.region(map, tile))));
            other.set_wall(Tile::new(5, 0), true).unwrap();
        }
    });
}

#[test]
fn a_field_of_another_grid_is_stale_and_fills_as_a_fresh_one() {
    for_pairs(2, |rng, one, other| {
        let flood = Flood::toward(GOAL);
        let mut field = Field::<Vec<u64>>::of(one.map(), flood).unwrap();
        assert!(field.is_fresh(one.clone().map()) && !field.is_fresh(other.map()));

        field.begin(one.map(), flood).unwrap();
        assert_eq!(field.resume(one.map(), flood, rng.u64(..25)), Status::InProgress);
        assert_eq!(field.resume(other.map(), flood, u64::MAX), Status::Changed);
        field.fill(other.map(), flood).unwrap();
        assert!(field.tiles().eq(Field::<Vec<u64>>::of(other.map(), flood).unwrap().tiles()));
    });
}

#[test]
fn a_sliced_search_notices_another_grid_and_goes_on_in_a_copy() {
    for_pairs(3, |_, one, other| {
        let (config, copy) = (one.map().config(), one.clone());
        let regions = Regions::<Vec<u64>>::of(one.map(), Walker::DEFAULT).unwrap();
        let (query, trip) = (Query::new(START, GOAL), Trip::new(START, GOAL).or_nearest());
        let delegate = MoveTo::new(one.map(), GOAL, Walker::DEFAULT);
        for config in [FinderConfig::new(config), FinderConfig::compact(config, 800)] {
            for method in 0..4 {
                let begin = |finder: &mut Finder<Vec<u64>>, grid: &Owned| match method {
                    0 => finder.begin(grid.map(), query).unwrap(),
                    1 => finder.begin(grid.map(), query.tile_by_tile()).unwrap(),
                    2 => finder.begin_with(grid.map(), START, Walker::DEFAULT).unwrap(),
                    _ => finder.begin_route(grid.map(), trip).unwrap(),
                };
                let resume = |finder: &mut Finder<Vec<u64>>, grid: &Owned, budget| match method {
                    0 | 1 => finder.resume(grid.map(), budget),
                    2 => finder.resume_with(grid.map(), &delegate, budget),
                    _ => finder.resume_route(grid.map(), trip, budget),
                };
                let finish = |finder: &mut Finder<Vec<u64>>, grid: &Owned| {
                    (resume(finder, grid, u64::MAX), finder.path().turns().to_vec())
                };
                let fresh = |grid: &Owned| {
                    let mut finder = Finder::new(config).unwrap();
                    begin(&mut finder, grid);
                    finish(&mut finder, grid)
                };
                let mut finder = Finder::new(config).unwrap();
                begin(&mut finder, one);
                assert_eq!(resume(&mut finder, one, 1), Status::InProgress);
                assert_eq!(finish(&mut finder.clone(), &copy), fresh(one));
                assert_eq!(finish(&mut finder, other), (Status::Changed, vec![]));
                begin(&mut finder, other);
                assert_eq!(finish(&mut finder, other), fresh(other));
                if method == 3 {
                    let status = finder.route(other.map(), trip.with_regions(&regions)).unwrap();
                    assert_eq!((status, finder.path().turns().to_vec()), fresh(other));
                }
            }
        }
    });
}

#[test]
fn only_a_grid_that_had_a_stamp_lists_the_edits_after_it() {
    for_pairs(4, |rng, one, other| {
        let (stamp, version) = (other.map().stamp(), other.map().version());
        let capacity = if other.map().config().compact { 4 } else { 64 };
        for edits in 0..capacity + 3 {
            let map = other.map();
            let listed = map.edits_after(stamp).map(Vec::from_iter);
            assert_eq!(listed, map.edits_since(version).map(Vec::from_iter));
            assert_eq!(listed.map(|listed| listed.len()), (edits <= capacity).then_some(edits));
            assert!(map.edits_after(one.map().stamp()).is_none());
            assert_eq!(one.map().edits_after(map.stamp()).map(Iterator::count), None);
            let tile = Tile::new(rng.u16(..24), rng.u16(..16));
            other.set_wall(tile, !other.map().is_wall(tile)).unwrap();
        }
    });
}

#[test]
fn equal_stamps_mean_equal_maps() {
    // On so small a map, many edits share their area and differ only in what they put there.
    let (rng, plain) = (&mut Rng::with_seed(5), GridConfig::new(3, 2));
    let mut seen = HashMap::new();
    for config in [plain, plain.with_rules(Rules::FOUR_WAY), plain.with_terrain(3).with_classes(2)] {
        for _ in 0..4000 {
            let mut model = Model::new(rng, config);
            for _ in 0..8 {
                let map = model.grid.map();
                let ground = |tile| {
                    let weights = [0, 1].map(|class| map.weight(class, map.terrain(tile)));
                    (map.terrain(tile), (!map.is_wall(tile)).then_some(weights))
                };
                let contents = (config, Vec::from_iter(config.bounds().tiles().map(ground)));
                assert_eq!(*seen.entry(format!("{:?}", map.stamp())).or_insert_with(|| contents.clone()), contents);
                model.edit(rng);
            }
        }
    }
}

#[test]
fn a_weight_set_before_its_kind_is_used_counts_once_it_is() {
    let [one, other] = [2, 3].map(|weight| {
        let mut grid = Owned::new(GridConfig::new(4, 4).with_terrain(2)).unwrap();
        let before = grid.map().stamp();
        grid.set_weight(0, 1, weight).unwrap();
        assert_eq!(grid.map().stamp(), before);
        grid.set_terrain_rect(Rect::new(1, 1, 2, 2), 1).unwrap();
        grid.map().stamp()
    });
    assert_ne!(one, other);
}

#[test]
fn restoring_a_checkpoint_is_an_edit_like_any_other() {
    for_pairs(6, |_, one, other| {
        if one.map().config().compact {
            return;
        }
        let mut crowd = Crowd::<Vec<u64>>::new(CrowdConfig::new(one.map().config(), 1)).unwrap();
        let mut source = one.clone();
        crowd.step(source.map()).unwrap();
        source.set_wall(Tile::new(5, 0), true).unwrap();
        let bytes = forge::checkpoint(&crowd, source.map());

        let (stamp, mut regions) =
            (other.map().stamp(), Regions::<Vec<u64>>::of(other.map(), Walker::DEFAULT).unwrap());
        crowd.restore(other, &bytes).unwrap();
        let map = other.map();
        assert!(map.edits_after(stamp).is_some_and(|edits| edits.count() > 1) && !regions.is_fresh(map));
        regions.repair(map, u64::MAX).unwrap();
        let fresh = Regions::<Vec<u64>>::of(source.map(), Walker::DEFAULT).unwrap();
        assert!(
            map.config().bounds().tiles().all(|tile| regions.region(map, tile) == fresh.region(source.map(), tile))
        );
    });
}
