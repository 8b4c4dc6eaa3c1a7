//! Every search over any [`Problem`], in fixed memory, whole or a slice at a time.
//!
//! Start with a [`Solver`], which owns its memory and runs any [`Algorithm`], and with [`problem()`], which makes a
//! problem of closures. The rest is the parts that they are built from. The depth-first family is a [`Descent`].
//!
//! The best-first family is one loop, [`Search::resume`]. An [`Order`] says which node it takes next, and a [`Store`]
//! remembers the nodes it has reached:
//!
//! | Store | Nodes | Memory |
//! | --- | --- | --- |
//! | [`Hashed`] | anything hashable | grows with the effort allowed, not with the problem |
//! | [`Dense`] | numbered from zero | as `Hashed`, but one index for every node of the problem instead of hashing |
//! | [`Compact`] | numbered, with few neighbours | a few bits for every node; costs only in the frontier |
//!
//! No store needs its memory cleared beforehand.
//!
//! ```
//! use giveway::search::{Hashed, Problem, Search, SearchState, Status};
//!
//! /// Reach 37 by adding one or doubling.
//! struct Reach37;
//!
//! impl Problem for Reach37 {
//!     type Node = u32;
//!     type Cost = u32;
//!
//!     fn is_destination(&self, node: u32) -> bool {
//!         node == 37
//!     }
//!
//!     fn successors(&self, node: u32, _parent: Option<u32>, mut visit: impl FnMut(u32, u32)) {
//!         visit(node + 1, 1);
//!         visit(node * 2, 1);
//!     }
//! }
//!
//! let mut block = [0; Hashed::<u32, u32>::search_words(200)];
//! let mut state = SearchState::new();
//! let mut search = Search::<Hashed<u32, u32>>::hashed(&mut state, &mut block, 200);
//! assert_eq!(search.run(&Reach37, 1), Status::Found);
//! assert_eq!(search.cost(), Some(7));
//! assert!(search.path_back().eq([37, 36, 18, 9, 8, 4, 2, 1]));
//! ```

#![deny(clippy::indexing_slicing, clippy::unwrap_used, clippy::expect_used, clippy::panic, clippy::unreachable)]

mod algorithm;
mod buckets;
mod calendar;
mod check;
mod closures;
mod compact;
mod cost;
mod descent;
mod direct;
mod engine;
mod frontier;
mod locate;
mod order;
mod problem;
mod room;
mod solver;
mod store;
mod table;

pub use algorithm::Algorithm;
pub(crate) use buckets::Buckets;
pub use check::Verdict;
pub use closures::{Closures, Guided, problem};
pub use compact::{Compact, Lattice};
pub use cost::{Cost, Unsigned, euclidean};
pub use descent::{Descent, DescentState, Horizon, Marked, Marks, Unmarked};
pub use engine::{Search, SearchState, Status};
pub use frontier::{Entry, Frontier, Stacked, frontier_len};
pub use locate::{ByHash, ByNumber, Locator, Numbering};
pub(crate) use order::Eager;
pub use order::{AStar, BreadthFirst, Greedy, Order, Revisit, UniformCost, WeightedAStar};
pub use problem::{Passage, Problem};
pub use room::{Collected, DenseSolver, Fixed, FixedSolver, HeapSolver, Memory, Numbered};
pub use solver::{Solution, Solver, SolverState};
pub use store::{Full, Reached, Store};
pub use table::{Dense, Hashed, Table};
