//! Direct lines: among the shortest ways across open ground, the one that looks straight. And lanes round corners.

use super::*;

/// The steps that keep nearest the straight line from `from` to `to`, last first, each with the pose that it leaves.
fn line(space: OnGrid<'_>, from: Pose, mut to: Pose) -> impl Iterator<Item = (Pose, Port)> {
    let back = |aim: Pose| Port::of(to.tile().direction_to(aim.tile()).unwrap_or(Direction::North));
    let [dx, dy] = offset(from, to);
    let across = (dx.abs(), back(Pose::at(from.tile().x, to.tile().y)));
    let down = (dy.abs(), back(Pose::at(to.tile().x, from.tile().y)));
    let ((long, along), (short, sideways)) = if across.0 >= down.0 { (across, down) } else { (down, across) };
    let (steps, aslant) = if space.map.rules().diagonals { (long, back(from)) } else { (long + short, sideways) };
    let mut drift = steps;
    (0..steps).map(move |_| {
        drift += 2 * short;
        let back = if drift >= 2 * steps { aslant } else { along };
        drift -= if drift >= 2 * steps { 2 * steps } else { 0 };
        to = space.step(to, back);
        (to, back.opposite())
    })
}

/// Tries direct lines for a body, and counts the tiles that it reads.
pub struct Ruler<'m> {
    pub space: OnGrid<'m>,
    pub body: Body,
    pub looked_at: u32,
}

impl Ruler<'_> {
    /// The cost of the direct line, if it is open and no ground on it weighs over `most`.
    fn cost(&mut self, from: Pose, to: Pose, most: u32) -> Option<u32> {
        let Self { space, body, .. } = *self;
        line(space, from, to).try_fold(0, |cost, (pose, port)| {
            let weight = space.weight(space.step(pose, port), body);
            let is_open = weight <= most && space.ports(pose, body) & port.bit() != 0;
            self.looked_at += 1;
            is_open.then(|| cost + weight * space.length(pose, port))
        })
    }

    /// Whether the direct line is open, and all of the cheapest ground.
    pub fn is_direct(&mut self, from: Pose, to: Pose) -> bool {
        self.cost(from, to, self.space.weights(self.body)[0]).is_some()
    }
}

/// How far from corners one unit keeps. Shortest routes all touch the same corners, from both directions, so a large
/// crowd would jam there with open ground beside it. Instead each unit has a lane of its own, and keeps to the right.
#[derive(Clone, Copy)]
pub struct Lane {
    /// The most tiles that the traffic of both directions spreads over.
    pub width: u16,
    /// Where the unit is in its half of those, in 256ths.
    lane: u8,
}

impl Lane {
    /// The lane for a unit's new route, if the traffic calls for one.
    pub fn of(floor: &Floor<'_, '_>, index: u32) -> Option<Self> {
        /// With fewer units on their way, stepping round each other is enough.
        const FEWEST_UNITS: u32 = 256;
        /// The most lanes each way. More would add more steps than they save.
        const MOST_LANES: u32 = 20;
        // The units that pass a corner in a step's time grow with their number, and fall with the length of their ways.
        let (side, grid) = (floor.units[index].body.side(), floor.space.map.config());
        let units = floor.agenda.state.active * u32::from(side);
        let lanes = (units * 3 / 2).checked_div((grid.width + grid.height).into())?.min(MOST_LANES) as u16;
        let (width, lane) = (2 * lanes * u16::from(side), (index.wrapping_mul(0x9E37_79B1) >> 24) as u8);
        (units >= FEWEST_UNITS && lanes > 1).then_some(Self { width, lane })
    }

    /// A tile to turn at in place of `corner`, with direct lines from `before` and on to `after`.
    pub fn round(self, ruler: &mut Ruler<'_>, [before, corner, after]: [Pose; 3]) -> Option<Pose> {
        let ([dx, dy], [x, y]) = (offset(before, after), offset(before, corner));
        // Outward is square to the chord, on the corner's side of it. A turn to the left has the corner on its right.
        let side = Some((dx * y - dy * x).signum()).filter(|&side| side != 0)?;
        let (length, Tile { x, y }) = ((dx * dx + dy * dy).unsigned_abs().isqrt() as i32, corner.tile());
        let shift = |place: u16, along: i32, tiles: u16| {
            let shift = (2 * side * along * i32::from(tiles) + length).checked_div_euclid(2 * length);
            place.wrapping_add_signed(shift.unwrap_or(0) as i16)
        };
        let outward = |tiles| Pose::at(shift(x, -dy, tiles), shift(y, dx, tiles));
        let room = 1 + (1..self.width).take_while(|&tiles| ruler.space.fits(outward(tiles), ruler.body)).count() as u32;
        ruler.looked_at += room;
        let tiles = (room * (u32::from(self.lane) + if side > 0 { 256 } else { 0 }) / 512) as u16;
        let mut tries = (0..tiles.bit_width()).map(|halvings| outward(tiles >> halvings));
        tries.find(|&tile| ruler.is_direct(before, tile) && ruler.is_direct(tile, after))
    }
}

/// A route that is being written, from its end back.
pub struct Draft<'a, 'm> {
    pub pool: Links<'a>,
    pub ruler: Ruler<'m>,
    pub route: Run,
    pub length: u32,
}

impl Draft<'_, '_> {
    fn push_line(&mut self, from: Pose, to: Pose) {
        for (pose, port) in line(self.ruler.space, from, to) {
            self.pool.push_step(&mut self.route, port);
            self.length += self.ruler.space.length(pose, port);
            self.ruler.looked_at += 1;
        }
    }

    /// Writes a path, with direct lines across its bends where they are open, and in any lane.
    pub fn push_turns(&mut self, turns: &[Tile], lane: Option<Lane>) {
        /// More bends than this rarely have a clear line across them.
        const MOST_BENDS: u32 = 3;
        let (space, mut turns) = (self.ruler.space, turns.iter().rev().map(|&turn| Pose::of(turn)).peekable());
        let (mut end, mut bends) = (turns.next().unwrap_or_default(), 0);
        while let Some(mut turn) = turns.next() {
            if let Some(&before) = turns.peek() {
                // No line is shorter than a shortest path, so such a one need not be tried.
                let is_taut = space.estimate(before, turn) + space.estimate(turn, end) == space.estimate(before, end);
                if bends < MOST_BENDS && (lane.is_some() || is_taut) && self.ruler.is_direct(before, end) {
                    bends += 1;
                    continue;
                }
                turn = lane.and_then(|lane| lane.round(&mut self.ruler, [before, turn, end])).unwrap_or(turn);
            }
            self.push_line(turn, end);
            (end, bends) = (turn, 0);
        }
    }

    /// Makes a route from `start` begin at `at` instead, with a line to where that does best.
    pub fn join(&mut self, start: Pose, at: Pose) -> Option<()> {
        let Ruler { space, body, .. } = self.ruler;
        let poses = || (0u32..).zip(core::iter::once(start).chain(self.route.poses(space, self.pool.words, start)));
        let (nearest, pose) = poses().min_by_key(|&(_, pose)| space.gap(pose, body, at, body))?;
        let apart = u32::from(pose.tile().chebyshev(at.tile()));
        let (mut best, mut before, mut saved, mut passed) = (None::<(i64, u32, u32, Pose)>, start, 0, 0);
        for (steps, pose) in poses().take((nearest + 4 * apart) as usize + 1) {
            let from = core::mem::replace(&mut before, pose);
            let length = space.port_to(from, pose).map_or(0, |port| space.length(from, port));
            (saved, passed) = (saved + i64::from(length * space.weight(pose, body)), passed + length);
            if [0, 1, 2, 4].iter().any(|times| steps == nearest + times * apart)
                && let Some(cost) = self.ruler.cost(at, pose, u32::MAX)
                && best.is_none_or(|(least, ..)| i64::from(cost) - saved < least)
            {
                best = Some((i64::from(cost) - saved, steps, passed, pose));
            }
        }
        let (_, steps, passed, pose) = best?;
        (0..steps).for_each(|_| self.pool.pop_step(&mut self.route));
        self.length -= passed;
        self.push_line(at, pose);
        Some(())
    }
}
