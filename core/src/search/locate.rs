//! How a [`Table`](super::Table) gets from a node to its record.

use core::hash::{Hash, Hasher};

use super::Unsigned;

/// Numbers a problem's nodes from zero. A closure will do.
pub trait Numbering<N> {
    /// The number of `node`. Nodes with the same number are the same node.
    fn number(&self, node: N) -> usize;
}

impl<N, F: Fn(N) -> usize> Numbering<N> for F {
    #[inline]
    fn number(&self, node: N) -> usize {
        self(node)
    }
}

/// Finds records through a slice of slots. `nodes` is always the nodes recorded so far, in order of id.
pub trait Locator<N> {
    /// Whether ties of rank go to the node of the greatest cost before the newest. That pays where steps cost little and
    /// alike, as in puzzles.
    const FARTHEST_FIRST: bool = false;

    /// Carries on with so many records, and so many slots as an earlier view left them.
    #[inline]
    fn restore(&mut self, _nodes: usize, _slots: usize) {}

    /// Makes the slots describe an empty table.
    fn clear<I: Unsigned>(&mut self, slots: &mut [I]);

    /// The id of `node`.
    ///
    /// # Errors
    /// If it has none: the slot for [`insert`](Self::insert).
    fn find<I: Unsigned>(&self, slots: &[I], nodes: &[N], node: N) -> Result<usize, usize>;

    /// Notes the last of `nodes`, for which [`find`](Self::find) gave `slot`. `None` if there is no room.
    fn insert<I: Unsigned>(&mut self, slots: &mut [I], nodes: &[N], slot: usize) -> Option<()>;
}

/// One slot for every node of the problem. A slot counts only if its record points back, so none is ever cleared.
#[derive(Clone, Copy, Debug)]
pub struct ByNumber<M>(pub M);

impl<N: Copy + PartialEq, M: Numbering<N>> Locator<N> for ByNumber<M> {
    #[inline]
    fn clear<I: Unsigned>(&mut self, _slots: &mut [I]) {}

    #[inline]
    fn find<I: Unsigned>(&self, slots: &[I], nodes: &[N], node: N) -> Result<usize, usize> {
        let slot = self.0.number(node);
        // Whether a stale slot points past the end is a coin toss, so it is clamped rather than asked.
        let id = (slots.get(slot).ok_or(slot)?.widen() as usize).min(nodes.len().wrapping_sub(1));
        if nodes.get(id) == Some(&node) { Ok(id) } else { Err(slot) }
    }

    #[inline]
    fn insert<I: Unsigned>(&mut self, slots: &mut [I], nodes: &[N], slot: usize) -> Option<()> {
        slots.get_mut(slot).map(|slot| *slot = I::truncate((nodes.len() as u64).wrapping_sub(1)))
    }
}

/// The least slots in use for each record. A collision costs a mispredicted branch.
const SPARSITY: usize = 8;

/// Linear probing in a prefix of the slots that grows with the table, so that a short search clears and touches little.
#[derive(Clone, Copy, Debug, Default)]
pub struct ByHash {
    in_use: usize,
}

impl ByHash {
    /// The length of the prefix in use with `nodes` records: it grows fourfold at a time, while slots last.
    #[inline]
    fn in_use(nodes: usize, slots: usize) -> usize {
        (usize::MAX >> ((nodes | 63).leading_zeros() & !1)).saturating_add(1).saturating_mul(SPARSITY).min(slots)
    }

    /// The slots that `node` may be in, in order.
    #[inline]
    fn probes(node: impl Hash, in_use: usize) -> impl Iterator<Item = usize> {
        let mut mixer = Mixer(0);
        node.hash(&mut mixer);
        let home = ((u64::from(mixer.0) * u64::from(in_use as u32)) >> 32) as usize;
        (home..in_use).chain(0..home)
    }

    #[cold]
    fn rebuild<N: Hash, I: Unsigned>(slots: &mut [I], nodes: &[N]) -> Option<()> {
        slots.fill(I::MAX);
        for (id, node) in nodes.iter().enumerate() {
            let slot = Self::probes(node, slots.len()).find(|&slot| slots.get(slot) == Some(&I::MAX))?;
            *slots.get_mut(slot)? = I::truncate(id as u64);
        }
        Some(())
    }
}

impl<N: Copy + Eq + Hash> Locator<N> for ByHash {
    const FARTHEST_FIRST: bool = true;

    #[inline]
    fn restore(&mut self, nodes: usize, slots: usize) {
        self.in_use = Self::in_use(nodes, slots);
    }

    #[inline]
    fn clear<I: Unsigned>(&mut self, slots: &mut [I]) {
        self.in_use = Self::in_use(0, slots.len());
        slots.iter_mut().take(self.in_use).for_each(|slot| *slot = I::MAX);
    }

    #[inline]
    fn find<I: Unsigned>(&self, slots: &[I], nodes: &[N], node: N) -> Result<usize, usize> {
        for slot in Self::probes(node, self.in_use) {
            let id = slots.get(slot).ok_or(slot)?.widen() as usize;
            if *nodes.get(id).ok_or(slot)? == node {
                return Ok(id);
            }
        }
        Err(usize::MAX)
    }

    #[inline]
    fn insert<I: Unsigned>(&mut self, slots: &mut [I], nodes: &[N], slot: usize) -> Option<()> {
        let id = nodes.len().checked_sub(1)?;
        if nodes.len() >= self.in_use / SPARSITY && self.in_use < slots.len() {
            self.in_use = Self::in_use(nodes.len(), slots.len());
            return Self::rebuild(slots.get_mut(..self.in_use)?, nodes);
        }
        slots.get_mut(slot).map(|slot| *slot = I::truncate(id as u64))
    }
}

/// A multiplicative hash in 32 bits, which the smallest chips multiply in one instruction. It only places records in
/// slots, so no result depends on it.
struct Mixer(u32);

impl Hasher for Mixer {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        let (words, rest) = bytes.as_chunks();
        words.iter().for_each(|&word| self.write_u32(u32::from_le_bytes(word)));
        rest.iter().for_each(|&byte| self.write_u32(byte.into()));
    }

    #[inline]
    fn write_u32(&mut self, word: u32) {
        self.0 = (self.0.rotate_left(15) ^ word).wrapping_mul(0x9E37_79B1);
    }

    /// One multiplication instead of two, where the chip has it.
    #[cfg(target_pointer_width = "64")]
    #[inline]
    fn write_u64(&mut self, word: u64) {
        self.0 = ((u64::from(self.0) ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) as u32;
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0.into()
    }
}
