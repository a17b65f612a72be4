//! A line as words, separators and brackets.

use std::borrow::Cow;
use std::ops::Range;

use crate::error::{Cause, ParseError};
use crate::read::text::{fold, folded, is_punctuation};

#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    pub line: usize,
    pub column: usize,
}

impl Place {
    pub fn error(self, message: impl Into<String>) -> ParseError {
        ParseError::new(self.line, self.column, message)
    }

    pub fn doubt(self, message: &str) -> ParseError {
        self.error(message).due_to(Cause::Ambiguous)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    Word,
    /// A comma, a semicolon, a tab or a bar.
    Separator(char),
    Slash,
    Quote(char),
    /// With the bracket that will close it.
    Open(char),
    Close(char),
}

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub mark: Mark,
    pub bytes: Range<usize>,
    pub column: usize,
    /// The spaces before it, quotes aside.
    pub spaces: usize,
}

#[derive(Clone)]
pub(super) struct Tokens<'a> {
    pub text: &'a str,
    offset: usize,
    column: usize,
    spaces: usize,
    /// Whether a bar separates cells, or may be one.
    bars: bool,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str, column: usize, bars: bool) -> Self {
        Self { text, offset: 0, column, spaces: 0, bars }
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.offset..]
    }

    pub fn word(&self, token: &Token) -> Cow<'a, str> {
        folded(&self.text[token.bytes.clone()])
    }

    pub fn pass(&mut self, bytes: usize) {
        self.column += self.rest()[..bytes].chars().count();
        self.offset += bytes;
    }

    #[inline]
    fn ends_word(&self, symbol: char) -> bool {
        fold(symbol).is_some_and(|symbol| is_punctuation(symbol) || symbol == '|' && self.bars)
    }

    /// The length of the word that comes next. Rows can be millions of cells, so the usual symbols
    /// are passed a chunk at a time.
    fn word_length(&self) -> usize {
        let is_usual = |byte: u8| {
            (byte.wrapping_sub(b'-') < 2) | (byte.wrapping_sub(b'0') < 2) | (byte == b'+') | (byte == b'#')
        };
        let all_usual = |chunk: &&[u8; 32]| chunk.iter().fold(true, |all, &byte| all & is_usual(byte));
        let passed = 32 * self.rest().as_bytes().as_chunks().0.iter().take_while(all_usual).count();
        let end = self.rest()[passed..].find(|symbol| self.ends_word(symbol));
        end.map_or(self.rest().len(), |end| passed + end)
    }
}

impl Iterator for Tokens<'_> {
    type Item = Token;

    fn next(&mut self) -> Option<Token> {
        loop {
            let symbol = self.rest().chars().next()?;
            let start = self.offset;
            let column = self.column;
            let mark = match fold(symbol) {
                None | Some(' ') => None,
                Some(_) if !self.ends_word(symbol) => Some(Mark::Word),
                Some('/') => Some(Mark::Slash),
                Some(quote @ ('"' | '\'')) => Some(Mark::Quote(quote)),
                Some('[') => Some(Mark::Open(']')),
                Some('(') => Some(Mark::Open(')')),
                Some('{') => Some(Mark::Open('}')),
                Some(bracket @ (']' | ')' | '}')) => Some(Mark::Close(bracket)),
                Some(separator) => Some(Mark::Separator(separator)),
            };
            let length = if mark == Some(Mark::Word) { self.word_length() } else { symbol.len_utf8() };
            self.column +=
                if length == symbol.len_utf8() { 1 } else { self.rest()[..length].chars().count() };
            self.offset += length;
            match mark {
                None => self.spaces += usize::from(fold(symbol).is_some()),
                Some(mark) => {
                    let spaces =
                        if matches!(mark, Mark::Quote(_)) { 0 } else { std::mem::take(&mut self.spaces) };
                    return Some(Token { mark, bytes: start..self.offset, column, spaces });
                }
            }
        }
    }
}
