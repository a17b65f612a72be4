//! Boards as arrays of bytes: 0 for off, 1 for on and 2 for a hole.

use ndarray::{Array3, ArrayView2};

use crate::{Board, Cell, Error, Size};

const HOLE: u8 = 2;

pub fn board(cells: ArrayView2<u8>) -> Result<Board, Error> {
    let mut board = Board::from_integers(&cells)?;
    if cells.fold(0, |any, cell| any | cell) >= HOLE {
        let holes = cells.indexed_iter().filter(|&(_, &cell)| cell == HOLE);
        holes.for_each(|((row, column), _)| board.set_hole(Cell { row, column }));
    }
    Ok(board)
}

/// Boards of one size, one behind another.
pub fn stack(boards: &[Board], size: Size) -> Array3<u8> {
    Array3::from_shape_fn((boards.len(), size.rows(), size.columns()), |(index, row, column)| {
        boards[index].get(Cell { row, column }).map_or(HOLE, u8::from)
    })
}
