//! Writing a save. Its format is in docs/lockstep.md, and no number in it may ever change its meaning.

use super::bytes::{Mark, Writer};
use crate::Error;
use crate::crowd::guidance::chain;
use crate::crowd::unit::{Task, Unit, flag};
use crate::crowd::{Crowd, CrowdConfig, Preset, Spacing};
use crate::grid::{Corners, DiagonalCost, Direction, Map, Tile};

pub const MARK: Mark = *b"GWSV";
pub const VERSION: u32 = 1;

// The options of each setting, by their numbers.
pub const CORNERS: [Corners; 3] = [Corners::NeverCut, Corners::CutOne, Corners::CutAny];
pub const DIAGONAL_COSTS: [DiagonalCost; 2] = [DiagonalCost::Sqrt2, DiagonalCost::OneAndAHalf];
pub const PRESETS: [Preset; 2] = [Preset::Game, Preset::Fleet];
pub const SPACINGS: [Spacing; 2] = [Spacing::Close, Spacing::Strict];
pub const TASKS: [Task; 6] = [Task::Idle, Task::GoTo, Task::Within, Task::Nearest, Task::Follow, Task::Leave];
pub const FACINGS: [Direction; 8] = {
    use Direction::{East, North, NorthEast, NorthWest, South, SouthEast, SouthWest, West};
    [North, East, South, West, NorthEast, SouthEast, SouthWest, NorthWest]
};

/// The flags of a unit that are kept, from the lowest bit up.
pub const FLAGS: [u32; 5] = [flag::ALIVE, flag::OPEN, flag::ATTACKING, flag::HOLDING, flag::CHOSEN];

fn number_of<T: PartialEq>(options: &[T], value: T) -> u32 {
    options.iter().position(|option| *option == value).unwrap_or(0) as u32
}

pub fn write_settings(out: &mut Writer<'_>, config: &CrowdConfig) {
    let (grid, rules) = (config.grid, config.grid.rules);
    out.numbers([grid.width, grid.height, grid.terrain_kinds, grid.classes.into()]);
    out.numbers([grid.compact, grid.indexed, rules.diagonals]);
    out.numbers([number_of(&CORNERS, rules.corners), number_of(&DIAGONAL_COSTS, rules.diagonal_cost)]);
    out.numbers([config.units, config.capacity.waypoints]);
    out.numbers([number_of(&PRESETS, config.preset), number_of(&SPACINGS, config.spacing)]);
    out.numbers([config.confirmed_steps.into(), config.occupied_penalty.into(), config.budget]);
}

fn write_slot(out: &mut Writer<'_>, map: Map<'_>, unit: &Unit, waypoints: &[u64]) {
    // A unit on its way chooses its place afresh.
    let kept = unit.flags & !if unit.is(flag::OPEN) { flag::CHOSEN } else { 0 };
    let flags = FLAGS.iter().rev().fold(0, |flags, &flag| flags << 1 | u32::from(kept & flag != 0));
    out.numbers([unit.generation, flags]);
    if !unit.is(flag::ALIVE) {
        return;
    }
    out.tile(unit.at);
    out.numbers([unit.pace, unit.size.into(), unit.class.into(), unit.team.into()]);
    out.number(number_of(&FACINGS, Direction::from_index(unit.facing)));
    if !unit.is(flag::OPEN) {
        out.tile(if map.covers(unit.body_at(unit.place)) { unit.place } else { unit.at });
    }
    out.number(number_of(&TASKS, unit.task()));
    match unit.task() {
        Task::Idle => {}
        Task::GoTo => out.tile(unit.goal),
        Task::Within => out.numbers([unit.goal.x, unit.goal.y, unit.range]),
        Task::Nearest => out.number(unit.range),
        Task::Follow => out.numbers([unit.target[0], unit.target[1], unit.range.into()]),
        Task::Leave => out.numbers([unit.goal.x, unit.goal.y, unit.area().width, unit.area().height]),
    }
    let tiles = chain(waypoints, unit.first_waypoint).map(|word| Tile::from_bits(word as u32));
    out.number((tiles.clone().count() - unit.choices()) as u32);
    tiles.for_each(|tile| out.tile(tile));
}

impl<B: AsRef<[u64]>> Crowd<B> {
    fn write_save<'a>(&self, map: Map<'_>, buffer: &'a mut [u8]) -> Result<Writer<'a>, Error> {
        self.config.check_map(map)?;
        let (view, mut out) = (self.view(), Writer::new(buffer, MARK));
        out.number(VERSION);
        write_settings(&mut out, &CrowdConfig { grid: map.config(), ..self.config });
        out.map(map);
        let pairs = view.unparkable.chunks(2);
        out.runs(pairs.map(|pair| pair.iter().rev().fold(0, |word, &bits| word << 32 | u64::from(bits))));
        out.numbers([self.state.tick, self.state.slots_used]);
        for unit in &view.units[..self.state.slots_used as usize] {
            write_slot(&mut out, map, unit, view.waypoints);
        }
        Ok(out)
    }

    /// The length of the [`save`](Self::save) that would be made now.
    ///
    /// # Errors
    /// [`Error::WrongMap`].
    pub fn save_len(&self, map: Map<'_>) -> Result<usize, Error> {
        Ok(self.write_save(map, &mut [])?.sealed_len())
    }

    /// Writes the settings, the map, the parking rules, the units and their orders to the start of `buffer`, and gives
    /// the length. Every later release [loads](Self::load) it, on any platform.
    ///
    /// Routes are left out, and a step under way is saved as over. So a loaded crowd carries out the same orders, but
    /// not always by the same moves.
    ///
    /// ```
    /// # use giveway::{Crowd, CrowdConfig, Grid, GridConfig, Order, Tile, UnitDef};
    /// # let config = GridConfig::new(16, 16);
    /// # let grid = Grid::<Vec<u64>>::new(config)?;
    /// # let mut crowd = Crowd::<Vec<u64>>::new(CrowdConfig::new(config, 10))?;
    /// let unit = crowd.add(grid.map(), UnitDef::at(Tile::new(0, 0)))?;
    /// crowd.order(unit, Order::GoTo(Tile::new(12, 5)))?;
    /// let mut bytes = vec![0; crowd.save_len(grid.map())?];
    /// crowd.save(grid.map(), &mut bytes)?;
    ///
    /// let config = CrowdConfig::of_save(&bytes)?;
    /// let (mut grid, mut crowd) = (Grid::<Vec<u64>>::new(config.grid)?, Crowd::<Vec<u64>>::new(config)?);
    /// crowd.load(&mut grid, &bytes)?;
    /// assert!(crowd.unit(unit)?.has_order);
    /// # Ok::<(), giveway::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::WrongMap`], or [`Error::BufferTooSmall`], after which the buffer holds nothing of use.
    pub fn save(&self, map: Map<'_>, buffer: &mut [u8]) -> Result<usize, Error> {
        self.write_save(map, buffer)?.seal()
    }
}
