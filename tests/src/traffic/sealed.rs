//! A jam beside a sealed room, whose moves must not depend on what happens in that room.

use fastrand::Rng;
use giveway::{Rect, Tile};
use giveway_cli::Scene;
use giveway_cli::scene::{Fact, Player, Record};

use super::draft::{Draft, point};
use crate::checker::{Verdict, ensure};

const ROOM_WIDTH: u16 = 28;
const ROOM_HEIGHT: u16 = 16;

/// A jam is compared for no longer than this.
const MOST_TICKS: u32 = 400;

/// One jam three times, on maps of one size.
pub struct Pair {
    /// Above an empty room.
    pub plain: Draft,
    /// Above a room with a weighted tile, and edits that never end.
    pub alone: Draft,
    /// The same, with 10 to 60 more units on their rounds in it.
    pub busy: Draft,
}

impl Pair {
    /// `seed` chooses what happens in the room.
    pub fn new(mut jam: Draft, seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let (width, top) = (usize::from(ROOM_WIDTH).max(jam.rows[0].len()), jam.rows.len() + 1);
        jam.rows.push(String::new());
        jam.rows.iter_mut().for_each(|row| *row = format!("{row:#<width$}"));
        jam.rows.extend((0..ROOM_HEIGHT).map(|_| ".".repeat(width)));

        let plain = jam.clone();
        let mut tiles: Vec<_> = Rect::new(0, top as u16, ROOM_WIDTH, ROOM_HEIGHT).tiles().collect();
        random.shuffle(&mut tiles);
        let ([weighted, door], tiles): ([Tile; 2], _) = ([tiles[0], tiles[1]], &tiles[2..]);
        let x = usize::from(weighted.x);
        jam.rows[usize::from(weighted.y)].replace_range(x..=x, "5");
        let every = random.u32(2..=10);
        jam.events.push(format!("tick = 0, every = {every}, wall = {}", point(door)));
        jam.events.push(format!("tick = {}, every = {every}, floor = {}", every / 2, point(door)));
        let mut busy = jam.clone();
        for &at in &tiles[..random.usize(10..=60)] {
            let goals: Vec<_> = (0..12).map(|_| point(tiles[random.usize(..tiles.len())])).collect();
            busy.units.push(format!("at = {}, pace = {}, then = [{}]", point(at), random.u8(1..=2), goals.join(", ")));
        }
        Self { plain, alone: jam, busy }
    }

    /// Demands the same moves and arrivals of the jam's units in both. The budget is the one thing that they share with
    /// the room, so this gives `false` if the runs part only after it has run short.
    pub fn check(&self) -> Verdict<bool> {
        let units = self.alone.units.len();
        let (alone, _) = deeds(&self.alone, units, MOST_TICKS)?;
        let ticks = MOST_TICKS.min(alone.last().map_or(0, |record| record.tick) + 60);
        let ((alone, _), (busy, short_at)) = (deeds(&self.alone, units, ticks)?, deeds(&self.busy, units, ticks)?);
        let Some(place) = (0..alone.len().max(busy.len())).find(|&place| alone.get(place) != busy.get(place)) else {
            return Ok(true);
        };
        let (one, other) = (alone.get(place), busy.get(place));
        let is_excused = short_at.is_some_and(|tick| one.into_iter().chain(other).all(|record| record.tick >= tick));
        ensure!(is_excused, "alone there is {one:?}, but beside the busy room {other:?}");
        Ok(false)
    }
}

/// The ticks that a jam's orders are open for, in all. An order that is never met counts for the whole run.
pub fn delay(draft: &Draft, units: usize) -> Verdict<u64> {
    let arrivals = deeds(draft, units, MOST_TICKS)?.0.into_iter().filter(|record| record.fact == Fact::Arrived);
    let mut first = vec![MOST_TICKS; units];
    arrivals.for_each(|record| first[record.unit] = first[record.unit].min(record.tick));
    let has_order = |&unit: &usize| draft.units[unit].contains("to =");
    Ok((0..units).filter(has_order).map(|unit| u64::from(first[unit])).sum())
}

/// The moves and arrivals of the first `units`, and the first tick that used nine tenths of the budget.
fn deeds(draft: &Draft, units: usize, ticks: u32) -> Verdict<(Vec<Record>, Option<u32>)> {
    let words = |error: giveway_cli::Error| error.to_string();
    let scene = Scene { ticks: Some(ticks), ..Scene::parse(&draft.to_string()).map_err(words)? };
    let (mut player, mut deeds, mut short_at) = (Player::new(scene).map_err(words)?, Vec::new(), None);
    while player.advance().map_err(words)? {
        let is_deed = |it: &&Record| it.unit < units && matches!(it.fact, Fact::Move { .. } | Fact::Arrived);
        deeds.extend(player.records().iter().filter(is_deed).copied());
        let is_short = player.crowd().work() >= player.crowd().config().budget / 10 * 9;
        short_at = short_at.or(is_short.then_some(player.tick()));
    }
    deeds.sort_by_key(|record| (record.tick, record.unit, record.fact != Fact::Arrived));
    Ok((deeds, short_at))
}
