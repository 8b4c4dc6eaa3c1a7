//! Mazes for robots: walls between cells, walls not seen yet, and turns that take time.

use core::ffi::c_void;

use giveway::grid::maze::{Heading, Leg, Maze, MazeConfig, Pose, Unknown, Wall};

use crate::object::{Block, Object, init, read, size, write};
use crate::pointer::{List, array};
use crate::status::{Result, answer, choose, gw_status};
use crate::tile::{gw_direction, gw_rect, gw_tile};

/// What is known of one side of a cell: one of `GW_WALL_*`.
pub type gw_wall = u8;
/// It has not been seen.
pub const GW_WALL_UNKNOWN: gw_wall = 0;
/// The way is open.
pub const GW_WALL_ABSENT: gw_wall = 1;
/// There is a wall.
pub const GW_WALL_PRESENT: gw_wall = 2;

/// The fixed settings of a maze. Start from `gw_default_maze_def`.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct gw_maze_def {
    /// Columns, from 1 to 64.
    pub width: u8,
    /// Rows, from 1 to 64.
    pub height: u8,
    /// The cost of driving one cell. At least 1.
    pub forward_cost: u8,
    /// The cost of a quarter turn.
    pub turn_cost: u8,
    /// The cost of a half turn, which never costs more than two quarters.
    pub turn_back_cost: u16,
}

impl gw_maze_def {
    fn config(self) -> MazeConfig {
        MazeConfig::new(self.width, self.height).with_costs(self.forward_cost, self.turn_cost, self.turn_back_cost)
    }
}

/// What a robot knows of a maze, and its latest plan.
pub struct gw_maze(Maze<Block>);

impl Object for gw_maze {
    type Def = gw_maze_def;
    const TAG: [u8; 4] = *b"maze";

    fn words(def: &gw_maze_def) -> Result<usize> {
        def.config().check()?;
        Ok(def.config().words())
    }

    fn build(def: &gw_maze_def, block: Block) -> Result<Self> {
        Ok(Self(Maze::new_in(def.config(), block)?))
    }
}

/// Where a robot is.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct gw_pose {
    /// Its cell.
    pub cell: gw_tile,
    /// Which of the four straight directions it faces.
    pub heading: gw_direction,
}

impl gw_pose {
    fn pose(self) -> Result<Pose> {
        Ok(Pose::new(self.cell.into(), choose(&Heading::ALL, self.heading)?))
    }
}

/// A part of a route: a turn on the spot, then a straight run.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct gw_leg {
    /// Quarter turns clockwise, from 0 to 3.
    pub turn: u8,
    /// The heading after them.
    pub heading: gw_direction,
    /// The length of the run.
    pub cells: u8,
}

impl From<Leg> for gw_leg {
    fn from(Leg { turn, heading, cells }: Leg) -> Self {
        Self { turn: turn as u8, heading: heading as u8, cells }
    }
}

/// A maze where a cell and a quarter turn each cost 1, and a half turn 2.
#[unsafe(no_mangle)]
pub extern "C" fn gw_default_maze_def(width: u8, height: u8) -> gw_maze_def {
    gw_maze_def { width, height, forward_cost: 1, turn_cost: 1, turn_back_cost: 2 }
}

/// The bytes that `gw_maze_init` needs for `def`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_maze_size(def: *const gw_maze_def, bytes: *mut usize) -> gw_status {
    unsafe { size::<gw_maze>(def, bytes) }
}

/// Makes an unseen maze in `memory`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_maze_init(
    def: *const gw_maze_def,
    memory: *mut c_void,
    bytes: usize,
    maze: *mut *mut gw_maze,
) -> gw_status {
    unsafe { init(def, memory, bytes, maze) }
}

/// Notes a side of `cell`, which is also a side of its neighbour. The outer wall stays.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_maze_set_wall(
    maze: *mut gw_maze,
    cell: gw_tile,
    side: gw_direction,
    wall: gw_wall,
) -> gw_status {
    answer(|| {
        let wall = choose(&[Wall::Unknown, Wall::Absent, Wall::Present], wall)?;
        Ok(unsafe { write(maze) }?.0.set_wall(cell.into(), choose(&Heading::ALL, side)?, wall)?)
    })
}

/// Notes whether there is a wall to the left of the robot, in front, and to the right.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_maze_sense(
    maze: *mut gw_maze,
    robot: gw_pose,
    left: bool,
    front: bool,
    right: bool,
) -> gw_status {
    answer(|| Ok(unsafe { write(maze) }?.0.sense(robot.pose()?, [left, front, right])?))
}

/// What is known of a side of `cell`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_maze_wall(maze: *const gw_maze, cell: gw_tile, side: gw_direction) -> gw_wall {
    match unsafe { read(maze) }.and_then(|maze| Ok(maze.0.wall(cell.into(), choose(&Heading::ALL, side)?))) {
        Ok(Wall::Absent) => GW_WALL_ABSENT,
        Ok(Wall::Present) => GW_WALL_PRESENT,
        _ => GW_WALL_UNKNOWN,
    }
}

/// Lists all that is known of the walls, in half a byte a cell.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_maze_save_walls(
    maze: *const gw_maze,
    bytes: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> gw_status {
    answer(|| unsafe { Ok(List::new(bytes, capacity, count)?.fill(read(maze)?.0.walls().iter().copied())) })
}

/// Takes up the walls saved from a maze of the same size.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_maze_load_walls(maze: *mut gw_maze, bytes: *const u8, count: usize) -> gw_status {
    answer(|| unsafe { Ok(write(maze)?.0.load_walls(array(bytes, count)?)?) })
}

/// Sets up a plan into any cell of `goal`. Unseen sides count as open when `exploring`, and otherwise as walls.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_maze_begin(
    maze: *mut gw_maze,
    robot: gw_pose,
    goal: gw_rect,
    exploring: bool,
) -> gw_status {
    let unknown = if exploring { Unknown::Open } else { Unknown::Closed };
    answer(|| Ok(unsafe { write(maze) }?.0.begin(robot.pose()?, goal.into(), unknown)?))
}

/// Plans on for at most `budget` expansions, of which a whole plan takes at most two a cell.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_maze_resume(maze: *mut gw_maze, budget: u64) -> gw_status {
    answer(|| Ok(unsafe { write(maze) }?.0.resume(budget.try_into().unwrap_or(u32::MAX))))
}

/// The cost of the route that was found, turns included.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_maze_cost(maze: *const gw_maze) -> u16 {
    unsafe { read(maze) }.ok().and_then(|maze| maze.0.cost()).unwrap_or(0)
}

/// Lists the route that was found.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_maze_legs(
    maze: *const gw_maze,
    legs: *mut gw_leg,
    capacity: usize,
    count: *mut usize,
) -> gw_status {
    answer(|| unsafe { Ok(List::new(legs, capacity, count)?.fill(read(maze)?.0.legs())) })
}
