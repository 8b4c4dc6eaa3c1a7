//! The calls that a host makes.

use super::*;
use crate::memory::allocate;

/// Units that share a map, in a block `B`: a `Vec<u64>`, an array or a borrowed slice.
///
/// The crowd does not own the map. Pass the same one to every call; edits to it are noticed on the next
/// [`step`](Self::step). See the [module](crate::crowd) for an example.
#[derive(Clone, Debug)]
pub struct Crowd<B> {
    pub(super) config: CrowdConfig,
    pub(super) sizes: Sizes,
    pub(super) state: State,
    pub(super) errand: Errand,
    /// These two can be worked out again from the tables and the map, so no checkpoint holds them.
    pub(super) memo: Memo,
    pub(super) joint_search: SearchState,
    pub(super) block: B,
}

logs!(<B> defmt::Format for Crowd<B>: |it| "{} units before tick {}", it.state.roster.population, it.state.clock.tick);

impl CrowdConfig {
    /// The space of a map. Calls that have none can still tell what is where.
    fn space<'m>(&self, map: Map<'m>) -> OnGrid<'m> {
        OnGrid { map, width: self.grid.width, height: self.grid.height, sweeps: self.is_strict() }
    }

    #[cfg_attr(target_os = "none", inline(never))]
    fn carve<'a>(&self, map: Map<'a>, sizes: &'a Sizes, state: &'a mut State, from: &mut CarverMut<'a>) -> Writing<'a> {
        Engine::new(self.space(map), self.settings(), sizes, state, from)
    }

    /// Checks the settings and a block, and makes it an empty crowd's. Carving it keeps `words` out of firmware.
    #[inline(never)]
    fn prepare(&self, block: &mut [u64]) -> Result<Sizes, Error> {
        self.check()?;
        let (sizes, state, block) = (self.sizes(), &mut State::zeroed(), &mut CarverMut::new(block));
        let mut engine = Engine::new(self.space(Map::BLANK), self.settings(), &sizes, state, block);
        block.take::<u64>(total(&router_words(self)));
        (!block.is_short()).ok_or(Error::BlockTooSmall)?;
        engine.clear();
        Ok(sizes)
    }

    pub(super) fn check_map(&self, map: Map<'_>) -> Result<(), Error> {
        let shape = |grid: GridConfig| (grid.width, grid.height, grid.rules, grid.classes);
        (shape(self.grid) == shape(map.config())).ok_or(Error::WrongMap)
    }
}

type Writing<'a> = Engine<'a, OnGrid<'a>>;
type Parts<'a> = (Writing<'a>, GridRouter<'a>, &'a mut SearchState);

/// Plays a tick. It is not generic, so that the engine is compiled once.
#[cfg_attr(not(target_os = "none"), inline(never))]
fn play((engine, router, joint_search): &mut Parts<'_>) {
    let changes = router.notice_edits(engine.floor.space);
    engine.step(&changes, router, joint_search);
}

impl<B: AsRef<[u64]>> Crowd<B> {
    pub(super) fn view<'a>(&'a self, map: Map<'a>) -> Engine<'a, OnGrid<'a>, Read> {
        let block = &mut Carver::new(self.block.as_ref());
        Engine::view(self.config.space(map), self.config.settings(), &self.sizes, &self.state, block)
    }

    /// The first tables alone, which are all that most calls read.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn floor<'a>(&'a self, map: Map<'a>) -> Floor<'a, OnGrid<'a>, Read> {
        let (block, Self { config, sizes, state, .. }) = (&mut Carver::new(self.block.as_ref()), self);
        let agenda = Agenda::<Read>::carve(&state.clock, block, sizes);
        let units = Units::<Read>::carve(&state.roster, block, sizes);
        let occupancy = Occupancy::<Read>::carve(&state.claims, block, sizes);
        Floor { space: config.space(map), settings: config.settings(), agenda, units, occupancy }
    }

    /// Its settings.
    pub const fn config(&self) -> &CrowdConfig {
        &self.config
    }

    /// The number of the tick that the next [`step`](Self::step) plays. It starts at zero and wraps.
    pub const fn tick(&self) -> u32 {
        self.state.clock.tick
    }

    /// The number of units.
    pub const fn len(&self) -> usize {
        self.state.roster.population as usize
    }

    /// Whether it has no units.
    pub const fn is_empty(&self) -> bool {
        self.state.roster.population == 0
    }

    /// Whether nothing will happen until the host gives an order, changes a unit or edits the map.
    pub const fn is_still(&self) -> bool {
        !self.state.clock.is_busy.get()
    }

    /// How much of the [`budget`](CrowdConfig::budget) the latest tick used.
    pub const fn work(&self) -> u32 {
        self.state.clock.work
    }

    /// The steps that the latest tick started: at most one for each unit.
    pub fn moves(&self) -> &[Move] {
        bytemuck::must_cast_slice(part(self.floor(Map::BLANK).agenda.moves, 0, self.state.clock.moves as usize))
    }

    /// What happened in the latest tick: at most one event for each unit. A second waits for the next tick.
    pub fn events(&self) -> &[Event] {
        bytemuck::must_cast_slice(part(self.floor(Map::BLANK).agenda.events, 0, self.state.clock.events as usize))
    }

    /// How a unit stands.
    ///
    /// # Errors
    /// [`Error::UnknownUnit`].
    pub fn unit(&self, id: UnitId) -> Result<UnitInfo, Error> {
        let units = self.floor(Map::BLANK).units;
        Ok(UnitInfo::of(&units, units.find(id)?, self.tick()))
    }

    /// Every unit, by rising index.
    pub fn units(&self) -> impl Iterator<Item = UnitInfo> {
        let (units, tick) = (self.floor(Map::BLANK).units, self.tick());
        (0..units.state.used).filter_map(move |index| units.id(index).map(|_| UnitInfo::of(&units, index, tick)))
    }

    /// The unit that is on a tile or stepping onto it, or else the one still leaving it.
    pub fn unit_at(&self, tile: Tile) -> Option<UnitId> {
        let floor = self.floor(Map::BLANK);
        floor.units.id(floor.occupant(Pose::of(tile)).filter(|_| self.config.grid.bounds().contains(tile))?)
    }

    /// Whether units may stay on a tile. See [`set_parking`](Self::set_parking).
    pub fn may_park(&self, tile: Tile) -> bool {
        let (Engine { floor, slots, .. }, bounds) = (self.view(Map::BLANK), self.config.grid.bounds());
        bounds.contains(tile) && !is_member(slots.unparkable, floor.space.cell_number(Pose::of(tile)))
    }

    /// The tiles that a unit means to walk through after its present one, as far as they are planned.
    ///
    /// # Errors
    /// [`Error::UnknownUnit`] or [`Error::WrongMap`].
    pub fn path<'a>(&'a self, map: Map<'a>, id: UnitId) -> Result<impl Iterator<Item = Tile> + 'a, Error> {
        self.config.check_map(map)?;
        let Engine { floor, guidance, .. } = self.view(map);
        let (space, unit) = (floor.space, floor.units[floor.units.find(id)?]);
        let (aside, mut cursor) = (unit.aside.poses(space, guidance.routes.pieces, unit.at), Cursor::of(&unit));
        let way = core::iter::from_fn(move || cursor.advance(space, &guidance, &unit).map(|_| cursor.at));
        Ok(aside.chain(way.take_while(move |_| unit.aside.is_empty())).map(Pose::tile))
    }

    /// The goals that a unit will go on to after its present order.
    ///
    /// # Errors
    /// [`Error::UnknownUnit`].
    pub fn waypoints(&self, id: UnitId) -> Result<impl Iterator<Item = Tile>, Error> {
        let Engine { floor, slots, .. } = self.view(Map::BLANK);
        let unit = &floor.units[floor.units.find(id)?];
        Ok(chain(slots.waypoints, unit.first_waypoint).skip(unit.choices()).map(|word| Tile::from_bits(word as u32)))
    }

    /// The delegate by which a unit goes round others to `goal`, for [`Finder::find_with`](crate::Finder::find_with).
    ///
    /// # Errors
    /// [`Error::UnknownUnit`] or [`Error::WrongMap`].
    pub fn move_to<'a>(&'a self, map: Map<'a>, id: UnitId, goal: Tile) -> Result<MoveTo<'a>, Error> {
        self.config.check_map(map)?;
        let floor = self.floor(map);
        Ok(MoveTo { unit: Among { index: floor.units.find(id)?, floor }, goal })
    }

    /// The delegate by which a unit gets out of the way of `other`.
    ///
    /// # Errors
    /// [`Error::UnknownUnit`] or [`Error::WrongMap`].
    pub fn move_away<'a>(&'a self, map: Map<'a>, id: UnitId, other: UnitId) -> Result<MoveAway<'a>, Error> {
        self.config.check_map(map)?;
        let (Engine { floor, guidance, .. }, mut shunned) = (self.view(map), Lanes::default());
        let (index, other) = (floor.units.find(id)?, &floor.units[floor.units.find(other)?]);
        shunned.add(floor.space, &guidance, other, WAY_STEPS);
        Ok(MoveAway { other: floor.footprint(other), shunned, unit: Among { floor, index } })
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
        let sizes = config.prepare(block.as_mut())?;
        let (state, errand) = (State::new(&sizes, config.settings()), Errand::zeroed());
        Ok(Self { config, sizes, state, errand, memo: Memo::default(), joint_search: SearchState::new(), block })
    }

    pub(super) fn parts<'a>(&'a mut self, map: Map<'a>) -> Parts<'a> {
        let Self { config, sizes, state, errand, memo, joint_search, block } = self;
        let block = &mut CarverMut::new(block.as_mut());
        let engine = config.carve(map, sizes, state, block);
        (engine, GridRouter::new(config, errand, memo, block), joint_search)
    }

    pub(super) fn engine<'a>(&'a mut self, map: Map<'a>) -> Writing<'a> {
        self.config.carve(map, &self.sizes, &mut self.state, &mut CarverMut::new(self.block.as_mut()))
    }

    /// Makes it as new: no units, no parking rules, and tick zero. Earlier ids may come to name new units.
    pub fn clear(&mut self) {
        self.state = State::new(&self.sizes, self.config.settings());
        (self.errand, self.memo, self.joint_search) = (Errand::zeroed(), Memo::default(), SearchState::new());
        self.engine(Map::BLANK).clear();
    }

    /// The same, counting ticks from `tick`, such as the host's own.
    pub fn restart_at(&mut self, tick: u32) {
        self.clear();
        (self.state.clock.tick, self.state.ledger.edited) = (tick, tick);
    }

    /// Plays one tick: ends the steps that are due, plans within the budget and starts new steps. Then read
    /// [`moves`](Self::moves) and [`events`](Self::events).
    ///
    /// # Errors
    /// [`Error::WrongMap`] if the map's size, rules or classes are not those of the configuration.
    pub fn step(&mut self, map: Map<'_>) -> Result<(), Error> {
        self.config.check_map(map)?;
        play(&mut self.parts(map.without_index()));
        Ok(())
    }

    /// Adds an idle unit.
    ///
    /// # Errors
    /// If a setting is out of range, the unit does not fit where it is put, or the crowd is full.
    pub fn add(&mut self, map: Map<'_>, def: UnitDef) -> Result<UnitId, Error> {
        self.config.check_map(map)?;
        self.check_room(map, NOBODY, Body { class: def.class, size: def.size }, def.at)?;
        (def.pace > 0).ok_or(Error::BadPace)?;
        (self.len() != self.sizes.units).ok_or(Error::TooManyUnits)?;
        let id = self.admit(def);
        if HAS_FAST {
            self.parts(map).1.update_clearances(map);
        }
        Ok(id)
    }

    /// Checks that a body could be put down on `tile`, where only `index` may be now.
    #[cfg_attr(target_os = "none", inline(never))]
    fn check_room(&mut self, map: Map<'_>, index: u32, body: Body, tile: Tile) -> Result<(), Error> {
        map.check_walker(Walker { class: body.class, size: body.size })?;
        map.covers(Rect::square(tile, body.size.into())).ok_or(Error::OffMap)?;
        map.fits(tile, body.walker()).ok_or(Error::InWall)?;
        (!self.engine(map).floor.is_taken(index, Pose::of(tile), body)).ok_or(Error::TileTaken)
    }

    /// Adds a unit for which there is room.
    #[cfg_attr(target_os = "none", inline(never))]
    pub(super) fn admit(&mut self, UnitDef { at, pace, size, class, team }: UnitDef) -> UnitId {
        reserve_clearance(&mut self.errand, &self.config, Body { class, size });
        let Engine { floor, slots, .. } = &mut self.engine(Map::BLANK);
        let index = floor.units.create(Pose::of(at), Body { class, size }, floor.agenda.state.tick);
        let unit = &mut floor.units[index];
        (unit.pace, unit.team, unit.port) = (pace, team, Port::of(Direction::South));
        floor.occupy(index);
        if slots.state.unparkable > 0 {
            floor.rouse(index);
        }
        floor.units[index].id(index)
    }

    /// Changes something about a unit that others may have been waiting on.
    fn alter(&mut self, id: UnitId, change: impl FnOnce(&mut Unit)) -> Result<(), Error> {
        let mut engine = self.engine(Map::BLANK);
        let index = engine.floor.units.find(id)?;
        let before = engine.floor.units[index];
        change(&mut engine.floor.units[index]);
        if engine.floor.units[index] != before {
            engine.orders().restart(index);
        }
        Ok(())
    }

    /// Removes a unit and frees its tiles at once, even in mid-step.
    ///
    /// # Errors
    /// [`Error::UnknownUnit`].
    pub fn remove(&mut self, id: UnitId) -> Result<(), Error> {
        let mut engine = self.engine(Map::BLANK);
        let index = engine.floor.units.find(id)?;
        engine.orders().remove(index);
        Ok(())
    }

    /// Replaces a unit's order and waypoints. Repeating its only order changes nothing while it is on its way or has met it, or
    /// while another unit stays on its goal.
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
        let (bounds, terms, choices) = (self.config.grid.bounds(), order.terms(), order.choices());
        let (mut engine, mut needed) = (self.engine(Map::BLANK), 0);
        for &id in ids {
            let (units, index) = (&engine.floor.units, engine.floor.units.find(id)?);
            let follows_itself = HAS_ORDERS && terms.task == Task::Follow && units.find(terms.leader)? == index;
            (!follows_itself).ok_or(Error::BadOrder)?;
            needed += choices.len() - engine.slots.waypoints_of(&units[index]).take(choices.len()).count();
        }
        order.check(bounds)?;
        (needed <= engine.slots.waypoint_pool().spare()).ok_or(Error::TooManyWaypoints)?;
        ids.iter().for_each(|id| engine.orders().give(id.index, terms, choices));
        Ok(())
    }

    /// Adds a goal for a unit to go on to once it has finished its order and earlier waypoints.
    ///
    /// # Errors
    /// [`Error::UnknownUnit`], [`Error::OffMap`] or [`Error::TooManyWaypoints`].
    pub fn queue(&mut self, id: UnitId, goal: Tile) -> Result<(), Error> {
        let (bounds, mut engine) = (self.config.grid.bounds(), self.engine(Map::BLANK));
        let index = engine.floor.units.find(id)?;
        Order::GoTo(goal).check(bounds)?;
        engine.orders().queue(index, Pose::of(goal)).ok_or(Error::TooManyWaypoints)
    }

    /// Gives [`Order::Leave`] to each unit of `team` in `area` that has no open order and is free to move. Gives their
    /// number.
    ///
    /// # Errors
    /// [`Error::OffMap`], or [`Error::BadOrder`] without the feature `orders`.
    pub fn clear_area(&mut self, area: Rect, team: u8) -> Result<usize, Error> {
        self.check_area(area)?;
        HAS_ORDERS.ok_or(Error::BadOrder)?;
        let (mut engine, mut count) = (self.engine(Map::BLANK), 0);
        for cell in area.cells() {
            let index = engine.floor.occupant(cell).unwrap_or(NOBODY);
            let unit = &engine.floor.units[index];
            let is_free = unit.is_alive() && !unit.is_open.get() && unit.mode != Mode::Pinned;
            if is_free && unit.team == team && engine.floor.footprint(unit).contains(cell.tile()) {
                engine.orders().replace(index, Order::Leave(area).terms(), &[]);
                count += 1;
            }
        }
        Ok(count)
    }

    fn check_area(&self, area: Rect) -> Result<(), Error> {
        (area.right() <= self.config.grid.width && area.bottom() <= self.config.grid.height).ok_or(Error::OffMap)
    }

    /// Says whether units may stay on these tiles. Where they may not, idle units move off and a last goal is met on the
    /// nearest tile where they may. Units still walk across, and wait in traffic.
    ///
    /// # Errors
    /// [`Error::OffMap`].
    pub fn set_parking(&mut self, area: Rect, is_allowed: bool) -> Result<(), Error> {
        self.check_area(area)?;
        self.engine(Map::BLANK).orders().set_parking(area, is_allowed);
        Ok(())
    }

    /// An attacking unit finishes its step and then stands, keeping its order. Others go round it.
    ///
    /// # Errors
    /// [`Error::UnknownUnit`].
    pub fn set_attacking(&mut self, id: UnitId, is_attacking: bool) -> Result<(), Error> {
        self.alter(id, |unit| unit.is_attacking.set(is_attacking))
    }

    /// Changes a unit's [`pace`](UnitDef::pace) from its next step on.
    ///
    /// # Errors
    /// [`Error::UnknownUnit`] or [`Error::BadPace`].
    pub fn set_pace(&mut self, id: UnitId, pace: u16) -> Result<(), Error> {
        let mut units = self.engine(Map::BLANK).floor.units;
        let index = units.find(id)?;
        units[index].pace = Some(pace).filter(|&pace| pace > 0).ok_or(Error::BadPace)?;
        Ok(())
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
        let units = self.floor(map).units;
        let (index, body) = units.find(id).map(|index| (index, units[index].body))?;
        self.check_room(map, index, body, tile)?;
        self.engine(map).orders().relocate(index, Pose::of(tile));
        Ok(())
    }

    /// With [`confirmed_steps`](CrowdConfig::confirmed_steps), says that a unit has finished its step. The next tick
    /// frees the tiles that it left.
    ///
    /// # Errors
    /// [`Error::UnknownUnit`], or [`Error::NothingToConfirm`] if it has no step that waits for this.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn confirm(&mut self, id: UnitId) -> Result<(), Error> {
        let (is_asked_for, units) = (self.config.confirmed_steps, &mut self.engine(Map::BLANK).floor.units);
        let index = units.find(id)?;
        let is_due = is_asked_for && matches!(units[index].motion.get(), Motion::Stepping | Motion::Overdue);
        is_due.ok_or(Error::NothingToConfirm)?;
        units[index].motion.set(Motion::Confirmed);
        Ok(())
    }
}
