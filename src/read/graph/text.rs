//! A whole file, in which any slice knows its line and column.

use std::borrow::Cow;

use crate::error::{Cause, ParseError};
use crate::limits;
use crate::read::options::Parsed;
use crate::read::source::Source;
use crate::read::text::{decode, fold};

/// The rest of the input, with a line feed after each line.
pub(super) fn load(source: &mut Source) -> Parsed<String> {
    let mut text = String::new();
    while let Some(line) = source.next_line()? {
        let line = decode(line.bytes);
        let is_idle = line.trim_start().is_empty() || line.starts_with('#');
        // Without an end-of-file mark.
        text += line.trim_end_matches(['\x04', '\x1a']);
        text.push('\n');
        if text.len() > limits::GRAPH_BYTES || source.line > limits::GRAPH_LINES {
            let (lines, bytes) = (limits::GRAPH_LINES, limits::GRAPH_BYTES);
            let problem = format!("the file is over the limit of {lines} lines or {bytes} bytes");
            return Err(source.error(problem).due_to(Cause::OverLimit));
        } else if !is_idle {
            source.mark_useful();
        }
    }
    Ok(text)
}

#[derive(Clone, Copy, Default)]
pub(super) struct Text<'a>(pub &'a str);

impl<'a> Text<'a> {
    /// The text without the invisible marks and the lookalikes that pasting brings.
    pub fn folded(self) -> Cow<'a, str> {
        let fold = |symbol| match symbol {
            // Apostrophes and Japanese long vowels belong to names.
            '\n' | '\u{2018}' | '\u{2019}' | '\u{30fc}' => Some(symbol),
            _ => fold(symbol),
        };
        if self.0.is_ascii() { self.0.into() } else { self.0.chars().filter_map(fold).collect() }
    }

    /// The lines that are not blank, trimmed.
    pub fn lines(self) -> impl DoubleEndedIterator<Item = &'a str> {
        self.0.lines().map(str::trim).filter(|line| !line.is_empty())
    }

    /// An error where a slice of the text starts.
    pub fn error(self, at: &str, problem: impl Into<String>) -> ParseError {
        let offset = at.as_ptr().addr().wrapping_sub(self.0.as_ptr().addr());
        let before = self.0.get(..offset).unwrap_or_default();
        let column = before.chars().rev().take_while(|&symbol| symbol != '\n').count();
        ParseError::new(before.matches('\n').count() + 1, column + 1, problem)
    }

    /// For what can be read in two ways, with a change to the file that settles it.
    pub fn doubt(self, at: &str, problem: impl Into<String>, edit: impl Into<String>) -> ParseError {
        self.error(at, problem).edit(edit).due_to(Cause::Ambiguous)
    }
}
