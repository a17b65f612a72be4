//! The lower bounds of the game, each run once it has been paid for.

use std::sync::Arc;

use super::grid::Grid;
use super::{branch, margins, spectral};
use crate::gf2::Bits;
use crate::search::algorithm::{Algorithm, Switches};
use crate::search::effort::{Budget, Effort};
use crate::search::engine::{Improver, Incumbent, Monitor};
use crate::simd::Isa;

/// A taller strip of a grid that is too large for the spectral bound would never be paid for.
const TALLEST_STRIP: usize = 63;

/// A way to bound the weight from below.
#[derive(Clone, Copy, Debug)]
pub(super) enum Bound {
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
            (6..=TALLEST_STRIP.min(grid.height()))
                .rev()
                .step_by(3)
                .map(|height| Self::Strips { height })
                .collect()
        };
        strong.into_iter().chain([Self::Margins]).collect()
    }

    fn algorithm(self) -> Algorithm {
        match self {
            Self::Margins => Algorithm::Margins,
            Self::Spectral { .. } => Algorithm::Spectral,
            Self::Strips { .. } => Algorithm::Strips,
        }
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
    pub fn compute(self, grid: &Grid, near_best: &Bits, monitor: &Monitor) -> usize {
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

pub(super) struct Bounds {
    grid: Arc<Grid>,
    near_best: Bits,
    plan: Vec<Bound>,
    highest: (usize, Algorithm),
    budget: Budget,
}

impl Bounds {
    pub fn new(grid: Arc<Grid>, near_best: Bits, switches: Switches) -> Self {
        let plan = Bound::plan(&grid).into_iter().filter(|bound| switches.allow(bound.algorithm())).collect();
        Self { plan, grid, near_best, highest: (0, Algorithm::Margins), budget: Budget::default() }
    }
}

impl Improver for Bounds {
    fn algorithm(&self) -> Algorithm {
        self.highest.1
    }

    fn advance(&mut self, _: &Incumbent, effort: Effort, monitor: &Monitor) {
        // Half as much as the four walkers get.
        self.budget.earn(2 * effort);
        while let Some(bound) = self.plan.pop_if(|bound| self.budget.pay(bound.effort(&self.grid))) {
            let found = (bound.compute(&self.grid, &self.near_best, monitor), bound.algorithm());
            self.highest = std::cmp::max_by_key(found, self.highest, |&(bound, _)| bound);
        }
    }

    fn report(&self, best: &mut Incumbent) {
        best.raise(self.highest.0);
    }
}
