//! What the examples share.

pub mod puzzle;
pub mod romania;
