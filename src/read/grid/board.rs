//! Gathers the rows of one board, and settles what only the whole of it can: holes and blanks.

use super::alphabet::{Alphabet, usual_pair};
use super::feed::Feed;
use super::row::{Row, empty_field, spaces_for_off};
use super::{Options, Place};
use crate::error::{ParseError, Remedy};
use crate::gf2::Bits;
use crate::limits;
use crate::puzzle::{Board, Shape, Size};
use crate::read::Parsed;
use crate::words::counted;

#[derive(Default)]
pub(super) struct Draft {
    pub first_line: usize,
    last_line: usize,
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

impl Draft {
    pub fn accepts(&self, row: &Row, options: &Options) -> bool {
        row.width() == self.width && self.alphabet.agrees_with(row.alphabet, options)
    }

    #[inline]
    pub fn push(&mut self, row: &Row, options: &Options) -> Parsed<()> {
        let (details, at) = (&*row.details, |column| Place { line: row.line, column });
        if self.rows == 0 {
            (self.first_line, self.width, self.margin) =
                (row.line, row.width(), (details.indent, details.leading_empty_fields));
        }
        for symbol in row.alphabet.symbols() {
            let column = details.first[usize::from(row.alphabet.on == Some(symbol))];
            self.alphabet.admit(symbol, at(column.unwrap_or(1)), options)?;
        }
        // Digits and signs are often spaced out; marks such as X are as often drawn on blank paper.
        let is_drawn = |_: &usize| row.alphabet.on.and_then(usual_pair).is_none_or(|(_, off)| off == '.');
        let stray_space = (details.indent != self.margin.0)
            .then_some(1)
            .or(details.wide_gap)
            .or(details.gap.filter(is_drawn));
        self.space = self.space.or(stray_space.map(at));
        self.empty_field = self.empty_field.or(details.empty_field.map(at));
        if details.leading_empty_fields != self.margin.1 {
            return Err(empty_field(at(1)));
        } else if row.width() != self.width {
            return Err(self.ragged(row));
        } else if !details.holes.is_empty() {
            self.hole = self.hole.or(details.first_hole.map(at));
            self.holes.append(&Bits::zeros(self.on.len() - self.holes.len()));
            self.holes.append(&Bits::from_ones(row.width(), details.holes.iter().copied()));
        }
        self.on.append(&row.cells);
        (self.rows, self.last_line) = (self.rows + 1, row.line);
        self.size().map(drop)
    }

    /// Takes the rows that are written just like the last, as nearly all of a large input are, up to
    /// a height in all.
    #[inline]
    pub fn take_similar(&mut self, feed: &mut Feed, height: Option<usize>) -> Parsed<()> {
        // One row past the limit is enough to be refused.
        let most = height
            .filter(|&height| height >= self.rows)
            .unwrap_or(usize::MAX)
            .min(limits::SIDE.min(limits::CELLS / self.width) + 1);
        if let rows @ 1.. = feed.append_similar(self.alphabet, most - self.rows, &mut self.on)? {
            (self.rows, self.last_line) = (self.rows + rows, feed.source.line);
        }
        self.size().map(drop)
    }

    #[inline]
    fn size(&self) -> Parsed<Size> {
        Size::new(self.rows, self.width)
            .map_err(|problem| ParseError::new(self.last_line, 1, problem.to_string()))
    }

    #[cold]
    fn ragged(&self, row: &Row) -> ParseError {
        let (found, Self { first_line, width, .. }) = (counted(row.width(), "cell"), self);
        let problem =
            format!("line {} has {found}, but the first row, on line {first_line}, has {width}", row.line);
        let space = self.space.or(row.details.gap.map(|column| Place { line: row.line, column }));
        let unequal = || ParseError::new(row.line, 1, problem.clone()).edit("make them equal");
        match (self.alphabet.off, self.empty_field, space) {
            (None, Some(place), _) => empty_field(place),
            (None, _, Some(place)) => spaces_for_off(place),
            _ if row.line > self.last_line + 1 => unequal().or(Remedy::Batch, "for several boards"),
            _ => unequal(),
        }
    }

    /// `sized` says whether a header or a setting has confirmed the size.
    #[inline]
    pub fn finish(&mut self, sized: bool, options: &Options) -> Parsed<Board> {
        match (self.alphabet.off, self.hole, self.empty_field, self.space) {
            (None, Some(_), ..) if !options.on.is_empty() => self.hole = None,
            (None, Some(place), ..) if options.size.is_none() && !options.is_shape => {
                let doubt = place
                    .error("with no symbol for off, '_' may be a hole or off")
                    .due_to(crate::Cause::Ambiguous);
                return Err(doubt
                    .or(Remedy::GiveSize, "to confirm holes")
                    .or(Remedy::GiveOnSymbols, "to make it off"));
            }
            (None, _, Some(place), _) if !sized => return Err(empty_field(place)),
            (None, .., Some(place)) if !sized => return Err(spaces_for_off(place)),
            _ => {}
        }
        let holes = self.hole.map(|_| {
            self.holes.append(&Bits::zeros(self.on.len() - self.holes.len()));
            std::mem::take(&mut self.holes)
        });
        Ok(Board::new(Shape::new(self.size()?, holes), std::mem::take(&mut self.on)))
    }
}
