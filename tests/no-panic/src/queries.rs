//! Map queries and mazes.

use giveway::grid::maze::{Maze, MazeConfig};
use giveway::grid::{FieldConfig, Regions, RegionsConfig, Smoothed};
use giveway::{Field, Finder, Goal, Map, Path, Tile};

use crate::{any, drain, keep};

type Block = &'static mut [u64];

pub fn calls() {
    trips(any(), any());
    fields(any());
    lines(any(), any(), any());
    mazes(any());
}

fn trips(finder: &mut Finder<Block>, regions: &mut Regions<Block>) {
    keep!(
        any::<Goal>().is_met(any(), any(), any()),
        finder.route(any(), any()),
        finder.resume_route(any(), any(), any())
    );
    keep!(any::<RegionsConfig>().words(), Regions::<Block>::new_in(any(), any()), regions.repair(any(), any()));
    keep!(regions.count(any()), regions.region(any(), any()), regions.connects(any(), any(), any()));
}

fn fields(field: &mut Field<Block>) {
    keep!(any::<FieldConfig>().words(), Field::<Block>::new_in(any(), any()), field.fill(any(), any()));
    keep!(field.resume(any(), any(), any()), field.cost(any::<Tile>()), field.direction(any::<Tile>()));
    drain(field.trail(any::<Tile>()));
    drain(field.tiles());
}

fn lines(map: Map<'_>, path: Path<'_>, tile: Tile) {
    keep!(map.has_sight(tile, any::<Tile>()), map.is_clear(tile, any::<Tile>(), any()));
    keep!(tile.distance_to(any()), tile.heading_to(any()), path.length(), path.to_tiles::<8>(), path.to_turns::<8>());
    keep!(path.smoothed(map, any()).length(), any::<Smoothed>().to_vec::<8>());
}

fn mazes(maze: &mut Maze<Block>) {
    keep!(any::<MazeConfig>().with_costs(any(), any(), any()).words(), Maze::<Block>::new_in(any(), any()));
    keep!(maze.set_wall(any(), any(), any()), maze.sense(any(), any()), maze.load_walls(any()), maze.is_known(any()));
    keep!(maze.plan(any(), any(), any()), maze.resume(any()));
    drain(maze.legs());
}
