//! The C interface of giveway. `include/giveway.h` is generated from this crate, so its items have their C names.
//!
//! # Safety
//! Every function has the one contract at the top of that header: a pointer is null, misaligned, or valid for what its
//! type says; a handle's memory is alive and left to the library; and an object that one thread changes is not used by
//! another meanwhile.

#![no_std]
#![deny(missing_docs)]
#![deny(clippy::indexing_slicing, clippy::unwrap_used, clippy::expect_used, clippy::panic, clippy::unreachable)]
#![allow(non_camel_case_types, reason = "the names are C's")]
#![allow(clippy::missing_safety_doc, reason = "the contract is stated once, above")]

// The header lists things in this order.
mod status;

mod version;

mod tile;

mod grid;

mod map;

mod finder;

mod path;

mod goal;

mod trip;

mod regions;

mod field;

mod maze;

mod graph;

mod problem;

mod solver;

mod crowd;

mod object;
mod pointer;
mod runtime;

pub use crowd::*;
pub use field::*;
pub use finder::*;
pub use goal::*;
pub use graph::*;
pub use grid::*;
pub use map::*;
pub use maze::*;
pub use object::GW_ALIGNMENT;
pub use path::*;
pub use problem::*;
pub use regions::*;
pub use solver::*;
pub use status::*;
pub use tile::*;
pub use trip::*;
pub use version::*;
