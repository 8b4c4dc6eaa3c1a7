//! Explicit graphs and the 8-puzzle, beside the `pathfinding` crate and petgraph. `docs/search.md` has the figures.
//!
//! Each library answers the same queries, and their costs must agree. The peers get
//! their own quickest form of the graph, built outside the timing.

use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};
use fastrand::Rng;
use giveway::graph::{Edge, Graph, GraphConfig};
use giveway::search::{Algorithm, DenseSolver, HeapSolver, Problem, problem};
use giveway_examples::puzzle::Board;
use petgraph::csr::Csr;

/// A directed graph, with its edges sorted and no two alike.
struct Sample {
    nodes: u32,
    edges: Vec<(u32, u32, u32)>,
    positions: Vec<[f32; 3]>,
}

impl Sample {
    fn new(nodes: u32, mut edges: Vec<(u32, u32, u32)>, positions: Vec<[f32; 3]>) -> Self {
        edges.sort_unstable();
        edges.dedup_by_key(|&mut (from, to, _)| (from, to));
        Self { nodes, edges, positions }
    }

    /// Like roads: a shaken lattice with some links missing and some diagonals, each up to half dearer than its length.
    fn roads(width: u32, height: u32, random: &mut Rng) -> Self {
        let mut shake = |line: u32| (100 * line + random.u32(..80)) as f32;
        let positions: Vec<_> =
            (0..width * height).map(|node| [shake(node % width), shake(node / width), 0.0]).collect();
        let mut edges = Vec::new();
        for from in 0..width * height {
            for (right, down, share) in [(1, 0, 0.9), (0, 1, 0.9), (1, 1, 0.2)] {
                if from % width + right < width && from / width + down < height && random.f32() < share {
                    let to = from + right + down * width;
                    let cost = (length(&positions, from, to) * (1.0 + random.f32() / 2.0)) as u32 + 1;
                    edges.extend([(from, to, cost), (to, from, cost)]);
                }
            }
        }
        Self::new(width * height, edges, positions)
    }

    /// Four edges from each node to any others: a wide frontier, and no locality for the cache.
    fn scattered(nodes: u32, random: &mut Rng) -> Self {
        let edges = (0..4 * nodes).map(|edge| (edge / 4, random.u32(..nodes), random.u32(1..=1000)));
        Self::new(nodes, edges.collect(), Vec::new())
    }
}

fn length(positions: &[[f32; 3]], from: u32, to: u32) -> f32 {
    let ([x, y, _], [other_x, other_y, _]) = (positions[from as usize], positions[to as usize]);
    ((x - other_x).powi(2) + (y - other_y).powi(2)).sqrt()
}

/// A library's name, and how it answers a query with a cost.
type Entrant<'a, Q> = (&'a str, &'a mut dyn FnMut(Q) -> Option<u32>);

fn race<Q: Copy>(criterion: &mut Criterion, title: &str, queries: &[Q], entrants: &mut [Entrant<'_, Q>]) {
    let mut group = criterion.benchmark_group(title);
    group.sampling_mode(SamplingMode::Flat);
    let mut agreed = None;
    for (name, answer) in entrants {
        let mut answer_all = || queries.iter().map(|&query| answer(black_box(query))).collect::<Vec<_>>();
        group.bench_function(*name, |bencher| {
            bencher.iter(|| {
                let costs = answer_all();
                assert_eq!(*agreed.get_or_insert_with(|| costs.clone()), costs);
            });
        });
    }
}

fn race_on(criterion: &mut Criterion, kind: &str, sample: &Sample, queries: usize) {
    let Sample { nodes, edges, positions } = sample;
    let mut random = Rng::with_seed(2);
    let queries: Vec<_> = (0..queries).map(|_| (random.u32(..nodes), random.u32(..nodes))).collect();

    let config = GraphConfig { positions: !positions.is_empty(), ..GraphConfig::directed(*nodes, edges.len() as u32) };
    let mut graph = Graph::<u32, Vec<u64>>::new(config).unwrap();
    graph.set_positions(positions.iter().copied()).unwrap();
    graph.set_edges(edges.iter().copied().map(Edge::from)).unwrap();
    let mut solver = DenseSolver::<u32, Vec<u64>>::new(*nodes).unwrap();
    let mut ours = |algorithm, (from, to)| {
        let trip = graph.network().trip(from, to).unwrap();
        solver.solve(algorithm, &trip, from).ok().map(|solution| black_box(solution).cost)
    };

    let mut csr = Csr::<(), u32>::from_sorted_edges(edges).unwrap();
    while csr.node_count() < *nodes as usize {
        csr.add_node(());
    }
    let next = |&node: &u32| csr.neighbors_slice(node).iter().copied().zip(csr.edges_slice(node).iter().copied());

    race(
        criterion,
        &format!("{kind}-{nodes}-dijkstra"),
        &queries,
        &mut [
            ("giveway", &mut |query| ours(Algorithm::UniformCost, query)),
            ("pathfinding", &mut |(from, to)| {
                black_box(pathfinding::prelude::dijkstra(&from, next, |&node| node == to)).map(|(_, cost)| cost)
            }),
            // This one gives no path, which the others also build.
            ("petgraph", &mut |(from, to)| {
                petgraph::algo::dijkstra(&csr, from, Some(to), |edge| *edge.weight()).get(&to).copied()
            }),
        ],
    );
    if positions.is_empty() {
        return;
    }
    let estimate = |node, to| length(positions, node, to) as u32;
    race(
        criterion,
        &format!("{kind}-{nodes}-astar"),
        &queries,
        &mut [
            ("giveway", &mut |query| ours(Algorithm::AStar, query)),
            ("pathfinding", &mut |(from, to)| {
                let found = pathfinding::prelude::astar(&from, next, |&node| estimate(node, to), |&node| node == to);
                black_box(found).map(|(_, cost)| cost)
            }),
            ("petgraph", &mut |(from, to)| {
                let found = petgraph::algo::astar(
                    &csr,
                    from,
                    |node| node == to,
                    |edge| *edge.weight(),
                    |node| estimate(node, to),
                );
                black_box(found).map(|(cost, _)| cost)
            }),
        ],
    );
}

fn graphs(criterion: &mut Criterion) {
    let mut random = Rng::with_seed(1);
    race_on(criterion, "roads", &Sample::roads(40, 25, &mut random), 200);
    race_on(criterion, "scattered", &Sample::scattered(1000, &mut random), 200);
    race_on(criterion, "roads", &Sample::roads(1000, 1000, &mut random), 4);
    race_on(criterion, "scattered", &Sample::scattered(1_000_000, &mut random), 4);
}

fn eight_puzzle(criterion: &mut Criterion) {
    let mut random = Rng::with_seed(3);
    let boards: Vec<_> =
        (200..300).map(|slides| Board::<3>::shuffled(slides, |choices| random.usize(..choices))).collect();
    let slides = |board: Board<3>| board.slides().map(|next| (next, 1));
    let puzzle = problem(slides, |board| board == Board::SOLVED).guided_by(Board::manhattan);
    let mut solver = HeapSolver::<Vec<_>, Vec<_>, u32>::new(181_440).unwrap();
    race(
        criterion,
        "eight-puzzle-astar",
        &boards,
        &mut [
            ("giveway", &mut |board| {
                solver.solve(Algorithm::AStar, &puzzle, board).ok().map(|found| black_box(found).cost)
            }),
            ("pathfinding", &mut |board| {
                let is_solved = |&board: &Board<3>| board == Board::SOLVED;
                let found =
                    pathfinding::prelude::astar(&board, |&board| slides(board), |board| board.manhattan(), is_solved);
                black_box(found).map(|(_, cost)| cost)
            }),
        ],
    );
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(200)).measurement_time(Duration::from_secs(1));
    targets = graphs, eight_puzzle
}
criterion_main!(benches);
