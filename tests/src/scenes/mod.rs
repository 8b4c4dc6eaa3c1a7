//! Plays scenes, holds their traces to the rules and to their `[expect]` tables, and turns them about.

mod expect;
mod orientation;
mod replay;

use giveway_cli::Scene;
use giveway_cli::scene::{Player, Record};

pub use self::expect::check;
pub use self::orientation::Orientation;
pub use self::replay::{check_ending, check_rules};
use crate::checker::{Verdict, ensure};

/// All that a run shows.
#[derive(Default, PartialEq, Eq)]
pub struct Run {
    /// Its moves and reports.
    pub trace: Vec<Record>,
    /// The crowd's hash after each tick.
    pub hashes: Vec<u64>,
    /// Whether the crowd was still at the end.
    pub is_still: bool,
}

/// Plays a scene, and sees that no tick passes its budget. With `rolls_back`, each tick starts from a checkpoint.
pub fn play(scene: &Scene, rolls_back: bool) -> Verdict<Run> {
    let words = |error: giveway_cli::Error| error.to_string();
    let (mut player, mut run) = (Player::new(scene.clone()).map_err(words)?, Run::default());
    while player.advance().map_err(words)? {
        let crowd = player.crowd();
        ensure!(crowd.work() <= crowd.config().budget, "tick {} passes its budget", player.tick());
        run.trace.extend_from_slice(player.records());
        run.hashes.push(crowd.hash());
        run.is_still = crowd.is_still();
        if rolls_back {
            player.roll_back().map_err(words)?;
        }
    }
    Ok(run)
}
