//! Damaged saves and checkpoints. An input picks a real one and lists changes to its bytes, which may then get a valid
//! checksum. A refusal must change nothing, and any save that loads must give a sound crowd.

#![no_main]

use std::collections::HashSet;
use std::sync::LazyLock;

use giveway::{CrowdConfig, Order, Rect, UnitDef};
use giveway_cli::Scene;
use giveway_cli::scene::Player;
use giveway_tests::forge::{checkpoint, reseal, save};
use giveway_tests::random_scene::random_scene;

/// A save may describe a vast map, and a host looks at the size before it takes the memory.
const MOST_WORDS: usize = 1 << 18;

struct World {
    grid: giveway::Grid<Vec<u64>>,
    crowd: giveway::Crowd<Vec<u64>>,
}

impl World {
    fn new(config: CrowdConfig) -> Self {
        let grid = giveway::Grid::new_in(config.grid, vec![0; config.grid.words()]).unwrap();
        Self { grid, crowd: giveway::Crowd::new_in(config, vec![0; config.words()]).unwrap() }
    }

    fn checkpoint(&self) -> Vec<u8> {
        checkpoint(&self.crowd, self.grid.map())
    }

    /// Steps it, with a host's calls in between.
    fn play(&mut self, ticks: usize) {
        for tick in 0..ticks {
            let units: Vec<_> = self.crowd.units().collect();
            if let Some((unit, other)) = units.get(tick / 4).zip(units.last()) {
                _ = match tick % 4 {
                    0 => self.crowd.path(self.grid.map(), unit.id).map(|tiles| _ = tiles.count()),
                    1 => self.crowd.order(unit.id, Order::GoTo(other.tile)),
                    2 => self.crowd.remove(other.id),
                    _ => self.crowd.add(self.grid.map(), UnitDef::at(unit.place)).map(drop),
                };
            }
            units.iter().for_each(|unit| _ = self.crowd.confirm(unit.id));
            self.crowd.step(self.grid.map()).unwrap();
            let mut taken = HashSet::new();
            let mut tiles = self.crowd.units().flat_map(|unit| Rect::square(unit.tile, unit.size.into()).tiles());
            assert!(tiles.all(|tile| self.grid.map().contains(tile) && taken.insert(tile)));
        }
    }
}

struct Sample {
    config: CrowdConfig,
    checkpoint: Vec<u8>,
    save: Vec<u8>,
}

/// Random scenes in mid-run, with small tables.
static SAMPLES: LazyLock<Vec<Sample>> = LazyLock::new(|| {
    let sample = |seed| {
        let scene = Scene::parse(&random_scene(seed)).unwrap();
        let mut player = Player::new(Scene { compact: true, ..scene }).unwrap();
        while u64::from(player.tick()) < seed % 16 && player.advance().unwrap() {}
        let (crowd, map) = (player.crowd(), player.map());
        Sample { config: *crowd.config(), checkpoint: checkpoint(crowd, map), save: save(crowd, map) }
    };
    (0..64).map(sample).collect()
});

libfuzzer_sys::fuzz_target!(|input: (u8, u8, Vec<(u16, u8, u8)>)| {
    let (sample, kind, changes) = input;
    let (is_save, is_resealed) = (kind % 8 != 1, kind / 8 % 8 != 1);
    let sample = &SAMPLES[usize::from(sample) % SAMPLES.len()];
    let whole = if is_save { &sample.save } else { &sample.checkpoint };
    let bytes = damage(whole, &changes, is_resealed);

    let mut world = World::new(sample.config);
    world.crowd.restore(&mut world.grid, &sample.checkpoint).unwrap();
    let World { grid, crowd } = &mut world;
    match if is_save { crowd.load(grid, &bytes) } else { crowd.restore(grid, &bytes) } {
        Err(_) => assert!(bytes != *whole && world.checkpoint() == sample.checkpoint),
        Ok(()) if !is_resealed && bytes != *whole => panic!("damage goes unnoticed"),
        // A forged checkpoint promises nothing once it is in.
        Ok(()) if is_save => world.play(12),
        Ok(()) => {}
    }
    if let Ok(config) = CrowdConfig::of_save(&bytes)
        && config != sample.config
        && config.words().max(config.grid.words()) <= MOST_WORDS
    {
        let mut world = World::new(config);
        if world.crowd.load(&mut world.grid, &bytes).is_ok() {
            world.play(4);
            let again = save(&world.crowd, world.grid.map());
            world.crowd.load(&mut world.grid, &again).expect("a crowd's own save loads");
        }
    }
});

/// Numbers at the edges of their types and limits, as a save writes them.
const EDGES: [&[u8]; 6] = [
    &[0xFF, 1],
    &[0xFF, 0x7F],
    &[0x80, 0x80, 1],
    &[0xFF, 0xFF, 3],
    &[0x80, 0x80, 0x80, 0x80, 8],
    &[0xFF, 0xFF, 0xFF, 0xFF, 15],
];

fn damage(whole: &[u8], changes: &[(u16, u8, u8)], is_resealed: bool) -> Vec<u8> {
    let mut bytes = whole.to_vec();
    for &(place, kind, byte) in changes.iter().take(6) {
        let Some(place) = usize::from(place).checked_rem(bytes.len()) else { break };
        match kind % 16 {
            0 => bytes.truncate(place),
            1 | 2 => bytes.insert(place, byte),
            3 | 4 => _ = bytes.remove(place),
            5..10 => bytes[place] = byte % 16,
            10 | 11 => _ = bytes.splice(place..=place, EDGES[usize::from(byte) % EDGES.len()].iter().copied()),
            _ => bytes[place] = byte,
        }
    }
    if is_resealed {
        reseal(&mut bytes);
    }
    bytes
}
