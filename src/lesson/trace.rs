//! The plain eliminator's record for one puzzle, and all that can be read from it.
//!
//! The row operations depend on A alone. Replayed on the identity, they show which of the original
//! equations each final row is the sum of. That gives the final right-hand side of any board, and
//! turns a row 0 = 1 into a certificate.

use ndarray::{Array2, s};

use crate::gf2::plain::{self, Pivot, Step};
use crate::gf2::{Bits, Gf2};
use crate::puzzle::Puzzle;

/// Sets of cells and of presses go in and out as the puzzle lays them out, holes included.
pub struct Trace {
    /// The cell behind each row of A.
    pub cells: Vec<usize>,
    /// The press behind each column of A.
    pub presses: Vec<usize>,
    pub matrix: Array2<Gf2>,
    pub steps: Vec<Step>,
    reduced: Array2<Gf2>,
    /// For each final row, the cells whose equations add up to it.
    pub sums: Vec<Bits>,
    press_slots: usize,
}

/// A final row that reads 0 = 1.
pub struct Contradiction<'a> {
    pub row: usize,
    pub certificate: &'a Bits,
}

impl Trace {
    pub fn new(puzzle: &Puzzle) -> Self {
        let (rule, shape) = (puzzle.rule(), puzzle.shape());
        let cells: Vec<usize> = shape.cells().ones().collect();
        let matrix = rule.textbook_matrix(shape);
        let mut reduced = matrix.clone();
        let steps = plain::eliminate(&mut reduced);

        let mut history = Array2::eye(cells.len());
        steps.iter().filter_map(|step| step.pivot.as_ref()).for_each(|pivot| pivot.apply(&mut history));
        let sum = |row: usize| {
            let added = cells.iter().zip(history.row(row)).filter(|&(_, &entry)| entry.into());
            Bits::from_ones(shape.size.area(), added.map(|(&cell, _)| cell))
        };
        let sums = (0..cells.len()).map(sum).collect();
        let presses = rule.presses(shape).ones().collect();
        Self { cells, presses, matrix, steps, reduced, sums, press_slots: rule.press_slots(shape) }
    }

    /// A with a right-hand side for each change.
    pub fn augmented(&self, changes: &[Bits]) -> Array2<Gf2> {
        let (rows, unknowns) = self.matrix.dim();
        Array2::from_shape_fn((rows, unknowns + changes.len()), |(row, column)| {
            match column.checked_sub(unknowns) {
                Some(side) => changes[side].get(self.cells[row]).into(),
                None => self.matrix[(row, column)],
            }
        })
    }

    /// The steps, with each run of those that move nothing as one.
    pub fn stages(&self) -> impl Iterator<Item = &[Step]> {
        self.steps.chunk_by(|step, next| step.is_idle() && next.is_idle())
    }

    /// Each pivot, with the press of its column.
    pub fn pivots(&self) -> impl Iterator<Item = (&Pivot, usize)> {
        self.steps.iter().filter_map(|step| Some((step.pivot.as_ref()?, self.presses[step.column])))
    }

    fn free_columns(&self) -> impl Iterator<Item = usize> {
        self.steps.iter().filter(|step| step.pivot.is_none()).map(|step| step.column)
    }

    /// The presses whose columns have no pivot.
    pub fn free_presses(&self) -> Vec<usize> {
        self.free_columns().map(|column| self.presses[column]).collect()
    }

    /// The presses of the pivots whose rows hold a one.
    fn forced(&self, is_one: impl Fn(usize) -> bool) -> Bits {
        let forced = self.pivots().filter(|(pivot, _)| is_one(pivot.row));
        Bits::from_ones(self.press_slots, forced.map(|(_, press)| press))
    }

    /// For each free press: that press, and the presses that cancel it.
    pub fn quiet_patterns(&self) -> Vec<Bits> {
        let pattern = |column: usize| {
            let mut pattern = self.forced(|row| self.reduced[(row, column)].into());
            pattern.flip(self.presses[column]);
            pattern
        };
        self.free_columns().map(pattern).collect()
    }

    /// A basis of the changes that presses can make, in which no two share their first cell.
    pub fn column_space(&self) -> Array2<Gf2> {
        let mut columns = self.matrix.t().to_owned();
        plain::eliminate(&mut columns);
        columns.slice_move(s![..self.pivots().count(), ..])
    }

    /// The solution that uses no free press, or else the first row that reads 0 = 1.
    pub fn first_solution(&self, change: &Bits) -> Result<Bits, Contradiction<'_>> {
        let side = |row: usize| self.sums[row].dot(change);
        match (self.pivots().count()..self.cells.len()).find(|&row| side(row)) {
            Some(row) => Err(Contradiction { row, certificate: &self.sums[row] }),
            None => Ok(self.forced(side)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Board, Rule, Wiring};

    /// Singular and invertible, asymmetric, holed, wider than tall and taller than wide.
    fn puzzles() -> Vec<Puzzle> {
        let board = |rows: &str| rows.parse::<Board>().unwrap();
        let wiring = |buttons: &[&[usize]]| {
            let mut wiring = Wiring::new();
            buttons.iter().for_each(|cells| wiring.add_button(None, cells.iter().copied()).unwrap());
            Rule::wiring(wiring)
        };
        let skew = Rule::stencil(&board("110/001/010")).unwrap();
        let cases = [
            ("--/--", Rule::row_column()),
            ("---/---/---", Rule::row_column()),
            ("-_-/---/--_", Rule::row_column()),
            ("---/---", Rule::lights_out()),
            ("---/-_-/---", skew.clone()),
            ("---/---/---", skew.wrapped().unwrap()),
            ("--/--", wiring(&[&[1, 3], &[0, 1]])),
            ("---", wiring(&[&[2], &[], &[0, 1], &[0, 1, 2], &[2]])),
            ("--", wiring(&[&[]])),
        ];
        cases.into_iter().map(|(rows, rule)| Puzzle::new(board(rows), rule).unwrap()).collect()
    }

    #[test]
    fn replaying_the_steps_gives_the_reduced_form() {
        for trace in puzzles().iter().map(Trace::new) {
            let mut replayed = trace.matrix.clone();
            trace.pivots().for_each(|(pivot, _)| pivot.apply(&mut replayed));
            assert_eq!(replayed, trace.reduced);

            let leading = |row: usize| replayed.row(row).iter().position(|&entry| entry.into());
            let leaders: Vec<usize> = (0..replayed.nrows()).map_while(leading).collect();
            assert!(leaders.is_sorted_by(|left, right| left < right));
            assert!((leaders.len()..replayed.nrows()).all(|row| leading(row).is_none()));
            for column in leaders {
                assert_eq!(replayed.column(column).iter().filter(|&&entry| entry.into()).count(), 1);
            }
        }
    }

    #[test]
    fn every_board_gets_a_valid_solution_or_certificate() {
        for puzzle in puzzles() {
            let (trace, rule, shape) = (Trace::new(&puzzle), puzzle.rule(), puzzle.shape());
            for chosen in 0..1 << trace.cells.len() {
                let cells = crate::gf2::set_bits(chosen).map(|row| trace.cells[row]);
                let change = Bits::from_ones(shape.size.area(), cells);
                match trace.first_solution(&change) {
                    Ok(presses) => assert_eq!(rule.effect(shape, &presses), change),
                    Err(found) => assert!(
                        rule.odd_overlaps(shape, found.certificate).is_zero()
                            && found.certificate.dot(&change)
                    ),
                }
            }
        }
    }

    #[test]
    fn quiet_patterns_change_nothing_and_match_the_nullity() {
        for puzzle in puzzles() {
            let (patterns, shape) = (Trace::new(&puzzle).quiet_patterns(), puzzle.shape());
            assert_eq!(patterns.len(), crate::solve(&puzzle).unwrap().nullity());
            for pattern in patterns {
                assert!(!pattern.is_zero());
                assert!(puzzle.rule().effect(shape, &pattern).is_zero());
            }
        }
    }
}
