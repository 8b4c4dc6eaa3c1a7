//! Every search from Arad to Bucharest, with its frontier after each step.

use std::error::Error;

use giveway::search::{Algorithm, DenseSolver, Problem, Status};
use giveway_examples::romania::{self, ARAD, BUCHAREST, CITIES, name, straight_line};

const SEARCHES: [(&str, Algorithm); 9] = [
    ("Depth-first", Algorithm::DepthFirst),
    ("Depth-limited, to 4 roads", Algorithm::DepthLimited(4)),
    ("Iterative deepening", Algorithm::IterativeDeepening),
    ("Breadth-first", Algorithm::BreadthFirst),
    ("Uniform cost", Algorithm::UniformCost),
    ("Greedy", Algorithm::Greedy),
    ("A*", Algorithm::AStar),
    ("Weighted A*, at 1.5", Algorithm::WeightedAStar(150)),
    ("IDA*", Algorithm::IdaStar),
];

fn main() -> Result<(), Box<dyn Error>> {
    let roads = romania::roads()?;
    let trip = roads.network().trip(ARAD, BUCHAREST)?.guided_by(straight_line);
    let mut solver = DenseSolver::<u32, Vec<u64>>::new(CITIES.len() as u32)?;
    println!("The straight-line estimate: {:?}", solver.check_estimate(&trip, 0..CITIES.len() as u32, 0)?);

    for (title, algorithm) in SEARCHES {
        println!("\n{title}");
        solver.begin(algorithm, &trip, ARAD);
        while solver.status() == Status::InProgress {
            let (mut branch, mut frontier) = (Vec::new(), Vec::new());
            solver.frontier_in_order(&trip, |city, cost| frontier.push(label(algorithm, city, cost)));
            if algorithm.horizon().is_some() {
                solver.explored(|city| branch.push(name(city)));
                print!("  On {}.", branch.join(" > "));
            }
            println!("  Frontier: {}", if frontier.is_empty() { "empty".into() } else { frontier.join(", ") });
            solver.resume(&trip, 1);
        }
        let route: Vec<_> = solver.path().iter().map(|&city| name(city)).collect();
        let cost = solver.cost().ok_or(solver.status())?;
        println!("  Route: {} ({cost} km, {} expansions)", route.join(" > "), solver.expansions());
    }
    Ok(())
}

/// A city of the frontier, with the numbers that the search judges it by.
fn label(algorithm: Algorithm, city: u32, cost: u32) -> String {
    let (name, estimate) = (name(city), straight_line(city));
    match algorithm {
        Algorithm::UniformCost => format!("{name} ({cost})"),
        Algorithm::Greedy => format!("{name} ({estimate})"),
        Algorithm::AStar | Algorithm::IdaStar => format!("{name} ({cost} + {estimate})"),
        Algorithm::WeightedAStar(percent) => format!("{name} ({cost} + {})", estimate * u32::from(percent) / 100),
        _ => name.into(),
    }
}
