//! The stores that keep a record for every node reached.

use core::hash::Hash;

use bytemuck::Pod;

use super::{
    ByHash, ByNumber, Cost, Full, Locator, Reached, Revisit, Search, SearchState, Store, Unsigned, frontier_len,
};
use crate::memory::{BitSet, CarverMut, total, words_for};

/// A [`Table`] for any hashable node.
pub type Hashed<'a, N, C, I = u32> = Table<'a, N, C, I, ByHash>;

/// A [`Table`] for nodes numbered by `M`.
pub type Dense<'a, N, C, M, I = u32> = Table<'a, N, C, I, ByNumber<M>>;

/// Records of node, cost and parent, in the order reached, and a closed set. `L` finds a node's record.
///
/// It holds fewer nodes than the largest value of the index type `I`, and of an integer as wide as the cost `C`.
#[derive(Debug)]
pub struct Table<'a, N, C, I, L> {
    locator: L,
    slots: &'a mut [I],
    nodes: &'a mut [N],
    costs: &'a mut [C],
    parents: &'a mut [I],
    closed: BitSet<'a>,
    len: usize,
    id_bits: u32,
}

impl<'a, N, C: Cost, I: Unsigned, L> Table<'a, N, C, I, L> {
    /// A table over slices with any contents. The shortest of `nodes`, `costs`, `parents` and `closed` is its capacity.
    ///
    /// [`ByHash`] wants twice that many `slots`, and [`ByNumber`] one for every node of the problem.
    #[inline]
    pub fn new(
        locator: L,
        slots: &'a mut [I],
        nodes: &'a mut [N],
        costs: &'a mut [C],
        parents: &'a mut [I],
        closed: BitSet<'a>,
    ) -> Self {
        let widest = I::MAX.widen().min(C::Bits::MAX.widen()).min(i32::MAX as u64) as usize;
        let capacity = nodes.len().min(costs.len()).min(parents.len()).min(closed.capacity()).min(widest);
        Self {
            locator,
            slots,
            nodes: nodes.get_mut(..capacity).unwrap_or_default(),
            costs: costs.get_mut(..capacity).unwrap_or_default(),
            parents: parents.get_mut(..capacity).unwrap_or_default(),
            closed,
            len: 0,
            id_bits: capacity.bit_width(),
        }
    }

    /// The words that [`carve`](Self::carve) takes.
    pub const fn words(slots: usize, capacity: usize) -> usize {
        total(&[
            words_for::<I>(slots),
            words_for::<N>(capacity),
            words_for::<C>(capacity),
            words_for::<I>(capacity),
            words_for::<u32>(BitSet::len_for(capacity)),
        ])
    }

    /// A table for `capacity` nodes in the next words of a block.
    #[inline]
    pub fn carve(locator: L, block: &mut CarverMut<'a>, slots: usize, capacity: usize) -> Self
    where
        N: Pod,
    {
        let (slots, nodes) = (block.take(slots), block.take(capacity));
        let (costs, parents) = (block.take(capacity), block.take(capacity));
        Self::new(locator, slots, nodes, costs, parents, BitSet::new(block.take(BitSet::len_for(capacity))))
    }

    #[inline]
    fn recorded(&self) -> &[N] {
        self.nodes.get(..self.len).unwrap_or_default()
    }
}

impl<N, C: Cost, I, L: Locator<N>> Table<'_, N, C, I, L> {
    /// The id, and above it as much of the cost as fits and is wanted. It is inverted, so that the greatest wins a tie.
    #[inline]
    fn tie(&self, id: usize, cost: C) -> C::Bits {
        let room = if L::FARTHEST_FIRST { C::Bits::MAX.widen() >> self.id_bits } else { 0 };
        !C::Bits::truncate(cost.to_bits().widen().min(room) << self.id_bits | id as u64)
    }

    #[inline]
    fn id_of(&self, [tie, _]: [C::Bits; 2]) -> usize {
        let mask = if L::FARTHEST_FIRST { !(u64::MAX << self.id_bits) } else { u64::MAX };
        ((!tie).widen() & mask) as usize
    }
}

impl<N, C: Cost, I: Unsigned> Hashed<'_, N, C, I> {
    /// The words that [`Search::hashed`] needs to reach `capacity` nodes, frontier included.
    pub const fn search_words(capacity: usize) -> usize {
        total(&[Self::words(capacity.saturating_mul(2), capacity), words_for::<[C::Bits; 2]>(frontier_len(capacity))])
    }
}

impl<'a, N: Pod + Eq + Hash, C: Cost, I: Unsigned> Search<'a, Hashed<'a, N, C, I>> {
    /// A search that may reach `capacity` nodes, in a block of [`Hashed::search_words`] words with any contents.
    ///
    /// The same state, block and capacity carry the search on later. With too short a block it runs out of room.
    #[inline]
    pub fn hashed(state: &'a mut SearchState, block: &'a mut [u64], capacity: usize) -> Self {
        let mut block = CarverMut::new(block);
        let table = Table::carve(ByHash::default(), &mut block, capacity.saturating_mul(2), capacity);
        Self::new(state, table, block.take(frontier_len(capacity)))
    }
}

impl<N: Copy, C: Cost, I: Unsigned, L: Locator<N>> Store for Table<'_, N, C, I, L> {
    type Node = N;
    type Cost = C;
    type Entry = [C::Bits; 2];

    #[inline]
    fn clear(&mut self) {
        self.len = 0;
        self.locator.clear(self.slots);
    }

    #[inline]
    fn mark(&self) -> u32 {
        self.len as u32
    }

    #[inline]
    fn restore(&mut self, mark: u32) {
        self.len = self.nodes.len().min(mark as usize);
        self.locator.restore(self.len, self.slots.len());
    }

    #[inline(always)]
    fn offer(
        &mut self,
        node: N,
        cost: C,
        parent: Option<Reached<N, C>>,
        revisit: Revisit,
    ) -> Result<Option<Self::Entry>, Full> {
        let id = match self.locator.find(self.slots, self.recorded(), node) {
            Ok(id) => {
                let cheaper = cost < *self.costs.get(id).ok_or(Full)?;
                if !cheaper || revisit == Revisit::Never || (revisit == Revisit::WhileOpen && self.closed.contains(id))
                {
                    return Ok(None);
                }
                // Equal nodes may still differ in what they note about the way there.
                *self.nodes.get_mut(id).ok_or(Full)? = node;
                id
            }
            Err(slot) => {
                let id = self.len;
                *self.nodes.get_mut(id).ok_or(Full)? = node;
                self.locator.insert(self.slots, self.nodes.get(..id + 1).ok_or(Full)?, slot).ok_or(Full)?;
                self.len += 1;
                id
            }
        };
        *self.costs.get_mut(id).ok_or(Full)? = cost;
        *self.parents.get_mut(id).ok_or(Full)? = parent.map_or(I::MAX, |parent| I::truncate(parent.id.into()));
        self.closed.remove(id);
        Ok(Some([self.tie(id, cost), C::ZERO.to_bits()]))
    }

    #[inline]
    fn read(&self, entry: Self::Entry) -> Option<Reached<N, C>> {
        let id = self.id_of(entry);
        Some(Reached { id: id as u32, node: *self.nodes.get(id)?, cost: *self.costs.get(id)? })
    }

    #[inline]
    fn close(&mut self, entry: Self::Entry) -> bool {
        self.closed.insert(self.id_of(entry))
    }

    #[inline]
    fn reopen(&mut self, entry: Self::Entry) {
        self.closed.remove(self.id_of(entry));
    }

    #[inline]
    fn is_closed(&self, id: u32) -> bool {
        self.closed.contains(id as usize)
    }

    #[inline]
    fn find(&self, node: N) -> Option<u32> {
        self.locator.find(self.slots, self.recorded(), node).ok().map(|id| id as u32)
    }

    fn ids(&self) -> impl Iterator<Item = u32> {
        0..self.mark()
    }

    #[inline]
    fn node(&self, id: u32) -> Option<N> {
        self.recorded().get(id as usize).copied()
    }

    #[inline]
    fn cost(&self, id: u32) -> Option<C> {
        self.costs.get(id as usize).copied()
    }

    #[inline]
    fn parent(&self, id: u32) -> Option<u32> {
        self.parents.get(id as usize).filter(|&&parent| parent != I::MAX).map(|parent| parent.widen() as u32)
    }
}
