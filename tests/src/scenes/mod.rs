//! Holds the trace of a scene to the rules and to the scene's `[expect]` table, and turns scenes about.

mod expect;
mod orientation;
mod replay;

pub use self::expect::check;
pub use self::orientation::Orientation;
pub use self::replay::check_rules;
