//! A crowd that is handed another grid, with the same settings and as many edits, follows that one.

use giveway::crowd::{Crowd, CrowdConfig, EventKind, Order, Preset, UnitDef};
use giveway::grid::{Grid, GridConfig, Rect, Rules, Tile};
use giveway_tests::checker::Verdict;
use giveway_tests::seeds::check_all;

/// The doors in a wall down the middle of the map, and a place for an edit that is in nobody's way.
const NEAR_DOOR: Rect = Rect::new(20, 0, 1, 3);
const FAR_DOOR: Rect = Rect::new(20, 17, 1, 3);
const CORNER: Rect = Rect::new(0, 19, 1, 1);

#[derive(Debug)]
struct Case {
    rules: Rules,
    preset: Preset,
    /// How many units go, and their size.
    party: (u16, u8),
    /// Whether the second grid is a clone that has diverged, or was made apart.
    is_clone: bool,
    /// Whether the first grid has no door, so that the units have come to rest before the change.
    is_shut: bool,
}

impl Case {
    fn new(number: u64) -> Self {
        Self {
            rules: if number & 1 == 0 { Rules::FOUR_WAY } else { Rules::EIGHT_WAY },
            preset: if number & 2 == 0 { Preset::Game } else { Preset::Fleet },
            is_clone: number & 4 != 0,
            is_shut: number & 8 != 0,
            party: [(1, 1), (1, 2), (10, 1)][number as usize / 16],
        }
    }

    fn grids(&self) -> [Grid<Vec<u64>>; 2] {
        let walled = || {
            let mut grid = Grid::<Vec<u64>>::new(GridConfig::new(40, 20).with_rules(self.rules)).unwrap();
            grid.set_wall_rect(Rect::new(20, 0, 1, 20), true).unwrap();
            grid
        };
        let mut first = walled();
        let mut second = if self.is_clone { first.clone() } else { walled() };
        first.set_wall_rect(if self.is_shut { CORNER } else { NEAR_DOOR }, self.is_shut).unwrap();
        second.set_wall_rect(FAR_DOOR, false).unwrap();
        [first, second]
    }

    fn check(&self) -> Verdict {
        let ([first, second], (count, size)) = (self.grids(), self.party);
        let config = CrowdConfig::new(first.map().config(), 16).with_preset(self.preset);
        let mut crowd = Crowd::<Vec<u64>>::new(config).unwrap();
        for y in 0..count {
            let unit = crowd.add(first.map(), UnitDef { size, ..UnitDef::at(Tile::new(1, y)) }).unwrap();
            let goal = Tile::new(35, if self.preset == Preset::Game { 2 } else { y });
            crowd.order(unit, Order::GoTo(goal)).unwrap();
        }
        (0..if self.is_shut { 200 } else { 5 }).for_each(|_| crowd.step(first.map()).unwrap());
        let mut arrivals = 0;
        for _ in 0..300 {
            crowd.step(second.map()).unwrap();
            let is_in_wall = |at| Rect::square(at, size.into()).tiles().any(|tile| second.map().is_wall(tile));
            if let Some(step) = crowd.moves().iter().find(|step| is_in_wall(step.to)) {
                return Err(format!("{step:?} enters a wall"));
            }
            let is_arrival = |event: &&giveway::crowd::Event| event.kind() == EventKind::Arrived && event.tile.x > 20;
            arrivals += crowd.events().iter().filter(is_arrival).count();
        }
        if arrivals == usize::from(count) { Ok(()) } else { Err(format!("{arrivals} of {count} arrive")) }
    }
}

#[test]
fn a_crowd_follows_the_grid_that_it_is_handed() {
    check_all(0..48, |number| Case::new(number).check(), |number| format!("{:?}", Case::new(number)));
}
