//! `giveway mapf`: the multi-agent pathfinding benchmark, played by the crowd.

use std::collections::HashMap;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::Args;
use giveway::crowd::{Capacity, Crowd, CrowdConfig, Move, Order, Preset, UnitDef, UnitId};
use giveway::grid::{Grid, GridConfig, Rules, Tile};
use giveway_cli::picture::Film;
use giveway_cli::scenario::Query;
use giveway_cli::{Error, Map, Result};
use indicatif::{HumanBytes, ProgressBar};
use serde::Serialize;

use super::Outcome;
use super::pictures::Pictures;
use crate::output;

/// Bring a scenario's agents to their goals: four-way, one step or wait a tick
#[derive(Args)]
pub struct Options {
    /// A Moving AI map, bare rows of tiles, or an occupancy image (PNG, PGM)
    map: PathBuf,
    /// A Moving AI scenario: one agent a line
    scenario: PathBuf,
    /// Take only the first N rows
    #[arg(long, value_name = "N")]
    agents: Option<NonZeroUsize>,
    /// Write the plan here, a line a tick, if it solves the instance
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Write the plan even if it does not
    #[arg(long, requires = "out")]
    keep_unsolved: bool,
    /// Give up after this many ticks [default: 10,000 more than the map has floor tiles]
    #[arg(long, value_name = "N")]
    max_ticks: Option<u32>,
    /// Print the summary as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    pictures: Pictures,
}

#[derive(Serialize)]
struct Summary {
    solved: bool,
    agents: usize,
    on_goal: usize,
    sum_of_costs: u64,
    makespan: usize,
    ms: f64,
    bytes: usize,
}

pub fn main(options: &Options) -> Result<Outcome> {
    let map = Map::read(&options.map)?;
    let mut agents = super::read_scenario(&options.scenario, &map)?;
    choose(&mut agents, options.agents, &map).map_err(|error| error.in_file(&options.scenario))?;
    let max_ticks = options.max_ticks.unwrap_or_else(|| map.patience());
    let mut film = options.pictures.film(&options.scenario, |title| Film::of_agents(title, &map, agents.len()))?;
    let plan = Plan::make(&map, &agents, max_ticks, film.as_mut(), &output::progress(None, "ticks"))?;
    film.iter().try_for_each(|film| options.pictures.write(film))?;

    let summary = plan.summary();
    if let Some(path) = options.out.as_ref().filter(|_| summary.solved || options.keep_unsolved) {
        output::replace(path, |out| plan.write(out))?;
    }
    let mut out = output::stdout();
    let Summary { solved, agents, on_goal, sum_of_costs, makespan, bytes, .. } = summary;
    if options.json {
        output::json_line(&mut out, &summary)?;
    } else {
        writeln!(out, "{}: {on_goal} of {agents} agents on their goals", if solved { "Solved" } else { "Not solved" })?;
        writeln!(out, "sum of costs  {sum_of_costs}\nmakespan      {makespan}")?;
        writeln!(out, "time          {:.2?}\nmemory        {}", plan.time, HumanBytes(bytes as u64))?;
    }
    out.flush()?;
    Ok(Outcome::of(solved))
}

/// Keeps the first rows, and checks that each has a start and a goal of its own, on the floor.
fn choose(rows: &mut Vec<Query>, count: Option<NonZeroUsize>, map: &Map) -> Result<()> {
    let count = count.map_or(rows.len(), NonZeroUsize::get);
    if count > rows.len() {
        return Err(Error::new(format!("--agents is {count}, but the scenario has {} rows", rows.len())));
    }
    rows.truncate(count);
    let mut taken = HashMap::new();
    for row in rows {
        for (end, tile) in [("start", row.start), ("goal", row.goal)] {
            if map.weight(tile).is_none() {
                return Err(Error::at(row.line, format!("the {end} {tile} is in a wall")));
            }
            if let Some(other) = taken.insert((end, tile), row.line) {
                return Err(Error::at(row.line, format!("the {end} {tile} is also the {end} on line {other}")));
            }
        }
    }
    Ok(())
}

/// A field for each agent grows with the agents times the map. Past this many words, agents follow routes instead.
const MOST_WORDS_WITH_FIELDS: usize = 1 << 26;

const MOST_KNOT_STATES: u32 = 1 << 19;

/// One joint search can take so many agents all at once, so it is given room from the start.
const FEW_AGENTS: u32 = 8;

/// The grid, and the crowds to try on it: one with little room for joint searches, then a roomy one.
fn prepare(map: &Map, count: u32) -> Result<(Grid<Vec<u64>>, Vec<CrowdConfig>)> {
    let ground = map.config(Rules::FOUR_WAY);
    let fleet = |config: CrowdConfig| config.with_preset(Preset::Fleet).with_budget(u32::MAX);
    let roomy = |ground: GridConfig, bit_fields| {
        let config = CrowdConfig::new(ground, count);
        let knot_states = (ground.tiles() as u32).saturating_pow(count).clamp(8, MOST_KNOT_STATES);
        let capacity = Capacity { bit_fields, knot_states, flow_fields: 0, clearance_maps: 0, ..config.capacity };
        fleet(config.with_capacity(capacity))
    };
    let grid = map.to_grid(ground.compact())?;
    let lean = fleet(CrowdConfig::compact(ground.compact(), count)).with_fields_fitted_to(grid.map());
    if lean.words() > MOST_WORDS_WITH_FIELDS {
        return Ok((map.to_grid(ground)?, vec![roomy(ground, 0)]));
    }
    let roomy = roomy(lean.grid, lean.capacity.bit_fields);
    Ok((grid, if count <= FEW_AGENTS { vec![roomy] } else { vec![lean, roomy] }))
}

/// A move in four bytes, so that recording costs little beside planning: the agent, and the two low bits of each
/// coordinate of its new tile, which are enough to tell its neighbours apart.
#[derive(Clone, Copy)]
struct Step(u32);

impl Step {
    fn of(step: &Move) -> Self {
        Self((step.unit.index() as u32) << 4 | u32::from(step.to.x & 3) << 2 | u32::from(step.to.y & 3))
    }

    fn agent(self) -> usize {
        (self.0 >> 4) as usize
    }

    fn after(self, from: Tile) -> Tile {
        let near = |old: u16, bits: u32| old + ((bits as u16).wrapping_sub(old).wrapping_add(1) & 3) - 1;
        Tile::new(near(from.x, self.0 >> 2), near(from.y, self.0))
    }
}

struct Plan<'a> {
    agents: &'a [Query],
    steps: Vec<Step>,
    /// Where the steps of each tick begin, and then where the last ones end.
    bounds: Vec<usize>,
    time: Duration,
    bytes: usize,
}

impl<'a> Plan<'a> {
    /// Plays with the first configuration. If that leaves agents stuck, a crowd of the next goes on from there.
    fn make(
        map: &Map,
        agents: &'a [Query],
        max_ticks: u32,
        mut film: Option<&mut Film>,
        bar: &ProgressBar,
    ) -> Result<Self> {
        let (clock, mut filming) = (Instant::now(), Duration::ZERO);
        let (grid, configs) = prepare(map, agents.len() as u32)?;
        let (mut steps, mut bounds, mut words) = (Vec::new(), vec![0], grid.map().config().words());
        let mut tiles: Vec<_> = agents.iter().map(|agent| agent.start).collect();
        let mut tick = 0;
        for config in configs {
            let mut crowd = Crowd::new_in(config, giveway_cli::block(config.words())?)?;
            if tick > 0 {
                // A film's ticks must not begin again.
                crowd.restart_at(tick);
            }
            words += config.words();
            // A new crowd hands out its indices in order, so an id's index is the agent's row.
            for (agent, &tile) in agents.iter().zip(&tiles) {
                let id = crowd.add(grid.map(), UnitDef::at(tile))?;
                crowd.order(id, Order::GoTo(agent.goal))?;
            }
            while !crowd.is_still() && bounds.len() <= max_ticks as usize {
                crowd.step(grid.map())?;
                steps.extend(crowd.moves().iter().map(Step::of));
                bounds.push(steps.len());
                if let Some(film) = &mut film {
                    let clock = Instant::now();
                    film.shoot(grid.map(), &crowd, UnitId::index)?;
                    filming += clock.elapsed();
                }
                if bounds.len().is_multiple_of(64) {
                    bar.set_position(bounds.len() as u64);
                }
            }
            bounds.truncate(1 + bounds.partition_point(|&bound| bound < steps.len()));
            (tiles, tick) = (crowd.units().map(|unit| unit.tile).collect(), crowd.tick());
            if !crowd.is_still() || tiles.iter().eq(agents.iter().map(|agent| &agent.goal)) {
                break;
            }
        }
        Ok(Self { agents, steps, bounds, time: clock.elapsed() - filming, bytes: words * 8 })
    }

    fn ticks(&self) -> impl Iterator<Item = &[Step]> {
        self.bounds.array_windows().map(|&[start, end]| &self.steps[start..end])
    }

    fn summary(&self) -> Summary {
        let mut ends: Vec<_> = self.agents.iter().map(|agent| (agent.start, 0)).collect();
        for (tick, steps) in (1..).zip(self.ticks()) {
            steps.iter().for_each(|step| ends[step.agent()] = (step.after(ends[step.agent()].0), tick));
        }
        let on_goal = self.agents.iter().zip(&ends).filter(|(agent, (tile, _))| agent.goal == *tile).count();
        Summary {
            solved: on_goal == self.agents.len(),
            agents: self.agents.len(),
            on_goal,
            sum_of_costs: ends.iter().map(|&(_, cost)| cost).sum(),
            makespan: self.ticks().count(),
            ms: self.time.as_secs_f64() * 1000.0,
            bytes: self.bytes,
        }
    }

    /// Writes a line a tick, as MAPF visualisers read it.
    fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        // Most agents stand still on most lines, so each keeps its text.
        let placed = |tile: Tile| (tile, format!("({},{}),", tile.x, tile.y));
        let mut agents: Vec<_> = self.agents.iter().map(|agent| placed(agent.start)).collect();
        for (tick, steps) in [&[][..]].into_iter().chain(self.ticks()).enumerate() {
            steps.iter().for_each(|step| agents[step.agent()] = placed(step.after(agents[step.agent()].0)));
            writeln!(out, "{tick}:{}", agents.iter().map(|(_, text)| text.as_str()).collect::<String>())?;
        }
        Ok(())
    }
}
