//! The memory and search layers: every store, with narrow, wide and floating-point costs.

use giveway::Tile;
use giveway::grid::TileNumbers;
use giveway::memory::{BitSet, Carver, CarverMut, Heap};
use giveway::search::{
    Compact, Cost, Dense, DenseSolver, FixedSolver, Hashed, Memory, Order, Problem, Search, Solver, Store, euclidean,
};

use crate::{Block, any, drain, keep};

/// A problem that may answer anything.
struct Unknown<N, C>(N, C);

impl<N: Copy, C: Cost> Problem for Unknown<N, C> {
    type Node = N;
    type Cost = C;

    fn is_valid(&self, _: N) -> bool {
        any()
    }

    fn is_destination(&self, _: N) -> bool {
        any()
    }

    fn successors(&self, _: N, _: Option<N>, mut visit: impl FnMut(N, C)) {
        while any() {
            visit(any(), any());
        }
    }

    fn estimate(&self, _: N) -> C {
        any()
    }

    fn version(&self) -> u64 {
        any()
    }

    fn expansion_work(&self) -> u32 {
        any()
    }
}

fn search<S: Store, O: Order>(mut search: Search<'_, S, O>) {
    let problem = any::<Unknown<S::Node, S::Cost>>();
    search.begin(&problem, any());
    search.add_start(&problem, any(), any());
    keep!(search.resume(&problem, any()), search.run(&problem, any()));
    keep!(search.destination(), search.cost(), search.cost_to(any()), search.parent_of(any()));
    drain(search.path_back());
    drain(search.path_back_from(any()));
    drain(search.explored());
    drain(search.frontier());
}

fn solver<M: Memory>(solver: &mut Solver<M>) {
    let problem = any::<Unknown<M::Node, M::Cost>>();
    keep!(solver.solve(any(), &problem, any()));
    keep!(solver.resume(&problem, any()), solver.path(), solver.cost());
    keep!(solver.check_estimate(&problem, any::<[M::Node; 2]>(), any()));
    solver.explored(|node| keep!(node));
    solver.frontier_in_order(&problem, |node, cost| keep!(node, cost));
}

fn stores<C: Cost>() {
    keep!(euclidean::<C, 2>(any(), any()), DenseSolver::<C, Block>::new_in(any(), any()));
    solver(any::<&mut FixedSolver<Tile, C, 64>>());
    solver(any::<&mut DenseSolver<C, Block>>());
    search(Search::<Hashed<u32, C>>::hashed(any(), any(), any()));
    search(Search::<Hashed<Tile, C, u16>>::hashed(any(), any(), any()));
    let dense = Dense::<u32, C, fn(u32) -> usize>::carve(any(), any(), any(), any());
    search(Search::new(any(), dense, any()));
    search(Search::new(any(), Compact::<Tile, C, TileNumbers>::carve(any(), any(), any()), any()));
}

pub fn calls() {
    keep!(Carver::new(any()).take::<u16>(any()), CarverMut::new(any()).take::<[u32; 3]>(any()));
    let mut heap = Heap::<u64>::new(any(), any());
    keep!(heap.push(any()), heap.peek(), heap.pop());
    let mut set = BitSet::new(any());
    keep!(set.insert(any()), set.contains(any()), set.capacity());
    set.remove(any());
    set.clear();

    stores::<u16>();
    stores::<u32>();
    stores::<u64>();
    stores::<f32>();
}
