//! Many units on one map: orders go in, and steps that never collide come out.

// The header lists things in this order.
mod def;

mod units;

mod orders;

mod step;

mod state;

pub use def::*;
pub use orders::*;
pub use state::*;
pub use step::*;
pub use units::*;
