//! The map as large units see it: a tile is floor if the unit fits there. On that map they search by jump points, as
//! small ones do. Each copy follows from the real map, so no checkpoint holds it.

use crate::crowd::CrowdConfig;
use crate::crowd::record::record;
use crate::crowd::world::World;
use crate::grid::{Grid, GridConfig, HAS_FAST, Map, Walker};

const MOST_CLEARANCES: usize = 6;

record! {
    /// The class and size that each copy is for, in order of first appearance. A size of zero marks a free one.
    pub struct Clearances {
        walkers: [[u8; 2]; 8],
    }
}

/// How each copy's memory stands.
#[derive(Clone, Copy, Debug, Default)]
pub struct Copies {
    /// Whether it holds a grid at all.
    is_grid: [bool; MOST_CLEARANCES],
    /// The real map's version that it shows.
    versions: [Option<u64>; MOST_CLEARANCES],
}

impl Copies {
    /// The same memory, once the map or the walkers may be any others.
    pub const fn outdated(self) -> Self {
        Self { versions: [None; MOST_CLEARANCES], ..self }
    }
}

impl CrowdConfig {
    const fn clearance_grid(&self) -> GridConfig {
        GridConfig::new(self.grid.width, self.grid.height).with_rules(self.grid.rules)
    }

    const fn clearances(&self) -> usize {
        // A large unit that cuts a corner has steps that no small one has.
        let can_jump = self.grid.can_jump() && self.finder().is_some() && !self.grid.rules.cuts_corners();
        let sorts = (Walker::MAX_SIZE as usize - 1) * self.grid.classes as usize;
        if !can_jump {
            0
        } else if sorts < MOST_CLEARANCES {
            sorts
        } else {
            MOST_CLEARANCES
        }
    }

    pub(in crate::crowd) const fn clearance_words(&self) -> usize {
        self.clearances().saturating_mul(self.clearance_grid().words())
    }
}

impl Clearances {
    /// Which copy is a walker's.
    pub fn slot(&self, Walker { class, size }: Walker) -> Option<usize> {
        self.walkers.iter().position(|&walker| walker == [class, size])
    }
}

/// One of the copies in `block`.
pub fn clearance<'a>(config: &CrowdConfig, block: &'a [u64], slot: usize) -> Option<Grid<&'a [u64]>> {
    Grid::attach(config.clearance_grid(), block.get(slot * config.clearance_grid().words()..)?).ok()
}

impl World<'_> {
    /// Sets a copy aside for a large walker, if it has none and one is free.
    pub fn reserve_clearance(&mut self, walker: Walker) {
        let clearances = &mut self.state.clearances;
        if HAS_FAST
            && walker.size > 1
            && clearances.slot(walker).is_none()
            && let Some(free) = clearances.walkers[..self.config.clearances()].iter_mut().find(|[_, size]| *size == 0)
        {
            *free = [walker.class, walker.size];
        }
    }

    /// Brings each copy up to date, in time that follows the edits. A new one reads the whole map.
    pub fn update_clearances(&mut self, map: Map<'_>) {
        if !HAS_FAST {
            return;
        }
        let walkers = self.state.clearances.walkers.into_iter().take(self.config.clearances());
        for (slot, [class, size]) in walkers.take_while(|&[_, size]| size > 0).enumerate() {
            let (copies, config) = (&mut self.cache.copies, self.config.clearance_grid());
            let version = copies.versions[slot].replace(map.version());
            if version == Some(map.version()) {
                continue;
            }
            let block = &mut self.clearances[slot * config.words()..];
            let open = if core::mem::replace(&mut copies.is_grid[slot], true) { Grid::attach } else { Grid::new_in };
            let Ok(mut grid) = open(config, block) else { continue };
            let mut copy = |area| grid.copy_clearance(map, Walker { class, size }, area);
            match version.and_then(|version| map.edits_since(version)) {
                Some(edits) => edits.for_each(|edit| copy(edit.area.grown(u16::from(size) - 1))),
                None => copy(config.bounds()),
            }
        }
    }
}
