//! Finds the pivots of one strip: 64 columns, a word from each row.
//!
//! Rows are scanned into a fully reduced basis, which a dense matrix completes after about 66 of
//! them. Because the basis is reduced, the basis vectors that clear any other row are simply those
//! whose pivot bits it has, so that row's multiplier is a linear function of its word.

use super::kernel::tabulate;
use crate::gf2::set_bits;

/// After this many dependent rows in a run, the rest are probably dependent too: test them by table.
const MISSES_BEFORE_TABLE: usize = 32;

/// A linear map from words to words, a byte at a time.
pub(crate) struct WordMap([[u64; 256]; 8]);

impl WordMap {
    pub const ZERO: Self = Self([[0; 256]; 8]);

    /// The map that sends each bit to its image, and those past the last to zero.
    pub fn boxed(images: impl IntoIterator<Item = u64>) -> Box<Self> {
        let (mut all, mut map) = ([0; 64], Box::new(Self::ZERO));
        all.iter_mut().zip(images).for_each(|(slot, image)| *slot = image);
        map.define(&all);
        map
    }

    /// Sends each bit to its image. A constructor would copy the tables, which can take longer than
    /// finding a strip's pivots.
    #[inline(always)]
    pub fn define(&mut self, images: &[u64; 64]) {
        for (table, images) in self.0.iter_mut().zip(images.chunks_exact(8)) {
            tabulate(table, images);
        }
    }

    #[inline(always)]
    pub fn apply(&self, word: u64) -> u64 {
        (0..8).fold(0, |sum, byte| sum ^ self.0[byte][(word >> (8 * byte)) as usize % 256])
    }

    /// Kept out of vector code, where it would become gathers, which are several times slower on Intel's processors.
    #[inline(never)]
    pub fn apply_to_all(&self, words: &mut [u64]) {
        words.iter_mut().for_each(|word| *word = self.apply(*word));
    }
}

pub(super) struct Pivots {
    /// The pivot columns, as a mask.
    pub columns: u64,
    /// The first rows that span the strip, in order.
    pub rows: Vec<usize>,
    /// For each pivot column, which of those rows add up to its basis vector; zero elsewhere.
    pub combinations: [u64; 64],
}

#[inline(always)]
pub(super) fn find(words: &[u64]) -> Pivots {
    let mut found = Pivots { columns: 0, rows: Vec::with_capacity(64), combinations: [0; 64] };
    let mut basis = [0; 64];
    let (mut next, mut misses) = (0, 0);
    while next < words.len() && found.columns != !0 {
        let (mut rest, mut combination) = (words[next], 1 << found.rows.len());
        for column in set_bits(rest & found.columns) {
            rest ^= basis[column];
            combination ^= found.combinations[column];
        }
        if rest != 0 {
            let pivot = rest.trailing_zeros() as usize;
            for (vector, its_combination) in basis.iter_mut().zip(&mut found.combinations) {
                let has_pivot = (*vector >> pivot & 1).wrapping_neg();
                *vector ^= rest & has_pivot;
                *its_combination ^= combination & has_pivot;
            }
            (basis[pivot], found.combinations[pivot]) = (rest, combination);
            found.columns |= 1 << pivot;
            found.rows.push(next);
        }
        misses = if rest == 0 { misses + usize::from(words[next] != 0) } else { 0 };
        next += 1;
        if misses == MISSES_BEFORE_TABLE {
            let mut projection = WordMap::ZERO;
            projection.define(&basis);
            next += words[next..].iter().take_while(|&&word| projection.apply(word) == word).count();
        }
    }
    found
}
