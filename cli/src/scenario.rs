//! Moving AI scenarios: a start and a goal on each line.

use std::path::Path;
use std::str::FromStr;

use giveway::grid::Tile;

use crate::error::quote;
use crate::{Error, Map, Result, files};

/// One row of a scenario.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Query {
    /// Where the row stands in its file, counted from 1.
    pub line: usize,
    /// Where the path or the agent starts. It is on the map, but may be a wall.
    pub start: Tile,
    /// Where it ends. It is on the map, but may be a wall.
    pub goal: Tile,
    /// The shortest eight-way length, as the file states it.
    pub length: f64,
    /// The width and height of the map that the row was made for.
    pub map_size: (u32, u32),
}

impl Query {
    /// A query that stands in no file, so its line, length and map size are zero.
    pub fn between(start: Tile, goal: Tile) -> Self {
        Self { line: 0, start, goal, length: 0.0, map_size: (0, 0) }
    }
}

/// Reads the queries of a scenario for `map`.
pub fn read(path: &Path, map: &Map) -> Result<Vec<Query>> {
    files::read_text(path, |text| parse(text, map))
}

/// Parses the queries of a scenario for `map`.
///
/// ```
/// use giveway::grid::Tile;
/// use giveway_cli::{Map, scenario};
///
/// let queries = scenario::parse("version 1\n0 my yard.map 3 1 0 0 2 0 2.0", &Map::parse("...")?)?;
/// assert_eq!(queries[0].goal, Tile::new(2, 0));
/// # Ok::<(), giveway_cli::Error>(())
/// ```
pub fn parse(text: &str, map: &Map) -> Result<Vec<Query>> {
    let (mut queries, mut fields) = (Vec::new(), Vec::new());
    for (line, row) in files::numbered_lines(text, 1) {
        fields.clear();
        if row.is_ascii() {
            fields.extend(row.split_ascii_whitespace());
        } else {
            fields.extend(row.split_whitespace());
        }
        match fields[..] {
            [key, version] if key.eq_ignore_ascii_case("version") => {
                if version.parse() != Ok(1.0) {
                    return Err(Error::at(line, format!("the version is {}, and only 1 is known", quote(version))));
                }
            }
            _ => queries.push(query(line, &fields, map).map_err(|cause| Error::at(line, cause))?),
        }
    }
    if queries.is_empty() {
        return Err(Error::new("the scenario has no rows"));
    }
    Ok(queries)
}

fn query(line: usize, fields: &[&str], map: &Map) -> std::result::Result<Query, String> {
    // Fields are counted from the end, because the map's name may hold spaces.
    let [_bucket, _name, .., width, height, start_x, start_y, goal_x, goal_y, length] = fields else {
        return Err(format!(
            "{} is not 9 fields between tabs or spaces: bucket, map, width, height, start x and y, goal x and y, length",
            quote(&fields.join(" "))
        ));
    };
    let tile = |name: &str, x, y| {
        map.tile([number(name, x)?, number(name, y)?]).map_err(|cause| format!("the {name} {cause}"))
    };
    Ok(Query {
        line,
        map_size: (number("width", width)?, number("height", height)?),
        start: tile("start", start_x, start_y)?,
        goal: tile("goal", goal_x, goal_y)?,
        length: number("length", length)?,
    })
}

fn number<T: FromStr>(name: &str, field: &str) -> std::result::Result<T, String> {
    field.parse().map_err(|_| format!("{} is not a valid number for the {name}", quote(field)))
}
