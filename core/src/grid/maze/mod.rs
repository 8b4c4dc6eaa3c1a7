//! Mazes for robots: walls between cells, walls not seen yet, and turns that take time.
//!
//! A 16 x 16 [`Maze`] takes under 1.5 KB with all of its search, and uses no floats and no division.
//!
//! ```
//! use giveway::grid::maze::{Heading, Maze, MazeConfig, Pose, Turn, Unknown};
//! use giveway::grid::{Rect, Tile};
//! use giveway::search::Status;
//!
//! const CONFIG: MazeConfig = MazeConfig::new(16, 16).with_costs(2, 3, 5);
//! let mut maze = Maze::new_in(CONFIG, [0; CONFIG.words()])?;
//! let (start, centre) = (Pose::new(Tile::new(0, 15), Heading::North), Rect::new(7, 7, 2, 2));
//!
//! // Explore, hoping that no unseen wall is there.
//! let mut robot = start;
//! while !centre.contains(robot.cell) {
//!     maze.sense(robot, [robot.cell.x == 0, false, false])?; // Left, front and right, from the sensors.
//!     maze.plan(robot, centre, Unknown::Open)?;
//!     let Some(heading) = maze.steps().next() else { break };
//!     robot = robot.step(heading);
//! }
//!
//! // Race, only where it is known to be open.
//! assert_eq!(maze.plan(start, centre, Unknown::Closed)?, Status::Found);
//! assert!(maze.legs().map(|leg| (leg.turn, leg.cells)).eq([(Turn::Straight, 7), (Turn::Right, 7)]));
//! # Ok::<(), giveway::Error>(())
//! ```

mod config;
mod lanes;
mod pose;

pub use config::{MAX_SIDE, MazeConfig};
use lanes::{Course, Lane, Links, Request, pair, set_pair};
pub use pose::{Heading, Leg, Pose, Turn};

use super::{Rect, Tile};
use crate::Error;
use crate::memory::{Carver, CarverMut, allocate, check_block};
use crate::search::{Search, SearchState, Status};

/// What is known of one side of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(u8)]
pub enum Wall {
    /// It has not been seen.
    Unknown,
    /// The way is open.
    Absent,
    /// There is a wall.
    Present,
}

/// What a plan assumes of the sides that have not been seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Unknown {
    /// For exploring. No real route is cheaper than this plan.
    Open,
    /// For racing. Once this plan costs the same as the open one, exploring can find nothing better.
    Closed,
}

/// What a robot knows of a maze, and its latest plan, in a block `B`. See the [module](self) for an example.
#[derive(Clone, Debug)]
pub struct Maze<B> {
    config: MazeConfig,
    request: Request,
    search: SearchState,
    status: Status,
    cost: u16,
    block: B,
}

impl<B: AsRef<[u64]>> Maze<B> {
    /// The settings.
    pub const fn config(&self) -> MazeConfig {
        self.config
    }

    /// What is known of a side of `cell`. The outer wall is always present, as is any side of a cell beyond it.
    pub fn wall(&self, cell: Tile, side: Heading) -> Wall {
        self.config.wall(self.walls(), cell, side)
    }

    /// Whether all four sides of `cell` have been seen.
    pub fn is_known(&self, cell: Tile) -> bool {
        Heading::ALL.iter().all(|&side| self.wall(cell, side) != Wall::Unknown)
    }

    /// All that is known of the walls, in half a byte a cell, to save for [`load_walls`](Self::load_walls).
    pub fn walls(&self) -> &[u8] {
        Carver::new(self.block.as_ref()).take(self.config.pair_bytes())
    }

    /// How the plan stands.
    pub const fn status(&self) -> Status {
        self.status
    }

    /// The cost of the route that was found, turns included.
    pub fn cost(&self) -> Option<u16> {
        (self.status == Status::Found).then_some(self.cost)
    }

    /// The heading of each one-cell step of the route that was found, or nothing. Later walls do not change it.
    pub fn steps(&self) -> impl Iterator<Item = Heading> {
        let (mut block, mut robot) = (Carver::new(self.block.as_ref()), self.request.robot);
        let [_walls, links] = [block.take(self.config.pair_bytes()), block.take(self.config.pair_bytes())];
        core::iter::from_fn(move || {
            (self.status == Status::Found && !self.request.goal.contains(robot.cell)).then(|| {
                robot = robot.step(Lane::new(robot.cell, robot.heading).exit(self.config, links));
                robot.heading
            })
        })
    }

    /// The same route as turns and straight runs.
    pub fn legs(&self) -> impl Iterator<Item = Leg> {
        let (mut steps, mut facing) = (self.steps().peekable(), self.request.robot.heading);
        core::iter::from_fn(move || {
            let heading = steps.next()?;
            let mut leg = Leg { turn: facing.turn_to(heading), heading, cells: 1 };
            while steps.next_if_eq(&heading).is_some() {
                leg.cells += 1;
            }
            facing = heading;
            Some(leg)
        })
    }
}

impl<B: AsRef<[u64]> + AsMut<[u64]>> Maze<B> {
    /// An unseen maze in a block of its own, such as a `Vec<u64>`.
    ///
    /// # Errors
    /// [`Error::BadConfig`].
    pub fn new(config: MazeConfig) -> Result<Self, Error>
    where
        B: FromIterator<u64>,
    {
        Self::new_in(config, allocate(config.words())?)
    }

    /// An unseen maze in a block of at least [`MazeConfig::words`] words, with any contents.
    ///
    /// # Errors
    /// [`Error::BadConfig`] or [`Error::BlockTooSmall`].
    pub fn new_in(config: MazeConfig, mut block: B) -> Result<Self, Error> {
        config.check()?;
        check_block(block.as_ref(), config.words())?;
        CarverMut::new(block.as_mut()).take(config.pair_bytes()).fill(Wall::Unknown as u8);
        let robot = Pose::new(Tile::new(0, 0), Heading::North);
        let request = Request { robot, goal: config.bounds(), unknown: Unknown::Open };
        Ok(Self { config, request, search: SearchState::new(), status: Status::Idle, cost: 0, block })
    }

    /// Notes a side of `cell`, which is also a side of its neighbour. The outer wall stays, whatever a sensor says.
    ///
    /// # Errors
    /// [`Error::OffMap`].
    pub fn set_wall(&mut self, cell: Tile, side: Heading, wall: Wall) -> Result<(), Error> {
        if !self.config.contains(cell) {
            return Err(Error::OffMap);
        }
        if let Some(place) = self.config.place(cell, side).filter(|&place| pair(self.walls(), place) != wall as u8) {
            set_pair(self.edit_walls(), place, wall as u8);
        }
        Ok(())
    }

    /// Notes whether there is a wall to the left of the robot, in front, and to the right.
    ///
    /// # Errors
    /// [`Error::OffMap`].
    pub fn sense(&mut self, robot: Pose, left_front_right: [bool; 3]) -> Result<(), Error> {
        let mut side = robot.heading.turned(Turn::Left);
        for &is_wall in &left_front_right {
            self.set_wall(robot.cell, side, if is_wall { Wall::Present } else { Wall::Absent })?;
            side = side.turned(Turn::Right);
        }
        Ok(())
    }

    /// Takes up the [`walls`](Self::walls) saved from a maze of the same size.
    ///
    /// # Errors
    /// [`Error::WrongMap`] if their length is not this maze's.
    pub fn load_walls(&mut self, saved: &[u8]) -> Result<(), Error> {
        if saved.len() != self.config.pair_bytes() {
            return Err(Error::WrongMap);
        }
        self.edit_walls().iter_mut().zip(saved).for_each(|(byte, &saved)| *byte = saved);
        Ok(())
    }

    fn edit_walls(&mut self) -> &mut [u8] {
        if self.status == Status::InProgress {
            self.status = Status::Changed;
        }
        CarverMut::new(self.block.as_mut()).take(self.config.pair_bytes())
    }

    /// Finds a cheapest route into any cell of `goal`, in one call. Read it with [`steps`](Self::steps) or
    /// [`legs`](Self::legs).
    ///
    /// # Errors
    /// As [`begin`](Self::begin).
    pub fn plan(&mut self, robot: Pose, goal: Rect, unknown: Unknown) -> Result<Status, Error> {
        self.begin(robot, goal, unknown)?;
        Ok(self.resume(u32::MAX))
    }

    /// Drops any earlier plan and sets up a new one, which the first [`resume`](Self::resume) starts.
    ///
    /// # Errors
    /// [`Error::OffMap`] if the robot or the goal is not wholly in the maze, or the goal has no cell.
    pub fn begin(&mut self, robot: Pose, goal: Rect, unknown: Unknown) -> Result<(), Error> {
        let last = Tile::new(goal.right().wrapping_sub(1), goal.bottom().wrapping_sub(1));
        if !(self.config.contains(robot.cell) && self.config.contains(last) && goal.contains(last)) {
            return Err(Error::OffMap);
        }
        (self.request, self.search, self.cost) = (Request { robot, goal, unknown }, SearchState::new(), 0);
        self.status = if goal.contains(robot.cell) { Status::Found } else { Status::InProgress };
        Ok(())
    }

    /// Plans on for at most `budget` expansions, of which a whole plan takes at most two a cell. Gives
    /// [`Status::Changed`] if a wall changed since [`begin`](Self::begin).
    pub fn resume(&mut self, budget: u32) -> Status {
        if self.status != Status::InProgress {
            return self.status;
        }
        let (config, goal, mut block) = (self.config, self.request.goal, CarverMut::new(self.block.as_mut()));
        let course = Course { config, request: &self.request, walls: block.take(config.pair_bytes()) };
        let links = Links { course: &course, links: block.take(config.pair_bytes()) };
        let mut search = Search::new(&mut self.search, links, block.take(config.frontier()));
        if search.state().status() == Status::Idle {
            for cell in goal.tiles() {
                for axis in [Heading::North, Heading::East] {
                    if course.leads_on(cell, axis) || course.leads_on(cell, axis.turned(Turn::Back)) {
                        match search.state().status() {
                            Status::Idle => search.begin(&course, Lane::new(cell, axis)),
                            _ => search.add_start(&course, Lane::new(cell, axis), 0),
                        }
                    }
                }
            }
        }
        self.status = match search.resume(&course, budget.into()) {
            Status::Idle => Status::Unreachable,
            status => status,
        };
        self.cost = search.cost().unwrap_or(0);
        self.status
    }
}
