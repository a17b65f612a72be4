//! A puzzle as the linear system Ax = b, written out in full.

use ndarray::linalg::kron;
use ndarray::{Array1, Array2, Axis};

use super::rule::Offset;
use super::{Kind, Puzzle, Rule, Shape};
use crate::error::Result;
use crate::gf2::{Bits, Gf2, Matrix};
use crate::runtime::watch::Meter;

impl Puzzle {
    /// The matrix A: a row for each of [`Board::cells`](super::Board::cells) and a column for each of
    /// [`Puzzle::presses`], with a one where that press toggles that cell. Free cells have no row.
    ///
    /// ```
    /// use crossflip::{Puzzle, Rule};
    ///
    /// let puzzle = Puzzle::new("+-_-".parse()?, Rule::lights_out())?;
    /// assert_eq!(puzzle.matrix()?.to_string(), "110\n110\n001\n");
    /// assert_eq!(puzzle.right_hand_side()?.to_string(), "1\n0\n0\n");
    /// # Ok::<(), crossflip::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Matrix`](crate::Error::Matrix) past the limit of [`Matrix::zeros`]: a 256x256 board.
    pub fn matrix(&self) -> Result<Matrix> {
        let (cells, presses) = (self.checked_cells(), self.allowed());
        Matrix::check_size(cells.weight(), presses.weight())?;
        let columns = self.rule().columns(self.shape(), &presses, cells.weight(), |all| only(&cells, all));
        Ok(columns.transpose())
    }

    /// The column b, with a one for each cell that must change. For [`Target::Either`](super::Target::Either)
    /// it is that of all off.
    ///
    /// # Errors
    /// [`Error::Matrix`](crate::Error::Matrix) past the limit of [`Matrix::zeros`]: 2^23 cells.
    pub fn right_hand_side(&self) -> Result<Matrix> {
        let b = only(&self.checked_cells(), self.changes().swap_remove(0).into_owned());
        Ok(Matrix::from_fn(b.len(), 1, |cell, _| b.get(cell).into())?)
    }

    /// [`Puzzle::matrix`] and [`Puzzle::right_hand_side`] as arrays, at a byte an entry.
    ///
    /// ```
    /// use crossflip::{Puzzle, Rule};
    ///
    /// let puzzle = Puzzle::new("++/+-".parse()?, Rule::row_column())?;
    /// let (a, b) = puzzle.to_arrays()?;
    /// assert_eq!(a.column(0), b);
    /// # Ok::<(), crossflip::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Puzzle::matrix`].
    pub fn to_arrays(&self) -> Result<(Array2<Gf2>, Array1<Gf2>)> {
        Ok((self.matrix()?.to_array(), self.right_hand_side()?.to_array().remove_axis(Axis(1))))
    }
}

/// Closes up the gaps that the other cells leave.
fn only(cells: &Bits, marks: Bits) -> Bits {
    if cells.weight() == cells.len() { marks } else { cells.ones().map(|cell| marks.get(cell)).collect() }
}

impl Rule {
    /// The transpose of some columns of A, each put through `kept`, which leaves so many.
    pub(crate) fn columns(
        &self,
        shape: &Shape,
        chosen: &Bits,
        cells: usize,
        kept: impl Fn(Bits) -> Bits,
    ) -> Matrix {
        let presses = chosen.weight() as f64;
        let meter = Meter::new("building the matrix", presses * cells as f64 / 4.0);
        let column = |press| {
            meter.advance(1.0 / presses);
            kept(self.toggled(shape, press))
        };
        Matrix::from_rows(cells, chosen.ones().map(column))
    }

    /// The matrix A as a textbook writes it, for small boards: a row for each cell and a column for
    /// each press, holes left out. Row-column is I⊗J + J⊗I + I, and a stencil is a sum of Kronecker
    /// products of shifts.
    pub(crate) fn textbook_matrix(&self, shape: &Shape) -> Array2<Gf2> {
        let (rows, columns, area) = (shape.size.rows(), shape.size.columns(), shape.size.area());
        let full = match self.kind() {
            Kind::RowColumn => {
                let eye = Array2::<Gf2>::eye;
                let ones = |side| Array2::<Gf2>::ones((side, side));
                kron(&eye(rows), &ones(columns)) + kron(&ones(rows), &eye(columns)) + eye(area)
            }
            Kind::Stencil(stencil) => {
                let shift = |side: usize, by: isize| {
                    Array2::from_shape_fn((side, side), |(to, from)| {
                        Gf2::from(stencil.step(from, by, side) == Some(to))
                    })
                };
                let term = |&(down, right): &Offset| kron(&shift(rows, down), &shift(columns, right));
                stencil.offsets.iter().map(term).fold(Array2::zeros((area, area)), |sum, term| sum + term)
            }
            Kind::Wiring(wiring) => Array2::from_shape_fn((area, wiring.len()), |(cell, button)| {
                wiring.cells(button).any(|wired| wired == cell).into()
            }),
        };
        let kept = |bits: Bits| bits.ones().collect::<Vec<_>>();
        full.select(Axis(0), &kept(shape.cells())).select(Axis(1), &kept(self.presses(shape)))
    }
}
