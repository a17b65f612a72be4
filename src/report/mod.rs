//! Writes results in the command line's formats. Cells are counted from 1 in all of them.
//!
//! The writers make many small writes, so give them a buffered output.

mod analysis;
mod chart;
mod flip;
mod json;
mod matrix;
mod plain;
mod png;
mod pretty;
mod reason;
mod svg;

use std::io::Write;

pub use analysis::{AnalysisFormat, AnalysisWriter};
pub use flip::flip_id;
pub use matrix::{MatrixFormat, write_matrix};
pub use reason::reason;

use crate::error::{Error, Remedy, Result};
use crate::gf2::Bits;
use crate::limits;
use crate::puzzle::{Puzzle, Rule, Target};
use crate::solve::Outcome;
use crate::words::counted;

/// A way to write the outcome of a puzzle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// The count, then a press a line; `-1` if unsolvable.
    #[default]
    Judge,
    /// The count alone, or `-1`.
    Count,
    /// The presses as a board of `0` and `1`, or `-1`.
    Grid,
    /// The board with its presses or its certificate marked, for a person.
    Pretty,
    /// The same with a terminal's colours.
    PrettyInColor,
    /// One JSON object on one line.
    Json,
    /// A vector picture with a caption, for up to 250,000 cells.
    Svg,
    /// A bitmap picture, for a board of any size.
    Png,
}

impl Format {
    /// Says, before any time is spent on solving it, whether a puzzle can be written in this format.
    ///
    /// # Errors
    /// [`Error::Limit`] if the board is too large.
    #[inline]
    pub fn check(self, puzzle: &Puzzle) -> Result<()> {
        let (size, most) = (puzzle.board().size(), limits::SVG_CELLS);
        if self == Self::Svg && size.area() > most {
            return Err(Error::limit(
                format!("an SVG picture holds at most {most} cells, and the board is {size}"),
                Remedy::Png,
            ));
        }
        Ok(())
    }
}

/// Writes the outcome of solving `puzzle`, in time linear in the board.
///
/// ```
/// use crossflip::{Puzzle, Rule, report};
///
/// let puzzle = Puzzle::new("++/+-".parse()?, Rule::row_column())?;
/// let mut text = Vec::new();
/// report::write(&mut text, report::Format::Judge, &puzzle, &crossflip::solve(&puzzle)?)?;
/// assert_eq!(text, b"1\n1 1\n");
/// # Ok::<(), crossflip::Error>(())
/// ```
///
/// # Errors
/// [`Error::Io`], or [`Error::Limit`] if the board is too
/// large for the format.
///
/// # Panics
/// It may if the outcome is that of another puzzle.
pub fn write(out: &mut impl Write, format: Format, puzzle: &Puzzle, outcome: &Outcome) -> Result<()> {
    format.check(puzzle)?;
    match format {
        Format::Judge => plain::judge(out, puzzle, outcome)?,
        Format::Count => plain::count(out, outcome)?,
        Format::Grid => plain::grid(out, outcome)?,
        Format::Pretty => pretty::write(out, &Scene::new(puzzle, outcome), false)?,
        Format::PrettyInColor => pretty::write(out, &Scene::new(puzzle, outcome), true)?,
        Format::Json => json::write(out, puzzle, outcome)?,
        Format::Svg => svg::write(out, &Scene::new(puzzle, outcome))?,
        Format::Png => png::write(out, &Scene::new(puzzle, outcome))?,
    }
    Ok(())
}

/// The word for an outcome in JSON and CSV.
fn status(outcome: &Outcome) -> &'static str {
    match outcome {
        Outcome::Solved(solution) if solution.is_optimal() => "optimal",
        Outcome::Solved(_) => "feasible",
        Outcome::Unsolvable(_) => "unsolvable",
    }
}

/// Whatever a person reads names the rule, since the same board under another is another puzzle.
fn rule_line(rule: &Rule) -> String {
    format!("Rule: {rule}")
}

/// What a mark on a drawn cell means.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Press,
    Certificate,
}

/// What the formats for people show.
struct Scene<'a> {
    puzzle: &'a Puzzle,
    outcome: &'a Outcome,
    mark: Mark,
    /// The marked cells; `None` if the presses are a wiring's buttons.
    marked: Option<&'a Bits>,
}

impl<'a> Scene<'a> {
    fn new(puzzle: &'a Puzzle, outcome: &'a Outcome) -> Self {
        let (mark, marked) = match outcome {
            Outcome::Solved(_) if puzzle.rule().separate_buttons().is_some() => (Mark::Press, None),
            Outcome::Solved(solution) => (Mark::Press, Some(&solution.presses)),
            Outcome::Unsolvable(certificate) => (Mark::Certificate, Some(&certificate.cells)),
        };
        Self { puzzle, outcome, mark, marked }
    }

    /// Whether a cell is on and whether it is marked; `None` for a hole.
    fn cell(&self, index: usize) -> Option<(bool, bool)> {
        let marked = self.marked.is_some_and(|marked| marked.get(index));
        (!self.puzzle.shape().is_hole(index)).then(|| (self.puzzle.board().on().get(index), marked))
    }

    /// The result and the rule, in a few sentences.
    fn caption(&self) -> String {
        format!("{} {}.", self.result(), rule_line(self.puzzle.rule()))
    }

    fn result(&self) -> String {
        let solution = match self.outcome {
            Outcome::Solved(solution) => solution,
            Outcome::Unsolvable(certificate) => {
                return format!("Unsolvable: {}.", reason(self.puzzle, certificate));
            }
        };
        let goal = match self.puzzle.target() {
            Target::Board(_) => "reach the target",
            _ if solution.ends_all_on() => "turn every cell on",
            _ => "turn every cell off",
        };
        let proof = match solution.is_optimal() {
            true => "proven shortest".into(),
            false => format!("not proven shortest; at least {} are needed", solution.lower_bound()),
        };
        let mut caption = format!("{} to {goal}, {proof}.", counted(solution.count(), "press"));
        if self.marked.is_none() && solution.count() > 0 {
            caption += &format!(" Press: {}.", solution.buttons(self.puzzle).collect::<Vec<_>>().join(", "));
        }
        caption
    }

    fn mark_name(&self) -> &'static str {
        if self.mark == Mark::Press { "press" } else { "certificate" }
    }
}
