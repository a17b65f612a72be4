//! A part of a search, and the two kinds of method that work on it.
//!
//! A part is some presses whose best choice does not depend on any others. Its methods share one
//! [`Incumbent`], so each gains from what the others find. A new method implements one of the traits here
//! and joins the list in [`methods`](crate::search::methods).

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::monitor::Monitor;
use super::recorder::Recorder;
use crate::clock::Instant;
use crate::gf2::Bits;
use crate::search::algorithm::Algorithm;

/// Work, in rough nanoseconds on one core.
pub(in crate::search) type Effort = u64;

/// Settles a tie between solutions: the lower wins. The early rounds come first, then each stage of a
/// proof by position, and last the rounds that some other run of the same search might not make.
pub(crate) type TieBreak = u64;
pub(in crate::search) const EARLY: TieBreak = 0;
pub(crate) const LATE: TieBreak = TieBreak::MAX;

pub(in crate::search) fn first_tie_break(stage: u32) -> TieBreak {
    (TieBreak::from(stage) + 1) << 32
}

/// A solution from a race or from a record.
pub(in crate::search) struct Candidate {
    pub solution: Bits,
    pub weight: usize,
    pub tie_break: TieBreak,
}

/// What is known of a part so far.
#[derive(Clone)]
pub(in crate::search) struct Incumbent {
    /// In whatever form the part's methods agree on.
    pub solution: Bits,
    pub weight: usize,
    pub(super) tie_break: TieBreak,
    /// The tie-break of what is offered next.
    pub(super) next_tie_break: TieBreak,
    /// No solution is lighter. One above the weight is a bug, and is kept as it is so that it shows.
    pub(super) lower_bound: usize,
    /// Whether all solutions have weights of one parity.
    same_parity: bool,
}

impl Incumbent {
    pub fn new(solution: Bits, weight: usize, same_parity: bool) -> Self {
        Self { solution, weight, tie_break: EARLY, next_tie_break: EARLY, lower_bound: 0, same_parity }
    }

    pub fn standing(&self) -> (usize, TieBreak) {
        (self.weight, self.tie_break)
    }

    pub fn offer(&mut self, weight: usize, solution: impl FnOnce(&Bits) -> Bits) {
        if (weight, self.next_tie_break) < self.standing() {
            self.accept(Candidate {
                solution: solution(&self.solution),
                weight,
                tie_break: self.next_tie_break,
            });
        }
    }

    pub fn accept(&mut self, Candidate { solution, weight, tie_break }: Candidate) {
        if (weight, tie_break) < self.standing() {
            (self.solution, self.weight, self.tie_break) = (solution, weight, tie_break);
        }
    }

    pub fn raise(&mut self, lower_bound: usize) {
        self.lower_bound = self.lower_bound.max(lower_bound);
    }

    /// For a method that has offered every solution it visited, and bounds the rest.
    pub fn raise_unvisited(&mut self, lower_bound: usize) {
        self.raise(lower_bound.min(self.weight));
    }

    pub fn lower_bound(&self) -> usize {
        self.lower_bound + usize::from(self.same_parity) * ((self.weight ^ self.lower_bound) % 2)
    }

    /// A lighter solution would weigh less than this.
    fn to_beat(&self) -> usize {
        self.weight.saturating_sub(self.same_parity.into())
    }

    /// A find from this stage of a proof could win only if it weighs less than this.
    pub fn limit(&self, stage: u32) -> usize {
        if self.tie_break < first_tie_break(stage) { self.to_beat() } else { self.weight + 1 }
    }

    pub fn is_open(&self) -> bool {
        self.lower_bound() < self.weight
    }
}

/// A method that works a little at a time, on a lighter solution or a higher bound.
pub(in crate::search) trait Improver: Send {
    /// What to credit with the bound that it reports.
    fn algorithm(&self) -> Algorithm;

    /// Spends about this much effort. A part's improvers may all be running at once.
    fn advance(&mut self, best: &Incumbent, effort: Effort, monitor: &Monitor);

    /// Hands over what it has found.
    fn report(&self, best: &mut Incumbent);
}

/// A method that searches everything, so that the bound meets the weight, unless it is stopped.
pub(in crate::search) trait Prover: Send {
    fn algorithm(&self) -> Algorithm;

    /// What that should cost. If it has changed after a call of [`Self::prove`], there is another.
    fn effort(&self) -> Effort;

    /// The effort that improvers get first. A round costs about six times its effort, so they take a
    /// twentieth of the proof's time; a proof that is quicker than setting them up starts at once.
    fn effort_before(&self) -> Effort {
        (self.effort() / 128).saturating_sub(100_000)
    }

    fn prove(&mut self, best: &mut Incumbent, trial: &Trial);
}

pub(in crate::search) type Improvers<'a> = Vec<Box<dyn Improver + 'a>>;

pub(in crate::search) struct Part<'a> {
    pub best: Incumbent,
    /// Most parts are proven at once, so these are made only when they are wanted.
    pub improvers: Box<dyn Fn(&Incumbent) -> Improvers<'a> + 'a>,
    pub provers: Vec<Box<dyn Prover + 'a>>,
    pub place: Place<'a>,
    /// A part that has none is never recorded, so its proof must be short.
    pub identity: Option<Identity<'a>>,
}

/// Adds a part's solution to the whole board's presses.
pub(in crate::search) type Place<'a> = Box<dyn Fn(&Bits, &mut Bits) + Sync + 'a>;

/// How a part is found again in a record.
pub(in crate::search) struct Identity<'a> {
    /// Tells it from its goal's other parts, whichever solution the search began with.
    pub name: Vec<usize>,
    pub solution: Unplace<'a>,
}

/// The inverse of a [`Place`]: the solution that makes just these presses, if there is one.
pub(in crate::search) type Unplace<'a> = Box<dyn Fn(&Bits) -> Option<Bits> + Sync + 'a>;

/// One run of a prover against the clock.
pub(in crate::search) struct Trial<'a, 'm> {
    monitor: &'a Monitor<'m>,
    recorder: Option<&'a Recorder<'a>>,
    started: Instant,
    interrupted: AtomicBool,
}

impl<'a, 'm> Trial<'a, 'm> {
    pub fn new(monitor: &'a Monitor<'m>, recorder: Option<&'a Recorder<'a>>) -> Self {
        Self { monitor, recorder, started: Instant::now(), interrupted: AtomicBool::new(false) }
    }

    pub fn monitor(&self) -> &'a Monitor<'m> {
        self.monitor
    }

    /// Whether its races will only look up what other processes have done.
    pub fn only_gathers(&self) -> bool {
        self.recorder.is_some_and(|recorder| recorder.journal.shard.is_none())
    }

    /// Where its races are recorded, if anywhere.
    pub fn recorder(&self) -> Option<&'a Recorder<'a>> {
        self.recorder
    }

    /// Whether its races have left tasks to other shards.
    pub fn has_gaps(&self) -> bool {
        self.recorder.is_some_and(Recorder::has_gaps)
    }

    /// For when the races before `stage` have ended, and all that they left weighs at least `least`. Says
    /// whether that could still win, and raises the bound if the races were whole.
    pub fn bound_rest(&self, best: &mut Incumbent, stage: u32, least: usize) -> bool {
        let could_win = least < best.limit(stage);
        if !self.has_gaps() {
            // A tie that could win is looked for before the part is closed.
            best.raise(if could_win { least.min(best.to_beat().saturating_sub(1)) } else { best.weight });
        }
        could_win && best.is_open()
    }

    /// For when its races have ended, and left nothing.
    pub fn conclude(&self, best: &mut Incumbent) {
        self.bound_rest(best, 0, usize::MAX);
    }

    /// Whether to go on, given an estimate of the time still needed. A proof that cannot finish is dropped.
    pub fn proceed(&self, remaining: Duration) -> bool {
        self.interrupted.fetch_or(self.monitor.is_hopeless(self.started.elapsed(), remaining), Relaxed);
        self.proceed_anyway(remaining)
    }

    /// The same, for work that is of use even if it does not finish.
    pub fn proceed_anyway(&self, remaining: Duration) -> bool {
        self.monitor.proceed_expecting(Some(remaining)) && !self.interrupted.load(Relaxed)
    }

    /// Estimates the time left from the share that is done.
    pub fn proceed_having_done(&self, share: f64) -> bool {
        self.proceed(self.started.elapsed().mul_f64((1.0 - share) / share.max(1e-6)))
    }

    /// Whether the clock or the caller had any say.
    pub fn was_interrupted(&self) -> bool {
        self.interrupted.load(Relaxed) || self.monitor.stopped()
    }
}

/// Lets work of any grain keep pace with the effort given, by carrying the balance between rounds.
#[derive(Default)]
pub(in crate::search) struct Budget(Effort);

impl Budget {
    pub fn earn(&mut self, effort: Effort) {
        self.0 += effort;
    }

    /// Pays for a piece of work, if there is enough.
    pub fn pay(&mut self, cost: Effort) -> bool {
        self.0.checked_sub(cost).map(|left| self.0 = left).is_some()
    }
}
