//! Gathers the rows of one board, and settles what only the whole of it can: holes and blanks.

use super::alphabet::Alphabet;
use super::row::{self, Rows};
use super::tokens::Place;
use crate::error::{ParseError, Remedy};
use crate::gf2::Bits;
use crate::puzzle::{Board, Shape, Size};
use crate::read::options::{Entry, Options, Parsed};
use crate::text::words::counted;

#[derive(Clone)]
pub(super) struct Draft {
    /// The rows so far, in the style of the first.
    pub rows: Rows,
    /// Where every row so far is divided.
    pub divider: Option<usize>,
    blanks: Blanks,
    blocks: Blocks,
}

#[derive(Clone, Default)]
struct Blanks {
    holes: Bits,
    free: Vec<usize>,
    /// The first of each thing that may stand for off, if no symbol does.
    hole: Option<Place>,
    space: Option<Place>,
    empty_field: Option<Place>,
}

/// The runs of rows between blank lines.
#[derive(Clone, Copy, Default)]
struct Blocks {
    count: usize,
    /// Rows in the first, and in all so far.
    first: usize,
    rows: usize,
    are_unequal: bool,
}

impl Draft {
    #[inline]
    pub fn new(first: &Rows, empty_field: Option<Place>) -> Self {
        let blanks = Blanks { empty_field, ..Blanks::default() };
        let mut draft =
            Self { rows: first.clone(), divider: first.style.divider, blanks, blocks: Blocks::default() };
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
            Err(row::empty_field(more.place(1)))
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
        let (style, blanks) = (&more.style, &mut self.blanks);
        let at = |column| more.place(column);
        let uneven_margin = (style.margin.0 != self.rows.style.margin.0).then_some(1);
        blanks.space = blanks.space.or(uneven_margin.or(style.blank).map(at));
        blanks.empty_field = blanks.empty_field.or(style.empty_field.map(at));
        blanks.free.extend(style.free.iter().map(|cell| start + cell));
        if let Some(column) = style.first_hole {
            blanks.hole.get_or_insert(at(column));
            blanks.holes.append(&Bits::zeros(start - blanks.holes.len()));
            blanks.holes.append(&Bits::from_ones(more.width, style.holes.iter().copied()));
        }
    }

    pub fn note_empty_row(&mut self, line: usize) {
        self.blanks.empty_field.get_or_insert(Place { line, column: 1 });
    }

    /// Returns how many have ended.
    #[inline]
    pub fn end_block(&mut self) -> usize {
        let (rows, blocks) = (self.rows.height, &mut self.blocks);
        if rows > blocks.rows {
            blocks.first = if blocks.count == 0 { rows } else { blocks.first };
            blocks.are_unequal |= rows - blocks.rows != blocks.first;
            blocks.count += 1;
            blocks.rows = rows;
        }
        blocks.count
    }

    /// They may as well be several boards.
    pub fn refuse_equal_blocks(&mut self, size: Size) -> Parsed<()> {
        let count = self.end_block();
        let Blocks { first, are_unequal, .. } = self.blocks;
        if count < 2 || first < 3 || are_unequal {
            return Ok(());
        }
        let problem = format!("blank lines split the input into {count} blocks of {first} rows");
        let doubt = ParseError::doubt(self.rows.lines.start() + first, problem);
        Err(doubt.or(Remedy::Batch, "if they are separate boards").or(Remedy::size(size), "if they are one"))
    }

    #[inline]
    pub fn size(&self) -> Parsed<Size> {
        Size::new(self.rows.height, self.rows.width)
            .map_err(|problem| ParseError::refused(*self.rows.lines.end(), problem))
    }

    #[cold]
    fn ragged(&self, more: &Rows, alphabet: Alphabet) -> ParseError {
        let Rows { lines, width, .. } = &self.rows;
        let (line, found) = (*more.lines.start(), counted(more.width, "cell"));
        let problem = match *lines.start() {
            first if first == line => {
                format!("row {} has {found}, but the first has {width}", self.rows.height + 1)
            }
            first => format!("line {line} has {found}, but the first row, on line {first}, has {width}"),
        };
        let unequal = more.place(1).error(problem).edit("make them equal");
        let field = self.blanks.empty_field.or(more.style.empty_field.map(|column| more.place(column)));
        let uneven_margin = (more.style.margin.0 != self.rows.style.margin.0).then_some(1);
        let space = self.blanks.space.or(uneven_margin.or(more.style.gap).map(|column| more.place(column)));
        match (alphabet.off, field, space) {
            (None, Some(place), _) => row::empty_field(place),
            (None, _, Some(place)) => row::spaces_for_off(place),
            _ if line > lines.end() + 1 => unequal.or(Remedy::Batch, "for several boards"),
            _ => unequal,
        }
    }

    /// `is_sized` says whether a header or a setting has confirmed the size.
    #[inline]
    pub fn finish(self, size: Size, is_sized: bool, options: &Options) -> Parsed<Entry> {
        let Self { rows, divider, blanks: Blanks { mut holes, free, mut hole, space, empty_field }, .. } =
            self;
        if size.rows() == 1 && !rows.style.has_bars && divider.is_some_and(|left| 2 * left == size.columns())
        {
            return Err(row::groups(rows.place(1)));
        }
        // Signs and digits have their own symbols for off. Beside a mark such as X, `_` is often typed for it.
        let holes_are_certain =
            matches!(rows.alphabet.on, Some('+' | '1')) || options.size.is_some() || options.is_shape;
        match (rows.alphabet.off, hole, empty_field, space) {
            (None, Some(_), ..) if !options.on.is_empty() => hole = None,
            (None, Some(place), ..) if !holes_are_certain => {
                let doubt = place.doubt("with no symbol for off, '_' may be a hole or off");
                let doubt = doubt.or(Remedy::GiveSize, "to confirm holes");
                return Err(doubt.or(Remedy::GiveOnSymbols, "to make it off"));
            }
            (None, _, Some(place), _) if !is_sized && !rows.is_packed() => {
                return Err(row::empty_field(place));
            }
            (None, .., Some(place)) if !is_sized => return Err(row::spaces_for_off(place)),
            _ => {}
        }
        let holes = hole.map(|_| {
            holes.append(&Bits::zeros(size.area() - holes.len()));
            holes
        });
        let free = (!free.is_empty())
            .then(|| Board::new(Shape::new(size, None), Bits::from_ones(size.area(), free)).into());
        Ok(Entry { free, ..Entry::new(Board::new(Shape::new(size, holes), rows.cells), None) })
    }
}
