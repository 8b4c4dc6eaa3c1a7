//! Who has a claim on each tile, and which claims may stand together.

use std::collections::HashMap;

use giveway::grid::Tile;

/// A step in time. Its `end` is [`OPEN`] until the host confirms it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    pub start: u32,
    pub end: u32,
}

pub(super) const OPEN: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// The unit stands on the tile, or will when its step is over.
    Holds,
    /// The unit is on its way out of the tile.
    Leaves,
    /// The tile is a corner that the unit's diagonal needs empty.
    Sweeps,
    /// The unit's diagonal passes through the tile's bottom right corner point.
    Crosses,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Claim {
    pub unit: usize,
    pub role: Role,
    /// The step that made the claim.
    pub span: Span,
}

impl Claim {
    fn is_live(&self, now: u32) -> bool {
        self.role == Role::Holds || self.span.end > now
    }

    /// What is wrong with making this claim while another unit has `other` on the same tile.
    pub fn clash(&self, other: &Claim, strict: bool) -> Option<&'static str> {
        use Role::*;
        match (self.role, other.role) {
            (Crosses, Crosses) => Some("crosses the diagonal of"),
            (Crosses, _) | (_, Crosses) | (Leaves, _) => None,
            (Sweeps, _) => Some("sweeps through"),
            (Holds, Holds) => Some("shares a tile with"),
            (Holds, Leaves | Sweeps) if strict => Some("does not wait for"),
            (Holds, Leaves | Sweeps) => (other.span.end > self.span.end).then_some("catches up with"),
        }
    }
}

#[derive(Default)]
pub(super) struct Ledger(HashMap<Tile, Vec<Claim>>);

impl Ledger {
    /// Books a claim. One that leaves a tile takes the place of the unit's hold on it.
    pub fn book(&mut self, tile: Tile, claim: Claim) {
        let claims = self.0.entry(tile).or_default();
        let gives_up = |old: &Claim| claim.role == Role::Leaves && old.unit == claim.unit && old.role == Role::Holds;
        claims.retain(|old| old.is_live(claim.span.start) && !gives_up(old));
        claims.push(claim);
    }

    /// The claims that units other than `unit` have on a tile.
    pub fn rivals(&self, tile: Tile, unit: usize, now: u32) -> impl Iterator<Item = &Claim> {
        self.0.get(&tile).into_iter().flatten().filter(move |claim| claim.unit != unit && claim.is_live(now))
    }

    /// Ends the unit's open claims on a tile.
    pub fn close(&mut self, tile: Tile, unit: usize, now: u32) {
        for claim in self.0.get_mut(&tile).into_iter().flatten() {
            if claim.unit == unit && claim.span.end == OPEN {
                claim.span.end = now;
            }
        }
    }

    /// Drops every claim of a unit.
    pub fn release(&mut self, unit: usize) {
        self.0.values_mut().for_each(|claims| claims.retain(|claim| claim.unit != unit));
    }
}
