//! An independent check of the rules of movement in `docs/scenes.md`. It shares no logic with the crowd.
//!
//! A test tells the [`Checker`] whatever it tells the crowd, then hands over each tick's records. Every step books
//! claims on the tiles that it touches, and one table says which claims may stand together.

mod ledger;
mod shape;

use std::collections::{BTreeMap, HashSet, VecDeque};

use giveway::grid::Tile;
use giveway_cli::scene::{Fact, Record};

use self::ledger::{Claim, Ledger, OPEN, Role, Span};
pub use self::shape::spread;

/// Nothing wrong, or the first broken rule in words.
pub type Verdict<T = ()> = Result<T, String>;

/// Returns the message as a broken rule unless the condition holds.
macro_rules! ensure {
    ($holds:expr, $($message:tt)+) => {
        let holds: bool = $holds;
        if !holds {
            return Err(format!($($message)+));
        }
    };
}
pub(crate) use ensure;

/// A unit as the checker has followed it.
#[derive(Clone, Debug)]
pub struct Tracked {
    /// Its top left tile, once any step under way is over.
    pub at: Tile,
    /// The goals at which it has yet to arrive.
    pub goals: VecDeque<Tile>,
    /// The goal that it was given last, reached or not.
    pub last_goal: Option<Tile>,
    /// Whether it has left the crowd.
    pub removed: bool,
    size: u8,
    pace: u16,
    attacking: bool,
    /// Where its last step came from, and when it is over.
    came_from: Tile,
    free_at: u32,
    /// The part of its next step's time that the host adds.
    late_by: u32,
    /// Tenths of a tick by which its diagonals have put it ahead of its pace.
    lead: i64,
}

/// Follows a crowd tick by tick and names the first rule that it breaks. Units are known by any distinct numbers.
///
/// ```
/// use giveway::grid::Tile;
/// use giveway_cli::scene::{Fact, Record};
/// use giveway_tests::checker::Checker;
///
/// let (left, right) = (Tile::new(0, 0), Tile::new(1, 0));
/// let mut checker = Checker::new(false, false);
/// checker.add(0, left, 1, 1)?;
/// checker.add(1, right, 1, 1)?;
/// let step = |unit, from, to| Record { tick: 0, unit, fact: Fact::Move { from, to, end: Some(1) } };
/// let verdict = checker.tick(&[step(0, left, right), step(1, right, left)], |_unit, tile| tile.x < 2 && tile.y < 1);
/// assert!(verdict.unwrap_err().contains("swaps"));
/// # Ok::<(), String>(())
/// ```
pub struct Checker {
    diagonals: bool,
    strict: bool,
    now: u32,
    units: BTreeMap<usize, Tracked>,
    ledger: Ledger,
}

impl Checker {
    /// A checker at tick 0. Steps that the host confirms need `strict`.
    pub fn new(diagonals: bool, strict: bool) -> Self {
        Self { diagonals, strict, now: 0, units: BTreeMap::new(), ledger: Ledger::default() }
    }

    /// The tick that is checked next.
    pub fn now(&self) -> u32 {
        self.now
    }

    /// What is known of a unit. Like every method that takes one, it panics if the unit was never added.
    pub fn unit(&self, unit: usize) -> &Tracked {
        &self.units[&unit]
    }

    fn unit_mut(&mut self, unit: usize) -> &mut Tracked {
        self.units.get_mut(&unit).expect("the unit was added")
    }

    /// Adds a unit, which may take the number of a removed one. No other may be on its tiles, or still leaving them.
    pub fn add(&mut self, unit: usize, at: Tile, size: u8, pace: u16) -> Verdict {
        ensure!(self.units.get(&unit).is_none_or(|old| old.removed), "unit {unit} is added twice");
        let claim = Claim { unit, role: Role::Holds, span: Span { start: self.now, end: self.now } };
        for tile in shape::body(at, size) {
            self.ledger.book(tile, claim);
            self.check_claim(tile, &claim).map_err(|fault| format!("new unit {unit} {fault}"))?;
        }
        let tracked = Tracked {
            at,
            goals: VecDeque::new(),
            last_goal: None,
            removed: false,
            size,
            pace,
            attacking: false,
            came_from: at,
            free_at: self.now,
            late_by: 0,
            lead: 0,
        };
        self.units.insert(unit, tracked);
        Ok(())
    }

    /// Removes a unit, which frees its tiles at once.
    pub fn remove(&mut self, unit: usize) {
        self.unit_mut(unit).removed = true;
        self.ledger.release(unit);
    }

    /// Replaces a unit's goals, unless `goal` is its last one already.
    pub fn order(&mut self, unit: usize, goal: Tile) {
        if self.unit(unit).last_goal != Some(goal) {
            self.unit_mut(unit).goals.clear();
            self.queue(unit, goal);
        }
    }

    /// Adds a goal after a unit's others.
    pub fn queue(&mut self, unit: usize, goal: Tile) {
        let tracked = self.unit_mut(unit);
        tracked.goals.push_back(goal);
        tracked.last_goal = Some(goal);
    }

    /// Starts or stops a unit's attack.
    pub fn set_attacking(&mut self, unit: usize, attacking: bool) {
        self.unit_mut(unit).attacking = attacking;
    }

    /// Says that the `end` of the unit's next step will hold `ticks` of the host's lateness.
    pub fn delay(&mut self, unit: usize, ticks: u32) {
        self.unit_mut(unit).late_by = ticks;
    }

    /// Ends a step that was given without an `end`, just before the next tick. The host sets such a step's pace.
    pub fn confirm(&mut self, unit: usize) {
        let now = self.now;
        let tracked = self.unit_mut(unit);
        if tracked.free_at == OPEN {
            tracked.free_at = now;
            for (tile, _) in shape::footprint(tracked.came_from, tracked.at, tracked.size) {
                self.ledger.close(tile, unit, now);
            }
        }
    }

    /// Checks one tick's records, in any order. `passable(unit, tile)` says whether that unit may be on that tile as
    /// the map is now, and must be false off the map.
    pub fn tick(&mut self, records: &[Record], passable: impl Fn(usize, Tile) -> bool) -> Verdict {
        let now = self.now;
        let blame = |unit: usize| move |fault| format!("tick {now}: unit {unit} {fault}");
        let is_move = |record: &&Record| matches!(record.fact, Fact::Move { .. });

        // Reports come before moves, and all of a tick's claims are booked before any is judged.
        let mut booked = Vec::new();
        for record in records.iter().filter(|record| !is_move(record)).chain(records.iter().filter(is_move)) {
            self.take(record, &|tile| passable(record.unit, tile), &mut booked).map_err(blame(record.unit))?;
        }
        let mut follows = HashSet::new();
        for (tile, claim) in booked {
            self.check_claim(tile, &claim).map_err(blame(claim.unit))?;
            for leader in self.ledger.rivals(tile, claim.unit, now) {
                if (claim.role, leader.role) == (Role::Holds, Role::Leaves) {
                    let (unit, leader) = (claim.unit, leader.unit);
                    ensure!(!follows.contains(&(leader, unit)), "tick {now}: unit {unit} swaps with unit {leader}");
                    follows.insert((unit, leader));
                }
            }
        }
        self.now += 1;
        Ok(())
    }

    fn check_claim(&self, tile: Tile, claim: &Claim) -> Verdict {
        for other in self.ledger.rivals(tile, claim.unit, self.now) {
            if let Some(clash) = claim.clash(other, self.strict) {
                return Err(format!("{clash} unit {} at {tile:?}", other.unit));
            }
        }
        Ok(())
    }

    fn take(&mut self, record: &Record, floor: &dyn Fn(Tile) -> bool, booked: &mut Vec<(Tile, Claim)>) -> Verdict {
        let present = |unit| self.units.get(&unit).is_some_and(|tracked| !tracked.removed);
        ensure!(record.tick == self.now, "has a record dated {}", record.tick);
        ensure!(present(record.unit), "is not in the crowd");
        match record.fact {
            Fact::Move { from, to, end } => {
                let span = Span { start: self.now, end: end.unwrap_or(OPEN) };
                self.start_step(record.unit, from, to, span)?;
                self.book_step(record.unit, span, floor, booked)
            }
            Fact::Arrived => self.arrive(record.unit),
            Fact::Blocked { by } => {
                ensure!(by != record.unit && present(by), "cannot be blocked by unit {by}");
                Ok(())
            }
            Fact::Unreachable => self.unit(record.unit).check_cut_off(floor),
        }
    }

    /// The rules that concern the unit alone.
    fn start_step(&mut self, unit: usize, from: Tile, to: Tile, span: Span) -> Verdict {
        let diagonal = shape::is_diagonal(from, to);
        ensure!(spread(from, to) == 1 && (self.diagonals || !diagonal), "jumps from {from:?} to {to:?}");
        let tracked = self.unit_mut(unit);
        ensure!(!tracked.attacking, "moves while attacking");
        ensure!(tracked.free_at <= span.start, "starts a step in mid-step");
        ensure!(tracked.at == from, "starts from {from:?} but is at {:?}", tracked.at);

        let late_by = std::mem::take(&mut tracked.late_by);
        if span.end != OPEN {
            let (ticks, pace) = (i64::from(span.end) - i64::from(span.start + late_by), i64::from(tracked.pace));
            // Rounding may leave a unit a tick ahead or behind, but a slow step buys it no fast ones.
            tracked.lead = (tracked.lead + pace * if diagonal { 14 } else { 10 } - ticks * 10).max(-10);
            ensure!(ticks >= pace && tracked.lead <= 10, "is too fast for a pace of {pace}");
        }
        (tracked.came_from, tracked.at, tracked.free_at) = (from, to, span.end);
        Ok(())
    }

    fn book_step(
        &mut self,
        unit: usize,
        span: Span,
        floor: &dyn Fn(Tile) -> bool,
        booked: &mut Vec<(Tile, Claim)>,
    ) -> Verdict {
        let &Tracked { came_from, at, size, .. } = self.unit(unit);
        for (tile, role) in shape::footprint(came_from, at, size) {
            ensure!(role != Role::Holds || floor(tile), "enters a wall at {tile:?}");
            ensure!(role != Role::Sweeps || floor(tile), "cuts a wall's corner at {tile:?}");
            if role != Role::Sweeps || self.strict || size > 1 {
                let claim = Claim { unit, role, span };
                self.ledger.book(tile, claim);
                booked.push((tile, claim));
            }
        }
        Ok(())
    }

    fn arrive(&mut self, unit: usize) -> Verdict {
        let goal = self.unit_mut(unit).goals.pop_front().ok_or("arrives without an open order")?;
        let tracked = self.unit(unit);
        ensure!(tracked.free_at <= self.now, "arrives in mid-step");
        let in_group = || {
            let shares_goal = |(&other, mate): (&usize, &Tracked)| other != unit && mate.last_goal == Some(goal);
            tracked.goals.is_empty() && self.units.iter().any(shares_goal)
        };
        ensure!(tracked.at == goal || in_group(), "arrives at {:?}, not at {goal:?}", tracked.at);
        Ok(())
    }
}

impl Tracked {
    /// Floods the places where the unit fits. A diagonal cuts no corner, so straight steps reach all that it does.
    fn check_cut_off(&self, floor: &dyn Fn(Tile) -> bool) -> Verdict {
        let goal = self.goals.front().ok_or("reports unreachable without an open order")?;
        let (mut seen, mut open) = (HashSet::from([self.at]), vec![self.at]);
        while let Some(at) = open.pop() {
            open.extend(shape::neighbours(at).filter(|&to| shape::body(to, self.size).all(floor) && seen.insert(to)));
        }
        ensure!(!seen.contains(goal), "reports unreachable, but no wall cuts it off from {goal:?}");
        Ok(())
    }
}
