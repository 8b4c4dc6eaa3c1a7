//! Which node of the frontier comes next.

use super::{Cost, Unsigned};

/// What to do on finding a cheaper way to a node that was already reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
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

    /// A node's rank, or `None` if it overflows. The lowest rank is expanded first, and the store breaks ties.
    ///
    /// `serial` counts the nodes ranked before this one in the same search.
    fn rank<C: Cost>(&self, cost: C, estimate: C, serial: u64) -> Option<C::Bits>;

    /// Whether ranks use the estimate. If not, the problem is never asked for one.
    #[inline]
    fn is_informed(&self) -> bool {
        true
    }
}

/// Cost so far plus estimate. Finds a cheapest path with any estimate that is never too high.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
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

/// First come, first served. Finds a path of the fewest steps, whatever they cost.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct BreadthFirst;

impl Order for BreadthFirst {
    #[inline]
    fn revisit(&self) -> Revisit {
        Revisit::Never
    }

    #[inline]
    fn rank<C: Cost>(&self, _cost: C, _estimate: C, serial: u64) -> Option<C::Bits> {
        (serial <= C::Bits::MAX.widen()).then(|| C::Bits::truncate(serial))
    }

    #[inline]
    fn is_informed(&self) -> bool {
        false
    }
}

/// Cost so far: Dijkstra's algorithm. Finds a cheapest path without an estimate.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct UniformCost;

impl Order for UniformCost {
    #[inline]
    fn revisit(&self) -> Revisit {
        // No cheaper way to an expanded node can turn up, so there is no need to check whether it was.
        Revisit::Always
    }

    #[inline]
    fn rank<C: Cost>(&self, cost: C, _estimate: C, _serial: u64) -> Option<C::Bits> {
        Some(cost.to_bits())
    }

    #[inline]
    fn is_informed(&self) -> bool {
        false
    }
}

/// The estimate alone. Often quick, with no promise about the path's cost.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Greedy;

impl Order for Greedy {
    #[inline]
    fn revisit(&self) -> Revisit {
        Revisit::Never
    }

    #[inline]
    fn rank<C: Cost>(&self, _cost: C, estimate: C, _serial: u64) -> Option<C::Bits> {
        Some(estimate.to_bits())
    }
}

/// Cost so far plus a multiple of the estimate. With an estimate that is never too high, the path costs at most that
/// multiple of the cheapest.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct WeightedAStar {
    /// The multiple, in hundredths: 150 is one and a half. Up to 100, the path is a cheapest one.
    pub percent: u16,
}

impl Order for WeightedAStar {
    #[inline]
    fn revisit(&self) -> Revisit {
        Revisit::Always
    }

    #[inline]
    fn rank<C: Cost>(&self, cost: C, estimate: C, _serial: u64) -> Option<C::Bits> {
        // An inflated rank may overflow where the path's cost does not, so such a node goes last instead of being lost.
        let inflated = estimate.percent(self.percent).and_then(|estimate| cost.plus(estimate));
        Some(inflated.map_or(C::Bits::MAX, C::to_bits))
    }
}

/// Counts the estimate so many times, and expands no node again. It promises nothing of the path's cost.
#[derive(Clone, Copy)]
pub(crate) struct Eager<const TIMES: u8>;

impl<const TIMES: u8> Order for Eager<TIMES> {
    #[inline]
    fn revisit(&self) -> Revisit {
        Revisit::WhileOpen
    }

    #[inline]
    fn rank<C: Cost>(&self, cost: C, estimate: C, _serial: u64) -> Option<C::Bits> {
        (0..TIMES).try_fold(cost, |rank, _| rank.plus(estimate)).map(C::to_bits)
    }
}
