//! Tells the checker what a scene's host does, without the player or the library's map.

use std::collections::{BTreeMap, HashSet};

use giveway::Error;
use giveway::crowd::Spacing;
use giveway::grid::{Rect, Tile};
use giveway_cli::scene::{Action, Change, Fact, Order, Record};
use giveway_cli::{Map, Scene};

use crate::checker::{Checker, Verdict, body, ensure};

/// Replays a trace, in any order, against the rules, and returns the checker as the run left it.
pub fn check_rules(scene: &Scene, trace: &[Record]) -> Verdict<Checker> {
    Ok(replay(scene, trace)?.checker)
}

/// The same for a run that has ended, and if the crowd was then still, for what must hold at rest.
pub fn check_ending(scene: &Scene, trace: &[Record], is_still: bool) -> Verdict<Checker> {
    let Replay { mut checker, ground, .. } = replay(scene, trace)?;
    // Without `ticks`, a trace does not tell how often a repeating event has happened.
    if is_still && (scene.ticks.is_some() || scene.events.iter().all(|event| event.every.is_none())) {
        checker.rest(|unit, tile| ground.is_open(scene.units[unit].class, tile))?;
    }
    Ok(checker)
}

fn replay<'a>(scene: &'a Scene, trace: &[Record]) -> Verdict<Replay<'a>> {
    let mut by_tick = BTreeMap::<u32, Vec<Record>>::new();
    for &record in trace {
        let is_move = matches!(record.fact, Fact::Move { .. });
        let in_run = scene.ticks.is_none_or(|ticks| record.tick + u32::from(is_move) <= ticks);
        ensure!(in_run, "{record:?} lies outside the run");
        by_tick.entry(record.tick).or_default().push(record);
    }
    let busy = by_tick.keys().copied().chain(scene.events.iter().map(|event| event.tick));
    let ticks = scene.ticks.unwrap_or(busy.max().map_or(0, |last| last + 1));

    let mut replay = Replay {
        scene,
        checker: Checker::new(scene.rules, scene.spacing == Spacing::Strict || scene.config().confirmed_steps),
        ground: Ground { map: scene.map.clone(), bans: HashSet::new() },
        records: by_tick.get(&0).cloned().unwrap_or_default(),
    };
    scene.setup.iter().try_for_each(|event| replay.act(&event.action, None))?;
    let (mut waiting, first): (Vec<_>, _) =
        (0..scene.units.len()).partition(|&unit| scene.units[unit].enters.is_some());
    replay.add(&first, |_, _| true)?;
    for tick in 0..=ticks {
        replay.records = by_tick.remove(&tick).unwrap_or_default();
        if tick < ticks {
            let due: Vec<_> = waiting.iter().copied().filter(|&unit| scene.units[unit].enters <= Some(tick)).collect();
            replay.add(&due, |replay, unit| replay.says(unit, Fact::Placed { at: scene.units[unit].at }))?;
            waiting.retain(|&unit| !replay.checker.is_present(unit));
        }
        for (place, event) in scene.events.iter().enumerate().filter(|(_, event)| (event.tick..ticks).contains(&tick)) {
            if tick == event.tick || event.every.is_some_and(|every| (tick - event.tick) % every == 0) {
                replay.act(&event.action, Some(place))?;
            }
        }
        replay.checker.tick(&replay.records, |unit, tile| replay.ground.is_open(scene.units[unit].class, tile))?;
    }
    Ok(replay)
}

struct Ground {
    /// A tile's weight is its kind of ground.
    map: Map,
    /// Pairs of a class and a kind of ground.
    bans: HashSet<(u8, u8)>,
}

impl Ground {
    fn is_open(&self, class: u8, tile: Tile) -> bool {
        self.map.weight(tile).is_some_and(|ground| !self.bans.contains(&(class, ground)))
    }

    fn fill(&mut self, area: Rect, ground: Option<u8>) {
        area.tiles().for_each(|tile| self.map.set_weight(tile, ground));
    }
}

struct Replay<'a> {
    scene: &'a Scene,
    checker: Checker,
    ground: Ground,
    /// Those of the present tick.
    records: Vec<Record>,
}

impl Replay<'_> {
    fn says(&self, unit: usize, fact: Fact) -> bool {
        self.records.iter().any(|record| (record.unit, record.fact) == (unit, fact))
    }

    fn fits(&self, unit: usize, at: Tile) -> bool {
        let unit = &self.scene.units[unit];
        body(at, unit.size).all(|tile| self.ground.is_open(unit.class, tile))
    }

    fn has_room(&self, unit: usize, at: Tile) -> bool {
        self.fits(unit, at) && !self.checker.is_claimed(unit, at, self.scene.units[unit].size)
    }

    /// Adds those of the units that enter, and then gives them their orders. The others must lack the room.
    fn add(&mut self, units: &[usize], enters: impl Fn(&Self, usize) -> bool) -> Verdict {
        let (scene, now) = (self.scene, self.checker.now());
        for (place, unit) in units.iter().map(|&place| (place, &scene.units[place])) {
            if enters(self, place) {
                ensure!(self.fits(place, unit.at), "tick {now}: unit {place} is added in a wall");
                self.checker.add(place, unit.at, unit.size, unit.pace)?;
                self.checker.set_team(place, unit.team);
            } else {
                ensure!(!self.has_room(place, unit.at), "tick {now}: unit {place} has room, but does not enter");
            }
        }
        let mut briefings = units.iter().flat_map(|&unit| scene.units[unit].briefing.iter().map(move |it| (unit, it)));
        briefings.try_for_each(|(unit, change)| self.change(unit, change, None))
    }

    fn act(&mut self, action: &Action, event: Option<usize>) -> Verdict {
        match *action {
            Action::Wall(area) => self.ground.fill(area, None),
            Action::Floor(area, ground) => self.ground.fill(area, Some(ground)),
            Action::Cost { class, ground, cost: None } => _ = self.ground.bans.insert((class, ground)),
            Action::Cost { class, ground, cost: Some(_) } => _ = self.ground.bans.remove(&(class, ground)),
            Action::Parking(area, is_allowed) => self.checker.set_parking(area, is_allowed),
            Action::Clear(area, team) => self.checker.clear_area(area, team),
            Action::Unit(unit, ref change) => self.change(unit, change, event)?,
        }
        Ok(())
    }

    fn change(&mut self, unit: usize, change: &Change, event: Option<usize>) -> Verdict {
        let now = self.checker.now();
        let is_refused = |cause| self.says(unit, Fact::Refused { event, cause });
        match *change {
            _ if !self.checker.is_present(unit) => {}
            Change::Order(Order::Follow(leader, _)) if !self.checker.is_present(leader) => {
                ensure!(is_refused(Error::UnknownUnit), "tick {now}: unit {unit} follows one that is not there");
            }
            Change::Order(Order::Nearest(_)) | Change::Queue(_) if is_refused(Error::TooManyWaypoints) => {}
            Change::Relocate(at) if [Error::TileTaken, Error::InWall, Error::OffMap].into_iter().any(is_refused) => {
                ensure!(!self.has_room(unit, at), "tick {now}: unit {unit} has room at {at:?}, but is refused");
            }
            Change::Relocate(at) => {
                ensure!(self.fits(unit, at), "tick {now}: unit {unit} is relocated into a wall");
                self.checker.relocate(unit, at)?;
            }
            Change::Order(ref order) => self.checker.order(unit, order.clone()),
            Change::Queue(goal) => self.checker.queue(unit, goal),
            Change::Attacking(attacking) => self.checker.set_attacking(unit, attacking),
            Change::Pace(pace) => self.checker.set_pace(unit, pace),
            Change::Team(team) => self.checker.set_team(unit, team),
            Change::Remove => self.checker.remove(unit),
            Change::LateBy(ticks) => self.checker.delay(unit, ticks),
        }
        Ok(())
    }
}
