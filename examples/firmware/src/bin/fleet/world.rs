//! The simulated warehouse, robots and radio. A real fleet replaces this file.

use giveway::Tile;
use giveway::crowd::Move;
use giveway_firmware::{Fault, ensure};
use heapless::spsc::Producer;

pub const SIDE: u16 = 32;
pub const ROBOTS: usize = 8;

/// The ticks that a step should take.
pub const PACE: u16 = 2;

/// How many goals each robot is given: three shelves, with its dock after each.
pub const JOBS: u8 = 6;

/// It breaks down in its first step away from its first shelf, and so blocks that aisle.
pub const DOOMED: usize = 3;

const TICK_LIMIT: u32 = 5000;

/// Racks two tiles deep, between aisles too narrow for passing.
pub fn is_rack(tile: Tile) -> bool {
    (2..30).contains(&tile.x) && tile.x % 10 > 1 && (4..27).contains(&tile.y) && !tile.y.is_multiple_of(3)
}

/// The docks alternate between the north wall and the south.
pub fn dock(robot: usize) -> Tile {
    Tile::new(2 + 4 * robot as u16, if robot.is_multiple_of(2) { 0 } else { SIDE - 1 })
}

/// Where a robot's job takes it. The 24 shelves are in three aisles, so that robots meet.
pub fn goal(robot: usize, job: u8) -> Tile {
    let shelf = (robot as u16 + 8 * u16::from(job / 2)) * 7 % 24;
    if job.is_multiple_of(2) { Tile::new(4 + shelf / 3 * 3, 12 + shelf % 3 * 3) } else { dock(robot) }
}

#[derive(Clone, Copy)]
struct Robot {
    /// It takes up both tiles. They are the same while it stands.
    from: Tile,
    to: Tile,
    /// The ticks until its step is over.
    ticks_left: u8,
}

/// Where the robots really are.
pub struct Floor {
    robots: [Robot; ROBOTS],
    /// A robot sends its number when it has finished a step.
    radio: Producer<'static, u8>,
    ticks: u32,
    dice: u32,
    pub late_steps: u32,
}

impl Floor {
    pub fn new(radio: Producer<'static, u8>) -> Self {
        let robots = core::array::from_fn(|robot| Robot { from: dock(robot), to: dock(robot), ticks_left: 0 });
        Self { robots, radio, ticks: 0, dice: 1, late_steps: 0 }
    }

    pub fn stands_on(&self, robot: usize, tile: Tile) -> bool {
        (self.robots[robot].from, self.robots[robot].to) == (tile, tile)
    }

    /// Sets a robot going, unless that would be a crash. One step in eight is late, by up to four ticks.
    pub fn drive(&mut self, step: &Move) -> Result<(), Fault> {
        let (robot, Move { from, to, .. }) = (step.unit.index(), *step);
        let is_next_door = from.x.abs_diff(to.x) + from.y.abs_diff(to.y) == 1 && to.x < SIDE && to.y < SIDE;
        let is_free = !is_rack(to) && self.robots.iter().all(|other| other.from != to && other.to != to);
        ensure(self.stands_on(robot, from) && is_next_door && is_free, Fault::Crashed)?;

        self.dice = self.dice.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let delay = if self.dice >> 29 == 0 { 1 + (self.dice >> 27) as u8 } else { 0 };
        self.late_steps += u32::from(delay > 0);
        let is_broken = robot == DOOMED && from == goal(robot, 0);
        self.robots[robot].to = to;
        self.robots[robot].ticks_left = if is_broken { 0 } else { PACE as u8 + delay };
        Ok(())
    }

    /// Lets a tick pass. On a real controller, the radio's interrupt fills the queue meanwhile.
    pub fn wait_for_tick(&mut self) -> Result<(), Fault> {
        for (number, robot) in (0..).zip(&mut self.robots) {
            // A robot that finds the queue full calls again on the next tick.
            if robot.ticks_left > 1 {
                robot.ticks_left -= 1;
            } else if robot.ticks_left == 1 && self.radio.enqueue(number).is_ok() {
                (robot.from, robot.ticks_left) = (robot.to, 0);
            }
        }
        self.ticks += 1;
        ensure(self.ticks < TICK_LIMIT, Fault::TimedOut)
    }
}
