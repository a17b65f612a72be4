//! The pipeline: reduce, eliminate, search the solutions, verify.

pub(crate) mod bfs;
mod outcome;
pub(crate) mod system;
pub(crate) mod verify;

use std::borrow::Cow;
use std::fmt;
use std::ops::ControlFlow;
use std::time::Duration;

pub(crate) use outcome::Dimensions;
pub use outcome::{Certificate, Outcome, Solution};
use smallvec::SmallVec;

use crate::error::{Error, Result};
use crate::gf2::Bits;
use crate::puzzle::{Puzzle, Rule, Shape, Target};
use crate::reduce::Attempt;
use crate::search::{Callback, Lightest, Monitor, Progress, Start};
use crate::simd::{Isa, vectorized};
use crate::solve::bfs::Bfs;
use crate::solve::system::System;

pub(crate) const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(10);

/// How a [`Solver`] finds its answers. All give the same count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// Reduce the system to a small core, as suits the rule, and eliminate that.
    #[default]
    Auto,
    /// Eliminate the full matrix of cells by presses: up to 65,536 cells.
    Dense,
    /// Search the states breadth first: up to 25 cells.
    Bfs,
}

/// Solves a puzzle with a default [`Solver`].
///
/// # Errors
/// As for [`Solver::solve`].
pub fn solve(puzzle: &Puzzle) -> Result<Outcome> {
    Solver::new().solve(puzzle)
}

/// Solves puzzles. Successive puzzles with the same rule, size and holes share one elimination.
///
/// ```
/// use std::{ops::ControlFlow, time::Duration};
/// use crossflip::{Board, Puzzle, Rule, Solver};
///
/// let puzzle = Puzzle::new(Board::all_on("19".parse()?), Rule::lights_out())?;
/// let mut solver = Solver::new().time_limit(Some(Duration::from_secs(60)));
/// let outcome = solver.solve_watching(&puzzle, |progress| {
///     eprintln!("between {} and {}", progress.lower_bound, progress.count);
///     ControlFlow::Continue(())
/// })?;
/// assert_eq!(outcome.count(), Some(141));
/// # Ok::<(), crossflip::Error>(())
/// ```
pub struct Solver {
    method: Method,
    time_limit: Option<Duration>,
    prepared: Option<(System, Option<Bfs>)>,
}

impl Solver {
    /// A solver with [`Method::Auto`] and a time limit of ten seconds.
    pub fn new() -> Self {
        Self { method: Method::Auto, time_limit: Some(DEFAULT_TIME_LIMIT), prepared: None }
    }

    /// Sets the method.
    #[must_use]
    pub fn method(self, method: Method) -> Self {
        Self { method, prepared: None, ..self }
    }

    /// Sets how long each puzzle's search may take, or lifts the limit. Elimination is not counted.
    #[must_use]
    pub fn time_limit(self, time_limit: Option<Duration>) -> Self {
        Self { time_limit, ..self }
    }

    /// Finds the fewest presses, or proves that none will do. If time runs out, the solution is valid
    /// but not [optimal](Solution::is_optimal). An optimal solution is the same on every run.
    ///
    /// Before the search, row-column costs time linear in the cells, a stencil the cells times the
    /// short side, and a wiring one elimination of its matrix. The search is exponential at worst.
    ///
    /// # Errors
    /// [`Error::Limit`] if the puzzle is too large for the method.
    pub fn solve(&mut self, puzzle: &Puzzle) -> Result<Outcome> {
        self.solve_watching(puzzle, |_| ControlFlow::Continue(()))
    }

    /// Like [`Solver::solve`], calling `watch` about once a millisecond during a search, from any of
    /// its threads. Breaking ends the search with the best solution so far.
    ///
    /// # Errors
    /// As for [`Solver::solve`].
    pub fn solve_watching(
        &mut self,
        puzzle: &Puzzle,
        mut watch: impl FnMut(&Progress) -> ControlFlow<()> + Send,
    ) -> Result<Outcome> {
        self.run(puzzle, &mut watch)
    }

    fn run<'a>(&mut self, puzzle: &Puzzle, watch: &'a mut Callback<'a>) -> Result<Outcome> {
        let (rule, shape, time_limit) = (puzzle.rule(), puzzle.shape(), self.time_limit);
        let (system, bfs) = self.prepare(rule, shape)?;
        let changes = puzzle.changes();
        let attempts: SmallVec<[Attempt; 2]> = changes.iter().map(|change| system.attempt(change)).collect();

        if attempts.iter().all(|attempt| !attempt.syndrome.is_zero()) {
            let cells = refute(system, &attempts);
            changes.iter().try_for_each(|change| system.verifier.certificate(&cells, change))?;
            return Ok(Outcome::Unsolvable(Certificate {
                cells,
                size: shape.size,
                dimensions: system.dimensions,
            }));
        }
        let Lightest { goal, presses, lower_bound } = match bfs {
            Some(bfs) => search_states(bfs, &changes)?,
            None => search_solutions(system, attempts, &changes, time_limit, watch),
        };
        system.verifier.presses(&presses, &changes[goal])?;
        Ok(Outcome::Solved(Solution {
            count: vectorized!(Isa::best(), presses.weight()),
            lower_bound,
            layout: rule.press_layout(shape),
            presses,
            ends_all_on: goal == 1 || *puzzle.target() == Target::On,
            dimensions: system.dimensions,
        }))
    }

    /// The factored system that puzzles of this rule and shape will use.
    pub(crate) fn system(&mut self, rule: &Rule, shape: &Shape) -> Result<&System> {
        Ok(&self.prepare(rule, shape)?.0)
    }

    fn prepare(&mut self, rule: &Rule, shape: &Shape) -> Result<&mut (System, Option<Bfs>)> {
        self.prepared.take_if(|(system, _)| system.shape != *shape || system.rule != *rule);
        Ok(match &mut self.prepared {
            Some(prepared) => prepared,
            vacant => {
                let bfs = (self.method == Method::Bfs).then(|| Bfs::new(rule, shape)).transpose()?;
                let build = if self.method == Method::Dense { System::unreduced } else { System::reduced };
                vacant.insert((build(rule, shape)?, bfs))
            }
        })
    }
}

/// One certificate against every goal. If no condition fails them all, the sum of one that fails
/// each does, since each of those passes the other goal.
fn refute(system: &mut System, attempts: &[Attempt]) -> Bits {
    let fails_all = |&condition: &usize| attempts.iter().all(|attempt| attempt.syndrome.get(condition));
    if let Some(condition) = attempts[0].syndrome.ones().find(fails_all) {
        return system.certificate(condition);
    }
    let mut cells = Bits::zeros(system.shape.size.area());
    attempts
        .iter()
        .filter_map(|attempt| attempt.syndrome.ones().next())
        .for_each(|first| cells ^= &system.certificate(first));
    cells
}

fn search_solutions<'a>(
    system: &System,
    mut attempts: SmallVec<[Attempt; 2]>,
    changes: &[Cow<Bits>],
    time_limit: Option<Duration>,
    watch: &'a mut Callback<'a>,
) -> Lightest {
    if let [only] = &mut attempts[..]
        && system.space().settle(&mut only.presses)
    {
        return Lightest::proven(0, std::mem::take(&mut only.presses));
    }
    let start = |(goal, attempt): (usize, Attempt)| {
        // Each press changes only so many cells.
        let floor = changes[goal].weight().div_ceil(system.most_toggled);
        attempt.syndrome.is_zero().then_some(Start { goal, presses: attempt.presses, floor })
    };
    system
        .space()
        .lightest(attempts.into_iter().enumerate().filter_map(start), &Monitor::new(time_limit, watch))
}

fn search_states(bfs: &mut Bfs, changes: &[Cow<Bits>]) -> Result<Lightest> {
    let found = changes
        .iter()
        .enumerate()
        .filter_map(|(goal, change)| Some(Lightest::proven(goal, bfs.shortest(change)?)));
    let shortest = found.min_by_key(|lightest| lightest.lower_bound);
    shortest.ok_or(Error::Unverified("breadth-first search cannot reach a board that elimination solves"))
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("method", &self.method)
            .field("time_limit", &self.time_limit)
            .finish_non_exhaustive()
    }
}
