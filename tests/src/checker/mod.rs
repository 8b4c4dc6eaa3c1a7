//! An independent check of the rules of movement in `docs/scenes.md`. It shares no logic with the crowd.
//!
//! A test tells the [`Checker`] whatever it tells the crowd, then hands over each tick's records. Every step books
//! claims on the tiles that it touches, and one table says which claims may stand together. Every verdict is
//! held to an oracle of its own.

mod blocked;
mod joint;
mod ledger;
mod orders;
mod rest;
mod shape;
mod walks;

use std::collections::{BTreeMap, HashSet, VecDeque};

use giveway::grid::{Corners, Rules, Tile};
use giveway_cli::scene::{Fact, Jam, Order, Record};

pub use self::blocked::Proofs;
use self::ledger::{Claim, Ledger, OPEN, Role, Span};
pub use self::shape::{body, spread};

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
    /// The orders that it has yet to carry out.
    pub orders: VecDeque<Order>,
    /// The order that it was given last, carried out or not.
    pub last_order: Order,
    /// Whether it has left the crowd.
    pub removed: bool,
    /// Whether it stands like a wall, keeping its orders.
    pub attacking: bool,
    /// An order that it had carried out and was given again while off its goal. It may arrive once more.
    repeated: Option<Order>,
    /// Where it last arrived, stopped or was put down.
    home: Tile,
    /// Whether its last goal has at some time been another's too, or no place to park, so that it may settle elsewhere.
    may_lose_home: bool,
    /// What it last said of the order that it has now, and when.
    report: Option<Fact>,
    reported_at: u32,
    size: u8,
    pace: u16,
    team: u8,
    /// Where its last step came from, and when it is over.
    came_from: Tile,
    free_at: u32,
    /// When that step would be over if the host were not late.
    due: u32,
    /// The part of its next step's time that the host adds.
    late_by: u32,
    /// Tenths of a tick by which its diagonals have put it ahead of its pace.
    lead: i64,
}

/// Follows a crowd tick by tick and names the first rule that it breaks. Units are known by any distinct numbers.
///
/// ```
/// use giveway::grid::{Rules, Tile};
/// use giveway_cli::scene::{Fact, Record};
/// use giveway_tests::checker::Checker;
///
/// let (left, right) = (Tile::new(0, 0), Tile::new(1, 0));
/// let mut checker = Checker::new(Rules::FOUR_WAY, false);
/// checker.add(0, left, 1, 1)?;
/// checker.add(1, right, 1, 1)?;
/// let step = |unit, from, to| Record { tick: 0, unit, fact: Fact::Move { from, to, end: Some(1) } };
/// let verdict = checker.tick(&[step(0, left, right), step(1, right, left)], |_unit, tile| tile.x < 2 && tile.y < 1);
/// assert!(verdict.unwrap_err().contains("swaps"));
/// # Ok::<(), String>(())
/// ```
pub struct Checker {
    rules: Rules,
    strict: bool,
    now: u32,
    units: BTreeMap<usize, Tracked>,
    ledger: Ledger,
    no_parking: HashSet<Tile>,
    proofs: Proofs,
}

impl Checker {
    /// A checker at tick 0. Steps that the host confirms need `strict`.
    pub fn new(rules: Rules, strict: bool) -> Self {
        let (units, ledger, no_parking, proofs) = Default::default();
        Self { rules, strict, now: 0, units, ledger, no_parking, proofs }
    }

    /// How the verdicts of `Blocked` so far were borne out.
    pub fn proofs(&self) -> Proofs {
        self.proofs
    }

    /// The tick that is checked next.
    pub fn now(&self) -> u32 {
        self.now
    }

    /// What is known of a unit. Like every method that takes one, it panics if the unit was never added.
    pub fn unit(&self, unit: usize) -> &Tracked {
        &self.units[&unit]
    }

    fn present(&self) -> impl Iterator<Item = (usize, &Tracked)> {
        self.units.iter().filter(|(_, tracked)| !tracked.removed).map(|(&unit, tracked)| (unit, tracked))
    }

    fn unit_mut(&mut self, unit: usize) -> &mut Tracked {
        self.units.get_mut(&unit).expect("the unit was added")
    }

    /// Adds a unit, which may take the number of a removed one. No other may be on its tiles, or still leaving them.
    pub fn add(&mut self, unit: usize, at: Tile, size: u8, pace: u16) -> Verdict {
        ensure!(!self.is_present(unit), "unit {unit} is added twice");
        let tracked = Tracked {
            at,
            orders: VecDeque::new(),
            last_order: Order::Stop,
            removed: false,
            repeated: None,
            home: at,
            may_lose_home: false,
            report: None,
            reported_at: 0,
            size,
            pace,
            team: 0,
            attacking: false,
            came_from: at,
            free_at: self.now,
            due: self.now,
            late_by: 0,
            lead: 0,
        };
        self.units.insert(unit, tracked);
        self.relocate(unit, at)
    }

    /// Puts a unit down on other tiles, under the same rule, and drops any step under way.
    pub fn relocate(&mut self, unit: usize, at: Tile) -> Verdict {
        let (now, tracked) = (self.now, self.unit_mut(unit));
        (tracked.at, tracked.home, tracked.came_from, tracked.free_at) = (at, at, at, now);
        let claim = Claim { unit, role: Role::Holds, span: Span { start: now, end: now } };
        self.ledger.release(unit);
        for tile in shape::body(at, self.unit(unit).size) {
            self.ledger.book(tile, claim);
            self.check_claim(tile, &claim).map_err(|fault| format!("tick {now}: placed unit {unit} {fault}"))?;
        }
        Ok(())
    }

    /// Whether another unit has any claim on a square. The crowd learns that a step is over only during the next tick.
    pub fn is_claimed(&self, unit: usize, at: Tile, size: u8) -> bool {
        shape::body(at, size).any(|tile| self.ledger.rivals(tile, unit, self.now.saturating_sub(1)).next().is_some())
    }

    /// Whether a unit has been added, and not removed.
    pub fn is_present(&self, unit: usize) -> bool {
        self.units.get(&unit).is_some_and(|tracked| !tracked.removed)
    }

    /// Removes a unit, which frees its tiles at once.
    pub fn remove(&mut self, unit: usize) {
        self.unit_mut(unit).removed = true;
        self.ledger.release(unit);
    }

    /// Starts or stops a unit's attack.
    pub fn set_attacking(&mut self, unit: usize, attacking: bool) {
        self.unit_mut(unit).attacking = attacking;
    }

    /// Changes a unit's pace from its next step on.
    pub fn set_pace(&mut self, unit: usize, pace: u16) {
        self.unit_mut(unit).pace = pace;
    }

    /// Changes a unit's team, which is 0 at first.
    pub fn set_team(&mut self, unit: usize, team: u8) {
        self.unit_mut(unit).team = team;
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
        let records: Vec<_> = records.iter().filter(|record| !record.fact.is_the_hosts()).copied().collect();
        let mut take = |checker: &mut Self, record: &Record| {
            checker.take(record, &|tile| passable(record.unit, tile), &mut booked).map_err(blame(record.unit))
        };
        records.iter().filter(|record| !is_move(record)).try_for_each(|record| take(self, record))?;
        // A verdict may be reached before the tick's moves or after them, so it has to be true at one of those times.
        let proved = records.iter().filter(|record| matches!(record.fact, Fact::Blocked { jam: Jam::Proved, .. }));
        let before: Vec<_> = proved.map(|record| (record.unit, self.check_blocked(record.unit, &passable))).collect();
        records.iter().filter(is_move).try_for_each(|record| take(self, record))?;
        for (unit, verdict) in before {
            let proofs = verdict.or_else(|_| self.check_blocked(unit, &passable)).map_err(blame(unit))?;
            self.proofs += proofs;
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
        ensure!(record.tick == self.now, "has a record dated {}", record.tick);
        ensure!(self.is_present(record.unit), "is not in the crowd");
        if matches!(record.fact, Fact::Blocked { .. } | Fact::Unreachable | Fact::OutOfRoom) {
            let tracked = self.unit_mut(record.unit);
            (tracked.report, tracked.reported_at) = (Some(record.fact), record.tick);
        }
        match record.fact {
            Fact::Move { from, to, end } => {
                let span = Span { start: self.now, end: end.unwrap_or(OPEN) };
                self.start_step(record.unit, from, to, span)?;
                self.book_step(record.unit, span, floor, booked)
            }
            Fact::Arrived => self.arrive(record.unit),
            Fact::Blocked { by, .. } => {
                ensure!(by != record.unit && self.is_present(by), "cannot be blocked by unit {by}");
                Ok(())
            }
            Fact::Unreachable => self.check_cut_off(record.unit, floor),
            Fact::TargetLost => self.lose_target(record.unit),
            Fact::OutOfRoom | Fact::Placed { .. } | Fact::Removed | Fact::Refused { .. } => Ok(()),
        }
    }

    /// The rules that concern the unit alone.
    fn start_step(&mut self, unit: usize, from: Tile, to: Tile, span: Span) -> Verdict {
        let diagonal = shape::is_diagonal(from, to);
        ensure!(spread(from, to) == 1 && (self.rules.diagonals || !diagonal), "jumps from {from:?} to {to:?}");
        let tracked = self.unit_mut(unit);
        ensure!(!tracked.attacking, "moves while attacking");
        ensure!(tracked.last_order != Order::Hold, "moves while holding its position");
        ensure!(tracked.free_at <= span.start, "starts a step in mid-step");
        ensure!(tracked.at == from, "starts from {from:?} but is at {:?}", tracked.at);

        let late_by = std::mem::take(&mut tracked.late_by);
        if span.end != OPEN {
            let (ticks, pace) = (i64::from(span.end) - i64::from(span.start + late_by), i64::from(tracked.pace));
            // Rounding may leave a unit a tick ahead or behind, but a slow step buys it no fast ones.
            tracked.lead = (tracked.lead + pace * if diagonal { 14 } else { 10 } - ticks * 10).max(-10);
            ensure!(ticks >= pace && tracked.lead <= 10, "is too fast for a pace of {pace}");
        }
        tracked.due = if span.end == OPEN { span.start + u32::from(tracked.pace) } else { span.end - late_by };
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
        ensure!(shape::fits_step(came_from, at, size, Corners::CutAny, floor), "enters a wall at {at:?}");
        ensure!(shape::fits_step(came_from, at, size, self.rules.corners, floor), "cuts a wall's corner to {at:?}");
        for (tile, role) in shape::footprint(came_from, at, size) {
            if role != Role::Sweeps || self.strict || size > 1 {
                let claim = Claim { unit, role, span };
                self.ledger.book(tile, claim);
                booked.push((tile, claim));
            }
        }
        Ok(())
    }
}
