//! Handing out guidance, fairly and within the budget.

use super::bits::{Flooded, Packing, bit_field_words, flood, pack, to_blocks};
use super::field::Sharing;
use super::line::is_direct;
use super::router::{CHEAP_STEPS, Demand};
use super::seek::Purpose;
use super::sweep::Sweeper;
use super::{Links, Run};
use crate::crowd::record::record;
use crate::crowd::unit::{Guide, NOBODY, News, Task, Unit, flag};
use crate::crowd::world::{World, is_member, next_member};
use crate::grid::{Direction, HAS_FAST, Map};
use crate::memory::BitSet;

/// A smaller group is guided sooner by a route each than by one field.
const FIELD_SHARERS: u32 = 8;

/// Once units have stood waiting for so many ticks in a row, they are given stopgaps.
const HURRY_AFTER: u32 = 4;

record! {
    /// How far planning is behind.
    pub struct Arrears {
        /// Work that could not be cut short and did not fit in its tick. Planning waits until it is paid off.
        debt: u32,
        /// The ticks in a row that have left a unit with no guidance.
        ticks: u32,
    }
}

impl Unit {
    /// Whether only the sweep can guide it.
    pub(super) const fn needs_sweep(&self) -> bool {
        self.is(flag::SEEKING | flag::DETOUR | flag::RECHECK | flag::NEEDS_SWEEP)
    }
}

/// How one attempt at guiding a unit went.
enum Attempt {
    Guided,
    /// This method cannot guide it.
    Failed,
    /// It waits for the sweep.
    Later,
    /// The router has taken it on.
    Routing,
    /// It goes first on the next tick.
    OutOfBudget,
}

/// The work that an attempt may do.
#[derive(Clone, Copy)]
struct Allowance {
    left: u32,
    /// Whether a later tick would allow no more.
    is_full: bool,
}

impl Allowance {
    const fn spent(self) -> Attempt {
        if self.is_full { Attempt::Failed } else { Attempt::OutOfBudget }
    }
}

impl World<'_> {
    #[inline]
    pub fn route_pool(&mut self) -> Links<'_> {
        Links { words: self.routes, stock: &mut self.state.routes }
    }

    /// The pool of routes, and a unit's plan in it.
    #[inline]
    pub fn plan_of(&mut self, index: u32) -> (Links<'_>, &mut Run) {
        (Links { words: self.routes, stock: &mut self.state.routes }, &mut self.units[index as usize].plan)
    }

    pub(super) fn sweeper(&mut self) -> Sweeper<'_> {
        Sweeper { sweep: &mut self.state.sweep, cells: self.sweep_cells, frontier: self.sweep_frontier }
    }

    /// Leaves a unit with no guidance.
    pub fn drop_guidance(&mut self, index: u32) {
        let (mut pool, plan) = self.plan_of(index);
        pool.clear_route(plan);
        let unit = &self.units[index as usize];
        match unit.guide() {
            Guide::Bits | Guide::Flow => {
                _ = Links { words: self.bit_owners, stock: &mut self.state.bit_fields }.take(unit.slot + 1)
            }
            Guide::Group => self.group_fields[unit.slot as usize].users -= 1,
            Guide::None | Guide::Route => {}
        }
        self.unit_mut(index).guide = Guide::None as u8;
    }

    /// Forgets a unit's guidance and all that it has asked for, since it now goes somewhere else.
    pub fn reset_guidance(&mut self, index: u32) {
        self.drop_guidance(index);
        self.forget_requests(index);
    }

    pub fn forget_requests(&mut self, index: u32) {
        self.stop_seeking(index);
        self.withdraw_request(index);
        self.unit_mut(index).flags &=
            !(flag::DETOUR | flag::HEMMED_IN | flag::NEEDS_SWEEP | flag::STRAYED | flag::SUSPECT);
    }

    pub(super) fn withdraw_request(&mut self, index: u32) {
        BitSet::new(self.unguided).remove(index as usize);
        BitSet::new(self.outdated).remove(index as usize);
    }

    /// Asks for guidance that the unit cannot go on without.
    pub fn request_guidance(&mut self, index: u32) {
        BitSet::new(self.unguided).insert(index as usize);
        self.unit_mut(index).flags &= !flag::SUSPECT;
    }

    /// Asks for new guidance when there is time.
    pub fn refresh_guidance(&mut self, index: u32) {
        BitSet::new(self.outdated).insert(index as usize);
        self.unit_mut(index).flags &= !flag::SUSPECT;
        self.state.is_busy = 1;
    }

    /// The same, but only if its route turns out to be broken.
    pub fn check_guidance(&mut self, index: u32) {
        if !self.has_asked_for_guidance(index) {
            self.refresh_guidance(index);
            self.unit_mut(index).flags |= flag::SUSPECT;
        }
    }

    /// Asks for a way round the units that will not make way.
    pub fn seek_detour(&mut self, index: u32) {
        self.unit_mut(index).flags |= flag::DETOUR;
        self.watch(index);
        self.request_guidance(index);
    }

    /// Whether every step of a unit's route is still legal and no dearer.
    fn is_route_sound(&mut self, map: Map<'_>, index: u32) -> bool {
        let (unit, mut steps) = (self.unit(index), 0);
        let is_legal = |(from, direction): (_, Direction)| map.moves(from, unit.walker()) & direction.bit() != 0;
        let is_sound =
            map.is_uniform(unit.class) && self.guides().way(map, unit).steps().inspect(|_| steps += 1).all(is_legal);
        self.spend(1 + steps / CHEAP_STEPS);
        is_sound
    }

    /// The set of units that have no guidance, or else of those whose guidance is out of date.
    pub(super) fn requests(&self, is_urgent: bool) -> &[u32] {
        if is_urgent { self.unguided } else { self.outdated }
    }

    /// Whether any unit waits for guidance.
    pub fn is_planning(&self) -> bool {
        self.is_sweeping() || self.unguided.iter().chain(&*self.outdated).any(|&bits| bits != 0)
    }

    pub(super) fn is_sweeping(&self) -> bool {
        self.state.sweep.purpose != Purpose::None as u8
    }

    /// Charges for work that has been done. What this tick cannot afford, later ones pay.
    pub(super) fn spend(&mut self, work: u64) {
        let paid = work.min(self.work_left().into());
        self.charge(paid);
        self.state.arrears.debt = self.state.arrears.debt.saturating_add((work - paid).try_into().unwrap_or(u32::MAX));
    }

    fn work_until(&self, limit: u32) -> u32 {
        limit.saturating_sub(self.state.work)
    }

    /// Serves the units that have asked, in turn, using up to `share` of the budget.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn plan(&mut self, map: Map<'_>, share: u32) {
        let (limit, Arrears { debt, ticks }) = (self.state.work.saturating_add(share), self.state.arrears);
        self.update_clearances(map);
        self.state.arrears.debt = debt.saturating_sub(share);
        self.charge(debt.min(share).into());
        if ticks == HURRY_AFTER && !self.config.is_fleet() {
            self.interrupt_routing();
        }
        // In a hurry, those who wait for a field are on their way sooner without it.
        let is_field_late = ticks >= HURRY_AFTER && self.state.sweep.purpose == Purpose::Field as u8;
        self.resume_sweep(map, self.work_until(limit) / if is_field_late { 8 } else { 2 });
        let fresh = self.state.work;
        self.resume_routing(map, self.work_until(limit));
        while !self.is_routing() && self.serve_requests(map, fresh, limit) && self.is_sweeping() {
            self.resume_sweep(map, self.work_until(limit));
            if self.state.work >= limit {
                break;
            }
        }
        self.state.arrears.ticks = next_member(self.unguided, 0).map_or(0, |_| ticks.saturating_add(1));
    }

    /// Goes once round the requests. False if the work reached `limit` first.
    fn serve_requests(&mut self, map: Map<'_>, fresh: u32, limit: u32) -> bool {
        let start = self.state.next_to_guide;
        for (is_urgent, from, to) in
            [(true, start, u32::MAX), (true, 0, start), (false, start, u32::MAX), (false, 0, start)]
        {
            let mut next = from;
            while let Some(index) = next_member(self.requests(is_urgent), next).filter(|&index| index < to) {
                next = index + 1;
                let (left, was_sweeping) = (self.work_until(limit), self.is_sweeping());
                let allowance = Allowance { left, is_full: left >= (limit.saturating_sub(fresh)) / 2 };
                match if left == 0 { Attempt::OutOfBudget } else { self.guide(map, index, allowance) } {
                    Attempt::OutOfBudget => {
                        self.state.next_to_guide = index;
                        return false;
                    }
                    Attempt::Routing => {
                        self.resume_routing(map, self.work_until(limit));
                        if self.is_routing() {
                            self.state.next_to_guide = next;
                            return false;
                        }
                        next -= u32::from(self.unit(index).needs_sweep());
                    }
                    Attempt::Later if !was_sweeping => {
                        self.state.next_to_guide = next;
                        // Most sweeps are short, and the next unit may need one too.
                        self.resume_sweep(map, self.work_until(limit) / 2);
                        next -= u32::from(!self.is_sweeping());
                    }
                    _ => {}
                }
            }
        }
        true
    }

    /// Tries the cheap methods first, and leaves the rest to the sweep.
    fn guide(&mut self, map: Map<'_>, index: u32, allowance: Allowance) -> Attempt {
        if self.unit(index).is(flag::SUSPECT) && self.is_route_sound(map, index) {
            self.conclude_guidance(index);
            return Attempt::Guided;
        }
        self.unit_mut(index).flags &= !flag::SUSPECT;
        let unit = self.unit(index);
        if !unit.needs_sweep() && (unit.at == unit.place || map.fits(unit.place, unit.walker())) {
            let is_hurried = self.is_hurried(map, index);
            self.spend(1);
            let by_field = match self.guide_by_group(map, index) {
                Attempt::Failed if self.suits_bits(map, index) && is_hurried => Attempt::Later,
                Attempt::Failed if self.suits_bits(map, index) => self.guide_by_bits(map, index, allowance),
                attempt => attempt,
            };
            let attempt = match by_field {
                Attempt::Later | Attempt::Failed if is_hurried => self.guide_by_route(map, index, Demand::Stopgap),
                Attempt::Failed => self.guide_by_route(map, index, Demand::Best),
                Attempt::Guided => {
                    self.conclude_guidance(index);
                    Attempt::Guided
                }
                attempt => attempt,
            };
            if !matches!(attempt, Attempt::Failed) {
                return attempt;
            }
        }
        self.unit_mut(index).flags |= flag::NEEDS_SWEEP;
        if !self.is_sweeping() {
            self.begin_seeking(map, index);
        }
        Attempt::Later
    }

    /// Whether a unit is to make do with a route by jump points for now. A fleet never overlooks terrain.
    fn is_hurried(&self, map: Map<'_>, index: u32) -> bool {
        let unit = self.unit(index);
        let can_jump = unit.size == 1 && map.config().can_jump() && self.config.finder().is_some()
            || self.clearance_at(map, unit.at, unit.walker()).is_some();
        // Pieces of a stopgap and of a cheapest route, taken in turn, might lead to and fro for ever.
        let spare_steps = (self.routes.len() - self.state.routes.taken as usize) * Run::MAX_LEN;
        HAS_FAST
            && self.state.arrears.ticks >= HURRY_AFTER
            && spare_steps >= usize::from(map.width() + map.height())
            && is_member(self.unguided, index as usize)
            && can_jump
            && (map.is_uniform(unit.class) || !self.config.is_fleet())
    }

    /// Closes the request of a unit that now has a way to its place.
    pub(super) fn conclude_guidance(&mut self, index: u32) {
        let unit = self.unit(index);
        if unit.guide() == Guide::None && unit.at != unit.place {
            // A verdict has let it keep a place that it has no way to yet.
            self.unit_mut(index).flags &= !flag::NEEDS_SWEEP;
            return self.request_guidance(index);
        }
        self.withdraw_request(index);
        self.enlist(index);
        if self.unit(index).is(flag::HEMMED_IN | flag::RECHECK) || self.unit(index).at == self.unit(index).place {
            self.wake(index);
        }
        let (has_guards, unit) = (self.state.has_guards != 0, self.unit_mut(index));
        unit.flags &= !(flag::NEEDS_SWEEP | flag::STRAYED | flag::SUSPECT | flag::HEMMED_IN);
        unit.noticed = NOBODY;
        unit.flags |= if has_guards && !unit.is(flag::DETOUR) { flag::UNCHECKED } else { 0 };
        // A follower need not get to where its leader stands. Its review tells whether it falls short.
        let is_cut_off = unit.is(flag::CUT_OFF) && unit.task() != Task::Follow;
        if is_cut_off && !unit.is(flag::TOLD_UNREACHABLE | flag::RECHECK) {
            self.tell(index, News::Unreachable);
        }
    }

    fn guide_by_group(&mut self, map: Map<'_>, index: u32) -> Attempt {
        let unit = self.unit(index);
        let is_bound_for_goal = unit.task() == Task::GoTo && unit.is(flag::OPEN) && !unit.is(flag::CHOSEN);
        if !is_bound_for_goal || unit.at == unit.place || self.sharers(unit.goal) < FIELD_SHARERS {
            return Attempt::Failed;
        }
        match self.share_field(map, index) {
            Sharing::Joined => Attempt::Guided,
            Sharing::Waiting => Attempt::Later,
            Sharing::Declined => Attempt::Failed,
        }
    }

    /// How many bit fields there can be at once.
    #[inline]
    pub fn room_for_fields(&self) -> usize {
        match self.packing.last().filter(|_| HAS_FAST) {
            Some(&words) => self.bit_owners.len().min(self.bit_fields.len() / words.max(1) as usize),
            None => self.bit_owners.len(),
        }
    }

    /// Fields have grown longer, so every unit that has one needs another.
    fn forget_bit_fields(&mut self) {
        for index in 0..self.state.slots_used {
            let unit = *self.unit(index);
            if unit.is(flag::ALIVE) && matches!(unit.guide(), Guide::Bits | Guide::Flow) {
                self.drop_guidance(index);
                if unit.is_bound() {
                    self.request_guidance(index);
                }
            }
        }
        self.state.bit_fields = bytemuck::Zeroable::zeroed();
    }

    fn suits_bits(&self, map: Map<'_>, index: u32) -> bool {
        let unit = self.unit(index);
        let has_room = matches!(unit.guide(), Guide::Bits | Guide::Flow)
            || (self.state.bit_fields.taken as usize) < self.room_for_fields();
        let is_suited = unit.size == 1 && unit.is(flag::OPEN) && !unit.is(flag::CHOSEN) && unit.task() == Task::GoTo;
        has_room && is_suited && map.is_uniform(unit.class) && map.fits(unit.place, unit.walker())
    }

    #[cfg_attr(target_os = "none", inline(never))]
    fn guide_by_bits(&mut self, map: Map<'_>, index: u32, allowance: Allowance) -> Attempt {
        let (unit, grid) = (*self.unit(index), self.config.grid);
        // A flood that is cut short is wasted, and one across open ground visits each block 15 times.
        let most_visits = u64::from(allowance.left) * CHEAP_STEPS;
        if most_visits < 16 * bit_field_words(grid) as u64 {
            return allowance.spent();
        }
        if self.cache.open_class.replace(unit.class) != Some(unit.class) {
            to_blocks(grid, map.open_rows(unit.class), self.open_blocks);
            if pack(grid, self.open_blocks, self.packing) {
                self.forget_bit_fields();
            }
        }
        self.drop_guidance(index);
        let mut slots = Links { words: self.bit_owners, stock: &mut self.state.bit_fields };
        let Some(slot) = slots.put(u64::from(index) + 1).map(|link| link - 1) else { return Attempt::Failed };
        self.offer_flow(slot);
        let packing = Packing(self.packing);
        let words = packing.words(grid);
        let field = &mut self.bit_fields[slot as usize * words..][..words];
        let Flooded { visits, reached, headroom } =
            flood(grid, (self.open_blocks, packing), [unit.at, unit.place], field, self.scratch, most_visits);
        self.spend(visits / CHEAP_STEPS);
        let unit = self.unit_mut(index);
        (unit.guide, unit.slot, unit.watch, unit.route_length) = (Guide::Bits as u8, slot, u32::MAX, headroom);
        if reached == Some(true) {
            return Attempt::Guided;
        }
        self.drop_guidance(index);
        if reached.is_none() { allowance.spent() } else { Attempt::Failed }
    }

    #[cfg_attr(target_os = "none", inline(never))]
    fn guide_by_route(&mut self, map: Map<'_>, index: u32, demand: Demand) -> Attempt {
        let (unit, mut looked_at) = (*self.unit(index), 0);
        let is_direct = unit.at == unit.place || is_direct(map, unit.walker(), unit.at, unit.place, &mut looked_at);
        self.spend(u64::from(looked_at) / CHEAP_STEPS);
        if is_direct {
            self.adopt_turns(map, index, &[unit.at, unit.place], 0);
            self.conclude_guidance(index);
            if demand == Demand::Stopgap {
                self.refresh_guidance(index);
            }
            Attempt::Guided
        } else if self.config.finder().is_some() {
            self.begin_routing(index, demand);
            Attempt::Routing
        } else {
            Attempt::Failed
        }
    }
}
