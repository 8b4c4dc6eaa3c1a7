//! What can be asked of a map without a finder: goals, regions, fields and lines of sight.

mod extra;
mod field;
mod field_store;
mod flood;
mod goal;
mod regions;
mod sight;

pub use self::extra::BARRED;
pub(super) use self::extra::Extra;
pub use self::field::{Field, FieldConfig};
pub use self::flood::Flood;
pub use self::goal::Goal;
pub(super) use self::goal::Zone;
pub use self::regions::{Regions, RegionsConfig};
pub(super) use self::sight::swept_rows;
