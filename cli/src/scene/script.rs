//! The units of a scene, and what the host does to them and to the map.

use giveway::grid::{Rect, Tile};

/// A unit as it starts.
#[derive(Clone, Debug)]
pub struct Unit {
    /// Where it stands in the file.
    pub line: usize,
    /// Its name, which no other unit has.
    pub name: String,
    /// Its top left tile.
    pub at: Tile,
    /// The tick from which it waits for room to enter, or `None` if it is there from the start.
    pub enters: Option<u32>,
    /// Ticks for a straight step.
    pub pace: u16,
    /// The side of its square.
    pub size: u8,
    /// Its place in [`Scene::classes`](super::Scene::classes).
    pub class: u8,
    /// Units make way only for their own team.
    pub team: u8,
    /// What it is told as soon as it is on the map.
    pub briefing: Vec<Change>,
}

/// Something that the host does, before the arrivals and moves of a tick.
#[derive(Clone, Debug)]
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

/// What an event does. A kind of ground is known by its usual cost, from 1 to 9.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    /// Tiles become walls.
    Wall(Rect),
    /// Tiles become floor of this kind of ground.
    Floor(Rect, u8),
    /// A kind of ground gets another cost for one class.
    Cost {
        /// The place in [`Scene::classes`](super::Scene::classes).
        class: u8,
        /// The kind of ground.
        ground: u8,
        /// `None` bans it.
        cost: Option<u8>,
    },
    /// Units may stay on these tiles, or may not.
    Parking(Rect, bool),
    /// The units of this team that have no open order are told to leave these tiles.
    Clear(Rect, u8),
    /// Something happens to the unit at this place in [`Scene::units`](super::Scene::units).
    Unit(usize, Change),
}

/// What an event does to a unit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    /// Replaces its orders, unless this is its last one already.
    Order(Order),
    /// Adds a goal after its others.
    Queue(Tile),
    /// It starts or stops attacking.
    Attacking(bool),
    /// Its pace, from its next step on.
    Pace(u16),
    /// It joins a team.
    Team(u8),
    /// It is put down on another tile at once.
    Relocate(Tile),
    /// It leaves the scene at once.
    Remove,
    /// The next step that it starts is confirmed this many ticks late.
    LateBy(u32),
}

/// An [order of the crowd](giveway::crowd::Order) that owns its tiles, and knows a unit by its place in the scene.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Order {
    /// Go to a tile.
    GoTo(Tile),
    /// Go within this range of a tile.
    Within(Tile, u16),
    /// Go to the nearest of these tiles.
    Nearest(Vec<Tile>),
    /// Keep within this range of a unit.
    Follow(usize, u16),
    /// Get out of an area.
    Leave(Rect),
    /// Become idle.
    Stop,
    /// Stand, and make way for nobody.
    Hold,
}
