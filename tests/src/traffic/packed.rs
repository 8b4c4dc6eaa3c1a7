//! Small maps that are 50 to 95% full of units of every kind. Not all of them can arrive, but all must come to rest.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use fastrand::Rng;
use giveway::{Rect, Tile};

use super::Ending;
use super::draft::{Draft, point};
use crate::checker::{Proofs, Verdict};

/// The events all come before this tick.
const CALM: u32 = 40;

/// A packed scene. The low three bits of `seed` choose the moves, the spacing and the preset.
pub fn packed(seed: u64) -> Draft {
    Dice::draw(seed, 3..=10)
}

/// The same, on at most 5 x 5 tiles.
pub fn small_jam(seed: u64) -> Draft {
    Dice::draw(seed, 2..=5)
}

/// Plays a scene to rest. Every verdict must be true, and each unit must have arrived or have said why not.
pub fn check(draft: &Draft) -> Verdict<Proofs> {
    let ending = Ending::of(&draft.to_string(), 20_000)?;
    (0..draft.units.len()).try_for_each(|unit| ending.check_accounted_for(unit))?;
    Ok(ending.checker.proofs())
}

struct Dice {
    random: Rng,
    bounds: Rect,
    floor: Vec<Tile>,
    /// Each unit's tile and size.
    bodies: Vec<(Tile, u16)>,
    draft: Draft,
}

impl Dice {
    fn draw(seed: u64, sides: RangeInclusive<u16>) -> Draft {
        let mut random = Rng::with_seed(seed);
        let bounds = Rect::new(0, 0, random.u16(sides.clone()), random.u16(sides));
        let mut dice = Self { random, bounds, floor: Vec::new(), bodies: Vec::new(), draft: Draft::of_seed(seed) };
        dice.map();
        dice.fill();
        dice.units();
        for _ in 0..dice.feature(40, 10) {
            dice.event(seed & 2 != 0);
        }
        if seed & 1 != 0 && dice.chance(15) {
            dice.draft.settings.push(format!("cut_corners = '{}'", if dice.random.bool() { "one" } else { "any" }));
        }
        dice.draft
    }

    fn chance(&mut self, percent: u8) -> bool {
        self.random.u8(..100) < percent
    }

    /// An amount up to `most` in `percent` of the scenes, and none in the others, so that features also occur alone.
    fn feature(&mut self, percent: u8, most: u8) -> u8 {
        if self.chance(percent) { self.random.u8(1..=most) } else { 0 }
    }

    fn tile(&mut self, size: u16) -> Tile {
        let Tile { x, y } = self.floor[self.random.usize(..self.floor.len())];
        Tile::new(x.min(self.bounds.width - size), y.min(self.bounds.height - size))
    }

    fn map(&mut self) {
        let (walls, weights) = (self.feature(75, 30), self.feature(25, 30));
        let Self { random, bounds, floor, draft, .. } = self;
        draft.draw(bounds.width, bounds.height, |tile| {
            if random.u8(..100) < walls && (tile.y > 0 || tile.x > 1) {
                return '#';
            }
            floor.push(tile);
            if random.u8(..100) < weights { random.char('2'..='9') } else { '.' }
        });
    }

    fn fill(&mut self) {
        let (large, tiles) = (self.feature(30, 30), self.floor.len());
        let covered = (tiles * self.random.usize(50..=95) / 100).max(tiles.div_ceil(2));
        let (mut free, mut starts): (HashSet<_>, _) = (self.floor.iter().copied().collect(), self.floor.clone());
        self.random.shuffle(&mut starts);
        for at in starts {
            let wanted = if self.chance(large) { 2 + u16::from(self.chance(20)) } else { 1 };
            let fits = |&size: &u16| {
                tiles - free.len() + usize::from(size * size) <= covered
                    && Rect::square(at, size).tiles().all(|tile| free.contains(&tile))
            };
            if let Some(size) = (1..=wanted).rev().find(fits) {
                Rect::square(at, size).tiles().for_each(|tile| _ = free.remove(&tile));
                self.bodies.push((at, size));
            }
        }
    }

    fn units(&mut self) {
        let [slow, foes, fixed, idle] = [(35, 60), (30, 50), (25, 15), (50, 80)].map(|(a, b)| self.feature(a, b));
        let [grouped, other, queued] = [(30, 100), (35, 50), (20, 50)].map(|(a, b)| self.feature(a, b));
        let (rallies, mut goals) = ([self.tile(1), self.tile(1)], self.floor.clone());
        self.random.shuffle(&mut goals);
        for (unit, (at, size)) in self.bodies.clone().into_iter().enumerate() {
            let mut keys = vec![format!("at = {}", point(at))];
            keys.extend((size > 1).then(|| format!("size = {size}")));
            keys.extend(self.chance(slow).then(|| format!("pace = {}", self.random.u8(2..=4))));
            keys.extend(self.chance(foes).then(|| "team = 1".to_owned()));
            keys.extend(self.chance(fixed).then(|| "attacking = true".to_owned()));
            if self.chance(fixed / 2) {
                keys.push("hold = true".into());
            } else if self.chance(other) {
                keys.push(self.other_order(unit));
            } else if !self.chance(idle) {
                let goal = if self.chance(grouped) { rallies[usize::from(self.chance(25))] } else { goals[unit] };
                let goal = Tile::new(goal.x.min(self.bounds.width - size), goal.y.min(self.bounds.height - size));
                keys.push(format!("to = {}", point(goal)));
                keys.extend(self.chance(queued).then(|| format!("then = [{}]", point(self.tile(size)))));
            }
            self.draft.units.push(keys.join(", "));
        }
    }

    /// Any order but going to a tile.
    fn other_order(&mut self, unit: usize) -> String {
        let ((at, size), leader) = (self.bodies[unit], self.random.usize(..self.bodies.len()));
        match self.random.u8(..6) {
            0..3 if leader != unit => format!("follow = 'u{leader}', within = {}", self.random.u8(..3)),
            3 => format!("nearest = [{}, {}]", point(self.tile(size)), point(self.tile(size))),
            4 => {
                let Rect { x, y, width, height } = Rect::square(at, 2).intersection(self.bounds);
                format!("leave = [{x}, {y}, {width}, {height}]")
            }
            _ => format!("to = {}, within = {}", point(self.tile(1)), self.random.u8(1..3)),
        }
    }

    fn event(&mut self, is_strict: bool) {
        let (tick, unit) = (self.random.u32(..CALM), self.random.usize(..self.bodies.len()));
        let anywhere = Tile::new(self.random.u16(..self.bounds.width), self.random.u16(..self.bounds.height));
        let action = match self.random.u8(..12) {
            0 | 1 => format!("wall = {}", point(anywhere)),
            2 => format!("floor = {}", point(anywhere)),
            3 => format!("floor = {}, ground = {}", point(anywhere), self.random.u8(2..=9)),
            4..7 if is_strict => format!("unit = 'u{unit}', late_by = {}", self.random.u8(1..60)),
            7 => format!("unit = 'u{unit}', attacking = {}", self.random.bool()),
            8 => format!("unit = 'u{unit}', {}", self.other_order(unit)),
            9 if !self.draft.events.iter().any(|event| event.contains("remove")) => {
                return self.draft.events.push(format!("tick = {CALM}, unit = 'u{unit}', remove = true"));
            }
            _ => format!("unit = 'u{unit}', to = {}", point(self.tile(self.bodies[unit].1))),
        };
        self.draft.events.push(format!("tick = {tick}, {action}"));
    }
}
