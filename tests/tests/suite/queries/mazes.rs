//! Mazes, against Dijkstra over every cell and heading.

use std::collections::HashMap;

use fastrand::Rng;
use giveway::grid::maze::{Heading, Maze, MazeConfig, Pose, Turn, Unknown, Wall};
use giveway::{Error, Rect, Status, Tile};
use pathfinding::prelude::dijkstra;

use crate::model::dirty_block;

/// A maze with each wall kept under both of its sides.
struct Plan {
    bounds: Rect,
    walls: HashMap<(Tile, Heading), Wall>,
    /// A cell, a quarter turn and a half turn.
    costs: [u32; 3],
}

impl Plan {
    fn random(rng: &mut Rng, side: u8, unknown_percent: u8) -> (Self, MazeConfig) {
        let (forward, turn) = ([1, 2, 10][rng.usize(..3)], [0, 1, 3, 40, 255][rng.usize(..5)]);
        let turn_back = rng.u16(..=3 * u16::from(turn));
        let config = MazeConfig::new(rng.u8(1..=side), rng.u8(1..=side)).with_costs(forward, turn, turn_back);
        let costs = [forward.into(), turn.into(), turn_back.into()];
        let (mut plan, percent) = (Self { bounds: config.bounds(), walls: HashMap::new(), costs }, rng.u8(..50));
        for cell in plan.bounds.tiles() {
            for side in [Heading::East, Heading::South] {
                let wall = if rng.u8(..100) < percent { Wall::Present } else { Wall::Absent };
                let wall = if rng.u8(..100) < unknown_percent { Wall::Unknown } else { wall };
                let beyond = cell.step(side.direction());
                if plan.bounds.contains(beyond) {
                    plan.walls.extend([((cell, side), wall), ((beyond, side.turned(Turn::Back)), wall)]);
                }
            }
        }
        (plan, config)
    }

    fn wall(&self, cell: Tile, side: Heading) -> Wall {
        self.walls.get(&(cell, side)).copied().unwrap_or(Wall::Present)
    }

    fn random_task(&self, rng: &mut Rng) -> (Pose, Rect) {
        let [cell, corner] = [(); 2].map(|()| Tile::new(rng.u16(..self.bounds.width), rng.u16(..self.bounds.height)));
        let most = [1, 2, 64][rng.usize(..3)];
        let goal = Rect::new(corner.x, corner.y, rng.u16(1..=most), rng.u16(1..=most)).intersection(self.bounds);
        (Pose::new(cell, Heading::from_index(rng.u8(..))), goal)
    }

    fn turn_cost(&self, turn: Turn) -> u32 {
        let [_, quarter, half] = self.costs;
        [0, quarter, half.min(2 * quarter), quarter][turn as usize]
    }

    fn is_open(&self, pose: Pose, unknown: Unknown) -> bool {
        matches!((self.wall(pose.cell, pose.heading), unknown), (Wall::Absent, _) | (Wall::Unknown, Unknown::Open))
    }

    fn cheapest(&self, robot: Pose, goal: Rect, unknown: Unknown) -> Option<u32> {
        let moves = |&pose: &Pose| {
            let turns = [Turn::Left, Turn::Right, Turn::Back];
            let turns = turns.map(|turn| (Pose::new(pose.cell, pose.heading.turned(turn)), self.turn_cost(turn)));
            turns.into_iter().chain(self.is_open(pose, unknown).then(|| (pose.step(pose.heading), self.costs[0])))
        };
        dijkstra(&robot, moves, |pose| goal.contains(pose.cell)).map(|(_, cost)| cost)
    }
}

#[test]
fn routes_are_cheapest_with_their_turns_and_never_run_out_of_room() {
    let rng = &mut Rng::with_seed(6);
    for round in 0..1500 {
        let unknown_percent = [0, 20, 100][rng.usize(..3)];
        let (plan, config) = Plan::random(rng, if round % 30 == 0 { 64 } else { 18 }, unknown_percent);
        let mut maze = Maze::new_in(config, dirty_block(rng, config.words())).unwrap();
        let sides = || plan.bounds.tiles().flat_map(|cell| Heading::ALL.map(|side| (cell, side)));
        sides()
            .filter(|&(cell, side)| plan.wall(cell, side) != Wall::Unknown)
            .for_each(|(cell, side)| maze.set_wall(cell, side, plan.wall(cell, side)).unwrap());
        assert!(sides().all(|(cell, side)| maze.wall(cell, side) == plan.wall(cell, side)));

        for unknown in [Unknown::Open, Unknown::Closed] {
            let (mut robot, goal) = plan.random_task(rng);
            let expected = plan.cheapest(robot, goal, unknown);
            maze.begin(robot, goal, unknown).unwrap();
            while maze.resume(rng.u32(..100)) == Status::InProgress {}
            assert_eq!(maze.status(), expected.map_or(Status::Unreachable, |_| Status::Found));
            assert_eq!(maze.cost().map(u32::from), expected);
            assert!(maze.steps().eq(maze.legs().flat_map(|leg| vec![leg.heading; leg.cells.into()])));

            let mut cost = 0;
            for leg in maze.legs() {
                robot.heading = robot.heading.turned(leg.turn);
                cost += plan.turn_cost(leg.turn) + u32::from(leg.cells) * plan.costs[0];
                for _ in 0..leg.cells {
                    assert!(plan.is_open(robot, unknown));
                    robot = robot.step(leg.heading);
                }
            }
            assert_eq!(goal.contains(robot.cell).then_some(cost), expected);
        }
    }
}

#[test]
fn a_mouse_that_explores_until_both_plans_agree_races_the_best_route() {
    let rng = &mut Rng::with_seed(7);
    for _ in 0..150 {
        let (plan, config) = Plan::random(rng, 16, 0);
        let (mut maze, (start, goal)) = (Maze::<Vec<u64>>::new(config).unwrap(), plan.random_task(rng));
        let cost_with = |maze: &mut Maze<_>, unknown| maze.plan(start, goal, unknown).ok().and(maze.cost());
        while cost_with(&mut maze, Unknown::Closed) != cost_with(&mut maze, Unknown::Open) {
            let mut robot = start;
            for heading in maze.steps().collect::<Vec<_>>() {
                robot.heading = heading;
                let is_wall = |turn| plan.wall(robot.cell, heading.turned(turn)) == Wall::Present;
                maze.sense(robot, [Turn::Left, Turn::Straight, Turn::Right].map(is_wall)).unwrap();
                if is_wall(Turn::Straight) {
                    break;
                }
                robot = robot.step(heading);
            }
        }
        let mut racer = Maze::<Vec<u64>>::new(config).unwrap();
        racer.load_walls(maze.walls()).unwrap();
        assert_eq!(cost_with(&mut racer, Unknown::Closed).map(u32::from), plan.cheapest(start, goal, Unknown::Closed));
    }
}

fn snake(config: MazeConfig) -> Maze<Vec<u64>> {
    let mut maze = Maze::new(config).unwrap();
    for cell in config.bounds().tiles().filter(|cell| cell.x != if cell.y % 2 == 0 { 31 } else { 0 }) {
        maze.set_wall(cell, Heading::South, Wall::Present).unwrap();
    }
    maze
}

#[test]
fn a_snake_through_every_cell_has_1023_steps() {
    let (head, tail) = (Pose::new(Tile::new(0, 0), Heading::East), Rect::new(0, 31, 1, 1));
    let mut maze = snake(MazeConfig::new(32, 32));
    assert_eq!(maze.plan(head, tail, Unknown::Open), Ok(Status::Found));
    assert_eq!((maze.steps().count(), maze.cost()), (1023, Some(1023 + 62)));

    let mut maze = snake(MazeConfig::new(32, 32).with_costs(100, 0, 0));
    assert_eq!((maze.plan(head, tail, Unknown::Open), maze.steps().count()), (Ok(Status::Overflow), 0));
}

#[test]
fn a_full_search_of_an_empty_maze_fits_whatever_turns_cost() {
    for (turn, corner) in (0..=255).flat_map(|turn| [0, 3, 7].map(|corner| (turn, corner))) {
        let mut maze = Maze::<Vec<u64>>::new(MazeConfig::new(16, 16).with_costs(1, turn, 0)).unwrap();
        let robot = Pose::new(Tile::new(15, 15), Heading::North);
        maze.sense(robot, [true; 3]).unwrap();
        assert_eq!(maze.plan(robot, Rect::new(corner, corner, 2, 2), Unknown::Open), Ok(Status::Unreachable));
    }
}

#[test]
fn a_micromouse_needs_one_and_a_half_kilobytes() {
    const WORDS: usize = MazeConfig::new(16, 16).words();
    assert!(size_of::<Maze<[u64; WORDS]>>() <= 1536, "{}", size_of::<Maze<[u64; WORDS]>>());
}

#[test]
fn bad_input_and_new_walls_are_reported() {
    for config in [MazeConfig::new(0, 4), MazeConfig::new(4, 65), MazeConfig::new(4, 4).with_costs(0, 1, 1)] {
        assert_eq!(Maze::<Vec<u64>>::new(config).err(), Some(Error::BadConfig));
    }
    assert_eq!(Maze::new_in(MazeConfig::new(4, 4), [0; 2]).err(), Some(Error::BlockTooSmall));
    let mut maze = Maze::<Vec<u64>>::new(MazeConfig::new(4, 4)).unwrap();
    let (robot, goal) = (Pose::new(Tile::new(0, 0), Heading::East), Rect::new(3, 3, 1, 1));
    for goal in [Rect::new(3, 3, 2, 1), Rect::new(2, 2, 0, 1), Rect::new(0, 0, 0, 0)] {
        assert_eq!(maze.plan(robot, goal, Unknown::Open), Err(Error::OffMap));
    }
    assert_eq!(maze.plan(robot.step(Heading::West), goal, Unknown::Open), Err(Error::OffMap));
    assert_eq!(maze.sense(robot.step(Heading::North), [true; 3]), Err(Error::OffMap));
    assert_eq!(maze.load_walls(&[0; 7]), Err(Error::WrongMap));

    maze.sense(robot, [false; 3]).unwrap();
    assert!(maze.is_known(robot.cell) && maze.wall(robot.cell, Heading::North) == Wall::Present);
    maze.begin(robot, goal, Unknown::Open).unwrap();
    maze.sense(robot, [false; 3]).unwrap();
    assert_eq!(maze.resume(1), Status::InProgress);
    maze.sense(robot, [true; 3]).unwrap();
    assert_eq!(maze.resume(1), Status::Changed);
}
