//! Decides where the time goes.
//!
//! Each part gets rounds of local search and bounding, of doubling effort, which settle boards made
//! by few presses. Once those have cost a small share of what an exhaustive proof would, the proof
//! starts; if it turns out unable to finish in time, the rounds resume.
//!
//! Effort is counted in work, not time, and only a strictly lighter solution replaces another. So a
//! time limit only cuts one fixed sequence of steps short, and a proven answer is always the same.

use std::time::Instant;

use super::race::Poll;
use crate::gf2::Bits;
use crate::search::{Lightest, Monitor};

/// Work, in rough nanoseconds on one core.
pub(in crate::search) type Effort = u64;

const FIRST_ROUND: Effort = 20_000;
const LONGEST_ROUND: Effort = 50_000_000;
/// From this effort, a round is worth sharing among threads.
pub(in crate::search) const PARALLEL_EFFORT: Effort = 500_000;

/// Presses whose best choice does not depend on any others.
pub(in crate::search) trait Part: Send {
    fn weight(&self) -> usize;

    fn lower_bound(&self) -> usize;

    /// One round of looking for a lighter solution and a higher bound.
    fn improve(&mut self, effort: Effort, monitor: &Monitor);

    /// The effort to spend on rounds before [`Part::exhaust`], if that is possible at all.
    fn patience(&self) -> Option<Effort>;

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

    fn lower_bound(&self) -> usize {
        self.part.lower_bound().min(self.part.weight().saturating_sub(self.off_schedule.into()))
    }

    fn advance(&mut self, monitor: &Monitor) {
        let before = self.part.weight();
        let exhausting =
            !self.tried_exhausting && self.part.patience().is_some_and(|patience| self.spent >= patience);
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

/// The search from one starting solution.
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

    fn lower_bound(&self) -> usize {
        let by_parts = self.settled_weight + self.parts.iter().map(Scheduled::lower_bound).sum::<usize>();
        let off_schedule = self.parts.iter().any(|scheduled| scheduled.off_schedule);
        let floor = self.floor.min(self.weight().saturating_sub(off_schedule.into()));
        if self.whole { floor.max(by_parts) } else { floor }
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
}

/// Works on the searches in turn until the best is known or the monitor says stop.
pub(in crate::search) fn run(mut searches: Vec<Search>, monitor: &Monitor) -> Lightest {
    loop {
        let best = searches
            .iter()
            .enumerate()
            .map(|(start, search)| (search.weight(), start))
            .min()
            .unwrap_or_default();
        // An earlier search would win a tie, so it stays a contender until its bound passes the best.
        let bounds: Vec<_> =
            searches.iter().enumerate().map(|(start, search)| (search.lower_bound(), start)).collect();
        let lower_bound = match bounds.iter().min() {
            Some(&least) if least < best => least.0.min(best.0.saturating_sub(1)),
            _ => best.0,
        };
        monitor.report(best.0, lower_bound);
        let mut advanced = false;
        if lower_bound < best.0 && monitor.proceed() {
            for (search, _) in searches.iter_mut().zip(bounds).filter(|(_, bound)| *bound < best) {
                advanced |= search.advance(monitor);
            }
        }
        if !advanced {
            let Search { goal, mut settled, parts, .. } = searches.swap_remove(best.1);
            parts.iter().for_each(|scheduled| scheduled.part.add_to(&mut settled));
            return Lightest { goal, presses: settled, lower_bound };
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
    if effort < PARALLEL_EFFORT {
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
