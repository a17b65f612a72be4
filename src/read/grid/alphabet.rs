//! Which symbols mean on and off. A board keeps to one pair.

use super::{Expected, Options, Place};
use crate::error::Remedy;
use crate::read::{NOT_UTF8, Parsed};
use crate::words::quoted;

/// Each on symbol that needs no setting, with its off symbol.
const PAIRS: [(char, char); 6] = [('+', '-'), ('1', '0'), ('#', '.'), ('x', '.'), ('X', '.'), ('*', '.')];
pub(super) const HOLE: char = '_';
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
        if self.on == Some(symbol) || self.off == Some(symbol) {
            return Ok(self.on == Some(symbol));
        }
        let on = self.meaning(symbol, place, options)?;
        *if on { &mut self.on } else { &mut self.off } = Some(symbol);
        Ok(on)
    }

    fn meaning(self, symbol: char, place: Place, options: &Options) -> Parsed<bool> {
        let name =
            |symbol: char| if symbol == BLANK { "a blank".into() } else { quoted(&symbol.to_string()) };
        let unusual = |problem: String| match options.expected {
            Expected::Matrix => {
                place.error(problem + ", or use Matrix Market for integers other than 0 and 1")
            }
            _ => place.error(problem).or(Remedy::NameOn, ""),
        };
        if symbol == char::REPLACEMENT_CHARACTER {
            return Err(place.error(NOT_UTF8));
        } else if options.on.contains(&symbol) {
            return Ok(true);
        } else if !options.on.is_empty() {
            let problem = "cannot both mean off: crossflip handles two states; correct one";
            return self.off.map_or(Ok(false), |seen| {
                Err(place.error(format!("{} and {} {problem}", name(symbol), name(seen))))
            });
        }
        let Some((on, off)) = usual_pair(symbol) else {
            let advice = "crossflip handles two states; write + and -, 1 and 0, or # and .";
            return Err(unusual(format!("{} is not a cell: {advice}", name(symbol))));
        };
        let clashing_on = self.on.filter(|&seen| symbol == on || !PAIRS.contains(&(seen, off)));
        match clashing_on.or(self.off.filter(|&seen| seen != off)) {
            Some(seen) => Err(unusual(format!(
                "{} and {} are from different alphabets; keep to one",
                name(symbol),
                name(seen)
            ))),
            None => Ok(symbol == on),
        }
    }

    pub fn symbols(self) -> impl Iterator<Item = char> {
        [self.off, self.on].into_iter().flatten()
    }

    pub fn is_digits(self) -> bool {
        self.on == Some('1') || self.off == Some('0')
    }

    pub fn agrees_with(mut self, other: Self, options: &Options) -> bool {
        self == other || other.symbols().all(|symbol| self.admit(symbol, Place::default(), options).is_ok())
    }

    /// Whether the symbol could be a cell of a board in this alphabet.
    pub fn knows(mut self, symbol: char, options: &Options) -> bool {
        let open_ended = !options.on.is_empty() && self.off.is_none();
        symbol == HOLE
            || options.on.contains(&symbol)
            || !open_ended && self.admit(symbol, Place::default(), options).is_ok()
    }
}
