//! Cutting work up, for the cache and for threads.

use std::ops::Range;

use rayon::prelude::*;

use super::tuning::Tuning;
use crate::runtime::threads;

/// The nanoseconds for a product of this shape, roughly.
pub(in crate::gf2) fn effort(rows: usize, depth: usize, columns: usize) -> f64 {
    rows as f64 * depth as f64 * columns as f64 / 5000.0
}

/// Cuts a range into near-equal chunks. The first is at least `size` long, unless the whole is shorter.
pub(in crate::gf2) fn chunks(range: Range<usize>, size: usize) -> impl Iterator<Item = Range<usize>> {
    let count = (range.len() / size).max(1);
    let (length, end) = (range.len().div_ceil(count), range.end);
    (0..count).map(move |index| range.start + index * length).map(move |start| start..end.min(start + length))
}

/// Runs `update` on each item, on several threads if so many `blocks` for each are enough work.
pub(in crate::gf2) fn for_each<T: Send>(
    items: &mut [T],
    blocks: usize,
    tuning: Tuning,
    update: impl Fn(usize, &mut T) + Sync,
) {
    if items.len() > 1 && items.len() * blocks >= tuning.parallel_blocks && threads::available() > 1 {
        items.par_iter_mut().with_max_len(1).enumerate().for_each(|(index, item)| update(index, item));
    } else {
        items.iter_mut().enumerate().for_each(|(index, item)| update(index, item));
    }
}
