//! Tells a title from a row with a typo, which must never be dropped as one.

use super::alphabet::Alphabet;
use super::fields::spelled_out;
use super::{Options, is_punctuation};

/// Letters that get typed for cells.
const LOOK_ALIKES: &str = "oOlIixX";

/// Whether a line that is not a row is plainly not meant as one, beside rows of this alphabet and width.
pub(super) fn is_title(text: &str, alphabet: Alphabet, width: usize, options: &Options) -> bool {
    let symbols: Vec<char> = text.chars().filter(|&symbol| !is_punctuation(symbol)).collect();
    let is_cell = |symbol: &char| alphabet.knows(*symbol, options);
    let mut strangers: Vec<char> = symbols.iter().copied().filter(|symbol| !is_cell(symbol)).collect();
    let cells = symbols.len() - strangers.len();
    strangers.sort_unstable();
    strangers.dedup();

    let row_in_other_symbols = symbols.len() == width && strangers.len() <= 2;
    let longest_run = symbols.split(|symbol| !is_cell(symbol)).map(<[char]>::len).max().unwrap_or(0);
    let leading_run = symbols.iter().take_while(|symbol| is_cell(symbol)).count();
    let row_with_a_label = leading_run == width || longest_run == width && width > 2;
    let is_word = |letters: &str| {
        letters.chars().any(|letter| !LOOK_ALIKES.contains(letter) && !is_cell(&letter)) && letters.len() > 1
    };
    let has_words = text.split(|symbol: char| !symbol.is_alphabetic()).any(is_word) && strangers.len() > 1;
    let mostly_cells =
        2 * cells >= symbols.len() && (strangers.len() <= 2 || symbols.len().abs_diff(width) <= 1);
    let fields: Vec<&str> =
        text.split([' ', '\t', ',', ';', '"', '[', ']']).filter(|field| !field.is_empty()).collect();
    let cell_fields = fields.iter().filter(|field| is_one_cell(field, alphabet, options)).count();
    let tabular = text.trim().contains([',', ';', '\t']);
    let row_with_bad_fields = fields.len() == width && cell_fields > usize::from(!tabular);
    !row_in_other_symbols
        && !row_with_bad_fields
        && !row_with_a_label
        && (cells == 0 || has_words && !mostly_cells)
}

fn is_one_cell(field: &str, alphabet: Alphabet, options: &Options) -> bool {
    let symbol = field.parse().ok().or_else(|| spelled_out(field, true, options));
    symbol.is_some_and(|symbol| alphabet.knows(symbol, options))
}
