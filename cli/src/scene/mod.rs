//! Scenes: a map, units, and what happens to them. `docs/scenes.md` describes the file.

mod file;
mod player;
mod script;
mod trace;

use std::path::Path;

use giveway::crowd::{Preset, Spacing};
use giveway::grid::Rules;

pub use self::player::Player;
pub use self::script::{Action, Change, Event, Order, Unit};
pub use self::trace::{Fact, Jam, Record};
use crate::{Map, Result, files};

/// The most ticks that a scene may state, for its length, an event or a delay.
pub const MAX_TICKS: u32 = 100_000_000;

/// The longest text of a scene. Parsing TOML takes about sixty times as much memory.
pub const MAX_BYTES: usize = 64 << 20;

/// A scene whose names and tiles are known to be valid.
///
/// ```
/// use giveway_cli::Scene;
///
/// let scene = Scene::parse(r#"
///     map = "....."
///     units = [{name = "a", at = [0, 0], to = [4, 0], pace = 2}]
/// "#)?;
/// assert_eq!(scene.units[0].pace, 2);
/// # Ok::<(), giveway_cli::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Scene {
    /// What the scene shows, for its readers.
    pub about: String,
    /// The map before any event.
    pub map: Map,
    /// Moves may start before this tick. Without it, the scene lasts until all is still.
    pub ticks: Option<u32>,
    /// Which steps there are.
    pub rules: Rules,
    /// How closely one unit may follow another.
    pub spacing: Spacing,
    /// How units weigh up each other.
    pub preset: Preset,
    /// The most planning in a tick, if it is not the crowd's default.
    pub budget: Option<u32>,
    /// The detour that is worth a friend's place, if it is not the crowd's default.
    pub penalty: Option<u8>,
    /// Whether the map and the crowd have the small tables of firmware.
    pub compact: bool,
    /// The names of the movement classes. The first is that of units that name none.
    pub classes: Vec<String>,
    /// What is done to the map before any unit is put on it: the classes' costs, and the parking rules.
    pub setup: Vec<Event>,
    /// The units, which events and traces name by their place here.
    pub units: Vec<Unit>,
    /// The events, in the order in which those of one tick take effect.
    pub events: Vec<Event>,
    /// What a test expects of the run. The player does not read it.
    pub expect: toml::Table,
}

impl Scene {
    /// Reads a scene file.
    pub fn read(path: &Path) -> Result<Self> {
        files::read_text(path, |text| file::parse(text, path.parent().unwrap_or(path)))
    }

    /// Parses a scene whose `map_file`, if it has one, is relative to the working directory.
    pub fn parse(text: &str) -> Result<Self> {
        file::parse(text, Path::new(""))
    }

    /// Every change that the scene makes to a unit, with its line.
    fn changes(&self) -> impl Iterator<Item = (usize, &Change)> {
        let briefings = self.units.iter().flat_map(|unit| unit.briefing.iter().map(|change| (unit.line, change)));
        briefings.chain(self.events.iter().filter_map(|event| match &event.action {
            Action::Unit(_, change) => Some((event.line, change)),
            _ => None,
        }))
    }

    /// The line and the ticks of every late step. With any, the host confirms all steps.
    fn delays(&self) -> impl Iterator<Item = (usize, u32)> {
        self.changes()
            .filter_map(|(line, change)| if let Change::LateBy(ticks) = *change { Some((line, ticks)) } else { None })
    }
}
