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
    /// It reached a goal.
    Arrived,
    /// Another unit keeps it from its goal.
    Blocked {
        /// That unit's place in [`Scene::units`](super::Scene::units).
        by: usize,
    },
    /// Walls keep it from its goal.
    Unreachable,
}
