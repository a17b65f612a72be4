//! Bytes as text, with the look-alikes that pasting brings folded to ASCII.

use std::borrow::Cow;

pub(super) const NOT_UTF8: &str = "this is not UTF-8 text; save the file as UTF-8";

/// Bytes that are not UTF-8 become the replacement character. Valid text is checked much faster first.
pub(super) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::Borrowed)
}

/// The ASCII character that this one stands for, or itself; `None` if it is invisible.
#[inline]
pub(super) fn fold(symbol: char) -> Option<char> {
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

pub(super) fn folded(text: &str) -> Cow<'_, str> {
    let is_plain = text.bytes().fold(true, |plain, byte| plain & (byte as i8 >= b' ' as i8 || byte == b'\t'));
    if is_plain { text.into() } else { text.chars().filter_map(fold).collect() }
}

/// Whether a character always separates or groups cells, and so can never be one.
#[inline]
pub(super) fn is_punctuation(symbol: char) -> bool {
    matches!(symbol, ' ' | '\t' | ',' | ';' | '/' | '"' | '\'' | '[' | ']' | '(' | ')' | '{' | '}')
}
