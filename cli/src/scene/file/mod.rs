//! The TOML of a scene, and the checks that turn it into a [`Scene`].

mod keys;
mod script;

use std::path::Path;

use giveway::crowd::{CrowdConfig, Preset, Spacing};
use giveway::grid::{Corners, DiagonalCost, Rules};

use self::keys::{Keys, Source, Value};
use self::script::Reader;
use super::{MAX_BYTES, MAX_TICKS, Scene};
use crate::{Error, Map, Result};

pub(super) fn parse(text: &str, folder: &Path) -> Result<Scene> {
    if text.len() > MAX_BYTES {
        return Err(Error::new(format!("the scene is larger than the limit of {} MiB", MAX_BYTES >> 20)));
    }
    let source = Source::new(text);
    let mut keys = source.keys()?;
    let map = map(&mut keys, folder)?;
    let mut reader = Reader::new(&map);
    let mut setup = keys.list("classes", |class| reader.class(class.keys()?))?.concat();
    setup.extend(keys.list("no_parking", |area| reader.no_parking(&area))?);
    let units = reader.units(keys.list("units", Value::keys)?)?;
    let events = keys.list("events", |event| reader.event(event.keys()?))?.concat();

    let spacing = keys.read("spacing", |it| it.choice(&[("close", Spacing::Close), ("strict", Spacing::Strict)]))?;
    let preset = keys.read("preset", |it| it.choice(&[("game", Preset::Game), ("fleet", Preset::Fleet)]))?;
    let mut scene = Scene {
        about: keys.read("about", |about| Ok(about.text()?.to_owned()))?.unwrap_or_default(),
        ticks: keys.read("ticks", |ticks| ticks.number(0..=MAX_TICKS))?,
        rules: rules(&mut keys)?,
        spacing: spacing.unwrap_or_default(),
        preset: preset.unwrap_or_default(),
        budget: keys.read("budget", |budget| budget.number(CrowdConfig::MIN_BUDGET..=u32::MAX))?,
        penalty: keys.read("penalty", |penalty| penalty.number(0..=u8::MAX))?,
        compact: keys.read("compact", Value::flag)?.unwrap_or(false),
        expect: keys.read("expect", Value::deserialize)?.unwrap_or_default(),
        classes: reader.classes,
        setup,
        units,
        events,
        map,
    };
    keys.finish("a scene")?;
    let delay = scene.delays().next();
    match (delay, spacing) {
        (Some((line, _)), Some(Spacing::Close)) => {
            return Err(Error::at(line, "`late_by` needs strict spacing, but the scene asks for close"));
        }
        (Some(_), _) => scene.spacing = Spacing::Strict,
        (None, _) => {}
    }
    Ok(scene)
}

fn map(keys: &mut Keys, folder: &Path) -> Result<Map> {
    match (keys.take("map"), keys.take("map_file")) {
        (Some(rows), None) => {
            // TOML drops a line end that follows the opening quotes, so the first line is counted from the last.
            let (lines, rows) = (rows.lines(), rows.text()?);
            Map::parse_from_line(rows, lines.end.saturating_sub(rows.matches('\n').count()).max(lines.start))
        }
        (None, Some(file)) => Map::read(&folder.join(file.text()?)),
        (Some(_), Some(file)) => Err(file.error("a scene has `map` or `map_file`, not both")),
        (None, None) => Err(Error::new("the scene has neither `map` nor `map_file`")),
    }
}

fn rules(keys: &mut Keys) -> Result<Rules> {
    let corners = [("none", Corners::NeverCut), ("one", Corners::CutOne), ("any", Corners::CutAny)];
    let costs = [("sqrt2", DiagonalCost::Sqrt2), ("1.5", DiagonalCost::OneAndAHalf)];
    Ok(Rules {
        diagonals: keys.read("moves", |moves| moves.choice(&[("4", false), ("8", true)]))?.unwrap_or(true),
        corners: keys.read("cut_corners", |rule| rule.choice(&corners))?.unwrap_or_default(),
        diagonal_cost: keys.read("diagonal", |cost| cost.choice(&costs))?.unwrap_or_default(),
    })
}
