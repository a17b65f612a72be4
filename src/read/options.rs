//! What the caller has said about an input.

use std::rc::Rc;

use crate::error::{Error, ParseError};
use crate::puzzle::{Board, Puzzle, Rule, Shape, Size};

pub(super) type Parsed<T> = Result<T, ParseError>;

/// A board as read, with the rule that came with it, if any.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The board.
    pub board: Board,
    /// The rule of a Flip game ID or of a whole puzzle.
    pub rule: Option<Rule>,
    /// All of a puzzle file or a link, if the reader was told to [take those](crate::Reader::or_puzzles).
    pub puzzle: Option<Box<Puzzle>>,
    /// In a target, the cells written `?` are on here.
    pub(super) free: Option<Box<Board>>,
}

impl Entry {
    #[inline]
    pub(super) fn new(board: Board, rule: Option<Rule>) -> Self {
        Self { board, rule, puzzle: None, free: None }
    }

    pub(super) fn whole(puzzle: Puzzle) -> Self {
        let entry = Self::new(puzzle.board().clone(), Some(puzzle.rule().clone()));
        Self { puzzle: Some(puzzle.into()), ..entry }
    }

    /// Gives the board a shape's holes, which it may show as off.
    pub(super) fn with_holes(mut self, shape: &Shape) -> Parsed<Self> {
        let size = self.board.size();
        for hole in shape.holes() {
            let is_cell = self.rule.is_some() && !self.board.shape().is_hole(hole);
            if is_cell || self.board.on().get(hole) {
                let state = if is_cell { "part of the puzzle" } else { "on" };
                let problem = format!("cell {} is {state}, but the shape has a hole there", size.name(hole));
                return Err(ParseError::refused(1, Error::invalid_cell(hole, problem)));
            }
            self.board.set_hole(size.cell(hole));
        }
        Ok(self)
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
    pub takes_puzzles: bool,
    pub size: Option<Size>,
    /// One with holes that every board has too.
    pub shape: Option<Shape>,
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
        let found = entry.board.size();
        let Some(wanted) = self.size.filter(|&wanted| wanted != found) else { return Ok(entry) };
        Err(ParseError::new(
            line,
            1,
            format!("the board that starts here is {found}, but it should be {wanted}"),
        ))
    }
}
