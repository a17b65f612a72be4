//! What a set of presses does, straight from the meaning of the rule, in time linear in the board.
//!
//! Every answer is checked by this code, so no reduction may call it or be called by it.

use std::ops::Range;

use super::{Kind, Rule, Shape, Stencil};
use crate::gf2::Bits;

impl Rule {
    /// The cells that these presses, taken together, toggle: Ax.
    pub(crate) fn effect(&self, shape: &Shape, presses: &Bits) -> Bits {
        match self.kind() {
            Kind::RowColumn => cross(shape, presses),
            Kind::Stencil(stencil) => shifted_copies(stencil, 1, shape, presses),
            Kind::Wiring(wiring) => {
                Bits::from_ones(shape.size.area(), presses.ones().flat_map(|button| wiring.cells(button)))
            }
        }
    }

    /// The presses that toggle an odd number of these cells: yA.
    pub(crate) fn odd_overlaps(&self, shape: &Shape, cells: &Bits) -> Bits {
        match self.kind() {
            Kind::RowColumn => cross(shape, cells),
            Kind::Stencil(stencil) => shifted_copies(stencil, -1, shape, cells),
            Kind::Wiring(wiring) => {
                let is_odd = |button| wiring.cells(button).fold(false, |odd, cell| odd != cells.get(cell));
                (0..wiring.len()).map(is_odd).collect()
            }
        }
    }
}

/// For each cell, the parity of the marks in its row and column. Its own mark is in both, so it is
/// added a third time to count once.
fn cross(shape: &Shape, marks: &Bits) -> Bits {
    let (size, mut result) = (shape.size, marks.clone());
    let mut by_column = Bits::zeros(size.columns());
    (0..size.rows()).for_each(|row| by_column.xor_range(0, marks, size.row(row)));
    let mut by_column_and_odd_row = by_column.clone();
    by_column_and_odd_row.flip_range(0..size.columns());
    for row in (0..size.rows()).map(|row| size.row(row)) {
        let toggled = if marks.parity_in(row.clone()) { &by_column_and_odd_row } else { &by_column };
        result.xor_range(row.start, toggled, 0..size.columns());
    }
    shape.clear_holes(&mut result);
    result
}

/// The sum of a copy of the marks at each offset of the stencil, times `direction`.
fn shifted_copies(stencil: &Stencil, direction: isize, shape: &Shape, marks: &Bits) -> Bits {
    let (size, mut result) = (shape.size, Bits::zeros(marks.len()));
    for &(down, right) in &stencil.offsets {
        // Move along each row first, then the whole board down.
        let mut sideways = Bits::zeros(if right == 0 { 0 } else { marks.len() });
        for row in (0..size.rows()).take_while(|_| right != 0) {
            add_shifted(&mut sideways, marks, size.row(row), right * direction, stencil.wrap);
        }
        let by = down * direction * size.columns() as isize;
        let moved = if right == 0 { marks } else { &sideways };
        add_shifted(&mut result, moved, 0..marks.len(), by, stencil.wrap);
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
