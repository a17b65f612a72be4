//! Tabu search over the rows, with the columns always at their best. It proves nothing.
//!
//! Each step flips the row that helps most or hurts least, and then may not flip it back for a
//! while, which carries the search out of local minima. Two population counts a word price a flip,
//! including the columns that would change sides because of it.

use std::sync::Arc;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::grid::{Grid, Parity, columns_where};
use crate::gf2::Bits;
use crate::search::algorithm::Algorithm;
use crate::search::effort::{Budget, Effort};
use crate::search::engine::{Improver, Incumbent, Monitor};
use crate::search::tuning::tabu::STEPS_PER_ROW_BEFORE_RESTART;
use crate::simd::{Isa, vectorized};

/// Half a millisecond between polls.
const POLL_EFFORT: usize = 500_000;

pub(super) struct Tabu {
    allowed: Parity,
    flips: Bits,
    column_weights: Vec<u32>,
    /// The step from which each row may flip again.
    free_from: Vec<usize>,
    steps: usize,
    /// The least weight since the last fresh start, and the step that reached it.
    record: (usize, usize),
    best: (usize, Bits),
    budget: Budget,
    rng: Xoshiro256PlusPlus,
}

impl Tabu {
    pub fn new(grid: &Grid, flips: Bits, allowed: Parity, seed: u64) -> Self {
        let column_weights = grid.column_weights(&flips);
        let weight = grid.best_weight(column_weights.iter().copied(), grid.height(), flips.words(), allowed);
        Self {
            allowed,
            best: (weight, flips.clone()),
            flips,
            column_weights,
            free_from: vec![0; grid.height()],
            steps: 0,
            record: (weight, 0),
            budget: Budget::default(),
            rng: Xoshiro256PlusPlus::seed_from_u64(seed),
        }
    }

    /// The least weight seen, and its flips.
    pub fn best(&self) -> (usize, &Bits) {
        (self.best.0, &self.best.1)
    }

    pub fn walk(&mut self, grid: &Grid, effort: Effort, proceed: &dyn Fn() -> bool) {
        // A step updates every column and prices every row, a word at a time.
        let cost = 100 + 2 * grid.width() + grid.height() * (3 + grid.width() / 64);
        self.budget.earn(effort);
        while self.budget.pay(cost as Effort)
            && (!self.steps.is_multiple_of(POLL_EFFORT / cost + 1) || proceed())
        {
            vectorized!(Isa::best(), self.step(grid));
            if self.steps - self.record.1 > STEPS_PER_ROW_BEFORE_RESTART * grid.height() {
                self.flips = grid.descend(Bits::random(grid.height(), &mut self.rng));
                self.column_weights = grid.column_weights(&self.flips);
                self.record = (usize::MAX, self.steps);
            }
        }
    }

    #[inline(always)]
    fn step(&mut self, grid: &Grid) {
        let (height, row) = (grid.height(), self.best_row(grid));
        // Each column loses a press where the row had one, and gains one elsewhere.
        let turned = u64::from(self.flips.get(row)).wrapping_neg();
        for (weights, word) in self.column_weights.chunks_mut(64).zip(grid.rows()[row].words()) {
            for (bit, weight) in weights.iter_mut().enumerate() {
                *weight = *weight + 1 - 2 * ((word ^ turned) >> bit & 1) as u32;
            }
        }
        self.flips.flip(row);
        self.steps += 1;
        // The ban lasts a random while, longer on a larger grid, so that the walk does not cycle.
        self.free_from[row] = self.steps + 1 + height / 32 + self.rng.random_range(0..=(height / 4).min(12));

        let weight =
            grid.best_weight(self.column_weights.iter().copied(), height, self.flips.words(), self.allowed);
        if weight < self.record.0 {
            self.record = (weight, self.steps);
        }
        if weight < self.best.0 {
            self.best = (weight, self.flips.clone());
        }
    }

    /// With every column on its lighter side, flipping a row saves its presses, except in columns at
    /// exactly half, and costs its other cells, except in columns within one of half.
    #[inline(always)]
    fn best_row(&mut self, grid: &Grid) -> usize {
        let height = grid.height() as u32;
        let heavy = columns_where(&self.column_weights, |weight| 2 * weight > height);
        let saving = columns_where(&self.column_weights, |weight| 2 * weight != height);
        let costing = columns_where(&self.column_weights, |weight| height.abs_diff(2 * weight) > 1);
        // Ties go to the first row after a random one.
        let shift = self.rng.random_range(0..grid.height());
        let mut best = (0, 0, shift);
        for (index, row) in grid.rows().iter().enumerate() {
            let turned = u64::from(self.flips.get(index)).wrapping_neg();
            let mut gain = 1;
            for (((word, heavy), saving), costing) in
                row.words().iter().zip(heavy.words()).zip(saving.words()).zip(costing.words())
            {
                let pressed = word ^ heavy ^ turned;
                gain += (pressed & saving).count_ones() + (pressed & costing).count_ones();
            }
            let allowed = u32::from(self.free_from[index] <= self.steps);
            best = best.max((gain * allowed, shift.wrapping_sub(index), index));
        }
        best.2
    }
}

impl Improver for (Arc<Grid>, Tabu) {
    fn algorithm(&self) -> Algorithm {
        Algorithm::Tabu
    }

    fn advance(&mut self, _: &Incumbent, effort: Effort, monitor: &Monitor) {
        self.1.walk(&self.0, effort, &|| monitor.proceed());
    }

    fn report(&self, best: &mut Incumbent) {
        let (weight, flips) = self.1.best();
        best.offer(weight, |_| flips.clone());
    }
}
