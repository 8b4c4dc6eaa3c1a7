//! One tick of a crowd on any space, and the tables that it runs on.

mod changes;

pub use self::changes::Changes;
use super::{base::*, floor::*, guidance::*, orders::*, planner::*, resolve::*};

record! {
    /// All of an engine that lasts from tick to tick and is not in a table.
    pub struct State {
        pub clock: Clock,
        pub roster: Roster,
        pub claims: u64,
        pub ledger: Ledger,
        pub shape: Shape,
        pub pools: Pools,
        pub lane_toll: u64,
        pub counts: Counts,
        pub front: Front,
        pub deadlock: Deadlock,
        pub queue: Queue,
    }
}

impl State {
    /// That of an empty crowd.
    #[inline(always)]
    pub fn new(sizes: &Sizes, settings: Settings) -> Self {
        let mut state = <Self as Zeroable>::zeroed();
        state.shape.len = if is_packed(sizes) { 0 } else { sizes.pages as u32 };
        state.pools.stride = sizes.pages as u64;
        // With strict spacing a fixed toll would do more harm among obstacles than good in the open.
        state.lane_toll = if settings.is_strict { 0 } else { 5 };
        state
    }
}

#[repr(C)] // The floor comes first, since near fields take fewer instructions to reach.
pub struct Engine<'a, S, A: Access = Write> {
    pub floor: Floor<'a, S, A>,
    pub guidance: Guidance<'a, A>,
    pub slots: Slots<'a, A>,
    search: Search<'a, A>,
    joint: Joint<'a, A>,
    queue: A::Ref<'a, Queue>,
    /// These two hold nothing between calls.
    pub chain: A::Ref<'a, [Frame]>,
    scratch: A::Ref<'a, [u64]>,
    sizes: &'a Sizes,
}

const fn scratch_words(sizes: &Sizes) -> usize {
    let nearby = if HAS_LOCAL_SEARCH { Probes::search_words(sizes.nearby) } else { 0 };
    let assignment = if sizes.has_tolls { assignment_words(sizes) } else { 0 };
    if nearby > assignment { nearby } else { assignment }
}

/// Writes all that is done alike for every module's tables, given their types and places.
macro_rules! for_all_tables {
    ($($kind:ident: $($place:ident).+,)*) => {
        /// The words of the block that an engine takes, and of those that a checkpoint may keep.
        pub const fn engine_words(sizes: &Sizes) -> [usize; 2] {
            let all = total(&[$($kind::words(sizes)[0],)* words_for::<Frame>(sizes.units), scratch_words(sizes)]);
            [all, total(&[$($kind::words(sizes)[1]),*])]
        }

        impl<S> Engine<'_, S, Read> {
            pub fn write(&self, out: &mut Writer<'_>) {
                $(self.$($place).+.write(out);)*
            }
        }

        impl<S: Space> Engine<'_, S> {
            /// Makes tables with any contents those of an empty crowd.
            #[cfg_attr(target_os = "none", inline(always))]
            pub fn clear(&mut self) {
                $(self.$($place).+.clear();)*
            }

            /// Checks what `write` wrote. If `is_for_real`, it replaces [wiped](Self::wipe) tables.
            pub fn read(&mut self, reader: &mut Reader<'_>, is_for_real: bool) -> Result<(), Error> {
                $(self.$($place).+.read(reader, is_for_real)?;)*
                Ok(())
            }
        }
    };
}

for_all_tables! {
    Agenda: floor.agenda, Units: floor.units, Occupancy: floor.occupancy, Routes: guidance.routes,
    BitFields: guidance.bit_fields, Fields: guidance.fields, Tolls: guidance.tolls, Slots: slots, Search: search,
    Joint: joint,
}

/// Carves an engine from the front of a block. `$borrow` is `&` or `&mut`.
macro_rules! carve {
    ($access:ident, $state:ident, $block:ident, $sizes:ident, $space:ident, $settings:ident, $($borrow:tt)+) => {{
        let agenda = Agenda::<$access>::carve($($borrow)+ $state.clock, $block, $sizes);
        let units = Units::<$access>::carve($($borrow)+ $state.roster, $block, $sizes);
        let occupancy = Occupancy::<$access>::carve($($borrow)+ $state.claims, $block, $sizes);
        Engine {
            floor: Floor { space: $space, settings: $settings, units, agenda, occupancy },
            guidance: Guidance {
                routes: Routes::<$access>::carve($($borrow)+ $state.ledger, $block, $sizes),
                bit_fields: BitFields::<$access>::carve($($borrow)+ $state.shape, $block, $sizes),
                fields: Fields::<$access>::carve($($borrow)+ $state.pools, $block, $sizes),
                tolls: Tolls::<$access>::carve($($borrow)+ $state.lane_toll, $block, $sizes),
            },
            slots: Slots::<$access>::carve($($borrow)+ $state.counts, $block, $sizes),
            search: Search::<$access>::carve($($borrow)+ $state.front, $block, $sizes),
            joint: Joint::<$access>::carve($($borrow)+ $state.deadlock, $block, $sizes),
            queue: $($borrow)+ $state.queue,
            chain: $block.take($sizes.units),
            scratch: $block.take(scratch_words($sizes)),
            sizes: $sizes,
        }
    }};
}

impl<'a, S: Space> Engine<'a, S, Read> {
    pub fn view(space: S, settings: Settings, sizes: &'a Sizes, state: &'a State, block: &mut Carver<'a>) -> Self {
        carve!(Read, state, block, sizes, space, settings, &)
    }
}

impl<'a, S: Space> Engine<'a, S> {
    #[cfg_attr(target_os = "none", inline(always))]
    pub fn new(space: S, rules: Settings, sizes: &'a Sizes, state: &'a mut State, block: &mut CarverMut<'a>) -> Self {
        carve!(Write, state, block, sizes, space, rules, &mut)
    }

    /// Empties the tables for a restore, in time that follows what the large ones hold.
    pub fn wipe(&mut self) {
        (0..self.floor.units.state.used).for_each(|index| self.floor.release(index));
        self.search.wipe();
        self.guidance.tolls.wipe();
        self.floor.agenda.clear();
        self.guidance.routes.clear();
        self.slots.clear();
        self.joint.clear();
    }

    /// Puts every unit on a floor that is empty.
    pub fn occupy_all(&mut self) {
        let used = self.floor.units.state.used;
        for index in 0..used {
            if self.floor.units[index].is_alive() {
                self.floor.occupy(index);
            }
        }
        (0..used).for_each(|index| self.floor.occupy_behind(index));
    }

    pub fn orders(&mut self) -> Orders<'_, 'a, S> {
        Orders { floor: &mut self.floor, guidance: &mut self.guidance, slots: &mut self.slots }
    }

    fn resolver(&mut self) -> Resolver<'_, 'a, S> {
        let Self { floor, guidance, slots, joint, chain, scratch, sizes, .. } = self;
        Resolver { floor, guidance, slots, joint, chain, scratch, sizes, bill: 0 }
    }

    pub fn step(&mut self, changes: &Changes, router: &mut impl Router<S>, joint_search: &mut SearchState) {
        let clock = &mut *self.floor.agenda.state;
        (clock.moves, clock.events, clock.work) = (0, 0, 0);
        self.notice(changes);
        let before = cfg!(debug_assertions).then(|| self.measure());
        let resting = self.call_roll();

        let budget = self.floor.settings.budget;
        if HAS_JOINT_SEARCH {
            self.resolver().untangle(joint_search, budget / 2);
        }
        let Self { floor, guidance, slots, search, queue, scratch, sizes, .. } = self;
        // A quarter of the budget is left for the searches of the units' turns.
        Planner { floor, guidance, slots, search, queue, router, scratch, sizes, limit: budget - budget / 4 }.plan();
        self.move_units();

        let is_searching = self.search.state.job != Job::None || self.joint.is_busy();
        let is_planning = is_searching || next_member(self.guidance.routes.askers, 0).is_some();
        let clock = &mut *self.floor.agenda.state;
        clock.is_busy.set(clock.active > resting || clock.moves > 0 || clock.vacated != 0 || is_planning);
        if let Some(before) = before {
            let (after, has_moved) = (self.measure(), self.floor.agenda.state.moves > 0);
            debug_assert!(after < before || after == before && !has_moved, "{before:?} became {after:?}");
        }
        self.floor.agenda.state.tick = self.floor.tick().wrapping_add(1);
    }

    /// What no tick raises, and every tick that starts a step lowers. The terms are compared from first to last.
    fn measure(&self) -> [u64; 6] {
        let mut terms = [self.slots.state.waypoints.taken.into(), 0, 0, 0, self.joint.planned_steps(), 0];
        for Unit { is_open, progress, .. } in self.floor.units.used().iter().filter(|unit| unit.is_alive()) {
            let Progress { best, record, fuel, remaining, .. } = *progress;
            let own = [is_open.get().into(), best, self.floor.since(record), fuel.into(), 0, remaining];
            terms.iter_mut().zip(own).for_each(|(term, own)| *term += u64::from(own));
        }
        terms
    }

    /// Finishes steps, notes arrivals, and drops units at rest from the agenda. Counts the idle followers that stay.
    #[cfg_attr(target_os = "none", inline(never))]
    fn call_roll(&mut self) -> u32 {
        let (mut kept, mut deferred, mut resting, mut place) = (0, 0, 0, 0);
        while let Some(&index) = self.floor.agenda.listed().get(place) {
            place += 1;
            let mut has_reported = true;
            if self.floor.finish_step(index) && self.floor.units[index].is_alive() {
                self.orders().review(index);
                self.resolver().report_stall(index);
                has_reported = self.floor.units[index].verdict == News::None || self.floor.report(index);
            }
            let unit = &mut self.floor.units[index];
            let is_home = unit.is_settled() && unit.aside.is_empty() && !unit.is_stepping();
            if is_home && matches!(unit.mode.get(), Mode::Travelling | Mode::Yielding) {
                unit.mode.set(Mode::Parked);
            }
            let is_idle = has_reported && !unit.is_active() && !unit.is_stepping();
            let is_deferred = core::mem::replace(&mut unit.is_deferred, Flag::zeroed()).get();
            if is_idle && (unit.errand() != Task::Follow || !unit.is_alive()) {
                unit.is_listed.set(false);
            } else if is_deferred {
                put(bytemuck::must_cast_slice_mut(self.chain), deferred, index);
                deferred += 1;
            } else {
                put(self.floor.agenda.active, kept, index);
                (kept, resting) = (kept + 1, resting + u32::from(is_idle));
            }
        }
        let last: &[u32] = bytemuck::must_cast_slice(self.chain);
        (0..deferred).for_each(|place| put(self.floor.agenda.active, kept + place, read(last, place)));
        self.floor.agenda.state.active = (kept + deferred) as u32;
        resting
    }

    /// Gives each unit on the agenda its turn.
    #[cfg_attr(target_os = "none", inline(never))]
    fn move_units(&mut self) {
        let (mut resolver, mut place) = (self.resolver(), 0);
        if HAS_JOINT_SEARCH {
            resolver.play_plans();
        }
        // Units on tolled fields settle their steps together. Where no file moves as one, there is little to settle.
        let assigns = resolver.guidance.tolls.exist() && resolver.floor.files_move_as_one();
        while let Some(&index) = resolver.floor.agenda.listed().get(place) {
            if !assigns || resolver.needs_own_turn(index) {
                resolver.take_turn(index);
            }
            place += 1;
        }
        if assigns {
            resolver.assign();
        }
        self.floor.drop_claims();
        if self.guidance.tolls.exist() {
            self.guidance.tolls.survey(&self.floor);
        }
    }
}
