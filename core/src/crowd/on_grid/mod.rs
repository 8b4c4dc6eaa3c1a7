//! The crowd on a grid of tiles: its space, its quick routers, and the calls that a host makes.

pub mod config;
pub mod delegates;
mod hash;
pub mod host;
pub mod order;
mod persist;
pub mod report;
mod router;
mod space;
