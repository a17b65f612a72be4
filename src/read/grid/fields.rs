//! Builds one row from the words and separators of a line.

use super::alphabet::{BLANK, HOLE};
use super::row::{Details, Row};
use super::{Options, Subject};
use crate::limits;

/// A column of the text, and what is wrong there.
pub(super) type Fault = (usize, String);

#[derive(Default)]
pub(super) struct RowBuilder {
    row: Row,
    details: Details,
    words: usize,
    /// The column of the first word with several cells.
    group: Option<usize>,
    /// The fewest and the most cells in a word.
    word_lengths: (usize, usize),
    /// The separator between this row's fields.
    separator: Option<char>,
    /// Indentation, unless tabs turn out to separate the fields.
    leading_tabs: usize,
    /// The separators since the last word, with their columns.
    separators: Vec<(usize, char)>,
}

impl RowBuilder {
    pub fn is_empty(&self) -> bool {
        self.words == 0
    }

    pub fn separator(&mut self, column: usize, separator: char) {
        // Two are enough to tell an empty field; before the first cell, they are counted instead.
        if self.is_empty() && separator != '\t' {
            self.details.leading_empty_fields += 1;
            self.details.empty_field.get_or_insert(column);
        } else if self.is_empty() {
            self.leading_tabs += 1;
        } else if self.separators.len() < 2 {
            self.separators.push((column, separator));
        }
    }

    /// Adds a word that follows `spaces` spaces. Inside brackets, spacing means nothing.
    pub fn word(
        &mut self,
        column: usize,
        word: &str,
        spaces: Option<usize>,
        options: &Options,
    ) -> Result<(), Fault> {
        self.join(column, spaces, options)?;
        let before = self.row.width();
        match spelled_out(word, spaces.is_none(), options) {
            Some(symbol) => self.cell(column, symbol, options)?,
            None => (column..)
                .zip(word.chars())
                .try_for_each(|(column, symbol)| self.cell(column, symbol, options))?,
        }
        let length = self.row.width() - before;
        self.group = self.group.or((length > 1).then_some(column));
        self.word_lengths = if self.is_empty() {
            (length, length)
        } else {
            (self.word_lengths.0.min(length), self.word_lengths.1.max(length))
        };
        self.words += 1;
        Ok(())
    }

    /// Checks what lies between the last word and one at this column.
    fn join(&mut self, column: usize, spaces: Option<usize>, options: &Options) -> Result<(), Fault> {
        match (&self.separators[..], spaces) {
            ([_, (second, _)], _) => return Err((*second, empty_field(options))),
            (&[(at, separator)], _)
                if self.separator.replace(separator).is_some_and(|usual| usual != separator) =>
            {
                return Err((at, "this row mixes separators, as decimal commas would; use one kind".into()));
            }
            ([], Some(_)) if self.is_empty() => self.details.indent = column - 1,
            ([], Some(spaces)) => {
                self.details.gap.get_or_insert(column - spaces);
                self.details.wide_gap = self.details.wide_gap.or((spaces > 1).then_some(column - spaces));
            }
            _ => {}
        }
        self.separators.clear();
        match self.details.gap {
            Some(gap) if self.separator.is_some() => {
                Err((gap, "this row separates cells both by spaces and otherwise; use one kind".into()))
            }
            _ => Ok(()),
        }
    }

    pub fn cell(&mut self, column: usize, symbol: char, options: &Options) -> Result<(), Fault> {
        let (row, details) = (&mut self.row, &mut self.details);
        let is_hole = symbol == HOLE && !options.on.contains(&HOLE) && options.subject != Subject::Matrix;
        let on = !is_hole && row.alphabet.admit(symbol, options).map_err(|problem| (column, problem))?;
        let first = match (is_hole, on) {
            (true, _) => &mut details.first_hole,
            (_, true) => &mut details.first_on,
            _ => &mut details.first_off,
        };
        if *first == 0 {
            *first = column;
        }
        details.holes.extend(is_hole.then_some(row.width()));
        row.cells.push(on);
        if row.width() > limits::SIDE {
            return Err((column, format!("the row is over the limit of {} cells", limits::SIDE)));
        }
        Ok(())
    }

    /// The row, or the rows if the size shows that each word is one.
    pub fn finish(mut self, line: usize, ends_line: bool, options: &Options) -> Result<Vec<Row>, Fault> {
        if let Some(&(column, _)) =
            self.separators.first().filter(|(_, separator)| ends_line && *separator != '\t')
        {
            self.details.empty_field.get_or_insert(column + 1);
        }
        if self.separator == Some('\t') {
            self.details.leading_empty_fields += self.leading_tabs;
        }
        let Some(column) = self.group.filter(|_| self.words > 1) else {
            return Ok(vec![self.into_row(line)]);
        };
        match options.size {
            Some(size)
                if self.words == size.rows() && self.word_lengths == (size.columns(), size.columns()) =>
            {
                let whole = self.into_row(line);
                Ok((0..size.rows()).map(|row| part(&whole, size.row(row))).collect())
            }
            Some(size) if self.row.width() == size.columns() => Ok(vec![self.into_row(line)]),
            _ => Err(match self.details.gap {
                Some(gap) if self.row.alphabet.off.is_none() => (gap, spaces_for_off(options)),
                _ => {
                    let advice = options.or("give --size if the groups are rows");
                    (
                        column,
                        format!(
                            "cells here come in groups, which could be one row or several; put each row on its own line, with all its cells separated or none{advice}"
                        ),
                    )
                }
            }),
        }
    }

    pub fn into_row(self, line: usize) -> Row {
        Row { line, details: Some(Box::new(self.details)), ..self.row }
    }

    /// Reads a line in which empty fields or spaces are off, as `--on` allows if nothing else is.
    pub fn with_blanks_off(text: &str, options: &Options) -> Option<Self> {
        let is_on = |symbol: char| options.on.contains(&symbol);
        let separator = [',', ';', '\t'].into_iter().find(|&separator| text.contains(separator));
        let symbols: Vec<char> = if let Some(separator) = separator {
            let symbol = |field: &str| {
                field
                    .trim_matches([' ', '"'])
                    .parse()
                    .ok()
                    .or(field.trim_matches([' ', '"']).is_empty().then_some(BLANK))
            };
            text.split(separator).map(symbol).collect::<Option<_>>()?
        } else {
            let width = options.size?.columns();
            let drawn = !text.is_empty() && text.trim_end().chars().count() <= width;
            drawn.then(|| text.chars().chain(std::iter::repeat(BLANK)).take(width).collect())?
        };
        let mut builder = Self::default();
        let fits = symbols.contains(&BLANK)
            && symbols.iter().all(|&symbol| symbol == BLANK || symbol == HOLE || is_on(symbol));
        let read =
            fits && (1..).zip(symbols).all(|(column, symbol)| builder.cell(column, symbol, options).is_ok());
        read.then_some(builder)
    }
}

fn part(whole: &Row, cells: std::ops::Range<usize>) -> Row {
    let details = whole.details.as_ref().map(|details| {
        let holes =
            details.holes.iter().filter(|hole| cells.contains(hole)).map(|hole| hole - cells.start).collect();
        Box::new(Details { holes, gap: None, wide_gap: None, ..**details })
    });
    Row { cells: whole.cells.slice(cells), details, ..*whole }
}

/// The digit that a word such as `1.0`, `0.`, `-0.0`, `1.000e+00` or `True` stands for.
pub(super) fn spelled_out(word: &str, in_list: bool, options: &Options) -> Option<char> {
    if word.len() < 2 {
        return None;
    } else if word.eq_ignore_ascii_case("true") {
        return Some('1');
    } else if word.eq_ignore_ascii_case("false") {
        return Some('0');
    }
    let unsigned = word.strip_prefix('-').unwrap_or(word);
    let [b'0' | b'1', b'.' | b'e' | b'E', rest @ ..] = unsigned.as_bytes() else { return None };
    // With --on, "1." may be an on cell and an off cell.
    let value: f64 = word.parse().ok().filter(|_| in_list || options.on.is_empty() || !rest.is_empty())?;
    [(0.0, '0'), (1.0, '1')].into_iter().find_map(|(number, digit)| (value == number).then_some(digit))
}

pub(super) fn empty_field(options: &Options) -> String {
    format!(
        "an empty field may stand for off or for nothing; write every cell{}",
        options.or("name the symbol for on with --on to make empty fields off")
    )
}

pub(super) fn spaces_for_off(options: &Options) -> String {
    let advice = options.or("give --size if they only separate cells, and --on with --size if they are off");
    format!("with no symbol for off, spaces may stand for off or for nothing; write every cell{advice}")
}
