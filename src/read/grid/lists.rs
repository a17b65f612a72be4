//! Rows from tokens, following brackets across lines with a stack.
//!
//! A list of cells is a row, and a list of rows is a board. The line itself is the outermost list, so
//! a plain line is one row, and rows joined by `/` are a board.

use std::cell::LazyCell;
use std::collections::VecDeque;

use super::alphabet::spelled_out;
use super::line::Kind;
use super::row::{RowBuilder, Rows, empty_field, with_blanks_off};
use super::title::is_comment;
use super::tokens::{Mark, Place, Token, Tokens};
use crate::error::ParseError;
use crate::limits;
use crate::read::options::{Options, Parsed};
use crate::read::text::{fold, folded};

/// Where the rows of a line go.
pub(super) struct Output<'a> {
    pub line: usize,
    /// Past 1 for a later piece of a line.
    pub column: usize,
    pub options: &'a Options,
    pub queue: &'a mut VecDeque<Kind>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct List {
    closer: Option<char>,
    rows: usize,
    holds_lists: bool,
}

#[derive(Default)]
pub(super) struct Lists {
    /// The innermost list, and those around it.
    list: List,
    outer: Vec<List>,
    pub row: RowBuilder,
    /// The parentheses left open by a call around the list, such as `array(`.
    calls: usize,
    /// Whether the call's named arguments, such as `dtype=`, have begun.
    in_arguments: bool,
    in_string: bool,
}

/// Whether a line is like `[1][0][1]`, where brackets draw cells and do not make lists.
fn brackets_each_cell(tokens: &Tokens) -> bool {
    let mut marks = tokens.clone().filter(|token| !matches!(token.mark, Mark::Separator(_)));
    let mut cells = 0;
    while let Some(open) = marks.next() {
        let Some((word, close)) = marks.next().zip(marks.next()) else { return false };
        let is_one_cell = |word: &str| word.chars().count() == 1 || spelled_out(word).is_some();
        if !matches!((open.mark, word.mark, close.mark), (Mark::Open(due), Mark::Word, Mark::Close(found)) if due == found)
            || !is_one_cell(&tokens.word(&word))
        {
            return false;
        }
        cells += 1;
    }
    cells > 1
}

/// The length of what a program puts before a list, such as `board = np.array(` or `Out[3]: `.
fn code_before_list(text: &str) -> usize {
    let starts_list = |&start: &usize| {
        let before = text[..start].trim_end();
        before.ends_with(['=', '(']) || before.ends_with(':') && text[start..].starts_with("[[")
    };
    let is_code = text.trim_start().starts_with(char::is_alphabetic);
    let mut starts = text.match_indices(['[', '{']).map(|(start, _)| start);
    if is_code { starts.find(starts_list).unwrap_or(0) } else { 0 }
}

impl Lists {
    /// The bracket that must still come, if one is open.
    pub fn due(&self) -> Option<char> {
        self.list.closer.or((self.calls > 0).then_some(')'))
    }

    /// How deep the lists are open, unless a row is under way.
    pub fn depth_between_rows(&self) -> Option<usize> {
        (self.row.is_empty() && !self.in_arguments).then_some(self.outer.len())
    }

    /// Counts rows that the fast path has taken from the open list.
    pub fn count_rows(&mut self, rows: usize) {
        self.list.rows += if self.outer.is_empty() { 0 } else { rows };
    }

    /// Queues what a line outside any list holds from byte `start`. It may leave lists open.
    pub fn start_on(&mut self, text: &str, start: usize, blanks_may_be_off: bool, out: &mut Output) {
        let mut tokens = Tokens::new(text, out.column, out.options.bars_separate(text));
        tokens.pass(start);
        if blanks_may_be_off
            && !out.options.on.is_empty()
            && let Some(row) = with_blanks_off(&folded(&text[start..]), out.line, out.options)
        {
            out.queue.push_back(Kind::Rows(row));
        } else if let Err(error) = self.read_line(tokens, out) {
            *self = Self::default();
            *out.queue = [Kind::Text(error)].into();
        } else if out.queue.is_empty() && self.due().is_none() {
            let has_fields = text.contains([',', ';', '|', '\t']);
            out.queue.push_back(if has_fields { Kind::EmptyFields } else { Kind::Blank });
        }
    }

    /// The same inside a list, where a line that is not rows is an error.
    pub fn continue_on(&mut self, text: &str, out: &mut Output) -> Parsed<()> {
        self.read_line(Tokens::new(text, out.column, out.options.is_matrix()), out)
    }

    fn read_line(&mut self, mut tokens: Tokens, out: &mut Output) -> Parsed<()> {
        let mut draws_cells = false;
        if self.due().is_none() {
            let code = &tokens.rest()[..code_before_list(tokens.rest())];
            let calls = code.matches('(').count().saturating_sub(code.matches(')').count());
            *self = Self { calls, in_string: self.in_string, ..Self::default() };
            tokens.pass(code.len());
            draws_cells =
                tokens.rest().trim_start().starts_with(['[', '(', '{']) && brackets_each_cell(&tokens);
        }
        // A line can be megabytes, so it is searched only when the answer matters.
        let text = tokens.text;
        let tabs_separate = LazyCell::new(|| !text.contains([',', ';', '|']));
        let has_slash = LazyCell::new(|| text.contains('/'));
        let mut joined = false;

        while let Some(token) = tokens.next() {
            let place = Place { line: out.line, column: token.column };
            let is_between_rows = self.row.is_empty() && (self.list.holds_lists || self.list.rows > 0);
            match token.mark {
                _ if self.calls > 0 && self.outer.is_empty() && self.list.holds_lists => {
                    self.argument(&tokens, &token, place)?
                }
                Mark::Open(_) | Mark::Close(_) if draws_cells => {}
                Mark::Open(closer) => self.open(closer, place)?,
                Mark::Close(bracket) => self.close(bracket, place, out)?,
                Mark::Slash if self.row.is_empty() => {
                    return Err(place.error("there is an empty row before this '/'"));
                }
                Mark::Slash => {
                    joined |= self.outer.is_empty();
                    self.end_row(false, out)?;
                }
                Mark::Separator(';') if !self.outer.is_empty() => self.end_row(false, out)?,
                Mark::Separator('\t') if !self.outer.is_empty() || !*tabs_separate => {}
                Mark::Separator(_) if is_between_rows => {}
                Mark::Separator(_) if self.row.is_empty() && !self.outer.is_empty() => {
                    return Err(empty_field(place));
                }
                Mark::Separator(separator) => self.row.separator(token.column, separator),
                Mark::Quote(quote) if !self.outer.is_empty() => {
                    self.string(quote, &mut tokens, place, out)?
                }
                Mark::Quote(_) => {}
                Mark::Word if is_between_rows && is_comment(&text[token.bytes.start..]) => break,
                Mark::Word if self.list.holds_lists => return Err(place.error(mixed(&tokens.word(&token)))),
                Mark::Word => {
                    let spaced = self.outer.is_empty()
                        && !draws_cells
                        && !(self.row.is_empty() && token.spaces > 0 && *has_slash);
                    self.row.word(
                        &tokens.word(&token),
                        place,
                        spaced.then_some(token.spaces),
                        out.options,
                    )?;
                }
            }
        }
        self.end_line(joined, text.trim_end().ends_with(','), out)
    }

    /// A row may wrap inside a list of lists, as NumPy prints it, and so may a flat list after a comma.
    fn end_line(&mut self, joined: bool, continued: bool, out: &mut Output) -> Parsed<()> {
        if self.outer.len() == 1 && !continued {
            self.end_row(false, out)?;
        } else if self.outer.is_empty() {
            self.end_row(true, out)?;
            if joined && self.list.rows > 1 {
                out.queue.insert(out.queue.len().saturating_sub(self.list.rows), Kind::End);
            }
            out.queue.extend((self.list.rows > 1 && (joined || !continued)).then_some(Kind::End));
        }
        Ok(())
    }

    fn open(&mut self, closer: char, place: Place) -> Parsed<()> {
        if self.outer.len() == limits::NESTING {
            return Err(place.error(format!("lists are nested deeper than the limit of {}", limits::NESTING)));
        } else if !self.row.is_empty() {
            return Err(place.error(mixed("")));
        }
        self.outer.push(List { holds_lists: true, ..self.list });
        self.list = List { closer: Some(closer), ..List::default() };
        self.row = RowBuilder::default();
        Ok(())
    }

    fn close(&mut self, bracket: char, place: Place, out: &mut Output) -> Parsed<()> {
        if self.list.closer != Some(bracket) {
            return Err(place.error(format!("this '{bracket}' has no matching opening bracket")));
        } else if self.row.is_empty() && self.list.rows == 0 && !self.list.holds_lists {
            return Err(place.error("this list is empty; a row needs at least one cell"));
        }
        let holds_rows = self.list.rows > 0;
        self.end_row(false, out)?;
        let inner = std::mem::replace(&mut self.list, self.outer.pop().unwrap_or_default());
        if holds_rows || inner.rows > 1 {
            out.queue.push_back(Kind::End);
        } else {
            self.list.rows += inner.rows;
        }
        Ok(())
    }

    /// Passes over the rest of a call. Only named arguments may follow the list: others could be cells.
    fn argument(&mut self, tokens: &Tokens, token: &Token, place: Place) -> Parsed<()> {
        match token.mark {
            Mark::Close(')') => self.calls -= 1,
            Mark::Open(')') if self.in_arguments => self.calls += 1,
            Mark::Word if tokens.word(token).starts_with(char::is_alphabetic) => self.in_arguments = true,
            Mark::Separator(_) => {}
            _ if self.in_arguments => {}
            _ => return Err(place.error("only named arguments, such as dtype=, may follow the list")),
        }
        self.in_arguments &= self.calls > 0;
        Ok(())
    }

    /// A string in a list is one cell, or else is spelt like any line.
    fn string(&mut self, quote: char, tokens: &mut Tokens, place: Place, out: &mut Output) -> Parsed<()> {
        let end = tokens.rest().char_indices().find(|&(_, symbol)| fold(symbol) == Some(quote));
        let Some((length, closer)) = end else { return Ok(()) };
        let string = folded(&tokens.rest()[..length]);
        if string.trim().is_empty() {
            return Err(place.error("an empty string may stand for off or for nothing; write every cell"));
        } else if self.list.holds_lists {
            return Err(place.error(mixed("")));
        } else if string.chars().count() == 1 || spelled_out(&string).is_some() {
            self.row.word(&string, place, None, out.options)?;
        } else if !self.row.is_empty() || string.contains(['[', '(', '{']) {
            return Err(place.error("a list holds either cells or rows, not both"));
        } else {
            let mut inner = Self { in_string: true, ..Self::default() };
            inner
                .read_line(Tokens::new(&string, 1, false), out)
                .map_err(|error| error.shifted(place.column))?;
            self.list.rows += inner.list.rows;
        }
        tokens.pass(length + closer.len_utf8());
        Ok(())
    }

    fn end_row(&mut self, ends_line: bool, out: &mut Output) -> Parsed<()> {
        let mut row = std::mem::take(&mut self.row);
        if !row.is_empty() {
            row.style.is_listed = self.in_string || !self.outer.is_empty();
            out.queue.push_back(Kind::Rows(row.finish(out.line, ends_line, out.options)?));
            self.list.rows += 1;
        }
        Ok(())
    }
}

/// The text from byte `start` as one row, outside any list.
pub(super) fn lone_row(text: &str, start: usize, line: usize, options: &Options) -> Parsed<Rows> {
    let mut queue = VecDeque::new();
    Lists::default().start_on(text, start, true, &mut Output { line, column: 1, options, queue: &mut queue });
    match queue.pop_front() {
        Some(Kind::Rows(row)) if queue.is_empty() && !row.style.is_listed => Ok(row),
        Some(Kind::Text(error)) => Err(error),
        _ => Err(ParseError::new(line, 1, "this line should hold one row of cells")),
    }
}

fn mixed(word: &str) -> &'static str {
    match word {
        "..." => "'...' stands for rows that were not printed; write out the whole array",
        _ => "a list holds either cells or lists, not both",
    }
}
