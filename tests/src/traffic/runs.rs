//! Random runs that mix paces, sizes, teams, delays, edits and orders, and then are left to finish.

use std::collections::HashSet;

use fastrand::Rng;
use giveway::{Rect, Tile};

use super::Ending;
use super::draft::point;
use crate::checker::{Proofs, Verdict, ensure};

/// The events all come before this tick.
const CALM: u32 = 60;

/// A scene that should come to rest.
pub struct Run {
    /// As a scene.
    pub text: String,
    units: usize,
    is_roomy: bool,
}

struct Dice {
    random: Rng,
    bounds: Rect,
    is_roomy: bool,
    /// Tiles on which no unit may start, and tiles that no last goal may be near.
    taken: HashSet<Tile>,
    reserved: HashSet<Tile>,
    sizes: Vec<u16>,
    events: String,
}

impl Run {
    /// In a roomy run nothing blocks for good: walls and parked units end up too far apart to stop the largest unit, and
    /// attackers leave off. Any other is cramped at random.
    pub fn new(seed: u64, is_roomy: bool) -> Self {
        Self::draw(seed, is_roomy, false)
    }

    /// The same for a four-way fleet on even ground, so large that it bargains for its steps.
    pub fn of_throng(seed: u64, is_roomy: bool) -> Self {
        Self::draw(seed, is_roomy, true)
    }

    fn draw(seed: u64, is_roomy: bool, is_throng: bool) -> Self {
        let mut random = Rng::with_seed(seed);
        let sides = if is_roomy {
            14..32
        } else if is_throng {
            10..18
        } else {
            5..18
        };
        let bounds = Rect::new(0, 0, random.u16(sides.clone()), random.u16(sides));
        let (taken, reserved, sizes, events) = Default::default();
        let mut dice = Dice { random, bounds, is_roomy, taken, reserved, sizes, events };
        let (largest, slowest) = (1 + dice.random.u16(..2) * dice.random.u16(1..=3), 1 + dice.random.u8(..2) * 4);
        let (has_foes, is_strict) = (dice.chance(30), dice.chance(40) && !is_throng);
        // Friends of one size always make way for each other. Anyone else needs room to get round.
        let gap = if has_foes || largest > 1 { largest } else { 0 };
        let map = dice.map(largest);
        let (map, counts) = if is_throng { (map.replace('4', "."), 60..160) } else { (map, 4..50) };
        let units: String =
            (0..dice.random.u8(counts)).filter_map(|_| dice.unit(largest, slowest, has_foes, gap)).collect();
        (0..dice.random.u8(..20)).for_each(|_| dice.disturb(is_strict));
        if !is_roomy {
            (0..dice.random.u8(..2) * dice.random.u8(..16)).for_each(|_| dice.command());
        }
        let mut settings = "classes = [{name = 'wader', costs = {4 = 1, 1 = 2}}]\n".to_owned();
        settings +=
            ["budget = 128\n", "budget = 2000\n", "cut_corners = 'any'\n", "", "", "", "", ""][dice.random.usize(..8)];
        settings += if !is_roomy && dice.chance(20) { "compact = true\n" } else { "" };
        let text = format!(
            "{settings}moves = {}\nspacing = '{}'\npreset = '{}'\nmap = '''\n{map}'''\nunits = [\n{units}]\nevents = [\n{}]\n",
            if dice.chance(40) || is_throng { 4 } else { 8 },
            if is_strict { "strict" } else { "close" },
            if dice.chance(50) && !is_throng { "game" } else { "fleet" },
            dice.events
        );
        Self { text, units: dice.sizes.len(), is_roomy }
    }

    /// Plays it to rest. Each unit must have arrived or, if the run is cramped, have said why not.
    pub fn check(&self) -> Verdict<Proofs> {
        let ending = Ending::of(&self.text, 10_000)?;
        for unit in 0..self.units {
            let tracked = ending.checker.unit(unit);
            ensure!(tracked.removed || tracked.orders.is_empty() || !self.is_roomy, "unit {unit} does not arrive");
            ending.check_accounted_for(unit)?;
        }
        Ok(ending.checker.proofs())
    }
}

impl Dice {
    fn chance(&mut self, percent: u8) -> bool {
        self.random.u8(..100) < percent
    }

    fn tile(&mut self, size: u16) -> Tile {
        Tile::new(self.random.u16(..=self.bounds.width - size), self.random.u16(..=self.bounds.height - size))
    }

    /// Reserves a square that has `gap` tiles round it free of any other.
    fn reserve(&mut self, size: u16, gap: u16) -> Option<Tile> {
        let corner = self.tile(size);
        let (body, around) = (Rect::square(corner, size), Rect::square(corner, size).grown(gap));
        let is_inside = around.intersection(self.bounds) == around
            && around.width == size + 2 * gap
            && around.height == around.width;
        (is_inside && around.tiles().all(|tile| !self.reserved.contains(&tile))).then(|| {
            self.reserved.extend(body.tiles());
            corner
        })
    }

    fn map(&mut self, largest: u16) -> String {
        let (walls, terrain) = (self.random.u8(..30), self.random.u8(..2) * 20);
        for _ in 0..self.bounds.tiles().count() * usize::from(walls) / if self.is_roomy { 400 } else { 100 } {
            let wall = if self.is_roomy { self.reserve(1, largest) } else { Some(self.tile(1)) };
            self.taken.extend(wall);
        }
        let mut map = String::new();
        for tile in self.bounds.tiles() {
            let floor = if self.chance(terrain) { '4' } else { '.' };
            map.push(if self.taken.contains(&tile) { '#' } else { floor });
            map.extend((tile.x + 1 == self.bounds.width).then_some('\n'));
        }
        map
    }

    fn event(&mut self, tick: u32, action: String) {
        self.events += &format!("{{tick = {tick}, {action}}},\n");
    }

    fn unit(&mut self, largest: u16, slowest: u8, has_foes: bool, gap: u16) -> Option<String> {
        let (name, size) = (self.sizes.len(), if self.chance(30) { self.random.u16(1..=largest) } else { 1 });
        let at = self.tile(size);
        Rect::square(at, size).tiles().all(|tile| !self.taken.contains(&tile)).then_some(())?;
        let last = match () {
            () if self.is_roomy && (gap > 0 || self.chance(60)) => self.reserve(size, gap)?,
            () if self.is_roomy || self.chance(15) => Tile::new(0, 0),
            () => self.tile(size),
        };
        self.taken.extend(Rect::square(at, size).tiles());
        self.sizes.push(size);
        let first: Vec<_> = (0..self.random.u8(..3)).map(|_| point(self.tile(size))).collect();
        let (pace, team) = (self.random.u8(1..=slowest), u8::from(has_foes && self.chance(40)));
        let class = if self.chance(20) { "wader" } else { "default" };
        // Its first goals may be anywhere, for they are called off.
        if self.is_roomy || self.chance(70) {
            let tick = self.random.u32(..CALM) * u32::from(!first.is_empty());
            self.event(tick, format!("unit = 'u{name}', to = {}", point(last)));
        }
        let first: Vec<_> = first.into_iter().filter(|goal| *goal != point(last)).collect();
        Some(format!(
            "{{name = 'u{name}', at = {}, size = {size}, pace = {pace}, team = {team}, class = '{class}', then = [{}]}},\n",
            point(at),
            first.join(", ")
        ))
    }

    /// Any order or control but going to a tile.
    fn command(&mut self) {
        let [unit, other] = [(); 2].map(|()| self.random.usize(..self.sizes.len().max(1)));
        let Some(&size) = self.sizes.get(unit) else { return };
        let ([tile, second], corner, range) =
            ([(); 2].map(|()| point(self.tile(size))), self.tile(3), self.random.u8(..5));
        let area = format!("[{}, {}, 3, 2]", corner.x, corner.y);
        let action = match self.random.u8(..12) {
            0 => format!("no_parking = {area}"),
            1 => format!("clear = {area}"),
            2 => format!("unit = 'u{unit}', leave = {area}"),
            3 => format!("unit = 'u{unit}', nearest = [{tile}, {second}]"),
            4 | 5 if other != unit => format!("unit = 'u{unit}', follow = 'u{other}', within = {range}"),
            6 => format!("unit = 'u{unit}', {} = true", if range % 2 == 0 { "hold" } else { "stop" }),
            7 => format!("unit = 'u{unit}', relocate = {tile}"),
            8 => format!("unit = 'u{unit}', team = {}, pace = {}", range % 2, range + 1),
            _ => format!("unit = 'u{unit}', to = {tile}, within = {range}"),
        };
        let tick = self.random.u32(..CALM);
        self.event(tick, action);
    }

    fn disturb(&mut self, is_strict: bool) {
        let (tick, tile) = (self.random.u32(..CALM), self.tile(1));
        let (later, unit) = (self.random.u32(tick + 1..=CALM), self.random.usize(..self.sizes.len().max(1)));
        match self.random.u8(..if self.sizes.is_empty() { 4 } else { 10 }) {
            0..4 if self.is_roomy || self.chance(50) => {
                self.event(tick, format!("wall = {}", point(tile)));
                self.event(later, format!("floor = {}", point(tile)));
            }
            0..4 => self.event(tick, format!("{} = {}", if tick % 2 == 0 { "wall" } else { "floor" }, point(tile))),
            4..7 if is_strict => self.event(tick, format!("unit = 'u{unit}', late_by = {}", later - tick)),
            9 if !self.events.contains("remove") => self.event(CALM + 1, format!("unit = 'u{unit}', remove = true")),
            _ => {
                self.event(tick, format!("unit = 'u{unit}', attacking = true"));
                self.event(later, format!("unit = 'u{unit}', attacking = false"));
            }
        }
    }
}
