//! Serving the units' requests, fairly and within the budget.

mod fields;
mod layout;
pub mod search;
mod seek;

pub use self::search::*;
use super::{base::*, floor::*, guidance::*, orders::*};

/// Steps walked along a way for one unit of work.
pub const CHEAP_STEPS: u32 = 6;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Attempt {
    /// Its request is closed, or else worth serving again.
    Over,
    /// The quick methods cannot guide it.
    Failed,
    /// It goes on in the next tick.
    Pending,
}

/// A unit that is to be guided, and the work that is left for that.
#[derive(Clone, Copy)]
pub struct Request {
    pub index: u32,
    pub left: u32,
    /// Whether a later tick would allow no more.
    pub is_full: bool,
    /// Whether a provisional route will do.
    pub is_hurried: bool,
}

/// A space's own quick ways of guiding one unit to its slot.
pub trait Router<S> {
    /// Begins or carries on the search for a unit, calling off any other. It ends in [`Guidance::accept`].
    fn guide(&mut self, floor: &mut Floor<'_, S>, guidance: &mut Guidance<'_>, request: Request) -> Attempt;
}

record! {
    pub struct Queue {
        /// Where the round of requests goes on.
        next: u32,
        /// The ticks in a row that have left a unit with no guidance.
        arrears: u32,
    }
}

pub struct Planner<'r, 'a, S, R> {
    pub floor: &'r mut Floor<'a, S>,
    pub guidance: &'r mut Guidance<'a>,
    pub slots: &'r mut Slots<'a>,
    pub search: &'r mut Search<'a>,
    pub queue: &'r mut Queue,
    pub router: &'r mut R,
    pub scratch: &'r mut [u64],
    pub sizes: &'r Sizes,
    /// The work at which it stops for this tick.
    pub limit: u32,
}

impl<'a, S: Space, R: Router<S>> Planner<'_, 'a, S, R> {
    fn orders(&mut self) -> Orders<'_, 'a, S> {
        Orders { floor: self.floor, guidance: self.guidance, slots: self.slots }
    }

    fn work_left(&self) -> u32 {
        self.limit.saturating_sub(self.floor.agenda.state.work)
    }

    fn requests(&self, is_urgent: bool) -> &[u32] {
        if is_urgent { self.guidance.routes.urgent } else { self.guidance.routes.askers }
    }

    /// Serves the units that have asked, in turn, and spends what is left on fields.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn plan(&mut self) {
        /// Once units have stood waiting for so many ticks in a row, they are given provisional routes.
        const HURRY_AFTER: u32 = 4;
        let debt = self.floor.agenda.state.debt.min(self.work_left());
        self.floor.agenda.state.debt -= debt;
        self.floor.charge(debt);
        let (share, is_hurried) = (self.work_left(), self.queue.arrears >= HURRY_AFTER);
        // In a hurry, those who wait are on their way sooner without a field.
        self.resume(share / if is_hurried && self.is_in_background() { 8 } else { 2 });
        let share = self.work_left();
        self.serve(true, share, is_hurried);
        self.serve(false, share, false);
        self.resume(self.work_left());
        if self.guidance.tolls.exist() {
            self.renew_tolled_fields();
        }
        self.queue.arrears = next_member(self.requests(true), 0).map_or(0, |_| self.queue.arrears.saturating_add(1));
    }

    /// Forgets the last search and starts one for a unit from `origin`, whose heuristic is `heuristic`.
    #[inline(never)]
    fn begin_search(&mut self, job: Job, who: (u32, Body), [origin, target]: [Pose; 2], heuristic: u32) {
        self.search.wipe();
        let (front, [weight, _]) = (&mut *self.search.state, self.floor.space.weights(who.1));
        *front = Zeroable::zeroed();
        (front.origin, front.target, front.best, (front.unit, front.body)) = (origin, target, origin, who);
        (front.rank, front.limit, front.best_gap, front.weight) = (heuristic * weight, u32::MAX, u32::MAX, weight);
        front.job.set(job);
        self.search.reach(self.floor.space.node(origin), origin, 0, heuristic * weight);
        self.floor.charge(4 + self.search.touched.len() as u32 / 64);
    }

    /// Whether the search is idle, or may be called off.
    fn is_in_background(&self) -> bool {
        self.search.state.job.get() as u8 <= Job::TolledField as u8
    }

    /// Goes once round one set of requests, as far as the work allows.
    fn serve(&mut self, is_urgent: bool, share: u32, is_hurried: bool) {
        let start = self.queue.next;
        for (from, to) in [(start, u32::MAX), (0, start)] {
            let mut next = from;
            while let Some(index) = next_member(self.requests(is_urgent), next).filter(|&index| index < to) {
                let (left, need) = (self.work_left(), self.floor.units[index].need.get());
                if left == 0 {
                    return;
                }
                let is_repeat = !is_urgent && is_member(self.requests(true), index as usize) && need >= Need::Search;
                if !is_repeat && self.attend(Request { index, left, is_full: left >= share / 2, is_hurried }) {
                    // The router keeps its place only if nobody else is served first.
                    (self.queue.next, self.limit) = (index, 0);
                    return;
                }
                // One request may lead to another, as a slot does to the way there.
                next = index + u32::from([need, Need::None, Need::Place].contains(&self.floor.units[index].need.get()));
                if self.work_left() == 0 {
                    self.queue.next = next;
                }
            }
        }
    }

    /// Tries the cheap methods first, and leaves the rest to the search. True if the router has yet to finish.
    fn attend(&mut self, request @ Request { index, .. }: Request) -> bool {
        let (space, Unit { at, slot, body, need, progress, .. }) = (self.floor.space, self.floor.units[index]);
        if progress.fuel == 0 || need == Need::Check && self.is_route_sound(index) {
            self.guidance.withdraw(index, &mut self.floor.units[index]);
        } else if need.get() < Need::Search {
            self.floor.charge(1);
            let attempt = match at == slot || space.fits(slot, body) {
                true if HAS_FAST && self.join_shared_field(index) => Attempt::Over,
                true => self.router.guide(self.floor, self.guidance, request),
                false => Attempt::Failed,
            };
            if attempt == Attempt::Failed {
                self.guidance.ask(index, &mut self.floor.units[index], Need::Search);
            }
            return attempt == Attempt::Pending;
        } else if self.is_in_background() {
            match need.get() {
                Need::Place if HAS_GROUPS => self.begin_layout(index),
                _ => self.begin_seeking(index),
            }
            // Most searches are short, and the next unit may need one too.
            self.resume(self.work_left() / 2);
        }
        false
    }

    /// Whether every step of a unit's route is still legal and no dearer.
    #[cfg_attr(target_os = "none", inline(never))]
    fn is_route_sound(&mut self, index: u32) -> bool {
        let (space, unit, mut steps) = (self.floor.space, &self.floor.units[index], 0);
        let [cheapest, dearest] = space.weights(unit.body);
        let is_legal = |(from, port)| space.is_legal(from, port, unit.body);
        let is_even = unit.guide == Guide::Route && cheapest == dearest;
        let is_sound = is_even && self.guidance.way(space, unit).inspect(|_| steps += 1).all(is_legal);
        self.floor.charge(1 + steps / CHEAP_STEPS);
        self.floor.units[index].is_spoilt.set(!is_sound);
        is_sound
    }

    /// Gives the search up to so much work.
    fn resume(&mut self, allowance: u32) {
        match self.search.state.job.get() {
            Job::None => {}
            Job::SharedField | Job::TolledField if HAS_FAST => self.spread_field(allowance),
            Job::Layout if HAS_GROUPS => self.lay_out(allowance),
            _ => self.seek(allowance),
        }
    }
}
