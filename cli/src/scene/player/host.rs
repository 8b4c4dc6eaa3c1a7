//! Turning a scene's units and events into calls of the library.

use giveway::Error;
use giveway::crowd::{self, UnitDef, UnitId};

use super::Player;
use crate::scene::{Action, Change, Fact, Order};

/// The library's kind of terrain for a kind of ground. A map begins as kind 0, so that is plain floor.
fn kind(ground: u8) -> u8 {
    if ground == 1 { 0 } else { ground }
}

impl Player {
    /// Puts a unit on the map.
    pub(super) fn add(&mut self, place: usize) -> Result<(), Error> {
        let unit = &self.scene.units[place];
        let def = UnitDef { at: unit.at, pace: unit.pace, size: unit.size, class: unit.class, team: unit.team };
        let id = self.crowd.add(self.grid.map(), def)?;
        self.places[id.index()] = place;
        self.actors[place].id = Some(id);
        Ok(())
    }

    /// Gives a unit that has just been added its first orders.
    pub(super) fn brief(&mut self, place: usize) {
        for change in self.scene.units[place].briefing.clone() {
            self.ask(place, &change, None);
        }
    }

    /// `event` is the action's place in the scene's events.
    pub(super) fn act(&mut self, action: &Action, event: Option<usize>) -> Result<(), Error> {
        match *action {
            Action::Wall(area) => self.grid.set_wall_rect(area, true),
            Action::Floor(area, ground) => {
                self.grid.set_terrain_rect(area, kind(ground))?;
                self.grid.set_wall_rect(area, false)
            }
            Action::Cost { class, ground, cost: Some(cost) } => self.grid.set_weight(class, kind(ground), cost),
            Action::Cost { class, ground, cost: None } => self.grid.ban(class, kind(ground)),
            Action::Parking(area, is_allowed) => {
                self.rezoned.push(area);
                self.crowd.set_parking(area, is_allowed)
            }
            Action::Clear(area, team) => self.crowd.clear_area(area, team).map(drop),
            Action::Unit(place, ref change) => {
                self.ask(place, change, event);
                Ok(())
            }
        }
    }

    /// Whether a change can be made may depend on the traffic, so a refusal is part of the trace.
    fn ask(&mut self, place: usize, change: &Change, event: Option<usize>) {
        // A repeating event may outlive its unit.
        if let Some(id) = self.id(place)
            && let Err(cause) = self.change(place, id, change)
        {
            self.note(place, Fact::Refused { event, cause });
        }
    }

    fn change(&mut self, place: usize, id: UnitId, change: &Change) -> Result<(), Error> {
        match *change {
            Change::Order(ref order) => self.crowd.order(id, self.translate(order))?,
            Change::Queue(goal) => self.crowd.queue(id, goal)?,
            Change::Attacking(attacking) => self.crowd.set_attacking(id, attacking)?,
            Change::Pace(pace) => self.crowd.set_pace(id, pace)?,
            Change::Team(team) => self.crowd.set_team(id, team)?,
            Change::LateBy(ticks) => self.actors[place].late_by = ticks,
            Change::Relocate(at) => {
                self.crowd.relocate(self.grid.map(), id, at)?;
                self.actors[place].confirms_at = None;
                self.note(place, Fact::Placed { at });
            }
            Change::Remove => {
                self.crowd.remove(id)?;
                self.actors[place].id = None;
                self.note(place, Fact::Removed);
            }
        }
        Ok(())
    }

    fn translate<'a>(&self, order: &'a Order) -> crowd::Order<'a> {
        match *order {
            Order::GoTo(tile) => crowd::Order::GoTo(tile),
            Order::Within(tile, range) => crowd::Order::Within { tile, range },
            Order::Nearest(ref tiles) => crowd::Order::Nearest(tiles),
            Order::Follow(unit, range) => crowd::Order::Follow { unit: self.id(unit).unwrap_or(UnitId::NONE), range },
            Order::Leave(area) => crowd::Order::Leave(area),
            Order::Stop => crowd::Order::Stop,
            Order::Hold => crowd::Order::Hold,
        }
    }
}
