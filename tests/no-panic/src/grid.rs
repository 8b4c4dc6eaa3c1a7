//! The grid layer.

use giveway::grid::maze::{Maze, MazeConfig};
use giveway::grid::{Delegate, FieldConfig, MoveTo, Regions, RegionsConfig, Rules};
use giveway::{Field, Finder, FinderConfig, Goal, Grid, GridConfig, Map, Path, Rect, Tile};

use crate::{Block, any, drain, keep};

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
    routes(any(), any());
    fields(any());
    regions(any());
    mazes(any());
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
    keep!(grid.update_index(any()), grid.discard_index(), grid.map().is_indexed());
}

fn reads(map: Map<'_>) {
    keep!(map.version(), map.is_wall(any()), map.terrain(any()), map.weight(any(), any()), map.is_uniform(any()));
    keep!(map.fits(any(), any()), map.moves(any(), any()), map.step_cost(any(), any(), any()));
    keep!(map.estimate(any(), any(), any()), map.open_rows(any()).get(any()), map.open_rows(any()).word(any()));
    drain(map.edits_since(any()).into_iter().flatten());
    drain(map.edits_after(core::hint::black_box(map.stamp())).into_iter().flatten());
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

fn routes(finder: &mut Finder<Block>, path: Path<'_>) {
    keep!(finder.route(any(), any()), finder.resume_route(any(), any(), any()));
    keep!(any::<Goal>().is_met(any(), any(), any()), Goal::beside(any::<Tile>()), Goal::within(any::<Tile>(), any()));
    keep!(
        any::<Map>().has_sight(any::<Tile>(), any::<Tile>()),
        any::<Map>().is_clear(any::<Tile>(), any::<Tile>(), any())
    );
    keep!(path.length(), path.to_tiles::<8>(), path.to_turns::<8>(), any::<Tile>().heading_to(any()));
    let smoothed = path.smoothed(any(), any()).with_extra_cost(any());
    keep!(smoothed.length(), smoothed.to_vec::<8>());
}

fn fields(field: &mut Field<Block>) {
    keep!(any::<FieldConfig>().words(), Field::<Block>::new_in(any(), any()));
    keep!(field.fill(any(), any()), field.resume(any(), any(), any()), field.is_fresh(any()));
    keep!(field.cost(any::<Tile>()), field.direction(any::<Tile>()));
    drain(field.trail(any::<Tile>()));
    drain(field.tiles());
}

fn regions(regions: &mut Regions<Block>) {
    keep!(any::<RegionsConfig>().words(), Regions::<Block>::new_in(any(), any()), regions.repair(any(), any()));
    keep!(regions.count(any()), regions.region(any(), any()), regions.connects(any(), any(), any()));
}

fn mazes(maze: &mut Maze<Block>) {
    keep!(any::<MazeConfig>().words(), Maze::<Block>::new_in(any(), any()));
    keep!(maze.set_wall(any(), any(), any()), maze.sense(any(), any()), maze.load_walls(any()));
    keep!(maze.plan(any(), any(), any()), maze.resume(any()));
    keep!(maze.wall(any(), any()), maze.is_known(any()), maze.walls(), maze.cost());
    drain(maze.steps());
    drain(maze.legs());
}
