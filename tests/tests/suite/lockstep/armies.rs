//! Hundreds of units in a game, crossing each other's ways.

use std::collections::HashSet;

use fastrand::Rng;
use giveway::grid::Rules;
use giveway::{CrowdConfig, GridConfig, Order, Rect, Tile, UnitDef};

use super::{Game, seeds};

#[test]
fn a_throng_rounds_a_corner_in_lanes_and_keeps_to_the_right() {
    for rules in [Rules::EIGHT_WAY, Rules::FOUR_WAY] {
        let config = CrowdConfig::new(GridConfig::new(96, 64).with_rules(rules), 600).with_budget(u32::MAX);
        let mut game = Game::in_dirty_memory(config, &mut Rng::with_seed(0));
        game.grid.set_wall_rect(Rect::new(48, 0, 1, 40), true).unwrap();
        let west = Rect::new(0, 0, 20, 15).tiles().map(|tile| Tile::new(2 * tile.x, 2 * tile.y));
        let trips = west.flat_map(|tile| [tile, Tile::new(95 - tile.x, tile.y)]).map(|at| {
            let (id, goal) = (game.crowd.add(game.grid.map(), UnitDef::at(at)).unwrap(), Tile::new(95 - at.x, at.y));
            game.crowd.order(id, Order::GoTo(goal)).unwrap();
            (id, goal)
        });
        let goals: Vec<_> = trips.collect();
        game.crowd.step(game.grid.map()).unwrap();

        let [eastward, westward] = [true, false].map(|is_eastward| {
            let crossing = |id| game.crowd.path(game.grid.map(), id).unwrap().find(|tile| tile.x == 48).unwrap().y;
            let units = goals.iter().filter(|(_, goal)| (goal.x > 48) == is_eastward);
            units.map(|&(id, _)| crossing(id)).collect::<Vec<_>>()
        });
        let mean = |rows: &[u16]| rows.iter().sum::<u16>() / rows.len() as u16;
        assert!(mean(&eastward) >= mean(&westward) + 2, "{eastward:?} {westward:?}");
        assert!(westward.iter().collect::<HashSet<_>>().len() >= 4);
        assert!(goals.iter().all(|&(id, goal)| game.cost_to(id, goal).is_some()));
        game.assert_all_arrive(&goals, |_| {});
    }
}

#[test]
fn large_units_that_pack_a_yard_keep_moving() {
    for seed in seeds(3) {
        let (config, mut random) = (CrowdConfig::new(GridConfig::new(40, 40), 140), Rng::with_seed(seed));
        let mut game = Game::in_dirty_memory(config, &mut random);
        let mut places: Vec<_> =
            Rect::new(0, 0, 20, 20).tiles().map(|tile| Tile::new(2 * tile.x, 2 * tile.y)).collect();
        random.shuffle(&mut places);
        let goals = places.iter().zip(places.iter().rev()).take(140).map(|(&at, &goal)| {
            let id = game.crowd.add(game.grid.map(), UnitDef { size: 2, ..UnitDef::at(at) }).unwrap();
            game.crowd.order(id, Order::GoTo(goal)).unwrap();
            (id, goal)
        });
        let goals: Vec<_> = goals.collect();
        game.assert_all_arrive(&goals, |_| {});
        assert!(game.crowd.tick() < 260, "seed {seed}: {} ticks", game.crowd.tick());
    }
}
