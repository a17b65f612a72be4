//! Boards as arrays of bytes: 0 for off, 1 for on and 2 for a hole.

use ndarray::{Array3, ArrayView2};

use crate::{Board, Cell, Error, Size};

const HOLE: u8 = 2;

pub fn board(cells: ArrayView2<u8>) -> Result<Board, Error> {
    let state = |Cell { row, column }| Some(cells[(row, column)]).filter(|&cell| cell != HOLE);
    Ok(Board::from_fn(Size::new(cells.nrows(), cells.ncols())?, |cell| state(cell).map(|cell| cell == 1)))
}

/// Boards of one size, one behind another.
pub fn stack(boards: &[Board], size: Size) -> Array3<u8> {
    Array3::from_shape_fn((boards.len(), size.rows(), size.columns()), |(index, row, column)| {
        boards[index].get(Cell { row, column }).map_or(HOLE, u8::from)
    })
}
