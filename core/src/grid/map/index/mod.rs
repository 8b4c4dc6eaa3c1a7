//! The optional index: the ALT heuristic, from every tile's distance to seven landmarks (Goldberg and Harrelson, 2005).
//!
//! Give each legal step a *length* that is the same both ways and, summed along a path, is no more than the path's
//! cost (see [`length`]). The index keeps one promise: across any step, no distance changes by more than the length.
//! Two tiles' distances then differ by no more than any path between them costs, which makes a good heuristic.
//!
//! A wall or a dearer weight cannot break that promise, so the index stays in use. An edit that opens or cheapens a tile
//! may, so the index is set aside until distances have been lowered to fit.

mod build;

use bytemuck::{Pod, Zeroable};

use self::build::Task;
use super::config::Layout;
use super::journal::Journal;
use super::view::Weights;
use super::{GridConfig, Map};
use crate::grid::geometry::{Tile, Walker};
use crate::memory::{Carver, CarverMut, prefetch, total, words_for};

const LANDMARKS: usize = 7;

/// One tile's distance from each landmark of its part of the map.
type Distances = [u32; LANDMARKS];

/// No distance is higher, so differences fit an `i32`. It also marks a tile that no landmark reaches.
const FAR: u32 = i32::MAX as u32;

/// The start of an index's memory. Then come the distances, and the frontier that finds them.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
struct Header {
    /// The map's version after the latest edit that opened or cheapened a tile.
    eased: u64,
    /// The version whose edits the distances allow for, once they are built.
    repaired: u64,
    task: Task,
}

impl Header {
    #[inline]
    fn is_ready(&self) -> bool {
        self.task.is_built() && self.is_repaired()
    }

    #[inline]
    fn is_repaired(&self) -> bool {
        self.repaired.wrapping_sub(self.eased) as i64 >= 0
    }
}

pub(super) const fn words(config: GridConfig) -> usize {
    total(&[words_for::<Header>(1), words_for::<Distances>(config.tiles()), build::frontier_words(config)])
}

fn header_mut<'a>(layout: &Layout, block: &'a mut [u64]) -> Option<&'a mut Header> {
    CarverMut::new(block.get_mut(layout.index..)?).take(1).first_mut()
}

/// Forgets whatever the index's memory holds.
pub(super) fn discard(layout: &Layout, block: &mut [u64]) {
    if let Some(header) = header_mut(layout, block) {
        *header = Header::zeroed();
    }
}

/// Sets the index aside, after an edit that opened or cheapened a tile.
pub(super) fn note_easing(layout: &Layout, block: &mut [u64]) {
    let version = Journal::version(block);
    if let Some(header) = header_mut(layout, block) {
        if header.is_ready() {
            header.repaired = version.wrapping_sub(1);
        }
        header.eased = version;
    }
}

/// The length of a step between tiles of two weights.
///
/// A step costs its direction's cost times the weight that it enters. Taking off half a straight step for each unit of
/// weight gained makes straight steps the same both ways, and cancels along a path but for its ends. A diagonal then
/// counts its excess over a straight step at the lower weight.
#[inline(always)]
const fn length(straight: u32, step: u32, from: u32, to: u32) -> u32 {
    straight / 2 * (from + to) + (step - straight) * if from < to { from } else { to }
}

impl<'a> Map<'a> {
    /// Whether searches now use the map's [index](super::Grid::update_index).
    pub fn is_indexed(self) -> bool {
        self.distances().is_some()
    }

    #[inline(always)]
    fn distances(self) -> Option<&'a [Distances]> {
        let mut parts = Carver::new(self.block.get(self.layout.index..).filter(|_| self.config().has_index())?);
        parts.take::<Header>(1).first()?.is_ready().then(|| parts.take(self.config().tiles()))
    }
}

/// The index's heuristic for the cost to one goal.
#[derive(Clone, Copy)]
pub(in crate::grid) struct Landmarks<'a> {
    distances: &'a [Distances],
    weights: Weights<'a>,
    goal: &'a Distances,
    goal_weight: u32,
    half_straight: u32,
}

impl<'a> Landmarks<'a> {
    /// `None` unless the index is ready and holds for the walker. A large walker's top left tile takes only steps that a
    /// small one could, at no less cost, once it is out of any wall.
    #[inline(always)]
    pub fn new(map: Map<'a>, start: Tile, goal: Tile, walker: Walker) -> Option<Self> {
        let distances = map.distances().filter(|_| walker.class == 0 && map.fits(start, walker))?;
        let (weights, half_straight) = (map.weights(0), map.rules().straight() / 2);
        let (goal_weight, goal) = (weights.of(goal), distances.get(map.index(goal))?);
        Some(Self { distances, weights, goal, goal_weight, half_straight })
    }

    #[inline(always)]
    fn number(&self, tile: Tile) -> usize {
        usize::from(tile.y) * self.weights.width + usize::from(tile.x)
    }

    /// For each landmark, how much farther from it `tile` is than the goal.
    #[inline(always)]
    fn gaps(&self, tile: Tile) -> impl Iterator<Item = i32> {
        let here = self.distances.get(self.number(tile)).unwrap_or(self.goal);
        here.iter().zip(self.goal).map(|(here, &goal)| here.wrapping_sub(goal) as i32)
    }

    /// Starts loading a tile's distances, which may lie across two cache lines.
    #[inline(always)]
    pub fn prefetch(&self, tile: Tile) {
        let first = LANDMARKS * self.number(tile);
        prefetch(self.distances.as_flattened(), first);
        prefetch(self.distances.as_flattened(), first + LANDMARKS - 1);
    }

    /// Whether the landmark that says most about the way from `start` lies behind it, rather than beyond the goal.
    ///
    /// Such a landmark rates every tile that `start` is on the way to as equally good, while one beyond the goal singles
    /// out the path. So it pays to search the other way.
    #[inline]
    pub fn is_best_behind(&self, start: Tile) -> bool {
        let (behind, beyond) = self.gaps(start).fold((0, 0), |(least, most), gap| (gap.min(least), gap.max(most)));
        behind.unsigned_abs() > beyond.unsigned_abs()
    }

    #[inline(always)]
    pub fn lower_bound(&self, tile: Tile) -> u32 {
        let length = self.gaps(tile).map(i32::wrapping_abs).fold(0, i32::max) as u32;
        if self.weights.terrain.is_empty() {
            return length;
        }
        (length + self.half_straight * self.goal_weight).saturating_sub(self.half_straight * self.weights.of(tile))
    }
}
