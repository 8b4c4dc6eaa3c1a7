//! A crowd's block, carved into its tables.

use super::changes::Changes;
use super::groups::Group;
use super::guidance::{
    Arrears, Clearances, Copies, FlowSlot, Flows, GroupField, Guides, Router, Stock, Sweep, Tolls, bit_field_words,
    flood_words, flow_search_words, padded_words,
};
use super::knot::{Knot, Script, Spot, knot_search_words};
use super::record::record;
use super::traffic::{Frame, Traffic, bargain_words, nearby_words};
use super::unit::Unit;
use super::{CrowdConfig, Event, Move};
use crate::grid::{FinderConfig, FinderState, HAS_FAST, Tile};
use crate::memory::{BitSet, Carver, CarverMut, total, words_for};
use crate::search::SearchState;

record! {
    /// All of a crowd that lasts from tick to tick and is not in a table.
    pub(super) struct State {
        pub sweep: Sweep,
        pub router: Router,
        pub arrears: Arrears,
        pub clearances: Clearances,
        pub knot: Knot,
        /// The number of the next tick.
        pub tick: u32,
        /// The units alive, and the slots that have ever held one.
        pub population: u32,
        pub slots_used: u32,
        /// One more than the first free slot below that, linked through `Unit::slot`.
        pub free_slot: u32,
        pub active: u32,
        /// The goals that more than one unit has, and the tiles where nobody may park.
        pub shared_goals: u32,
        pub unparkable: u32,
        pub routes: Stock,
        pub waypoints: Stock,
        pub bit_fields: Stock,
        pub flows: Flows,
        pub changes: Changes,
        /// Where the round of units that want guidance goes on.
        pub next_to_guide: u32,
        /// Whether anything may happen on the next tick.
        pub is_busy: u16,
        /// Whether any unit has ever attacked or held its position, so that new routes are to be checked for such.
        pub has_guards: u16,
        pub scripts: u32,
        pub moves: u32,
        pub events: u32,
        /// The work of the latest tick.
        pub work: u32,
        /// The units that were stuck without proof when it last ran out of things to do, if that was fewer than before;
        /// the second chances given since; and whose turn is next for one.
        pub fewest_stuck: u32,
        pub chances: u16,
        pub next_chance: u16,
    }
}

/// What can be worked out again from the tables and the map, so that no checkpoint holds it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cache {
    /// The map's version when its edits were last read.
    pub map_version: Option<u64>,
    /// The class whose open tiles are in `open_blocks`.
    pub open_class: Option<u8>,
    pub knot_search: SearchState,
    /// The search of the [`Router`].
    pub finder: Option<FinderState>,
    pub copies: Copies,
}

macro_rules! tables {
    ($config:ident; $($(#[$about:meta])* $name:ident: [$kind:ty; $count:expr],)*) => {
        /// A crowd, borrowed for a call that changes it.
        pub(super) struct World<'a> {
            pub config: &'a CrowdConfig,
            pub state: &'a mut State,
            pub cache: &'a mut Cache,
            $($(#[$about])* pub $name: &'a mut [$kind],)*
        }

        /// A crowd, borrowed to be read.
        #[allow(dead_code, reason = "it mirrors `World`")]
        pub(super) struct View<'a> {
            pub config: &'a CrowdConfig,
            pub state: &'a State,
            $(pub $name: &'a [$kind],)*
        }

        impl CrowdConfig {
            /// The length of the block that a crowd needs.
            pub const fn words(self) -> usize {
                let $config = &self;
                total(&[$(words_for::<$kind>($count)),*])
            }
        }

        impl<'a> World<'a> {
            pub fn new($config: &'a CrowdConfig, state: &'a mut State, cache: &'a mut Cache, block: &'a mut [u64]) -> Self {
                let mut block = CarverMut::new(block);
                Self { $($name: block.take($count),)* config: $config, state, cache }
            }
        }

        impl<'a> View<'a> {
            #[inline]
            pub fn new($config: &'a CrowdConfig, state: &'a State, block: &'a [u64]) -> Self {
                let mut block = Carver::new(block);
                Self { $($name: block.take($count),)* config: $config, state }
            }
        }
    };
}

tables! { config;
    moves: [Move; config.units as usize],
    events: [Event; config.units as usize],
    units: [Unit; config.units as usize],
    /// The units that are not at rest, by falling priority.
    active: [u32; config.units as usize],
    /// For each tile, one more than the index of the unit on it or still leaving it: the low bits, then any high ones.
    cells: [u16; config.grid.tiles()],
    high_cells: [u8; if config.units > u16::MAX as u32 { config.grid.tiles() } else { 0 }],
    /// Sets of tiles: those under a chosen place, and those where nobody may park.
    spoken_for: [u32; BitSet::len_for(config.grid.tiles())],
    unparkable: [u32; BitSet::len_for(config.grid.tiles())],
    /// Sets of units: those with no guidance, those whose guidance is out of date, and those waiting for a change.
    unguided: [u32; BitSet::len_for(config.units as usize)],
    outdated: [u32; BitSet::len_for(config.units as usize)],
    watchers: [u32; BitSet::len_for(config.units as usize)],
    groups: [Group; (config.units as usize).saturating_add(config.units as usize / 4 + 1)],
    waypoints: [u64; config.capacity.waypoints as usize],
    routes: [u64; config.capacity.route_pieces as usize],
    /// For each bit field in use, its unit.
    bit_owners: [u64; if config.packs_fields() { config.units as usize } else { config.bit_fields() }],
    packing: [u32; if config.packs_fields() { bit_field_words(config.grid) + 1 } else { 0 }],
    bit_fields: [u64; config.bit_fields().saturating_mul(bit_field_words(config.grid))],
    open_blocks: [u64; if config.bit_fields() > 0 { padded_words(config.grid) } else { 0 }],
    flow_slots: [FlowSlot; config.flow_fields()],
    flow_cells: [u8; config.flow_fields().saturating_mul(config.grid.tiles())],
    tolls: [Tolls; if config.flow_fields() > 0 { config.grid.tiles() } else { 0 }],
    group_fields: [GroupField; config.capacity.group_fields as usize],
    group_cells: [u16; (config.capacity.group_fields as usize).saturating_mul(config.grid.tiles())],
    sweep_cells: [u16; config.grid.tiles()],
    sweep_frontier: [u64; config.capacity.frontier as usize],
    finder_scratch: [u64; config.finder_words()],
    clearances: [u64; config.clearance_words()],
    knot_tiles: [Tile; config.capacity.knot_tiles as usize],
    knot_spots: [Spot; config.capacity.knot_tiles as usize],
    scripts: [Script; config.capacity.knots as usize],
    script_steps: [u8; (config.capacity.knots as usize).saturating_mul(config.capacity.knot_steps as usize)],
    knot_scratch: [u64; knot_search_words(config.capacity.knot_states as usize)],
    /// The units that are asking each other to move, the first asker first.
    chain: [Frame; config.units as usize],
    /// For searches that end within the call that began them.
    scratch: [u64; config.scratch_words()],
}

impl CrowdConfig {
    pub(super) const fn finder(&self) -> Option<FinderConfig> {
        match self.capacity.jump_points {
            nodes @ 1.. if HAS_FAST => Some(FinderConfig::limited(self.grid, nodes)),
            _ => None,
        }
    }

    const fn finder_words(&self) -> usize {
        if let Some(finder) = self.finder() { finder.words() } else { 0 }
    }

    /// The words of all tables but those of scratch memory.
    pub(super) const fn lasting_words(self) -> usize {
        let knot = knot_search_words(self.capacity.knot_states as usize);
        self.words().saturating_sub(total(&[self.scratch_words(), self.finder_words(), self.clearance_words(), knot]))
    }

    const fn scratch_words(&self) -> usize {
        const fn larger(one: usize, other: usize) -> usize {
            if one > other { one } else { other }
        }
        let flood = if self.bit_fields() > 0 { flood_words(self.grid) } else { 0 };
        let flow = if self.flow_fields() > 0 { larger(flow_search_words(self), bargain_words(self)) } else { 0 };
        larger(
            larger(flood, flow),
            nearby_words(larger(self.capacity.nearby_tiles as usize, self.capacity.knot_tiles as usize)),
        )
    }
}

/// The read-only parts that both kinds of borrow offer.
macro_rules! readers {
    ($owner:ident, $life:lifetime) => {
        #[inline]
        pub fn traffic(&self) -> Traffic<$life> {
            let $owner { config, units, cells, high_cells, .. } = self;
            Traffic { config, tick: self.state.tick, units, cells, high_cells }
        }

        #[inline]
        pub fn guides(&self) -> Guides<$life> {
            let $owner {
                routes, bit_fields, packing, group_fields, group_cells, flow_slots, flow_cells, tolls, ..
            } = self;
            Guides {
                grid: &self.config.grid,
                is_strict: self.config.is_strict(),
                routes,
                bit_fields,
                packing,
                group_fields,
                group_cells,
                flow_slots,
                flow_cells,
                tolls,
            }
        }
    };
}

impl<'a> View<'a> {
    readers!(View, 'a);
}

impl World<'_> {
    readers!(World, '_);

    #[inline]
    pub fn unit(&self, index: u32) -> &Unit {
        &self.units[index as usize]
    }

    #[inline]
    pub fn unit_mut(&mut self, index: u32) -> &mut Unit {
        &mut self.units[index as usize]
    }

    /// What is left of this tick's budget.
    #[inline]
    pub fn work_left(&self) -> u32 {
        self.config.budget.saturating_sub(self.state.work)
    }

    #[inline]
    pub fn charge(&mut self, work: u64) {
        self.state.work = self.state.work.saturating_add(work.min(u32::MAX.into()) as u32);
    }

    /// Lends the scratch memory to `search`, which may read the rest.
    #[inline]
    pub fn with_scratch<T>(&mut self, search: impl FnOnce(&mut Self, &mut [u64]) -> T) -> T {
        let scratch = core::mem::take(&mut self.scratch);
        let result = search(self, scratch);
        self.scratch = scratch;
        result
    }

    /// Calls `visit`, which may change the set, with each member of a set of units.
    #[inline]
    pub fn for_each_in(&mut self, set: impl Fn(&Self) -> &[u32], mut visit: impl FnMut(&mut Self, u32)) {
        let mut next = 0;
        while let Some(index) = next_member(set(self), next) {
            next = index + 1;
            visit(self, index);
        }
    }

    /// Makes a block with any contents an empty crowd.
    pub fn clear(&mut self) {
        *self.state = bytemuck::Zeroable::zeroed();
        *self.cache = Cache::default();
        self.cells.fill(0);
        self.high_cells.fill(0);
        self.sweep_cells.fill(0);
        self.tolls.fill([0; 4]);
        self.packing.fill(0);
        self.clear_sets();
        bytemuck::fill_zeroes(self.group_fields);
        bytemuck::fill_zeroes(self.scripts);
    }

    /// Empties the sets of tiles and of units, and the groups.
    pub fn clear_sets(&mut self) {
        for set in
            [&mut self.spoken_for, &mut self.unparkable, &mut self.unguided, &mut self.outdated, &mut self.watchers]
        {
            set.fill(0);
        }
        bytemuck::fill_zeroes(self.groups);
    }
}

/// Whether `member` is in a [`BitSet`]'s slice.
#[inline]
pub(super) fn is_member(set: &[u32], member: usize) -> bool {
    set.get(member / 32).is_some_and(|bits| bits >> (member % 32) & 1 != 0)
}

/// The least member of a [`BitSet`]'s slice that is not below `from`.
#[inline]
pub(super) fn next_member(set: &[u32], from: u32) -> Option<u32> {
    let (mut word, mut bits) = (from as usize / 32, set.get(from as usize / 32)? & u32::MAX << (from % 32));
    while bits == 0 {
        word += 1;
        bits = *set.get(word)?;
    }
    Some(word as u32 * 32 + bits.trailing_zeros())
}
