//! A* plays a side-scroller. A node is the runner's position and velocity, and a step is one frame of input.

use std::error::Error;

use giveway::search::{Algorithm, HeapSolver, Problem};

/// `#` is solid and `^` is deadly, as is a fall. The runner starts at the left and wins at the last column.
const LEVEL: [&[u8]; 9] = [
    b"                                                                ",
    b"                                                                ",
    b"                                   ####                         ",
    b"                                      #                         ",
    b"                              ###     #           ##            ",
    b"                 ##                   #      ##   ##            ",
    b"        #        ##       ##          #           ##     ^^^    ",
    b"        #   ^^   ##       ##   ^^^^   #           ##    #####   ",
    b"#####################    ###################      ##############",
];

/// Positions are in eighths of a tile, and velocities in eighths of a tile a frame.
const TILE: i16 = 8;
const TOP_SPEED: i16 = 4;
const JUMP_SPEED: i16 = 7;
const FINISH: i16 = (LEVEL[0].len() as i16 - 1) * TILE;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Runner {
    x: i16,
    y: i16,
    right: i16,
    down: i16,
}

const START: Runner = Runner { x: 0, y: 8 * TILE - 1, right: 0, down: 0 };

fn ground(x: i16, y: i16) -> u8 {
    match LEVEL.get(y.max(0) as usize / TILE as usize) {
        Some(row) => row.get(x.div_euclid(TILE) as usize).copied().unwrap_or(b'#'),
        None => b'^',
    }
}

impl Runner {
    fn is_standing(self) -> bool {
        ground(self.x, self.y + 1) == b'#'
    }

    /// The game's physics for one frame, or `None` if the runner dies.
    fn after(mut self, push: i16, jump: bool) -> Option<Self> {
        self.right = (self.right + push).clamp(-TOP_SPEED, TOP_SPEED);
        self.down = if jump && self.is_standing() { -JUMP_SPEED } else { (self.down + 1).min(JUMP_SPEED) };
        for _ in 0..self.right.abs() {
            match ground(self.x + self.right.signum(), self.y) {
                b'#' => self.right = 0,
                b'^' => return None,
                _ => self.x += self.right.signum(),
            }
        }
        for _ in 0..self.down.abs() {
            match ground(self.x, self.y + self.down.signum()) {
                b'#' => self.down = 0,
                b'^' => return None,
                _ => self.y += self.down.signum(),
            }
        }
        Some(self)
    }
}

/// Reach the finish in the fewest frames.
struct Speedrun;

impl Problem for Speedrun {
    type Node = Runner;
    type Cost = u32;

    fn is_destination(&self, runner: Runner) -> bool {
        runner.x >= FINISH
    }

    fn successors(&self, runner: Runner, _parent: Option<Runner>, mut visit: impl FnMut(Runner, u32)) {
        for jump in [true, false] {
            (-1..=1).filter_map(|push| runner.after(push, jump)).for_each(|next| visit(next, 1));
        }
    }

    /// The frames that the rest would take at top speed.
    fn estimate(&self, runner: Runner) -> u32 {
        ((FINISH - runner.x).max(0) as u32).div_ceil(TOP_SPEED as u32)
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut solver = HeapSolver::<Vec<_>, Vec<_>, _>::new(200_000)?;
    let run = solver.solve(Algorithm::AStar, &Speedrun, START)?;

    let mut picture = LEVEL.map(<[u8]>::to_vec);
    for runner in run.path.iter().filter(|runner| runner.y >= 0) {
        picture[(runner.y / TILE) as usize][(runner.x / TILE) as usize] = b'o';
    }
    picture.iter().for_each(|row| println!("{}", String::from_utf8_lossy(row)));
    let jumps = run.path.iter().filter(|runner| runner.down == -JUMP_SPEED).count();
    print!("The fastest run takes {} frames, with {jumps} jumps. ", run.cost);
    println!("A* expanded {} states.", solver.expansions());
    Ok(())
}

#[test]
fn no_run_is_faster() {
    let mut solver = HeapSolver::<Vec<_>, Vec<_>, _>::new(500_000).unwrap();
    let fewest = solver.solve(Algorithm::BreadthFirst, &Speedrun, START).unwrap().cost;
    assert_eq!(solver.solve(Algorithm::AStar, &Speedrun, START).unwrap().cost, fewest);
}
