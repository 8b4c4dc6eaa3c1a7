//! Seeded traffic whose outcome is known beforehand. Each case is a scene's text, so a failing one can be run as it is.

pub mod draft;
pub mod knots;
pub mod packed;
pub mod runs;
pub mod sealed;
pub mod soak;

use giveway_cli::Scene;
use giveway_cli::scene::{Fact, Order, Player, Record};

use crate::checker::{Checker, Verdict, ensure};
use crate::scenes::check_ending;

/// A scene played to its end, within the rules.
pub struct Ending {
    /// Where each unit stands, and what it has yet to reach.
    pub checker: Checker,
    /// Everything that happened.
    pub trace: Vec<Record>,
}

impl Ending {
    /// Plays a scene until it comes to rest, which must be within `most_ticks`.
    pub fn of(text: &str, most_ticks: u32) -> Verdict<Self> {
        let scene = Scene::parse(text).map_err(|error| error.to_string())?;
        let mut player = Player::new(scene.clone()).map_err(|error| error.to_string())?;
        let mut trace = Vec::new();
        while player.advance().map_err(|error| error.to_string())? {
            trace.extend_from_slice(player.records());
            ensure!(player.tick() <= most_ticks, "it does not come to rest");
        }
        ensure!(player.crowd().is_still(), "it does not come to rest");
        Ok(Self { checker: check_ending(&scene, &trace, true)?, trace })
    }

    /// Fails if a unit has an open order, other than to follow, and has not said what holds it up.
    pub fn check_accounted_for(&self, unit: usize) -> Verdict {
        let tracked = self.checker.unit(unit);
        let is_done = tracked.removed || matches!(tracked.orders.front(), None | Some(Order::Follow(..)));
        ensure!(is_done || tracked.attacking || self.has_complained(unit), "unit {unit} neither arrives nor says why");
        Ok(())
    }

    /// Whether a unit has said what holds it up, since it last arrived.
    pub fn has_complained(&self, unit: usize) -> bool {
        let last = self.trace.iter().rfind(|record| {
            record.unit == unit && !record.fact.is_the_hosts() && !matches!(record.fact, Fact::Move { .. })
        });
        last.is_some_and(|record| record.fact != Fact::Arrived)
    }
}
