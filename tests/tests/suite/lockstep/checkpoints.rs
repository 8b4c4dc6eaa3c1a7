use fastrand::Rng;
use giveway::crowd::Wait;
use giveway::{CrowdConfig, Error, GridConfig, Order, Tile, UnitDef};

use super::{Game, seeds};

impl Game {
    pub(super) fn restore(&mut self, bytes: &[u8]) -> Result<(), Error> {
        self.crowd.restore(&mut self.grid, bytes)
    }

    /// Asks everything that can be asked without changing anything.
    fn look_around(&self) -> impl PartialEq + use<> {
        let (crowd, map) = (&self.crowd, self.grid.map());
        let ways: Vec<Vec<_>> = (crowd.units().map(|unit| unit.id))
            .map(|id| crowd.path(map, id).unwrap().chain(crowd.waypoints(id).unwrap()).collect())
            .collect();
        let occupants: Vec<_> = map.config().bounds().tiles().map(|tile| crowd.unit_at(tile)).collect();
        (crowd.units().collect::<Vec<_>>(), ways, occupants, self.ground())
    }
}

#[test]
fn a_game_restored_at_every_tick_is_the_unbroken_one() {
    let (mut moves, mut untangling, mut planning) = (0, 0, 0);
    for seed in seeds(120) {
        let (mut random, mut noise) = (Rng::with_seed(seed), Rng::with_seed(!seed));
        let mut unbroken = Game::random(&mut random);
        let (config, mut restored) = (*unbroken.crowd.config(), unbroken.clone());
        for tick in 0..100 {
            restored.meddle(&mut random.clone());
            unbroken.meddle(&mut random);
            let bytes = restored.checkpoint();
            assert!(bytes == unbroken.checkpoint(), "seed {seed}, tick {tick}");
            assert!(bytes.len() <= config.max_checkpoint_len());

            // Either a rollback from a future that was guessed wrongly, or another machine.
            if noise.bool() {
                restored.play(noise.u32(..4), &mut noise);
            } else {
                restored = Game::in_dirty_memory(config, &mut noise);
            }
            restored.restore(&bytes).unwrap();
            if seed % 2 == 0 {
                assert!(restored.look_around() == unbroken.clone().look_around(), "seed {seed}, tick {tick}");
            }
            for (game, random) in [(&mut restored, &mut random.clone()), (&mut unbroken, &mut random)] {
                game.play(1, random);
            }
            let [one, other] = [&restored.crowd, &unbroken.crowd]
                .map(|crowd| (crowd.hash(), crowd.work(), crowd.moves(), crowd.events()));
            assert_eq!(one, other, "seed {seed}, tick {tick}");
            let waiting = |wait| unbroken.crowd.units().filter(|unit| unit.wait == Some(wait)).count();
            moves += unbroken.crowd.moves().len();
            (untangling, planning) = (untangling + waiting(Wait::Untangling), planning + waiting(Wait::Planning));
        }
    }
    assert!(moves > 10_000 && untangling > 300 && planning > 1000, "{moves} {untangling} {planning}");
}

#[test]
fn an_index_changes_no_move() {
    for seed in seeds(40) {
        let mut random = Rng::with_seed(seed);
        let mut plain = Game::random(&mut random);
        let config = *plain.crowd.config();
        let grid = GridConfig { indexed: !config.grid.compact, ..config.grid };
        let mut indexed = Game::in_dirty_memory(CrowdConfig { grid, ..config }, &mut random);
        indexed.restore(&plain.checkpoint()).unwrap();
        for tick in 0..40 {
            indexed.meddle(&mut random.clone());
            plain.meddle(&mut random);
            indexed.grid.update_index(u64::MAX);
            indexed.step(&mut random.clone());
            plain.step(&mut random);
            assert!(indexed.checkpoint() == plain.checkpoint(), "seed {seed}, tick {tick}");
        }
    }
}

#[test]
fn a_damaged_checkpoint_is_refused_and_changes_nothing() {
    for seed in seeds(8) {
        let mut random = Rng::with_seed(seed);
        let mut game = Game::random(&mut random);
        game.play(10, &mut random);
        let bytes = game.checkpoint();
        game.play(10, &mut random);
        let before = game.checkpoint();
        for _ in 0..200 {
            let (mut damaged, place) = (bytes.clone(), random.usize(..bytes.len()));
            assert_eq!(game.restore(&bytes[..place]), Err(Error::Damaged));
            damaged[place] ^= 1 << random.u8(..8);
            assert_eq!(game.restore(&damaged), Err(if place < 4 { Error::Foreign } else { Error::Damaged }));
        }
        assert_eq!(game.restore(&[&bytes[..], &[0]].concat()), Err(Error::Damaged));
        assert_eq!(game.crowd.checkpoint(game.grid.map(), &mut vec![0; before.len() - 1]), Err(Error::BufferTooSmall));
        assert!(game.checkpoint() == before);
    }
}

#[test]
fn other_settings_refuse_a_checkpoint() {
    let (config, mut random) = (CrowdConfig::new(GridConfig::new(12, 9), 10), Rng::with_seed(0));
    let bytes = Game::in_dirty_memory(config, &mut random).checkpoint();
    for other in [
        config.with_budget(500),
        config.with_confirmed_steps(),
        config.with_waypoints(3),
        CrowdConfig::compact(config.grid, 10),
        CrowdConfig { units: 11, ..config },
        CrowdConfig { grid: GridConfig::new(9, 12), ..config },
        CrowdConfig { grid: config.grid.with_terrain(2), ..config },
        CrowdConfig { grid: config.grid.compact(), ..config },
    ] {
        assert_eq!(Game::in_dirty_memory(other, &mut random).restore(&bytes), Err(Error::WrongConfig), "{other:?}");
    }
}

#[test]
fn units_past_sixteen_bits_are_restored() {
    let (config, mut random) = (CrowdConfig::compact(GridConfig::new(300, 300), 70_000), Rng::with_seed(0));
    let mut game = Game::in_dirty_memory(config, &mut random);
    for tile in config.grid.bounds().tiles().take(69_900) {
        game.crowd.add(game.grid.map(), UnitDef::at(tile)).unwrap();
    }
    let last = *game.ids().last().unwrap();
    game.crowd.order(last, Order::GoTo(Tile::new(290, 290))).unwrap();
    let (bytes, seen) = (game.checkpoint(), game.look_around());
    (0..5).for_each(|_| game.step(&mut random));
    assert!(game.look_around() != seen);
    game.restore(&bytes).unwrap();
    assert!(game.look_around() == seen);
}
