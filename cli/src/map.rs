//! Maps: Moving AI files, bare rows of letters, and occupancy images.

use std::path::Path;

use giveway::grid::{Grid, GridConfig, MAX_SIDE, Rules, Tile};

use crate::error::quote;
use crate::{Error, Result, block, files};

const NO_TERRAIN: u8 = u8::MAX;

/// The weight that each byte of a row stands for. A table, since branches on a random map are mostly mispredicted.
const WEIGHTS: [u8; 256] = {
    let (mut weights, mut letter) = ([NO_TERRAIN; 256], 0u8);
    while letter.is_ascii() {
        weights[letter as usize] = match letter {
            b'.' | b'G' | b'S' => 1,
            b'#' | b'@' | b'O' | b'T' | b'W' => 0,
            b'2'..=b'9' => letter - b'0',
            _ => NO_TERRAIN,
        };
        letter += 1;
    }
    weights
};

/// A map as a file gives it.
///
/// ```
/// use giveway::grid::Tile;
/// use giveway_cli::Map;
///
/// let map = Map::parse("..#\n.5.")?;
/// assert_eq!((map.width(), map.height()), (3, 2));
/// assert_eq!(map.weight(Tile::new(1, 1)), Some(5));
/// assert_eq!(map.weight(Tile::new(2, 0)), None);
/// # Ok::<(), giveway_cli::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    width: u16,
    height: u16,
    /// Row by row; 0 is a wall.
    weights: Vec<u8>,
}

impl Map {
    /// Reads an occupancy image if the name ends as one does, and otherwise text.
    pub fn read(path: &Path) -> Result<Self> {
        #[cfg(feature = "images")]
        if let Ok(format) = image::ImageFormat::from_path(path) {
            return files::read(path, |bytes| Self::decode(bytes, format));
        }
        files::read_text(path, Self::parse)
    }

    /// Parses rows of letters, with or without a Moving AI header.
    pub fn parse(text: &str) -> Result<Self> {
        Self::parse_from_line(text, 1)
    }

    /// Parses a map that begins on line `first` of its file.
    pub(crate) fn parse_from_line(text: &str, first: usize) -> Result<Self> {
        let mut lines = files::numbered_lines(text, first).peekable();
        let mut header = Header::default();
        while let Some(&(line, text)) = lines.peek()
            && header.take(line, text)?
        {
            lines.next();
        }
        let &(top, row) = lines.peek().ok_or_else(|| Error::at(first, "the map has no rows"))?;
        let width = match header.width {
            Some((_, width)) => width,
            None => side("width", row.len() as u64).map_err(|cause| Error::at(top, cause))?,
        };

        let mut map = Self { width, height: 0, weights: Vec::new() };
        for (line, row) in lines {
            if header.height.is_some_and(|(_, height)| height == map.height) {
                let cause = format!("{} follows the {} rows that the header states", quote(row), map.height);
                return Err(Error::at(line, cause));
            }
            map.push_row(row).map_err(|cause| Error::at(line, cause))?;
        }
        match header.height {
            Some((line, height)) if height != map.height => {
                Err(Error::at(line, format!("the height is {height}, but the rows end after {}", map.height)))
            }
            _ => Ok(map),
        }
    }

    fn push_row(&mut self, row: &str) -> std::result::Result<(), String> {
        self.height = side("height", u64::from(self.height) + 1)?;
        let start = self.weights.len();
        self.weights.extend(row.bytes().map(|letter| WEIGHTS[usize::from(letter)]));
        if self.weights[start..].contains(&NO_TERRAIN) {
            // Every byte before the first bad one is a whole letter.
            let x = self.weights[start..].iter().take_while(|&&weight| weight != NO_TERRAIN).count();
            return Err(format!(
                "{:?} at x = {x} of {} is no terrain: floor is . G S or a cost from 2 to 9, and a wall is # @ O T W",
                row[x..].chars().next().unwrap_or_default(),
                quote(row)
            ));
        }
        if row.len() != usize::from(self.width) {
            return Err(format!("the row has {} tiles, but the map is {} wide", row.len(), self.width));
        }
        Ok(())
    }

    #[cfg(feature = "images")]
    fn decode(bytes: &[u8], format: image::ImageFormat) -> Result<Self> {
        use std::io::Cursor;

        use image::{DynamicImage, ImageDecoder, ImageReader};

        /// The darkest shade that is floor. It is ROS's default `free_thresh`, so unknown grey (205) is a wall.
        const DARKEST_FLOOR: u8 = 206;

        let unreadable = |error| Error::new(format!("cannot read the image: {error}"));
        let decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(unreadable)?;
        let (width, height) = decoder.dimensions();
        let width = side("width", width.into()).map_err(Error::new)?;
        let height = side("height", height.into()).map_err(Error::new)?;
        let shades = DynamicImage::from_decoder(decoder).map_err(unreadable)?.into_luma_alpha8();
        // A clear pixel is ground that nobody has seen.
        let is_floor = |[shade, alpha]: [u8; 2]| shade >= DARKEST_FLOOR && alpha >= 128;
        Ok(Self { width, height, weights: shades.pixels().map(|pixel| is_floor(pixel.0).into()).collect() })
    }

    /// A map whose tiles cost `weight` to enter, with `None` for a wall.
    pub fn from_fn(width: u16, height: u16, weight: impl FnMut(Tile) -> Option<u8>) -> Self {
        let tiles = (0..height).flat_map(|y| (0..width).map(move |x| Tile::new(x, y)));
        Self { width, height, weights: tiles.map(weight).map(Option::unwrap_or_default).collect() }
    }

    /// The settings of a grid that can hold this map.
    pub fn config(&self, rules: Rules) -> GridConfig {
        let config = GridConfig::new(self.width, self.height).with_rules(rules);
        match self.weights.iter().copied().fold(0, u8::max) {
            dearest @ 2.. => config.with_terrain(u16::from(dearest) + 1),
            _ => config,
        }
    }

    /// The map as the library holds it. Plain floor is terrain of kind 0, and any other weight is its own kind.
    pub fn to_grid(&self, config: GridConfig) -> Result<Grid<Vec<u64>>> {
        let mut grid = Grid::new_in(config, block(config.words())?)?;
        if config.terrain_kinds > 1 {
            grid.set_terrain_with(config.bounds(), |tile| self.weight(tile).filter(|&cost| cost > 1).unwrap_or(0))?;
        }
        grid.set_walls_with(config.bounds(), |tile| self.weight(tile).is_none())?;
        Ok(grid)
    }

    /// Steps after which a run that has not settled is given up: 10,000 more than the map has floor tiles.
    pub fn patience(&self) -> u32 {
        10_000 + self.weights.iter().filter(|&&weight| weight != 0).count() as u32
    }

    /// Tiles from left to right.
    pub fn width(&self) -> u16 {
        self.width
    }

    /// Tiles from top to bottom.
    pub fn height(&self) -> u16 {
        self.height
    }

    /// What it costs to enter a tile: `None` for a wall, or off the map.
    pub fn weight(&self, tile: Tile) -> Option<u8> {
        self.index(tile).map(|index| self.weights[index]).filter(|&weight| weight != 0)
    }

    /// Changes a tile, unless it is off the map.
    pub fn set_weight(&mut self, tile: Tile, weight: Option<u8>) {
        if let Some(index) = self.index(tile) {
            self.weights[index] = weight.unwrap_or_default();
        }
    }

    fn index(&self, tile: Tile) -> Option<usize> {
        (tile.x < self.width && tile.y < self.height)
            .then(|| usize::from(tile.y) * usize::from(self.width) + usize::from(tile.x))
    }

    /// The tile at coordinates that a user gave, or why there is none.
    pub fn tile(&self, [x, y]: [i64; 2]) -> std::result::Result<Tile, String> {
        let tile = u16::try_from(x).ok().zip(u16::try_from(y).ok()).map(|(x, y)| Tile::new(x, y));
        tile.filter(|&tile| self.index(tile).is_some())
            .ok_or_else(|| format!("({x}, {y}) is off the map, which is {} x {}", self.width, self.height))
    }
}

/// The sides that a header states, each with its line.
#[derive(Default)]
struct Header {
    width: Option<(usize, u16)>,
    height: Option<(usize, u16)>,
}

impl Header {
    /// Takes in a line, or returns `false` if it is no header line.
    fn take(&mut self, line: usize, text: &str) -> Result<bool> {
        let (key, value) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        let (key, value) = (key.to_ascii_lowercase(), value.trim());
        let stated = match key.as_str() {
            "type" | "map" => return Ok(true),
            "width" => &mut self.width,
            "height" => &mut self.height,
            "version" => return Err(Error::at(line, "this is a scenario, where a map was expected")),
            _ => return Ok(false),
        };
        let tiles = value.parse().map_err(|_| format!("the {key} is {}, not from 1 to {MAX_SIDE}", quote(value)));
        let tiles = tiles.and_then(|tiles| side(&key, tiles)).map_err(|cause| Error::at(line, cause))?;
        match stated.replace((line, tiles)) {
            Some((before, _)) => Err(Error::at(line, format!("the {key} is already stated on line {before}"))),
            None => Ok(true),
        }
    }
}

fn side(name: &str, tiles: u64) -> std::result::Result<u16, String> {
    let side = u16::try_from(tiles).ok().filter(|side| (1..=MAX_SIDE).contains(side));
    side.ok_or_else(|| format!("the {name} is {tiles}, not from 1 to {MAX_SIDE}"))
}
