//! The textbook's figures for the trip from Arad to Bucharest.

use giveway::search::{Algorithm, FixedSolver, Problem, Status, Verdict};
use giveway_examples::romania::{ARAD, BUCHAREST, name, roads, straight_line};

/// The frontier before each step, then the explored cities and the route.
fn play(algorithm: Algorithm, label: fn(u32, u32) -> String) -> (Vec<String>, String, String, Option<u32>) {
    let roads = roads().unwrap();
    let trip = roads.network().trip(ARAD, BUCHAREST).unwrap().guided_by(straight_line);
    let (mut solver, mut frontiers, mut explored) = (FixedSolver::<_, _, 20>::new(), Vec::new(), Vec::new());
    solver.begin(algorithm, &trip, ARAD);
    while solver.status() == Status::InProgress {
        let mut frontier = Vec::new();
        solver.frontier_in_order(&trip, |city, cost| frontier.push(label(city, cost)));
        frontiers.push(frontier.join(", "));
        solver.resume(&trip, 1);
    }
    solver.explored(|city| explored.push(name(city)));
    explored.sort_unstable();
    let route: Vec<_> = solver.path().iter().map(|&city| name(city)).collect();
    (frontiers, explored.join(", "), route.join(", "), solver.cost())
}

fn plain(city: u32, _cost: u32) -> String {
    name(city).into()
}

#[test]
fn depth_first_goes_north_for_607() {
    let (frontiers, _, route, cost) = play(Algorithm::DepthFirst, |city, cost| format!("{} {cost}", name(city)));
    assert_eq!((route.as_str(), cost), ("Arad, Zerind, Oradea, Sibiu, Fagaras, Bucharest", Some(607)));
    let next: Vec<_> = frontiers.iter().map(|frontier| frontier.split(", ").next().unwrap()).collect();
    assert_eq!(next, ["Zerind 75", "Oradea 146", "Sibiu 297", "Fagaras 396", "Bucharest 607"]);
    assert_eq!(frontiers[1], "Oradea 146, Sibiu 140, Timisoara 118");
}

#[test]
fn greedy_takes_450() {
    let (frontiers, _, route, cost) =
        play(Algorithm::Greedy, |city, _| format!("{} {}", name(city), straight_line(city)));
    assert_eq!((route.as_str(), cost), ("Arad, Sibiu, Fagaras, Bucharest", Some(450)));
    assert_eq!(
        frontiers,
        [
            "Arad 366",
            "Sibiu 253, Timisoara 329, Zerind 374",
            "Fagaras 176, Rimnicu Vilcea 193, Timisoara 329, Zerind 374, Oradea 380",
            "Bucharest 0, Rimnicu Vilcea 193, Timisoara 329, Zerind 374, Oradea 380",
        ]
    );
}

#[test]
fn a_star_takes_418() {
    let (frontiers, explored, route, cost) =
        play(Algorithm::AStar, |city, cost| format!("{} {cost}+{}", name(city), straight_line(city)));
    assert_eq!((route.as_str(), cost), ("Arad, Sibiu, Rimnicu Vilcea, Pitesti, Bucharest", Some(418)));
    assert_eq!(explored, "Arad, Bucharest, Fagaras, Pitesti, Rimnicu Vilcea, Sibiu");
    assert_eq!(
        frontiers,
        [
            "Arad 0+366",
            "Sibiu 140+253, Timisoara 118+329, Zerind 75+374",
            "Rimnicu Vilcea 220+193, Fagaras 239+176, Timisoara 118+329, Zerind 75+374, Oradea 291+380",
            "Fagaras 239+176, Pitesti 317+100, Timisoara 118+329, Zerind 75+374, Craiova 366+160, Oradea 291+380",
            "Pitesti 317+100, Timisoara 118+329, Zerind 75+374, Bucharest 450+0, Craiova 366+160, Oradea 291+380",
            "Bucharest 418+0, Timisoara 118+329, Zerind 75+374, Craiova 366+160, Oradea 291+380",
        ]
    );
}

#[test]
fn the_others_take_the_fewest_roads_or_the_shortest() {
    for algorithm in [Algorithm::BreadthFirst, Algorithm::IterativeDeepening, Algorithm::DepthLimited(3)] {
        assert_eq!(play(algorithm, plain).2, "Arad, Sibiu, Fagaras, Bucharest");
    }
    for algorithm in [Algorithm::UniformCost, Algorithm::IdaStar, Algorithm::WeightedAStar(100)] {
        assert_eq!(play(algorithm, plain).3, Some(418));
    }
    assert_eq!(play(Algorithm::DepthLimited(2), plain).3, None);
}

#[test]
fn straight_lines_are_consistent() {
    let roads = roads().unwrap();
    let trip = roads.network().trip(ARAD, BUCHAREST).unwrap().guided_by(straight_line);
    assert_eq!(FixedSolver::<_, _, 20>::new().check_estimate(&trip, 0..20, 0), Ok(Verdict::Consistent));
}
