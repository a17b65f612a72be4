//! Turns lines into rows, breaks and other text, following brackets across lines.

use std::collections::VecDeque;

use super::alphabet::BLANK;
use super::comment::is_comment;
use super::fields::{self, Fault, RowBuilder};
use super::header::Header;
use super::list::List;
use super::row::Row;
use super::{Options, is_punctuation};
use crate::error::ParseError;
use crate::read::source::Source;
use crate::read::{Entry, Parsed, flip, unicode};

pub(super) enum Item {
    Row(Row),
    Break(Break),
    Text(Box<Text>),
    Flip(usize, Box<Entry>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Break {
    Blank,
    /// A line of nothing but separators, such as a spreadsheet's empty row.
    EmptyFields {
        line: usize,
    },
    /// The bracket that closes a list of rows.
    EndOfList,
}

/// A line that is not a row: a header, a title or a mistake.
pub(super) struct Text {
    pub text: String,
    pub header: Option<Header>,
    /// Why it is not a row.
    pub error: ParseError,
}

pub(super) struct Lexer<'a> {
    pub source: Source<'a>,
    pub options: Options,
    queue: VecDeque<Item>,
    list: List,
    /// Whether a symbol for off has been seen, after which blanks cannot be off.
    seen_off: bool,
}

impl<'a> Lexer<'a> {
    pub fn new(source: Source<'a>, options: Options) -> Self {
        Self { source, options, queue: VecDeque::new(), list: List::default(), seen_off: false }
    }

    #[inline]
    pub fn next(&mut self) -> Parsed<Option<Item>> {
        while self.queue.is_empty() && self.read_line()? {}
        Ok(self.queue.pop_front())
    }

    /// The input itself, if nothing has been read ahead and no list is open.
    #[inline]
    pub fn idle_source(&mut self) -> Option<&mut Source<'a>> {
        (self.queue.is_empty() && self.list.closers.is_empty()).then_some(&mut self.source)
    }

    pub fn put_back(&mut self, item: Item) {
        self.queue.push_front(item);
    }

    /// The next item that is not a break, after `skip` others like it, and whether a break precedes it.
    #[inline]
    pub fn peek(&mut self, skip: usize) -> Parsed<Option<(&Item, bool)>> {
        let (mut place, mut left, mut after_break) = (0, skip, false);
        loop {
            while place == self.queue.len() {
                if !self.read_line()? {
                    return Ok(None);
                }
            }
            match self.queue[place] {
                Item::Break(_) => after_break = true,
                _ if left == 0 => return Ok(Some((&self.queue[place], after_break))),
                _ => (left, after_break) = (left - 1, false),
            }
            place += 1;
        }
    }

    /// Queues the items of the next line, and says whether there was one.
    #[inline]
    fn read_line(&mut self) -> Parsed<bool> {
        let open_list = self.list.closers.last();
        let Some((line, bytes)) = self.source.next_line()? else {
            let unclosed =
                |closer| self.source.error(1, format!("the input ends before the list's closing '{closer}'"));
            return open_list.map(unclosed).map_or(Ok(false), Err);
        };
        if open_list.is_some() {
            let text = unicode::normalize(bytes);
            self.scan(line, &text, 0).map_err(|(column, message)| ParseError::new(line, column, message))?;
        } else if bytes.is_empty() {
            // A look ahead may pass any number of these.
            if !matches!(self.queue.back(), Some(Item::Break(_))) {
                self.queue.push_back(Item::Break(Break::Blank));
            }
        } else if let Some(row) = Row::plain(line, bytes).filter(|_| self.options.on.is_empty()) {
            self.source.mark_useful();
            self.queue.push_back(Item::Row(row));
        } else {
            let text = unicode::normalize(bytes);
            self.read_text(line, text)?;
        }
        Ok(true)
    }

    fn read_text(&mut self, line: usize, text: String) -> Parsed<()> {
        let may_be_blanks = !self.options.on.is_empty() && !self.seen_off;
        if let Some(row) = may_be_blanks.then(|| RowBuilder::with_blanks_off(&text, &self.options)).flatten()
        {
            self.push_row(row.into_row(line));
        } else if let Some(entry) = flip::parse(line, &text) {
            self.source.mark_useful();
            self.queue.push_back(Item::Flip(line, Box::new(entry?)));
        } else if text.trim_start().starts_with("```") {
            self.queue.push_back(Item::Break(Break::Blank));
        } else {
            self.read_cells(line, text);
        }
        Ok(())
    }

    /// Reads a line that starts outside any list, or else queues it as text.
    fn read_cells(&mut self, line: usize, text: String) {
        let (queued, seen_off, header) = (self.queue.len(), self.seen_off, Header::parse(line, &text));
        self.list = List::default();
        let start = self.list.skip_prefix(&text);
        if let Err((column, message)) = self.scan(line, &text, start) {
            (self.list, self.seen_off) = (List::default(), seen_off);
            self.queue.truncate(queued);
            self.queue.push_back(Item::Text(Box::new(Text {
                text,
                header,
                error: ParseError::new(line, column, message),
            })));
        } else if self.queue.len() == queued && self.list.closers.is_empty() {
            let has_fields = text.contains([',', ';']);
            self.queue.push_back(Item::Break(if has_fields {
                Break::EmptyFields { line }
            } else {
                Break::Blank
            }));
        } else if let (true, Some(Item::Row(only))) = (self.queue.len() == queued + 1, self.queue.back_mut())
        {
            only.header = header;
        }
    }

    /// Reads a line from byte `start`.
    fn scan(&mut self, line: usize, text: &str, start: usize) -> Result<(), Fault> {
        let (tabs_separate, inline) = (!text.contains([',', ';']), text.contains('/'));
        let (mut rest, mut column, mut spaces) = (&text[start..], text[..start].chars().count() + 1, 0);
        while let Some(symbol) = rest.chars().next() {
            let depth = self.list.closers.len();
            let mut token = &rest[..symbol.len_utf8()];
            match symbol {
                '[' | '(' | '{' => self.list.open(symbol).map_err(|problem| (column, problem))?,
                ']' | ')' | '}' => {
                    self.close(line, column, symbol)?;
                    if depth == 1 && std::mem::take(&mut self.list.in_call) {
                        token = rest.split_inclusive(')').next().unwrap_or(token);
                    }
                }
                '/' if self.list.row.is_empty() => {
                    return Err((column, "there is an empty row before this '/'".into()));
                }
                '/' => self.end_row(line, false)?,
                ';' if depth > 0 => self.end_row(line, false)?,
                ',' | ';'
                    if self.list.row.is_empty()
                        && (depth > 0 || self.list.row_depth > 0)
                        && !self.list.just_opened => {}
                ',' | ';' => self.list.row.separator(column, symbol),
                '\t' if tabs_separate && depth == 0 => self.list.row.separator(column, symbol),
                '"' | '\''
                    if depth > 0
                        && let Some((string, _)) = rest[1..].split_once(symbol) =>
                {
                    token = &rest[..string.len() + 2];
                    self.string(line, string).map_err(|(offset, problem)| (column + offset, problem))?;
                }
                '#' if self.list.row_depth > 0 && self.list.row.is_empty() && is_comment(rest) => {
                    token = rest
                }
                _ if is_punctuation(symbol) => {}
                _ => {
                    token = rest.split(is_punctuation).next().unwrap_or(token);
                    let spacing_counts = depth == 0 && !(inline && self.list.row.is_empty());
                    self.word(column, token, spacing_counts.then_some(spaces))?;
                }
            }
            spaces = if symbol == ' ' {
                spaces + 1
            } else if matches!(symbol, '"' | '\'') {
                spaces
            } else {
                0
            };
            column += token.chars().count();
            rest = &rest[token.len()..];
        }
        // Inside a list of lists a row may wrap, as NumPy prints it, and so may a flat list after a comma.
        match self.list.closers.len() {
            0 => self.end_row(line, true),
            1 if !text.trim_end().ends_with(',') => self.end_row(line, false),
            _ => Ok(()),
        }
    }

    fn word(&mut self, column: usize, word: &str, spaces: Option<usize>) -> Result<(), Fault> {
        self.list.just_opened = false;
        self.source.mark_useful();
        self.list.row.word(column, word, spaces, &self.options)
    }

    /// A string in a list is one cell, or else a whole row spelt like any line.
    fn string(&mut self, line: usize, string: &str) -> Result<(), Fault> {
        if string.trim().is_empty() {
            return Err((0, "an empty string may stand for off or for nothing; write every cell".into()));
        } else if string.chars().count() == 1 || fields::spelled_out(string, true, &self.options).is_some() {
            return self.word(1, string, None);
        } else if !self.list.row.is_empty() || string.contains(['[', '(', '{']) {
            return Err((0, "a list holds either cells or rows, not both".into()));
        }
        let outer = std::mem::take(&mut self.list);
        let scanned = self.scan(line, string, 0);
        self.list = List { just_opened: false, ..outer };
        scanned
    }

    fn close(&mut self, line: usize, column: usize, bracket: char) -> Result<(), Fault> {
        let depth = self.list.closers.len();
        if self.list.closers.pop() != Some(bracket) {
            return Err((column, format!("this '{bracket}' has no matching opening bracket")));
        } else if self.list.just_opened {
            return Err((column, "this list is empty; a row needs at least one cell".into()));
        } else if !self.list.row.is_empty() {
            self.list.row_depth = depth;
            self.end_row(line, false)?;
        } else if self.list.row_depth == 0 || depth + 1 == self.list.row_depth {
            self.list.row_depth = depth + 1;
            self.queue.push_back(Item::Break(Break::EndOfList));
        }
        Ok(())
    }

    fn end_row(&mut self, line: usize, ends_line: bool) -> Result<(), Fault> {
        let row = std::mem::take(&mut self.list.row);
        if !row.is_empty() {
            row.finish(line, ends_line, &self.options)?.into_iter().for_each(|row| self.push_row(row));
        }
        Ok(())
    }

    fn push_row(&mut self, row: Row) {
        self.source.mark_useful();
        self.seen_off |= row.alphabet.off.is_some_and(|off| off != BLANK) && row.alphabet.on.is_some();
        self.queue.push_back(Item::Row(row));
    }
}
