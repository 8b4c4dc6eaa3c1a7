//! The integration tests, in one binary.

mod allocation;
mod checker;
mod files;
mod model;
mod paths;
