//! Reading a graph.

use super::GraphConfig;
use super::config::{Arc, Header};
use crate::Error;
use crate::memory::{Carver, prefetch};
use crate::search::{Cost, Problem, euclidean};

/// A read-only view of a [`Graph`](super::Graph).
#[derive(Clone, Copy, Debug)]
pub struct Network<'a, C: Copy> {
    config: GraphConfig,
    header: Header,
    starts: &'a [u32],
    arcs: &'a [Arc<C>],
    positions: &'a [[f32; 3]],
}

impl<'a, C: Cost> Network<'a, C> {
    #[inline]
    pub(super) fn new(config: GraphConfig, block: &'a [u64]) -> Self {
        let mut block = Carver::new(block);
        Self {
            config,
            header: block.take(1).first().copied().unwrap_or_default(),
            starts: block.take(config.starts()),
            arcs: block.take(config.arcs()),
            positions: block.take(config.places()),
        }
    }

    /// The graph's settings.
    pub const fn config(&self) -> GraphConfig {
        self.config
    }

    /// How many edges it has.
    pub const fn edge_count(&self) -> u32 {
        self.header.edges as u32
    }

    /// Counts the edits.
    pub const fn version(&self) -> u64 {
        self.header.version
    }

    /// Where the edges from `node` lead and what they cost, in the order that they were added.
    #[inline]
    pub fn neighbours(&self, node: u32) -> impl Iterator<Item = (u32, C)> + Clone + use<'a, C> {
        self.arcs.get(run_of(self.starts, node)).unwrap_or_default().iter().map(|arc| (arc.to, arc.cost))
    }

    /// The cost of the cheapest edge from one node to another.
    pub fn cost(&self, from: u32, to: u32) -> Option<C> {
        let costs = self.neighbours(from).filter(|&(target, _)| target == to).map(|(_, cost)| cost);
        costs.min_by_key(|cost| cost.to_bits())
    }

    /// Where `node` is, if the graph has positions.
    #[inline]
    pub fn position(&self, node: u32) -> Option<[f32; 3]> {
        self.positions.get(node as usize).copied()
    }

    /// A cost that no path between the nodes is below: the straight line, at the least cost for its length that any edge
    /// has had since the edges or positions were last set. Zero without positions.
    #[inline]
    pub fn estimate(&self, from: u32, to: u32) -> C {
        match (self.position(from), self.position(to)) {
            (Some(from), Some(to)) if self.header.rate.is_finite() => {
                C::from_f64(euclidean::<f64, 3>(from, to) * self.header.rate)
            }
            _ => C::ZERO,
        }
    }

    /// The problem of getting from one node to another.
    ///
    /// # Errors
    /// [`Error::UnknownNode`].
    #[inline]
    pub fn trip(&self, start: u32, goal: u32) -> Result<Trip<'a, C>, Error> {
        self.config.check_node(start.max(goal))?;
        Ok(Trip { network: *self, start, goal })
    }
}

/// The places of `node`'s arcs.
#[inline]
pub(super) fn run_of(starts: &[u32], node: u32) -> core::ops::Range<usize> {
    match starts.get(node as usize..) {
        Some([start, end, ..]) => *start as usize..*end as usize,
        _ => 0..0,
    }
}

/// A [`Problem`] on a graph, guided by [`Network::estimate`]. [`guided_by`](Problem::guided_by) swaps in another.
///
/// A search in slices may ask for the same trip afresh for each, and then notices any edit made between them, or
/// that the graph is another one.
#[derive(Clone, Copy, Debug)]
pub struct Trip<'a, C: Copy> {
    network: Network<'a, C>,
    start: u32,
    goal: u32,
}

impl<C: Copy> Trip<'_, C> {
    /// Where it starts.
    pub const fn start(&self) -> u32 {
        self.start
    }
}

impl<C: Cost> Problem for Trip<'_, C> {
    type Node = u32;
    type Cost = C;

    #[inline]
    fn is_destination(&self, node: u32) -> bool {
        node == self.goal
    }

    #[inline(always)]
    fn successors(&self, node: u32, _parent: Option<u32>, mut visit: impl FnMut(u32, C)) {
        for (next, cost) in self.network.neighbours(node) {
            visit(next, cost);
        }
    }

    #[inline]
    fn estimate(&self, node: u32) -> C {
        self.network.estimate(node, self.goal)
    }

    #[inline]
    fn version(&self) -> u64 {
        self.network.header.digest.0
    }

    #[inline]
    fn prefetch(&self, next: u32, later: u32) {
        prefetch(self.network.starts, later as usize);
        if let Some(&start) = self.network.starts.get(next as usize) {
            // A few arcs often straddle two cache lines.
            prefetch(self.network.arcs, start as usize);
            prefetch(self.network.arcs, (start as usize).wrapping_add(3));
        }
    }
}
