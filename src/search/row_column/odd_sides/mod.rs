//! Row-column with both sides odd: the Gale-Berlekamp switching game, with a parity constraint.
//!
//! The null space is every even set of lines, so the solutions are one grid of presses with an even
//! number of its lines flipped. Once the rows are chosen, each column is best flipped to its lighter
//! side, and if that makes the number of flips odd, the column nearest to half goes back. So only the
//! rows of the short side are searched.
//!
//! Ignoring the parity can only lighten a grid. That relaxed problem gives every bound here.

mod branch;
mod grid;
mod margins;
mod spectral;
mod tabu;

use grid::{Grid, Parity};
use tabu::Tabu;

use crate::gf2::Bits;
use crate::puzzle::Size;
use crate::search::Monitor;
use crate::search::engine::race::Poll;
use crate::search::engine::schedule::{self, Credit, Effort, Part, with_parity_of};
use crate::simd::Isa;

/// Walkers in a local search. It is fixed, so that answers do not depend on the number of threads.
const WALKERS: u64 = 4;
/// The pruning depends on the board, so a proof that looks long is still tried after this much.
const MAX_EFFORT_BEFORE_PROOF: Effort = 20_000_000;

/// A way to bound the weight from below.
#[derive(Clone, Copy, Debug)]
enum Bound {
    Margins,
    Spectral { sweeps: usize },
    Strips { height: usize },
}

impl Bound {
    /// The bounds to try, cheapest last. Strips are weaker than the spectral bound wherever that fits.
    fn plan(grid: &Grid) -> Vec<Self> {
        let strong: Vec<Self> = if spectral::fits(grid) {
            [1024, 128, 16].map(|sweeps| Self::Spectral { sweeps }).into()
        } else {
            (6..=branch::MAX_HEIGHT.min(grid.height()))
                .rev()
                .step_by(3)
                .map(|height| Self::Strips { height })
                .collect()
        };
        strong.into_iter().chain([Self::Margins]).collect()
    }

    fn effort(self, grid: &Grid) -> Effort {
        match self {
            Self::Margins => (grid.height() * grid.width() / 4) as Effort,
            Self::Spectral { sweeps } => spectral::effort(grid, sweeps),
            Self::Strips { height } => {
                branch::effort(height, grid.width()).saturating_mul((grid.height() / height) as Effort)
            }
        }
    }

    /// The bound, or less if the monitor cuts it short. `near_best` is a light choice of rows.
    fn compute(self, grid: &Grid, near_best: &Bits, monitor: &Monitor) -> usize {
        match self {
            Self::Margins => margins::bound(grid, near_best, monitor).unwrap_or(0),
            Self::Spectral { sweeps } => spectral::bound(grid, sweeps, monitor).unwrap_or(0),
            Self::Strips { height } => {
                // Letting each strip choose its own columns can only lighten the whole.
                let strips = (0..grid.height())
                    .step_by(height)
                    .map(|top| grid.select(top..grid.height().min(top + height)));
                strips
                    .map_while(|strip| branch::relaxed_minimum(&strip, Isa::best(), &|_| monitor.proceed()))
                    .sum()
            }
        }
    }
}

pub(in crate::search) struct Switching {
    grid: Grid,
    /// Whether the grid's rows are the board's columns.
    transposed: bool,
    best: Bits,
    weight: usize,
    lower_bound: usize,
    walkers: Vec<Tabu>,
    /// Where descent from the start ended.
    settled: Bits,
    bounds: Vec<Bound>,
    credit: Credit,
}

impl Switching {
    pub fn new(presses: Bits, size: Size) -> Self {
        let transposed = size.rows() > size.columns();
        let grid = if transposed {
            Grid::from_columns(presses, size.columns())
        } else {
            Grid::from_columns(presses.transposed(size.columns()), size.rows())
        };
        let settled = grid.descend(grid.aligned());
        let weight = grid.weight(&settled, Parity::Even);
        let (best, bounds) = (settled.clone(), Bound::plan(&grid));
        Self {
            grid,
            transposed,
            best,
            weight,
            lower_bound: 0,
            walkers: Vec::new(),
            settled,
            bounds,
            credit: Credit::default(),
        }
    }
}

impl Part for Switching {
    fn weight(&self) -> usize {
        self.weight
    }

    fn lower_bound(&self) -> usize {
        // Lines have odd length and flip in pairs, so all solutions share a parity.
        with_parity_of(self.weight, self.lower_bound)
    }

    fn improve(&mut self, effort: Effort, monitor: &Monitor) {
        let Self { grid, walkers, settled, bounds, credit, lower_bound, .. } = self;
        if walkers.is_empty() {
            walkers.extend((0..WALKERS).map(|seed| Tabu::new(grid, settled.clone(), Parity::Even, seed)));
        }
        // The bounds get half as much as the four walkers, and each runs once it is paid for.
        credit.earn(2 * effort);
        let bound = || {
            while let Some(bound) = bounds.pop_if(|bound| credit.pay(bound.effort(grid))) {
                *lower_bound = bound.compute(grid, settled, monitor).max(*lower_bound);
            }
        };
        schedule::round(effort, walkers, |walker| walker.walk(grid, effort, &|| monitor.proceed()), bound);
        for (weight, flips) in walkers.iter().map(Tabu::best) {
            if weight < self.weight {
                (self.weight, self.best) = (weight, flips.clone());
            }
        }
    }

    fn effort_before_proof(&self) -> Option<Effort> {
        let effort =
            branch::fits(&self.grid).then(|| branch::effort(self.grid.height(), self.grid.width()))?;
        // As for any basis, rounds take about a twentieth of the proof's time. The smallest grids get none.
        Some((effort / 128).min(MAX_EFFORT_BEFORE_PROOF).saturating_sub(1000))
    }

    fn exhaust(&mut self, poll: Poll) {
        let (best, complete) = branch::lightest(&self.grid, Parity::Even, self.weight, Isa::best(), poll);
        if let Some(best) = best {
            (self.weight, self.best) = best;
        }
        if complete {
            self.lower_bound = self.lower_bound.max(self.weight);
        }
    }

    fn add_to(&self, presses: &mut Bits) {
        let by_rows = self.grid.solution(&self.best);
        *presses ^= &if self.transposed { by_rows.transposed(self.grid.width()) } else { by_rows };
    }
}

#[cfg(test)]
mod tests;
