//! A rover. It maps a yard as it drives, searches for a slice of each control tick, and replans when its way is blocked.

#![cfg_attr(target_os = "none", no_std, no_main)]

mod world;

use giveway::grid::FinderState;
use giveway::{FinderConfig, Grid, GridConfig, Map, Query, Status, Tile};
use giveway_firmware::{Fault, Hash, Meter, ensure, firmware, log, measured};
use static_cell::ConstStaticCell;
use world::{Body, DOCK, FAR_CORNER, IN_SHED};

const GRID: GridConfig = GridConfig::new(world::SIDE, world::SIDE).compact();
const FINDER: FinderConfig = FinderConfig::compact(GRID, 384);

/// The expansions in a control tick.
const SLICE: u64 = 16;

/// Where to go, with which finder, and how that must end.
static ERRANDS: [(Tile, FinderConfig, Status); 4] = [
    // A frontier that outgrows its capacity is reported as that, never as "unreachable".
    (FAR_CORNER, FinderConfig::compact(GRID, 24), Status::OutOfRoom),
    (FAR_CORNER, FINDER, Status::Found),
    (IN_SHED, FINDER, Status::Unreachable),
    (DOCK, FINDER, Status::Found),
];

// The blocks are statics of their own because, being all zeros, they then take no flash.
static GRID_BLOCK: ConstStaticCell<[u64; GRID.words()]> = ConstStaticCell::new([0; GRID.words()]);
static FINDER_BLOCK: ConstStaticCell<[u64; FINDER.words()]> = ConstStaticCell::new([0; FINDER.words()]);
static ROVER: ConstStaticCell<Rover> = ConstStaticCell::new(Rover {
    finder: FinderState::new(FINDER),
    driven: 0,
    body: Body::NEW,
    hash: Hash::NEW,
    query: Meter::NEW,
    slice: Meter::NEW,
});

struct Rover {
    finder: FinderState,
    /// How many steps of the finder's path have been driven.
    driven: usize,
    body: Body,
    hash: Hash,
    query: Meter,
    slice: Meter,
}

impl Rover {
    /// One control tick: search a little, drive a step, or begin a new search.
    fn tick(&mut self, map: Map<'_>, block: &mut [u64], goal: Tile) -> Result<Status, Fault> {
        if self.finder.status() == Status::InProgress {
            let status = self.query.add(|| self.slice.count(|| self.finder.resume(block, map, SLICE)));
            if status != Status::InProgress {
                let expansions = self.finder.expansions() as u32;
                log!(
                    "tick {}: {:?} from {:?}, after {} expansions",
                    self.body.ticks(),
                    status,
                    self.body.tile(),
                    expansions
                );
                self.hash.add(expansions);
            }
        } else if let Some(next) = self.next_step(map, block) {
            self.body.drive(next)?;
            self.driven += 1;
            self.hash.add(map.index(next) as u32);
        } else {
            self.driven = 0;
            self.query.count(|| self.finder.begin(map, Query::new(self.body.tile(), goal)))?;
        }
        Ok(self.finder.status())
    }

    /// The next tile of the path, if there is a path and all that is left of it is still open.
    fn next_step(&self, map: Map<'_>, block: &[u64]) -> Option<Tile> {
        let (mut from, mut next) = (self.body.tile(), None);
        for (step, to) in self.finder.path(block).tiles().enumerate() {
            if step > self.driven {
                let swept = [to, Tile::new(from.x, to.y), Tile::new(to.x, from.y)];
                if swept.iter().any(|&tile| map.is_wall(tile)) {
                    return None;
                }
                (from, next) = (to, next.or(Some(to)));
            }
        }
        next
    }
}

fn rover() -> Result<(), Fault> {
    let mut grid = Grid::new_in(GRID, GRID_BLOCK.try_take().ok_or(Fault::MemoryInUse)?)?;
    let block = FINDER_BLOCK.try_take().ok_or(Fault::MemoryInUse)?;
    let rover = ROVER.try_take().ok_or(Fault::MemoryInUse)?;
    let mut tick = Meter::NEW;

    for &(goal, config, expected) in &ERRANDS {
        log!("tick {}: heading for {:?}", rover.body.ticks(), goal);
        rover.finder = FinderState::new(config);
        let outcome = loop {
            rover.body.wait_for_tick()?;
            let view = rover.body.view();
            tick.count(|| grid.set_walls_with(view.area, |tile| view.is_blocked(tile)))?;
            match tick.add(|| rover.tick(grid.map(), block, goal))? {
                // After `Changed`, which says that the map changed under the search, the next tick begins again.
                Status::InProgress | Status::Changed | Status::Found if rover.body.tile() != goal => {}
                status => break status,
            }
        };
        ensure(outcome == expected, Fault::Unexpected(outcome))?;
    }
    log!("tick {}: parked at {:?}", rover.body.ticks(), rover.body.tile());
    log!("hash {:08x}", rover.hash.value());

    measured!("state", size_of_val(&grid) + size_of_val(*grid.block()) + size_of::<FinderState>() + size_of_val(block));
    measured!("query", rover.query.worst());
    measured!("slice", rover.slice.worst());
    measured!("tick", tick.worst());
    Ok(())
}

firmware!(rover);
