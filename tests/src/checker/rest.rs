//! What must hold of a crowd that has come to rest.

use giveway::grid::Tile;
use giveway_cli::scene::{Fact, Jam, Order};

use super::ledger::OPEN;
use super::walks::Passable;
use super::{Checker, Verdict, ensure};

impl Checker {
    /// Checks a crowd that says that it is still: no unit sleeps beside an open way, and a last `Blocked` is still true.
    /// `passable` is as for [`tick`](Self::tick).
    pub fn rest(&mut self, passable: impl Fn(usize, Tile) -> bool) -> Verdict {
        let ends = self.present().map(|(_, tracked)| tracked.free_at).filter(|&end| end != OPEN);
        self.now = ends.fold(self.now, u32::max);
        for unit in self.present().map(|(unit, _)| unit).filter(|&unit| !self.is_fixed(unit)).collect::<Vec<_>>() {
            let blame = |fault| format!("at rest, unit {unit} {fault}");
            self.check_no_open_way(unit, &passable).map_err(blame)?;
            if self.is_still_blocked(unit) {
                let proofs = self.check_blocked(unit, &passable).map_err(blame)?;
                self.proofs += proofs;
            }
        }
        Ok(())
    }

    /// The tile of its own that a unit has yet to reach, or has been moved off.
    fn own_goal(&self, unit: usize) -> Option<Tile> {
        let tracked = self.unit(unit);
        match (tracked.orders.front(), &tracked.last_order) {
            (Some(&Order::GoTo(goal)), _) => Some(goal).filter(|&goal| self.is_own(unit, goal)),
            (None, &Order::GoTo(goal)) if goal == tracked.home && goal != tracked.at && !tracked.may_lose_home => {
                Some(goal)
            }
            _ => None,
        }
    }

    fn check_no_open_way(&self, unit: usize, passable: Passable) -> Verdict {
        let Some(goal) = self.own_goal(unit) else { return Ok(()) };
        let walks = self.walks(unit, passable, &self.tiles_of(|other| other != unit));
        let fits = super::body(goal, walks.size).all(|tile| passable(unit, tile));
        ensure!(
            !fits || !walks.places.contains(&goal),
            "sleeps at {:?} beside an open way to {goal:?}",
            walks.places[0]
        );
        Ok(())
    }

    /// Whether a unit's last word is `Blocked`, and stands. One that gets home or catches up says nothing of it.
    fn is_still_blocked(&self, unit: usize) -> bool {
        let tracked = self.unit(unit);
        let has_not_moved = tracked.free_at <= tracked.reported_at;
        matches!(tracked.report, Some(Fact::Blocked { jam: Jam::Proved, .. }))
            && match tracked.orders.front() {
                Some(order @ Order::Follow(..)) => has_not_moved && !self.meets(unit, tracked.at, order),
                Some(_) => true,
                None => self.own_goal(unit).is_some(),
            }
    }
}
