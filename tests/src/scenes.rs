//! Holds the trace of a scene to the rules and to the scene's `[expect]` table, and turns scenes about.

use std::collections::BTreeMap;

use giveway::grid::Tile;
use giveway_cli::scene::{Action, Change, Fact, Record, Unit};
use giveway_cli::{Map, Scene};
use serde::Deserialize;

use crate::checker::{Checker, Tracked, Verdict, ensure, spread};

/// Replays a trace, in any order, against the rules, and returns the checker as the run left it.
pub fn check_rules(scene: &Scene, trace: &[Record]) -> Verdict<Checker> {
    let mut checker = Checker::new(scene.diagonals, scene.strict);
    for (index, unit) in scene.units.iter().enumerate() {
        checker.add(index, unit.at, unit.size, unit.pace)?;
        checker.set_attacking(index, unit.attacking);
        unit.goals.iter().for_each(|&goal| checker.queue(index, goal));
    }
    let mut by_tick = BTreeMap::<u32, Vec<Record>>::new();
    for &record in trace {
        let is_move = matches!(record.fact, Fact::Move { .. });
        let in_run = scene.ticks.is_none_or(|ticks| record.tick + u32::from(is_move) <= ticks);
        ensure!(in_run, "{record:?} lies outside the run");
        by_tick.entry(record.tick).or_default().push(record);
    }

    let busy = by_tick.keys().copied().chain(scene.events.iter().map(|event| event.tick));
    let ticks = scene.ticks.unwrap_or(busy.max().map_or(0, |last| last + 1));
    let mut map = scene.map.clone();
    for tick in 0..=ticks {
        for event in scene.events.iter().filter(|event| (event.tick..ticks).contains(&tick)) {
            if tick == event.tick || event.every.is_some_and(|every| (tick - event.tick) % every == 0) {
                match event.action {
                    Action::Wall(tile) => map.set_weight(tile, None),
                    Action::Floor(tile) => map.set_weight(tile, Some(1)),
                    Action::Unit(unit, Change::GoTo(goal)) => checker.order(unit, goal),
                    Action::Unit(unit, Change::Attacking(attacking)) => checker.set_attacking(unit, attacking),
                    Action::Unit(unit, Change::Remove) => checker.remove(unit),
                    Action::Unit(unit, Change::LateBy(ticks)) => checker.delay(unit, ticks),
                }
            }
        }
        checker.tick(&by_tick.remove(&tick).unwrap_or_default(), |_, tile| map.weight(tile).is_some())?;
    }
    Ok(checker)
}

/// Holds a trace to the rules, then to what the scene expects.
pub fn check(scene: &Scene, trace: &[Record]) -> Verdict {
    let expect = Expect::of(scene)?;
    let checker = check_rules(scene, trace)?;
    for (index, unit) in scene.units.iter().enumerate() {
        let story = Story::of(index, scene, trace);
        let end = checker.unit(index);
        let verdict = expect.check_steps(unit, &story, end).and_then(|()| expect.check_outcome(unit, &story, end));
        verdict.map_err(|fault| format!("{} {fault}", unit.name))?;
    }
    Ok(())
}

/// One unit's part of a trace, in order of time.
#[derive(Default)]
struct Story<'a> {
    /// Where each step led, and when it was over.
    steps: Vec<(Tile, u32)>,
    /// When and where the unit last arrived.
    arrival: Option<(u32, Tile)>,
    reports: Vec<(u32, Stuck)>,
    blockers: Vec<&'a str>,
}

impl<'a> Story<'a> {
    fn of(unit: usize, scene: &'a Scene, trace: &[Record]) -> Self {
        let mut records: Vec<_> = trace.iter().filter(|record| record.unit == unit).collect();
        records.sort_by_key(|record| (record.tick, matches!(record.fact, Fact::Move { .. })));
        let mut story = Self::default();
        for &Record { tick, fact, .. } in records {
            match fact {
                Fact::Move { to, end, .. } => story.steps.push((to, end.unwrap_or(u32::MAX))),
                Fact::Arrived => {
                    story.arrival = Some((tick, story.steps.last().map_or(scene.units[unit].at, |step| step.0)));
                }
                Fact::Blocked { by } => {
                    story.reports.push((tick, Stuck::Blocked));
                    story.blockers.push(&scene.units[by].name);
                }
                Fact::Unreachable => story.reports.push((tick, Stuck::Unreachable)),
            }
        }
        story
    }
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Stuck {
    Blocked,
    Unreachable,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Expect {
    done_by: u32,
    arrive_by: BTreeMap<String, u32>,
    spread: Option<u16>,
    stuck: BTreeMap<String, Stuck>,
    blocker: BTreeMap<String, String>,
    most_steps: BTreeMap<String, usize>,
    avoid: Vec<[u16; 2]>,
    back_home: Vec<String>,
    first_steps_direct: BTreeMap<String, u16>,
}

impl Expect {
    fn of(scene: &Scene) -> Verdict<Self> {
        let expect: Self = scene.expect.clone().try_into().map_err(|error| format!("[expect]: {error}"))?;
        let timed = expect.arrive_by.keys().chain(expect.most_steps.keys()).chain(expect.first_steps_direct.keys());
        for name in timed.chain(expect.stuck.keys()).chain(expect.blocker.keys()).chain(&expect.back_home) {
            ensure!(scene.units.iter().any(|unit| unit.name == *name), "[expect] names {name}, which is no unit");
        }
        Ok(expect)
    }

    /// How the unit went.
    fn check_steps(&self, unit: &Unit, story: &Story, end: &Tracked) -> Verdict {
        for &(tile, over) in &story.steps {
            ensure!(over <= self.done_by, "still moves after tick {}", self.done_by);
            ensure!(!self.avoid.contains(&[tile.x, tile.y]), "enters {tile:?}");
        }
        if let Some(&most) = self.most_steps.get(&unit.name) {
            ensure!(story.steps.len() <= most, "takes {} steps, more than {most}", story.steps.len());
        }
        if let Some(&count) = self.first_steps_direct.get(&unit.name) {
            let goal = end.last_goal.ok_or("has no goal to head for")?;
            let distance = |tile: Tile| tile.x.abs_diff(goal.x) + tile.y.abs_diff(goal.y);
            for taken in 1..=count {
                let &(tile, over) = story.steps.get(usize::from(taken) - 1).ok_or("stops early")?;
                ensure!(over <= u32::from(taken) * u32::from(unit.pace), "waits before step {taken}");
                ensure!(distance(tile) + taken == distance(unit.at), "turns aside at step {taken}");
            }
        }
        Ok(())
    }

    /// How it ended.
    fn check_outcome(&self, unit: &Unit, story: &Story, end: &Tracked) -> Verdict {
        let near = |tile: Tile, most: u16| {
            ensure!(end.last_goal.is_none_or(|goal| spread(tile, goal) <= most), "stops at {tile:?}, off its goal");
            Ok(())
        };
        if let Some(&stuck) = self.stuck.get(&unit.name) {
            let said = story.reports.iter().any(|&(tick, report)| report == stuck && tick <= self.done_by);
            ensure!(said && !end.goals.is_empty(), "does not end as {stuck:?}");
            near(end.at, self.spread.unwrap_or(u16::MAX))?;
        } else if end.last_goal.is_some() && !end.removed {
            let deadline = self.arrive_by.get(&unit.name).copied().unwrap_or(self.done_by);
            let arrival = story.arrival.filter(|&(tick, _)| tick <= deadline && end.goals.is_empty());
            let (_, place) = arrival.ok_or(format!("has not arrived by tick {deadline}"))?;
            near(place, self.spread.unwrap_or(0))?;
            near(end.at, self.spread.unwrap_or(0))?;
        }
        if let Some(blocker) = self.blocker.get(&unit.name) {
            let named = &story.blockers;
            ensure!(!named.is_empty() && named.iter().all(|name| name == blocker), "names {named:?}, not {blocker}");
        }
        ensure!(!self.back_home.contains(&unit.name) || end.at == unit.at, "does not go back home");
        Ok(())
    }
}

/// One of the 16 ways to pose a scene without changing its problem.
#[derive(Clone, Copy, Debug)]
pub struct Orientation {
    mirror_x: bool,
    mirror_y: bool,
    transpose: bool,
    reverse_units: bool,
}

impl Orientation {
    /// All of them, the scene as written first.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..16).map(|bits| Self {
            mirror_x: bits & 1 != 0,
            mirror_y: bits & 2 != 0,
            transpose: bits & 4 != 0,
            reverse_units: bits & 8 != 0,
        })
    }

    /// The scene posed this way.
    pub fn apply(self, scene: &Scene) -> Scene {
        let (width, height) = (scene.map.width(), scene.map.height());
        let place = |tile: Tile, size: u8| {
            let x = if self.mirror_x { width - u16::from(size) - tile.x } else { tile.x };
            let y = if self.mirror_y { height - u16::from(size) - tile.y } else { tile.y };
            if self.transpose { Tile::new(y, x) } else { Tile::new(x, y) }
        };
        let mut posed = scene.clone();
        if self.transpose {
            posed.map = Map::from_fn(height, width, |_| None);
        }
        for tile in (0..height).flat_map(|y| (0..width).map(move |x| Tile::new(x, y))) {
            posed.map.set_weight(place(tile, 1), scene.map.weight(tile));
        }
        for unit in &mut posed.units {
            unit.goals.iter_mut().chain([&mut unit.at]).for_each(|tile| *tile = place(*tile, unit.size));
        }
        for event in &mut posed.events {
            match &mut event.action {
                Action::Wall(tile) | Action::Floor(tile) => *tile = place(*tile, 1),
                Action::Unit(unit, change) => {
                    if let Change::GoTo(goal) = change {
                        *goal = place(*goal, scene.units[*unit].size);
                    }
                    if self.reverse_units {
                        *unit = scene.units.len() - 1 - *unit;
                    }
                }
            }
        }
        if self.reverse_units {
            posed.units.reverse();
        }
        if let Some(avoid) = posed.expect.get_mut("avoid") {
            let tiles: Vec<[u16; 2]> = avoid.clone().try_into().expect("`avoid` lists tiles");
            let tiles = tiles.into_iter().map(|[x, y]| place(Tile::new(x, y), 1));
            *avoid = tiles.map(|tile| vec![u32::from(tile.x), u32::from(tile.y)]).collect::<Vec<_>>().into();
        }
        posed
    }
}
