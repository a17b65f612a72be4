//! Blocked Gaussian elimination to row echelon form: the order in which stages are found and replayed.
//!
//! A sweep finds each panel's [`Stage`] and replays it on every panel to its right. A matrix large
//! enough for Strassen's identity is split first: its front panels are eliminated by themselves, and
//! their stages reach the others together, as one product. Either way each panel has been through
//! all the earlier stages when its own is found, so the results are the same.

use std::mem::take;

use super::stage::Stage;
use super::strassen;
use super::tasks::{effort, for_each};
use super::tuning::Tuning;
use crate::gf2::Matrix;
use crate::gf2::matrix::Panel;
use crate::memory;
use crate::simd::Block;
use crate::threads;
use crate::watch::Meter;

/// Eliminates a matrix, handing over each stage, left to right, with its panel, which is finished
/// down to the last pivot.
pub(in crate::gf2) fn eliminate(matrix: Matrix, tuning: Tuning, finished: impl FnMut(&Stage, Panel)) {
    let (rows, words) = (matrix.rows(), matrix.columns().div_ceil(64));
    let mut panels = matrix.panels;
    // Each stage is as large as a panel, and a split holds a quarter of them, with their sources, twice over.
    let stages = if front_panels(rows, panels.len(), tuning).is_some() { panels.len() } else { 0 };
    memory::expect::<Block>(rows * (stages + 4));
    let whole = effort_left(rows, words);
    let meter = Meter::new("eliminating", whole);
    Elimination { rows, top: 0, words, tuning, finished, meter, whole }.split(&mut panels, &mut |_| {});
}

fn effort_left(rows: usize, words: usize) -> f64 {
    effort(rows, rows.min(64 * words), 64 * words) / 3.0
}

/// How many panels to split off, if the product that follows would gain by it.
pub(in crate::gf2) fn front_panels(rows: usize, panels: usize, tuning: Tuning) -> Option<usize> {
    // From a half to a sixth, the speed is the same; a small front holds less in memory.
    let front = panels.div_ceil(4);
    let (depth, columns) = (front * Block::BITS, (panels - front) * Block::BITS);
    // A split costs memory, so it waits for twice the rows at which Strassen's identity starts to gain.
    let spare_rows = rows.saturating_sub(depth) / 2;
    (strassen::levels(spare_rows, depth, columns, tuning) > 0).then_some(front)
}

struct Elimination<F> {
    rows: usize,
    /// The first row without a pivot.
    top: usize,
    /// The words of a row that are still to be eliminated.
    words: usize,
    tuning: Tuning,
    finished: F,
    meter: Meter,
    /// The effort of it all.
    whole: f64,
}

impl<F: FnMut(&Stage, Panel)> Elimination<F> {
    /// Eliminates the next panels, and gives their stages to `keep`.
    fn split(&mut self, mut panels: &mut [Panel], keep: &mut dyn FnMut(Stage)) {
        while let Some(count) = front_panels(self.rows - self.top, panels.len(), self.tuning) {
            let (front, rest) = panels.split_at_mut(count);
            let mut stages = Stage::empty(self.top..self.top);
            self.split(front, &mut |stage| stages.append(stage));
            stages.replay_as_product(rest, self.tuning);
            keep(stages);
            panels = rest;
        }
        self.sweep(panels, keep);
    }

    fn sweep(&mut self, mut panels: &mut [Panel], keep: &mut dyn FnMut(Stage)) {
        let tuning = self.tuning;
        let mut upcoming = panels.first_mut().map(|first| Stage::find(first, self.words, self.top, tuning));
        while let Some((stage, panel)) = upcoming.take().zip(panels.split_off_first_mut()) {
            let before = effort_left(self.rows - self.top, self.words);
            (self.top, self.words) = (stage.bottom(), self.words - stage.steps.len());
            self.meter.advance((before - effort_left(self.rows - self.top, self.words)) / self.whole);
            (self.finished)(&stage, take(panel));
            if let Some((next, rest)) = panels.split_first_mut() {
                // Finding a stage is serial, so it overlaps with the replay of the one before.
                let rows = stage.rows.len();
                let share = rest.len() * rows >= tuning.parallel_blocks && threads::available() > 1;
                let mut look_ahead = || {
                    stage.replay(next, tuning);
                    Stage::find(next, self.words, self.top, tuning)
                };
                let mut replay = || for_each(rest, rows, tuning, |_, panel| stage.replay(panel, tuning));
                upcoming =
                    Some(if share { rayon::join(look_ahead, replay).0 } else { (look_ahead(), replay()).0 });
            }
            keep(stage);
        }
    }
}
