//! Noticing what has changed since the last tick, and waking the units that it concerns.

use super::*;

/// The edits of the space since the last tick.
#[derive(Clone, Copy, Default)]
pub struct Changes {
    /// Round all the cells that have changed.
    pub area: Area,
    /// Where ways have opened or got cheaper, and where they have closed or got dearer.
    pub eased: Zones,
    pub hindered: Zones,
}

fn touches(space: impl Space, changes: &Changes, body: Body, covers: &dyn Fn(usize) -> bool) -> bool {
    /// A larger edit is taken to touch every field.
    const MOST_POSES_COMPARED: usize = 1024;
    let mut poses = space.area(space.beside(changes.area, body)).cells().enumerate();
    poses.any(|(count, pose)| count >= MOST_POSES_COMPARED || covers(space.node(pose)))
}

impl<S: Space> Engine<'_, S> {
    #[cfg_attr(target_os = "none", inline(never))]
    pub(super) fn notice(&mut self, changes: &Changes) {
        let (space, tick, edited) = (self.floor.space, self.floor.tick(), changes.eased | changes.hindered);
        let vacated = core::mem::take(&mut self.floor.agenda.state.vacated);
        if edited | vacated == 0 {
            return;
        }
        let near_edit = space.area(space.beside(changes.area, Body { class: 0, size: 1 }));
        self.joint.disturb(vacated, |pose| edited != 0 && near_edit.contains(pose));
        let Front { job, zones, body, .. } = *self.search.state;
        let matters = if matches!(job.get(), Job::SharedField | Job::TolledField) { edited } else { changes.eased };
        let is_touched = || matters != 0 && touches(space, changes, body, &|node| read(self.search.cells, node) != 0);
        self.search.state.is_outdated |= job != Job::None && (zones_meet(zones, vacated) || is_touched());
        if edited != 0 {
            self.guidance.routes.state.edited = tick;
            self.guidance.fields.spoil(|field, body| touches(space, changes, body, &|node| field.cell(node).is_some()));
            for place in 0..self.floor.agenda.listed().len() {
                self.doubt_guidance(read(self.floor.agenda.active, place), changes);
            }
        }
        let mut next = 0;
        while let Some(index) = next_member(self.floor.agenda.watchers, next) {
            self.alert(index, changes, vacated);
            next = index + 1;
        }
    }

    /// Has a unit's guidance found again if an edit may have broken or bettered it.
    fn doubt_guidance(&mut self, index: u32, changes: &Changes) {
        let (space, unit) = (self.floor.space, &mut self.floor.units[index]);
        // No way that is longer than its own, or than its bit field reaches, concerns it.
        let area = space.beside(changes.area, unit.body);
        let by_way_of_edit = space.estimate_area(unit.at, area) + space.estimate_area(unit.slot, area);
        let longest = unit.progress.remaining.saturating_add(unit.reach).saturating_add(STEP);
        let is_field_spoilt = || self.guidance.fields.header(unit.field).is_spoilt.get();
        let need = match unit.guide.get() {
            _ if !unit.is_active() => return,
            Guide::Route if by_way_of_edit > longest => return,
            Guide::Route if changes.eased != 0 => Need::Way,
            Guide::Route if zones_meet(changes.hindered, unit.route_zones) => Need::Check,
            Guide::Bits if space.estimate_area(unit.slot, area) <= unit.reach => Need::Way,
            Guide::Shared | Guide::Tolled if HAS_FAST && is_field_spoilt() => Need::Way,
            _ => return,
        };
        unit.is_spoilt.set(true);
        // A tolled field is renewed with the budget that is spare, unless it leads into a wall first.
        if !unit.is_tolled() {
            self.guidance.ask(index, unit, need);
        }
    }

    /// Tells a unit that waits for a change of one.
    fn alert(&mut self, index: u32, changes: &Changes, vacated: Zones) {
        let (space, clock, unit) = (self.floor.space, &*self.floor.agenda.state, &mut self.floor.units[index]);
        let (is_barred, is_on_detour) = (unit.course == Course::Barred, unit.course == Course::Detour);
        let (is_held_up, is_cut_off) = (unit.mode == Mode::Waiting || is_barred, unit.is_cut_off.get());
        if unit.mode == Mode::Pinned || !(is_held_up || is_on_detour || is_cut_off) {
            unit.forget_bypass(index);
            return BitSet::new(self.floor.agenda.watchers).remove(index as usize);
        }
        let Changes { area, eased, hindered } = *changes;
        let is_near_edit = zones_meet(eased | hindered, unit.watch);
        // A way round may open anywhere, but not out of a deadlock that has been searched through.
        let is_edited = is_held_up && (is_near_edit || eased != 0 && (is_barred || unit.verdict != News::Blocked));
        let is_cut_off_anew = is_cut_off && (eased != 0 || hindered != 0 && !space.fits(unit.slot, unit.body));
        let is_freed = zones_meet(vacated, unit.watch) && (is_held_up || is_on_detour);
        let is_beside_edit = || space.area(space.beside(area, unit.body)).contains(unit.at);
        if !is_cut_off_anew && !is_edited && !is_freed {
            return;
        } else if is_cut_off_anew || is_edited && (is_barred || is_beside_edit()) {
            unit.progress.inherit(clock.tick, clock.tick);
        } else if is_edited {
            unit.progress.allow_searches(is_near_edit);
        }
        // Looking for a free way again costs nothing, for only another's step leads to it.
        if !(is_freed && unit.progress.inherit(clock.record, clock.tick)) && unit.progress.rung() != Rung::Report {
            unit.progress.pay(price::LEAST);
        }
        // What it has yet to say may no longer be true.
        unit.verdict.set(if unit.verdict == unit.told { unit.verdict.get() } else { News::None });
        unit.noticed = NOBODY;
        if is_cut_off_anew {
            unit.progress.best = u32::MAX;
            self.guidance.request(index, unit, Need::Slot);
        } else if is_held_up {
            unit.course.set(Course::Doubted);
            if is_edited && unit.progress.fuel > 0 {
                self.guidance.request(index, unit, Need::Way);
            }
        } else if unit.at != unit.slot {
            self.guidance.ask(index, unit, Need::Detour);
        }
        self.floor.rouse(index);
    }
}
