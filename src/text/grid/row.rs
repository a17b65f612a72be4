//! One row of cells, and the fast way to read the plainest.

use super::alphabet::{Alphabet, usual_pair};
use super::header::Header;
use crate::gf2::{Bits, low_bits};

#[derive(Default)]
pub(super) struct Row {
    pub line: usize,
    pub cells: Bits,
    pub alphabet: Alphabet,
    /// The size header that the same line would be.
    pub header: Option<Header>,
    /// `None` for a bare run of symbols.
    pub details: Option<Box<Details>>,
}

/// What only a row with some punctuation or holes has. Numbers are columns of the text.
#[derive(Default)]
pub(super) struct Details {
    pub holes: Vec<usize>,
    pub first_hole: usize,
    pub first_on: usize,
    pub first_off: usize,
    /// The spaces before the first cell, outside brackets.
    pub indent: usize,
    /// The first space between cells that nothing else separates, and the first run of several.
    pub gap: Option<usize>,
    pub wide_gap: Option<usize>,
    pub leading_empty_fields: usize,
    /// An empty field at either end.
    pub empty_field: Option<usize>,
}

impl Row {
    /// Reads a line that is nothing but the two symbols of a usual pair, eight at a time.
    #[inline]
    pub fn plain(line: usize, bytes: &[u8]) -> Option<Self> {
        let telling = bytes.iter().find(|&&byte| byte != b'.').or(bytes.first())?;
        let (on, off) = usual_pair(char::from(*telling))?;
        let mut valid = true;
        let mut pack = |eight: [u8; 8]| {
            let (bits, all_known) = pack_eight(u64::from_le_bytes(eight), on as u8, off as u8);
            valid &= all_known;
            bits
        };
        let cells = Bits::from_words(bytes.len(), |index| match bytes[64 * index..].first_chunk::<64>() {
            Some(whole) => whole.as_chunks().0.iter().rev().fold(0, |word, &eight| word << 8 | pack(eight)),
            None => bytes[64 * index..].chunks(8).rev().fold(0, |word, part| {
                word << 8 | pack(std::array::from_fn(|place| part.get(place).copied().unwrap_or(off as u8)))
            }),
        });
        let any_off =
            cells.words().iter().enumerate().any(|(index, &word)| word != low_bits(bytes.len() - 64 * index));
        let alphabet = Alphabet { on: (!cells.is_zero()).then_some(on), off: any_off.then_some(off) };
        valid.then(|| Self { line, cells, alphabet, header: Header::from_digits(line, bytes), details: None })
    }

    #[inline]
    pub fn width(&self) -> usize {
        self.cells.len()
    }

    /// Where one of the row's symbols first stands in its line.
    pub fn column_of(&self, symbol: char) -> usize {
        let on = self.alphabet.on == Some(symbol);
        match &self.details {
            Some(details) if on => details.first_on,
            Some(details) => details.first_off,
            None => 1 + self.cells.iter().position(|cell| cell == on).unwrap_or(0),
        }
    }
}

/// A bit for each byte that is `on`, and whether all the others are `off`.
#[inline(always)]
fn pack_eight(bytes: u64, on: u8, off: u8) -> (u64, bool) {
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    let (difference, changed) = (on ^ off, bytes ^ (EACH_BYTE * u64::from(off)));
    let flags = changed >> difference.trailing_zeros() & EACH_BYTE;
    // The product gathers the low bit of each byte into the top byte.
    (flags.wrapping_mul(0x0102_0408_1020_4080) >> 56, flags * u64::from(difference) == changed)
}
