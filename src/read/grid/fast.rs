//! The fast path: learns how one row is written, and packs the rows that are written the same way.
//!
//! Text that differs from a row only in which of its two words stands at each cell would be parsed
//! as just such a row. So those bytes are matched directly, and anything else is left to the parser.

use std::hint::select_unpredictable;
use std::ops::RangeInclusive;
use std::rc::Rc;

use super::alphabet::Alphabet;
use super::row::{Rows, Style};
use super::tokens::{Mark, Tokens};
use crate::gf2::Bits;
use crate::simd::{Isa, Simd, vectorized};

/// The bytes of a row, but for its cells.
pub(super) struct Layout {
    /// Some text, and then so many cells. A row that wraps has a run for each line.
    runs: Vec<(Vec<u8>, usize)>,
    suffix: Vec<u8>,
    spelling: Spelling,
    narrow: Option<Narrow>,
    /// The most bytes that a row can take.
    pub longest: usize,
    pub width: usize,
    alphabet: Alphabet,
    pub style: Rc<Style>,
}

impl Layout {
    /// `text` is all that lies between the row before and the row after.
    pub fn learn(text: &str, row: &Rows) -> Option<Self> {
        if !row.style.holes.is_empty() || !row.style.free.is_empty() {
            return None;
        }
        let mut found = Tokens::new(text, 1, row.style.has_bars).filter(|token| token.mark == Mark::Word);
        let first = found.next()?.bytes;
        let (mut words, mut separator) = ([None; 2], None);
        let mut runs = vec![(text[..first.start].into(), 1)];
        let mut end = first.end;
        if row.style.words == 1 && row.width > 1 {
            // Each symbol of the one word is a cell.
            let (word, leading) = (&text[first], row.cells.get(0));
            let symbol = word.chars().next()?;
            words[usize::from(leading)] = word.get(..symbol.len_utf8());
            words[usize::from(!leading)] = word.matches(|other| other != symbol).next();
            runs[0].1 = row.width;
        } else {
            // Each word is a cell. A run lasts while the same separator comes between them.
            words[usize::from(row.cells.get(0))] = Some(&text[first]);
            for (token, on) in found.zip(row.cells.iter().skip(1)) {
                let gap = &text[end..token.bytes.start];
                match runs.last_mut() {
                    Some((_, cells)) if *separator.get_or_insert(gap) == gap => *cells += 1,
                    _ => runs.push((gap.into(), 1)),
                }
                end = token.bytes.end;
                words[usize::from(on)] = Some(&text[token.bytes]);
            }
        }
        let spelling = Spelling::new(words, separator.unwrap_or_default())?;
        let longest = text.len()
            + row.width * words[0].zip(words[1]).map_or(0, |(off, on)| off.len().abs_diff(on.len()));
        let suffix = &text[end..];
        let narrow = Narrow::new(&runs, suffix, &spelling);
        let (width, alphabet, style) = (row.width, row.alphabet, row.style.clone());
        let layout = Self { runs, suffix: suffix.into(), spelling, narrow, longest, width, alphabet, style };
        // Whatever was misjudged above, a layout is kept only if it reads its own row.
        let mut cells = Bits::default();
        (layout.append(&[text.as_bytes(), &[0; WINDOW]].concat(), &mut cells) == Some(text.len())
            && cells == row.cells)
            .then_some(layout)
    }

    /// If the bytes start with such a row, appends its cells and returns its length.
    #[inline(always)]
    pub fn append(&self, bytes: &[u8], cells: &mut Bits) -> Option<usize> {
        match (&self.narrow, bytes.first_chunk()) {
            (Some(narrow), Some(&next)) => narrow.append(next, cells),
            _ => self.append_runs(bytes, cells),
        }
    }

    fn append_runs(&self, bytes: &[u8], cells: &mut Bits) -> Option<usize> {
        let before = cells.len();
        let pack =
            |rest, (text, count): &(Vec<u8>, usize)| self.spelling.pack(after(text, rest)?, *count, cells);
        let rest = self.runs.iter().try_fold(bytes, pack).and_then(|rest| after(&self.suffix, rest));
        if rest.is_none() {
            cells.truncate(before);
        }
        Some(bytes.len() - rest?.len())
    }

    /// The rows whose cells have been appended.
    #[inline(always)]
    pub fn rows(&self, cells: Bits, height: usize, lines: RangeInclusive<usize>) -> Rows {
        let alphabet = Alphabet {
            on: self.alphabet.on.filter(|_| !cells.is_zero()),
            off: self.alphabet.off.filter(|_| !cells.iter().all(|on| on)),
        };
        Rows { lines, height, width: self.width, cells, alphabet, style: self.style.clone() }
    }
}

/// A whole row that fits one number, to be matched in one step. A batch of small boards is millions of these.
struct Narrow {
    /// The row with every cell off, and ones in the bytes that it takes.
    all_off: u128,
    mask: u128,
    length: usize,
    /// What turns a byte from off to on, and a one in each byte where that may happen.
    change: u8,
    keys: u128,
    on: u8,
    places: Vec<usize>,
}

impl Narrow {
    const BYTES: usize = size_of::<u128>();

    fn new(runs: &[(Vec<u8>, usize)], suffix: &str, spelling: &Spelling) -> Option<Self> {
        let ([(prefix, count)], &Spelling::Even { stride, separator, key, repeated: [ref off, ref on], .. }) =
            (runs, spelling)
        else {
            return None;
        };
        let text = [prefix, off.get(..count * stride - separator)?, suffix.as_bytes()].concat();
        let (mut padded, length) = ([0; Self::BYTES], text.len());
        padded.get_mut(..length)?.copy_from_slice(&text);
        let all_off = u128::from_le_bytes(padded);
        let mask = u128::MAX >> (8 * (Self::BYTES - length));
        let places: Vec<usize> = (0..*count).map(|cell| prefix.len() + cell * stride + key).collect();
        let change = off[key] ^ on[key];
        let keys = places.iter().map(|place| 1 << (8 * place)).sum();
        (change != 0).then_some(Self { all_off, mask, length, change, keys, on: on[key], places })
    }

    #[inline(always)]
    fn append(&self, next: [u8; Self::BYTES], cells: &mut Bits) -> Option<usize> {
        let changed = (u128::from_le_bytes(next) ^ self.all_off) & self.mask;
        let ones = changed >> self.change.trailing_zeros() & self.keys;
        if ones * u128::from(self.change) != changed {
            return None;
        }
        let is_on = |place: usize| u64::from(next[place % Self::BYTES] == self.on);
        let word = self.places.iter().rev().fold(0, |word, &place| word << 1 | is_on(place));
        cells.push_word(word, self.places.len());
        Some(self.length)
    }
}

/// `strip_prefix` without its call, which costs more than a narrow row does.
#[inline(always)]
fn after<'a>(prefix: &[u8], bytes: &'a [u8]) -> Option<&'a [u8]> {
    let (start, rest) = bytes.split_at_checked(prefix.len())?;
    start.iter().zip(prefix).all(|(found, wanted)| found == wanted).then_some(rest)
}

/// The words for off and on, each followed by the separator.
enum Spelling {
    /// They differ only in the byte at `key`, so cells lie at even steps.
    Even { stride: usize, separator: usize, key: usize, on: u8, repeated: [Vec<u8>; 2] },
    /// They differ in more. The last word of a run has no separator.
    Uneven { units: [Vec<u8>; 2], separator: usize },
}

impl Spelling {
    /// A word that has not been seen matches nothing.
    fn new([off, on]: [Option<&str>; 2], separator: &str) -> Option<Self> {
        let units = [off.or(on)?, on.or(off)?].map(|word| [word, separator].concat().into_bytes());
        let (stride, separator) = (units[0].len(), separator.len());
        let mut keys = (0..stride).filter(|&place| units[0].get(place) != units[1].get(place));
        if let (true, key, None) = (units[1].len() == stride, keys.next().unwrap_or(0), keys.next()) {
            let on = on.map_or(0, |word| word.as_bytes()[key]);
            let repeated = units.map(|unit| unit.repeat(64));
            return Some(Self::Even { stride, separator, key, on, repeated });
        }
        units.iter().all(|unit| unit.len() <= LONGEST_WORD).then_some(Self::Uneven { units, separator })
    }

    /// Appends so many cells, and returns the bytes after the last one's word.
    #[inline(always)]
    fn pack<'a>(&self, bytes: &'a [u8], count: usize, cells: &mut Bits) -> Option<&'a [u8]> {
        match *self {
            Self::Even { stride, separator, key, on, repeated: [ref all_off, ref all_on] } => {
                let (run, rest) = bytes.split_at_checked(count * stride - separator)?;
                let is_spelt = |bytes: &[u8]| {
                    let choices = bytes.iter().zip(all_off.iter().zip(all_on));
                    choices.fold(true, |all, (byte, (off, on))| all & ((byte == off) | (byte == on)))
                };
                let (whole, last) = run.split_at((count - 1) / 64 * 64 * stride);
                if !whole.is_empty() {
                    cells.append(&vectorized!(Isa::best(), |simd| match stride {
                        1 => pack_words(simd, whole, (1, 0, on), is_spelt),
                        2 => pack_words(simd, whole, (2, key, on), is_spelt),
                        _ => pack_words(simd, whole, (stride, key, on), is_spelt),
                    })?);
                }
                let left = (count - 1) % 64 + 1;
                let is_on = |cell: usize| u64::from(last[cell * stride + key] == on);
                cells.push_word((0..left).fold(0, |word, cell| word | is_on(cell) << cell), left);
                is_spelt(last).then_some(rest)
            }
            Self::Uneven { units: [ref off, ref on], separator } => vectorized!(Isa::best(), |simd| {
                let rest = pack_uneven(simd, bytes, count - 1, [off, on], cells)?;
                pack_uneven(simd, rest, 1, [off, on].map(|unit| &unit[..unit.len() - separator]), cells)
            }),
        }
    }
}

/// Packs 64 cells at a time.
#[inline(always)]
fn pack_words(
    simd: impl Simd,
    bytes: &[u8],
    (stride, key, on): (usize, usize, u8),
    is_spelt: impl Fn(&[u8]) -> bool,
) -> Option<Bits> {
    let (mut cells, mut all_spelt) = (Bits::zeros(bytes.len() / stride), true);
    for (word, chunk) in cells.whole_words_mut().iter_mut().zip(bytes.chunks_exact(64 * stride)) {
        let mut keys = [0; 64];
        keys.iter_mut().zip(chunk.chunks_exact(stride)).for_each(|(slot, unit)| *slot = unit[key]);
        *word = simd.equal8(keys, on);
        all_spelt &= is_spelt(chunk);
    }
    all_spelt.then_some(cells)
}

/// The bytes that show which words start at each of 64 places.
const WINDOW: usize = 64 + LONGEST_WORD;
/// With its separator.
const LONGEST_WORD: usize = 32;

/// Finds where each word could start, 64 places at a time, and then steps from word to word. Which comes
/// next is as good as random, so it is chosen without a branch. The buffer's last bytes are left to the parser.
#[inline(always)]
fn pack_uneven<'a>(
    simd: impl Simd,
    mut bytes: &'a [u8],
    mut count: usize,
    [off, on]: [&[u8]; 2],
    cells: &mut Bits,
) -> Option<&'a [u8]> {
    while count > 0 {
        let window: &[u8; WINDOW] = bytes.first_chunk()?;
        let mut starts = [u64::MAX; 2];
        for (starts, word) in starts.iter_mut().zip([off, on]) {
            for (offset, &byte) in word.iter().enumerate() {
                *starts &= simd.equal8(*window[offset..].first_chunk()?, byte);
            }
        }
        let (mut place, mut word, mut taken, mut visited) = (0, 0, 0, 0);
        while place < 64 && taken < count {
            let is_on = starts[1] >> place & 1;
            word = word << 1 | is_on;
            visited |= 1 << place;
            taken += 1;
            place += select_unpredictable(is_on == 1, on.len(), off.len());
        }
        if visited & !(starts[0] | starts[1]) != 0 {
            return None;
        }
        cells.push_word(word.reverse_bits() >> (64 - taken), taken);
        bytes = &bytes[place..];
        count -= taken;
    }
    Some(bytes)
}
