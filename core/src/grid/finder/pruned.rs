//! A*'s single steps at the map's own prices, less those that the way to a tile rules out.
//!
//! A node's tag is the direction that it was entered in. A step on from it is left out if the tile before has as cheap
//! a way there that takes its diagonal first. On ground of one weight that leaves about one step a tile.

use core::marker::PhantomData;

use super::Delegate;
use crate::grid::geometry::{BitRows, Direction, PackedNode, Rules, Stride, Tile, Walker};
use crate::grid::map::{Map, Weights};
use crate::search::{Cost, Problem, Unsigned};

/// The tag of a start.
const NO_DIRECTION: u32 = 8;

/// The steps worth taking after a step in some direction, as masks of directions.
#[derive(Clone, Copy)]
struct Onward {
    /// Where weights differ: all but those to where the tile before has a straight step.
    mixed: u8,
    /// Where they do not.
    natural: u8,
    /// On each side, a neighbour, and the further steps that its being closed makes necessary.
    forced: [(u8, u8); 2],
}

impl Onward {
    const ANY: Self = Self { mixed: u8::MAX, natural: u8::MAX, forced: [(0, 0); 2] };

    /// For each tag.
    const fn table(diagonals: bool, cuts_corners: bool) -> [Self; 16] {
        const fn straight(index: u8) -> u8 {
            1 << (index % 4)
        }
        /// The one clockwise of a straight direction.
        const fn diagonal(index: u8) -> u8 {
            16 << (index % 4)
        }
        let mut table = [Self::ANY; 16];
        let (mut way, mut rest): (u8, &mut [Self]) = (0, &mut table);
        while let ([onward, later @ ..], 0..8) = (rest, way) {
            let (right, back, left) = (way + 1, way + 2, way + 3);
            *onward = if way >= 4 {
                let forced = [(straight(left), diagonal(left)), (straight(back), diagonal(right))];
                Self {
                    mixed: !(straight(back) | straight(left) | diagonal(back)),
                    natural: straight(way) | straight(right) | diagonal(way),
                    forced: if cuts_corners { forced } else { [(0, 0); 2] },
                }
            } else {
                let (to_left, to_right) = (diagonal(left), diagonal(way));
                Self {
                    mixed: !(straight(back) | diagonal(back) | diagonal(right)),
                    natural: if diagonals || way % 2 == 1 { straight(way) } else { !straight(back) },
                    forced: if cuts_corners {
                        [(straight(left), to_left), (straight(right), to_right)]
                    } else {
                        [(diagonal(back), straight(left) | to_left), (diagonal(right), straight(right) | to_right)]
                    },
                }
            };
            (way, rest) = (way + 1, later);
        }
        table
    }
}

/// The steps of a walker, toward where a delegate that [keeps the map's costs](Delegate::keeps_map_costs) says.
///
/// A large one must start where it fits. It then moves as a small one would, if only such tiles were open.
pub(super) struct PrunedSteps<'a, D, C> {
    map: Map<'a>,
    walker: Walker,
    open: BitRows<'a>,
    weights: Weights<'a>,
    rules: Rules,
    onward: &'static [Onward; 16],
    /// For each direction, its stride and its cost at weight 1.
    steps: [(Stride, u32); 8],
    delegate: D,
    cost: PhantomData<C>,
}

impl<'a, D, C> PrunedSteps<'a, D, C> {
    /// The node that a search starts with.
    pub const fn start(tile: Tile) -> PackedNode {
        PackedNode::new(tile).tagged(NO_DIRECTION)
    }

    #[inline]
    pub fn new(map: Map<'a>, walker: Walker, delegate: D) -> Self {
        let (rules, class) = (map.rules(), walker.class);
        let onward = match (rules.diagonals, rules.cuts_corners()) {
            (false, _) => &const { Onward::table(false, false) },
            (true, false) => &const { Onward::table(true, false) },
            (true, true) => &const { Onward::table(true, true) },
        };
        let steps = Direction::ALL.map(|direction| (Stride::new(direction), rules.step_cost(direction)));
        let (open, weights) = (map.open_rows(class), map.weights(class));
        Self { map, walker, open, weights, rules, onward, steps, delegate, cost: PhantomData }
    }
}

impl<D: Delegate, C: Cost + Unsigned> Problem for PrunedSteps<'_, D, C> {
    type Node = PackedNode;
    type Cost = C;

    #[inline(always)]
    fn is_destination(&self, node: PackedNode) -> bool {
        self.delegate.is_destination(node.tile())
    }

    #[inline(always)]
    fn successors(&self, node: PackedNode, _parent: Option<PackedNode>, mut visit: impl FnMut(PackedNode, C)) {
        let (tile, is_large) = (node.tile(), self.walker.is_large());
        let open = if is_large { self.open.around_square(tile, self.walker.size) } else { self.open.around(tile) };
        let is_even = if is_large { self.weights.terrain.is_empty() } else { self.weights.is_even_around(tile) };
        let onward = self.onward.get(node.tag() as usize).unwrap_or(&Onward::ANY);
        let forced = |(neighbour, steps): (u8, u8)| steps * u8::from(open & neighbour == 0);
        let even = onward.natural | forced(onward.forced[0]) | forced(onward.forced[1]);
        for direction in Direction::each(self.rules.moves(open) & if is_even { even } else { onward.mixed }) {
            let Some(&(stride, cost)) = self.steps.get(direction.index()) else { continue };
            let next = node.untagged().ahead(stride, 1);
            let weight = match is_large && !is_even {
                false => self.weights.of(next.tile()),
                true => self.weights.greatest_under(next.tile(), self.walker.size),
            };
            visit(next.tagged(direction as u32), C::clamped((cost * weight).into()));
        }
    }

    #[inline(always)]
    fn estimate(&self, node: PackedNode) -> C {
        C::clamped(self.delegate.estimate(node.tile()))
    }

    #[inline]
    fn version(&self) -> u64 {
        self.map.digest().wrapping_add(self.delegate.version())
    }
}
