//! From an eliminated system to a checked outcome: solve Ax = b, find the lightest solution, verify.

use std::borrow::Cow;
use std::time::Duration;

use smallvec::SmallVec;

use super::bfs::Bfs;
use super::closest::{self, Decoder};
use super::verify::Verifier;
use super::{Certificate, Outcome, Provenance, Shortfall, Solution};
use crate::error::{Error, Result};
use crate::gf2::Bits;
use crate::puzzle::{Board, Puzzle, Target};
use crate::reduce::{Attempt, System, Tabulated};
use crate::runtime::clock::Instant;
use crate::search::{Algorithm, Callback, Costs, Lightest, Monitor, Problem, Searcher};

/// Tables cost an attempt for each of up to 64 cells, so they pay once that many boards have come.
const BOARDS_BEFORE_TABLES: usize = 64;

/// For each goal of a puzzle, what the system makes of it.
type Attempts = SmallVec<[Attempt; 2]>;

/// Solves any number of puzzles of one rule, shape and terms.
pub(crate) struct Pipeline {
    system: System,
    costs: Costs,
    /// If all the presses have one cost, the search only counts them, and this is that cost.
    scale: usize,
    searcher: Searcher,
    /// If present, it finds the fewest presses in place of the search of the null space.
    bfs: Option<Bfs>,
    /// For closest ends.
    decoder: Option<Decoder>,
    boards: usize,
    tabulated: Tabulated,
    verifier: Verifier,
}

impl Pipeline {
    pub fn new(system: System) -> Self {
        let (costs, scale) = system.terms().costs.as_ref().map_or((Costs::default(), 1), |costs| {
            let presses = system.rule().presses(system.shape());
            let mut existing = presses.ones().map(|press| costs[press]);
            let shared = existing.next().filter(|&first| existing.all(|cost| cost == first));
            shared.map_or_else(|| (Costs::new(costs), 1), |cost| (Costs::default(), cost as usize))
        });
        Self {
            system,
            costs,
            scale,
            searcher: Searcher::default(),
            bfs: None,
            decoder: None,
            boards: 0,
            tabulated: Tabulated::default(),
            verifier: Verifier::default(),
        }
    }

    pub(super) fn breadth_first(puzzle: &Puzzle) -> Result<Self> {
        Ok(Self {
            bfs: Some(Bfs::new(puzzle.rule(), puzzle.shape())?),
            ..Self::new(System::of(puzzle, true)?)
        })
    }

    pub fn system(&self) -> &System {
        &self.system
    }

    /// The system must serve the puzzle.
    pub fn solve<'a>(
        &mut self,
        puzzle: &Puzzle,
        time_limit: Option<Duration>,
        watch: &'a mut Callback<'a>,
    ) -> Result<Outcome> {
        if puzzle.terms().is_closest {
            return self.come_close(puzzle, time_limit, watch);
        }
        self.solve_under(puzzle, &puzzle.changes(), || Monitor::new(time_limit, watch))
    }

    /// The same for any goals, under any monitor, which is made only if there is a search to watch.
    pub fn solve_under<'a>(
        &mut self,
        puzzle: &Puzzle,
        changes: &[Cow<Bits>],
        monitor: impl FnOnce() -> Monitor<'a>,
    ) -> Result<Outcome> {
        let (rule, shape, dimensions) = (puzzle.rule(), puzzle.shape(), self.system.dimensions());
        self.boards = self.boards.saturating_add(1);
        if self.boards == BOARDS_BEFORE_TABLES {
            self.tabulated.tabulate(&self.system);
            self.verifier.list_presses(rule, shape);
        }

        // Linear algebra gives each goal one solution, or a syndrome that shows there is none.
        let attempts = self.attempts(changes);
        if attempts.iter().all(|attempt| !attempt.syndrome.is_zero()) {
            let cells = self.refute(&attempts);
            changes.iter().try_for_each(|change| self.verifier.certificate(puzzle, &cells, change))?;
            return Ok(Outcome::Unsolvable(Certificate { cells, size: shape.size, dimensions }));
        }

        // The other solutions differ from that one by the null space. Find the lightest, and check it.
        let lightest = match &mut self.bfs {
            Some(bfs) => search_states(bfs, changes)?,
            None => self.search_cosets(attempts, changes, monitor)?,
        };
        self.verifier.presses(puzzle, &lightest.presses, &changes[lightest.goal])?;
        let lower_bound = lightest.lower_bound * self.scale;
        self.solution(puzzle, Lightest { lower_bound, ..lightest }).map(Outcome::Solved)
    }

    #[inline]
    fn attempts(&self, changes: &[Cow<Bits>]) -> Attempts {
        changes.iter().map(|change| self.tabulated.attempt(&self.system, change)).collect()
    }

    /// Finds the cells to leave, in up to half the time, and then solves for the rest.
    fn come_close(
        &mut self,
        puzzle: &Puzzle,
        time_limit: Option<Duration>,
        watch: &mut Callback,
    ) -> Result<Outcome> {
        let (started, mut changes) = (Instant::now(), puzzle.changes());
        let (attempts, mut is_stopped) = (self.attempts(&changes), false);
        let (left, bound) = if attempts.iter().any(|attempt| attempt.syndrome.is_zero()) {
            (Bits::zeros(changes[0].len()), 0)
        } else {
            let mut watch = |progress: &_| {
                let flow = watch(progress);
                is_stopped |= flow.is_break();
                flow
            };
            let monitor = Monitor::new(time_limit.map(|limit| limit / 2), &mut watch);
            let end = closest::find(&mut self.decoder, &self.system, &changes, &attempts, &monitor)?;
            *changes[end.goal].to_mut() ^= &end.presses;
            (end.presses, end.lower_bound)
        };
        let time_left = if is_stopped {
            Some(Duration::ZERO)
        } else {
            time_limit.map(|limit| limit.saturating_sub(started.elapsed()))
        };
        let mut watch = |progress: &_| watch(progress);
        let Outcome::Solved(solution) =
            self.solve_under(puzzle, &changes, || Monitor::new(time_left, &mut watch))?
        else {
            return Err(Error::Unverified("the end that was called closest cannot be reached"));
        };
        let shortfall = Shortfall { cells: Board::new(puzzle.shape().clone(), left), bound };
        Ok(Outcome::Solved(Solution { shortfall: Some(shortfall.into()), ..solution }))
    }

    /// Any presses as a solution, if they reach one of the goals. The bound is from weighing every solution.
    pub fn checked(&self, puzzle: &Puzzle, presses: Bits, lower_bound: usize) -> Result<Solution> {
        let changes = puzzle.changes();
        let reaches = |goal: usize| self.verifier.presses(puzzle, &presses, &changes[goal]).map(|()| goal);
        let goal = reaches(0).or_else(|_| reaches(changes.len() - 1))?;
        let weight = self.costs.weight(&presses);
        self.solution(puzzle, Lightest { goal, weight, presses, lower_bound, bound_by: Algorithm::Transform })
    }

    /// The cost is added up afresh, from the puzzle's own list.
    #[inline]
    fn solution(
        &self,
        puzzle: &Puzzle,
        Lightest { goal, presses, weight, lower_bound, bound_by }: Lightest,
    ) -> Result<Solution> {
        let cost = puzzle.terms().cost_of(&presses);
        if cost.is_some_and(|cost| cost != weight * self.scale) {
            return Err(Error::Unverified("the search miscounted its own cost"));
        }
        Ok(Solution {
            count: if cost.is_some() { presses.weight() } else { weight },
            cost,
            lower_bound,
            method: Provenance(Some(bound_by)),
            shortfall: None,
            layout: puzzle.rule().press_shape(puzzle.shape()),
            presses,
            ends_all_on: goal == 1 || *puzzle.target() == Target::On,
            dimensions: self.system.dimensions(),
        })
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
            return Ok(Lightest::proven(
                goal,
                Bits::zeros(attempts[goal].presses.len()),
                Algorithm::Counting,
            ));
        }
        let problem = Problem::new(&self.system, &self.costs);
        if let [only] = &mut attempts[..]
            && let Some(algorithm) = self.searcher.settle(&problem, &mut only.presses)
        {
            return Ok(Lightest::proven(0, std::mem::take(&mut only.presses), algorithm));
        }

        // From here there is an answer to give, so the time limit and the caller may stop the work.
        let monitor = monitor();
        let solvable = attempts.into_iter().enumerate().filter(|(_, attempt)| attempt.syndrome.is_zero());
        let cosets = solvable
            .map(|(goal, Attempt { presses, .. })| problem.coset(goal, presses, &changes[goal], &monitor));
        self.searcher.lightest(&problem, cosets.collect(), &monitor)
    }
}

fn search_states(bfs: &mut Bfs, changes: &[Cow<Bits>]) -> Result<Lightest> {
    let found = changes.iter().enumerate().filter_map(|(goal, change)| {
        Some(Lightest::proven(goal, bfs.shortest(change)?, Algorithm::BreadthFirst))
    });
    let shortest = found.min_by_key(|lightest| lightest.weight);
    shortest.ok_or(Error::Unverified("breadth-first search cannot reach a board that elimination solves"))
}

impl std::fmt::Debug for Pipeline {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Pipeline").field("system", &self.system).finish_non_exhaustive()
    }
}
