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
//! # A hint button
//!
//! A puzzle can be played. Any press of a shortest solution brings the end one press nearer.
//!
//! ```
//! use crossflip::{Board, Cell, Puzzle, Rule, Solver};
//!
//! fn hint(solver: &mut Solver, game: &Puzzle) -> Option<Cell> {
//!     solver.solve(game).ok()?.solution()?.presses().next()
//! }
//!
//! let mut game = Puzzle::new(Board::all_on("5".parse()?), Rule::lights_out())?;
//! let (mut solver, mut moves) = (Solver::new(), 0);
//! while let Some(press) = hint(&mut solver, &game) {
//!     game.press(press)?;
//!     moves += 1;
//! }
//! assert!(game.is_solved());
//! assert_eq!(moves, 15);
//! # Ok::<(), crossflip::Error>(())
//! ```
//!
//! # The judge's parity trick
//!
//! The presses x satisfy Ax = b. At 4x4, A is its own inverse, so x = Ab: press each cell whose row
//! and column hold an odd number of lights.
//!
//! ```
//! use crossflip::gf2::{Gf2, Matrix};
//! use crossflip::{Puzzle, Rule};
//!
//! let mut puzzle = Puzzle::new("-+--/----/----/-+--".parse()?, Rule::row_column())?;
//! let (a, b) = (puzzle.matrix()?, puzzle.right_hand_side()?);
//! assert_eq!(&a * &a, Matrix::identity(16)?);
//!
//! let x = &a * &b;
//! for (index, press) in puzzle.presses().enumerate() {
//!     if x.get(index, 0) == Gf2::ONE {
//!         puzzle.press(press)?;
//!     }
//! }
//! assert!(puzzle.is_solved());
//! # Ok::<(), crossflip::Error>(())
//! ```
//!
//! # Going further
//!
//! | to | use |
//! |---|---|
//! | change what a press does, or the target | [`Rule`], [`Wiring`], [`Graph`], [`Target`] |
//! | list or count every solution | [`Puzzle::solutions`] |
//! | solve many boards, limit the time, watch or cancel | [`Solver`], [`watching`], [`with_threads`] |
//! | prove for hours, resume, or use many machines | [`Proof`], [`Shard`] |
//! | lock presses, free cells, give costs, come closest | [`Puzzle::with_locked`], [`Puzzle::with_free`], [`Puzzle::with_costs`], [`Puzzle::with_closest`] |
//! | read files, and write results | [`Reader`], [`report`] |
//! | save a whole puzzle, and open it again | [`report::export`], [`Reader::puzzle`] |
//! | explore a rule, make puzzles, judge answers | [`Analyzer`], [`Generator`], [`check`] |
//! | act on an error, or word it for your own users | [`Cause`], [`Place`], [`Remedy`], [`within_memory`] |
//! | show the work, print exercises | [`lesson`] |
//! | do linear algebra without the puzzles | [`gf2`] |
//!
//! The library never prints, exits or handles a signal. The default feature `cli` adds only the
//! command line, so a library user can set `default-features = false`. The feature `serde` makes boards,
//! rules, puzzles and outcomes serializable; reading one back checks it as its constructor would.

// The command line, which the Python package holds too, names the library as any user does.
#[cfg(feature = "python")]
extern crate self as crossflip;

mod check;
mod error;
mod explore;
pub mod gf2;
mod layout;
pub mod lesson;
pub mod limits;
mod page;
mod proof;
mod puzzle;
#[cfg(feature = "python")]
mod python;
mod read;
mod reduce;
pub mod report;
mod runtime;
mod search;
mod simd;
mod solve;
mod stored;
mod text;
#[cfg(feature = "web")]
mod web;

pub use check::{Verdict, check, check_batch};
pub use error::{Cause, Diagnostic, Error, ParseError, Place, Remedy};
pub use explore::{
    Analysis, Analyzer, Demand, Distances, Generator, Hardest, MinimumDistance, SolutionList, Solutions,
};
/// The version of ndarray whose arrays this crate takes and gives.
pub use ndarray;
pub use proof::{Proof, ProofProgress};
pub use puzzle::{Board, Cell, Graph, GraphFormat, Polygon, Puzzle, Rule, Size, Target, VertexOrder, Wiring};
pub use read::{Entry, Reader};
pub use runtime::memory::within_memory;
pub use runtime::threads::with_threads;
pub use runtime::watch::{StepProgress, watching};
pub use search::{Progress, Shard};
pub use solve::{Certificate, Method, Outcome, Solution, Solver, Status, solve};
