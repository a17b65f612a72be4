//! Visits every solution in Gray-code order, where each differs from the last by one vector of
//! the basis of the null space.

use super::Component;
use crate::gf2::Bits;
use crate::search::algorithm::Algorithm;
use crate::search::effort::Effort;
use crate::search::engine::{Incumbent, Plan, Prover, Search, Trial};
use crate::search::problem::{Context, Coset, Problem};
use crate::search::tuning::walk::{UNWATCHED_BITS, WALK_NULLITY, WATCHED_NULLITY};
use crate::simd::{Isa, vectorized};

/// For a null space so small that building and searching it need no watching.
pub(in crate::search) fn plan(Problem { checks, costs, .. }: &Problem) -> Option<Box<dyn Plan>> {
    let (nullity, presses) = (checks.nullity(), checks.layout().area());
    let is_small = nullity == 0 || nullity <= WALK_NULLITY && (presses as u64) << nullity <= UNWATCHED_BITS;
    (is_small && costs.are_unit()).then(|| Box::new(Walk::new(checks.null_basis(0..nullity))) as _)
}

impl Plan for Walk {
    fn searches<'a>(&'a self, _: &Problem<'a>, mut coset: Coset) -> Vec<Search<'a>> {
        self.settle(&mut coset.presses)
            .map(|algorithm| Search::settled(coset, algorithm))
            .into_iter()
            .collect()
    }

    fn settle(&self, presses: &mut Bits) -> Option<Algorithm> {
        self.lighten(presses);
        Some(if self.basis.is_empty() { Algorithm::Elimination } else { Algorithm::Walk })
    }
}

pub(crate) struct Walk {
    basis: Vec<Bits>,
    /// If a pattern fits a word, the sum of patterns at each step. Batches of small boards spend
    /// their time here, and a list lets the steps be weighed several at once.
    sums: Vec<u64>,
}

impl Walk {
    pub fn new(basis: Vec<Bits>) -> Self {
        let mut sums = Vec::new();
        if basis.first().is_some_and(|pattern| pattern.len() <= 64) {
            sums.push(0);
            (1..1usize << basis.len()).for_each(|step| {
                sums.push(sums[step - 1] ^ basis[step.trailing_zeros() as usize].words()[0])
            });
        }
        Self { basis, sums }
    }

    /// Replaces a solution by the first of the lightest. Takes 2^nullity steps.
    #[inline]
    pub fn lighten(&self, presses: &mut Bits) {
        if !self.basis.is_empty() {
            let step = vectorized!(Isa::best(), self.lightest_step(presses));
            presses.add_chosen(&self.basis, step ^ step >> 1);
        }
    }

    #[inline(always)]
    fn lightest_step(&self, start: &Bits) -> u64 {
        // One number orders by weight, then by step.
        let key = |weight: usize, step: usize| (weight as u64) << 32 | step as u64;
        let mut best = key(start.weight(), 0);
        if let &[word] = start.words() {
            for (step, sum) in self.sums.iter().enumerate() {
                best = best.min(key((word ^ sum).count_ones() as usize, step));
            }
        } else {
            let mut current = start.clone();
            for step in 1..1usize << self.basis.len() {
                current ^= &self.basis[step.trailing_zeros() as usize];
                best = best.min(key(current.weight(), step));
            }
        }
        best % (1 << 32)
    }
}

/// For a few patterns on a very large board, where a transform takes longer to set up, and more memory.
pub(in crate::search) fn prover<'a>(component: &'a Component, _: Context) -> Option<Box<dyn Prover + 'a>> {
    (component.nullity() <= WATCHED_NULLITY).then(|| Box::new(WatchedWalk(component)) as _)
}

struct WatchedWalk<'a>(&'a Component);

impl Prover for WatchedWalk<'_> {
    fn algorithm(&self) -> Algorithm {
        Algorithm::Walk
    }

    fn effort(&self) -> Effort {
        (4 + self.0.costs.passes() * self.0.words.len() as Effort / 2) << self.0.nullity()
    }

    fn prove(&mut self, best: &mut Incumbent, trial: &Trial) {
        let (mut current, steps) = (best.solution.clone(), 1usize << self.0.nullity());
        let steps_per_poll = ((1 << 20) / self.0.words.len()).max(1);
        for step in 1..steps {
            if step % steps_per_poll == 0 && !trial.proceed_having_done(step as f64 / steps as f64) {
                return;
            }
            let weight = vectorized!(Isa::best(), {
                current ^= &self.0.patterns[step.trailing_zeros() as usize];
                self.0.costs.weight(&current)
            });
            best.offer(weight, |_| current.clone());
        }
        best.raise_unvisited(usize::MAX);
    }
}
