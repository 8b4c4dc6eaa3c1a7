//! A recording: the map and the cast, and then what changes on each tick.

use std::collections::HashMap;

use giveway::crowd::{Crowd, UnitId};
use giveway::grid::{Map, Rect, Tile};
use serde::{Serialize, Serializer};

use super::pose::Pose;
use crate::scene::Player;
use crate::{Error, Result};

/// The longest side of a map in a picture.
pub const MAX_SIDE: u16 = 4096;

/// The most steps, waits, map edits and turns of routes in one film.
pub const MAX_RECORDS: usize = 5_000_000;

/// Added to a tile's cost where nobody may park. `web/ground.js` has it too.
pub(super) const NO_PARKING: u8 = 16;

/// What a page or a GIF shows. See the [module](super) for an example.
#[derive(Serialize)]
pub struct Film {
    pub(super) title: String,
    about: String,
    pub(super) width: u16,
    pub(super) height: u16,
    /// The map at first, row by row: each tile's cost, with 0 for a wall. Edits may add [`NO_PARKING`].
    #[serde(serialize_with = "as_digits")]
    pub(super) tiles: Vec<u8>,
    pub(super) cast: Vec<Figure>,
    /// That of a typical unit.
    pace: u16,
    /// The ticks a second at which it is easy to follow.
    pub(super) rate: u32,
    pub(super) last_tick: u32,
    /// Only the ticks on which something changed.
    pub(super) frames: Vec<Frame>,
    routes: Vec<Route>,
    #[serde(skip)]
    latest: Latest,
}

/// What the next frame is compared with.
#[derive(Default)]
struct Latest {
    tiles: Vec<u8>,
    version: Option<u64>,
    /// The areas whose parking rule may have changed since.
    rezoned: Vec<Rect>,
    poses: Vec<Pose>,
    records: usize,
}

#[derive(Serialize)]
pub(super) struct Figure {
    name: String,
    /// Units whose names differ only in a closing number are a family, and share a colour.
    pub family: usize,
    pub size: u8,
}

/// What changed on one tick.
#[derive(Serialize)]
pub struct Frame {
    pub(super) tick: u32,
    /// Each tile's index and new cost.
    pub(super) edits: Vec<(usize, u8)>,
    #[serde(serialize_with = "Pose::serialize_all")]
    pub(super) poses: Vec<Pose>,
}

/// The answer to one query.
#[derive(Serialize)]
pub struct Route {
    /// What to say of it.
    pub caption: String,
    /// Its start and its goal.
    pub ends: [[u16; 2]; 2],
    /// The start, each turn and the goal; empty if there is no path.
    pub turns: Vec<[u16; 2]>,
}

impl Film {
    /// A film of a map with nobody on it.
    pub fn new(title: &str, map: &crate::Map) -> Result<Self> {
        let (width, height) = (map.width(), map.height());
        if width.max(height) > MAX_SIDE {
            return Err(Error::new(format!(
                "the map is {width} x {height}, but a picture's limit is {MAX_SIDE} a side"
            )));
        }
        let tiles: Vec<_> = Rect::new(0, 0, width, height).tiles().map(|tile| map.weight(tile).unwrap_or(0)).collect();
        Ok(Self {
            title: title.into(),
            about: String::new(),
            width,
            height,
            cast: Vec::new(),
            pace: 1,
            rate: STEPS_A_SECOND,
            last_tick: 0,
            frames: Vec::new(),
            routes: Vec::new(),
            latest: Latest { tiles: tiles.clone(), ..Latest::default() },
            tiles,
        })
    }

    /// A film of one-tile units that are known by their numbers, and take the colours in turn.
    pub fn of_agents(title: &str, map: &crate::Map, count: usize) -> Result<Self> {
        let cast = (0..count).map(|family| Figure { name: format!("agent {family}"), family, size: 1 });
        Ok(Self { cast: cast.collect(), ..Self::new(title, map)? })
    }

    /// A film of a scene that has yet to be played.
    pub fn of_scene(title: &str, player: &Player) -> Result<Self> {
        let scene = player.scene();
        let mut families = HashMap::new();
        let cast = scene.units.iter().map(|unit| {
            let next = families.len();
            let family = *families.entry(unit.name.trim_end_matches(|c: char| c.is_ascii_digit())).or_insert(next);
            Figure { name: unit.name.clone(), family, size: unit.size }
        });
        let mut paces: Vec<_> = scene.units.iter().map(|unit| unit.pace).collect();
        paces.sort_unstable();
        let pace = paces.get(paces.len() / 2).copied().unwrap_or(1);
        let rate = STEPS_A_SECOND * u32::from(pace);
        Ok(Self { about: scene.about.clone(), cast: cast.collect(), pace, rate, ..Self::new(title, &scene.map)? })
    }

    /// Records the tick that a scene has just played.
    pub fn shoot_scene(&mut self, player: &Player) -> Result<()> {
        let mut places = vec![0; player.crowd().config().units as usize];
        for place in 0..self.cast.len() {
            player.id(place).inspect(|id| places[id.index()] = place);
        }
        self.latest.rezoned.extend(player.rezoned());
        self.shoot(player.map(), player.crowd(), |id| places[id.index()])
    }

    /// Records the tick that a crowd has just played. `place` finds a unit in the cast.
    pub fn shoot(&mut self, map: Map<'_>, crowd: &Crowd<Vec<u64>>, place: impl Fn(UnitId) -> usize) -> Result<()> {
        let tick = crowd.tick().saturating_sub(1);
        let mut poses: Vec<_> = (0..self.cast.len() as u32).map(Pose::absent).collect();
        for unit in crowd.units() {
            poses[place(unit.id)] = Pose::of(&unit, tick, |id| place(id) as u32);
        }
        let changed = poses.iter().filter(|&pose| self.latest.poses.get(pose.unit as usize) != Some(pose));
        let frame = Frame { tick, poses: changed.copied().collect(), edits: self.edits(map, crowd) };
        self.count(frame.poses.len() + frame.edits.len())?;
        if !frame.poses.is_empty() || !frame.edits.is_empty() {
            self.frames.push(frame);
        }
        (self.last_tick, self.latest.poses) = (tick, poses);
        Ok(())
    }

    fn edits(&mut self, map: Map<'_>, crowd: &Crowd<Vec<u64>>) -> Vec<(usize, u8)> {
        let areas = match self.latest.version.replace(map.version()).and_then(|version| map.edits_since(version)) {
            Some(edits) => edits.map(|edit| edit.area).collect(),
            None => vec![map.config().bounds()],
        };
        let tiles = self.latest.rezoned.drain(..).chain::<Vec<_>>(areas).flat_map(|area| area.tiles());
        let now = tiles.map(|tile| (map.index(tile), cost(map, crowd, tile)));
        now.filter(|&(index, cost)| std::mem::replace(&mut self.latest.tiles[index], cost) != cost).collect()
    }

    /// Adds the answer to a query.
    pub fn add_route(&mut self, route: Route) -> Result<()> {
        self.count(route.turns.len() + 1)?;
        self.routes.push(route);
        Ok(())
    }

    fn count(&mut self, records: usize) -> Result<()> {
        self.latest.records += records;
        match self.latest.records {
            ..=MAX_RECORDS => Ok(()),
            _ => Err(Error::new(format!("the run is too long for a picture, whose limit is {MAX_RECORDS} steps"))),
        }
    }

    /// Hands over the frames so far, for a viewer that watches live.
    pub fn take_frames(&mut self) -> Vec<Frame> {
        std::mem::take(&mut self.frames)
    }
}

/// How fast a typical unit walks on the screen.
const STEPS_A_SECOND: u32 = 6;

fn cost(map: Map<'_>, crowd: &Crowd<Vec<u64>>, tile: Tile) -> u8 {
    match map.is_wall(tile) {
        true => 0,
        false => map.terrain(tile).clamp(1, 9) + if crowd.may_park(tile) { 0 } else { NO_PARKING },
    }
}

fn as_digits<S: Serializer>(costs: &[u8], serializer: S) -> std::result::Result<S::Ok, S::Error> {
    serializer.serialize_str(&costs.iter().map(|&cost| char::from(b'0' + cost)).collect::<String>())
}
