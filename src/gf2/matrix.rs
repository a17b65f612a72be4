//! The packed matrix: its storage and public operations.

use std::fmt;

use ndarray::{Array1, ArrayRef1, Axis};

use super::blocked::tasks::for_each;
use super::blocked::tuning::Tuning;
use super::blocked::{eliminate, product};
use super::factorization::{check_square, check_system};
use super::{Bits, Echelon, Error, Factorization, Gf2, low_bits, transpose_tile, word_spans};
use crate::limits;
use crate::runtime::memory;
use crate::simd::Block;

/// 512 columns of every row. Updates sweep one panel at a time, so each is contiguous.
pub(crate) type Panel = Vec<Block>;

/// One word of each of a panel's rows.
#[inline(always)]
pub(super) fn strip(rows: &[Block], word: usize) -> Vec<u64> {
    rows.iter().map(|block| block.0[word]).collect()
}

/// A dense matrix over GF(2), one bit an entry. Rows and columns count from 0.
///
/// It displays as rows of `0` and `1`. Costs below are in bit operations, which run hundreds at a time.
#[derive(PartialEq, Eq, Hash)]
pub struct Matrix {
    rows: usize,
    columns: usize,
    pub(super) panels: Vec<Panel>,
}

impl Matrix {
    /// A matrix of zeros.
    ///
    /// # Errors
    /// [`Error::TooLarge`] past 2^32 entries, with each side counted as at least 512.
    pub fn zeros(rows: usize, columns: usize) -> Result<Self, Error> {
        Self::check_size(rows, columns)?;
        Ok(Self::blank(rows, columns))
    }

    /// The identity matrix.
    ///
    /// # Errors
    /// As for [`Matrix::zeros`].
    pub fn identity(size: usize) -> Result<Self, Error> {
        let mut matrix = Self::zeros(size, size)?;
        (0..size).for_each(|index| matrix.flip(index, index));
        Ok(matrix)
    }

    /// A matrix whose entries are a function of their row and column.
    ///
    /// # Errors
    /// As for [`Matrix::zeros`].
    pub fn from_fn(
        rows: usize,
        columns: usize,
        mut entry: impl FnMut(usize, usize) -> Gf2,
    ) -> Result<Self, Error> {
        Self::check_size(rows, columns)?;
        let row = |row| (0..columns).map(|column| bool::from(entry(row, column))).collect::<Bits>();
        Ok(Self::from_rows(columns, (0..rows).map(row)))
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// One entry.
    ///
    /// # Panics
    /// If it lies outside the matrix.
    pub fn get(&self, row: usize, column: usize) -> Gf2 {
        assert!(row < self.rows && column < self.columns, "({row}, {column}) is outside the matrix");
        Gf2::from(self.word(row, column / 64) >> (column % 64) & 1 == 1)
    }

    /// Changes one entry.
    ///
    /// # Panics
    /// If it lies outside the matrix.
    pub fn set(&mut self, row: usize, column: usize, value: Gf2) {
        if self.get(row, column) != value {
            self.flip(row, column);
        }
    }

    /// The transpose, in time linear in the entries.
    pub fn transpose(&self) -> Self {
        let mut result = Self::blank(self.columns, self.rows);
        for (top, height) in word_spans(self.rows) {
            for (left, width) in word_spans(self.columns) {
                let mut tile = [0; 64];
                (0..height).for_each(|i| tile[i] = self.word(top + i, left / 64));
                transpose_tile(&mut tile);
                (0..width).for_each(|j| *result.word_mut(left + j, top / 64) = tile[j]);
            }
        }
        result
    }

    /// The product `self` × `right`. Costs at most rows × columns × the columns of `right`.
    ///
    /// # Errors
    /// [`Error::ShapeMismatch`] unless `right` has a row for each column; [`Error::TooLarge`].
    pub fn product(&self, right: &Self) -> Result<Self, Error> {
        if self.columns != right.rows {
            return Err(Error::ShapeMismatch { left: self.shape(), right: right.shape() });
        }
        Self::check_size(self.rows, right.columns)?;
        Ok(self.times(right))
    }

    /// The rank. Costs at most rows × columns × rank, and a copy of the matrix.
    pub fn rank(&self) -> usize {
        self.clone().into_rank()
    }

    /// The rank, found in the matrix's own memory.
    pub fn into_rank(self) -> usize {
        let mut rank = 0;
        eliminate::eliminate(self, Tuning::default(), |stage, _| rank += stage.rank());
        rank
    }

    /// Eliminates once, for many questions. Costs what [`Matrix::rank`] does, in the matrix's own memory.
    pub fn factor(self) -> Factorization {
        Factorization::new(self, Tuning::default())
    }

    /// [`Factorization::echelon`] of a copy.
    pub fn echelon(&self) -> Echelon {
        self.clone().factor().echelon()
    }

    /// [`Factorization::null_space`] of a copy.
    ///
    /// # Errors
    /// As there.
    pub fn null_space(&self) -> Result<Self, Error> {
        self.clone().into_null_space()
    }

    /// The null space, with no copy.
    ///
    /// # Errors
    /// As for [`Factorization::null_space`]. What the shape alone rules out is refused at once.
    pub fn into_null_space(self) -> Result<Self, Error> {
        Self::check_size(self.columns.saturating_sub(self.rows), self.columns)?;
        self.factor().null_space()
    }

    /// [`Factorization::inverse`] of a copy.
    ///
    /// # Errors
    /// As there.
    pub fn inverse(&self) -> Result<Self, Error> {
        self.clone().into_inverse()
    }

    /// The inverse, with no copy.
    ///
    /// # Errors
    /// As for [`Factorization::inverse`]. What the shape alone rules out is refused at once.
    pub fn into_inverse(self) -> Result<Self, Error> {
        check_square(self.shape())?;
        self.factor().inverse()
    }

    /// [`Factorization::solve`] with a copy.
    ///
    /// # Errors
    /// As there.
    pub fn solve(&self, right: &Self) -> Result<Self, Error> {
        self.clone().into_solution(right)
    }

    /// An x with `self` × x = `b`: [`Factorization::solve_vector`] with a copy.
    ///
    /// ```
    /// use crossflip::gf2::{Gf2, Matrix};
    /// use crossflip::ndarray::array;
    ///
    /// let a = Matrix::from_integers(&array![[1, 1], [0, 1]])?;
    /// assert_eq!(a.solve_vector(&array![Gf2::ZERO, Gf2::ONE])?, array![Gf2::ONE, Gf2::ONE]);
    /// # Ok::<(), crossflip::gf2::Error>(())
    /// ```
    ///
    /// # Errors
    /// As there.
    pub fn solve_vector(&self, b: &ArrayRef1<Gf2>) -> Result<Array1<Gf2>, Error> {
        let x = self.solve(&Self::from_array(&b.view().insert_axis(Axis(1)))?)?;
        Ok(x.to_array().remove_axis(Axis(1)))
    }

    /// An X with `self` × X = `right`, with no copy of `self`.
    ///
    /// # Errors
    /// As for [`Factorization::solve`]. What the shapes alone rule out is refused at once.
    pub fn into_solution(self, right: &Self) -> Result<Self, Error> {
        check_system(self.shape(), right)?;
        self.factor().solve(right)
    }

    /// The product, of shapes known to fit.
    pub(crate) fn times(&self, right: &Self) -> Self {
        product::multiply(self, right, Tuning::default())
    }

    /// Short sides count in full, so that a matrix within the limit has a transpose within it.
    pub(crate) fn check_size(rows: usize, columns: usize) -> Result<(), Error> {
        let padded = |side: usize| side.max(Block::BITS) as u128;
        if padded(rows) * padded(columns) > u128::from(limits::MATRIX_ENTRIES) {
            return Err(Error::TooLarge { rows, columns });
        }
        Ok(())
    }

    /// Zeros, in a shape known to be within the limit.
    pub(crate) fn blank(rows: usize, columns: usize) -> Self {
        let mut panels = Self::with_capacity(rows, columns).panels;
        // First touches of memory are slow enough to share among threads.
        for_each(&mut panels, rows, Tuning::default(), |_, panel| panel.resize(rows, Block::ZERO));
        Self { rows, columns, panels }
    }

    pub(crate) fn from_panels(rows: usize, columns: usize, panels: Vec<Panel>) -> Self {
        debug_assert!(
            panels.len() == columns.div_ceil(Block::BITS) && panels.iter().all(|p| p.len() == rows)
        );
        Self { rows, columns, panels }
    }

    /// No rows yet, and room reserved but not touched for `capacity` of them.
    pub(crate) fn with_capacity(capacity: usize, columns: usize) -> Self {
        memory::expect::<Block>(capacity * columns.div_ceil(Block::BITS));
        let panels = (0..columns.div_ceil(Block::BITS)).map(|_| Vec::with_capacity(capacity)).collect();
        Self { rows: 0, columns, panels }
    }

    pub(crate) fn from_rows(
        columns: usize,
        rows: impl Iterator<Item = impl std::borrow::Borrow<Bits>>,
    ) -> Self {
        let mut matrix = Self::with_capacity(rows.size_hint().0, columns);
        rows.for_each(|row| matrix.push_row(row.borrow()));
        matrix
    }

    /// Panels that are too full for so many more rows will at least double.
    #[inline]
    fn expect_rows(&self, more: usize) {
        if self.panels.first().is_some_and(|panel| panel.capacity() < self.rows + more) {
            memory::expect::<Block>((self.rows + more) * (self.panels.len() + 1));
        }
    }

    pub(crate) fn push_row(&mut self, row: &Bits) {
        debug_assert_eq!(row.len(), self.columns);
        self.expect_rows(1);
        let (whole, rest) = row.words().as_chunks();
        let mut last = Block::ZERO;
        last.0[..rest.len()].copy_from_slice(rest);
        for (panel, block) in self.panels.iter_mut().zip(whole.iter().copied().map(Block).chain([last])) {
            panel.push(block);
        }
        self.rows += 1;
    }

    /// Adds rows a panel at a time, from a function of a row's place among them and a block's first column.
    #[inline(always)]
    pub(crate) fn push_band(&mut self, rows: usize, block: impl Fn(usize, usize) -> Block) {
        self.expect_rows(rows);
        for (index, panel) in self.panels.iter_mut().enumerate() {
            for row in 0..rows {
                panel.push(block(row, index * Block::BITS));
            }
        }
        self.rows += rows;
    }

    pub(crate) fn packed_row(&self, row: usize) -> Bits {
        Bits::from_words(self.columns, |word| self.word(row, word))
    }

    pub(crate) fn to_rows(&self) -> impl ExactSizeIterator<Item = Bits> {
        (0..self.rows).map(|row| self.packed_row(row))
    }

    pub(crate) fn shape(&self) -> (usize, usize) {
        (self.rows, self.columns)
    }

    #[inline]
    pub(crate) fn word(&self, row: usize, word: usize) -> u64 {
        self.panels[word / Block::WORDS][row].0[word % Block::WORDS]
    }

    #[inline]
    fn word_mut(&mut self, row: usize, word: usize) -> &mut u64 {
        &mut self.panels[word / Block::WORDS][row].0[word % Block::WORDS]
    }

    #[inline]
    pub(crate) fn flip(&mut self, row: usize, column: usize) {
        *self.word_mut(row, column / 64) ^= 1 << (column % 64);
    }

    /// The `count` entries of a row from `column`, at most 64, as a word.
    pub(super) fn word_at(&self, row: usize, column: usize, count: usize) -> u64 {
        let (word, shift) = (column / 64, column % 64);
        let spill = if shift + count > 64 { self.word(row, word + 1) << (64 - shift) } else { 0 };
        (self.word(row, word) >> shift | spill) & low_bits(count)
    }

    /// Adds a word to a row at `column`. Its set bits must fall inside the matrix.
    pub(super) fn xor_word_at(&mut self, row: usize, column: usize, bits: u64) {
        let shifted = u128::from(bits) << (column % 64);
        *self.word_mut(row, column / 64) ^= shifted as u64;
        if shifted >> 64 != 0 {
            *self.word_mut(row, column / 64 + 1) ^= (shifted >> 64) as u64;
        }
    }
}

impl Clone for Matrix {
    fn clone(&self) -> Self {
        memory::expect::<Block>(self.rows * self.panels.len());
        Self { panels: self.panels.clone(), ..*self }
    }
}

impl fmt::Display for Matrix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_rows().try_for_each(|row| writeln!(f, "{row}"))
    }
}

impl fmt::Debug for Matrix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Matrix {}x{}\n{self}", self.rows, self.columns)
    }
}
