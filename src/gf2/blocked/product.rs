//! Matrix products, by the same kernel as elimination: each word of A selects from 64 rows of B.
//!
//! Strassen's identity is not used: its smaller products build more tables, and it gains only about a tenth at 32768.

use super::kernel::{add_selected, padded};
use super::tasks::{chunks, effort, for_each};
use super::tuning::Tuning;
use crate::gf2::Matrix;
use crate::gf2::matrix;
use crate::runtime::memory;
use crate::runtime::watch::Meter;
use crate::simd::Block;

pub(in crate::gf2) fn multiply(a: &Matrix, b: &Matrix, tuning: Tuning) -> Matrix {
    let mut product = Matrix::blank(a.rows(), b.columns());
    let mut strips = vec![Vec::new(); a.columns().div_ceil(64)];
    memory::expect::<u64>(tuning.band_words.min(a.rows() * strips.len()));
    let meter = Meter::new("multiplying", effort(a.rows(), a.columns(), b.columns()));
    for band in chunks(0..a.rows(), (tuning.band_words / strips.len().max(1)).max(1)) {
        for_each(&mut strips, band.len(), tuning, |word, strip| {
            *strip = matrix::strip(&a.panels[word / Block::WORDS][band.clone()], word % Block::WORDS);
        });
        let mut targets: Vec<_> = product.panels.iter_mut().map(|panel| &mut panel[band.clone()]).collect();
        for_each(&mut targets, band.len(), tuning, |index, target| {
            for (strips, rows) in strips.chunks(Block::WORDS).zip(b.panels[index].chunks(Block::BITS)) {
                let sources: Vec<_> = rows.chunks(64).map(padded).collect();
                add_selected(target, strips.iter().map(Vec::as_slice).zip(&sources), tuning);
            }
            meter.advance(band.len() as f64 / (a.rows() * b.panels.len()) as f64);
        });
    }
    product
}
