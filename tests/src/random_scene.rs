//! Seeded scenes that mix every feature of the crowd. They are text, so that a failing one can be run as it is.

use std::collections::HashSet;

use fastrand::Rng;
use giveway::{Rect, Tile};

const TICKS: u32 = 80;

/// A small, cramped scene: walls and terrain, units of any pace, size and team, and a stream of events.
pub fn random_scene(seed: u64) -> String {
    let mut random = Rng::with_seed(seed);
    let (width, height, walls) = (random.u16(5..16), random.u16(5..16), random.u8(0..30));
    let mut dice = Dice { random, bounds: Rect::new(0, 0, width, height), sizes: Vec::new() };
    let (terrain, strict) = (dice.chance(30), dice.chance(40));

    let mut free = HashSet::new();
    let mut map = String::new();
    for tile in dice.bounds.tiles() {
        let letter = if dice.chance(walls) {
            '#'
        } else if terrain && dice.chance(20) {
            '4'
        } else {
            '.'
        };
        free.extend((letter != '#').then_some(tile));
        map.extend([Some(letter), (tile.x + 1 == width).then_some('\n')].into_iter().flatten());
    }
    let (large, slow) = (dice.random.u8(0..2) * 25, dice.random.u8(0..2) * 50);
    let tries = dice.random.u16(4..40);
    let units: String = (0..tries).filter_map(|_| dice.unit(&mut free, large, slow)).collect();
    let events: String = (0..dice.random.u8(0..30)).map(|_| dice.event(strict)).collect();
    let spacing = if strict { "strict" } else { "close" };
    let preset = if dice.chance(50) { "game" } else { "fleet" };
    let moves = if dice.chance(40) { 4 } else { 8 };
    format!(
        "ticks = {TICKS}\nmoves = {moves}\nspacing = '{spacing}'\npreset = '{preset}'\n\
         map = '''\n{map}'''\nunits = [\n{units}]\nevents = [\n{events}]\n"
    )
}

struct Dice {
    random: Rng,
    bounds: Rect,
    /// Of the units so far, which are named by their places.
    sizes: Vec<u16>,
}

impl Dice {
    fn chance(&mut self, percent: u8) -> bool {
        self.random.u8(..100) < percent
    }

    /// A place on the map for a square of this size.
    fn tile(&mut self, size: u16) -> Tile {
        Tile::new(self.random.u16(..=self.bounds.width - size), self.random.u16(..=self.bounds.height - size))
    }

    /// A goal, often a popular one, so that groups form.
    fn point(&mut self, size: u16) -> String {
        let Tile { x, y } = if self.chance(15) { Tile::new(2, 2) } else { self.tile(size) };
        format!("[{x}, {y}]")
    }

    /// A unit, if the place drawn for it is free. It is large or slow with the chances given.
    fn unit(&mut self, free: &mut HashSet<Tile>, large: u8, slow: u8) -> Option<String> {
        let size = if self.chance(large) { self.random.u16(2..=3) } else { 1 };
        let at = self.tile(size);
        let body = || Rect::square(at, size).tiles();
        body().all(|tile| free.contains(&tile)).then_some(())?;
        body().for_each(|tile| _ = free.remove(&tile));

        let pace = if self.chance(slow) { self.random.u8(2..6) } else { 1 };
        let (name, team, attacking) = (self.sizes.len(), u8::from(self.chance(15)), self.chance(5));
        let goals: Vec<_> = (0..self.random.u8(0..4)).map(|_| self.point(size)).collect();
        self.sizes.push(size);
        Some(format!(
            "{{name = 'u{name}', at = [{}, {}], size = {size}, pace = {pace}, team = {team}, \
             attacking = {attacking}, then = [{}]}},\n",
            at.x,
            at.y,
            goals.join(", ")
        ))
    }

    fn event(&mut self, strict: bool) -> String {
        let action = if self.sizes.is_empty() || self.chance(30) {
            format!("{} = {}", if self.chance(50) { "wall" } else { "floor" }, self.point(1))
        } else {
            let unit = self.random.usize(..self.sizes.len());
            format!("unit = 'u{unit}', {}", self.change(self.sizes[unit], strict))
        };
        let every = if self.chance(15) { self.random.u32(1..20) } else { TICKS };
        format!("{{tick = {}, every = {every}, {action}}},\n", self.random.u32(..TICKS))
    }

    fn change(&mut self, size: u16, strict: bool) -> String {
        match self.random.u8(..10) {
            0 => "remove = true".into(),
            1 | 2 => format!("attacking = {}", self.chance(40)),
            3 | 4 if strict => format!("late_by = {}", self.random.u8(1..12)),
            _ => format!("to = {}", self.point(size)),
        }
    }
}
