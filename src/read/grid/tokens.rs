//! A line as words, separators and brackets. The look-alikes that pasting brings are folded here.

use std::borrow::Cow;
use std::ops::Range;

/// The ASCII character that this one stands for, or itself; `None` if it is invisible.
#[inline]
pub(in crate::read) fn fold(symbol: char) -> Option<char> {
    Some(match symbol {
        // End-of-file marks.
        '\x04' | '\x1a' => return None,
        '\n' | '\r' | '\x0b' | '\x0c' => ' ',
        _ if symbol.is_ascii() => symbol,
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}' => return None,
        '\u{fe0e}' | '\u{fe0f}' | '\u{feff}' => return None,
        '\u{2010}'..='\u{2015}' | '\u{2212}' | '\u{fe58}' | '\u{fe63}' | '\u{2796}' | '\u{30fc}' => '-',
        '\u{fe62}' | '\u{2795}' => '+',
        '\u{2018}' | '\u{2019}' | '\u{201c}' | '\u{201d}' => '"',
        '\u{d7}' => 'x',
        '\u{2217}' => '*',
        '\u{2502}' => '|',
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(symbol) - 0xfee0)?,
        _ if symbol.is_whitespace() => ' ',
        _ => symbol,
    })
}

pub(in crate::read) fn folded(text: &str) -> Cow<'_, str> {
    let is_plain = text.bytes().fold(true, |plain, byte| plain & (byte as i8 >= b' ' as i8 || byte == b'\t'));
    if is_plain { text.into() } else { text.chars().filter_map(fold).collect() }
}

/// Whether a character always separates or groups cells, and so can never be one.
#[inline]
pub(in crate::read) fn is_punctuation(symbol: char) -> bool {
    matches!(symbol, ' ' | '\t' | ',' | ';' | '/' | '"' | '\'' | '[' | ']' | '(' | ')' | '{' | '}')
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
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
    pub kind: Kind,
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
    pub fn new(text: &'a str, bars: bool) -> Self {
        Self { text, offset: 0, column: 1, spaces: 0, bars }
    }

    #[must_use]
    pub fn at(self, column: usize) -> Self {
        Self { column, ..self }
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.offset..]
    }

    pub fn word(&self, token: &Token) -> Cow<'a, str> {
        folded(&self.text[token.bytes.clone()])
    }

    #[must_use]
    pub fn skipping(mut self, bytes: usize) -> Self {
        self.column += self.rest()[..bytes].chars().count();
        self.offset += bytes;
        self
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
        self.rest()[passed..]
            .find(|symbol| self.ends_word(symbol))
            .map_or(self.rest().len(), |end| passed + end)
    }
}

impl Iterator for Tokens<'_> {
    type Item = Token;

    fn next(&mut self) -> Option<Token> {
        loop {
            let (symbol, start, column) = (self.rest().chars().next()?, self.offset, self.column);
            let kind = match fold(symbol) {
                None | Some(' ') => None,
                Some(_) if !self.ends_word(symbol) => Some(Kind::Word),
                Some('/') => Some(Kind::Slash),
                Some(quote @ ('"' | '\'')) => Some(Kind::Quote(quote)),
                Some('[') => Some(Kind::Open(']')),
                Some('(') => Some(Kind::Open(')')),
                Some('{') => Some(Kind::Open('}')),
                Some(bracket @ (']' | ')' | '}')) => Some(Kind::Close(bracket)),
                Some(separator) => Some(Kind::Separator(separator)),
            };
            let length = if kind == Some(Kind::Word) { self.word_length() } else { symbol.len_utf8() };
            self.column +=
                if length == symbol.len_utf8() { 1 } else { self.rest()[..length].chars().count() };
            self.offset += length;
            match kind {
                None => self.spaces += usize::from(fold(symbol).is_some()),
                Some(kind) => {
                    let spaces =
                        if matches!(kind, Kind::Quote(_)) { 0 } else { std::mem::take(&mut self.spaces) };
                    return Some(Token { kind, bytes: start..self.offset, column, spaces });
                }
            }
        }
    }
}
