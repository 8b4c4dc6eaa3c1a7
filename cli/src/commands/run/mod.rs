//! `giveway run` and `giveway demo`: playing a scene.

mod screen;
mod trace;

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::Args;
use giveway_cli::picture::Film;
use giveway_cli::scene::{Fact, Player};
use giveway_cli::{Result, Scene};
use indicatif::ProgressBar;

use self::screen::Screen;
use self::trace::Trace;
use super::Outcome;
use super::pictures::Pictures;
use crate::output;

const DEMO: &str = include_str!("demo.toml");

/// Play a scene file: units, their orders, and changes to the map
#[derive(Args)]
pub struct Options {
    /// The scene, in TOML
    scene: PathBuf,
    /// Print every move and report as a line of JSON
    #[arg(long)]
    json: bool,
    /// Animate the scene in the terminal
    #[arg(long, conflicts_with_all = ["json", "hashes", "html", "gif"])]
    watch: bool,
    #[command(flatten)]
    speed: Speed,
    /// Print the hash of the crowd's state after every tick
    #[arg(long)]
    hashes: bool,
    /// Go on from a checkpoint, restored at another address, after every tick. That must change nothing
    #[arg(long, conflicts_with = "watch")]
    rollback: bool,
    #[command(flatten)]
    pictures: Pictures,
}

/// Watch a built-in scene: traffic through a town
#[derive(Args)]
pub struct DemoOptions {
    #[command(flatten)]
    speed: Speed,
    /// Print the scene file instead, as a start for your own
    #[arg(long)]
    print_scene: bool,
}

#[derive(Args)]
struct Speed {
    /// Ticks a second of the animation
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u32).range(1..))]
    speed: u32,
}

pub fn main(options: &Options) -> Result<Outcome> {
    let scene = Scene::read(&options.scene)?;
    let mut out = output::stdout();
    let shown = if options.watch { watch(scene, &options.speed, &mut out) } else { print(scene, options, &mut out) };
    let outcome = shown.map_err(|error| error.in_file_if_on_a_line(&options.scene))?;
    out.flush()?;
    Ok(outcome)
}

pub fn demo(options: &DemoOptions) -> Result<Outcome> {
    let mut out = output::stdout();
    let outcome = if options.print_scene {
        out.write_all(DEMO.as_bytes())?;
        Outcome::Solved
    } else {
        watch(Scene::parse(DEMO)?, &options.speed, &mut out)?
    };
    out.flush()?;
    Ok(outcome)
}

fn print(scene: Scene, options: &Options, out: &mut impl Write) -> Result<Outcome> {
    // Lines on the terminal show the progress well enough, and would tear the bar.
    let bar = match io::stdout().is_terminal() {
        true => ProgressBar::hidden(),
        false => output::progress(scene.ticks.map(u64::from), "ticks"),
    };
    let trace = Trace { json: options.json, hashes: options.hashes };
    let mut run = Run::new(scene)?;
    let mut film = options.pictures.film(&options.scene, |title| Film::of_scene(title, &run.player))?;
    while run.advance()? {
        trace.tick(out, &run.player)?;
        if options.rollback {
            run.player.roll_back()?;
        }
        film.iter_mut().try_for_each(|film| film.shoot_scene(&run.player))?;
        bar.set_position(run.player.tick().into());
    }
    film.iter().try_for_each(|film| options.pictures.write(film))?;
    if !options.json {
        run.summarise(out)?;
    }
    Ok(run.outcome())
}

/// Animates a scene. Without a terminal, it shows the first and last pictures.
fn watch(scene: Scene, speed: &Speed, out: &mut impl Write) -> Result<Outcome> {
    let mut run = Run::new(scene)?;
    let mut screen = Screen::new(&run.player, Duration::from_secs(1) / speed.speed);
    screen.open(out, &run)?;
    while run.advance()? {
        screen.update(out, &run)?;
    }
    screen.close(out, &run)?;
    run.summarise(out)?;
    Ok(run.outcome())
}

/// A scene being played, with its totals so far.
struct Run {
    player: Player,
    steps: u64,
    arrivals: u64,
    time: Duration,
}

impl Run {
    fn new(scene: Scene) -> Result<Self> {
        Ok(Self { player: Player::new(scene)?, steps: 0, arrivals: 0, time: Duration::ZERO })
    }

    fn advance(&mut self) -> Result<bool> {
        let clock = Instant::now();
        if !self.player.advance()? {
            return Ok(false);
        }
        self.time += clock.elapsed();
        for record in self.player.records() {
            self.steps += u64::from(matches!(record.fact, Fact::Move { .. }));
            self.arrivals += u64::from(record.fact == Fact::Arrived);
        }
        Ok(true)
    }

    /// The names of the units that have an open order.
    fn unfinished(&self) -> impl Iterator<Item = &str> {
        let units = self.player.scene().units.iter().enumerate();
        units.filter(|&(place, _)| self.player.has_open_order(place)).map(|(_, unit)| unit.name.as_str())
    }

    fn outcome(&self) -> Outcome {
        Outcome::of(self.unfinished().next().is_none())
    }

    fn summarise(&self, out: &mut impl Write) -> io::Result<()> {
        const NAMED: usize = 8;
        let (units, ticks) = (self.player.scene().units.len(), self.player.tick());
        let each = self.time / (ticks + 1);
        write!(out, "Units {units}, steps {}, arrivals {}, ticks {ticks}. ", self.steps, self.arrivals)?;
        writeln!(out, "The crowd took {each:.1?} a tick.")?;
        match &self.unfinished().collect::<Vec<_>>()[..] {
            [] => writeln!(out, "Every order was carried out."),
            names if names.len() <= NAMED => writeln!(out, "Orders still open: {}.", names.join(", ")),
            names => {
                writeln!(out, "Orders still open: {} and {} more.", names[..NAMED].join(", "), names.len() - NAMED)
            }
        }
    }
}
