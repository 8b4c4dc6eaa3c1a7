//! The text of a scene, in parts that can still be added to.

use std::fmt;

use giveway::Tile;

/// A scene in the making. It displays as the scene's text.
#[derive(Clone, Debug, Default)]
pub struct Draft {
    /// Lines of the form `key = value`.
    pub settings: Vec<String>,
    /// The map.
    pub rows: Vec<String>,
    /// The keys of each unit but its name, which is `u` and its place here.
    pub units: Vec<String>,
    /// The keys of each event.
    pub events: Vec<String>,
}

impl Draft {
    /// An empty one with these rules.
    pub fn new(diagonals: bool, strict: bool, fleet: bool) -> Self {
        let settings = vec![
            format!("moves = {}", if diagonals { 8 } else { 4 }),
            format!("spacing = '{}'", if strict { "strict" } else { "close" }),
            format!("preset = '{}'", if fleet { "fleet" } else { "game" }),
        ];
        Self { settings, ..Self::default() }
    }

    /// An empty one with the rules that the low three bits of `seed` choose.
    pub fn of_seed(seed: u64) -> Self {
        Self::new(seed & 1 != 0, seed & 2 != 0, seed & 4 != 0)
    }

    /// Draws the map.
    pub fn draw(&mut self, width: u16, height: u16, mut letter: impl FnMut(Tile) -> char) {
        self.rows = (0..height).map(|y| (0..width).map(|x| letter(Tile::new(x, y))).collect()).collect();
    }
}

impl fmt::Display for Draft {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "{}\nmap = '''\n{}\n'''\nunits = [", self.settings.join("\n"), self.rows.join("\n"))?;
        self.units.iter().enumerate().try_for_each(|(name, keys)| writeln!(out, "{{name = 'u{name}', {keys}}},"))?;
        writeln!(out, "]\nevents = [")?;
        self.events.iter().try_for_each(|keys| writeln!(out, "{{{keys}}},"))?;
        writeln!(out, "]")
    }
}

/// A tile as a scene writes it.
pub fn point(tile: Tile) -> String {
    format!("[{}, {}]", tile.x, tile.y)
}
