//! With no argument, writes the checkpoints and saves of some games to standard output. With one, reads that file, goes
//! on from each checkpoint in it, and writes what comes of that: the same bytes, on any platform.

#[allow(dead_code, reason = "the test suite uses the rest")]
#[path = "../../tests/suite/lockstep/game.rs"]
mod game;

use std::error::Error;
use std::io::Write;

use fastrand::Rng;
use game::Game;

fn main() -> Result<(), Box<dyn Error>> {
    let file = std::env::args().nth(1).map(std::fs::read).transpose()?;
    let (mut theirs, mut out) = (file.as_deref(), std::io::stdout().lock());
    for seed in 0..60 {
        let mut random = Rng::with_seed(seed);
        let mut game = Game::random(&mut random);
        for _ in 0..12 {
            game.play(5, &mut random);
            let mut save = vec![0; game.crowd.save_len(game.grid.map())?];
            game.crowd.save(game.grid.map(), &mut save)?;
            let (checkpoint, hash) = (game.checkpoint(), game.crowd.hash().to_le_bytes());
            out.write_all(&[&checkpoint[..], &save, &hash].concat())?;
            if let Some(theirs) = &mut theirs {
                let record =
                    theirs.split_off(..checkpoint.len() + save.len() + hash.len()).ok_or("the file is short")?;
                game = Game::in_dirty_memory(*game.crowd.config(), &mut Rng::with_seed(seed));
                game.crowd.load(&mut game.grid, &record[checkpoint.len()..][..save.len()])?;
                game.crowd.restore(&mut game.grid, &record[..checkpoint.len()])?;
            }
        }
    }
    Ok(())
}
