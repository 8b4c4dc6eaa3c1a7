//! Checkpoints, saves and the budget, in seeded games that make every call of the crowd.

mod armies;
mod budget;
mod checkpoints;
mod game;
mod mid_step;
mod saves;
mod throngs;

use game::Game;
use giveway_tests::seeds::seeds;
