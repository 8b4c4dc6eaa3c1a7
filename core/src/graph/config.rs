//! A graph's settings, and where things are in its block.

use bytemuck::{Pod, Zeroable};

use crate::Error;
use crate::memory::{Digest, total, words_for};
use crate::search::Cost;

/// The size and kind of a [`Graph`](super::Graph).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct GraphConfig {
    /// The nodes are the numbers `0..nodes`. From 1 to 2³¹ - 1.
    pub nodes: u32,
    /// The most edges that it will hold, up to 2³¹ - 1.
    pub max_edges: u32,
    /// Whether edges are one-way.
    pub directed: bool,
    /// Whether nodes have positions, which give A* its estimate.
    pub positions: bool,
}

impl GraphConfig {
    /// A graph of one-way edges.
    pub const fn directed(nodes: u32, max_edges: u32) -> Self {
        Self { nodes, max_edges, directed: true, positions: false }
    }

    /// A graph whose edges go both ways at the same cost.
    pub const fn undirected(nodes: u32, max_edges: u32) -> Self {
        Self { directed: false, ..Self::directed(nodes, max_edges) }
    }

    /// The same, with room for a position for each node.
    pub const fn with_positions(self) -> Self {
        Self { positions: true, ..self }
    }

    /// The length of the block for a graph with costs of type `C`.
    pub const fn words<C: Cost>(self) -> usize {
        total(&[
            words_for::<Header>(1),
            words_for::<u32>(self.starts()),
            words_for::<Arc<C>>(self.arcs()),
            words_for::<[f32; 3]>(self.places()),
        ])
    }

    /// Checks every setting against its range.
    ///
    /// # Errors
    /// [`Error::BadConfig`] or [`Error::TooLarge`].
    pub const fn check(self) -> Result<(), Error> {
        if self.nodes == 0 {
            Err(Error::BadConfig)
        } else if self.nodes > i32::MAX as u32 || self.max_edges > i32::MAX as u32 {
            Err(Error::TooLarge)
        } else {
            Ok(())
        }
    }

    pub(super) const fn check_node(self, node: u32) -> Result<(), Error> {
        if node < self.nodes { Ok(()) } else { Err(Error::UnknownNode) }
    }

    /// Each node's arcs are a run that ends where the next node's starts.
    pub(super) const fn starts(self) -> usize {
        (self.nodes as usize).saturating_add(1)
    }

    pub(super) const fn arcs(self) -> usize {
        (self.max_edges as usize).saturating_mul(if self.directed { 1 } else { 2 })
    }

    pub(super) const fn places(self) -> usize {
        if self.positions { self.nodes as usize } else { 0 }
    }
}

/// The first words of a graph's block.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Header {
    pub version: u64,
    /// Of the settings and every edit so far. It tells the graph from another of the same version.
    pub digest: Digest,
    pub edges: u64,
    /// No edge costs less than this for each unit of its length. Infinite while no edge has a length.
    pub rate: f64,
}

/// One direction of an edge. Packed, so that a node's arcs share as few cache lines as they can.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, packed)]
pub(super) struct Arc<C> {
    pub to: u32,
    pub cost: C,
}
