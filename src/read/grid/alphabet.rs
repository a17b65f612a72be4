//! Which symbols mean on and off. A board keeps to one pair.

use super::{Options, Subject};
use crate::words::quoted;

/// Each on symbol that needs no option, with its off symbol.
const PAIRS: [(char, char); 6] = [('+', '-'), ('1', '0'), ('#', '.'), ('x', '.'), ('X', '.'), ('*', '.')];
pub(super) const HOLE: char = '_';
/// Stands for an empty field or a space, where those mean off.
pub(super) const BLANK: char = ' ';

/// The usual pair that a symbol belongs to.
#[inline]
pub(super) fn usual_pair(symbol: char) -> Option<(char, char)> {
    PAIRS.into_iter().find(|&(on, off)| symbol == on || symbol == off)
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
    pub fn admit(&mut self, symbol: char, options: &Options) -> Result<bool, String> {
        if self.on == Some(symbol) || self.off == Some(symbol) {
            Ok(self.on == Some(symbol))
        } else if options.on.is_empty() {
            self.admit_usual(symbol, options)
        } else {
            self.admit_chosen(symbol, options)
        }
    }

    fn admit_usual(&mut self, symbol: char, options: &Options) -> Result<bool, String> {
        let Some((on, off)) = usual_pair(symbol) else {
            let advice = other_symbols("name the symbol for on with --on", options);
            return Err(format!(
                "{} is not a cell; write + and -, 1 and 0, or # and .{advice}",
                name(symbol)
            ));
        };
        let clashing_on = self.on.filter(|&seen| symbol == on || !PAIRS.contains(&(seen, off)));
        if let Some(seen) = clashing_on.or(self.off.filter(|&seen| seen != off)) {
            let advice = other_symbols("name the symbols for on with --on", options);
            return Err(format!(
                "{} and {} are from different alphabets; keep to one{advice}",
                name(symbol),
                name(seen)
            ));
        }
        *if symbol == on { &mut self.on } else { &mut self.off } = Some(symbol);
        Ok(symbol == on)
    }

    fn admit_chosen(&mut self, symbol: char, options: &Options) -> Result<bool, String> {
        if options.on.contains(&symbol) {
            self.on = Some(symbol);
            return Ok(true);
        }
        match self.off.replace(symbol) {
            None => Ok(false),
            Some(seen) => Err(format!(
                "{} and {} cannot both mean off; fix one, or add it to --on",
                name(symbol),
                name(seen)
            )),
        }
    }

    /// Takes in another's symbols, or returns the one that clashes and why.
    #[inline]
    pub fn merge(&mut self, other: Self, options: &Options) -> Result<(), (char, String)> {
        let mut symbols = [other.off, other.on].into_iter().flatten();
        symbols
            .try_for_each(|symbol| self.admit(symbol, options).map(drop).map_err(|problem| (symbol, problem)))
    }

    pub fn is_digits(self) -> bool {
        self.on == Some('1') || self.off == Some('0')
    }

    pub fn agrees_with(mut self, other: Self, options: &Options) -> bool {
        self.merge(other, options).is_ok()
    }

    /// Whether the symbol could be a cell of a board in this alphabet.
    pub fn knows(mut self, symbol: char, options: &Options) -> bool {
        let open_ended = !options.on.is_empty() && self.off.is_none();
        symbol == HOLE || options.on.contains(&symbol) || !open_ended && self.admit(symbol, options).is_ok()
    }
}

/// How to use symbols outside the usual pairs. In a matrix they are most likely other numbers.
fn other_symbols(on_a_board: &str, options: &Options) -> String {
    match options.subject {
        Subject::Matrix => ", or use Matrix Market for integers other than 0 and 1".into(),
        _ => options.or(on_a_board),
    }
}

fn name(symbol: char) -> String {
    if symbol == BLANK { "a blank".into() } else { quoted(&symbol.to_string()) }
}
