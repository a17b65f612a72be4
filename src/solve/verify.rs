//! Checks answers and certificates against the plain meaning of the rule, in time linear in the
//! board. It uses only [`Rule::effect`] and its transpose, which no reduction does, so that a fault in
//! one cannot hide a fault in the other.

use crate::error::{Error, Result};
use crate::gf2::{Bits, parity};
use crate::puzzle::{Puzzle, Rule, Shape};

#[derive(Debug, Default)]
pub(super) struct Verifier {
    /// For a batch of boards that fit a word, the cells that each press toggles.
    listed: Option<Vec<u64>>,
}

impl Verifier {
    /// Makes later checks faster if the board is small. They must be for the same rule and shape.
    pub fn list_presses(&mut self, rule: &Rule, shape: &Shape) {
        if shape.size.area().max(rule.press_slots(shape)) <= 64 {
            let presses = rule.presses(shape);
            let alone = |press: usize| Bits::from_ones(presses.len(), presses.get(press).then_some(press));
            self.listed =
                Some((0..presses.len()).map(|press| rule.effect(shape, &alone(press)).words()[0]).collect());
        }
    }

    /// Passes if the presses are allowed and, of the cells that matter, toggle exactly those that must change.
    #[inline]
    pub fn presses(&self, puzzle: &Puzzle, presses: &Bits, change: &Bits) -> Result<()> {
        let (rule, shape, terms) = (puzzle.rule(), puzzle.shape(), puzzle.terms());
        let reach_target = match &self.listed {
            Some(listed) if !terms.restrict() => {
                presses.ones().fold(0, |sum, press| sum ^ listed[press]) == change.words()[0]
            }
            _ => {
                let mut effect = rule.effect(shape, presses);
                terms.clear_free(&mut effect);
                effect == *change && !overlap(presses, &terms.locked)
            }
        };
        if !reach_target || rule.separate_buttons().is_none() && has_a_hole(shape, presses) {
            return Err(Error::Unverified("the presses that were found do not reach the target"));
        }
        Ok(())
    }

    /// Passes if the cells matter, and every allowed press toggles an even number, while an odd number must change.
    pub fn certificate(&self, puzzle: &Puzzle, cells: &Bits, change: &Bits) -> Result<()> {
        let (rule, shape, terms) = (puzzle.rule(), puzzle.shape(), puzzle.terms());
        let all_even = match &self.listed {
            Some(listed) if !terms.restrict() => {
                !listed.iter().any(|toggled| parity(toggled & cells.words()[0]))
            }
            _ => {
                let mut odd = rule.odd_overlaps(shape, cells);
                terms.clear_locked(&mut odd);
                odd.is_zero() && !overlap(cells, &terms.free)
            }
        };
        if !all_even || !cells.dot(change) || has_a_hole(shape, cells) {
            return Err(Error::Unverified("the certificate that was found proves nothing"));
        }
        Ok(())
    }
}

fn overlap(some: &Bits, others: &Option<Bits>) -> bool {
    others.iter().flat_map(Bits::ones).any(|other| some.get(other))
}

#[inline]
fn has_a_hole(shape: &Shape, cells: &Bits) -> bool {
    shape.has_holes() && shape.holes().any(|hole| cells.get(hole))
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;
    use crate::gf2::Gf2;
    use crate::puzzle::{Board, Size};

    #[test]
    fn the_verifier_matches_the_textbook_matrix_and_rejects_corruption() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        for round in 0..300 {
            let columns = if round % 20 == 0 { 70 } else { 12 };
            let size = Size::new(rng.random_range(1..7), rng.random_range(1..columns)).unwrap();
            let shape = Shape::new(
                size,
                Some((0..size.area()).map(|cell| cell > 0 && rng.random_bool(0.1)).collect()),
            );
            let pattern = Board::new(
                Shape::new(Size::new(3, 5).unwrap(), None),
                Bits::from_words(15, |_| rng.random_range(1..1 << 15)),
            );
            let stencil = Rule::stencil(&pattern).unwrap();
            let rule = [Rule::row_column(), stencil.wrapped().unwrap(), stencil][round % 3].clone();

            let mut marks = Bits::random(size.area(), &mut rng);
            shape.clear_holes(&mut marks);
            let vector = |bits: &Bits| {
                shape.cells().ones().map(|cell| Gf2::from(bits.get(cell))).collect::<ndarray::Array1<_>>()
            };
            let (a, change) = (rule.textbook_matrix(&shape), rule.effect(&shape, &marks));
            assert_eq!(vector(&change), a.dot(&vector(&marks)));
            assert_eq!(vector(&rule.odd_overlaps(&shape, &marks)), a.t().dot(&vector(&marks)));

            let puzzle = Puzzle::new(Board::new(shape.clone(), change.clone()), rule.clone()).unwrap();
            let mut verifier = Verifier::default();
            if round % 2 == 0 {
                verifier.list_presses(&rule, &shape);
            }
            assert!(verifier.presses(&puzzle, &marks, &change).is_ok());
            let extra = rng.random_range(0..size.area());
            marks.flip(extra);
            let harmless = !shape.is_hole(extra) && rule.toggled(&shape, extra).is_zero();
            assert_eq!(verifier.presses(&puzzle, &marks, &change).is_ok(), harmless);
            // No set of cells can refute a board that has a solution.
            assert!(verifier.certificate(&puzzle, &marks, &change).is_err());
        }
    }

    #[test]
    fn a_certificate_needs_both_of_its_properties() {
        let (rule, shape) = (Rule::row_column(), Shape::new(Size::new(3, 3).unwrap(), None));
        let (two_rows, corner) = (Bits::from_ones(9, 0..6), Bits::from_ones(9, [0]));
        let puzzle = Puzzle::new(Board::all_off(shape.size), rule.clone()).unwrap();
        let mut verifier = Verifier::default();
        for _ in ["by replay", "by list"] {
            assert!(verifier.certificate(&puzzle, &two_rows, &corner).is_ok());
            assert!(verifier.certificate(&puzzle, &two_rows, &Bits::from_ones(9, [0, 1])).is_err());
            assert!(verifier.certificate(&puzzle, &Bits::from_ones(9, 0..5), &corner).is_err());
            verifier.list_presses(&rule, &shape);
        }
    }

    #[test]
    fn locks_and_free_cells_are_held_against_both() {
        let (bits, verifier) =
            (|ones: &[usize]| Bits::from_ones(3, ones.iter().copied()), Verifier::default());
        let plain = Puzzle::new("+++".parse().unwrap(), Rule::lights_out()).unwrap();
        let locked = plain.clone().with_locked(&"010".parse().unwrap()).unwrap();
        let free = plain.clone().with_free(&"001".parse().unwrap()).unwrap();
        let verdicts = |check: &dyn Fn(&Puzzle) -> Result<()>| {
            [&plain, &locked, &free].map(|puzzle| check(puzzle).is_ok())
        };
        assert_eq!(
            verdicts(&|puzzle| verifier.presses(puzzle, &bits(&[1]), &puzzle.changes()[0])),
            [true, false, true]
        );
        assert_eq!(
            verdicts(&|puzzle| verifier.presses(puzzle, &bits(&[2]), &bits(&[1]))),
            [false, false, true]
        );
        assert_eq!(
            verdicts(&|puzzle| verifier.certificate(puzzle, &bits(&[0, 1, 2]), &bits(&[0]))),
            [false, true, false]
        );
    }
}
