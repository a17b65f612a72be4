//! Matrix products, by the same kernel as elimination: each word of A selects from 64 rows of B.

use super::kernel::{add_strips, padded};
use super::strassen;
use super::tasks::{chunks, clipped, effort, for_each};
use super::tuning::Tuning;
use crate::gf2::Matrix;
use crate::gf2::matrix::{self, Panel};
use crate::memory;
use crate::simd::Block;
use crate::watch::Meter;

pub(in crate::gf2) fn multiply(a: &Matrix, b: &Matrix, tuning: Tuning) -> Matrix {
    let mut product = Matrix::blank(a.rows(), b.columns());
    let mut strips = vec![Vec::new(); a.columns().div_ceil(64)];
    memory::expect::<u64>(2 * tuning.band_words.min(a.rows() * strips.len()));
    for band in chunks(0..a.rows(), (tuning.band_words / strips.len().max(1)).max(1)) {
        for_each(&mut strips, band.len(), tuning, |word, strip| {
            *strip = matrix::strip(&a.panels[word / Block::WORDS][band.clone()], word % Block::WORDS);
        });
        let strips: Vec<&[u64]> = strips.iter().map(Vec::as_slice).collect();
        let mut targets: Vec<_> = product.panels.iter_mut().map(|panel| &mut panel[band.clone()]).collect();
        add_product(&mut targets, &strips, &b.panels, tuning);
    }
    product
}

/// Adds `left` × `right` to some panels. `left` is strips of 64 columns, a word from each row, and
/// `right` has a panel for each target. A strip or a panel that ends early is zero from there.
pub(in crate::gf2) fn add_product(
    targets: &mut [&mut [Block]],
    left: &[&[u64]],
    right: &[Panel],
    tuning: Tuning,
) {
    let rows = targets.first().map_or(0, |target| target.len());
    let levels = strassen::levels(rows, 64 * left.len(), Block::BITS * right.len(), tuning);
    let meter = Meter::new("multiplying", effort(rows, 64 * left.len(), Block::BITS * right.len()));
    // The kernel skips zeros, but Strassen's sums would fill them in.
    if levels > 0
        && is_dense(left, rows, |&word| word != 0)
        && is_dense(right, 64 * left.len(), |block| !block.is_zero())
    {
        return strassen::add_product(targets, left, right, levels, tuning, &meter);
    }
    for_each(targets, rows, tuning, |index, target| {
        let sources = |strip: usize| padded(clipped(&right[index], 64 * strip..64 * (strip + 1)));
        add_strips(target, left, sources, tuning);
        meter.advance(1.0 / right.len() as f64);
    });
}

/// Whether a sample finds seven eighths of the items in use, in lines that are `length` long in full.
fn is_dense<T>(lines: &[impl AsRef<[T]>], length: usize, in_use: impl Fn(&T) -> bool) -> bool {
    const STRIDE: usize = 61;
    let sample = lines.iter().flat_map(|line| line.as_ref().iter().step_by(STRIDE));
    8 * sample.filter(|item| in_use(item)).count() >= 7 * lines.len() * (length / STRIDE)
}
