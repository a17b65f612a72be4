//! The row operations that eliminate a panel: finding them, and doing them again elsewhere.
//!
//! Each strip of 64 columns becomes one [`Step`]: move its pivot rows up, then add to every row
//! from there down a combination of them. That clears the strip below the pivots and makes the
//! pivot rows an identity on the pivot columns. The eight steps of a panel form a [`Stage`], found
//! by looking at that panel alone. Row operations treat all columns alike, so replaying the stage
//! on the other panels, in any order and on any thread, is exactly elimination of the whole
//! matrix; replaying it on a right-hand side later solves a system.

use std::ops::Range;

use super::kernel::{Sources, add_selected, padded};
use super::pivots::{self, WordMap};
use super::tuning::Tuning;
use crate::gf2::matrix::strip;
use crate::gf2::{Bits, low_bits, parity, set_bits};
use crate::simd::{Block, vectorized};

#[derive(Clone, Debug)]
pub(in crate::gf2) struct Step {
    /// The rows that hold this strip's pivots.
    pub rows: Range<usize>,
    /// The pivot columns within the strip, as a mask.
    pub columns: u64,
    /// For each row from the first pivot row down, the pivot rows that are added to it.
    /// A strip with no pivots has none.
    multipliers: Vec<u64>,
}

impl Step {
    /// Updates the rows from the first pivot row to `end`, and returns the sources for those after them.
    fn update(&self, panel: &mut [Block], end: usize, tuning: Tuning) -> Sources {
        let sources = padded(&panel[self.rows.clone()]);
        add_selected(&mut panel[self.rows.start..end], [(&self.multipliers[..], &sources)], tuning);
        sources
    }
}

/// The row operations that eliminate one panel: all the swaps, then each step.
#[derive(Clone, Debug)]
pub(in crate::gf2) struct Stage {
    /// The rows that the stage can change.
    pub rows: Range<usize>,
    swaps: Vec<(usize, usize)>,
    /// One for each word of the panel that lies inside the matrix.
    pub steps: Vec<Step>,
}

impl Stage {
    /// Eliminates the panel's rows from `top` down, in at most `words` words.
    /// The rows below the pivots would all end as zero, so the last step leaves them unfinished.
    pub fn find(panel: &mut [Block], words: usize, top: usize, tuning: Tuning) -> Self {
        let end = top + panel[top..].iter().rposition(|block| !block.is_zero()).map_or(0, |last| last + 1);
        let mut stage = Self { rows: top..end, swaps: Vec::new(), steps: Vec::new() };
        let words = words.min(Block::WORDS);
        for word in 0..words {
            let step = vectorized!(tuning.isa, stage.next_step(&mut panel[..end], word));
            let reach = if word + 1 == words { step.rows.end } else { end };
            step.update(panel, reach, tuning);
            stage.steps.push(step);
        }
        stage
    }

    #[inline(always)]
    fn next_step(&mut self, panel: &mut [Block], word: usize) -> Step {
        let top = self.bottom();
        let mut multipliers = strip(&panel[top..], word);
        let found = pivots::find(&multipliers);
        if found.columns == 0 {
            return Step { rows: top..top, columns: 0, multipliers: Vec::new() };
        }
        for (place, &row) in found.rows.iter().enumerate().filter(|(place, row)| place != *row) {
            multipliers.swap(place, row);
            panel.swap(top + place, top + row);
            self.record_swap(top + place, top + row);
        }
        let mut clearing = WordMap::ZERO;
        clearing.define(&found.combinations);
        clearing.apply_to_all(&mut multipliers[found.rows.len()..]);
        // A pivot row gives up its own content for its basis vector.
        for (place, column) in set_bits(found.columns).enumerate() {
            multipliers[place] = found.combinations[column] ^ 1 << place;
        }
        Step { rows: top..top + found.rows.len(), columns: found.columns, multipliers }
    }

    /// Earlier steps' multipliers move with their rows, so that a replay can swap first.
    fn record_swap(&mut self, upper: usize, lower: usize) {
        self.swaps.push((upper, lower));
        for step in self.steps.iter_mut().filter(|step| step.columns != 0) {
            step.multipliers.swap(upper - step.rows.start, lower - step.rows.start);
        }
    }

    pub fn rank(&self) -> usize {
        self.bottom() - self.rows.start
    }

    /// The first row below the pivots.
    pub fn bottom(&self) -> usize {
        self.steps.last().map_or(self.rows.start, |step| step.rows.end)
    }

    /// Does the same operations on another panel.
    pub fn replay(&self, panel: &mut [Block], tuning: Tuning) {
        self.swaps.iter().for_each(|&(a, b)| panel.swap(a, b));
        if panel[self.rows.start..self.bottom()].iter().all(Block::is_zero) {
            return;
        }
        // A step's sources depend on the steps before it only through the pivot rows, so the rest can wait.
        let far = (self.bottom() + tuning.near_rows).min(self.rows.end);
        let steps = self.steps.iter().filter(|step| step.columns != 0);
        let sources: Vec<_> = steps.clone().map(|step| step.update(panel, far, tuning)).collect();
        let multipliers = steps.map(|step| &step.multipliers[far - step.rows.start..]);
        add_selected(&mut panel[far..self.rows.end], multipliers.zip(&sources), tuning);
    }

    pub fn replay_on_vector(&self, vector: &mut Bits) {
        self.swaps.iter().for_each(|&(a, b)| vector.swap(a, b));
        for step in self.steps.iter().filter(|step| step.columns != 0) {
            let sources = vector.word_at(step.rows.start, step.rows.len());
            for (row, multiplier) in (step.rows.start..).zip(&step.multipliers) {
                vector.flip_if(row, parity(multiplier & sources));
            }
        }
    }

    /// The transpose of a replay: turns a choice of rows after the stage into the same sum of rows before it.
    pub fn trace_back(&self, choice: &mut Bits) {
        for step in self.steps.iter().rev().filter(|step| step.columns != 0) {
            let chosen = (step.rows.start..).zip(&step.multipliers).filter(|(row, _)| choice.get(*row));
            let sources = chosen.fold(0, |sum, (_, multiplier)| sum ^ multiplier);
            choice.xor_word_at(step.rows.start, sources & low_bits(step.rows.len()));
        }
        self.swaps.iter().rev().for_each(|&(a, b)| choice.swap(a, b));
    }
}
