//! Blocked Gaussian elimination to row echelon form.
//!
//! Each strip of 64 columns becomes one [`Step`]: move its pivot rows up, then add to every row
//! from there down a combination of them. That clears the strip below the pivots and makes the
//! pivot rows an identity on the pivot columns. The eight steps of a panel form a [`Stage`], found
//! by looking at that panel alone. Row operations treat all columns alike, so replaying the stage
//! on the other panels, in any order and on any thread, is exactly elimination of the whole
//! matrix; replaying it on a right-hand side later solves a system.

use std::ops::Range;

use rayon::prelude::*;

use super::kernel::{Sources, Tuning, add_selected};
use super::matrix::Panel;
use super::pivots::{self, WordMap};
use super::{Bits, Matrix, low_bits, parity, set_bits};
use crate::simd::{Block, vectorized};

#[derive(Clone, Debug)]
pub(super) struct Step {
    /// The rows that hold this strip's pivots.
    pub rows: Range<usize>,
    /// The pivot columns within the strip, as a mask.
    pub columns: u64,
    /// For each row from the first pivot row down, the pivot rows that are added to it.
    /// Rows past the end need nothing.
    multipliers: Vec<u64>,
}

impl Step {
    fn sources(&self, panel: &[Block]) -> Sources {
        let mut sources = [Block::ZERO; 64];
        sources[..self.rows.len()].copy_from_slice(&panel[self.rows.clone()]);
        sources
    }

    /// Updates those of the panel's rows that lie in `chunk`.
    fn update(&self, panel: &mut [Block], chunk: Range<usize>, sources: &Sources, tuning: Tuning) {
        let top = self.rows.start;
        let (start, end) = (chunk.start.max(top), chunk.end.min(top + self.multipliers.len()));
        if start < end {
            add_selected(&mut panel[start..end], &self.multipliers[start - top..end - top], sources, tuning);
        }
    }
}

/// The row operations that eliminate one panel: all the swaps, then each step.
#[derive(Clone, Debug)]
pub(super) struct Stage {
    /// The rows that the stage can change.
    rows: Range<usize>,
    swaps: Vec<(usize, usize)>,
    /// One for each word of the panel that lies inside the matrix.
    pub steps: Vec<Step>,
}

impl Stage {
    /// Eliminates the first `words` words of the panel's rows from `top` down.
    fn find(panel: &mut [Block], words: usize, top: usize, tuning: Tuning) -> Self {
        let end = top + panel[top..].iter().rposition(|block| !block.is_zero()).map_or(0, |last| last + 1);
        let mut stage = Self { rows: top..end, swaps: Vec::new(), steps: Vec::with_capacity(words) };
        for word in 0..words {
            let step = vectorized!(tuning.isa, stage.next_step(&mut panel[..end], word));
            step.update(panel, top..end, &step.sources(panel), tuning);
            stage.steps.push(step);
        }
        stage
    }

    #[inline(always)]
    fn next_step(&mut self, panel: &mut [Block], word: usize) -> Step {
        let top = self.rows.start + self.rank();
        let mut multipliers: Vec<u64> = panel[top..].iter().map(|block| block.0[word]).collect();
        let found = pivots::find(&multipliers);
        if found.columns == 0 {
            return Step { rows: top..top, columns: 0, multipliers: Vec::new() };
        }
        for (place, &row) in found.rows.iter().enumerate().filter(|(place, row)| place != *row) {
            multipliers.swap(place, row);
            self.swap(panel, top + place, top + row);
        }
        let clearing = WordMap::new(&found.recipes);
        for word in &mut multipliers[found.rows.len()..] {
            *word = clearing.apply(*word);
        }
        // A pivot row gives up its own content for its basis vector.
        for (place, column) in set_bits(found.columns).enumerate() {
            multipliers[place] = found.recipes[column] ^ 1 << place;
        }
        Step { rows: top..top + found.rows.len(), columns: found.columns, multipliers }
    }

    /// Earlier steps' multipliers move with their rows, so that a replay can swap first.
    fn swap(&mut self, panel: &mut [Block], a: usize, b: usize) {
        panel.swap(a, b);
        self.swaps.push((a, b));
        for step in self.steps.iter_mut().filter(|step| step.columns != 0) {
            step.multipliers.swap(a - step.rows.start, b - step.rows.start);
        }
    }

    pub fn rank(&self) -> usize {
        self.steps.last().map_or(0, |step| step.rows.end - self.rows.start)
    }

    pub fn replay(&self, panel: &mut [Block], tuning: Tuning) {
        self.swaps.iter().for_each(|&(a, b)| panel.swap(a, b));
        let pivot_rows = &panel[self.rows.start..][..self.rank()];
        if pivot_rows.iter().all(Block::is_zero) {
            return;
        }
        let mut sources = Vec::with_capacity(self.steps.len());
        for chunk in chunks(self.rows.clone(), tuning.chunk_rows) {
            for (index, step) in self.steps.iter().enumerate() {
                if index == sources.len() {
                    sources.push(step.sources(panel));
                }
                step.update(panel, chunk.clone(), &sources[index], tuning);
            }
        }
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

/// Cuts a range into near-equal chunks, each at least `size` long unless the whole is shorter.
pub(super) fn chunks(range: Range<usize>, size: usize) -> impl Iterator<Item = Range<usize>> {
    let count = (range.len() / size).max(1);
    let (length, end) = (range.len().div_ceil(count), range.end);
    (0..count).map(move |index| range.start + index * length).map(move |start| start..end.min(start + length))
}

/// Runs `update` on each panel, on several threads if `rows` of each are enough work.
pub(super) fn for_each_panel(
    panels: &mut [Panel],
    rows: usize,
    tuning: Tuning,
    update: impl Fn(usize, &mut Panel) + Sync,
) {
    if panels.len() > 1 && panels.len() * rows >= tuning.parallel_blocks {
        panels.par_iter_mut().with_max_len(1).enumerate().for_each(|(index, panel)| update(index, panel));
    } else {
        panels.iter_mut().enumerate().for_each(|(index, panel)| update(index, panel));
    }
}

/// Eliminates a matrix, handing over each stage, left to right, with its finished panel.
pub(super) fn eliminate(matrix: Matrix, tuning: Tuning, mut finished: impl FnMut(Stage, Panel)) {
    let words = matrix.columns().div_ceil(64);
    let find = |panel: &mut Panel, index: usize, top: usize| {
        Stage::find(panel, (words - index * Block::WORDS).min(Block::WORDS), top, tuning)
    };
    let mut panels = matrix.panels;
    let mut upcoming = panels.first_mut().map(|first| find(first, 0, 0));
    let mut index = 0;
    while let Some(stage) = upcoming.take() {
        if let Some((next, rest)) = panels[index + 1..].split_first_mut() {
            // Finding a stage is serial, so it overlaps with the replay of the one before.
            let (rows, share) = (stage.rows.len(), rest.len() * stage.rows.len() >= tuning.parallel_blocks);
            let mut look_ahead = || {
                stage.replay(next, tuning);
                find(next, index + 1, stage.rows.start + stage.rank())
            };
            let mut replay = || for_each_panel(rest, rows, tuning, |_, panel| stage.replay(panel, tuning));
            upcoming =
                Some(if share { rayon::join(look_ahead, replay).0 } else { (look_ahead(), replay()).0 });
        }
        finished(stage, std::mem::take(&mut panels[index]));
        index += 1;
    }
}
