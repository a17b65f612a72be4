//! A lower bound from the row and column totals of a light grid. It settles boards made by few
//! presses, at any size, in one pass.
//!
//! Every solution is this grid with some a rows and b columns flipped, which toggles two rectangles:
//! the a rows outside the b columns, and the reverse. The weight falls by the presses in them and
//! rises by their other cells. A rectangle holds no more presses than its area, than that many of
//! the heaviest rows, or than that many of the heaviest columns. The bound is the least weight that
//! this allows, over every a and b of the right parity.

use super::grid::{Grid, Parity};
use crate::gf2::Bits;
use crate::search::engine::Monitor;

pub(super) fn bound(grid: &Grid, flips: &Bits, monitor: &Monitor) -> Option<usize> {
    // Take the light grid that the flips make, and total its heaviest rows and columns.
    let (height, width) = (grid.height(), grid.width());
    let column_weights = grid.column_weights(flips);
    let heavy = grid.heavy_columns(&column_weights);
    let row_weight = |(row, flipped): (&Bits, bool)| {
        if flipped { width - row.distance(&heavy) } else { row.distance(&heavy) }
    };
    let in_rows = heaviest_totals(grid.rows().iter().zip(flips.iter()).map(row_weight));
    let in_columns =
        heaviest_totals(column_weights.iter().map(|&weight| (weight as usize).min(height - weight as usize)));
    let (weight, odd) = (in_rows[height], usize::from(flips.parity() != heavy.parity()));

    let (mut least, step) = (usize::MAX, if grid.allowed == Parity::Even { 2 } else { 1 });
    // Flipping every line changes nothing, so half of the values of a cover all solutions.
    for a in 0..=height / 2 {
        if !monitor.proceed_every(64, a) {
            return None;
        }
        for b in ((a + odd) % step..=width).step_by(step) {
            let most_in =
                |rows: usize, columns: usize| (rows * columns).min(in_rows[rows]).min(in_columns[columns]);
            let toggled = a * (width - b) + (height - a) * b;
            let presses = (most_in(a, width - b) + most_in(height - a, b)).min(weight);
            least = least.min(weight + toggled - 2 * presses);
        }
    }
    Some(least)
}

/// Entry k is the total of the k largest weights.
fn heaviest_totals(weights: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut totals: Vec<usize> = weights.chain([0]).collect();
    totals.sort_unstable_by(|a, b| b.cmp(a));
    let mut sum = 0;
    totals.iter_mut().for_each(|entry| sum += std::mem::replace(entry, sum));
    totals
}
