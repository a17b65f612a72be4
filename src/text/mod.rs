//! Text for people to read.

pub(crate) mod markup;
pub(crate) mod words;

/// The usual spelling of a digest.
pub(crate) fn hexadecimal(bytes: &[u8]) -> String {
    let digits = bytes.iter().flat_map(|byte| [byte >> 4, byte & 15]);
    digits.filter_map(|digit| char::from_digit(digit.into(), 16)).collect()
}
