//! A grid of cells that are on, off or missing.

use std::fmt;

use ndarray::{Array2, ArrayRef2};
use num_traits::PrimInt;

use super::{Cell, Shape, Size};
use crate::error::Result;
use crate::gf2::{Bits, Gf2};

/// A grid of cells, each on, off or a hole, at one bit a cell.
///
/// It parses from any spelling that the command line reads, and displays as rows of `+` (on),
/// `-` (off) and `_` (a hole); with `{:#}`, as rows of `1`, `0` and `_`. Both parse back.
///
/// ```
/// use crossflip::{Board, Cell};
///
/// let board: Board = "[[0, 1], [1, 1]]".parse()?;
/// assert_eq!(board.get(Cell { row: 0, column: 1 }), Some(true));
/// assert_eq!(board.count_on(), 3);
/// assert_eq!(board.to_string(), "-+\n++\n");
/// # Ok::<(), crossflip::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Board {
    shape: Shape,
    on: Bits,
}

impl Board {
    /// A board with every cell off.
    pub fn all_off(size: Size) -> Self {
        Self::new(Shape::new(size, None), Bits::zeros(size.area()))
    }

    /// A board with every cell on.
    pub fn all_on(size: Size) -> Self {
        Self::new(Shape::new(size, None), Bits::filled(size.area()))
    }

    /// A board whose cells are a function of their position: a `bool`, or an `Option<bool>` with
    /// `None` for a hole.
    ///
    /// ```
    /// use crossflip::Board;
    ///
    /// assert_eq!(Board::from_fn("2".parse()?, |cell| cell.row == cell.column).to_string(), "+-\n-+\n");
    /// let holed = Board::from_fn("1x3".parse()?, |cell| (cell.column != 1).then_some(true));
    /// assert_eq!(holed.to_string(), "+_+\n");
    /// assert_eq!(holed.to_string().parse::<Board>()?, holed);
    /// # Ok::<(), crossflip::Error>(())
    /// ```
    pub fn from_fn<T: Into<Option<bool>>>(size: Size, mut state: impl FnMut(Cell) -> T) -> Self {
        let mut board = Self::all_off(size);
        for index in 0..size.area() {
            match state(size.cell(index)).into() {
                Some(on) => board.on.flip_if(index, on),
                None => board.shape.add_hole(index),
            }
        }
        board
    }

    /// A board that is on where the array is one.
    ///
    /// # Errors
    /// As for [`Size::new`].
    pub fn from_array(array: &ArrayRef2<Gf2>) -> Result<Self> {
        let size = Size::new(array.nrows(), array.ncols())?;
        Ok(Self::new(Shape::new(size, None), Bits::pack(array, Gf2::from)))
    }

    /// A board that is on where an array of any integers is odd.
    ///
    /// # Errors
    /// As for [`Size::new`].
    pub fn from_integers<T: PrimInt>(array: &ArrayRef2<T>) -> Result<Self> {
        let size = Size::new(array.nrows(), array.ncols())?;
        Ok(Self::new(Shape::new(size, None), Bits::pack(array, Gf2::from_integer)))
    }

    /// The same size and holes, with every cell on.
    #[must_use]
    pub fn with_all_on(self) -> Self {
        Self { on: self.shape.cells(), ..self }
    }

    /// The cells as an array, with zero at the holes.
    pub fn to_array(&self) -> Array2<Gf2> {
        let (rows, columns) = (self.size().rows(), self.size().columns());
        Array2::from_shape_fn((rows, columns), |(row, column)| self.on.get(row * columns + column).into())
    }

    /// The rows and columns.
    #[inline]
    pub fn size(&self) -> Size {
        self.shape.size
    }

    /// Every cell that is not a hole, in row-major order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let (shape, size) = (self.shape.clone(), self.size());
        (0..size.area()).filter(move |&index| !shape.is_hole(index)).map(move |index| size.cell(index))
    }

    /// Whether a cell is on; `None` for a hole or a cell outside the board.
    pub fn get(&self, cell: Cell) -> Option<bool> {
        self.shape.index(cell).map(|index| self.on.get(index))
    }

    /// The number of cells that are on.
    pub fn count_on(&self) -> usize {
        self.on.weight()
    }

    /// Turns a cell on or off.
    ///
    /// # Panics
    /// If it is a hole or lies outside the board.
    pub fn set(&mut self, cell: Cell, on: bool) {
        let index = self.shape.index(cell);
        self.on.set(index.expect("the cell is on the board and not a hole"), on);
    }

    /// Makes a cell a hole: no light and no button.
    ///
    /// # Panics
    /// If it lies outside the board.
    pub fn set_hole(&mut self, cell: Cell) {
        let index = self.size().index(cell).expect("the cell is on the board");
        self.on.set(index, false);
        self.shape.add_hole(index);
    }

    #[inline]
    pub(crate) fn new(shape: Shape, on: Bits) -> Self {
        debug_assert_eq!(on.len(), shape.size.area());
        Self { shape, on }
    }

    /// The inverse of `Display`; `None` unless the rows are exactly as it writes them.
    pub(crate) fn from_displayed<'a>(rows: impl Iterator<Item = &'a str>) -> Option<Result<Self>> {
        let rows: Vec<&[u8]> = rows.map(str::as_bytes).collect();
        let width = rows.first().map(|row| row.len()).filter(|&width| width > 0)?;
        let written_in = |symbols: &&[u8; 3]| {
            rows.iter().all(|row| row.len() == width && row.iter().all(|symbol| symbols.contains(symbol)))
        };
        let &[on, _, hole] = [b"+-_", b"10_"].into_iter().find(written_in)?;
        let state = |cell: Cell| {
            Some(rows[cell.row][cell.column]).filter(|&symbol| symbol != hole).map(|symbol| symbol == on)
        };
        Some(Size::new(rows.len(), width).map(|size| Self::from_fn(size, state)))
    }

    pub(super) fn toggle(&mut self, cells: &Bits) {
        self.on ^= cells;
    }

    #[inline]
    pub(crate) fn shape(&self) -> &Shape {
        &self.shape
    }

    #[inline]
    pub(crate) fn on(&self) -> &Bits {
        &self.on
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let symbols = if f.alternate() { ['0', '1'] } else { ['-', '+'] };
        let symbol =
            |index| if self.shape.is_hole(index) { '_' } else { symbols[usize::from(self.on.get(index))] };
        (0..self.size().rows())
            .try_for_each(|row| writeln!(f, "{}", String::from_iter(self.size().row(row).map(symbol))))
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board({})", self.to_string().trim_end().replace('\n', "/"))
    }
}
