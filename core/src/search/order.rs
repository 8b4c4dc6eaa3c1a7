//! Which node of the frontier comes next.

use super::Cost;

/// What to do on finding a cheaper way to a node that was already reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Revisit {
    /// Keep the first way.
    Never,
    /// Take it unless the node has been expanded.
    WhileOpen,
    /// Take it, and expand the node again if need be.
    Always,
}

/// The order of the frontier, which is all that tells one best-first search from another.
pub trait Order {
    /// What to do with a cheaper way to a known node.
    fn revisit(&self) -> Revisit;

    /// A node's rank, or `None` if it overflows. The lowest rank is expanded first; among equals, the newest node.
    ///
    /// `serial` counts the nodes ranked before this one in the same search.
    fn rank<C: Cost>(&self, cost: C, estimate: C, serial: u64) -> Option<C::Bits>;
}

/// Cost so far plus estimate. Finds a cheapest path with any estimate that is never too high.
#[derive(Clone, Copy, Debug, Default)]
pub struct AStar;

impl Order for AStar {
    #[inline]
    fn revisit(&self) -> Revisit {
        Revisit::Always
    }

    #[inline]
    fn rank<C: Cost>(&self, cost: C, estimate: C, _serial: u64) -> Option<C::Bits> {
        cost.plus(estimate).map(C::to_bits)
    }
}
