//! Between packed bits and ndarray's arrays, which have an element for each entry.

use ndarray::{Array1, Array2, ArrayRef, ArrayRef2, Dimension};
use num_traits::PrimInt;

use super::{Bits, Error, Gf2, Matrix, word_spans};
use crate::runtime::memory;
use crate::simd::gather_flags;

impl Bits {
    /// The elements in row-major order.
    pub fn pack<T: Copy>(array: &ArrayRef<T, impl Dimension>, entry: impl Fn(T) -> Gf2) -> Self {
        let is_one = |&element: &T| bool::from(entry(element));
        let Some(elements) = array.as_slice() else { return array.iter().map(is_one).collect() };
        Self::from_words(elements.len(), |word| {
            let mut bytes = [0; 64];
            bytes
                .iter_mut()
                .zip(&elements[64 * word..])
                .for_each(|(byte, element)| *byte = is_one(element).into());
            gather_flags(bytes)
        })
    }

    fn unpack_onto(&self, entries: &mut Vec<Gf2>) {
        for (word, (_, count)) in self.words().iter().zip(word_spans(self.len())) {
            let eights = word.to_le_bytes().map(|byte| EIGHTS[usize::from(byte)]);
            entries.extend_from_slice(&eights.as_flattened()[..count]);
        }
    }
}

/// Each byte's bits, lowest first.
static EIGHTS: [[Gf2; 8]; 256] = {
    let (mut table, mut at) = ([[Gf2::ZERO; 8]; 256], 0);
    while at < 8 * 256 {
        table[at / 8][at % 8] = if (at / 8) >> (at % 8) & 1 == 1 { Gf2::ONE } else { Gf2::ZERO };
        at += 1;
    }
    table
};

impl Matrix {
    /// Packs an array.
    ///
    /// # Errors
    /// As for [`Matrix::zeros`].
    pub fn from_array(array: &ArrayRef2<Gf2>) -> Result<Self, Error> {
        Self::pack(array, Gf2::from)
    }

    /// Packs an array of any integers, taken mod 2.
    ///
    /// # Errors
    /// As for [`Matrix::zeros`].
    pub fn from_integers<T: PrimInt>(array: &ArrayRef2<T>) -> Result<Self, Error> {
        Self::pack(array, Gf2::from_integer)
    }

    /// Unpacks the matrix, at a byte an entry.
    pub fn to_array(&self) -> Array2<Gf2> {
        memory::expect::<Gf2>(self.rows() * self.columns());
        let mut entries = Vec::with_capacity(self.rows() * self.columns());
        self.to_rows().for_each(|row| row.unpack_onto(&mut entries));
        Array2::from_shape_vec(self.shape(), entries).expect("each row has an entry for each column")
    }

    /// One row, unpacked.
    ///
    /// # Panics
    /// If it lies outside the matrix.
    pub fn row(&self, row: usize) -> Array1<Gf2> {
        assert!(row < self.rows(), "row {row} is outside the matrix");
        let mut entries = Vec::with_capacity(self.columns());
        self.packed_row(row).unpack_onto(&mut entries);
        entries.into()
    }

    /// Each row in turn, unpacked.
    ///
    /// ```
    /// use crossflip::{gf2::Matrix, ndarray::array};
    ///
    /// let a = Matrix::from_integers(&array![[1, 1, 0], [0, 1, 1]])?;
    /// for vector in a.null_space()?.iter_rows() {
    ///     assert_eq!(vector.to_string(), "[1, 1, 1]");
    /// }
    /// assert_eq!(a.iter_rows().last(), Some(a.row(1)));
    /// # Ok::<(), crossflip::gf2::Error>(())
    /// ```
    pub fn iter_rows(&self) -> impl ExactSizeIterator<Item = Array1<Gf2>> {
        (0..self.rows()).map(|row| self.row(row))
    }

    fn pack<T: Copy>(array: &ArrayRef2<T>, entry: impl Fn(T) -> Gf2) -> Result<Self, Error> {
        Self::check_size(array.nrows(), array.ncols())?;
        Ok(Self::from_rows(array.ncols(), array.outer_iter().map(|row| Bits::pack(&row, &entry))))
    }
}
