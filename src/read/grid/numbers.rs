//! Is this number a count, a size or a row? It is decided here and nowhere else.

use super::feed::Feed;
use super::lines::Line;
use super::row::Row;
use super::tokens::folded;
use super::{Expected, Options};
use crate::error::{ParseError, Remedy};
use crate::limits;
use crate::puzzle::Size;
use crate::read::source::Extent;
use crate::read::{Entry, Parsed};
use crate::words::counted;

/// A line that reads as `N`, `R C`, `R,C` or `RxC`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Number {
    pub line: usize,
    pub rows: usize,
    pub columns: usize,
    /// Whether it is one number, which could be a count.
    pub single: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// A row, or a damaged one.
    Row,
    Size,
    Count,
    /// The first number of a batch. The first board shows which it is.
    CountOrSize,
}

impl Number {
    #[inline]
    pub fn parse(bytes: &[u8], line: usize) -> Option<Self> {
        // With a leading zero it can only be a row.
        if bytes.len() > 256 || matches!(bytes.first()?, b'+' | b'-' | b'0' | b'#' | b'.') {
            return None;
        }
        let digits = bytes.trim_ascii_end();
        if let (1..19, true) = (digits.len(), digits.iter().all(u8::is_ascii_digit)) {
            let side = digits.iter().fold(0usize, |side, digit| {
                side.saturating_mul(10).saturating_add(usize::from(digit - b'0'))
            });
            return Some(Self { line, rows: side, columns: side, single: true });
        }
        Self::parse_punctuated(bytes, line)
    }

    fn parse_punctuated(bytes: &[u8], line: usize) -> Option<Self> {
        let text = folded(str::from_utf8(bytes.trim_ascii()).ok()?);
        let text = text.trim_matches([' ', '\t', ',', ';']);
        let mut words =
            text.split([' ', '\t', ',', ';', '"', '\'', 'x', 'X']).filter(|word| !word.is_empty());
        let value = |word: &str| {
            Some(
                word.parse::<u64>()
                    .ok()
                    .filter(|_| !word.starts_with(['0', '+']))?
                    .try_into()
                    .unwrap_or(usize::MAX),
            )
        };
        let rows = value(words.next()?)?;
        match (words.next(), words.next()) {
            (None, _) if !text.contains(['x', 'X']) => Some(Self { line, rows, columns: rows, single: true }),
            (Some(second), None) if text.matches([',', ';', '\t']).count() < 2 => {
                Some(Self { line, rows, columns: value(second)?, single: false })
            }
            _ => None,
        }
    }

    fn digits(self) -> String {
        if self.single { self.rows.to_string() } else { format!("{}{}", self.rows, self.columns) }
    }

    /// The error for a size header that the board below it belies.
    pub fn mismatch(self, rows: usize, columns: usize, options: &Options) -> ParseError {
        let error = |message: String| ParseError::new(self.line, 1, message);
        let found = format!(
            "this line reads as the size header {}x{}, but the board is {rows}x{columns}",
            self.rows, self.columns
        );
        if (self.columns, self.rows) == (rows, columns) {
            error(format!("{found}; a header gives the rows first, so swap its numbers"))
        } else if self.single && self.rows > 1 && rows > self.rows && rows.is_multiple_of(self.rows) {
            let stacked = error(found.clone()).edit("correct it");
            let size = Remedy::Size { rows: rows / self.rows, columns };
            match options.expected {
                Expected::Batch => stacked.or(size, "if it counts boards"),
                _ => stacked.or(Remedy::Batch, "if it counts boards").or(size, "as well"),
            }
        } else {
            error(format!("{found}; correct or remove it"))
        }
    }

    fn miscount(self, found: impl std::fmt::Display) -> ParseError {
        ParseError::new(
            self.line,
            1,
            format!(
                "this line reads as a count of {}, but the input has {found}",
                counted(self.rows, "board")
            ),
        )
    }

    /// What this is above a board. `row` is the same line as a row, if it is one, and `first` says
    /// whether it is the first number of a batch.
    pub fn role(self, row: Option<&Row>, first: bool, titled: bool, feed: &mut Feed) -> Parsed<Role> {
        let (options, may_count) = (feed.options.clone(), first && self.single);
        if may_count && self.counts_the_boards(feed)? {
            return Ok(Role::Count);
        }
        let heading = if may_count { Role::CountOrSize } else { Role::Size };
        let upcoming = feed.upcoming(0)?;
        let separate = upcoming.after_gap && options.expected == Expected::Batch;
        // A title starts the first board, unless this line had one and so was a board itself.
        let starts_a_board = upcoming.line.is_some_and(|next| match next {
            Line::Other(other) => {
                other.number.is_some() || !titled && !next.is_comment() && !other.is_a_closing_word()
            }
            _ => true,
        });
        let is_heading = match (row, upcoming.row()) {
            (None, _) => !upcoming.adjacent_row().is_some_and(|next| self.is_a_damaged_row(next, may_count)),
            (Some(_), None) => may_count && starts_a_board,
            (Some(row), Some(next)) => match (are_alike(row, next, &options), next.width()) {
                (false, width) => {
                    width == self.columns || may_count || !separate && !agree(row, next, &options)
                }
                // Set apart above a taller board, it is the count.
                (true, _) if separate => {
                    may_count
                        && (self.rows > 1 || options.size.is_some())
                        && feed.upcoming(1)?.adjacent_row().is_some()
                }
                (true, width) => (self.rows, self.columns) == (1, width) && self.heads_a_single_cell(feed)?,
            },
        };
        Ok(if is_heading { heading } else { Role::Row })
    }

    /// Whether a first number that is not the first board's size can be the count. If it promises more
    /// boards and nothing follows, it was more likely meant as a size.
    pub fn may_count_one_board_so_far(self, feed: &mut Feed) -> Parsed<bool> {
        Ok(self.rows == 1 || feed.options.size.is_some() || feed.upcoming(0)?.line.is_some())
    }

    /// Whether this, found below some rows, is the size of a board that starts on the next line.
    pub fn announces_a_board(self, feed: &mut Feed) -> Parsed<bool> {
        let upcoming = feed.upcoming(0)?;
        Ok(upcoming.row().is_some_and(|next| next.width() == self.columns)
            || matches!(upcoming.line, Some(Line::Table { .. })))
    }

    /// `1020` directly above `0110` is more likely a typo than a size. So is a count with one odd digit.
    fn is_a_damaged_row(self, next: &Row, may_count: bool) -> bool {
        let odd_digits = self.digits().matches(|digit| digit > '1').count();
        let is_as_wide =
            self.digits().len() == next.width() && next.width() > 1 && self.columns != next.width();
        next.alphabet.is_digits() && is_as_wide && (odd_digits == 1 || !may_count)
    }

    /// The doubt about `1` above a single cell.
    fn heads_a_single_cell(self, feed: &mut Feed) -> Parsed<bool> {
        let Options { expected, size, .. } = feed.options;
        if expected == Expected::Matrix || size.is_some() {
            return Ok(expected == Expected::Board && size.is_some_and(|size| size.area() == 1));
        }
        let third = feed.upcoming(1)?;
        if third.row().is_some() && !(expected == Expected::Batch && third.after_gap) {
            return Ok(false);
        }
        let doubt = ParseError::new(self.line, 1, "'1' above a single cell may be a size header or a row");
        Err(doubt.or(Remedy::Size { rows: 1, columns: 1 }, "").or(Remedy::Size { rows: 2, columns: 1 }, ""))
    }

    /// The doubt about a count, such as `100`, that is as long as the rows directly below it. It is
    /// the count if just so many boards follow. This alone looks far ahead, so it waits for a sign:
    /// a stated size, or a first board that is square without this line.
    fn counts_the_boards(self, feed: &mut Feed) -> Parsed<bool> {
        let (width, size) = (self.digits().len(), feed.options.size);
        let height = size.map_or(width, |size| size.rows());
        if !(2..=limits::DOUBTFUL_COUNT).contains(&self.rows)
            || size.is_some_and(|size| size.columns() != width)
            || !feed.is_idle()
        {
            return Ok(false);
        }
        // Count rows while each blank line falls where a board would end. With a size, that need only
        // hold of the first board, and a slip in a row or a few boards too many do not hide the count.
        let (wanted, mut rows, mut at) = (self.rows * height, 0, Extent::default());
        while let Some(line) = feed.source.line_after(&at)? {
            let (text, is_whole) = (feed.source.text(&line).trim_ascii(), rows > 0 && rows % height == 0);
            let cells = text.iter().filter(|byte| b"01_".contains(byte)).count();
            let strays = text.iter().filter(|byte| !b"01_\"',;".contains(byte)).count();
            let is_joined = !text.windows(3).any(|bytes| b",; ".contains(&bytes[1]));
            let is_damaged =
                size.is_some() && rows > 0 && cells + strays > 1 && strays <= 1 && cells.abs_diff(width) <= 1;
            let is_row = is_joined && (is_damaged || (cells, strays) == (width, 0));
            let follows_a_gap = feed.source.text(&at).trim_ascii().is_empty();
            if is_row && rows < 2 * wanted && (size.is_some() || !is_whole || follows_a_gap) {
                rows += 1;
            } else if is_row || !(is_whole || text.is_empty() && size.is_some() && rows >= height) {
                return Ok(false);
            } else if !text.is_empty() {
                return Ok(rows == wanted || size.is_some() && height > 1);
            }
            at = line;
        }
        if size.is_some() && height > 1 && rows != wanted && rows > 0 && rows % height == 0 {
            return Err(self.miscount(rows / height));
        }
        Ok(rows == wanted)
    }
}

/// Holds a batch to its count.
#[derive(Default)]
pub(super) struct Counting {
    pub boards: usize,
    pub count: Option<Number>,
    /// A first row that may yet turn out to have been the count: there are that many boards, and
    /// without it they would all have one size.
    pub taken_for_a_row: Option<Number>,
    first_size: Option<Size>,
}

impl Counting {
    pub fn is_unstarted(&self) -> bool {
        self.boards == 0 && self.count.is_none()
    }

    /// Takes in a board, or the end of the input.
    #[inline]
    pub fn add(&mut self, entry: Option<&Entry>) -> Parsed<()> {
        if let Some(size) = entry.map(|entry| entry.board.size()) {
            let first = *self.first_size.get_or_insert(size);
            self.boards += 1;
            self.taken_for_a_row.take_if(|_| {
                self.boards > 1 && (first.rows(), first.columns()) != (size.rows() + 1, size.columns())
            });
        }
        match (self.count, self.taken_for_a_row, entry) {
            (Some(count), _, Some(_)) if self.boards > count.rows => Err(count.miscount("more")),
            (Some(count), _, None) if self.boards < count.rows => Err(count.miscount(self.boards)),
            (_, Some(row), None) if self.boards == row.rows && row.rows > 1 => {
                let advice = "if it is the count, put a blank line after it";
                Err(ParseError::new(
                    row.line,
                    1,
                    format!("this line was read as a row, but it is also the number of boards; {advice}"),
                ))
            }
            _ => Ok(()),
        }
    }
}

fn are_alike(row: &Row, next: &Row, options: &Options) -> bool {
    (row.width(), row.details.words, false) == (next.width(), next.details.words, next.details.listed)
        && agree(row, next, options)
}

/// Where any one symbol may be off, digits beside letters are still a size.
fn agree(row: &Row, next: &Row, options: &Options) -> bool {
    let stray_digit =
        row.alphabet.off.is_some_and(|off| off.is_ascii_digit() && next.alphabet.off != Some(off));
    let letters_are_on = !options.on.is_empty() && !options.on.iter().any(char::is_ascii_digit);
    row.alphabet.agrees_with(next.alphabet, options) && !(stray_digit && letters_are_on)
}
