//! Writes results in the command line's formats. Cells are counted from 1 in all of them.
//!
//! The writers make many small writes, so give them a buffered output.

mod analysis;
mod chart;
mod export;
mod flip;
mod gallery;
mod heatmap;
mod json;
mod matrix;
mod plain;
mod png;
mod pretty;
mod reason;
mod scene;
mod svg;

use std::io::Write;

pub use analysis::{AnalysisFormat, AnalysisWriter};
pub use export::{ExportFormat, export};
pub use flip::flip_id;
pub use matrix::{MatrixFormat, write_matrix};
pub use reason::{reason, reason_is_cut_short};
pub use scene::shortfall;
use scene::{Mark, Scene};

use crate::error::{Error, Remedy, Result};
use crate::limits;
use crate::puzzle::{Puzzle, Rule};
use crate::solve::Outcome;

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
            return Err(Error::limit_unless(
                Remedy::Png,
                format!("an SVG picture holds at most {most} cells, and the board is {size}"),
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

/// Whatever a person reads names the rule, since the same board under another is another puzzle.
fn rule_line(rule: &Rule) -> String {
    format!("Rule: {rule}")
}
