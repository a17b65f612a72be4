//! The library's errors as Python's exceptions, in Python's terms.

use pyo3::exceptions::{PyMemoryError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;

use crate::{Cause, Error, Remedy, gf2};

// A kind of ValueError, and what NumPy's users catch.
pyo3::import_exception!(numpy.linalg, LinAlgError);

impl From<Error> for PyErr {
    fn from(error: Error) -> Self {
        match error {
            Error::Matrix(gf2::Error::Inconsistent { column, rows, .. }) => inconsistent(column, rows),
            Error::Matrix(gf2::Error::Singular { .. } | gf2::Error::NotSquare { .. }) => {
                LinAlgError::new_err(error.to_string())
            }
            Error::Io(error) => error.into(),
            Error::Unverified(_) => PyRuntimeError::new_err(error.to_string()),
            _ if error.cause() == Cause::OutOfMemory => PyMemoryError::new_err(error.to_string()),
            _ if error.place().cell.is_some() => {
                PyValueError::new_err(format!("{error} (cells count from 1 here)"))
            }
            _ => PyValueError::new_err(error.worded(as_argument)),
        }
    }
}

fn as_argument(remedy: Remedy) -> String {
    match remedy {
        Remedy::GiveSize => "use crossflip.read with size=".into(),
        Remedy::Size { rows, columns, .. } => format!("use crossflip.read with size=({rows}, {columns})"),
        Remedy::GiveOnSymbols => "use crossflip.read with on= for the symbols that mean on".into(),
        Remedy::OmitOnSymbols => "leave out on=".into(),
        Remedy::Batch => "use crossflip.read with batch=True".into(),
        Remedy::GiveGraphFormat => "give format=".into(),
        Remedy::MoreTime => "raise time_limit".into(),
        Remedy::Png => "use png()".into(),
        other => other.to_string(),
    }
}

/// The library's message counts from 1.
fn inconsistent(column: usize, rows: Vec<usize>) -> PyErr {
    let error = LinAlgError::new_err(format!(
        "the system is inconsistent: some rows of a add up to zero, but in column {column} of b they add up \
         to 1; this error's `rows` lists them"
    ));
    Python::attach(|py| error.value(py).setattr("rows", rows)).err().unwrap_or(error)
}
