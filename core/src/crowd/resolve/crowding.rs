//! What other units add to the cost of a step, in the "move to" and "move away" delegates of the talk on Space Age.

use super::*;

/// A unit that is on its way is minded only within this many steps: by then it is somewhere else.
pub const NEAR: u32 = 5;

/// The steps of a unit that count as its way, to one that is to keep off it.
pub const WAY_STEPS: usize = 24;

/// Poses that other units are about to walk on.
#[derive(Clone, Default)]
pub struct Lanes(heapless::Vec<Pose, 32>, heapless::Vec<Body, 32>);

impl Lanes {
    /// Adds up to `steps` of the poses ahead of a unit.
    #[inline(never)]
    pub fn add(&mut self, space: impl Space, guidance: &Guidance<'_, impl Access>, unit: &Unit, steps: usize) {
        let mut push = |pose| _ = (self.0.push(pose), self.1.push(unit.body));
        if !unit.aside.is_empty() {
            unit.aside.poses(space, &guidance.routes.pieces, unit.at).take(steps).for_each(push);
        } else if unit.is_bound() {
            guidance.way(space, unit).take(steps).for_each(|(from, port)| push(space.step(from, port)));
        }
    }

    pub fn meet<S: Space>(&self, space: S, cells: S::Footprint) -> bool {
        self.0.iter().zip(&self.1).any(|(&pose, &body)| space.footprint(pose, body).overlaps(cells))
    }
}

impl<S: Space, A: Access> Floor<'_, S, A> {
    /// What units add to a step, where a straight one on the cheapest ground costs `step`. `None` if one bars it.
    #[inline(never)]
    pub fn crowding(&self, index: u32, from: Pose, port: Port, step: u32) -> Option<u32> {
        let (space, unit, mut toll) = (self.space, &self.units[index], 0);
        let penalty = step * u32::from(self.settings.occupied_penalty);
        let toll_of = |other: &Unit| match other {
            _ if space.footprint(from, unit.body).overlaps(self.footprint(other)) => 0,
            // A way round that adds exactly the penalty is not worth it.
            _ if other.is_parked() => penalty.saturating_sub(1),
            _ if space.gap(unit.at, unit.body, other.at, other.body) > (NEAR + 2).pow(2) => 0,
            _ if !other.keeps_up_with(unit) => penalty / 2,
            _ if other.is_stepping() => 0,
            _ => penalty / 8 + penalty / 32,
        };
        let barrier = self.find_on(index, space.claim(from, port, unit.body), &mut |there, other| {
            toll = toll.max(toll_of(other));
            self.is_fixed(index, there)
        });
        barrier.is_none().then_some(toll)
    }

    pub fn is_unparked(&self, index: u32, cells: S::Footprint) -> bool {
        self.find_on(index, cells, &mut |_, other| other.is_parked()).is_none()
    }
}
