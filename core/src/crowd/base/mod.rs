//! What every part of the crowd is built from: the space, plain records, tables in a block, and lists of steps.

pub mod bytes;
pub mod links;
pub mod nearby;
pub mod parts;
pub mod record;
pub mod run;
pub mod space;
pub mod tables;

pub use bytemuck::{Pod, Zeroable};

pub use self::{bytes::*, links::*, nearby::*, parts::*, record::*, run::*, space::*, tables::*};
pub(crate) use crate::Error;
pub(crate) use crate::grid::HAS_FAST;
pub(crate) use crate::memory::{BitSet, Carver, CarverMut, total, words_for};
pub(crate) use crate::search::{SearchState, Status};
