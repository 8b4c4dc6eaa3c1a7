//! Generated inputs shared by the benchmarks.

pub mod armies;
pub mod maps;
