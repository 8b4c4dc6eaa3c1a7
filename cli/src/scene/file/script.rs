//! Reading a scene's classes, units and events.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use giveway::crowd::{MAX_CHOICES, MAX_UNITS};
use giveway::grid::{MAX_CLASSES, Rect, Tile, Walker};

use super::keys::{Keys, Value};
use crate::scene::{Action, Change, Event, MAX_TICKS, Order, Unit};
use crate::{Error, Map, Result, quote};

const GROUNDS: RangeInclusive<u8> = 1..=9;

/// Knows the map, and the names that have been given so far.
pub struct Reader<'a> {
    map: &'a Map,
    pub classes: Vec<String>,
    /// Each unit's place and line.
    units: HashMap<String, (usize, usize)>,
}

impl<'a> Reader<'a> {
    pub fn new(map: &'a Map) -> Self {
        Self { map, classes: vec!["default".into()], units: HashMap::new() }
    }

    pub fn class(&mut self, mut keys: Keys) -> Result<Vec<Event>> {
        let (line, name) = (keys.line, name(&keys.require("name", "a class")?)?);
        if !self.classes.contains(&name) {
            self.classes.push(name.clone());
        }
        if self.classes.len() > MAX_CLASSES.into() {
            return Err(Error::at(line, format!("a scene has at most {MAX_CLASSES} classes, with the default one")));
        }
        let costs = costs(&mut keys, self.class_named(&name).unwrap_or(0))?;
        keys.finish("a class")?;
        Ok(costs.into_iter().map(|action| Event { line, tick: 0, every: None, action }).collect())
    }

    pub fn no_parking(&self, area: &Value) -> Result<Event> {
        Ok(Event { line: area.lines().start, tick: 0, every: None, action: Action::Parking(self.area(area)?, false) })
    }

    /// Learns all the names first, since a unit may follow a later one.
    pub fn units(&mut self, mut tables: Vec<Keys>) -> Result<Vec<Unit>> {
        if tables.len() > MAX_UNITS as usize {
            return Err(Error::new(format!("the scene has more than the limit of {MAX_UNITS} units")));
        }
        let mut names = Vec::new();
        for (place, keys) in tables.iter_mut().enumerate() {
            let name = name(&keys.require("name", "a unit")?)?;
            if let Some((_, line)) = self.units.insert(name.clone(), (place, keys.line)) {
                let cause = format!("the name {} is taken by the unit on line {line}", quote(&name));
                return Err(Error::at(keys.line, cause));
            }
            names.push(name);
        }
        tables.into_iter().zip(names).enumerate().map(|(place, (keys, name))| self.unit(keys, place, name)).collect()
    }

    fn unit(&self, mut keys: Keys, place: usize, name: String) -> Result<Unit> {
        let unit = Unit {
            line: keys.line,
            name,
            at: self.tile(&keys.require("at", "a unit")?)?,
            enters: keys.read("enters", ticks)?,
            pace: keys.read("pace", pace)?.unwrap_or(1),
            size: keys.read("size", |size| size.number(1..=Walker::MAX_SIZE))?.unwrap_or(1),
            class: keys.read("class", |class| self.class_of(&class))?.unwrap_or(0),
            team: keys.read("team", team)?.unwrap_or(0),
            briefing: self.briefing(&mut keys, place)?,
        };
        keys.finish("a unit").map(|()| unit)
    }

    /// The keys that units and events share.
    fn briefing(&self, keys: &mut Keys, unit: usize) -> Result<Vec<Change>> {
        let mut changes = Vec::from_iter(keys.read("attacking", Value::flag)?.map(Change::Attacking));
        changes.extend(self.order(keys, unit)?.map(Change::Order));
        changes.extend(keys.list("then", |goal| self.tile(&goal).map(Change::Queue))?);
        Ok(changes)
    }

    fn order(&self, keys: &mut Keys, unit: usize) -> Result<Option<Order>> {
        let range = keys.read("within", |range| range.number(0..=u16::MAX))?;
        let go = |tile| range.map_or(Order::GoTo(tile), |range| Order::Within(tile, range));
        let follow = |leader: Value| match self.unit_of(&leader)? {
            other if other == unit => Err(leader.error("a unit cannot follow itself")),
            other => Ok(Order::Follow(other, range.unwrap_or(1))),
        };
        let orders = [
            keys.read("to", |goal| self.tile(&goal).map(go))?,
            keys.read("follow", follow)?,
            keys.read("nearest", |tiles| self.choices(tiles).map(Order::Nearest))?,
            keys.read("leave", |area| self.area(&area).map(Order::Leave))?,
            is_set(keys, "stop")?.then_some(Order::Stop),
            is_set(keys, "hold")?.then_some(Order::Hold),
        ];
        let mut orders = orders.into_iter().flatten();
        match (orders.next(), orders.next()) {
            (_, Some(_)) => Err("an order is only one of `to`, `follow`, `nearest`, `leave`, `stop` and `hold`"),
            (order @ Some(Order::Within(..) | Order::Follow(..)), _) => Ok(order),
            _ if range.is_some() => Err("`within` goes with `to` or `follow`"),
            (order, _) => Ok(order),
        }
        .map_err(|cause| Error::at(keys.line, cause))
    }

    /// One table may make several changes to a unit or a class, and each is an event.
    pub fn event(&self, mut keys: Keys) -> Result<Vec<Event>> {
        let (line, tick) = (keys.line, ticks(keys.require("tick", "an event")?)?);
        let every = keys.read("every", |every| every.number(1..=MAX_TICKS))?;
        let (whose, actions) = if let Some(unit) = keys.read("unit", |unit| self.unit_of(&unit))? {
            let changes = self.changes(&mut keys, unit)?;
            ("an event with `unit`", changes.into_iter().map(|change| Action::Unit(unit, change)).collect())
        } else if let Some(class) = keys.read("class", |class| self.class_of(&class))? {
            ("an event with `class`", costs(&mut keys, class)?)
        } else {
            ("an event without `unit` or `class`", self.edits(&mut keys)?)
        };
        keys.finish(whose)?;
        if actions.is_empty() {
            return Err(Error::at(line, "the event does nothing"));
        }
        Ok(actions.into_iter().map(|action| Event { line, tick, every, action }).collect())
    }

    fn changes(&self, keys: &mut Keys, unit: usize) -> Result<Vec<Change>> {
        let before_orders = [
            keys.read("relocate", |tile| self.tile(&tile))?.map(Change::Relocate),
            keys.read("pace", pace)?.map(Change::Pace),
            keys.read("team", team)?.map(Change::Team),
            keys.read("late_by", ticks)?.map(Change::LateBy),
        ];
        let briefing = self.briefing(keys, unit)?;
        let removal = is_set(keys, "remove")?.then_some(Change::Remove);
        Ok(before_orders.into_iter().flatten().chain(briefing).chain(removal).collect())
    }

    fn edits(&self, keys: &mut Keys) -> Result<Vec<Action>> {
        let area = |keys: &mut Keys, key| keys.read(key, |area| self.area(&area));
        let mut edits = Vec::from_iter(area(keys, "wall")?.map(Action::Wall));
        if let Some(area) = area(keys, "floor")? {
            edits.push(Action::Floor(area, keys.read("ground", |ground| ground.number(GROUNDS))?.unwrap_or(1)));
        }
        edits.extend(area(keys, "no_parking")?.map(|area| Action::Parking(area, false)));
        edits.extend(area(keys, "parking")?.map(|area| Action::Parking(area, true)));
        if let Some(area) = area(keys, "clear")? {
            edits.push(Action::Clear(area, keys.read("team", team)?.unwrap_or(0)));
        }
        Ok(edits)
    }

    fn unit_of(&self, name: &Value) -> Result<usize> {
        let text = name.text()?;
        let unknown = || name.error(format!("no unit has the name {}", quote(text)));
        self.units.get(text).map(|&(place, _)| place).ok_or_else(unknown)
    }

    fn class_named(&self, name: &str) -> Option<u8> {
        self.classes.iter().position(|class| class == name).map(|class| class as u8)
    }

    fn class_of(&self, name: &Value) -> Result<u8> {
        let text = name.text()?;
        self.class_named(text).ok_or_else(|| name.error(format!("no class has the name {}", quote(text))))
    }

    fn tile(&self, value: &Value) -> Result<Tile> {
        match value.numbers().as_deref() {
            Some(&[x, y]) => self.map.tile([x, y]).map_err(|cause| value.error(cause)),
            _ => Err(value.is_not("a tile, [x, y],")),
        }
    }

    fn area(&self, value: &Value) -> Result<Rect> {
        let [x, y, width, height] = match value.numbers().as_deref() {
            Some(&[x, y]) => [x, y, 1, 1],
            Some(&[x, y, width, height]) if width > 0 && height > 0 => [x, y, width, height],
            _ => return Err(value.is_not("a tile, [x, y], or an area, [x, y, width, height],")),
        };
        let corner = |point| self.map.tile(point).map(|tile| Rect::square(tile, 1)).map_err(|cause| value.error(cause));
        Ok(corner([x, y])?.union(corner([x.saturating_add(width - 1), y.saturating_add(height - 1)])?))
    }

    fn choices(&self, value: Value) -> Result<Vec<Tile>> {
        let line = value.lines().start;
        let tiles = value.list(|tile| self.tile(&tile))?;
        if tiles.is_empty() || tiles.len() > MAX_CHOICES {
            return Err(Error::at(line, format!("`nearest` has {} tiles, not from 1 to {MAX_CHOICES}", tiles.len())));
        }
        Ok(tiles)
    }
}

/// What `costs` and `bans` do to a class.
fn costs(keys: &mut Keys, class: u8) -> Result<Vec<Action>> {
    let mut costs = Vec::new();
    for (ground, cost) in keys.read("costs", Value::keys)?.into_iter().flat_map(|costs| costs.entries("costs")) {
        let Some(ground) = ground.parse().ok().filter(|ground| GROUNDS.contains(ground)) else {
            return Err(cost.error(format!("{} is no kind of ground: they go from 1 to 9", quote(&ground))));
        };
        costs.push(Action::Cost { class, ground, cost: Some(cost.number(1..=u8::MAX)?) });
    }
    let bans = keys.list("bans", |ground| ground.number(GROUNDS))?;
    costs.extend(bans.into_iter().map(|ground| Action::Cost { class, ground, cost: None }));
    Ok(costs)
}

fn name(value: &Value) -> Result<String> {
    match value.text()? {
        name if name.is_empty() || name.contains(char::is_control) => {
            Err(value.error(format!("the name {} is empty or not printable", quote(name))))
        }
        name => Ok(name.to_owned()),
    }
}

fn is_set(keys: &mut Keys, key: &'static str) -> Result<bool> {
    Ok(keys.read(key, Value::flag)? == Some(true))
}

fn ticks(value: Value) -> Result<u32> {
    value.number(0..=MAX_TICKS)
}

fn pace(value: Value) -> Result<u16> {
    value.number(1..=u16::MAX)
}

fn team(value: Value) -> Result<u8> {
    value.number(0..=u8::MAX)
}
