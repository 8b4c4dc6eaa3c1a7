//! What the crowd keeps about one unit, and the table of all units.

use super::*;

/// In place of a unit's index. It reads as a vacant unit.
pub const NOBODY: u32 = u32::MAX;

record! {
    /// Names a unit. The id of a removed unit names none, even once its index is used again.
    #[derive(Default, Hash, PartialOrd, Ord)]
    #[cfg_attr(feature = "defmt", derive(defmt::Format))]
    pub struct UnitId {
        /// Below the crowd's capacity, so it can index the host's own tables. A new crowd counts up from zero.
        pub index: u32,
        /// Tells apart the units that have had this index. Never zero for a unit.
        pub generation: u32,
    }
}

impl UnitId {
    /// The id of no unit: all zeroes.
    pub const NONE: Self = Self { index: 0, generation: 0 };

    /// Its index, for the host's own tables.
    pub const fn index(self) -> usize {
        self.index as usize
    }
}

byte_enum! {
    pub enum Motion in MotionByte {
        Standing,
        Stepping,
        /// The host has said that the step is over, and the next tick ends it.
        Confirmed,
        /// The host is so late to confirm the step that it may never do so.
        Overdue,
    }

    /// What a unit is about. Those from `Travelling` on have turns.
    pub enum Mode in ModeByte {
        /// There is no unit at this index.
        Vacant,
        /// Holding its position or attacking.
        Pinned,
        /// On its slot.
        Parked,
        /// Near enough to the unit that it follows.
        Resting,
        /// It has reported a verdict, and costs nothing until something changes.
        Waiting,
        Travelling,
        /// Taking its steps `aside` for `partner`, then keeping out of the way.
        Yielding,
        /// It has backed off, and `partner` has yet to follow.
        Drawing,
        /// It waits for a joint search.
        Tangled,
        /// A joint search or its plan has it.
        Joint,
    }

    /// The kind of a unit's latest order.
    pub enum Task in TaskByte {
        Idle,
        Hold,
        GoTo,
        Within,
        /// The first `range` waypoints are the goals to choose from.
        Nearest,
        /// `goal` is where the `leader` was last seen.
        Follow,
        /// The area is `goal` and `anchor`.
        Leave,
    }

    /// What right a unit has to its slot.
    pub enum Tenure in TenureByte {
        /// It only happened to stop there.
        Loose,
        /// Its order names the pose, or leads no nearer.
        Named,
        /// The slot was picked for it, and its cells are reserved.
        Reserved,
        /// It has yet to be given one.
        Seeking,
    }

    /// What leads a unit to its slot, once any steps in its `plan` are taken.
    pub enum Guide in GuideByte {
        None,
        /// The plan is all there is.
        Route,
        /// The bit field numbered `field`.
        Bits,
        /// The field numbered `field`, which its group shares.
        Shared,
        /// The field numbered `field`, which counts congestion.
        Tolled,
    }

    /// What a unit has asked of the planner. Each takes the place of those before it.
    #[derive(PartialOrd, Ord)]
    pub enum Need in NeedByte {
        None,
        /// A new way if its route turns out to be broken.
        Check,
        /// A way to its slot.
        Way,
        /// The same, which the quick methods could not find.
        Search,
        /// A way round every unit.
        Bypass,
        /// A way round the units that will not make way.
        Detour,
        /// A slot round its group's goal.
        Place,
        /// A slot that meets its order, or else the nearest miss.
        Slot,
    }

    /// How a unit's way stands to what bars it.
    pub enum Course in CourseByte {
        Open,
        /// It is new, and may lead through a unit that is pinned.
        Unchecked,
        /// It was barred or jammed, and something there has changed.
        Doubted,
        /// It goes round units that will not make way.
        Detour,
        /// It leads through `blamed`, and a search has shown that there is no way round.
        Barred,
        /// It is shut just ahead, but the unit has turned back once already, and waits.
        Shut,
    }

    /// What a unit may report, numbered as [`Event::code`](crate::crowd::Event::code).
    pub enum News in NewsByte {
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
    /// One unit, with what every step reads first. Ticks are compared by their age, so that they may wrap.
    pub struct Unit {
        /// Where it is once any step under way is over, and where its latest step began.
        pub at: Pose,
        pub from: Pose,
        /// When that step is due to end.
        pub end: u32,
        /// The latest tick on which its move was settled.
        pub decided: u32,
        /// The pose that it is heading for or belongs on.
        pub slot: Pose,
        pub pace: u16,
        pub body: Body,
        pub motion: MotionByte,
        pub mode: ModeByte,
        pub guide: GuideByte,
        pub team: u8,
        /// The port of its latest step.
        pub port: Port,
        /// Whether it has yet to finish its order.
        pub is_open: Flag,
        /// Whether it is on the agenda.
        pub is_listed: Flag,
        /// Whether a search had to go round it, so that its leaving is news.
        pub obstructs: Flag,
        /// Its next steps toward its slot, and steps out of another's way, which come first.
        pub plan: Run,
        pub aside: Run,
        pub progress: Progress,
        pub field: u32,
        pub start: u32,
        /// When it, or a unit that it waits for, last moved.
        pub moved: u32,
        pub waits_for: u32,
        /// The fraction of a tick, in 65536ths, that its longer steps have gained.
        pub carry: u16,
        pub need: NeedByte,
        pub course: CourseByte,
        pub task: TaskByte,
        pub tenure: TenureByte,
        /// Whether its latest step led nearer.
        pub was_gaining: Flag,
        /// Whether it goes to the back of the agenda on the next tick.
        pub is_deferred: Flag,
        /// Whether walls keep it from its goal, so that `anchor` is as near as it can get.
        pub is_cut_off: Flag,
        /// Whether it is counted among those whose last goal is `goal`.
        pub is_member: Flag,
        pub is_attacking: Flag,
        /// The ports whose cells it keeps from others for the rest of this tick.
        pub claims: u8,
        /// What holds it up, and what it last reported of that.
        pub verdict: NewsByte,
        pub told: NewsByte,
        pub range: u16,
        /// The unit that its verdict names.
        pub blamed: u32,
        pub partner: u32,
        /// The unit that it last looked for a way round, and when.
        pub noticed: u32,
        pub looked: u32,
        /// The tick of its latest event.
        pub spoke: u32,
        /// The pose that its order names, and the one that it gathers round.
        pub goal: Pose,
        pub anchor: Pose,
        pub leader: UnitId,
        /// Where its route leads, and where it waits for a change.
        pub route_zones: Zones,
        pub watch: Zones,
        /// How much cost its route has beyond its length, or the distance at which its bit field ends.
        pub reach: u32,
        /// When the congestion on its way was last weighed.
        pub weighed: u32,
        /// When it was given its present goal.
        pub ordered: u32,
        pub first_waypoint: u32,
        pub last_waypoint: u32,
        pub generation: u32,
        /// Whether an edit has touched its way.
        pub is_spoilt: Flag,
        pub unused: u8,
        /// The steps of its first way to its present goal.
        pub trip: u16,
    }
}

impl Unit {
    pub const fn id(&self, index: u32) -> UnitId {
        UnitId { index, generation: self.generation }
    }

    pub const fn is_small_with(&self, other: &Self) -> bool {
        self.body.is_small() && other.body.is_small()
    }

    pub fn has_field(&self) -> bool {
        self.guide.get() as u8 >= Guide::Bits as u8
    }

    pub fn has_paged_field(&self) -> bool {
        HAS_FAST && self.guide.get() as u8 >= Guide::Shared as u8
    }

    pub fn is_tolled(&self) -> bool {
        HAS_FAST && self.guide == Guide::Tolled
    }

    pub fn travel_if<const N: usize>(&mut self, modes: [Mode; N]) {
        if modes.into_iter().any(|mode| self.mode == mode) {
            self.mode.set(Mode::Travelling);
        }
    }

    pub const fn keeps_up_with(&self, other: &Self) -> bool {
        self.team == other.team && self.pace <= other.pace
    }

    pub const fn time_for(&self, steps: u32) -> u32 {
        steps * self.pace as u32
    }

    pub const fn clear_verdict(&mut self) {
        self.verdict.set(News::None);
        self.told.set(News::None);
    }

    pub fn is_alive(&self) -> bool {
        self.mode != Mode::Vacant
    }

    pub fn is_stepping(&self) -> bool {
        self.motion != Motion::Standing
    }

    /// Whether it has turns.
    pub fn is_active(&self) -> bool {
        self.mode.get() as u8 >= Mode::Travelling as u8
    }

    /// Whether it has somewhere to go, and knows the way.
    pub fn is_bound(&self) -> bool {
        self.is_active() && self.at != self.slot && self.guide != Guide::None
    }

    /// Whether it waits for its first guidance to a slot.
    pub fn is_planning(&self) -> bool {
        self.is_active() && self.need != Need::None && (self.guide == Guide::None || self.need.get() >= Need::Search)
    }

    /// Whether it is on its slot with no reason to leave.
    pub fn is_settled(&self) -> bool {
        self.at == self.slot && self.tenure != Tenure::Seeking && (!self.is_open.get() || self.is_cut_off.get())
    }

    /// Whether it will stay where it is until something happens.
    pub fn is_parked(&self) -> bool {
        let is_unsettled = self.first_waypoint != 0 || self.at != self.slot || self.tenure == Tenure::Reserved;
        let is_passing = self.is_open.get() && is_unsettled;
        !self.is_active() || self.aside.is_empty() && !self.is_bound() && (!is_passing || self.is_settled())
    }

    /// Whether it is on the very pose of its last goal, or heading for it.
    pub fn has_goal_for_slot(&self) -> bool {
        self.is_member.get() && self.goal == self.slot
    }

    pub fn is_mate_of(&self, other: &Self) -> bool {
        self.is_member.get() && other.is_member.get() && self.goal == other.goal
    }

    /// Has it look for a free way once more before it stops. One that has looked has `noticed` itself.
    pub fn forget_bypass(&mut self, index: u32) {
        self.noticed = if self.noticed == index { NOBODY } else { self.noticed };
    }

    /// Whether more than one slot would meet its open order.
    pub fn has_choice_of_slots(&self) -> bool {
        self.errand() != Task::GoTo && self.is_open.get() && !self.is_cut_off.get()
    }

    /// Its task, of which only going to a goal is left in a build without the other orders.
    pub fn errand(&self) -> Task {
        if HAS_ORDERS { self.task.get() } else { Task::GoTo }
    }

    /// How many of its waypoints are the choices of its order.
    pub fn choices(&self) -> usize {
        if self.task == Task::Nearest { self.range.into() } else { 0 }
    }

    pub fn stood(&self, tick: u32) -> u32 {
        if self.is_stepping() { 0 } else { tick.wrapping_sub(self.end) }
    }

    /// The ticks since it, or anyone that it waits for, last moved.
    pub fn quiet(&self, tick: u32) -> u32 {
        if self.is_stepping() && self.motion != Motion::Overdue { 0 } else { tick.wrapping_sub(self.moved) }
    }
}

tables! {
    pub struct Roster {
        /// Where writes to an index out of range go, so that no index can panic.
        spare: Unit,
        /// The units alive, and the indices that have ever held one.
        pub population: u32,
        pub used: u32,
        /// One more than the first vacant index below that, linked through [`Unit::field`].
        pub vacancy: u32,
        unused: u32,
    }

    pub struct Units(Roster) for sizes, this {
        pub all: [Unit; sizes.units] keeps first(this.state.used),
    }
}

impl<A: Access> core::ops::Index<u32> for Units<'_, A> {
    type Output = Unit;

    #[cfg_attr(target_os = "none", inline(never))]
    fn index(&self, index: u32) -> &Unit {
        self.all.get(index as usize).unwrap_or(&self.state.spare)
    }
}

impl core::ops::IndexMut<u32> for Units<'_> {
    #[cfg_attr(target_os = "none", inline(never))]
    fn index_mut(&mut self, index: u32) -> &mut Unit {
        self.all.get_mut(index as usize).unwrap_or(&mut self.state.spare)
    }
}

impl<A: Access> Units<'_, A> {
    pub fn used(&self) -> &[Unit] {
        part(&self.all, 0, self.state.used as usize)
    }

    pub fn find(&self, id: UnitId) -> Result<u32, Error> {
        let unit = self.used().get(id.index()).filter(|unit| unit.is_alive() && unit.generation == id.generation);
        unit.map(|_| id.index).ok_or(Error::UnknownUnit)
    }

    pub fn id(&self, index: u32) -> Option<UnitId> {
        self[index].is_alive().then(|| self[index].id(index))
    }
}

impl Units<'_> {
    /// Makes an idle unit at a vacant index, of which there must be one.
    pub fn create(&mut self, at: Pose, body: Body, tick: u32) -> u32 {
        let index = self.state.vacancy.checked_sub(1).unwrap_or(self.state.used);
        let old = self.used().get(index as usize).map(|old| (old.field, old.generation, old.is_listed));
        // The last unit at this index may still be on the agenda.
        let ((vacancy, generation, is_listed), unit) = (old.unwrap_or((0, 0, Flag::zeroed())), &mut self[index]);
        *unit = Zeroable::zeroed();
        (unit.generation, unit.is_listed) = (generation.checked_add(1).unwrap_or(1), is_listed);
        (unit.at, unit.from, unit.slot, unit.body) = (at, at, at, body);
        (unit.plan, unit.aside) = (Run::EMPTY, Run::EMPTY);
        unit.progress.restart(tick);
        unit.progress.set_length(0);
        (unit.start, unit.end, unit.moved) = (tick, tick, tick);
        (unit.decided, unit.spoke) = (tick.wrapping_sub(1), tick.wrapping_sub(1));
        (unit.waits_for, unit.partner, unit.noticed, unit.blamed) = (NOBODY, NOBODY, NOBODY, NOBODY);
        unit.mode.set(Mode::Parked);
        let roster = &mut *self.state;
        (roster.vacancy, roster.used, roster.population) = (vacancy, roster.used.max(index + 1), roster.population + 1);
        index
    }

    pub fn destroy(&mut self, index: u32) {
        self[index].field = core::mem::replace(&mut self.state.vacancy, index + 1);
        self[index].mode.set(Mode::Vacant);
        self.state.population -= 1;
    }
}
