//! What the crowd keeps about one unit.

use super::guidance::Run;
use super::record::{byte_enum, record};
use crate::grid::{Rect, Tile, Walker};

/// In place of a unit's index.
pub(super) const NOBODY: u32 = u32::MAX;

/// The bits of [`Unit::flags`].
pub(super) mod flag {
    pub const ALIVE: u32 = 1 << 0;
    pub const STEPPING: u32 = 1 << 1;
    /// The host has confirmed the step under way.
    pub const CONFIRMED: u32 = 1 << 2;
    pub const ATTACKING: u32 = 1 << 3;
    pub const HOLDING: u32 = 1 << 4;
    /// It is in the list of active units.
    pub const LISTED: u32 = 1 << 5;
    /// It goes to the back of that list on the next tick.
    pub const DEMOTED: u32 = 1 << 6;
    /// It has yet to arrive.
    pub const OPEN: u32 = 1 << 7;
    /// Its order names no one tile, and `place` has yet to be found.
    pub const SEEKING: u32 = 1 << 8;
    /// `place` was picked for it, and is marked as spoken for.
    pub const CHOSEN: u32 = 1 << 9;
    /// Walls keep it from its goal, and `place` is as near as it can get.
    pub const CUT_OFF: u32 = 1 << 10;
    /// A wall has come down since it was cut off.
    pub const RECHECK: u32 = 1 << 11;
    /// Its routes go round the units that will not make way.
    pub const DETOUR: u32 = 1 << 12;
    /// There is no way round them.
    pub const HEMMED_IN: u32 = 1 << 13;
    /// It is blocked, and does nothing until something changes.
    pub const ASLEEP: u32 = 1 << 14;
    /// A joint search or its script moves it.
    pub const KNOTTED: u32 = 1 << 15;
    /// A search had to go round it, so its leaving is news.
    pub const OBSTRUCTS: u32 = 1 << 16;
    /// Asking nicely got it nowhere.
    pub const INSISTS: u32 = 1 << 17;
    /// It has backed off, and `waits_for` has yet to follow.
    pub const PULLING: u32 = 1 << 18;
    /// The quick searches could not guide it.
    pub const NEEDS_SWEEP: u32 = 1 << 19;
    pub const TOLD_UNREACHABLE: u32 = 1 << 20;
    /// It has had its one event of this tick.
    pub const SPOKE: u32 = 1 << 21;
    /// It has looked for another home, so the one that it has is the best that there is.
    pub const MOVED_HOME: u32 = 1 << 22;
    /// It has taken a step since its order.
    pub const WALKED: u32 = 1 << 23;
    /// It follows a unit, and is near enough.
    pub const RESTING: u32 = 1 << 24;
    /// It has left its route, which may now be roundabout.
    pub const STRAYED: u32 = 1 << 25;
    /// It wants a joint search.
    pub const TANGLED: u32 = 1 << 26;
    /// It is counted among the members of its goal's group, and among those with no place of their own.
    pub const GROUPED: u32 = 1 << 27;
    pub const UNPLACED: u32 = 1 << 28;
    /// Its guidance is in doubt only because a way may have closed.
    pub const SUSPECT: u32 = 1 << 29;
    /// Its way is new, and may lead through an attacker.
    pub const UNCHECKED: u32 = 1 << 31;

    /// Those that outlast an order.
    pub const LASTING: u32 = ALIVE | STEPPING | CONFIRMED | ATTACKING | LISTED | OBSTRUCTS | SPOKE;
}

byte_enum! {
    /// The kind of a unit's order.
    pub(super) enum Task {
        /// None: `place` is its home.
        Idle,
        GoTo,
        Within,
        /// The first `range` waypoints are the goals to choose from.
        Nearest,
        /// `target` is the id of the unit to follow, and `goal` where that was last seen.
        Follow,
        /// `goal` and `target` are the corner and the sides of the area.
        Leave,
    }
}

byte_enum! {
    /// What leads a unit to its place, once any steps in its `plan` are taken.
    pub(super) enum Guide {
        /// Nothing yet.
        None,
        /// The plan is all there is.
        Route,
        /// The bit field numbered `slot`.
        Bits,
        /// The group field numbered `slot`.
        Group,
        /// The flow field that has taken the place of the bit field numbered `slot`.
        Flow,
    }
}

byte_enum! {
    /// What a unit may report, numbered as [`Event::code`](super::Event::code).
    pub(super) enum News {
        None,
        Arrived,
        Unreachable,
        Blocked,
        OutOfRoom,
        Stalled,
        TargetLost,
    }
}

record! {
    /// One unit. Ticks are compared by their wrapping difference.
    pub(super) struct Unit {
        /// Its next steps toward `place`.
        pub plan: Run,
        /// Steps out of another's way, which come before the plan.
        pub aside: Run,
        /// Its top left tile, once any step under way is over.
        pub at: Tile,
        /// Where its latest step began.
        pub from: Tile,
        /// The tile that it is heading for or belongs on.
        pub place: Tile,
        pub flags: u32,
        /// When its latest step began, and when it is due to end.
        pub start: u32,
        pub end: u32,
        /// When it, or a unit that it waits for or makes way for, last got nearer its goal than ever before.
        pub hope: u32,
        /// When it, or a unit that it waits for, last moved.
        pub stirred: u32,
        /// The latest tick on which its move was settled.
        pub decided: u32,
        /// How much farther it is from `place` than at its nearest, in [`STRAIGHT`](super::guidance::STRAIGHT)s a step.
        pub lost: u32,
        pub slot: u32,
        pub pace: u16,
        /// The fraction of a tick, in 65536ths, that its diagonals have gained.
        pub carry: u16,
        pub size: u8,
        pub class: u8,
        pub team: u8,
        pub guide: u8,
        pub waits_for: u32,
        /// The unit that it stands aside for.
        pub yields_to: u32,
        /// The unit that it last looked for a way round, and when.
        pub noticed: u32,
        pub looked: u16,
        /// The times that it has turned back since it last got on, and whether its latest step led nearer.
        pub relapses: u8,
        pub was_gaining: u8,
        /// The unit that it last said was in its way.
        pub blamed: u32,
        /// The tile that its order names.
        pub goal: Tile,
        /// See [`Task`]. Otherwise its [`anchor`](Self::anchor), and whether a sweep has judged its order.
        pub target: [u32; 2],
        /// The [`Bands`](super::changes::Bands) in which a change concerns it.
        pub watch: u32,
        /// The length of its route when that was found, in steps at the cheapest weight; or the steps by which
        /// it may fall back before its bit field ends.
        pub route_length: u32,
        pub first_waypoint: u32,
        pub last_waypoint: u32,
        pub generation: u32,
        pub range: u16,
        pub task: u8,
        /// What it has yet to report, and how it last said that it was held up.
        pub news: u8,
        pub told: u8,
        pub facing: u8,
        /// Grows with each joint search that it has been in, and each time that it was woken, since it last got on.
        pub tries: u8,
        /// Times that it has put one off since then, because others near it were getting on.
        pub respites: u8,
    }
}

impl Unit {
    /// The tries that make it [wary](Self::is_wary).
    pub const WARY: u8 = 20;
    /// Those after which it trusts no search that leaves anything out, and seeks no more detours.
    pub const WEARY: u8 = 64;

    /// Whether any of `flags` is set.
    #[inline]
    pub const fn is(&self, flags: u32) -> bool {
        self.flags & flags != 0
    }

    #[inline]
    pub const fn task(&self) -> Task {
        Task::from_byte(self.task)
    }

    #[inline]
    pub const fn guide(&self) -> Guide {
        Guide::from_byte(self.guide)
    }

    /// Its size. Without the feature `large-walkers` that is a constant, which keeps their code out of firmware.
    #[inline]
    pub const fn side(&self) -> u8 {
        if Walker::MAX_SIZE > 1 { self.size } else { 1 }
    }

    #[inline]
    pub const fn walker(&self) -> Walker {
        Walker { class: self.class, size: self.side() }
    }

    /// The tiles that it would cover at `corner`.
    #[inline]
    pub const fn body_at(&self, corner: Tile) -> Rect {
        Rect::square(corner, self.side() as u16)
    }

    #[inline]
    pub const fn body(&self) -> Rect {
        self.body_at(self.at)
    }

    /// Whether it would cover `tile` at `corner`.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub const fn covers(&self, corner: Tile, tile: Tile) -> bool {
        (tile.x.wrapping_sub(corner.x) < self.size as u16) & (tile.y.wrapping_sub(corner.y) < self.size as u16)
    }

    /// Whether it has somewhere to go, and knows the way.
    #[inline]
    pub fn is_bound(&self) -> bool {
        self.at != self.place
            && self.guide() != Guide::None
            && !self.is(flag::ASLEEP | flag::RESTING | flag::ATTACKING | flag::HOLDING)
    }

    /// Whether it is on its place with no reason to leave.
    #[inline]
    pub fn is_settled(&self) -> bool {
        self.at == self.place && (!self.is(flag::OPEN) || self.is(flag::CUT_OFF))
    }

    /// Whether it has tried so often without getting on that it pushes nobody, and trusts only a joint search.
    #[inline]
    pub const fn is_wary(&self) -> bool {
        self.tries >= Self::WARY
    }

    /// Whether it is on the very tile of its last goal, or heading for it.
    #[inline]
    pub fn has_goal_for_place(&self) -> bool {
        self.is(flag::GROUPED) && self.goal == self.place
    }

    /// Whether it has settled on any of these tiles.
    #[inline]
    pub fn stays_in(&self, area: Rect) -> bool {
        self.is_settled() && !self.is(flag::SEEKING) && overlap(self.body(), area)
    }

    /// The tile that its group gathers round: its goal, or as near as it can get.
    #[inline]
    pub const fn anchor(&self) -> Tile {
        Tile::from_bits(self.target[0])
    }

    /// The area that it is to leave.
    pub const fn area(&self) -> Rect {
        Rect::new(self.goal.x, self.goal.y, self.target[0] as u16, self.target[1] as u16)
    }

    #[inline]
    pub fn is_mate_of(&self, other: &Self) -> bool {
        self.is(flag::GROUPED) && other.is(flag::GROUPED) && self.goal == other.goal
    }

    /// Whether it has stood for as long as a step takes, since it first set out.
    #[inline]
    pub const fn has_waited(&self, tick: u32) -> bool {
        tick.wrapping_sub(self.end) as i32 >= self.pace as i32
    }

    /// The ticks since `hope`.
    #[inline]
    pub const fn despair(&self, tick: u32) -> i32 {
        tick.wrapping_sub(self.hope) as i32
    }
}

/// The later of two ticks.
#[inline]
pub(super) const fn later(one: u32, other: u32) -> u32 {
    if (other.wrapping_sub(one) as i32) > 0 { other } else { one }
}

/// Whether two rectangles share a tile.
#[inline]
pub(super) const fn overlap(one: Rect, other: Rect) -> bool {
    one.x < other.right() && other.x < one.right() && one.y < other.bottom() && other.y < one.bottom()
}
