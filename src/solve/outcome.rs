//! What solving a puzzle gives.

use crate::gf2::Bits;
use crate::puzzle::{Cell, Size};

/// A solution, or the reason that there is none. Either has been checked against the plain rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The target can be reached.
    Solved(Solution),
    /// It cannot.
    Unsolvable(Certificate),
}

/// The rank and nullity of a rule on a shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Dimensions {
    pub rank: usize,
    pub nullity: usize,
}

impl Outcome {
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
    /// The board's size, or one row of a wiring's buttons.
    pub(crate) layout: Size,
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
        self.presses.ones().map(|press| self.layout.cell(press))
    }

    /// Whether the target reached is all on: with [`Target::Either`](crate::Target::Either), which one was chosen.
    pub fn ends_all_on(&self) -> bool {
        self.ends_all_on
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
