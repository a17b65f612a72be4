//! Dense linear algebra over GF(2), usable without the puzzles.
//!
//! ```
//! use crossflip::gf2::{Error, Matrix};
//! use crossflip::ndarray::array;
//!
//! let a = Matrix::from_integers(&array![[1, 1, 0], [0, 1, 1], [1, 0, 1]])?;
//! assert_eq!(a.rank(), 2);
//! assert_eq!(a.null_space()?.to_string(), "111\n");
//! assert!(matches!(a.inverse(), Err(Error::Singular { rank: 2, .. })));
//!
//! let b = Matrix::from_integers(&array![[1], [1], [0]])?;
//! assert_eq!(a.product(&a.solve(&b)?)?, b);
//! # Ok::<(), Error>(())
//! ```
//!
//! Rectangular, singular and empty matrices all work. Large operations run on the current
//! [rayon] pool; see [`with_threads`](crate::with_threads).

mod arrays;
mod bits;
mod blocked;
mod factorization;
mod matrix;
mod operators;
pub(crate) mod plain;
mod polynomial;
mod scalar;
mod sparse;
pub(crate) mod subsets;
#[cfg(test)]
mod tests;

pub(crate) use bits::{Bits, columns_of, low_bits, parity, set_bits, transpose_tile, word_spans};
pub(crate) use blocked::kernel::tabulate;
pub(crate) use blocked::pivots::WordMap;
pub use factorization::{Echelon, Factorization};
pub use matrix::Matrix;
pub(crate) use polynomial::Polynomial;
pub use scalar::Gf2;
pub(crate) use sparse::{Lists, Tanner, Vertices};

use crate::limits;

/// Why a matrix operation has no result.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The shapes of two matrices do not suit the operation.
    #[error("a {}x{} matrix does not fit a {}x{} one", left.0, left.1, right.0, right.1)]
    #[non_exhaustive]
    ShapeMismatch {
        /// The first matrix's rows and columns.
        left: (usize, usize),
        /// The second matrix's rows and columns.
        right: (usize, usize),
    },
    /// Only a square matrix can have an inverse.
    #[error("only a square matrix has an inverse, and this one is {rows}x{columns}")]
    #[non_exhaustive]
    NotSquare {
        /// The matrix's rows.
        rows: usize,
        /// The matrix's columns.
        columns: usize,
    },
    /// The matrix is square but has no inverse.
    #[error("the matrix is singular: its rank is {rank}, and an inverse needs {size}")]
    #[non_exhaustive]
    Singular {
        /// The matrix's rank.
        rank: usize,
        /// Its number of rows.
        size: usize,
    },
    /// AX = B has no solution.
    #[error("the system is inconsistent: {}, but those of B add up to 1 in column {}", zero_sum(rows), column + 1)]
    #[non_exhaustive]
    Inconsistent {
        /// The first column of B that has no solution, counted from 0.
        column: usize,
        /// The proof: rows, counted from 0, that add up to zero in A and to one in that column.
        rows: Vec<usize>,
    },
    /// The matrix would pass the size limit.
    #[error(
        "a {rows}x{columns} matrix is over the limit of {} entries ({side}x{side}), with each side counted as at least {}",
        limits::MATRIX_ENTRIES,
        crate::simd::Block::BITS,
        side = limits::MATRIX_ENTRIES.isqrt()
    )]
    #[non_exhaustive]
    TooLarge {
        /// The rows asked for.
        rows: usize,
        /// The columns asked for.
        columns: usize,
    },
}

fn zero_sum(rows: &[usize]) -> String {
    let numbers = crate::text::words::listed(rows.iter().map(|row| row + 1), rows.len());
    format!("the rows of A numbered {numbers} add up to zero")
}
