//! The calls that a host makes.

use super::roster::find;
use super::unit::{Unit, flag};
use super::world::{Cache, State, View, World};
use super::{CrowdConfig, Event, Move, MoveAway, MoveTo, Order, UnitDef, UnitId, UnitInfo};
use crate::Error;
use crate::grid::{Map, Rect, Tile};
use crate::memory::{allocate, check_block};

/// Units that share a map, in a block `B`: a `Vec<u64>`, an array or a borrowed slice.
///
/// The crowd does not own the map. Pass the same one to every call; edits to it are noticed on the next
/// [`step`](Self::step). See the [module](super) for an example.
#[derive(Clone, Debug)]
pub struct Crowd<B> {
    pub(super) config: CrowdConfig,
    pub(super) state: State,
    pub(super) cache: Cache,
    pub(super) block: B,
}

#[cfg(feature = "defmt")]
impl<B> defmt::Format for Crowd<B> {
    fn format(&self, formatter: defmt::Formatter<'_>) {
        defmt::write!(formatter, "{} units before tick {}", self.state.population, self.state.tick);
    }
}

impl CrowdConfig {
    /// Clears the tables of a crowd that is yet to be made, so that the crowd need not be copied on a small stack.
    #[inline(never)]
    fn clear_block(&self, block: &mut [u64]) {
        World::new(self, &mut bytemuck::Zeroable::zeroed(), &mut Cache::default(), block).clear();
    }

    pub(super) fn check_map(&self, map: Map<'_>) -> Result<(), Error> {
        let (grid, other) = (self.grid, map.config());
        let is_alike = (grid.width, grid.height, grid.rules, grid.classes)
            == (other.width, other.height, other.rules, other.classes);
        if is_alike { Ok(()) } else { Err(Error::WrongMap) }
    }
}

impl<B: AsRef<[u64]>> Crowd<B> {
    #[inline]
    pub(super) fn view(&self) -> View<'_> {
        View::new(&self.config, &self.state, self.block.as_ref())
    }

    #[inline]
    fn slots(&self) -> &[Unit] {
        &self.view().units[..self.state.slots_used as usize]
    }

    /// Its settings.
    pub const fn config(&self) -> &CrowdConfig {
        &self.config
    }

    /// The number of the tick that the next [`step`](Self::step) plays. It starts at zero and wraps.
    pub const fn tick(&self) -> u32 {
        self.state.tick
    }

    /// The number of units.
    pub const fn len(&self) -> usize {
        self.state.population as usize
    }

    /// Whether it has no units.
    pub const fn is_empty(&self) -> bool {
        self.state.population == 0
    }

    /// Whether nothing will happen until the host gives an order, changes a unit or edits the map.
    pub const fn is_still(&self) -> bool {
        self.state.is_busy == 0
    }

    /// How much of the [`budget`](CrowdConfig::budget) the latest tick used.
    pub const fn work(&self) -> u32 {
        self.state.work
    }

    /// The steps that the latest tick started: at most one for each unit.
    #[inline]
    pub fn moves(&self) -> &[Move] {
        &self.view().moves[..self.state.moves as usize]
    }

    /// What happened in the latest tick: at most one event for each unit. A second waits for the next tick.
    #[inline]
    pub fn events(&self) -> &[Event] {
        &self.view().events[..self.state.events as usize]
    }

    /// How a unit stands.
    ///
    /// # Errors
    /// [`Error::UnknownUnit`].
    #[inline]
    pub fn unit(&self, id: UnitId) -> Result<UnitInfo, Error> {
        Ok(UnitInfo::of(self.slots(), find(self.slots(), id)?, self.state.tick))
    }

    /// Every unit, by rising index.
    pub fn units(&self) -> impl Iterator<Item = UnitInfo> {
        let (units, tick) = (self.slots(), self.state.tick);
        (0..)
            .zip(units)
            .filter(|(_, unit)| unit.is(flag::ALIVE))
            .map(move |(index, _)| UnitInfo::of(units, index, tick))
    }

    /// The unit that is on a tile or stepping onto it, or else the one still leaving it.
    pub fn unit_at(&self, tile: Tile) -> Option<UnitId> {
        let traffic = self.view().traffic();
        let index = self.config.grid.bounds().contains(tile).then(|| traffic.occupant(tile))??;
        Some(UnitId::of(index, traffic.unit(index)))
    }

    /// Whether units may stay on a tile. See [`set_parking`](Self::set_parking).
    pub fn may_park(&self, tile: Tile) -> bool {
        self.config.grid.bounds().contains(tile)
            && !super::world::is_member(self.view().unparkable, self.config.cell(tile))
    }

    /// The tiles that a unit means to walk through after its present one, as far as they are planned.
    ///
    /// # Errors
    /// [`Error::UnknownUnit`] or [`Error::WrongMap`].
    pub fn path<'a>(&'a self, map: Map<'a>, id: UnitId) -> Result<impl Iterator<Item = Tile> + 'a, Error> {
        self.config.check_map(map)?;
        let unit = &self.slots()[find(self.slots(), id)? as usize];
        let way = self.view().guides().way(map, unit).take(if unit.aside.is_empty() { usize::MAX } else { 0 });
        Ok(unit.aside.tiles(&[], unit.at).chain(way))
    }

    /// The goals that a unit will go on to after its present order.
    ///
    /// # Errors
    /// [`Error::UnknownUnit`].
    pub fn waypoints(&self, id: UnitId) -> Result<impl Iterator<Item = Tile>, Error> {
        let unit = &self.slots()[find(self.slots(), id)? as usize];
        let words = super::guidance::chain(self.view().waypoints, unit.first_waypoint);
        Ok(words.skip(unit.choices()).map(|word| Tile::from_bits(word as u32)))
    }

    /// The delegate by which a unit goes round others to `goal`, for [`Finder::find_with`](crate::Finder::find_with).
    ///
    /// # Errors
    /// [`Error::UnknownUnit`] or [`Error::WrongMap`].
    pub fn move_to<'a>(&'a self, map: Map<'a>, id: UnitId, goal: Tile) -> Result<MoveTo<'a>, Error> {
        self.config.check_map(map)?;
        Ok(MoveTo::new(self.view().traffic(), map, find(self.slots(), id)?, goal, map.rules().straight()))
    }

    /// The delegate by which a unit gets out of the way of `other`.
    ///
    /// # Errors
    /// [`Error::UnknownUnit`] or [`Error::WrongMap`].
    pub fn move_away<'a>(&'a self, map: Map<'a>, id: UnitId, other: UnitId) -> Result<MoveAway<'a>, Error> {
        self.config.check_map(map)?;
        let (view, pair) = (self.view(), [find(self.slots(), id)?, find(self.slots(), other)?]);
        let mut delegate = MoveAway::new(view.traffic(), map, pair, map.rules().straight());
        delegate.shun(view.guides(), map, pair[1]);
        Ok(delegate)
    }
}

impl<B: AsRef<[u64]> + AsMut<[u64]>> Crowd<B> {
    /// An empty crowd in a block of its own, such as a `Vec<u64>`.
    ///
    /// # Errors
    /// If the configuration is out of range.
    pub fn new(config: CrowdConfig) -> Result<Self, Error>
    where
        B: FromIterator<u64>,
    {
        config.check()?;
        Self::new_in(config, allocate(config.words())?)
    }

    /// An empty crowd in a block of at least [`CrowdConfig::words`] words, with any contents.
    ///
    /// # Errors
    /// If the configuration is out of range or the block is too small.
    pub fn new_in(config: CrowdConfig, mut block: B) -> Result<Self, Error> {
        config.check()?;
        check_block(block.as_ref(), config.words())?;
        config.clear_block(block.as_mut());
        Ok(Self { config, state: bytemuck::Zeroable::zeroed(), cache: Cache::default(), block })
    }

    pub(super) fn world(&mut self) -> World<'_> {
        World::new(&self.config, &mut self.state, &mut self.cache, self.block.as_mut())
    }

    /// Makes it as new: no units, no parking rules, and tick zero. Earlier ids may come to name new units.
    pub fn clear(&mut self) {
        self.world().clear();
    }

    /// The same, counting ticks from `tick`, such as the host's own.
    pub fn restart_at(&mut self, tick: u32) {
        self.clear();
        (self.state.tick, self.state.changes.edited_at) = (tick, tick);
    }

    /// Plays one tick: ends the steps that are due, plans within the budget and starts new steps. Then read
    /// [`moves`](Self::moves) and [`events`](Self::events).
    ///
    /// # Errors
    /// [`Error::WrongMap`] if the map's size, rules or classes are not those of the configuration.
    pub fn step(&mut self, map: Map<'_>) -> Result<(), Error> {
        self.config.check_map(map)?;
        self.world().step(map.without_index());
        Ok(())
    }

    /// Adds an idle unit.
    ///
    /// # Errors
    /// If a setting is out of range, the unit does not fit where it is put, or the crowd is full.
    pub fn add(&mut self, map: Map<'_>, def: UnitDef) -> Result<UnitId, Error> {
        self.config.check_map(map)?;
        self.world().add(map, def)
    }

    fn with_unit(
        &mut self,
        id: UnitId,
        act: impl FnOnce(&mut World<'_>, u32) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut world = self.world();
        let index = world.find(id)?;
        act(&mut world, index)
    }

    fn alter(&mut self, id: UnitId, change: impl FnOnce(&mut Unit)) -> Result<(), Error> {
        self.with_unit(id, |world, index| {
            world.alter(index, change);
            Ok(())
        })
    }

    /// Removes a unit and frees its tiles at once, even in mid-step.
    ///
    /// # Errors
    /// [`Error::UnknownUnit`].
    pub fn remove(&mut self, id: UnitId) -> Result<(), Error> {
        self.with_unit(id, |world, index| {
            world.remove(index);
            Ok(())
        })
    }

    /// Replaces a unit's order and waypoints. Repeating its last order changes nothing, even after it has arrived.
    ///
    /// # Errors
    /// [`Error::UnknownUnit`], [`Error::OffMap`], [`Error::BadOrder`] or [`Error::TooManyWaypoints`].
    pub fn order(&mut self, id: UnitId, order: Order<'_>) -> Result<(), Error> {
        self.order_all(&[id], order)
    }

    /// Gives one order to many units, or to none of them.
    ///
    /// # Errors
    /// As for [`order`](Self::order).
    pub fn order_all(&mut self, ids: &[UnitId], order: Order<'_>) -> Result<(), Error> {
        self.world().order_all(ids, order)
    }

    /// Adds a goal for a unit to go on to once it has finished its order and earlier waypoints.
    ///
    /// # Errors
    /// [`Error::UnknownUnit`], [`Error::OffMap`] or [`Error::TooManyWaypoints`].
    pub fn queue(&mut self, id: UnitId, goal: Tile) -> Result<(), Error> {
        self.with_unit(id, |world, index| world.queue(index, goal))
    }

    /// Gives [`Order::Leave`] to each unit of `team` in `area` that has no open order and is free to move. Gives their
    /// number.
    ///
    /// # Errors
    /// [`Error::OffMap`].
    pub fn clear_area(&mut self, area: Rect, team: u8) -> Result<usize, Error> {
        self.check_area(area)?;
        Ok(self.world().clear_area(area, team))
    }

    fn check_area(&self, area: Rect) -> Result<(), Error> {
        let grid = self.config.grid;
        if area.right() <= grid.width && area.bottom() <= grid.height { Ok(()) } else { Err(Error::OffMap) }
    }

    /// Says whether units may stay on these tiles. Where they may not, idle units move off and a last goal is met on the
    /// nearest tile where they may. Units still walk across, and wait in traffic.
    ///
    /// # Errors
    /// [`Error::OffMap`].
    pub fn set_parking(&mut self, area: Rect, is_allowed: bool) -> Result<(), Error> {
        self.check_area(area)?;
        self.world().set_parking(area, is_allowed);
        Ok(())
    }

    /// An attacking unit finishes its step and then stands, keeping its order. Others go round it.
    ///
    /// # Errors
    /// [`Error::UnknownUnit`].
    pub fn set_attacking(&mut self, id: UnitId, is_attacking: bool) -> Result<(), Error> {
        self.alter(id, |unit| {
            unit.flags = unit.flags & !flag::ATTACKING | if is_attacking { flag::ATTACKING } else { 0 }
        })
    }

    /// Changes a unit's [`pace`](UnitDef::pace) from its next step on.
    ///
    /// # Errors
    /// [`Error::UnknownUnit`] or [`Error::BadPace`].
    pub fn set_pace(&mut self, id: UnitId, pace: u16) -> Result<(), Error> {
        self.with_unit(id, |world, index| {
            world.unit_mut(index).pace = Some(pace).filter(|&pace| pace > 0).ok_or(Error::BadPace)?;
            Ok(())
        })
    }

    /// Changes a unit's team.
    ///
    /// # Errors
    /// [`Error::UnknownUnit`].
    pub fn set_team(&mut self, id: UnitId, team: u8) -> Result<(), Error> {
        self.alter(id, |unit| unit.team = team)
    }

    /// Puts a unit on another tile at once, such as where a robot finds that it really is. Any step under way is
    /// dropped, and its orders stay.
    ///
    /// # Errors
    /// [`Error::UnknownUnit`], or if the unit does not fit there.
    pub fn relocate(&mut self, map: Map<'_>, id: UnitId, tile: Tile) -> Result<(), Error> {
        self.config.check_map(map)?;
        self.with_unit(id, |world, index| world.relocate(map, index, tile))
    }

    /// With [`confirmed_steps`](CrowdConfig::confirmed_steps), says that a unit has finished its step. The next tick
    /// frees the tiles that it left.
    ///
    /// # Errors
    /// [`Error::UnknownUnit`], or [`Error::NothingToConfirm`] if it has no step that waits for this.
    pub fn confirm(&mut self, id: UnitId) -> Result<(), Error> {
        self.with_unit(id, |world, index| {
            let (is_asked_for, unit) = (world.config.confirmed_steps, world.unit_mut(index));
            if !is_asked_for || !unit.is(flag::STEPPING) || unit.is(flag::CONFIRMED) {
                return Err(Error::NothingToConfirm);
            }
            unit.flags |= flag::CONFIRMED;
            Ok(())
        })
    }
}
