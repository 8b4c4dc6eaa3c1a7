//! Oracles and generators shared by the tests.

pub mod checker;
pub mod scenes;
