//! What the caller has said about an input.

use std::rc::Rc;

use crate::error::ParseError;
use crate::puzzle::{Board, Rule, Size};

pub(super) type Parsed<T> = Result<T, ParseError>;

/// A board as read, with the rule that came with it, if any.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The board.
    pub board: Board,
    /// The rule of a Flip game ID.
    pub rule: Option<Rule>,
    /// In a target, the cells written `?` are on here.
    pub(super) free: Option<Box<Board>>,
}

impl Entry {
    #[inline]
    pub(super) fn new(board: Board, rule: Option<Rule>) -> Self {
        Self { board, rule, free: None }
    }
}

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
    /// Whether `?` is a cell that may end either way.
    pub is_target: bool,
    pub size: Option<Size>,
    /// Empty for the usual alphabets.
    pub on: Rc<[char]>,
}

impl Options {
    pub fn is_batch(&self) -> bool {
        self.expected == Expected::Batch
    }

    pub fn is_matrix(&self) -> bool {
        self.expected == Expected::Matrix
    }

    /// Where any symbol may be off, so may a bar, unless the line is set out as a table's.
    pub fn bars_separate(&self, text: &str) -> bool {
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
