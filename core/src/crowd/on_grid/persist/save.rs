//! Writing a save. Its format is in docs/lockstep.md, and no number in it may ever change its meaning.

use super::*;

pub const MARK: Mark = *b"GWSV";

/// The latest version. A save with no step that waits to be confirmed is still written as the first.
pub const VERSION: u32 = 2;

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

/// A unit's flags.
pub const ALIVE: u32 = 1;
pub const OPEN: u32 = 2;
pub const ATTACKING: u32 = 4;
pub const HOLDING: u32 = 8;
pub const RESERVED: u32 = 16;
pub const STEPPING: u32 = 32;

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

type View<'a> = Engine<'a, OnGrid<'a>, Read>;

fn awaits_confirmation(view: &View<'_>, unit: &Unit) -> bool {
    view.floor.settings.confirmed_steps && matches!(unit.motion.get(), Motion::Stepping | Motion::Overdue)
}

fn write_pose(out: &mut Writer<'_>, pose: Pose) {
    out.numbers([pose.tile().x, pose.tile().y]);
}

fn write_slot(out: &mut Writer<'_>, view: &View<'_>, unit: &Unit) {
    out.number(unit.generation);
    if !unit.is_alive() {
        return out.number(0u8);
    }
    let (is_open, is_stepping) = (unit.is_open.get(), awaits_confirmation(view, unit));
    let flag = |flag, is_set| if is_set { flag } else { 0 };
    let state = flag(OPEN, is_open) | flag(ATTACKING, unit.is_attacking.get()) | flag(HOLDING, unit.task == Task::Hold);
    // A unit on its way chooses its slot afresh.
    let is_reserved = !is_open && unit.tenure == Tenure::Reserved;
    out.number(ALIVE | state | flag(RESERVED, is_reserved) | flag(STEPPING, is_stepping));
    write_pose(out, unit.at);
    out.numbers([unit.pace, unit.body.size.into(), unit.body.class.into(), unit.team.into()]);
    out.number(number_of(&FACINGS, unit.port.direction()));
    if is_stepping {
        out.numbers([view.floor.tick().wrapping_sub(unit.start), unit.end.wrapping_sub(unit.start)]);
    }
    if !is_open {
        let is_on_map = view.floor.space.map.covers(Rect::square(unit.slot.tile(), unit.body.size.into()));
        write_pose(out, if is_on_map { unit.slot } else { unit.at });
    }
    out.number(number_of(&TASKS, unit.task.get()));
    match unit.task.get() {
        Task::Idle | Task::Hold => {}
        Task::GoTo => write_pose(out, unit.goal),
        Task::Within => out.numbers([unit.goal.tile().x, unit.goal.tile().y, unit.range]),
        Task::Nearest => out.number(unit.range),
        Task::Follow => out.numbers([unit.leader.index, unit.leader.generation, unit.range.into()]),
        Task::Leave => {
            let Rect { x, y, width, height } = rect_of([unit.goal, unit.anchor]);
            out.numbers([x, y, width, height]);
        }
    }
    out.number(view.slots.waypoints_of(unit).skip(unit.choices()).count() as u32);
    view.slots.waypoints_of(unit).for_each(|pose| write_pose(out, pose));
}

impl<B: AsRef<[u64]>> Crowd<B> {
    fn write_save<'a>(&self, map: Map<'_>, buffer: &'a mut [u8]) -> Result<Writer<'a>, Error> {
        self.config.check_map(map)?;
        let (view, mut out) = (self.view(map), Writer::new(buffer, MARK));
        let units = view.floor.units.used();
        out.number(if units.iter().any(|unit| awaits_confirmation(&view, unit)) { VERSION } else { 1 });
        write_settings(&mut out, &CrowdConfig { grid: map.config(), ..self.config });
        out.runs(map.planes());
        let pairs = view.slots.unparkable.chunks(2);
        out.runs(pairs.map(|pair| pair.iter().rev().fold(0, |word, &bits| word << 32 | u64::from(bits))));
        out.numbers([self.tick(), units.len() as u32]);
        units.iter().for_each(|unit| write_slot(&mut out, &view, unit));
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
    /// Routes are left out, and a step is saved as over unless it waits to be confirmed. So a loaded crowd carries out the
    /// same orders, but not always by the same moves.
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
