//! A film as an animated GIF.

mod canvas;
mod paint;

use std::io::{self, Write};

use ::gif::{DisposalMethod, Encoder, Frame, Repeat};

use self::canvas::{Canvas, Colour, Palette};
use super::Film;
use super::pose::{Doing, Pose};

const FRAMES_A_SECOND: u16 = 20;

/// A longer run is played faster.
const MAX_SECONDS: u16 = 30;

/// How long the first and the last pictures stay, in hundredths of a second.
const HOLD: u16 = 80;

/// Pixels to a tile, however small the map.
const MAX_SCALE: f32 = 48.0;

impl Film {
    /// Writes an animation whose longer side has at most `pixels` pixels.
    pub fn write_gif(&self, out: &mut dyn Write, pixels: u16) -> io::Result<()> {
        let palette = Palette::new()?;
        let scale = f32::from(pixels) / f32::from(self.width.max(self.height));
        let scale = if scale < 1.0 { scale } else { scale.floor().min(MAX_SCALE) };
        let [width, height] = [self.width, self.height].map(|side| ((f32::from(side) * scale) as usize).max(1));
        let mut ground = Canvas { palette: &palette, width, height, scale, pixels: vec![0; width * height] };

        // One more colour than the palette has stands for "as before".
        let clear = palette.table.len() as Colour;
        let table = [palette.table.as_flattened(), &[0; 3]].concat();
        let mut encoder = Encoder::new(out, width as u16, height as u16, &table).map_err(io::Error::other)?;
        encoder.set_repeat(Repeat::Infinite).map_err(io::Error::other)?;

        let length = f64::from(self.last_tick);
        let count = (length / f64::from(self.rate)).min(MAX_SECONDS.into()) * f64::from(FRAMES_A_SECOND);
        let count = count.ceil() as u32;
        let (mut tiles, mut poses) = (self.tiles.clone(), vec![Pose::default(); self.cast.len()]);
        let mut frames = self.frames.iter().peekable();
        let mut shown = vec![clear; width * height];
        for number in 0..=count {
            let time = length * f64::from(number) / f64::from(count.max(1));
            let mut is_ground_stale = number == 0;
            while let Some(frame) = frames.next_if(|frame| f64::from(frame.tick) <= time) {
                frame.poses.iter().for_each(|pose| poses[pose.unit as usize] = *pose);
                frame.edits.iter().for_each(|&(index, cost)| tiles[index] = cost);
                is_ground_stale |= !frame.edits.is_empty();
            }
            if is_ground_stale {
                ground.ground(&tiles, self.width.into(), self.height.into());
            }
            let mut canvas = ground.clone();
            let present = self.cast.iter().zip(&poses).filter(|(_, pose)| pose.doing != Doing::Absent);
            present.clone().for_each(|(figure, pose)| canvas.goal(figure, pose));
            present.for_each(|(figure, pose)| canvas.unit(figure, pose, time));

            let delay = if number == 0 || number == count { HOLD } else { 100 / FRAMES_A_SECOND };
            encoder.write_frame(&Frame { delay, ..difference(&shown, &canvas, clear) }).map_err(io::Error::other)?;
            shown = canvas.pixels;
        }
        encoder.into_inner().map(drop).map_err(io::Error::other)
    }
}

/// The frame that turns `before` into `after`.
fn difference(before: &[Colour], after: &Canvas<'_>, clear: Colour) -> Frame<'static> {
    let width = after.width;
    let changed = (0..before.len()).filter(|&index| before[index] != after.pixels[index]);
    let boxes = changed.map(|index| [index % width, index / width, index % width, index / width]);
    let union = |a: [usize; 4], b: [usize; 4]| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])];
    let [left, top, right, bottom] = boxes.reduce(union).unwrap_or_default();
    let inside = (top..=bottom).flat_map(|y| y * width + left..=y * width + right);
    let pixel = |index: usize| if before[index] == after.pixels[index] { clear } else { after.pixels[index] };
    Frame {
        left: left as u16,
        top: top as u16,
        width: (right - left + 1) as u16,
        height: (bottom - top + 1) as u16,
        dispose: DisposalMethod::Keep,
        transparent: Some(clear),
        buffer: inside.map(pixel).collect(),
        ..Frame::default()
    }
}
