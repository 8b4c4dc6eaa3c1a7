//! Who is on each cell. Safety is one rule: a step starts only once it holds the cells that it sweeps and ends on.

use super::*;

tables! {
    /// For each cell, one more than the index of the unit on it or still leaving it. It follows from the units.
    /// Its state counts the [claims](Floor::claim) of this tick.
    pub struct Occupancy(u64) for sizes, _this {
        low: [u16; sizes.cells] as zeroed,
        high: [u8; if sizes.units > u16::MAX as usize { sizes.cells } else { 0 }] as zeroed,
    }
}

/// Whether a step could start now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    /// Yes, if it takes at least this many ticks.
    Free(u32),
    /// Not until this unit has finished its step.
    Clearing(u32),
    /// Not until this unit takes another.
    Held(u32),
}

impl<S: Space, A: Access> Floor<'_, S, A> {
    pub fn occupant(&self, cell: Cell) -> Option<u32> {
        let (number, Occupancy { low, high, .. }) = (self.space.cell_number(cell), &self.occupancy);
        (u32::from(read(low, number)) | u32::from(read(high, number)) << 16).checked_sub(1)
    }

    #[cfg_attr(target_os = "none", inline(never))]
    pub fn find_on(&self, index: u32, cells: S::Footprint, test: &mut dyn FnMut(u32, &Unit) -> bool) -> Option<u32> {
        let mut occupants = cells.cells().filter_map(|cell| self.occupant(cell));
        occupants.find(|&other| other != index && test(other, &self.units[other]))
    }

    pub fn footprint(&self, unit: &Unit) -> S::Footprint {
        self.space.footprint(unit.at, unit.body)
    }

    /// The cells of a unit's slot.
    pub fn home(&self, unit: &Unit) -> S::Footprint {
        self.space.footprint(unit.slot, unit.body)
    }

    /// Whether a step of `unit` needs a cell of `other`.
    pub fn runs_into(&self, unit: &Unit, port: Port, other: &Unit) -> bool {
        if other.body.is_small() && self.space.is_simple(unit.at, port, unit.body) {
            return self.space.step(unit.at, port) == other.at;
        }
        self.space.claim(unit.at, port, unit.body).overlaps(self.footprint(other))
    }

    /// Whether a legal step of a standing unit could start now.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn entry(&self, index: u32, port: Port) -> Entry {
        let unit = &self.units[index];
        if !self.space.is_simple(unit.at, port, unit.body) {
            return self.wide_entry(index, port);
        }
        match self.entry_to(self.space.step(unit.at, port), true) {
            free @ Entry::Free(_) => self.crosser(unit.at, port).map_or(free, Entry::Clearing),
            taken => taken,
        }
    }

    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn entry_to(&self, cell: Cell, is_end: bool) -> Entry {
        let Some(index) = self.occupant(cell) else { return Entry::Free(0) };
        let other @ &Unit { body, .. } = &self.units[index];
        let covers = |pose| pose == cell || !body.is_small() && self.space.footprint(pose, body).contains(cell);
        if covers(other.at) || other.motion == Motion::Overdue {
            Entry::Held(index)
        } else if is_end && !self.settings.is_strict && other.is_stepping() && covers(other.from) {
            Entry::Free(other.end.wrapping_sub(self.tick()))
        } else {
            Entry::Clearing(index)
        }
    }

    #[inline(never)]
    fn wide_entry(&self, index: u32, port: Port) -> Entry {
        let (space, &Unit { at, body, .. }) = (self.space, &self.units[index]);
        let (claim, end) = (space.claim(at, port, body), space.footprint(space.step(at, port), body));
        // The worst news counts: a unit that will not move, then one that might be asked to, and so on.
        let gravity = |entry: Entry| match entry {
            Entry::Free(ticks) => ticks.min(u32::MAX - 4),
            Entry::Clearing(_) => u32::MAX - 3,
            Entry::Held(other) if self.is_fixed(index, other) => u32::MAX,
            Entry::Held(other) => u32::MAX - 1 - u32::from(self.units[other].is_stepping()),
        };
        let crossing = self.crosser(at, port).map_or(Entry::Free(0), Entry::Clearing);
        let cells = claim.cells().filter(|&cell| self.occupant(cell) != Some(index));
        let entries = cells.map(|cell| self.entry_to(cell, end.contains(cell)));
        entries.fold(crossing, |worst, entry| if gravity(entry) > gravity(worst) { entry } else { worst })
    }

    /// The unit whose step under way this one would cross.
    pub fn crosser(&self, pose: Pose, port: Port) -> Option<u32> {
        let [one, other] = self.space.crossing(pose, port)?;
        let is_stepping = |unit: &Unit, ends| unit.is_stepping() && [unit.from, unit.at] == ends;
        let steps = |from, to| self.occupant(to).filter(|&index| is_stepping(&self.units[index], [from, to]));
        steps(one, other).or_else(|| steps(other, one))
    }

    /// Whether units may step onto each other's cells all at once, as in a ring.
    pub fn files_move_as_one(&self) -> bool {
        !self.settings.is_strict
    }

    /// The ticks that a step takes, and the fraction of a tick then carried.
    pub fn duration(&self, unit: &Unit, port: Port) -> (u32, u16) {
        let (time, pace) = (self.space.time(unit.at, port), u32::from(unit.pace));
        let fraction = pace * (time % STEP_TIME) + u32::from(unit.carry);
        (pace * (time / STEP_TIME) + fraction / STEP_TIME, fraction as u16)
    }

    /// Whether a unit other than `index` stands on, leaves or sweeps any cell of a body at `pose`.
    pub fn is_taken(&self, index: u32, pose: Pose, body: Body) -> bool {
        let (space, cells) = (self.space, self.space.footprint(pose, body));
        // A cell that one unit is leaving shows only the unit that follows it in, which takes it up too.
        let leaves = &mut |_, unit: &Unit| unit.is_stepping() && space.footprint(unit.from, unit.body).overlaps(cells);
        let holder = self.find_on(index, cells, &mut |_, _| true);
        holder.is_some() || self.find_on(index, space.around(pose, body, 1), leaves).is_some()
    }
}

impl<S: Space> Floor<'_, S> {
    fn stamp(&mut self, cell: Cell, mark: u32) {
        let number = self.space.cell_number(cell);
        put(self.occupancy.low, number, mark as u16);
        put(self.occupancy.high, number, (mark >> 16) as u8);
    }

    /// Writes `new` on those of the cells that have `old`, or on all if there is none.
    #[inline(never)]
    fn restamp(&mut self, cells: S::Footprint, old: Option<Option<u32>>, new: Option<u32>) {
        for cell in cells.cells() {
            if old.is_none_or(|old| self.occupant(cell) == old) {
                self.stamp(cell, new.map_or(0, |index| index + 1));
            }
        }
    }

    /// Has a unit hold the cells that it stands on, or those of the step that it has under way.
    pub fn occupy(&mut self, index: u32) {
        let unit = &self.units[index];
        if !unit.is_stepping() {
            self.restamp(self.footprint(unit), None, Some(index));
        } else if self.space.is_simple(unit.from, unit.port, unit.body) {
            self.stamp(unit.at, index + 1);
        } else {
            self.restamp(self.space.claim(unit.from, unit.port, unit.body), None, Some(index));
        }
    }

    /// Has a unit in mid-step hold those of the cells behind it that nobody has followed it into.
    pub fn occupy_behind(&mut self, index: u32) {
        let unit = &self.units[index];
        if unit.is_stepping() {
            self.restamp(self.space.footprint(unit.from, unit.body), Some(None), Some(index));
        }
    }

    /// Frees the cells that a unit has left or swept in its latest step.
    pub fn vacate(&mut self, index: u32) {
        let Unit { from, port, body, .. } = self.units[index];
        if !self.space.is_simple(from, port, body) {
            self.release(index);
            self.restamp(self.footprint(&self.units[index]), None, Some(index));
        } else if self.occupant(from) == Some(index) {
            self.stamp(from, 0);
        }
    }

    /// Frees every cell that names a unit.
    pub fn release(&mut self, index: u32) {
        self.restamp(self.space.around(self.units[index].at, self.units[index].body, 1), Some(Some(index)), None);
    }

    pub fn lift(&mut self, index: u32) {
        self.announce_leaving(index);
        self.release(index);
        let unit = &mut self.units[index];
        unit.motion.set(Motion::Standing);
        // It may have been following a unit that is still leaving these cells.
        for cell in self.space.around(unit.at, unit.body, 2).cells() {
            self.occupant(cell).into_iter().for_each(|other| self.occupy_behind(other));
        }
    }

    /// Keeps the free cells of a step from units of lower priority, while the rest are being cleared.
    pub fn claim(&mut self, index: u32, port: Port) {
        let unit = &mut self.units[index];
        if !self.space.is_simple(unit.at, port, unit.body) && !unit.is_stepping() && unit.is_alive() {
            unit.claims |= port.bit();
            *self.occupancy.state += 1;
            let cells = self.space.claim(unit.at, port, unit.body);
            self.restamp(cells, Some(None), Some(index));
        }
    }

    /// Gives up a standing unit's [claims](Self::claim).
    pub fn drop_claim(&mut self, index: u32) {
        if core::mem::take(&mut self.units[index].claims) != 0 {
            self.release(index);
            self.occupy(index);
        }
    }

    pub fn drop_claims(&mut self) {
        if core::mem::take(self.occupancy.state) > 0 {
            (0..self.agenda.listed().len()).for_each(|place| self.drop_claim(read(self.agenda.active, place)));
        }
    }
}
