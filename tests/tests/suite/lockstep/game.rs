//! Seeded games that make every call of the crowd, and are the same on every platform.

use fastrand::Rng;
use giveway::crowd::{Capacity, Preset, Spacing};
use giveway::grid::Rules;
use giveway::{Crowd, CrowdConfig, Grid, GridConfig, Order, Rect, Tile, UnitDef, UnitId};

#[derive(Clone)]
pub struct Game {
    pub grid: Grid<Vec<u64>>,
    pub crowd: Crowd<Vec<u64>>,
}

fn random_config(random: &mut Rng) -> CrowdConfig {
    let most = if random.u8(..4) == 0 { 90 } else { 18 };
    let grid = GridConfig::new(random.u16(5..most), random.u16(5..most)).with_rules(if random.u8(..5) < 2 {
        Rules::FOUR_WAY
    } else {
        Rules::EIGHT_WAY
    });
    let grid = if random.u8(..3) == 0 { grid.with_terrain(5).with_classes(2) } else { grid };
    let (grid, units) = (if random.u8(..5) == 0 { grid.compact() } else { grid }, random.u32(2..60));
    let config = if random.u8(..4) == 0 { CrowdConfig::compact(grid, units) } else { CrowdConfig::new(grid, units) };
    let route_pieces = if random.u8(..5) == 0 { random.u32(..4) } else { config.capacity.route_pieces };
    let knot_states = config.capacity.knot_states.min(2000);
    CrowdConfig {
        preset: if random.bool() { Preset::Game } else { Preset::Fleet },
        spacing: if random.u8(..3) == 0 { Spacing::Strict } else { Spacing::Close },
        confirmed_steps: random.u8(..5) == 0,
        budget: [CrowdConfig::MIN_BUDGET, random.u32(129..1000), config.budget][usize::from(random.u8(..3))],
        capacity: Capacity { route_pieces, knot_states, ..config.capacity },
        ..config
    }
}

impl Game {
    /// An empty one, in memory full of rubbish.
    pub fn in_dirty_memory(config: CrowdConfig, random: &mut Rng) -> Self {
        let mut dirty = |words: usize| vec![random.u64(..); words];
        Self {
            grid: Grid::new_in(config.grid, dirty(config.grid.words())).unwrap(),
            crowd: Crowd::new_in(config, dirty(config.words())).unwrap(),
        }
    }

    /// A random map with random units, most of which have orders.
    pub fn random(random: &mut Rng) -> Self {
        let config = random_config(random);
        let mut game = Self::in_dirty_memory(config, random);
        let walls = random.u8(..30);
        game.grid.set_walls_with(config.grid.bounds(), |_| random.u8(..100) < walls).unwrap();
        (0..8).for_each(|_| game.edit(random));
        (0..config.units).for_each(|_| game.add(random));
        (0..config.units).for_each(|_| game.command(random));
        if random.u8(..3) == 0 {
            let goal = game.tile(random);
            game.crowd.order_all(&game.ids(), Order::GoTo(goal)).unwrap();
        }
        game
    }

    pub fn ids(&self) -> Vec<UnitId> {
        self.crowd.units().map(|unit| unit.id).collect()
    }

    pub fn tile(&self, random: &mut Rng) -> Tile {
        let map = self.grid.map();
        if random.u8(..8) == 0 {
            Tile::new(2, 2)
        } else {
            Tile::new(random.u16(..map.width()), random.u16(..map.height()))
        }
    }

    pub fn area(&self, random: &mut Rng) -> Rect {
        Rect::square(self.tile(random), random.u16(1..5)).intersection(self.grid.map().config().bounds())
    }

    // A host's calls may be refused, which is part of the test.

    pub fn add(&mut self, random: &mut Rng) {
        let def = UnitDef {
            at: self.tile(random),
            pace: if random.u8(..4) == 0 { random.u16(2..5) } else { 1 },
            size: if random.u8(..8) == 0 { random.u8(2..5) } else { 1 },
            class: random.u8(..self.grid.map().config().classes),
            team: u8::from(random.u8(..8) == 0),
        };
        _ = self.crowd.add(self.grid.map(), def);
    }

    pub fn edit(&mut self, random: &mut Rng) {
        let (tile, area) = (self.tile(random), self.area(random));
        _ = match random.u8(..12) {
            0 => self.grid.ban(1, random.u8(1..5)),
            1 => self.grid.set_weight(1, random.u8(..5), random.u8(1..9)),
            2..6 => self.grid.set_terrain_rect(area, random.u8(..5)),
            6 => self.grid.set_wall_rect(area, false),
            _ => self.grid.set_wall(tile, random.bool()),
        };
    }

    pub fn command(&mut self, random: &mut Rng) {
        let ids = self.ids();
        let mut pick = || ids.get(random.u32(..ids.len().max(1) as u32) as usize);
        let (Some(&id), Some(&other)) = (pick(), pick()) else { return };
        let (tiles, area, range) = ([(); 3].map(|()| self.tile(random)), self.area(random), random.u16(..5));
        let (crowd, tile) = (&mut self.crowd, tiles[0]);
        _ = match random.u8(..32) {
            0 | 1 => crowd.order(id, Order::Within { tile, range }),
            2 | 3 => crowd.order(id, Order::Nearest(&tiles)),
            4 | 5 => crowd.order(id, Order::Follow { unit: other, range }),
            6 => crowd.order(id, Order::Leave(area)),
            7 => crowd.order(id, Order::Stop),
            8 => crowd.order(id, Order::Hold),
            9 => crowd.clear_area(area, 0).map(drop),
            10 => crowd.set_parking(area, random.bool()),
            11 => crowd.set_attacking(id, random.bool()),
            12 => crowd.set_pace(id, range),
            13 => crowd.set_team(id, random.u8(..2)),
            14 => crowd.relocate(self.grid.map(), id, tile),
            15 => crowd.remove(id),
            16..20 => crowd.queue(id, tile),
            _ => crowd.order(id, Order::GoTo(tile)),
        };
    }

    /// What a host might do between two ticks.
    pub fn meddle(&mut self, random: &mut Rng) {
        match random.u8(..40) {
            0..10 => self.command(random),
            10..13 => self.edit(random),
            13 => self.add(random),
            // Two such bursts overflow the map's journal.
            14 => (0..random.u8(40..130)).for_each(|_| self.edit(random)),
            _ => {}
        }
    }

    /// Confirms most steps and plays a tick.
    pub fn step(&mut self, random: &mut Rng) {
        for id in self.ids().into_iter().filter(|_| random.u8(..4) > 0) {
            _ = self.crowd.confirm(id);
        }
        self.crowd.step(self.grid.map()).unwrap();
    }

    pub fn play(&mut self, ticks: u32, random: &mut Rng) {
        for _ in 0..ticks {
            self.meddle(random);
            self.step(random);
        }
    }

    pub fn checkpoint(&self) -> Vec<u8> {
        let mut bytes = vec![0xAA; self.crowd.checkpoint_len(self.grid.map()).unwrap()];
        assert_eq!(self.crowd.checkpoint(self.grid.map(), &mut bytes), Ok(bytes.len()));
        bytes
    }

    /// Everything about each tile that a host can ask.
    pub fn ground(&self) -> Vec<impl PartialEq + use<>> {
        let map = self.grid.map();
        let ground = |tile| {
            let weights = [0, 1].map(|class| (map.weight(class, map.terrain(tile)), map.open_rows(class).get(tile)));
            (map.is_wall(tile), map.terrain(tile), weights, self.crowd.may_park(tile))
        };
        map.config().bounds().tiles().map(ground).collect()
    }
}
