//! Sizes of boards and positions on them.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use crate::error::{Error, Result};
use crate::limits;
use crate::text::words::quoted;

/// A position on a board. The library counts from 0, like ndarray; text and JSON count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// Rows above this one.
    pub row: usize,
    /// Columns left of this one.
    pub column: usize,
}

/// The rows and columns of a board, within the limits. It parses from `N` or `RxC`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    rows: usize,
    columns: usize,
}

impl Size {
    /// A size, rows first.
    ///
    /// # Errors
    /// [`Error::Invalid`] for a side of 0; [`Error::Limit`] past 2^24 a side or 2^30 cells.
    #[inline]
    pub fn new(rows: usize, columns: usize) -> Result<Self> {
        let sides = 1..=limits::SIDE;
        let allowed = sides.contains(&rows)
            && sides.contains(&columns)
            && rows.saturating_mul(columns) <= limits::CELLS;
        if allowed { Ok(Self { rows, columns }) } else { Err(Self::refusal(rows, columns)) }
    }

    #[cold]
    fn refusal(rows: usize, columns: usize) -> Error {
        if rows == 0 || columns == 0 {
            return Error::invalid(format!(
                "a board needs at least one row and column, not {rows}x{columns}"
            ));
        }
        let limit =
            format!("{} cells ({1}x{1}) and {2} a side", limits::CELLS, limits::CELLS.isqrt(), limits::SIDE);
        Error::limit(format!("a {rows}x{columns} board is over the limit of {limit}"))
    }

    /// The number of rows.
    #[inline]
    pub fn rows(self) -> usize {
        self.rows
    }

    /// The number of columns.
    #[inline]
    pub fn columns(self) -> usize {
        self.columns
    }

    /// Cells, holes included.
    #[inline]
    pub fn area(self) -> usize {
        self.rows * self.columns
    }

    pub(crate) fn transposed(self) -> Self {
        Self { rows: self.columns, columns: self.rows }
    }

    /// The cell at a row-major index.
    #[inline]
    pub(crate) fn cell(self, index: usize) -> Cell {
        Cell { row: index / self.columns, column: index % self.columns }
    }

    /// The row-major index of a cell, if it is on the board.
    pub(crate) fn index(self, cell: Cell) -> Option<usize> {
        (cell.row < self.rows && cell.column < self.columns).then(|| cell.row * self.columns + cell.column)
    }

    /// The indices of a row's cells.
    #[inline]
    pub(crate) fn row(self, row: usize) -> Range<usize> {
        row * self.columns..(row + 1) * self.columns
    }

    /// A cell as sentences write it: "(1, 2)", counted from 1.
    pub(crate) fn name(self, index: usize) -> String {
        let Cell { row, column } = self.cell(index);
        format!("({}, {})", row + 1, column + 1)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.columns)
    }
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let side = |side: &str| match side.trim().parse::<usize>() {
            Err(error) if *error.kind() == std::num::IntErrorKind::PosOverflow => {
                Err(Error::limit(format!("{} is over the limit of {} a side", quoted(side), limits::SIDE)))
            }
            parsed => parsed.map_err(|_| {
                Error::invalid(format!("{} is not a size; write N or RxC, such as 5 or 4x6", quoted(text)))
            }),
        };
        let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        Self::new(side(rows)?, side(columns)?)
    }
}
