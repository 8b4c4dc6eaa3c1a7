//! A scene that is played live, by the same player as `giveway run`.

use giveway_cli::Result;
use giveway_cli::picture::Film;
use giveway_cli::scene::Player;
use serde_json::{Value, json};

use crate::script::Script;

pub struct Session {
    player: Player,
    pub film: Film,
}

impl Session {
    pub fn new(script: &Script) -> Result<Self> {
        let scene = script.scene()?;
        // This refuses a map too large to draw, before a crowd takes memory for it.
        Film::new("", &scene.map)?;
        let player = Player::new(scene)?;
        Ok(Self { film: Film::of_scene("", &player)?, player })
    }

    /// Takes in the events that a script has gained, or says `false` if it must be played from the start.
    pub fn amend(&mut self, script: &Script) -> Result<bool> {
        Ok(self.player.extend(script.scene()?))
    }

    /// Plays until `tick` has been played, or the scene is over.
    pub fn advance(&mut self, tick: u32) -> Result<Value> {
        while self.player.crowd().tick() <= tick && self.player.advance()? {
            self.film.shoot_scene(&self.player)?;
        }
        let hash = format!("{:016x}", self.player.crowd().hash());
        Ok(json!({ "frames": self.film.take_frames(), "tick": self.player.tick(), "hash": hash }))
    }

    /// The tiles that a unit means to walk through.
    pub fn plan(&self, unit: usize) -> Result<Value> {
        let tiles = self.player.id(unit).map(|id| self.player.crowd().path(self.player.map(), id)).transpose()?;
        Ok(tiles.into_iter().flatten().map(|tile| [tile.x, tile.y]).collect())
    }
}
