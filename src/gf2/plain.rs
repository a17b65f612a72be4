//! Textbook Gauss-Jordan elimination, an entry at a time, with a record of every row operation.
//!
//! It is the reference that the fast eliminator is tested against, and the one that lessons show.
//! Column by column: take the first remaining row with a one there, swap it up, and add it to every
//! other row with a one there. Each operation undoes itself, so the solutions never change.

use ndarray::Array2;

use super::Gf2;

/// What happened at one column.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Step {
    pub column: usize,
    /// `None` if no remaining row has a one in the column, which makes it free.
    pub pivot: Option<Pivot>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Pivot {
    /// Where the pivot row ends up.
    pub row: usize,
    /// Where it was found: swapped with `row` first, if that differs.
    pub found_in: usize,
    /// The rows, after the swap, that it is added to.
    pub added_to: Vec<usize>,
}

impl Step {
    /// Whether it leaves the matrix as it was.
    pub fn is_idle(&self) -> bool {
        self.pivot.as_ref().is_none_or(|pivot| pivot.row == pivot.found_in && pivot.added_to.is_empty())
    }
}

impl Pivot {
    /// Does these row operations to any matrix with the same rows.
    pub fn apply(&self, matrix: &mut Array2<Gf2>) {
        for column in 0..matrix.ncols() {
            matrix.swap((self.row, column), (self.found_in, column));
        }
        let source = matrix.row(self.row).to_owned();
        for &target in &self.added_to {
            matrix.row_mut(target).zip_mut_with(&source, |entry, &addend| *entry += addend);
        }
    }
}

/// Brings a matrix to reduced row echelon form, and returns one step for each column.
pub(crate) fn eliminate(matrix: &mut Array2<Gf2>) -> Vec<Step> {
    let (mut rank, columns) = (0, 0..matrix.ncols());
    let step = |column| {
        let ones: Vec<usize> = (0..matrix.nrows()).filter(|&row| matrix[(row, column)] == Gf2::ONE).collect();
        let pivot = ones.iter().find(|&&row| row >= rank).map(|&found_in| {
            let added_to = ones.iter().copied().filter(|&row| row != found_in).collect();
            Pivot { row: rank, found_in, added_to }
        });
        if let Some(pivot) = &pivot {
            pivot.apply(matrix);
            rank += 1;
        }
        Step { column, pivot }
    };
    columns.map(step).collect()
}
