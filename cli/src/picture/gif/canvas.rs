//! Smooth shapes in few colours, which is what keeps a GIF small.

use serde::Deserialize;

use crate::picture::PALETTE;

/// A place in the colour table.
pub type Colour = u8;

/// A pixel on an edge is covered in so many parts.
const PARTS: usize = 3;

type Rgb = [u8; 3];

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Names<'a> {
    floor: &'a str,
    dot: &'a str,
    wall: &'a str,
    wall_face: &'a str,
    terrain: &'a str,
    stripe: &'a str,
    ink: &'a str,
    units: Vec<&'a str>,
}

pub struct Palette {
    pub table: Vec<Rgb>,
    /// For each cost from 1 to 9.
    pub floors: Vec<Colour>,
    pub dot: Colour,
    pub wall: Colour,
    pub wall_face: Colour,
    pub stripe: Colour,
    pub ink: Colour,
    pub units: Vec<Colour>,
    /// The nearest colour to each mixture: by the colour below, the one above, and the parts covered.
    blends: Vec<Vec<[Colour; PARTS + 1]>>,
}

impl Palette {
    pub fn new() -> serde_json::Result<Self> {
        let names: Names = serde_json::from_str(PALETTE)?;
        let mut table = Vec::new();
        let mut add = |rgb| {
            table.push(rgb);
            (table.len() - 1) as Colour
        };
        let (floor, terrain) = (rgb(names.floor), rgb(names.terrain));
        let shade = |cost: u8| if cost == 1 { floor } else { mix(floor, terrain, f32::from(cost + 3) / 12.0) };
        let floors = (1..=9).map(shade).map(&mut add).collect();
        let [dot, wall, wall_face, stripe, ink] =
            [names.dot, names.wall, names.wall_face, names.stripe, names.ink].map(rgb).map(&mut add);
        let units = names.units.iter().map(|name| add(rgb(name))).collect();
        for name in names.units.iter().chain([&names.wall]) {
            table.extend((1..PARTS).map(|parts| mix(floor, rgb(name), parts as f32 / PARTS as f32)));
        }

        let nearest = |to: Rgb| {
            let distance = |from: Rgb| (0..3).map(|part| u32::from(from[part].abs_diff(to[part])).pow(2)).sum::<u32>();
            (0..table.len()).min_by_key(|&colour| distance(table[colour])).unwrap_or(0) as Colour
        };
        let blend = |below, above| std::array::from_fn(|parts| nearest(mix(below, above, parts as f32 / PARTS as f32)));
        let blends = table.iter().map(|&below| table.iter().map(|&above| blend(below, above)).collect()).collect();
        Ok(Self { table, floors, dot, wall, wall_face, stripe, ink, units, blends })
    }
}

/// Reads `#rrggbb`.
fn rgb(name: &str) -> Rgb {
    let [_, rgb @ ..] = u32::from_str_radix(&name[1..], 16).unwrap_or(0).to_be_bytes();
    rgb
}

fn mix(from: Rgb, to: Rgb, share: f32) -> Rgb {
    std::array::from_fn(|part| (f32::from(from[part]) * (1.0 - share) + f32::from(to[part]) * share).round() as u8)
}

#[derive(Clone)]
pub struct Canvas<'a> {
    pub palette: &'a Palette,
    pub width: usize,
    pub height: usize,
    /// Pixels to a tile.
    pub scale: f32,
    pub pixels: Vec<Colour>,
}

impl Canvas<'_> {
    /// Paints a shape that lies within `reach` of `centre`, all in tiles. `outside` is the distance from its edge to a
    /// point that is given relative to the centre, and is negative within it.
    pub fn fill(&mut self, centre: [f32; 2], reach: f32, colour: Colour, outside: impl Fn(f32, f32) -> f32) {
        let scale = self.scale;
        let span = |at: f32, side: usize| {
            ((at - reach) * scale).floor() as usize..side.min(((at + reach) * scale).ceil() as usize)
        };
        for y in span(centre[1], self.height) {
            for x in span(centre[0], self.width) {
                let distance = outside((x as f32 + 0.5) / scale - centre[0], (y as f32 + 0.5) / scale - centre[1]);
                let parts = ((0.5 - distance * scale).clamp(0.0, 1.0) * PARTS as f32).round() as usize;
                let pixel = &mut self.pixels[y * self.width + x];
                *pixel = self.palette.blends[usize::from(*pixel)][usize::from(colour)][parts];
            }
        }
    }

    pub fn disc(&mut self, centre: [f32; 2], radius: f32, colour: Colour) {
        self.fill(centre, radius, colour, |x, y| length(x, y) - radius);
    }
}

/// Unlike `hypot`, this rounds alike on every machine.
pub fn length(x: f32, y: f32) -> f32 {
    (x * x + y * y).sqrt()
}

/// The distance outside a square of half-side `half` with corners of this `radius`.
pub fn square(x: f32, y: f32, half: f32, radius: f32) -> f32 {
    let [x, y] = [x, y].map(|along| along.abs() - half + radius);
    length(x.max(0.0), y.max(0.0)) + x.max(y).min(0.0) - radius
}
