//! The tiles that a square unit covers, and that its step touches.

use giveway::grid::Tile;

use super::ledger::Role;

/// The tiles under a unit whose top left is `at`.
pub(super) fn body(at: Tile, size: u8) -> impl Iterator<Item = Tile> {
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

/// The tiles next to `at`, leaving out those left of or above the map.
pub(super) fn neighbours(at: Tile) -> impl Iterator<Item = Tile> {
    [(1, 0), (-1, 0), (0, 1), (0, -1)]
        .into_iter()
        .filter_map(move |(dx, dy)| Some(Tile::new(at.x.checked_add_signed(dx)?, at.y.checked_add_signed(dy)?)))
}
