//! Fleets so large that they are routed by their traffic.

use fastrand::Rng;
use giveway::crowd::{Capacity, EventKind, Preset, Spacing};
use giveway::grid::Rules;
use giveway::{CrowdConfig, GridConfig, Order, Tile, UnitDef};

use super::{Game, seeds};

fn fleet(units: u32) -> CrowdConfig {
    let config = CrowdConfig::new(GridConfig::new(43, 23).with_rules(Rules::FOUR_WAY), units);
    config.with_preset(Preset::Fleet).with_capacity(Capacity { knot_states: 2000, ..config.capacity })
}

impl Game {
    /// Shelves with aisles one tile wide.
    fn warehouse(config: CrowdConfig, goals: usize, random: &mut Rng) -> Self {
        Self::on(|tile| tile.y % 2 == 1 && !tile.x.is_multiple_of(7), config, goals, random)
    }

    /// Each unit has so many goals, and the last is its own.
    fn on(is_wall: impl Fn(Tile) -> bool, config: CrowdConfig, goals: usize, random: &mut Rng) -> Self {
        let mut game = Self::in_dirty_memory(config, random);
        game.grid.set_walls_with(config.grid.bounds(), &is_wall).unwrap();
        let mut floor: Vec<_> = config.grid.bounds().tiles().filter(|&tile| !is_wall(tile)).collect();
        random.shuffle(&mut floor);
        for (&start, &last) in floor.iter().zip(floor.iter().rev()).take(config.units as usize) {
            let id = game.crowd.add(game.grid.map(), UnitDef::at(start)).unwrap();
            for goal in (1..goals).map(|_| floor[random.usize(..floor.len())]).chain([last]) {
                game.crowd.queue(id, goal).unwrap();
            }
        }
        game
    }
}

#[test]
fn routing_by_traffic_gets_far_more_through_narrow_aisles() {
    let [plain, routed] = [0, 150].map(|flow_fields| {
        let (config, random) = (fleet(150), &mut Rng::with_seed(1));
        let mut game = Game::warehouse(config.with_capacity(Capacity { flow_fields, ..config.capacity }), 16, random);
        let arrivals = (0..300).map(|_| {
            game.step(random);
            game.crowd.events().iter().filter(|event| event.kind() == EventKind::Arrived).count()
        });
        arrivals.sum::<usize>()
    });
    assert!(plain > 100 && 10 * routed > 13 * plain, "{plain} without, {routed} with");
}

#[test]
fn packed_rooms_pass_more_than_by_pushing_and_starve_nobody() {
    let [(pushed, _), (bargained, longest)] = [0, 300].map(|flow_fields| {
        let (config, random) = (fleet(300), &mut Rng::with_seed(1));
        let config = config.with_capacity(Capacity { flow_fields, waypoints: 300 * 30, ..config.capacity });
        let is_wall = |tile: Tile| tile.x % 11 == 10 && tile.y % 12 != 4 || tile.y == 11 && tile.x % 11 != 5;
        let mut game = Game::on(is_wall, config, 30, random);
        let (mut arrivals, mut latest, mut longest) = (0, [0; 300], 0);
        for tick in 0..800 {
            game.step(random);
            for event in game.crowd.events().iter().filter(|event| event.kind() == EventKind::Arrived) {
                (arrivals, latest[event.unit.index()]) = (arrivals + 1, tick);
            }
            longest = longest.max(tick - latest.iter().min().unwrap());
        }
        (arrivals, longest)
    });
    assert!(10 * bargained > 14 * pushed, "{pushed} without, {bargained} with");
    assert!(longest < 5 * 300 * 800 / bargained, "{longest} ticks for one of {bargained} goals");
}

#[test]
fn two_that_call_at_the_same_dead_end_do_not_give_way_to_each_other_for_ever() {
    for seed in seeds(40) {
        let random = &mut Rng::with_seed(seed);
        let dock = Tile::new(20, 0);
        let mut game = Game::on(|tile| tile.y == 0 && tile != dock, fleet(60), 1, random);
        let callers = &game.ids()[..6];
        for &id in callers {
            let home = game.crowd.unit(id).unwrap().place;
            game.crowd.order(id, Order::GoTo(dock)).unwrap();
            game.crowd.queue(id, home).unwrap();
        }
        (0..80).for_each(|_| game.step(random));
        assert!(callers.iter().all(|&id| game.crowd.waypoints(id).unwrap().count() == 0), "seed {seed}");
    }
}

#[test]
fn every_unit_of_a_throng_ends_on_its_last_goal() {
    for seed in seeds(6) {
        let random = &mut Rng::with_seed(seed);
        let mut game = Game::warehouse(fleet(100), 3, random);
        let goals: Vec<_> = game.ids().into_iter().map(|id| game.crowd.waypoints(id).unwrap().last()).collect();
        let is_over = (0..4000).any(|_| {
            game.step(random);
            game.crowd.is_still()
        });
        assert!(is_over && game.crowd.units().map(|unit| Some(unit.tile)).eq(goals), "seed {seed}");
    }
}

#[test]
fn robots_that_park_in_narrow_aisles_get_back_after_making_way() {
    for seed in seeds(8) {
        let (random, config) = (&mut Rng::with_seed(seed), fleet(100));
        let config = CrowdConfig::new(config.grid, config.units).with_preset(Preset::Fleet);
        let mut game = Game::warehouse(config.with_spacing(Spacing::Strict), 1, random);
        let is_over = (0..1500).any(|_| {
            game.step(random);
            game.crowd.is_still()
        });
        assert!(is_over && game.crowd.units().all(|unit| !unit.has_order && unit.tile == unit.place), "seed {seed}");
    }
}

#[test]
fn a_throng_keeps_to_its_budget_and_is_restored_exactly() {
    for seed in seeds(6) {
        let (mut random, mut noise) = (Rng::with_seed(seed), Rng::with_seed(!seed));
        let config = fleet(80).with_budget([700, 3000, 24_000][seed as usize % 3]);
        let capacity = Capacity { flow_fields: random.u32(40..100), ..config.capacity };
        let config = config.with_capacity(capacity);
        let mut unbroken = Game::warehouse(config, 8, &mut random);
        let mut restored = unbroken.clone();
        for tick in 0..120 {
            for (game, random) in [(&mut restored, &mut random.clone()), (&mut unbroken, &mut random)] {
                game.play(1, random);
            }
            let bytes = restored.checkpoint();
            assert!(bytes == unbroken.checkpoint(), "seed {seed}, tick {tick}");
            assert!(bytes.len() <= config.max_checkpoint_len() && unbroken.crowd.work() <= config.budget);
            if noise.bool() {
                restored.play(2, &mut noise);
            } else {
                restored = Game::in_dirty_memory(config, &mut noise);
            }
            restored.restore(&bytes).unwrap();
        }
    }
}

#[test]
fn fields_without_solid_blocks_lead_the_same_ways_even_as_blocks_are_dug_out() {
    let (mut random, noise) = (Rng::with_seed(1), &mut Rng::with_seed(2));
    let config = fleet(60);
    let config = config.with_capacity(Capacity { flow_fields: 0, ..config.capacity });
    let is_wall = |tile: Tile| (8..32).contains(&tile.x) && tile.y < 16 || tile.x % 5 == 2 && tile.y % 3 == 1;
    let mut whole = Game::on(is_wall, config, 6, &mut random.clone());
    let fitted = config.with_fields_fitted_to(whole.grid.map());
    assert_eq!(fitted.capacity.bit_fields, 60 * 12 / 18);
    let mut packed = Game::on(is_wall, fitted, 6, &mut random);
    for tick in 0..60 {
        whole.step(noise);
        packed.step(noise);
        assert_eq!(whole.crowd.moves(), packed.crowd.moves(), "tick {tick}");
    }

    let last_goal = |id| packed.crowd.waypoints(id).unwrap().last();
    let goals: Vec<_> = packed.ids().into_iter().map(last_goal).collect();
    let mut restored = Game::in_dirty_memory(fitted, noise);
    for tick in 0..1000 {
        restored.restore(&packed.checkpoint()).unwrap();
        for game in [&mut packed, &mut restored] {
            game.grid.set_wall(Tile::new(8 + tick.min(23), 3), false).unwrap();
            game.step(noise);
        }
        assert!(packed.checkpoint() == restored.checkpoint(), "tick {tick}");
        if packed.crowd.is_still() {
            break;
        }
    }
    assert!(packed.crowd.units().map(|unit| Some(unit.tile)).eq(goals));
}
