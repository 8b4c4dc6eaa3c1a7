//! The map as large units see it: a tile is floor if the unit fits there. On that map they search by jump points, as
//! small ones do. Each copy follows from the real map, so no checkpoint holds it.

use super::*;

pub const MOST_CLEARANCES: usize = 8;

/// For each copy whose memory holds a grid, the real map's stamp that it shows.
pub type Copies = [Option<Stamp>; if HAS_FAST { MOST_CLEARANCES } else { 0 }];

pub fn copy<'a>(config: &CrowdConfig, block: &'a [u64], slot: usize) -> Option<Grid<&'a [u64]>> {
    Grid::attach(config.clearance_grid(), block.get(slot * config.clearance_grid().words()..)?).ok()
}

/// Sets a copy aside for a large body, if it has none and one is free.
pub fn reserve_clearance(errand: &mut Errand, config: &CrowdConfig, body: Body) {
    let mut bodies = errand.clearances.iter_mut().take(if body.is_small() { 0 } else { config.clearances() });
    if let Some(kept) = bodies.find(|kept| kept.size == 0 || **kept == body) {
        *kept = body;
    }
}

impl GridRouter<'_> {
    /// The copy on which a large body can search from `pose`.
    pub(super) fn clearance_at(&self, space: OnGrid<'_>, pose: Pose, body: Body) -> Option<usize> {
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
}
