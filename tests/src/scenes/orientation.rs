//! Mirroring and transposing scenes.

use giveway::grid::{Rect, Tile};
use giveway_cli::scene::{Action, Change, Order};
use giveway_cli::{Map, Scene};

/// One of the 16 ways to pose a scene without changing its problem.
#[derive(Clone, Copy, Debug)]
pub struct Orientation {
    mirror_x: bool,
    mirror_y: bool,
    transpose: bool,
    reverse_units: bool,
}

impl Orientation {
    /// All of them, the scene as written first.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..16).map(|bits| Self {
            mirror_x: bits & 1 != 0,
            mirror_y: bits & 2 != 0,
            transpose: bits & 4 != 0,
            reverse_units: bits & 8 != 0,
        })
    }

    /// The scene posed this way, with its expectations.
    pub fn apply(self, scene: &Scene) -> Scene {
        let (pose, mut posed) = (Pose { orientation: self, scene }, scene.clone());
        let bounds = Rect::new(0, 0, scene.map.width(), scene.map.height());
        let Rect { width, height, .. } = pose.area(bounds);
        posed.map = Map::from_fn(width, height, |_| None);
        bounds.tiles().for_each(|tile| posed.map.set_weight(pose.square(tile, 1), scene.map.weight(tile)));
        for unit in &mut posed.units {
            unit.at = pose.square(unit.at, unit.size);
            unit.briefing.iter_mut().for_each(|change| pose.change(change, unit.size));
        }
        if self.reverse_units {
            posed.units.reverse();
        }
        posed.setup.iter_mut().chain(&mut posed.events).for_each(|event| pose.action(&mut event.action));
        posed.expect.get_mut("avoid").into_iter().for_each(|tiles| pose.tiles(tiles, 1));
        for key in ["ends_at", "visits"] {
            for (name, tiles) in posed.expect.get_mut(key).and_then(toml::Value::as_table_mut).into_iter().flatten() {
                pose.tiles(tiles, scene.units.iter().find(|unit| unit.name == *name).map_or(1, |unit| unit.size));
            }
        }
        posed
    }
}

struct Pose<'a> {
    orientation: Orientation,
    scene: &'a Scene,
}

impl Pose<'_> {
    fn area(&self, area: Rect) -> Rect {
        let x = if self.orientation.mirror_x { self.scene.map.width() - area.right() } else { area.x };
        let y = if self.orientation.mirror_y { self.scene.map.height() - area.bottom() } else { area.y };
        if self.orientation.transpose { Rect::new(y, x, area.height, area.width) } else { Rect { x, y, ..area } }
    }

    fn square(&self, corner: Tile, size: u8) -> Tile {
        let Rect { x, y, .. } = self.area(Rect::square(corner, size.into()));
        Tile::new(x, y)
    }

    fn unit(&self, unit: usize) -> usize {
        if self.orientation.reverse_units { self.scene.units.len() - 1 - unit } else { unit }
    }

    fn action(&self, action: &mut Action) {
        match action {
            Action::Wall(area) | Action::Floor(area, _) | Action::Parking(area, _) | Action::Clear(area, _) => {
                *area = self.area(*area);
            }
            Action::Cost { .. } => {}
            Action::Unit(unit, change) => {
                self.change(change, self.scene.units[*unit].size);
                *unit = self.unit(*unit);
            }
        }
    }

    fn change(&self, change: &mut Change, size: u8) {
        match change {
            Change::Order(Order::GoTo(at)) | Change::Queue(at) | Change::Relocate(at) => *at = self.square(*at, size),
            Change::Order(Order::Within(tile, _)) => *tile = self.square(*tile, 1),
            Change::Order(Order::Nearest(tiles)) => tiles.iter_mut().for_each(|at| *at = self.square(*at, size)),
            Change::Order(Order::Follow(leader, _)) => *leader = self.unit(*leader),
            Change::Order(Order::Leave(area)) => *area = self.area(*area),
            _ => {}
        }
    }

    /// A tile, or a list of them.
    fn tiles(&self, value: &mut toml::Value, size: u8) {
        if let Ok([x, y]) = value.clone().try_into::<[u16; 2]>() {
            let Tile { x, y } = self.square(Tile::new(x, y), size);
            *value = vec![u32::from(x), u32::from(y)].into();
        } else {
            value.as_array_mut().into_iter().flatten().for_each(|tile| self.tiles(tile, size));
        }
    }
}
