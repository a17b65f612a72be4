//! Writes results in the command line's formats. Cells are counted from 1 in all of them.
//!
//! The writers make many small writes, so give them a buffered output.

mod analysis;
mod caption;
mod equations;
mod export;
mod flip;
mod json;
mod matrix;
mod picture;
mod plain;
mod pretty;
mod reason;
mod scene;

use std::io::Write;

pub use analysis::{AnalysisFormat, AnalysisWriter};
pub use caption::shortfall;
pub use export::{ExportFormat, export, export_solved};
pub use flip::flip_id;
pub use matrix::{MatrixFormat, write_matrix};
use picture::Medium;
pub use reason::{reason, reason_is_cut_short};
use scene::Scene;

use crate::error::{Error, Remedy, Result};
use crate::limits;
use crate::puzzle::Puzzle;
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
    /// The vector picture with no caption, key or numbers, for a paper.
    BareSvg,
    /// The bitmap likewise.
    BarePng,
    /// The same as a `tikzpicture`, for up to 2500 cells.
    Tikz,
}

impl Format {
    /// Says, before any time is spent on solving it, whether a puzzle can be written in this format.
    ///
    /// # Errors
    /// [`Error::Limit`] if the board is too large.
    #[inline]
    pub fn check(self, puzzle: &Puzzle) -> Result<()> {
        let (kind, most) = match self.picture() {
            Some((Medium::Svg, _)) => ("an SVG", limits::SVG_CELLS),
            Some((Medium::Tikz, _)) => ("a TikZ", limits::TIKZ_CELLS),
            _ => return Ok(()),
        };
        match puzzle.board().size() {
            size if size.area() <= most => Ok(()),
            size => Err(Error::limit_unless(
                Remedy::Png,
                format!("{kind} picture holds at most {most} cells, and the board is {size}"),
            )),
        }
    }

    /// With whether it has a caption.
    #[inline]
    fn picture(self) -> Option<(Medium, bool)> {
        match self {
            Self::Svg | Self::BareSvg => Some((Medium::Svg, self == Self::Svg)),
            Self::Png | Self::BarePng => Some((Medium::Png, self == Self::Png)),
            Self::Tikz => Some((Medium::Tikz, false)),
            _ => None,
        }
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
/// [`Error::Io`], or [`Error::Limit`] if the board is too large for the format.
///
/// # Panics
/// It may if the outcome is that of another puzzle.
pub fn write(out: &mut impl Write, format: Format, puzzle: &Puzzle, outcome: &Outcome) -> Result<()> {
    format.check(puzzle)?;
    let scene = || Scene::new(puzzle, Some(outcome));
    match (format, format.picture()) {
        (_, Some((medium, is_captioned))) => scene().draw(out, medium, is_captioned)?,
        (Format::Judge, _) => plain::judge(out, puzzle, outcome)?,
        (Format::Count, _) => plain::count(out, outcome)?,
        (Format::Grid, _) => plain::grid(out, outcome)?,
        (Format::Json, _) => json::write(out, puzzle, outcome)?,
        _ => pretty::write(out, &scene(), format == Format::PrettyInColor)?,
    }
    Ok(())
}

/// Draws a puzzle as [`write()`] does, but with no answer on it.
///
/// # Errors
/// As for that, and [`Error::Invalid`] if the format is not a picture.
pub fn draw(out: &mut impl Write, format: Format, puzzle: &Puzzle) -> Result<()> {
    format.check(puzzle)?;
    let no_picture = || Error::invalid("that format writes an answer, and cannot draw a puzzle alone");
    let (medium, is_captioned) = format.picture().ok_or_else(no_picture)?;
    Ok(Scene::new(puzzle, None).draw(out, medium, is_captioned)?)
}
