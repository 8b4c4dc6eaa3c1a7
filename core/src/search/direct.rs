//! The store for nodes that are numbers: each indexes its own record.

use bytemuck::{Pod, Zeroable};

use super::{Cost, Full, Reached, Revisit, Store, Unsigned};
use crate::memory::{BitSet, CarverMut, prefetch, total, words_for};

/// Side by side, since a large search waits for each page of memory that it touches.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, packed)]
struct Record<B> {
    /// The bits of the node's cost. The largest value, which no cost has, stands for "not reached".
    cost: B,
    parent: u32,
}

/// A cost and a parent for every node of the problem, so that judging a step is one load and one comparison.
///
/// A search starts by resetting the nodes that the last one reached, or all of them if its state is new.
#[derive(Debug)]
pub struct Direct<'a, C: Cost> {
    records: &'a mut [Record<C::Bits>],
    closed: BitSet<'a>,
    reached: &'a mut [u32],
    len: usize,
    /// Whether every node outside `reached` is known to be reset.
    tidy: bool,
    /// The low bits of an entry's tie-break, which hold its node.
    node_mask: u64,
}

impl<'a, C: Cost> Direct<'a, C> {
    /// The words that only this store may write.
    pub(super) const fn lasting_words(nodes: usize) -> usize {
        total(&[words_for::<Record<C::Bits>>(nodes), words_for::<u32>(nodes.saturating_add(1))])
    }

    /// Takes those words, and then a bit for each node, which may hold anything when a search begins.
    #[inline]
    pub(super) fn carve(block: &mut CarverMut<'a>, nodes: usize) -> Self {
        Self {
            records: block.take(nodes),
            reached: block.take(nodes.saturating_add(1)),
            closed: BitSet::new(block.take(BitSet::len_for(nodes))),
            len: 0,
            tidy: false,
            node_mask: (u32::MAX >> (nodes as u32 | 1).leading_zeros()).into(),
        }
    }

    #[inline]
    fn node_of(&self, [tie, _]: [C::Bits; 2]) -> usize {
        (tie.widen() & self.node_mask) as usize
    }
}

impl<C: Cost> Store for Direct<'_, C> {
    type Node = u32;
    type Cost = C;
    type Entry = [C::Bits; 2];

    const SCREENS: bool = true;

    #[inline(always)]
    fn may_take(&self, node: u32, cost: C) -> bool {
        self.records.get(node as usize).is_none_or(|best| cost.to_bits() < { best.cost })
    }

    #[inline(always)]
    fn prefetch(&self, id: u32) {
        prefetch(self.records, id as usize);
    }

    #[inline]
    fn clear(&mut self) {
        let unreached = Record { cost: C::Bits::MAX, parent: u32::MAX };
        if !self.tidy || self.len > self.records.len() / 8 {
            self.records.fill(unreached);
        } else {
            for &node in self.reached.iter().take(self.len) {
                if let Some(record) = self.records.get_mut(node as usize) {
                    *record = unreached;
                }
            }
        }
        (self.len, self.tidy) = (0, true);
    }

    /// Inverted, so that a new state's zero means "not tidy".
    #[inline]
    fn mark(&self) -> u32 {
        if self.tidy { !(self.len as u32) } else { 0 }
    }

    #[inline]
    fn restore(&mut self, mark: u32) {
        self.tidy = mark != 0;
        self.len = if self.tidy { !mark as usize } else { 0 };
    }

    #[inline(always)]
    fn offer(
        &mut self,
        node: u32,
        cost: C,
        parent: Option<Reached<u32, C>>,
        revisit: Revisit,
    ) -> Result<Option<Self::Entry>, Full> {
        let record = self.records.get_mut(node as usize).ok_or(Full)?;
        let best = record.cost;
        let is_new = best == C::Bits::MAX;
        let settled =
            revisit == Revisit::Never || (revisit == Revisit::WhileOpen && self.closed.contains(node as usize));
        if cost.to_bits() >= best || (settled && !is_new) {
            return Ok(None);
        }
        // Written either way, into a spare place, since whether the node is new cannot be predicted.
        *self.reached.get_mut(self.len).ok_or(Full)? = node;
        self.len += usize::from(is_new);
        *record = Record { cost: cost.to_bits(), parent: parent.map_or(u32::MAX, |parent| parent.id) };
        self.closed.remove(node as usize);
        // The bits that the node leaves free count down, so that newer nodes win ties.
        let age = (!(self.len as u64)).wrapping_mul(self.node_mask + 1);
        Ok(Some([C::Bits::truncate(age | u64::from(node)), C::ZERO.to_bits()]))
    }

    #[inline]
    fn read(&self, entry: Self::Entry) -> Option<Reached<u32, C>> {
        let node = self.node_of(entry);
        Some(Reached { id: node as u32, node: node as u32, cost: C::from_bits(self.records.get(node)?.cost) })
    }

    #[inline]
    fn close(&mut self, entry: Self::Entry) -> bool {
        self.closed.insert(self.node_of(entry))
    }

    #[inline]
    fn reopen(&mut self, entry: Self::Entry) {
        self.closed.remove(self.node_of(entry));
    }

    #[inline]
    fn is_closed(&self, id: u32) -> bool {
        self.closed.contains(id as usize)
    }

    #[inline]
    fn find(&self, node: u32) -> Option<u32> {
        self.cost(node).map(|_| node)
    }

    fn ids(&self) -> impl Iterator<Item = u32> {
        self.reached.iter().take(self.len).copied()
    }

    #[inline]
    fn node(&self, id: u32) -> Option<u32> {
        Some(id)
    }

    #[inline]
    fn cost(&self, id: u32) -> Option<C> {
        let bits = self.records.get(id as usize)?.cost;
        (self.tidy && bits != C::Bits::MAX).then(|| C::from_bits(bits))
    }

    #[inline]
    fn parent(&self, id: u32) -> Option<u32> {
        Some(self.records.get(id as usize)?.parent).filter(|&parent| parent != u32::MAX)
    }
}
