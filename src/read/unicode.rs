//! Undoes what editors and pasting do to plain text: wide encodings, and look-alike characters.

use std::borrow::Cow;
use std::io::{self, BufReader, Read};

/// A line as text. If it is not UTF-8, it is taken as Windows-1252, as far as boards need.
pub(super) fn decode(line: &[u8]) -> Cow<'_, str> {
    let legacy = |&byte: &u8| match byte {
        0x91..=0x94 => '"',
        0x96 | 0x97 => '-',
        _ => char::from(byte),
    };
    str::from_utf8(line).map_or_else(|_| line.iter().map(legacy).collect(), Cow::Borrowed)
}

/// The ASCII character that this one stands for, or itself; `None` if it is invisible.
pub(super) fn twin(symbol: char) -> Option<char> {
    Some(match symbol {
        // End-of-file marks.
        '\x04' | '\x1a' => return None,
        _ if symbol.is_ascii() => symbol,
        '\u{ad}'
        | '\u{200b}'..='\u{200f}'
        | '\u{202a}'..='\u{202e}'
        | '\u{2060}'
        | '\u{fe0e}'
        | '\u{fe0f}'
        | '\u{feff}' => return None,
        '\u{2010}'..='\u{2015}' | '\u{2212}' | '\u{fe58}' | '\u{fe63}' | '\u{2796}' | '\u{30fc}' => '-',
        '\u{fe62}' | '\u{2795}' => '+',
        '\u{2018}' | '\u{2019}' | '\u{201c}' | '\u{201d}' => '"',
        '\u{d7}' => 'x',
        '\u{2217}' => '*',
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(symbol) - 0xfee0)?,
        _ if symbol.is_whitespace() => ' ',
        _ => symbol,
    })
}

/// A line with every character replaced by its [`twin`].
pub(super) fn normalize(line: &[u8]) -> String {
    decode(line).chars().filter_map(twin).collect()
}

/// UTF-16 or UTF-32.
#[derive(Clone, Copy)]
pub(super) struct WideEncoding {
    unit_bytes: usize,
    big_endian: bool,
}

impl WideEncoding {
    /// By the byte-order mark or, without one, by the zero bytes of ASCII text.
    pub fn detect(start: &[u8]) -> Option<Self> {
        let (unit_bytes, big_endian) = match start {
            [0xff, 0xfe, 0, 0, ..] => (4, false),
            [0, 0, 0xfe, 0xff, ..] => (4, true),
            [0xff, 0xfe, ..] | [1..=127, 0, 1..=127, 0, ..] => (2, false),
            [0xfe, 0xff, ..] | [0, 1..=127, 0, 1..=127, ..] => (2, true),
            _ => return None,
        };
        Some(Self { unit_bytes, big_endian })
    }
}

/// Reads a wide encoding as UTF-8, with the replacement character for anything malformed.
pub(super) struct Transcoder<R> {
    input: BufReader<R>,
    encoding: WideEncoding,
}

impl<R: Read> Transcoder<R> {
    pub fn new(input: R, encoding: WideEncoding) -> Self {
        Self { input: BufReader::new(input), encoding }
    }

    fn next_unit(&mut self) -> io::Result<Option<u32>> {
        let WideEncoding { unit_bytes, big_endian } = self.encoding;
        let mut bytes = [0; 4];
        if self.input.read(&mut bytes[..1])? == 0 {
            return Ok(None);
        }
        match self.input.read_exact(&mut bytes[1..unit_bytes]) {
            Ok(()) if big_endian => Ok(Some(u32::from_be_bytes(bytes) >> (32 - 8 * unit_bytes))),
            Ok(()) => Ok(Some(u32::from_le_bytes(bytes))),
            // A one-byte line ending or end-of-file mark, added by a tool that did not know the encoding.
            Err(_) if matches!(bytes[0], b'\n' | b'\x1a') => Ok(None),
            Err(_) => Err(io::Error::other("it ends in the middle of a wide character")),
        }
    }

    fn next_char(&mut self) -> io::Result<Option<char>> {
        let Some(mut code) = self.next_unit()? else { return Ok(None) };
        if (0xd800..0xdc00).contains(&code) {
            let pair = [code as u16, self.next_unit()?.unwrap_or(0) as u16];
            code = char::decode_utf16(pair).next().and_then(Result::ok).map_or(code, u32::from);
        }
        Ok(Some(char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER)))
    }
}

impl<R: Read> Read for Transcoder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut filled = 0;
        // Stop when the input's buffer runs dry, so as not to wait on a pipe with text in hand.
        while buffer.len() - filled >= 4
            && (filled == 0 || !self.input.buffer().is_empty())
            && let Some(symbol) = self.next_char()?
        {
            filled += symbol.encode_utf8(&mut buffer[filled..]).len();
        }
        Ok(filled)
    }
}
