//! Caller-owned memory, and the containers that live in it.
//!
//! A *block* is a run of `u64` words with any contents: a `Vec`, an array or a borrowed slice. Each configuration's
//! `words()` is a `const fn` that gives the length it needs.

#![deny(clippy::indexing_slicing, clippy::unwrap_used, clippy::expect_used, clippy::panic, clippy::unreachable)]

mod bitset;
mod block;
mod digest;
mod heap;
mod prefetch;

pub use bitset::BitSet;
pub use block::{Carver, CarverMut, total, words_for};
pub(crate) use block::{allocate, check_block};
pub(crate) use digest::Digest;
pub use heap::{Heap, Ranked};
pub(crate) use prefetch::prefetch;
