//! The three kinds of memory that a [`Solver`] owns.

use core::hash::Hash;
use core::marker::PhantomData;

use super::calendar::{Calendar, calendar_words};
use super::direct::Direct;
use super::{
    AStar, ByHash, Cost, Descent, DescentState, Frontier, Hashed, Marked, Marks, Numbering, Search, SearchState,
    Solver, SolverState, Store, Table, Unmarked, Unsigned, frontier_len,
};
use crate::Error;
use crate::memory::{BitSet, Carver, CarverMut, allocate, check_block, total, words_for};

/// Lends a [`Solver`] the slices for one kind of search at a time.
pub trait Memory {
    /// The problem's nodes.
    type Node: Copy;
    /// The problem's costs.
    type Cost: Cost;
    /// Its store of reached nodes.
    type Store<'a>: Store<Node = Self::Node, Cost = Self::Cost>
    where
        Self: 'a,
        Self::Node: 'a;

    /// Called before each search, with a value to fill unused nodes with.
    fn prepare(&mut self, _filler: Self::Node) {}

    /// A best-first search, and room for its path.
    #[expect(clippy::type_complexity, reason = "an alias cannot hold `impl Frontier`")]
    fn search<'a>(
        &'a mut self,
        state: &'a mut SearchState,
    ) -> (Search<'a, Self::Store<'a>, AStar, impl Frontier<Self::Store<'a>>>, &'a mut [Self::Node]);

    /// A depth-first search, whose nodes are that same room.
    fn descent<'a>(
        &'a mut self,
        state: &'a mut DescentState,
    ) -> Descent<'a, Self::Node, Self::Cost, impl Marks<Self::Node>>;

    /// That room.
    fn path(&self) -> &[Self::Node];
}

/// A solver whose size is fixed at compile time: it reaches `NODES` nodes and holds a path of `PATH`.
///
/// ```
/// use std::sync::Mutex;
///
/// use giveway::search::{Algorithm, FixedSolver, problem};
///
/// static SOLVER: Mutex<FixedSolver<u8, u16, 64>> = Mutex::new(FixedSolver::new());
///
/// let countdown = problem(|n: u8| [(n / 2, 3), (n.saturating_sub(1), 1)], |n| n == 0);
/// assert_eq!(SOLVER.lock().unwrap().solve(Algorithm::UniformCost, &countdown, 20)?.cost, 11);
/// # Ok::<(), giveway::search::Status>(())
/// ```
pub type FixedSolver<N, C, const NODES: usize, const PATH: usize = NODES> = Solver<Fixed<N, C, NODES, PATH>>;

/// The memory of a [`FixedSolver`].
#[derive(Clone, Debug)]
pub struct Fixed<N, C, const NODES: usize, const PATH: usize> {
    // heapless lets `new` be const without a node to fill these with.
    nodes: heapless::Vec<N, NODES>,
    path: heapless::Vec<N, PATH>,
    /// Parents, closed bits and hash slots. An array's length cannot be a sum, so they are split at run time.
    indices: [[u32; 3]; NODES],
    /// Costs and the frontier.
    costs: [[C; 4]; NODES],
}

impl<N, C: Cost, const NODES: usize, const PATH: usize> FixedSolver<N, C, NODES, PATH> {
    /// An idle solver. `NODES` must be at least 8, and `PATH` from 1 to `NODES`.
    pub const fn new() -> Self {
        const { assert!(NODES >= 8 && PATH >= 1 && PATH <= NODES, "NODES must be at least 8, and PATH from 1 to NODES") };
        let nodes = heapless::Vec::new();
        let path = heapless::Vec::new();
        Self::attach(SolverState::new(), Fixed { nodes, path, indices: [[0; 3]; NODES], costs: [[C::ZERO; 4]; NODES] })
    }
}

impl<N, C: Cost, const NODES: usize, const PATH: usize> Default for FixedSolver<N, C, NODES, PATH> {
    fn default() -> Self {
        Self::new()
    }
}

impl<N: Copy + Eq + Hash, C: Cost, const NODES: usize, const PATH: usize> Memory for Fixed<N, C, NODES, PATH> {
    type Node = N;
    type Cost = C;
    type Store<'a>
        = Hashed<'a, N, C>
    where
        Self: 'a,
        N: 'a;

    fn prepare(&mut self, filler: N) {
        // Neither can fail: each is resized to its own capacity.
        let _ = (self.nodes.resize(NODES, filler), self.path.resize(PATH, filler));
    }

    #[inline]
    fn search<'a>(
        &'a mut self,
        state: &'a mut SearchState,
    ) -> (Search<'a, Self::Store<'a>, AStar, impl Frontier<Self::Store<'a>>>, &'a mut [N]) {
        let (parents, rest) = self.indices.as_flattened_mut().split_at_mut(NODES);
        let (closed, slots) = rest.split_at_mut(BitSet::len_for(NODES));
        let (costs, rest) = self.costs.as_flattened_mut().split_at_mut(NODES);
        let (frontier, _) = bytemuck::try_cast_slice_mut::<C, C::Bits>(rest).unwrap_or_default().as_chunks_mut();
        let table = Table::new(ByHash::default(), slots, &mut self.nodes, costs, parents, BitSet::new(closed));
        (Search::new(state, table, frontier), &mut self.path)
    }

    #[inline]
    fn descent<'a>(&'a mut self, state: &'a mut DescentState) -> Descent<'a, N, C, impl Marks<N>> {
        Descent::new(state, &mut self.path, self.costs.as_flattened_mut(), self.indices.as_flattened_mut(), Unmarked)
    }

    fn path(&self) -> &[N] {
        &self.path
    }
}

/// A solver whose size is chosen at run time, in two collections: `HeapSolver<Vec<Node>, Vec<u64>, Cost>`.
pub type HeapSolver<Nodes, B, C> = Solver<Collected<Nodes, B, C>>;

/// The memory of a [`HeapSolver`].
#[derive(Clone, Debug)]
pub struct Collected<Nodes, B, C> {
    capacity: usize,
    /// The path's nodes, then the table's. Collected at the first search, which supplies a node to fill it with.
    nodes: Option<Nodes>,
    block: B,
    cost: PhantomData<C>,
}

/// The most nodes that a solver holds.
const MAX_CAPACITY: usize = i32::MAX as usize;

impl<N, C: Cost, Nodes: IntoIterator<Item = N>, B: FromIterator<u64>> HeapSolver<Nodes, B, C> {
    /// A solver that may reach `capacity` nodes. It allocates here and at its first search, and never again.
    ///
    /// # Errors
    /// [`Error::TooLarge`].
    pub fn new(capacity: usize) -> Result<Self, Error> {
        if capacity > MAX_CAPACITY || words_for::<[N; 2]>(capacity) > isize::MAX as usize / 8 {
            return Err(Error::TooLarge);
        }
        let block = allocate(Hashed::<(), C>::search_words(capacity))?;
        Ok(Self::attach(SolverState::new(), Collected { capacity, nodes: None, block, cost: PhantomData }))
    }
}

impl<N: Copy + Eq + Hash, C: Cost, Nodes, B: AsMut<[u64]>> Memory for Collected<Nodes, B, C>
where
    Nodes: IntoIterator<Item = N> + FromIterator<N> + AsRef<[N]> + AsMut<[N]>,
{
    type Node = N;
    type Cost = C;
    type Store<'a>
        = Hashed<'a, N, C>
    where
        Self: 'a,
        N: 'a;

    fn prepare(&mut self, filler: N) {
        self.nodes.get_or_insert_with(|| core::iter::repeat_n(filler, 2 * self.capacity).collect());
    }

    #[inline]
    fn search<'a>(
        &'a mut self,
        state: &'a mut SearchState,
    ) -> (Search<'a, Self::Store<'a>, AStar, impl Frontier<Self::Store<'a>>>, &'a mut [N]) {
        let (capacity, mut block) = (self.capacity, CarverMut::new(self.block.as_mut()));
        let (path, nodes) = halves(&mut self.nodes);
        let (slots, costs, parents) = (block.take::<u32>(2 * capacity), block.take(capacity), block.take(capacity));
        let table = Table::new(
            ByHash::default(),
            slots,
            nodes,
            costs,
            parents,
            BitSet::new(block.take(BitSet::len_for(capacity))),
        );
        (Search::new(state, table, block.take(frontier_len(capacity))), path)
    }

    #[inline]
    fn descent<'a>(&'a mut self, state: &'a mut DescentState) -> Descent<'a, N, C, impl Marks<N>> {
        let mut block = CarverMut::new(self.block.as_mut());
        Descent::new(state, halves(&mut self.nodes).0, block.take(self.capacity), block.take(self.capacity), Unmarked)
    }

    fn path(&self) -> &[N] {
        self.nodes.as_ref().map_or(&[], Nodes::as_ref)
    }
}

fn halves<N>(nodes: &mut Option<impl AsMut<[N]>>) -> (&mut [N], &mut [N]) {
    let nodes = nodes.as_mut().map(AsMut::as_mut).unwrap_or_default();
    nodes.split_at_mut(nodes.len() / 2)
}

/// A solver for nodes that are the numbers `0..nodes`, in a block `B`. It does no hashing and cannot run out of room.
pub type DenseSolver<C, B> = Solver<Numbered<C, B>>;

/// The memory of a [`DenseSolver`].
#[derive(Clone, Debug)]
pub struct Numbered<C, B> {
    nodes: usize,
    block: B,
    cost: PhantomData<C>,
}

/// Numbers that are their own numbering.
#[derive(Clone, Copy, Debug)]
struct Itself;

impl Numbering<u32> for Itself {
    #[inline]
    fn number(&self, node: u32) -> usize {
        node as usize
    }
}

impl<C: Cost> Numbered<C, ()> {
    /// The length of the block for so many nodes.
    pub const fn words(nodes: u32) -> usize {
        let nodes = nodes as usize;
        let best_first = calendar_words::<[C::Bits; 2]>(nodes);
        let depth_first = total(&[words_for::<C>(nodes), words_for::<u32>(nodes)]);
        let either = if best_first > depth_first { best_first } else { depth_first };
        let bits = words_for::<u32>(BitSet::len_for(nodes));
        total(&[words_for::<u32>(nodes), Direct::<C>::lasting_words(nodes), bits, either])
    }
}

impl<C: Cost, B: AsRef<[u64]>> Numbered<C, B> {
    /// Memory for so many nodes, in a block of at least [`words`](Numbered::words) words with any contents.
    ///
    /// # Errors
    /// [`Error::TooLarge`] if there are more nodes than 2³¹ - 1, or than a 16-bit cost's 65,535.
    /// [`Error::BlockTooSmall`].
    pub fn new(nodes: u32, block: B) -> Result<Self, Error> {
        Self::check(nodes)?;
        check_block(block.as_ref(), Numbered::<C, ()>::words(nodes))?;
        Ok(Self { nodes: nodes as usize, block, cost: PhantomData })
    }

    fn check(nodes: u32) -> Result<(), Error> {
        let most = C::Bits::clamped(MAX_CAPACITY as u64);
        if u64::from(nodes) > most.widen() { Err(Error::TooLarge) } else { Ok(()) }
    }
}

impl<C: Cost, B: AsRef<[u64]>> DenseSolver<C, B> {
    /// A solver in a block of its own, such as a `Vec<u64>`.
    ///
    /// # Errors
    /// [`Error::TooLarge`].
    pub fn new(nodes: u32) -> Result<Self, Error>
    where
        B: FromIterator<u64>,
    {
        Numbered::<C, B>::check(nodes)?;
        Self::new_in(nodes, allocate(Numbered::<C, ()>::words(nodes))?)
    }

    /// A solver in a block of at least [`Numbered::words`] words, with any contents.
    ///
    /// # Errors
    /// As [`Numbered::new`].
    pub fn new_in(nodes: u32, block: B) -> Result<Self, Error> {
        Ok(Self::attach(SolverState::new(), Numbered::new(nodes, block)?))
    }

    /// How many nodes it was made for.
    pub const fn nodes(&self) -> u32 {
        self.memory.nodes as u32
    }
}

impl<C: Cost, B: AsRef<[u64]> + AsMut<[u64]>> Memory for Numbered<C, B> {
    type Node = u32;
    type Cost = C;
    type Store<'a>
        = Direct<'a, C>
    where
        Self: 'a;

    #[inline]
    fn search<'a>(
        &'a mut self,
        state: &'a mut SearchState,
    ) -> (Search<'a, Self::Store<'a>, AStar, impl Frontier<Self::Store<'a>>>, &'a mut [u32]) {
        let (nodes, mut block) = (self.nodes, CarverMut::new(self.block.as_mut()));
        let path = block.take(nodes);
        let store = Direct::carve(&mut block, nodes);
        let frontier = Calendar::carve(&mut block, nodes, state.frontier_mark());
        (Search::with_frontier(state, store, frontier), path)
    }

    #[inline]
    fn descent<'a>(&'a mut self, state: &'a mut DescentState) -> Descent<'a, u32, C, impl Marks<u32>> {
        let (nodes, mut block) = (self.nodes, CarverMut::new(self.block.as_mut()));
        let (path, _) = (block.take(nodes), block.take::<u64>(Direct::<C>::lasting_words(nodes)));
        let (costs, cursors) = (block.take(nodes), block.take(nodes));
        Descent::new(state, path, costs, cursors, Marked(Itself, BitSet::new(block.take(BitSet::len_for(nodes)))))
    }

    fn path(&self) -> &[u32] {
        Carver::new(self.block.as_ref()).take(self.nodes)
    }
}
