//! What a finder is asked, and how much memory it has to answer with.

use super::dense;
use crate::grid::geometry::{Tile, TileNumbers, Walker};
use crate::grid::map::GridConfig;
use crate::memory::{total, words_for};
use crate::search::{Compact, frontier_len};

/// A request for a shortest path between two tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Query {
    /// Where the path starts. It may be in a wall, which the path then steps out of.
    pub start: Tile,
    /// Where it ends.
    pub goal: Tile,
    /// Who walks it.
    pub walker: Walker,
    /// Whether to expand every tile on the way even where jump points would do.
    pub tile_by_tile: bool,
}

impl Query {
    /// A query for a one-tile walker of class 0, by the fastest exact method.
    #[inline]
    pub const fn new(start: Tile, goal: Tile) -> Self {
        Self { start, goal, walker: Walker::DEFAULT, tile_by_tile: false }
    }

    /// For another walker.
    #[must_use]
    pub const fn with_walker(self, walker: Walker) -> Self {
        Self { walker, ..self }
    }

    /// By A* over single steps.
    #[must_use]
    pub const fn tile_by_tile(self) -> Self {
        Self { tile_by_tile: true, ..self }
    }
}

/// The fixed settings of a [`Finder`](super::Finder).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct FinderConfig {
    pub(super) tiles: u32,
    /// How many tiles a search may reach, or 0 for the compact store.
    pub(super) nodes: u32,
    /// How many entries the frontier has.
    pub(super) frontier: u32,
}

// A whole 64 x 64 search, with its map and its state, fits in 12 KB.
const _: () = {
    let grid = GridConfig::new(64, 64).compact();
    let blocks = (grid.words() + FinderConfig::compact(grid, 700).words()) * 8;
    assert!(blocks + size_of::<crate::grid::Grid<()>>() + size_of::<super::FinderState>() <= 12 * 1024);
};

impl FinderConfig {
    /// For any query on a map with no more tiles than `grid`: it never runs out of room, and no cost overflows.
    pub const fn new(grid: GridConfig) -> Self {
        Self::limited(grid, u32::MAX)
    }

    /// As [`new`](Self::new), but a search that reaches more than `nodes` tiles or jump points is out of room.
    /// It takes 4 bytes a tile, and from 34 to 66 a node.
    pub const fn limited(grid: GridConfig, nodes: u32) -> Self {
        let tiles = grid.tiles() as u32;
        let nodes = if nodes > tiles { tiles } else { nodes };
        let nodes = if nodes == 0 { 1 } else { nodes };
        Self { tiles, nodes, frontier: frontier_len(nodes as usize) as u32 }
    }

    /// For small chips: 5 bits a tile, and 12 bytes for each of the `frontier` entries, which later hold three turning
    /// points each. It goes tile by tile with 32-bit costs. Six entries for each tile of the map's side are plenty
    /// without terrain.
    pub const fn compact(grid: GridConfig, frontier: u32) -> Self {
        Self { tiles: grid.tiles() as u32, nodes: 0, frontier }
    }

    /// The length of the block that a finder needs.
    pub const fn words(self) -> usize {
        if self.is_compact() {
            let store = Compact::<Tile, u32, TileNumbers>::words(self.tiles as usize);
            total(&[words_for::<[u32; 3]>(self.frontier as usize), store])
        } else {
            dense::words(self)
        }
    }

    pub(super) const fn is_compact(self) -> bool {
        self.nodes == 0
    }
}
