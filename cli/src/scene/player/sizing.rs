//! How much memory and time a scene needs.

use std::collections::BTreeSet;

use giveway::crowd::{Capacity, CrowdConfig};
use giveway::grid::GridConfig;

use crate::scene::{Action, Change, MAX_TICKS, Order, Scene};

/// The most that [`Capacity::clearance_maps`] may be.
const MOST_CLEARANCE_MAPS: usize = 8;

impl Scene {
    /// The settings of a crowd, and of its map, that hold the whole scene.
    pub fn config(&self) -> CrowdConfig {
        let (grid, units) = (self.grid_config(), self.units.len().max(1) as u32);
        let config = if self.compact { CrowdConfig::compact(grid, units) } else { CrowdConfig::new(grid, units) };
        let waypoints = self.changes().map(|(_, change)| match change {
            Change::Queue(_) => 1,
            Change::Order(Order::Nearest(tiles)) => tiles.len() as u32,
            _ => 0,
        });
        let capacity = Capacity {
            waypoints: config.capacity.waypoints.max(waypoints.sum()),
            clearance_maps: if self.compact { 0 } else { self.sorts_of_large_unit().min(MOST_CLEARANCE_MAPS) as u32 },
            ..config.capacity
        };
        CrowdConfig {
            preset: self.preset,
            spacing: self.spacing,
            confirmed_steps: self.delays().next().is_some(),
            budget: self.budget.unwrap_or(config.budget),
            occupied_penalty: self.penalty.unwrap_or(config.occupied_penalty),
            ..config.with_capacity(capacity)
        }
    }

    fn sorts_of_large_unit(&self) -> usize {
        let large = self.units.iter().filter(|unit| unit.size > 1);
        large.map(|unit| (unit.size, unit.class)).collect::<BTreeSet<_>>().len()
    }

    fn grid_config(&self) -> GridConfig {
        let config = self.map.config(self.rules);
        let kinds = self.setup.iter().chain(&self.events).map(|event| match event.action {
            Action::Floor(_, ground @ 2..) | Action::Cost { ground, .. } => u16::from(ground) + 1,
            _ => 1,
        });
        let terrain_kinds = kinds.fold(config.terrain_kinds, u16::max);
        GridConfig { terrain_kinds, classes: self.classes.len() as u8, compact: self.compact, ..config }
    }

    /// The last tick on which an event first happens, or a unit first tries to enter.
    pub(super) fn last_news(&self) -> u32 {
        let entries = self.units.iter().filter_map(|unit| unit.enters);
        self.events.iter().map(|event| event.tick).chain(entries).max().unwrap_or(0)
    }

    /// When a scene without `ticks` is given up: far later than all its walks and delays need.
    pub(super) fn deadline(&self) -> u32 {
        let mut pace = self.units.iter().map(|unit| unit.pace).max().unwrap_or(1);
        let mut walks = 1 + self.units.iter().map(|unit| unit.briefing.len() as u64).max().unwrap_or(0);
        for event in &self.events {
            match event.action {
                Action::Unit(_, Change::Pace(other)) => pace = pace.max(other),
                Action::Unit(_, Change::Queue(_)) => walks += 1,
                _ => {}
            }
        }
        let walking = (walks * u64::from(pace)).saturating_mul(self.map.patience().into()).min(MAX_TICKS.into());
        let delays: u64 = self.delays().map(|(_, ticks)| u64::from(ticks)).sum();
        (u64::from(self.last_news()) + walking + delays).min(MAX_TICKS.into()) as u32
    }
}
