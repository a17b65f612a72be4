//! Buffered input, as lines or as bytes, that knows where it is.
//!
//! Only the lines being looked at are held, so memory does not grow with the file. Every kind of line
//! ending ends a line.

use std::io::{self, Read};
use std::ops::Range;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::options::Parsed;
use crate::error::{Cause, Error, ParseError};
use crate::limits;

const BUFFER_BYTES: usize = 1 << 16;

/// Where a line lies among the bytes that come next.
#[derive(Clone, Debug, Default)]
pub(super) struct Extent {
    text: Range<usize>,
    /// Where the line after it starts.
    pub end: usize,
    /// Whether this is only a piece, and the line goes on.
    pub is_cut: bool,
}

impl Extent {
    /// So many bytes of the next line.
    pub fn piece(length: usize) -> Self {
        Self { text: 0..length, end: length, is_cut: true }
    }
}

pub(super) struct RawLine<'a> {
    pub number: usize,
    /// Past 1 for a later piece of a line, and then counted in bytes.
    pub column: usize,
    pub bytes: &'a [u8],
    /// With its ending.
    pub whole: &'a [u8],
}

#[derive(Default)]
pub(crate) struct Source<'a> {
    /// `None` once it has ended.
    input: Option<Box<dyn Read + 'a>>,
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    /// Whether the bytes read so far end in a carriage return that has been taken to end a line.
    after_return: bool,
    /// The number of lines consumed.
    pub(super) line: usize,
    /// The bytes consumed of a line that is being taken in pieces, or a byte at a time.
    pub(super) column: usize,
    /// The lines and the bytes consumed since the last that held data.
    idle: (usize, usize),
}

impl<'a> Source<'a> {
    pub fn new(input: impl Read + 'a) -> Self {
        let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
        Self { input: Some(Box::new(text)), ..Self::default() }
    }

    /// An error in the last line consumed.
    pub(super) fn error(&self, message: impl Into<String>) -> ParseError {
        ParseError::new(self.line.max(1), 1, message)
    }

    /// The same for a value that its constructor refused.
    pub(super) fn refused(&self, error: impl Into<Error>) -> ParseError {
        ParseError::refused(self.line.max(1), error)
    }

    /// Notes that the last line held data. Too long a run of lines without any is an error.
    #[inline]
    pub(super) fn mark_useful(&mut self) {
        self.idle = (0, 0);
    }

    /// The bytes that come next: at least `count` of them, unless the input ends.
    #[inline]
    pub(super) fn peek(&mut self, count: usize) -> Parsed<&[u8]> {
        while self.end - self.start < count && self.refill()? {}
        Ok(&self.buffer[self.start..self.end])
    }

    /// Like [`Source::peek`], but stops waiting once it has so many of an ending's last byte.
    #[inline]
    pub(super) fn peek_lines(&mut self, count: usize, (ending, mut lines): (u8, usize)) -> Parsed<&[u8]> {
        // A count that fits a byte is vectorized far better.
        let endings = |chunk: &[u8]| chunk.iter().fold(0, |count, &byte| count + u8::from(byte == ending));
        let mut scanned = 0;
        while self.end - self.start < count {
            let fresh = &self.buffer[self.start + scanned..self.end];
            scanned += fresh.len();
            lines = lines.saturating_sub(fresh.chunks(255).map(endings).map(usize::from).sum());
            if lines == 0 || !self.refill()? {
                break;
            }
        }
        Ok(&self.buffer[self.start..self.end])
    }

    #[inline]
    pub(super) fn consume(&mut self, count: usize) {
        self.start += count;
    }

    /// Consumes some whole lines of data, or else a piece of one.
    #[inline]
    pub(super) fn consume_lines(&mut self, bytes: usize, lines: usize) {
        self.consume(bytes);
        self.after_return |= self.start == self.end && self.buffer[self.start - 1] == b'\r';
        self.line += lines;
        self.idle = (0, 0);
        self.column = if lines == 0 { self.column + bytes } else { 0 };
    }

    #[inline]
    pub fn next_byte(&mut self) -> Parsed<Option<u8>> {
        let byte = self.peek(1)?.first().copied();
        self.consume(byte.is_some().into());
        self.line += usize::from(byte == Some(b'\n'));
        self.column = if byte == Some(b'\n') { 0 } else { self.column + 1 };
        Ok(byte)
    }

    pub(super) fn next_line(&mut self) -> Parsed<Option<RawLine<'_>>> {
        self.line_after(&Extent::default())?.map(|line| self.take_line(&line)).transpose()
    }

    /// Consumes the next line, which has been looked at.
    #[inline]
    pub(super) fn take_line(&mut self, extent: &Extent) -> Parsed<RawLine<'_>> {
        let (number, column) = (self.line + 1, self.column + 1);
        self.line += usize::from(!extent.is_cut);
        self.column = if extent.is_cut { self.column + extent.end } else { 0 };
        self.idle = (self.idle.0 + 1, self.idle.1 + extent.end);
        if self.idle.0 > limits::IDLE_LINES || self.idle.1 > 2 * limits::LINE_BYTES {
            let (lines, bytes) = (limits::IDLE_LINES, 2 * limits::LINE_BYTES);
            let problem = format!("over the limit of {lines} lines or {bytes} bytes in a row with no data");
            return Err(self.error(problem).due_to(Cause::OverLimit));
        }
        self.consume(extent.end);
        let whole = &self.buffer[self.start - extent.end..self.start];
        Ok(RawLine { number, column, bytes: &whole[extent.text.clone()], whole })
    }

    /// Consumes the next line if it is empty, and says whether it was.
    #[inline]
    pub(super) fn take_empty_line(&mut self) -> Parsed<bool> {
        let end = match self.peek(1)? {
            [b'\n', ..] => 1,
            [b'\r', b'\n', ..] => 2,
            _ => return Ok(false),
        };
        self.take_line(&Extent { end, ..Extent::default() }).map(|_| true)
    }

    /// The text of a line that has not been consumed.
    pub(super) fn text(&self, line: &Extent) -> &[u8] {
        &self.buffer[self.start..][line.text.clone()]
    }

    /// Looks ahead to the line after another, or after the default extent to the next line.
    pub(super) fn line_after(&mut self, previous: &Extent) -> Parsed<Option<Extent>> {
        self.find_line(previous, usize::MAX)
    }

    /// The next line, cut short if it is still going after about `most` bytes.
    #[inline]
    pub(super) fn line_up_to(&mut self, most: usize) -> Parsed<Option<Extent>> {
        self.find_line(&Extent::default(), most)
    }

    fn find_line(&mut self, previous: &Extent, most: usize) -> Parsed<Option<Extent>> {
        const BINARY: &str = "this is binary data, or text in a wide encoding; save it as UTF-8";
        let (first, mut at) = (previous.end, previous.end);
        let ending = loop {
            let unseen = &self.buffer[self.start + at..self.end];
            at += ordinary_prefix(&unseen[..unseen.len().min(most)]);
            if at - first > limits::LINE_BYTES {
                let problem = format!("the line is over the limit of {} bytes", limits::LINE_BYTES);
                return Err(self.ahead(first, problem).due_to(Cause::OverLimit));
            }
            if at - first >= most {
                return Ok(Some(Extent::piece(at)));
            }
            match self.buffer[self.start + at..self.end] {
                [b'\r', b'\n', ..] | [0xc2, 0x85, ..] => break 2,
                [0xe2, 0x80, 0xa8 | 0xa9, ..] => break 3,
                // Waiting to see whether a line feed follows would stall a conversation.
                [b'\r'] => {
                    self.after_return = true;
                    break 1;
                }
                // A read may have cut an ending in two.
                [] | [0xc2] | [0xe2] | [0xe2, 0x80] if self.input.is_some() => _ = self.refill()?,
                [b'\n' | b'\r' | b'\x0b' | b'\x0c', ..] => break 1,
                [0, ..] => return Err(self.ahead(first, BINARY)),
                [] if at == first => return Ok(None),
                [] => break 0,
                _ => at += 1,
            }
        };
        Ok(Some(Extent { text: first..at, end: at + ending, is_cut: false }))
    }

    /// An error in the line that starts so many bytes ahead.
    fn ahead(&self, offset: usize, message: impl Into<String>) -> ParseError {
        let between = self.buffer[self.start..][..offset].iter().filter(|&&byte| byte == b'\n').count();
        ParseError::new(self.line + between + 1, 1, message)
    }

    /// Reads more, and says whether there was any.
    #[cold]
    fn refill(&mut self) -> Parsed<bool> {
        if self.start > 0 {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
        }
        if self.buffer.len() - self.end < BUFFER_BYTES / 2 {
            self.buffer.resize(self.buffer.len() + BUFFER_BYTES, 0);
        }
        while let Some(input) = &mut self.input {
            match input.read(&mut self.buffer[self.end..]) {
                Ok(0) => self.input = None,
                Ok(count) => {
                    let stray = std::mem::take(&mut self.after_return) && self.buffer[self.end] == b'\n';
                    if stray {
                        self.buffer.copy_within(self.end + 1..self.end + count, self.end);
                        // If the return is still to be consumed, it must not pair up with a later line feed.
                        self.buffer[..self.end].last_mut().into_iter().for_each(|ending| *ending = b'\n');
                    }
                    self.end += count - usize::from(stray);
                    break;
                }
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => {
                    let problem = format!("cannot read the input: {error}");
                    return Err(self.ahead(0, problem).due_to(Cause::Io(error.kind())));
                }
            }
        }
        Ok(self.input.is_some())
    }
}

/// The length of the printable ASCII that the bytes begin with.
#[inline]
fn ordinary_prefix(bytes: &[u8]) -> usize {
    // As signed numbers, control codes and non-ASCII bytes alike are below the space.
    let is_ordinary = |&byte: &u8| byte as i8 >= b' ' as i8;
    let all_ordinary = |chunk: &&[u8; 32]| chunk.iter().fold(true, |all, byte| all & is_ordinary(byte));
    let skipped = 32 * bytes.as_chunks().0.iter().take_while(all_ordinary).count();
    skipped + bytes[skipped..].iter().take_while(|byte| is_ordinary(byte)).count()
}
