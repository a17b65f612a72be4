//! Buffered input, as lines or as bytes, that knows where it is.
//!
//! Only the current line is held, so memory does not grow with the file. UTF-16 and UTF-32 are
//! turned into UTF-8 on the way in, and every kind of line ending ends a line.

use std::io::{self, Read};

use super::Parsed;
use super::unicode::{Transcoder, WideEncoding};
use crate::error::ParseError;
use crate::limits;

const BUFFER_BYTES: usize = 1 << 16;

pub(crate) struct Source<'a> {
    input: Box<dyn Read + 'a>,
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    sniffed: bool,
    exhausted: bool,
    /// Whether the last line ended in a carriage return, so that a line feed belongs to it.
    after_return: bool,
    /// The number of the last line returned.
    pub line: usize,
    /// The last line that held data.
    last_useful_line: usize,
}

impl<'a> Source<'a> {
    pub fn new(input: impl Read + 'a) -> Self {
        Self {
            input: Box::new(input),
            buffer: vec![0; BUFFER_BYTES],
            start: 0,
            end: 0,
            sniffed: false,
            exhausted: false,
            after_return: false,
            line: 0,
            last_useful_line: 0,
        }
    }

    /// An error in the last line returned.
    pub fn error(&self, column: usize, message: impl Into<String>) -> ParseError {
        ParseError::new(self.line.max(1), column, message)
    }

    /// Notes that the last line held data. Too long a run of lines without any is an error.
    #[inline]
    pub fn mark_useful(&mut self) {
        self.last_useful_line = self.line;
    }

    /// The bytes that come next: at least `count` of them, unless the input ends.
    #[inline]
    pub fn peek(&mut self, count: usize) -> Parsed<&[u8]> {
        if !self.sniffed {
            self.sniff()?;
        }
        while self.end - self.start < count && self.refill()? {}
        Ok(&self.buffer[self.start..self.end])
    }

    #[inline]
    pub fn consume(&mut self, count: usize) {
        self.start += count;
    }

    #[inline]
    pub fn next_byte(&mut self) -> Parsed<Option<u8>> {
        let byte = self.peek(1)?.first().copied();
        self.consume(byte.is_some().into());
        Ok(byte)
    }

    /// The next line's number, and the line without its ending.
    #[inline]
    pub fn next_line(&mut self) -> Parsed<Option<(usize, &[u8])>> {
        let after_return = std::mem::take(&mut self.after_return);
        if self.peek(1)?.first() == Some(&b'\n') && after_return {
            self.consume(1);
        }
        let mut length = 0;
        let ending = loop {
            length += ordinary_prefix(&self.buffer[self.start + length..self.end]);
            if length > limits::LINE_BYTES {
                let message = format!("the line is over the limit of {} bytes", limits::LINE_BYTES);
                return Err(ParseError::new(self.line + 1, 1, message));
            }
            match self.buffer[self.start + length..self.end] {
                [b'\n' | b'\x0b' | b'\x0c', ..] => break 1,
                [b'\r', ..] => {
                    self.after_return = true;
                    break 1;
                }
                [0, ..] => {
                    return Err(ParseError::new(self.line + 1, length + 1, "this is binary data, not text"));
                }
                // Unicode's own line endings, which a read may have cut in two.
                [0xc2, 0x85, ..] => break 2,
                [0xe2, 0x80, 0xa8 | 0xa9, ..] => break 3,
                [] | [0xc2] | [0xe2] | [0xe2, 0x80] if !self.exhausted => _ = self.refill()?,
                [] if length == 0 => return Ok(None),
                [] => break 0,
                _ => length += 1,
            }
        };
        self.line += 1;
        if self.line - self.last_useful_line > limits::IDLE_LINES {
            return Err(self
                .error(1, format!("over the limit of {} lines in a row with no data", limits::IDLE_LINES)));
        }
        let start = self.start;
        self.consume(length + ending);
        Ok(Some((self.line, &self.buffer[start..start + length])))
    }

    /// A short cut for a line of known length: takes it, if it is already buffered and `accept` agrees.
    #[inline]
    pub fn take_line(&mut self, length: usize, accept: impl FnOnce(&[u8]) -> bool) -> bool {
        let buffered = &self.buffer[self.start..self.end];
        let skipped = usize::from(self.after_return && buffered.first() == Some(&b'\n'));
        let Some(&ending @ (b'\n' | b'\r')) = buffered.get(skipped + length) else { return false };
        if !accept(&buffered[skipped..skipped + length]) {
            return false;
        }
        self.consume(skipped + length + 1);
        (self.line, self.after_return) = (self.line + 1, ending == b'\r');
        self.mark_useful();
        true
    }

    /// Looks at the first bytes for a byte-order mark or a wide encoding.
    #[cold]
    fn sniff(&mut self) -> Parsed<()> {
        self.sniffed = true;
        if let Some(encoding) = WideEncoding::detect(self.peek(4)?) {
            let buffered = io::Cursor::new(self.buffer[self.start..self.end].to_vec());
            let rest = std::mem::replace(&mut self.input, Box::new(io::empty()));
            self.input = Box::new(Transcoder::new(buffered.chain(rest), encoding));
            (self.end, self.exhausted) = (self.start, false);
        }
        if self.peek(3)?.starts_with("\u{feff}".as_bytes()) {
            self.consume(3);
        }
        Ok(())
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
        while !self.exhausted {
            match self.input.read(&mut self.buffer[self.end..]) {
                Ok(0) => self.exhausted = true,
                Ok(count) => {
                    self.end += count;
                    break;
                }
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => {
                    return Err(ParseError::new(self.line + 1, 1, format!("cannot read the input: {error}")));
                }
            }
        }
        Ok(!self.exhausted)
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
