//! Printing what happens in a scene, as JSON lines or for people.

use std::io::{self, Write};

use giveway_cli::scene::{Fact, Player, Record, Unit};
use serde::Serialize;

use crate::output;

pub struct Trace {
    pub json: bool,
    pub hashes: bool,
}

#[derive(Serialize)]
struct Line<'a> {
    tick: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    unit: Option<&'a str>,
    #[serde(flatten)]
    event: Event<'a>,
}

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
enum Event<'a> {
    Move {
        from: [u16; 2],
        to: [u16; 2],
        end: Option<u32>,
    },
    Arrived,
    Blocked {
        by: &'a str,
    },
    Unreachable,
    /// In hexadecimal, since JSON's readers round large numbers.
    Hash {
        hash: &'a str,
    },
}

impl Trace {
    /// Prints the tick that was just played.
    pub fn tick(&self, out: &mut impl Write, player: &Player) -> io::Result<()> {
        for record in player.records() {
            self.line(out, &Line::of(record, &player.scene().units))?;
        }
        if self.hashes {
            let hash = &format!("{:016x}", player.crowd().hash());
            self.line(out, &Line { tick: player.tick(), unit: None, event: Event::Hash { hash } })?;
        }
        Ok(())
    }

    fn line(&self, out: &mut impl Write, line: &Line) -> io::Result<()> {
        let (tick, unit) = (line.tick, line.unit.unwrap_or_default());
        match line.event {
            _ if self.json => output::json_line(out, line),
            Event::Move { .. } => Ok(()),
            Event::Arrived => writeln!(out, "{tick:>6}  {unit} arrives"),
            Event::Blocked { by } => writeln!(out, "{tick:>6}  {unit} is blocked by {by}"),
            Event::Unreachable => writeln!(out, "{tick:>6}  {unit} is cut off from its goal by walls"),
            Event::Hash { hash } => writeln!(out, "{tick:>6}  hash {hash}"),
        }
    }
}

impl<'a> Line<'a> {
    fn of(record: &Record, units: &'a [Unit]) -> Self {
        let event = match record.fact {
            Fact::Move { from, to, end } => Event::Move { from: [from.x, from.y], to: [to.x, to.y], end },
            Fact::Arrived => Event::Arrived,
            Fact::Blocked { by } => Event::Blocked { by: &units[by].name },
            Fact::Unreachable => Event::Unreachable,
        };
        Self { tick: record.tick, unit: Some(&units[record.unit].name), event }
    }
}
