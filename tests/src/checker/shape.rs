//! The tiles that a square unit covers, and that its step touches.

use giveway::grid::{Corners, Tile};

use super::ledger::Role;

/// The tiles under a unit whose top left is `at`.
pub fn body(at: Tile, size: u8) -> impl Iterator<Item = Tile> {
    let size = u16::from(size);
    (at.y..at.y + size).flat_map(move |y| (at.x..at.x + size).map(move |x| Tile::new(x, y)))
}

/// The larger of the two distances along the axes.
pub fn spread(a: Tile, b: Tile) -> u16 {
    a.x.abs_diff(b.x).max(a.y.abs_diff(b.y))
}

pub(super) fn is_diagonal(from: Tile, to: Tile) -> bool {
    from.x != to.x && from.y != to.y
}

/// What a step between neighbouring tiles does to each tile of the box round its two ends.
pub(super) fn footprint(from: Tile, to: Tile, size: u8) -> Vec<(Tile, Role)> {
    let side = u16::from(size);
    let covers = |at: Tile, tile: Tile| (at.x..at.x + side).contains(&tile.x) && (at.y..at.y + side).contains(&tile.y);
    let corner = Tile::new(from.x.min(to.x), from.y.min(to.y));
    let diagonal = is_diagonal(from, to);
    let mut touched = Vec::new();
    for tile in body(corner, size + 1) {
        match (covers(from, tile), covers(to, tile)) {
            (true, false) => touched.push((tile, Role::Leaves)),
            (false, true) => touched.push((tile, Role::Holds)),
            (false, false) if diagonal => touched.push((tile, Role::Sweeps)),
            _ => {}
        }
        if diagonal && covers(corner, tile) {
            touched.push((tile, Role::Crosses));
        }
    }
    touched
}

/// Whether the walls allow a step: every tile that it enters is floor, and so are as many corners as the rule asks.
pub(super) fn fits_step(from: Tile, to: Tile, size: u8, corners: Corners, floor: &dyn Fn(Tile) -> bool) -> bool {
    let touched = footprint(from, to, size);
    let walls = |wanted| touched.iter().filter(|&&(tile, role)| role == wanted && !floor(tile)).count();
    let most = match corners {
        Corners::NeverCut => 0,
        Corners::CutOne => 1,
        Corners::CutAny => 2,
    };
    walls(Role::Holds) == 0 && walls(Role::Sweeps) <= most
}

/// The eight tiles round `at`, leaving out those left of or above the map.
pub(super) fn neighbours(at: Tile) -> impl Iterator<Item = Tile> {
    [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)]
        .into_iter()
        .filter_map(move |(dx, dy)| Some(Tile::new(at.x.checked_add_signed(dx)?, at.y.checked_add_signed(dy)?)))
}

/// Whether any tile of one square is within a straight-line range of any tile of another.
pub(super) fn in_range(one: (Tile, u8), other: (Tile, u8), range: f64) -> bool {
    let apart = |a: Tile, b: Tile| f64::from(a.x.abs_diff(b.x)).hypot(f64::from(a.y.abs_diff(b.y)));
    body(one.0, one.1).any(|a| body(other.0, other.1).any(|b| apart(a, b) <= range + 1e-9))
}
