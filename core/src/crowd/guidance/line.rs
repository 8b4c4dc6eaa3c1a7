//! Direct lines: among the shortest ways across open ground, the one that looks straight.

use super::{Links, Run, distance, step_cost};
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

    /// Puts a path in front of a route, with direct lines across its bends where they cost the same. Gives the number
    /// of tiles looked at.
    pub fn push_turns(&mut self, route: &mut Run, map: Map<'_>, walker: Walker, mut turns: &[Tile]) -> u32 {
        /// More legs than this rarely have a clear line.
        const MOST_LEGS: usize = 4;
        let mut looked_at = 0;
        while let [earlier @ .., _, end] = turns {
            let (mut first, mut length) = (earlier.len(), distance(map, turns[earlier.len()], *end));
            for start in (0..earlier.len()).rev().take(MOST_LEGS - 1) {
                length += distance(map, turns[start], turns[start + 1]);
                if length != distance(map, turns[start], *end)
                    || !is_direct(map, walker, turns[start], *end, &mut looked_at)
                {
                    break;
                }
                first = start;
            }
            looked_at += self.push_line(route, map, turns[first], *end);
            turns = &turns[..=first];
        }
        looked_at
    }
}
