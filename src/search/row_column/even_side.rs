//! Row-column, where pairs of parallel lines span most of the null space: any board with one even
//! side, and narrow boards with holes.
//!
//! Within a group of such lines, any even number can be flipped. They share no cell, so each is best
//! flipped exactly when more than half of it is pressed. If that flips an odd number, one line must
//! go against its majority, and the cheapest is the one nearest to half. That is exact and linear, so
//! only the rest of the basis is enumerated; with no holes there are none.

use std::sync::Arc;

use crate::gf2::{Bits, word_spans};
use crate::puzzle::Size;
use crate::reduce::{FreeLines, System};
use crate::search::engine::course::{Course, Task};
use crate::search::engine::part::{Best, Effort, Part, Prover, Trial};
use crate::search::engine::race::Race;
use crate::simd::{Isa, vectorized};

/// Past this, a few seconds, the search for any basis is the better bet.
const MAX_EFFORT: Effort = 1 << 32;

/// Sets of cells here are laid out a line after a line, so columns are transposed into rows.
pub(crate) struct LineGroups {
    layout: Size,
    transposed: bool,
    cells: Bits,
    groups: Vec<Vec<u32>>,
    others: Vec<Bits>,
}

/// Weighing a choice visits each line, and each word twice.
fn effort_per_choice(layout: Size) -> Effort {
    (3 * layout.rows() + layout.area() / 32) as Effort
}

impl LineGroups {
    /// `None` if the null space is not of this kind, or too much of it is left to enumerate.
    pub fn new(system: &System, most_others: usize) -> Option<Self> {
        let (shape, nullity) = (system.shape(), system.dimensions().nullity);
        let FreeLines { are_columns: transposed, groups, patterns } = system.free_lines()?;
        let layout = if transposed { shape.size.transposed() } else { shape.size };
        let others = nullity - patterns.len();
        if others > most_others.min(31) || others > 0 && effort_per_choice(layout) << others > MAX_EFFORT {
            return None;
        }
        let mut lines = Self { layout, transposed, cells: Bits::default(), groups, others: Vec::new() };
        let others = [0..patterns.start, patterns.end..nullity].map(|range| system.null_basis(range));
        lines.others = others.into_iter().flatten().map(|pattern| lines.lay_out(pattern)).collect();
        lines.cells = lines.lay_out(shape.cells());
        Some(lines)
    }

    fn lay_out(&self, cells: Bits) -> Bits {
        if self.transposed { cells.transposed(self.layout.rows()) } else { cells }
    }

    /// The search from one solution. A solution of the part is a choice of the other vectors.
    pub(in crate::search) fn part(&self, presses: Bits) -> Part<'_> {
        let origin = Arc::new(self.lay_out(presses));
        let mut best = Best::new(Bits::zeros(64), self.best_flips(&origin, |_| ()), false);
        best.raise_unvisited(if self.others.is_empty() { usize::MAX } else { 0 });
        let enumeration = Enumeration { lines: self, origin };
        let placer = enumeration.clone();
        Part {
            best,
            improvers: Box::new(|_| Vec::new()),
            provers: vec![Box::new(enumeration)],
            place: Box::new(move |choice, presses| placer.place(choice.words()[0], presses)),
            recall: None,
        }
    }

    /// Names the lines to flip, one of them perhaps twice, and returns the weight that results.
    #[inline(always)]
    fn best_flips(&self, presses: &Bits, mut flip: impl FnMut(usize)) -> usize {
        let mut weight = presses.weight();
        for group in &self.groups {
            let length = self.count(&self.cells, group[0]);
            let (mut odd_flips, mut cheapest) = (false, (usize::MAX, 0));
            for &line in group {
                let pressed = self.count(presses, line);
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
    fn count(&self, cells: &Bits, line: u32) -> usize {
        let start = line as usize * self.layout.columns();
        let mut ones = 0;
        for (offset, count) in word_spans(self.layout.columns()) {
            ones += cells.word_at(start + offset, count).count_ones() as usize;
        }
        ones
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

    fn place(&self, choice: u64, presses: &mut Bits) {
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
    fn effort(&self) -> Effort {
        effort_per_choice(self.lines.layout) << self.lines.others.len()
    }

    fn effort_before(&self) -> Effort {
        0
    }

    fn prove(&mut self, best: &mut Best, trial: &Trial) {
        // No other method works on this part, so it goes on even if it cannot finish.
        let poll = |remaining| trial.proceed_anyway(remaining);
        let (lines, vectors) = (self.lines, self.lines.others.len());
        let race = Race::new(Course::new(1, self.effort(), vectors), best.standing(), &poll);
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
