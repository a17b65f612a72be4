//! What a line is, taken by itself.

use std::borrow::Cow;

use super::row::Rows;
use crate::error::ParseError;
use crate::read::options::{Entry, Parsed};
use crate::read::text::{decode, folded};

/// There is no error to give where the role that a fork gave a line merely proves wrong.
pub(super) type Fit<T = ()> = Result<T, Option<ParseError>>;

pub(super) enum Kind {
    Blank,
    /// Nothing but separators, as in a spreadsheet's empty row.
    EmptyFields,
    /// The end of a list of rows.
    End,
    /// The rule under a table's heading. `| - | - |` is one that could also be cells.
    Rule {
        could_be_cells: bool,
    },
    Rows(Rows),
    Game(Box<Entry>),
    /// Anything else, and why it is not a row.
    Text(ParseError),
}

pub(super) struct Line<'a> {
    pub number: usize,
    pub kind: Kind,
    /// Empty where it can have no other role: in a list, after a label, or among several rows alike.
    pub bytes: &'a [u8],
}

impl Line<'_> {
    /// In an unknown encoding each byte past ASCII stands for a letter of its own, so that a title has
    /// words. One such byte repeated is more likely a cell, and is not given that credit.
    pub fn text(&self) -> Cow<'_, str> {
        let mut unknown = self.bytes.iter().filter(|byte| !byte.is_ascii());
        let letter = |&byte: &u8| char::from_u32(u32::from(byte) + if byte.is_ascii() { 0 } else { 0x4e00 });
        match decode(self.bytes) {
            Cow::Borrowed(text) => folded(text),
            lossy if unknown.next().is_some_and(|first| unknown.all(|byte| byte == first)) => lossy,
            _ => self.bytes.iter().filter_map(letter).collect(),
        }
    }

    #[inline]
    pub fn as_rows(&self) -> Parsed<&Rows> {
        match &self.kind {
            Kind::Rows(rows) => Ok(rows),
            Kind::Text(error) => Err(error.clone()),
            _ => Err(ParseError::new(self.number, 1, "this line should hold one row of cells")),
        }
    }
}
