//! Finding the faults of an estimate.

use super::{Cost, Memory, Order, Problem, Revisit, Solver, Status, Unsigned};

/// What [`Solver::check_estimate`] found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Verdict<N, C> {
    /// The estimate is never too high, and never falls by more than a step costs.
    Consistent,
    /// The estimate is never too high, so A* finds a cheapest path, but it may expand a node more than once.
    Inconsistent {
        /// Where the first such step starts.
        from: N,
        /// Where it ends.
        to: N,
        /// What it costs.
        step: C,
        /// The estimates at its start and its end.
        estimates: [C; 2],
    },
    /// The estimate is too high somewhere, so A* may miss the cheapest path.
    Inadmissible {
        /// One such node.
        node: N,
        /// The estimate there.
        estimate: C,
        /// What the cheapest path from it really costs.
        cost: C,
    },
}

/// Uniform cost, giving up at a cost with these bits.
struct CheaperThan(u64);

impl Order for CheaperThan {
    fn revisit(&self) -> Revisit {
        Revisit::Always
    }

    fn rank<C: Cost>(&self, cost: C, _estimate: C, _serial: u64) -> Option<C::Bits> {
        Some(cost.to_bits()).filter(|bits| bits.widen() < self.0)
    }

    fn is_informed(&self) -> bool {
        false
    }
}

impl<N: Copy, C: Cost, M: Memory<Node = N, Cost = C>> Solver<M> {
    /// Checks the estimate of a finite problem at each of `nodes`, which should be all of them. Faults up to `tolerance`
    /// are overlooked: give zero for integers, and a little for the rounding of floats. Drops any earlier search.
    ///
    /// It looks at each step once, and searches only from nodes with an inconsistent step.
    ///
    /// ```
    /// use giveway::search::{FixedSolver, Problem, Verdict, problem};
    ///
    /// let line = problem(|n: u8| (n < 3).then(|| (n + 1, 10)), |n| n == 3).guided_by(|n| [30, 25, 10, 0][n as usize]);
    /// let verdict = FixedSolver::<_, _, 8>::new().check_estimate(&line, 0..=3, 0)?;
    /// assert_eq!(verdict, Verdict::Inadmissible { node: 1, estimate: 25, cost: 20 });
    /// # Ok::<(), giveway::search::Status>(())
    /// ```
    ///
    /// # Errors
    /// [`Status::InvalidCost`] or [`Status::OutOfRoom`].
    pub fn check_estimate(
        &mut self,
        problem: &impl Problem<Node = N, Cost = C>,
        nodes: impl IntoIterator<Item = N>,
        tolerance: C,
    ) -> Result<Verdict<N, C>, Status> {
        self.forget();
        let exceeds = |estimate: C, cost: C| cost.plus(tolerance).is_some_and(|allowed| estimate > allowed);
        let mut verdict = Verdict::Consistent;
        for from in nodes.into_iter().filter(|&node| problem.is_valid(node)) {
            let estimate = problem.estimate(from);
            let (mut valid, mut fault) = (estimate.is_valid() && tolerance.is_valid(), None);
            problem.successors(from, None, |to, listed| {
                if problem.is_valid(to) {
                    let (step, beyond) = (problem.step_cost(from, to, listed), problem.estimate(to));
                    valid &= step.is_valid() && beyond.is_valid();
                    if step.plus(beyond).is_some_and(|cost| exceeds(estimate, cost)) {
                        fault.get_or_insert(Verdict::Inconsistent { from, to, step, estimates: [estimate, beyond] });
                    }
                }
            });
            if !valid {
                return Err(Status::InvalidCost);
            }
            // Along a cheapest path, the last node whose estimate is too high is the destination or has a faulty step.
            if fault.is_some() || problem.is_destination(from) {
                if let Some(cost) = self.cost_below(problem, from, estimate)?.filter(|&cost| exceeds(estimate, cost)) {
                    return Ok(Verdict::Inadmissible { node: from, estimate, cost });
                }
                if let (Verdict::Consistent, Some(fault)) = (verdict, fault) {
                    verdict = fault;
                }
            }
        }
        Ok(verdict)
    }

    /// The cost of the cheapest path from `start`, if it is below `limit`.
    fn cost_below(
        &mut self,
        problem: &impl Problem<Node = N, Cost = C>,
        start: N,
        limit: C,
    ) -> Result<Option<C>, Status> {
        self.memory.prepare(start);
        self.lend(|memory, state| {
            let mut search = memory.search(state).0.ordered(CheaperThan(limit.to_bits().widen()));
            match search.run(problem, start) {
                Status::Found | Status::Unreachable | Status::Overflow => Ok(search.cost()),
                status => Err(status),
            }
        })
    }
}
