//! The crowd's calls, as a host sees them.

mod counters;
mod memory;
mod other_grid;

use giveway::crowd::{Capacity, Crowd, CrowdConfig, EventKind, Order, UnitDef, UnitId, UnitState, Wait};
use giveway::grid::{Direction, Finder, FinderConfig, Grid, GridConfig, Rect, Rules, Tile, Walker};
use giveway::{Error, Status};
use giveway_tests::forge;

struct Game {
    grid: Grid<Vec<u64>>,
    crowd: Crowd<Vec<u64>>,
}

impl Game {
    fn new(rows: &[&str], settle: impl FnOnce(CrowdConfig) -> CrowdConfig) -> Self {
        let config = GridConfig::new(rows[0].len() as u16, rows.len() as u16).with_rules(Rules::FOUR_WAY);
        let mut grid = Grid::new(config).unwrap();
        let is_wall = |tile: Tile| rows[usize::from(tile.y)].as_bytes()[usize::from(tile.x)] == b'#';
        grid.set_walls_with(config.bounds(), is_wall).unwrap();
        Self { grid, crowd: Crowd::new(settle(CrowdConfig::new(config, 4))).unwrap() }
    }

    fn of(rows: &[&str]) -> Self {
        Self::new(rows, |config| config)
    }

    fn add(&mut self, x: u16, y: u16) -> UnitId {
        self.crowd.add(self.grid.map(), UnitDef::at(Tile::new(x, y))).unwrap()
    }

    fn send(&mut self, unit: UnitId, x: u16, y: u16) {
        self.crowd.order(unit, Order::GoTo(Tile::new(x, y))).unwrap();
    }

    fn play(&mut self, ticks: u32) -> Vec<(UnitId, EventKind)> {
        let tick = |_| {
            self.crowd.step(self.grid.map()).unwrap();
            self.crowd.events().iter().map(|event| (event.unit, event.kind())).collect::<Vec<_>>()
        };
        (0..ticks).flat_map(tick).collect()
    }

    fn wait_of(&self, unit: UnitId) -> (Option<Wait>, Option<UnitId>) {
        self.crowd.unit(unit).map(|unit| (unit.wait, unit.waits_for)).unwrap()
    }

    fn checkpoint(&self) -> Vec<u8> {
        forge::checkpoint(&self.crowd, self.grid.map())
    }

    fn assert_costs_nothing(&mut self) {
        for _ in 0..50 {
            assert_eq!((self.play(1), self.crowd.work(), self.crowd.moves()), (vec![], 0, &[][..]));
            assert!(self.crowd.is_still());
        }
    }
}

#[test]
fn a_refused_call_changes_nothing() {
    let mut game = Game::new(&["....", ".#.."], |config| CrowdConfig { units: 2, ..config.with_waypoints(1) });
    let (gone, elsewhere) = (game.add(3, 1), Grid::<Vec<u64>>::new(GridConfig::new(5, 5)).unwrap());
    game.crowd.remove(gone).unwrap();
    let [unit, other] = [game.add(0, 0), game.add(2, 0)];
    assert_eq!((unit.index, unit == gone), (gone.index, false));
    game.send(unit, 3, 1);
    game.crowd.queue(unit, Tile::new(0, 1)).unwrap();
    game.play(1);

    let (before, Game { grid, crowd }) = (game.checkpoint(), &mut game);
    let (map, free, off) = (grid.map(), UnitDef::at(Tile::new(3, 1)), Tile::new(4, 0));
    let refusals = [
        (crowd.add(map, free).err(), Error::TooManyUnits),
        (crowd.add(map, UnitDef::at(Tile::new(1, 1))).err(), Error::InWall),
        (crowd.add(map, UnitDef::at(Tile::new(0, 0))).err(), Error::TileTaken),
        (crowd.add(map, UnitDef { size: 2, ..free }).err(), Error::OffMap),
        (crowd.add(map, UnitDef { size: 5, ..free }).err(), Error::BadWalkerSize),
        (crowd.add(map, UnitDef { class: 1, ..free }).err(), Error::UnknownClass),
        (crowd.add(map, UnitDef { pace: 0, ..free }).err(), Error::BadPace),
        (crowd.order(gone, Order::Stop).err(), Error::UnknownUnit),
        (crowd.order_all(&[unit, UnitId::NONE], Order::Stop).err(), Error::UnknownUnit),
        (crowd.order(unit, Order::GoTo(off)).err(), Error::OffMap),
        (crowd.order(unit, Order::Follow { unit, range: 1 }).err(), Error::BadOrder),
        (crowd.order(unit, Order::Nearest(&[])).err(), Error::BadOrder),
        (crowd.order(unit, Order::Nearest(&[free.at; 2])).err(), Error::TooManyWaypoints),
        (crowd.queue(unit, free.at).err(), Error::TooManyWaypoints),
        (crowd.relocate(map, other, Tile::new(1, 0)).err(), Error::TileTaken),
        (crowd.set_pace(unit, 0).err(), Error::BadPace),
        (crowd.set_parking(Rect::new(3, 0, 2, 1), false).err(), Error::OffMap),
        (crowd.confirm(unit).err(), Error::NothingToConfirm),
        (crowd.remove(gone).err(), Error::UnknownUnit),
        (crowd.step(elsewhere.map()).err(), Error::WrongMap),
    ];
    refusals.into_iter().for_each(|(found, expected)| assert_eq!(found, Some(expected)));
    assert!(game.checkpoint() == before);
}

#[test]
fn repeating_an_order_changes_nothing() {
    let mut game = Game::of(&["........", "........"]);
    let [unit, other] = [game.add(0, 0), game.add(7, 1)];
    let tile = Tile::new(5, 0);
    let (within, follow) = (Order::Within { tile, range: 1 }, Order::Follow { unit: other, range: 4 });
    for order in [
        Order::GoTo(tile),
        Order::Leave(Rect::new(3, 0, 4, 2)),
        within,
        Order::Nearest(&[Tile::new(0, 1)]),
        follow,
        Order::Hold,
    ] {
        game.crowd.order(unit, order).unwrap();
        for _ in 0..10 {
            game.play(1);
            let before = game.checkpoint();
            game.crowd.order(unit, order).unwrap();
            assert!(game.checkpoint() == before, "{order:?}");
        }
    }
}

#[test]
fn a_unit_shows_its_step_its_path_and_its_state() {
    let mut game = Game::of(&["...."]);
    let unit = game.add(0, 0);
    game.crowd.set_pace(unit, 4).unwrap();
    assert_eq!(game.crowd.unit(unit).map(|unit| (unit.state, unit.wait)), Ok((UnitState::Idle, Some(Wait::Idle))));
    game.send(unit, 3, 0);
    game.play(2);
    let info = game.crowd.unit(unit).unwrap();
    assert_eq!((info.state, info.facing, info.wait), (UnitState::Moving, Direction::East, None));
    assert_eq!((info.progress(0.0), info.position(1.0)), (0.25, [0.5, 0.0]));
    assert!(game.crowd.path(game.grid.map(), unit).unwrap().eq([Tile::new(2, 0), Tile::new(3, 0)]));
    game.crowd.set_attacking(unit, true).unwrap();
    game.play(9);
    let info = game.crowd.unit(unit).unwrap();
    assert_eq!((info.tile.x, info.state, info.has_order), (1, UnitState::Attacking, true));
}

#[test]
fn a_unit_that_waits_says_for_whom() {
    let mut game = Game::new(&["....."], CrowdConfig::with_confirmed_steps);
    let [rear, front] = [game.add(0, 0), game.add(1, 0)];
    game.send(rear, 3, 0);
    game.send(front, 4, 0);
    game.play(3);
    assert_eq!(game.wait_of(rear), (Some(Wait::Queueing), Some(front)));
    assert_eq!(game.play(30), [(rear, EventKind::Stalled { by: front })]);
    game.crowd.confirm(front).unwrap();
    game.play(3);
    assert_eq!(game.crowd.unit(rear).unwrap().tile.x, 1);
}

#[test]
fn goals_reached_at_once_are_all_reported() {
    let mut game = Game::of(&[".."]);
    let unit = game.add(0, 0);
    (0..5).for_each(|_| game.crowd.queue(unit, Tile::new(1, 0)).unwrap());
    assert_eq!(game.play(10), [(unit, EventKind::Arrived); 5]);
}

#[test]
fn a_proved_jam_costs_nothing_until_a_way_opens() {
    let mut game = Game::of(&["......", "######"]);
    let [one, other] = [game.add(0, 0), game.add(5, 0)];
    game.send(one, 5, 0);
    game.send(other, 0, 0);
    let heard = game.play(20);
    assert_eq!(heard, [(one, EventKind::Blocked { by: other }), (other, EventKind::Blocked { by: one })]);
    assert_eq!(game.wait_of(one), (Some(Wait::Blocked), Some(other)));
    game.assert_costs_nothing();
    game.grid.set_wall(Tile::new(1, 1), false).unwrap();
    assert_eq!(game.play(20).iter().filter(|(_, kind)| *kind == EventKind::Arrived).count(), 2);
}

#[test]
fn a_joint_search_that_runs_out_of_room_claims_no_proof() {
    let mut game =
        Game::new(&["............"], |config| config.with_capacity(Capacity { knot_states: 8, ..config.capacity }));
    let [one, other] = [game.add(0, 0), game.add(11, 0)];
    game.send(one, 11, 0);
    game.send(other, 0, 0);
    let heard = game.play(2000);
    assert_eq!(
        heard,
        [(one, EventKind::OutOfRoom { by: Some(other) }), (other, EventKind::OutOfRoom { by: Some(one) })]
    );
    game.assert_costs_nothing();
}

#[test]
fn an_unreachable_goal_is_not_sought_again_until_the_map_changes() {
    let mut game = Game::of(&["...#.", "...#."]);
    let unit = game.add(0, 0);
    game.send(unit, 4, 0);
    assert_eq!(game.play(10), [(unit, EventKind::Unreachable)]);
    assert_eq!(game.wait_of(unit), (Some(Wait::Unreachable), None));
    game.assert_costs_nothing();
    game.grid.set_wall(Tile::new(3, 1), false).unwrap();
    assert_eq!(game.play(10), [(unit, EventKind::Arrived)]);
}

#[test]
fn the_public_delegates_go_round_attackers_and_off_a_route() {
    let mut game = Game::of(&["......", ".###.#", "......"]);
    let [walker, idler] = [game.add(0, 0), game.add(2, 0)];
    game.send(walker, 5, 0);
    game.crowd.set_pace(walker, 9).unwrap();
    game.crowd.set_attacking(idler, true).unwrap();
    let (map, goal) = (game.grid.map(), Tile::new(5, 0));
    let mut finder = Finder::<Vec<u64>>::new(FinderConfig::new(map.config())).unwrap();
    let to = game.crowd.move_to(map, walker, goal).unwrap();
    assert_eq!(finder.find_with(map, Tile::new(0, 0), Walker::DEFAULT, &to), Ok(Status::Found));
    assert_eq!(finder.path().tiles().count(), 10);

    let mut game = Game::of(&["..........", "#######.##"]);
    let [walker, idler] = [game.add(0, 0), game.add(6, 0)];
    game.send(walker, 9, 0);
    game.play(1);
    let map = game.grid.map();
    let mut finder = Finder::<Vec<u64>>::new(FinderConfig::new(map.config())).unwrap();
    finder
        .find_with(map, Tile::new(6, 0), Walker::DEFAULT, &game.crowd.move_away(map, idler, walker).unwrap())
        .unwrap();
    assert_eq!(finder.path().end(), Some(Tile::new(7, 1)));
}
