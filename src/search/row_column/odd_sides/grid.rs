//! A grid of presses whose lines can be flipped, and its weight for a choice of rows.

use crate::gf2::{Bits, word_spans};
use crate::simd::{Isa, vectorized};

/// Descent stops after this many passes, which bounds its time on a huge board.
const MAX_DESCENT_PASSES: usize = 12;

/// How many lines may be flipped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Parity {
    /// An even number, as in a true solution.
    Even,
    /// Any number: the relaxed problem, which gives the bounds.
    Any,
}

pub(super) struct Grid {
    rows: Vec<Bits>,
    /// The same cells, a column after a column.
    by_columns: Bits,
}

impl Grid {
    pub fn from_columns(by_columns: Bits, height: usize) -> Self {
        let (by_rows, width) = (by_columns.transposed(height), by_columns.len() / height);
        Self {
            rows: (0..height).map(|row| by_rows.slice(row * width..(row + 1) * width)).collect(),
            by_columns,
        }
    }

    /// Some of the rows, at least one, as a grid of their own.
    pub fn select(&self, rows: impl Iterator<Item = usize>) -> Self {
        let rows: Vec<Bits> = rows.map(|row| self.rows[row].clone()).collect();
        let mut by_rows = Bits::default();
        rows.iter().for_each(|row| by_rows.append(row));
        Self { by_columns: by_rows.transposed(self.width()), rows }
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
        best_weight(self.column_weights(flips).into_iter(), self.height(), flips.parity(), allowed)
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
        for _ in 0..MAX_DESCENT_PASSES {
            let next = self.closest_to(&self.heavy_columns(&self.column_weights(&flips)));
            if std::mem::replace(&mut flips, next) == flips {
                break;
            }
        }
        flips
    }

    /// The grid, row by row, with these rows and the best allowed columns flipped.
    pub fn solution(&self, flips: &Bits) -> Bits {
        let weights = self.column_weights(flips);
        let mut columns = self.heavy_columns(&weights);
        if columns.parity() != flips.parity() {
            let nearest_half =
                (0..self.width()).min_by_key(|&column| (2 * weights[column]).abs_diff(self.height() as u32));
            columns.flip(nearest_half.unwrap_or_default());
        }
        let mut solution = Bits::default();
        for (row, flipped) in self.rows.iter().zip(flips.iter()) {
            let start = solution.len();
            solution.append(row);
            solution.xor_range(start, &columns, 0..self.width());
            if flipped {
                solution.flip_range(start..solution.len());
            }
        }
        solution
    }
}

/// The least weight over choices of columns, given their weights and the parity of the flipped rows.
#[inline(always)]
pub(super) fn best_weight(
    weights: impl Iterator<Item = u32>,
    height: usize,
    odd_rows: bool,
    allowed: Parity,
) -> usize {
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
