//! Noticing what has changed since the last tick, and waking the units that it concerns.

use super::guidance::{Run, STRAIGHT, distance};
use super::record::record;
use super::unit::{Guide, NOBODY, News, Task, Unit, flag, later, overlap};
use super::world::{World, is_member, next_member};
use crate::grid::{GridConfig, Map, Rect, Tile, Walker, Zone};
use crate::memory::BitSet;

/// A rough set of tiles in one word: which sixteenths of the map's columns they lie in, and of its rows.
pub(super) struct Bands;

impl Bands {
    pub fn of(grid: GridConfig, area: Rect) -> u32 {
        let span = |first: u16, end: u16, side: u16| {
            let band = |place: u16| (u32::from(place) * 16 / u32::from(side)).min(15);
            (2 << band(end.saturating_sub(1).max(first))) - (1 << band(first))
        };
        span(area.x, area.right(), grid.width) | span(area.y, area.bottom(), grid.height) << 16
    }

    #[inline]
    pub const fn meet(one: u32, other: u32) -> bool {
        one & other & 0xFFFF != 0 && (one & other) >> 16 != 0
    }
}

record! {
    /// What has changed and is yet to be acted on.
    pub(super) struct Changes {
        /// A rectangle round the edits, and the bands of those that opened ways and of those that closed them.
        area: Rect,
        eased: u32,
        hindered: u32,
        /// The bands in which a unit that others had to go round has left.
        pub vacated: u32,
        /// Those of verdicts that were out of date when they were reached. Unlike a change, this outdates no other.
        pub doubted: u32,
        /// Whether a group field was out of date as soon as it was swept.
        pub has_stale_field: u32,
        /// The tick that acted on the latest edit.
        pub edited_at: u32,
    }
}

impl Changes {
    /// Takes in the edits that `map` has had since `version`.
    pub fn read(&mut self, map: Map<'_>, version: Option<u64>) {
        let mut edit = |area: Rect, eased: bool, hindered: bool| {
            let bands = Bands::of(map.config(), area);
            self.area = if self.eased | self.hindered == 0 { area } else { self.area.union(area) };
            self.eased |= if eased { bands } else { 0 };
            self.hindered |= if hindered { bands } else { 0 };
        };
        match map.edits_since(version.unwrap_or(map.version())) {
            Some(edits) => edits.for_each(|change| edit(change.area, change.eased, change.hindered)),
            None => edit(map.config().bounds(), true, true),
        }
    }

    /// The bands in which a unit that was held up may no longer be, edits apart.
    pub const fn freed(&self) -> u32 {
        self.vacated | self.doubted
    }

    /// Whether a route no longer than the unit's could touch an edited tile.
    fn is_within_reach(&self, map: Map<'_>, unit: &Unit) -> bool {
        let zone = Zone::touching(self.area.grown(1), Walker { class: 0, size: unit.side() });
        let apart = |tile: Tile| distance(map, tile, zone.nearest(tile)) / STRAIGHT;
        apart(unit.at) + apart(unit.place) <= unit.route_length
    }
}

impl World<'_> {
    #[cfg_attr(target_os = "none", inline(never))]
    pub(super) fn notice_changes(&mut self, map: Map<'_>) {
        if self.cache.map_version != Some(map.version()) {
            self.restart_routing();
        }
        self.state.changes.read(map, self.cache.map_version.replace(map.version()));
        let changes = self.state.changes;
        let edited = changes.eased | changes.hindered;
        if edited | changes.freed() | changes.has_stale_field == 0 {
            return;
        }
        let edited_at = if edited != 0 { self.state.tick } else { changes.edited_at };
        self.state.changes = Changes { edited_at, ..bytemuck::Zeroable::zeroed() };
        self.disturb_knot(edited | changes.vacated);
        self.disturb_guidance(changes.eased != 0, changes.hindered != 0, changes.vacated != 0);
        self.for_each_in(|world| world.watchers, |world, index| world.alert(map, index, &changes));
        if edited | changes.has_stale_field != 0 {
            for place in 0..self.state.active as usize {
                self.doubt_guidance(map, self.active[place], &changes);
            }
        }
    }

    /// Has a unit's guidance found again if an edit may have broken or bettered it.
    fn doubt_guidance(&mut self, map: Map<'_>, index: u32, changes: &Changes) {
        let unit = self.unit(index);
        let is_stale = match unit.guide() {
            Guide::None => false,
            Guide::Group => !self.group_fields[unit.slot as usize].is_fresh(),
            Guide::Bits | Guide::Flow => changes.eased | changes.hindered != 0,
            Guide::Route if changes.eased != 0 && changes.is_within_reach(map, unit) => true,
            Guide::Route if Bands::meet(changes.hindered, unit.watch) && changes.is_within_reach(map, unit) => {
                return self.check_guidance(index);
            }
            Guide::Route => false,
        };
        if is_stale && !unit.is(flag::ASLEEP) {
            self.refresh_guidance(index);
        }
    }

    /// Tells a unit that waits for a change of one.
    fn alert(&mut self, map: Map<'_>, index: u32, changes: &Changes) {
        let unit = self.unit_mut(index);
        if !unit.is(flag::ASLEEP | flag::HEMMED_IN | flag::DETOUR | flag::CUT_OFF) {
            return BitSet::new(self.watchers).remove(index as usize);
        }
        let is_edited = Bands::meet(changes.eased | changes.hindered, unit.watch);
        let is_concerned = is_edited || Bands::meet(changes.freed(), unit.watch);
        let is_cut_off_anew = changes.eased != 0 || is_edited && overlap(changes.area, unit.body_at(unit.place));
        if unit.is(flag::CUT_OFF) && is_cut_off_anew {
            unit.flags |= flag::RECHECK;
            unit.news = if unit.news == News::Unreachable as u8 { News::None as u8 } else { unit.news };
            self.refresh_guidance(index);
        }
        let unit = self.unit(index);
        if !is_concerned {
        } else if unit.is(flag::HEMMED_IN) {
            let (place, traffic) = (unit.body_at(unit.place), self.traffic());
            match traffic.find_in(index, place, |other, _| traffic.is_fixed(index, other)) {
                Some(holder) => self.unit_mut(holder).flags |= flag::OBSTRUCTS,
                None if is_edited || unit.tries < Unit::WEARY => self.seek_detour(index),
                None => {}
            }
            self.wake(index);
        } else if unit.is(flag::ASLEEP) {
            // Pushing has failed here before, so if the same unit is in the way, only a search can help.
            let is_as_before = unit.blamed != NOBODY && self.first_on_way(map, index) == Some(unit.blamed);
            let is_tangled = is_as_before && !self.unit(unit.blamed).is(flag::STEPPING);
            if is_tangled && !is_edited && unit.tries >= Unit::WEARY {
                return;
            } else if is_edited || unit.guide() == Guide::None {
                self.refresh_guidance(index);
            }
            self.wake(index);
            let unit = self.unit_mut(index);
            unit.flags |= if is_tangled { flag::TANGLED } else { 0 };
            unit.tries = if is_edited { unit.tries.min(Unit::WARY) } else { unit.tries };
        } else if unit.is(flag::DETOUR) && unit.at != unit.place {
            self.refresh_guidance(index);
        }
    }

    /// Has a unit told of changes in the bands that it watches.
    pub(super) fn watch(&mut self, index: u32) {
        BitSet::new(self.watchers).insert(index as usize);
    }

    /// Lets those who had to go round a unit know that they may not have to.
    pub(super) fn announce_leaving(&mut self, index: u32) {
        let unit = self.unit(index);
        if unit.is(flag::OBSTRUCTS) {
            self.state.changes.vacated |= Bands::of(self.config.grid, unit.extent().grown(1));
            self.state.is_busy = 1;
        }
    }

    /// Stops a unit until `by` leaves, or something changes along its way or in `watch`.
    pub(super) fn fall_asleep(&mut self, index: u32, news: News, by: u32, mut watch: u32) {
        if by != NOBODY {
            self.unit_mut(by).flags |= flag::OBSTRUCTS;
            watch |= Bands::of(self.config.grid, self.unit(by).extent());
        }
        let unit = self.unit_mut(index);
        (unit.flags, unit.watch) = (unit.flags & !(flag::TANGLED | flag::INSISTS) | flag::ASLEEP, unit.watch | watch);
        (unit.aside, unit.yields_to) = (Run::EMPTY, NOBODY);
        self.watch(index);
        self.blame(index, news, by);
    }

    pub(super) fn wake(&mut self, index: u32) {
        if self.unit(index).is(flag::ASLEEP) {
            self.unit_mut(index).flags &= !flag::ASLEEP;
            // Sleepers could otherwise wake each other for ever, by pushing.
            let (hope, is_first_try) = (self.unit(index).hope, self.unit(index).tries <= 8);
            self.count_try(index, Unit::WARY);
            self.rouse(index);
            if !is_first_try {
                self.unit_mut(index).hope = later(hope, self.state.tick.wrapping_sub(1 << 24));
            }
        }
    }

    /// Lets one unit that gave up without proof push again, now that nobody else is moving. This goes on only while it
    /// leaves fewer stuck.
    #[inline(never)]
    pub(super) fn give_second_chance(&mut self) {
        const MOST_IN_VAIN: u16 = 6;
        let stuck = || {
            let watchers =
                core::iter::successors(next_member(self.watchers, 0), |&last| next_member(self.watchers, last + 1));
            watchers
                .filter(|&index| self.unit(index).is(flag::ASLEEP) && self.unit(index).told == News::OutOfRoom as u8)
        };
        let count = stuck().count() as u32;
        let lucky = stuck().nth((u32::from(self.state.next_chance) % count.max(1)) as usize);
        let state = &mut *self.state;
        if state.chances == 0 || count < state.fewest_stuck {
            (state.fewest_stuck, state.chances) = (count, 0);
        }
        let Some(index) = lucky.filter(|_| state.chances < MOST_IN_VAIN) else { return state.chances = 0 };
        (state.chances, state.next_chance) = (state.chances + 1, state.next_chance.wrapping_add(1));
        let unit = self.unit_mut(index);
        (unit.flags, unit.tries, unit.relapses) = (unit.flags & !flag::ASLEEP, 0, 0);
        self.rouse(index);
        self.request_guidance(index);
    }

    /// Reports that a unit is held up, unless it has said the same already or has no order to care about.
    pub(super) fn blame(&mut self, index: u32, news: News, by: u32) {
        let unit = self.unit_mut(index);
        let is_repeat = (unit.told, unit.blamed) == (news as u8, by);
        (unit.told, unit.blamed) = (news as u8, by);
        if !is_repeat && (unit.is(flag::OPEN) || unit.task() == Task::GoTo && !unit.is(flag::CHOSEN)) {
            self.tell(index, news);
        }
    }

    /// The first other unit in the next steps of a unit's way.
    pub(super) fn first_on_way(&self, map: Map<'_>, index: u32) -> Option<u32> {
        let (unit, traffic) = (self.unit(index), self.traffic());
        let mut steps = self.guides().way(map, unit).steps().take(64);
        steps.find_map(|(from, way)| traffic.find_in(index, self.config.claim(unit.side(), from, way), |_, _| true))
    }

    pub(super) fn has_asked_for_guidance(&self, index: u32) -> bool {
        is_member(self.unguided, index as usize) || is_member(self.outdated, index as usize)
    }
}
