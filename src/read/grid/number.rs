//! A line that gives a board's size, or a batch's count.

use super::alphabet::Alphabet;
use super::line::{Kind, Line};
use super::row::Rows;
use crate::error::{ParseError, Remedy};
use crate::puzzle::Size;
use crate::read::options::Options;
use crate::read::text::folded;
use crate::text::words::counted;

/// `N`, `R C`, `R,C` or `RxC`.
#[derive(Clone, Copy)]
pub(super) struct Number {
    pub line: usize,
    pub rows: usize,
    pub columns: usize,
    /// Whether it is one number, which could be a count.
    pub is_single: bool,
    /// Whether it could be a row, as `10` could.
    pub is_a_row: bool,
    /// Its digits, and those of them that are not bits.
    pub length: usize,
    strays: usize,
}

impl Number {
    #[inline]
    pub fn of(&Line { number: line, ref kind, bytes }: &Line) -> Option<Self> {
        if bytes.len() > 256 || matches!(bytes.first()?, b'+' | b'-' | b'0' | b'#' | b'.') {
            return None;
        }
        let text = folded(str::from_utf8(bytes).ok()?);
        let text = text.trim_matches([' ', '\t', ',', ';']);
        let mut words =
            text.split([' ', '\t', ',', ';', '"', '\'', 'x', 'X']).filter(|word| !word.is_empty());
        // With a leading zero it can only be a row.
        let value = |word: &str| word.parse().ok().filter(|_| !word.starts_with(['0', '+']));
        let rows = value(words.next()?)?;
        let (columns, is_single) = match (words.next(), words.next()) {
            (None, _) if !text.contains(['x', 'X']) => (rows, true),
            (Some(second), None) if text.matches([',', ';', '\t']).count() < 2 => (value(second)?, false),
            _ => return None,
        };
        let digits_from = |least: u8| text.bytes().filter(|byte| (least..=b'9').contains(byte)).count();
        let (length, strays) = (digits_from(b'0'), digits_from(b'2'));
        Some(Self { line, rows, columns, is_single, is_a_row: matches!(kind, Kind::Rows(_)), length, strays })
    }

    pub fn is(self, size: Size) -> bool {
        (self.rows, self.columns) == (size.rows(), size.columns())
    }

    pub fn touches(self, rows: &Rows) -> bool {
        self.line + 1 == *rows.lines.start()
    }

    /// Whether it is written like these rows, as `110` and, but for one typo, `120` are like `011`.
    pub fn resembles(self, rows: &Rows) -> bool {
        self.length == rows.width
            && (self.is_single == (rows.style.words == 1) && !rows.style.is_listed)
            && (rows.alphabet == Alphabet::default()
                || rows.alphabet.symbols().any(|symbol| symbol.is_ascii_digit()))
            && (self.is_a_row || self.strays < 2)
    }

    pub fn error(self, message: impl Into<String>) -> ParseError {
        ParseError::new(self.line, 1, message)
    }

    /// The error for a size header that the board below it belies.
    pub fn mismatch(self, size: Size, options: &Options) -> ParseError {
        let (rows, columns) = (size.rows(), size.columns());
        let (stated, found) = (format!("{}x{}", self.rows, self.columns), format!("{rows}x{columns}"));
        let error =
            self.error(format!("this line reads as the size header {stated}, but the board is {found}"));
        if (self.columns, self.rows) == (rows, columns) {
            error.edit("a header gives the rows first, so swap its numbers")
        } else if self.is_single && self.rows > 1 && rows > self.rows && rows.is_multiple_of(self.rows) {
            let error = error.edit("correct it");
            let size = Remedy::Size { rows: rows / self.rows, columns };
            if options.is_batch() {
                error.or(size, "if it counts boards")
            } else {
                error.or(Remedy::Batch, "if it counts boards").or(size, "as well")
            }
        } else {
            error.edit("correct or remove it")
        }
    }

    pub fn miscount(self, found: impl std::fmt::Display) -> ParseError {
        let boards = counted(self.rows, "board");
        self.error(format!("this line reads as a count of {boards}, but the input has {found}"))
    }
}
