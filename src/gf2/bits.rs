//! A packed vector over GF(2).
//!
//! Bit i is bit `i % 64` of word `i / 64`. Bits past the length are always zero, here and in
//! matrices, so whole words can be counted and compared.

use std::borrow::Borrow;
use std::fmt;
use std::ops::{BitAndAssign, BitXorAssign, Range};

use rand::Rng;
use smallvec::{SmallVec, smallvec};

use crate::runtime::memory;
use crate::simd::{Isa, vectorized};

/// Short vectors stay off the heap: a batch makes millions of them.
#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Bits {
    len: usize,
    words: SmallVec<[u64; 2]>,
}

/// A word with its lowest `count` bits set, for `count` up to 64.
#[inline(always)]
pub(crate) fn low_bits(count: usize) -> u64 {
    if count >= 64 { !0 } else { (1 << count) - 1 }
}

#[inline(always)]
pub(crate) fn parity(word: u64) -> bool {
    word.count_ones() % 2 == 1
}

/// The positions of a word's set bits, lowest first.
#[inline(always)]
pub(crate) fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let position = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        position
    })
}

/// Transposes 64 rows of 64 bits by swapping off-diagonal blocks of halving size.
pub(crate) fn transpose_tile(tile: &mut [u64; 64]) {
    let mut mask = low_bits(32);
    for size in [32, 16, 8, 4, 2, 1] {
        for pair in tile.chunks_exact_mut(2 * size) {
            let (upper, lower) = pair.split_at_mut(size);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let difference = (*upper >> size ^ *lower) & mask;
                *upper ^= difference << size;
                *lower ^= difference;
            }
        }
        mask ^= mask << (size / 2);
    }
}

/// For each place in one word of up to 64 vectors, the vectors that have a one there.
pub(crate) fn columns_of(vectors: &[impl Borrow<Bits>], word: usize) -> [u64; 64] {
    let mut columns = [0; 64];
    columns.iter_mut().zip(vectors).for_each(|(column, vector)| *column = vector.borrow().words()[word]);
    transpose_tile(&mut columns);
    columns
}

impl Bits {
    #[inline]
    pub fn zeros(len: usize) -> Self {
        let count = len.div_ceil(64);
        if count <= 2 {
            return Self { len, words: SmallVec::from_buf_and_len([0; 2], count) };
        }
        memory::expect::<u64>(count);
        Self { len, words: smallvec![0; count] }
    }

    pub fn filled(len: usize) -> Self {
        Self::from_words(len, |_| !0)
    }

    pub fn random(len: usize, rng: &mut impl Rng) -> Self {
        Self::from_words(len, |_| rng.next_u64())
    }

    /// Four bits for each hexadecimal digit, the first in its highest. Anything else is passed over.
    pub fn from_hex(digits: &str) -> Self {
        let mut bits = Self::default();
        for value in digits.chars().filter_map(|digit| digit.to_digit(16)) {
            bits.push_word((value.reverse_bits() >> 28).into(), 4);
        }
        bits
    }

    pub fn to_hex(&self) -> String {
        let value =
            |start: usize| (self.word_at(start, (self.len() - start).min(4)) as u32).reverse_bits() >> 28;
        (0..self.len()).step_by(4).filter_map(|start| char::from_digit(value(start), 16)).collect()
    }

    pub fn from_ones(len: usize, ones: impl IntoIterator<Item = usize>) -> Self {
        let mut bits = Self::zeros(len);
        ones.into_iter().for_each(|index| bits.flip(index));
        bits
    }

    /// Takes each word from a function of its index, dropping any bits past the length.
    #[inline]
    pub fn from_words(len: usize, mut word: impl FnMut(usize) -> u64) -> Self {
        let mut bits = Self::zeros(len);
        for (index, slot) in bits.words.iter_mut().enumerate() {
            *slot = word(index) & low_bits(len - 64 * index);
        }
        bits
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn words(&self) -> &[u64] {
        &self.words
    }

    /// The words that have no padding.
    #[inline(always)]
    pub fn whole_words_mut(&mut self) -> &mut [u64] {
        &mut self.words[..self.len / 64]
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> bool {
        debug_assert!(index < self.len);
        self.words[index / 64] >> (index % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn flip(&mut self, index: usize) {
        self.flip_if(index, true);
    }

    #[inline(always)]
    pub fn flip_if(&mut self, index: usize, condition: bool) {
        debug_assert!(index < self.len);
        self.words[index / 64] ^= u64::from(condition) << (index % 64);
    }

    #[inline(always)]
    pub fn set(&mut self, index: usize, value: bool) {
        self.flip_if(index, self.get(index) != value);
    }

    /// Sets a bit, and says whether it was clear.
    pub fn insert(&mut self, index: usize) -> bool {
        let is_new = !self.get(index);
        self.flip_if(index, is_new);
        is_new
    }

    #[inline]
    pub fn swap(&mut self, a: usize, b: usize) {
        let differ = self.get(a) != self.get(b);
        self.flip_if(a, differ);
        self.flip_if(b, differ);
    }

    /// The `count` bits from `start`, at most 64 and at least one, as a word.
    #[inline(always)]
    pub fn word_at(&self, start: usize, count: usize) -> u64 {
        let (words, index, shift) = (self.words(), start / 64, start % 64);
        let spill = if shift + count > 64 { words[index + 1] << (64 - shift) } else { 0 };
        (words[index] >> shift | spill) & low_bits(count)
    }

    /// Adds the vectors that the bits of `choice` select.
    #[inline]
    pub fn add_chosen(&mut self, vectors: &[impl Borrow<Self>], choice: u64) {
        set_bits(choice).for_each(|index| *self ^= vectors[index].borrow());
    }

    /// The bits at up to 64 positions, as a number.
    pub fn gather(&self, positions: &[usize]) -> u64 {
        positions.iter().rev().fold(0, |gathered, &position| gathered << 1 | u64::from(self.get(position)))
    }

    /// Adds a word at `start`. Its set bits must fall inside the vector.
    #[inline(always)]
    pub fn xor_word_at(&mut self, start: usize, word: u64) {
        let (words, index, shift) = (&mut self.words[..], start / 64, start % 64);
        words[index] ^= word << shift;
        if let Some(next) = words.get_mut(index + 1) {
            *next ^= word >> 1 >> (63 - shift);
        }
    }

    /// Appends the lowest `count` bits of a word whose other bits are zero.
    #[inline(always)]
    pub fn push_word(&mut self, word: u64, count: usize) {
        let used = self.len % 64;
        self.len += count;
        if let (1.., Some(last)) = (used, self.words.last_mut()) {
            *last |= word << used;
            if used + count > 64 {
                self.words.push(word >> (64 - used));
            }
        } else if count > 0 {
            self.words.push(word);
        }
    }

    #[inline]
    pub fn push(&mut self, bit: bool) {
        self.push_word(bit.into(), 1);
    }

    #[inline]
    pub fn append(&mut self, other: &Self) {
        if let &[word] = other.words() {
            return self.push_word(word, other.len);
        }
        let start = self.len;
        self.len += other.len;
        // `resize` would check the capacity for each word.
        while self.words.len() < self.len.div_ceil(64) {
            self.words.extend_from_slice(&[0; 64][..(self.len.div_ceil(64) - self.words.len()).min(64)]);
        }
        self.xor_range(start, other, 0..other.len);
    }

    /// Drops the bits from `len` on.
    #[inline]
    pub fn truncate(&mut self, len: usize) {
        self.len = len;
        self.words.truncate(len.div_ceil(64));
        if let Some(last) = self.words.get_mut(len / 64) {
            *last &= low_bits(len % 64);
        }
    }

    #[inline]
    pub fn slice(&self, range: Range<usize>) -> Self {
        let mut slice = Self::zeros(range.len());
        slice.xor_range(0, self, range);
        slice
    }

    /// Adds a range of `source` to the bits from `start`.
    #[inline(always)]
    pub fn xor_range(&mut self, start: usize, source: &Self, range: Range<usize>) {
        match range.len() {
            0 => {}
            count @ 1..=64 => self.xor_word_at(start, source.word_at(range.start, count)),
            _ => self.xor_long_range(start, source, range),
        }
    }

    /// Between a short head and tail, whole words are added in a loop that vectorises.
    fn xor_long_range(&mut self, start: usize, source: &Self, range: Range<usize>) {
        let head = 64 - start % 64;
        let (from, whole) = (range.start + head, (range.len() - head - 1) / 64);
        self.xor_word_at(start, source.word_at(range.start, head));
        let (shift, sources) = (from % 64, &source.words()[from / 64..]);
        let targets = &mut self.words[(start + head) / 64..][..whole];
        vectorized!(
            Isa::best(),
            for ((target, low), high) in targets.iter_mut().zip(sources).zip(&sources[1..]) {
                *target ^= low >> shift | high << 1 << (63 - shift);
            }
        );
        let done = head + 64 * whole;
        self.xor_word_at(start + done, source.word_at(range.start + done, range.len() - done));
    }

    #[inline]
    pub fn flip_range(&mut self, range: Range<usize>) {
        for (offset, count) in word_spans(range.len()) {
            self.xor_word_at(range.start + offset, low_bits(count));
        }
    }

    /// Clears every bit that is set in `other`.
    pub fn remove(&mut self, other: &Self) {
        self.words.iter_mut().zip(other.words()).for_each(|(word, other)| *word &= !other);
    }

    /// The number of ones.
    #[inline(always)]
    pub fn weight(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The number of places where the two differ.
    #[inline(always)]
    pub fn distance(&self, other: &Self) -> usize {
        self.words.iter().zip(other.words()).map(|(a, b)| (a ^ b).count_ones() as usize).sum()
    }

    #[inline]
    pub fn parity(&self) -> bool {
        parity(self.words.iter().fold(0, |sum, word| sum ^ word))
    }

    /// The parity of a range that is not empty.
    #[inline]
    pub fn parity_in(&self, Range { start, end }: Range<usize>) -> bool {
        // Add up the words that it touches, and take out again what lies beyond its ends.
        let words = &self.words[start / 64..end.div_ceil(64)];
        let before = words[0] & low_bits(start % 64);
        let after = words[words.len() - 1] & !low_bits((end - 1) % 64 + 1);
        parity(words.iter().fold(before ^ after, |sum, word| sum ^ word))
    }

    #[inline]
    pub fn dot(&self, other: &Self) -> bool {
        parity(self.words.iter().zip(other.words()).fold(0, |sum, (a, b)| sum ^ a & b))
    }

    #[inline]
    pub fn is_zero(&self) -> bool {
        self.words.iter().all(|&word| word == 0)
    }

    /// The positions of the ones, in order.
    #[inline]
    pub fn ones(&self) -> impl Iterator<Item = usize> + '_ {
        self.words
            .iter()
            .enumerate()
            .flat_map(|(index, &word)| set_bits(word).map(move |bit| 64 * index + bit))
    }

    pub fn iter(&self) -> impl Iterator<Item = bool> + '_ {
        (0..self.len).map(|index| self.get(index))
    }

    /// The transpose of the row-major grid with this many columns.
    pub fn transposed(&self, columns: usize) -> Self {
        let rows = self.len / columns;
        let mut result = Self::zeros(self.len);
        for (top, height) in word_spans(rows) {
            for (left, width) in word_spans(columns) {
                let mut tile = [0; 64];
                for (i, word) in tile[..height].iter_mut().enumerate() {
                    *word = self.word_at((top + i) * columns + left, width);
                }
                transpose_tile(&mut tile);
                for (j, &word) in tile[..width].iter().enumerate() {
                    result.xor_word_at((left + j) * rows + top, word);
                }
            }
        }
        result
    }
}

/// Cuts a length into words: the offset of each and how many of its bits count.
#[inline(always)]
pub(crate) fn word_spans(len: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..len.div_ceil(64)).map(move |index| (64 * index, (len - 64 * index).min(64)))
}

// The derived clone would copy a word at a time.
impl Clone for Bits {
    #[inline]
    fn clone(&self) -> Self {
        memory::expect::<u64>(self.words.len());
        Self { len: self.len, words: SmallVec::from_slice(&self.words) }
    }
}

impl BitXorAssign<&Self> for Bits {
    #[inline(always)]
    fn bitxor_assign(&mut self, other: &Self) {
        debug_assert_eq!(self.len, other.len);
        self.words.iter_mut().zip(other.words()).for_each(|(word, other)| *word ^= other);
    }
}

impl BitAndAssign<&Self> for Bits {
    #[inline]
    fn bitand_assign(&mut self, other: &Self) {
        self.words.iter_mut().zip(other.words()).for_each(|(word, other)| *word &= other);
    }
}

impl FromIterator<bool> for Bits {
    fn from_iter<I: IntoIterator<Item = bool>>(bits: I) -> Self {
        let mut collected = Self::default();
        bits.into_iter().for_each(|bit| collected.push(bit));
        collected
    }
}

impl fmt::Display for Bits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digit = |word: u64, bit: usize| b'0' + (word >> bit & 1) as u8;
        self.words.iter().zip(word_spans(self.len)).try_for_each(|(&word, (_, count))| {
            let digits: [u8; 64] = std::array::from_fn(|bit| digit(word, bit));
            f.write_str(str::from_utf8(&digits[..count]).map_err(|_| fmt::Error)?)
        })
    }
}
