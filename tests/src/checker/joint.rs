//! Brute force over the joint positions of a few teammates.

use std::collections::{HashMap, HashSet, VecDeque};

use giveway::grid::Tile;

use super::shape;
use super::walks::Walks;

/// The most units that the crowd gives a joint proof for.
pub(super) const MOST_UNITS: usize = 8;

/// More than five units have on 16 tiles.
const MOST_POSITIONS: usize = 600_000;

/// Where each unit is, as an index into its own places.
type Position = [u16; MOST_UNITS];

/// A unit that may be moved about.
pub(super) struct Member {
    pub walks: Walks,
    /// Whether it has to end where it began.
    pub must_return: bool,
}

/// Whether the first member can be brought to `wanted` different ones of the `targets`, or `None` if there are too many
/// positions to say. With `rings`, three or more one-tile units may each step on to the next.
pub(super) fn can_reach(members: &[Member], targets: &HashSet<Tile>, wanted: usize, rings: bool) -> Option<bool> {
    let search = Search::new(members);
    let start = search.canonical([0; MOST_UNITS]);
    let (mut seen, mut open, mut reached) = (HashSet::from([start]), VecDeque::from([start]), HashSet::new());
    while let Some(position) = open.pop_front() {
        let is_back = |unit: usize| !members[unit].must_return || position[unit] == 0;
        let at = search.at(&position, 0);
        if targets.contains(&at) && (1..members.len()).all(is_back) && reached.insert(at) && reached.len() >= wanted {
            return Some(true);
        } else if seen.len() > MOST_POSITIONS {
            return None;
        }
        for next in search.successors(position, rings).into_iter().map(|next| search.canonical(next)) {
            // The first member's own steps are tried first, which finds most ways early.
            match (seen.insert(next), next[0] == position[0]) {
                (true, false) if search.is_nearer(next[0], position[0], targets) => open.push_front(next),
                (true, _) => open.push_back(next),
                (false, _) => {}
            }
        }
    }
    Some(false)
}

struct Search<'a> {
    members: &'a [Member],
    /// Sets of members that could change places with no difference to the outcome.
    alike: Vec<Vec<usize>>,
    indices: Vec<HashMap<Tile, u16>>,
}

impl<'a> Search<'a> {
    fn new(members: &'a [Member]) -> Self {
        let index = |member: &Member| member.walks.places.iter().copied().zip(0..).collect();
        let indices: Vec<HashMap<Tile, u16>> = members.iter().map(index).collect();
        let edges = |unit: usize| {
            let Walks { size, places, steps } = &members[unit].walks;
            let edges = places.iter().zip(steps).flat_map(|(&from, steps)| steps.iter().map(move |it| (from, it.to)));
            let edges = edges.map(|(from, to)| (from, places[to])).chain(places.iter().map(|&at| (at, at)));
            (*size, edges.collect::<HashSet<_>>())
        };
        let mut alike: Vec<Vec<usize>> = Vec::new();
        for unit in (1..members.len()).filter(|&unit| !members[unit].must_return) {
            match alike.iter_mut().find(|set| edges(set[0]) == edges(unit)) {
                Some(set) => set.push(unit),
                None => alike.push(vec![unit]),
            }
        }
        Self { members, alike, indices }
    }

    fn at(&self, position: &Position, unit: usize) -> Tile {
        self.members[unit].walks.places[usize::from(position[unit])]
    }

    fn is_nearer(&self, one: u16, other: u16, targets: &HashSet<Tile>) -> bool {
        let places = &self.members[0].walks.places;
        let gap = |place: u16| targets.iter().map(|&tile| shape::spread(tile, places[usize::from(place)])).min();
        gap(one) < gap(other)
    }

    fn canonical(&self, mut position: Position) -> Position {
        for set in self.alike.iter().filter(|set| set.len() > 1) {
            let mut tiles: Vec<_> = set.iter().map(|&unit| self.at(&position, unit)).collect();
            tiles.sort_unstable_by_key(|tile| (tile.y, tile.x));
            set.iter().zip(tiles).for_each(|(&unit, tile)| position[unit] = self.indices[unit][&tile]);
        }
        position
    }

    fn occupant(&self, position: &Position, tile: Tile) -> Option<usize> {
        (0..self.members.len()).find(|&unit| {
            let (at, size) = (self.at(position, unit), u16::from(self.members[unit].walks.size));
            tile.x.wrapping_sub(at.x) < size && tile.y.wrapping_sub(at.y) < size
        })
    }

    fn successors(&self, position: Position, rings: bool) -> Vec<Position> {
        let mut found = Vec::new();
        for (unit, member) in self.members.iter().enumerate() {
            for step in &member.walks.steps[usize::from(position[unit])] {
                if step.needs.iter().all(|&tile| self.occupant(&position, tile).is_none()) {
                    let mut next = position;
                    next[unit] = step.to as u16;
                    found.push(next);
                }
            }
            if rings && member.walks.size == 1 {
                self.close_rings(&position, &mut vec![unit], position, &mut found);
            }
        }
        found
    }

    /// Extends a file of units, each stepping on to the next, until it comes round to its first, which is its lowest.
    fn close_rings(&self, position: &Position, file: &mut Vec<usize>, mut next: Position, found: &mut Vec<Position>) {
        let last = file[file.len() - 1];
        for step in &self.members[last].walks.steps[usize::from(position[last])] {
            next[last] = step.to as u16;
            match self.occupant(position, self.at(&next, last)) {
                Some(unit) if unit == file[0] && file.len() >= 3 && !self.has_crossing(position, &next, file) => {
                    found.push(next);
                }
                Some(unit) if unit > file[0] && !file.contains(&unit) && self.members[unit].walks.size == 1 => {
                    file.push(unit);
                    self.close_rings(position, file, next, found);
                    file.pop();
                }
                _ => {}
            }
        }
    }

    /// Two steps cross if they have the same middle.
    fn has_crossing(&self, position: &Position, next: &Position, ring: &[usize]) -> bool {
        let middle = |&unit: &usize| {
            let (from, to) = (self.at(position, unit), self.at(next, unit));
            (from.x + to.x, from.y + to.y)
        };
        (1..ring.len()).any(|count| ring[..count].iter().any(|unit| middle(unit) == middle(&ring[count])))
    }
}
