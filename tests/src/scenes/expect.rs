//! Holds the trace of a scene to its `[expect]` table.

use std::collections::BTreeMap;

use giveway::grid::Tile;
use giveway_cli::Scene;
use giveway_cli::scene::{Fact, Jam, Order, Record, Unit};
use serde::Deserialize;

use super::{Run, check_ending};
use crate::checker::{Checker, Tracked, Verdict, ensure, spread};

/// Holds a run to the rules, then to what the scene expects.
pub fn check(scene: &Scene, run: &Run) -> Verdict {
    let expect = Expect::of(scene)?;
    let checker = check_ending(scene, &run.trace, run.is_still)?;
    ensure!(checker.proofs().undecided == 0, "a verdict has too many joint positions to be checked");
    ensure!(run.is_still || expect.rest_by.is_none(), "it does not come to rest");
    for (index, unit) in scene.units.iter().enumerate().filter(|(_, unit)| !expect.excused.contains(&unit.name)) {
        let story = Story::of(index, scene, &run.trace);
        ensure!(!story.places.is_empty(), "{} never enters", unit.name);
        let verdict = expect.check_steps(unit, &story, checker.unit(index));
        let verdict = verdict.and_then(|()| expect.check_reports(unit, &story));
        let verdict = verdict.and_then(|()| expect.check_outcome(unit, &story, &checker, index));
        verdict.map_err(|fault| format!("{} {fault}", unit.name))?;
    }
    Ok(())
}

/// One unit's part of a trace, in order of time.
#[derive(Default)]
struct Story<'a> {
    /// Where each step led, and when it was over.
    steps: Vec<(Tile, u32)>,
    /// Every tile that the unit has been on.
    places: Vec<Tile>,
    /// When and where it last arrived.
    arrival: Option<(u32, Tile)>,
    reports: Vec<(u32, Report)>,
    blockers: Vec<&'a str>,
}

impl<'a> Story<'a> {
    fn of(unit: usize, scene: &'a Scene, trace: &[Record]) -> Self {
        let mut records: Vec<_> = trace.iter().filter(|record| record.unit == unit).collect();
        records.sort_by_key(|it| (it.tick, !it.fact.is_the_hosts(), matches!(it.fact, Fact::Move { .. })));
        let (mut story, unit) = (Self::default(), &scene.units[unit]);
        story.places.extend(unit.enters.is_none().then_some(unit.at));
        for &Record { tick, fact, .. } in records {
            let mut report = |report| story.reports.push((tick, report));
            match fact {
                Fact::Move { to, end, .. } => {
                    story.steps.push((to, end.unwrap_or(u32::MAX)));
                    story.places.push(to);
                }
                Fact::Placed { at } => story.places.push(at),
                Fact::Arrived => {
                    report(Report::Arrived);
                    story.arrival = story.places.last().map(|&at| (tick, at));
                }
                Fact::Blocked { by, jam } => {
                    report(Report::Blocked);
                    story.reports.extend((jam == Jam::Proved).then_some((tick, Report::ProvedBlocked)));
                    story.blockers.push(&scene.units[by].name);
                }
                Fact::Unreachable => report(Report::Unreachable),
                Fact::TargetLost => report(Report::TargetLost),
                Fact::Refused { .. } => report(Report::Refused),
                Fact::OutOfRoom | Fact::Removed => {}
            }
        }
        story
    }

    fn says(&self, wanted: Report, by: u32) -> bool {
        self.reports.iter().any(|&(tick, report)| report == wanted && tick <= by)
    }
}

#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(rename_all = "snake_case")]
enum Report {
    Arrived,
    Blocked,
    ProvedBlocked,
    Unreachable,
    TargetLost,
    Refused,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Expect {
    done_by: Option<u32>,
    /// As `done_by`, but no unit has to arrive.
    rest_by: Option<u32>,
    /// Nothing is expected of these units.
    excused: Vec<String>,
    /// Every unit takes at least so many steps.
    least_steps: usize,
    /// How often a unit arrives.
    arrivals: BTreeMap<String, usize>,
    arrive_by: BTreeMap<String, u32>,
    arrive_after: BTreeMap<String, u32>,
    spread: Option<u16>,
    stuck: BTreeMap<String, Report>,
    says: BTreeMap<String, Report>,
    blocker: BTreeMap<String, String>,
    most_steps: BTreeMap<String, usize>,
    avoid: Vec<[u16; 2]>,
    visits: BTreeMap<String, Vec<[u16; 2]>>,
    ends_at: BTreeMap<String, [u16; 2]>,
    back_home: Vec<String>,
    first_steps_direct: BTreeMap<String, u16>,
}

impl Expect {
    fn of(scene: &Scene) -> Verdict<Self> {
        let expect: Self = scene.expect.clone().try_into().map_err(|error| format!("[expect]: {error}"))?;
        let has_end = expect.done_by.or(expect.rest_by).is_some();
        ensure!(has_end || expect.least_steps > 0, "[expect] needs done_by, rest_by or least_steps");
        let keys = scene.expect.values().filter_map(toml::Value::as_table).flat_map(toml::Table::keys);
        for name in keys.chain(&expect.back_home).chain(&expect.excused) {
            ensure!(scene.units.iter().any(|unit| unit.name == *name), "[expect] names {name}, which is no unit");
        }
        Ok(expect)
    }

    /// The tick after which nothing moves.
    fn last_tick(&self) -> u32 {
        self.done_by.or(self.rest_by).unwrap_or(u32::MAX)
    }

    /// How the unit went.
    fn check_steps(&self, unit: &Unit, story: &Story, end: &Tracked) -> Verdict {
        for &(tile, over) in &story.steps {
            ensure!(over <= self.last_tick(), "still moves after tick {}", self.last_tick());
            ensure!(!self.avoid.contains(&[tile.x, tile.y]), "enters {tile:?}");
        }
        ensure!(story.steps.len() >= self.least_steps, "takes only {} steps", story.steps.len());
        if let Some(&most) = self.most_steps.get(&unit.name) {
            ensure!(story.steps.len() <= most, "takes {} steps, more than {most}", story.steps.len());
        }
        let mut places = story.places.iter();
        for &tile in self.visits.get(&unit.name).into_iter().flatten() {
            ensure!(places.any(|&at| at == tile.into()), "does not visit {tile:?} in its turn");
        }
        if let Some(&count) = self.first_steps_direct.get(&unit.name) {
            let Order::GoTo(goal) = end.last_order else { return Err("has no goal to head for".into()) };
            let distance = |tile: Tile| tile.x.abs_diff(goal.x) + tile.y.abs_diff(goal.y);
            for taken in 1..=count {
                let &(tile, over) = story.steps.get(usize::from(taken) - 1).ok_or("stops early")?;
                ensure!(over <= u32::from(taken) * u32::from(unit.pace), "waits before step {taken}");
                ensure!(distance(tile) + taken == distance(unit.at), "turns aside at step {taken}");
            }
        }
        Ok(())
    }

    /// What it said.
    fn check_reports(&self, unit: &Unit, story: &Story) -> Verdict {
        for &report in [&self.stuck, &self.says].into_iter().filter_map(|reports| reports.get(&unit.name)) {
            ensure!(story.says(report, self.last_tick()), "does not report {report:?}");
        }
        if let Some(&tick) = self.arrive_after.get(&unit.name) {
            ensure!(!story.says(Report::Arrived, tick), "arrives by tick {tick}");
        }
        if let Some(&wanted) = self.arrivals.get(&unit.name) {
            let count = story.reports.iter().filter(|&&(_, report)| report == Report::Arrived).count();
            ensure!(count == wanted, "arrives {count} times, not {wanted}");
        }
        if let Some(blocker) = self.blocker.get(&unit.name) {
            let named = &story.blockers;
            ensure!(!named.is_empty() && named.iter().all(|name| name == blocker), "names {named:?}, not {blocker}");
        }
        Ok(())
    }

    /// How it ended.
    fn check_outcome(&self, unit: &Unit, story: &Story, checker: &Checker, index: usize) -> Verdict {
        let end = checker.unit(index);
        let near = |tile: Tile, most: u16| {
            let is_near = matches!(end.last_order, Order::GoTo(goal) if spread(tile, goal) <= most);
            ensure!(is_near || checker.meets(index, tile, &end.last_order), "stops at {tile:?}, off its goal");
            Ok(())
        };
        match end.last_order {
            _ if self.stuck.contains_key(&unit.name) => {
                ensure!(!end.orders.is_empty(), "does not end stuck");
                self.spread.map_or(Ok(()), |most| near(end.at, most))?;
            }
            _ if end.removed || self.done_by.is_none() && !self.arrive_by.contains_key(&unit.name) => {}
            Order::Hold => {}
            Order::Follow(..) => near(end.at, 0)?,
            Order::Stop => {
                ensure!(checker.may_park(index, end.at), "stays on {:?}, where it may not", end.at);
            }
            _ => {
                let deadline = self.arrive_by.get(&unit.name).copied().unwrap_or(self.last_tick());
                let arrival = story.arrival.filter(|&(tick, _)| tick <= deadline && end.orders.is_empty());
                let (_, place) = arrival.ok_or(format!("has not arrived by tick {deadline}"))?;
                near(place, self.spread.unwrap_or(0))?;
                near(end.at, self.spread.unwrap_or(0))?;
                ensure!(checker.may_park(index, end.at), "parks on {:?}, where it may not", end.at);
            }
        }
        let home = self.back_home.contains(&unit.name).then_some(unit.at);
        let wanted = self.ends_at.get(&unit.name).map(|&tile| tile.into()).or(home);
        ensure!(wanted.is_none_or(|tile| tile == end.at), "ends on {:?}, not on {wanted:?}", end.at);
        Ok(())
    }
}
