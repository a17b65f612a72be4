//! x
#![allow(dead_code)]
mod analysis;
mod bfs;
mod census;
mod check;
mod error;
mod generate;
pub mod gf2;
pub mod lesson;
mod limits;
mod outcome;
mod puzzle;
mod reduce;
pub mod report;
mod search;
mod simd;
mod solver;
mod system;
mod text;
mod threads;
mod verify;
mod words;

pub use analysis::{Analysis, Analyzer, Distances};
pub use check::{Verdict, check};
pub use error::{Error, ParseError};
pub use generate::Generator;
pub use ndarray;
pub use outcome::{Certificate, Outcome, Solution};
pub use puzzle::{Board, Cell, Puzzle, Rule, Size, Target, Wiring};
pub use search::Progress;
pub use solver::{Method, Solver, solve};
pub use text::{Entry, Reader};
pub use threads::with_threads;
