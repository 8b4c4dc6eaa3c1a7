//! Seeded scenes that mix every feature of the crowd. They are text, so that a failing one can be run as it is.

use std::collections::HashSet;

use fastrand::Rng;
use giveway::{Rect, Tile};

const TICKS: u32 = 80;

/// A small, cramped scene: walls and terrain, units of any pace, size, class and team, and a stream of events.
pub fn random_scene(seed: u64) -> String {
    let mut random = Rng::with_seed(seed);
    let (width, height, walls) = (random.u16(5..16), random.u16(5..16), random.u8(0..30));
    let (terrain, strict) = (random.u8(..100) < 30, random.u8(..100) < 40);
    let mut dice = Dice { random, bounds: Rect::new(0, 0, width, height), terrain, strict, sizes: Vec::new() };

    let mut free = HashSet::new();
    let mut map = String::new();
    for tile in dice.bounds.tiles() {
        let letter = if dice.chance(walls) {
            '#'
        } else if terrain && dice.chance(20) {
            dice.one_of(['4', '9'])
        } else {
            '.'
        };
        free.extend((letter == '.').then_some(tile));
        map.extend([Some(letter), (tile.x + 1 == width).then_some('\n')].into_iter().flatten());
    }
    let (large, slow) = (dice.one_of([0, 25]), dice.one_of([0, 50]));
    let tries = dice.random.u16(4..40);
    let units: String = (0..tries).filter_map(|_| dice.unit(&mut free, large, slow)).collect();
    let events: String = (0..dice.random.u8(0..30)).map(|_| dice.event()).collect();
    format!("{}map = '''\n{map}'''\nunits = [\n{units}]\nevents = [\n{events}]\n", dice.settings())
}

struct Dice {
    random: Rng,
    bounds: Rect,
    /// Whether the scene has kinds of ground, and a second class.
    terrain: bool,
    strict: bool,
    /// Of the units so far, which are named by their places.
    sizes: Vec<u16>,
}

impl Dice {
    fn chance(&mut self, percent: u8) -> bool {
        self.random.u8(..100) < percent
    }

    fn one_of<T: Copy, const N: usize>(&mut self, choices: [T; N]) -> T {
        choices[self.random.usize(..N)]
    }

    fn sometimes(&mut self, percent: u8, text: impl FnOnce(&mut Self) -> String) -> String {
        if self.chance(percent) { text(self) } else { String::new() }
    }

    fn settings(&mut self) -> String {
        let spacing = if self.strict { "strict" } else { "close" };
        let (preset, moves) = (self.one_of(["game", "fleet"]), self.one_of([4, 4, 8, 8, 8]));
        [
            format!("ticks = {TICKS}\nmoves = {moves}\nspacing = '{spacing}'\npreset = '{preset}'\n"),
            self.sometimes(20, |dice| format!("cut_corners = '{}'\n", dice.one_of(["one", "any"]))),
            self.sometimes(10, |_| "diagonal = 1.5\n".into()),
            self.sometimes(20, |dice| format!("budget = {}\n", dice.random.u16(128..2000))),
            self.sometimes(15, |dice| format!("penalty = {}\n", dice.one_of([0, 1, 3, 20, 255]))),
            self.sometimes(15, |_| "compact = true\n".into()),
            self.sometimes(15, |dice| format!("no_parking = [{}]\n", dice.area())),
            if self.terrain { "classes = [{name = 'cart', costs = {4 = 1, 1 = 2}, bans = [9]}]\n" } else { "" }.into(),
        ]
        .concat()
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

    fn points(&mut self, size: u16, least: u8) -> String {
        format!("[{}]", (0..self.random.u8(least..4)).map(|_| self.point(size)).collect::<Vec<_>>().join(", "))
    }

    fn area(&mut self) -> String {
        let (Tile { x, y }, width, height) = (self.tile(4), self.random.u8(1..=4), self.random.u8(1..=4));
        format!("[{x}, {y}, {width}, {height}]")
    }

    /// A unit, if the place drawn for it is free. It is large or slow with the chances given.
    fn unit(&mut self, free: &mut HashSet<Tile>, large: u8, slow: u8) -> Option<String> {
        let size = if self.chance(large) { self.one_of([2, 2, 2, 3, 4]) } else { 1 };
        let at = self.tile(size);
        let body = || Rect::square(at, size).tiles();
        body().all(|tile| free.contains(&tile)).then_some(())?;
        body().for_each(|tile| _ = free.remove(&tile));

        let name = self.sizes.len();
        self.sizes.push(size);
        let keys = [
            format!("name = 'u{name}', at = [{}, {}]", at.x, at.y),
            if size > 1 { format!(", size = {size}") } else { String::new() },
            self.sometimes(slow, |dice| format!(", pace = {}", dice.random.u8(2..6))),
            self.sometimes(15, |_| ", team = 1".into()),
            self.sometimes(5, |_| ", attacking = true".into()),
            self.sometimes(8, |dice| format!(", enters = {}", dice.random.u32(..TICKS))),
            self.sometimes(if self.terrain { 40 } else { 0 }, |_| ", class = 'cart'".into()),
            self.sometimes(75, |dice| format!(", {}", dice.order(name))),
            self.sometimes(40, |dice| format!(", then = {}", dice.points(size, 0))),
        ];
        Some(format!("{{{}}},\n", keys.concat()))
    }

    fn order(&mut self, unit: usize) -> String {
        let (size, other) = (self.sizes[unit], self.random.usize(..self.sizes.len()));
        match self.random.u8(..16) {
            0 | 1 => format!("to = {}, within = {}", self.point(1), self.random.u8(..5)),
            2 => format!("nearest = {}", self.points(size, 1)),
            3 | 4 if other != unit => format!("follow = 'u{other}', within = {}", self.random.u8(..4)),
            5 => format!("leave = {}", self.area()),
            6 => self.one_of(["stop = true", "hold = true"]).into(),
            _ => format!("to = {}", self.point(size)),
        }
    }

    fn event(&mut self) -> String {
        let action = if self.sizes.is_empty() || self.chance(35) {
            self.edit()
        } else {
            let unit = self.random.usize(..self.sizes.len());
            format!("unit = 'u{unit}', {}", self.change(unit))
        };
        let every = self.sometimes(15, |dice| format!("every = {}, ", dice.random.u32(1..20)));
        format!("{{tick = {}, {every}{action}}},\n", self.random.u32(..TICKS))
    }

    fn edit(&mut self) -> String {
        let (class, ground) = (self.one_of(["default", "cart"]), self.one_of([1, 4, 9, 9]));
        match self.random.u8(..14) {
            0 => format!("{} = {}", self.one_of(["wall", "floor", "parking", "no_parking"]), self.area()),
            1 => format!("{} = {}", self.one_of(["parking", "no_parking"]), self.area()),
            2 | 3 => format!("clear = {}, team = {}", self.area(), self.one_of([0, 0, 1])),
            4 | 5 if self.terrain => format!("floor = {}, ground = {ground}", self.area()),
            6 if self.terrain => format!("class = '{class}', bans = [{ground}]"),
            7 | 8 if self.terrain => format!("class = '{class}', costs = {{{ground} = {}}}", self.one_of([1, 3, 255])),
            _ => format!("{} = {}", self.one_of(["wall", "floor"]), self.point(1)),
        }
    }

    fn change(&mut self, unit: usize) -> String {
        match self.random.u8(..16) {
            0 => "remove = true".into(),
            1 | 2 => format!("attacking = {}", self.chance(40)),
            3 | 4 if self.strict => format!("late_by = {}", self.random.u8(1..12)),
            5 => format!("pace = {}", self.random.u8(1..6)),
            6 => format!("team = {}", self.random.u8(..2)),
            7 => format!("relocate = {}", self.point(self.sizes[unit])),
            8 => format!("then = {}", self.points(self.sizes[unit], 1)),
            _ => self.order(unit),
        }
    }
}
