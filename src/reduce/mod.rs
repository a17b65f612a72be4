//! From a rule and a shape to a factored linear system.
//!
//! Presses commute and cancel, so a solution is an x with Ax = b, where column j of A is what press
//! j toggles and b is the cells that must change. A [`Reduction`] substitutes away most unknowns,
//! solves the small core that is left, by elimination or as a polynomial, and lifts its results back to the board.
//! [`System`] is its face to the rest of the crate.
//!
//! The null space of A is the sets of presses that change nothing. Puzzlers call them quiet patterns.

mod chase;
mod dense;
mod lights_out;
mod peeled;
mod restricted;
mod row_column;
mod system;
mod tabulated;
mod transposed;

use std::ops::Range;

pub(crate) use row_column::{line_parities, toggle_lines};
pub(crate) use system::{Dimensions, System};
pub(crate) use tabulated::Tabulated;

use crate::error::{Error, Result};
use crate::gf2::{Bits, Matrix};

/// What a reduction makes of the cells that must change. Both parts are linear in them.
#[derive(Clone)]
pub(crate) struct Attempt {
    /// A solution, if the syndrome is zero.
    pub presses: Bits,
    /// A bit for each condition that a solvable board meets; set where this one fails it.
    pub syndrome: Bits,
}

/// Groups of parallel lines with the same holes. Pressing any two of a group changes nothing.
pub(crate) struct FreeLines {
    pub are_columns: bool,
    pub groups: Vec<Vec<u32>>,
    /// The part of the basis of the null space that these pairs span.
    pub patterns: Range<usize>,
}

trait Reduction: Send + Sync {
    /// The dimension of the null space.
    fn nullity(&self) -> usize;

    fn attempt(&self, change: &Bits) -> Attempt;

    /// The cells behind a condition: every press toggles an even number of them, and that bit of a
    /// syndrome is the parity of those among them that must change.
    fn certificate(&self, condition: usize) -> Bits;

    /// Part of a fixed basis of the null space.
    fn null_basis(&self, range: Range<usize>) -> Vec<Bits>;

    /// The rows or the columns, whichever are more, that pair up into quiet patterns.
    fn free_lines(&self) -> Option<FreeLines> {
        None
    }
}

/// Refuses a core that the eliminator would refuse, before any of it is built.
fn check_core(what: &str, rows: usize, columns: usize) -> Result<()> {
    Matrix::check_size(rows, columns).map_err(|error| Error::limit(format!("{what} is too large: {error}")))
}

fn unit(len: usize, index: usize) -> Bits {
    Bits::from_ones(len, [index])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::{Rule, Shape, Size};

    /// The judge's parity trick: press each cell whose row and column hold an odd number of lights.
    #[test]
    fn for_even_sides_the_inverse_is_the_rules_own_matrix() {
        for side in [2, 4, 6, 8, 10] {
            let (rule, shape) = (Rule::row_column(), Shape::new(Size::new(side, side).unwrap(), None));
            let a = Matrix::from_array(&rule.textbook_matrix(&shape)).unwrap();
            assert_eq!(a.inverse().unwrap(), a);
            let system = System::new(&rule, &shape).unwrap();
            for cell in 0..side * side {
                assert_eq!(system.attempt(&unit(side * side, cell)).presses, rule.toggled(&shape, cell));
            }
        }
    }
}
