//! What a line is, taken by itself: blank, a row, a number, a game ID, or something else.

use std::borrow::Cow;
use std::collections::VecDeque;

use super::Options;
use super::lists::{Lists, Output};
use super::numbers::Number;
use super::row::{self, Row};
use super::tokens::{Tokens, folded};
use crate::error::ParseError;
use crate::read::{Entry, Parsed, flip};

pub(super) enum Line {
    Blank,
    /// Nothing but separators, as in a spreadsheet's empty row.
    EmptyFields {
        line: usize,
    },
    /// The end of a list of rows.
    End,
    /// The start of a table that has column names or row labels.
    Table {
        line: usize,
        doubtful: bool,
    },
    Row(Row),
    GameId {
        line: usize,
        entry: Box<Entry>,
    },
    Other(Box<Other>),
}

/// A line that is not a row: a number, a title or a mistake.
pub(super) struct Other {
    pub text: String,
    pub number: Option<Number>,
    /// Why it is not a row.
    pub error: ParseError,
}

impl Other {
    pub fn is_a_closing_word(&self) -> bool {
        ["end", "eof"].iter().any(|word| self.text.trim().eq_ignore_ascii_case(word))
    }
}

impl Line {
    pub fn is_gap(&self) -> bool {
        matches!(self, Self::Blank | Self::EmptyFields { .. } | Self::End)
    }

    #[inline]
    pub fn number(&self) -> Option<Number> {
        match self {
            Self::Row(row) => row.number,
            Self::Other(other) => other.number,
            _ => None,
        }
    }

    /// The line of the input that it came from, or 0 for a gap.
    pub fn place(&self) -> usize {
        match self {
            Self::Row(Row { line, .. }) | Self::Table { line, .. } | Self::GameId { line, .. } => *line,
            Self::Other(other) => other.error.line(),
            _ => 0,
        }
    }

    pub fn is_comment(&self) -> bool {
        matches!(self, Self::Other(other) if is_comment(&other.text))
    }
}

/// Whether a `#` starts a remark, and not a row of cells.
pub(super) fn is_comment(text: &str) -> bool {
    text.strip_prefix("# ")
        .is_some_and(|remark| remark.chars().take(2).filter(|symbol| symbol.is_alphabetic()).count() == 2)
}

/// Bytes that are not UTF-8 become the replacement character. Valid text is checked much faster first.
pub(in crate::read) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed)
}

pub(super) fn reads_as_row(text: &str, options: &Options) -> bool {
    let mut queue = VecDeque::new();
    let read = classify(
        text.as_bytes(),
        0,
        1,
        true,
        &mut Lists::default(),
        &mut Output { line: 0, options, queue: &mut queue },
    );
    read.is_ok() && queue.iter().any(|line| matches!(line, Line::Row(_)))
}

/// Queues what a line outside any list holds from byte `start`. It may leave lists open. A piece of a
/// line starts at a later column than 1.
pub(super) fn classify(
    bytes: &[u8],
    start: usize,
    column: usize,
    blanks_may_be_off: bool,
    lists: &mut Lists,
    out: &mut Output,
) -> Parsed<()> {
    let (text, line, queued) = (decode(bytes), out.line, out.queue.len());
    let start = decode(&bytes[..start]).len();
    let may_have_blanks = blanks_may_be_off && !out.options.on.is_empty();
    if let Some(row) =
        may_have_blanks.then(|| row::with_blanks_off(&folded(&text[start..]), line, out.options)).flatten()
    {
        out.queue.push_back(Line::Row(row));
    } else if let Some(entry) = flip::parse(line, &text) {
        out.queue.push_back(Line::GameId { line, entry: Box::new(entry?) });
    } else if text.trim_start().starts_with("```") {
        out.queue.push_back(Line::Blank);
    } else if let Err(error) =
        lists.read_line(Tokens::new(&text, out.options.bars_separate(&text)).at(column).skipping(start), out)
    {
        *lists = Lists::default();
        out.queue.truncate(queued);
        out.queue.push_back(Line::Other(Box::new(Other {
            text: as_title(bytes),
            number: Number::parse(bytes, line),
            error,
        })));
    } else if out.queue.len() == queued && lists.due().is_none() {
        out.queue.push_back(if text.contains([',', ';', '|']) {
            Line::EmptyFields { line }
        } else {
            Line::Blank
        });
    } else if let (true, Some(Line::Row(only))) = (out.queue.len() == queued + 1, out.queue.back_mut()) {
        only.number = Number::parse(bytes, line);
    }
    Ok(())
}

/// The text by which to judge a title. In an unknown encoding, each byte past ASCII counts as a letter
/// of its own, so that words look like words and a repeated symbol does not. One alone is no word.
fn as_title(bytes: &[u8]) -> String {
    let letter = |&byte: &u8| {
        if byte.is_ascii() {
            byte.into()
        } else if bytes.trim_ascii().len() == 1 {
            char::REPLACEMENT_CHARACTER
        } else {
            char::from_u32(0x4e00 + u32::from(byte)).unwrap_or_default()
        }
    };
    str::from_utf8(bytes)
        .map_or_else(|_| bytes.iter().map(letter).collect(), |text| folded(text).into_owned())
}
