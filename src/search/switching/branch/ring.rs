//! The order of the rows for the branch and bound, and what a search in that order should cost.
//!
//! Any order is correct, but a good one saves most of the search. A grid much wider than it is tall is hardly
//! pruned at all, and is searched from one start only.

use super::level::ROWS;
use super::spread::spread;
use crate::search::effort::Effort;
use crate::search::engine::Claim;
use crate::search::switching::grid::{Grid, Parity};
use crate::search::tuning::branch::{EFFORT_FOR_A_SWAP, LEAST_EFFORT_TO_ARRANGE, MOST_SWEEPS, TAIL};

/// The mean and the standard deviation of the size of a standard normal variable.
const MEAN: f64 = 0.798;
const DEVIATION: f64 = 0.603;

/// Groups of rows, with a start before each. If there are several, each is one level.
pub(super) struct Ring(Vec<Vec<usize>>);

impl Ring {
    /// For a search that has this weight to beat.
    pub fn new(grid: &Grid, weight: usize) -> Self {
        let rows: Vec<usize> = (0..grid.height()).collect();
        let (round, once) = efforts(grid.height(), grid.width(), score(grid, weight));
        if round >= once {
            return Self(vec![rows]);
        }
        let mut groups: Vec<Vec<usize>> = rows.rchunks(ROWS).rev().map(Vec::from).collect();
        if effort(grid.height(), grid.width()) >= LEAST_EFFORT_TO_ARRANGE {
            spread(grid, &mut groups, sweeps(grid));
        }
        Self::from_first_row(groups)
    }

    /// Every process must number the starts alike.
    fn from_first_row(mut groups: Vec<Vec<usize>>) -> Self {
        let first = groups.iter().position(|group| group.contains(&0));
        groups.rotate_left(first.unwrap_or(0));
        Self(groups)
    }

    /// The ring of the first claim that this search can carry on.
    pub fn recorded(grid: &Grid, claims: Vec<Claim>) -> Option<Self> {
        let rings = claims.into_iter().filter_map(|claim| {
            let Claim::Lines { groups } = claim else { return None };
            let mut rows = groups.concat();
            rows.sort_unstable();
            let are_levels = groups.iter().all(|group| (1..=ROWS).contains(&group.len()));
            (rows.into_iter().eq(0..grid.height()) && (groups.len() == 1 || are_levels))
                .then(|| Self::from_first_row(groups))
        });
        rings.min_by(|a, b| a.0.cmp(&b.0))
    }

    /// One for each start.
    pub fn claims(&self) -> Vec<Claim> {
        let from = |start: usize| Claim::Lines { groups: [&self.0[start..], &self.0[..start]].concat() };
        (0..self.starts()).map(from).collect()
    }

    pub fn starts(&self) -> usize {
        self.0.len()
    }

    pub fn levels(&self) -> impl Iterator<Item = &[usize]> {
        self.0.iter().flat_map(|group| group.rchunks(ROWS).rev())
    }

    pub fn effort(&self, grid: &Grid, weight: usize) -> Effort {
        let (round, once) = efforts(grid.height(), grid.width(), score(grid, weight));
        (if self.starts() > 1 { round } else { once }) as Effort
    }
}

/// For [`spread`]. Processes may have different weights to beat, so this goes by one that all of them know.
fn sweeps(grid: &Grid) -> i64 {
    let (height, width) = (grid.height(), grid.width());
    let known = grid.weight(&grid.descend(grid.aligned()), Parity::Any);
    let effort = effort(height, width).min(efforts(height, width, score(grid, known)).0 as Effort);
    (effort / (EFFORT_FOR_A_SWAP * (height * height / 2) as Effort)).clamp(2, MOST_SWEEPS) as i64
}

fn score(grid: &Grid, weight: usize) -> f64 {
    (grid.height() * grid.width()) as f64 - 2.0 * weight as f64
}

/// A rough cost for a random grid. The best of 2^height norms is about 1.15 sqrt(height) deviations high.
pub(in crate::search::switching) fn effort(height: usize, width: usize) -> Effort {
    let (rows, columns) = (height as f64, width as f64);
    let score = rows.sqrt() * (MEAN * columns + 1.15 * DEVIATION * (rows * columns).sqrt());
    let (round, once) = efforts(height, width, score);
    round.min(once) as Effort
}

/// The cost from every start and from one, if norms are spread as by chance. The last term builds the levels.
fn efforts(height: usize, width: usize, score: f64) -> (f64, f64) {
    let (starts, columns) = (height.div_ceil(ROWS) as f64, width as f64);
    let nodes = |rows: f64| {
        let deviations =
            (score * rows.sqrt() / height as f64 - MEAN * columns) / (DEVIATION * columns.sqrt());
        let passing = if deviations > 0.0 { (-TAIL * deviations * deviations).exp() / 2.0 } else { 1.0 };
        (rows - 1.0).exp2() * passing
    };
    let round: f64 = (ROWS..height).step_by(ROWS).map(|rows| starts * nodes((height - rows) as f64)).sum();
    let cost = |nodes: f64| nodes * (2.0 + columns / 16.0) + 16.0 * height as f64 * columns;
    (cost(round + 10.0 * starts * starts), cost((height as f64 - 1.0).exp2() / 7.0))
}
