//! Printing what happens in a scene, as JSON lines or for people.

use std::io::{self, Write};

use giveway_cli::scene::{Fact, Jam, Player, Record, Scene};
use serde::Serialize;

use crate::output;

const STALLED: &str = "stalled";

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
    Placed {
        at: [u16; 2],
    },
    Removed,
    Refused {
        line: usize,
        cause: String,
    },
    Arrived,
    Blocked {
        by: &'a str,
        proved: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        cause: Option<&'static str>,
    },
    Unreachable,
    OutOfRoom,
    TargetLost,
    /// In hexadecimal, since JSON's readers round large numbers.
    Hash {
        hash: &'a str,
    },
}

impl Trace {
    /// Prints the tick that was just played.
    pub fn tick(&self, out: &mut impl Write, player: &Player) -> io::Result<()> {
        for record in player.records() {
            self.line(out, &Line::of(record, player.scene()))?;
        }
        if self.hashes {
            let hash = &format!("{:016x}", player.crowd().hash());
            self.line(out, &Line { tick: player.tick(), unit: None, event: Event::Hash { hash } })?;
        }
        Ok(())
    }

    fn line(&self, out: &mut impl Write, line: &Line) -> io::Result<()> {
        let what = match &line.event {
            _ if self.json => return output::json_line(out, line),
            Event::Move { .. } => return Ok(()),
            Event::Hash { hash } => return writeln!(out, "{:>6}  hash {hash}", line.tick),
            Event::Placed { at: [x, y] } => format!("is put on ({x}, {y})"),
            Event::Removed => "is removed".into(),
            Event::Refused { line, cause } => format!("ignores line {line}: {cause}"),
            Event::Arrived => "arrives".into(),
            Event::Blocked { by, proved: true, .. } => format!("is blocked by {by}"),
            Event::Blocked { by, cause: Some(STALLED), .. } => format!("is held up by {by}"),
            Event::Blocked { by, .. } => format!("has run out of room to search for a way past {by}"),
            Event::Unreachable => "is cut off from its goal by walls".into(),
            Event::OutOfRoom => "has run out of room to search for a route".into(),
            Event::TargetLost => "has lost the unit that it followed".into(),
        };
        writeln!(out, "{:>6}  {} {what}", line.tick, line.unit.unwrap_or_default())
    }
}

impl<'a> Line<'a> {
    fn of(record: &Record, scene: &'a Scene) -> Self {
        let unit = &scene.units[record.unit];
        let event = match record.fact {
            Fact::Move { from, to, end } => Event::Move { from: [from.x, from.y], to: [to.x, to.y], end },
            Fact::Placed { at } => Event::Placed { at: [at.x, at.y] },
            Fact::Removed => Event::Removed,
            Fact::Refused { event, cause } => {
                let line = event.map_or(unit.line, |event| scene.events[event].line);
                Event::Refused { line, cause: cause.to_string() }
            }
            Fact::Arrived => Event::Arrived,
            Fact::Blocked { by, jam } => {
                let cause = match jam {
                    Jam::Proved => None,
                    Jam::Stalled => Some(STALLED),
                    Jam::OutOfRoom => Some("out_of_room"),
                };
                Event::Blocked { by: &scene.units[by].name, proved: cause.is_none(), cause }
            }
            Fact::Unreachable => Event::Unreachable,
            Fact::OutOfRoom => Event::OutOfRoom,
            Fact::TargetLost => Event::TargetLost,
        };
        Self { tick: record.tick, unit: Some(&unit.name), event }
    }
}
