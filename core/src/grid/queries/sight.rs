//! Straight lines across a map, judged in integers.

use crate::grid::geometry::{Corners, Rect, Tile, Walker};
use crate::grid::map::Map;

impl Map<'_> {
    /// Whether no wall stands on the line between the centres of two tiles on the map. It is the same both ways.
    ///
    /// The two ends may be walls, and banned terrain hides nothing. Where the line passes exactly through a corner, the
    /// map's [`Corners`] rule decides.
    ///
    /// ```
    /// use giveway::grid::{Grid, GridConfig, Tile};
    ///
    /// let mut grid = Grid::<Vec<u64>>::new(GridConfig::new(8, 8))?;
    /// grid.set_wall(Tile::new(3, 1), true)?;
    /// assert!(grid.map().has_sight((0, 0), (7, 0)));
    /// assert!(!grid.map().has_sight((0, 0), (6, 2)));
    /// # Ok::<(), giveway::Error>(())
    /// ```
    pub fn has_sight(self, from: impl Into<Tile>, to: impl Into<Tile>) -> bool {
        let (from, to) = (from.into(), to.into());
        self.contains(from) && self.contains(to) && self.sees(from, to)
    }

    fn sees(self, from: Tile, to: Tile) -> bool {
        let (dx, dy) = (i32::from(to.x) - i32::from(from.x), i32::from(to.y) - i32::from(from.y));
        let (step_x, step_y) = (dx.signum() as i16, dy.signum() as i16);
        // Positive when the line leaves the tile by its side, negative by its top or bottom, zero by its corner.
        let (mut tile, mut lead) = (from, dx.abs() - dy.abs());
        while tile != to {
            let (x, y) = (tile.x.wrapping_add_signed(step_x), tile.y.wrapping_add_signed(step_y));
            if lead == 0 {
                let walls = u8::from(self.is_wall(Tile::new(x, tile.y))) + u8::from(self.is_wall(Tile::new(tile.x, y)));
                if matches!((self.rules().corners, walls), (Corners::NeverCut, 1..) | (Corners::CutOne, 2)) {
                    return false;
                }
            }
            let (is_across, is_down) = (lead >= 0, lead <= 0);
            tile = Tile::new(if is_across { x } else { tile.x }, if is_down { y } else { tile.y });
            lead += 2 * (i32::from(is_down) * dx.abs() - i32::from(is_across) * dy.abs());
            if self.is_wall(tile) {
                return tile == to;
            }
        }
        true
    }

    /// Whether the whole square of `walker` can slide straight from one tile to the other, over open tiles only.
    ///
    /// It may brush along a wall, but overlaps none at any moment, whatever the corner rule.
    pub fn is_clear(self, from: impl Into<Tile>, to: impl Into<Tile>, walker: Walker) -> bool {
        let (from, to) = (from.into(), to.into());
        self.fits(from, walker) && self.fits(to, walker) && swept_rows(from, to).all(|row| self.fits_along(row, walker))
    }

    /// Whether `walker` fits on every tile of one row's stretch.
    #[inline]
    fn fits_along(self, row: Rect, walker: Walker) -> bool {
        let (open, right) = (self.open_rows(walker.class), row.right() + u16::from(walker.size) - 1);
        let is_open = |x: u16, y: u16| open.word(Tile::new(x, y)).trailing_ones() >= u32::from(right - x).min(64);
        (row.y..row.y + u16::from(walker.size)).all(|y| (row.x..right).step_by(64).all(|x| is_open(x, y)))
    }
}

/// Row by row, the tiles that a one-tile square overlaps as it slides between two tiles of a map.
///
/// They are those of the bounding box whose cross product with the line is below `dx + dy`.
#[inline]
pub(in crate::grid) fn swept_rows(from: Tile, to: Tile) -> impl Iterator<Item = Rect> {
    let (dx, dy) = (u32::from(from.x.abs_diff(to.x)), u32::from(from.y.abs_diff(to.y)));
    (0..dy + 1).map(move |row| {
        let near = (row.saturating_sub(1) * dx).checked_div(dy).unwrap_or(0) as u16;
        let far = if row + 1 >= dy { dx } else { ((row + 1) * dx).div_ceil(dy) } as u16;
        let x = if to.x >= from.x { from.x + near } else { from.x - far };
        let y = if to.y >= from.y { from.y + row as u16 } else { from.y - row as u16 };
        Rect::new(x, y, far - near + 1, 1)
    })
}
