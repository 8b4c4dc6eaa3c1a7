//! Every algorithm, in every kind of memory, against Bellman-Ford and a plain recursion.

use fastrand::Rng;
use giveway::search::{
    Algorithm, Cost, DenseSolver, FixedSolver, HeapSolver, Memory, Problem, Solver, Status, Verdict, problem,
};

pub const ALL: [Algorithm; 9] = [
    Algorithm::DepthFirst,
    Algorithm::DepthLimited(3),
    Algorithm::IterativeDeepening,
    Algorithm::BreadthFirst,
    Algorithm::UniformCost,
    Algorithm::Greedy,
    Algorithm::AStar,
    Algorithm::WeightedAStar(150),
    Algorithm::IdaStar,
];

type Heap<N, C> = HeapSolver<Vec<N>, Vec<u64>, C>;

/// The least total `weigh` from each node to a goal, by Bellman-Ford.
pub fn distances(nodes: u32, edges: &[(u32, u32, u32)], goals: &[u32], weigh: fn(u32) -> u32) -> Vec<Option<u32>> {
    let mut best: Vec<_> = (0..nodes).map(|node| goals.contains(&node).then_some(0)).collect();
    for &(from, to, cost) in edges.iter().cycle().take(edges.len() * nodes as usize) {
        let through = best[to as usize].map(|rest| rest + weigh(cost));
        best[from as usize] = best[from as usize].into_iter().chain(through).min();
    }
    best
}

/// A small directed graph with loops and free edges, and an estimate that is never too high but seldom consistent.
struct Case {
    nodes: u32,
    edges: Vec<(u32, u32, u32)>,
    goals: Vec<u32>,
    estimates: Vec<u32>,
    cheapest: Vec<Option<u32>>,
}

impl Case {
    fn new(random: &mut Rng) -> Self {
        let nodes = random.u32(1..=12);
        let mut edges: Vec<_> = (0..random.u32(..=3 * nodes))
            .map(|_| (random.u32(..nodes), random.u32(..nodes), random.u32(..12)))
            .collect();
        edges.sort_unstable();
        edges.dedup_by_key(|&mut (from, to, _)| (from, to));
        random.shuffle(&mut edges);
        let goals: Vec<_> = (0..random.u32(1..=2)).map(|_| random.u32(..nodes)).collect();
        let cheapest = distances(nodes, &edges, &goals, |cost| cost);
        let estimates = cheapest.iter().map(|cost| random.u32(..=cost.unwrap_or(30))).collect();
        Self { nodes, edges, goals, estimates, cheapest }
    }

    fn leaving(&self, node: u32) -> impl Iterator<Item = (u32, u32)> {
        self.edges.iter().filter(move |edge| edge.0 == node).map(|&(_, to, cost)| (to, cost))
    }

    fn problem<C: Cost>(&self) -> impl Problem<Node = u32, Cost = C> {
        let convert = |cost: u32| C::from_f64(cost.into());
        let successors = move |node| self.leaving(node).map(move |(to, cost)| (to, convert(cost)));
        problem(successors, |node| self.goals.contains(&node))
            .guided_by(move |node| convert(self.estimates[node as usize]))
    }

    /// The first path of at most `limit` steps that begins as `path` does.
    fn first_path(&self, path: Vec<u32>, limit: usize) -> Option<Vec<u32>> {
        let last = path[path.len() - 1];
        if self.goals.contains(&last) {
            return Some(path);
        }
        let mut onward = self.leaving(last).filter(|(next, _)| path.len() <= limit && !path.contains(next));
        onward.find_map(|(next, _)| self.first_path([&path[..], &[next]].concat(), limit))
    }

    fn check<C: Cost>(&self, solver: &mut Solver<impl Memory<Node = u32, Cost = C>>, algorithm: Algorithm) -> Vec<u32> {
        let problem = self.problem();
        let whole = solver.solve(algorithm, &problem, 0).map(|found| (found.path.to_vec(), found.cost.to_f64() as u32));
        let expansions = solver.expansions();
        solver.begin(algorithm, &problem, 0);
        while solver.status() == Status::InProgress {
            let before = solver.work();
            solver.resume(&problem, 1);
            assert!(solver.work() <= before + 1);
        }
        assert_eq!(solver.expansions(), expansions);

        let fewest = distances(self.nodes, &self.edges, &self.goals, |_| 1)[0];
        let (path, cost) = match (whole, fewest) {
            (Ok(found), Some(_)) => found,
            (Err(Status::Unreachable), None) => return Vec::new(),
            (Err(Status::TooDeep), None | Some(4..)) if algorithm == Algorithm::DepthLimited(3) => return Vec::new(),
            other => panic!("{algorithm:?} gave {other:?} on {:?}", self.edges),
        };
        assert_eq!(solver.path(), path);
        assert!(path[0] == 0 && self.goals.contains(&path[path.len() - 1]));
        let step = |pair: &[u32]| self.leaving(pair[0]).find(|&(to, _)| to == pair[1]).unwrap().1;
        assert_eq!(path.windows(2).map(step).sum::<u32>(), cost);
        match algorithm {
            Algorithm::DepthFirst => assert_eq!(self.first_path(vec![0], 99).unwrap(), path),
            Algorithm::DepthLimited(limit) => assert_eq!(self.first_path(vec![0], limit as usize).unwrap(), path),
            Algorithm::IterativeDeepening | Algorithm::BreadthFirst => assert_eq!(Some(path.len() as u32 - 1), fewest),
            Algorithm::UniformCost | Algorithm::AStar | Algorithm::IdaStar => assert_eq!(Some(cost), self.cheapest[0]),
            Algorithm::WeightedAStar(percent) => assert!(cost * 100 <= self.cheapest[0].unwrap() * u32::from(percent)),
            Algorithm::Greedy => {}
        }
        path
    }
}

#[test]
fn each_algorithm_keeps_its_promise_whole_or_in_slices() {
    let mut random = Rng::with_seed(1);
    let mut dense = DenseSolver::<u32, _>::new_in(12, [0xA5A5_A5A5_0000_0001; 200]).unwrap();
    let (mut fixed, mut heap) = (FixedSolver::<u32, u16, 12>::new(), Heap::<u32, f64>::new(12).unwrap());
    let (mut signed, mut single) = (FixedSolver::<u32, i64, 12>::new(), DenseSolver::<f32, Vec<u64>>::new(12).unwrap());
    for _ in 0..4000 {
        let case = Case::new(&mut random);
        for algorithm in ALL {
            let path = case.check(&mut dense, algorithm);
            case.check(&mut fixed, algorithm);
            case.check(&mut heap, algorithm);
            case.check(&mut single, algorithm);
            let hashed = case.check(&mut signed, algorithm);
            assert!(algorithm.horizon().is_none() || hashed == path);
        }
    }
}

#[test]
fn the_checker_names_a_real_fault_whenever_there_is_one() {
    let (mut random, mut solver, mut seen) = (Rng::with_seed(2), Heap::<u32, u32>::new(12).unwrap(), [0; 3]);
    for _ in 0..5000 {
        let mut case = Case::new(&mut random);
        case.estimates[random.usize(..case.nodes as usize)] += random.u32(..3);
        let guess = |node: u32| case.estimates[node as usize];
        let admissible =
            (0..case.nodes).all(|node| case.cheapest[node as usize].is_none_or(|cost| guess(node) <= cost));
        match solver.check_estimate(&case.problem(), 0..case.nodes, 0).unwrap() {
            Verdict::Consistent => {
                assert!(admissible && case.edges.iter().all(|&(from, to, cost)| guess(from) <= cost + guess(to)));
                seen[0] += 1;
            }
            Verdict::Inconsistent { from, to, step, estimates } => {
                assert!(admissible && case.edges.contains(&(from, to, step)) && guess(from) > step + guess(to));
                assert_eq!(estimates, [guess(from), guess(to)]);
                seen[1] += 1;
            }
            Verdict::Inadmissible { node, estimate, cost } => {
                assert!(estimate == guess(node) && Some(cost) == case.cheapest[node as usize] && estimate > cost);
                seen[2] += 1;
            }
        }
    }
    assert!(seen.iter().all(|&count| count > 300), "{seen:?}");
}

#[test]
fn the_checker_overlooks_rounding_within_its_tolerance() {
    let line = problem(|n: u32| (n < 1).then_some((1, 0.3)), |n| n == 1).guided_by(|n| [0.1 + 0.2, 0.0][n as usize]);
    let mut solver = Heap::<u32, f64>::new(2).unwrap();
    assert!(matches!(solver.check_estimate(&line, 0..2, 0.0), Ok(Verdict::Inadmissible { node: 0, .. })));
    assert_eq!(solver.check_estimate(&line, 0..2, 1e-9), Ok(Verdict::Consistent));
    assert_eq!(solver.check_estimate(&line.guided_by(|_| f64::NAN), 0..2, 0.0), Err(Status::InvalidCost));
}

/// The cost of two steps in a row.
fn two_steps<C: Cost>(algorithm: Algorithm, step: C, estimate: C) -> Result<C, Status> {
    let line = problem(|n: u8| (n < 2).then_some((n + 1, step)), |n| n == 2).guided_by(|_| estimate);
    FixedSolver::<_, _, 8>::new().solve(algorithm, &line, 0).map(|found| found.cost)
}

#[test]
fn bad_and_overflowing_costs_are_errors() {
    for algorithm in ALL {
        assert_eq!(two_steps(algorithm, -1, 0), Err(Status::InvalidCost));
        assert_eq!(two_steps(algorithm, -0.5, 0.0), Err(Status::InvalidCost));
        assert_eq!(two_steps(algorithm, f32::NAN, 0.0), Err(Status::InvalidCost));
        assert_eq!(two_steps(algorithm, -0.0, -0.0), Ok(0.0));
        assert_eq!(two_steps(algorithm, 32_767u16, 0), Ok(65_534));
        assert_eq!(two_steps(algorithm, 32_768u16, 0), Err(Status::Overflow));
        assert_eq!(two_steps(algorithm, i32::MAX / 2 + 1, 0), Err(Status::Overflow));
        assert_eq!(two_steps(algorithm, u64::MAX - 1, 0), Err(Status::Overflow));
        assert_eq!(two_steps(algorithm, f32::MAX, 0.0), Err(Status::Overflow));
        assert_eq!(two_steps(algorithm, f64::INFINITY, 0.0), Err(Status::Overflow));
    }
    for algorithm in [Algorithm::Greedy, Algorithm::AStar, Algorithm::WeightedAStar(150), Algorithm::IdaStar] {
        assert_eq!(two_steps(algorithm, 1.0, f64::NAN), Err(Status::InvalidCost));
        assert_eq!(two_steps(algorithm, 1, -1), Err(Status::InvalidCost));
    }
    assert_eq!(two_steps(Algorithm::UniformCost, 1.0, f64::NAN), Ok(2.0));
    assert_eq!(two_steps(Algorithm::WeightedAStar(60_000), 1000u16, 1000), Ok(2000));
}

#[test]
fn an_infinite_space_ends_in_an_honest_answer() {
    let plane = |goal| problem(|(x, y): (i64, i64)| [((x + 1, y), 1u32), ((x, y + 1), 1)], move |at| at == goal);
    let mut solver = FixedSolver::<_, _, 64>::new();
    for algorithm in ALL {
        let expected = match algorithm {
            Algorithm::DepthLimited(_) => Status::TooDeep,
            Algorithm::IterativeDeepening | Algorithm::IdaStar => Status::InProgress,
            _ => Status::OutOfRoom,
        };
        solver.begin(algorithm, &plane((-1, 0)), (0, 0));
        assert_eq!(solver.resume(&plane((-1, 0)), 10_000), expected, "{algorithm:?}");
        assert_eq!((solver.path(), solver.cost()), (&[][..], None));
    }
    assert_eq!(solver.solve(Algorithm::IterativeDeepening, &plane((4, 5)), (0, 0)).unwrap().cost, 9);
}

#[test]
fn a_path_longer_than_its_room_is_not_cut_short() {
    let line = |goal| problem(|n: u32| [(n + 1, 1u32)], move |n| n == goal);
    let mut solver = FixedSolver::<_, _, 16, 4>::new();
    for algorithm in ALL.into_iter().filter(|&algorithm| algorithm != Algorithm::DepthLimited(3)) {
        assert_eq!(solver.solve(algorithm, &line(3), 0).unwrap().path, [0, 1, 2, 3]);
        assert_eq!(solver.solve(algorithm, &line(4), 0), Err(Status::OutOfRoom));
        assert_eq!(Heap::new(0).unwrap().solve(algorithm, &line(0), 0), Err(Status::OutOfRoom));
    }
    assert!(Heap::<u32, u32>::new(usize::MAX).is_err());
}

#[test]
fn narrow_costs_still_reach_every_node_of_a_dense_solver() {
    let line = problem(|n: u32| [(n + 1, 0u16)], |n| n == 65_534);
    let mut solver = DenseSolver::<u16, Vec<u64>>::new(65_535).unwrap();
    for algorithm in [Algorithm::DepthFirst, Algorithm::BreadthFirst, Algorithm::AStar] {
        assert_eq!(solver.solve(algorithm, &line, 0).unwrap().path.len(), 65_535);
    }
}

#[test]
fn a_negative_step_straight_back_is_an_error() {
    let steps = |n: u8| [(n + 1, 1), (n.saturating_sub(1), if n == 1 { -5 } else { 1 })];
    let solved = FixedSolver::<_, _, 8>::new().solve(Algorithm::AStar, &problem(steps, |n| n == 3), 0).err();
    assert_eq!(solved, Some(Status::InvalidCost));
}

#[test]
fn the_frontier_in_order_starts_with_the_node_that_is_expanded_next() {
    fn check(case: &Case, solver: &mut Solver<impl Memory<Node = u32, Cost = u32>>, algorithm: Algorithm) {
        let problem = case.problem();
        solver.begin(algorithm, &problem, 0);
        while solver.status() == Status::InProgress {
            let (mut first, mut explored) = (None, Vec::new());
            solver.frontier_in_order(&problem, |node, _| first = first.or(Some(node)));
            solver.resume(&problem, 1);
            solver.explored(|node| explored.push(node));
            assert!(first.is_none_or(|first| explored.contains(&first)), "{algorithm:?} on {:?}", case.edges);
        }
    }
    let (mut random, mut dense) = (Rng::with_seed(3), DenseSolver::<u32, Vec<u64>>::new(12).unwrap());
    for _ in 0..500 {
        let case = Case::new(&mut random);
        for algorithm in [Algorithm::BreadthFirst, Algorithm::UniformCost, Algorithm::Greedy] {
            check(&case, &mut dense, algorithm);
            check(&case, &mut FixedSolver::<_, _, 12>::new(), algorithm);
        }
    }
}
