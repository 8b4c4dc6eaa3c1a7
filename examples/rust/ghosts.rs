//! A maze chase. Each ghost hunts by a different search, and the player looks for the nearest dot by a way that keeps
//! clear of them. One solver of fixed size serves everybody.

use std::collections::BTreeSet;
use std::io::IsTerminal;
use std::time::Duration;

use giveway::search::{Algorithm, FixedSolver, Problem, problem};

const MAZE: [&[u8]; 11] = [
    b"#####################",
    b"#.........#.........#",
    b"#.###.###.#.###.###.#",
    b"#...................#",
    b"#.###.#.#####.#.###.#",
    b"......#.......#......",
    b"#.###.#.#####.#.###.#",
    b"#...................#",
    b"#.###.###.#.###.###.#",
    b"#.........#.........#",
    b"#####################",
];
const WIDTH: usize = MAZE[0].len();

/// A column and a row.
type Cell = (usize, usize);

/// Each ghost's letter, way of hunting, and start.
const GHOSTS: [(char, Algorithm, Cell); 3] =
    [('A', Algorithm::AStar, (1, 1)), ('B', Algorithm::BreadthFirst, (19, 1)), ('G', Algorithm::Greedy, (10, 5))];

/// The open cells next to one. The tunnel in the middle row wraps round.
fn around((x, y): Cell) -> impl Iterator<Item = Cell> {
    let cells = [(x, y - 1), ((x + 1) % WIDTH, y), (x, y + 1), ((x + WIDTH - 1) % WIDTH, y)];
    cells.into_iter().filter(|&(x, y)| MAZE[y][x] != b'#')
}

/// Manhattan distance, allowing for the tunnel so that it is never too high.
fn distance(from: Cell, to: Cell) -> u32 {
    let across = from.0.abs_diff(to.0);
    (across.min(WIDTH - across) + from.1.abs_diff(to.1)) as u32
}

struct Game {
    player: Cell,
    ghosts: [Cell; 3],
    dots: BTreeSet<Cell>,
    tick: u32,
    solver: FixedSolver<Cell, u32, 128>,
}

impl Game {
    fn new() -> Self {
        let cells = (0..MAZE.len()).flat_map(|y| (0..WIDTH).map(move |x| (x, y)));
        let (player, ghosts) = ((10, 7), GHOSTS.map(|(_, _, start)| start));
        let dots = cells.filter(|&(x, y)| MAZE[y][x] == b'.' && (x, y) != player).collect();
        Self { player, ghosts, dots, tick: 0, solver: FixedSolver::new() }
    }

    fn is_over(&self) -> bool {
        self.dots.is_empty() || self.ghosts.contains(&self.player) || self.tick == 1000
    }

    fn advance(&mut self) {
        self.tick += 1;
        let danger = |cell| self.ghosts.iter().map(|&ghost| 1000 >> (3 * distance(cell, ghost).min(4))).sum::<u32>();
        let feed = problem(|cell| around(cell).map(|next| (next, 1 + danger(next))), |cell| self.dots.contains(&cell));
        self.player = first_step(&mut self.solver, Algorithm::UniformCost, &feed, self.player);
        self.dots.remove(&self.player);

        // The ghosts are half as fast.
        if self.tick.is_multiple_of(2) {
            let hunt = problem(|cell| around(cell).map(|next| (next, 1)), |cell| cell == self.player)
                .guided_by(|cell| distance(cell, self.player));
            for (ghost, (_, algorithm, _)) in self.ghosts.iter_mut().zip(GHOSTS) {
                *ghost = first_step(&mut self.solver, algorithm, &hunt, *ghost);
            }
        }
    }

    fn draw(&self) {
        let letter = |cell: Cell| match self.ghosts.iter().position(|&ghost| ghost == cell) {
            Some(ghost) => GHOSTS[ghost].0,
            None if cell == self.player => '@',
            None if self.dots.contains(&cell) => '.',
            None if MAZE[cell.1][cell.0] == b'#' => '#',
            None => ' ',
        };
        (0..MAZE.len()).for_each(|y| println!("{}", (0..WIDTH).map(|x| letter((x, y))).collect::<String>()));
        println!("Tick {}, {} dots left", self.tick, self.dots.len());
    }
}

/// Where to go next from `from`, which is nowhere if there is no path.
fn first_step(
    solver: &mut FixedSolver<Cell, u32, 128>,
    algorithm: Algorithm,
    wish: &impl Problem<Node = Cell, Cost = u32>,
    from: Cell,
) -> Cell {
    solver.solve(algorithm, wish, from).ok().and_then(|solution| solution.path.get(1).copied()).unwrap_or(from)
}

fn main() {
    let (mut game, animated) = (Game::new(), std::io::stdout().is_terminal());
    while !game.is_over() {
        if animated {
            game.draw();
            std::thread::sleep(Duration::from_millis(60));
            println!("\x1b[{}A\x1b[J", MAZE.len() + 2);
        }
        game.advance();
    }
    game.draw();
    println!("{}", if game.dots.is_empty() { "The player wins." } else { "The ghosts win." });
}

#[test]
fn everybody_walks_and_the_game_is_decided() {
    let mut game = Game::new();
    while !game.is_over() {
        let (player, ghosts) = (game.player, game.ghosts);
        game.advance();
        assert!(around(player).any(|cell| cell == game.player));
        assert!(ghosts.into_iter().zip(game.ghosts).all(|(before, after)| distance(before, after) <= 1));
    }
    assert!(game.dots.is_empty() || game.ghosts.contains(&game.player));
}
