//! Gathers the rows of one board, and settles what only the whole of it can: holes and blanks.

use super::alphabet::Alphabet;
use super::row::{Rows, empty_field, groups, spaces_for_off};
use super::tokens::Place;
use crate::error::{Cause, ParseError, Remedy};
use crate::gf2::Bits;
use crate::puzzle::{Board, Shape, Size};
use crate::read::options::{Entry, Options, Parsed};
use crate::words::counted;

#[derive(Clone)]
pub(super) struct Draft {
    /// The rows so far, in the style of the first.
    pub rows: Rows,
    holes: Bits,
    free: Vec<usize>,
    /// The first of each thing that may stand for off, if no symbol does.
    hole: Option<Place>,
    space: Option<Place>,
    pub empty_field: Option<Place>,
    /// Where every row so far is divided.
    pub divider: Option<usize>,
}

impl Draft {
    #[inline]
    pub fn new(first: &Rows, empty_field: Option<Place>) -> Self {
        let (rows, divider) = (first.clone(), first.style.divider);
        let mut draft = Self {
            rows,
            holes: Bits::default(),
            free: Vec::new(),
            hole: None,
            space: None,
            empty_field,
            divider,
        };
        draft.note_blanks(first, 0);
        draft
    }

    /// Why these rows cannot come next, or else the alphabet with theirs added.
    #[inline]
    pub fn admit(&self, more: &Rows, options: &Options) -> Parsed<Alphabet> {
        let (first, mut alphabet) = (&self.rows.style, self.rows.alphabet);
        for symbol in more.alphabet.symbols() {
            let column = more.style.first[usize::from(more.alphabet.on == Some(symbol))];
            alphabet.admit(symbol, more.place(column.unwrap_or(1)), options)?;
        }
        if more.style.margin.1 != first.margin.1 && (more.width > 1 || alphabet.off.is_none()) {
            Err(empty_field(more.place(1)))
        } else if more.width != self.rows.width {
            Err(self.ragged(more, alphabet))
        } else if more.style.divider != first.divider && more.style.divider.and(first.divider).is_some() {
            Err(more.place(1).error("this row is divided in another place than the first"))
        } else {
            Ok(alphabet)
        }
    }

    #[inline]
    pub fn push(&mut self, more: &Rows, options: &Options) -> Parsed<()> {
        self.rows.alphabet = self.admit(more, options)?;
        self.note_blanks(more, self.rows.cells.len());
        self.divider.take_if(|&mut divider| more.style.divider != Some(divider));
        self.rows.cells.append(&more.cells);
        self.rows.height += more.height;
        self.rows.lines = *self.rows.lines.start()..=*more.lines.end();
        self.size().map(drop)
    }

    /// Notes the holes of rows that start so many cells in, and what else in them may be off.
    #[inline]
    fn note_blanks(&mut self, more: &Rows, start: usize) {
        let (style, at) = (&more.style, |column| more.place(column));
        let uneven_margin = (style.margin.0 != self.rows.style.margin.0).then_some(1);
        self.space = self.space.or(uneven_margin.or(style.blank).map(at));
        self.empty_field = self.empty_field.or(style.empty_field.map(at));
        self.free.extend(style.free.iter().map(|cell| start + cell));
        if let Some(column) = style.first_hole {
            self.hole.get_or_insert(at(column));
            self.holes.append(&Bits::zeros(start - self.holes.len()));
            self.holes.append(&Bits::from_ones(more.width, style.holes.iter().copied()));
        }
    }

    #[inline]
    pub fn size(&self) -> Parsed<Size> {
        Size::new(self.rows.height, self.rows.width)
            .map_err(|problem| ParseError::refused(*self.rows.lines.end(), 1, problem))
    }

    #[cold]
    fn ragged(&self, more: &Rows, alphabet: Alphabet) -> ParseError {
        let (line, found, Rows { lines, width, .. }) =
            (*more.lines.start(), counted(more.width, "cell"), &self.rows);
        let problem =
            format!("line {line} has {found}, but the first row, on line {}, has {width}", lines.start());
        let unequal = more.place(1).error(problem).edit("make them equal");
        let field = self.empty_field.or(more.style.empty_field.map(|column| more.place(column)));
        let uneven_margin = (more.style.margin.0 != self.rows.style.margin.0).then_some(1);
        let space = self.space.or(uneven_margin.or(more.style.gap).map(|column| more.place(column)));
        match (alphabet.off, field, space) {
            (None, Some(place), _) => empty_field(place),
            (None, _, Some(place)) => spaces_for_off(place),
            _ if line > lines.end() + 1 => unequal.or(Remedy::Batch, "for several boards"),
            _ => unequal,
        }
    }

    /// `is_sized` says whether a header or a setting has confirmed the size.
    #[inline]
    pub fn finish(mut self, size: Size, is_sized: bool, options: &Options) -> Parsed<Entry> {
        let Rows { alphabet, style, .. } = &self.rows;
        // Signs and digits have their own symbols for off. Beside a mark such as X, `_` is often typed for it.
        let holes_are_certain =
            matches!(alphabet.on, Some('+' | '1')) || options.size.is_some() || options.is_shape;
        match (alphabet.off, self.hole, self.empty_field, self.space) {
            _ if size.rows() == 1
                && !style.has_bars
                && self.divider.is_some_and(|left| 2 * left == size.columns()) =>
            {
                return Err(groups(self.rows.place(1)));
            }
            (None, Some(_), ..) if !options.on.is_empty() => self.hole = None,
            (None, Some(place), ..) if !holes_are_certain => {
                let doubt =
                    place.error("with no symbol for off, '_' may be a hole or off").due_to(Cause::Ambiguous);
                return Err(doubt
                    .or(Remedy::GiveSize, "to confirm holes")
                    .or(Remedy::GiveOnSymbols, "to make it off"));
            }
            (None, _, Some(place), _) if !is_sized && !self.rows.is_packed() => {
                return Err(empty_field(place));
            }
            (None, .., Some(place)) if !is_sized => return Err(spaces_for_off(place)),
            _ => {}
        }
        let holes = self.hole.map(|_| {
            self.holes.append(&Bits::zeros(size.area() - self.holes.len()));
            self.holes
        });
        let free = (!self.free.is_empty())
            .then(|| Board::new(Shape::new(size, None), Bits::from_ones(size.area(), self.free)).into());
        Ok(Entry {
            board: Board::new(Shape::new(size, holes), self.rows.cells),
            rule: None,
            puzzle: None,
            free,
        })
    }
}
