//! Solves toggle puzzles in the fewest presses, by linear algebra over GF(2).
//!
//! Every answer is proven shortest or says that it is not, and "unsolvable" comes with a reason that
//! a person can check. Both are verified against the plain rule before they are returned.
//!
//! # Solving a board
//!
//! A [`Puzzle`] is a [`Board`] and a [`Rule`]. This one is the sample of POJ 2965, where a press
//! toggles its row and its column. Cells count from 0 in the library.
//!
//! ```
//! use crossflip::{Cell, Outcome, Puzzle, Rule};
//!
//! let puzzle = Puzzle::new("-+--/----/----/-+--".parse()?, Rule::row_column())?;
//! let Outcome::Solved(solution) = crossflip::solve(&puzzle)? else { panic!("it is solvable") };
//! assert!(solution.is_optimal());
//! assert_eq!(solution.count(), 6);
//! assert_eq!(solution.presses().next(), Some(Cell { row: 0, column: 0 }));
//! # Ok::<(), crossflip::Error>(())
//! ```
//!
//! # When there is no solution
//!
//! That is an [`Outcome`], not an error. Its [`Certificate`] is a set of cells that proves it.
//!
//! ```
//! use crossflip::{Outcome, Puzzle, Rule, report};
//!
//! let puzzle = Puzzle::new("+-".parse()?, Rule::lights_out())?;
//! if let Outcome::Unsolvable(certificate) = crossflip::solve(&puzzle)? {
//!     assert_eq!(certificate.cells().count(), 2);
//!     println!("{}", report::reason(&puzzle, &certificate));
//! }
//! # Ok::<(), crossflip::Error>(())
//! ```
//!
//! # Going further
//!
//! | to | use |
//! |---|---|
//! | change what a press does, or the goal | [`Rule`], [`Wiring`], [`Target`] |
//! | solve many boards, limit the time, watch or cancel | [`Solver`], [`with_threads`] |
//! | read files, and write results | [`Reader`], [`report`] |
//! | explore a rule, make puzzles, judge answers | [`Analyzer`], [`Generator`], [`check`] |
//! | show the work | [`lesson`] |
//! | do linear algebra without the puzzles | [`gf2`] |
//!
//! The library never prints, exits or handles a signal. The default feature `cli` adds only the
//! command line, so a library user can set `default-features = false`.

mod check;
mod error;
mod explore;
pub mod gf2;
pub mod lesson;
mod limits;
mod puzzle;
mod read;
mod reduce;
pub mod report;
mod search;
mod simd;
mod solve;
mod threads;
mod words;

pub use check::{Verdict, check};
pub use error::{Error, ParseError};
pub use explore::{Analysis, Analyzer, Distances, Generator};
/// The version of ndarray whose arrays this crate takes and gives.
pub use ndarray;
pub use puzzle::{Board, Cell, Puzzle, Rule, Size, Target, Wiring};
pub use read::{Entry, Reader};
pub use search::Progress;
pub use solve::{Certificate, Method, Outcome, Solution, Solver, solve};
pub use threads::with_threads;
