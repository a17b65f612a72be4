//! `crossflip._native`, the compiled half of the Python package.
//!
//! The package in `crossflip/` checks its users' arguments, so what arrives here is arrays of `uint8` and
//! numbers in range. `crossflip/_native.pyi` has the types.

mod arrays;
#[expect(dead_code, unreachable_patterns, reason = "it is written as another crate, with a `main`")]
#[path = "../bin/crossflip/main.rs"]
mod command;
mod errors;
mod exploring;
mod gf2;
mod graph;
mod outcomes;
mod puzzle;
mod work;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use super::exploring::{analyze, explain, generate, matrix};
    #[pymodule_export]
    use super::gf2::{inverse, null_space, product, rank, rref, solve_system};
    #[pymodule_export]
    use super::graph::read_graph;
    #[pymodule_export]
    use super::outcomes::{Outcomes, count_solutions, solutions, solve, solve_stack};
    #[pymodule_export]
    use super::puzzle::{Board, Puzzle, Rule, polygon, read, read_puzzles};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const MOST_ENTRIES: u64 = crate::limits::MATRIX_ENTRIES;
    #[pymodule_export]
    const MOST_BOARDS: usize = crate::limits::STACKED_BOARDS;
    #[pymodule_export]
    const STENCIL_SIDE: usize = crate::limits::STENCIL_SIDE;

    /// Runs the command line, and gives its exit code.
    #[pyfunction]
    fn command(arguments: Vec<OsString>) -> u8 {
        super::command::run(&arguments)
    }
}
