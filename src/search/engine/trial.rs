//! One run of a prover: whether it may go on, and what its end proves.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::incumbent::Incumbent;
use super::journal::Claim;
use super::monitor::Monitor;
use super::recorder::Recorder;
use crate::runtime::clock::Instant;

pub(in crate::search) struct Trial<'a, 'm> {
    pub monitor: &'a Monitor<'m>,
    /// Where its races are recorded, if anywhere.
    pub(super) recorder: Option<&'a Recorder<'a>>,
    started: Instant,
    interrupted: AtomicBool,
}

impl<'a, 'm> Trial<'a, 'm> {
    pub fn new(monitor: &'a Monitor<'m>, recorder: Option<&'a Recorder<'a>>) -> Self {
        Self { monitor, recorder, started: Instant::now(), interrupted: AtomicBool::new(false) }
    }

    /// Whether its races will only look up what other processes have done.
    pub fn only_gathers(&self) -> bool {
        self.recorder.is_some_and(|recorder| recorder.journal.shard.is_none())
    }

    /// Those on which any process has begun.
    pub fn claims(&self) -> Vec<Claim> {
        self.recorder.map_or_else(Vec::new, Recorder::claims)
    }

    /// Whether its races have left tasks to other shards.
    pub fn has_gaps(&self) -> bool {
        self.recorder.is_some_and(|recorder| recorder.has_gaps.load(Relaxed))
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
