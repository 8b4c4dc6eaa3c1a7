//! Checkpoints, saves and the budget, in seeded games that make every call of the crowd.

mod armies;
mod budget;
mod checkpoints;
mod game;
mod saves;
mod throngs;

use game::Game;

/// How many seeds to try: `usual`, times any `GIVEWAY_SOAK`.
fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..usual * std::env::var("GIVEWAY_SOAK").map_or(1, |factor| factor.parse().unwrap())
}
