//! Solving puzzles: a [`Solver`] holds the settings, and a [`Pipeline`] does the work.

pub(crate) mod bfs;
mod checks;
mod closest;
mod outcome;
mod pipeline;
mod verify;

use std::ops::ControlFlow;
use std::time::Duration;

pub use outcome::{Certificate, Outcome, Solution, Status};
pub(crate) use outcome::{Provenance, Shortfall};
pub(crate) use pipeline::Pipeline;

use crate::error::Result;
use crate::puzzle::Puzzle;
use crate::reduce::System;
use crate::search::Progress;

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

/// Solves puzzles. Successive puzzles with the same rule, size, holes and terms share one elimination.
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
#[derive(Debug)]
pub struct Solver {
    method: Method,
    time_limit: Option<Duration>,
    /// That of the last puzzle.
    pipeline: Option<Pipeline>,
}

impl Solver {
    /// A solver with [`Method::Auto`] and a time limit of ten seconds.
    pub fn new() -> Self {
        Self { method: Method::Auto, time_limit: Some(DEFAULT_TIME_LIMIT), pipeline: None }
    }

    /// Sets the method.
    #[must_use]
    pub fn method(self, method: Method) -> Self {
        Self { method, pipeline: None, ..self }
    }

    /// Sets how long each puzzle's search may take, or lifts the limit. Elimination is not counted.
    #[must_use]
    pub fn time_limit(self, time_limit: Option<Duration>) -> Self {
        Self { time_limit, ..self }
    }

    /// Refuses at once, and in no memory, a puzzle whose size alone rules out this solver's method.
    ///
    /// # Errors
    /// As for [`Solver::solve`].
    pub fn check(&self, puzzle: &Puzzle) -> Result<()> {
        if self.method != Method::Bfs {
            return System::check_puzzle_size(puzzle, self.method == Method::Auto);
        }
        puzzle.check_plain("breadth-first search is only a check on plain puzzles, and cannot take")?;
        bfs::Bfs::check_size(puzzle.rule(), puzzle.shape())
    }

    /// Finds the fewest presses, or proves that none will do. If time runs out, the solution is valid
    /// but not [optimal](Solution::is_optimal). An optimal solution is the same on every run.
    ///
    /// Before the search, row-column and plain Lights Out cost time about linear in the cells, another stencil
    /// the cells times the short side, and a wiring at most one elimination of its matrix. The search is
    /// exponential at worst.
    ///
    /// # Errors
    /// [`Error::Limit`](crate::Error::Limit) if the puzzle is too large for the method.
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
        let time_limit = self.time_limit;
        self.pipeline_for(puzzle)?.solve(puzzle, time_limit, &mut watch)
    }

    pub(crate) fn time_allowed(&self) -> Option<Duration> {
        self.time_limit
    }

    fn pipeline_for(&mut self, puzzle: &Puzzle) -> Result<&mut Pipeline> {
        self.pipeline.take_if(|pipeline| !pipeline.system().serves(puzzle));
        if self.pipeline.is_none() {
            self.check(puzzle)?;
        }
        Ok(match &mut self.pipeline {
            Some(pipeline) => pipeline,
            vacant => vacant.insert(match self.method {
                Method::Bfs => Pipeline::breadth_first(puzzle)?,
                method => Pipeline::new(System::of(puzzle, method == Method::Auto)?),
            }),
        })
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}
