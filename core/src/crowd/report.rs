//! What a crowd tells its host.

use bytemuck::{Pod, Zeroable};

use super::unit::{Guide, NOBODY, News, Task, Unit, flag};
use crate::grid::{Direction, Tile};

/// Names a unit. The id of a removed unit names none, even once its index is used again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Pod, Zeroable)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct UnitId {
    /// Below the crowd's capacity, so it can index the host's own tables. A new crowd counts up from zero.
    pub index: u32,
    /// Tells apart the units that have had this index. Never zero for a unit.
    pub generation: u32,
}

impl UnitId {
    /// The id of no unit: all zeroes.
    pub const NONE: Self = Self { index: 0, generation: 0 };

    #[inline]
    pub(super) const fn of(index: u32, unit: &Unit) -> Self {
        Self { index, generation: unit.generation }
    }

    /// Its index, for the host's own tables.
    #[inline]
    pub const fn index(self) -> usize {
        self.index as usize
    }
}

/// A unit to add.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct UnitDef {
    /// Its top left tile.
    pub at: Tile,
    /// The ticks that a straight step takes, from 1. With confirmed steps, the ticks that it is expected to take.
    pub pace: u16,
    /// Its side in tiles, from 1 to 4.
    pub size: u8,
    /// Its movement class on the map.
    pub class: u8,
    /// Units make way only for their own team.
    pub team: u8,
}

impl UnitDef {
    /// A one-tile unit of class 0 and team 0 that takes a step a tick.
    pub const fn at(at: Tile) -> Self {
        Self { at, pace: 1, size: 1, class: 0, team: 0 }
    }
}

/// A step that a unit has started.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct Move {
    /// Who.
    pub unit: UnitId,
    /// Its top left tile before.
    pub from: Tile,
    /// Its top left tile after.
    pub to: Tile,
    /// The tick on which it is over, or is expected to be confirmed.
    pub end: u32,
}

/// Something that has happened to a unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Event {
    /// To whom.
    pub unit: UnitId,
    /// The unit in its way, or [`UnitId::NONE`].
    pub by: UnitId,
    /// Where it stood.
    pub tile: Tile,
    /// The [`kind`](Self::kind) as a number: 1 to 6, in the order of [`EventKind`].
    pub code: u32,
}

/// What an [`Event`] says. Only [`Arrived`](Self::Arrived) and [`TargetLost`](Self::TargetLost) end an order: after the
/// others the unit goes on by itself when it can.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum EventKind {
    /// It has reached a goal.
    Arrived,
    /// Walls cut it off. It goes as near as it can.
    Unreachable,
    /// Units cut it off, and no moves of its team can change that.
    Blocked {
        /// The unit that causes it.
        by: UnitId,
    },
    /// A search for a way ran out of room, so it is stuck, though there may be a way.
    OutOfRoom {
        /// The unit in its way, if a unit is the trouble.
        by: Option<UnitId>,
    },
    /// It has no verdict yet, but nothing in its way has moved for 14 ticks, or a step there is long overdue.
    Stalled {
        /// The unit in its way.
        by: UnitId,
    },
    /// The unit that it followed has been removed.
    TargetLost,
}

impl Event {
    /// What has happened.
    pub fn kind(&self) -> EventKind {
        match News::from_byte(self.code as u8) {
            News::None | News::Arrived => EventKind::Arrived,
            News::Unreachable => EventKind::Unreachable,
            News::Blocked => EventKind::Blocked { by: self.by },
            News::OutOfRoom => EventKind::OutOfRoom { by: Some(self.by).filter(|&by| by != UnitId::NONE) },
            News::Stalled => EventKind::Stalled { by: self.by },
            News::TargetLost => EventKind::TargetLost,
        }
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for Event {
    fn format(&self, formatter: defmt::Formatter<'_>) {
        defmt::write!(formatter, "unit {} at {}: {}", self.unit.index, self.tile, self.kind());
    }
}

/// What a unit is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum UnitState {
    /// It has no open order, and stands.
    Idle,
    /// It has an open order, or is making way.
    Moving,
    /// It never moves, and others go round it.
    Attacking,
}

/// Why a unit stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Wait {
    /// It has nowhere to go.
    Idle,
    /// It is attacking.
    Attacking,
    /// It was told to hold its position.
    Holding,
    /// It has yet to be given a route.
    Planning,
    /// Another unit is in its way for now.
    Queueing,
    /// It is keeping out of another's way.
    MakingWay,
    /// It waits for a joint search, or for its turn in what that found.
    Untangling,
    /// It is near enough to the unit that it follows.
    Following,
    /// See [`EventKind::Unreachable`].
    Unreachable,
    /// See [`EventKind::Blocked`].
    Blocked,
    /// See [`EventKind::OutOfRoom`].
    OutOfRoom,
}

/// How a unit stands after the latest tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct UnitInfo {
    /// Its id.
    pub id: UnitId,
    /// Its top left tile, once any step under way is over.
    pub tile: Tile,
    /// Where that step began; `tile` if it stands.
    pub from: Tile,
    /// The ticks that the step takes, or zero.
    pub duration: u32,
    /// The ticks from the start of the step to the latest tick.
    pub elapsed: u32,
    /// The way of its latest step. South at first.
    pub facing: Direction,
    /// What it is doing.
    pub state: UnitState,
    /// Whether it has an order that it has yet to finish.
    pub has_order: bool,
    /// The tile that it is heading for or belongs on.
    pub place: Tile,
    /// Why it stands; `None` in mid-step.
    pub wait: Option<Wait>,
    /// Whom it waits for.
    pub waits_for: Option<UnitId>,
    /// See [`UnitDef::pace`].
    pub pace: u16,
    /// See [`UnitDef::size`].
    pub size: u8,
    /// See [`UnitDef::class`].
    pub class: u8,
    /// See [`UnitDef::team`].
    pub team: u8,
}

impl UnitInfo {
    /// `tick` is the number of the next one.
    pub(super) fn of(units: &[Unit], index: u32, tick: u32) -> Self {
        let unit = &units[index as usize];
        let is_stepping = unit.is(flag::STEPPING);
        let (wait, other) = match () {
            () if unit.is(flag::ATTACKING) => (Wait::Attacking, NOBODY),
            () if unit.is(flag::HOLDING) => (Wait::Holding, NOBODY),
            () if unit.is(flag::KNOTTED | flag::TANGLED) => (Wait::Untangling, unit.waits_for),
            () if unit.is(flag::RESTING) => (Wait::Following, unit.target[0]),
            () if unit.is(flag::ASLEEP) && unit.told == News::OutOfRoom as u8 => (Wait::OutOfRoom, unit.blamed),
            () if unit.is(flag::ASLEEP) && unit.told == News::Stalled as u8 => (Wait::Queueing, unit.blamed),
            () if unit.is(flag::ASLEEP) => (Wait::Blocked, unit.blamed),
            () if unit.yields_to != NOBODY => (Wait::MakingWay, unit.yields_to),
            () if unit.is_settled() => (if unit.is(flag::CUT_OFF) { Wait::Unreachable } else { Wait::Idle }, NOBODY),
            () if unit.guide() == Guide::None || unit.waits_for == NOBODY => (Wait::Planning, NOBODY),
            () => (Wait::Queueing, unit.waits_for),
        };
        let is_moving = unit.is(flag::OPEN | flag::STEPPING) || unit.at != unit.place && !unit.is(flag::ASLEEP);
        let waited_for = units.get(other as usize).filter(|other| other.is(flag::ALIVE) && !is_stepping);
        Self {
            id: UnitId::of(index, unit),
            tile: unit.at,
            from: if is_stepping { unit.from } else { unit.at },
            duration: if is_stepping { unit.end.wrapping_sub(unit.start) } else { 0 },
            elapsed: if is_stepping { tick.wrapping_sub(1).wrapping_sub(unit.start) } else { 0 },
            facing: Direction::from_index(unit.facing),
            state: match () {
                () if unit.is(flag::ATTACKING) => UnitState::Attacking,
                () if is_moving => UnitState::Moving,
                () => UnitState::Idle,
            },
            has_order: unit.is(flag::OPEN) && unit.task() != Task::Idle,
            place: unit.place,
            wait: (!is_stepping).then_some(wait),
            waits_for: waited_for.map(|waited_for| UnitId::of(other, waited_for)),
            pace: unit.pace,
            size: unit.size,
            class: unit.class,
            team: unit.team,
        }
    }

    /// How much of its step is done, from 0 to 1, at `fraction` of the way from the latest tick to the next.
    pub fn progress(&self, fraction: f32) -> f32 {
        if self.duration == 0 { 1.0 } else { ((self.elapsed as f32 + fraction) / self.duration as f32).clamp(0.0, 1.0) }
    }

    /// Where to draw its top left corner then, in tiles.
    pub fn position(&self, fraction: f32) -> [f32; 2] {
        let between =
            |from: u16, to: u16| f32::from(from) + (f32::from(to) - f32::from(from)) * self.progress(fraction);
        [between(self.from.x, self.tile.x), between(self.from.y, self.tile.y)]
    }
}
