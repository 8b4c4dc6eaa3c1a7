//! The units that a tick has to look at, and what it tells the host.

use super::*;

tables! {
    /// A step that has started, laid out as the host's [`Move`](crate::crowd::Move).
    pub struct Started {
        pub unit: UnitId,
        pub from: Pose,
        pub to: Pose,
        pub end: u32,
    }

    /// Laid out as the host's [`Event`](crate::crowd::Event).
    pub struct Report {
        pub unit: UnitId,
        pub by: UnitId,
        pub at: Pose,
        pub news: u32,
    }

    pub struct Clock {
        /// The number of the tick being played, or else of the next.
        pub tick: u32,
        /// The planning done in it.
        pub work: u32,
        /// Work that could not be cut short and did not fit in its tick.
        pub debt: u32,
        /// The latest record known to the units that have left.
        pub record: u32,
        /// Where units have left that others had to go round.
        pub vacated: Zones,
        pub active: u32,
        pub moves: u32,
        pub events: u32,
        /// Whether anything may happen on the next tick.
        pub is_busy: Flag,
        /// Whether any unit has ever been pinned, so that new ways are to be checked for such.
        pub has_pinned: Flag,
        unused: [u8; 6],
    }

    pub struct Agenda(Clock) for sizes, this {
        pub moves: [Started; sizes.units] keeps first(this.state.moves),
        pub events: [Report; sizes.units] keeps first(this.state.events),
        /// The units that are not at rest. The list is first come, first served, so priority needs no sort.
        pub active: [u32; sizes.units] keeps first(this.state.active),
        /// The set of units that wait for a change.
        pub watchers: [u32; BitSet::len_for(sizes.units)] as zeroed keeps nonzero(&this.watchers),
    }
}

impl<A: Access> Agenda<'_, A> {
    pub fn listed(&self) -> &[u32] {
        part(&self.active, 0, self.state.active as usize)
    }
}
