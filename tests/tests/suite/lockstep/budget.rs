use fastrand::Rng;
use giveway::crowd::{Capacity, EventKind, Preset};
use giveway::grid::{Rules, Walker};
use giveway::{CrowdConfig, Finder, GridConfig, Order, Query, Rect, Tile, UnitDef, UnitId};

use super::{Game, seeds};

/// Pillars three tiles apart, on patches of any terrain that the map has, and units on the left with goals on the right.
fn crossing(config: CrowdConfig, def: UnitDef, seed: u64) -> (Game, Vec<(UnitId, Tile)>) {
    let (mut random, GridConfig { width, height, .. }) = (Rng::with_seed(seed), config.grid);
    let mut game = Game::in_dirty_memory(config, &mut random);
    for _ in 0..config.grid.tiles() / 20 {
        let area = game.area(&mut random);
        game.grid.set_terrain_rect(area, random.u8(..config.grid.terrain_kinds as u8)).unwrap();
    }
    game.grid.set_walls_with(config.grid.bounds(), |tile| tile.x % 4 == 3 && tile.y % 4 == 3).unwrap();
    let mut places = |x| {
        let mut places: Vec<_> = (0..height / 4).flat_map(|row| [0, 4].map(|dx| Tile::new(x + dx, 4 * row))).collect();
        random.shuffle(&mut places);
        places.into_iter().take(config.units as usize)
    };
    let goals = places(0).zip(places(width - 8)).map(|(at, goal)| {
        let id = game.crowd.add(game.grid.map(), UnitDef { at, ..def }).unwrap();
        game.crowd.order(id, Order::GoTo(goal)).unwrap();
        (id, goal)
    });
    let goals = goals.collect();
    (game, goals)
}

const PLAIN: UnitDef = UnitDef::at(Tile::new(0, 0));

impl Game {
    /// Plays until every unit is on its goal and has said so, calling `meddle` before each tick.
    pub fn assert_all_arrive(&mut self, goals: &[(UnitId, Tile)], mut meddle: impl FnMut(&mut Self)) {
        let mut arrivals = 0;
        for _ in 0..20_000 {
            meddle(self);
            self.crowd.step(self.grid.map()).unwrap();
            assert!(self.crowd.work() <= self.crowd.config().budget);
            arrivals += self.crowd.events().iter().filter(|event| event.kind() == EventKind::Arrived).count();
            if arrivals == goals.len() && goals.iter().all(|&(id, goal)| self.crowd.unit(id).unwrap().tile == goal) {
                return;
            }
        }
        let late: Vec<_> = self.crowd.units().filter(|unit| unit.has_order).collect();
        panic!("{} have not arrived with {:?}: {:?}", late.len(), self.crowd.config(), late.first());
    }

    /// The cost of a unit's way, if that reaches `goal`. Every step must be legal.
    pub fn cost_to(&self, id: UnitId, goal: Tile) -> Option<u64> {
        let (map, unit) = (self.grid.map(), self.crowd.unit(id).unwrap());
        let (walker, mut at, mut cost) = (Walker { class: unit.class, size: unit.size }, unit.tile, 0);
        for tile in self.crowd.path(map, id).unwrap() {
            let direction = at.direction_to(tile).unwrap();
            assert!(at.step(direction) == tile && map.moves(at, walker) & direction.bit() != 0);
            (cost, at) = (cost + u64::from(map.step_cost(at, direction, walker)), tile);
        }
        (at == goal).then_some(cost)
    }

    fn least_cost_to(&self, id: UnitId, goal: Tile) -> u64 {
        let (map, unit) = (self.grid.map(), self.crowd.unit(id).unwrap());
        let mut finder = Finder::<Vec<u64>>::for_map(map).unwrap();
        finder.find(map, Query::new(unit.tile, goal).with_walker(Walker { class: 0, size: unit.size })).unwrap();
        finder.path().cost()
    }
}

#[test]
fn no_tick_passes_its_budget() {
    let mut full_ticks = 0;
    for seed in seeds(300) {
        let mut random = Rng::with_seed(seed);
        let mut game = Game::random(&mut random);
        for tick in 0..100 {
            game.play(1, &mut random);
            let (work, budget) = (game.crowd.work(), game.crowd.config().budget);
            assert!(work <= budget, "seed {seed}, tick {tick}: {work} of {budget}");
            full_ticks += u32::from(work >= budget / 4 * 3);
        }
    }
    assert!(full_ticks > 2000, "{full_ticks}");
}

#[test]
fn every_order_is_carried_out_on_the_least_budget_and_with_full_pools() {
    for seed in seeds(48) {
        let mut random = Rng::with_seed(seed);
        let grid = GridConfig::new(80, 32).with_terrain([1, 6][random.usize(..2)]);
        let grid = grid.with_rules(if random.bool() { Rules::EIGHT_WAY } else { Rules::FOUR_WAY });
        let config = CrowdConfig::new(grid, 16).with_preset(if random.bool() { Preset::Game } else { Preset::Fleet });
        let mut few = |usual| [0, 1, 5, usual][random.usize(..4)];
        let capacity =
            Capacity { route_pieces: few(1000), bit_fields: few(16), jump_points: few(3000), ..config.capacity };
        let config = config.with_capacity(capacity).with_budget([CrowdConfig::MIN_BUDGET, 2000][random.usize(..2)]);
        let (mut game, goals) = crossing(config, UnitDef { size: 1 + u8::from(seed % 4 == 0), ..PLAIN }, seed);
        game.assert_all_arrive(&goals, |_| {});
    }
}

#[test]
fn more_groups_than_fields_all_arrive() {
    for group_fields in 0..3 {
        let config = CrowdConfig::new(GridConfig::new(80, 96), 40).with_budget(600);
        let (mut game, goals) = crossing(config.with_capacity(Capacity { group_fields, ..config.capacity }), PLAIN, 0);
        for (group, members) in game.ids().chunks(10).enumerate() {
            game.crowd.order_all(members, Order::GoTo(Tile::new(70, 10 + 24 * group as u16))).unwrap();
        }
        (0..1000).for_each(|_| game.crowd.step(game.grid.map()).unwrap());
        assert!(
            goals.iter().map(|&(id, _)| game.crowd.unit(id).unwrap()).all(|unit| !unit.has_order && unit.tile.x > 60)
        );
    }
}

#[test]
fn an_edit_on_every_tick_starves_no_search() {
    for (kinds, size) in [(1, 1), (6, 1), (1, 2)] {
        let config = CrowdConfig::new(GridConfig::new(120, 32).with_terrain(kinds), 8);
        let (mut game, goals) = crossing(config.with_budget(CrowdConfig::MIN_BUDGET), UnitDef { size, ..PLAIN }, 1);
        game.assert_all_arrive(&goals, |game| {
            game.grid.set_wall(Tile::new(63, 3), game.crowd.tick() % 2 == 0).unwrap()
        });
    }
}

#[test]
fn stopgaps_set_a_crowd_going_and_give_way_to_cheapest_routes() {
    let config = CrowdConfig::new(GridConfig::new(160, 128).with_terrain(6), 32).with_budget(4000);
    let (mut game, goals) = crossing(config, UnitDef { pace: 1000, ..PLAIN }, 2);
    let cheapest = |game: &Game| {
        // The first step, along the stopgap, is still under way.
        let is_cheapest =
            |&&(id, goal): &&_| game.cost_to(id, goal).unwrap() * 100 <= game.least_cost_to(id, goal) * 101;
        goals.iter().filter(is_cheapest).count()
    };
    (0..12).for_each(|_| game.crowd.step(game.grid.map()).unwrap());
    assert!(cheapest(&game) < goals.len() * 3 / 4);
    (0..200).for_each(|_| game.crowd.step(game.grid.map()).unwrap());
    assert_eq!(cheapest(&game), goals.len());
}

#[test]
fn a_route_found_while_its_unit_walks_on_is_joined() {
    for seed in seeds(12) {
        let config = CrowdConfig::new(GridConfig::new(120, 64).with_terrain(6), 2).with_budget(500);
        let (mut game, goals) = crossing(config, PLAIN, seed);
        game.grid.set_wall_rect(Rect::new(60, 8, 1, 56), true).unwrap();
        game.assert_all_arrive(&goals, |game| goals.iter().for_each(|&(id, goal)| _ = game.cost_to(id, goal)));
    }
}

#[test]
fn a_fleet_waits_for_its_cheapest_routes() {
    let config = CrowdConfig::new(GridConfig::new(80, 64).with_terrain(6), 16).with_preset(Preset::Fleet);
    let (mut game, goals) = crossing(config.with_budget(1000), UnitDef { pace: 1000, ..PLAIN }, 3);
    for _ in 0..150 {
        game.crowd.step(game.grid.map()).unwrap();
        for &(id, goal) in goals.iter().filter(|&&(id, _)| game.crowd.moves().iter().any(|step| step.unit == id)) {
            assert!(game.cost_to(id, goal).unwrap() * 100 <= game.least_cost_to(id, goal) * 101);
        }
    }
    assert!(goals.iter().all(|&(id, goal)| game.cost_to(id, goal).is_some()));
}

#[test]
fn on_even_ground_stopgaps_set_a_crowd_going_too() {
    let config = CrowdConfig::new(GridConfig::new(200, 128), 32).with_budget(1000);
    let (mut game, goals) = crossing(config, UnitDef { pace: 10_000, ..PLAIN }, 2);
    let mut random = Rng::with_seed(0);
    game.grid.set_walls_with(Rect::new(10, 0, 176, 128), |_| random.u8(..5) == 0).unwrap();
    let mut finder = Finder::<Vec<u64>>::for_map(game.grid.map()).unwrap();
    let mut exact_work = 0;
    for &(id, goal) in &goals {
        finder.find(game.grid.map(), Query::new(game.crowd.unit(id).unwrap().tile, goal)).unwrap();
        exact_work += finder.work();
    }
    (0..exact_work / 1000 / 2).for_each(|_| game.crowd.step(game.grid.map()).unwrap());
    assert!(goals.iter().all(|&(id, goal)| game.cost_to(id, goal).is_some()));
    (0..exact_work / 1000 * 3).for_each(|_| game.crowd.step(game.grid.map()).unwrap());
    for &(id, goal) in &goals {
        assert!(game.cost_to(id, goal).unwrap() * 100 <= game.least_cost_to(id, goal) * 101);
    }
}
