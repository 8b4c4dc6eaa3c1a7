use fastrand::Rng;
use giveway::crowd::{EventKind, Preset, UnitState, Wait};
use giveway::grid::Direction;
use giveway::{CrowdConfig, Error, GridConfig, Order, Rect, Tile, UnitDef, UnitId};
use giveway_tests::forge::{self, reseal};

use super::{Game, seeds};

/// Made by release 0.1.0 from [`sample`]. It must never change.
const VERSION_1: &[u8] = include_bytes!("../../../saves/version-1.bin");

impl Game {
    fn save(&self) -> Vec<u8> {
        forge::save(&self.crowd, self.grid.map())
    }

    fn load(&mut self, bytes: &[u8]) -> Result<(), Error> {
        self.crowd.load(&mut self.grid, bytes)
    }

    pub(super) fn from_save(bytes: &[u8]) -> Self {
        let mut game = Self::in_dirty_memory(CrowdConfig::of_save(bytes).unwrap(), &mut Rng::with_seed(0));
        game.load(bytes).unwrap();
        game
    }

    /// What a save promises to keep.
    pub(super) fn lasting(&self) -> impl PartialEq + use<> {
        let units = self.crowd.units().map(|unit| {
            let waypoints: Vec<_> = self.crowd.waypoints(unit.id).unwrap().collect();
            let traits = (unit.pace, unit.size, unit.class, unit.team, unit.facing);
            (unit.id, unit.tile, traits, unit.has_order, unit.state == UnitState::Attacking, waypoints)
        });
        (self.crowd.tick(), units.collect::<Vec<_>>(), self.ground())
    }

    /// Fails if a unit is off the map or shares a tile.
    fn assert_apart(&self) {
        for unit in self.crowd.units() {
            let mut body = Rect::square(unit.tile, unit.size.into()).tiles();
            assert!(body.all(|tile| self.crowd.unit_at(tile) == Some(unit.id)), "{unit:?}");
        }
    }
}

const fn id(index: u32) -> UnitId {
    UnitId { index, generation: 1 }
}

/// A game with one of everything that a save holds.
fn sample() -> Game {
    let grid = GridConfig::new(70, 24).with_terrain(3).with_classes(2);
    let config = CrowdConfig::new(grid, 12).with_budget(5000).with_occupied_penalty(4).with_waypoints(20);
    let Game { mut grid, mut crowd } = Game::in_dirty_memory(config, &mut Rng::with_seed(0));
    grid.set_wall_rect(Rect::new(30, 0, 1, 20), true).unwrap();
    grid.set_terrain_rect(Rect::new(60, 2, 8, 3), 2).unwrap();
    grid.ban(1, 2).unwrap();
    grid.set_weight(0, 2, 7).unwrap();
    crowd.set_parking(Rect::new(29, 20, 3, 4), false).unwrap();
    for index in 0..10 {
        crowd.add(grid.map(), UnitDef::at(Tile::new(1, 2 * index))).unwrap();
    }
    crowd.remove(id(9)).unwrap();
    let large = crowd.add(grid.map(), UnitDef { at: Tile::new(5, 21), pace: 3, size: 2, class: 1, team: 5 }).unwrap();
    crowd.remove(id(8)).unwrap();
    crowd.order(id(7), Order::GoTo(Tile::new(2, 14))).unwrap();
    (0..3).for_each(|_| crowd.step(grid.map()).unwrap());

    crowd.order(id(0), Order::GoTo(Tile::new(69, 0))).unwrap();
    crowd.queue(id(0), Tile::new(40, 10)).unwrap();
    crowd.order(id(1), Order::Within { tile: Tile::new(50, 15), range: 3 }).unwrap();
    crowd.order(id(2), Order::Nearest(&[Tile::new(31, 4), Tile::new(20, 4)])).unwrap();
    crowd.order(id(3), Order::Follow { unit: id(0), range: 2 }).unwrap();
    crowd.order(id(4), Order::Leave(Rect::new(0, 7, 4, 3))).unwrap();
    crowd.order(id(5), Order::Hold).unwrap();
    crowd.set_attacking(id(6), true).unwrap();
    crowd.order(large, Order::GoTo(Tile::new(45, 21))).unwrap();
    Game { grid, crowd }
}

#[test]
fn a_save_of_version_1_loads_and_carries_out_every_order() {
    let (mut game, sample) = (Game::from_save(VERSION_1), sample());
    assert_eq!(game.crowd.config(), sample.crowd.config());
    assert!(game.lasting() == sample.lasting());
    let large = UnitId { index: 9, generation: 2 };
    assert_eq!([id(8), id(9)].map(|id| game.crowd.unit(id)), [Err(Error::UnknownUnit); 2]);
    assert_eq!(game.crowd.unit(id(7)).unwrap().facing, Direction::East);

    // It has arrived, so this is a repeat.
    game.crowd.order(id(7), Order::GoTo(Tile::new(2, 14))).unwrap();
    let mut arrivals = Vec::new();
    for _ in 0..400 {
        game.crowd.step(game.grid.map()).unwrap();
        arrivals.extend(game.crowd.events().iter().filter(|event| event.kind() == EventKind::Arrived).copied());
    }
    let ends = |unit| arrivals.iter().filter(|event| event.unit == unit).map(|event| event.tile).collect::<Vec<_>>();
    let unit = |index| game.crowd.unit(id(index)).unwrap();
    assert_eq!(ends(id(0)), [Tile::new(69, 0), Tile::new(40, 10)]);
    assert!(matches!(ends(id(1))[..], [Tile { x, y }] if x.abs_diff(50).pow(2) + y.abs_diff(15).pow(2) <= 9));
    assert_eq!(ends(id(2)), [Tile::new(20, 4)]);
    assert!(unit(3).tile.chebyshev(unit(0).tile) <= 2);
    assert!(matches!(ends(id(4))[..], [tile] if !Rect::new(0, 7, 4, 3).contains(tile)));
    assert_eq!([unit(5).wait, unit(6).wait], [Some(Wait::Holding), Some(Wait::Attacking)]);
    assert_eq!((ends(id(7)), ends(large)), (vec![], vec![Tile::new(45, 21)]));
    assert_eq!(game.crowd.add(game.grid.map(), UnitDef::at(Tile::new(0, 0))), Ok(UnitId { index: 8, generation: 2 }));
}

#[test]
fn any_game_comes_back_from_a_save() {
    for seed in seeds(150) {
        let mut random = Rng::with_seed(seed);
        let mut game = Game::random(&mut random);
        for _ in 0..4 {
            game.play(random.u32(..30), &mut random);
            game.meddle(&mut random);
            let (bytes, lasting) = (game.save(), game.lasting());
            let fresh = Game::from_save(&bytes);
            assert!(fresh.lasting() == lasting && fresh.save() == bytes, "seed {seed}");

            game.play(3, &mut random);
            game.load(&bytes).unwrap();
            assert!(game.lasting() == lasting, "seed {seed}");
            game.assert_apart();
        }
    }
}

#[test]
fn a_save_brings_back_a_map_that_differs_all_over() {
    let (config, rng) = (CrowdConfig::new(GridConfig::new(150, 90), 1), &mut Rng::with_seed(1));
    let mut game = Game::in_dirty_memory(config, rng);
    game.grid.set_walls_with(config.grid.bounds(), |_| rng.bool()).unwrap();
    assert!(Game::from_save(&game.save()).lasting() == game.lasting());
}

#[test]
fn a_group_saved_on_its_way_arrives_once() {
    let config = CrowdConfig::new(GridConfig::new(40, 12), 24);
    for saved_at in (0..60).step_by(3) {
        let mut game = Game::in_dirty_memory(config, &mut Rng::with_seed(0));
        for tile in Rect::new(0, 2, 4, 6).tiles() {
            game.crowd.add(game.grid.map(), UnitDef::at(tile)).unwrap();
        }
        let mut arrived = Vec::new();
        for tick in 0..200 {
            game = if tick == saved_at { Game::from_save(&game.save()) } else { game };
            game.crowd.order_all(&game.ids(), Order::GoTo(Tile::new(30, 6))).unwrap();
            game.crowd.step(game.grid.map()).unwrap();
            arrived.extend(
                game.crowd.events().iter().filter(|event| event.kind() == EventKind::Arrived).map(|event| event.unit),
            );
        }
        arrived.sort();
        assert_eq!(arrived, game.ids(), "saved at {saved_at}");
        assert!(game.crowd.is_still() && game.crowd.units().all(|unit| unit.tile.chebyshev(Tile::new(30, 6)) <= 4));
    }
}

#[test]
fn a_save_that_does_not_suit_is_refused_and_changes_nothing() {
    let (sample, mut random) = (sample(), Rng::with_seed(0));
    let (config, bytes) = (*sample.crowd.config(), sample.save());
    let (mut later, mut damaged) = (bytes.clone(), bytes.clone());
    later[4] = 3;
    reseal(&mut later);
    damaged[100] ^= 8;
    for (config, bytes, error) in [
        (config, &later[..], Error::Foreign),
        (config, &sample.checkpoint(), Error::Foreign),
        (config, b"width = 70", Error::Foreign),
        (config, &damaged, Error::Damaged),
        (config, &bytes[..bytes.len() - 1], Error::Damaged),
        (config, &[], Error::Damaged),
        (CrowdConfig { units: 9, ..config }, &bytes, Error::TooManyUnits),
        (config.with_waypoints(2), &bytes, Error::TooManyWaypoints),
        (CrowdConfig { grid: config.grid.with_terrain(4), ..config }, &bytes, Error::WrongConfig),
        (CrowdConfig { grid: GridConfig { width: 71, ..config.grid }, ..config }, &bytes, Error::WrongConfig),
    ] {
        let mut game = Game::in_dirty_memory(config, &mut random);
        (0..5).for_each(|_| game.add(&mut random));
        game.play(10, &mut random);
        let before = game.checkpoint();
        assert_eq!(game.load(bytes), Err(error));
        assert!(game.checkpoint() == before);
    }
    let mut other =
        Game::in_dirty_memory(CrowdConfig::compact(config.grid.compact(), 10).with_preset(Preset::Fleet), &mut random);
    other.load(&bytes).unwrap();
    assert!(other.lasting() == sample.lasting());
}

#[test]
fn a_save_altered_under_a_right_checksum_is_refused_or_sound() {
    let (mut refused, mut loaded) = (0, 0);
    for seed in seeds(60) {
        let mut random = Rng::with_seed(seed);
        let mut game = Game::random(&mut random);
        game.play(20, &mut random);
        let bytes = game.save();
        for _ in 0..60 {
            let (mut altered, before) = (bytes.clone(), game.checkpoint());
            for _ in 0..random.u8(1..3) {
                let byte = &mut altered[random.usize(4..bytes.len())];
                *byte = [random.u8(..), random.u8(..6), *byte ^ 1 << random.u8(..8)][random.usize(..3)];
            }
            reseal(&mut altered);
            if game.load(&altered).is_ok() {
                game.assert_apart();
                game.play(8, &mut random);
                game.assert_apart();
                loaded += 1;
            } else {
                assert!(game.checkpoint() == before, "seed {seed}");
                refused += 1;
            }
        }
    }
    assert!(refused > 500 && loaded > 500, "{refused} {loaded}");
}
