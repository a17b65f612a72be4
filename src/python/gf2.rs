//! Linear algebra on arrays of 0 and 1.

use numpy::{IntoPyArray, PyArray2, PyReadonlyArray2};
use pyo3::prelude::*;

use super::{arrays, work};
use crate::Error;
use crate::gf2::Matrix;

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

impl<'a, 'py> FromPyObject<'a, 'py> for Packed {
    type Error = PyErr;

    fn extract(array: Borrowed<'a, 'py, PyAny>) -> PyResult<Self> {
        let array: PyReadonlyArray2<u8> = array.extract()?;
        let entries = array.as_array();
        let are_columns = !entries.is_standard_layout() && entries.t().is_standard_layout();
        let lines = if are_columns { entries.t() } else { entries.view() };
        Ok(Self {
            lines: array.py().detach(|| Matrix::from_integers(&lines)).map_err(Error::from)?,
            are_columns,
        })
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
