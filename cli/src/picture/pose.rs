//! How a unit stands, as far as a picture shows it.

use giveway::crowd::{UnitId, UnitInfo, UnitState, Wait};
use giveway::grid::Tile;
use serde::{Serialize, Serializer};

/// What a unit is doing. `web/film.js` lists these in the same order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Doing {
    #[default]
    Absent,
    Walking,
    Idle,
    Attacking,
    Holding,
    Planning,
    Queueing,
    MakingWay,
    Untangling,
    Following,
    Unreachable,
    Blocked,
    OutOfRoom,
}

impl Doing {
    fn of(unit: &UnitInfo) -> Self {
        match unit.wait {
            None if unit.state == UnitState::Attacking => Self::Attacking,
            None => Self::Walking,
            Some(Wait::Idle) => Self::Idle,
            Some(Wait::Attacking) => Self::Attacking,
            Some(Wait::Holding) => Self::Holding,
            Some(Wait::Planning) => Self::Planning,
            Some(Wait::MakingWay) => Self::MakingWay,
            Some(Wait::Untangling) => Self::Untangling,
            Some(Wait::Following) => Self::Following,
            Some(Wait::Unreachable) => Self::Unreachable,
            Some(Wait::Blocked) => Self::Blocked,
            Some(Wait::OutOfRoom) => Self::OutOfRoom,
            // Queueing, or a reason that has no picture yet.
            Some(_) => Self::Queueing,
        }
    }

    pub fn is_stuck(self) -> bool {
        matches!(self, Self::Unreachable | Self::Blocked | Self::OutOfRoom)
    }
}

/// It holds until the unit's next pose, so a whole step or a whole wait is one record.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Pose {
    /// Its place in the film's cast.
    pub unit: u32,
    pub tile: Tile,
    /// The way of its latest step.
    pub facing: (i16, i16),
    /// The ticks on which its step to `tile` starts and ends, or zeroes.
    pub step: (u32, u32),
    pub doing: Doing,
    pub waits_for: Option<u32>,
    pub goal: Option<Tile>,
    pub team: u8,
}

impl Pose {
    pub fn absent(unit: u32) -> Self {
        Self { unit, ..Self::default() }
    }

    pub fn of(unit: &UnitInfo, tick: u32, place: impl Fn(UnitId) -> u32) -> Self {
        let start = if unit.duration == 0 { 0 } else { tick.saturating_sub(unit.elapsed) };
        Self {
            unit: place(unit.id),
            tile: unit.tile,
            facing: unit.facing.offset(),
            step: (start, start.saturating_add(unit.duration)),
            doing: Doing::of(unit),
            waits_for: unit.waits_for.map(place),
            goal: unit.has_order.then_some(unit.place),
            team: unit.team,
        }
    }

    /// Its top left corner at a time in ticks.
    pub fn position(&self, time: f64) -> [f32; 2] {
        let (start, end) = (f64::from(self.step.0), f64::from(self.step.1));
        let left = if time < end { ((end - time) / (end - start)) as f32 } else { 0.0 };
        let back = |at: u16, way: i16| f32::from(at) - f32::from(way) * left;
        [back(self.tile.x, self.facing.0), back(self.tile.y, self.facing.1)]
    }

    /// Writes poses as one flat list of numbers, with -1 for none, which a browser holds in little memory.
    pub fn serialize_all<S: Serializer>(poses: &[Self], serializer: S) -> Result<S::Ok, S::Error> {
        let numbers = |pose: &Self| -> [i64; 12] {
            let Self { unit, tile, facing, step, doing, waits_for, goal, team } = *pose;
            let [unit, start, end, team] = [unit, step.0, step.1, team.into()].map(i64::from);
            let [x, y, way_x, way_y] = [tile.x.into(), tile.y.into(), facing.0.into(), facing.1.into()];
            let [goal_x, goal_y] = goal.map_or([-1, -1], |goal| [goal.x.into(), goal.y.into()]);
            let waits_for = waits_for.map_or(-1, i64::from);
            [unit, x, y, way_x, way_y, start, end, doing as i64, waits_for, goal_x, goal_y, team]
        };
        poses.iter().flat_map(numbers).collect::<Vec<_>>().serialize(serializer)
    }
}
