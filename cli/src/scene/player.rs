//! Playing a scene: the host's side of the crowd.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use giveway::crowd::{Crowd, CrowdConfig, EventKind, Order, Preset, Spacing, UnitDef, UnitId};
use giveway::grid::{Grid, Rules};

use super::{Action, Change, Fact, MAX_TICKS, Record, Scene};
use crate::{Error, Result, quote};

/// Plays a [`Scene`] a tick at a time.
///
/// ```
/// use giveway_cli::scene::{Fact, Player, Scene};
///
/// let scene = Scene::parse(r#"
///     map = "....."
///     units = [{name = "a", at = [0, 0], to = [4, 0]}]
/// "#)?;
/// let trace = Player::new(scene)?.finish()?;
/// assert_eq!(trace.last().map(|record| (record.tick, record.fact)), Some((4, Fact::Arrived)));
/// # Ok::<(), giveway_cli::Error>(())
/// ```
pub struct Player {
    scene: Scene,
    grid: Grid<Vec<u64>>,
    crowd: Crowd<Vec<u64>>,
    /// In the order of the scene's units.
    actors: Vec<Actor>,
    /// For each index of an id, the unit's place in the scene.
    places: Vec<usize>,
    /// When each event is next due.
    events: Agenda,
    /// When each step under way is confirmed, in a scene where the host does that.
    confirmations: Option<Agenda>,
    /// The tick of the last event to happen for the first time.
    last_news: u32,
    /// The last tick to play, which has arrivals but no moves.
    last_tick: u32,
    next_tick: u32,
    records: Vec<Record>,
}

struct Actor {
    /// `None` once it is removed.
    id: Option<UnitId>,
    /// What is added to its next step.
    late_by: u32,
}

/// Places in a list, by the tick on which they are due and then in order.
#[derive(Default)]
struct Agenda(BinaryHeap<Reverse<(u32, usize)>>);

impl Agenda {
    fn add(&mut self, tick: u32, place: usize) {
        self.0.push(Reverse((tick, place)));
    }

    fn take_due(&mut self, now: u32) -> Option<usize> {
        let &Reverse((_, place)) = self.0.peek().filter(|next| next.0.0 <= now)?;
        self.0.pop();
        Some(place)
    }
}

impl Player {
    /// Sets the scene up, ready for tick 0. It fails if a unit does not fit where it starts.
    pub fn new(scene: Scene) -> Result<Self> {
        let config = scene.map.config(if scene.diagonals { Rules::EIGHT_WAY } else { Rules::FOUR_WAY });
        let confirms = scene.events.iter().any(|event| matches!(event.action, Action::Unit(_, Change::LateBy(_))));
        let waypoints = scene.units.iter().map(|unit| unit.goals.len().saturating_sub(1)).sum::<usize>();
        let crowd = CrowdConfig::new(config, scene.units.len().max(1) as u32)
            .with_preset(if scene.fleet { Preset::Fleet } else { Preset::Game })
            .with_spacing(if scene.strict { Spacing::Strict } else { Spacing::Close })
            .with_waypoints(waypoints as u32);
        let crowd = if confirms { crowd.with_confirmed_steps() } else { crowd };

        let mut events = Agenda::default();
        scene.events.iter().enumerate().for_each(|(place, event)| events.add(event.tick, place));
        let last_news = scene.events.iter().map(|event| event.tick).max().unwrap_or(0);
        let mut player = Self {
            grid: scene.map.to_grid(config)?,
            crowd: Crowd::new_in(crowd, vec![0; crowd.words()])?,
            actors: Vec::new(),
            places: vec![0; scene.units.len()],
            events,
            confirmations: confirms.then(Agenda::default),
            last_news,
            last_tick: scene.ticks.unwrap_or_else(|| patience(&scene).saturating_add(last_news).min(MAX_TICKS)),
            next_tick: 0,
            records: Vec::new(),
            scene,
        };
        for place in 0..player.scene.units.len() {
            player.add(place).map_err(|error| player.refusal(player.scene.units[place].line, place, error))?;
        }
        Ok(player)
    }

    fn add(&mut self, place: usize) -> std::result::Result<(), giveway::Error> {
        let unit = &self.scene.units[place];
        let def = UnitDef { pace: unit.pace, size: unit.size, team: unit.team, ..UnitDef::at(unit.at) };
        let id = self.crowd.add(self.grid.map(), def)?;
        self.places[id.index()] = place;
        self.actors.push(Actor { id: Some(id), late_by: 0 });
        self.crowd.set_attacking(id, unit.attacking)?;
        if let [first, later @ ..] = &unit.goals[..] {
            self.crowd.order(id, Order::GoTo(*first))?;
            later.iter().try_for_each(|&goal| self.crowd.queue(id, goal))?;
        }
        Ok(())
    }

    fn refusal(&self, line: usize, place: usize, error: giveway::Error) -> Error {
        Error::at(line, format!("unit {}: {error}", quote(&self.scene.units[place].name)))
    }

    /// The scene as it began.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// The map as it is now.
    pub fn map(&self) -> giveway::Map<'_> {
        self.grid.map()
    }

    /// The crowd as it is now.
    pub fn crowd(&self) -> &Crowd<Vec<u64>> {
        &self.crowd
    }

    /// The id of the unit at this place in the scene, unless it has been removed.
    pub fn id(&self, place: usize) -> Option<UnitId> {
        self.actors.get(place)?.id
    }

    /// The tick that was played last.
    pub fn tick(&self) -> u32 {
        self.next_tick.saturating_sub(1)
    }

    /// What happened in it.
    pub fn records(&self) -> &[Record] {
        &self.records
    }

    /// Whether the unit at this place has a goal that it has yet to reach.
    pub fn has_open_order(&self, place: usize) -> bool {
        self.id(place).and_then(|id| self.crowd.unit(id).ok()).is_some_and(|unit| unit.has_order)
    }

    /// Plays the next tick, or returns `false` if the scene is over.
    pub fn advance(&mut self) -> Result<bool> {
        let now = self.next_tick;
        if now > self.last_tick {
            return Ok(false);
        }
        self.next_tick += 1;
        while let Some(place) = self.events.take_due(now).filter(|_| now < self.last_tick) {
            self.happen(place)?;
            if let Some(every) = self.scene.events[place].every {
                self.events.add(now.saturating_add(every), place);
            }
        }
        while let Some(place) = self.confirmations.as_mut().and_then(|agenda| agenda.take_due(now)) {
            self.id(place).map(|id| self.crowd.confirm(id)).transpose()?;
        }
        self.crowd.step(self.grid.map())?;
        self.record(now);
        if self.scene.ticks.is_none() && now >= self.last_news && self.crowd.is_still() {
            self.last_tick = now;
        }
        Ok(true)
    }

    /// Plays the rest of the scene, and returns its trace.
    pub fn finish(&mut self) -> Result<Vec<Record>> {
        let mut trace = Vec::new();
        while self.advance()? {
            trace.extend_from_slice(&self.records);
        }
        Ok(trace)
    }

    fn happen(&mut self, event: usize) -> Result<()> {
        let event = self.scene.events[event];
        match event.action {
            Action::Wall(tile) => Ok(self.grid.set_wall(tile, true)?),
            Action::Floor(tile) => {
                self.grid.set_terrain(tile, 0)?;
                Ok(self.grid.set_wall(tile, false)?)
            }
            Action::Unit(place, change) => {
                self.change(place, change).map_err(|error| self.refusal(event.line, place, error))
            }
        }
    }

    fn change(&mut self, place: usize, change: Change) -> std::result::Result<(), giveway::Error> {
        let actor = &mut self.actors[place];
        // A repeating event may outlive its unit.
        let Some(id) = actor.id else { return Ok(()) };
        match change {
            Change::GoTo(goal) => self.crowd.order(id, Order::GoTo(goal))?,
            Change::Attacking(attacking) => self.crowd.set_attacking(id, attacking)?,
            Change::LateBy(ticks) => actor.late_by = ticks,
            Change::Remove => {
                actor.id = None;
                self.crowd.remove(id)?;
            }
        }
        Ok(())
    }

    fn record(&mut self, tick: u32) {
        self.records.clear();
        for event in self.crowd.events() {
            let fact = match event.kind() {
                EventKind::Arrived => Fact::Arrived,
                EventKind::Blocked { by } | EventKind::Stalled { by } | EventKind::OutOfRoom { by: Some(by) } => {
                    Fact::Blocked { by: self.places[by.index()] }
                }
                EventKind::OutOfRoom { by: None } | EventKind::TargetLost => continue,
                EventKind::Unreachable => Fact::Unreachable,
            };
            self.records.push(Record { tick, unit: self.places[event.unit.index()], fact });
        }
        for step in self.crowd.moves().iter().filter(|_| tick < self.last_tick) {
            let unit = self.places[step.unit.index()];
            let end = step.end.saturating_add(std::mem::take(&mut self.actors[unit].late_by));
            if let Some(confirmations) = &mut self.confirmations {
                confirmations.add(end, unit);
            }
            let fact = Fact::Move { from: step.from, to: step.to, end: (end <= self.last_tick).then_some(end) };
            self.records.push(Record { tick, unit, fact });
        }
    }
}

/// How long a scene without `ticks` may go on after its last event: far longer than all its walks and delays need.
fn patience(scene: &Scene) -> u32 {
    let walks = scene.units.iter().map(|unit| u64::from(unit.pace) * (unit.goals.len() as u64 + 1)).max().unwrap_or(0);
    let delays = scene.events.iter().map(|event| match event.action {
        Action::Unit(_, Change::LateBy(ticks)) => u64::from(ticks),
        _ => 0,
    });
    u32::try_from(walks * u64::from(scene.map.patience()) + delays.sum::<u64>()).unwrap_or(u32::MAX)
}
