//! Matrices as text, PBM or Matrix Market.

use std::io::{Result, Write};

use super::plain;
use crate::gf2::Matrix;
use crate::puzzle::Cell;

/// A way to write a matrix. [`Reader::matrix`](crate::Reader::matrix) reads each back,
/// except that an empty matrix as text has no shape to read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum MatrixFormat {
    /// Rows of `0` and `1` with no separator.
    #[default]
    Text,
    /// A raw Netpbm bitmap (P4), with 1 as black.
    Pbm,
    /// Matrix Market coordinates of the ones, as integers.
    MatrixMarket,
}

/// Writes a matrix, in time linear in its entries.
///
/// # Errors
/// If the output fails.
pub fn write_matrix(out: &mut impl Write, format: MatrixFormat, matrix: &Matrix) -> Result<()> {
    let (rows, columns) = matrix.shape();
    match format {
        MatrixFormat::Text => write!(out, "{matrix}"),
        MatrixFormat::Pbm => {
            writeln!(out, "P4\n{columns} {rows}")?;
            matrix.to_rows().try_for_each(|row| {
                let words: Vec<[u8; 8]> =
                    row.words().iter().map(|word| word.reverse_bits().to_be_bytes()).collect();
                out.write_all(&words.as_flattened()[..columns.div_ceil(8)])
            })
        }
        MatrixFormat::MatrixMarket => {
            let ones: u64 = matrix.to_rows().map(|row| row.weight() as u64).sum();
            writeln!(out, "%%MatrixMarket matrix coordinate integer general\n{rows} {columns} {ones}")?;
            for (row, entries) in matrix.to_rows().enumerate() {
                for column in entries.ones() {
                    plain::cell(out, Cell { row, column }, b" ")?;
                    out.write_all(b" 1\n")?;
                }
            }
            Ok(())
        }
    }
}
