//! Tells a title from a row that has gone wrong. A line is dropped only if it cannot be a damaged row.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::Options;
use super::alphabet::{Alphabet, spelled_out};
use super::lines::Other;
use super::tokens::is_punctuation;

/// Letters that get typed or scanned for cells.
pub(super) const LOOK_ALIKES: &str = "oOlIixX";
pub(super) const BOX_DRAWING: RangeInclusive<char> = '\u{2500}'..='\u{257f}';
/// What stands between a label and its row.
const SIGNS: [char; 4] = [':', '=', '>', '→'];

/// Whether a field is what a spreadsheet or a program writes where a value was lost.
pub(super) fn is_lost_value(field: &str) -> bool {
    let is_error_code = field.starts_with('#')
        && (field.ends_with(['!', '?']) || field.starts_with("#N/"))
        && !field.contains(char::is_lowercase);
    let marks = ["#n/a", "#nv", "n/a", "na", "<na>", "nan", "none", "null", "inf", "infinity"];
    is_error_code || field.starts_with("Err:") || marks.contains(&field.to_lowercase().as_str())
}

/// The symbols of a line, less punctuation.
fn symbols(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|&symbol| !is_punctuation(symbol) && symbol != '|')
}

/// The different ones among them.
pub(super) fn variety(text: &str) -> BTreeSet<char> {
    symbols(text).collect()
}

/// Whether a line is plainly not meant as a row, beside rows of this alphabet and width.
pub(super) fn is_title(other: &Other, alphabet: Alphabet, width: usize, options: &Options) -> bool {
    let text = other.text.as_str();
    let symbols = symbols(text).collect();
    let fields =
        text.split([' ', '\t', ',', ';', '|', '"', '[', ']']).filter(|field| !field.is_empty()).collect();
    let line = Candidate { text, symbols, fields, alphabet, width, options };
    (line.is_a_remark_beside_digits() || line.reads_as_prose() && !line.is_a_labelled_row())
        && !line.has_bad_fields()
}

struct Candidate<'a> {
    text: &'a str,
    symbols: Vec<char>,
    fields: Vec<&'a str>,
    alphabet: Alphabet,
    width: usize,
    options: &'a Options,
}

impl Candidate<'_> {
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
        let foreign: BTreeSet<char> =
            self.symbols.iter().copied().filter(|&symbol| !self.is_cell(symbol)).collect();
        let (length, cells) =
            (self.symbols.len(), self.symbols.iter().filter(|symbol| !foreign.contains(symbol)).count());
        let near_width = length.abs_diff(self.width) <= 1;
        let look_alike = foreign.iter().all(|&symbol| LOOK_ALIKES.contains(symbol));
        let in_other_symbols = foreign.len()
            <= 1 + usize::from(cells == 0 || 2 * cells >= length || look_alike)
            && (length == self.width || near_width && length > 2 && foreign.len() == 2);
        let is_number = self.fields.iter().all(|field| field.trim_start_matches('=').parse::<f64>().is_ok());
        if in_other_symbols || is_number {
            return false;
        }
        let is_telling = |letter: char| !LOOK_ALIKES.contains(letter) && !self.is_cell(letter);
        // One Chinese character is a word. One accented letter is more likely a garbled dash.
        let is_word = |letters: &str| {
            (letters.chars().count() > 1 || letters.len() > 2) && letters.contains(is_telling)
        };
        if foreign.len() > 1 && self.text.split(|symbol: char| !symbol.is_alphabetic()).any(is_word) {
            return 2 * cells < length || foreign.len() > 2 && !near_width;
        }
        // With no word it may be a short mark, such as Q2, or a drawn line. But an editor turns several
        // dots or dashes into one other symbol, so the length of a line of those shows nothing.
        let is_drawn = |symbol: &char| symbol.is_ascii() && *symbol != '?' || BOX_DRAWING.contains(symbol);
        cells == 0
            && !(look_alike && length > 2)
            && (foreign.iter().all(is_drawn) || length == 1 && self.symbols[0].is_alphabetic())
    }

    /// Cells with a remark after them or a label before them.
    fn is_a_labelled_row(&self) -> bool {
        let runs: Vec<&[char]> = self.symbols.split(|&symbol| !self.is_cell(symbol)).collect();
        let is_row = |run: &&[char]| run.len() == self.width;
        let is_mixed = |run: &[char]| run.windows(2).any(|pair| pair[0] != pair[1]);
        let starts_with_cells = runs
            .first()
            .is_some_and(|run| is_row(run) || is_mixed(run) && run.len().abs_diff(self.width) == 1);
        // A narrow row needs a sign before it, or every "Level 10" would be one.
        let follows_a_sign = self.text.contains(SIGNS)
            && runs.iter().skip(1).rfind(|run| !run.is_empty()).is_some_and(is_row)
            && !self.text.trim_end().ends_with([':', '=']);
        let after_sign = self.text.split_once(SIGNS).map_or("", |(_, rest)| rest);
        let first_words = [self.text, after_sign].map(|text| text.split_whitespace().next());
        starts_with_cells
            || follows_a_sign
            || self.width > 2 && runs.iter().any(is_row)
            || first_words.into_iter().flatten().any(|word| self.is_nearly_a_row(word))
            || self.fields.iter().any(|field| self.is_a_board(field))
    }

    /// A row, or one with a cell too many or too few, or with a look-alike for one.
    fn is_nearly_a_row(&self, word: &str) -> bool {
        let strays: String = word.chars().filter(|&symbol| !self.is_cell(symbol)).collect();
        let length = word.chars().count();
        let slips = strays.len() + length.abs_diff(self.width);
        LOOK_ALIKES.contains(&strays) && slips <= usize::from(length > 2 && variety(word).len() > 1)
    }

    /// Rows joined by slashes. Those of two cells are more likely a date, unless the board is as narrow.
    fn is_a_board(&self, field: &str) -> bool {
        let is_row = |row: &str| {
            (row.len() > 2 || row.len() == self.width) && row.chars().all(|symbol| self.is_cell(symbol))
        };
        field.contains('/') && field.rsplit(SIGNS).take(1).flat_map(|rows| rows.split('/')).all(is_row)
    }

    /// Fields that were cells: lost values, a greyscale image's header, or a field for each column with
    /// some of them cells or few of them different.
    fn has_bad_fields(&self) -> bool {
        let is_one_cell = |field: &&&str| {
            field.parse().ok().or_else(|| spelled_out(field)).is_some_and(|symbol| self.is_cell(symbol))
        };
        let (cells, count) = (self.fields.iter().filter(is_one_cell).count(), self.fields.len());
        let lost = self.fields.iter().filter(|field| is_lost_value(field)).count();
        let different = self.fields.iter().collect::<BTreeSet<_>>().len();
        let is_tabular = self.text.trim().contains([',', ';', '\t', '|']);
        let is_lettered = self.symbols.iter().all(|symbol| symbol.is_alphanumeric());
        let is_image = matches!(self.fields[..], ["P2" | "P3" | "P5" | "P6", _, _, ..]);
        is_image
            || is_lost_value(self.text.trim())
            || lost + cells == count
            || count == self.width
                && (lost > 0 && is_tabular
                    || different < count && (different == 1 || different == 2 && is_lettered)
                    || cells > usize::from(!is_tabular))
    }
}
