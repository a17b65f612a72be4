//! Blocked Gaussian elimination to row echelon form: the order in which stages are found and replayed.
//!
//! Each panel's [`Stage`] is found, and replayed on every panel to its right. So a panel has been through all
//! the earlier stages when its own is found.

use std::mem::take;

use super::stage::Stage;
use super::tasks::{effort, for_each};
use super::tuning::Tuning;
use crate::gf2::Matrix;
use crate::gf2::matrix::Panel;
use crate::runtime::memory;
use crate::runtime::threads;
use crate::runtime::watch::Meter;
use crate::simd::Block;

/// Eliminates a matrix, handing over each stage, left to right, with its panel, which is finished
/// down to the last pivot.
pub(in crate::gf2) fn eliminate(mut matrix: Matrix, tuning: Tuning, mut finished: impl FnMut(Stage, Panel)) {
    let (rows, mut words) = (matrix.rows(), matrix.columns().div_ceil(64));
    // A stage is as large as a panel.
    memory::expect::<Block>(4 * rows);
    let whole = effort_left(rows, words);
    let (meter, mut panels) = (Meter::new("eliminating", whole), &mut matrix.panels[..]);
    let mut upcoming = panels.first_mut().map(|first| Stage::find(first, words, 0, tuning));
    while let Some((stage, panel)) = upcoming.take().zip(panels.split_off_first_mut()) {
        let before = effort_left(rows - stage.rows.start, words);
        words -= stage.steps.len();
        meter.advance((before - effort_left(rows - stage.bottom(), words)) / whole);
        if let Some((next, rest)) = panels.split_first_mut() {
            // Finding a stage is serial, so it overlaps with the replay of the one before.
            let share = rest.len() * stage.rows.len() >= tuning.parallel_blocks && threads::available() > 1;
            let mut look_ahead = || {
                stage.replay(next, tuning);
                Stage::find(next, words, stage.bottom(), tuning)
            };
            let mut replay =
                || for_each(rest, stage.rows.len(), tuning, |_, panel| stage.replay(panel, tuning));
            upcoming =
                Some(if share { rayon::join(look_ahead, replay).0 } else { (look_ahead(), replay()).0 });
        }
        finished(stage, take(panel));
    }
}

fn effort_left(rows: usize, words: usize) -> f64 {
    effort(rows, rows.min(64 * words), 64 * words) / 3.0
}
