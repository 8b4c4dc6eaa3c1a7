//! The TOML of a scene, and the checks that turn it into a [`Scene`].

use std::collections::HashMap;
use std::num::{NonZeroU8, NonZeroU16, NonZeroU32};
use std::path::{Path, PathBuf};

use giveway::grid::Tile;
use serde::Deserialize;
use toml::Spanned;

use super::{Action, Change, Event, MAX_BYTES, MAX_TICKS, Scene, Unit};
use crate::error::quote;
use crate::{Error, Map, Result};

/// Not an array, which would be filled from a longer list without complaint.
type Point = Spanned<Vec<i64>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SceneTable {
    #[serde(default)]
    about: String,
    map: Option<Spanned<String>>,
    map_file: Option<Spanned<PathBuf>>,
    ticks: Option<Spanned<u32>>,
    moves: Option<Spanned<i64>>,
    spacing: Option<Spacing>,
    preset: Option<Preset>,
    #[serde(default)]
    units: Vec<Spanned<UnitTable>>,
    #[serde(default)]
    events: Vec<Spanned<EventTable>>,
    #[serde(default)]
    expect: toml::Table,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Spacing {
    Close,
    Strict,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Preset {
    Game,
    Fleet,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct UnitTable {
    name: String,
    at: Point,
    to: Option<Point>,
    #[serde(default)]
    then: Vec<Point>,
    pace: Option<NonZeroU16>,
    size: Option<NonZeroU8>,
    #[serde(default)]
    team: u8,
    #[serde(default)]
    attacking: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct EventTable {
    tick: Spanned<u32>,
    every: Option<NonZeroU32>,
    wall: Option<Point>,
    floor: Option<Point>,
    unit: Option<String>,
    to: Option<Point>,
    attacking: Option<bool>,
    remove: Option<bool>,
    late_by: Option<Spanned<u32>>,
}

pub(super) fn parse(text: &str, folder: &Path) -> Result<Scene> {
    if text.len() > MAX_BYTES {
        return Err(Error::new(format!("the scene is larger than the limit of {} MiB", MAX_BYTES >> 20)));
    }
    let source = Source { text, line_ends: text.match_indices('\n').map(|(offset, _)| offset).collect() };
    let table: SceneTable = toml::from_str(text).map_err(|error| source.syntax_error(&error))?;
    let map = source.map(&table, folder)?;

    let units = table.units.iter().map(|unit| source.unit(unit, &map)).collect::<Result<Vec<_>>>()?;
    let mut places = HashMap::new();
    for (place, unit) in units.iter().enumerate() {
        if let Some(other) = places.insert(unit.name.as_str(), place) {
            let cause = format!("the name {} is taken by the unit on line {}", quote(&unit.name), units[other].line);
            return Err(Error::at(unit.line, cause));
        }
    }
    let events = table.events.iter().map(|event| source.event(event, &map, &places)).collect::<Result<Vec<_>>>()?;

    let late = events.iter().find(|event| matches!(event.action, Action::Unit(_, Change::LateBy(_))));
    if let (Some(event), Some(Spacing::Close)) = (late, &table.spacing) {
        return Err(Error::at(event.line, "`late_by` needs strict spacing, but the scene asks for close"));
    }
    if let Some(moves) = table.moves.as_ref().filter(|moves| !matches!(moves.get_ref(), 4 | 8)) {
        return Err(Error::at(source.line(moves), format!("`moves` is {}, not 4 or 8", moves.get_ref())));
    }
    Ok(Scene {
        about: table.about,
        ticks: table.ticks.map(|ticks| source.ticks(&ticks)).transpose()?,
        diagonals: table.moves.is_none_or(|moves| moves.into_inner() == 8),
        strict: table.spacing == Some(Spacing::Strict) || late.is_some(),
        fleet: table.preset == Some(Preset::Fleet),
        expect: table.expect,
        map,
        units,
        events,
    })
}

/// The text of a scene, which knows the line of each value.
struct Source<'a> {
    text: &'a str,
    line_ends: Vec<usize>,
}

impl Source<'_> {
    fn line_at(&self, offset: usize) -> usize {
        1 + self.line_ends.partition_point(|&end| end < offset)
    }

    fn line<T>(&self, value: &Spanned<T>) -> usize {
        self.line_at(value.span().start)
    }

    fn syntax_error(&self, error: &toml::de::Error) -> Error {
        let Some(span) = error.span() else { return Error::new(error.message()) };
        let line = self.line_at(span.start);
        let rest = self.text.get(span.start..).and_then(|rest| rest.lines().next()).unwrap_or_default();
        match rest.trim() {
            "" => Error::at(line, error.message()),
            rest => Error::at(line, format!("{}, at {}", error.message(), quote(rest))),
        }
    }

    fn map(&self, table: &SceneTable, folder: &Path) -> Result<Map> {
        match (&table.map, &table.map_file) {
            (Some(rows), None) => {
                // TOML drops a line end that follows the opening quotes, so the first line is counted from the last.
                let last = self.line_at(rows.span().end);
                let first = last.saturating_sub(rows.get_ref().matches('\n').count()).max(self.line(rows));
                Map::parse_from_line(rows.get_ref(), first)
            }
            (None, Some(file)) => Map::read(&folder.join(file.get_ref())),
            (Some(_), Some(file)) => Err(Error::at(self.line(file), "a scene has `map` or `map_file`, not both")),
            (None, None) => Err(Error::new("the scene has neither `map` nor `map_file`")),
        }
    }

    fn tile(&self, point: &Point, map: &Map) -> Result<Tile> {
        let tile = match point.get_ref()[..] {
            [x, y] => map.tile([x, y]),
            _ => Err(format!("a tile is two numbers, [x, y], not {}", point.get_ref().len())),
        };
        tile.map_err(|cause| Error::at(self.line(point), cause))
    }

    fn ticks(&self, ticks: &Spanned<u32>) -> Result<u32> {
        match *ticks.get_ref() {
            count @ ..=MAX_TICKS => Ok(count),
            count => Err(Error::at(self.line(ticks), format!("{count} ticks is past the limit of {MAX_TICKS}"))),
        }
    }

    fn unit(&self, table: &Spanned<UnitTable>, map: &Map) -> Result<Unit> {
        let (line, table) = (self.line(table), table.get_ref());
        if table.name.is_empty() || table.name.contains(char::is_control) {
            return Err(Error::at(line, format!("the name {} is empty or not printable", quote(&table.name))));
        }
        Ok(Unit {
            line,
            name: table.name.clone(),
            at: self.tile(&table.at, map)?,
            goals: table.to.iter().chain(&table.then).map(|goal| self.tile(goal, map)).collect::<Result<_>>()?,
            pace: table.pace.map_or(1, NonZeroU16::get),
            size: table.size.map_or(1, NonZeroU8::get),
            team: table.team,
            attacking: table.attacking,
        })
    }

    fn event(&self, table: &Spanned<EventTable>, map: &Map, places: &HashMap<&str, usize>) -> Result<Event> {
        let (line, table) = (self.line(table), table.get_ref());
        let tile = |point: &Option<Point>| point.as_ref().map(|point| self.tile(point, map)).transpose();
        let edits = [tile(&table.wall)?.map(Action::Wall), tile(&table.floor)?.map(Action::Floor)];
        let changes = [
            tile(&table.to)?.map(Change::GoTo),
            table.attacking.map(Change::Attacking),
            (table.remove == Some(true)).then_some(Change::Remove),
            table.late_by.as_ref().map(|ticks| self.ticks(ticks)).transpose()?.map(Change::LateBy),
        ];
        let edits: Vec<_> = edits.into_iter().flatten().collect();
        let changes: Vec<_> = changes.into_iter().flatten().collect();
        let action = match (&edits[..], &table.unit, &changes[..]) {
            (&[edit], None, []) => edit,
            ([], Some(name), &[change]) => match places.get(name.as_str()) {
                Some(&place) => Action::Unit(place, change),
                None => return Err(Error::at(line, format!("no unit has the name {}", quote(name)))),
            },
            _ => {
                let cause = "an event has one of `wall`, `floor`, \
                             or `unit` with one of `to`, `attacking`, `remove = true` and `late_by`";
                return Err(Error::at(line, cause));
            }
        };
        Ok(Event { line, tick: self.ticks(&table.tick)?, every: table.every.map(NonZeroU32::get), action })
    }
}
