//! The grid layer.

use giveway::grid::{Delegate, MoveTo, Rules};
use giveway::{Finder, FinderConfig, Grid, GridConfig, Map, Path, Rect, Tile};

use crate::{any, drain, keep};

type Block = &'static mut [u64];

/// A delegate that may answer anything.
struct Unknown;

impl Delegate for Unknown {
    fn is_valid(&self, _: Tile) -> bool {
        any()
    }

    fn is_destination(&self, _: Tile) -> bool {
        any()
    }

    fn step_cost(&self, _: Tile, _: Tile, _: u32) -> u32 {
        any()
    }

    fn estimate(&self, _: Tile) -> u64 {
        any()
    }
}

pub fn calls() {
    shapes(any(), any());
    edits(any());
    reads(any());
    paths(any());
}

fn shapes(tile: Tile, area: Rect) {
    keep!(tile.step(any()), tile.direction_to(any()), tile.chebyshev(any()), any::<Rules>().distance(tile, any()));
    keep!(area.grown(any()), area.union(any()), area.intersection(any()), area.contains(tile));
    drain(area.tiles());
}

fn edits(grid: &mut Grid<Block>) {
    keep!(any::<GridConfig>().words(), Grid::<Block>::new_in(any(), any()), Grid::<Block>::attach(any(), any()));
    keep!(grid.set_wall(any(), any()), grid.set_wall_rect(any(), any()), grid.set_walls_with(any(), |_| any()));
    keep!(grid.set_terrain(any(), any()), grid.set_terrain_rect(any(), any()), grid.set_terrain_with(any(), |_| any()));
    keep!(grid.set_weight(any(), any(), any()), grid.ban(any(), any()));
}

fn reads(map: Map<'_>) {
    keep!(map.version(), map.is_wall(any()), map.terrain(any()), map.weight(any(), any()), map.is_uniform(any()));
    keep!(map.fits(any(), any()), map.moves(any(), any()), map.step_cost(any(), any(), any()));
    keep!(map.estimate(any(), any(), any()), map.open_rows(any()).get(any()), map.open_rows(any()).word(any()));
    drain(map.edits_since(any()).into_iter().flatten());
}

fn paths(finder: &mut Finder<Block>) {
    keep!(FinderConfig::limited(any(), any()).words(), FinderConfig::compact(any(), any()).words());
    keep!(Finder::<Block>::new_in(any(), any()), finder.find(any(), any()), finder.resume(any(), any()));
    keep!(finder.find_with(any(), any(), any(), &Unknown), finder.resume_with(any(), &Unknown, any()));
    keep!(finder.find_with(any(), any(), any(), &MoveTo::new(any(), any(), any())));
    finder.overlook_edits(any());
    keep!(finder.path(), any::<Path>().steps());
    drain(any::<Path>().tiles());
}
