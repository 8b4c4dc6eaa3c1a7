//! Generated inputs shared by the benchmarks.
