//! Problems made of closures.

use core::marker::PhantomData;

use super::{Cost, Problem};

/// A [`Problem`] from two closures: each node's successors with their costs, and whether a path may end at it.
/// [`guided_by`](Problem::guided_by) adds an estimate. Steps straight back to the node before are skipped.
///
/// ```
/// use giveway::search::{Algorithm, FixedSolver, Problem, problem};
///
/// let jumps = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
/// let knight = problem(|(x, y): (i32, i32)| jumps.map(|(dx, dy)| ((x + dx, y + dy), 1)), |at| at == (4, 6))
///     .guided_by(|(x, y)| (x.abs_diff(4) + y.abs_diff(6)) / 3);
/// assert_eq!(FixedSolver::<_, _, 200>::new().solve(Algorithm::AStar, &knight, (1, 1))?.cost, 4);
/// # Ok::<(), giveway::search::Status>(())
/// ```
pub const fn problem<N, C, I, S, D>(successors: S, is_destination: D) -> Closures<N, S, D>
where
    S: Fn(N) -> I,
    I: IntoIterator<Item = (N, C)>,
    D: Fn(N) -> bool,
{
    Closures { successors, is_destination, node: PhantomData }
}

/// What [`problem`] returns.
#[derive(Clone, Copy, Debug)]
pub struct Closures<N, S, D> {
    successors: S,
    is_destination: D,
    node: PhantomData<N>,
}

impl<N: Copy + PartialEq, C: Cost, I, S, D> Problem for Closures<N, S, D>
where
    S: Fn(N) -> I,
    I: IntoIterator<Item = (N, C)>,
    D: Fn(N) -> bool,
{
    type Node = N;
    type Cost = C;

    #[inline]
    fn is_destination(&self, node: N) -> bool {
        (self.is_destination)(node)
    }

    #[inline]
    fn successors(&self, node: N, parent: Option<N>, mut visit: impl FnMut(N, C)) {
        for (next, cost) in (self.successors)(node) {
            // Going straight back never helps, but a bad cost must still be reported.
            if Some(next) != parent || !cost.is_valid() {
                visit(next, cost);
            }
        }
    }
}

/// What [`Problem::guided_by`] returns.
#[derive(Clone, Copy, Debug)]
pub struct Guided<P, E> {
    pub(super) problem: P,
    pub(super) estimate: E,
}

impl<P: Problem, E: Fn(P::Node) -> P::Cost> Problem for Guided<P, E> {
    type Node = P::Node;
    type Cost = P::Cost;

    #[inline]
    fn is_valid(&self, node: P::Node) -> bool {
        self.problem.is_valid(node)
    }

    #[inline]
    fn is_destination(&self, node: P::Node) -> bool {
        self.problem.is_destination(node)
    }

    #[inline]
    fn successors(&self, node: P::Node, parent: Option<P::Node>, visit: impl FnMut(P::Node, P::Cost)) {
        self.problem.successors(node, parent, visit);
    }

    #[inline]
    fn step_cost(&self, from: P::Node, to: P::Node, listed: P::Cost) -> P::Cost {
        self.problem.step_cost(from, to, listed)
    }

    #[inline]
    fn estimate(&self, node: P::Node) -> P::Cost {
        (self.estimate)(node)
    }

    #[inline]
    fn version(&self) -> u64 {
        self.problem.version()
    }

    #[inline]
    fn expansion_work(&self) -> u32 {
        self.problem.expansion_work()
    }

    #[inline]
    fn prefetch(&self, next: P::Node, later: P::Node) {
        self.problem.prefetch(next, later);
    }
}
