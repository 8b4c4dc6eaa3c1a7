//! The four questions that steer a search over tiles, and their adapter to [`Problem`].

use core::marker::PhantomData;

use crate::grid::geometry::{Direction, Rules, Tile, Walker};
use crate::grid::map::{Map, Weights};
use crate::search::{Cost, Problem, Unsigned};

/// Steers a search over tiles. The map's walls, terrain and move rules apply first.
///
/// ```
/// use giveway::grid::{Delegate, Finder, FinderConfig, Grid, GridConfig, Tile, Walker};
///
/// /// Get out of the first three rows, without crossing column 5.
/// struct Leave;
///
/// impl Delegate for Leave {
///     fn is_valid(&self, tile: Tile) -> bool {
///         tile.x != 5
///     }
///
///     fn is_destination(&self, tile: Tile) -> bool {
///         tile.y >= 3
///     }
/// }
///
/// let config = GridConfig::new(8, 8);
/// let grid = Grid::<Vec<u64>>::new(config)?;
/// let mut finder = Finder::<Vec<u64>>::new(FinderConfig::new(config))?;
/// finder.find_with(grid.map(), Tile::new(4, 0), Walker::DEFAULT, &Leave)?;
/// assert_eq!(finder.path().turns(), [Tile::new(4, 0), Tile::new(4, 3)]);
/// # Ok::<(), giveway::Error>(())
/// ```
pub trait Delegate {
    /// Whether a path may enter `tile`. A diagonal step may still pass the corner of an invalid tile.
    #[inline]
    fn is_valid(&self, _tile: Tile) -> bool {
        true
    }

    /// Whether a path may end on `tile`.
    fn is_destination(&self, tile: Tile) -> bool;

    /// The cost of a step that the map prices at `listed`.
    #[inline]
    fn step_cost(&self, _from: Tile, _to: Tile, listed: u32) -> u32 {
        listed
    }

    /// A promise that [`is_valid`](Self::is_valid) and [`step_cost`](Self::step_cost) are left as they are. The search may
    /// then ask neither, and skips most steps, which makes it about three times as fast.
    #[inline]
    fn keeps_map_costs(&self) -> bool {
        false
    }

    /// A guess at the cost from `tile` to the nearest destination. The path is a cheapest one if it is never too high.
    #[inline]
    fn estimate(&self, _tile: Tile) -> u64 {
        0
    }

    /// A number that grows whenever the answers above change, so that a search notices between slices.
    #[inline]
    fn version(&self) -> u64 {
        0
    }
}

impl<D: Delegate + ?Sized> Delegate for &D {
    #[inline]
    fn is_valid(&self, tile: Tile) -> bool {
        D::is_valid(self, tile)
    }

    #[inline]
    fn is_destination(&self, tile: Tile) -> bool {
        D::is_destination(self, tile)
    }

    #[inline]
    fn step_cost(&self, from: Tile, to: Tile, listed: u32) -> u32 {
        D::step_cost(self, from, to, listed)
    }

    #[inline]
    fn keeps_map_costs(&self) -> bool {
        D::keeps_map_costs(self)
    }

    #[inline]
    fn estimate(&self, tile: Tile) -> u64 {
        D::estimate(self, tile)
    }

    #[inline]
    fn version(&self) -> u64 {
        D::version(self)
    }
}

/// The delegate that goes to one tile.
#[derive(Clone, Copy, Debug)]
pub struct MoveTo {
    goal: Tile,
    rules: Rules,
    weight: u8,
}

impl MoveTo {
    /// Leads `walker` to `goal`, with the estimate of [`Map::estimate`]. Make a new one after editing the map.
    #[inline]
    pub fn new(map: Map<'_>, goal: Tile, walker: Walker) -> Self {
        Self { goal, rules: map.rules(), weight: map.cheapest_weight(walker.class) }
    }
}

impl Delegate for MoveTo {
    #[inline]
    fn is_destination(&self, tile: Tile) -> bool {
        tile == self.goal
    }

    #[inline]
    fn keeps_map_costs(&self) -> bool {
        true
    }

    #[inline]
    fn estimate(&self, tile: Tile) -> u64 {
        u64::from(self.rules.distance(tile, self.goal)) * u64::from(self.weight)
    }
}

/// A [`Delegate`] as a [`Problem`] with costs of type `C`: a walker's steps, tile by tile, under a map's rules.
#[derive(Clone, Copy, Debug)]
pub struct Steps<'a, D, C> {
    map: Map<'a>,
    weights: Weights<'a>,
    walker: Walker,
    delegate: D,
    cost: PhantomData<C>,
}

impl<'a, D, C> Steps<'a, D, C> {
    /// The steps of `walker` on `map`, steered by `delegate`.
    #[inline]
    pub fn new(map: Map<'a>, walker: Walker, delegate: D) -> Self {
        Self { map, weights: map.weights(walker.class), walker, delegate, cost: PhantomData }
    }
}

impl<D: Delegate, C: Cost + Unsigned> Problem for Steps<'_, D, C> {
    type Node = Tile;
    type Cost = C;

    #[inline]
    fn is_destination(&self, tile: Tile) -> bool {
        self.delegate.is_destination(tile)
    }

    #[inline(always)]
    fn successors(&self, tile: Tile, _parent: Option<Tile>, mut visit: impl FnMut(Tile, C)) {
        for direction in Direction::each(self.map.moves(tile, self.walker)) {
            let next = tile.step(direction);
            if self.delegate.is_valid(next) {
                let weight = match self.walker.is_large() {
                    false => self.weights.of(next),
                    true => self.map.weight_under(next, self.walker).into(),
                };
                let listed = self.map.rules().step_cost(direction) * weight;
                visit(next, C::clamped(self.delegate.step_cost(tile, next, listed).into()));
            }
        }
    }

    #[inline]
    fn estimate(&self, tile: Tile) -> C {
        C::clamped(self.delegate.estimate(tile))
    }

    #[inline]
    fn version(&self) -> u64 {
        self.map.digest().wrapping_add(self.delegate.version())
    }
}
