//! The grid's quick ways of guiding a unit: a bit field, a direct line, or the finder's route over as many ticks as it takes.
//!
//! The finder's memory is in no checkpoint. Its search depends only on the query, the map and the work that it has been
//! granted, so after a restore it is done again. That is why an edit makes it start afresh.

mod bits;
mod line;

pub use self::bits::*;
use self::line::*;
use super::*;

/// A clearance map is a copy of the map in which a tile is floor if a large unit fits there. On it such units search by
/// jump points, as small ones do. Each follows from the real map, so no checkpoint holds it.
pub const MOST_CLEARANCES: usize = 8;

record! {
    /// The route that is being looked for.
    pub struct Errand {
        /// The work that has been paid for. The finder may be ahead by part of an expansion.
        granted: u64,
        from: Pose,
        to: Pose,
        /// One more than the unit's index, or zero.
        unit: u32,
        body: Body,
        /// Whether a route that is quick to find will do for now.
        is_provisional: Flag,
        restarts: u8,
        /// The body that each clearance map is for, in order of first appearance. A size of zero marks a free one.
        clearances: [Body; MOST_CLEARANCES],
    }
}

/// What can be worked out again, so that no checkpoint holds it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Memo {
    /// The map's stamp when its edits were last read.
    pub stamp: Option<Stamp>,
    /// The class whose tiles are laid out for floods, and its least weight; and the rows that have been edited since.
    ground: Option<[u8; 2]>,
    stale_rows: [u16; 2],
    finder: [Option<FinderState>; HAS_FAST as usize],
    /// For each clearance map whose memory holds a grid, the real map's stamp that it shows.
    pub copies: [Option<Stamp>; if HAS_FAST { MOST_CLEARANCES } else { 0 }],
}

pub struct GridRouter<'a> {
    pub config: &'a CrowdConfig,
    pub errand: &'a mut Errand,
    pub memo: &'a mut Memo,
    flood: &'a mut [u64],
    finder: &'a mut [u64],
    clearances: &'a mut [u64],
}

/// The words for floods, the finder and the clearance maps.
pub const fn router_words(config: &CrowdConfig) -> [usize; 3] {
    let finder = if let Some(finder) = config.finder() { finder.words() } else { 0 };
    [if config.bit_fields() > 0 { flood_words(config.grid) } else { 0 }, finder, config.clearance_words()]
}

type Floor<'a, 'm> = crate::crowd::floor::Floor<'a, OnGrid<'m>>;

impl<'m> Router<OnGrid<'m>> for GridRouter<'_> {
    fn guide(&mut self, floor: &mut Floor<'_, 'm>, guidance: &mut Guidance<'_>, request: Request) -> Attempt {
        let (space, errand, Request { index, left, is_hurried, .. }) = (floor.space, &*self.errand, request);
        let Unit { at, slot, body, .. } = floor.units[index];
        let is_provisional = is_hurried && self.may_hurry(floor, guidance, index);
        let is_under_way = HAS_FAST && (errand.unit, errand.to, errand.body) == (index + 1, slot, body);
        if is_under_way && (errand.is_provisional.get() || !is_provisional) {
            return self.resume(floor, guidance, index, left);
        } else if !is_provisional && let Some(attempt) = self.flood(floor, guidance, request) {
            return attempt;
        }
        let mut ruler = Ruler { space, body, looked_at: 0 };
        let is_direct = HAS_FAST && (at == slot || ruler.is_direct(at, slot));
        floor.charge(ruler.looked_at / CHEAP_STEPS);
        if is_direct {
            adopt_turns(floor, guidance, index, &[at.tile(), slot.tile()], 0);
            return Attempt::Over;
        } else if self.config.finder().is_none() {
            return Attempt::Failed;
        }
        *self.errand = Errand { granted: 0, from: at, to: slot, unit: index + 1, body, restarts: 0, ..*self.errand };
        self.errand.is_provisional.set(is_provisional);
        self.resume(floor, guidance, index, left)
    }
}

impl<'a> GridRouter<'a> {
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn new(config: &'a CrowdConfig, errand: &'a mut Errand, memo: &'a mut Memo, block: &mut CarverMut<'a>) -> Self {
        let [flood, finder, clearances] = router_words(config);
        let (flood, finder, clearances) = (block.take(flood), block.take(finder), block.take(clearances));
        Self { config, errand, memo, flood, finder, clearances }
    }

    /// Takes in the edits that the map has had since the last tick.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn notice_edits(&mut self, space: OnGrid<'_>) -> Changes {
        self.update_clearances(space.map);
        let (mut changes, now) = (Changes::default(), space.map.stamp());
        let Some(stamp) = self.memo.stamp.replace(now).filter(|&stamp| stamp != now) else { return changes };
        let mut take_in = |Edit { area, eased, hindered }| {
            let is_first = changes.eased | changes.hindered == 0;
            changes.area = area_of(if is_first { area } else { rect_of(changes.area).union(area) });
            changes.eased |= if eased { space.zones(area) } else { 0 };
            changes.hindered |= if hindered { space.zones(area) } else { 0 };
        };
        match space.map.edits_after(stamp) {
            Some(edits) => edits.for_each(take_in),
            None => take_in(Edit { area: self.config.grid.bounds(), eased: true, hindered: true }),
        }
        let ([first, end], area) = (self.memo.stale_rows, rect_of(changes.area));
        self.memo.stale_rows = [first.min(area.y), end.max(area.bottom())];
        (self.errand.granted, self.errand.restarts) = (0, self.errand.restarts.saturating_add(1));
        changes
    }

    /// The copy on which a large body can search from `pose`.
    fn clearance_at(&self, space: OnGrid<'_>, pose: Pose, body: Body) -> Option<usize> {
        self.errand.clearances.iter().position(|&other| other == body).filter(|_| HAS_FAST && space.fits(pose, body))
    }

    /// Brings each copy up to date, in time that follows the edits. A new one reads the whole map.
    pub fn update_clearances(&mut self, map: Map<'_>) {
        let config = self.config.clearance_grid();
        let bodies = self.errand.clearances.iter().take_while(|body| HAS_FAST && body.size > 0);
        for (slot, (shown, body)) in self.memo.copies.iter_mut().zip(bodies).enumerate() {
            let stamp = shown.replace(map.stamp());
            let block = self.clearances.get_mut(slot * config.words()..).unwrap_or_default();
            let open = if stamp.is_some() { Grid::attach } else { Grid::new_in };
            let Some(Ok(mut grid)) = (stamp != Some(map.stamp())).then(|| open(config, block)) else { continue };
            let mut copy = |area| grid.copy_clearance(map, body.walker(), area);
            match stamp.and_then(|stamp| map.edits_after(stamp)) {
                Some(edits) => edits.for_each(|edit| copy(edit.area.grown(u16::from(body.size) - 1))),
                None => copy(config.bounds()),
            }
        }
    }

    /// Whether a unit can make do with a route by jump points for now. A fleet never overlooks terrain.
    fn may_hurry(&self, floor: &Floor<'_, '_>, guidance: &Guidance<'_>, index: u32) -> bool {
        let (map, unit) = (floor.space.map, &floor.units[index]);
        let has_clearance = || self.clearance_at(floor.space, unit.at, unit.body).is_some();
        let can_jump = unit.body.is_small() && map.config().can_jump() || has_clearance();
        // Pieces of a provisional and of a cheapest route, taken in turn, might lead to and fro for ever.
        let spare = guidance.routes.pieces.len().saturating_sub(guidance.routes.state.pool.taken as usize);
        let has_room = spare * Run::MAX_LEN >= usize::from(map.width() + map.height());
        let is_allowed = map.is_uniform(unit.body.class) || !self.config.is_fleet();
        can_jump && has_room && is_allowed && self.config.finder().is_some()
    }

    /// Searches on for so much `work`, and gives the unit its route if that is enough.
    fn resume(&mut self, floor: &mut Floor<'_, '_>, guidance: &mut Guidance<'_>, index: u32, work: u32) -> Attempt {
        if self.errand.granted == 0 {
            (self.errand.from, self.memo.finder) = (floor.units[index].at, [None; _]);
        }
        let (errand, map) = (*self.errand, floor.space.map);
        let finder = self.search_until(floor.space, errand.granted + u64::from(work));
        if finder.is_some_and(|finder| finder.status() == Status::InProgress) {
            self.errand.granted += u64::from(work);
            floor.charge(work);
            return Attempt::Pending;
        }
        self.errand.unit = 0;
        floor.charge(finder.map_or(0, |finder| finder.work().saturating_sub(errand.granted)) as u32);
        let Some(finder) = finder.filter(|finder| finder.status() == Status::Found) else { return Attempt::Failed };
        let path = finder.path(self.finder);
        let cost = (path.cost() * u64::from(STEP)).checked_div(map.rules().straight().into()).unwrap_or(0);
        adopt_turns(floor, guidance, index, path.turns(), cost.min(u32::MAX.into()) as u32);
        if errand.is_provisional.get() {
            guidance.ask(index, &mut floor.units[index], Need::Way);
        }
        Attempt::Over
    }

    /// The finder, once its work in all has reached `granted` or it has ended.
    fn search_until(&mut self, space: OnGrid<'_>, granted: u64) -> Option<FinderState> {
        /// After so many edits have cut a search short, the planner's own takes over: it is slower, but minds no edit.
        const MOST_RESTARTS: u8 = 3;
        let (errand, is_provisional) = (*self.errand, self.errand.is_provisional.get());
        let may_copy = is_provisional || space.map.is_uniform(errand.body.class);
        let slot = self.clearance_at(space, errand.from, errand.body).filter(|_| may_copy);
        let grid = self.config.clearance_grid();
        let copy = slot.and_then(|slot| Grid::attach(grid, self.clearances.get(slot * grid.words()..)?).ok());
        let map = copy.as_ref().map_or(space.map, Grid::map);
        let walker = if copy.is_some() { Walker::DEFAULT } else { errand.body.walker() };
        let kept = self.memo.finder.first_mut().filter(|_| errand.restarts <= MOST_RESTARTS)?;
        if kept.is_none() {
            let mut finder = FinderState::new(self.config.finder()?);
            finder.begin(map, Query::new(errand.from.tile(), errand.to.tile()).with_walker(walker)).ok()?;
            *kept = Some(finder);
        }
        let finder = kept.as_mut()?;
        let budget = granted.saturating_sub(finder.work());
        if is_provisional && walker.size == 1 {
            finder.resume_hastily(self.finder, map, budget);
        } else {
            finder.resume(self.finder, map, budget);
        }
        Some(*finder)
    }
}

/// Sets a copy aside for a large body, if it has none and one is free.
pub fn reserve_clearance(errand: &mut Errand, config: &CrowdConfig, body: Body) {
    let mut bodies = errand.clearances.iter_mut().take(if body.is_small() { 0 } else { config.clearances() });
    if let Some(kept) = bodies.find(|kept| kept.size == 0 || **kept == body) {
        *kept = body;
    }
}

/// Makes a path a unit's route. Its request stands if it has left the path's start, and has no plain way onto it.
fn adopt_turns(floor: &mut Floor<'_, '_>, guidance: &mut Guidance<'_>, index: u32, turns: &[Tile], cost: u32) {
    let (space, Unit { at, body, .. }, lane) = (floor.space, floor.units[index], Lane::of(floor, index));
    let ruler = Ruler { space, body, looked_at: 0 };
    let mut draft = Draft { pool: guidance.pool(), ruler, route: Run::EMPTY, length: 0 };
    draft.push_turns(turns, lane);
    let is_joined = turns.first().is_some_and(|&start| start == at.tile() || draft.join(Pose::of(start), at).is_some());
    let Draft { mut route, length, ruler, .. } = draft;
    floor.charge(ruler.looked_at / CHEAP_STEPS);
    if is_joined {
        let bounds = turns.iter().fold(space.footprint(at, body), |bounds, &turn| bounds.union(Rect::square(turn, 1)));
        let zones = space.zones(bounds.grown(u16::from(body.side()) + lane.map_or(0, |lane| lane.width)));
        guidance.adopt(floor, index, Route { steps: route, length, cost, zones });
    } else {
        guidance.pool().clear_route(&mut route);
        guidance.discard(&mut floor.units[index]);
    }
}
