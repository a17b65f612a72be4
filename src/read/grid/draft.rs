//! A board while its rows come in, and the doubts that only the whole of it can settle.

use super::alphabet::{Alphabet, usual_pair};
use super::row::{Details, Row, append_cells, without_separators};
use super::{Options, fields};
use crate::error::ParseError;
use crate::gf2::Bits;
use crate::puzzle::{Board, Shape, Size};
use crate::read::Parsed;
use crate::read::source::Source;
use crate::words::counted;

/// A line and a column.
type Place = (usize, usize);

pub(super) struct Draft {
    pub first_line: usize,
    pub last_line: usize,
    pub rows: usize,
    pub width: usize,
    pub alphabet: Alphabet,
    on: Bits,
    holes: Bits,
    /// The first row's indentation and leading empty fields, which the others should share.
    margin: (usize, usize),
    /// The first of each thing that may stand for off, if no symbol does.
    hole: Option<Place>,
    space: Option<Place>,
    pub empty_field: Option<Place>,
}

fn margin(row: &Row) -> (usize, usize) {
    row.details.as_ref().map_or((0, 0), |details| (details.indent, details.leading_empty_fields))
}

impl Draft {
    #[inline]
    pub fn new(first: &Row) -> Self {
        Self {
            first_line: first.line,
            last_line: first.line,
            rows: 0,
            width: first.width(),
            alphabet: Alphabet::default(),
            on: Bits::default(),
            holes: Bits::default(),
            margin: margin(first),
            hole: None,
            space: None,
            empty_field: None,
        }
    }

    pub fn accepts(&self, row: &Row, options: &Options) -> bool {
        row.width() == self.width && self.alphabet.agrees_with(row.alphabet, options)
    }

    #[inline]
    pub fn push(&mut self, row: &Row, options: &Options) -> Parsed<()> {
        let error = |column: usize, message: String| ParseError::new(row.line, column, message);
        self.alphabet
            .merge(row.alphabet, options)
            .map_err(|(symbol, problem)| error(row.column_of(symbol), problem))?;
        let (indent, leading_empty_fields) = margin(row);
        if indent != self.margin.0 {
            self.space.get_or_insert((row.line, 1));
        }
        if let Some(details) = &row.details {
            self.note(row, details);
        }
        if leading_empty_fields != self.margin.1 {
            return Err(error(1, fields::empty_field(options)));
        } else if row.width() != self.width {
            return Err(self.ragged(row, options));
        }
        self.on.append(&row.cells);
        self.count_row(row.line)
    }

    /// Takes the next line if it is a simple row just like the others, as nearly all lines of a large
    /// input are, and says whether it was.
    #[inline]
    pub fn take_similar(&mut self, source: &mut Source) -> Parsed<bool> {
        let (Some(on @ '!'..='~'), Some(off @ '!'..='~'), (0, 0)) =
            (self.alphabet.on, self.alphabet.off, self.margin)
        else {
            return Ok(false);
        };
        let mut append = |symbols: &[u8]| append_cells(&mut self.on, symbols, (on as u8, off as u8));
        let taken = source.take_line(self.width, &mut append)
            || source.take_line(2 * self.width - 1, |line| {
                without_separators(line).is_some_and(|symbols| append(&symbols))
            });
        if !taken {
            return Ok(false);
        }
        self.count_row(source.line).map(|()| true)
    }

    #[inline]
    fn count_row(&mut self, line: usize) -> Parsed<()> {
        (self.rows, self.last_line) = (self.rows + 1, line);
        self.size().map(drop)
    }

    #[inline]
    fn size(&self) -> Parsed<Size> {
        Size::new(self.rows, self.width)
            .map_err(|problem| ParseError::new(self.last_line, 1, problem.to_string()))
    }

    fn note(&mut self, row: &Row, details: &Details) {
        let place = |column: usize| (row.line, column);
        if !details.holes.is_empty() {
            self.hole.get_or_insert(place(details.first_hole));
            self.holes.append(&Bits::zeros(self.on.len() - self.holes.len()));
            self.holes.append(&Bits::from_ones(row.width(), details.holes.iter().copied()));
        }
        // Digits and signs are often spaced out; marks such as X are as often drawn on blank paper.
        let drawn = row.alphabet.on.and_then(usual_pair).is_none_or(|(_, off)| off == '.');
        self.space = self.space.or(details.wide_gap.or(details.gap.filter(|_| drawn)).map(place));
        self.empty_field = self.empty_field.or(details.empty_field.map(place));
    }

    #[cold]
    fn ragged(&self, row: &Row, options: &Options) -> ParseError {
        let spaced = self.space.or(row
            .details
            .as_ref()
            .and_then(|details| details.gap)
            .map(|column| (row.line, column)));
        let (found, first_line, width) = (counted(row.width(), "cell"), self.first_line, self.width);
        let ((line, column), advice) = match (self.empty_field, spaced) {
            (Some(place), _) if self.alphabet.off.is_none() => (place, fields::empty_field(options)),
            (_, Some(place)) if self.alphabet.off.is_none() => (place, fields::spaces_for_off(options)),
            _ if row.line > self.last_line + 1 => {
                ((row.line, 1), format!("make them equal{}", options.or("give --batch for several boards")))
            }
            _ => ((row.line, 1), "make them equal".into()),
        };
        ParseError::new(
            line,
            column,
            format!(
                "line {} has {found}, but the first row, on line {first_line}, has {width}; {advice}",
                row.line
            ),
        )
    }

    /// `sized` says whether a header or an option has confirmed the size.
    #[inline]
    pub fn finish(mut self, sized: bool, options: &Options) -> Parsed<Board> {
        let error = |(line, column): Place, message: String| Err(ParseError::new(line, column, message));
        if self.alphabet.off.is_none() {
            match (self.hole, self.empty_field, self.space) {
                (Some(_), ..) if !options.on.is_empty() => self.hole = None,
                (Some(place), ..) if options.size.is_none() => {
                    let advice =
                        "give --size to confirm holes, or name the symbol for on with --on to make it off";
                    return error(
                        place,
                        format!("with no symbol for off, '_' may be a hole or off; {advice}"),
                    );
                }
                (_, Some(place), _) if !sized => return error(place, fields::empty_field(options)),
                (.., Some(place)) if !sized => return error(place, fields::spaces_for_off(options)),
                _ => {}
            }
        }
        let size = self.size()?;
        let holes = self.hole.map(|_| {
            self.holes.append(&Bits::zeros(self.on.len() - self.holes.len()));
            self.holes
        });
        Ok(Board::new(Shape::new(size, holes), self.on))
    }
}
