//! A line that gives a board's size, or the number of boards in a batch.

use crate::error::ParseError;

/// Digits in the longest number that could be meant as a size.
const MAX_DIGITS: usize = 18;

#[derive(Clone, Copy, Debug)]
pub(super) struct Header {
    pub line: usize,
    pub rows: usize,
    pub columns: usize,
    /// Whether it is one number, which could also be a count.
    pub single: bool,
}

impl Header {
    /// Reads `N`, `R C`, `R,C` or `RxC`.
    pub fn parse(line: usize, text: &str) -> Option<Self> {
        if text.trim_matches([' ', '\t', ',', ';']).matches([',', ';', '\t']).nth(1).is_some() {
            return None;
        }
        let mut words =
            text.split([' ', '\t', ',', ';', '"', '\'', 'x', 'X']).filter(|word| !word.is_empty());
        let first = Self::from_digits(line, words.next()?.as_bytes())?;
        let Some(second) = words.next() else { return (!text.contains(['x', 'X'])).then_some(first) };
        let columns = Self::from_digits(line, second.as_bytes())?.columns;
        words.next().is_none().then_some(Self { columns, single: false, ..first })
    }

    /// Reads a bare `N`. With a leading zero it can only be a row.
    #[inline]
    pub fn from_digits(line: usize, digits: &[u8]) -> Option<Self> {
        if digits.len() > MAX_DIGITS || !matches!(digits, [b'1'..=b'9', ..]) {
            return None;
        }
        let append = |number: usize, digit: &u8| {
            digit
                .is_ascii_digit()
                .then(|| number.saturating_mul(10).saturating_add(usize::from(digit - b'0')))
        };
        digits.iter().try_fold(0, append).map(|side| Self { line, rows: side, columns: side, single: true })
    }

    pub fn mismatch(self, found: impl std::fmt::Display) -> ParseError {
        let Self { line, rows, columns, .. } = self;
        ParseError::new(
            line,
            1,
            format!("this line reads as the size header {rows}x{columns}, but {found}; correct or remove it"),
        )
    }
}
