//! Drawing a scene in the terminal, two columns to a tile.
//!
//! Each picture is drawn over the last and leaves the terminal as it found it, so an interrupt needs no tidying up.

use std::collections::HashMap;
use std::io::{self, Write};
use std::thread;
use std::time::{Duration, Instant};

use console::{Style, Term, truncate_str};
use giveway::grid::{Rect, Tile};
use giveway_cli::scene::{Fact, Player};

use super::Run;

/// From the 256-colour palette, near Okabe and Ito's set for colour-blind readers.
const UNIT_COLOURS: [u8; 7] = [214, 75, 42, 175, 227, 202, 255];

/// The lines that go with a picture: a caption, the totals, and the one that the cursor is on.
const MARGIN: u16 = 3;

pub struct Screen {
    /// The terminal's columns, if there is a terminal.
    columns: Option<u16>,
    /// The part of the map that fits.
    view: Rect,
    figures: Vec<Figure>,
    frame_time: Duration,
    next_frame: Instant,
}

/// A unit as it is drawn.
struct Figure {
    at: Tile,
    colour: u8,
    initial: char,
    stuck: bool,
}

impl Screen {
    pub fn new(player: &Player, frame_time: Duration) -> Self {
        let size = Term::stdout().size_checked().filter(|_| console::user_attended());
        let (rows, columns) = size.unwrap_or((100, 240));
        let window = Rect::new(0, 0, columns / 2, rows.saturating_sub(MARGIN));
        // Units whose names differ only in a number share a colour.
        let mut families = HashMap::new();
        let figures = player.scene().units.iter().map(|unit| {
            let count = families.len();
            let family = *families.entry(unit.name.trim_end_matches(|c: char| c.is_ascii_digit())).or_insert(count);
            let initial = unit.name.chars().find(char::is_ascii_alphanumeric).unwrap_or('o');
            Figure { at: unit.at, colour: UNIT_COLOURS[family % UNIT_COLOURS.len()], initial, stuck: false }
        });
        Self {
            columns: size.map(|(_, columns)| columns),
            view: player.map().config().bounds().intersection(window),
            figures: figures.collect(),
            frame_time,
            next_frame: Instant::now(),
        }
    }

    /// Shows the scene before its first tick.
    pub fn open(&self, out: &mut impl Write, run: &Run) -> io::Result<()> {
        self.draw(out, run)
    }

    /// Takes in the tick that was just played, and shows it when its time comes.
    pub fn update(&mut self, out: &mut impl Write, run: &Run) -> io::Result<()> {
        for record in run.player.records() {
            let figure = &mut self.figures[record.unit];
            if !record.fact.is_the_hosts() {
                figure.stuck = matches!(record.fact, Fact::Blocked { .. } | Fact::Unreachable | Fact::OutOfRoom);
            }
            if let Fact::Move { to, .. } | Fact::Placed { at: to } = record.fact {
                figure.at = to;
            }
        }
        if self.columns.is_none() {
            return Ok(());
        }
        self.next_frame = Instant::now().max(self.next_frame + self.frame_time);
        thread::sleep(self.next_frame.saturating_duration_since(Instant::now()));
        // Hide the cursor, go up to the top of the picture, and show it again afterwards.
        write!(out, "\x1b[?25l\x1b[{}F", self.view.height + MARGIN - 1)?;
        self.draw(out, run)?;
        write!(out, "\x1b[?25h")?;
        out.flush()
    }

    /// Shows the end, unless it is on the terminal already.
    pub fn close(&self, out: &mut impl Write, run: &Run) -> io::Result<()> {
        if self.columns.is_none() {
            writeln!(out)?;
            self.draw(out, run)?;
        }
        Ok(())
    }

    fn draw(&self, out: &mut impl Write, run: &Run) -> io::Result<()> {
        let (map, scene) = (run.player.map(), run.player.scene());
        let colourful = console::colors_enabled();
        let cell = |colour, picture: &str, plain: String| match colourful {
            true => Style::new().color256(colour).apply_to(picture).to_string(),
            false => plain,
        };
        let mut units = HashMap::new();
        for (place, figure) in self.figures.iter().enumerate().filter(|&(place, _)| run.player.has_open_order(place)) {
            let unit = run.player.id(place).and_then(|id| run.player.crowd().unit(id).ok());
            units.extend(unit.map(|unit| (unit.place, cell(figure.colour, "∘ ", "+ ".into()))));
        }
        for (place, (figure, unit)) in self.figures.iter().zip(&scene.units).enumerate() {
            let picture = if unit.size > 1 {
                "▒▒"
            } else if figure.stuck {
                "●!"
            } else {
                "● "
            };
            let plain = format!("{}{}", figure.initial, if figure.stuck { '!' } else { ' ' });
            let tiles = Rect::square(figure.at, unit.size.into()).intersection(self.view).tiles();
            let present = tiles.filter(|_| run.player.id(place).is_some());
            units.extend(present.map(|tile| (tile, cell(figure.colour, picture, plain.clone()))));
        }

        self.caption(out, &scene.about.replace(char::is_control, " "))?;
        let (wall, floor) = (cell(239, "██", "##".into()), cell(237, "· ", ". ".into()));
        let slow = cell(24, "~~", "~~".into());
        for y in 0..self.view.height {
            for tile in (0..self.view.width).map(|x| Tile::new(x, y)) {
                let ground = if map.is_wall(tile) {
                    &wall
                } else if map.terrain(tile) > 0 {
                    &slow
                } else {
                    &floor
                };
                out.write_all(units.get(&tile).unwrap_or(ground).as_bytes())?;
            }
            writeln!(out)?;
        }
        let cut = if self.view == map.config().bounds() { "" } else { "   (the map's top left only)" };
        let (tick, open) = (run.player.tick(), run.unfinished().count());
        self.caption(out, &format!("tick {tick}   under way {open}   arrivals {}{cut}", run.arrivals))
    }

    /// Writes a line that is sure not to wrap, and clears what was there.
    fn caption(&self, out: &mut impl Write, text: &str) -> io::Result<()> {
        match self.columns {
            Some(columns) => writeln!(out, "{}\x1b[K", truncate_str(text, usize::from(columns).saturating_sub(1), "…")),
            None => writeln!(out, "{text}"),
        }
    }
}
