//! The puzzle that a lesson is about, solved.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::rc::Rc;
use std::time::Duration;

use super::trace::Trace;
use crate::error::{Error, Result};
use crate::gf2::Bits;
use crate::layout::Layout;
use crate::limits;
use crate::puzzle::{Puzzle, Rule, Size, Target, Wiring};
use crate::solve::{Outcome, Solution, Solver};
use crate::text::words::counted;

const SEARCH_TIME: Duration = Duration::from_secs(2);

pub struct Subject<'a> {
    pub puzzle: &'a Puzzle,
    pub outcome: Outcome,
    /// How many solutions have the fewest presses, if that is known.
    pub ties: Option<usize>,
    /// For each acceptable end state, the cells that must change. A matrix with no right-hand side has none.
    pub changes: Vec<Bits>,
    /// `None` if the puzzle is too large to show, or is not its whole system.
    pub trace: Option<Trace>,
    /// Of the cells and of any buttons, made when first drawn.
    pub(super) layouts: [OnceCell<Rc<Layout>>; 2],
    pub(super) are_symbolic: OnceCell<bool>,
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
        Ok(Self {
            puzzle,
            outcome: Solver::new().time_limit(Some(time)).solve(puzzle)?,
            ties: None,
            changes: puzzle.changes().into_iter().map(Cow::into_owned).collect(),
            trace: (cells.max(presses) <= limits::LESSON_CELLS && !puzzle.terms().restrict())
                .then(|| Trace::new(puzzle)),
            layouts: Default::default(),
            are_symbolic: OnceCell::new(),
        })
    }

    pub fn rule(&self) -> &Rule {
        self.puzzle.rule()
    }

    pub fn size(&self) -> Size {
        self.puzzle.shape().size
    }

    /// The cells that a press toggles.
    pub fn toggled(&self, press: usize) -> Bits {
        self.rule().toggled(self.puzzle.shape(), press)
    }

    /// The wiring, if presses are its buttons and not cells.
    pub fn buttons(&self) -> Option<&Wiring> {
        self.rule().separate_buttons()
    }

    /// Whether it is told as a plain matrix, and not as a puzzle.
    pub fn is_algebra(&self) -> bool {
        self.buttons().is_some_and(|wiring| wiring.lights.is_some())
    }

    /// The presses that come closest to a goal that cannot be reached, if they can be found.
    pub fn closest(&self) -> Option<Solution> {
        let outcome =
            Solver::new().time_limit(Some(SEARCH_TIME)).solve(&self.puzzle.clone().with_closest(true));
        outcome.ok()?.solution().cloned()
    }

    pub fn press_count(&self) -> usize {
        self.rule().press_count(self.puzzle.shape())
    }

    pub fn cell_count(&self) -> usize {
        self.puzzle.shape().cell_count()
    }

    /// Whether some starts cannot reach a given goal.
    pub fn has_unsolvable_starts(&self) -> bool {
        self.outcome.rank() < self.puzzle.checked_cells().weight()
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
    let is_matrix = puzzle.rule().as_wiring().is_some_and(|wiring| wiring.lights.is_some());
    if is_matrix && *puzzle.target() == Target::Either {
        return Err(Error::invalid(
            "a matrix's lesson has one right-hand side, so its target cannot be either",
        ));
    }
    check_size(puzzle.shape().size.area(), puzzle.rule().press_slots(puzzle.shape()), is_matrix)
}

pub fn check_size(cells: usize, presses: usize, is_matrix: bool) -> Result<()> {
    if cells.max(presses) > limits::SUMMARY_CELLS {
        let [whole, row, column] =
            if is_matrix { ["matrix", "row", "column"] } else { ["puzzle", "cell", "press"] };
        let excess = if cells >= presses { counted(cells, row) } else { counted(presses, column) };
        return Err(Error::limit(format!(
            "this {whole} has {excess}, and a lesson shows every step for up to {} and a summary for up \
             to {}; explain a smaller one, or just solve this one",
            limits::LESSON_CELLS,
            limits::SUMMARY_CELLS
        )));
    }
    Ok(())
}
