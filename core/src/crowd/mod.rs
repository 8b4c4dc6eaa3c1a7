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

/// Logs a decision at defmt's trace level. Without the feature it is nothing at all.
macro_rules! trace {
    ($($words:tt)*) => {
        #[cfg(all(feature = "defmt", target_os = "none"))]
        defmt::trace!($($words)*);
    };
}

// On bare metal no inlining is forced, which saves flash, and some is forbidden, which keeps large frames apart.
mod changes;
mod config;
mod gathering;
mod groups;
mod guidance;
mod hash;
mod host;
mod knot;
mod orders;
mod persist;
mod places;
mod record;
mod report;
mod roster;
mod tick;
mod traffic;
mod unit;
mod world;

pub use config::{Capacity, CrowdConfig, MAX_UNITS, Preset, Spacing};
pub use host::Crowd;
pub use orders::{MAX_CHOICES, Order};
pub use report::{Event, EventKind, Move, UnitDef, UnitId, UnitInfo, UnitState, Wait};
pub use traffic::{MoveAway, MoveTo};
