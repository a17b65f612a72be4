//! Comments as NumPy and programmers write them, where `#` could also be a cell.

use super::Grids;
use super::lexer::{Item, Text};
use super::row::Row;
use crate::error::ParseError;
use crate::limits;
use crate::read::Parsed;

/// Whether a `#` starts a remark, and not a row of cells.
pub(super) fn is_comment(text: &str) -> bool {
    text.strip_prefix("# ")
        .is_some_and(|remark| remark.chars().take(2).filter(char::is_ascii_alphabetic).count() == 2)
}

fn item_is_comment(item: &Item) -> bool {
    matches!(item, Item::Text(text) if is_comment(&text.text))
}

impl Grids<'_> {
    /// Whether a line is a comment with nothing but another, or the end, after it.
    pub(super) fn is_footer(&mut self, text: &Text) -> Parsed<bool> {
        if !is_comment(&text.text) || self.lexer.peek(0)?.is_some_and(|(next, _)| !item_is_comment(next)) {
            return Ok(false);
        }
        self.footer_lines += 1;
        if self.footer_lines > limits::TITLE_LINES {
            let message = format!("over the limit of {} lines of comment", limits::TITLE_LINES);
            return Err(ParseError::new(text.error.line(), 1, message));
        }
        Ok(true)
    }

    /// Whether a row is a lone `#` among the comments above a board of digits.
    pub(super) fn is_empty_comment(&mut self, row: &Row, above: Option<&Text>) -> Parsed<bool> {
        Ok(above.is_some_and(|title| title.text.starts_with("# "))
            && (row.width(), row.alphabet.on) == (1, Some('#'))
            && self.options().on.is_empty()
            && match self.lexer.peek(0)? {
                Some((Item::Row(next), false)) => next.alphabet.is_digits(),
                next => next.is_some_and(|(next, _)| item_is_comment(next)),
            })
    }
}
