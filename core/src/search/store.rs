//! What a search asks of its memory of nodes.

use super::{Cost, Entry, Revisit};

/// A store has no room for another node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Full;

/// A node that a search has reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Reached<N, C> {
    /// The store's name for it.
    pub id: u32,
    /// The node.
    pub node: N,
    /// The cost of the best way to it so far.
    pub cost: C,
}

/// Remembers the nodes that a search has reached, how it got there, and which are closed (expanded).
pub trait Store {
    /// The problem's nodes.
    type Node: Copy;
    /// The problem's costs.
    type Cost: Cost;
    /// What stands for a node in the frontier.
    type Entry: Entry<Rank = <Self::Cost as Cost>::Bits>;

    /// Whether [`may_take`](Self::may_take) is worth asking.
    const SCREENS: bool = false;

    /// False only if [`offer`](Self::offer) would turn down this way to `node`. It should be quick and not branch.
    #[inline]
    fn may_take(&self, _node: Self::Node, _cost: Self::Cost) -> bool {
        true
    }

    /// A hint that the node with this id may be expanded soon.
    #[inline]
    fn prefetch(&self, _id: u32) {}

    /// Forgets every node.
    fn clear(&mut self);

    /// The one number that, with the store's slices, lets a later view carry on.
    fn mark(&self) -> u32;

    /// Carries on from an earlier view's [`mark`](Self::mark).
    fn restore(&mut self, mark: u32);

    /// Tells of a way to `node`. Returns an entry, not yet ranked, if the node should join the frontier.
    ///
    /// # Errors
    /// If there is no room for the node.
    fn offer(
        &mut self,
        node: Self::Node,
        cost: Self::Cost,
        parent: Option<Reached<Self::Node, Self::Cost>>,
        revisit: Revisit,
    ) -> Result<Option<Self::Entry>, Full>;

    /// The node that `entry` stands for.
    fn read(&self, entry: Self::Entry) -> Option<Reached<Self::Node, Self::Cost>>;

    /// Closes the node of `entry`. False if it was closed already, which makes the entry stale.
    fn close(&mut self, entry: Self::Entry) -> bool;

    /// Undoes [`close`](Self::close).
    fn reopen(&mut self, entry: Self::Entry);

    /// Whether the node has been expanded.
    fn is_closed(&self, id: u32) -> bool;

    /// The id of `node`, if the store knows a way to it.
    fn find(&self, node: Self::Node) -> Option<u32>;

    /// Every id that the store knows a way to.
    fn ids(&self) -> impl Iterator<Item = u32>;

    /// The node with this id.
    fn node(&self, id: u32) -> Option<Self::Node>;

    /// The cost of the best way to it, if the store keeps costs.
    fn cost(&self, id: u32) -> Option<Self::Cost>;

    /// The node before it on that way. A start has none.
    fn parent(&self, id: u32) -> Option<u32>;

    /// The nodes from `id` back to a start.
    fn trail(&self, id: Option<u32>) -> impl Iterator<Item = Self::Node> {
        core::iter::successors(id, |&id| self.parent(id)).map_while(|id| self.node(id))
    }
}
