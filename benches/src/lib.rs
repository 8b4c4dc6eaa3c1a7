//! Generated inputs shared by the benchmarks.

pub mod maps;
