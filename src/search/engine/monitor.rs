//! The time limit, and the callback through which a caller watches and cancels a search.

use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::journal::Journal;
use crate::runtime::clock::Instant;

/// The state of a search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The fewest presses found so far, or the least cost.
    pub count: usize,
    /// No solution has fewer presses than this.
    pub lower_bound: usize,
    /// The time that the search has taken.
    pub elapsed: Duration,
    /// An estimate of the time left, while a proof that would end the search is under way.
    pub remaining: Option<Duration>,
}

pub(crate) type Callback<'a> = dyn FnMut(&Progress) -> ControlFlow<()> + Send + 'a;

/// Shared by every thread of one search. Each polls it about once a millisecond.
pub(crate) struct Monitor<'a> {
    started: Instant,
    limit: Option<Duration>,
    stopped: AtomicBool,
    /// Where the search records its work, if anywhere.
    pub(super) journal: Option<&'a Journal>,
    watcher: Mutex<(Progress, &'a mut Callback<'a>)>,
}

impl<'a> Monitor<'a> {
    pub fn new(limit: Option<Duration>, callback: &'a mut Callback<'a>) -> Self {
        let watcher = Mutex::new((Progress::default(), callback));
        Self { started: Instant::now(), limit, stopped: AtomicBool::new(false), journal: None, watcher }
    }

    pub fn recording(self, journal: &'a Journal) -> Self {
        Self { journal: Some(journal), ..self }
    }

    /// Whether to go on.
    pub(in crate::search) fn proceed(&self) -> bool {
        self.proceed_expecting(None)
    }

    /// The same for steps that are so short that it asks only before one in every `period`.
    pub(in crate::search) fn proceed_every(&self, period: usize, step: usize) -> bool {
        !step.is_multiple_of(period) || self.proceed()
    }

    pub(super) fn proceed_expecting(&self, remaining: Option<Duration>) -> bool {
        let elapsed = self.started.elapsed();
        // If another thread is in the callback, this one has nothing to add.
        if !self.stopped()
            && let Ok(mut watcher) = self.watcher.try_lock()
        {
            let (progress, callback) = &mut *watcher;
            if callback(&Progress { elapsed, remaining, ..*progress }).is_break() {
                self.stopped.store(true, Relaxed);
            }
        }
        // A callback that unwinds, as a cancel does, ends the search on every thread.
        if self.limit.is_some_and(|limit| elapsed >= limit) || self.watcher.is_poisoned() {
            self.stopped.store(true, Relaxed);
        }
        !self.stopped()
    }

    pub(in crate::search) fn stopped(&self) -> bool {
        self.stopped.load(Relaxed)
    }

    pub fn report(&self, count: usize, lower_bound: usize) {
        if let Ok(mut watcher) = self.watcher.lock() {
            watcher.0 = Progress { count, lower_bound, ..watcher.0 };
        }
    }

    /// Whether a proof that has run for `spent` and expects to need `remaining` cannot finish in
    /// time. Early estimates are rough, so a proof runs for a 32nd of the limit at least, and its
    /// estimate is halved.
    pub(super) fn is_hopeless(&self, spent: Duration, remaining: Duration) -> bool {
        self.limit.is_some_and(|limit| {
            spent > limit / 32 && remaining / 2 > limit.saturating_sub(self.started.elapsed())
        })
    }
}
