//! Worked solutions that teach elimination over GF(2) on the reader's own puzzle.
//!
//! A lesson goes from presses to Ax = b, eliminates a pivot at a time, reads off the rank and the
//! quiet patterns, and ends with the lightest solution or a certificate. For the row-column rule it
//! also says when the parity trick works.

// The plain eliminator records a `trace`, `story` tells it as a `document`, and one file for each
// format renders that.
mod document;
mod html;
mod latex;
mod markdown;
mod story;
mod subject;
mod text;
mod trace;

use std::io::Write;

use subject::Subject;

use crate::error::Result;
use crate::puzzle::Puzzle;

/// A way to write a lesson.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Plain text for a terminal.
    #[default]
    Text,
    /// Markdown with tables, as GitHub reads it.
    Markdown,
    /// A whole document for pdflatex.
    Latex,
    /// One interactive page that loads nothing else.
    Html,
}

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
    let subject = Subject::new(puzzle)?;
    let document = story::tell(&subject);
    let rendered = match format {
        Format::Text => text::render(&document),
        Format::Markdown => markdown::render(&document),
        Format::Latex => latex::render(&document),
        Format::Html => html::render(&document, &subject),
    };
    Ok(out.write_all(rendered.as_bytes())?)
}
