//! Every classic search, on a grid, a graph or the caller's own space.

use core::ffi::c_void;

use giveway::Error;
use giveway::memory::{Carver, CarverMut, total};
use giveway::search::{
    AStar, Descent, DescentState, Frontier, Hashed, Marks, Memory, Numbered, Search, SearchState, Solver, SolverState,
    Unmarked,
};

use crate::object::{Block, Object, hold, init, lock, size, write};
use crate::pointer::{List, Output, input};
use crate::problem::{Space, States, Steered, gw_node, gw_search};
use crate::status::{GW_ERROR_NULL, GW_OK, Refusal, Result, answer, gw_status};
use crate::tile::GW_UNLIMITED;

/// The fixed settings of a solver. Start from `gw_default_solver_def`.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct gw_solver_def {
    /// The most tiles of a grid or nodes of a graph, or the most states of your own that a search may reach.
    pub nodes: u32,
}

/// The scratch memory of one search at a time, by any algorithm.
pub struct gw_solver {
    state: SolverState,
    nodes: u32,
    /// Whether the latest search was of the caller's own states.
    hashed: bool,
    block: Block,
}

impl Object for gw_solver {
    type Def = gw_solver_def;
    const TAG: [u8; 4] = *b"solv";

    fn words(&gw_solver_def { nodes }: &gw_solver_def) -> Result<usize> {
        if nodes == 0 || nodes > i32::MAX as u32 {
            return Err(Error::BadConfig.into());
        }
        let hashed = total(&[nodes as usize, Hashed::<gw_node, f64>::search_words(nodes as usize)]);
        Ok(hashed.max(Numbered::<f64, ()>::words(nodes)))
    }

    fn build(def: &gw_solver_def, block: Block) -> Result<Self> {
        Ok(Self { state: SolverState::new(), nodes: def.nodes, hashed: false, block })
    }
}

/// A solver's block as a path of states, then a hash table of them.
struct StateTable<'a> {
    capacity: usize,
    block: &'a mut [u64],
}

impl Memory for StateTable<'_> {
    type Node = gw_node;
    type Cost = f64;
    type Store<'a>
        = Hashed<'a, gw_node, f64>
    where
        Self: 'a;

    fn search<'a>(
        &'a mut self,
        state: &'a mut SearchState,
    ) -> (Search<'a, Self::Store<'a>, AStar, impl Frontier<Self::Store<'a>>>, &'a mut [gw_node]) {
        let mut block = CarverMut::new(self.block);
        let path = block.take(self.capacity);
        (Search::<Hashed<gw_node, f64>>::hashed(state, block.rest(), self.capacity), path)
    }

    fn descent<'a>(&'a mut self, state: &'a mut DescentState) -> Descent<'a, gw_node, f64, impl Marks<gw_node>> {
        let (mut block, capacity) = (CarverMut::new(self.block), self.capacity);
        Descent::new(state, block.take(capacity), block.take(capacity), block.take(capacity), Unmarked)
    }

    fn path(&self) -> &[gw_node] {
        Carver::new(self.block).take(self.capacity)
    }
}

/// Evaluates `$body` with the core's solver, in whichever of its two layouts is in use, and maybe with a problem for
/// it.
macro_rules! attached {
    ($this:expr, |$solver:ident $(, $problem:ident = ($numbered:expr, $hashed:expr))?| $body:expr) => {{
        let this: &mut gw_solver = $this;
        if this.hashed {
            let memory = StateTable { capacity: this.nodes as usize, block: this.block };
            let $solver = &mut Solver::attach(this.state, memory);
            $(let $problem = &$hashed;)?
            let result = $body;
            this.state = $solver.state();
            result
        } else {
            let $solver = &mut Solver::attach(this.state, Numbered::<f64, _>::new(this.nodes, &mut *this.block)?);
            $(let $problem = &$numbered;)?
            let result = $body;
            this.state = $solver.state();
            result
        }
    }};
}

/// How far a solver has got.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct gw_progress {
    /// The cost of the path that was found, or zero.
    pub cost: f64,
    /// How many nodes it has expanded.
    pub expansions: u64,
    /// How much budget it has used.
    pub work: u64,
}

/// A node that is waiting to be expanded.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct gw_node_cost {
    /// The node.
    pub node: gw_node,
    /// The cost of the way to it.
    pub cost: f64,
}

/// What to do with a search's problem.
enum Task<'a> {
    Begin,
    Resume(u64),
    Frontier { in_order: bool, list: &'a mut List<gw_node_cost> },
}

unsafe fn perform(solver: *mut gw_solver, search: *const gw_search, task: Task<'_>) -> Result<gw_status> {
    let (search, this) = unsafe { (&input(search)?, &mut *lock(solver)?) };
    let has_callbacks = search.callbacks.steers();
    match (!search.grid.is_null(), !search.graph.is_null(), search.callbacks.successors.is_some()) {
        (true, false, false) => {
            let grid = unsafe { hold(search.grid, has_callbacks) }?;
            perform_on(this, search, Some(Space::tiles(grid.0.map(), search)?), task)
        }
        (false, true, false) => {
            let graph = unsafe { hold(search.graph, has_callbacks) }?;
            perform_on(this, search, Some(Space::graph(graph.0.network(), search)?), task)
        }
        (false, false, true) => perform_on(this, search, None, task),
        (false, false, false) => Err(Refusal(GW_ERROR_NULL)),
        _ => Err(Error::BadConfig.into()),
    }
}

/// Without a space, the problem is the caller's own.
fn perform_on(this: &mut gw_solver, search: &gw_search, space: Option<Space<'_>>, task: Task<'_>) -> Result<gw_status> {
    let (callbacks, algorithm) = (&search.callbacks, search.algorithm()?);
    let changes_layout = this.hashed != space.is_none();
    if space.as_ref().map_or(0, Space::nodes) > this.nodes || changes_layout && !matches!(task, Task::Begin) {
        return Err(Error::WrongMap.into());
    }
    if changes_layout {
        (this.state, this.hashed) = (SolverState::new(), space.is_none());
    }

    Ok(attached!(
        this,
        |solver, problem = (Steered(space.ok_or(Error::WrongMap)?, callbacks), Steered(States(search), callbacks))| {
            match task {
                Task::Begin => {
                    solver.begin(algorithm, problem, search.start as _);
                    GW_OK
                }
                Task::Resume(budget) => answer(|| Ok(solver.resume(problem, budget))),
                Task::Frontier { in_order, list } => {
                    let visit = |node, cost| list.push(gw_node_cost { node: widen(node), cost });
                    if in_order { solver.frontier_in_order(problem, visit) } else { solver.frontier(problem, visit) }
                    GW_OK
                }
            }
        }
    ))
}

fn widen(node: impl Into<gw_node>) -> gw_node {
    node.into()
}

/// A solver for so many nodes.
#[unsafe(no_mangle)]
pub extern "C" fn gw_default_solver_def(nodes: u32) -> gw_solver_def {
    gw_solver_def { nodes }
}

/// The bytes that `gw_solver_init` needs for `def`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_solver_size(def: *const gw_solver_def, bytes: *mut usize) -> gw_status {
    unsafe { size::<gw_solver>(def, bytes) }
}

/// Makes a solver in `memory`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_solver_init(
    def: *const gw_solver_def,
    memory: *mut c_void,
    bytes: usize,
    solver: *mut *mut gw_solver,
) -> gw_status {
    unsafe { init(def, memory, bytes, solver) }
}

/// Runs `search` to its end. The depth-first family can take very long, so prefer slices for those.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_solver_solve(solver: *mut gw_solver, search: *const gw_search) -> gw_status {
    answer(|| unsafe {
        let search = &input(search)?;
        perform(solver, search, Task::Begin)?;
        perform(solver, search, Task::Resume(GW_UNLIMITED))
    })
}

/// Drops any earlier search and sets up a new one, for `gw_solver_resume`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_solver_begin(solver: *mut gw_solver, search: *const gw_search) -> gw_status {
    answer(|| unsafe { perform(solver, search, Task::Begin) })
}

/// Carries on with the same `search` for `budget` expansions, and gives `GW_IN_PROGRESS` if there is more.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_solver_resume(solver: *mut gw_solver, search: *const gw_search, budget: u64) -> gw_status {
    answer(|| unsafe { perform(solver, search, Task::Resume(budget)) })
}

/// The path's cost and the effort so far.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_solver_progress(solver: *mut gw_solver, progress: *mut gw_progress) -> gw_status {
    answer(|| unsafe {
        Output::new(progress)?.set(attached!(write(solver)?, |solver| gw_progress {
            cost: solver.cost().unwrap_or(0.0),
            expansions: solver.expansions(),
            work: solver.work()
        }));
        Ok(())
    })
}

/// Lists the path that was found, from the start to the destination.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_solver_path(
    solver: *mut gw_solver,
    nodes: *mut gw_node,
    capacity: usize,
    count: *mut usize,
) -> gw_status {
    answer(|| unsafe {
        let list = List::new(nodes, capacity, count)?;
        Ok(attached!(write(solver)?, |solver| list.fill(solver.path().iter().copied())))
    })
}

/// Lists the nodes that have been expanded. The depth-first family remembers only the path that it is on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_solver_explored(
    solver: *mut gw_solver,
    nodes: *mut gw_node,
    capacity: usize,
    count: *mut usize,
) -> gw_status {
    answer(|| unsafe {
        let mut list = List::new(nodes, capacity, count)?;
        attached!(write(solver)?, |solver| solver.explored(|node| list.push(widen(node))));
        Ok(list.finish())
    })
}

/// Lists the nodes of `search` that are waiting, some maybe twice. With `in_order` the best is first and a best-first
/// search lists each once, in time that goes with the square of their number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_solver_frontier(
    solver: *mut gw_solver,
    search: *const gw_search,
    in_order: bool,
    nodes: *mut gw_node_cost,
    capacity: usize,
    count: *mut usize,
) -> gw_status {
    answer(|| unsafe {
        let mut list = List::new(nodes, capacity, count)?;
        perform(solver, search, Task::Frontier { in_order, list: &mut list })?;
        Ok(list.finish())
    })
}
