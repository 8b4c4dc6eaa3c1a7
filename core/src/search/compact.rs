//! The store for small chips: five bits a node.

use core::marker::PhantomData;

use super::{Cost, Full, Numbering, Reached, Revisit, Store, Unsigned};
use crate::memory::{BitSet, CarverMut, total, words_for};

/// Numbered nodes that each have at most 15 possible parents, so that four bits name one.
pub trait Lattice<N>: Numbering<N> {
    /// The node with this number.
    fn node(&self, number: usize) -> N;

    /// Which of its possible parents, from 0 to 14, `parent` is to `node`.
    fn link(&self, node: N, parent: N) -> u8;

    /// Undoes [`link`](Self::link).
    fn follow(&self, node: N, link: u8) -> N;
}

/// The link of a start.
const NO_LINK: u8 = 15;

/// A closed bit and a four-bit parent link for every node of the problem. Costs live only in the frontier's entries.
///
/// A closed node is never reopened, so A* needs a *consistent* estimate here: one that falls by no more than a step
/// costs. An entry packs a node's number and link into one cost-sized word, so `u16` costs allow 4,096 nodes.
#[derive(Debug)]
pub struct Compact<'a, N, C, L> {
    lattice: L,
    closed: BitSet<'a>,
    links: &'a mut [u8],
    types: PhantomData<(N, C)>,
}

impl<'a, N, C: Cost, L> Compact<'a, N, C, L> {
    /// The words that [`carve`](Self::carve) takes.
    pub const fn words(nodes: usize) -> usize {
        total(&[words_for::<u32>(BitSet::len_for(nodes)), words_for::<u8>(nodes.div_ceil(2))])
    }

    /// A store for the nodes numbered `0..nodes`, in the next words of a block.
    #[inline]
    pub fn carve(lattice: L, block: &mut CarverMut<'a>, nodes: usize) -> Self {
        let closed = BitSet::new(block.take(BitSet::len_for(nodes)));
        Self { lattice, closed, links: block.take(nodes.div_ceil(2)), types: PhantomData }
    }

    /// The node's number and its link.
    fn unpack([_, _, packed]: [C::Bits; 3]) -> (usize, u8) {
        ((packed.widen() >> 4) as usize, packed.widen() as u8 & 15)
    }
}

impl<N: Copy, C: Cost, L: Lattice<N>> Store for Compact<'_, N, C, L> {
    type Node = N;
    type Cost = C;
    /// The cost inverted, so that the farthest node wins a tie; the rank; the number and link.
    type Entry = [C::Bits; 3];

    fn clear(&mut self) {
        self.closed.clear();
    }

    fn mark(&self) -> u32 {
        0
    }

    fn restore(&mut self, _mark: u32) {}

    #[inline]
    fn offer(
        &mut self,
        node: N,
        cost: C,
        parent: Option<Reached<N, C>>,
        _revisit: Revisit,
    ) -> Result<Option<Self::Entry>, Full> {
        let number = self.lattice.number(node);
        if number / 2 >= self.links.len() || number as u64 > C::Bits::MAX.widen() >> 4 {
            return Err(Full);
        }
        if self.closed.contains(number) {
            return Ok(None);
        }
        let link = parent.map_or(NO_LINK, |parent| self.lattice.link(node, parent.node) & 15);
        Ok(Some([!cost.to_bits(), C::ZERO.to_bits(), C::Bits::truncate((number as u64) << 4 | u64::from(link))]))
    }

    #[inline]
    fn read(&self, entry: Self::Entry) -> Option<Reached<N, C>> {
        let (number, _) = Self::unpack(entry);
        Some(Reached { id: number as u32, node: self.lattice.node(number), cost: C::from_bits(!entry[0]) })
    }

    #[inline]
    fn close(&mut self, entry: Self::Entry) -> bool {
        let (number, link) = Self::unpack(entry);
        let was_open = self.closed.insert(number);
        if let Some(pair) = self.links.get_mut(number / 2).filter(|_| was_open) {
            let shift = number % 2 * 4;
            *pair = *pair & !(15 << shift) | link << shift;
        }
        was_open
    }

    fn reopen(&mut self, entry: Self::Entry) {
        self.closed.remove(Self::unpack(entry).0);
    }

    fn is_closed(&self, id: u32) -> bool {
        self.closed.contains(id as usize)
    }

    fn find(&self, node: N) -> Option<u32> {
        let number = self.lattice.number(node);
        self.closed.contains(number).then_some(number as u32)
    }

    fn ids(&self) -> impl Iterator<Item = u32> {
        (0..self.closed.capacity() as u32).filter(|&id| self.is_closed(id))
    }

    fn node(&self, id: u32) -> Option<N> {
        self.is_closed(id).then(|| self.lattice.node(id as usize))
    }

    fn cost(&self, _id: u32) -> Option<C> {
        None
    }

    fn parent(&self, id: u32) -> Option<u32> {
        let link = self.links.get(id as usize / 2)? >> (id % 2 * 4) & 15;
        let node = self.node(id).filter(|_| link != NO_LINK)?;
        Some(self.lattice.number(self.lattice.follow(node, link)) as u32)
    }
}
