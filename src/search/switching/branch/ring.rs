//! The order of the rows for the branch and bound, and what a search in that order should cost.
//!
//! Any order is correct. Rows that are much alike, or much opposed, can have a large norm together, and
//! many such choices would pass. So they are put far apart on the ring. A grid much wider than it is
//! tall is hardly pruned at all, and is searched from one start only.

use super::level::ROWS;
use crate::search::engine::journal::Claim;
use crate::search::engine::part::Effort;
use crate::search::switching::grid::Grid;
use crate::search::tuning::branch::{LEAST_EFFORT_TO_ARRANGE, TAIL};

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
            spread(grid, &mut groups);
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

/// Swaps rows while that lowers their squared overlaps, each counted by how many arcs of half the ring
/// hold both rows. Arcs of about that length have the most nodes. On a random square this saves
/// three quarters of the search, and annealing saves no more.
fn spread(grid: &Grid, groups: &mut [Vec<usize>]) {
    let (rows, count) = (grid.rows(), groups.len());
    let overlap = |a: usize, b: usize| match a == b {
        true => 0,
        false => (grid.width().abs_diff(2 * rows[a].distance(&rows[b])) as i64).pow(2),
    };
    let overlaps: Vec<Vec<i64>> =
        (0..rows.len()).map(|a| (0..rows.len()).map(|b| overlap(a, b)).collect()).collect();
    let nearness = |a: usize, b: usize| (count / 2 - a.abs_diff(b).min(count - a.abs_diff(b))) as i64;
    // What each row would cost in each group, with the others where they are.
    let mut costs = vec![vec![0; rows.len()]; count];
    let shift = |costs: &mut [Vec<i64>], row: usize, from: Option<usize>, to: usize| {
        for (group, costs) in costs.iter_mut().enumerate() {
            let change = nearness(group, to) - from.map_or(0, |from| nearness(group, from));
            costs.iter_mut().zip(&overlaps[row]).for_each(|(cost, overlap)| *cost += change * overlap);
        }
    };
    let seats: Vec<(usize, usize)> =
        (0..count).flat_map(|group| (0..groups[group].len()).map(move |place| (group, place))).collect();
    seats.iter().for_each(|&(group, place)| shift(&mut costs, groups[group][place], None, group));

    let mut swapped = true;
    while std::mem::take(&mut swapped) {
        for (index, &(here, own_place)) in seats.iter().enumerate() {
            for &(there, its_place) in &seats[..index] {
                let (a, b) = (groups[here][own_place], groups[there][its_place]);
                // The pair's own distance stays as it is, though each cost has the other row unmoved.
                let own = 2 * overlaps[a][b] * (nearness(here, here) - nearness(here, there));
                if costs[there][a] + costs[here][b] - own < costs[here][a] + costs[there][b] {
                    (groups[here][own_place], groups[there][its_place], swapped) = (b, a, true);
                    shift(&mut costs, a, Some(here), there);
                    shift(&mut costs, b, Some(there), here);
                }
            }
        }
    }
}
