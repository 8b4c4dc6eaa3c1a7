//! A hex map with portals. Plain distance is too high an estimate once portals exist: the checker finds where, and a
//! better estimate gets the cheapest path.

use std::error::Error;

use giveway::search::{Algorithm, FixedSolver, Problem, Verdict, problem};

/// Odd rows sit half a hex to the right. `#` is rock, `~` is marsh, and two of the same digit are a portal.
const MAP: [&[u8]; 7] = [
    b"1..#....~~...#..",
    b"...#..#.~~.#....",
    b"..S...#.~~.#..G.",
    b"...#..#.~~.#....",
    b".###.....~..##..",
    b"2....##.........",
    b"......#2..~~~..1",
];

/// A column and a row.
type Hex = (i32, i32);

type HexSolver = FixedSolver<Hex, u32, 128>;

const PORTAL_COST: u32 = 1;

fn ground((column, row): Hex) -> u8 {
    MAP.get(row as usize).and_then(|row| row.get(column as usize)).copied().unwrap_or(b'#')
}

fn hexes() -> impl Iterator<Item = Hex> {
    let all = (0..MAP.len() as i32).flat_map(|row| (0..MAP[0].len() as i32).map(move |column| (column, row)));
    all.filter(|&hex| ground(hex) != b'#')
}

fn find(letter: u8) -> Result<Hex, &'static str> {
    hexes().find(|&hex| ground(hex) == letter).ok_or("the map needs an S and a G")
}

fn steps(hex: Hex) -> impl Iterator<Item = (Hex, u32)> {
    let ((column, row), lean) = (hex, hex.1 & 1);
    let around = [(-1, 0), (1, 0), (lean - 1, -1), (lean, -1), (lean - 1, 1), (lean, 1)];
    let walks =
        around.map(|(right, down)| (column + right, row + down)).into_iter().filter_map(|next| match ground(next) {
            b'#' => None,
            b'~' => Some((next, 4)),
            _ => Some((next, 1)),
        });
    let is_twin = |&other: &Hex| other != hex && ground(other) == ground(hex);
    let twin = if ground(hex).is_ascii_digit() { hexes().find(is_twin) } else { None };
    walks.chain(twin.map(|twin| (twin, PORTAL_COST)))
}

/// The steps between two hexes over open ground.
fn distance(from: Hex, to: Hex) -> u32 {
    let slanted = |(column, row): Hex| column - (row >> 1);
    let (across, down) = (slanted(to) - slanted(from), to.1 - from.1);
    (across.unsigned_abs() + down.unsigned_abs() + (across + down).unsigned_abs()) / 2
}

/// A path either walks all the way, or walks to some portal, jumps at least once, and walks on from some portal.
fn distance_with_portals(goal: Hex) -> impl Fn(Hex) -> u32 {
    let portals: Vec<_> = hexes().filter(|&hex| ground(hex).is_ascii_digit()).collect();
    let to_a_portal = move |hex| portals.iter().map(|&portal| distance(hex, portal)).min().unwrap_or(u32::MAX);
    let after_entering = to_a_portal(goal).saturating_add(PORTAL_COST);
    move |hex| distance(hex, goal).min(to_a_portal(hex).saturating_add(after_entering))
}

fn main() -> Result<(), Box<dyn Error>> {
    let (start, goal) = (find(b'S')?, find(b'G')?);
    let estimates: [(&str, &dyn Fn(Hex) -> u32); 2] =
        [("Plain distance", &|hex| distance(hex, goal)), ("Distance with portals", &distance_with_portals(goal))];
    let mut solver = HexSolver::new();
    for (title, estimate) in estimates {
        let journey = problem(steps, |hex| hex == goal).guided_by(estimate);
        match solver.check_estimate(&journey, hexes(), 0)? {
            Verdict::Inadmissible { node, estimate, cost } => {
                println!("{title} says {estimate} at {node:?}, where the truth is {cost}.");
            }
            _ => println!("{title} is never too high."),
        }
        let solution = solver.solve(Algorithm::AStar, &journey, start)?;
        println!("With it, A* finds a path that costs {}:", solution.cost);
        draw(solution.path);
    }
    Ok(())
}

fn draw(path: &[Hex]) {
    for (row, letters) in (0..).zip(MAP) {
        print!("{}", if row & 1 == 1 { " " } else { "" });
        for (column, &letter) in (0..).zip(letters) {
            let walked = path.contains(&(column, row)) && !letter.is_ascii_alphanumeric();
            print!(" {}", if walked { '*' } else { letter.into() });
        }
        println!();
    }
    println!();
}

#[test]
fn only_the_estimate_with_portals_finds_the_cheapest_path() {
    let (start, goal) = (find(b'S').unwrap(), find(b'G').unwrap());
    let (journey, mut solver) = (problem(steps, |hex| hex == goal), HexSolver::new());
    let cheapest = solver.solve(Algorithm::UniformCost, &journey, start).unwrap().cost;
    let (plain, better) =
        (journey.guided_by(|hex| distance(hex, goal)), journey.guided_by(distance_with_portals(goal)));
    assert!(solver.solve(Algorithm::AStar, &plain, start).unwrap().cost > cheapest);
    assert_eq!(solver.solve(Algorithm::AStar, &better, start).unwrap().cost, cheapest);
    assert_eq!(solver.check_estimate(&better, hexes(), 0), Ok(Verdict::Consistent));
}
