//! A micromouse. It explores a maze that it has never seen until no better route can exist, and then races.

#![cfg_attr(target_os = "none", no_std, no_main)]

mod world;

use giveway::grid::maze::{Maze, MazeConfig, Pose, Unknown};
use giveway::{Rect, Status};
use giveway_firmware::{Fault, Hash, Meter, ensure, firmware, log, measured};
use static_cell::{ConstStaticCell, StaticCell};
use world::{Body, CENTRE, START};

const CONFIG: MazeConfig = MazeConfig::new(16, 16).with_costs(world::FORWARD, world::TURN, world::TURN_BACK as u16);

/// The expansions between two turns of the motor loop.
const SLICE: u32 = 16;

type Block = [u64; CONFIG.words()];

static BLOCK: ConstStaticCell<Block> = ConstStaticCell::new([0; CONFIG.words()]);
static MOUSE: StaticCell<Mouse> = StaticCell::new();

struct Mouse {
    maze: Maze<&'static mut Block>,
    body: Body,
    hash: Hash,
    query: Meter,
    slice: Meter,
}

impl Mouse {
    /// Plans a slice at a time, and gives the route's cost.
    fn plan(&mut self, from: Pose, goal: Rect, unknown: Unknown) -> Result<u16, Fault> {
        self.query.count(|| self.maze.begin(from, goal, unknown))?;
        while self.query.add(|| self.slice.count(|| self.maze.resume(SLICE))) == Status::InProgress {
            // A real mouse runs its motor loop here.
        }
        let cost = self.maze.cost().ok_or(Fault::Unexpected(self.maze.status()))?;
        self.hash.add(cost.into());
        Ok(cost)
    }

    /// Drives into `goal`, hoping that no unseen wall is in the way, and planning afresh in every cell.
    fn explore(&mut self, goal: Rect) -> Result<(), Fault> {
        loop {
            self.maze.sense(self.body.pose(), self.body.sense())?;
            self.plan(self.body.pose(), goal, Unknown::Open)?;
            let Some(heading) = self.maze.steps().next() else { return Ok(()) };
            self.body.drive(self.body.pose().heading.turn_to(heading), 1)?;
        }
    }
}

fn micromouse() -> Result<(), Fault> {
    let maze = Maze::new_in(CONFIG, BLOCK.try_take().ok_or(Fault::MemoryInUse)?)?;
    let mouse = Mouse { maze, body: Body::NEW, hash: Hash::NEW, query: Meter::NEW, slice: Meter::NEW };
    let mouse = MOUSE.try_init(mouse).ok_or(Fault::MemoryInUse)?;

    let planned = loop {
        mouse.explore(CENTRE)?;
        mouse.explore(Rect::square(START.cell, 1))?;
        let hoped = mouse.plan(START, CENTRE, Unknown::Open)?;
        let known = mouse.plan(START, CENTRE, Unknown::Closed)?;
        log!("home at time {}: the best known route takes {}, and none can beat {}", mouse.body.time(), known, hoped);
        if known == hoped {
            break known;
        }
    };

    mouse.body = Body::NEW;
    for leg in mouse.maze.legs() {
        log!("race: {:?}", leg);
        mouse.body.drive(leg.turn, leg.cells)?;
    }
    log!("reached {:?} in {}", mouse.body.pose().cell, mouse.body.time());
    log!("hash {:08x}", mouse.hash.value());

    measured!("state", size_of_val(&mouse.maze) + size_of::<Block>());
    measured!("query", mouse.query.worst());
    measured!("slice", mouse.slice.worst());
    let is_best = mouse.body.time() == planned && planned == world::BEST_TIME;
    ensure(is_best && CENTRE.contains(mouse.body.pose().cell), Fault::WrongResult)
}

firmware!(micromouse);
