//! Boards and matrices as arrays of bytes: 0 for off, 1 for on and 2 for a hole.

use std::io;

use ndarray::{Array, Array2, Array3, ArrayView2, Dimension, Ix2, Ix3};

use super::work::Caller;
use crate::gf2::Matrix;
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
pub fn stack(boards: &[Board], size: Size, caller: &Caller) -> Result<Array3<u8>, Error> {
    let mut stack = zeros(Ix3(boards.len(), size.rows(), size.columns()))?;
    for (board, mut cells) in boards.iter().zip(stack.outer_iter_mut()) {
        for (row, mut line) in cells.outer_iter_mut().enumerate().take_while(|_| caller.is_waiting()) {
            let state = |column| board.get(Cell { row, column }).map_or(HOLE, u8::from);
            line.iter_mut().enumerate().for_each(|(column, cell)| *cell = state(column));
        }
    }
    Ok(stack)
}

pub fn matrix(matrix: &Matrix, caller: &Caller) -> Result<Array2<u8>, Error> {
    let mut entries = zeros(Ix2(matrix.rows(), matrix.columns()))?;
    for (mut line, row) in
        entries.outer_iter_mut().zip(matrix.iter_rows()).take_while(|_| caller.is_waiting())
    {
        line.zip_mut_with(&row, |byte, &entry| *byte = bool::from(entry).into());
    }
    Ok(entries)
}

/// A result is eight times the size of its packed form, so failing to get that must not end the interpreter.
pub fn zeros<D: Dimension>(shape: D) -> Result<Array<u8, D>, Error> {
    let bytes =
        bytemuck::try_zeroed_vec(shape.size()).map_err(|()| io::Error::from(io::ErrorKind::OutOfMemory))?;
    Ok(Array::from_shape_vec(shape, bytes).expect("there is a byte for each entry"))
}
