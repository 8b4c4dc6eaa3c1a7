//! The integration tests, in one binary.

mod algorithms;
mod allocation;
mod checker;
mod crowd;
mod files;
mod foes;
mod graphs;
mod groups;
mod lockstep;
mod model;
mod paths;
mod queries;
mod romania;
mod scenes;
mod sealed;
mod traffic;
mod verdicts;
