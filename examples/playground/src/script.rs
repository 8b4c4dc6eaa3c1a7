//! A scene file with what the visitor has added to it. The playground plays only what it would export.

use giveway_cli::{Error, Result, Scene};
use serde::{Deserialize, Serialize};
use toml_edit::ser::ValueSerializer;
use toml_edit::{Array, DocumentMut, Item};

#[derive(Deserialize)]
pub struct Script {
    /// The file as it was opened.
    base: String,
    units: Vec<Unit>,
    events: Vec<Event>,
}

#[derive(Deserialize, Serialize)]
struct Unit {
    name: String,
    at: [u16; 2],
    pace: u16,
    size: Option<u8>,
    team: Option<u8>,
    enters: Option<u32>,
}

#[derive(Deserialize, Serialize)]
struct Event {
    tick: u32,
    unit: Option<String>,
    to: Option<[u16; 2]>,
    attacking: Option<bool>,
    remove: Option<bool>,
    wall: Option<[u16; 2]>,
    floor: Option<[u16; 2]>,
    ground: Option<u8>,
    no_parking: Option<[u16; 2]>,
    parking: Option<[u16; 2]>,
}

impl Script {
    pub fn scene(&self) -> Result<Scene> {
        Scene::parse(&self.text()?)
    }

    /// The file, with its layout and comments kept.
    pub fn text(&self) -> Result<String> {
        // The scene's own reader says best what is wrong with a file.
        let Ok(mut file) = self.base.parse::<DocumentMut>() else { return Ok(self.base.clone()) };
        if file.contains_key("map_file") {
            return Err(Error::new("a page cannot read a `map_file`: put the rows in `map`"));
        }
        if !self.units.is_empty() || !self.events.is_empty() {
            // They held for the scene as it was.
            file.remove("ticks");
            file.remove("expect");
        }
        append(&mut file, "units", &self.units)?;
        append(&mut file, "events", &self.events)?;
        Ok(file.to_string())
    }
}

/// Adds tables to a list, and puts each on a line of its own.
fn append(file: &mut DocumentMut, key: &str, tables: &[impl Serialize]) -> Result<()> {
    if tables.is_empty() {
        return Ok(());
    }
    let mut list = match file.remove(key).map(Item::into_value) {
        Some(Ok(toml_edit::Value::Array(list))) => list,
        _ => Array::new(),
    };
    for table in tables {
        list.push_formatted(table.serialize(ValueSerializer::new()).map_err(Error::new)?);
    }
    for table in list.iter_mut() {
        let prefix = table.decor().prefix().and_then(|prefix| prefix.as_str());
        if !prefix.is_some_and(|prefix| prefix.contains('\n')) {
            table.decor_mut().set_prefix("\n  ");
        }
    }
    list.set_trailing_comma(true);
    list.set_trailing("\n");
    file.insert(key, toml_edit::value(list));
    Ok(())
}
