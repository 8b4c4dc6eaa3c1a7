//! Scenes: a map, units, and what happens to them. `docs/scenes.md` describes the file.

mod file;
mod player;
mod trace;

use std::path::Path;

use giveway::grid::Tile;

pub use self::player::Player;
pub use self::trace::{Fact, Record};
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
    /// Whether moves are eight-way.
    pub diagonals: bool,
    /// Whether a unit enters a tile only once its occupant is out.
    pub strict: bool,
    /// Whether the crowd may plan for all traffic, or only reacts to what is near.
    pub fleet: bool,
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
}

/// A unit as it starts.
#[derive(Clone, Debug)]
pub struct Unit {
    /// Where it stands in the file.
    pub line: usize,
    /// Its name, which no other unit has.
    pub name: String,
    /// Its top left tile.
    pub at: Tile,
    /// Where it is to go, in order.
    pub goals: Vec<Tile>,
    /// Ticks for a straight step.
    pub pace: u16,
    /// The side of its square.
    pub size: u8,
    /// Units make way only for their own team.
    pub team: u8,
    /// An attacking unit never moves.
    pub attacking: bool,
}

/// Something that the host does, before the arrivals and moves of a tick.
#[derive(Clone, Copy, Debug)]
pub struct Event {
    /// Where it stands in the file.
    pub line: usize,
    /// When it first happens.
    pub tick: u32,
    /// The ticks between its repeats.
    pub every: Option<u32>,
    /// What happens.
    pub action: Action,
}

/// What an event does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// A tile becomes a wall.
    Wall(Tile),
    /// A tile becomes plain floor.
    Floor(Tile),
    /// Something happens to the unit at this place in [`Scene::units`].
    Unit(usize, Change),
}

/// What an event does to a unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// Replaces its goals, unless this is its last goal already.
    GoTo(Tile),
    /// It starts or stops attacking.
    Attacking(bool),
    /// It leaves the scene at once.
    Remove,
    /// The next step that it starts is confirmed this many ticks late.
    LateBy(u32),
}
