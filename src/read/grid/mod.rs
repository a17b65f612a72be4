//! Boards as text. The `lexer` turns lines into rows, and `preamble` and `body` gather them into boards.

mod alphabet;
mod body;
mod comment;
mod draft;
mod fields;
mod header;
mod lexer;
mod list;
mod preamble;
mod row;
mod title;

use header::Header;
use lexer::Lexer;

use super::source::Source;
use super::{Entry, Parsed, pbm};
use crate::error::ParseError;
use crate::puzzle::Size;
use crate::words::counted;

/// What an input should hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Subject {
    #[default]
    Board,
    Batch,
    Matrix,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Options {
    pub subject: Subject,
    pub size: Option<Size>,
    /// Empty for the usual alphabets.
    pub on: Vec<char>,
}

impl Options {
    /// Advice about an option, for the subjects that have options.
    fn or(&self, advice: &str) -> String {
        if self.subject == Subject::Matrix { String::new() } else { format!(", or {advice}") }
    }

    fn is_batch(&self) -> bool {
        self.subject == Subject::Batch
    }
}

/// Whether a character separates or groups cells, and so can never be one.
pub(super) fn is_punctuation(symbol: char) -> bool {
    matches!(symbol, ' ' | '\t' | ',' | ';' | '/' | '"' | '\'' | '[' | ']' | '(' | ')' | '{' | '}')
}

pub(super) struct Grids<'a> {
    lexer: Lexer<'a>,
    images: bool,
    boards_read: usize,
    /// Comments skipped while reading this board.
    footer_lines: usize,
    /// A batch's count line.
    count: Option<Header>,
    /// A batch's first row that could have been its count, and the size that the first board would then have.
    doubtful_count: Option<(Header, (usize, usize))>,
}

impl<'a> Grids<'a> {
    pub fn new(source: Source<'a>, options: Options) -> Self {
        Self {
            lexer: Lexer::new(source, options),
            images: false,
            boards_read: 0,
            footer_lines: 0,
            count: None,
            doubtful_count: None,
        }
    }

    fn options(&self) -> &Options {
        &self.lexer.options
    }

    pub fn next(&mut self) -> Parsed<Option<Entry>> {
        self.images |= self.boards_read == 0 && pbm::comes_next(&mut self.lexer.source)?;
        let entry = if self.images { self.next_image()? } else { self.next_text()? };
        self.footer_lines = 0;
        self.boards_read += usize::from(entry.is_some());
        self.weigh_doubtful_count(entry.as_ref())?;
        match (self.count, &entry) {
            (None, None) if self.boards_read == 0 => {
                let example = "write rows such as -+-- or 0100, one a line";
                Err(self.lexer.source.error(1, format!("the input is empty; {example}")))
            }
            (Some(count), _)
                if self.boards_read > count.rows || entry.is_none() && self.boards_read < count.rows =>
            {
                let (promised, found) = (
                    counted(count.rows, "board"),
                    if entry.is_some() { "more".into() } else { self.boards_read.to_string() },
                );
                Err(ParseError::new(
                    count.line,
                    1,
                    format!("this line reads as a count of {promised}, but the input has {found}"),
                ))
            }
            _ => Ok(entry),
        }
    }

    /// Only the whole batch can show that its first row, such as `100`, was meant as the count: there
    /// are that many boards, and without it they would all have one size.
    #[inline]
    fn weigh_doubtful_count(&mut self, entry: Option<&Entry>) -> Parsed<()> {
        match (self.doubtful_count, entry.map(|entry| entry.board.size())) {
            (Some((_, shape)), Some(size))
                if self.boards_read > 1 && shape != (size.rows(), size.columns()) =>
            {
                self.doubtful_count = None
            }
            (Some((count, _)), None) if self.boards_read == count.rows && count.rows > 1 => {
                let message = "this line was read as a row, but it is also the number of boards; if it is the count, put a blank line after it";
                return Err(ParseError::new(count.line, 1, message));
            }
            _ => {}
        }
        Ok(())
    }

    fn next_image(&mut self) -> Parsed<Option<Entry>> {
        let (batch, source) = (self.options().is_batch(), &mut self.lexer.source);
        let line = source.line + 1;
        let board = pbm::comes_next(source)?.then(|| pbm::board(source)).transpose()?;
        if !(source.peek(1)?.is_empty() || batch && board.is_some()) {
            let advice = "check the width and height in its header, or give --batch for several images";
            return Err(ParseError::new(
                source.line + 1,
                1,
                format!("there is more data after the image; {advice}"),
            ));
        }
        board.map(|board| self.sized(line, Entry { board, rule: None })).transpose()
    }

    /// Checks an entry against the size that was asked for.
    fn sized(&self, line: usize, entry: Entry) -> Parsed<Entry> {
        match self.options().size {
            Some(size) if size != entry.board.size() => Err(wrong_size(line, entry.board.size(), size)),
            _ => Ok(entry),
        }
    }
}

fn wrong_size(line: usize, found: Size, wanted: Size) -> ParseError {
    ParseError::new(line, 1, format!("the board that starts here is {found}, but it should be {wanted}"))
}
