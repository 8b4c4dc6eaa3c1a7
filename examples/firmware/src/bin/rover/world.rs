//! The simulated yard, range sensor and motors. A real rover replaces this file.

use giveway::{Rect, Tile};
use giveway_firmware::{Fault, ensure};

pub const SIDE: u16 = 64;
pub const DOCK: Tile = Tile::new(2, 2);
pub const FAR_CORNER: Tile = Tile::new(61, 60);
/// The shed has no door.
pub const IN_SHED: Tile = Tile::new(52, 12);

/// How many tiles away the sensor sees.
const RANGE: u16 = 3;

const TICK_LIMIT: u16 = 20_000;

/// Each obstacle, and the tick at which it appears.
static OBSTACLES: [(Rect, u16); 12] = [
    (Rect::new(14, 0, 2, 26), 0),
    (Rect::new(6, 34, 30, 2), 0),
    (Rect::new(28, 14, 2, 20), 0),
    (Rect::new(42, 44, 16, 2), 0),
    (Rect::new(42, 46, 2, 12), 0),
    (Rect::new(50, 10, 5, 1), 0), // The shed.
    (Rect::new(50, 14, 5, 1), 0),
    (Rect::new(50, 11, 1, 3), 0),
    (Rect::new(54, 11, 1, 3), 0),
    (Rect::new(36, 26, 2, 10), 300), // Three crates, the second in sight of a search under way.
    (Rect::new(48, 6, 1, 2), 700),
    (Rect::new(4, 8, 10, 2), 800),
];

/// Where the rover really is.
pub struct Body {
    tile: Tile,
    ticks: u16,
}

/// One sweep of the sensor.
pub struct View {
    pub area: Rect,
    /// A bit for each blocked tile of each row.
    rows: [u8; 2 * RANGE as usize + 1],
}

impl View {
    pub fn is_blocked(&self, tile: Tile) -> bool {
        self.rows.get(usize::from(tile.y - self.area.y)).is_some_and(|row| row >> (tile.x - self.area.x) & 1 != 0)
    }
}

impl Body {
    pub const NEW: Self = Self { tile: DOCK, ticks: 0 };

    pub fn tile(&self) -> Tile {
        self.tile
    }

    pub fn ticks(&self) -> u16 {
        self.ticks
    }

    pub fn wait_for_tick(&mut self) -> Result<(), Fault> {
        self.ticks += 1;
        ensure(self.ticks < TICK_LIMIT, Fault::TimedOut)
    }

    pub fn view(&self) -> View {
        let area = Rect::square(self.tile, 1).grown(RANGE).intersection(Rect::new(0, 0, SIDE, SIDE));
        let mut view = View { area, rows: Default::default() };
        for seen in self.obstacles().map(|obstacle| obstacle.intersection(area)).filter(|seen| seen.width > 0) {
            for row in view.rows.iter_mut().skip((seen.y - area.y).into()).take(seen.height.into()) {
                *row |= ((1 << seen.width) - 1) << (seen.x - area.x);
            }
        }
        view
    }

    /// Drives to a neighbouring tile. A diagonal step also sweeps the two tiles beside it.
    pub fn drive(&mut self, to: Tile) -> Result<(), Fault> {
        let swept = Rect::square(self.tile, 1).union(Rect::square(to, 1));
        let mut overlaps = self.obstacles().map(|obstacle| obstacle.intersection(swept));
        let is_clear = overlaps.all(|overlap| overlap.width == 0 || overlap.height == 0);
        ensure(is_clear && self.tile.chebyshev(to) == 1 && to.x < SIDE && to.y < SIDE, Fault::Crashed)?;
        self.tile = to;
        Ok(())
    }

    fn obstacles(&self) -> impl Iterator<Item = Rect> + use<> {
        let now = self.ticks;
        OBSTACLES.iter().filter(move |(_, since)| *since <= now).map(|&(obstacle, _)| obstacle)
    }
}
