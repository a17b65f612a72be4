//! Worked solutions that teach elimination over GF(2) on the reader's own puzzle.
//!
//! A lesson goes from presses to Ax = b, eliminates a pivot at a time, reads off the rank, the null
//! space and any inverse, and ends with a shortest solution or a certificate. It then sets that beside
//! the parity trick, light chasing and breadth-first search. A worksheet sets puzzles as exercises.

// The plain eliminator records a `trace`, `story` tells it as a `document`, and one file for each
// format renders that.
mod chase;
mod document;
mod format;
mod html;
mod latex;
mod markdown;
mod notation;
mod page;
mod phrases;
mod questions;
mod story;
mod subject;
mod text;
mod trace;
mod worksheet;

use std::io::Write;

pub use format::Format;
pub use questions::Question;
use story::Length;
use subject::Subject;
pub use subject::check;
pub use worksheet::Worksheet;

use crate::error::Result;
use crate::gf2::Matrix;
use crate::puzzle::{Board, Puzzle, Rule, Size};

/// The exercises that one worksheet can hold.
pub const MOST_EXERCISES: usize = crate::limits::EXERCISES;

/// Writes the worked solution of `puzzle`, or the proof that it has none.
///
/// Up to 64 cells (holes counted) and 64 presses, the lesson shows the matrix after every pivot, so
/// its length is cubic in the cells and stays under a megabyte. A larger puzzle gets a summary with
/// no matrices. The search for the lightest solution stops after two seconds, and the lesson says so
/// if that was before the proof.
///
/// ```
/// use crossflip::{Puzzle, Rule, lesson};
///
/// let puzzle = Puzzle::new("-+--/----/----/-+--".parse()?, Rule::row_column())?;
/// let mut text = Vec::new();
/// lesson::write(&mut text, lesson::Format::Markdown, &puzzle)?;
/// assert!(String::from_utf8_lossy(&text).contains("The shortest solution has 6 presses"));
/// # Ok::<(), crossflip::Error>(())
/// ```
///
/// # Errors
/// [`Error::Limit`](crate::Error::Limit) past 10,000 cells or presses, before anything is written;
/// [`Error::Io`](crate::Error::Io).
pub fn write(out: &mut impl Write, format: Format, puzzle: &Puzzle) -> Result<()> {
    check(puzzle)?;
    write_lesson(out, format, &Subject::new(puzzle)?, Length::Full)
}

/// Writes the main line of that lesson, with the reduced form but not the steps to it. The page keeps
/// its stepper, which opens at the end.
///
/// # Errors
/// As for [`write()`].
pub fn write_brief(out: &mut impl Write, format: Format, puzzle: &Puzzle) -> Result<()> {
    check(puzzle)?;
    write_lesson(out, format, &Subject::new(puzzle)?, Length::Brief)
}

/// Writes the row reduction of a matrix, with its rank and its null space, in the words of linear algebra alone.
/// To solve Ax = b as well, give [`write()`] a puzzle with b for its board and [`Rule::matrix`] for its rule.
///
/// ```
/// use crossflip::{Reader, lesson};
///
/// let (hamming, mut text) = (Reader::new("1010101/0110011/0001111".as_bytes()).matrix()?, Vec::new());
/// lesson::write_matrix(&mut text, lesson::Format::Markdown, &hamming, false)?;
/// assert!(String::from_utf8_lossy(&text).contains("the code corrects 1 error"));
/// # Ok::<(), crossflip::Error>(())
/// ```
///
/// # Errors
/// As for [`write()`], or if the matrix is empty.
pub fn write_matrix(out: &mut impl Write, format: Format, matrix: &Matrix, is_brief: bool) -> Result<()> {
    subject::check_size(matrix.rows(), matrix.columns(), true)?;
    let rule = Rule::matrix(matrix)?;
    let puzzle = Puzzle::new(Board::all_off(Size::new(1, matrix.rows())?), rule)?;
    let subject = Subject { changes: Vec::new(), ..Subject::unsearched(&puzzle)? };
    write_lesson(out, format, &subject, if is_brief { Length::Brief } else { Length::Full })
}

/// Writes the puzzles as numbered exercises, with room to work.
///
/// ```
/// use crossflip::{Puzzle, Rule, lesson};
///
/// let exercises = [Puzzle::new("+-+/---".parse()?, Rule::lights_out())?];
/// let (mut sheet, mut key) = (Vec::new(), Vec::new());
/// lesson::write_worksheet(&mut sheet, lesson::Format::Latex, &exercises)?;
/// lesson::write_key(&mut key, lesson::Format::Latex, &exercises)?;
/// # Ok::<(), crossflip::Error>(())
/// ```
///
/// # Errors
/// As for [`Worksheet::write`].
pub fn write_worksheet(out: &mut impl Write, format: Format, exercises: &[Puzzle]) -> Result<()> {
    Worksheet::new(exercises).write(out, format)
}

/// Writes the answers to that worksheet: for each exercise a shortest solution and how many tie with it,
/// or a certificate.
///
/// # Errors
/// As for [`write_worksheet`].
pub fn write_key(out: &mut impl Write, format: Format, exercises: &[Puzzle]) -> Result<()> {
    Worksheet::new(exercises).write_key(out, format)
}

fn write_lesson(out: &mut impl Write, format: Format, subject: &Subject, length: Length) -> Result<()> {
    let length = if (format, length) == (Format::Beamer, Length::Full) { Length::Slides } else { length };
    let document = story::tell(subject, length);
    let scripts = (format == Format::Html).then(|| page::scripts(&document, subject, length)).flatten();
    format::render(out, format, &document, scripts)
}
