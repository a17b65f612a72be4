//! What solving a puzzle gives.

use std::fmt;

use crate::error::{Error, Result};
use crate::gf2::Bits;
use crate::puzzle::{Board, Cell, Puzzle, Shape, Size};
use crate::reduce::Dimensions;
use crate::search::Algorithm;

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
    pub(crate) cost: Option<usize>,
    pub(crate) lower_bound: usize,
    pub(crate) method: Provenance,
    pub(crate) shortfall: Option<Box<Shortfall>>,
    /// The board's shape, or one row of a wiring's buttons.
    pub(crate) layout: Shape,
    pub(crate) ends_all_on: bool,
    pub(crate) dimensions: Dimensions,
}

/// What gave the bound. Two runs may prove one answer in different ways, so it has no part in equality.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Provenance(pub Option<Algorithm>);

impl PartialEq for Provenance {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Provenance {}

/// How far a closest end is from its goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Shortfall {
    /// Those that are left short are on.
    pub cells: Board,
    pub bound: usize,
}

impl Solution {
    /// The number of presses.
    pub fn count(&self) -> usize {
        self.count
    }

    /// What they cost in all, if the puzzle [has costs](Puzzle::with_costs).
    pub fn cost(&self) -> Option<usize> {
        self.cost
    }

    /// No solution has fewer presses than this or, with costs, is cheaper.
    pub fn lower_bound(&self) -> usize {
        self.lower_bound
    }

    /// What gave the lower bound, in the words of docs/mathematics.md. A stored solution may not say.
    pub fn method(&self) -> Option<&'static str> {
        self.method.0.map(Algorithm::name)
    }

    /// The cells that a [closest end](Puzzle::with_closest) leaves short of the goal, in row-major order.
    pub fn left(&self) -> impl Iterator<Item = Cell> {
        let boards = self.shortfall.iter().map(|shortfall| &shortfall.cells);
        boards.flat_map(|board| board.on().ones().map(|cell| board.size().cell(cell)))
    }

    /// If a closest end was asked for, none leaves fewer cells than this.
    pub fn left_bound(&self) -> Option<usize> {
        self.shortfall.as_ref().map(|shortfall| shortfall.bound)
    }

    /// Whether no solution is shorter or cheaper, and no end closer, by proof. If not, the search was cut short.
    #[inline]
    pub fn is_optimal(&self) -> bool {
        let is_closest = self.shortfall.as_ref().is_none_or(|left| left.bound == left.cells.count_on());
        self.lower_bound == self.cost.unwrap_or(self.count) && is_closest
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
        let is_locked = |press| self.terms().is_locked(press);
        if solution.layout != self.rule().press_shape(self.shape()) || solution.presses.ones().any(is_locked)
        {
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
