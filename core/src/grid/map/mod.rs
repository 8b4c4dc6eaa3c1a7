//! A map's block: its layout, reading and editing it, and the tables that edits keep up to date.

mod bitboards;
mod config;
mod edit;
mod index;
mod journal;
mod planes;
mod view;

pub(super) use self::bitboards::{JumpBitboards, LEG, Sweep};
pub(crate) use self::config::HAS_FAST;
pub use self::config::{GridConfig, MAX_CLASSES};
pub use self::edit::Grid;
pub(super) use self::index::Landmarks;
pub use self::journal::{Edit, Stamp};
pub use self::view::Map;
pub(super) use self::view::Weights;
