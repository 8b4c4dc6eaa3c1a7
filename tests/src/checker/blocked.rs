//! Whether a unit that says that no moves of its team can bring it to its goal is right.

use std::collections::HashSet;
use std::ops::AddAssign;

use giveway::grid::Tile;
use giveway_cli::scene::{Fact, Order};

use super::joint::{self, MOST_UNITS, Member};
use super::walks::Passable;
use super::{Checker, Verdict, ensure, shape};

/// How the verdicts of `Blocked` were borne out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Proofs {
    /// By a flood among the units that cannot be moved.
    pub by_flood: u32,
    /// By brute force over the joint positions of the team.
    pub by_force: u32,
    /// Not at all, for there were too many positions.
    pub undecided: u32,
}

impl Proofs {
    const NONE: Self = Self { by_flood: 0, by_force: 0, undecided: 0 };
    const BY_FLOOD: Self = Self { by_flood: 1, ..Self::NONE };

    /// Panics if more than one verdict in a hundred is undecided.
    #[track_caller]
    pub fn assert_few_undecided(self) {
        assert!(self.undecided * 100 <= self.by_flood + self.by_force, "too many are undecided: {self:?}");
    }
}

impl AddAssign for Proofs {
    fn add_assign(&mut self, other: Self) {
        self.by_flood += other.by_flood;
        self.by_force += other.by_force;
        self.undecided += other.undecided;
    }
}

/// What a blocked unit claims that it cannot do.
struct Aim<'a> {
    order: &'a Order,
    /// It has arrived before, so it may not leave a teammate off its goal to get back.
    is_return: bool,
}

impl Checker {
    /// Judges a verdict of `Blocked` as things stand.
    pub(super) fn check_blocked(&self, unit: usize, passable: Passable) -> Verdict<Proofs> {
        let tracked = self.unit(unit);
        let judge = |order: &Order, is_return| self.check_aim(unit, &Aim { order, is_return }, passable);
        match (tracked.orders.front(), &tracked.repeated, &tracked.last_order) {
            _ if self.is_fixed(unit) => Ok(Proofs::BY_FLOOD),
            (Some(order), None, _) => judge(order, false),
            (Some(order), Some(repeated), _) => judge(order, false).or_else(|_| judge(repeated, false)),
            // An idle unit has no goal to judge by.
            (None, _, Order::Stop) => Ok(Proofs::NONE),
            (None, _, order @ Order::GoTo(goal)) if *goal == tracked.home => judge(order, true),
            // It arrived on a place of its own, and may be bound for that or for another.
            (None, _, order) => judge(order, true).or_else(|_| judge(&Order::GoTo(tracked.home), true)),
        }
    }

    /// Whether not even its own team can move a unit.
    pub(super) fn is_fixed(&self, unit: usize) -> bool {
        let tracked = self.unit(unit);
        tracked.attacking || tracked.last_order == Order::Hold || (tracked.due..tracked.free_at).contains(&self.now)
    }

    fn check_aim(&self, unit: usize, aim: &Aim, passable: Passable) -> Verdict<Proofs> {
        let order = aim.order;
        let is_wall = |other| self.is_fixed(other) || self.unit(other).team != self.unit(unit).team;
        let leader = if let Order::Follow(leader, _) = *order { Some(leader) } else { None };
        let walks = self.walks(unit, passable, &self.tiles_of(|other| is_wall(other) && Some(other) != leader));
        let mut targets: HashSet<_> = walks.places.iter().copied().filter(|&at| self.meets(unit, at, order)).collect();
        let wanted = match *order {
            Order::GoTo(_) => 1,
            Order::Follow(leader, _) => {
                let is_cut_off = !self.walks(unit, passable, &HashSet::new()).places.contains(&self.unit(leader).at);
                targets.retain(|_| !is_cut_off);
                1
            }
            _ => 1 + self.drop_spoken_for(unit, &mut targets),
        };
        let must_return = |other| {
            let tracked = self.unit(other);
            aim.is_return && other != unit && tracked.last_order == Order::GoTo(tracked.at)
        };
        let kept: HashSet<_> = self.tiles_of(must_return);
        targets.retain(|&at| shape::body(at, walks.size).all(|tile| passable(unit, tile) && !kept.contains(&tile)));
        if targets.len() < wanted {
            return Ok(Proofs::BY_FLOOD);
        }

        // The enclosure holds every teammate that can get in the way of the unit, or of another that can.
        let (walls, mut enclosure) = (self.tiles_of(is_wall), walks.tiles());
        let mut outside: Vec<_> = self.present().filter(|&(other, _)| other != unit && !is_wall(other)).collect();
        let mut members = vec![Member { walks, must_return: false }];
        while let Some(found) =
            outside.iter().position(|(_, it)| shape::body(it.at, it.size).any(|tile| enclosure.contains(&tile)))
        {
            ensure!(
                members.len() < MOST_UNITS,
                "reports blocked for {order:?}, but only teammates are in its way, and too many for a proof"
            );
            let (other, _) = outside.swap_remove(found);
            let walks = self.walks(other, passable, &walls);
            enclosure.extend(walks.tiles());
            members.push(Member { walks, must_return: must_return(other) });
        }
        match joint::can_reach(&members, &targets, wanted, !self.strict) {
            Some(true) => Err(format!("reports blocked, but moves of its team bring it to {order:?}")),
            Some(false) => Ok(Proofs { by_force: 1, ..Proofs::NONE }),
            None => Ok(Proofs { undecided: 1, ..Proofs::NONE }),
        }
    }

    /// Drops the places that are no place to park, or that another unit stays on or is bound for. A trace does not tell
    /// which place a unit with a choice is bound for, so this gives the most that such units may take of the rest.
    fn drop_spoken_for(&self, unit: usize, places: &mut HashSet<Tile>) -> usize {
        let size = self.unit(unit).size;
        let others = || self.present().filter(|&(other, _)| other != unit);
        let mut taken = HashSet::new();
        for (_, other) in others() {
            let stays = other.report.is_some() || matches!(other.orders.front(), None | Some(Order::Follow(..)));
            let goals = other.orders.iter().chain([&other.last_order]);
            let goals = goals.filter_map(|order| if let Order::GoTo(goal) = *order { Some(goal) } else { None });
            let own = stays.then_some(other.at).into_iter().chain(other.orders.is_empty().then_some(other.home));
            taken.extend(goals.chain(own).flat_map(|at| shape::body(at, other.size)));
        }
        places.retain(|&at| self.may_park(unit, at) && !shape::body(at, size).any(|tile| taken.contains(&tile)));
        let has_choice = |&(index, other): &(usize, &super::Tracked)| match other.orders.front() {
            None => other.at != other.home || other.repeated.is_some() || !self.may_park(index, other.at),
            Some(&Order::GoTo(goal)) => !self.is_own(index, goal) || other.report == Some(Fact::Unreachable),
            Some(order) => !matches!(order, Order::Follow(..)),
        };
        others().filter(has_choice).map(|(_, other)| usize::from(other.size + size - 1).pow(2)).sum()
    }
}
