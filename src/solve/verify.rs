//! Checks answers and certificates against the plain meaning of the rule, in time linear in the
//! board. Nothing here knows of reductions or matrices, so their faults cannot hide.

use std::ops::Range;

use crate::error::{Error, Result};
use crate::gf2::{Bits, parity};
use crate::puzzle::{Kind, Rule, Shape, Stencil};

/// The cells that these presses, taken together, toggle.
pub(crate) fn effect(rule: &Rule, shape: &Shape, presses: &Bits) -> Bits {
    match rule.kind() {
        Kind::RowColumn => cross(shape, presses),
        Kind::Stencil(stencil) => shifted_copies(stencil, 1, shape, presses),
        Kind::Wiring(wiring) => {
            Bits::from_ones(shape.size.area(), presses.ones().flat_map(|button| wiring.cells(button)))
        }
    }
}

/// The presses that toggle an odd number of these cells.
fn odd_overlaps(rule: &Rule, shape: &Shape, cells: &Bits) -> Bits {
    match rule.kind() {
        Kind::RowColumn => cross(shape, cells),
        Kind::Stencil(stencil) => shifted_copies(stencil, -1, shape, cells),
        Kind::Wiring(wiring) => {
            let is_odd = |button| wiring.cells(button).fold(false, |odd, cell| odd != cells.get(cell));
            (0..wiring.len()).map(is_odd).collect()
        }
    }
}

/// For each cell, the parity of the marks in its row and column. Its own mark is in both, so it is
/// added a third time to count once.
fn cross(shape: &Shape, marks: &Bits) -> Bits {
    let mut result = marks.clone();
    shape.toggle_lines(&mut result, &shape.parities(marks));
    result
}

/// The sum of a copy of the marks at each offset of the stencil, times `direction`.
fn shifted_copies(stencil: &Stencil, direction: isize, shape: &Shape, marks: &Bits) -> Bits {
    let (size, mut result) = (shape.size, Bits::zeros(marks.len()));
    for &(down, right) in &stencil.offsets {
        let mut sideways = Bits::zeros(if right == 0 { 0 } else { marks.len() });
        for row in (0..size.rows()).take_while(|_| right != 0) {
            add_shifted(&mut sideways, marks, size.row(row), right * direction, stencil.wrap);
        }
        let by = down * direction * size.columns() as isize;
        add_shifted(
            &mut result,
            if right == 0 { marks } else { &sideways },
            0..marks.len(),
            by,
            stencil.wrap,
        );
    }
    shape.clear_holes(&mut result);
    result
}

/// Adds a span of `marks` to the same span of `sum`, moved along. What falls off is lost or wraps.
#[inline(always)]
fn add_shifted(sum: &mut Bits, marks: &Bits, span: Range<usize>, by: isize, wrap: bool) {
    let Range { start, end } = span;
    let distance =
        if wrap { by.rem_euclid(span.len() as isize) as usize } else { by.unsigned_abs().min(span.len()) };
    if wrap || by > 0 {
        sum.xor_range(start + distance, marks, start..end - distance);
    }
    if wrap {
        sum.xor_range(start, marks, end - distance..end);
    } else if by <= 0 {
        sum.xor_range(start, marks, start + distance..end);
    }
}

/// Checks results for one rule and shape.
pub(crate) struct Verifier {
    rule: Rule,
    shape: Shape,
    /// For a batch of boards that fit a word, the cells that each press toggles.
    listed: Option<Vec<u64>>,
}

impl Verifier {
    pub fn new(rule: &Rule, shape: &Shape) -> Self {
        Self { rule: rule.clone(), shape: shape.clone(), listed: None }
    }

    /// Makes later checks of a small board faster.
    pub fn list_presses(&mut self) {
        let (Self { rule, shape, .. }, presses) = (&*self, self.rule.presses(&self.shape));
        let toggled =
            |press: usize| if presses.get(press) { rule.toggled(shape, press).words()[0] } else { 0 };
        self.listed = (shape.size.area() <= 64).then(|| (0..presses.len()).map(toggled).collect());
    }

    /// Passes if the presses exist and toggle exactly the cells that must change.
    #[inline]
    pub fn presses(&self, presses: &Bits, change: &Bits) -> Result<()> {
        let reach_target = match &self.listed {
            Some(listed) => presses.ones().fold(0, |sum, press| sum ^ listed[press]) == change.words()[0],
            None => effect(&self.rule, &self.shape, presses) == *change,
        };
        if !reach_target || self.rule.separate_buttons().is_none() && self.has_a_hole(presses) {
            return Err(Error::Unverified("the presses that were found do not reach the target"));
        }
        Ok(())
    }

    /// Passes if every press toggles an even number of the cells, while an odd number must change.
    pub fn certificate(&self, cells: &Bits, change: &Bits) -> Result<()> {
        let all_even = match &self.listed {
            Some(listed) => !listed.iter().any(|toggled| parity(toggled & cells.words()[0])),
            None => odd_overlaps(&self.rule, &self.shape, cells).is_zero(),
        };
        if !all_even || !cells.dot(change) || self.has_a_hole(cells) {
            return Err(Error::Unverified("the certificate that was found proves nothing"));
        }
        Ok(())
    }

    #[inline]
    fn has_a_hole(&self, cells: &Bits) -> bool {
        self.shape.has_holes() && self.shape.holes().any(|hole| cells.get(hole))
    }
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
            let size = Size::new(rng.random_range(1..7), rng.random_range(1..12)).unwrap();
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
            let (a, change) = (rule.textbook_matrix(&shape), effect(&rule, &shape, &marks));
            assert_eq!(vector(&change), a.dot(&vector(&marks)));
            assert_eq!(vector(&odd_overlaps(&rule, &shape, &marks)), a.t().dot(&vector(&marks)));

            let mut verifier = Verifier::new(&rule, &shape);
            if round % 2 == 0 {
                verifier.list_presses();
            }
            assert!(verifier.presses(&marks, &change).is_ok());
            let extra = rng.random_range(0..size.area());
            marks.flip(extra);
            let harmless = !shape.is_hole(extra) && rule.toggled(&shape, extra).is_zero();
            assert_eq!(verifier.presses(&marks, &change).is_ok(), harmless);
            // No set of cells can refute a board that has a solution.
            assert!(verifier.certificate(&marks, &change).is_err());
        }
    }

    #[test]
    fn a_certificate_needs_both_of_its_properties() {
        let (rule, shape) = (Rule::row_column(), Shape::new(Size::new(3, 3).unwrap(), None));
        let (two_rows, corner) = (Bits::from_ones(9, 0..6), Bits::from_ones(9, [0]));
        let mut verifier = Verifier::new(&rule, &shape);
        for _ in ["by replay", "by list"] {
            assert!(verifier.certificate(&two_rows, &corner).is_ok());
            assert!(verifier.certificate(&two_rows, &Bits::from_ones(9, [0, 1])).is_err());
            assert!(verifier.certificate(&Bits::from_ones(9, 0..5), &corner).is_err());
            verifier.list_presses();
        }
    }
}
