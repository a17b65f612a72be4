//! Strassen's identity: the product of two 2x2 block matrices from seven block products, not eight.
//!
//! Applied to itself `levels` times, it is a list of 7^levels [`BlockProduct`]s over a grid of 2^levels
//! blocks a side. Each term's sums are formed on the way into the kernel and its product is added
//! straight to the result, so no quadrant is copied out. Winograd's variant saves additions only by
//! keeping such copies.
//!
//! Any split into blocks will do, if both factors split the inner dimension alike. Rows are cut into
//! bands, while strip or panel n belongs to block n mod 2^levels, so that a task owns adjacent panels.
//! Whatever lies past an edge counts as zero.

use std::ops::BitXorAssign;

use super::kernel::add_strips;
use super::tasks::{clipped, for_each};
use super::tuning::Tuning;
use crate::gf2::matrix::Panel;
use crate::simd::{Block, vectorized};
use crate::threads;
use crate::watch::Meter;

/// A block's row and column in the grid.
type Place = (usize, usize);

/// The sum of some blocks of A, times the sum of some blocks of B, goes into some blocks of the result.
struct BlockProduct<Places> {
    left: Places,
    right: Places,
    result: Places,
}

const STRASSEN: [BlockProduct<&[Place]>; 7] = [
    BlockProduct { left: &[(0, 0), (1, 1)], right: &[(0, 0), (1, 1)], result: &[(0, 0), (1, 1)] },
    BlockProduct { left: &[(1, 0), (1, 1)], right: &[(0, 0)], result: &[(1, 0), (1, 1)] },
    BlockProduct { left: &[(0, 0)], right: &[(0, 1), (1, 1)], result: &[(0, 1), (1, 1)] },
    BlockProduct { left: &[(1, 1)], right: &[(0, 0), (1, 0)], result: &[(0, 0), (1, 0)] },
    BlockProduct { left: &[(0, 0), (0, 1)], right: &[(1, 1)], result: &[(0, 0), (0, 1)] },
    BlockProduct { left: &[(0, 0), (1, 0)], right: &[(0, 0), (0, 1)], result: &[(1, 1)] },
    BlockProduct { left: &[(0, 1), (1, 1)], right: &[(1, 0), (1, 1)], result: &[(0, 0)] },
];

fn terms(levels: u32) -> Vec<BlockProduct<Vec<Place>>> {
    if levels == 0 {
        return vec![BlockProduct { left: vec![(0, 0)], right: vec![(0, 0)], result: vec![(0, 0)] }];
    }
    let nest = |outer: &[Place], inner: &[Place]| -> Vec<Place> {
        outer.iter().flat_map(|&(i, j)| inner.iter().map(move |&(k, l)| (2 * i + k, 2 * j + l))).collect()
    };
    let refine = |outer: BlockProduct<Vec<Place>>| {
        STRASSEN.iter().map(move |inner| BlockProduct {
            left: nest(&outer.left, inner.left),
            right: nest(&outer.right, inner.right),
            result: nest(&outer.result, inner.result),
        })
    };
    terms(levels - 1).into_iter().flat_map(refine).collect()
}

/// How many levels pay for a dense product of this shape.
pub(in crate::gf2) fn levels(rows: usize, depth: usize, columns: usize, tuning: Tuning) -> u32 {
    let halvings = |length: usize, least: usize| (length / least).max(1).ilog2();
    match halvings(rows, tuning.strassen_rows) {
        // Small work must not ask for the number of threads, which starts them.
        0 => 0,
        most => {
            let least = tuning.strassen_side * threads::available().div_ceil(4);
            most.min(halvings(depth.min(columns), least))
        }
    }
}

/// [`add_product`](super::product::add_product), with this many levels.
pub(in crate::gf2) fn add_product(
    targets: &mut [&mut [Block]],
    left: &[&[u64]],
    right: &[Panel],
    levels: u32,
    tuning: Tuning,
    meter: &Meter,
) {
    let (side, rows) = (1 << levels, targets[0].len());
    let height = rows.div_ceil(side);
    let band = |index: usize| rows.min(index * height)..rows.min((index + 1) * height);
    let mut left_sum = vec![vec![0; height]; left.len().div_ceil(side)];
    let mut tasks: Vec<_> = targets.chunks_mut(side).zip(right.chunks(side)).collect();
    let share = 1.0 / (7f64.powi(levels as i32) * tasks.len() as f64);
    for term in terms(levels) {
        for_each(&mut left_sum, height / Block::WORDS, tuning, |index, sum| {
            sum.fill(0);
            for &(i, k) in &term.left {
                if let Some(strip) = left.get(index * side + k) {
                    add(sum, clipped(strip, band(i)), tuning);
                }
            }
        });
        for_each(&mut tasks, height, tuning, |_, (targets, right)| {
            let right_sum = |index: usize| {
                let mut sum = [Block::ZERO; 64];
                for &(k, j) in term.right.iter().filter(|(_, j)| *j < right.len()) {
                    let top = 64 * (index * side + k);
                    add(&mut sum, clipped(&right[j], top..top + 64), tuning);
                }
                sum
            };
            let mut product = vec![Block::ZERO; height];
            add_strips(&mut product, &left_sum, right_sum, tuning);
            meter.advance(share);
            for &(i, j) in &term.result {
                if let Some(panel) = targets.get_mut(j) {
                    add(&mut panel[band(i)], &product, tuning);
                }
            }
        });
    }
}

fn add<T: Copy + BitXorAssign>(sum: &mut [T], addend: &[T], tuning: Tuning) {
    vectorized!(
        tuning.isa,
        for (sum, &addend) in sum.iter_mut().zip(addend) {
            *sum ^= addend;
        }
    );
}
