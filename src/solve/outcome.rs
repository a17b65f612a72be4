//! What solving a puzzle gives.

use std::fmt;

use crate::error::{Error, Result};
use crate::gf2::Bits;
use crate::puzzle::{Board, Cell, Puzzle, Shape, Size};
use crate::reduce::Dimensions;

/// A solution, or the reason that there is none. Either has been checked against the plain rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The target can be reached.
    Solved(Solution),
    /// It cannot.
    Unsolvable(Certificate),
}

/// How far an [`Outcome`] settles its puzzle. It displays as the word that JSON, CSV and Python use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    /// No solution is shorter, by proof.
    Optimal,
    /// The solution is valid, and not proven shortest.
    Feasible,
    /// There is no solution, by proof.
    Unsolvable,
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Optimal => "optimal",
            Self::Feasible => "feasible",
            Self::Unsolvable => "unsolvable",
        })
    }
}

impl Outcome {
    /// Whether it is proven shortest, only valid, or unsolvable.
    #[inline]
    pub fn status(&self) -> Status {
        match self {
            Self::Solved(solution) if solution.is_optimal() => Status::Optimal,
            Self::Solved(_) => Status::Feasible,
            Self::Unsolvable(_) => Status::Unsolvable,
        }
    }

    /// The solution, if there is one.
    pub fn solution(&self) -> Option<&Solution> {
        match self {
            Self::Solved(solution) => Some(solution),
            Self::Unsolvable(_) => None,
        }
    }

    /// The number of presses, if the puzzle is solvable. See [`Solution::is_optimal`].
    pub fn count(&self) -> Option<usize> {
        self.solution().map(Solution::count)
    }

    /// The rank of the rule's matrix: 2^rank boards of this shape are solvable.
    pub fn rank(&self) -> usize {
        self.dimensions().rank
    }

    /// The number of independent quiet patterns: a solvable board has 2^nullity solutions.
    pub fn nullity(&self) -> usize {
        self.dimensions().nullity
    }

    fn dimensions(&self) -> Dimensions {
        match self {
            Self::Solved(solution) => solution.dimensions,
            Self::Unsolvable(certificate) => certificate.dimensions,
        }
    }
}

/// Presses that reach the target, in any order, and how far they are proven to be the fewest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    pub(crate) presses: Bits,
    pub(crate) count: usize,
    pub(crate) lower_bound: usize,
    /// The board's shape, or one row of a wiring's buttons.
    pub(crate) layout: Shape,
    pub(crate) ends_all_on: bool,
    pub(crate) dimensions: Dimensions,
}

impl Solution {
    /// The number of presses.
    pub fn count(&self) -> usize {
        self.count
    }

    /// No solution has fewer presses than this.
    pub fn lower_bound(&self) -> usize {
        self.lower_bound
    }

    /// Whether no solution is shorter, by proof. If not, the search was cut short.
    pub fn is_optimal(&self) -> bool {
        self.lower_bound == self.count
    }

    /// The cells to press, in row-major order. The buttons of a [`Wiring`](crate::Wiring) form one
    /// row, so a press's column is the button's index.
    pub fn presses(&self) -> impl Iterator<Item = Cell> {
        self.presses.ones().map(|press| self.layout.size.cell(press))
    }

    /// The presses as a board on which they are on. It has the puzzle's holes, or is one row of a
    /// wiring's buttons.
    ///
    /// ```
    /// use crossflip::{Puzzle, Rule};
    ///
    /// let outcome = crossflip::solve(&Puzzle::new("+_-/++-".parse()?, Rule::lights_out())?)?;
    /// assert_eq!(outcome.solution().unwrap().to_board().to_string(), "-_-\n+--\n");
    /// # Ok::<(), crossflip::Error>(())
    /// ```
    pub fn to_board(&self) -> Board {
        Board::new(self.layout.clone(), self.presses.clone())
    }

    /// The [names](crate::Wiring::name) of the buttons to press. There are none unless the rule of
    /// `puzzle` is a wiring.
    ///
    /// ```
    /// use crossflip::{Puzzle, Reader, Rule};
    ///
    /// let board = "+-+".parse()?;
    /// let wiring = Reader::new("hall: 1 2\nattic: 1\nstairs: 3".as_bytes()).wiring(&board)?;
    /// let puzzle = Puzzle::new(board, Rule::wiring(wiring))?;
    /// let outcome = crossflip::solve(&puzzle)?;
    /// assert!(outcome.solution().unwrap().buttons(&puzzle).eq(["attic", "stairs"]));
    /// # Ok::<(), crossflip::Error>(())
    /// ```
    ///
    /// # Panics
    /// It may if this is the solution of another puzzle.
    pub fn buttons(&self, puzzle: &Puzzle) -> impl Iterator<Item = String> {
        let wiring = puzzle.rule().as_wiring().into_iter();
        wiring.flat_map(|wiring| self.presses.ones().map(|button| wiring.name(button)))
    }

    /// Whether the target reached is all on: with [`Target::Either`](crate::Target::Either), which one was chosen.
    pub fn ends_all_on(&self) -> bool {
        self.ends_all_on
    }
}

impl Puzzle {
    /// Makes every press of a solution, in time linear in the board.
    ///
    /// ```
    /// use crossflip::{Board, Puzzle, Rule};
    ///
    /// let mut puzzle = Puzzle::new(Board::all_on("5".parse()?), Rule::lights_out())?;
    /// let outcome = crossflip::solve(&puzzle)?;
    /// puzzle.apply(outcome.solution().unwrap())?;
    /// assert!(puzzle.is_solved());
    /// # Ok::<(), crossflip::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Invalid`] if the solution is for a puzzle with other presses. The board is then unchanged.
    pub fn apply(&mut self, solution: &Solution) -> Result<()> {
        if solution.layout != self.rule().press_shape(self.shape()) {
            return Err(Error::invalid("the solution is for a puzzle with other cells or buttons"));
        }
        self.press_all(&solution.presses);
        Ok(())
    }
}

/// A proof that a puzzle has no solution: cells of which every press toggles an even number, while
/// an odd number of them must change. [`report::reason`](crate::report::reason) puts it in a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Certificate {
    pub(crate) cells: Bits,
    pub(crate) size: Size,
    pub(crate) dimensions: Dimensions,
}

impl Certificate {
    /// The cells, in row-major order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.cells.ones().map(|cell| self.size.cell(cell))
    }
}
