//! Crowds on maps, with goals to give them.

use fastrand::Rng;
use giveway::grid::{Regions, Rules, Walker};
use giveway::{Crowd, CrowdConfig, Grid, Order, Rect, Tile, UnitDef, UnitId};
use giveway_cli::Map;

/// Idle units, scattered over the largest region of a map. Each has a goal of its own, at least a third of the map's
/// side away.
#[derive(Clone)]
pub struct Army {
    /// The ground, with eight-way moves.
    pub grid: Grid<Vec<u64>>,
    /// The units.
    pub crowd: Crowd<Vec<u64>>,
    /// Each unit with its goal.
    pub goals: Vec<(UnitId, Tile)>,
}

impl Army {
    /// `count` units of side `size`, in a crowd of the default configuration, or `None` if they do not fit.
    pub fn new(map: &Map, count: u32, size: u8) -> Option<Self> {
        let config = CrowdConfig::new(map.config(Rules::EIGHT_WAY), count);
        // Memory that has been written takes no page faults later.
        let (grid, mut crowd) = (map.to_grid(config.grid).ok()?, Crowd::new_in(config, vec![1; config.words()]).ok()?);
        let (mut starts, far) = (places(&grid, size), map.width().min(map.height()) / 3);
        let mut ends = starts.split_off(starts.len() / 2);
        let goals = starts.into_iter().filter_map(|start| {
            let goal = ends.swap_remove(ends.iter().take(100).position(|end| end.chebyshev(start) >= far)?);
            Some((crowd.add(grid.map(), UnitDef { size, ..UnitDef::at(start) }).unwrap(), goal))
        });
        let goals: Vec<_> = goals.take(count as usize).collect();
        (goals.len() == count as usize).then_some(Self { grid, crowd, goals })
    }

    /// Sends each unit to the goal of the first of its group, in groups of `members`.
    pub fn send(&mut self, members: usize) {
        for group in self.goals.chunks(members) {
            group.iter().for_each(|&(unit, _)| self.crowd.order(unit, Order::GoTo(group[0].1)).unwrap());
        }
    }

    /// Plays one tick.
    pub fn step(&mut self) {
        self.crowd.step(self.grid.map()).unwrap();
    }

    /// Plays `ticks` ticks.
    #[must_use]
    pub fn after(mut self, ticks: u32) -> Self {
        (0..ticks).for_each(|_| self.step());
        self
    }

    /// Whether a unit has arrived, or knows every step of the way to where it is going.
    pub fn has_route(&self, id: UnitId) -> bool {
        let unit = self.crowd.unit(id).unwrap();
        !unit.has_order || self.crowd.path(self.grid.map(), id).unwrap().last().unwrap_or(unit.tile) == unit.place
    }
}

/// Squares of the largest region that share no tile, in random order.
fn places(grid: &Grid<Vec<u64>>, size: u8) -> Vec<Tile> {
    let (map, side) = (grid.map(), u16::from(size));
    let regions = Regions::<Vec<u64>>::of(map, Walker { class: 0, size }).unwrap();
    let lattice = Rect::new(0, 0, map.width() / side, map.height() / side).tiles();
    let mut places: Vec<_> = lattice.map(|tile| Tile::new(tile.x * side, tile.y * side)).collect();
    let mut sizes = vec![0; regions.count(map).unwrap() as usize];
    places.iter().filter_map(|&tile| regions.region(map, tile)).for_each(|region| sizes[region as usize] += 1);
    let largest = (0..).zip(sizes).max_by_key(|&(_, size)| size).map(|(region, _)| region);
    places.retain(|&tile| regions.region(map, tile) == largest);
    Rng::with_seed(1).shuffle(&mut places);
    places
}
