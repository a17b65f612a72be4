//! From an eliminated system to a checked outcome: solve Ax = b, find the lightest solution, verify.

use std::borrow::Cow;
use std::time::Duration;

use smallvec::SmallVec;

use super::bfs::Bfs;
use super::verify::Verifier;
use super::{Certificate, Outcome, Solution};
use crate::error::{Error, Result};
use crate::gf2::Bits;
use crate::puzzle::{Puzzle, Rule, Shape, Target};
use crate::reduce::{Attempt, System, Tabulated};
use crate::search::{Callback, Coset, Lightest, Monitor, NullSpace};

/// Tables cost an attempt for each of up to 64 cells, so they pay once that many boards have come.
const BOARDS_BEFORE_TABLES: usize = 64;

/// For each goal of a puzzle, what the system makes of it.
type Attempts = SmallVec<[Attempt; 2]>;

/// Solves any number of puzzles of one rule and shape.
pub(crate) struct Pipeline {
    system: System,
    /// Made when the first solvable board needs it.
    null_space: Option<NullSpace>,
    /// If present, it finds the fewest presses in place of the search of the null space.
    bfs: Option<Bfs>,
    boards: usize,
    tabulated: Tabulated,
    verifier: Verifier,
}

impl Pipeline {
    pub fn new(system: System) -> Self {
        let (tabulated, verifier) = Default::default();
        Self { system, null_space: None, bfs: None, boards: 0, tabulated, verifier }
    }

    pub(super) fn breadth_first(rule: &Rule, shape: &Shape) -> Result<Self> {
        Ok(Self { bfs: Some(Bfs::new(rule, shape)?), ..Self::new(System::new(rule, shape)?) })
    }

    pub fn system(&self) -> &System {
        &self.system
    }

    /// The puzzle must have the system's rule and shape.
    pub fn solve<'a>(
        &mut self,
        puzzle: &Puzzle,
        time_limit: Option<Duration>,
        watch: &'a mut Callback<'a>,
    ) -> Result<Outcome> {
        self.solve_under(puzzle, || Monitor::new(time_limit, watch))
    }

    /// The same under any monitor, which is made only if there is a search to watch.
    pub fn solve_under<'a>(
        &mut self,
        puzzle: &Puzzle,
        monitor: impl FnOnce() -> Monitor<'a>,
    ) -> Result<Outcome> {
        let (rule, shape, dimensions) = (puzzle.rule(), puzzle.shape(), self.system.dimensions());
        self.boards = self.boards.saturating_add(1);
        if self.boards == BOARDS_BEFORE_TABLES {
            self.tabulated.tabulate(&self.system);
            self.verifier.list_presses(rule, shape);
        }

        // Linear algebra gives each goal one solution, or a syndrome that shows there is none.
        let changes = puzzle.changes();
        let attempts: Attempts =
            changes.iter().map(|change| self.tabulated.attempt(&self.system, change)).collect();
        if attempts.iter().all(|attempt| !attempt.syndrome.is_zero()) {
            let cells = self.refute(&attempts);
            changes.iter().try_for_each(|change| self.verifier.certificate(rule, shape, &cells, change))?;
            return Ok(Outcome::Unsolvable(Certificate { cells, size: shape.size, dimensions }));
        }

        // The other solutions differ from that one by the null space. Find the lightest, and check it.
        let lightest = match &mut self.bfs {
            Some(bfs) => search_states(bfs, &changes)?,
            None => self.search_cosets(attempts, &changes, monitor)?,
        };
        self.verifier.presses(rule, shape, &lightest.presses, &changes[lightest.goal])?;
        Ok(Outcome::Solved(self.solution(puzzle, lightest)))
    }

    /// Any presses as a solution, if they reach one of the goals.
    pub fn checked(&self, puzzle: &Puzzle, presses: Bits, lower_bound: usize) -> Result<Solution> {
        let changes = puzzle.changes();
        let reaches = |goal: usize| {
            self.verifier.presses(puzzle.rule(), puzzle.shape(), &presses, &changes[goal]).map(|()| goal)
        };
        let goal = reaches(0).or_else(|_| reaches(changes.len() - 1))?;
        Ok(self.solution(puzzle, Lightest { goal, weight: presses.weight(), presses, lower_bound }))
    }

    #[inline]
    fn solution(
        &self,
        puzzle: &Puzzle,
        Lightest { goal, presses, weight, lower_bound }: Lightest,
    ) -> Solution {
        Solution {
            count: weight,
            lower_bound,
            layout: puzzle.rule().press_shape(puzzle.shape()),
            presses,
            ends_all_on: goal == 1 || *puzzle.target() == Target::On,
            dimensions: self.system.dimensions(),
        }
    }

    /// One certificate against every goal. If no condition fails them all, the sum of one that fails
    /// each does, since each of those passes the other goal.
    fn refute(&mut self, attempts: &[Attempt]) -> Bits {
        let fails_all = |&condition: &usize| attempts.iter().all(|attempt| attempt.syndrome.get(condition));
        if let Some(condition) = attempts[0].syndrome.ones().find(fails_all) {
            return self.tabulated.certificate(&self.system, condition);
        }
        let mut cells = Bits::zeros(self.system.shape().size.area());
        for first in attempts.iter().filter_map(|attempt| attempt.syndrome.ones().next()) {
            cells ^= &self.tabulated.certificate(&self.system, first);
        }
        cells
    }

    fn search_cosets<'a>(
        &mut self,
        mut attempts: Attempts,
        changes: &[Cow<Bits>],
        monitor: impl FnOnce() -> Monitor<'a>,
    ) -> Result<Lightest> {
        if let Some(goal) = changes.iter().position(|change| change.is_zero()) {
            return Ok(Lightest::proven(goal, Bits::zeros(attempts[goal].presses.len())));
        }
        let (system, rule) = (&self.system, self.system.rule());
        if self.null_space.is_none() {
            self.null_space = NullSpace::small(system);
        }
        if let ([only], Some(null_space)) = (&mut attempts[..], &self.null_space)
            && null_space.settle(&mut only.presses)
        {
            return Ok(Lightest::proven(0, std::mem::take(&mut only.presses)));
        }

        // From here there is an answer to give, so the time limit and the caller may stop the work.
        let (monitor, most_toggled) = (monitor(), rule.most_toggled(system.shape()));
        let coset = |(goal, attempt): (usize, Attempt)| {
            // Each press changes only so many cells.
            let floor = changes[goal].weight().div_ceil(most_toggled);
            attempt.syndrome.is_zero().then_some(Coset { goal, presses: attempt.presses, floor })
        };
        let cosets: Vec<Coset> = attempts.into_iter().enumerate().filter_map(coset).collect();
        if self.null_space.is_none() {
            let least = |of: fn(&Coset) -> usize| cosets.iter().map(of).min().unwrap_or(0);
            monitor.report(least(|coset| coset.presses.weight()), least(|coset| coset.floor));
            self.null_space = NullSpace::large(system, &monitor);
        }
        let unknown = NullSpace::unknown(rule.press_layout(system.shape()));
        self.null_space.as_ref().unwrap_or(&unknown).lightest(cosets, &monitor)
    }
}

fn search_states(bfs: &mut Bfs, changes: &[Cow<Bits>]) -> Result<Lightest> {
    let found = changes
        .iter()
        .enumerate()
        .filter_map(|(goal, change)| Some(Lightest::proven(goal, bfs.shortest(change)?)));
    let shortest = found.min_by_key(|lightest| lightest.weight);
    shortest.ok_or(Error::Unverified("breadth-first search cannot reach a board that elimination solves"))
}

impl std::fmt::Debug for Pipeline {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Pipeline").field("system", &self.system).finish_non_exhaustive()
    }
}
