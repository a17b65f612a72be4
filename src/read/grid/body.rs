//! The board that a reading has under way, with what was said of it above, and what ends it.

use std::borrow::Cow;

use super::above::Note;
use super::alphabet::Alphabet;
use super::draft::Draft;
use super::line::{Fit, Kind, Line};
use super::lines::Request;
use super::number::Number;
use super::row::Rows;
use super::table::Table;
use super::title::{Beside, is_comment};
use crate::error::ParseError;
use crate::puzzle::Size;
use crate::read::options::{Expected, Options, Parsed};

#[derive(Clone)]
pub(super) struct Body {
    pub draft: Draft,
    pub header: Option<Number>,
    pub table: Option<Box<Table>>,
    /// How many rows there should be, if that is known.
    pub height: Option<usize>,
    /// Whether only a square or a stated size would bear out the underline above it.
    pub needs_a_square: bool,
}

impl Body {
    pub fn rows(&self) -> &Rows {
        &self.draft.rows
    }

    /// The rows that are still to come, if that is known.
    #[inline]
    pub fn missing(&self, options: &Options) -> Option<usize> {
        let Rows { width, height, style, .. } = self.rows();
        let wanted = match options.size {
            // A flat list of the board's cells.
            Some(size) if size.area() == *width && (style.is_listed || style.is_grouped) => Some(1),
            Some(size) if *width == 1 => Some(size.area()),
            _ => self.height,
        };
        wanted.map(|wanted| wanted.saturating_sub(*height))
    }

    #[inline]
    pub fn request(&self, options: &Options) -> Request {
        match &self.table {
            Some(table) if table.labels.is_some() && !table.is_settled() => Request::default(),
            table => Request::up_to(self.missing(options), table.as_ref().and_then(|table| table.labels)),
        }
    }

    /// Adds a line's rows. If the line may instead be what follows the board, says why it is not a row.
    #[inline]
    pub fn take(&mut self, line: &Line, options: &Options) -> Parsed<Option<ParseError>> {
        let rows = match &mut self.table {
            Some(table) => table.row(line, options),
            None => line.as_rows().map(Cow::Borrowed),
        };
        let rows = match rows {
            Ok(rows) => rows,
            Err(error) => return Ok(Some(error)),
        };
        let closes =
            rows.width < 3 && self.rules_out_zeros(options) && Note::new(line, None).is_a_closing_mark();
        let is_number = options.is_batch() && Number::of(line).is_some();
        match (closes || is_number).then(|| self.draft.admit(&rows, options)) {
            Some(Err(misfit)) => Ok(Some(misfit)),
            Some(Ok(_)) if closes || self.missing(options) == Some(0) => {
                Ok(Some(rows.place(1).error("this row is one more than the size of the board allows")))
            }
            _ => self.draft.push(&rows, options).map(|()| None),
        }
    }

    /// Whether a line that it did not take can only be one of its rows gone wrong.
    pub fn is_damaged_by(&self, line: &Line, note: &Note, title: Option<&str>, options: &Options) -> bool {
        let &Rows { alphabet, width, .. } = self.rows();
        let is_short = self.missing(options) > Some(0);
        match Number::of(line) {
            Some(number) => number.length == width && (is_short || !options.is_batch()),
            None if note.is_a_closing_mark() || title.is_some_and(|title| note.is_renumbered(title)) => false,
            None if is_short && title.is_none() && !is_comment(&note.text) => true,
            None => !Beside { alphabet, width, options }.is_title(&note.text),
        }
    }

    /// Whether a line of zeros cannot be one more row or one more board, and so may close the input.
    #[inline]
    pub fn rules_out_zeros(&self, options: &Options) -> bool {
        let Rows { alphabet, height, width, .. } = *self.rows();
        let fits_header = self.header.is_some_and(|header| (header.rows, header.columns) == (height, width));
        let is_in_other_symbols = || options.on.is_empty() && !alphabet.could_admit('0', options);
        let is_whole = self.missing(options).map_or(fits_header, |rows| rows == 0);
        !options.is_matrix() && (is_whole && height * width > 2 || is_in_other_symbols())
    }

    #[inline]
    pub fn is_a_closing_mark(&self) -> bool {
        let rows = self.rows();
        let is_zeros = rows.alphabet == Alphabet { on: None, off: Some('0') } && rows.style.holes.is_empty();
        rows.height == 1
            && rows.width < 3
            && is_zeros
            && !rows.is_packed()
            && !rows.style.is_listed
            && self.height.is_none()
    }

    /// The end of a list ends a board. So does any gap in a batch, unless its rows are double-spaced.
    #[inline]
    pub fn ends_at_gap(&mut self, line: &Line, may_be_double_spaced: bool, options: &Options) -> bool {
        match line.kind {
            Kind::Rule { .. } => return false,
            Kind::EmptyFields => self.draft.note_empty_row(line.number),
            _ => {}
        }
        let is_double_spaced = self.draft.end_block() == self.rows().height;
        let goes_on = may_be_double_spaced && is_double_spaced && self.missing(options) > Some(0);
        matches!(line.kind, Kind::End) || options.is_batch() && !goes_on
    }

    /// The board's size. One row or one column of just the stated number of cells is a flat list of them.
    #[inline]
    pub fn size(&mut self, options: &Options) -> Fit<Size> {
        let found = self.draft.size()?;
        let is_sized = self.height == Some(found.rows());
        let is_square = found.rows() == found.columns();
        if let Some(table) = &self.table {
            table.judge(found, is_sized || is_square)?;
        }
        if self.needs_a_square && !(is_sized || is_square && found.rows() > 2) {
            return Err(None);
        } else if !is_sized && options.expected == Expected::Board {
            self.draft.refuse_equal_blocks(found)?;
        }
        let is_flat =
            |size: &Size| size.area() == found.area() && (found.rows() == 1 || found.columns() == 1);
        Ok(options.size.filter(is_flat).unwrap_or(found))
    }
}
