//! What happened in a run.

use giveway::grid::Tile;

/// One line of a trace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Record {
    /// When it happened.
    pub tick: u32,
    /// The unit's place in [`Scene::units`](super::Scene::units).
    pub unit: usize,
    /// What happened.
    pub fact: Fact,
}

/// What a unit did or reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fact {
    /// It started a step.
    Move {
        /// The tile that it leaves.
        from: Tile,
        /// The tile that it enters.
        to: Tile,
        /// When the step is over, lateness included; `None` if the run stops first.
        end: Option<u32>,
    },
    /// It entered late or was relocated, before the tick's arrivals and moves.
    Placed {
        /// Its top left tile.
        at: Tile,
    },
    /// It left the scene.
    Removed,
    /// The crowd refused what the host asked for it, so that changed nothing.
    Refused {
        /// The event's place in [`Scene::events`](super::Scene::events); `None` for the unit's own first orders.
        event: Option<usize>,
        /// Why.
        cause: giveway::Error,
    },
    /// It reached a goal.
    Arrived,
    /// Another unit keeps it from its goal.
    Blocked {
        /// That unit's place in [`Scene::units`](super::Scene::units).
        by: usize,
        /// How sure the crowd is.
        jam: Jam,
    },
    /// Walls keep it from its goal.
    Unreachable,
    /// The search for its route ran out of room.
    OutOfRoom,
    /// The unit that it followed was removed, which ends its order.
    TargetLost,
}

impl Fact {
    /// Whether it is what came of a call by the host, and no part of the crowd's tick.
    pub fn is_the_hosts(self) -> bool {
        matches!(self, Self::Placed { .. } | Self::Removed | Self::Refused { .. })
    }
}

/// What the crowd knows about a unit that is blocked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Jam {
    /// No moves of its team can open the way.
    Proved,
    /// Nothing in its way has moved for a while.
    Stalled,
    /// The search for a way past ran out of room, so there may be one.
    OutOfRoom,
}
