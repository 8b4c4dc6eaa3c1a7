//! Jump point search (Harabor and Grastien, 2011 and 2014): the successors of a tile are the next corners where a
//! shortest path may have to turn.
//!
//! Among equally short paths on ground of one weight, it follows only those that take their diagonal steps first. So
//! from a corner it makes a *sweep*: it walks a diagonal, and from each tile of it looks along two straight runs.
//! Without diagonals, a sweep walks north or south and looks east and west. A spot's note has a bit for each sweep that
//! starts there.

use core::cell::Cell;
use core::marker::PhantomData;

use super::guide::Guide;
use super::spot::{Spot, Stride};
use super::stops::{Frame, Stop, Stops, StopsShape};
use super::{Corners, Direction, Map, Query, Rules, Tile};
use crate::search::{Cost, Problem, Unsigned};

/// Effort is counted in steps that a sweep takes without a look. So many take about as long as an expansion.
const EFFORT_PER_WORK: u32 = 64;

/// The effort of looking along both runs, apart from their length.
const EFFORT_PER_LOOK: u32 = 16;

/// After this much effort, a sweep leaves a node to go on from. That bounds an expansion's time, and the search may
/// never need the rest.
const MOST_EFFORT: u32 = 192;

/// Ends no farther apart than this are first tried without a search.
const DIRECT_STEPS: u16 = 128;

/// One of the two straight runs of a sweep.
#[derive(Clone, Copy)]
struct Run {
    frame: Frame,
    /// What a step of the sweep adds to a place in the frame.
    shift: u32,
    stride: Stride,
    /// The sweeps that turn left off the run, and right.
    left: u32,
    right: u32,
}

impl Run {
    #[inline(always)]
    fn sweeps_at(&self, stop: Stop) -> u32 {
        (u32::from(stop.left) * self.left) | (u32::from(stop.right) * self.right)
    }
}

#[derive(Clone, Copy)]
struct Sweep {
    offset: (i16, i16),
    stride: Stride,
    /// The one on the left first.
    runs: [Run; 2],
}

impl Sweep {
    /// Sweep `number` of the four diagonal ones.
    #[inline(always)]
    fn diagonal(shape: StopsShape, number: u8) -> Self {
        let run = |way: u8| (Direction::from_index(way % 4), 1 << ((way + 3) % 4), 1 << (way % 4));
        Self::new(shape, Direction::from_index(4 + number), [run(number), run(number + 1)])
    }

    /// Sweep 0 goes north, and sweep 1 south.
    #[inline(always)]
    fn upright(shape: StopsShape, direction: Direction) -> Self {
        Self::new(shape, direction, [(Direction::East, 1, 2), (Direction::West, 2, 1)])
    }

    #[inline(always)]
    fn new(shape: StopsShape, direction: Direction, [one, other]: [(Direction, u32, u32); 2]) -> Self {
        let offset = direction.offset();
        let run = |(way, left, right)| {
            let frame = shape.frame(way);
            Run { frame, shift: frame.shift(offset), stride: Stride::new(way), left, right }
        };
        Self { offset, stride: Stride::new(direction), runs: [run(one), run(other)] }
    }

    /// After how many steps one of the runs points at `goal`. More than any map has, if none ever does.
    #[inline(always)]
    fn steps_to_face(&self, from: Tile, goal: Tile) -> u32 {
        let toward = |from: u16, to: u16, sign: i16| (i32::from(to) - i32::from(from)) * i32::from(sign);
        let (across, down) = (toward(from.x, goal.x, self.offset.0), toward(from.y, goal.y, self.offset.1));
        (if self.offset.0 == 0 { down } else { across.min(down) }) as u32
    }
}

/// The jumps of a one-tile walker over ground of one weight.
pub(super) struct Jumps<'a, C> {
    stops: Stops<'a>,
    sweeps: [Sweep; 4],
    guide: Guide<'a>,
    /// The cost of a step of a sweep, and of a run.
    costs: (u64, u64),
    /// How many of the two tiles beside a step of a sweep must be open.
    open_corners: u32,
    cuts_corners: bool,
    effort: Cell<u32>,
    cost: PhantomData<C>,
}

impl<'a, C: Unsigned> Jumps<'a, C> {
    /// The node that a search starts with.
    #[inline]
    pub fn start(rules: Rules, tile: Tile) -> Spot {
        Spot::new(tile).noted(if rules.diagonals { 0b1111 } else { 0b11 })
    }

    #[inline(always)]
    pub fn new(map: Map<'a>, query: Query) -> Self {
        let (rules, shape) = (map.rules(), StopsShape::new(map.config()));
        let weight = u64::from(map.cheapest_weight(query.walker.class));
        let (diagonal, upright) = (|number| Sweep::diagonal(shape, number), |way| Sweep::upright(shape, way));
        let (sweeps, step, open_corners) = if rules.diagonals {
            let open_corners = match rules.corners {
                Corners::NeverCut => 2,
                Corners::CutOne => 1,
                Corners::CutAny => 0,
            };
            ([diagonal(0), diagonal(1), diagonal(2), diagonal(3)], rules.diagonal(), open_corners)
        } else {
            let (north, south) = (upright(Direction::North), upright(Direction::South));
            ([north, south, north, south], rules.straight(), 0)
        };
        Self {
            stops: Stops::new(map, query.walker.class),
            sweeps,
            guide: Guide::new(map, query),
            costs: (u64::from(step) * weight, u64::from(rules.straight()) * weight),
            open_corners,
            cuts_corners: rules.cuts_corners(),
            effort: Cell::new(0),
            cost: PhantomData,
        }
    }

    /// Visits the jump points that a sweep's runs end at. Returns its last successor, if it ends at the goal or at a
    /// tile to go on from.
    #[inline(always)]
    fn sweep(&self, from: Spot, number: u32, effort: &mut u32, visit: &mut impl FnMut(Spot, C)) -> Option<(Spot, u64)> {
        let (stops, sweep) = (self.stops, self.sweeps.get(number as usize)?);
        let [one, other] = &sweep.runs;
        let mut places = (one.frame.place(from.tile()), other.frame.place(from.tile()));
        let facing = sweep.steps_to_face(from.tile(), self.guide.goal);
        let (mut steps, most_effort) = (0, *effort + MOST_EFFORT);
        loop {
            let (here, cost) = (from.ahead(sweep.stride, steps), u64::from(steps) * self.costs.0);
            let ends = (stops.run(places.0), stops.run(places.1));
            *effort += EFFORT_PER_LOOK + (ends.0.steps + ends.1.steps) / 64;
            if steps == facing {
                let (goal, gap) = (Spot::new(self.guide.goal), here.tile().chebyshev(self.guide.goal).into());
                if gap <= (if here.ahead(one.stride, gap) == goal { ends.0 } else { ends.1 }).reach() {
                    return Some((goal, cost + u64::from(gap) * self.costs.1));
                }
            }
            for (run, end) in [(one, ends.0), (other, ends.1)] {
                if !end.is_wall() {
                    let jump_point = here.ahead(run.stride, end.steps).noted(run.sweeps_at(end));
                    visit(jump_point, C::clamped(cost + u64::from(end.steps) * self.costs.1));
                }
            }

            let open_corners = u32::from(ends.0.reach() > 0) + u32::from(ends.1.reach() > 0);
            if (open_corners < self.open_corners) | stops.bit(places.0.wrapping_add(one.shift), |word| word.wall) {
                return None;
            }
            let before = steps;
            let pause = steps + most_effort.saturating_sub(*effort).max(1);
            let limit = if facing > steps { pause.min(facing) } else { pause };
            loop {
                steps += 1;
                places = (places.0.wrapping_add(one.shift), places.1.wrapping_add(other.shift));
                if steps == limit || stops.bit(places.0, |word| word.look) | stops.bit(places.1, |word| word.look) {
                    break;
                }
            }
            *effort += steps - before;
            if stops.bit(places.0, |word| word.wall) {
                return None;
            }
            // Where corners are cut, a path may have to turn off the diagonal itself.
            let mut turns = 0;
            if self.cuts_corners {
                turns |= u32::from(stops.bit(places.0, |word| word.left)) * one.left;
                turns |= u32::from(stops.bit(places.1, |word| word.right)) * other.right;
            }
            if turns != 0 || steps == pause {
                let here = from.ahead(sweep.stride, steps).noted(turns | 1 << number);
                return Some((here, u64::from(steps) * self.costs.0));
            }
        }
    }
}

impl<C: Cost + Unsigned> Problem for Jumps<'_, C> {
    type Node = Spot;
    type Cost = C;

    #[inline(always)]
    fn is_destination(&self, spot: Spot) -> bool {
        spot == Spot::new(self.guide.goal)
    }

    #[inline(always)]
    fn successors(&self, spot: Spot, _parent: Option<Spot>, mut visit: impl FnMut(Spot, C)) {
        let (mut sweeps, mut effort) = (spot.note(), 0);
        while sweeps != 0 {
            if let Some((last, cost)) = self.sweep(spot.bare(), sweeps.trailing_zeros(), &mut effort, &mut visit) {
                visit(last, C::clamped(cost));
            }
            sweeps &= sweeps - 1;
        }
        self.effort.set(effort);
    }

    #[inline(always)]
    fn estimate(&self, spot: Spot) -> C {
        C::clamped(self.guide.estimate(spot.tile()))
    }

    #[inline]
    fn version(&self) -> u64 {
        self.guide.version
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
    let open = map.open_rows(walker.class);
    let is_open = |from: Tile, turn: Tile, to: Tile| open.is_run_set(from, turn) && open.is_run_set(turn, to);
    if start.chebyshev(goal) > DIRECT_STEPS {
        return None;
    }
    let turns = [elbow(map.rules(), start, goal), elbow(map.rules(), goal, start)];
    turns.into_iter().find(|&turn| is_open(start, turn, goal))
}
