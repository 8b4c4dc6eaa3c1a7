//! What every part of the crowd is built from: the space, plain records, tables in a block, and lists of steps.

pub mod bytes;
pub mod links;
pub mod nearby;
pub mod parts;
pub mod record;
pub mod run;
pub mod space;
pub mod tables;

pub use self::{bytes::*, links::*, nearby::*, parts::*, record::*, run::*, space::*, tables::*};
