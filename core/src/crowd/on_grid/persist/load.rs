//! Loading a save. All of it is checked first, and then it is given to an empty crowd as a host would give it.

use super::*;
use crate::memory::Heap;

impl Reader<'_> {
    fn tile(&mut self) -> Result<Tile, Error> {
        Ok(Tile::new(self.number()?, self.number()?))
    }
}

fn open(bytes: &[u8]) -> Result<(CrowdConfig, Reader<'_>), Error> {
    let mut reader = Reader::open(bytes, MARK)?;
    (1..=VERSION).contains(&reader.number::<u32>()?).ok_or(Error::Foreign)?;
    let (Tile { x: width, y: height }, terrain_kinds, classes) = (reader.tile()?, reader.number()?, reader.number()?);
    let (compact, indexed, diagonals) = (reader.truth()?, reader.truth()?, reader.truth()?);
    let rules = Rules { diagonals, corners: reader.choice(&CORNERS)?, diagonal_cost: reader.choice(&DIAGONAL_COSTS)? };
    let mut grid = GridConfig { width, height, terrain_kinds, classes, compact, indexed, rules };
    // A build that cannot keep an index can still load the map.
    grid.indexed &= grid.can_jump();
    let mut config = if compact { CrowdConfig::compact } else { CrowdConfig::new }(grid, reader.number()?);
    (config.capacity.waypoints, config.preset) = (reader.number()?, reader.choice(&PRESETS)?);
    (config.spacing, config.confirmed_steps) = (reader.choice(&SPACINGS)?, reader.truth()?);
    (config.occupied_penalty, config.budget) = (reader.number()?, reader.number()?);
    require(config.check().is_ok())?;
    Ok((config, reader))
}

impl CrowdConfig {
    /// The configuration of the crowd that made a [save](Crowd::save), with its map's in [`grid`](Self::grid). All
    /// capacities but the waypoints' are this release's defaults.
    ///
    /// A short save may describe a vast map, so look at [`words`](Self::words) before trusting a stranger's.
    ///
    /// # Errors
    /// [`Error::Foreign`] or [`Error::Damaged`].
    pub fn of_save(bytes: &[u8]) -> Result<Self, Error> {
        Ok(open(bytes)?.0)
    }
}

struct Saved<'a> {
    def: UnitDef,
    flags: u32,
    facing: Direction,
    /// The ticks since its step began, and those that the step is to take.
    step: Option<[u32; 2]>,
    /// Where it belongs, if it has no open order.
    home: Tile,
    /// With no tiles yet if it is [`Order::Nearest`].
    order: Order<'static>,
    /// The tiles to choose from, and then the waypoints.
    counts: [u32; 2],
    tiles: Reader<'a>,
}

impl<'a> Saved<'a> {
    /// Reads a slot's generation, and its unit if it has one.
    fn read(reader: &mut Reader<'a>, grid: GridConfig) -> Result<(u32, Option<Self>), Error> {
        let (generation, flags): (u32, u32) = (reader.number()?, reader.number()?);
        require(generation > 0 && flags < 2 * STEPPING)?;
        if flags & ALIVE == 0 {
            return Ok((generation, None));
        }
        let (at, pace, size) = (reader.tile()?, reader.number()?, reader.number()?);
        let def = UnitDef { at, pace, size, class: reader.number()?, team: reader.number()? };
        let (facing, is_open) = (reader.choice(&FACINGS)?, flags & OPEN != 0);
        let step = if flags & STEPPING != 0 { Some([reader.number()?, reader.number()?]) } else { None };
        let (home, task) = (if is_open { at } else { reader.tile()? }, reader.choice(&TASKS)?);
        let choices = if task == Task::Nearest { reader.number::<u8>()?.into() } else { 0 };
        let order = match task {
            Task::Idle if flags & HOLDING != 0 => Order::Hold,
            Task::Idle | Task::Hold => Order::Stop,
            Task::GoTo => Order::GoTo(reader.tile()?),
            Task::Within => Order::Within { tile: reader.tile()?, range: reader.number()? },
            Task::Nearest => Order::Nearest(&[]),
            Task::Follow => {
                let unit = UnitId { index: reader.number()?, generation: reader.number()? };
                Order::Follow { unit, range: reader.number()? }
            }
            Task::Leave => {
                Order::Leave(Rect::new(reader.number()?, reader.number()?, reader.number()?, reader.number()?))
            }
        };
        let (waypoints, tiles): (u32, _) = (reader.number()?, *reader);
        for _ in 0..u64::from(choices) + u64::from(waypoints) {
            require(grid.bounds().contains(reader.tile()?))?;
        }
        let can_be_open = !matches!(order, Order::Stop | Order::Hold);
        let can_be_over = waypoints == 0 && !matches!(order, Order::Follow { .. });
        require(if is_open { can_be_open } else { can_be_over } && choices as usize <= MAX_CHOICES)?;
        Ok((generation, Some(Self { def, flags, facing, step, home, order, counts: [choices, waypoints], tiles })))
    }

    fn origin(&self) -> Tile {
        if self.step.is_some() { self.def.at.step(self.facing.opposite()) } else { self.def.at }
    }

    /// The tiles that it stands on, or that its step takes up.
    fn extent(&self) -> Rect {
        Rect::square(self.def.at, self.def.size.into()).union(Rect::square(self.origin(), self.def.size.into()))
    }

    /// Calls `act` with its whole order, and a reader of its waypoints.
    fn with_order(&self, act: impl FnOnce(Order<'_>, Reader<'a>) -> Result<(), Error>) -> Result<(), Error> {
        let (mut choices, mut tiles) = ([Tile::default(); MAX_CHOICES], self.tiles);
        let choices = choices.get_mut(..self.counts[0] as usize).ok_or(Error::Damaged)?;
        choices.iter_mut().try_for_each(|choice| tiles.tile().map(|tile| *choice = tile))?;
        act(if let Order::Nearest(_) = self.order { Order::Nearest(choices) } else { self.order }, tiles)
    }
}

#[derive(Clone, Copy)]
struct Slots<'a> {
    first: Reader<'a>,
    count: u32,
    tick: u32,
    grid: GridConfig,
}

impl<'a> Slots<'a> {
    /// Calls `visit` with each slot's index, generation and unit.
    fn each(self, mut visit: impl FnMut(u32, u32, Option<Saved<'a>>) -> Result<(), Error>) -> Result<(), Error> {
        let mut reader = self.first;
        for index in 0..self.count {
            let (generation, unit) = Saved::read(&mut reader, self.grid)?;
            visit(index, generation, unit)?;
        }
        reader.finish()
    }
}

/// A rectangle in a word, which sorts by row and then by column.
const fn key_of(Rect { x, y, width, height }: Rect) -> u64 {
    (y as u64) << 48 | (x as u64) << 32 | (width as u64) << 16 | height as u64
}

const fn rect_of(key: u64) -> Rect {
    Rect::new((key >> 32) as u16, (key >> 48) as u16, (key >> 16) as u16, key as u16)
}

/// Whether any two of the rectangles in the heap that starts `keys` share a tile.
fn any_overlap(keys: &mut [u64], len: usize) -> bool {
    for left in (1..=len).rev() {
        let least = Heap::new(keys, left).pop().unwrap_or(0);
        put(keys, left - 1, least);
    }
    // They now fall, so those after one begin on its row or above.
    keys.iter().take(len).enumerate().any(|(place, &key)| {
        let (rect, earlier, reach) = (rect_of(key), part(keys, place + 1, len - place - 1), Walker::MAX_SIZE.into());
        (rect.y.saturating_sub(reach)..=rect.y).any(|y| {
            let [west, east] = [rect.x.saturating_sub(reach), rect.right()].map(|x| key_of(Rect::new(x, y, 0, 0)));
            let row = earlier.iter().skip(earlier.partition_point(|&key| key >= east));
            row.take_while(|&&key| key >= west).any(|&key| rect.overlaps(rect_of(key)))
        })
    })
}

impl<B: AsRef<[u64]> + AsMut<[u64]>> Crowd<B> {
    /// Checks that the units could be given to this crowd once it is empty. Only passing memory is written.
    fn check_slots(&mut self, map: Map<'_>, slots: Slots<'_>) -> Result<(), Error> {
        let room = self.sizes.waypoints as u64;
        let keys = bytemuck::try_cast_slice_mut(self.engine(map).chain).unwrap_or_default();
        let (mut extents, mut waypoints) = (Heap::new(keys, 0), 0);
        slots.each(|index, _, unit| {
            let Some(unit) = unit else { return Ok(()) };
            let UnitDef { pace, size, class, .. } = unit.def;
            require(pace > 0 && size > 0 && size <= 4 && class < map.config().classes)?;
            require(map.covers(unit.extent()) && map.covers(Rect::square(unit.home, size.into())))?;
            map.check_walker(Walker { class, size })?;
            extents.push(key_of(unit.extent())).map_err(|_| Error::TooManyUnits)?;
            waypoints += u64::from(unit.counts[0]) + u64::from(unit.counts[1]);
            unit.with_order(|order, _| match order {
                // Whom it follows may have been removed since the last tick.
                Order::Follow { unit, .. } if unit.index >= slots.count || unit.index == index => Err(Error::Damaged),
                _ => require(order.check(map.config().bounds()).is_ok()),
            })
        })?;
        let len = extents.len();
        require(!any_overlap(keys, len))?;
        (waypoints <= room).ok_or(Error::TooManyWaypoints)
    }

    fn load_slots(&mut self, slots: Slots<'_>) -> Result<(), Error> {
        let mut vacancy = 0;
        slots.each(|index, generation, saved| {
            saved.iter().for_each(|saved| _ = self.admit(saved.def));
            let (mut floor, tick) = (self.engine(Map::BLANK).floor, slots.tick);
            let unit = &mut floor.units[index];
            if let Some(saved) = saved {
                unit.port = Port::of(saved.facing);
                unit.is_attacking.set(saved.flags & ATTACKING != 0);
                if let Some([elapsed, duration]) = saved.step {
                    (unit.from, unit.start) = (Pose::of(saved.origin()), tick.wrapping_sub(elapsed));
                    // A crowd that confirms no steps lets it run out.
                    let soon = tick.wrapping_add(duration.saturating_sub(elapsed).min(2 * u32::from(unit.pace)));
                    unit.end = if floor.settings.confirmed_steps { unit.start.wrapping_add(duration) } else { soon };
                    unit.motion.set(Motion::Stepping);
                    floor.occupy(index);
                    floor.occupy_behind(index);
                }
            } else {
                *unit = Zeroable::zeroed();
                (unit.field, floor.units.state.used) = (core::mem::replace(&mut vacancy, index + 1), index + 1);
            }
            floor.units[index].generation = generation;
            Ok(())
        })?;
        self.state.roster.vacancy = vacancy;
        slots.each(|index, _, unit| unit.map_or(Ok(()), |unit| self.load_orders(index, &unit)))
    }

    fn load_orders(&mut self, index: u32, saved: &Saved<'_>) -> Result<(), Error> {
        let mut engine = self.engine(Map::BLANK);
        let mut orders = engine.orders();
        saved.with_order(|order, mut waypoints| {
            orders.replace(index, order.terms(), order.choices());
            let mut queue = |tile| orders.queue(index, Pose::of(tile)).ok_or(Error::TooManyWaypoints);
            (0..saved.counts[1]).try_for_each(|_| queue(waypoints.tile()?))
        })?;
        if saved.flags & OPEN == 0 {
            // A finished order is kept, so that repeating it is still free and its group keeps its slots.
            orders.slots.recount(&mut orders.floor.units[index], |unit| unit.is_open.set(false));
            let claim = if saved.order == Order::GoTo(saved.home) { Tenure::Named } else { Tenure::Loose };
            let tenure = if saved.flags & RESERVED != 0 { Tenure::Reserved } else { claim };
            orders.head_for(index, Pose::of(saved.home), tenure);
        }
        Ok(())
    }

    /// Replaces the crowd and its map with those of a [`save`](Self::save), which must be all of `bytes`. Ids mean what
    /// they did when it was made.
    ///
    /// The grid must have the save's size, rules, classes and kinds of terrain, and the crowd room for its units and
    /// waypoints. Other settings may differ. Any bytes at all are either refused or give a sound crowd.
    ///
    /// # Errors
    /// [`Error::Foreign`], [`Error::Damaged`], [`Error::WrongConfig`], [`Error::WrongMap`], [`Error::TooManyUnits`],
    /// [`Error::TooManyWaypoints`], or [`Error::BadWalkerSize`] in a build without large units.
    pub fn load<G: AsRef<[u64]> + AsMut<[u64]>>(&mut self, grid: &mut Grid<G>, bytes: &[u8]) -> Result<(), Error> {
        self.config.check_map(grid.map())?;
        let ((saved, mut reader), config) = (open(bytes)?, grid.map().config());
        let is_alike = saved.check_map(grid.map()).is_ok() && saved.grid.terrain_kinds == config.terrain_kinds;
        is_alike.ok_or(Error::WrongConfig)?;
        let (planes, whole) = (super::read_map(&mut reader, config)?, config.tiles() / 64);
        let is_on_map = |places: Span, word| places.end <= whole || word >> (config.tiles() % 64) == 0;
        let parking = reader.runs(config.tiles().div_ceil(64), &is_on_map)?;
        let (tick, count) = (reader.number()?, reader.number()?);
        (count <= self.config.units).ok_or(Error::TooManyUnits)?;
        let slots = Slots { first: reader, count, tick, grid: config };
        self.check_slots(grid.map(), slots)?;

        grid.set_planes(planes)?;
        self.restart_at(tick);
        let Engine { slots: table, .. } = self.engine(Map::BLANK);
        for (pair, word) in table.unparkable.chunks_mut(2).zip(parking) {
            pair.iter_mut().zip([word as u32, (word >> 32) as u32]).for_each(|(bits, half)| *bits = half);
            table.state.unparkable += word.count_ones();
        }
        self.load_slots(slots)?;
        self.parts(grid.map()).1.update_clearances(grid.map());
        Ok(())
    }
}
