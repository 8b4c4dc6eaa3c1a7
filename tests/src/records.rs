//! A crowd's events as records for the checker, for tests that play the host themselves.

use giveway::crowd::{Crowd, Event, EventKind};
use giveway_cli::scene::{Fact, Jam, Record};

/// The events of the latest tick, dated `tick`. Units are known by the indices of their ids.
pub fn reports(crowd: &Crowd<Vec<u64>>, tick: u32) -> Vec<Record> {
    let fact = |event: &Event| match event.kind() {
        EventKind::Arrived => Fact::Arrived,
        EventKind::Unreachable => Fact::Unreachable,
        EventKind::TargetLost => Fact::TargetLost,
        EventKind::Blocked { by } => Fact::Blocked { by: by.index(), jam: Jam::Proved },
        EventKind::Stalled { by } => Fact::Blocked { by: by.index(), jam: Jam::Stalled },
        EventKind::OutOfRoom { by: Some(by) } => Fact::Blocked { by: by.index(), jam: Jam::OutOfRoom },
        _ => Fact::OutOfRoom,
    };
    crowd.events().iter().map(|event| Record { tick, unit: event.unit.index(), fact: fact(event) }).collect()
}
