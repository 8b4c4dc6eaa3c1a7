//! Printing answers: JSON lines, a table for a scenario, or a picture for a single query.

use std::collections::HashSet;
use std::io::{self, Write};
use std::time::Duration;

use giveway::grid::{Map, Path, Rect, Rules, Tile};
use giveway_cli::picture::Route;
use giveway_cli::scenario::Query;
use serde::Serialize;

use super::Options;
use super::solver::{Answer, Verdict};
use crate::output;

/// The largest part of a map that is drawn.
const PICTURE: (u16, u16) = (120, 60);

pub struct Printer<'a> {
    pub map: Map<'a>,
    pub options: &'a Options,
}

#[derive(Default)]
pub struct Totals {
    queries: u32,
    found: u32,
    /// Paths whose length is the one that the scenario states.
    as_stated: u32,
    time: Duration,
}

#[derive(Serialize)]
struct Line {
    status: Verdict,
    path: Vec<[u16; 2]>,
    length: Option<f64>,
    expanded: u64,
    nanos: u128,
}

impl Totals {
    pub fn all_found(&self) -> bool {
        self.found == self.queries
    }

    pub fn add(&mut self, query: &Query, &Answer { verdict, length, time, .. }: &Answer) {
        self.queries += 1;
        self.found += u32::from(verdict == Verdict::Found);
        // Old scenarios give two decimals.
        self.as_stated += u32::from(length.is_some_and(|ours| (ours - query.length).abs() <= 0.011 + 1e-5 * ours));
        self.time += time;
    }
}

impl Printer<'_> {
    pub fn print(&self, out: &mut impl Write, query: &Query, answer: &Answer) -> io::Result<()> {
        let &Answer { verdict, length, expanded, time, .. } = answer;
        if self.options.json {
            let path = answer.turns.iter().map(|tile| [tile.x, tile.y]).collect();
            output::json_line(out, &Line { status: verdict, path, length, expanded, nanos: time.as_nanos() })
        } else if self.options.scenario.is_some() {
            let (start, goal) = (query.start.to_string(), query.goal.to_string());
            writeln!(out, "line {:<6} {start:>12} to {goal:<12} {}", query.line, describe(answer))
        } else {
            self.single(out, query, answer)
        }
    }

    pub fn finish(&self, out: &mut impl Write, totals: &Totals) -> io::Result<()> {
        if self.options.json || self.options.scenario.is_none() {
            return Ok(());
        }
        write!(out, "\nFound {} of {} paths", totals.found, totals.queries)?;
        // A scenario's lengths are for the default rules.
        if self.map.rules() == Rules::EIGHT_WAY {
            write!(out, ", {} of the length that the scenario states", totals.as_stated)?;
        }
        writeln!(out, ". Searching took {:.1?}, or {:.1?} a query.", totals.time, totals.time / totals.queries.max(1))
    }

    fn single(&self, out: &mut impl Write, query: &Query, answer: &Answer) -> io::Result<()> {
        self.draw(out, query, &answer.turns)?;
        writeln!(out, "{} to {}: {}", query.start, query.goal, describe(answer))?;
        if !answer.turns.is_empty() {
            writeln!(out, "{}", answer.turns.iter().map(Tile::to_string).collect::<Vec<_>>().join(" "))?;
        }
        Ok(())
    }

    /// Draws the map, or else the part round the path, if either is small enough.
    fn draw(&self, out: &mut impl Write, query: &Query, turns: &[Tile]) -> io::Result<()> {
        let whole = self.map.config().bounds();
        let ends = Rect::square(query.start, 1).union(Rect::square(query.goal, 1));
        let near = turns.iter().fold(ends, |area, &turn| area.union(Rect::square(turn, 1))).grown(3);
        let fits = |area: &Rect| area.width <= PICTURE.0 && area.height <= PICTURE.1;
        let Some(area) = [whole, near.intersection(whole)].into_iter().find(fits) else { return Ok(()) };

        let path: HashSet<_> = Path::new(turns, 0).tiles().collect();
        let letter = |tile| match self.map.terrain(tile) {
            _ if tile == query.start => 'S',
            _ if tile == query.goal => 'G',
            _ if path.contains(&tile) => '*',
            _ if self.map.is_wall(tile) => '#',
            0 => '.',
            cost => char::from(b'0' + cost),
        };
        for y in area.y..area.bottom() {
            writeln!(out, "{}", (area.x..area.right()).map(|x| letter(Tile::new(x, y))).collect::<String>())?;
        }
        writeln!(out)
    }
}

/// An answer as the page draws it.
pub fn route(query: &Query, answer: &Answer) -> Route {
    let pair = |tile: &Tile| [tile.x, tile.y];
    let ends = [&query.start, &query.goal].map(pair);
    Route { caption: describe(answer), ends, turns: answer.turns.iter().map(pair).collect() }
}

fn describe(answer: &Answer) -> String {
    let effort = format!("{} expanded in {:.1?}", answer.expanded, answer.time);
    match answer.verdict {
        Verdict::Found => format!("length {:.2}, {effort}", answer.length.unwrap_or_default()),
        Verdict::Unreachable => format!("unreachable, {effort}"),
        Verdict::TooDeep => format!("no path within --depth, {effort}"),
        Verdict::GaveUp => format!("gave up at --max-work, {effort}"),
        Verdict::StartInWall => "the start is in a wall".into(),
        Verdict::GoalInWall => "the goal is in a wall".into(),
    }
}
