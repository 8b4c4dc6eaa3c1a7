//! The search over joint positions. In each of its steps one member moves, or a ring of them turns.

use core::cell::Cell;

use super::*;
use crate::search::{Eager, Hashed, Problem, Search};

/// Each member's spot.
pub type Position = [u8; MAX_MEMBERS];

/// A position as the search knows it. If the last spot is [`ANONYMOUS`], the order of all but the first is ignored.
#[derive(Clone, Copy, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Node(pub Position);

const ANONYMOUS: u8 = u8::MAX;

impl Node {
    fn key(mut self) -> u64 {
        if let [_, others @ .., ANONYMOUS] = &mut self.0 {
            for mut spot in core::mem::take(others) {
                others.iter_mut().for_each(|kept| (*kept, spot) = (spot.max(*kept), spot.min(*kept)));
            }
        }
        u64::from_le_bytes(self.0)
    }
}

impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl core::hash::Hash for Node {
    fn hash<H: core::hash::Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.key());
    }
}

pub type Nodes<'a> = Hashed<'a, Node, u32>;
pub type JointSearch<'a> = Search<'a, Nodes<'a>>;

/// The most that one expansion counts for.
const MOST_WORK: u32 = 24;

struct Positions<'a, S> {
    space: S,
    deadlock: &'a Deadlock,
    spots: &'a [Spot],
    has_rings: bool,
    best: Cell<(u32, Position)>,
    successors: Cell<u32>,
}

impl<S: Space> Positions<'_, S> {
    fn members(&self) -> core::ops::Range<usize> {
        0..usize::from(self.deadlock.count).min(MAX_MEMBERS)
    }

    fn height(&self, position: Position, member: usize) -> u8 {
        let spot = self.spots.get(usize::from(read(&position, member)));
        spot.filter(|_| member == 0 || !self.deadlock.is_anonymous.get()).map_or(0, |spot| read(&spot.heights, member))
    }

    /// How bad a position is: zero if every want is met. Where the search cannot see all, only an arrival makes up
    /// for setting another unit back.
    fn shortfall(&self, position: Position) -> u32 {
        let cost = |member| {
            let is_set_back = self.height(position, member) > self.height(self.deadlock.start, member);
            let setback = u32::from(self.deadlock.is_partial.get() && is_set_back) << 12;
            match read(&self.deadlock.wants, member).get() {
                Want::Nothing => 0,
                Want::Home => 1,
                Want::Goal => 1 << 4,
                Want::Passage => (1 << 8) + setback,
                Want::Arrival => (1 << 16) + setback,
            }
        };
        self.members().filter(|&member| self.height(position, member) > 0).map(cost).sum()
    }

    /// Visits each turn of a ring of members. One with a chord is left out, since smaller ones do as much.
    fn rings(&self, position: Position, leads_to: [u8; MAX_MEMBERS], visit: &mut dyn FnMut(Position, u32)) {
        for first in self.members() {
            let (mut ring, mut untried, mut last) = ([first as u8; MAX_MEMBERS], [0u8; MAX_MEMBERS], 0);
            untried[0] = read(&leads_to, first) & (u8::MAX << first);
            while last > 0 || untried[0] != 0 {
                let left = read(&untried, last);
                let Some(next) = Port::first(left).map(Port::number) else {
                    last -= 1;
                    continue;
                };
                put(&mut untried, last, left & (left - 1));
                let inner = ring.iter().take(last + 1).skip(1).fold(0u8, |set, &member| set | 1 << (member % 8));
                let onward = read(&leads_to, next.into());
                if inner >> next & 1 != 0 || onward & inner & !(1 << (read(&ring, last) % 8)) != 0 {
                    continue;
                }
                put(&mut ring, last + 1, next);
                if last > 0 && onward >> first & 1 != 0 {
                    let (mut turned, mut ahead) = (position, first);
                    for member in ring.into_iter().take(last + 2).rev().map(usize::from) {
                        put(&mut turned, member, read(&position, core::mem::replace(&mut ahead, member)));
                    }
                    visit(turned, (last as u32 + 2) * STEP);
                } else if last + 2 < MAX_MEMBERS {
                    last += 1;
                    put(&mut untried, last, onward & (u8::MAX << first) & !(1 << first));
                }
            }
        }
    }

    fn moves(&self, position: Position, visit: &mut dyn FnMut(Position, u32)) {
        // Whom each member could follow: by any step, and by a straight one, since triangles alone swap no two units.
        let (bodies, mut leads_to) = (&self.deadlock.bodies, [[0u8; MAX_MEMBERS]; 2]);
        let spot_of = |member| self.spots.get(usize::from(read(&position, member)));
        let cells: [_; MAX_MEMBERS] = core::array::from_fn(|member| {
            self.space.footprint(spot_of(member).map_or(Pose::default(), |spot| spot.pose), read(bodies, member))
        });
        let are_small = self.members().all(|member| read(bodies, member).is_small());
        for (member, spot) in self.members().filter_map(|member| Some((member, spot_of(member)?))) {
            let body = read(bodies, member);
            for port in Port::each(read(&spot.ports, member)) {
                let (to, length) = (read(&spot.next, port.number().into()), self.space.length(spot.pose, port));
                let in_way = if are_small && self.space.is_simple(spot.pose, port, body) {
                    position.iter().rfold(0, |set, &other| set << 1 | u8::from(other == to))
                } else {
                    let claim = self.space.claim(spot.pose, port, body);
                    cells.iter().rfold(0, |set, &other| set << 1 | u8::from(claim.overlaps(other)))
                };
                let in_way = in_way & !(1 << member) & !u8::MAX.unbounded_shl(self.deadlock.count.into());
                if in_way == 0 {
                    let mut next = position;
                    put(&mut next, member, to);
                    visit(next, length);
                } else if body.is_small() && read(bodies, in_way.trailing_zeros() as usize).is_small() {
                    let kinds = leads_to.iter_mut().take(1 + usize::from(length == STEP));
                    kinds.filter_map(|leads| leads.get_mut(member)).for_each(|set| *set |= in_way);
                }
            }
        }
        for leads in leads_to.into_iter().take(1 + usize::from(leads_to[0] != leads_to[1])) {
            if self.has_rings && leads.iter().filter(|others| others.count_ones() >= 2).count() >= 3 {
                self.rings(position, leads, visit);
            }
        }
    }
}

impl<S: Space> Problem for Positions<'_, S> {
    type Node = Node;
    type Cost = u32;

    fn is_destination(&self, Node(position): Node) -> bool {
        let shortfall = self.shortfall(position);
        if shortfall < self.best.get().0 {
            self.best.set((shortfall, position));
        }
        shortfall == 0
    }

    fn successors(&self, Node(position): Node, _: Option<Node>, mut visit: impl FnMut(Node, u32)) {
        self.successors.set(0);
        self.moves(position, &mut |position, cost| {
            self.successors.set(self.successors.get() + 1);
            visit(Node(position), cost);
        });
    }

    fn estimate(&self, Node(position): Node) -> u32 {
        self.members().map(|member| STEP * u32::from(self.height(position, member))).sum()
    }

    fn expansion_work(&self) -> u32 {
        (1 + u32::from(self.deadlock.count) / 2 + self.successors.get() / 2).min(MOST_WORK)
    }
}

impl<S: Space> Resolver<'_, '_, S> {
    /// Searches on for at most `allowance` work.
    #[cfg_attr(target_os = "none", inline(never))]
    pub(super) fn search_jointly(&mut self, search: &mut SearchState, allowance: u32) -> Status {
        let (space, deadlock, spots) = (self.floor.space, &*self.joint.state, &*self.joint.spots);
        let (has_rings, best, successors) = (self.floor.files_move_as_one(), Cell::default(), Cell::new(0));
        let positions = Positions { space, deadlock, spots, has_rings, best, successors };
        positions.best.set((positions.shortfall(deadlock.best), deadlock.best));
        let states = deadlock.states(self.sizes.joint_states, self.floor.settings.budget);
        // Trusting the heuristic threefold makes plans a little longer, and finds them in far less room.
        let mut search = JointSearch::hashed(search, self.joint.nodes, states).ordered(Eager::<3>);
        if search.state().status() == Status::Idle {
            let mut start = Node(deadlock.start);
            put(&mut start.0, if deadlock.is_anonymous.get() { MAX_MEMBERS - 1 } else { MAX_MEMBERS }, ANONYMOUS);
            search.begin(&positions, start);
        }
        let target = u64::from(deadlock.work) + u64::from(allowance.saturating_sub(MOST_WORK));
        let status = search.resume(&positions, target.saturating_sub(search.state().work()));
        let (work, best) = (search.state().work() as u32, positions.best.get().1);
        self.floor.charge(work.saturating_sub(deadlock.work));
        (self.joint.state.best, self.joint.state.work) = (best, work);
        status
    }
}
