//! A fleet controller. It sends eight robots to shelves and back, and frees a tile only when a robot says it has left.

#![cfg_attr(target_os = "none", no_std, no_main)]

mod world;

use giveway::crowd::{Capacity, Crowd, CrowdConfig, EventKind, Order, Preset, UnitDef, UnitId};
use giveway::grid::Rules;
use giveway::{Grid, GridConfig};
use giveway_firmware::{Fault, Hash, Meter, ensure, firmware, log, measured};
use heapless::spsc::{Consumer, Queue};
use static_cell::{ConstStaticCell, StaticCell};
use world::{DOOMED, Floor, JOBS, PACE, ROBOTS};

const GRID: GridConfig = GridConfig::new(world::SIDE, world::SIDE).with_rules(Rules::FOUR_WAY).compact();
const COMPACT: CrowdConfig = CrowdConfig::compact(GRID, ROBOTS as u32);
const CROWD: CrowdConfig = COMPACT
    .with_capacity(Capacity { waypoints: 0, ..COMPACT.capacity })
    .with_preset(Preset::Fleet)
    .with_confirmed_steps()
    .with_budget(256);

/// A robot whose step has taken this many ticks is given up.
const PATIENCE: u32 = 20;

type GridBlock = [u64; GRID.words()];
type CrowdBlock = [u64; CROWD.words()];

static GRID_BLOCK: ConstStaticCell<GridBlock> = ConstStaticCell::new([0; GRID.words()]);
static CROWD_BLOCK: ConstStaticCell<CrowdBlock> = ConstStaticCell::new([0; CROWD.words()]);
static RADIO: ConstStaticCell<Queue<u8, ROBOTS>> = ConstStaticCell::new(Queue::new());
static MAP: StaticCell<Grid<&mut GridBlock>> = StaticCell::new();
static TRAFFIC: StaticCell<Crowd<&mut CrowdBlock>> = StaticCell::new();
static CONTROLLER: StaticCell<Controller> = StaticCell::new();
static FLOOR: StaticCell<Floor> = StaticCell::new();

#[derive(Clone, Copy, Default)]
struct Robot {
    id: UnitId,
    jobs_done: u8,
    is_lost: bool,
}

struct Controller {
    grid: &'static mut Grid<&'static mut GridBlock>,
    crowd: &'static mut Crowd<&'static mut CrowdBlock>,
    robots: [Robot; ROBOTS],
    radio: Consumer<'static, u8>,
}

impl Controller {
    /// Draws the map, and gives each robot its first job.
    #[inline(never)]
    fn start(&mut self) -> Result<(), Fault> {
        self.grid.set_walls_with(GRID.bounds(), world::is_rack)?;
        for (number, robot) in self.robots.iter_mut().enumerate() {
            robot.id = self.crowd.add(self.grid.map(), UnitDef { pace: PACE, ..UnitDef::at(world::dock(number)) })?;
            self.crowd.order(robot.id, Order::GoTo(world::goal(number, 0)))?;
        }
        Ok(())
    }

    /// Passes on what the robots have said, and tells the crowd not to count on one that has fallen silent.
    #[inline(never)]
    fn listen(&mut self) -> Result<(), Fault> {
        while let Some(number) = self.radio.dequeue() {
            self.crowd.confirm(self.robots[usize::from(number)].id)?;
        }
        for robot in &mut self.robots {
            if !robot.is_lost && self.crowd.unit(robot.id)?.elapsed >= PATIENCE {
                // Its step never ends, so both of its tiles stay taken.
                self.crowd.order(robot.id, Order::Hold)?;
                robot.is_lost = true;
                log!("tick {}: robot {} has fallen silent", self.crowd.tick(), robot.id.index);
            }
        }
        Ok(())
    }

    /// Gives each robot that has arrived its next job.
    #[inline(never)]
    fn dispatch(&mut self) -> Result<(), Fault> {
        for place in 0..self.crowd.events().len() {
            let event = self.crowd.events()[place];
            let (number, robot) = (event.unit.index(), &mut self.robots[event.unit.index()]);
            if event.kind() == EventKind::Arrived {
                ensure(event.tile == world::goal(number, robot.jobs_done), Fault::WrongResult)?;
                robot.jobs_done += 1;
                if robot.jobs_done < JOBS {
                    self.crowd.order(robot.id, Order::GoTo(world::goal(number, robot.jobs_done)))?;
                }
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn step(&mut self) -> Result<(), Fault> {
        Ok(self.crowd.step(self.grid.map())?)
    }

    fn tick(&mut self) -> Result<(), Fault> {
        self.listen()?;
        self.step()?;
        self.dispatch()
    }

    #[inline(never)]
    fn hash(&self) -> u32 {
        self.crowd.hash() as u32
    }

    #[inline(never)]
    fn send_steps(&self, floor: &mut Floor) -> Result<(), Fault> {
        self.crowd.moves().iter().try_for_each(|step| floor.drive(step))
    }

    fn has_work(&self) -> bool {
        self.robots.iter().any(|robot| !robot.is_lost && robot.jobs_done < JOBS)
    }
}

/// Out of line, so that the stack holds the value only on its way into the static.
#[inline(never)]
fn install<T>(cell: &'static StaticCell<T>, make: impl FnOnce() -> Result<T, Fault>) -> Result<&'static mut T, Fault> {
    Ok(cell.try_uninit().ok_or(Fault::MemoryInUse)?.write(make()?))
}

#[inline(never)]
fn log_events(crowd: &Crowd<&mut CrowdBlock>) {
    for event in crowd.events() {
        log!("tick {}: robot {} at {:?}: {:?}", crowd.tick(), event.unit.index, event.tile, event.kind());
    }
}

#[inline(never)]
fn log_totals(Controller { grid, crowd, .. }: &Controller, floor: &Floor, hash: Hash, tick: Meter) {
    log!("tick {}: all jobs are done, with {} late steps", crowd.tick(), floor.late_steps);
    log!("hash {:08x}", hash.value());
    measured!("state", size_of_val(*grid) + size_of_val(*crowd) + 8 * (GRID.words() + CROWD.words()));
    measured!("tick", tick.worst());
}

#[inline(never)]
fn set_up() -> Result<(&'static mut Controller, &'static mut Floor), Fault> {
    let (sender, radio) = RADIO.try_take().ok_or(Fault::MemoryInUse)?.split();
    let grid = install(&MAP, || Ok(Grid::new_in(GRID, GRID_BLOCK.try_take().ok_or(Fault::MemoryInUse)?)?))?;
    let crowd = install(&TRAFFIC, || Ok(Crowd::new_in(CROWD, CROWD_BLOCK.try_take().ok_or(Fault::MemoryInUse)?)?))?;
    let controller = install(&CONTROLLER, || Ok(Controller { grid, crowd, robots: Default::default(), radio }))?;
    Ok((controller, install(&FLOOR, || Ok(Floor::new(sender)))?))
}

fn fleet() -> Result<(), Fault> {
    let (controller, floor) = set_up()?;
    let (mut hash, mut tick) = (Hash::NEW, Meter::NEW);
    controller.start()?;
    while controller.has_work() {
        tick.count(|| controller.tick())?;
        controller.send_steps(floor)?;
        log_events(controller.crowd);
        hash.add(controller.hash());
        floor.wait_for_tick()?;
    }
    log_totals(controller, floor, hash, tick);
    let is_only_loss = (0..ROBOTS).all(|number| controller.robots[number].is_lost == (number == DOOMED));
    ensure(is_only_loss && floor.late_steps > 0, Fault::WrongResult)
}

firmware!(fleet);
