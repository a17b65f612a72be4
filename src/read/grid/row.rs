//! One row of cells, and the fast way to read the plainest.

use super::alphabet::{Alphabet, usual_pair};
use super::header::Header;
use crate::gf2::Bits;
use crate::simd::{Isa, Simd, vectorized};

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
    /// Reads a line that is nothing but the two symbols of a usual pair.
    #[inline]
    pub fn plain(line: usize, bytes: &[u8]) -> Option<Self> {
        let telling = bytes.iter().find(|&&byte| byte != b'.').or(bytes.first())?;
        let (on, off) = usual_pair(char::from(*telling))?;
        let mut cells = Bits::default();
        if !append_cells(&mut cells, bytes, (on as u8, off as u8)) {
            return None;
        }
        let alphabet = Alphabet {
            on: (!cells.is_zero()).then_some(on),
            off: bytes.contains(&(off as u8)).then_some(off),
        };
        Some(Self { line, cells, alphabet, header: Header::from_digits(line, bytes), details: None })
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

/// Appends a cell for each byte if all of them are the symbols for on and off, and says whether they are.
#[inline]
pub(super) fn append_cells(cells: &mut Bits, bytes: &[u8], symbols: (u8, u8)) -> bool {
    let (whole, rest) = bytes.as_chunks();
    let Some(last) = pack_short(rest, symbols) else { return false };
    if !whole.is_empty() {
        let Some(words) = vectorized!(Isa::best(), |simd| pack_whole(simd, whole, symbols)) else {
            return false;
        };
        cells.append(&words);
    }
    cells.push_word(last, rest.len());
    true
}

/// Every other byte of a line, if one separator stands between them all.
pub(super) fn without_separators(line: &[u8]) -> Option<Vec<u8>> {
    let (pairs, last) = line.as_chunks::<2>();
    let &[_, separator @ (b' ' | b'\t' | b',' | b';')] = pairs.first()? else { return None };
    pairs
        .iter()
        .all(|pair| pair[1] == separator)
        .then(|| pairs.iter().map(|pair| pair[0]).chain(last.iter().copied()).collect())
}

#[inline(always)]
fn pack_short(bytes: &[u8], (on, off): (u8, u8)) -> Option<u64> {
    let add = |(word, known): (u64, bool), &byte: &u8| {
        (word << 1 | u64::from(byte == on), known & ((byte == on) | (byte == off)))
    };
    let (word, known) = bytes.iter().rev().fold((0, true), add);
    known.then_some(word)
}

#[inline(always)]
fn pack_whole(simd: impl Simd, chunks: &[[u8; 64]], (on, off): (u8, u8)) -> Option<Bits> {
    let (mut cells, mut known) = (Bits::zeros(64 * chunks.len()), u64::MAX);
    for (word, &chunk) in cells.whole_words_mut().iter_mut().zip(chunks) {
        *word = simd.equal8(chunk, on);
        known &= *word | simd.equal8(chunk, off);
    }
    (known == u64::MAX).then_some(cells)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_instruction_set_packs_alike() {
        let mut chunk: [u8; 64] =
            std::array::from_fn(|place| if place % 3 == 0 || place == 62 { b'+' } else { b'-' });
        let wanted: Bits = chunk.iter().map(|&byte| byte == b'+').collect();
        for wanted in [Some(wanted), None] {
            for (name, isa) in Isa::available() {
                assert_eq!(
                    vectorized!(isa, |simd| pack_whole(simd, &[chunk], (b'+', b'-'))),
                    wanted,
                    "{name}"
                );
            }
            chunk[40] = b',';
        }
    }
}
