//! The one rule for titles: a line is dropped only if it has wording, and cannot be what is left of a row.
//!
//! A row is damaged in four ways, and each is a function below: by typos, by words beside it, field by field,
//! or by a spreadsheet that takes all of it for a value.

use std::collections::BTreeSet;

use super::alphabet::{Alphabet, spelled_out};
use crate::read::options::Options;
use crate::read::text::is_punctuation;

/// Letters that get typed or scanned for cells.
pub(super) const LOOK_ALIKES: &str = "oOlIixX";
/// What stands between a label and its row.
const SIGNS: [char; 4] = [':', '=', '>', '→'];

/// Whether a `#` starts a remark, and not a row of cells.
pub(super) fn is_comment(text: &str) -> bool {
    text.strip_prefix("# ")
        .is_some_and(|remark| remark.chars().take(2).filter(|symbol| symbol.is_alphabetic()).count() == 2)
}

/// Whether a field is what a spreadsheet or a program writes where a value was lost.
pub(super) fn is_lost_value(field: &str) -> bool {
    let is_error_code = field.starts_with('#')
        && (field.ends_with(['!', '?']) || field.starts_with("#N/"))
        && !field.contains(char::is_lowercase);
    let marks = ["#n/a", "#nv", "n/a", "na", "<na>", "nan", "none", "null", "inf", "infinity"];
    is_error_code || field.starts_with("Err:") || marks.iter().any(|mark| mark.eq_ignore_ascii_case(field))
}

/// The symbols of a line, less punctuation.
pub(super) fn symbols(text: &str) -> impl Iterator<Item = char> + Clone {
    text.chars().filter(|&symbol| !is_punctuation(symbol) && symbol != '|')
}

fn fields(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split([' ', '\t', ',', ';', '|', '"', '[', ']']).filter(|field| !field.is_empty())
}

/// Two different letters side by side, or a character that is a word by itself, as Chinese ones are.
pub(super) fn has_a_word(text: &str) -> bool {
    let mut pairs = text.chars().zip(text.chars().skip(1));
    pairs.any(|(first, second)| first.is_alphabetic() && second.is_alphabetic() && first != second)
        || text.contains(|symbol: char| symbol.is_alphabetic() && symbol.len_utf8() > 2)
}

/// The rows beside which a line is judged.
#[derive(Clone, Copy)]
pub(super) struct Beside<'a> {
    pub alphabet: Alphabet,
    pub width: usize,
    pub options: &'a Options,
}

impl Beside<'_> {
    pub fn is_title(self, text: &str) -> bool {
        let remark = text.strip_prefix("# ").or(text.strip_prefix("% "));
        if let Some(remark) = remark.filter(|remark| remark.starts_with(char::is_alphabetic))
            && (!self.is_cell('#') || self.width > 1 && is_comment(text))
        {
            return !fields(remark).all(|field| self.is_one_cell(field));
        }
        self.has_wording(text)
            && !(self.has_typos(text)
                || self.holds_a_row(text)
                || self.has_bad_fields(text)
                || self.is_a_value(text))
    }

    fn is_cell(self, symbol: char) -> bool {
        self.alphabet.knows(symbol, self.options)
    }

    fn is_one_cell(self, field: &str) -> bool {
        field.parse().ok().or_else(|| spelled_out(field)).is_some_and(|symbol| self.is_cell(symbol))
    }

    /// A word, or a mark such as `Q2`, `#3` or `=====`. An editor turns several dots or dashes into one
    /// symbol past ASCII, or into `?`, so those are not marks.
    fn has_wording(self, text: &str) -> bool {
        let is_numbered = |field: &str| {
            field
                .strip_prefix(|symbol: char| symbol.is_ascii_alphabetic())
                .is_some_and(|number| number.trim().parse::<u32>().is_ok())
        };
        has_a_word(text)
            || is_numbered(text.trim())
            || fields(text).all(is_numbered)
            || symbols(text).all(|symbol| symbol.is_ascii() && symbol != '?' && !self.is_cell(symbol))
    }

    /// `-+-q`, `wbbw`, `OlOI`: half cells, or about as long as a row and in two symbols, or look-alikes.
    fn has_typos(self, text: &str) -> bool {
        let length = symbols(text).count();
        let strays = symbols(text).filter(|&symbol| !self.is_cell(symbol));
        let cells = length - strays.clone().count();
        let kinds = strays.collect::<BTreeSet<_>>();
        let is_as_long = length == self.width || length > 2 && length.abs_diff(self.width) == 1;
        (is_as_long || fields(text).count() == 1) && 2 * cells >= length
            || is_as_long && kinds.len() + usize::from(cells > 0) <= 2
            || length > 2 && kinds.iter().all(|&symbol| LOOK_ALIKES.contains(symbol))
    }

    /// `top 0110`, `0l10 first row`, `board = 10`. Only at the start or after a sign is a narrow or an
    /// imperfect row seen, or every `Level 10` would be one.
    fn holds_a_row(self, text: &str) -> bool {
        let is_written_in_cells = |word: &&str| {
            word.contains(|symbol| self.is_cell(symbol))
                && word.chars().all(|symbol| self.is_cell(symbol) || LOOK_ALIKES.contains(symbol))
        };
        let starts_with_a_row = |text: &str| {
            let words = text.split(is_punctuation).filter(|word| !word.is_empty());
            let row: Vec<char> = words.take_while(is_written_in_cells).flat_map(str::chars).collect();
            let is_mixed = row.iter().any(|&symbol| symbol != row[0]);
            row.len() == self.width || is_mixed && row.len() > 2 && row.len() + 1 >= self.width
        };
        let symbols: Vec<char> = symbols(text).collect();
        text.split(SIGNS).any(starts_with_a_row)
            || self.width > 2
                && symbols.split(|&symbol| !self.is_cell(symbol)).any(|run| run.len() == self.width)
    }

    /// A field for each column, but not names: some are cells or lost, or all are one of two words.
    fn has_bad_fields(self, text: &str) -> bool {
        let fields = fields(text);
        let is_tabular = text.trim().contains([',', ';', '\t', '|']);
        let cells = fields.clone().filter(|field| self.is_one_cell(field));
        // Between spaces, one plain cell is the number in `Level 1`.
        let is_numbered = !is_tabular && cells.clone().map(|cell| cell.len() < 3).eq([true]);
        let are_two_words = || {
            let words: BTreeSet<&str> = fields.clone().collect();
            words.len() < self.width.min(3) && symbols(text).all(char::is_alphanumeric)
        };
        let has_label = is_tabular && cells.clone().count() > 0 && fields.clone().count() > self.width;
        (fields.clone().count() == self.width || has_label)
            && (cells.count() > 0 && !is_numbered
                || is_tabular && fields.clone().any(is_lost_value)
                || are_two_words())
    }

    /// `#NAME?`, `1.01E+11`, `01-Oct`.
    fn is_a_value(self, text: &str) -> bool {
        let is_date = |field: &str| {
            let parts = field.split(['-', '.', '/']).map(str::trim).filter(|part| !part.is_empty());
            let (numbers, words): (Vec<&str>, _) = parts.partition(|part| part.parse::<u32>().is_ok());
            let is_month = |word: &str| word.chars().count() == 3 && word.chars().all(char::is_alphabetic);
            !numbers.is_empty() && matches!(words[..], [word] if is_month(word))
        };
        let is_value = |field: &str| {
            is_lost_value(field) || is_date(field) || field.trim_start_matches('=').parse::<f64>().is_ok()
        };
        is_value(text.trim_matches([' ', '\t', ',', ';', '"']))
            || fields(text).all(|field| is_value(field) || self.is_one_cell(field))
    }
}
