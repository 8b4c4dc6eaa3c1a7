//! Direct lines: among the shortest ways across open ground, the one that looks straight.

use super::berth::Berth;
use super::{Links, Run, STRAIGHT, distance, step_cost};
use crate::grid::{Direction, Map, Tile, Walker};

/// The steps from `from` to `to` that keep nearest the straight line.
fn line(map: Map<'_>, from: Tile, to: Tile) -> impl Iterator<Item = Direction> {
    let way = |to| from.direction_to(to).unwrap_or(Direction::North);
    let across = (i32::from(from.x.abs_diff(to.x)), way(Tile::new(to.x, from.y)));
    let down = (i32::from(from.y.abs_diff(to.y)), way(Tile::new(from.x, to.y)));
    let ((long, along), (short, sideways)) = if across.0 >= down.0 { (across, down) } else { (down, across) };
    let (steps, aslant) = if map.rules().diagonals { (long, way(to)) } else { (long + short, sideways) };
    let mut drift = steps;
    (0..steps).map(move |_| {
        drift += 2 * short;
        let is_due = drift >= 2 * steps;
        drift -= if is_due { 2 * steps } else { 0 };
        if is_due { aslant } else { along }
    })
}

/// Whether the direct line from `from` to `to` is open, and all of the cheapest ground. Adds its steps to `looked_at`.
pub fn is_direct(map: Map<'_>, walker: Walker, from: Tile, to: Tile, looked_at: &mut u32) -> bool {
    let (cheapest, mut tile) = (map.cheapest_weight(walker.class), to);
    map.fits(to, walker)
        && line(map, to, from).all(|back| {
            let is_cheapest = map.weight_under(tile, walker) == cheapest;
            let is_legal = map.moves(tile, walker) & back.bit() != 0;
            tile = tile.step(back);
            *looked_at += 1;
            is_cheapest && is_legal
        })
}

/// The cost of the direct line from `from` to `to`, if it is open. Adds its steps to `looked_at`.
pub fn line_cost(map: Map<'_>, walker: Walker, from: Tile, to: Tile, looked_at: &mut u32) -> Option<u32> {
    let mut tile = to;
    line(map, to, from).try_fold(0, |cost, back| {
        let (is_legal, step) = (map.moves(tile, walker) & back.bit() != 0, step_cost(map, tile, back, walker));
        tile = tile.step(back);
        *looked_at += 1;
        is_legal.then_some(cost + step)
    })
}

impl Links<'_> {
    /// Puts the direct line from `from` to `to` in front of a route. Gives its number of steps.
    pub fn push_line(&mut self, route: &mut Run, map: Map<'_>, from: Tile, to: Tile) -> u32 {
        line(map, to, from).map(|back| self.push_step(route, back.opposite())).count() as u32
    }

    /// Puts a path in front of a route, with direct lines across its bends where they are open, and with any berth.
    /// Gives its length in straight steps, and adds the tiles that it reads to `looked_at`.
    pub fn push_turns(
        &mut self,
        route: &mut Run,
        map: Map<'_>,
        (walker, berth): (Walker, Option<Berth>),
        turns: &[Tile],
        looked_at: &mut u32,
    ) -> u32 {
        /// More bends than this rarely have a clear line across them.
        const MOST_BENDS: u32 = 3;
        let (mut end, mut bends, mut length) = (turns.last().copied().unwrap_or_default(), 0, 0);
        for (place, &turn) in turns.iter().enumerate().rev().skip(1) {
            let mut start = turn;
            if let Some(before) = place.checked_sub(1).map(|place| turns[place]) {
                // No line is shorter than a shortest path, so such a one need not be tried.
                let may_be_open = berth.is_some()
                    || distance(map, before, turn) + distance(map, turn, end) == distance(map, before, end);
                if bends < MOST_BENDS && may_be_open && is_direct(map, walker, before, end, looked_at) {
                    bends += 1;
                    continue;
                }
                start =
                    berth.and_then(|berth| berth.round(map, walker, [before, turn, end], looked_at)).unwrap_or(turn);
            }
            *looked_at += self.push_line(route, map, start, end);
            (length, end, bends) = (length + distance(map, start, end) / STRAIGHT + 1, start, 0);
        }
        length
    }
}
