//! Matrix products, by the same kernel as elimination: each word of A selects from 64 rows of B.

use super::Matrix;
use super::eliminate::{chunks, for_each_panel};
use super::kernel::{Tuning, add_selected};
use crate::simd::Block;

pub(super) fn multiply(a: &Matrix, b: &Matrix, tuning: Tuning) -> Matrix {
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
