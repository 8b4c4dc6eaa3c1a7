//! Choosing a search by name, at run time.

use super::{AStar, BreadthFirst, Cost, Greedy, Horizon, Order, Revisit, UniformCost, WeightedAStar};

/// Every search that a [`Solver`](super::Solver) runs. "Cheapest" needs an estimate that is never too high.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Algorithm {
    /// Any path, trying successors in the order listed.
    DepthFirst,
    /// Any path of at most so many steps.
    DepthLimited(u32),
    /// A path of the fewest steps, with memory for one path.
    IterativeDeepening,
    /// A path of the fewest steps.
    BreadthFirst,
    /// A cheapest path, without an estimate: Dijkstra's algorithm.
    UniformCost,
    /// Any path, heading for the lowest estimate.
    Greedy,
    /// A cheapest path.
    #[default]
    AStar,
    /// A path that costs at most so many per cent of the cheapest, which is a cheapest one up to 100.
    WeightedAStar(u16),
    /// A cheapest path, with memory for one path.
    IdaStar,
}

impl Algorithm {
    /// Its horizon, if it is of the depth-first family.
    pub const fn horizon(self) -> Option<Horizon> {
        match self {
            Self::DepthFirst => Some(Horizon::None),
            Self::DepthLimited(limit) => Some(Horizon::Depth(limit)),
            Self::IterativeDeepening => Some(Horizon::RisingDepth),
            Self::IdaStar => Some(Horizon::RisingCost),
            _ => None,
        }
    }
}

/// The order of a best-first algorithm. One copy of the loop then serves them all.
pub(super) struct Chosen(pub Algorithm);

macro_rules! with_order {
    ($algorithm:expr, $($call:tt)*) => {
        match $algorithm {
            Algorithm::BreadthFirst => BreadthFirst.$($call)*,
            Algorithm::UniformCost => UniformCost.$($call)*,
            Algorithm::Greedy => Greedy.$($call)*,
            Algorithm::WeightedAStar(percent) => WeightedAStar { percent }.$($call)*,
            _ => AStar.$($call)*,
        }
    };
}

impl Order for Chosen {
    #[inline(always)]
    fn revisit(&self) -> Revisit {
        with_order!(self.0, revisit())
    }

    #[inline(always)]
    fn rank<C: Cost>(&self, cost: C, estimate: C, serial: u64) -> Option<C::Bits> {
        with_order!(self.0, rank(cost, estimate, serial))
    }

    #[inline(always)]
    fn is_informed(&self) -> bool {
        with_order!(self.0, is_informed())
    }
}
