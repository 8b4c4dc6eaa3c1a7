//! A step that the host has yet to confirm is saved as under way.

use fastrand::Rng;
use giveway::crowd::{EventKind, Preset};
use giveway::grid::Rules;
use giveway::{CrowdConfig, Error, GridConfig, Order, Rect, Tile, UnitDef, UnitId};
use giveway_cli::scene::{self, Fact, Record};
use giveway_tests::checker::{Checker, Verdict};
use giveway_tests::forge;
use giveway_tests::records::reports;
use giveway_tests::seeds::check_all;

use super::{Game, seeds};

/// Made from [`sample`] by the first release that wrote version 2. It must never change.
const VERSION_2: &[u8] = include_bytes!("../../../saves/version-2.bin");

impl Game {
    /// Goes on from a save, in other memory, and gives the save's version.
    fn reload(&mut self) -> u8 {
        let bytes = forge::save(&self.crowd, self.grid.map());
        *self = Self::from_save(&bytes);
        bytes[4]
    }

    /// Plays a tick, and gives who started a step, and where to.
    fn starts(&mut self) -> Vec<(UnitId, Tile)> {
        self.crowd.step(self.grid.map()).unwrap();
        self.crowd.moves().iter().map(|step| (step.unit, step.to)).collect()
    }
}

/// On 6 x 1, the first unit has started from 1 to 2, and the second is behind it.
fn file(settle: fn(CrowdConfig) -> CrowdConfig) -> (Game, [UnitId; 2]) {
    let mut game = Game::in_dirty_memory(settle(CrowdConfig::new(GridConfig::new(6, 1), 2)), &mut Rng::with_seed(0));
    let units = [1, 0].map(|x| {
        let unit = game.crowd.add(game.grid.map(), UnitDef { pace: 2, ..UnitDef::at(Tile::new(x, 0)) }).unwrap();
        game.crowd.order(unit, Order::GoTo(Tile::new(x + 4, 0))).unwrap();
        unit
    });
    assert!(game.starts().contains(&(units[0], Tile::new(2, 0))));
    (game, units)
}

#[test]
fn a_loaded_step_keeps_its_tiles_until_it_is_confirmed() {
    let (mut game, [a, b]) = file(CrowdConfig::with_confirmed_steps);
    game.reload();
    let unit = game.crowd.unit(a).unwrap();
    assert_eq!((unit.from, unit.tile, unit.wait), (Tile::new(1, 0), Tile::new(2, 0), None));
    assert_eq!(game.crowd.unit_at(Tile::new(1, 0)), Some(a));
    (0..40).for_each(|_| assert_eq!(game.starts(), []));
    assert_eq!([b, a].map(|unit| game.crowd.confirm(unit)), [Err(Error::NothingToConfirm), Ok(())]);
    assert!((0..4).any(|_| game.starts().contains(&(b, Tile::new(1, 0)))));
}

#[test]
fn only_a_save_with_an_unconfirmed_step_has_version_2() {
    assert_eq!(file(|config| config).0.reload(), 1);
    let (mut game, [a, _]) = file(CrowdConfig::with_confirmed_steps);
    assert_eq!([game.reload(), game.reload()], [2, 2]);
    game.crowd.confirm(a).unwrap();
    assert_eq!(game.reload(), 1);
}

/// Robots in mid-step, straight and diagonally, one whose step is confirmed, and one that waits behind the first.
fn sample() -> Game {
    let config = CrowdConfig::new(GridConfig::new(12, 10), 6).with_preset(Preset::Fleet).with_confirmed_steps();
    let mut game = Game::in_dirty_memory(config.with_budget(5000).with_waypoints(4), &mut Rng::with_seed(0));
    game.grid.set_wall_rect(Rect::new(0, 1, 12, 1), true).unwrap();
    for (at, pace, size, goal) in [((1, 0), 5, 1, (6, 0)), ((0, 2), 4, 2, (4, 6)), ((11, 2), 1, 1, (11, 9))] {
        let def = UnitDef { pace, size, ..UnitDef::at(Tile::new(at.0, at.1)) };
        let unit = game.crowd.add(game.grid.map(), def).unwrap();
        game.crowd.order(unit, Order::GoTo(Tile::new(goal.0, goal.1))).unwrap();
    }
    (0..3).for_each(|_| _ = game.starts());
    let waiter = game.crowd.add(game.grid.map(), UnitDef::at(Tile::new(0, 0))).unwrap();
    game.crowd.order(waiter, Order::GoTo(Tile::new(3, 0))).unwrap();
    game.crowd.queue(game.ids()[0], Tile::new(9, 0)).unwrap();
    game.crowd.confirm(game.ids()[2]).unwrap();
    game
}

#[test]
fn a_save_of_version_2_loads_with_its_steps_under_way() {
    let (mut game, sample) = (Game::from_save(VERSION_2), sample());
    assert_eq!((VERSION_2[4], game.crowd.config()), (2, sample.crowd.config()));
    assert!(game.lasting() == sample.lasting());
    let [robot, wagon, confirmed, waiter] = game.ids()[..] else { panic!("{:?}", game.ids()) };
    let step = |unit| game.crowd.unit(unit).map(|unit| (unit.from, unit.tile, unit.elapsed, unit.duration));
    assert_eq!(step(robot), Ok((Tile::new(1, 0), Tile::new(2, 0), 2, 5)));
    assert_eq!(step(wagon), Ok((Tile::new(0, 2), Tile::new(1, 3), 2, 5)));
    assert_eq!(step(confirmed), Ok((Tile::new(11, 3), Tile::new(11, 3), 0, 0)));
    assert!(Rect::new(0, 2, 3, 3).tiles().all(|tile| game.crowd.unit_at(tile) == Some(wagon)));
    assert_eq!([confirmed, waiter].map(|unit| game.crowd.confirm(unit)), [Err(Error::NothingToConfirm); 2]);

    let mut arrivals = Vec::new();
    for tick in 0..200 {
        let starts = game.starts();
        assert!(tick > 10 || starts.iter().all(|&(unit, _)| unit == confirmed));
        let late = if tick == 10 { &[robot, wagon][..] } else { &[] };
        starts.iter().map(|(unit, _)| unit).chain(late).for_each(|&unit| game.crowd.confirm(unit).unwrap());
        let arrived = game.crowd.events().iter().filter(|event| event.kind() == EventKind::Arrived);
        arrivals.extend(arrived.map(|event| (event.unit, event.tile.x, event.tile.y)));
    }
    arrivals.sort();
    assert_eq!(arrivals, [(robot, 6, 0), (robot, 9, 0), (wagon, 4, 6), (confirmed, 11, 9), (waiter, 3, 0)]);
}

/// Robots on open ground, whose steps are confirmed late, and which are saved and loaded before each of 60 ticks.
fn check_reloading(seed: u64) -> Verdict {
    let mut random = Rng::with_seed(seed);
    let rules = if seed & 1 == 0 { Rules::FOUR_WAY } else { Rules::EIGHT_WAY };
    let ground = GridConfig::new(random.u16(5..9), random.u16(5..9)).with_rules(rules);
    let preset = if seed & 2 == 0 { Preset::Game } else { Preset::Fleet };
    let config = CrowdConfig::compact(ground, 8).with_preset(preset).with_confirmed_steps();
    let (mut game, mut checker) = (Game::in_dirty_memory(config, &mut random), Checker::new(rules, true));
    let mut tile = || Tile::new(random.u16(..ground.width - 1), random.u16(..ground.height - 1));
    for tries in 0..8 {
        let (def, goal) = (
            UnitDef { size: 1 + u8::from(tries == 0 && seed & 4 != 0), pace: 1 + tries % 3, ..UnitDef::at(tile()) },
            tile(),
        );
        let Ok(unit) = game.crowd.add(game.grid.map(), def) else { continue };
        game.crowd.order(unit, Order::GoTo(goal)).unwrap();
        checker.add(unit.index(), def.at, def.size, def.pace)?;
        checker.order(unit.index(), scene::Order::GoTo(goal));
    }
    let passable = |_, tile| ground.bounds().contains(tile);
    let mut unconfirmed: Vec<(u32, UnitId)> = Vec::new();
    for tick in 0..5000 {
        // The save comes before the tick's confirmations or after them.
        let saves_first = random.bool();
        for is_first in [true, false] {
            let wanted = 1 + u8::from(!unconfirmed.is_empty());
            if tick < 60 && is_first == saves_first && game.reload() != wanted {
                return Err(format!("tick {tick}: the save is not of version {wanted}"));
            }
            for (_, unit) in unconfirmed.extract_if(.., |(due, _)| *due <= tick) {
                game.crowd.confirm(unit).map_err(|error| format!("tick {tick}: {unit:?}: {error}"))?;
                checker.confirm(unit.index());
            }
        }
        game.crowd.step(game.grid.map()).unwrap();
        let mut records = reports(&game.crowd, tick);
        for step in game.crowd.moves() {
            unconfirmed.push((step.end + random.u32(..4), step.unit));
            let fact = Fact::Move { from: step.from, to: step.to, end: None };
            records.push(Record { tick, unit: step.unit.index(), fact });
        }
        checker.tick(&records, passable)?;
        if tick >= 60 && unconfirmed.is_empty() && game.crowd.is_still() {
            return checker.rest(passable);
        }
    }
    Err("it does not come to rest".into())
}

#[test]
fn robots_that_are_loaded_at_every_tick_break_no_rule() {
    check_all(seeds(100), check_reloading, |seed| format!("check_reloading({seed})"));
}
