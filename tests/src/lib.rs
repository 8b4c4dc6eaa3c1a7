//! Oracles and generators shared by the tests.

pub mod checker;
pub mod forge;
pub mod random_scene;
pub mod records;
pub mod scenes;
pub mod seeds;
pub mod traffic;

#[cfg(doctest)]
#[doc = include_str!("../../docs/lockstep.md")]
struct Lockstep;

#[cfg(doctest)]
#[doc = include_str!("../../docs/budget.md")]
struct Budget;

#[cfg(doctest)]
#[doc = include_str!("../../docs/grids.md")]
struct Grids;

#[cfg(doctest)]
#[doc = include_str!("../../docs/queries.md")]
struct Queries;

#[cfg(doctest)]
#[doc = include_str!("../../docs/mazes.md")]
struct Mazes;

#[cfg(doctest)]
#[doc = include_str!("../../docs/firmware.md")]
struct Firmware;

#[cfg(doctest)]
#[doc = include_str!("../../docs/search.md")]
struct Search;

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct Readme;

#[cfg(doctest)]
#[doc = include_str!("../../docs/crowds.md")]
struct Crowds;
