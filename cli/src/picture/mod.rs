//! Pictures of a run: a [`Film`] records it, and becomes a web page or an animated GIF.
//!
//! ```
//! use giveway_cli::picture::Film;
//! use giveway_cli::scene::{Player, Scene};
//!
//! let mut player = Player::new(Scene::parse(r#"
//!     map = "....."
//!     units = [{name = "a", at = [0, 0], to = [4, 0]}]
//! "#)?)?;
//! let mut film = Film::of_scene("A stroll", &player)?;
//! while player.advance()? {
//!     film.shoot_scene(&player)?;
//! }
//! let mut gif = Vec::new();
//! film.write_gif(&mut gif, 400)?;
//! assert!(gif.starts_with(b"GIF89a"));
//! # Ok::<(), giveway_cli::Error>(())
//! ```

mod film;
mod gif;
mod page;
mod pose;

pub use self::film::{Film, Frame, MAX_RECORDS, MAX_SIDE, Route};
pub use self::page::Page;

/// The colours of the pages and the GIF. Those of units follow Okabe and Ito's set for colour-blind readers.
const PALETTE: &str = include_str!("web/palette.json");
