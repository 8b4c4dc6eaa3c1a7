//! What every part of the crowd is built from: the space, plain records, tables in a block, and lists of steps.

pub mod bytes;
pub mod links;
pub mod nearby;
pub mod record;
pub mod run;
pub mod space;
pub mod tables;

pub use bytemuck::{Pod, Zeroable};

pub use self::{bytes::*, links::*, nearby::*, record::*, run::*, space::*, tables::*};
pub(crate) use crate::Error;
pub(crate) use crate::grid::HAS_FAST;
pub(crate) use crate::memory::{BitSet, Carver, CarverMut, total, words_for};
pub(crate) use crate::search::{SearchState, Status};

// The parts of the crowd that firmware may leave out. Being constants, these keep the rest from being linked.
/// Slots of their own for units that share a goal.
pub const HAS_GROUPS: bool = cfg!(feature = "groups");

/// The orders to go within range, to the nearest of several, to follow and to leave an area.
pub const HAS_ORDERS: bool = cfg!(feature = "orders");

/// The search that moves the units of a deadlock in concert.
pub const HAS_JOINT_SEARCH: bool = cfg!(feature = "joint-search");

/// The short searches by which a unit goes round another that is near, or steps right out of its way.
pub const HAS_LOCAL_SEARCH: bool = cfg!(feature = "local-search");
