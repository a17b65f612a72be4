//! A lower bound from a largest singular value, with the scaling that makes it least.
//!
//! Write the grid as signs S, +1 for no press. Flips r and c give the weight (cells - r'Sc) / 2. For
//! any positive row weights d and column weights e, and W = S scaled by 1/sqrt(d e),
//!
//! ```text
//! r'Sc <= (largest singular value of W) sqrt(sum d) sqrt(sum e)
//! ```
//!
//! The best d and e solve the dual of the semidefinite relaxation. Sweeps that replace each sign by
//! a unit vector approximate them, and need no care, since any weights give a true bound. Only the
//! singular value must be certain: m I - W W' has a Cholesky factor only if m passes its square.

use ndarray::{Array1, Array2, Axis, s};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::grid::Grid;
use crate::search::effort::Effort;
use crate::search::engine::Monitor;
use crate::search::tuning::spectral::{BISECTIONS, DIMENSION, EXCESS_RANGE};

/// Within these, the matrices take about 200 MB and a factorisation a few seconds.
const MAX_HEIGHT: usize = 2048;
const MAX_CELLS: usize = 1 << 23;
/// Covers rounding. Forming W W' and factoring it move an eigenvalue by a share of about
/// (cells + height²) 2^-53, which is under 2e-9 within the limits above.
const SAFETY: f64 = 1e-7;

pub(super) fn fits(grid: &Grid) -> bool {
    grid.height() <= MAX_HEIGHT && grid.height() * grid.width() <= MAX_CELLS
}

/// Fitted to timings.
pub(super) fn effort(grid: &Grid, sweeps: usize) -> Effort {
    let [height, width, sweeps] = [grid.height(), grid.width(), sweeps].map(|count| count as Effort);
    let (set_up, sweep) = (100_000, width * (3 * height + 100));
    let (gram, bisection) = (height * height * width / 10, height.pow(3) / 3);
    set_up + sweeps * sweep + gram + bisection
}

pub(super) fn bound(grid: &Grid, sweeps: usize, monitor: &Monitor) -> Option<usize> {
    let sign = |(row, column): (usize, usize)| if grid.rows()[row].get(column) { -1.0 } else { 1.0 };
    let signs: Array2<f32> = Array2::from_shape_fn((grid.height(), grid.width()), sign);
    let (d, e) = line_weights(&signs, sweeps, monitor)?;
    let scaled = Array2::from_shape_fn(signs.dim(), |(i, j)| f64::from(signs[(i, j)]) / (d[i] * e[j]).sqrt());
    let squared_singular_value = eigenvalue_ceiling(&lower_gram(&scaled, monitor)?, monitor)?;
    let most_score = (squared_singular_value * d.sum() * e.sum()).sqrt() * (1.0 + SAFETY);
    Some(signs.len().saturating_sub(most_score as usize).div_ceil(2))
}

/// Points each row's vector along the sum of the columns' and back, and returns those sums' lengths.
fn line_weights(signs: &Array2<f32>, sweeps: usize, monitor: &Monitor) -> Option<(Array1<f64>, Array1<f64>)> {
    let normalized = |mut vectors: Array2<f32>| {
        let lengths = vectors.map_axis(Axis(1), |vector| vector.dot(&vector).sqrt().max(1e-3));
        vectors /= &lengths.view().insert_axis(Axis(1));
        (vectors, lengths.mapv(f64::from))
    };
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
    let mut rows =
        normalized(Array2::from_shape_simple_fn((signs.nrows(), DIMENSION), || rng.random_range(-1.0..1.0)));
    let mut columns = normalized(signs.t().dot(&rows.0));
    for _ in 0..sweeps {
        if !monitor.proceed() {
            return None;
        }
        rows = normalized(signs.dot(&columns.0));
        columns = normalized(signs.t().dot(&rows.0));
    }
    Some((rows.1, columns.1))
}

/// W W', at least on and below the diagonal.
fn lower_gram(w: &Array2<f64>, monitor: &Monitor) -> Option<Array2<f64>> {
    /// Rows multiplied between polls.
    const BAND: usize = 64;
    let mut gram = Array2::zeros((w.nrows(), w.nrows()));
    for top in (0..w.nrows()).step_by(BAND) {
        if !monitor.proceed() {
            return None;
        }
        let end = w.nrows().min(top + BAND);
        gram.slice_mut(s![top..end, ..end])
            .assign(&w.slice(s![top..end, ..]).dot(&w.slice(s![..end, ..]).t()));
    }
    Some(gram)
}

/// A number proven to pass every eigenvalue.
fn eigenvalue_ceiling(gram: &Array2<f64>, monitor: &Monitor) -> Option<f64> {
    let ((mut low, mut high), mut proven) = (EXCESS_RANGE, None);
    for _ in 0..BISECTIONS {
        let middle = f64::midpoint(low, high);
        if passes_eigenvalues(1.0 + middle.exp2(), gram, monitor) {
            (high, proven) = (middle, Some(1.0 + middle.exp2()));
        } else {
            low = middle;
        }
    }
    proven
}

/// Whether Cholesky factorisation of `m I - gram` runs to its end.
fn passes_eigenvalues(m: f64, gram: &Array2<f64>, monitor: &Monitor) -> bool {
    let mut factor = -gram;
    (0..gram.nrows()).all(|i| {
        let (done, mut rest) = factor.view_mut().split_at(Axis(0), i);
        let mut row = rest.row_mut(0);
        for (j, earlier) in done.rows().into_iter().enumerate() {
            row[j] = (row[j] - row.slice(s![..j]).dot(&earlier.slice(s![..j]))) / earlier[j];
        }
        row[i] = (m + row[i] - row.slice(s![..i]).dot(&row.slice(s![..i]))).sqrt();
        row[i] > 0.0 && monitor.proceed_every(16, i)
    })
}
