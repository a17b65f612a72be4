//! Matrix products: Four Russians panels, under Strassen-Winograd for the largest.
//!
//! Winograd's form multiplies 2x2 block matrices with seven products in place of eight. Quadrants
//! are cut at panel boundaries and padded with zeros, so any shape works.

use std::ops::Range;

use super::Matrix;
use super::eliminate::{chunks, for_each_panel};
use super::kernel::{Tuning, add_selected};
use crate::simd::Block;

pub(super) fn multiply(a: &Matrix, b: &Matrix, tuning: Tuning) -> Matrix {
    if a.rows().min(a.columns()).min(b.columns()) >= tuning.strassen_side {
        strassen_winograd(a, b, tuning)
    } else {
        four_russians(a, b, tuning)
    }
}

fn four_russians(a: &Matrix, b: &Matrix, tuning: Tuning) -> Matrix {
    let strips: Vec<Vec<u64>> = (0..a.columns().div_ceil(64))
        .map(|word| (0..a.rows()).map(|row| a.word(row, word)).collect())
        .collect();
    let mut panels = vec![Vec::new(); b.panels.len()];
    for_each_panel(&mut panels, a.rows(), tuning, |index, panel| {
        panel.resize(a.rows(), Block::ZERO);
        for chunk in chunks(0..a.rows(), tuning.chunk_rows) {
            for (multipliers, rows) in strips.iter().zip(b.panels[index].chunks(64)) {
                let mut sources = [Block::ZERO; 64];
                sources[..rows.len()].copy_from_slice(rows);
                add_selected(&mut panel[chunk.clone()], &multipliers[chunk.clone()], &sources, tuning);
            }
        }
    });
    Matrix::from_panels(a.rows(), b.columns(), panels)
}

fn strassen_winograd(a: &Matrix, b: &Matrix, tuning: Tuning) -> Matrix {
    let half = |columns: usize| columns.div_ceil(2).next_multiple_of(Block::BITS);
    let (height, depth, width) = (a.rows().div_ceil(2), half(a.columns()), half(b.columns()));
    let [a11, a12, a21, a22] = quadrants(a, height, depth);
    let [b11, b12, b21, b22] = quadrants(b, depth, width);
    let times = |a: Matrix, b: Matrix| multiply(&a, &b, tuning);

    let (s1, t1) = (plus(a21.clone(), &a22), plus(b12.clone(), &b11));
    let (s2, t2) = (plus(s1.clone(), &a11), plus(t1.clone(), &b22));
    let p7 = times(plus(a21, &a11), plus(b12, &b22));
    let p1 = times(a11, b11);
    let c11 = plus(multiply(&a12, &b21, tuning), &p1);
    let shared = plus(multiply(&s2, &t2, tuning), &p1);
    let p5 = times(s1, t1);
    let c12 = plus(plus(times(plus(s2, &a12), b22), &shared), &p5);
    let lower = plus(shared, &p7);
    let c21 = plus(times(a22, plus(t2, &b21)), &lower);
    let c22 = plus(lower, &p5);

    let upper_panels = c11.panels.into_iter().chain(c12.panels);
    let lower_panels = c21.panels.into_iter().chain(c22.panels);
    let panels = upper_panels.zip(lower_panels).take(b.panels.len()).map(|(mut upper, lower)| {
        upper.extend_from_slice(&lower[..a.rows() - height]);
        upper
    });
    Matrix::from_panels(a.rows(), b.columns(), panels.collect())
}

/// The four `height` x `width` blocks in reading order, with zeros where they overhang.
fn quadrants(matrix: &Matrix, height: usize, width: usize) -> [Matrix; 4] {
    let count = width / Block::BITS;
    let cut = |index: usize, rows: Range<usize>| {
        let source =
            matrix.panels.get(index).map_or(&[][..], |panel| &panel[rows.start..rows.end.min(panel.len())]);
        let mut panel = source.to_vec();
        panel.resize(height, Block::ZERO);
        panel
    };
    [(0, 0), (0, count), (height, 0), (height, count)].map(|(top, left)| {
        let panels = (left..left + count).map(|index| cut(index, top..top + height)).collect();
        Matrix::from_panels(height, width, panels)
    })
}

fn plus(mut sum: Matrix, term: &Matrix) -> Matrix {
    for (sum, term) in sum.panels.iter_mut().zip(&term.panels) {
        sum.iter_mut().zip(term).for_each(|(sum, term)| *sum ^= *term);
    }
    sum
}
