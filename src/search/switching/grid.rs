//! A grid of presses whose lines can be flipped, and its weight for a choice of rows.

use crate::gf2::{Bits, parity, word_spans};
use crate::puzzle::Cell;
use crate::search::tuning::switching::MOST_DESCENT_PASSES;
use crate::simd::{Isa, vectorized};

/// How many lines may be flipped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::search) enum Parity {
    /// An even number, as under row-column.
    Even,
    /// Any number.
    Any,
}

pub(super) struct Grid {
    rows: Vec<Bits>,
    /// The same cells, a column after a column.
    by_columns: Bits,
    /// Cells that must stay unpressed, in order of column.
    holes: Vec<Cell>,
    is_odd: bool,
    /// In a true solution.
    pub allowed: Parity,
}

impl Grid {
    pub fn from_columns(by_columns: Bits, height: usize) -> Self {
        let (by_rows, width) = (by_columns.transposed(height), by_columns.len() / height);
        Self {
            rows: (0..height).map(|row| by_rows.slice(row * width..(row + 1) * width)).collect(),
            is_odd: by_columns.parity(),
            by_columns,
            holes: Vec::new(),
            allowed: Parity::Even,
        }
    }

    pub fn allowing(self, allowed: Parity) -> Self {
        Self { allowed, ..self }
    }

    pub fn with_holes(mut self, holes: impl Iterator<Item = Cell>) -> Self {
        self.holes = holes.collect();
        self.holes.sort_unstable_by_key(|hole| hole.column);
        self
    }

    /// Some of the rows, at least one, as a grid of their own.
    pub fn select(&self, rows: impl Iterator<Item = usize>) -> Self {
        let chosen: Vec<usize> = rows.collect();
        let moved =
            |hole: &Cell| Some(Cell { row: chosen.iter().position(|&row| row == hole.row)?, ..*hole });
        let (rows, holes): (Vec<Bits>, _) = (
            chosen.iter().map(|&row| self.rows[row].clone()).collect(),
            self.holes.iter().filter_map(moved).collect(),
        );
        let mut by_rows = Bits::default();
        rows.iter().for_each(|row| by_rows.append(row));
        Self {
            by_columns: by_rows.transposed(self.width()),
            rows,
            holes,
            is_odd: by_rows.parity(),
            allowed: self.allowed,
        }
    }

    #[inline]
    pub fn rows(&self) -> &[Bits] {
        &self.rows
    }

    #[inline]
    pub fn height(&self) -> usize {
        self.rows.len()
    }

    #[inline]
    pub fn width(&self) -> usize {
        self.rows[0].len()
    }

    /// Whether all true solutions have weights of one parity: lines are even, or odd and flipped in pairs.
    pub fn keeps_parity(&self) -> bool {
        self.allowed == Parity::Even || (self.height() | self.width()).is_multiple_of(2)
    }

    /// Whether it weighs an odd number.
    #[inline]
    pub fn is_odd(&self) -> bool {
        self.is_odd
    }

    /// The presses in each column once the given rows are flipped.
    pub fn column_weights(&self, flips: &Bits) -> Vec<u32> {
        let (height, mut weights) = (self.height(), vec![0; self.width()]);
        vectorized!(
            Isa::best(),
            for (column, weight) in weights.iter_mut().enumerate() {
                for ((offset, count), flips) in word_spans(height).zip(flips.words()) {
                    *weight +=
                        (self.by_columns.word_at(column * height + offset, count) ^ flips).count_ones();
                }
            }
        );
        weights
    }

    /// The least weight with these rows flipped.
    pub fn weight(&self, flips: &Bits, allowed: Parity) -> usize {
        self.best_weight(self.column_weights(flips).into_iter(), self.height(), flips.words(), allowed)
    }

    /// The same, given the weights of the columns in so many of the rows. If two holes want different
    /// things of a column, it is more than any grid weighs.
    #[inline(always)]
    pub fn best_weight(
        &self,
        weights: impl Iterator<Item = u32>,
        height: usize,
        flips: &[u64],
        allowed: Parity,
    ) -> usize {
        let mut odd = parity(flips.iter().fold(0, |sum, word| sum ^ word));
        if self.holes.is_empty() || allowed == Parity::Any {
            return free_weight(weights, height, odd, allowed);
        }
        let is_flipped = |hole: &Cell| flips[hole.row / 64] >> (hole.row % 64) & 1 == 1;
        if self
            .holes
            .windows(2)
            .any(|pair| pair[0].column == pair[1].column && is_flipped(&pair[0]) != is_flipped(&pair[1]))
        {
            return u32::MAX as usize / 2;
        }
        // A column with a hole follows that hole's row, and the others are free.
        let (mut holes, mut tied, mut free) = (
            self.holes.chunk_by(|a, b| a.column == b.column).peekable(),
            0,
            Vec::with_capacity(self.width()),
        );
        for (column, weight) in weights.enumerate() {
            match holes.next_if(|holes| holes[0].column == column).map(|holes| is_flipped(&holes[0])) {
                Some(true) => (tied, odd) = (tied + height - weight as usize, !odd),
                Some(false) => tied += weight as usize,
                None => free.push(weight),
            }
        }
        tied + free_weight(free.into_iter(), height, odd, allowed)
    }

    /// Makes the rows that have holes in one column agree.
    pub fn reconciled(&self, mut flips: Bits) -> Bits {
        let disagree = |flips: &Bits| {
            self.holes.windows(2).find(|pair| {
                pair[0].column == pair[1].column && flips.get(pair[0].row) != flips.get(pair[1].row)
            })
        };
        while let Some(pair) = disagree(&flips) {
            pair.iter().for_each(|hole| flips.set(hole.row, false));
        }
        flips
    }

    /// The columns that are lighter flipped.
    pub fn heavy_columns(&self, weights: &[u32]) -> Bits {
        columns_where(weights, |weight| 2 * weight > self.height() as u32)
    }

    /// The flips that make each row most like the first. With few presses this is nearly the answer.
    pub fn aligned(&self) -> Bits {
        self.closest_to(&self.rows[0])
    }

    fn closest_to(&self, pattern: &Bits) -> Bits {
        let mut flips = Bits::zeros(self.height());
        vectorized!(
            Isa::best(),
            for (index, row) in self.rows.iter().enumerate() {
                flips.flip_if(index, 2 * row.distance(pattern) > self.width());
            }
        );
        flips
    }

    /// Chooses the best columns for the rows and the best rows for the columns, in turn.
    pub fn descend(&self, mut flips: Bits) -> Bits {
        for _ in 0..MOST_DESCENT_PASSES {
            let next = self.closest_to(&self.heavy_columns(&self.column_weights(&flips)));
            if std::mem::replace(&mut flips, next) == flips {
                break;
            }
        }
        flips
    }

    /// The choice of rows that a solution makes, if it is one. Its columns need not be the best.
    pub fn flips_that_give(&self, solution: &Bits) -> Option<Bits> {
        let differs = |(row, cells): (usize, &Bits)| cells.get(0) != solution.get(row * self.width());
        let flips: Bits = self.rows.iter().enumerate().map(differs).collect();
        let columns: Bits = (0..self.width())
            .map(|column| (self.rows[0].get(column) != solution.get(column)) != flips.get(0))
            .collect();
        let is_allowed = self.allowed == Parity::Any || flips.parity() == columns.parity();
        let is_clear = self.holes.iter().all(|hole| flips.get(hole.row) == columns.get(hole.column));
        (is_allowed && is_clear && self.flipped(&flips, &columns) == *solution).then_some(flips)
    }

    /// The grid, row by row, with these rows and the best allowed columns flipped.
    pub fn solution(&self, flips: &Bits) -> Bits {
        let weights = self.column_weights(flips);
        let mut columns = self.heavy_columns(&weights);
        self.holes.iter().for_each(|hole| columns.set(hole.column, flips.get(hole.row)));
        if self.allowed == Parity::Even && columns.parity() != flips.parity() {
            let free =
                (0..self.width()).filter(|&column| self.holes.iter().all(|hole| hole.column != column));
            let nearest_half =
                free.min_by_key(|&column| (2 * weights[column]).abs_diff(self.height() as u32));
            columns.flip(nearest_half.unwrap_or_default());
        }
        self.flipped(flips, &columns)
    }

    fn flipped(&self, flips: &Bits, columns: &Bits) -> Bits {
        let mut solution = Bits::default();
        for (row, flipped) in self.rows.iter().zip(flips.iter()) {
            let start = solution.len();
            solution.append(row);
            solution.xor_range(start, columns, 0..self.width());
            if flipped {
                solution.flip_range(start..solution.len());
            }
        }
        solution
    }
}

/// The least weight over choices of columns, given their weights and the parity of the flipped rows.
#[inline(always)]
fn free_weight(weights: impl Iterator<Item = u32>, height: usize, odd_rows: bool, allowed: Parity) -> usize {
    let height = height as u32;
    let (mut total, mut heavy, mut cheapest_repair) = (0, u32::from(odd_rows), height);
    for weight in weights {
        total += weight.min(height - weight);
        heavy += u32::from(2 * weight > height);
        cheapest_repair = cheapest_repair.min(height.abs_diff(2 * weight));
    }
    (total + if allowed == Parity::Even && heavy % 2 == 1 { cheapest_repair } else { 0 }) as usize
}

#[inline(always)]
pub(super) fn columns_where(weights: &[u32], holds: impl Fn(u32) -> bool) -> Bits {
    Bits::from_words(weights.len(), |index| {
        let columns = weights[64 * index..].iter().take(64).enumerate();
        columns.fold(0, |word, (bit, &weight)| word | u64::from(holds(weight)) << bit)
    })
}
