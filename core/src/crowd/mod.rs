//! Many units on one map: orders go in, and steps that never collide come out.
//!
//! ```
//! use giveway::crowd::{Crowd, CrowdConfig, EventKind, Order, UnitDef};
//! use giveway::{Grid, GridConfig, Tile};
//!
//! let config = GridConfig::new(16, 16);
//! let grid = Grid::<Vec<u64>>::new(config)?;
//! let mut crowd = Crowd::<Vec<u64>>::new(CrowdConfig::new(config, 100))?;
//! let unit = crowd.add(grid.map(), UnitDef::at(Tile::new(0, 0)))?;
//! crowd.order(unit, Order::GoTo(Tile::new(12, 5)))?;
//! while !crowd.is_still() {
//!     crowd.step(grid.map())?;
//!     for step in crowd.moves() {
//!         println!("{} to {}, over on tick {}", step.from, step.to, step.end);
//!     }
//! }
//! assert_eq!(crowd.events()[0].kind(), EventKind::Arrived);
//! # Ok::<(), giveway::Error>(())
//! ```

#![deny(clippy::indexing_slicing, clippy::unwrap_used, clippy::expect_used, clippy::panic, clippy::unreachable)]

/// Logs a decision at defmt's trace level. Without the feature it is nothing at all.
macro_rules! trace {
    ($($words:tt)*) => {
        #[cfg(all(feature = "defmt", target_os = "none"))]
        defmt::trace!($($words)*);
    };
}

/// Implements `defmt::Format` as one line of the log, if the feature is on.
macro_rules! logs {
    ($(<$block:ident>)? defmt::Format for $kind:ty: |$this:ident| $($words:tt)*) => {
        #[cfg(feature = "defmt")]
        impl$(<$block>)? defmt::Format for $kind {
            fn format(&self, formatter: defmt::Formatter<'_>) {
                let $this = self;
                defmt::write!(formatter, $($words)*);
            }
        }
    };
}

// On bare metal no inlining is forced, which saves flash, and some is forbidden, which keeps large frames apart.
mod base;
mod engine;
mod floor;
mod guidance;
mod on_grid;
mod orders;
mod planner;
mod resolve;

pub use floor::UnitId;
pub use on_grid::{Capacity, Crowd, CrowdConfig, MAX_CHOICES, MAX_UNITS, MoveAway, MoveTo, Order, Preset, Spacing};
pub use on_grid::{Event, EventKind, Move, UnitDef, UnitInfo, UnitState, Wait};
