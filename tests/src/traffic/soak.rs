//! A long run under a stream of orders and edits, across the wrap of the tick, the generations of ids and the map's version.

use std::collections::VecDeque;

use fastrand::Rng;
use giveway::crowd::{Crowd, CrowdConfig, Order, Preset, UnitDef, UnitId};
use giveway::grid::{Grid, GridConfig, Rect, Rules, Tile};
use giveway_cli::scene::{self, Fact, Record};

use crate::checker::{Checker, Proofs, Verdict, ensure};
use crate::forge;
use crate::records::reports;

const SIDE: u16 = 30;
const UNITS: u32 = 24;

/// No wall or attack lasts longer than this.
const OBSTACLE_TICKS: u32 = 60;

/// A unit that has not arrived so long after its order is starving. A walk takes under 200 ticks.
const STARVED_AFTER: u32 = 2000;

enum Undo {
    Wall(Tile),
    Attack(UnitId),
}

/// A crowd, its host and its checker. The checker counts ticks from zero, and the crowd from just short of the wrap.
pub struct Soak {
    random: Rng,
    grid: Grid<Vec<u64>>,
    crowd: Crowd<Vec<u64>>,
    checker: Checker,
    ordered_at: Vec<u32>,
    confirmations: Vec<(u32, UnitId)>,
    undo: VecDeque<(u32, Undo)>,
    /// The orders carried out so far.
    pub arrivals: u64,
    /// The most ticks that any took.
    pub longest: u32,
}

impl Soak {
    /// The low three bits of `seed` choose the moves, the preset and whether steps are confirmed.
    pub fn new(seed: u64) -> Self {
        let rules = if seed & 1 == 0 { Rules::EIGHT_WAY } else { Rules::FOUR_WAY };
        let ground = GridConfig::new(SIDE, SIDE).with_rules(rules);
        let config =
            CrowdConfig::new(ground, UNITS).with_preset(if seed & 2 == 0 { Preset::Game } else { Preset::Fleet });
        let config = if seed & 4 == 0 { config } else { config.with_confirmed_steps() };
        let (mut grid, mut crowd) = (Grid::new(ground).unwrap(), Crowd::new(config).unwrap());
        // Nine rooms, with doors two tiles wide.
        let is_wall = |along: u16, across: u16| across % 10 == 9 && !matches!(along % 10, 4 | 5);
        grid.set_walls_with(ground.bounds(), |Tile { x, y }| is_wall(x, y) || is_wall(y, x)).unwrap();
        let mut grid = forge::near_wrap(&grid, 100);
        crowd.restart_at(0u32.wrapping_sub(1000));
        forge::wear_slots(&mut crowd, &mut grid, 1);
        Self {
            random: Rng::with_seed(seed),
            checker: Checker::new(rules, config.confirmed_steps),
            ordered_at: vec![0; UNITS as usize],
            confirmations: Vec::new(),
            undo: VecDeque::new(),
            arrivals: 0,
            longest: 0,
            grid,
            crowd,
        }
    }

    /// How its verdicts of `Blocked` were borne out.
    pub fn proofs(&self) -> Proofs {
        self.checker.proofs()
    }

    /// A tile in a room, on which any unit fits.
    fn tile(&mut self) -> Tile {
        let mut place = || self.random.u16(..3) * 10 + self.random.u16(..8);
        Tile::new(place(), place())
    }

    /// Plays on, holding every tick to the rules.
    pub fn run(&mut self, ticks: u32) -> Verdict {
        for _ in 0..ticks {
            self.disturb()?;
            self.command()?;
            self.play()?;
        }
        Ok(())
    }

    fn disturb(&mut self) -> Verdict {
        let (now, tile) = (self.checker.now(), self.tile());
        match self.undo.front().filter(|(due, _)| *due <= now).is_some().then(|| self.undo.pop_front()).flatten() {
            Some((_, Undo::Wall(tile))) => self.grid.set_wall(tile, false).unwrap(),
            Some((_, Undo::Attack(id))) if self.crowd.set_attacking(id, false).is_ok() => {
                self.checker.set_attacking(id.index(), false);
            }
            _ => {}
        }
        match (self.random.u8(..40), self.crowd.unit_at(tile)) {
            (0..4, _) => {
                self.grid.set_wall(tile, true).unwrap();
                self.undo.push_back((now + OBSTACLE_TICKS, Undo::Wall(tile)));
            }
            (4..20, Some(id)) => {
                self.crowd.set_attacking(id, true).unwrap();
                self.checker.set_attacking(id.index(), true);
                self.undo.push_back((now + OBSTACLE_TICKS, Undo::Attack(id)));
            }
            (20, Some(id)) => {
                self.crowd.remove(id).unwrap();
                self.checker.remove(id.index());
            }
            _ => {
                let (size, pace) = (1 + u8::from(self.random.u8(..8) == 0), self.random.u16(1..=3));
                if let Ok(id) = self.crowd.add(self.grid.map(), UnitDef { size, pace, ..UnitDef::at(tile) }) {
                    self.checker.add(id.index(), tile, size, pace)?;
                }
            }
        }
        Ok(())
    }

    /// Gives most idle units a new order, and sees that none waits too long for its old one.
    fn command(&mut self) -> Verdict {
        let now = self.checker.now();
        for unit in self.crowd.units().collect::<Vec<_>>() {
            let (index, [tile, other]) = (unit.id.index(), [self.tile(), self.tile()]);
            if unit.has_order {
                ensure!(now - self.ordered_at[index] < STARVED_AFTER, "tick {now}: {unit:?} starves");
                continue;
            }
            let (choices, area) =
                ([tile, other], Rect::square(unit.tile, 2).intersection(self.grid.map().config().bounds()));
            let (order, checked) = match self.random.u8(..40) {
                0..5 => (Order::GoTo(tile), scene::Order::GoTo(tile)),
                5 => (Order::Within { tile, range: 3 }, scene::Order::Within(tile, 3)),
                6 => (Order::Nearest(&choices), scene::Order::Nearest(choices.to_vec())),
                7 => (Order::Leave(area), scene::Order::Leave(area)),
                _ => continue,
            };
            self.crowd.order(unit.id, order).unwrap();
            self.checker.order(index, checked);
            self.ordered_at[index] = now;
        }
        Ok(())
    }

    fn play(&mut self) -> Verdict {
        let (tick, crowds_tick) = (self.checker.now(), self.crowd.tick());
        for (_, id) in self.confirmations.extract_if(.., |(due, _)| *due <= tick) {
            if self.crowd.confirm(id).is_ok() {
                self.checker.confirm(id.index());
            }
        }
        self.crowd.step(self.grid.map()).unwrap();
        let mut records = reports(&self.crowd, tick);
        for record in records.iter().filter(|record| record.fact == Fact::Arrived) {
            self.arrivals += 1;
            self.longest = self.longest.max(tick - self.ordered_at[record.unit]);
        }
        for step in self.crowd.moves() {
            let mut end = Some(tick + step.end.wrapping_sub(crowds_tick));
            if let Some(due) = end.take_if(|_| self.crowd.config().confirmed_steps) {
                let late_by = if self.random.u8(..100) == 0 { self.random.u32(..OBSTACLE_TICKS) } else { 0 };
                self.confirmations.push((due + late_by, step.unit));
            }
            records.push(Record {
                tick,
                unit: step.unit.index(),
                fact: Fact::Move { from: step.from, to: step.to, end },
            });
        }
        let map = self.grid.map();
        self.checker.tick(&records, |_, tile| !map.is_wall(tile))
    }
}
