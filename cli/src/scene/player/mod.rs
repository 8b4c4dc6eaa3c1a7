//! Playing a scene: the host's side of the crowd.

mod agenda;
mod host;
mod rollback;
mod sizing;

use giveway::crowd::{Crowd, EventKind, UnitId, Wait};
use giveway::grid::{Grid, Rect};

use self::agenda::Agenda;
use self::rollback::Spare;
use super::{Event, Fact, Jam, Record, Scene};
use crate::{Error, Result, block, quote};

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
    /// When each late unit next tries to enter.
    entries: Agenda,
    /// When each step under way is confirmed, in a scene where the host does that.
    confirmations: Agenda,
    /// The tick of the last event to happen for the first time.
    last_news: u32,
    /// The last tick to play, which has arrivals but no moves.
    last_tick: u32,
    next_tick: u32,
    records: Vec<Record>,
    /// The areas whose parking rule the latest tick has set.
    rezoned: Vec<Rect>,
    spare: Option<Box<Spare>>,
}

#[derive(Clone, Default)]
struct Actor {
    /// `None` until it enters, and once it is removed.
    id: Option<UnitId>,
    has_yet_to_enter: bool,
    /// What is added to its next step.
    late_by: u32,
    /// When the host confirms the step that it has under way.
    confirms_at: Option<u32>,
}

impl Player {
    /// Sets the scene up, ready for tick 0. It fails if a unit does not fit where it starts.
    pub fn new(scene: Scene) -> Result<Self> {
        let config = scene.config();
        let units = || scene.units.iter().enumerate();
        let first: Vec<_> = units().filter(|(_, unit)| unit.enters.is_none()).map(|(place, _)| place).collect();
        let actors = units().map(|(_, unit)| Actor { has_yet_to_enter: unit.enters.is_some(), ..Actor::default() });
        let mut player = Self {
            grid: scene.map.to_grid(config.grid)?,
            crowd: Crowd::new_in(config, block(config.words())?)?,
            actors: actors.collect(),
            places: vec![0; scene.units.len()],
            events: scene.events.iter().enumerate().map(|(place, event)| (event.tick, place)).collect(),
            entries: units().filter_map(|(place, unit)| Some((unit.enters?, place))).collect(),
            confirmations: Agenda::default(),
            last_news: scene.last_news(),
            last_tick: scene.ticks.unwrap_or_else(|| scene.deadline()),
            next_tick: 0,
            records: Vec::new(),
            rezoned: Vec::new(),
            spare: None,
            scene,
        };
        for event in player.scene.setup.clone() {
            player.act(&event.action, None).map_err(|error| Error::at(event.line, error))?;
        }
        for &place in &first {
            player.add(place).map_err(|error| player.refusal(place, error))?;
        }
        for &place in &first {
            player.brief(place);
        }
        Ok(player)
    }

    fn refusal(&self, place: usize, error: giveway::Error) -> Error {
        let unit = &self.scene.units[place];
        Error::at(unit.line, format!("unit {}: {error}", quote(&unit.name)))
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

    /// The id of the unit at this place in the scene, while it is on the map.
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

    /// The areas whose parking rule it has set.
    pub fn rezoned(&self) -> &[Rect] {
        &self.rezoned
    }

    /// Whether the unit at this place has yet to enter, or to reach a goal. One that has caught up with its leader has not.
    pub fn has_open_order(&self, place: usize) -> bool {
        let unit = self.id(place).and_then(|id| self.crowd.unit(id).ok());
        unit.is_some_and(|unit| unit.has_order && unit.wait != Some(Wait::Following))
            || self.actors.get(place).is_some_and(|actor| actor.has_yet_to_enter)
    }

    /// Plays the next tick, or returns `false` if the scene is over.
    pub fn advance(&mut self) -> Result<bool> {
        let now = self.next_tick;
        if now > self.last_tick {
            return Ok(false);
        } else if now > 0 {
            self.records.clear();
            self.rezoned.clear();
        }
        self.next_tick += 1;
        // A unit that fails to enter a still crowd never will.
        let was_still = self.crowd.is_still();
        if now < self.last_tick {
            self.let_in(now)?;
            self.play_events(now)?;
        }
        while let Some(place) = self.confirmations.take_due(now) {
            let is_due = self.actors[place].confirms_at.take_if(|&mut tick| tick == now).is_some();
            self.id(place).filter(|_| is_due).map(|id| self.crowd.confirm(id)).transpose()?;
        }
        self.crowd.step(self.grid.map())?;
        self.record_events();
        if now < self.last_tick {
            self.record_moves();
        }
        let is_over = if self.entries.is_empty() { now >= self.last_news } else { now > self.last_news && was_still };
        if self.scene.ticks.is_none() && is_over && self.crowd.is_still() {
            self.last_tick = now;
        }
        Ok(true)
    }

    /// Carries on with `scene`, which is its own but for more events at the end of the list, as if it had been playing
    /// that from the start. It gives `false` and changes nothing if the past would then have been different.
    pub fn extend(&mut self, scene: Scene) -> bool {
        let Some((known, fresh)) = scene.events.split_at_checked(self.scene.events.len()) else { return false };
        let is_alike = |(new, old): (&Event, &Event)| (new.tick, &new.action) == (old.tick, &old.action);
        let shape = |scene: &Scene| (scene.config(), scene.units.len(), scene.ticks);
        if shape(&scene) != shape(&self.scene)
            || !known.iter().zip(&self.scene.events).all(is_alike)
            || fresh.iter().any(|event| event.tick < self.next_tick)
        {
            return false;
        }
        (known.len()..).zip(fresh).for_each(|(place, event)| self.events.add(event.tick, place));
        self.last_news = scene.last_news();
        self.last_tick = scene.ticks.unwrap_or_else(|| scene.deadline());
        self.scene = scene;
        true
    }

    /// Plays the rest of the scene, and returns its trace.
    pub fn finish(&mut self) -> Result<Vec<Record>> {
        let mut trace = Vec::new();
        while self.advance()? {
            trace.extend_from_slice(&self.records);
        }
        Ok(trace)
    }

    fn let_in(&mut self, now: u32) -> Result<()> {
        let mut entered = Vec::new();
        while let Some(place) = self.entries.take_due(now) {
            match self.add(place) {
                Ok(()) => entered.push(place),
                Err(giveway::Error::TileTaken | giveway::Error::InWall) => self.entries.add(now + 1, place),
                Err(error) => return Err(self.refusal(place, error)),
            }
        }
        for place in entered {
            self.actors[place].has_yet_to_enter = false;
            self.note(place, Fact::Placed { at: self.scene.units[place].at });
            self.brief(place);
        }
        Ok(())
    }

    fn play_events(&mut self, now: u32) -> Result<()> {
        while let Some(place) = self.events.take_due(now) {
            let event = self.scene.events[place].clone();
            self.act(&event.action, Some(place)).map_err(|error| Error::at(event.line, error))?;
            if let Some(every) = event.every {
                self.events.add(now.saturating_add(every), place);
            }
        }
        Ok(())
    }

    fn note(&mut self, unit: usize, fact: Fact) {
        self.records.push(Record { tick: self.tick(), unit, fact });
    }

    fn record_events(&mut self) {
        let (tick, place) = (self.tick(), |id: UnitId| self.places[id.index()]);
        self.records.extend(self.crowd.events().iter().filter_map(|event| {
            let fact = match event.kind() {
                EventKind::Arrived => Fact::Arrived,
                EventKind::Blocked { by } => Fact::Blocked { by: place(by), jam: Jam::Proved },
                EventKind::Stalled { by } => Fact::Blocked { by: place(by), jam: Jam::Stalled },
                EventKind::OutOfRoom { by: Some(by) } => Fact::Blocked { by: place(by), jam: Jam::OutOfRoom },
                EventKind::OutOfRoom { by: None } => Fact::OutOfRoom,
                EventKind::TargetLost => Fact::TargetLost,
                EventKind::Unreachable => Fact::Unreachable,
                _ => return None,
            };
            Some(Record { tick, unit: place(event.unit), fact })
        }));
    }

    fn record_moves(&mut self) {
        let tick = self.tick();
        for step in self.crowd.moves() {
            let unit = self.places[step.unit.index()];
            let end = step.end.saturating_add(std::mem::take(&mut self.actors[unit].late_by));
            if self.crowd.config().confirmed_steps {
                self.actors[unit].confirms_at = Some(end);
                self.confirmations.add(end, unit);
            }
            let fact = Fact::Move { from: step.from, to: step.to, end: (end <= self.last_tick).then_some(end) };
            self.records.push(Record { tick, unit, fact });
        }
    }
}
