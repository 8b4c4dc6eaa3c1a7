//! Jump point bitboards, which let a jump scan a word of tiles at a time (block-based jumping: Harabor and Grastien, 2014).
//!
//! A *run* is a straight jump. For runs, the map is kept once for each straight direction, turned so that the direction
//! goes from low bits to high ones, with the line to its left before it and the line to its right after. A border of walls
//! surrounds each copy.
//!
//! A *sweep* is a diagonal jump, or without diagonals one north or south, and starts two runs from each tile. The map is
//! kept once more for each sweep, sheared so that the sweep goes from low bits to high ones, with a bit for each run that
//! ends at a jump point. So a sweep looks only where there is something to find.

mod build;
mod edit;
mod shape;

use bytemuck::{Pod, Zeroable};

pub(super) use self::edit::JumpBitboardsMut;
pub(in crate::grid) use self::shape::{BitboardShape, Run, Sweep};
use super::Map;
use crate::grid::geometry::{PackedNode, Tile};
use crate::memory::Carver;

/// The steps of a sweep that are read at once.
pub(in crate::grid) const LEG: u32 = 32;

/// The bits of 64 tiles of a run.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
struct Word {
    wall: u64,
    /// The tiles where a shortest path may have to turn left round a corner.
    left: u64,
    right: u64,
    /// What the [`Leg`]s now say of these tiles, so that an edit need only pass on the difference.
    sight: u64,
    halt: u64,
}

/// The bits of [`LEG`] tiles of a sweep, two for each.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(in crate::grid) struct Leg {
    /// The higher bit says that the next step enters a wall or passes beside one.
    pub halts: u64,
    /// Whether the run on the left may end at a jump point, and the one on the right.
    pub sights: u64,
}

/// Where a run ends.
#[derive(Clone, Copy)]
pub(in crate::grid) struct RunEnd {
    /// Steps to the wall or the jump point.
    pub steps: u32,
    /// A bit for each sweep that a path may have to turn into there. None at a wall.
    pub turns: u32,
}

/// One class's bitboards.
#[derive(Clone, Copy)]
pub(in crate::grid) struct JumpBitboards<'a> {
    /// Clockwise.
    pub sweeps: &'a [Sweep],
    words: &'a [Word],
    legs: &'a [Leg],
}

impl<'a> JumpBitboards<'a> {
    /// Those of a map that [has them](super::GridConfig::has_bitboards).
    #[inline(always)]
    pub fn new(map: Map<'a>, class: u8) -> Self {
        let shape = BitboardShape::new(map.config());
        let mut parts = Carver::new(map.block.get(shape.start(map.layout, class)..).unwrap_or_default());
        let [sweeps, words, legs] = shape.lens();
        Self { sweeps: parts.take(sweeps), words: parts.take(words), legs: parts.take(legs) }
    }

    /// The bits of a sweep's tiles, `from` in the lowest. Those after the first halt mean nothing.
    #[inline(always)]
    pub fn leg(self, sweep: &Sweep, from: Tile) -> Option<Leg> {
        let (index, bit) = sweep.place(from);
        let (near, far) = (self.legs.get(index as usize)?, self.legs.get(index.wrapping_add(sweep.onward) as usize)?);
        let join = |near: u64, far: u64| near >> bit | far << 1 << (63 - bit);
        Some(Leg { halts: join(near.halts, far.halts), sights: join(near.sights, far.sights) })
    }

    /// Where the run from `from` ends.
    #[inline(always)]
    pub fn run(self, run: &Run, from: Tile) -> RunEnd {
        let place = run.place(from);
        let mut next = place.wrapping_add(1);
        while let Some(word) = self.words.get(next as usize / 64) {
            let ends = (word.wall | word.left | word.right) >> (next % 64);
            if ends != 0 {
                let end = next.wrapping_add(ends.trailing_zeros());
                return RunEnd { steps: end.wrapping_sub(place), turns: word.turns(run, end) };
            }
            next = (next | 63).wrapping_add(1);
        }
        RunEnd { steps: 1, turns: 0 }
    }

    /// The sweeps that a path may have to turn into, if it enters `tile` by a run.
    #[inline(always)]
    pub fn turns(self, run: &Run, tile: Tile) -> u32 {
        let place = run.place(tile);
        self.words.get(place as usize / 64).map_or(0, |word| word.turns(run, place))
    }

    /// Whether so many steps of a sweep enter no wall and pass beside none.
    #[inline(always)]
    pub fn is_sweep_clear(self, sweep: &Sweep, from: Tile, steps: u32) -> bool {
        (0..steps.div_ceil(LEG)).all(|legs| {
            let leg = self.leg(sweep, PackedNode::new(from).ahead(sweep.stride, legs * LEG).tile());
            leg.is_some_and(|leg| leg.halts.trailing_zeros() / 2 >= LEG.min(steps - legs * LEG))
        })
    }

    /// Whether so many steps of a run meet no wall.
    #[inline(always)]
    pub fn is_run_clear(self, run: &Run, from: Tile, steps: u32) -> bool {
        let place = run.place(from);
        let mut next = place.wrapping_add(1);
        while let Some(word) = self.words.get(next as usize / 64) {
            let (walls, word_end) = (word.wall >> (next % 64), (next | 63).wrapping_add(1));
            if walls != 0 || word_end.wrapping_sub(place) > steps {
                return next.wrapping_sub(place).wrapping_add(walls.trailing_zeros()) > steps;
            }
            next = word_end;
        }
        false
    }
}

impl Word {
    #[inline(always)]
    fn turns(&self, run: &Run, place: u32) -> u32 {
        let sides = (self.left >> (place % 64) & 1) + 2 * (self.right >> (place % 64) & 1);
        run.turns.get(sides as usize).map_or(0, |&turns| turns.into())
    }
}
