//! Row-column, where pairs of parallel lines span most of the null space: any board with one even
//! side, and narrow boards with holes.
//!
//! Within a group of such lines, any even number can be flipped. They share no cell, so each is best
//! flipped exactly when more than half of it, by cost, is pressed. If that flips an odd number, one line must
//! go against its majority, and the cheapest is the one nearest to half. That is exact and linear, so
//! only the rest of the basis is enumerated; with no holes there are none.

use std::sync::Arc;

use super::odd_sides::OddSides;
use crate::gf2::{Bits, word_spans};
use crate::puzzle::Size;
use crate::reduce::FreeLines;
use crate::search::algorithm::Algorithm;
use crate::search::costs::Costs;
use crate::search::effort::Effort;
use crate::search::engine::{Embedding, Incumbent, Part, Partition, Plan, Prover, Race, Search, Task, Trial};
use crate::search::problem::{Coset, Problem};
use crate::search::tuning::line_pairs::{FEW_OTHER_VECTORS, MOST_EFFORT, SMALL_COSTS};
use crate::simd::{Isa, vectorized};

/// Sets of cells here are laid out a line after a line, so columns are transposed into rows.
pub(crate) struct LineGroups {
    layout: Size,
    transposed: bool,
    cells: Bits,
    groups: Vec<Vec<u32>>,
    others: Vec<Bits>,
    costs: Costs,
}

pub(in crate::search) fn plan(problem: &Problem) -> Option<Box<dyn Plan>> {
    let most_others =
        match OddSides::new(problem).filter(|_| problem.switches.allow(Algorithm::BranchAndBound)) {
            Some(odd_sides) => odd_sides.has_holes().then_some(FEW_OTHER_VECTORS)?,
            None if is_for_crossing_lines(problem) => FEW_OTHER_VECTORS,
            None => usize::MAX,
        };
    Some(Box::new(LineGroups::new(problem, most_others)?))
}

/// Odd sides with small costs, which that search prunes where this one would try every choice.
fn is_for_crossing_lines(Problem { checks, costs, switches }: &Problem) -> bool {
    let is_odd = checks.crosses().is_some_and(|shape| !shape.has_holes() && shape.size.area() % 2 == 1);
    is_odd
        && switches.allow(Algorithm::Crossings)
        && (checks.layout().area() as u64) << costs.passes() <= SMALL_COSTS
}

impl Plan for LineGroups {
    fn searches<'a>(&'a self, problem: &Problem<'a>, coset: Coset) -> Vec<Search<'a>> {
        vec![Search::of_one_part(&coset, self.part(&coset.presses), problem.costs)]
    }
}

/// Weighing a choice visits each line, and each word twice.
fn effort_per_choice(layout: Size, costs: &Costs) -> Effort {
    (3 * layout.rows() + layout.area() / 32) as Effort * costs.passes()
}

impl LineGroups {
    /// `None` if the null space is not of this kind, or too much of it is left to enumerate.
    fn new(&Problem { checks, costs, .. }: &Problem, most_others: usize) -> Option<Self> {
        let (shape, nullity) = (checks.crosses()?, checks.nullity());
        let FreeLines { are_columns: transposed, groups, patterns } = checks.free_lines()?;
        let layout = if transposed { shape.size.transposed() } else { shape.size };
        let others = nullity - patterns.len();
        if others > most_others.min(31)
            || others > 0 && effort_per_choice(layout, costs) << others > MOST_EFFORT
        {
            return None;
        }
        let lay_out = |cells: Bits| if transposed { cells.transposed(layout.rows()) } else { cells };
        let others = [0..patterns.start, patterns.end..nullity].map(|range| checks.null_basis(range));
        Some(Self {
            layout,
            transposed,
            cells: lay_out(shape.cells()),
            groups,
            others: others.into_iter().flatten().map(lay_out).collect(),
            costs: costs.rearranged(|plane| lay_out(plane.clone())),
        })
    }

    /// The search from one solution. A solution of the part is a choice of the other vectors.
    fn part(&self, presses: &Bits) -> Part<'_> {
        let origin =
            Arc::new(if self.transposed { presses.transposed(self.layout.rows()) } else { presses.clone() });
        let mut best = Incumbent::new(Bits::zeros(64), self.best_flips(&origin, |_| ()), false);
        best.raise_unvisited(if self.others.is_empty() { usize::MAX } else { 0 });
        let enumeration = Enumeration { lines: self, origin };
        let provers = vec![Box::new(enumeration.clone()) as _];
        let lift =
            Box::new(move |choice: &Bits, presses: &mut Bits| enumeration.lift(choice.words()[0], presses));
        Part { provers, ..Part::new(best, Embedding { lift, project: None, name: Vec::new() }) }
    }

    /// Names the lines to flip, one of them perhaps twice, and returns the weight that results.
    #[inline(always)]
    fn best_flips(&self, presses: &Bits, mut flip: impl FnMut(usize)) -> usize {
        let mut weight = self.costs.weight(presses);
        for group in &self.groups {
            let first_length = self.weigh(&self.cells, group[0]);
            let (mut odd_flips, mut cheapest) = (false, (usize::MAX, 0));
            for &line in group {
                let length = if self.costs.are_unit() { first_length } else { self.weigh(&self.cells, line) };
                let pressed = self.weigh(presses, line);
                if 2 * pressed > length {
                    flip(line as usize);
                    (weight, odd_flips) = (weight + length - 2 * pressed, !odd_flips);
                }
                cheapest = cheapest.min((length.abs_diff(2 * pressed), line));
            }
            // Lines flip in pairs, so an odd one out goes back, or takes a partner.
            if odd_flips {
                flip(cheapest.1 as usize);
                weight += cheapest.0;
            }
        }
        weight
    }

    #[inline(always)]
    fn weigh(&self, cells: &Bits, line: u32) -> usize {
        let start = line as usize * self.layout.columns();
        self.costs.total(
            #[inline(always)]
            |plane| {
                let mut ones = 0;
                for (offset, count) in word_spans(self.layout.columns()) {
                    let counted = plane.map_or(u64::MAX, |plane| plane.word_at(start + offset, count));
                    ones += (cells.word_at(start + offset, count) & counted).count_ones() as usize;
                }
                ones
            },
        )
    }
}

/// The search over the other vectors.
#[derive(Clone)]
struct Enumeration<'a> {
    lines: &'a LineGroups,
    origin: Arc<Bits>,
}

impl Enumeration<'_> {
    fn with(&self, choice: u64) -> Bits {
        let mut presses = Bits::clone(&self.origin);
        presses.add_chosen(&self.lines.others, choice);
        presses
    }

    fn lift(&self, choice: u64, presses: &mut Bits) {
        let (lines, mut lightest) = (self.lines, self.with(choice));
        let mut flipped = Bits::zeros(lines.layout.rows());
        lines.best_flips(&lightest, |line| flipped.flip(line));
        for line in flipped.ones().map(|line| lines.layout.row(line)) {
            lightest.xor_range(line.start, &lines.cells, line);
        }
        *presses ^= &if lines.transposed { lightest.transposed(lines.layout.columns()) } else { lightest };
    }
}

impl Prover for Enumeration<'_> {
    fn algorithm(&self) -> Algorithm {
        Algorithm::LinePairs
    }

    fn effort(&self) -> Effort {
        effort_per_choice(self.lines.layout, &self.lines.costs) << self.lines.others.len()
    }

    fn effort_before(&self) -> Effort {
        0
    }

    fn prove(&mut self, best: &mut Incumbent, trial: &Trial) {
        // No other method works on this part, so it goes on even if it cannot finish.
        let poll = |remaining| trial.proceed_anyway(remaining);
        let (lines, vectors) = (self.lines, self.lines.others.len());
        let race = Race::new(Partition::new(1, self.effort(), vectors), best.standing(), &poll);
        let gray = |step: u64| step ^ step >> 1;
        // A task walks a stretch of the Gray code, so that each step adds one vector.
        let run_task = |task: Task| {
            let steps = 1 << (vectors - task.digits as usize);
            let first = task.prefix * steps;
            let mut presses = self.with(gray(first));
            vectorized!(
                Isa::best(),
                for step in first..first + steps {
                    if step > first {
                        presses ^= &lines.others[step.trailing_zeros() as usize];
                    }
                    race.offer(task, lines.best_flips(&presses, |_| ()), || {
                        Bits::from_words(64, |_| gray(step))
                    });
                }
            );
        };
        // Tasks are short, so each polls only as it starts.
        if race.run(|| |task, _: &mut _| _ = race.proceed().then(|| run_task(task))).report(best) {
            trial.conclude(best);
        }
    }
}
