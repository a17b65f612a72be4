//! The puzzle that a lesson is about, solved.

use std::borrow::Cow;
use std::time::Duration;

use super::trace::Trace;
use crate::error::{Error, Result};
use crate::gf2::Bits;
use crate::limits;
use crate::puzzle::{Puzzle, Target, Wiring};
use crate::solve::{Outcome, Solver};
use crate::words::counted;

const SEARCH_TIME: Duration = Duration::from_secs(2);

pub struct Subject<'a> {
    pub puzzle: &'a Puzzle,
    pub outcome: Outcome,
    /// How many solutions have the fewest presses, if that is known.
    pub ties: Option<usize>,
    /// For each acceptable end state, the cells that must change.
    pub changes: Vec<Bits>,
    /// `None` if the puzzle is too large to show, and gets a summary.
    pub trace: Option<Trace>,
}

impl<'a> Subject<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Result<Self> {
        let subject = Self::searched_for(SEARCH_TIME, puzzle)?;
        let ties = match subject.outcome.nullity() {
            ..=limits::TIES_NULLITY => Some(puzzle.solutions()?.list()?.count_shortest()),
            _ => None,
        };
        Ok(Self { ties, ..subject })
    }

    /// For when the solution is not shown.
    pub fn unsearched(puzzle: &'a Puzzle) -> Result<Self> {
        Self::searched_for(Duration::ZERO, puzzle)
    }

    fn searched_for(time: Duration, puzzle: &'a Puzzle) -> Result<Self> {
        let (cells, presses) = (puzzle.shape().size.area(), puzzle.rule().press_slots(puzzle.shape()));
        check(puzzle)?;
        Ok(Self {
            puzzle,
            outcome: Solver::new().time_limit(Some(time)).solve(puzzle)?,
            ties: None,
            changes: puzzle.changes().into_iter().map(Cow::into_owned).collect(),
            trace: (cells.max(presses) <= limits::LESSON_CELLS).then(|| Trace::new(puzzle)),
        })
    }

    /// The wiring, if presses are its buttons and not cells.
    pub fn buttons(&self) -> Option<&Wiring> {
        self.puzzle.rule().separate_buttons()
    }

    pub fn press_count(&self) -> usize {
        self.puzzle.rule().press_count(self.puzzle.shape())
    }

    pub fn cell_count(&self) -> usize {
        self.puzzle.shape().cell_count()
    }

    /// Whether some starts cannot reach a given goal.
    pub fn has_unsolvable_starts(&self) -> bool {
        self.outcome.rank() < self.cell_count()
    }

    /// For each change, the name of its right-hand side.
    pub fn sides(&self) -> &'static [&'static str] {
        &["b", "c"][..self.changes.len()]
    }

    /// For each change, the name of the state that it leads to.
    pub fn goals(&self) -> &'static [&'static str] {
        match self.puzzle.target() {
            Target::Off => &["all off"],
            Target::On => &["all on"],
            Target::Either => &["all off", "all on"],
            Target::Board(_) => &["the target"],
        }
    }

    /// The index of the change that the solver makes, or 0 if it can make none.
    pub fn chosen_goal(&self) -> usize {
        let ends_all_on = self.outcome.solution().is_some_and(|solution| solution.ends_all_on());
        usize::from(ends_all_on && self.changes.len() > 1)
    }
}

/// Says at once whether a puzzle is small enough for a lesson.
///
/// # Errors
/// [`Error::Limit`] past 10,000 cells or presses.
pub fn check(puzzle: &Puzzle) -> Result<()> {
    puzzle.check_plain("a lesson works through the whole system Ax = b, and cannot show")?;
    let (cells, presses) = (puzzle.shape().size.area(), puzzle.rule().press_slots(puzzle.shape()));
    if cells.max(presses) > limits::SUMMARY_CELLS {
        let excess = if cells >= presses { counted(cells, "cell") } else { counted(presses, "press") };
        return Err(Error::limit(format!(
            "this puzzle has {excess}, and a lesson shows every step for up to {} and a summary for up \
                 to {}; explain a smaller one, or just solve this one",
            limits::LESSON_CELLS,
            limits::SUMMARY_CELLS
        )));
    }
    Ok(())
}
