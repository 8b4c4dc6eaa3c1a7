//! Congestion costs: a toll on each step, which rises with the queues and the oncoming units there.
//!
//! Tolls fade, so they tell of the last sixty ticks or so. Units shun steps against the flow, which strengthens the flow,
//! until aisles and doors are used one way. The idea of pricing contraflow is that of Chen, Harabor, Li and Stuckey's
//! Guided PIBT ("Traffic Flow Optimisation for Lifelong Multi-Agent Path Finding").

use super::*;

/// What one event adds to a toll, in 256ths of a unit of cost: a tick of standing on the node, a step onto it, a step the
/// other way, and a plan to take one.
const STANDING: u16 = 85;
const PASSING: u16 = 43;
const ONCOMING: u16 = 256;
pub const INTENDED: u16 = 500;

pub const MAX_TOLL: u32 = 120;

tables! {
    /// Its state is the toll of a step against its lane, which suggests a direction until traffic says otherwise.
    pub struct Tolls(u64) for sizes, this if HAS_FAST {
        /// The set of pages that have any toll.
        live: [u32; if sizes.has_tolls { BitSet::len_for(sizes.pages) } else { 0 }] as zeroed keeps nonzero(&this.live),
        /// For each node, the toll for entering it by each side.
        sides: [[u16; 4]; if sizes.has_tolls { sizes.pages.saturating_mul(PAGE) } else { 0 }] as zeroed keeps pages(&this.live),
    }
}

impl<A: Access> Tolls<'_, A> {
    pub fn exist(&self) -> bool {
        HAS_FAST && !self.sides.is_empty()
    }

    pub fn congestion(&self, space: impl Space, node: usize, port: Port) -> u32 {
        u32::from(read(&read(&self.sides, node), space.entrance(port)) >> 8)
    }

    /// The whole toll of a step onto `to`, which is `node`.
    pub fn of(&self, space: impl Space, to: Pose, node: usize, port: Port) -> u32 {
        let lane = if space.is_against_lane(to, port) { *self.state as u32 } else { 0 };
        (self.congestion(space, node, port) + lane).min(MAX_TOLL)
    }
}

impl Tolls<'_> {
    /// Clears them in time that follows what they hold.
    pub fn wipe(&mut self) {
        pages(self.live).for_each(|page| part_mut(self.sides, page.start, PAGE).fill([0; 4]));
        self.live.fill(0);
    }

    fn add(&mut self, node: usize, amounts: [u16; 4]) {
        BitSet::new(self.live).insert(node / PAGE);
        let tolls = self.sides.get_mut(node).into_iter().flatten();
        tolls.zip(amounts).for_each(|(toll, amount)| *toll = toll.saturating_add(amount));
    }

    /// Counts a step against those who would take it the other way.
    pub fn oppose(&mut self, space: impl Space, from: Pose, port: Port, amount: u16) {
        if let Some(back) = space.port_to(space.step(from, port), from) {
            let amounts = core::array::from_fn(|side| if side == space.entrance(back) { amount } else { 0 });
            self.add(space.node(from), amounts);
        }
    }

    /// Adds this tick's steps and waits, and fades all tolls every so often.
    pub fn survey<S: Space>(&mut self, floor: &Floor<'_, S>) {
        /// Every so many ticks, a toll loses that fraction of itself.
        const FADING: u16 = 8;
        let (space, tick, mut next) = (floor.space, floor.tick(), 0);
        for unit in floor.agenda.listed().iter().map(|&index| &floor.units[index]) {
            if unit.is_stepping() && unit.start == tick {
                self.add(space.node(unit.at), [PASSING; 4]);
                self.oppose(space, unit.from, unit.port, ONCOMING);
            } else if !unit.is_stepping() && unit.is_bound() {
                self.add(space.node(unit.at), [STANDING; 4]);
            }
        }
        while let Some(page) = next_member(self.live, next).filter(|_| tick.is_multiple_of(FADING.into())) {
            let tolls = part_mut(self.sides, page as usize * PAGE, PAGE).as_flattened_mut();
            tolls.iter_mut().for_each(|toll| *toll -= toll.div_ceil(FADING));
            if tolls.iter().fold(0, |any, toll| any | toll) == 0 {
                BitSet::new(self.live).remove(page as usize);
            }
            next = page + 1;
        }
    }
}
