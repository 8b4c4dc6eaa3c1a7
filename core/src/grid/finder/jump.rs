//! Jump point search (Harabor and Grastien, 2011 and 2014): the successors of a tile are the next corners where a
//! shortest path may have to turn.
//!
//! Among equally short paths on ground of one weight, it follows only those that take their diagonal steps first. So
//! from a corner it makes a *sweep*: it walks a diagonal, and from each tile of it looks along two straight runs.
//! Without diagonals, a sweep walks north or south and looks east and west. A node's tag has a bit for each sweep that
//! starts there.

use core::cell::Cell;
use core::marker::PhantomData;

use super::Query;
use super::heuristic::Heuristic;
use crate::grid::geometry::{PackedNode, Rules, Tile, Walker};
use crate::grid::map::{JumpBitboards, LEG, Map, Sweep};
use crate::search::{Cost, Passage, Problem, Unsigned};

/// Effort is counted in words of a run. So many take about as long as the rest of an expansion.
const EFFORT_PER_WORK: u32 = 32;

/// The effort of reading a leg ([`LEG`] steps of a sweep), or of a run's start and its jump point.
const EFFORT_PER_LOOK: u32 = 8;

/// After this much effort, a sweep leaves a node to go on from. That bounds an expansion's time, and the search may
/// never need the rest.
const MOST_EFFORT: u32 = 96;

/// The bits of a leg that say that a sweep meets a wall within three steps, as it does in a corridor.
const NARROW: u64 = 0b10_10_10;

/// A sweep's successors and their costs. Gathering them first lets their memory load side by side.
type Successors = heapless::Vec<(PackedNode, u64), { (MOST_EFFORT / EFFORT_PER_LOOK) as usize + 1 }>;

/// Ends no farther apart than this are first tried without a search.
const DIRECT_STEPS: u16 = 2048;

/// The jumps of a one-tile walker over ground of one weight.
pub(super) struct Jumps<'a, C> {
    map: Map<'a>,
    walker: Walker,
    bitboards: JumpBitboards<'a>,
    heuristic: Heuristic<'a>,
    /// The cost of a step of a sweep, and of a run.
    costs: (u64, u64),
    cuts_corners: bool,
    effort: Cell<u32>,
    /// Whether the latest sweep soon met a wall and found one jump point, which is then likely to be a corridor's bend.
    is_narrow: Cell<bool>,
    cost: PhantomData<C>,
}

impl<'a, C: Unsigned> Jumps<'a, C> {
    /// The node that a search starts with.
    #[inline]
    pub fn start(rules: Rules, tile: Tile) -> PackedNode {
        PackedNode::new(tile).tagged(if rules.diagonals { 0b1111 } else { 0b11 })
    }

    #[inline(always)]
    pub fn new(map: Map<'a>, query: Query) -> Self {
        let (rules, weight) = (map.rules(), u64::from(map.cheapest_weight(query.walker.class)));
        let step = if rules.diagonals { rules.diagonal() } else { rules.straight() };
        Self {
            map,
            walker: query.walker,
            bitboards: JumpBitboards::new(map, query.walker.class),
            heuristic: Heuristic::new(map, query),
            costs: (u64::from(step) * weight, u64::from(rules.straight()) * weight),
            cuts_corners: rules.cuts_corners(),
            effort: Cell::new(0),
            is_narrow: Cell::new(false),
            cost: PhantomData,
        }
    }

    /// Lists the jump points that a sweep's runs end at, then the goal or a tile to go on from, if it ends at either.
    #[inline(never)]
    fn sweep(&self, from: PackedNode, number: u32, effort: &mut u32, found: &mut Successors) -> Option<()> {
        let (sweep, most_effort) = (self.bitboards.sweeps.get(number as usize)?, *effort + MOST_EFFORT);
        let (mut first, mut first_cost) = (from.untagged(), 0);
        // The first run on the left is also the first on the right of the sweep before.
        let mut shared = u64::from(from.tag() & u32::from(sweep.runs[0].turns[1]) != 0);
        loop {
            let leg = self.bitboards.leg(sweep, first.tile())?;
            let reached = leg.halts ^ leg.halts.wrapping_sub(1);
            *effort += EFFORT_PER_LOOK;

            let facing = steps_to_face(sweep, first.tile(), self.heuristic.goal);
            if facing <= (leg.halts | 1 << 63).trailing_zeros() / 2
                && let Some(steps) = self.run_to_goal(sweep, first.ahead(sweep.stride, facing), effort)
            {
                let cost = first_cost + u64::from(facing) * self.costs.0 + u64::from(steps) * self.costs.1;
                return found.push((PackedNode::new(self.heuristic.goal), cost)).ok();
            }

            let mut sights = leg.sights & reached & !core::mem::take(&mut shared);
            while sights != 0 {
                let (steps, side) = (sights.trailing_zeros() / 2, sights.trailing_zeros() % 2);
                let (here, cost) = (first.ahead(sweep.stride, steps), first_cost + u64::from(steps) * self.costs.0);
                if *effort >= most_effort && cost > 0 {
                    return found.push((here.tagged(1 << number), cost)).ok();
                }
                let run = sweep.runs.get(side as usize)?;
                let end = self.bitboards.run(run, here.tile());
                *effort += EFFORT_PER_LOOK + end.steps / 64;
                if end.turns != 0 {
                    let cost = cost + u64::from(end.steps) * self.costs.1;
                    let jump_point = here.ahead(run.stride, end.steps);
                    self.heuristic.prefetch(jump_point.tile());
                    found.push((jump_point.tagged(end.turns), cost)).ok()?;
                }
                sights &= sights - 1;
            }

            let (mut steps, mut turns) = (LEG, 0);
            if leg.halts != 0 {
                if !self.cuts_corners {
                    self.is_narrow.set(leg.halts & NARROW != 0 && found.len() == 1);
                    return None;
                }
                steps = leg.halts.trailing_zeros() / 2 + 1;
                turns = self.cut_corner(sweep, number, first.ahead(sweep.stride, steps - 1))?;
            }
            (first, first_cost) = (first.ahead(sweep.stride, steps), first_cost + u64::from(steps) * self.costs.0);
            if turns != 0 || *effort >= most_effort {
                return found.push((first.tagged(turns | 1 << number), first_cost)).ok();
            }
        }
    }

    /// The way on from a jump point with one sweep, which soon meets a wall and has at most one run to look along.
    #[inline(always)]
    fn corridor(&self, node: PackedNode) -> Option<Passage<PackedNode, C>> {
        let sweep = self.bitboards.sweeps.get(node.tag().trailing_zeros() as usize)?;
        let leg = self.bitboards.leg(sweep, node.tile())?;
        let facing = steps_to_face(sweep, node.tile(), self.heuristic.goal);
        if node.tag() & (node.tag() - 1) != 0 {
            None
        } else if leg.halts & 0b10 != 0 && facing != 0 {
            // The narrowest corridors are worth code of their own, in which the sweep takes no step.
            self.only_run(sweep, node, leg.sights & 0b11)
        } else if leg.halts != 0 && facing > leg.halts.trailing_zeros() / 2 {
            self.only_run(sweep, node, leg.sights & (leg.halts ^ (leg.halts - 1)))
        } else {
            None
        }
    }

    /// Where a sweep leads, if it has at most one of `sights`.
    #[inline(always)]
    fn only_run(&self, sweep: &Sweep, from: PackedNode, sights: u64) -> Option<Passage<PackedNode, C>> {
        if sights & sights.wrapping_sub(1) != 0 {
            return None;
        } else if sights == 0 {
            return Some(Passage::DeadEnd);
        }
        let place = if sights <= 0b11 { sights as u32 / 2 } else { sights.trailing_zeros() };
        let (steps, run) = (place / 2, sweep.runs.get(place as usize % 2)?);
        let bend = from.untagged().ahead(sweep.stride, steps);
        let end = self.bitboards.run(run, bend.tile());
        self.effort.set(self.effort.get() + EFFORT_PER_LOOK + end.steps / 64);
        let cost = C::clamped(u64::from(steps) * self.costs.0 + u64::from(end.steps) * self.costs.1);
        Some(match end.turns {
            0 => Passage::DeadEnd,
            turns => Passage::Corridor(bend.ahead(run.stride, end.steps).tagged(turns), cost),
        })
    }

    /// The steps of the run from `from` that points at the goal, if it gets there.
    #[inline(always)]
    fn run_to_goal(&self, sweep: &Sweep, from: PackedNode, effort: &mut u32) -> Option<u32> {
        let steps = from.tile().chebyshev(self.heuristic.goal).into();
        *effort += steps / 64;
        self.bitboards
            .is_run_clear(sweep.run_toward(from, self.heuristic.goal, steps), from.tile(), steps)
            .then_some(steps)
    }

    /// If the rules allow a sweep's step from `from`, past a wall: the sweeps that a path may then have to turn into.
    #[inline(never)]
    fn cut_corner(&self, sweep: &Sweep, number: u32, from: PackedNode) -> Option<u32> {
        let is_legal = self.map.moves(from.tile(), self.walker) >> 4 >> number & 1 != 0;
        let [left, right] =
            sweep.runs.each_ref().map(|run| self.bitboards.turns(run, from.ahead(sweep.stride, 1).tile()));
        is_legal.then_some((left | right) & !(1 << number))
    }
}

/// After how many steps one of a sweep's runs points at `goal`. More than any map has, if none ever does.
#[inline(always)]
fn steps_to_face(sweep: &Sweep, from: Tile, goal: Tile) -> u32 {
    let toward = |from: u16, to: u16, sign: i32| (i32::from(to) - i32::from(from)).wrapping_mul(sign);
    let (across, down) = (toward(from.x, goal.x, sweep.offset[0]), toward(from.y, goal.y, sweep.offset[1]));
    (if sweep.offset[0] == 0 { down } else { across.min(down) }) as u32
}

impl<C: Cost + Unsigned> Problem for Jumps<'_, C> {
    type Node = PackedNode;
    type Cost = C;

    #[inline(always)]
    fn is_destination(&self, node: PackedNode) -> bool {
        node == PackedNode::new(self.heuristic.goal)
    }

    #[inline(always)]
    fn successors(&self, node: PackedNode, _parent: Option<PackedNode>, mut visit: impl FnMut(PackedNode, C)) {
        let mut sweeps = node.tag();
        self.effort.set(0);
        while sweeps != 0 {
            let (mut found, mut effort) = (Successors::new(), self.effort.get());
            self.is_narrow.set(false);
            self.sweep(node, sweeps.trailing_zeros(), &mut effort, &mut found);
            self.effort.set(effort);
            for &(successor, cost) in &found {
                visit(successor, C::clamped(cost));
            }
            sweeps &= sweeps - 1;
        }
    }

    #[inline(always)]
    fn passage(&self, node: PackedNode) -> Passage<PackedNode, C> {
        let may_look = self.is_narrow.get() && self.effort.get() < 2 * MOST_EFFORT;
        may_look.then(|| self.corridor(node)).flatten().unwrap_or(Passage::Open)
    }

    #[inline(always)]
    fn estimate(&self, node: PackedNode) -> C {
        C::clamped(self.heuristic.lower_bound(node.tile()))
    }

    #[inline]
    fn version(&self) -> u64 {
        self.heuristic.digest
    }

    #[inline(always)]
    fn expansion_work(&self) -> u32 {
        1 + self.effort.get() / EFFORT_PER_WORK
    }
}

/// Where a jump from one tile to another leaves its sweep for a straight run.
#[inline(always)]
pub(super) fn elbow(rules: Rules, from: Tile, to: Tile) -> Tile {
    let (dx, dy) = (i32::from(to.x) - i32::from(from.x), i32::from(to.y) - i32::from(from.y));
    let steps = dx.abs().min(dy.abs());
    let toward = |from: u16, gap: i32| (i32::from(from) + gap.max(-steps).min(steps)) as u16;
    if rules.diagonals { Tile::new(toward(from.x, dx), toward(from.y, dy)) } else { Tile::new(from.x, to.y) }
}

/// The turn of a path of at most two runs between ends that are near, if one is open. No path is shorter.
#[inline]
pub(super) fn direct_turn(map: Map<'_>, Query { start, goal, walker, .. }: Query) -> Option<Tile> {
    if start.chebyshev(goal) > DIRECT_STEPS {
        return None;
    }
    let (bitboards, rules) = (JumpBitboards::new(map, walker.class), map.rules());
    let (is_east, is_south) = (goal.x > start.x, goal.y > start.y);
    let number = if rules.diagonals {
        2 * usize::from(!is_east) + usize::from(is_east == is_south)
    } else {
        usize::from(!is_south)
    };
    let sweep = bitboards.sweeps.get(number)?;
    let (early, late) = (elbow(rules, start, goal), elbow(rules, goal, start));
    let (sweep_steps, run_steps) = (start.chebyshev(early).into(), early.chebyshev(goal).into());
    let run = sweep.run_toward(PackedNode::new(early), goal, run_steps);
    let is_clear = |sweep_from, run_from| {
        bitboards.is_sweep_clear(sweep, sweep_from, sweep_steps) && bitboards.is_run_clear(run, run_from, run_steps)
    };
    if is_clear(start, early) { Some(early) } else { is_clear(late, start).then_some(late) }
}
