//! Light chasing as people do it: go through the cells row by row, and mend each with one press.
//!
//! A press may mend a cell only if it toggles none before it, so that mended cells stay so. It is always
//! at the same offset from its cell, which makes it a rule that a person can follow.

use crate::gf2::Bits;
use crate::puzzle::{Kind, Offset, Puzzle, Stencil};

pub struct Chase<'a> {
    puzzle: &'a Puzzle,
    /// From a cell to the press that mends it.
    pub offset: Offset,
    /// In reading order, each cell that can be mended and its press.
    pub menders: Vec<(usize, usize)>,
}

impl<'a> Chase<'a> {
    /// `None` unless the rule is a stencil and some cell can be mended.
    pub fn new(puzzle: &'a Puzzle) -> Option<Self> {
        let (rule, shape) = (puzzle.rule(), puzzle.shape());
        let Kind::Stencil(stencil) = rule.kind() else { return None };
        let flat = Stencil { wrap: false, ..Stencil::clone(stencil) };
        let first_toggled = |press: usize| Some((rule.toggled(shape, press).ones().next()?, press));
        let firsts: Vec<(usize, usize)> = shape.cells().ones().filter_map(first_toggled).collect();
        stencil.offsets.iter().find_map(|&(down, right)| {
            let is_mender = |&(cell, press): &(usize, usize)| {
                flat.reach(shape, shape.size.cell(press), (down, right)) == Some(cell)
            };
            let menders: Vec<(usize, usize)> = firsts.iter().copied().filter(is_mender).collect();
            (!menders.is_empty()).then_some(Self { puzzle, offset: (-down, -right), menders })
        })
    }

    /// The presses that mend no cell. They are made before the chase, or not at all.
    pub fn openers(&self) -> Bits {
        let mut presses = self.puzzle.shape().cells();
        self.menders.iter().for_each(|&(_, press)| presses.flip(press));
        presses
    }

    /// The presses that a chase makes, and the cells that must still change after it.
    pub fn run(&self, change: &Bits) -> (Bits, Bits) {
        let (mut presses, mut left) = (Bits::zeros(change.len()), change.clone());
        for &(cell, press) in &self.menders {
            if left.get(cell) {
                presses.flip(press);
                left ^= &self.puzzle.rule().toggled(self.puzzle.shape(), press);
            }
        }
        (presses, left)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Board, Rule};

    #[test]
    fn a_solutions_openers_and_a_chase_give_that_solution() {
        let skew = Rule::stencil(&"000/001/110".parse().unwrap()).unwrap();
        let rules = Rule::names().skip(1).filter_map(Rule::named).chain([skew]);
        for rule in rules.flat_map(|rule| [rule.wrapped().unwrap(), rule]) {
            for rows in ["-----/-----/-----/-----/-----", "-_--/----/--_-/----", "------"] {
                let board: Board = rows.parse().unwrap();
                let puzzle = Puzzle::new(board, rule.clone()).unwrap();
                let (Some(chase), shape) = (Chase::new(&puzzle), puzzle.shape()) else { continue };
                let area = shape.size.area();
                let mut later = Bits::from_ones(area, shape.cells().ones().filter(|at| at * at % 7 < 2));
                later.remove(&chase.openers());
                assert_eq!(
                    chase.run(&rule.effect(shape, &later)),
                    (later, Bits::zeros(area)),
                    "{rule} on {rows}"
                );
            }
        }
    }

    #[test]
    fn lights_out_opens_with_its_top_row() {
        let puzzle = Puzzle::new(Board::all_on("5".parse().unwrap()), Rule::lights_out()).unwrap();
        let chase = Chase::new(&puzzle).unwrap();
        assert_eq!((chase.offset, chase.openers()), ((1, 0), Bits::from_ones(25, 0..5)));
    }
}
