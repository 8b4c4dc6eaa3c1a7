//! The one search of the crowd that spans ticks: A* with Dial's buckets, whatever is edited meanwhile.
//!
//! Everything it knows is in plain cells and lists. So a checkpoint can hold it, and its cells can be kept as a field.

use super::*;

/// The buckets form a ring. An entry tells by eight more bits of its rank on which lap it is due.
const BUCKETS: u32 = if HAS_FAST { 128 } else { 16 };

/// Poses closed for one unit of work, when nothing but the space is read.
pub const CHEAP_POSES: u32 = 4;

byte_enum! {
    /// What the search is for.
    pub enum Job in JobByte {
        None,
        /// These two spread back from a goal, and give way to any other: a group's field, and one that counts tolls.
        SharedField,
        TolledField,
        /// Back from a group's goal, as far as its slots reach.
        Layout,
        /// Out from a unit to its slot.
        Way,
        /// The same, round every unit, or round those that will not make way for it.
        Bypass,
        Detour,
        /// Out from a unit to a slot that meets its order, or else the nearest miss.
        Slot,
        /// To such a slot, round the units that will not make way.
        OtherSlot,
    }
}

tables! {
    /// How the search stands.
    pub struct Front {
        /// The rank of the bucket being emptied, and the greatest worth going on to.
        pub rank: u32,
        pub limit: u32,
        /// Its entries that are due on a later lap.
        later: u32,
        pool: Pool,
        pub origin: Pose,
        /// What its heuristic aims at.
        pub target: Pose,
        /// The best end so far, its cost, how far it falls short, and the shortfall that no pose can beat.
        pub best: Pose,
        pub best_cost: u32,
        pub best_gap: u32,
        pub least_gap: u32,
        /// Whom it is for.
        pub unit: u32,
        /// Where the fixed units are that it has met, apart from foes on their way, and where those are.
        pub zones: Zones,
        pub foes: Zones,
        /// The vacant cells that a layout has yet to find.
        pub wanted: u32,
        /// The least weight when it began, which scales its heuristic.
        pub weight: u32,
        pub body: Body,
        pub job: JobByte,
        /// Whether the frontier overflowed, or a way opened behind it, so that running dry proves nothing.
        pub has_spilled: Flag,
        pub is_outdated: Flag,
        unused: [u8; 3],
    }

    pub struct Search(Front) for sizes, this {
        pub cells: [u16; sizes.pages.saturating_mul(PAGE)] as zeroed keeps pages(this.live(&this.touched)),
        /// The set of pages with any cell reached.
        pub touched: [u32; BitSet::len_for(sizes.pages)] as zeroed keeps nonzero(this.live(&this.touched)),
        buckets: [u32; BUCKETS as usize] as zeroed keeps nonzero(this.live(&this.buckets)),
        entries: [u64; sizes.frontier] keeps first(this.live(&this.entries).len().min(this.state.pool.touched as usize) as u32),
    }
}

impl<A: Access> Search<'_, A> {
    fn live<'t, T>(&self, table: &'t [T]) -> &'t [T] {
        if self.state.job == Job::None { &[] } else { table }
    }

    pub fn has_closed(&self, node: usize) -> bool {
        read(&self.cells, node) & CLOSED != 0
    }
}

impl Search<'_> {
    /// Clears it in time that follows what the latest search reached.
    pub fn wipe(&mut self) {
        pages(self.touched).for_each(|page| part_mut(self.cells, page.start, PAGE).fill(0));
        self.touched.fill(0);
        self.buckets.fill(0);
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn reach(&mut self, node: usize, pose: Pose, cost: u32, rank: u32) {
        let (rank, front) = (rank.max(self.state.rank), &mut *self.state);
        let Some(bucket) = self.buckets.get_mut((rank % BUCKETS) as usize) else { return };
        let entry = u64::from(*bucket) << LINK_SHIFT | u64::from((rank / BUCKETS) as u8) << 32 | u64::from(pose.bits());
        let Some(link) = Links { words: self.entries, pool: &mut front.pool }.put(entry) else {
            return front.has_spilled.set(true);
        };
        *bucket = link;
        put(self.cells, node, REACHED | cost as u16 & COST);
        BitSet::new(self.touched).insert(node / PAGE);
    }

    /// Closes the most promising pose and gives it with its cost, or `None` if none is left within the limit.
    ///
    /// `heuristic` must be consistent over ground of weight 1.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn close(&mut self, space: impl Space, heuristic: impl Fn(Pose) -> u32) -> Option<(Pose, u32)> {
        let front = &mut *self.state;
        while front.pool.taken > 0 && front.rank <= front.limit {
            let bucket = self.buckets.get_mut((front.rank % BUCKETS) as usize)?;
            let mut entries = Links { words: self.entries, pool: &mut front.pool };
            let Some(entry) = entries.take(*bucket) else {
                (*bucket, front.rank) = (core::mem::take(&mut front.later), front.rank.checked_add(1)?);
                continue;
            };
            *bucket = link_of(entry);
            let pose = Pose::from_bits(entry as u32);
            let cell = self.cells.get_mut(space.node(pose))?;
            if *cell & CLOSED != 0 {
            } else if (entry >> 32) as u8 == (front.rank / BUCKETS) as u8 {
                let cost = front.rank.saturating_sub(heuristic(pose) * front.weight);
                *cell = REACHED | CLOSED | cost as u16 & COST;
                return Some((pose, cost));
            } else {
                front.later = entries.put((u64::from(front.later) << LINK_SHIFT) + entry % (1 << LINK_SHIFT))?;
            }
        }
        None
    }

    /// Offers a way to a pose. `cost` is asked only if that is still open, and may bar the step.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn offer<S: Space>(&mut self, space: S, to: Pose, guess: impl Fn(Pose) -> u32, cost: impl Fn() -> Option<u32>) {
        let (node, cell) = (space.node(to), read(self.cells, space.node(to)));
        let is_better = |&cost: &u32| cell == 0 || rise(cell, cost as u16) < 0;
        if let Some(cost) = (cell & CLOSED == 0).then(cost).flatten().filter(is_better) {
            self.reach(node, to, cost, cost.saturating_add(guess(to) * self.state.weight));
        }
    }

    /// The step by which an outward search reached a closed pose: of equals, the one from nearest the origin.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn step_into(&self, space: impl Space, pose: Pose, bars: impl Fn(Pose, Port) -> bool) -> Option<(Pose, Port)> {
        let (body, here, mut best) = (self.state.body, read(self.cells, space.node(pose)), (u32::MAX, None));
        for (before, port) in space.neighbours(pose) {
            let cell = read(self.cells, space.node(before));
            if cell & CLOSED != 0 && rise(here, cell) < 0 && space.is_legal(before, port, body) {
                let excess = space.cost(before, port, body).saturating_add_signed(rise(here, cell)).min(255);
                let slant = 4095 - space.slant(before, port, self.state.origin).min(4095);
                let rank = u32::from(bars(before, port)) << 20 | excess << 12 | slant;
                best = if rank < best.0 { (rank, Some((before, port))) } else { best };
            }
        }
        best.1
    }
}
