//! Distance fields, flow fields and movement ranges.

use fastrand::Rng;
use giveway::grid::{Direction, FieldConfig, Rules, Walker};
use giveway::{Error, Field, Flood, Goal, Grid, GridConfig, Status, Tile};

use super::{Wish, World, costs_from, drawn, for_worlds};
use crate::model::{Model, all_rules, dirty_block};

fn check_flood(rng: &mut Rng, world: &World, field: &mut Field<Vec<u64>>) {
    let (map, mut wish, is_outward) = (world.model.grid.map(), Wish::random(rng, &world.model), rng.bool());
    let mut sources: Vec<Tile> = world.tiles().filter(|&tile| wish.is_met(world, tile)).collect();
    if is_outward && wish.sort < 2 {
        sources = wish.tiles.iter().filter_map(|_| world.random_start(rng)).collect();
        (wish.sort, wish.tiles) = (1, sources.clone());
    }
    let steps_into = |tile: Tile| {
        let neighbours = Direction::ALL.into_iter().map(|way| tile.step(way)).filter(|&from| world.fits(from));
        neighbours.filter_map(|from| Some((from, world.walk(&[from, tile])?))).collect()
    };
    let mut costs = costs_from(&sources, |tile| if is_outward { world.steps(tile) } else { steps_into(tile) });
    let limit = if rng.bool() { u64::MAX } else { map.cost_of(rng.u32(..12)) };
    costs.retain(|_, cost| *cost <= limit);

    let extra = |tile| world.extra(tile);
    let flood = if is_outward { Flood::out_of(wish.goal()) } else { Flood::toward(wish.goal()) };
    let flood = flood.with_walker(world.walker).within(limit);
    let flood = if world.extras.is_some() { flood.with_extra_cost(&extra) } else { flood };
    field.begin(map, flood).unwrap();
    let (mut covered, most) = (0, if rng.bool() { 200 } else { u64::MAX });
    while field.status() == Status::InProgress {
        let budget = rng.u64(..most);
        field.resume(map, flood, budget);
        assert!(field.tiles().all(|(tile, cost)| costs.get(&tile) == Some(&cost)), "{flood:?}");
        let before = std::mem::replace(&mut covered, field.tiles().count());
        assert!((covered - before) as u64 <= budget);
    }
    assert!(field.is_fresh(map));
    assert!(world.tiles().all(|tile| field.cost(tile) == costs.get(&tile).copied()), "{flood:?}");
    for tile in (0..8).map(|_| world.model.random_tile(rng)) {
        let mut trail: Vec<Tile> = field.trail(tile).collect();
        assert_eq!(trail.last().is_some_and(|end| sources.contains(end)), costs.contains_key(&tile));
        if is_outward {
            trail.reverse();
        }
        assert_eq!(world.walk(&trail), Some(field.cost(tile).unwrap_or(0)));
    }
}

#[test]
fn fields_hold_the_least_costs_and_lead_along_them() {
    for_worlds(3, 100, |rng, world| {
        let config = FieldConfig::new(world.model.config);
        let config = if rng.u8(..4) == 0 { config.wide() } else { config };
        let mut field = Field::new_in(config, dirty_block(rng, config.words())).unwrap();
        assert_eq!(field.tiles().count(), 0);
        (0..3).for_each(|_| check_flood(rng, world, &mut field));
    });
}

#[test]
fn fields_large_enough_for_buckets_do_too() {
    let rng = &mut Rng::with_seed(4);
    for (rules, kinds) in all_rules().zip([1, 5, 200].into_iter().cycle()) {
        let model = Model::random(rng, GridConfig::new(90, 70).with_rules(rules).with_terrain(kinds));
        let mut field = Field::new(FieldConfig::new(model.config)).unwrap();
        let world = World { model, walker: Walker::DEFAULT, extras: None };
        (0..4).for_each(|_| check_flood(rng, &world, &mut field));
    }
}

#[test]
fn a_cost_too_dear_for_32_bits_is_reported_or_widened() {
    let config = GridConfig::new(8000, 1);
    let mut grid = Grid::<Vec<u64>>::new(config).unwrap();
    grid.set_weight(0, 0, 255).unwrap();
    let (map, flood) = (grid.map(), Flood::toward((0, 0)));
    let mut field = Field::<Vec<u64>>::new(FieldConfig::new(config)).unwrap();
    assert_eq!((field.fill(map, flood), field.cost((7999, 0))), (Ok(Status::Overflow), None));
    assert_eq!(field.fill(map, flood.within(u64::from(u32::MAX) - 1)), Ok(Status::Found));
    assert_eq!(Field::<Vec<u64>>::of(map, flood).unwrap().cost((7999, 0)), Some(map.cost_of(7999 * 255)));
}

#[test]
fn edits_bad_input_and_short_frontiers_are_reported() {
    let mut grid = Grid::<Vec<u64>>::new(GridConfig::new(40, 40)).unwrap();
    let (flood, config) = (Flood::toward((20, 20)), FieldConfig::new(grid.map().config()));
    let mut field = Field::<Vec<u64>>::of(grid.map(), flood).unwrap();
    assert_eq!(field.fill(grid.map(), Flood::out_of(Goal::within((40, 0), 3))), Err(Error::OffMap));
    assert_eq!(field.fill(grid.map(), flood.with_walker(Walker { class: 0, size: 0 })), Err(Error::BadWalkerSize));
    assert_eq!(field.fill(drawn(Rules::FOUR_WAY, &["."]).map(), Flood::toward((0, 0))), Err(Error::WrongMap));
    assert_eq!((field.tiles().count(), field.cost((40, 0))), (1600, None));

    grid.set_wall(Tile::new(0, 0), true).unwrap();
    assert!(!field.is_fresh(grid.map()));
    field.begin(grid.map(), flood).unwrap();
    assert_eq!(field.resume(grid.map(), flood, 100), Status::InProgress);
    grid.set_wall(Tile::new(0, 0), false).unwrap();
    assert_eq!(field.resume(grid.map(), flood, 100), Status::Changed);

    for (entries, status) in [(10, Status::OutOfRoom), (400, Status::Found)] {
        let mut field = Field::<Vec<u64>>::new(config.with_frontier(entries)).unwrap();
        assert_eq!(field.fill(grid.map(), flood), Ok(status));
    }
}
