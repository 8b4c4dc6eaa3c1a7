//! Reading a unit's guidance: which steps lead on, and the way ahead.

use super::*;

/// A place along a unit's way.
#[derive(Clone, Copy)]
pub struct Cursor {
    pub at: Pose,
    plan: Run,
    /// A field that is out of date may lead in circles, but no way has more steps than it has cost.
    steps_left: u32,
}

impl Cursor {
    pub const fn of(unit: &Unit) -> Self {
        Self { at: unit.at, plan: unit.plan, steps_left: unit.progress.remaining }
    }

    /// Takes the next step: of those down a field, the cheapest, and of equals the most direct.
    pub fn advance(&mut self, space: impl Space, guidance: &Guidance<'_, impl Access>, unit: &Unit) -> Option<Port> {
        let at = self.at;
        let port = self.plan.advance(&guidance.routes.pieces).or_else(|| {
            self.steps_left = self.steps_left.checked_sub(1).filter(|_| at != unit.slot)?;
            let downhill = guidance.downhill(space, unit, at, space.ports(at, unit.body));
            Port::best(downhill, |port| guidance.excess(space, unit, at, port) << 12 | space.slant(at, port, unit.slot))
        })?;
        self.at = space.step(at, port);
        Some(port)
    }
}

/// The bit that the neighbours nearer than `pose` have: its own if its distance is odd, otherwise the other.
#[cfg_attr(not(target_os = "none"), inline(always))]
fn nearer_bit(space: impl Space, field: BitField<'_>, pose: Pose, goal: Pose) -> u8 {
    (field.bit(space.node(pose)) ^ !(space.parity(pose) ^ space.parity(goal))) & 1
}

impl<A: Access> Guidance<'_, A> {
    /// How much a legal step adds to the cost to go, by a unit's field.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn slope(&self, space: impl Space, unit: &Unit, pose: Pose, port: Port) -> i32 {
        if unit.has_paged_field() {
            // Off a field, every step seems to lead well away.
            let field = self.fields.get(unit.field);
            let cells = field.cell(space.node(pose)).zip(field.cell(space.node(space.step(pose, port))));
            return cells.map_or(MAX_TOLL as i32 / 2, |(here, there)| rise(here, there));
        }
        let field = self.bit_fields.get(unit.field);
        let descends = field.bit(space.node(space.step(pose, port))) == nearer_bit(space, field, pose, unit.slot);
        if descends { -(STEP as i32) } else { STEP as i32 }
    }

    /// What a step adds to the cheapest way on by a unit's field, at today's tolls, within 9 bits.
    pub fn excess(&self, space: impl Space, unit: &Unit, pose: Pose, port: Port) -> u32 {
        if !unit.has_paged_field() {
            return 0;
        }
        let to = space.step(pose, port);
        let toll = if unit.is_tolled() { self.tolls.of(space, to, space.node(to), port) + MAX_TOLL } else { 0 };
        (space.cost(pose, port, unit.body) + toll).saturating_add_signed(self.slope(space, unit, pose, port)).min(511)
    }

    /// Those of the `legal` steps that lead down a unit's field at little cost.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn downhill(&self, space: impl Space, unit: &Unit, pose: Pose, legal: u8) -> u8 {
        if unit.guide != Guide::Bits {
            return if unit.has_paged_field() { self.cheap_steps(space, unit, pose, legal) } else { 0 };
        }
        let field = self.bit_fields.get(unit.field);
        let bit = |number| field.bit(space.node(space.step(pose, Port::new(number)))) << number;
        ((bit(0) | bit(1) | bit(2) | bit(3)) ^ nearer_bit(space, field, pose, unit.slot).wrapping_sub(1)) & legal
    }

    #[inline(never)]
    fn cheap_steps(&self, space: impl Space, unit: &Unit, pose: Pose, legal: u8) -> u8 {
        /// A step down a tolled field that costs no more than this above the best will do as well.
        const SLACK: i32 = 2;
        let (field, mut prices) = (self.fields.get(unit.field), [i32::MAX; 8]);
        let Some(here) = field.cell(space.node(pose)) else { return 0 };
        Port::visit(
            legal,
            #[inline(always)]
            |port| {
                let (to, node) = (space.step(pose, port), space.node(space.step(pose, port)));
                if let Some(slope) = field.cell(node).map(|there| rise(here, there)).filter(|&slope| slope < 0) {
                    let toll = if unit.is_tolled() { self.tolls.of(space, to, node, port) } else { 0 };
                    put(&mut prices, port.number().into(), slope + (space.cost(pose, port, unit.body) + toll) as i32);
                }
            },
        );
        // A swamp is no way round a queue.
        let slack = if unit.is_tolled() { SLACK } else { (STEP * space.weights(unit.body)[0]) as i32 - 1 };
        let most = prices.into_iter().fold(i32::MAX / 2, i32::min) + slack;
        prices.into_iter().rev().fold(0, |ports, price| ports << 1 | u8::from(price <= most))
    }

    /// The legal steps that a unit would take of its own accord.
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub fn wishes(&self, space: impl Space, unit: &Unit, legal: u8) -> u8 {
        let own = || unit.plan.first().map_or_else(|| self.downhill(space, unit, unit.at, legal), Port::bit);
        unit.aside.first().map_or_else(|| if unit.is_bound() { own() } else { 0 }, Port::bit) & legal
    }

    /// Each step ahead of a unit, as the pose that it leaves and its port.
    pub fn way(&self, space: impl Space, unit: &Unit) -> impl Iterator<Item = (Pose, Port)> {
        let mut cursor = Cursor::of(unit);
        core::iter::from_fn(move || Some((cursor.at, cursor.advance(space, self, unit)?)))
    }

    /// Whether a unit may be about to take this legal step, from a pose at most two steps along its way.
    #[cfg_attr(target_os = "none", inline(never))]
    pub fn would_take(&self, space: impl Space, unit: &Unit, pose: Pose, port: Port) -> bool {
        if unit.has_field() && unit.plan.is_empty() {
            return self.slope(space, unit, pose, port) < 0;
        }
        unit.plan.poses(space, &self.routes.pieces, unit.at).take(3).any(|ahead| ahead == space.step(pose, port))
    }

    /// Says of steps in a row whether a unit would take each, from a pose at most two steps along its way.
    pub fn tracker(&self, space: impl Space, unit: &Unit, start: Pose) -> impl FnMut(Pose, Port) -> bool + Clone {
        let (mut cursor, by_field) = (Cursor::of(unit), unit.has_field() && unit.plan.is_empty());
        for _ in 0..2 {
            if !by_field && cursor.at != start {
                cursor.advance(space, self, unit);
            }
        }
        move |pose, port| match by_field {
            true => pose != unit.slot && self.slope(space, unit, pose, port) < 0,
            false => cursor.at == pose && cursor.advance(space, self, unit) == Some(port),
        }
    }
}
