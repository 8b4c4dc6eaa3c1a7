//! The ground and the units, as the pages draw them.

use std::f32::consts::FRAC_1_SQRT_2;

use super::canvas::{Canvas, Colour, length, square};
use crate::picture::film::{Figure, NO_PARKING};
use crate::picture::pose::{Doing, Pose};

/// With fewer pixels to a tile, fine marks would only be noise.
const DETAILED: f32 = 10.0;

impl Canvas<'_> {
    /// Paints a map of `columns` by `rows` costs over everything.
    pub fn ground(&mut self, tiles: &[u8], columns: usize, rows: usize) {
        let (palette, scale, width) = (self.palette, self.scale, self.width);
        let tile = |x: usize, y: usize| if x < columns && y < rows { tiles[y * columns + x] } else { 0 };
        let cost = |x, y| tile(x, y) % NO_PARKING;
        let spacing = (scale as usize / 2).max(4);
        let under = |pixel: usize| ((pixel as f32 + 0.5) / scale) as usize;
        for (index, pixel) in self.pixels.iter_mut().enumerate() {
            let (x, y) = (index % width, index / width);
            *pixel = match tile(under(x), under(y)) {
                NO_PARKING.. if (x + y) % spacing < spacing / 4 => palette.stripe,
                0 if scale < DETAILED => palette.wall,
                cost => palette.floors[usize::from((cost % NO_PARKING).max(1) - 1)],
            };
        }
        if scale < DETAILED {
            return;
        }
        for (x, y) in (0..rows).flat_map(|y| (0..columns).map(move |x| (x, y))) {
            let centre = [x as f32 + 0.5, y as f32 + 0.5];
            if tile(x, y) == 1 {
                self.disc(centre, 1.0 / scale, palette.dot);
            } else if cost(x, y) == 0 {
                // A corner is round where both tiles beside it are open.
                let beside = |at: usize, way: f32| if way < 0.0 { at.wrapping_sub(1) } else { at + 1 };
                let block = |right: f32, down: f32| match cost(beside(x, right), y).min(cost(x, beside(y, down))) {
                    0 => -1.0,
                    _ => square(right, down, 0.5, 0.25),
                };
                self.fill(centre, 0.5, palette.wall_face, block);
                let has_face = cost(x, y + 1) != 0;
                self.fill(centre, 0.5, palette.wall, |right, down| match has_face && down > 0.0 {
                    true => block(right, down + 0.22).max(down - 0.28),
                    false => block(right, down),
                });
            }
        }
    }

    fn colour_of(&self, figure: &Figure) -> Colour {
        self.palette.units[figure.family % self.palette.units.len()]
    }

    /// Rings the place that a unit is heading for.
    pub fn goal(&mut self, figure: &Figure, pose: &Pose) {
        let Some(goal) = pose.goal.filter(|_| self.scale >= DETAILED) else { return };
        let size = f32::from(figure.size);
        let centre = [goal.x, goal.y].map(|corner| f32::from(corner) + size / 2.0);
        self.fill(centre, size / 2.0, self.colour_of(figure), |x, y| (length(x, y) - 0.17 * size).abs() - 0.025);
    }

    pub fn unit(&mut self, figure: &Figure, pose: &Pose, time: f64) {
        let (size, colour, ink, scale) = (f32::from(figure.size), self.colour_of(figure), self.palette.ink, self.scale);
        // On whole pixels a unit looks the same in every frame, which compresses well.
        let centre = pose.position(time).map(|corner| (corner * scale).round() / scale + size / 2.0);
        // Any larger, and one that steps diagonally past another would seem to touch it.
        let radius = (size / 2.0 - 0.13).max(1.5 / scale);
        self.fill(centre, radius + 0.1, colour, |x, y| match pose.doing {
            Doing::Attacking => {
                let (along, across) = ((x + y) * FRAC_1_SQRT_2, (x - y) * FRAC_1_SQRT_2);
                square(x, y, 0.82 * radius, 0.0).min(square(along, across, 0.82 * radius, 0.0))
            }
            _ if pose.team != 0 => square(x, y, radius, 0.4 * radius),
            _ => length(x, y) - radius,
        });
        if scale < DETAILED {
            return;
        }
        let at = |x: f32, y: f32| [centre[0] + x * radius, centre[1] + y * radius];
        if pose.doing.is_stuck() {
            self.fill(at(0.0, -0.2), radius, ink, |x, y| length(x, (y.abs() - 0.25 * radius).max(0.0)) - 0.15 * radius);
            self.disc(at(0.0, 0.48), 0.17 * radius, ink);
        } else {
            let (x, y) = (f32::from(pose.facing.0), f32::from(pose.facing.1));
            let [x, y] = [x, y].map(|along| along / length(x, y));
            for side in [-0.34, 0.34] {
                self.disc(at(0.42 * x - side * y, 0.42 * y + side * x), 0.19 * radius, ink);
            }
        }
    }
}
