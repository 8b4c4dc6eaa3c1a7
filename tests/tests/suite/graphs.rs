//! Explicit graphs: edits against a plain list, estimates, and cases that are easy to get wrong.

use std::cell::RefCell;
use std::collections::HashSet;

use fastrand::Rng;
use giveway::Error;
use giveway::graph::{Edge, Graph, GraphConfig};
use giveway::search::{Algorithm, Cost, DenseSolver, Numbered, Problem, Solver, SolverState, Status, Verdict, problem};

use crate::algorithms::{ALL, distances};

const CHEAPEST: [Algorithm; 3] = [Algorithm::UniformCost, Algorithm::AStar, Algorithm::IdaStar];

fn graph<C: Cost>(config: GraphConfig, edges: impl IntoIterator<Item = (u32, u32, C)>) -> Graph<C, Vec<u64>> {
    let mut graph = Graph::new_in(config, vec![u64::MAX; config.words::<C>()]).unwrap();
    graph.set_edges(edges.into_iter().map(Edge::from).collect::<Vec<_>>()).unwrap();
    graph
}

fn cost<C: Cost>(graph: &Graph<C, Vec<u64>>, algorithm: Algorithm, from: u32, to: u32) -> Result<C, Status> {
    let mut solver = DenseSolver::<C, Vec<u64>>::new(graph.network().config().nodes).unwrap();
    solver.solve(algorithm, &graph.network().trip(from, to).unwrap(), from).map(|found| found.cost)
}

/// The tiles of a four-way map as nodes with positions, at the cost of entering each.
fn tiles(rows: &[&str], entering: fn(u8) -> u32) -> Graph<u32, Vec<u64>> {
    let (width, letters) = (rows[0].len() as u32, rows.concat().into_bytes());
    let nodes = letters.len() as u32;
    let apart = |a: u32, b: u32| (a % width).abs_diff(b % width) + (a / width).abs_diff(b / width);
    let pairs = (0..nodes).flat_map(|from| (0..nodes).map(move |to| (from, to)));
    let steps = pairs.filter(|&(from, to)| apart(from, to) == 1 && letters[to as usize] != b'#');
    let config = GraphConfig::directed(nodes, 4 * nodes).with_positions();
    let mut graph = graph(config, steps.map(|(from, to)| (from, to, entering(letters[to as usize]))));
    graph.set_positions((0..nodes).map(|node| [(node % width) as f32, (node / width) as f32, 0.0])).unwrap();
    graph
}

#[test]
fn edits_agree_with_a_plain_list_and_keep_the_estimate_consistent() {
    let mut random = Rng::with_seed(1);
    for _ in 0..400 {
        let (nodes, directed) = (random.u32(1..10), random.bool());
        let config = GraphConfig { nodes, max_edges: random.u32(..16), directed, positions: true };
        let any_edge = |random: &mut Rng| (random.u32(..nodes), random.u32(..nodes), random.u32(..200));
        let mut list: Vec<_> = (0..random.u32(..=config.max_edges)).map(|_| any_edge(&mut random)).collect();
        let mut graph = graph(config, list.clone());
        let positions: Vec<_> = (0..nodes).map(|_| [(); 3].map(|()| f32::from(random.i8(-2..3)) * 0.7)).collect();
        graph.set_positions(positions).unwrap();
        let mut solver = DenseSolver::<u32, Vec<u64>>::new(nodes).unwrap();

        for _ in 0..30 {
            let edge @ (from, to, price) = any_edge(&mut random);
            let oldest = list.iter().position(|&(a, b, _)| (a, b) == (from, to) || (!directed && (b, a) == (from, to)));
            let (oldest, before) = (oldest.ok_or(Error::UnknownEdge), graph.block().clone());
            let (result, expected) = match random.u8(..3) {
                0 => (graph.remove_edge(from, to), oldest.map(|place| _ = list.remove(place))),
                1 => (graph.set_cost(edge.into()), oldest.map(|place| list[place].2 = price)),
                _ => {
                    let room = list.len() < config.max_edges as usize;
                    (graph.add_edge(edge.into()), room.then(|| list.push(edge)).ok_or(Error::TooManyEdges))
                }
            };
            assert_eq!(result, expected);
            assert_eq!(result.is_err(), *graph.block() == before);

            let both = |&(a, b, cost): &(u32, u32, u32)| {
                [(a, b, cost), (b, a, cost)].into_iter().take(if directed || a == b { 1 } else { 2 })
            };
            let (arcs, network): (Vec<_>, _) = (list.iter().flat_map(both).collect(), graph.network());
            assert_eq!(network.edge_count() as usize, list.len());
            for node in 0..=nodes {
                assert!(network.neighbours(node).eq(arcs.iter().filter(|arc| arc.0 == node).map(|arc| (arc.1, arc.2))));
            }
            let (trip, cheapest) = (network.trip(from, to).unwrap(), distances(nodes, &arcs, &[to], |cost| cost));
            assert_eq!(solver.check_estimate(&trip, 0..nodes, 0), Ok(Verdict::Consistent));
            for algorithm in CHEAPEST {
                let found = solver.solve(algorithm, &trip, from).map(|found| found.cost);
                assert_eq!(found, cheapest[from as usize].ok_or(Status::Unreachable));
            }
        }
    }
}

#[test]
fn large_graphs_agree_with_the_pathfinding_crate() {
    let (mut random, nodes) = (Rng::with_seed(2), 3000);
    let positions: Vec<_> = (0..nodes).map(|_| [random.f32(), random.f32(), 0.0]).collect();
    let length =
        |from: u32, to: u32| giveway::search::euclidean::<f64, 3>(positions[from as usize], positions[to as usize]);
    let (mut edges, mut lists) = (Vec::new(), vec![Vec::new(); nodes as usize]);
    for _ in 0..3 * nodes {
        let (from, to) = (random.u32(..nodes), random.u32(..nodes));
        let cost = (length(from, to) * 1000.0) as u32 + random.u32(1..300);
        edges.push((from, to, cost));
        lists[from as usize].push((to, cost));
    }
    let config = GraphConfig::directed(nodes, 3 * nodes).with_positions();
    // Eighths are exact in a float, so the sums are too.
    let mut floats = graph(config, edges.iter().map(|&(from, to, cost)| (from, to, cost as f32 / 8.0)));
    let mut integers = graph(config, edges);
    integers.set_positions(positions.clone()).and(floats.set_positions(positions)).unwrap();
    for _ in 0..200 {
        let (from, to) = (random.u32(..nodes), random.u32(..nodes));
        let peer = pathfinding::prelude::dijkstra(&from, |&node| lists[node as usize].clone(), |&node| node == to);
        let expected = peer.map(|(_, cost)| cost).ok_or(Status::Unreachable);
        assert_eq!(cost(&integers, Algorithm::UniformCost, from, to), expected);
        assert_eq!(cost(&integers, Algorithm::AStar, from, to), expected);
        assert_eq!(cost(&floats, Algorithm::AStar, from, to), expected.map(|cost| cost as f32 / 8.0));
        assert_eq!(cost(&integers, Algorithm::DepthFirst, from, to).err(), expected.err());
    }
}

#[test]
fn a_cheap_road_beside_the_straight_line_is_taken() {
    let graph = tiles(&["=========", "S.......G"], |letter| if letter == b'=' { 3 } else { 10 });
    assert_eq!(CHEAPEST.map(|algorithm| cost(&graph, algorithm, 9, 17)), [Ok(37); 3]);
}

#[test]
fn a_link_is_taken_only_when_it_is_cheaper() {
    let mut graph = tiles(&["S..G"], |_| 10);
    graph.add_edge((0, 3, 100).into()).unwrap();
    assert_eq!(CHEAPEST.map(|algorithm| cost(&graph, algorithm, 0, 3)), [Ok(30); 3]);
    graph.set_cost((0, 3, 5).into()).unwrap();
    assert_eq!(CHEAPEST.map(|algorithm| cost(&graph, algorithm, 0, 3)), [Ok(5); 3]);
}

#[test]
fn the_nearest_goal_is_the_nearest_by_walking() {
    let graph = tiles(&["g#S...g", ".#.####", "...####"], |_| 1);
    let either = problem(|node| graph.network().neighbours(node), |node| node == 0 || node == 6);
    let mut solver = DenseSolver::<u32, Vec<u64>>::new(21).unwrap();
    for algorithm in CHEAPEST {
        assert_eq!(solver.solve(algorithm, &either, 2).unwrap().path, [2, 3, 4, 5, 6]);
    }
}

#[test]
fn one_node_two_components_and_a_snake() {
    let single = graph::<u32>(GraphConfig::directed(1, 0), []);
    let apart = graph(GraphConfig::undirected(4, 2), [(0, 1, 1u32), (2, 3, 1)]);
    let snake = graph(GraphConfig::undirected(1024, 1023), (0..1023).map(|node| (node, node + 1, 1u32)));
    for algorithm in ALL {
        assert_eq!(cost(&single, algorithm, 0, 0), Ok(0));
        assert_eq!(cost(&apart, algorithm, 1, 1), Ok(0));
        assert_eq!(cost(&apart, algorithm, 1, 2), Err(Status::Unreachable));
        let expected = if algorithm == Algorithm::DepthLimited(3) { Err(Status::TooDeep) } else { Ok(1023) };
        assert_eq!(cost(&snake, algorithm, 1023, 0), expected);
    }
}

#[test]
fn bad_input_is_refused_and_changes_nothing() {
    let config = GraphConfig::undirected(2, 2).with_positions();
    let mut graph = graph(config, [(0, 1, 1.0f32)]);
    let before = graph.block().clone();
    for cost in [-1.0, f32::NAN, f32::INFINITY] {
        assert_eq!(graph.add_edge((0, 1, cost).into()), Err(Error::BadCost));
        assert_eq!(graph.set_cost((0, 1, cost).into()), Err(Error::BadCost));
        assert_eq!(graph.set_edges([(1, 0, 2.0), (0, 1, cost)].map(Edge::from)), Err(Error::BadCost));
    }
    assert_eq!(graph.add_edge((0, 2, 1.0).into()), Err(Error::UnknownNode));
    assert_eq!(graph.set_edges(std::iter::repeat((0, 1, 1.0).into())), Err(Error::TooManyEdges));
    assert_eq!(graph.set_positions([[0.0; 3]]), Err(Error::BadPositions));
    assert_eq!(graph.set_positions(std::iter::repeat([0.0; 3])), Err(Error::BadPositions));
    assert_eq!(graph.set_positions([[0.0; 3], [f32::NAN; 3]]), Err(Error::BadPositions));
    assert_eq!(graph.network().trip(2, 0).err(), Some(Error::UnknownNode));
    assert_eq!(*graph.block(), before);

    assert_eq!(Graph::<u32, _>::new_in(config, [0; 3]).err(), Some(Error::BlockTooSmall));
    assert_eq!(Graph::<u32, Vec<u64>>::new(GraphConfig::directed(0, 0)).err(), Some(Error::BadConfig));
    assert_eq!(Graph::<u32, Vec<u64>>::new(GraphConfig::directed(1, u32::MAX)).err(), Some(Error::TooLarge));
    assert_eq!(DenseSolver::<u32, _>::new_in(100, [0; 3]).err(), Some(Error::BlockTooSmall));
    assert_eq!(DenseSolver::<u32, Vec<u64>>::new(u32::MAX).err(), Some(Error::TooLarge));
}

#[test]
fn a_search_carries_on_from_its_state_and_notices_an_edit() {
    for (algorithm, edit) in ALL.into_iter().flat_map(|algorithm| [(algorithm, false), (algorithm, true)]) {
        let mut graph = tiles(&["S..G"], |_| 10);
        let (mut state, mut block) = (SolverState::new(), [0; Numbered::<u32, ()>::words(4)]);
        let outcome = loop {
            let mut solver = Solver::attach(state, Numbered::new(4, &mut block[..]).unwrap());
            let trip = graph.network().trip(0, 3).unwrap();
            match solver.resume(&trip, 1) {
                Status::Idle => solver.begin(algorithm, &trip, 0),
                Status::InProgress if edit => graph.remove_edge(2, 3).unwrap(),
                Status::InProgress => {}
                status => break solver.cost().ok_or(status),
            }
            state = solver.state();
        };
        assert_eq!(outcome, if edit { Err(Status::Changed) } else { Ok(30) });
    }
}

#[test]
fn a_sliced_search_notices_another_graph_of_the_same_version() {
    type Change = fn(&mut Graph<u32, Vec<u64>>, u32) -> Result<(), Error>;
    let changes: [Change; 5] = [
        |graph, n| graph.set_edges([(0, 1, 1), (1, 2, 1), (2, 3, n)].map(Edge::from)),
        |graph, n| graph.add_edge((n, 0, 1).into()),
        |graph, n| graph.remove_edge(n, n + 1),
        |graph, n| graph.set_cost((1, 2, n).into()),
        |graph, n| graph.set_positions([[n as f32; 3]; 4]),
    ];
    for (algorithm, change) in ALL.into_iter().flat_map(|algorithm| changes.map(|change| (algorithm, change))) {
        let [one, twin, other] = [1, 1, 2].map(|n| {
            let mut graph = graph(GraphConfig::directed(4, 4).with_positions(), [(0, 1, 5), (1, 2, 5), (2, 3, 5)]);
            change(&mut graph, n).unwrap();
            graph
        });
        assert_eq!(one.network().version(), other.network().version());
        let mut solver = DenseSolver::<u32, Vec<u64>>::new(4).unwrap();
        for (next, is_other) in [(twin, false), (other, true)] {
            solver.begin(algorithm, &one.network().trip(0, 3).unwrap(), 0);
            assert_eq!(solver.resume(&next.network().trip(0, 3).unwrap(), u64::MAX) == Status::Changed, is_other);
        }
    }
}

/// Steps through searches of a graph whose costs are drawn by `price`, and holds each to a plain Dijkstra.
fn expands_in_order<C: Cost>(random: &mut Rng, nodes: u32, mut price: impl FnMut(&mut Rng) -> u32) {
    let edges: Vec<_> = (0..4 * nodes).map(|_| (random.u32(..nodes), random.u32(..nodes), price(random))).collect();
    let (config, convert) = (GraphConfig::directed(nodes, 4 * nodes), |cost: u64| C::from_f64(cost as f64));
    let graph = graph(config, edges.iter().map(|&(from, to, cost)| (from, to, convert(cost.into()))));
    let next = |&node: &u32| graph.network().neighbours(node).map(|(to, cost)| (to, cost.to_f64() as u64));
    let dirty = (0..Numbered::<C, ()>::words(nodes)).map(|_| random.u64(..)).collect::<Vec<_>>();
    let mut solver = DenseSolver::<C, _>::new_in(nodes, dirty).unwrap();

    for algorithm in [Algorithm::UniformCost, Algorithm::AStar, Algorithm::DepthFirst, Algorithm::UniformCost] {
        let (start, order) = (random.u32(..nodes), RefCell::new(Vec::new()));
        let peer = pathfinding::prelude::dijkstra_all(&start, next);
        let cheapest = |node| if node == start { 0 } else { peer[&node].1 };
        let everywhere =
            problem(|node| graph.network().neighbours(node), |node| (order.borrow_mut().push(node), false).1);
        solver.begin(algorithm, &everywhere, start);
        while solver.resume(&everywhere, random.u64(1..=u64::from(nodes) / 4)) == Status::InProgress {
            if algorithm.horizon().is_none() {
                let (mut open, closed) = (HashSet::new(), order.borrow().iter().copied().collect::<HashSet<_>>());
                solver.frontier(&everywhere, |node, _| _ = open.insert(node));
                let beyond = closed.iter().flat_map(next).map(|(node, _)| node).filter(|node| !closed.contains(node));
                assert_eq!(open, beyond.collect());
            }
        }
        assert_eq!((solver.status(), order.borrow().len()), (Status::Unreachable, peer.len() + 1));
        assert!(algorithm.horizon().is_some() || order.borrow().iter().map(|&node| cheapest(node)).is_sorted());
    }
}

#[test]
fn a_large_frontier_keeps_its_order_whatever_the_spread_of_costs() {
    let mut random = Rng::with_seed(3);
    for nodes in [511, 512, 700, 3000, 21_000] {
        expands_in_order::<u16>(&mut random, nodes, |random| random.u32(..3));
        expands_in_order::<u32>(&mut random, nodes, |random| random.u32(..4200));
        expands_in_order::<f32>(&mut random, nodes, |random| random.u32(..100_000));
        expands_in_order::<u64>(&mut random, nodes, |random| random.u32(..) >> random.u32(..32));
        expands_in_order::<f64>(&mut random, nodes, |random| if random.u8(..) < 9 { 1 << 30 } else { random.u32(..9) });
    }
}

#[test]
fn a_large_frontier_takes_ranks_that_fall() {
    let (mut random, nodes) = (Rng::with_seed(4), 2000);
    let edges: Vec<_> =
        (0..4 * nodes).map(|_| (random.u32(..nodes), random.u32(..nodes), random.u32(..9000))).collect();
    let graph = graph(GraphConfig::undirected(nodes, 4 * nodes), edges);
    let mut solver = DenseSolver::<u32, Vec<u64>>::new(nodes).unwrap();
    for _ in 0..40 {
        let (from, to) = (random.u32(..nodes), random.u32(..nodes));
        let peer = pathfinding::prelude::dijkstra_all(&to, |&node| graph.network().neighbours(node));
        let guesses: Vec<_> = (0..nodes).map(|node| random.u32(..=peer.get(&node).map_or(0, |way| way.1))).collect();
        let trip = graph.network().trip(from, to).unwrap().guided_by(|node| guesses[node as usize]);
        let cheapest = if from == to { Some(0) } else { peer.get(&from).map(|way| way.1) };
        let mut cost = |algorithm| solver.solve(algorithm, &trip, from).ok().map(|found| found.cost);
        assert_eq!(cost(Algorithm::AStar), cheapest);
        assert!((cheapest..=cheapest.map(|cost| 2 * cost)).contains(&cost(Algorithm::WeightedAStar(200))));
        assert_eq!(
            [Algorithm::Greedy, Algorithm::BreadthFirst].map(|any| cost(any).is_some()),
            [cheapest.is_some(); 2]
        );
    }
}
