//! Tells a title from a row that has gone wrong, which must never be dropped as one.

use super::alphabet::Alphabet;
use super::fields::spelled_out;
use super::{Options, is_punctuation};

/// Letters that get typed for cells.
const LOOK_ALIKES: &str = "oOlIixX";

/// Whether a line that is not a row is plainly not meant as one, beside rows of this alphabet and width.
pub(super) fn is_title(text: &str, alphabet: Alphabet, width: usize, options: &Options) -> bool {
    let symbols = text.chars().filter(|&symbol| !is_punctuation(symbol)).collect();
    let fields = text.split([' ', '\t', ',', ';', '"', '[', ']']).filter(|field| !field.is_empty()).collect();
    let line = Line { text, symbols, fields, alphabet, width, options };
    (line.is_a_remark_beside_digits() || line.reads_as_prose() && !line.is_a_labelled_row())
        && !line.is_a_row_with_bad_fields()
}

struct Line<'a> {
    text: &'a str,
    /// Its characters, less punctuation.
    symbols: Vec<char>,
    fields: Vec<&'a str>,
    alphabet: Alphabet,
    width: usize,
    options: &'a Options,
}

impl Line<'_> {
    fn is_cell(&self, symbol: char) -> bool {
        self.alphabet.knows(symbol, self.options)
    }

    /// What NumPy and MATLAB write, however short. The mark is no typo for a digit if a word follows.
    fn is_a_remark_beside_digits(&self) -> bool {
        let remark = self.text.strip_prefix("# ").or(self.text.strip_prefix("% "));
        self.alphabet.is_digits() && remark.is_some_and(|remark| remark.starts_with(char::is_alphabetic))
    }

    /// Words or decoration, rather than a row with typos or in other symbols.
    fn reads_as_prose(&self) -> bool {
        let mut strangers: Vec<char> =
            self.symbols.iter().copied().filter(|&symbol| !self.is_cell(symbol)).collect();
        let (length, cells) = (self.symbols.len(), self.symbols.len() - strangers.len());
        strangers.sort_unstable();
        strangers.dedup();
        if length == self.width && strangers.len() <= 2 || self.symbols.iter().all(char::is_ascii_digit) {
            return false;
        }
        let is_word = |letters: &str| {
            letters.len() > 1
                && letters.chars().any(|letter| !LOOK_ALIKES.contains(letter) && !self.is_cell(letter))
        };
        let has_words =
            strangers.len() > 1 && self.text.split(|symbol: char| !symbol.is_alphabetic()).any(is_word);
        let mostly_cells = 2 * cells >= length && (strangers.len() <= 2 || length.abs_diff(self.width) <= 1);
        cells == 0 || has_words && !mostly_cells
    }

    /// Cells with a remark after them or a label before them.
    fn is_a_labelled_row(&self) -> bool {
        let runs: Vec<&[char]> = self.symbols.split(|&symbol| !self.is_cell(symbol)).collect();
        let is_row = |run: &&[char]| run.len() == self.width;
        let starts_with_cells = runs.first().is_some_and(|run| {
            is_row(run)
                || run.windows(2).any(|pair| pair[0] != pair[1]) && run.len().abs_diff(self.width) == 1
        });
        let follows_colon = self.text.contains(':') && runs.last().is_some_and(is_row);
        starts_with_cells || follows_colon || self.width > 2 && runs.iter().any(is_row)
    }

    /// A field for each column, some of them cells or all alike, as with `NaN` or a spreadsheet's errors.
    fn is_a_row_with_bad_fields(&self) -> bool {
        let is_one_cell = |field: &&&str| {
            field
                .parse()
                .ok()
                .or_else(|| spelled_out(field, true, self.options))
                .is_some_and(|symbol| self.is_cell(symbol))
        };
        let tabular = self.text.trim().contains([',', ';', '\t']);
        let all_alike = self.fields.len() > 1 && self.fields.iter().all(|field| *field == self.fields[0]);
        self.fields.len() == self.width
            && (all_alike || self.fields.iter().filter(is_one_cell).count() > usize::from(!tabular))
    }
}
