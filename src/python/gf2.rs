//! Linear algebra on arrays of 0 and 1.

use numpy::{IntoPyArray, PyArray2, PyReadonlyArray1, PyReadonlyArray2};
use pyo3::prelude::*;

use super::{arrays, work};
use crate::gf2::{Gf2, Matrix};
use crate::{Error, within_memory};

pub type Unpacked<'py> = PyResult<Bound<'py, PyArray2<u8>>>;

/// The package passes a copy of its user's array, so no other thread can change it while it is packed.
pub struct Packed {
    /// Its lines as they lay in memory.
    lines: Matrix,
    are_columns: bool,
}

impl Packed {
    /// Only for work on the pool, since a transpose uses threads.
    fn matrix(self) -> Matrix {
        if self.are_columns { self.lines.transpose() } else { self.lines }
    }
}

/// An array, or the shape of a sparse matrix and the rows and the columns of its ones.
#[derive(FromPyObject)]
enum Entries<'py> {
    Dense(PyReadonlyArray2<'py, u8>),
    Sparse((usize, usize), PyReadonlyArray1<'py, usize>, PyReadonlyArray1<'py, usize>),
}

impl<'a, 'py> FromPyObject<'a, 'py> for Packed {
    type Error = PyErr;

    fn extract(entries: Borrowed<'a, 'py, PyAny>) -> PyResult<Self> {
        let (lines, are_columns) = match entries.extract()? {
            Entries::Dense(array) => {
                let array = array.as_array();
                let are_columns = !array.is_standard_layout() && array.t().is_standard_layout();
                let lines = if are_columns { array.t() } else { array.view() };
                (entries.py().detach(|| within_memory(|| Matrix::from_integers(&lines)))?, are_columns)
            }
            Entries::Sparse((height, width), rows, columns) => {
                let mut matrix = work::run(entries.py(), move |_| Ok(Matrix::zeros(height, width)?))?;
                let ones = rows.as_array().into_iter().zip(columns.as_array());
                ones.for_each(|(&row, &column)| matrix.set(row, column, Gf2::ONE));
                (Ok(matrix), false)
            }
        };
        Ok(Self { lines: lines.map_err(Error::from)?, are_columns })
    }
}

/// Runs some work, and gives its matrix as an array.
pub fn unpacked<E: Into<Error>>(
    py: Python<'_>,
    matrix: impl FnOnce() -> Result<Matrix, E> + Send + 'static,
) -> Unpacked<'_> {
    Ok(work::run(py, move |caller| arrays::matrix(&matrix().map_err(E::into)?, caller))?.into_pyarray(py))
}

#[pyfunction]
pub fn rank(py: Python, a: Packed) -> PyResult<usize> {
    work::run(py, |_| Ok(a.matrix().into_rank()))
}

#[pyfunction]
pub fn rref(py: Python<'_>, a: Packed) -> Unpacked<'_> {
    unpacked::<Error>(py, || Ok(a.matrix().factor().echelon().matrix))
}

#[pyfunction]
pub fn inverse(py: Python<'_>, a: Packed) -> Unpacked<'_> {
    unpacked(py, || a.matrix().into_inverse())
}

#[pyfunction]
pub fn null_space(py: Python<'_>, a: Packed) -> Unpacked<'_> {
    unpacked(py, || a.matrix().into_null_space())
}

#[pyfunction]
pub fn solve_system(py: Python<'_>, a: Packed, b: Packed) -> Unpacked<'_> {
    unpacked(py, move || a.matrix().into_solution(&b.matrix()))
}

#[pyfunction]
pub fn product(py: Python<'_>, a: Packed, b: Packed) -> Unpacked<'_> {
    unpacked(py, move || a.matrix().product(&b.matrix()))
}
