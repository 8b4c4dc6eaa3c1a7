//! What a solver searches: a grid, a graph or the caller's own space, each steered by optional callbacks.

use core::cell::Cell;
use core::ffi::c_void;
use core::ptr;

use giveway::Error;
use giveway::graph::{Network, Trip};
use giveway::grid::{Direction, Map, MoveTo, Rect, Steps, Tile, TileNumbers, Walker};
use giveway::search::{Algorithm, Lattice, Problem};

use crate::graph::gw_graph;
use crate::grid::gw_grid;
use crate::pointer::check;
use crate::status::{GW_ERROR_BUSY, Refusal, Result, answer, choose, gw_status};
use crate::tile::{gw_default_walker, gw_walker};

/// A graph's node, a grid's tile as `y * width + x`, or any state of your own.
pub type gw_node = u64;

/// A search: one of `GW_DEPTH_FIRST` to `GW_IDA_STAR`. "Cheapest" needs an estimate that is never too high.
pub type gw_algorithm = u8;
/// Any path, trying successors in the order listed.
pub const GW_DEPTH_FIRST: gw_algorithm = 0;
/// Any path of at most `depth_limit` steps.
pub const GW_DEPTH_LIMITED: gw_algorithm = 1;
/// A path of the fewest steps, remembering only the path that it is on.
pub const GW_ITERATIVE_DEEPENING: gw_algorithm = 2;
/// A path of the fewest steps.
pub const GW_BREADTH_FIRST: gw_algorithm = 3;
/// A cheapest path, without an estimate: Dijkstra's algorithm.
pub const GW_UNIFORM_COST: gw_algorithm = 4;
/// Any path, heading for the lowest estimate.
pub const GW_GREEDY: gw_algorithm = 5;
/// A cheapest path.
pub const GW_A_STAR: gw_algorithm = 6;
/// A path that costs at most `weight_percent` of the cheapest.
pub const GW_WEIGHTED_A_STAR: gw_algorithm = 7;
/// A cheapest path, remembering only the path that it is on.
pub const GW_IDA_STAR: gw_algorithm = 8;

/// Takes the steps that a `successors` callback lists. It lasts until that returns.
pub struct gw_steps<'a>(Cell<Option<&'a mut dyn FnMut(gw_node, f64)>>);

/// The questions that a search asks. Each that is null is left to the grid or the graph, or has the plain answer.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct gw_callbacks {
    /// The first argument of each.
    pub user: *mut c_void,
    /// Calls `gw_steps_add` for each step from `node`, in the same order each time. Only without a grid or a graph.
    pub successors: Option<unsafe extern "C" fn(user: *mut c_void, node: gw_node, steps: *mut gw_steps)>,
    /// Whether a path may enter `node`.
    pub is_valid: Option<unsafe extern "C" fn(user: *mut c_void, node: gw_node) -> bool>,
    /// Whether a path may end at `node`. With it, the search's `goal` is not used, even for the estimate.
    pub is_destination: Option<unsafe extern "C" fn(user: *mut c_void, node: gw_node) -> bool>,
    /// The final cost of a step that was priced at `listed`.
    pub step_cost: Option<unsafe extern "C" fn(user: *mut c_void, from: gw_node, to: gw_node, listed: f64) -> f64>,
    /// A guess at the cost from `node` to the nearest destination.
    pub estimate: Option<unsafe extern "C" fn(user: *mut c_void, node: gw_node) -> f64>,
}

impl gw_callbacks {
    pub(crate) fn steers(&self) -> bool {
        self.is_valid.is_some() || self.is_destination.is_some() || self.step_cost.is_some() || self.estimate.is_some()
    }
}

/// A search for a solver. Start from `gw_default_search`, and set one of `grid`, `graph` and `callbacks.successors`.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct gw_search {
    /// Where the path starts.
    pub start: gw_node,
    /// Where it ends.
    pub goal: gw_node,
    /// For `GW_DEPTH_LIMITED`.
    pub depth_limit: u32,
    /// For `GW_WEIGHTED_A_STAR`.
    pub weight_percent: u16,
    /// Who walks, on a grid.
    pub walker: gw_walker,
    /// Which search to run.
    pub algorithm: gw_algorithm,
    /// The map to search, tile by tile.
    pub grid: *const gw_grid,
    /// The graph to search.
    pub graph: *const gw_graph,
    /// Your own answers.
    pub callbacks: gw_callbacks,
}

impl gw_search {
    pub(crate) fn algorithm(&self) -> Result<Algorithm> {
        use Algorithm::*;
        let (limited, weighted) = (DepthLimited(self.depth_limit), WeightedAStar(self.weight_percent));
        let all =
            [DepthFirst, limited, IterativeDeepening, BreadthFirst, UniformCost, Greedy, AStar, weighted, IdaStar];
        choose(&all, self.algorithm)
    }

    /// The start and the goal, as nodes below `count`.
    fn ends(&self, count: u32) -> Result<(u32, u32)> {
        let goal = if self.callbacks.is_destination.is_some() { self.start } else { self.goal };
        if self.start.max(goal) < count.into() {
            Ok((self.start as u32, goal as u32))
        } else {
            Err(Error::UnknownNode.into())
        }
    }
}

/// A* from `start` to `goal`, with nothing to search yet. The depth limit is 50, and the weight 150%.
#[unsafe(no_mangle)]
pub extern "C" fn gw_default_search(start: gw_node, goal: gw_node) -> gw_search {
    let (grid, graph, user) = (ptr::null(), ptr::null(), ptr::null_mut());
    let callbacks =
        gw_callbacks { user, successors: None, is_valid: None, is_destination: None, step_cost: None, estimate: None };
    let (walker, algorithm) = (gw_default_walker(), GW_A_STAR);
    gw_search { start, goal, depth_limit: 50, weight_percent: 150, walker, algorithm, grid, graph, callbacks }
}

/// Lists one step, from within a `successors` callback. The search may run its other callbacks meanwhile.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_steps_add(steps: *mut gw_steps, to: gw_node, cost: f64) -> gw_status {
    answer(|| {
        check(steps)?;
        let steps = unsafe { &(*steps).0 };
        let visit = steps.take().ok_or(Refusal(GW_ERROR_BUSY))?;
        visit(to, cost);
        steps.set(Some(visit));
        Ok(())
    })
}

/// A grid or a graph, with numbered nodes.
pub(crate) enum Space<'a> {
    Tiles { map: Map<'a>, walker: Walker, goal: Tile },
    Graph { trip: Trip<'a, f64>, nodes: u32 },
}

impl<'a> Space<'a> {
    pub fn tiles(map: Map<'a>, search: &gw_search) -> Result<Self> {
        let ((start, goal), walker) = (search.ends(map.config().tiles() as u32)?, search.walker.into());
        map.check_walker(walker)?;
        if !map.covers(Rect::square(tile(map, start), walker.size.into())) {
            return Err(Error::OffMap.into());
        }
        Ok(Self::Tiles { map, walker, goal: tile(map, goal) })
    }

    pub fn graph(network: Network<'a, f64>, search: &gw_search) -> Result<Self> {
        let (start, goal) = search.ends(network.config().nodes)?;
        Ok(Self::Graph { trip: network.trip(start, goal)?, nodes: network.config().nodes })
    }

    pub fn nodes(&self) -> u32 {
        match *self {
            Self::Tiles { map, .. } => map.config().tiles() as u32,
            Self::Graph { nodes, .. } => nodes,
        }
    }
}

#[inline]
fn tile(map: Map<'_>, node: u32) -> Tile {
    TileNumbers { width: map.width() }.node(node as usize)
}

impl Problem for Space<'_> {
    type Node = u32;
    type Cost = f64;

    #[inline]
    fn is_destination(&self, node: u32) -> bool {
        match *self {
            Self::Tiles { map, walker, goal } => map.index(goal) == node as usize && map.fits(goal, walker),
            Self::Graph { trip, .. } => trip.is_destination(node),
        }
    }

    #[inline]
    fn successors(&self, node: u32, parent: Option<u32>, mut visit: impl FnMut(u32, f64)) {
        match *self {
            Self::Tiles { map, walker, .. } => {
                let from = tile(map, node);
                for direction in Direction::each(map.moves(from, walker)) {
                    visit(map.index(from.step(direction)) as u32, map.step_cost(from, direction, walker).into());
                }
            }
            Self::Graph { trip, .. } => trip.successors(node, parent, visit),
        }
    }

    #[inline]
    fn estimate(&self, node: u32) -> f64 {
        match *self {
            Self::Tiles { map, walker, goal } => map.estimate(tile(map, node), goal, walker) as f64,
            Self::Graph { trip, .. } => trip.estimate(node),
        }
    }

    fn version(&self) -> u64 {
        match *self {
            Self::Tiles { map, walker, goal } => {
                Steps::<_, u32>::new(map, walker, MoveTo::new(map, goal, walker)).version()
            }
            Self::Graph { trip, .. } => trip.version(),
        }
    }

    #[inline]
    fn prefetch(&self, next: u32, later: u32) {
        if let Self::Graph { trip, .. } = self {
            trip.prefetch(next, later);
        }
    }
}

/// The caller's own space. Whoever makes one vouches for the callbacks, as for a `Steered`.
pub(crate) struct States<'a>(pub &'a gw_search);

impl Problem for States<'_> {
    type Node = gw_node;
    type Cost = f64;

    fn is_destination(&self, node: gw_node) -> bool {
        node == self.0.goal
    }

    fn successors(&self, node: gw_node, _parent: Option<gw_node>, mut visit: impl FnMut(gw_node, f64)) {
        if let gw_callbacks { successors: Some(list), user, .. } = self.0.callbacks {
            unsafe { list(user, node, &mut gw_steps(Cell::new(Some(&mut visit)))) }
        }
    }
}

/// A problem, with the caller's answers in place of its own.
pub(crate) struct Steered<'a, P>(pub P, pub &'a gw_callbacks);

impl<P: Problem<Node: Into<gw_node>, Cost = f64>> Problem for Steered<'_, P> {
    type Node = P::Node;
    type Cost = f64;

    #[inline]
    fn is_valid(&self, node: P::Node) -> bool {
        self.1.is_valid.is_none_or(|ask| unsafe { ask(self.1.user, node.into()) })
    }

    #[inline]
    fn is_destination(&self, node: P::Node) -> bool {
        match self.1.is_destination {
            Some(ask) => unsafe { ask(self.1.user, node.into()) },
            None => self.0.is_destination(node),
        }
    }

    #[inline]
    fn successors(&self, node: P::Node, parent: Option<P::Node>, visit: impl FnMut(P::Node, f64)) {
        self.0.successors(node, parent, visit);
    }

    #[inline]
    fn step_cost(&self, from: P::Node, to: P::Node, listed: f64) -> f64 {
        self.1.step_cost.map_or(listed, |ask| unsafe { ask(self.1.user, from.into(), to.into(), listed) })
    }

    #[inline]
    fn estimate(&self, node: P::Node) -> f64 {
        match (self.1.estimate, self.1.is_destination) {
            (Some(ask), _) => unsafe { ask(self.1.user, node.into()) },
            (None, Some(_)) => 0.0,
            (None, None) => self.0.estimate(node),
        }
    }

    fn version(&self) -> u64 {
        self.0.version()
    }

    #[inline]
    fn prefetch(&self, next: P::Node, later: P::Node) {
        self.0.prefetch(next, later);
    }
}
