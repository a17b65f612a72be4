//! Decides where the time goes.
//!
//! Each part gets rounds of local search and bounding, of doubling effort, which settle boards made
//! by few presses. Once those have cost a small share of what an exhaustive proof would, the proof
//! starts; if it turns out unable to finish in time, the rounds resume.
//!
//! Effort is counted in work, not time, and only a strictly lighter solution replaces another. So a
//! time limit only cuts one fixed sequence of steps short, and a proven answer is always the same.

use std::time::Instant;

use super::monitor::Monitor;
use super::race::Poll;
use crate::error::{Error, Result};
use crate::gf2::Bits;
use crate::simd::{Isa, vectorized};
use crate::threads;

/// Work, in rough nanoseconds on one core.
pub(in crate::search) type Effort = u64;

/// Enough to settle a small board made by few presses, and too little to delay any other.
const FIRST_ROUND: Effort = 20_000;
/// Rounds stop doubling here, so that parts take turns and progress is reported several times a second.
const LONGEST_ROUND: Effort = 50_000_000;
/// From this effort, a round is worth sharing among threads: waking them takes about a tenth of it.
pub(in crate::search) const PARALLEL_EFFORT: Effort = 500_000;

/// The best solution found.
pub(crate) struct Lightest {
    pub goal: usize,
    pub presses: Bits,
    pub weight: usize,
    /// No solution for any goal is lighter. It equals the weight when that is proven least.
    pub lower_bound: usize,
}

impl Lightest {
    #[inline]
    pub fn proven(goal: usize, presses: Bits) -> Self {
        let weight = vectorized!(Isa::best(), presses.weight());
        Self { goal, presses, weight, lower_bound: weight }
    }
}

/// Presses whose best choice does not depend on any others.
pub(in crate::search) trait Part: Send {
    fn weight(&self) -> usize;

    /// No choice is lighter. One above the weight is a bug, and must be reported as it is, not trimmed.
    fn lower_bound(&self) -> usize;

    /// One round of looking for a lighter solution and a higher bound.
    fn improve(&mut self, effort: Effort, monitor: &Monitor);

    /// The effort to spend on rounds before [`Part::exhaust`], if that is possible at all.
    fn effort_before_proof(&self) -> Option<Effort>;

    /// Searches everything, so that the bound meets the weight, unless `poll` stops it.
    fn exhaust(&mut self, poll: Poll);

    /// Adds the lightest solution found to the whole board's presses.
    fn add_to(&self, presses: &mut Bits);
}

struct Scheduled<'a> {
    part: Box<dyn Part + 'a>,
    spent: Effort,
    tried_exhausting: bool,
    /// Whether the solution was found after the clock had changed the sequence of steps. A run with
    /// more time could prove another of the same weight, so this one is not called proven.
    off_schedule: bool,
}

impl Scheduled<'_> {
    fn is_open(&self) -> bool {
        self.part.lower_bound() < self.part.weight()
    }

    fn lower_bound(&self) -> Result<usize> {
        claimable(self.part.lower_bound(), self.part.weight(), self.off_schedule)
    }

    fn advance(&mut self, monitor: &Monitor) {
        let before = self.part.weight();
        let exhausting =
            !self.tried_exhausting && self.part.effort_before_proof().is_some_and(|due| self.spent >= due);
        if exhausting {
            let started = Instant::now();
            self.part.exhaust(&|remaining| {
                monitor.proceed_expecting(Some(remaining))
                    && !monitor.is_hopeless(started.elapsed(), remaining)
            });
            self.tried_exhausting = true;
            if !self.is_open() && !monitor.stopped() {
                return;
            }
        } else {
            let effort = self.spent.clamp(FIRST_ROUND, LONGEST_ROUND);
            self.part.improve(effort, monitor);
            self.spent += effort;
        }
        self.off_schedule |= self.part.weight() < before && (self.tried_exhausting || monitor.stopped());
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
    goal: usize,
    /// The presses that belong to no part.
    settled: Bits,
    settled_weight: usize,
    parts: Vec<Scheduled<'a>>,
    floor: usize,
    /// Whether the parts cover every solution, so that their bounds hold for the board.
    whole: bool,
}

impl<'a> Search<'a> {
    pub fn new(
        goal: usize,
        settled: Bits,
        parts: Vec<Box<dyn Part + 'a>>,
        floor: usize,
        whole: bool,
    ) -> Self {
        let schedule = |part| Scheduled { part, spent: 0, tried_exhausting: false, off_schedule: false };
        Self {
            goal,
            settled_weight: settled.weight(),
            settled,
            parts: parts.into_iter().map(schedule).collect(),
            floor,
            whole,
        }
    }

    fn weight(&self) -> usize {
        self.settled_weight + self.parts.iter().map(|scheduled| scheduled.part.weight()).sum::<usize>()
    }

    fn lower_bound(&self) -> Result<usize> {
        let by_parts =
            self.settled_weight + self.parts.iter().map(Scheduled::lower_bound).sum::<Result<usize>>()?;
        let off_schedule = self.parts.iter().any(|scheduled| scheduled.off_schedule);
        let floor = claimable(self.floor, self.weight(), off_schedule)?;
        Ok(if self.whole { floor.max(by_parts) } else { floor })
    }

    /// Gives each open part a turn, and says whether there was one.
    fn advance(&mut self, monitor: &Monitor) -> bool {
        let mut advanced = false;
        for scheduled in self.parts.iter_mut().filter(|scheduled| scheduled.is_open() && !monitor.stopped()) {
            scheduled.advance(monitor);
            advanced = true;
        }
        advanced
    }

    /// Puts the parts together. The proof was of the weight that they reported, so that must be true.
    fn finish(self, lower_bound: usize) -> Result<Lightest> {
        let (weight, mut presses) = (self.weight(), self.settled);
        self.parts.iter().for_each(|scheduled| scheduled.part.add_to(&mut presses));
        if vectorized!(Isa::best(), presses.weight()) != weight {
            return Err(Error::Unverified("the search miscounted its own presses"));
        }
        Ok(Lightest { goal: self.goal, presses, weight, lower_bound })
    }
}

/// Works on the searches in turn until the best is known or the monitor says stop.
pub(in crate::search) fn run(mut searches: Vec<Search>, monitor: &Monitor) -> Result<Lightest> {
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
                advanced |= search.advance(monitor);
            }
        }
        if !advanced {
            return searches.swap_remove(winner).finish(lower_bound);
        }
    }
}

/// Runs a round of every walker, and beside them the work on the bound.
pub(in crate::search) fn round<W: Send>(
    effort: Effort,
    walkers: &mut [W],
    walk: impl Fn(&mut W) + Sync,
    bound: impl FnOnce() + Send,
) {
    if effort < PARALLEL_EFFORT || threads::available() == 1 {
        walkers.iter_mut().for_each(walk);
        bound();
    } else {
        rayon::scope(|scope| {
            walkers.iter_mut().for_each(|walker| scope.spawn(|_| walk(walker)));
            bound();
        });
    }
}

/// Lets work of any grain keep pace with the effort given, by carrying the balance between rounds.
#[derive(Default)]
pub(in crate::search) struct Credit(Effort);

impl Credit {
    pub fn earn(&mut self, effort: Effort) {
        self.0 += effort;
    }

    /// Pays for a piece of work, if there is enough.
    pub fn pay(&mut self, cost: Effort) -> bool {
        self.0.checked_sub(cost).map(|left| self.0 = left).is_some()
    }
}

/// Raises a lower bound to the parity that every solution's weight is known to share with `weight`.
pub(in crate::search) fn with_parity_of(weight: usize, lower_bound: usize) -> usize {
    lower_bound + (weight ^ lower_bound) % 2
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::tests::unhurried;

    /// A part with three presses, which claims what it is told to after one round.
    struct Claiming {
        claims: (usize, usize),
        done: bool,
    }

    impl Part for Claiming {
        fn weight(&self) -> usize {
            if self.done { self.claims.0 } else { 3 }
        }

        fn lower_bound(&self) -> usize {
            if self.done { self.claims.1 } else { 0 }
        }

        fn improve(&mut self, _: Effort, _: &Monitor) {
            self.done = true;
        }

        fn effort_before_proof(&self) -> Option<Effort> {
            None
        }

        fn exhaust(&mut self, _: Poll) {}

        fn add_to(&self, presses: &mut Bits) {
            presses.flip_range(0..3);
        }
    }

    #[test]
    fn an_unsound_bound_or_weight_is_an_internal_error_and_never_a_proof() {
        let proven = |claims, floor| {
            let search =
                Search::new(0, Bits::zeros(8), vec![Box::new(Claiming { claims, done: false })], floor, true);
            unhurried(|monitor| run(vec![search], monitor)).map(|found| found.lower_bound)
        };
        assert_eq!(proven((3, 3), 0).ok(), Some(3));
        for (claims, floor) in [((3, 4), 0), ((3, 3), 4), ((2, 2), 0)] {
            assert!(matches!(proven(claims, floor), Err(Error::Unverified(_))), "{claims:?}, {floor}");
        }
    }
}
