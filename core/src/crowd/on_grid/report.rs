//! What a crowd tells its host.

use super::*;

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
#[non_exhaustive]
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
    /// It is stuck, though there may be a way: a search ran out of room, or it ran out of tries.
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
        let (by, news): (_, NewsByte) = (self.by, bytemuck::must_cast(u8::try_from(self.code).unwrap_or(0)));
        match news.get() {
            News::None | News::Arrived => EventKind::Arrived,
            News::Unreachable => EventKind::Unreachable,
            News::Blocked => EventKind::Blocked { by },
            News::OutOfRoom => EventKind::OutOfRoom { by: (by != UnitId::NONE).then_some(by) },
            News::Stalled => EventKind::Stalled { by },
            News::TargetLost => EventKind::TargetLost,
        }
    }
}

logs!(defmt::Format for Event: |it| "unit {} at {}: {}", it.unit.index, it.tile, it.kind());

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
#[non_exhaustive]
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
    pub(super) fn of(units: &Units<'_, Read>, index: u32, tick: u32) -> Self {
        let (unit, is_stepping) = (&units[index], units[index].is_stepping());
        let (wait, other) = match (unit.mode.get(), unit.verdict.get()) {
            (Mode::Pinned, _) => (if unit.is_attacking.get() { Wait::Attacking } else { Wait::Holding }, NOBODY),
            (Mode::Tangled | Mode::Joint, _) => (Wait::Untangling, unit.waits_for),
            (Mode::Resting, _) => (Wait::Following, unit.leader.index),
            (Mode::Waiting, News::Blocked) => (Wait::Blocked, unit.blamed),
            (Mode::Waiting, News::Stalled) => (Wait::Queueing, unit.blamed),
            (Mode::Waiting, News::None) => (Wait::Unreachable, NOBODY),
            (Mode::Waiting, _) => (Wait::OutOfRoom, unit.blamed),
            (Mode::Yielding, _) => (Wait::MakingWay, unit.partner),
            _ if unit.is_settled() => (if unit.is_cut_off.get() { Wait::Unreachable } else { Wait::Idle }, NOBODY),
            _ if !unit.is_bound() || unit.waits_for == NOBODY => (Wait::Planning, NOBODY),
            _ => (Wait::Queueing, unit.waits_for),
        };
        let is_moving = unit.is_open.get() || is_stepping || unit.at != unit.slot && unit.is_active();
        let state = if is_moving { UnitState::Moving } else { UnitState::Idle };
        Self {
            id: unit.id(index),
            tile: unit.at.tile(),
            from: if is_stepping { unit.from } else { unit.at }.tile(),
            duration: if is_stepping { unit.end.wrapping_sub(unit.start) } else { 0 },
            elapsed: if is_stepping { tick.wrapping_sub(1).wrapping_sub(unit.start) } else { 0 },
            facing: unit.port.direction(),
            state: if unit.is_attacking.get() { UnitState::Attacking } else { state },
            has_order: unit.is_open.get() && unit.task != Task::Idle,
            place: unit.slot.tile(),
            wait: (!is_stepping).then_some(wait),
            waits_for: units.id(other).filter(|_| !is_stepping),
            pace: unit.pace,
            size: unit.body.size,
            class: unit.body.class,
            team: unit.team,
        }
    }

    /// How much of its step is done, from 0 to 1, at `fraction` of the way from the latest tick to the next.
    pub fn progress(&self, fraction: f32) -> f32 {
        if self.duration == 0 { 1.0 } else { ((self.elapsed as f32 + fraction) / self.duration as f32).clamp(0.0, 1.0) }
    }

    /// Where to draw its top left corner then, in tiles.
    pub fn position(&self, fraction: f32) -> [f32; 2] {
        let between = |[from, to]: [f32; 2]| from + (to - from) * self.progress(fraction);
        [[self.from.x, self.tile.x], [self.from.y, self.tile.y]].map(|ends| between(ends.map(f32::from)))
    }
}
