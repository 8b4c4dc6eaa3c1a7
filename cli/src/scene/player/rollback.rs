//! Going on from a checkpoint, as a game that rolls back does.

use std::mem;

use giveway::crowd::{Crowd, CrowdConfig};
use giveway::grid::Grid;

use super::Player;
use crate::Result;

/// A second map and crowd to restore into. They begin in dirty memory, and later hold an older state.
pub struct Spare {
    grid: Grid<Vec<u64>>,
    crowd: Crowd<Vec<u64>>,
    checkpoint: Vec<u8>,
}

impl Spare {
    fn new(config: CrowdConfig) -> Result<Self> {
        let dirty = |words| vec![0xA5C3_96F1_0F69_3C5A; words];
        let grid = Grid::new_in(config.grid, dirty(config.grid.words()))?;
        Ok(Self { grid, crowd: Crowd::new_in(config, dirty(config.words()))?, checkpoint: Vec::new() })
    }
}

impl Player {
    /// Takes a checkpoint, restores it at another address and goes on from there. That must change no later move.
    pub fn roll_back(&mut self) -> Result<()> {
        let spare = match &mut self.spare {
            Some(spare) => spare,
            none => none.insert(Box::new(Spare::new(*self.crowd.config())?)),
        };
        spare.checkpoint.resize(self.crowd.checkpoint_len(self.grid.map())?, 0);
        self.crowd.checkpoint(self.grid.map(), &mut spare.checkpoint)?;
        spare.crowd.restore(&mut spare.grid, &spare.checkpoint)?;
        mem::swap(&mut self.grid, &mut spare.grid);
        mem::swap(&mut self.crowd, &mut spare.crowd);
        Ok(())
    }
}
