//! One row of cells, built from words and the separators between them.

use std::rc::Rc;

use super::alphabet::{Alphabet, BLANK, HOLE, spelled_out};
use super::fast::pack_symbols;
use super::numbers::Number;
use super::tokens::Token;
use super::{Expected, Options, Place};
use crate::error::{ParseError, Remedy};
use crate::gf2::Bits;
use crate::limits;
use crate::read::Parsed;

pub(super) struct Row {
    pub line: usize,
    pub cells: Bits,
    pub alphabet: Alphabet,
    /// What the same line would be as a size or a count.
    pub number: Option<Number>,
    /// Rows that the fast path reads share those of the row that it learnt from.
    pub details: Rc<Details>,
}

/// How a row was written. Numbers are columns of the text, except in `holes`.
#[derive(Clone, Default)]
pub(super) struct Details {
    pub words: usize,
    /// Whether it stands in a list, where it can be nothing but a row.
    pub listed: bool,
    pub separator: Option<char>,
    pub holes: Vec<usize>,
    pub first_hole: Option<usize>,
    /// The first off, and the first on.
    pub first: [Option<usize>; 2],
    /// The spaces before the first cell, outside brackets.
    pub indent: usize,
    pub leading_empty_fields: usize,
    /// The first space between cells that nothing else separates, and the first run of several.
    pub gap: Option<usize>,
    pub wide_gap: Option<usize>,
    /// An empty field at either end.
    pub empty_field: Option<usize>,
}

impl Row {
    #[inline]
    pub fn width(&self) -> usize {
        self.cells.len()
    }
}

pub(super) fn empty_field(place: Place) -> ParseError {
    place
        .error("an empty field may stand for off or for nothing")
        .edit("write every cell")
        .or(Remedy::GiveOnSymbols, "to make empty fields off")
}

pub(super) fn spaces_for_off(place: Place) -> ParseError {
    place
        .error("with no symbol for off, spaces may stand for off or for nothing")
        .edit("write every cell")
        .or(Remedy::GiveSize, "if they only separate cells")
        .or(Remedy::GiveOnSymbols, "as well if they are off")
}

#[derive(Default)]
pub(super) struct RowBuilder {
    cells: Bits,
    alphabet: Alphabet,
    details: Details,
    /// The column of the first word with several cells, and the most cells in any.
    group: Option<usize>,
    longest_word: usize,
    /// Indentation, unless tabs turn out to separate the fields.
    leading_tabs: usize,
    /// The first two separators since the last word, with their columns.
    pending: Vec<(usize, char)>,
}

impl RowBuilder {
    pub fn is_empty(&self) -> bool {
        self.details.words == 0
    }

    pub fn width(&self) -> usize {
        self.cells.len()
    }

    pub fn separator(&mut self, column: usize, separator: char) {
        match (self.is_empty(), separator) {
            (true, '\t') => self.leading_tabs += 1,
            // A table's frame.
            (true, '|') if self.details.separator.replace('|').is_none() => {}
            (true, _) => {
                self.details.leading_empty_fields += 1;
                self.details.empty_field.get_or_insert(column);
            }
            _ if self.pending.len() < 2 => self.pending.push((column, separator)),
            _ => {}
        }
    }

    /// Adds a word. Where it is not `spaced`, as inside brackets, the spaces before it mean nothing.
    pub fn word(
        &mut self,
        word: &str,
        token: &Token,
        spaced: bool,
        line: usize,
        options: &Options,
    ) -> Parsed<()> {
        let (place, before) = (Place { line, column: token.column }, self.cells.len());
        self.join(place, spaced.then_some(token.spaces))?;
        // Where any symbol may be off, "1." is two cells.
        let may_be_two = spaced && !options.on.is_empty() && word.len() == 2;
        match spelled_out(word).filter(|_| !may_be_two) {
            Some(symbol) => self.cell(symbol, place, options)?,
            None => self.symbols(word, place, options)?,
        }
        let length = self.cells.len() - before;
        self.group = self.group.or((length > 1).then_some(token.column));
        (self.longest_word, self.details.words) = (self.longest_word.max(length), self.details.words + 1);
        Ok(())
    }

    /// Checks what lies between the last word and one at this place.
    fn join(&mut self, place: Place, spaces: Option<usize>) -> Parsed<()> {
        let (at, details) = (|column| Place { column, ..place }, &mut self.details);
        match (&self.pending[..], spaces) {
            (&[_, (second, _)], _) => return Err(empty_field(at(second))),
            (&[(column, separator)], _)
                if details.separator.replace(separator).is_some_and(|usual| usual != separator) =>
            {
                return Err(
                    at(column).error("this row mixes separators, as decimal commas would; use one kind")
                );
            }
            ([], Some(spaces)) if details.words == 0 && details.separator.is_none() => {
                details.indent = spaces
            }
            ([], Some(spaces)) if details.words > 0 => {
                details.gap.get_or_insert(place.column - spaces);
                details.wide_gap = details.wide_gap.or((spaces > 1).then_some(place.column - spaces));
            }
            _ => {}
        }
        let is_separated =
            details.separator.is_some_and(|separator| separator != '|' || !self.pending.is_empty());
        self.pending.clear();
        match details.gap.filter(|_| is_separated) {
            Some(gap) => {
                Err(at(gap).error("this row separates cells both by spaces and otherwise; use one kind"))
            }
            None => Ok(()),
        }
    }

    /// Adds a cell for each symbol. Those already known go many at a time.
    fn symbols(&mut self, mut word: &str, mut place: Place, options: &Options) -> Parsed<()> {
        while let Some(symbol) = word.chars().next() {
            self.cell(symbol, place, options)?;
            word = &word[symbol.len_utf8()..];
            let packed = pack_symbols(word.as_bytes(), self.alphabet, &mut self.cells);
            (word, place.column) = (&word[packed..], place.column + 1 + packed);
        }
        Ok(())
    }

    pub fn cell(&mut self, symbol: char, place: Place, options: &Options) -> Parsed<()> {
        if self.cells.len() >= limits::SIDE {
            return Err(place.error(format!("the row is over the limit of {} cells", limits::SIDE)));
        } else if symbol == HOLE && !options.on.contains(&HOLE) && options.expected != Expected::Matrix {
            self.details.first_hole.get_or_insert(place.column);
            self.details.holes.push(self.cells.len());
            self.cells.push(false);
        } else {
            let on = self.alphabet.admit(symbol, place, options)?;
            self.details.first[usize::from(on)].get_or_insert(place.column);
            self.cells.push(on);
        }
        Ok(())
    }

    /// The row, or the rows if the size shows that each word is one.
    pub fn finish(
        mut self,
        line: usize,
        ends_line: bool,
        listed: bool,
        options: &Options,
    ) -> Parsed<Vec<Row>> {
        let (at, details) = (|column| Place { line, column }, &mut self.details);
        details.listed = listed;
        match self.pending[..] {
            [(column, ',' | ';'), ..] | [(column, '|'), _] if ends_line => {
                _ = details.empty_field.get_or_insert(column + 1)
            }
            _ => {}
        }
        if details.separator == Some('\t') {
            details.leading_empty_fields += self.leading_tabs;
        }
        let (words, width) = (details.words, self.cells.len());
        let Some(group) = self.group.filter(|_| words > 1) else { return Ok(vec![self.into_row(line)]) };
        match (options.size, details.gap) {
            (Some(size), _)
                if (words, self.longest_word, width) == (size.rows(), size.columns(), size.area()) =>
            {
                let part = |cells: std::ops::Range<usize>| {
                    let holes = self
                        .details
                        .holes
                        .iter()
                        .filter(|hole| cells.contains(hole))
                        .map(|hole| hole - cells.start);
                    let details =
                        Details { holes: holes.collect(), gap: None, wide_gap: None, ..self.details };
                    Row {
                        line,
                        cells: self.cells.slice(cells),
                        alphabet: self.alphabet,
                        number: None,
                        details: details.into(),
                    }
                };
                Ok((0..words).map(|row| part(size.row(row))).collect())
            }
            (Some(size), _) if width == size.columns() => Ok(vec![self.into_row(line)]),
            (_, Some(gap)) if self.alphabet.off.is_none() => Err(spaces_for_off(at(gap))),
            _ => Err(at(group)
                .error("cells here come in groups, which could be one row or several")
                .edit("put each row on its own line, with all its cells separated or none")
                .or(Remedy::GiveSize, "if the groups are rows")),
        }
    }

    fn into_row(self, line: usize) -> Row {
        Row { line, cells: self.cells, alphabet: self.alphabet, number: None, details: self.details.into() }
    }
}

/// Reads a line in which empty fields or spaces are off, if nothing else in it could be.
pub(super) fn with_blanks_off(text: &str, line: usize, options: &Options) -> Option<Row> {
    let symbols: Vec<char> = match [',', ';', '\t', '|']
        .into_iter()
        .find(|&separator| text.contains(separator) && (separator != '|' || options.bars_separate(text)))
    {
        Some(separator) => {
            let fields =
                if separator == '|' { text.trim().strip_prefix('|')?.strip_suffix('|')? } else { text };
            let symbol = |field: &str| field.parse().ok().or(field.is_empty().then_some(BLANK));
            fields
                .split(separator)
                .map(|field| symbol(field.trim_matches([' ', '"'])))
                .collect::<Option<_>>()?
        }
        None => {
            let width = options
                .size
                .map(|size| size.columns())
                .filter(|&width| !text.is_empty() && text.trim_end().chars().count() <= width)?;
            text.chars().chain(std::iter::repeat(BLANK)).take(width).collect()
        }
    };
    let mut row = RowBuilder::default();
    let mut add = |(column, symbol): (usize, char)| {
        (matches!(symbol, BLANK | HOLE) || options.on.contains(&symbol))
            && row.cell(symbol, Place { line, column }, options).is_ok()
    };
    (symbols.contains(&BLANK) && (1..).zip(symbols).all(&mut add)).then(|| row.into_row(line))
}
