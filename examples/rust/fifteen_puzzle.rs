//! The 15-puzzle by IDA*: any number of boards, searched in the memory of one path.
//!
//! `cargo run --release --example fifteen_puzzle -- 7` plays shuffle number 7.

use std::error::Error;

use giveway::search::{Algorithm, FixedSolver, Problem, problem};
use giveway_examples::puzzle::Board;

/// No board needs more than 80 slides.
type PuzzleSolver = FixedSolver<Board<4>, u32, 81>;

fn puzzle() -> impl Problem<Node = Board<4>, Cost = u32> {
    problem(|board: Board<4>| board.slides().map(|next| (next, 1)), |board| board == Board::SOLVED)
        .guided_by(Board::manhattan)
}

fn shuffle(seed: u64, slides: u32) -> Board<4> {
    let mut random = fastrand::Rng::with_seed(seed);
    Board::shuffled(slides, |choices| random.u8(..choices as u8).into())
}

fn main() -> Result<(), Box<dyn Error>> {
    let seed = std::env::args().nth(1).map_or(Ok(1), |seed| seed.parse()).map_err(|_| "a shuffle is a whole number")?;
    let start = shuffle(seed, 60);
    println!("{start}");

    let mut solver = PuzzleSolver::new();
    let solution = solver.solve(Algorithm::IdaStar, &puzzle(), start)?;
    let slid: Vec<_> = solution.path.array_windows().map(|[from, to]| from.tile(to.gap()).to_string()).collect();
    println!("The fewest slides are {}: {}", solution.cost, slid.join(" "));
    println!("{} boards were expanded in {} bytes.", solver.expansions(), size_of::<PuzzleSolver>());
    Ok(())
}

#[test]
fn needs_as_few_slides_as_breadth_first_search() {
    let mut wide = giveway::search::HeapSolver::<Vec<_>, Vec<_>, _>::new(200_000).unwrap();
    for seed in 0..10 {
        let start = shuffle(seed, 14);
        let fewest = wide.solve(Algorithm::BreadthFirst, &puzzle(), start).unwrap().cost;
        assert_eq!(PuzzleSolver::new().solve(Algorithm::IdaStar, &puzzle(), start).unwrap().cost, fewest);
    }
}
