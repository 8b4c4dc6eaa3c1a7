//! Loading a save. All of it is checked first, and then it is given to an empty crowd as a host would give it.

use super::bytes::{Reader, Runs, require};
use super::save::{CORNERS, DIAGONAL_COSTS, FACINGS, FLAGS, MARK, PRESETS, SPACINGS, TASKS, VERSION};
use crate::Error;
use crate::crowd::unit::{Task, Unit, flag, overlap};
use crate::crowd::world::World;
use crate::crowd::{Crowd, CrowdConfig, MAX_CHOICES, Order, UnitDef, UnitId};
use crate::grid::{Direction, Grid, GridConfig, Map, Rect, Rules, Tile, Walker};
use crate::memory::Heap;

/// Opens a save and reads its settings.
fn open(bytes: &[u8]) -> Result<(CrowdConfig, Reader<'_>), Error> {
    let mut reader = Reader::open(bytes, MARK)?;
    if reader.number::<u32>()? != VERSION {
        return Err(Error::Foreign);
    }
    let grid = GridConfig {
        width: reader.number()?,
        height: reader.number()?,
        terrain_kinds: reader.number()?,
        classes: reader.number()?,
        compact: reader.truth()?,
        indexed: reader.truth()?,
        rules: Rules {
            diagonals: reader.truth()?,
            corners: reader.choice(&CORNERS)?,
            diagonal_cost: reader.choice(&DIAGONAL_COSTS)?,
        },
    };
    // A build that cannot keep an index can still load the map.
    let grid = GridConfig { indexed: grid.indexed && grid.can_jump(), ..grid };
    let config = if grid.compact { CrowdConfig::compact } else { CrowdConfig::new }(grid, reader.number()?);
    let config = config.with_waypoints(reader.number()?);
    let config = CrowdConfig {
        preset: reader.choice(&PRESETS)?,
        spacing: reader.choice(&SPACINGS)?,
        confirmed_steps: reader.truth()?,
        occupied_penalty: reader.number()?,
        budget: reader.number()?,
        ..config
    };
    require(config.check().is_ok())?;
    Ok((config, reader))
}

/// A unit as it was saved.
struct Saved<'a> {
    def: UnitDef,
    flags: u32,
    facing: Direction,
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
        let (generation, bits): (u32, u32) = (reader.number()?, reader.number()?);
        let flags = (0..).zip(FLAGS).fold(0, |flags, (bit, flag)| flags | ((bits >> bit & 1) * flag));
        require(generation > 0 && bits >> FLAGS.len() == 0)?;
        if flags & flag::ALIVE == 0 {
            return Ok((generation, None));
        }
        let at = reader.tile()?;
        let def = UnitDef {
            at,
            pace: reader.number()?,
            size: reader.number()?,
            class: reader.number()?,
            team: reader.number()?,
        };
        let (facing, is_open) = (reader.choice(&FACINGS)?, flags & flag::OPEN != 0);
        let (home, mut choices) = (if is_open { at } else { reader.tile()? }, 0);
        let order = match reader.choice(&TASKS)? {
            Task::Idle if flags & flag::HOLDING != 0 => Order::Hold,
            Task::Idle => Order::Stop,
            Task::GoTo => Order::GoTo(reader.tile()?),
            Task::Within => Order::Within { tile: reader.tile()?, range: reader.number()? },
            Task::Nearest => {
                choices = reader.number::<u8>()?.into();
                Order::Nearest(&[])
            }
            Task::Follow => Order::Follow {
                unit: UnitId { index: reader.number()?, generation: reader.number()? },
                range: reader.number()?,
            },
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
        Ok((generation, Some(Self { def, flags, facing, home, order, counts: [choices, waypoints], tiles })))
    }

    /// Calls `act` with its whole order, and a reader of its waypoints.
    fn with_order(&self, act: impl FnOnce(Order<'_>, Reader<'a>) -> Result<(), Error>) -> Result<(), Error> {
        let (mut choices, mut tiles) = ([Tile::default(); MAX_CHOICES], self.tiles);
        let choices = &mut choices[..self.counts[0] as usize];
        choices.iter_mut().try_for_each(|choice| tiles.tile().map(|tile| *choice = tile))?;
        act(if let Order::Nearest(_) = self.order { Order::Nearest(choices) } else { self.order }, tiles)
    }
}

/// The slots of a save.
#[derive(Clone, Copy)]
struct Slots<'a> {
    first: Reader<'a>,
    count: u32,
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

/// A unit's square in a word, which sorts by row and then by column.
const fn square_key(corner: Tile, size: u8) -> u32 {
    (corner.y as u32) << 17 | (corner.x as u32) << 2 | (size as u32 - 1)
}

const fn key_square(key: u32) -> Rect {
    Rect::square(Tile::new((key >> 2) as u16 & 0x7FFF, (key >> 17) as u16), (key & 3) as u16 + 1)
}

/// Whether any two of the squares in the heap that starts `keys` share a tile.
fn any_overlap(keys: &mut [u32], len: usize) -> bool {
    for left in (1..=len).rev() {
        keys[left - 1] = Heap::new(keys, left).pop().unwrap_or(0);
    }
    // They now fall, so the squares after one begin on its row or above.
    (0..len).any(|place| {
        let (square, earlier) = (key_square(keys[place]), &keys[place + 1..len]);
        let reach = u16::from(Walker::MAX_SIZE) - 1;
        (square.y.saturating_sub(reach)..=square.y).any(|y| {
            let [west, east] = [square.x.saturating_sub(reach), square.right()].map(|x| square_key(Tile::new(x, y), 1));
            let row = earlier[earlier.partition_point(|&key| key >= east)..].iter().take_while(|&&key| key >= west);
            row.into_iter().any(|&key| overlap(square, key_square(key)))
        })
    })
}

impl World<'_> {
    /// Checks that the units could be given to this crowd once it is empty. Only passing memory is written.
    fn check_slots(&mut self, map: Map<'_>, slots: Slots<'_>) -> Result<(), Error> {
        let keys: &mut [u32] = bytemuck::must_cast_slice_mut(core::mem::take(&mut self.chain));
        let (mut squares, mut waypoints) = (Heap::new(keys, 0), 0);
        slots.each(|index, _, unit| {
            let Some(unit) = unit else { return Ok(()) };
            let UnitDef { at, pace, size, class, .. } = unit.def;
            let is_on_map = |tile| map.covers(Rect::square(tile, size.into()));
            require(pace > 0 && size > 0 && size <= 4 && class < map.config().classes)?;
            require(is_on_map(at) && is_on_map(unit.home))?;
            map.check_walker(Walker { class, size })?;
            squares.push(square_key(at, size)).map_err(|_| Error::TooManyUnits)?;
            waypoints += u64::from(unit.counts[0]) + u64::from(unit.counts[1]);
            unit.with_order(|order, _| match order {
                // Whom it follows may have been removed since the last tick.
                Order::Follow { unit, .. } => require(unit.index < slots.count && unit.index != index),
                _ => require(self.check_order(index, order).is_ok()),
            })
        })?;
        let len = squares.len();
        require(!any_overlap(keys, len))?;
        if waypoints <= self.waypoints.len() as u64 { Ok(()) } else { Err(Error::TooManyWaypoints) }
    }

    fn load_parking(&mut self, words: Runs<'_>) {
        for (pair, word) in self.unparkable.chunks_mut(2).zip(words) {
            pair.iter_mut().zip([word as u32, (word >> 32) as u32]).for_each(|(bits, half)| *bits = half);
            self.state.unparkable += word.count_ones();
        }
    }

    fn load_slots(&mut self, slots: Slots<'_>) -> Result<(), Error> {
        let mut free_slot = 0;
        slots.each(|index, generation, unit| {
            if let Some(unit) = unit {
                self.admit(unit.def);
                let added = self.unit_mut(index);
                (added.facing, added.flags) = (unit.facing as u8, added.flags | unit.flags & flag::ATTACKING);
                self.state.has_guards |= u16::from(unit.flags & flag::ATTACKING != 0);
            } else {
                *self.unit_mut(index) =
                    Unit { slot: core::mem::replace(&mut free_slot, index + 1), ..bytemuck::Zeroable::zeroed() };
                self.state.slots_used = index + 1;
            }
            self.unit_mut(index).generation = generation;
            Ok(())
        })?;
        self.state.free_slot = free_slot;
        slots.each(|index, _, unit| unit.map_or(Ok(()), |unit| self.load_orders(index, &unit)))
    }

    fn load_orders(&mut self, index: u32, unit: &Saved<'_>) -> Result<(), Error> {
        unit.with_order(|order, mut waypoints| {
            self.order(index, order);
            (0..unit.counts[1]).try_for_each(|_| self.queue(index, waypoints.tile()?))
        })?;
        if unit.flags & flag::OPEN == 0 {
            // A finished order is kept, so that repeating it is still free and its group keeps its places.
            self.forget_requests(index);
            self.set_unplaced(index, false);
            self.unit_mut(index).flags &= !(flag::OPEN | flag::SEEKING);
            self.set_place(index, unit.home, unit.flags & flag::CHOSEN != 0);
            if unit.home != unit.def.at {
                self.request_guidance(index);
                self.rouse(index);
            }
        }
        Ok(())
    }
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

impl<B: AsRef<[u64]> + AsMut<[u64]>> Crowd<B> {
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
        if saved.check_map(grid.map()).is_err() || saved.grid.terrain_kinds != config.terrain_kinds {
            return Err(Error::WrongConfig);
        }
        let (planes, whole) = (reader.map(config)?, config.tiles() / 64);
        let is_on_map = |places: core::ops::Range<_>, word| places.end <= whole || word >> (config.tiles() % 64) == 0;
        let parking = reader.runs(config.tiles().div_ceil(64), is_on_map)?;
        let (tick, count) = (reader.number()?, reader.number()?);
        if count > self.config.units {
            return Err(Error::TooManyUnits);
        }
        let slots = Slots { first: reader, count, grid: config };
        self.world().check_slots(grid.map(), slots)?;

        grid.set_planes(planes)?;
        self.restart_at(tick);
        let mut world = self.world();
        world.load_parking(parking);
        world.load_slots(slots)?;
        world.update_clearances(grid.map());
        Ok(())
    }
}
