//! Watching and cancelling work that has no answer to give half-way, such as an elimination.
//!
//! The watcher belongs to the calling thread, so the linear algebra keeps its plain signatures. A cancel
//! unwinds the stack, without a panic's message, back to [`watching`].

use std::cell::RefCell;
use std::ops::ControlFlow;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Mutex, PoisonError};

/// Work of fewer nanoseconds than this is not reported.
const LEAST_EFFORT: f64 = 5e6;

/// How far one step of some long work has come.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct StepProgress {
    /// What is being done, such as "eliminating". It is for people, and may change.
    pub name: &'static str,
    /// From 0, and 1 exactly when the step has ended.
    pub done: f64,
}

pub(crate) type Watcher = Arc<Mutex<dyn FnMut(&StepProgress) -> ControlFlow<()> + Send>>;

struct Cancelled;

thread_local!(static WATCHER: RefCell<Option<Watcher>> = const { RefCell::new(None) });

/// Runs `work`, calling `watch` now and then, from any thread, during each long elimination, product,
/// chase or count inside it. Breaking abandons the work and gives `None`; that needs `panic = "unwind"`.
/// A search can stop with its best answer instead: see [`Solver::solve_watching`](crate::Solver::solve_watching).
///
/// ```
/// use std::ops::ControlFlow;
///
/// let matrix = crossflip::gf2::Matrix::identity(8000)?;
/// assert_eq!(crossflip::watching(|_| ControlFlow::Continue(()), || matrix.rank()), Some(8000));
/// assert_eq!(crossflip::watching(|_| ControlFlow::Break(()), || matrix.rank()), None);
/// # Ok::<(), crossflip::Error>(())
/// ```
pub fn watching<T>(
    watch: impl FnMut(&StepProgress) -> ControlFlow<()> + Send + 'static,
    work: impl FnOnce() -> T,
) -> Option<T> {
    match panic::catch_unwind(AssertUnwindSafe(|| under(Some(Arc::new(Mutex::new(watch))), work))) {
        Ok(result) => Some(result),
        Err(cause) if cause.is::<Cancelled>() => None,
        Err(cause) => panic::resume_unwind(cause),
    }
}

pub(crate) fn current() -> Option<Watcher> {
    WATCHER.with_borrow(Clone::clone)
}

/// Runs `work` with this thread's watcher replaced.
pub(crate) fn under<T>(watcher: Option<Watcher>, work: impl FnOnce() -> T) -> T {
    struct Restore(Option<Watcher>);
    impl Drop for Restore {
        fn drop(&mut self) {
            WATCHER.set(self.0.take());
        }
    }
    let _restore = Restore(WATCHER.replace(watcher));
    work()
}

/// Reports one step, from any of the threads that share it.
pub(crate) struct Meter {
    watcher: Option<Watcher>,
    step: Mutex<StepProgress>,
}

impl Meter {
    /// For a step of about this many nanoseconds.
    #[inline]
    pub fn new(name: &'static str, effort: f64) -> Self {
        Self {
            watcher: (effort >= LEAST_EFFORT).then(current).flatten(),
            step: Mutex::new(StepProgress { name, done: 0.0 }),
        }
    }

    /// Says that this much more of it is done. It does not return if the work is cancelled.
    #[inline]
    pub fn advance(&self, share: f64) {
        self.update(|done| done + share);
    }

    /// The same, for how much is done in all.
    pub fn reach(&self, done: f64) {
        self.update(|_| done);
    }

    #[inline]
    fn update(&self, done: impl FnOnce(f64) -> f64) {
        if self.watcher.is_some() && self.report(|before| done(before).min(0.999)).is_break() {
            panic::resume_unwind(Box::new(Cancelled));
        }
    }

    fn report(&self, update: impl FnOnce(f64) -> f64) -> ControlFlow<()> {
        let mut step = self.step.lock().unwrap_or_else(PoisonError::into_inner);
        step.done = update(step.done);
        let watch = self.watcher.as_ref().and_then(|watcher| watcher.lock().ok());
        watch.map_or(ControlFlow::Continue(()), |mut watch| watch(&step))
    }
}

impl Drop for Meter {
    #[inline]
    fn drop(&mut self) {
        if self.watcher.is_some() {
            _ = self.report(|_| 1.0);
        }
    }
}
