//! One row of cells, built from words and the separators between them.

use std::ops::RangeInclusive;
use std::rc::Rc;

use super::alphabet::{Alphabet, BLANK, FREE, HOLE, spelled_out, usual_pair};
use super::tokens::Place;
use crate::error::{Cause, ParseError, Remedy};
use crate::gf2::Bits;
use crate::limits;
use crate::read::options::{Options, Parsed};

/// A row, or several that are written alike.
#[derive(Clone)]
pub(super) struct Rows {
    pub lines: RangeInclusive<usize>,
    pub height: usize,
    pub width: usize,
    pub cells: Bits,
    pub alphabet: Alphabet,
    pub style: Rc<Style>,
}

/// How a row was written. Numbers are columns of the text, except in `holes`, `free` and `divider`.
#[derive(Clone, Default)]
pub(super) struct Style {
    pub words: usize,
    /// Whether it stands in a list, where it can be nothing but a row.
    pub is_listed: bool,
    /// Whether it is a whole board of the stated size, with a word for each row.
    pub is_grouped: bool,
    pub has_bars: bool,
    /// In an augmented matrix, the cells before the bar or the space.
    pub divider: Option<usize>,
    pub holes: Vec<usize>,
    pub free: Vec<usize>,
    pub first_hole: Option<usize>,
    /// The first off, and the first on.
    pub first: [Option<usize>; 2],
    /// The spaces and the empty fields before the first cell.
    pub margin: (usize, usize),
    /// The first space between cells that nothing else separates, and the first that could be a cell.
    pub gap: Option<usize>,
    pub blank: Option<usize>,
    /// An empty field at either end.
    pub empty_field: Option<usize>,
}

impl Rows {
    pub fn place(&self, column: usize) -> Place {
        Place { line: *self.lines.start(), column }
    }

    /// Whether its cells touch.
    pub fn is_packed(&self) -> bool {
        self.style.words < self.width
    }
}

pub(super) fn empty_field(place: Place) -> ParseError {
    place
        .doubt("an empty field may stand for off or for nothing")
        .edit("write every cell")
        .or(Remedy::GiveOnSymbols, "to make empty fields off")
}

pub(super) fn spaces_for_off(place: Place) -> ParseError {
    place
        .doubt("with no symbol for off, spaces may stand for off or for nothing")
        .edit("write every cell")
        .or(Remedy::GiveSize, "if they only separate cells")
        .or(Remedy::GiveOnSymbols, "as well if they are off")
}

#[derive(Default)]
pub(super) struct RowBuilder {
    cells: Bits,
    alphabet: Alphabet,
    pub style: Style,
    /// What parts the cells, with a space for any number of them.
    separator: Option<char>,
    /// The first two separators since the last word, with their columns.
    pending: Vec<(usize, char)>,
    /// Indentation, unless tabs turn out to separate the fields.
    leading_tabs: usize,
    /// The column of the first word with several cells, and the cells in the first word and in the longest.
    group: Option<usize>,
    first_word: usize,
    longest_word: usize,
    /// In a matrix, the cells before each bar.
    bars: Vec<usize>,
}

impl RowBuilder {
    pub fn is_empty(&self) -> bool {
        self.style.words == 0
    }

    pub fn width(&self) -> usize {
        self.cells.len()
    }

    pub fn separator(&mut self, column: usize, separator: char) {
        let is_first_bar = separator == '|' && !std::mem::replace(&mut self.style.has_bars, true);
        match (self.is_empty(), separator) {
            (true, '\t') => self.leading_tabs += 1,
            // A table's frame.
            (true, _) if is_first_bar => {}
            (true, _) => {
                self.style.margin.1 += 1;
                self.style.empty_field.get_or_insert(column);
            }
            _ if self.pending.len() < 2 => self.pending.push((column, separator)),
            _ => {}
        }
    }

    /// Adds a word. It has no count of the spaces before it where they mean nothing, as inside brackets.
    pub fn word(&mut self, word: &str, place: Place, spaces: Option<usize>, options: &Options) -> Parsed<()> {
        let before = self.cells.len();
        self.join(place, spaces, options)?;
        // Where any symbol may be off, "1." is two cells.
        let may_be_two = spaces.is_some() && !options.on.is_empty() && word.len() == 2;
        match spelled_out(word).filter(|_| !may_be_two) {
            Some(symbol) => self.cell(symbol, place, options)?,
            None => self.symbols(word, place, options)?,
        }
        let length = self.cells.len() - before;
        self.group = self.group.or((length > 1).then_some(place.column));
        self.first_word = if before == 0 { length } else { self.first_word };
        self.longest_word = self.longest_word.max(length);
        self.style.words += 1;
        Ok(())
    }

    /// Checks what lies between the last word and one at this place.
    fn join(&mut self, place: Place, spaces: Option<usize>, options: &Options) -> Parsed<()> {
        let at = |column| Place { column, ..place };
        let style = &mut self.style;
        let joint = match (&self.pending[..], spaces) {
            (&[_, (second, _)], _) => return Err(empty_field(at(second))),
            (&[(_, '|')], _) if options.is_matrix() => {
                self.bars.push(self.cells.len());
                None
            }
            (&[joint], _) => Some(joint),
            (_, Some(spaces)) if style.words > 0 => {
                let column = place.column - spaces;
                style.gap.get_or_insert(column);
                style.blank = style.blank.or((spaces > 1).then_some(column));
                Some((column, ' '))
            }
            (_, spaces) => {
                style.margin.0 += spaces.filter(|_| !style.has_bars).unwrap_or(0);
                None
            }
        };
        self.pending.clear();
        match joint {
            Some((column, separator)) if *self.separator.get_or_insert(separator) != separator => {
                let like = if separator == '|' { "an augmented matrix" } else { "decimal commas" };
                Err(at(column).error(format!("this row mixes separators, as {like} would; use one kind")))
            }
            _ => Ok(()),
        }
    }

    /// Adds a cell for each symbol. Those already known go many at a time.
    fn symbols(&mut self, mut word: &str, mut place: Place, options: &Options) -> Parsed<()> {
        while let Some(symbol) = word.chars().next() {
            self.cell(symbol, place, options)?;
            word = &word[symbol.len_utf8()..];
            let packed = self.alphabet.pack(word.as_bytes(), &mut self.cells);
            word = &word[packed..];
            place.column += 1 + packed;
        }
        Ok(())
    }

    fn cell(&mut self, symbol: char, place: Place, options: &Options) -> Parsed<()> {
        if self.cells.len() >= limits::SIDE {
            let problem = format!("the row is over the limit of {} cells", limits::SIDE);
            return Err(place.error(problem).due_to(Cause::OverLimit));
        } else if symbol == HOLE && !options.on.contains(&HOLE) && !options.is_matrix() {
            self.style.first_hole.get_or_insert(place.column);
            self.style.holes.push(self.cells.len());
            self.cells.push(false);
        } else if symbol == FREE && options.is_target && !options.on.contains(&FREE) {
            self.style.free.push(self.cells.len());
            self.cells.push(false);
        } else {
            let on = self.alphabet.admit(symbol, place, options)?;
            self.style.first[usize::from(on)].get_or_insert(place.column);
            self.cells.push(on);
        }
        Ok(())
    }

    pub fn finish(mut self, line: usize, ends_line: bool, options: &Options) -> Parsed<Rows> {
        let at = |column| Place { line, column };
        let (style, width) = (&mut self.style, self.cells.len());
        match self.pending[..] {
            [(column, ',' | ';' | '\t'), ..] | [(column, '|'), _] if ends_line => {
                style.empty_field.get_or_insert(column + 1);
            }
            _ => {}
        }
        if self.leading_tabs > 0 && self.separator.map_or(width == 1, |separator| separator == '\t') {
            style.margin.1 += self.leading_tabs;
            style.empty_field = Some(1);
        }
        // Digits and signs are often spaced out; marks such as X are as often drawn on blank paper.
        if self.alphabet.on.and_then(usual_pair).is_none_or(|(_, off)| off == '.') {
            style.blank = style.gap;
        }
        style.divider = match (&self.bars[..], style.words, self.group) {
            (&[bar], ..) => Some(bar),
            ([], 2, Some(_)) if options.is_matrix() && style.gap.is_some() => Some(self.first_word),
            _ => None,
        };
        if let Some(group) = self.group.filter(|_| style.words > 1 && style.divider.is_none()) {
            let shape = (style.words, self.longest_word, width);
            style.is_grouped =
                options.size.is_some_and(|size| shape == (size.rows(), size.columns(), size.area()));
            match style.gap {
                _ if style.is_grouped || options.size.is_some_and(|size| size.columns() == width) => {}
                Some(gap) if self.alphabet.off.is_none() => return Err(spaces_for_off(at(gap))),
                _ => return Err(groups(at(group))),
            }
        }
        Ok(self.into_row(line))
    }

    fn into_row(self, line: usize) -> Rows {
        let Self { cells, alphabet, style, .. } = self;
        Rows { lines: line..=line, height: 1, width: cells.len(), cells, alphabet, style: style.into() }
    }
}

pub(super) fn groups(place: Place) -> ParseError {
    place
        .doubt("cells here come in groups, which could be one row or several")
        .edit("put each row on its own line, with all its cells separated or none")
        .or(Remedy::GiveSize, "if the groups are rows")
}

/// Reads a line in which empty fields or spaces are off, if nothing else in it could be.
pub(super) fn with_blanks_off(text: &str, line: usize, options: &Options) -> Option<Rows> {
    let separates = |&mark: &char| text.contains(mark) && (mark != '|' || options.bars_separate(text));
    let separator = [',', ';', '\t', '|'].into_iter().find(separates);
    let symbols: Vec<char> = match separator {
        Some(separator) => {
            let fields =
                if separator == '|' { text.trim().strip_prefix('|')?.strip_suffix('|')? } else { text };
            let symbol = |field: &str| field.parse().ok().or(field.is_empty().then_some(BLANK));
            let fields = fields.split(separator).map(|field| field.trim_matches([' ', '"']));
            fields.map(symbol).collect::<Option<_>>()?
        }
        None => {
            let fits = |&width: &usize| !text.is_empty() && text.trim_end().chars().count() <= width;
            let width = options.size.map(|size| size.columns()).filter(fits)?;
            text.chars().chain(std::iter::repeat(BLANK)).take(width).collect()
        }
    };
    let mut row = RowBuilder::default();
    row.style.words = symbols.len();
    row.style.has_bars = separator == Some('|');
    let mut add = |(column, symbol): (usize, char)| {
        (matches!(symbol, BLANK | HOLE)
            || symbol == FREE && options.is_target
            || options.on.contains(&symbol))
            && row.cell(symbol, Place { line, column }, options).is_ok()
    };
    (symbols.contains(&BLANK) && (1..).zip(symbols).all(&mut add)).then(|| row.into_row(line))
}
