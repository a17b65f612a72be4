//! Branch and bound over the rows of the short side.
//!
//! Write the grid as signs, +1 for no press. For a choice of rows, the best columns score the L1 norm
//! of the column sums, and the weight is (cells - score) / 2. The norm of a sum is at most the sum of
//! the norms, so the rows chosen so far can reach at most their own norm plus the best that the
//! remaining rows reach alone. Those suffix optima are found first, shortest first, each pruned by
//! the ones before it: a Russian-doll search.
//!
//! Rows are decided three at a time, and nodes are expanded in batches; see [`level`].

mod level;

use std::ops::Range;
use std::sync::Arc;

use level::{Level, Nodes, ROWS};

use super::grid::{Grid, Parity};
use super::tabu::Tabu;
use crate::gf2::{Bits, set_bits};
use crate::search::engine::part::{Best, Effort, Prover, Trial};
use crate::search::engine::race::{Finish, Poll, Race};
use crate::search::engine::schedule::PARALLEL_EFFORT;
use crate::simd::{Block, Isa, vectorized};

/// A choice of rows is a word, and a column sum a byte.
pub(super) const MAX_HEIGHT: usize = 63;
/// The levels take about five bytes a cell.
const MAX_CELLS: usize = 1 << 27;
/// Levels whose choices are shared out as tasks: up to 2048 of them, enough to keep threads even.
const TASK_LEVELS: usize = 4;
/// Levels left below a task, so that it is worth more than its set-up.
const LEVELS_IN_A_TASK: usize = 4;
/// Blocks in one batch of nodes: 8 KiB, so that a few levels of batches stay in the nearest cache.
const BATCH_BLOCKS: usize = 128;
/// Blocks expanded between polls: about a millisecond.
const POLL_BLOCKS: usize = 1 << 15;

/// The pruning depends on the board, so a proof that looks long is still tried after this much.
const MAX_EFFORT_BEFORE_PROOF: Effort = 20_000_000;

pub(super) struct Branching(pub Arc<Grid>);

impl Prover for Branching {
    fn effort(&self) -> Effort {
        effort(self.0.height(), self.0.width())
    }

    /// Walkers cost little to set up here, so only the smallest grids get none.
    fn effort_before(&self) -> Effort {
        (self.effort() / 128).min(MAX_EFFORT_BEFORE_PROOF).saturating_sub(1000)
    }

    fn prove(&mut self, best: &mut Best, trial: &Trial) {
        let (found, complete) =
            lightest(&self.0, Parity::Even, best.weight, Isa::best(), &|remaining| trial.proceed(remaining));
        found.into_iter().for_each(|(weight, flips)| best.offer(weight, |_| flips));
        best.raise_unvisited(if complete { usize::MAX } else { 0 });
    }
}

pub(super) fn fits(grid: &Grid) -> bool {
    grid.height() <= MAX_HEIGHT && grid.height() * grid.width() <= MAX_CELLS
}

/// A rough cost for a random grid, fitted to timings. Each row of a square multiplies it by 2^0.55, and
/// pruning weakens as a grid gets wider than it is tall. The last term builds the levels.
pub(super) fn effort(height: usize, width: usize) -> Effort {
    let growth = 1.0 - 0.45 * (height as f64 / width as f64).sqrt().min(1.0);
    ((growth * height as f64).exp2() * (width as f64 / 16.0).max(2.0)) as Effort
        + 16 * height as Effort * width as Effort
}

/// The first choice of rows that is lightest and beats `weight`, if any, and whether the search ended.
pub(super) fn lightest(
    grid: &Grid,
    allowed: Parity,
    weight: usize,
    isa: Isa,
    poll: Poll,
) -> (Option<(usize, Bits)>, bool) {
    let order = row_order(grid);
    let grid = grid.select(order.iter().copied());
    let mut tree = Tree::new(&grid, isa);
    // Solve the suffixes, shortest first, as far up as 3/8 of the way from the root. A bound nearer than
    // that prunes nothing, and costs almost as much as the whole search.
    let suffixes =
        (1..tree.levels.len()).rev().filter(|&level| tree.levels[level].rows.start * 8 >= grid.height() * 3);
    let suffixes: Vec<usize> = suffixes.collect();
    for (index, &top) in suffixes.iter().enumerate() {
        let suffix = grid.select(tree.levels[top].rows.start..grid.height());
        let warm = warm_weight(&suffix);
        let followed_by = ((suffixes.len() - index) as f64).exp2();
        let finish = tree.search(top, Parity::Any, warm, followed_by, poll);
        if !finish.complete {
            return (None, false);
        }
        let least = finish.best.map_or(warm, |(weight, _)| weight);
        tree.reach[top] = (suffix.height() * suffix.width() - 2 * least) as i64;
    }
    // With those bounds, search the whole grid.
    let Finish { best, complete } = tree.search(0, allowed, weight, 0.0, poll);
    let in_own_order =
        |(weight, flips)| (weight, Bits::from_ones(order.len(), set_bits(flips).map(|row| order[row])));
    (best.map(in_own_order), complete)
}

/// The least weight of a grid when parity is ignored, unless stopped.
pub(super) fn relaxed_minimum(grid: &Grid, isa: Isa, poll: Poll) -> Option<usize> {
    let warm = warm_weight(grid);
    let (best, complete) = lightest(grid, Parity::Any, warm, isa, poll);
    complete.then(|| best.map_or(warm, |(weight, _)| weight))
}

/// A weight that the relaxed grid can reach, and usually its least. It gets a 64th of the effort of the
/// proof that it speeds up, and at most 20 ms.
fn warm_weight(grid: &Grid) -> usize {
    let mut walker = Tabu::new(grid, grid.descend(grid.aligned()), Parity::Any, 0);
    walker.walk(grid, (effort(grid.height(), grid.width()) / 64).min(20_000_000), &|| true);
    walker.best().0
}

/// Puts last the rows that are nearest to orthogonal. They can add least, so their bounds are tightest.
fn row_order(grid: &Grid) -> Vec<usize> {
    let rows = grid.rows();
    let overlap = |a: usize, b: usize| (grid.width().abs_diff(2 * rows[a].distance(&rows[b])) as u64).pow(2);
    let mut left: Vec<(u64, usize)> =
        (0..rows.len()).map(|a| ((0..rows.len()).map(|b| overlap(a, b)).sum(), a)).collect();
    let mut order = Vec::new();
    while let Some(most) = (0..left.len()).max_by_key(|&place| left[place]) {
        let (_, row) = left.swap_remove(most);
        left.iter_mut().for_each(|(total, other)| *total -= overlap(row, *other));
        order.push(row);
    }
    order
}

struct Tree<'a> {
    grid: &'a Grid,
    levels: Vec<Level>,
    /// For each level, a score that its rows and all later ones cannot pass. It ends with a 0.
    reach: Vec<i64>,
    height: usize,
    width: usize,
    isa: Isa,
}

impl<'a> Tree<'a> {
    fn new(grid: &'a Grid, isa: Isa) -> Self {
        let (height, width) = (grid.height(), grid.width());
        let ends = (1..=height).filter(|end| (height - end) % ROWS == 0);
        let levels: Vec<Level> = ends.map(|end| Level::new(grid, end.saturating_sub(ROWS)..end)).collect();
        let reach =
            levels.iter().map(|level| ((height - level.rows.start) * width) as i64).chain([0]).collect();
        Self { grid, levels, reach, height, width, isa }
    }

    /// Searches the rows from level `top` down for a weight below `weight`.
    fn search(&self, top: usize, allowed: Parity, weight: usize, followed_by: f64, poll: Poll) -> Finish {
        let first_row = self.levels[top].rows.start;
        assert!(self.height <= MAX_HEIGHT, "a choice of rows must fit a word");
        let parallel = effort(self.height - first_row, self.width) >= PARALLEL_EFFORT;
        let task_levels =
            top..top + (self.levels.len() - top).saturating_sub(LEVELS_IN_A_TASK).min(TASK_LEVELS);
        let task_rows = self.levels[task_levels.clone()].iter().map(|level| level.rows.len()).sum::<usize>();
        // Flipping every line changes nothing, so the first row stays as it is.
        let tasks = 1usize << task_rows.saturating_sub(1);
        let race = &Race::new(tasks, weight, followed_by, poll);
        race.run(parallel, || {
            let cells = ((self.height - first_row) * self.width) as i64;
            let parity = (allowed == Parity::Even).then_some(weight % 2);
            let mut explorer = Explorer {
                tree: self,
                race,
                allowed,
                first_row,
                cells,
                parity,
                task: 0,
                since_poll: POLL_BLOCKS,
            };
            let mut stack: Vec<Nodes> = (top..=self.levels.len()).map(|_| Nodes::default()).collect();
            let task_levels = task_levels.clone();
            move |task| {
                let flips = race.scattered(task) << (first_row + 1);
                explorer.task = task;
                stack[0].start_at(&self.levels[task_levels.clone()], flips, self.width);
                explorer.explore(task_levels.end, &mut stack);
            }
        })
    }
}

/// One thread's depth-first walk over batches. It meets leaves in a fixed order.
struct Explorer<'a> {
    tree: &'a Tree<'a>,
    race: &'a Race<'a>,
    allowed: Parity,
    first_row: usize,
    cells: i64,
    /// The parity that every weight has, if they share one.
    parity: Option<usize>,
    task: usize,
    since_poll: usize,
}

impl Explorer<'_> {
    /// Explores everything below the batch on top of the stack, unless stopped.
    fn explore(&mut self, depth: usize, stack: &mut [Nodes]) -> bool {
        let (tree, [nodes, below @ ..]) = (self.tree, stack) else { return true };
        let Some(level) = tree.levels.get(depth) else {
            self.offer(nodes);
            return true;
        };
        let blocks = tree.width.div_ceil(Block::BYTES);
        self.since_poll += nodes.len() * blocks;
        if self.since_poll >= POLL_BLOCKS {
            self.since_poll = 0;
            if !self.race.proceed() {
                return false;
            }
        }
        // A child survives if its own norm, with the most that the later rows can add, could win.
        let to_pass = self.score_to_pass() - tree.reach[depth + 1];
        // Only the children with even numbers leave the very first row as it is.
        let children =
            if level.rows.start == self.first_row { level.choices() & 0b0101_0101 } else { level.choices() };
        let survivors = level.sift(tree.isa, nodes, to_pass, children);
        batches(survivors, (BATCH_BLOCKS / blocks).max(1)).all(|batch| {
            level.grow(tree.isa, nodes, batch, &mut below[0]);
            self.explore(depth + 1, below)
        })
    }

    /// A winner must score more than this.
    fn score_to_pass(&self) -> i64 {
        let heaviest = self.race.limit(self.task) as i64 - 1;
        let heaviest =
            self.parity.map_or(heaviest, |parity| heaviest - (heaviest + parity as i64).rem_euclid(2));
        self.cells - 2 * heaviest - 1
    }

    fn offer(&self, leaves: &Nodes) {
        let (grid, height) = (self.tree.grid, self.tree.height - self.first_row);
        for leaf in 0..leaves.len() {
            let (weight, flips) = vectorized!(self.tree.isa, leaves.weigh(leaf, grid, height, self.allowed));
            if weight < self.race.limit(self.task) {
                self.race.offer(self.task, weight, flips);
            }
        }
    }
}

fn batches(count: usize, size: usize) -> impl Iterator<Item = Range<usize>> {
    (0..count).step_by(size).map(move |start| start..count.min(start + size))
}
