//! Holds a batch to its count.

use super::number::Number;
use crate::error::ParseError;
use crate::puzzle::Size;
use crate::read::options::{Options, Parsed};

#[derive(Clone, Default)]
pub(super) struct Tally {
    pub boards: usize,
    pub count: Option<Number>,
    /// Whether the count is written like a row, as `110` is. Only just so many boards confirm it.
    pub is_in_doubt: bool,
    /// A first row that could be the count, for as long as the boards would have one size without it.
    pub taken_for_a_row: Option<Number>,
    last_size: Option<Size>,
}

impl Tally {
    /// Whether a number is the first of a batch. The first board shows if it is the count or a size.
    #[inline]
    pub fn may_count(&self, number: Number, options: &Options) -> bool {
        options.is_batch() && number.is_single && self.boards == 0 && self.count.is_none()
    }

    #[inline]
    pub fn add(&mut self, size: Size, options: &Options) -> Parsed<()> {
        if let Some((row, last)) = self.taken_for_a_row.zip(self.last_size.replace(size)) {
            let is_one_row_more = (last.rows(), last.columns()) == (size.rows() + 1, size.columns());
            if self.boards == 1 && last.rows() == 1 && last != size {
                return Err(Self::perhaps_the_count(row));
            } else if options.size.is_some_and(|wanted| size != wanted)
                && size.rows() == 1
                && row.rows != self.boards
            {
                return Err(row.miscount(self.boards));
            }
            let is_as_expected =
                if self.boards == 1 && size.rows() > 1 { is_one_row_more } else { last == size };
            self.taken_for_a_row.take_if(|_| !is_as_expected && options.size.is_none());
        }
        self.boards += 1;
        // A few boards too many must not leave the field to a reading that is one row out.
        let slack = if self.is_in_doubt && options.size.is_some() { 2 } else { 1 };
        match self.count {
            Some(count) if self.boards > count.rows.saturating_mul(slack) => Err(count.miscount("more")),
            _ => Ok(()),
        }
    }

    pub fn close(&self, options: &Options) -> Parsed<()> {
        let is_a_board = self.last_size.is_some_and(|size| size.rows() == 1);
        let could_count = |row: &Number| {
            row.rows > 1
                && row.rows + usize::from(is_a_board) == self.boards
                && (is_a_board || options.size.is_none())
        };
        match (self.count, self.taken_for_a_row.filter(could_count)) {
            _ if self.boards == 0 => {
                Err(ParseError::new(1, 1, "the input is empty; write rows such as -+-- or 0100, one a line"))
            }
            (Some(count), _) if count.rows != self.boards => Err(count.miscount(self.boards)),
            (_, Some(row)) => Err(Self::perhaps_the_count(row)),
            _ => Ok(()),
        }
    }

    fn perhaps_the_count(row: Number) -> ParseError {
        let error = row.error("this line was read as a row, but it may be the number of boards");
        error.edit("if it is the count, put a blank line after it")
    }
}
