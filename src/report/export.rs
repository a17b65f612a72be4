//! The puzzle itself: to keep, to share, or for another solver.

use std::io::Write;

use super::equations::Equations;
use crate::error::Result;
use crate::puzzle::Puzzle;
use crate::solve::Outcome;
use crate::stored::{file, link};

/// A way to write a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ExportFormat {
    /// A puzzle file, on one line, which [`Reader::puzzle`](crate::Reader::puzzle) opens.
    Json,
    /// The playground's address for it, which that opens too.
    Link,
    /// Weighted CNF, with a `p wcnf` header, for a MaxSAT solver.
    Wcnf,
    /// CPLEX's LP, for an integer programming solver.
    Lp,
}

/// Writes a puzzle. For another solver, variable i is the i-th press in row-major order, from 1, holes left out.
///
/// ```
/// use crossflip::report::{self, ExportFormat};
/// use crossflip::{Puzzle, Reader, Rule};
///
/// let (puzzle, mut file, mut program) = (Puzzle::new("+-".parse()?, Rule::row_column())?, Vec::new(), Vec::new());
/// report::export(&mut file, ExportFormat::Json, &puzzle)?;
/// assert_eq!(Reader::new(&file[..]).puzzle()?, puzzle);
/// report::export(&mut program, ExportFormat::Lp, &puzzle)?;
/// assert!(String::from_utf8_lossy(&program).contains("x1 + x2 - 2 k1 = 1"));
/// # Ok::<(), crossflip::Error>(())
/// ```
///
/// # Errors
/// [`Error::Limit`](crate::Error::Limit) past 256 MiB for a file or 2 MiB for a link, or for another solver if its
/// presses toggle over 2^26 cells in all; [`Error::Invalid`](crate::Error::Invalid) if a solver is asked for a
/// closest end, which has two minima; [`Error::Io`](crate::Error::Io).
pub fn export(out: &mut impl Write, format: ExportFormat, puzzle: &Puzzle) -> Result<()> {
    match format {
        ExportFormat::Json => writeln!(out, "{}", file::write(puzzle, None)?)?,
        ExportFormat::Link => writeln!(out, "playground.html#{}", link::write(puzzle)?)?,
        ExportFormat::Wcnf => Equations::headed(out, "c", puzzle)?.write_wcnf(out)?,
        ExportFormat::Lp => Equations::headed(out, "\\", puzzle)?.write_lp(out)?,
    }
    Ok(())
}

/// Writes a puzzle file that holds its answer too, as a game's level does.
///
/// # Errors
/// As for [`export`].
pub fn export_solved(out: &mut impl Write, puzzle: &Puzzle, outcome: &Outcome) -> Result<()> {
    Ok(writeln!(out, "{}", file::write(puzzle, Some(outcome))?)?)
}
