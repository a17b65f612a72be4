//! Decides where the time goes.
//!
//! Each part's improvers get rounds of doubling effort, which settle boards made by few presses. Once
//! those have cost a small share of what its cheapest prover would, that starts. If it gives up, the
//! next is due in the same way; if it cannot finish in time, only the rounds go on. A prover may also just
//! measure the part, and then waits its turn again with a better estimate.
//!
//! Effort is counted in work, not time, and ties go by [`TieBreak`](super::incumbent::TieBreak). So a time limit only
//! cuts one fixed sequence of steps short, and a proven answer is always the same.
//!
//! With a journal, each part takes up what is known of it, and saves what it learns once its work has
//! grown long. Short work is simply done again by every process.

use std::cmp::Reverse;

use super::incumbent::{EARLY, Incumbent, LATE};
use super::journal::Journal;
use super::monitor::Monitor;
use super::part::{Improvers, Part, Prover};
use super::recorder::Recorder;
use super::trial::Trial;
use crate::error::{Error, Result};
use crate::gf2::Bits;
use crate::runtime::threads;
use crate::search::algorithm::Algorithm;
use crate::search::costs::Costs;
use crate::search::effort::Effort;
use crate::search::problem::{Coset, Problem};
use crate::search::tuning::schedule::{
    EARLY_EFFORT, FIRST_ROUND, LONGEST_ROUND, PARALLEL_EFFORT, RECORDED_EFFORT,
};
use crate::simd::{Isa, vectorized};

/// The best solution found.
pub(crate) struct Lightest {
    pub goal: usize,
    pub presses: Bits,
    pub weight: usize,
    /// No solution for any goal is lighter. It equals the weight when that is proven least.
    pub lower_bound: usize,
    pub bound_by: Algorithm,
}

impl Lightest {
    /// For presses that cost one each, and are the fewest.
    #[inline]
    pub fn proven(goal: usize, presses: Bits, proven_by: Algorithm) -> Self {
        let weight = vectorized!(Isa::best(), presses.weight());
        Self { goal, presses, weight, lower_bound: weight, bound_by: proven_by }
    }
}

/// How a problem's cosets are cut into parts.
pub(in crate::search) trait Plan: Send + Sync {
    /// Searches that between them hold the whole coset.
    fn searches<'a>(&'a self, problem: &Problem<'a>, coset: Coset) -> Vec<Search<'a>>;

    /// Makes a solution the lightest there is, if that is too quick to need watching, and says how.
    fn settle(&self, _presses: &mut Bits) -> Option<Algorithm> {
        None
    }
}

struct Scheduled<'a> {
    part: Part<'a>,
    /// They see only what they have found themselves, so that their rounds are the same in every process.
    improvers: Option<(Improvers<'a>, Incumbent)>,
    spent: Effort,
    /// The method that last raised its bound.
    bound_by: Algorithm,
    /// Whether the clock has changed the sequence of steps.
    interrupted: bool,
    /// Whether the solution was found since then. A run with more time could prove another of the same
    /// weight, so this one is not called proven.
    off_schedule: bool,
    /// Whether what is left of it is for other processes.
    waiting: bool,
}

/// The effort that rounds get before a prover starts. Shards divide all but the early rounds among them.
fn due_after(prover: &dyn Prover, monitor: &Monitor) -> Effort {
    let effort = prover.effort_before();
    let Some(journal) = monitor.journal else { return effort };
    let shards = journal.shard.map_or(1, |shard| shard.count() as Effort);
    effort.min((effort / shards).clamp(EARLY_EFFORT, RECORDED_EFFORT))
}

impl<'a> Scheduled<'a> {
    fn new(mut part: Part<'a>) -> Self {
        part.provers.sort_by_key(|prover| Reverse(prover.effort()));
        Self {
            part,
            improvers: None,
            spent: 0,
            bound_by: Algorithm::Counting,
            interrupted: false,
            off_schedule: false,
            waiting: false,
        }
    }

    fn lower_bound(&self) -> Result<usize> {
        claimable(self.part.best.lower_bound(), self.part.best.weight, self.off_schedule)
    }

    /// Takes up what the journal knows.
    fn resume(&mut self, coset: &Coset, monitor: &Monitor) -> Result<()> {
        let Part { best, improvers, provers, embedding } = &mut self.part;
        let Some(recorder) = Recorder::new(monitor.journal, coset, embedding) else { return Ok(()) };
        if let Some(effort @ PARALLEL_EFFORT..) = provers.last().map(|prover| prover.effort()) {
            recorder.estimate(effort);
        }
        match recorder.claims().first() {
            Some(_) if recorder.journal.shard.is_none() => self.spent = Effort::MAX,
            // Whichever prover began, it is due again.
            Some(_) => {
                self.spent = provers.iter().map(|prover| due_after(&**prover, monitor)).max().unwrap_or(0)
            }
            // The rounds are made again, from the same start.
            None => self.improvers = recorder.standing().map(|_| (improvers(best), best.clone())),
        }
        recorder.load(best)
    }

    fn advance(&mut self, coset: &Coset, monitor: &Monitor) -> Result<()> {
        let before = self.part.best.standing();
        let is_due = |prover: &mut Box<dyn Prover + 'a>| self.spent >= due_after(&**prover, monitor);
        let prover = self.part.provers.pop_if(|prover| !self.interrupted && is_due(prover));
        let is_long = prover.as_ref().map_or(0, |prover| prover.effort()).max(self.spent) >= PARALLEL_EFFORT;
        let journal = monitor.journal.filter(|_| is_long);
        match prover {
            Some(prover) => self.prove(prover, coset, journal, monitor),
            None if journal.is_some_and(|journal| journal.shard.is_none()) => self.waiting = true,
            None => self.round(monitor),
        }
        let Part { best, embedding, .. } = &self.part;
        self.off_schedule |= best.standing() < before && (self.interrupted || monitor.stopped());
        if let Some(recorder) = Recorder::new(journal, coset, embedding) {
            recorder.save(&best.solution, best.tie_break, self.lower_bound()?);
        }
        Ok(())
    }

    fn prove(
        &mut self,
        mut prover: Box<dyn Prover + 'a>,
        coset: &Coset,
        journal: Option<&Journal>,
        monitor: &Monitor,
    ) {
        let Part { best, provers, embedding, .. } = &mut self.part;
        let recorder = Recorder::new(journal, coset, embedding);
        recorder.iter().for_each(|recorder| recorder.save(&best.solution, best.tie_break, 0));
        let trial = Trial::new(monitor, recorder.as_ref());
        let (before, estimate) = (best.lower_bound, prover.effort());
        prover.prove(best, &trial);
        if best.lower_bound > before {
            self.bound_by = prover.algorithm();
        }
        // What is only being gathered may be the work of a later prover.
        let has_more_to_gather = trial.only_gathers() && !provers.is_empty();
        (self.interrupted, self.waiting) = (trial.was_interrupted(), trial.has_gaps() && !has_more_to_gather);
        if prover.effort() != estimate {
            provers.insert(provers.partition_point(|other| other.effort() > prover.effort()), prover);
        }
    }

    /// Improvers report in their order in the list, so threads do not change the result.
    fn round(&mut self, monitor: &Monitor) {
        let effort = self.spent.clamp(FIRST_ROUND, LONGEST_ROUND);
        let start = || ((self.part.improvers)(&self.part.best), self.part.best.clone());
        let (improvers, own) = self.improvers.get_or_insert_with(start);
        let best = &*own;
        if effort < PARALLEL_EFFORT || threads::available() == 1 {
            improvers.iter_mut().for_each(|improver| improver.advance(best, effort, monitor));
        } else {
            rayon::scope(|scope| {
                improvers
                    .iter_mut()
                    .for_each(|improver| scope.spawn(|_| improver.advance(best, effort, monitor)));
            });
        }
        self.part.best.next_tie_break =
            if self.spent < EARLY_EFFORT && !monitor.stopped() { EARLY } else { LATE };
        for improver in improvers {
            let before = self.part.best.lower_bound;
            improver.report(own);
            improver.report(&mut self.part.best);
            if self.part.best.lower_bound > before {
                self.bound_by = improver.algorithm();
            }
        }
        self.spent += effort;
    }
}

/// How much of a bound may be claimed beside a solution of this weight. Trimming a bound that is too
/// high would turn a faulty method into a proof.
fn claimable(lower_bound: usize, weight: usize, off_schedule: bool) -> Result<usize> {
    if lower_bound > weight {
        return Err(Error::BOUND_ABOVE_SOLUTION);
    }
    Ok(lower_bound.min(weight.saturating_sub(off_schedule.into())))
}

/// The search of one coset.
pub(in crate::search) struct Search<'a> {
    /// Its presses are the fixed ones, which belong to no part.
    coset: Coset,
    fixed_weight: usize,
    /// What left them no choice.
    fixed_by: Algorithm,
    parts: Vec<Scheduled<'a>>,
    /// Whether the parts cover every solution, so that their bounds hold for the board.
    is_whole: bool,
    costs: &'a Costs,
}

impl<'a> Search<'a> {
    pub fn new(coset: Coset, parts: Vec<Part<'a>>, costs: &'a Costs, is_whole: bool) -> Self {
        let parts = parts.into_iter().map(Scheduled::new).collect();
        let fixed_weight = costs.weight(&coset.presses);
        Self { coset, fixed_weight, fixed_by: Algorithm::Elimination, parts, is_whole, costs }
    }

    /// For a part that has all the coset's presses.
    pub fn of_one_part(coset: &Coset, part: Part<'a>, costs: &'a Costs) -> Self {
        Self::new(Coset { presses: Bits::zeros(coset.presses.len()), ..*coset }, vec![part], costs, true)
    }

    /// For a coset whose presses are already its lightest.
    pub fn settled(coset: Coset, fixed_by: Algorithm) -> Self {
        Self { fixed_by, ..Self::new(coset, Vec::new(), Costs::unit(), true) }
    }

    fn weight(&self) -> usize {
        self.fixed_weight + self.parts.iter().map(|scheduled| scheduled.part.best.weight).sum::<usize>()
    }

    fn lower_bound(&self) -> Result<usize> {
        let by_parts: usize = self.parts.iter().map(Scheduled::lower_bound).sum::<Result<_>>()?;
        let off_schedule = self.parts.iter().any(|scheduled| scheduled.off_schedule);
        let given = claimable(self.coset.lower_bound, self.weight(), off_schedule)?;
        Ok(if self.is_whole { given.max(self.fixed_weight + by_parts) } else { given })
    }

    /// Gives each open part a turn, and says whether there was one.
    fn advance(&mut self, monitor: &Monitor) -> Result<bool> {
        let mut advanced = false;
        for scheduled in &mut self.parts {
            if scheduled.part.best.is_open() && !scheduled.waiting && !monitor.stopped() {
                scheduled.advance(&self.coset, monitor)?;
                advanced = true;
            }
        }
        Ok(advanced)
    }

    /// Puts the parts together. The proof was of the weight that they reported, so that must be true.
    fn finish(self, lower_bound: usize) -> Result<Lightest> {
        let largest = self.parts.iter().max_by_key(|scheduled| scheduled.part.best.lower_bound);
        let bound_by = match largest.map(|scheduled| scheduled.bound_by) {
            _ if !self.is_whole => self.coset.bound_by,
            Some(_) if self.coset.lower_bound >= lower_bound => self.coset.bound_by,
            Some(Algorithm::Counting) if self.fixed_weight > 0 => self.fixed_by,
            algorithm => algorithm.unwrap_or(self.fixed_by),
        };
        let (weight, mut presses) = (self.weight(), self.coset.presses);
        for Scheduled { part, .. } in &self.parts {
            (part.embedding.lift)(&part.best.solution, &mut presses);
        }
        if vectorized!(Isa::best(), self.costs.weight(&presses)) != weight {
            return Err(Error::Unverified("the search miscounted its own presses"));
        }
        Ok(Lightest { goal: self.coset.goal, presses, weight, lower_bound, bound_by })
    }
}

/// Works on the searches in turn until the best is known, the rest is for other shards, or the monitor says stop.
pub(in crate::search) fn run(mut searches: Vec<Search>, monitor: &Monitor) -> Result<Lightest> {
    for Search { coset, parts, .. } in &mut searches {
        for scheduled in parts {
            scheduled.resume(coset, monitor)?;
            // A bound that is there from the start, or in a record, is the work of the part's first prover.
            let Part { best, provers, .. } = &scheduled.part;
            if let Some(prover) = provers.last().filter(|_| best.lower_bound > 0) {
                scheduled.bound_by = prover.algorithm();
            }
        }
    }
    loop {
        // Weights and bounds are paired with their search's place, since an earlier one wins a tie.
        let best = searches.iter().map(Search::weight).zip(0..).min().unwrap_or_default();
        let bounds = searches.iter().zip(0..).map(|(search, place)| Ok((search.lower_bound()?, place)));
        let bounds: Vec<(usize, usize)> = bounds.collect::<Result<_>>()?;
        let (weight, winner) = best;

        // The best is not proven while another search could still beat it, or tie from an earlier place.
        let lower_bound = match bounds.iter().min() {
            Some(&least) if least < best => least.0.min(weight.saturating_sub(1)),
            _ => weight,
        };
        monitor.report(weight, lower_bound);

        // Each search that could still win gets a turn.
        let mut advanced = false;
        if lower_bound < weight && monitor.proceed() {
            for (search, _) in searches.iter_mut().zip(bounds).filter(|(_, bound)| *bound < best) {
                advanced |= search.advance(monitor)?;
            }
        }
        if !advanced {
            return searches.swap_remove(winner).finish(lower_bound);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::engine::Embedding;
    use crate::search::tests::unhurried;

    /// Claims a weight and a bound, whatever the truth.
    struct Claiming(Effort, usize, usize);

    impl Prover for Claiming {
        fn algorithm(&self) -> Algorithm {
            Algorithm::Walk
        }

        fn effort(&self) -> Effort {
            self.0
        }

        fn prove(&mut self, best: &mut Incumbent, _: &Trial) {
            best.offer(self.1, Bits::clone);
            best.raise(self.2);
        }
    }

    /// The bound that is reported for a part with three presses.
    fn bound_from(claims: Vec<Claiming>, given: usize) -> Result<usize> {
        let lift = Box::new(|solution: &Bits, presses: &mut Bits| *presses ^= solution);
        let embedding = Embedding { lift, project: None, name: Vec::new() };
        let mut part = Part::new(Incumbent::new(Bits::filled(3), 3, false), embedding);
        part.provers.extend(claims.into_iter().map(|claim| Box::new(claim) as _));
        let search = Search::of_one_part(&Coset::new(0, Bits::zeros(3), given), part, Costs::unit());
        unhurried(|monitor| run(vec![search], monitor)).map(|found| found.lower_bound)
    }

    #[test]
    fn an_unsound_bound_or_weight_is_an_internal_error_and_never_a_proof() {
        for (weight, bound, given) in [(3, 4, 0), (3, 3, 4), (2, 2, 0)] {
            assert!(matches!(bound_from(vec![Claiming(0, weight, bound)], given), Err(Error::Unverified(_))));
        }
    }

    #[test]
    fn provers_go_cheapest_first_until_one_finishes() {
        assert_eq!(
            bound_from(vec![Claiming(3, 3, 9), Claiming(1, 3, 1), Claiming(2, 3, 3)], 0).ok(),
            Some(3)
        );
    }
}
