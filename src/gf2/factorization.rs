//! A recorded elimination, and everything that follows from it.
//!
//! The stages are an invertible E with EA = U, in row echelon form. For Ax = b, the rows of Eb past
//! the rank must be zero, and back substitution through U gives the rest. Back substitution on U's
//! own free columns gives the reduced form and the null space.

use std::ops::Range;

use ndarray::{Array1, ArrayRef1, Axis};

use super::blocked::eliminate::eliminate;
use super::blocked::kernel::add_selected;
use super::blocked::stage::Stage;
use super::blocked::tasks::{effort, for_each};
use super::blocked::tuning::Tuning;
use super::{Bits, Error, Gf2, Matrix, low_bits, matrix, parity, set_bits};
use crate::runtime::memory;
use crate::runtime::watch::Meter;
use crate::simd::Block;

/// 64 columns of U.
#[derive(Clone, Debug)]
struct Strip {
    pivot_rows: Range<usize>,
    pivot_columns: u64,
    free_columns: u64,
    /// The strip's word in each row down to its last pivot; it is zero below.
    words: Vec<u64>,
}

/// The elimination of a matrix A, made by [`Matrix::factor`]: reuse it for many right-hand sides.
///
/// ```
/// use crossflip::{gf2::Matrix, ndarray::array};
///
/// let factors = Matrix::from_integers(&array![[1, 1], [0, 1]])?.factor();
/// let x = factors.solve(&Matrix::from_integers(&array![[0], [1]])?)?;
/// assert_eq!(x.to_string(), "1\n1\n");
/// # Ok::<(), crossflip::gf2::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Factorization {
    rows: usize,
    columns: usize,
    stages: Vec<Stage>,
    strips: Vec<Strip>,
    tuning: Tuning,
}

/// A reduced row echelon form.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Echelon {
    /// The reduced matrix, zero rows included.
    pub matrix: Matrix,
    /// The column of each row's leading one, in increasing order.
    pub pivots: Vec<usize>,
}

impl Factorization {
    pub(super) fn new(matrix: Matrix, tuning: Tuning) -> Self {
        let (rows, columns) = matrix.shape();
        // The record is as large as the matrix, whose freed panels may be in another thread's heap.
        memory::expect::<Block>(rows * matrix.panels.len());
        let (mut stages, mut strips) = (Vec::new(), Vec::new());
        eliminate(matrix, tuning, |stage, panel| {
            for (word, step) in stage.steps.iter().enumerate() {
                strips.push(Strip {
                    pivot_rows: step.rows.clone(),
                    pivot_columns: step.columns,
                    free_columns: !step.columns & low_bits(columns - 64 * strips.len()),
                    words: matrix::strip(&panel[..step.rows.end], word),
                });
            }
            stages.push(stage);
        });
        Self { rows, columns, stages, strips, tuning }
    }

    /// The rank of A.
    pub fn rank(&self) -> usize {
        self.strips.last().map_or(0, |strip| strip.pivot_rows.end)
    }

    /// The dimension of the null space: the columns less the rank.
    pub fn nullity(&self) -> usize {
        self.columns - self.rank()
    }

    /// The reduced row echelon form of A. Costs rank² × nullity.
    pub fn echelon(&self) -> Echelon {
        let (free, pivots) = (self.reduced_free_columns(), self.pivots());
        let mut matrix = Matrix::blank(self.rows, self.columns);
        for run in self.free_runs() {
            for row in 0..self.rank() {
                matrix.xor_word_at(row, run.column, free.word_at(row, run.index, run.count));
            }
        }
        pivots.iter().enumerate().for_each(|(row, &column)| matrix.flip(row, column));
        Echelon { matrix, pivots }
    }

    /// A basis of the solutions of Ax = 0, one vector a row. Costs rank² × nullity.
    ///
    /// # Errors
    /// [`Error::TooLarge`] if the basis passes the size limit.
    pub fn null_space(&self) -> Result<Matrix, Error> {
        Matrix::check_size(self.nullity(), self.columns)?;
        let mut basis = self.in_pivot_rows(self.reduced_free_columns());
        for run in self.free_runs() {
            (0..run.count).for_each(|offset| basis.flip(run.column + offset, run.index + offset));
        }
        Ok(basis.transpose())
    }

    /// The inverse of A. Costs rows³.
    ///
    /// # Errors
    /// [`Error::NotSquare`] or [`Error::Singular`].
    pub fn inverse(&self) -> Result<Matrix, Error> {
        check_square((self.rows, self.columns))?;
        if self.rank() < self.rows {
            return Err(Error::Singular { rank: self.rank(), size: self.rows });
        }
        self.solve_in_place(Matrix::identity(self.rows)?)
    }

    /// An X with AX = B: the one that is zero in every free variable.
    /// Costs rows × rank for each column of B.
    ///
    /// # Errors
    /// [`Error::ShapeMismatch`] unless B has as many rows as A; [`Error::Inconsistent`], with a
    /// proof, if there is no X; [`Error::TooLarge`].
    pub fn solve(&self, b: &Matrix) -> Result<Matrix, Error> {
        check_system((self.rows, self.columns), b)?;
        self.solve_in_place(b.clone())
    }

    /// [`Factorization::solve`] for one right-hand side.
    ///
    /// # Errors
    /// As there.
    pub fn solve_vector(&self, b: &ArrayRef1<Gf2>) -> Result<Array1<Gf2>, Error> {
        let x = self.solve(&Matrix::from_array(&b.view().insert_axis(Axis(1)))?)?;
        Ok(x.to_array().remove_axis(Axis(1)))
    }

    fn solve_in_place(&self, mut b: Matrix) -> Result<Matrix, Error> {
        self.substituting(&mut b, |panel| {
            self.stages.iter().for_each(|stage| stage.replay(panel, self.tuning));
            self.substitute_back(panel);
        });
        let conflicts =
            (self.rank()..self.rows).filter_map(|row| Some((b.packed_row(row).ones().next()?, row)));
        if let Some((column, row)) = conflicts.min() {
            let choice = Bits::from_ones(self.rows - self.rank(), [row - self.rank()]);
            return Err(Error::Inconsistent { column, rows: self.dependency(&choice).ones().collect() });
        }
        Ok(self.in_pivot_rows(b))
    }

    fn substituting(&self, matrix: &mut Matrix, update: impl Fn(&mut [Block]) + Sync) {
        let ((rows, columns), panels) = (matrix.shape(), matrix.panels.len());
        let meter = Meter::new("substituting", effort(rows, self.rank(), columns));
        for_each(&mut matrix.panels, rows, self.tuning, |_, panel| {
            update(panel);
            meter.advance(1.0 / panels as f64);
        });
    }

    /// Clears U above its pivots, doing the same to a panel.
    fn substitute_back(&self, panel: &mut [Block]) {
        for strips in self.strips.rchunks(Block::WORDS) {
            // As in a stage's replay, the rows far from these pivots can wait for all the strips.
            let near = strips[0].pivot_rows.start.saturating_sub(self.tuning.near_rows);
            let strips = strips.iter().rev().filter(|strip| strip.pivot_columns != 0);
            let clear_near = |strip: &Strip| {
                let mut sources = [Block::ZERO; 64];
                for (column, row) in set_bits(strip.pivot_columns).zip(strip.pivot_rows.clone()) {
                    sources[column] = panel[row];
                }
                let rows = near..strip.pivot_rows.start;
                add_selected(&mut panel[rows.clone()], [(&strip.words[rows], &sources)], self.tuning);
                sources
            };
            let sources: Vec<_> = strips.clone().map(clear_near).collect();
            add_selected(&mut panel[..near], strips.map(|strip| &strip.words[..]).zip(&sources), self.tuning);
        }
    }

    /// Moves row k to the row numbered like the k-th pivot column, leaving zero rows between.
    fn in_pivot_rows(&self, matrix: Matrix) -> Matrix {
        if matrix.rows() == self.columns && self.nullity() == 0 {
            return matrix;
        }
        let (pivots, width) = (self.pivots(), matrix.columns());
        memory::expect::<Block>(self.columns.saturating_sub(matrix.rows()) * matrix.panels.len());
        let spread = |panel: Vec<Block>| {
            let mut spread = vec![Block::ZERO; self.columns];
            pivots.iter().zip(panel).for_each(|(&pivot, block)| spread[pivot] = block);
            spread
        };
        Matrix::from_panels(self.columns, width, matrix.panels.into_iter().map(spread).collect())
    }

    /// The free columns of the reduced form, without its zero rows.
    fn reduced_free_columns(&self) -> Matrix {
        let mut free = Matrix::blank(self.rank(), self.nullity());
        for run in self.free_runs() {
            for (row, word) in self.strips[run.column / 64].words.iter().enumerate() {
                free.xor_word_at(row, run.index, word >> (run.column % 64) & low_bits(run.count));
            }
        }
        self.substituting(&mut free, |panel| self.substitute_back(panel));
        free
    }

    fn free_runs(&self) -> Vec<FreeRun> {
        let (mut runs, mut index) = (Vec::new(), 0);
        for (word, strip) in self.strips.iter().enumerate() {
            for bit in set_bits(strip.free_columns & !(strip.free_columns << 1)) {
                let count = (strip.free_columns >> bit).trailing_ones() as usize;
                runs.push(FreeRun { column: 64 * word + bit, index, count });
                index += count;
            }
        }
        runs
    }

    pub(crate) fn pivots(&self) -> Vec<usize> {
        Bits::from_words(self.columns, |word| self.strips[word].pivot_columns).ones().collect()
    }

    /// For one right-hand side: the x that is zero in every free variable, and the rows of Eb past
    /// the rank. Ax = b exactly when those are zero. Both are linear in b.
    pub(crate) fn solve_packed(&self, mut b: Bits) -> (Bits, Bits) {
        self.stages.iter().for_each(|stage| stage.replay_on_vector(&mut b));
        let residual = b.slice(self.rank()..self.rows);
        (self.substitute_vector(b, Bits::zeros(self.columns)), residual)
    }

    /// The solution of Ax = 0 whose free variables take the given values.
    pub(crate) fn null_vector(&self, free: &Bits) -> Bits {
        let mut x = Bits::zeros(self.columns);
        for run in self.free_runs() {
            x.xor_range(run.column, free, run.index..run.index + run.count);
        }
        self.substitute_vector(Bits::zeros(self.rank()), x)
    }

    /// Completes x, given its free variables, so that Ux = y.
    fn substitute_vector(&self, mut y: Bits, mut x: Bits) -> Bits {
        for (word, strip) in self.strips.iter().enumerate().rev() {
            let free = x.words()[word];
            for (column, row) in set_bits(strip.pivot_columns).zip(strip.pivot_rows.clone()) {
                x.flip_if(64 * word + column, y.get(row) != parity(strip.words[row] & free));
            }
            let known = x.words()[word];
            if known != 0 {
                (0..strip.pivot_rows.start).for_each(|row| y.flip_if(row, parity(strip.words[row] & known)));
            }
        }
        x
    }

    /// The rows of A that add up to the chosen zero rows of U. Its product with b is the sum of the
    /// same bits of the residual from [`Self::solve_packed`].
    pub(crate) fn dependency(&self, choice: &Bits) -> Bits {
        let mut rows = Bits::zeros(self.rank());
        rows.append(choice);
        self.stages.iter().rev().for_each(|stage| stage.trace_back(&mut rows));
        rows
    }
}

pub(super) fn check_square((rows, columns): (usize, usize)) -> Result<(), Error> {
    if rows == columns { Ok(()) } else { Err(Error::NotSquare { rows, columns }) }
}

/// Whether AX = B makes sense for an A of this shape, with an X within the limit.
pub(super) fn check_system((rows, columns): (usize, usize), b: &Matrix) -> Result<(), Error> {
    if b.rows() != rows {
        return Err(Error::ShapeMismatch { left: (rows, columns), right: b.shape() });
    }
    Matrix::check_size(columns, b.columns())
}

/// Adjacent free columns within one word.
struct FreeRun {
    column: usize,
    /// How many free columns come before.
    index: usize,
    count: usize,
}
