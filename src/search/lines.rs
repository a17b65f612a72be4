//! Row-column with one even side.
//!
//! The quiet patterns are the even-sized sets of odd-length lines. Those lines are parallel, so each
//! is best flipped exactly when more than half of it is pressed. If that flips an odd number of
//! them, one line must go against its majority, and the cheapest is the one nearest to half.

use crate::gf2::Bits;
use crate::puzzle::Size;

/// Replaces a solution by a lightest one, in linear time.
pub(super) fn lighten(presses: &mut Bits, size: Size) {
    if size.columns() % 2 == 1 {
        lighten_rows(presses, size);
    } else {
        let mut transposed = presses.transposed(size.columns());
        lighten_rows(&mut transposed, size.transposed());
        *presses = transposed.transposed(size.rows());
    }
}

fn lighten_rows(presses: &mut Bits, size: Size) {
    let (mut odd_flips, mut cheapest) = (false, (usize::MAX, 0));
    for row in 0..size.rows() {
        let pressed = presses.slice(size.row(row)).weight();
        if 2 * pressed > size.columns() {
            presses.flip_range(size.row(row));
            odd_flips = !odd_flips;
        }
        cheapest = cheapest.min((size.columns().abs_diff(2 * pressed), row));
    }
    if odd_flips {
        presses.flip_range(size.row(cheapest.1));
    }
}
