//! The files of the `giveway` command line: maps, scenarios and scenes.
//!
//! Nothing here needs a terminal, so tests and web pages can use it too.

#![deny(unsafe_code, missing_docs)]

pub mod edges;
mod error;
pub mod files;
mod map;
mod memory;
#[cfg(feature = "pictures")]
pub mod picture;
pub mod scenario;
pub mod scene;
mod sheet;

pub use error::{Error, Result, quote};
pub use map::Map;
pub use memory::block;
pub use scene::Scene;
