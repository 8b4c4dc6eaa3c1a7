//! What a search asks of the world.

use super::{Cost, Guided};

/// The ways on from a node that is no destination.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Passage<N, C> {
    /// Any number, perhaps.
    Open,
    /// Only this one, at this cost.
    Corridor(N, C),
    DeadEnd,
}

/// A space to search. Only [`is_destination`](Self::is_destination) and [`successors`](Self::successors) are required.
pub trait Problem {
    /// A place or a state.
    type Node: Copy;
    /// What steps cost.
    type Cost: Cost;

    /// Whether a path may enter `node`. The start is not asked about.
    #[inline]
    fn is_valid(&self, _node: Self::Node) -> bool {
        true
    }

    /// Whether a path may end at `node`.
    fn is_destination(&self, node: Self::Node) -> bool;

    /// Calls `visit` with each node one step from `node`, and the step's cost. `parent` is where the search came from.
    fn successors(&self, node: Self::Node, parent: Option<Self::Node>, visit: impl FnMut(Self::Node, Self::Cost));

    /// The final cost of a step to a valid node, which [`successors`](Self::successors) priced at `listed`.
    #[inline]
    fn step_cost(&self, _from: Self::Node, _to: Self::Node, listed: Self::Cost) -> Self::Cost {
        listed
    }

    /// A guess at the cost from `node` to the nearest destination. A* finds a cheapest path if it is never too high.
    #[inline]
    fn estimate(&self, _node: Self::Node) -> Self::Cost {
        Self::Cost::ZERO
    }

    /// A number that changes whenever the answers above do, so that a search notices between slices.
    #[inline]
    fn version(&self) -> u64 {
        0
    }

    /// How much of the budget the latest call of [`successors`](Self::successors) used.
    #[inline]
    fn expansion_work(&self) -> u32 {
        1
    }

    /// A hint that these two nodes may be expanded next, in this order, for a problem too large for the cache.
    #[inline]
    fn prefetch(&self, _next: Self::Node, _later: Self::Node) {}

    /// What lies beyond a successor that was just listed, if that is quick to tell. The search follows a corridor at once,
    /// without the frontier, so only A* over a store that keeps costs may be told of one.
    #[doc(hidden)]
    #[inline]
    fn passage(&self, _node: Self::Node) -> Passage<Self::Node, Self::Cost> {
        Passage::Open
    }

    /// The same problem with `estimate` in place of its own.
    fn guided_by<E: Fn(Self::Node) -> Self::Cost>(self, estimate: E) -> Guided<Self, E>
    where
        Self: Sized,
    {
        Guided { problem: self, estimate }
    }
}
