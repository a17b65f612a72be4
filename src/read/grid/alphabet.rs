//! Which symbols mean on and off. A board keeps to one pair.

use super::tokens::Place;
use crate::error::{ParseError, Remedy};
use crate::gf2::{Bits, low_bits};
use crate::read::options::{Expected, Options, Parsed};
use crate::read::text::NOT_UTF8;
use crate::simd::{Isa, Simd, vectorized};
use crate::text::words::quoted;

/// Each on symbol that needs no setting, with its off symbol.
const PAIRS: [(char, char); 6] = [('+', '-'), ('1', '0'), ('#', '.'), ('x', '.'), ('X', '.'), ('*', '.')];
pub(super) const HOLE: char = '_';
pub(super) const FREE: char = '?';
/// Stands for an empty field or a space, where those mean off.
pub(super) const BLANK: char = ' ';

/// The usual pair that a symbol belongs to.
pub(super) fn usual_pair(symbol: char) -> Option<(char, char)> {
    PAIRS.into_iter().find(|&(on, off)| symbol == on || symbol == off)
}

/// The digit that a word such as `1.0`, `0.`, `-0.0`, `1.000e+00` or `True` stands for.
pub(super) fn spelled_out(word: &str) -> Option<char> {
    let value = match word.strip_prefix('-').unwrap_or(word).as_bytes() {
        [b'0' | b'1', b'.' | b'e' | b'E', ..] => word.parse().ok()?,
        _ if word.eq_ignore_ascii_case("true") => 1.0,
        _ if word.eq_ignore_ascii_case("false") => 0.0,
        _ => return None,
    };
    [(0.0f64, '0'), (1.0, '1')].into_iter().find_map(|(number, digit)| (value == number).then_some(digit))
}

/// Why a symbol cannot join an alphabet, given any there that it clashes with.
#[cold]
fn misfit(symbol: char, clash: Option<char>, place: Place, options: &Options) -> ParseError {
    const TWO_STATES: &str = "crossflip handles two states";
    let name = |symbol: char| if symbol == BLANK { "a blank".into() } else { quoted(&symbol.to_string()) };
    let problem = match (name(symbol), clash.map(name)) {
        _ if symbol == char::REPLACEMENT_CHARACTER => return place.error(NOT_UTF8),
        (symbol, Some(seen)) if !options.on.is_empty() => {
            return place
                .error(format!("{symbol} and {seen} cannot both mean off: {TWO_STATES}; correct one"));
        }
        (symbol, Some(seen)) => format!("{symbol} and {seen} are from different alphabets; keep to one"),
        (symbol, None) => format!("{symbol} is not a cell: {TWO_STATES}; write + and -, 1 and 0, or # and ."),
    };
    match options.expected {
        Expected::Matrix => place.error(problem + ", or use Matrix Market for integers other than 0 and 1"),
        _ => place.error(problem).or(Remedy::GiveOnSymbols, ""),
    }
}

/// The symbols seen so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Alphabet {
    pub on: Option<char>,
    pub off: Option<char>,
}

impl Alphabet {
    /// Takes in a symbol other than a hole, and says whether it means on.
    #[inline]
    pub fn admit(&mut self, symbol: char, place: Place, options: &Options) -> Parsed<bool> {
        self.include(symbol, options).map_err(|clash| misfit(symbol, clash, place, options))
    }

    /// Fails with the symbol that this one clashes with, if there is one.
    #[inline]
    fn include(&mut self, symbol: char, options: &Options) -> Result<bool, Option<char>> {
        let on = if self.on == Some(symbol) || options.on.contains(&symbol) {
            true
        } else if self.off == Some(symbol) {
            false
        } else if symbol == char::REPLACEMENT_CHARACTER {
            return Err(None);
        } else if !options.on.is_empty() {
            self.off.map_or(Ok(false), |seen| Err(Some(seen)))?
        } else {
            let (on, off) = usual_pair(symbol).ok_or(None)?;
            let clashing_on = self.on.filter(|&seen| symbol == on || !PAIRS.contains(&(seen, off)));
            let clash = clashing_on.or(self.off.filter(|&seen| seen != off));
            clash.map_or(Ok(symbol == on), |seen| Err(Some(seen)))?
        };
        *if on { &mut self.on } else { &mut self.off } = Some(symbol);
        Ok(on)
    }

    pub fn symbols(self) -> impl Iterator<Item = char> {
        [self.off, self.on].into_iter().flatten()
    }

    pub fn could_admit(mut self, symbol: char, options: &Options) -> bool {
        self.include(symbol, options).is_ok()
    }

    /// Whether the symbol is a cell, or the usual partner of one.
    pub fn knows(self, symbol: char, options: &Options) -> bool {
        let is_open_ended = !options.on.is_empty() && self.off.is_none();
        symbol == HOLE
            || symbol == FREE && options.is_target
            || options.on.contains(&symbol)
            || !is_open_ended && self.could_admit(symbol, options)
    }

    /// Appends a cell for each leading byte that is one of its symbols, and returns how many.
    pub fn pack(self, bytes: &[u8], cells: &mut Bits) -> usize {
        // No text holds the byte 0xff.
        let [on, off] = [self.on, self.off]
            .map(|symbol| symbol.filter(char::is_ascii).map_or(0xff, |symbol| symbol as u8));
        let before = cells.len();
        for chunk in bytes.chunks(64) {
            let mut padded = [0; 64];
            padded[..chunk.len()].copy_from_slice(chunk);
            let (ones, zeros) =
                vectorized!(Isa::best(), |simd| (simd.equal8(padded, on), simd.equal8(padded, off)));
            let known = (ones | zeros).trailing_ones() as usize;
            cells.push_word(ones & low_bits(known), known);
            if known < 64 {
                break;
            }
        }
        cells.len() - before
    }
}
