//! Branch and bound over the rows of the short side, pruned by the cycle lemma.
//!
//! Write the grid as signs, +1 for no press. A solution's score is the sum of its signs, and its weight is
//! (cells - score) / 2. Stand the rows in a ring, in groups of three. Going round the ring, keep the
//! running total of each group's score less its fair share; it ends at 0. Start just after its lowest
//! point, and it never drops below 0. So every solution has a start from which the rows so far always
//! hold at least their share of its score.
//!
//! Whatever the columns do, some rows score at most the L1 norm of their column sums. So search from each
//! start in turn, and drop a choice of rows as soon as its norm is under their share of a winning score.
//! That is far more than the other rows' best would demand of them: on a random square it leaves about
//! 2^(0.38 n) nodes, where bounds on the remaining rows leave 2^(0.55 n). It is the linear pruning of
//! Gama, Nguyen and Regev's lattice enumeration, made exact by taking every rotation.
//!
//! [`ring`] groups the rows, [`spread`] orders them, and [`level`] expands nodes in batches.

mod level;
mod ring;
mod spread;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use level::{Level, Nodes};
use ring::Ring;
pub(super) use ring::effort;

use super::grid::{Grid, Parity};
use super::tabu::Tabu;
use crate::gf2::Bits;
use crate::search::algorithm::Algorithm;
use crate::search::effort::Effort;
use crate::search::engine::{EARLY, Finish, Incumbent, Partition, Poll, Prover, Race, Task, TieBreak, Trial};
use crate::search::tuning::branch::ROWS_IN_A_TASK;
use crate::search::tuning::schedule::EARLY_EFFORT;
use crate::simd::{Isa, vectorized};

/// A column sum is a byte.
const MAX_HEIGHT: usize = 127;
/// The levels take about five bytes a cell.
const MAX_CELLS: usize = 1 << 27;
/// A board made by few presses is far easier than a random one, so its size alone earns it only this
/// many digits a start: enough for a thousand shards.
const MOST_DIGITS_BY_SIZE: usize = 12;
/// Columns expanded between polls: about a millisecond.
const POLL_COLUMNS: usize = 1 << 23;

pub(super) struct Branching(pub Arc<Grid>);

impl Prover for Branching {
    fn algorithm(&self) -> Algorithm {
        Algorithm::BranchAndBound
    }

    fn effort(&self) -> Effort {
        effort(self.0.height(), self.0.width())
    }

    /// The pruning needs a good incumbent, so a short proof gives the walkers a larger share, and only the
    /// smallest give none. It also depends on the board, so a proof that looks long is still tried soon.
    fn effort_before(&self) -> Effort {
        let effort = self.effort();
        (effort / 256).max(40 * effort.isqrt()).min(EARLY_EFFORT).saturating_sub(5000)
    }

    fn prove(&mut self, best: &mut Incumbent, trial: &Trial) {
        // A proof that has begun keeps its ring, whatever would be chosen now.
        let ring = Ring::recorded(&self.0, trial.claims()).unwrap_or_else(|| Ring::new(&self.0, best.weight));
        let poll = |remaining| trial.proceed(remaining);
        let race = race(&self.0, &ring, best.standing(), &poll).recorded(trial, 1.0, || ring.claims());
        if search(&self.0, &ring, self.0.allowed, Isa::best(), &race).report(best) {
            trial.conclude(best);
        }
    }
}

pub(super) fn fits(grid: &Grid) -> bool {
    grid.height() <= MAX_HEIGHT && grid.height() * grid.width() <= MAX_CELLS
}

/// Finds the first choice of rows that is lightest, if that beats `weight`.
pub(super) fn lightest(grid: &Grid, allowed: Parity, weight: usize, isa: Isa, poll: Poll) -> Finish {
    let ring = Ring::new(grid, weight);
    search(grid, &ring, allowed, isa, &race(grid, &ring, (weight, EARLY), poll))
}

/// The least weight of a grid when parity is ignored, unless stopped.
pub(super) fn relaxed_minimum(grid: &Grid, isa: Isa, poll: Poll) -> Option<usize> {
    // A short walk, of at most 20 ms, usually finds the least weight and leaves only the proof.
    let mut walker = Tabu::new(grid, grid.descend(grid.aligned()), Parity::Any, 0);
    walker.walk(grid, (effort(grid.height(), grid.width()) / 64).min(20_000_000), &|| true);
    let Finish { best, ended } = lightest(grid, Parity::Any, walker.best().0, isa, poll);
    ended.then(|| best.map_or(walker.best().0, |find| find.weight))
}

/// A branch is a start, and its digits say which of the rows after the first are flipped.
fn race<'a>(grid: &Grid, ring: &Ring, incumbent: (usize, TieBreak), poll: Poll<'a>) -> Race<'a> {
    let most_digits = grid.height().saturating_sub(1 + ROWS_IN_A_TASK);
    let by_size = effort(grid.height(), grid.width());
    let partition = Partition::new(ring.starts(), by_size, most_digits.min(MOST_DIGITS_BY_SIZE));
    Race::new(partition.finer(ring.effort(grid, incumbent.0), most_digits), incumbent, poll)
}

fn search(grid: &Grid, ring: &Ring, allowed: Parity, isa: Isa, race: &Race) -> Finish {
    assert!(grid.height() <= MAX_HEIGHT, "a column sum must fit a byte");
    let levels: Vec<Level> = ring.levels().map(|rows| Level::new(grid, rows)).collect();
    let tree = &Tree { grid, levels, is_ring: ring.starts() > 1, allowed, isa, race };
    race.run(|| {
        let stack = (0..=tree.levels.len()).map(|_| Nodes::default()).collect();
        let mut explorer = Explorer { tree, stack, since_poll: POLL_COLUMNS };
        explorer.stack[0].become_root(grid);
        move |task, _: &mut _| _ = explorer.explore(task, 0, 0)
    })
}

struct Tree<'a> {
    grid: &'a Grid,
    levels: Vec<Level<'a>>,
    /// Whether every level is a start. If only the first is, the cycle lemma does not apply.
    is_ring: bool,
    allowed: Parity,
    isa: Isa,
    race: &'a Race<'a>,
}

impl Tree<'_> {
    fn level(&self, task: Task, depth: usize) -> &Level<'_> {
        let place = task.branch + depth;
        &self.levels[if place < self.levels.len() { place } else { place - self.levels.len() }]
    }

    /// From some start, so many rows of a solution lighter than `limit` have a norm of more than this.
    fn norm_to_pass(&self, limit: usize, rows: usize) -> i64 {
        let (height, width) = (self.grid.height() as i64, self.grid.width() as i64);
        let mut heaviest = limit as i64 - 1;
        if self.allowed == self.grid.allowed && self.grid.keeps_parity() {
            heaviest -= (heaviest + i64::from(self.grid.is_odd())).rem_euclid(2);
        }
        let score = height * width - 2 * heaviest;
        match self.is_ring {
            true => (score * rows as i64 - 1).div_euclid(height),
            false => score - 1 - (height - rows as i64) * width,
        }
    }
}

/// One thread's depth-first walk over batches. It meets leaves in the order of their digits.
struct Explorer<'a> {
    tree: &'a Tree<'a>,
    /// The batch at each depth.
    stack: Vec<Nodes>,
    since_poll: usize,
}

impl Explorer<'_> {
    /// Explores everything below the batch at a depth, which has chosen so many rows, unless stopped.
    fn explore(&mut self, task: Task, depth: usize, rows: usize) -> bool {
        let tree = self.tree;
        if depth == tree.levels.len() {
            self.offer_leaves(task);
            return true;
        }
        let level = tree.level(task, depth);
        self.since_poll += self.stack[depth].len() * tree.grid.width().max(64);
        if self.since_poll >= POLL_COLUMNS {
            self.since_poll = 0;
            if !tree.race.proceed() {
                return false;
            }
        }
        // Flipping every line changes nothing, so the first row stays, as if the prefix began with a 0.
        let fixed_here = (task.digits as usize + 1).saturating_sub(rows);
        let (children, rows) = (level.children_with(task.prefix, fixed_here), rows + level.rows.len());
        let to_pass = tree.norm_to_pass(tree.race.limit(task), rows);
        level.sift(tree.isa, &mut self.stack[depth], to_pass, children);
        loop {
            let [parents, children] = self.stack.get_disjoint_mut([depth, depth + 1]).expect("two depths");
            if !level.grow(tree.isa, parents, children) {
                return true;
            } else if !self.explore(task, depth + 1, rows) {
                return false;
            }
        }
    }

    fn offer_leaves(&self, task: Task) {
        let Tree { grid, allowed, isa, race, .. } = *self.tree;
        let leaves = &self.stack[self.tree.levels.len()];
        for leaf in 0..leaves.len() {
            let flips = self.flips(task, leaf);
            let weights = leaves.column_weights(leaf, grid);
            let weight = vectorized!(isa, grid.best_weight(weights, grid.height(), flips.words(), allowed));
            if weight < race.limit(task) && self.always_passes(task, leaf, weight) {
                race.offer(task, weight, || flips);
            }
        }
    }

    /// For each depth from the last, the node that leads to a leaf, and which child of its parent it is.
    /// They are all still on the stack.
    fn path(&self, leaf: usize) -> impl Iterator<Item = (usize, usize, usize)> {
        (0..self.tree.levels.len()).rev().scan(leaf, |node, depth| {
            let (parent, child) = self.stack[depth + 1].origin(*node);
            Some((depth, std::mem::replace(node, parent), child))
        })
    }

    fn flips(&self, task: Task, leaf: usize) -> Bits {
        let flipped =
            self.path(leaf).flat_map(|(depth, _, child)| self.tree.level(task, depth).flipped(child));
        Bits::from_ones(self.tree.grid.height(), flipped)
    }

    /// Whether a leaf would be reached under any limit that it beats. One that slipped through while the
    /// limit was loose is left to another start, or the order of the tasks would choose among ties.
    fn always_passes(&self, task: Task, leaf: usize, weight: usize) -> bool {
        let (tree, mut rows) = (self.tree, self.tree.grid.height());
        self.path(leaf).all(|(depth, node, _)| {
            let to_pass = tree.norm_to_pass(weight + 1, rows);
            rows -= tree.level(task, depth).rows.len();
            self.stack[depth + 1].norm(node, tree.grid) > to_pass
        })
    }
}
