//! Branch and bound over crossing lines.
//!
//! A node is a table of what each value of each variable would cost beside the rows that are chosen. Letting
//! each take its best bounds all the presses on those rows. The other presses are allowed for in one of two ways.
//!
//! - If rows meet only columns, they stand in a ring, and the cycle lemma holds as in the
//!   [switching game](crate::search::switching): from some start, the rows so far never hold more than their share.
//! - Otherwise the last rows are solved by themselves first, then one more, and so on. Each minimum bounds what
//!   those rows cost each other in the next search: Verfaillie, Lemaître and Schiex's Russian dolls.

use super::Lines;
use super::tables::{Chunk, LANES, Tables};
use crate::gf2::{Bits, set_bits};
use crate::search::algorithm::Algorithm;
use crate::search::effort::Effort;
use crate::search::engine::{Claim, Incumbent, Partition, Prover, Race, Task, Trial};
use crate::search::null_space::Component;
use crate::search::problem::Context;
use crate::search::tuning::lines::{
    BITS_IN_A_TASK, LEVELS_PER_SKIPPED_DOLL, MOST_BITS, MOST_VARIABLES, WIDEST_RING,
};
use crate::simd::{Isa, vectorized};

/// Chunks added between polls: about a millisecond.
const POLL_CHUNKS: usize = 1 << 18;

pub(in crate::search) fn prover<'a>(component: &'a Component, _: Context) -> Option<Box<dyn Prover + 'a>> {
    let lines = component
        .lines()
        .filter(|lines| !lines.rows.is_empty() && lines.variables.len() <= MOST_VARIABLES)?;
    // Many columns to a row average out, and then little is pruned from any start.
    let is_ring = lines.is_bipartite && lines.columns.len() <= WIDEST_RING * lines.rows.len();
    let crossings = Crossings { component, lines, is_ring };
    (crossings.bits() <= MOST_BITS).then(|| Box::new(crossings) as _)
}

pub(super) struct Crossings<'a> {
    pub component: &'a Component,
    pub lines: &'a Lines,
    pub is_ring: bool,
}

impl Prover for Crossings<'_> {
    fn algorithm(&self) -> Algorithm {
        Algorithm::Crossings
    }

    /// Fitted to random boards.
    fn effort(&self) -> Effort {
        let Lines { variables, rows, columns, .. } = self.lines;
        let (bits, chunks) = (self.bits(), variables.len().div_ceil(LANES));
        let eighths = match self.is_ring {
            true => 4,
            false => 4 + (columns.len() / rows.len().max(1)).min(4),
        };
        let set_up = 200 * self.lines.crossings.len() as Effort;
        set_up.saturating_add((16 * chunks as Effort).saturating_mul(1 << (bits * eighths / 8).min(62)))
    }

    fn prove(&mut self, best: &mut Incumbent, trial: &Trial) {
        match self.lines.variables.iter().all(|lines| lines.len() == 1) {
            true => self.search::<2>(best, trial),
            false => self.search::<4>(best, trial),
        };
    }
}

impl Crossings<'_> {
    fn bits(&self) -> usize {
        self.lines.rows.iter().map(|&row| self.lines.variables[row].len()).sum()
    }

    fn search<const VALUES: usize>(&self, best: &mut Incumbent, trial: &Trial) -> Option<()> {
        let Self { component, lines, is_ring } = *self;
        let base = component.without_pivots(&best.solution);
        let tables = &Tables::<VALUES>::new(lines, &component.costs, base, is_ring)?;
        let depth = tables.levels.len();
        let starts = if is_ring { depth } else { 1 };
        let paths: Vec<Path<VALUES>> =
            (0..starts).map(|start| Path::new(tables, (start..depth).chain(0..start).collect())).collect();
        let dolls = if is_ring || trial.only_gathers() { vec![0; depth + 1] } else { dolls(tables, trial)? };

        let most_digits = paths.iter().map(Path::digits).min()?.saturating_sub(BITS_IN_A_TASK);
        let claims = || {
            let sha256 = tables.sha256(is_ring, |press| component.on_board(press));
            (0..starts).map(|start| Claim::Crossings { sha256: sha256.clone(), start }).collect()
        };
        let (poll, some_weight) = (|remaining| trial.proceed(remaining), best.weight);
        let race = Race::new(Partition::new(starts, self.effort(), most_digits), best.standing(), &poll);
        let race = race.recorded(trial, 1.0, claims);
        let run_task = |task: Task, _: &mut _| {
            let path = &paths[task.branch];
            // The most that a node may cost at each depth, if a solution under the limit is to lie below it.
            let allowances = |limit: usize| {
                let heaviest = limit as i64 - 1 - i64::from(component.even && limit % 2 == some_weight % 2);
                let by_dolls = || dolls[1..].iter().map(|&doll| heaviest - doll).collect();
                if is_ring { path.shares(heaviest) } else { by_dolls() }
            };
            let mut walk = Walk::new(path, &tables.root, path.values(task.prefix, task.digits));
            while race.proceed() && !walk.is_finished() {
                if walk.next_leaf(&allowances(race.limit(task)))
                    && let Some(solution) = walk.solution()
                    && let weight = component.costs.weight(&solution)
                    // A leaf that only a loose limit let through is left to another start, or timing would choose among ties.
                    && walk.bounds.iter().zip(allowances(weight + 1)).all(|(&bound, allowance)| bound <= allowance)
                {
                    race.offer(task, weight, || solution);
                }
            }
        };
        race.run(|| run_task).report(best).then(|| trial.conclude(best))
    }
}

/// For each depth, a bound on what the rows from there on cost among themselves and the columns.
fn dolls<const VALUES: usize>(tables: &Tables<VALUES>, trial: &Trial) -> Option<Vec<i64>> {
    let depth = tables.levels.len();
    let (mut dolls, blank) = (vec![0; depth + 1], vec![[[0; LANES]; VALUES]; tables.root.len()]);
    // Nothing is pruned near the root, so the largest dolls would cost more than they save.
    for first in (depth / LEVELS_PER_SKIPPED_DOLL + 1..depth).rev() {
        let path = Path::new(tables, (first..depth).collect());
        let mut walk = Walk::new(&path, &blank, path.values(0, 0));
        let mut least = dolls[first + 1] + tables.levels[first].share as i64 / 2;
        while !walk.is_finished() {
            trial.proceed_having_done(0.5f64.powi(first as i32 / 2)).then_some(())?;
            let allowances: Vec<i64> = dolls[first + 1..].iter().map(|doll| least - 1 - doll).collect();
            if walk.next_leaf(&allowances) {
                least = walk.bounds[depth - first - 1];
            }
        }
        dolls[..=first].fill(least);
    }
    Some(dolls)
}

/// Some levels in the order that they are searched.
struct Path<'a, const VALUES: usize> {
    tables: &'a Tables<'a, VALUES>,
    levels: Vec<usize>,
    free_bits: Vec<usize>,
}

impl<'a, const VALUES: usize> Path<'a, VALUES> {
    fn new(tables: &'a Tables<'a, VALUES>, levels: Vec<usize>) -> Self {
        Self { tables, free_bits: tables.free_bits(levels.iter().copied()), levels }
    }

    /// A solution has a digit for each free bit.
    fn digits(&self) -> usize {
        self.free_bits.iter().map(|bits| bits.count_ones() as usize).sum()
    }

    /// For each depth, the set of values that agree with a prefix.
    fn values(&self, prefix: u64, mut digits: u32) -> Vec<u8> {
        let of_level = |&free: &usize| {
            let (mut open, mut fixed) = (free, 0);
            for bit in set_bits(free as u64).take(digits as usize) {
                digits -= 1;
                (open, fixed) = (open ^ 1 << bit, fixed | (prefix >> digits & 1) << bit);
            }
            (0..VALUES).map(|value| u8::from(value & !open == fixed as usize) << value).sum()
        };
        self.free_bits.iter().map(of_level).collect()
    }

    /// How much of this weight is the fair share of the levels down to each depth.
    fn shares(&self, weight: i64) -> Vec<i64> {
        let shares = self.levels.iter().map(|&level| self.tables.levels[level].share as i64);
        let (total, mut so_far) = (shares.clone().sum::<i64>().max(1), 0);
        let share = |own| {
            so_far += own;
            (weight * so_far).div_euclid(total)
        };
        shares.map(share).collect()
    }
}

/// A depth-first search that can be left at any node.
struct Walk<'a, const VALUES: usize> {
    path: &'a Path<'a, VALUES>,
    steps: Vec<&'a [Chunk<VALUES>]>,
    /// The table before each depth, and after the last.
    stack: Vec<Chunk<VALUES>>,
    /// For each depth, the values that it may take, those not yet tried, the one that it has, and its bound.
    allowed: Vec<u8>,
    untried: Vec<u8>,
    values: Vec<usize>,
    bounds: Vec<i64>,
    /// How many depths have a value or are trying one.
    depth: usize,
}

impl<'a, const VALUES: usize> Walk<'a, VALUES> {
    fn new(path: &'a Path<'a, VALUES>, root: &[Chunk<VALUES>], allowed: Vec<u8>) -> Self {
        let steps = path.levels.iter().map(|&level| &path.tables.levels[level].steps[..]).collect();
        let (stack, depths) = (root.repeat(allowed.len() + 1), allowed.len());
        Self {
            path,
            steps,
            stack,
            untried: allowed.clone(),
            allowed,
            values: vec![0; depths],
            bounds: vec![0; depths],
            depth: 1,
        }
    }

    fn is_finished(&self) -> bool {
        self.depth == 0
    }

    /// Says whether it stopped at a leaf, and not for a poll or at the end.
    fn next_leaf(&mut self, allowances: &[i64]) -> bool {
        // With a few chunks, where proofs are longest, a known length unrolls the loop.
        match self.path.tables.root.len() {
            2 => vectorized!(Isa::best(), self.descend(2, allowances)),
            4 => vectorized!(Isa::best(), self.descend(4, allowances)),
            chunks => vectorized!(Isa::best(), self.descend(chunks, allowances)),
        }
    }

    #[inline(always)]
    fn descend(&mut self, chunks: usize, allowances: &[i64]) -> bool {
        let mut depth = self.depth - 1;
        for _ in 0..POLL_CHUNKS / chunks {
            while self.untried[depth] == 0 {
                self.untried[depth] = self.allowed[depth];
                if depth == 0 {
                    self.depth = 0;
                    return false;
                }
                depth -= 1;
            }
            let value = self.untried[depth].trailing_zeros() as usize;
            self.untried[depth] &= self.untried[depth] - 1;
            let (parent, child) = self.stack[depth * chunks..][..2 * chunks].split_at_mut(chunks);
            let bound = add(parent, &self.steps[depth][value * chunks..][..chunks], child).into();
            if bound <= allowances[depth] {
                (self.values[depth], self.bounds[depth]) = (value, bound);
                if depth + 1 == self.allowed.len() {
                    self.depth = depth + 1;
                    return true;
                }
                depth += 1;
            }
        }
        self.depth = depth + 1;
        false
    }

    /// The lightest solution at the leaf that it stopped at.
    fn solution(&self) -> Option<Bits> {
        let Path { tables, levels, .. } = self.path;
        let rows = levels
            .iter()
            .zip(&self.values)
            .filter_map(|(&level, &value)| Some((tables.levels[level].variable?, value)));
        tables.solution(rows.collect(), &self.stack[self.values.len() * tables.root.len()..])
    }
}

/// Makes a child's table, and returns what it costs when every variable takes its best value.
#[inline(always)]
fn add<const VALUES: usize>(
    parent: &[Chunk<VALUES>],
    step: &[Chunk<VALUES>],
    child: &mut [Chunk<VALUES>],
) -> u32 {
    let mut totals = [0u16; LANES];
    for chunk in 0..child.len() {
        let (mut sums, step, mut least) = (parent[chunk], step[chunk], [u16::MAX; LANES]);
        for value in 0..VALUES {
            for lane in 0..LANES {
                sums[value][lane] = sums[value][lane].wrapping_add(step[value][lane]);
                least[lane] = least[lane].min(sums[value][lane]);
            }
        }
        for lane in 0..LANES {
            totals[lane] = totals[lane].wrapping_add(least[lane]);
        }
        child[chunk] = sums;
    }
    let mut total = 0;
    for lane in totals {
        total += u32::from(lane);
    }
    total
}
