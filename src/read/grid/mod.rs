//! Boards as text. Data flows one way, through these stages:
//!
//! | stage | job |
//! |---|---|
//! | `tables` | passes column names, row labels and rules |
//! | `tokens` | cuts a line into words, separators and brackets |
//! | `lists`, `row`, `alphabet` | make rows of those |
//! | `lines` | says what each line is |
//! | `split` | finds where boards start and end, asking `numbers`, `titles` and `doubts` |
//! | `board` | gathers a board's bits |
//!
//! `feed` drives the stages up to `lines`, and tries the `fast` path before them.

mod alphabet;
mod board;
mod doubts;
mod fast;
mod feed;
mod lines;
mod lists;
mod numbers;
mod row;
mod split;
mod tables;
mod titles;
mod tokens;

use std::rc::Rc;

pub(super) use lines::decode;
pub(super) use split::Splitter;
pub(super) use tokens::{fold, folded, is_punctuation};

use super::{Entry, Parsed};
use crate::error::ParseError;
use crate::puzzle::Size;

/// What an input should hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Expected {
    #[default]
    Board,
    Batch,
    Matrix,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Options {
    pub expected: Expected,
    /// Whether only the holes matter, so that `_` cannot mean off.
    pub is_shape: bool,
    pub size: Option<Size>,
    /// Empty for the usual alphabets.
    pub on: Rc<[char]>,
}

impl Options {
    /// Where any symbol may be off, so may a bar, unless the line is set out as a table's.
    fn bars_separate(&self, text: &str) -> bool {
        self.on.is_empty()
            || !self.on.contains(&'|') && text.trim().starts_with(['|', '│']) && text.contains(' ')
    }

    /// Checks an entry that starts on this line against the size that was asked for.
    #[inline]
    pub fn check_size(&self, line: usize, entry: Entry) -> Parsed<Entry> {
        match (entry.board.size(), self.size) {
            (found, Some(wanted)) if found != wanted => Err(ParseError::new(
                line,
                1,
                format!("the board that starts here is {found}, but it should be {wanted}"),
            )),
            _ => Ok(entry),
        }
    }
}

#[derive(Clone, Copy, Debug)]
struct Place {
    line: usize,
    column: usize,
}

impl Place {
    fn error(self, message: impl Into<String>) -> ParseError {
        ParseError::new(self.line, self.column, message)
    }
}
