//! Looking outward from a goal, ring by ring, for the nearest tile that might be reachable.

use super::Trip;
use crate::grid::geometry::{Rect, Tile};
use crate::grid::map::Map;
use crate::grid::queries::Goal;

/// The tile nearest to a goal, of those seen so far.
#[derive(Clone, Copy, Debug)]
pub(super) struct Nearest {
    pub tile: Tile,
    /// The square of its distance.
    pub gap: u64,
    /// Whether another is as near.
    pub tied: bool,
}

impl Nearest {
    pub const NONE: Self = Self { tile: Tile::new(0, 0), gap: u64::MAX, tied: false };

    #[inline]
    pub fn or(self, tile: Tile, gap: u64) -> Self {
        if gap < self.gap {
            Self { tile, gap, tied: false }
        } else {
            Self { tied: self.tied || (gap == self.gap && tile != self.tile), ..self }
        }
    }

    pub const fn exists(self) -> bool {
        self.gap != u64::MAX
    }
}

/// How a [`Scan`] ended.
pub(super) enum Verdict {
    /// Only a search can tell whether the goal is reachable.
    Search,
    /// It is not, and no reachable tile is nearer than the one noted.
    Unreachable,
}

/// The next row to look at: of which ring, round which of the goal's zones.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scan {
    radius: u16,
    zone: usize,
    row: u16,
}

/// Looking at this many tiles takes about as long as an expansion.
const TILES_PER_WORK: u64 = 16;

impl Scan {
    pub const NEW: Self = Self { radius: 0, zone: 0, row: 0 };

    /// Looks at one more row. Returns the work done, and the verdict if there is one.
    pub fn advance(&mut self, map: Map<'_>, trip: &Trip<'_>, nearest: &mut Nearest) -> (u64, Option<Verdict>) {
        let reach = trip.goal.reach(map.rules());
        let Some(zone) = trip.goal.zone(self.zone, trip.walker) else {
            if matches!(trip.goal, Goal::Where(_)) {
                return (0, Some(Verdict::Search));
            }
            let radius = self.radius + 1;
            let is_too_far = u64::from(radius).pow(2) > if trip.or_nearest { nearest.gap } else { reach };
            let is_over = is_too_far || self.zone == 0 || radius >= map.width().max(map.height());
            *self = Self { radius, zone: 0, row: 0 };
            return (0, is_over.then_some(Verdict::Unreachable));
        };

        let ring = zone.rect().grown(self.radius).intersection(map.config().bounds());
        let y = ring.y.saturating_add(self.row);
        let regions = trip.regions.and_then(|regions| Some((regions, regions.region(map, trip.start)?)));
        let mut look = |tile: Tile| {
            let gap = zone.gap(tile);
            let is_candidate = || match &regions {
                Some((regions, home)) => regions.label(tile) == Some(*home),
                None => map.fits(tile, trip.walker),
            };
            if gap <= nearest.gap && is_candidate() {
                *nearest = nearest.or(tile, gap);
            }
        };
        // The sides of a ring are looked at all at once, with its first row.
        let is_edge = |y: u16| zone.nearest(Tile::new(0, y)).y.abs_diff(y) == self.radius;
        let mut looked = 0;
        if is_edge(y) {
            Rect::new(ring.x, y, ring.width, 1).tiles().for_each(&mut look);
            looked += u64::from(ring.width);
        }
        if self.radius > 0 && self.row == 0 {
            let sides = [zone.first.x.checked_sub(self.radius), zone.last.x.checked_add(self.radius)];
            for x in sides.into_iter().flatten().filter(|&x| x < map.width()) {
                Rect::new(x, ring.y, 1, ring.height).tiles().for_each(&mut look);
                looked += u64::from(ring.height);
            }
        }
        let last_row = ring.height.saturating_sub(1);
        if self.row >= last_row {
            (self.zone, self.row) = (self.zone + 1, 0);
        } else {
            self.row = if self.radius == 0 { self.row + 1 } else { last_row };
        }
        (1 + looked / TILES_PER_WORK, (nearest.gap <= reach).then_some(Verdict::Search))
    }
}
