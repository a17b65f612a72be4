//! Shares an exhaustive search among threads without letting their timing choose the answer.
//!
//! The search is cut into numbered tasks, each explored in a fixed order. A find replaces the
//! incumbent if it is lighter, or as light and from an earlier task. So the winner is always the
//! first of the lightest in one fixed order, however the tasks were interleaved.

use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::part::Best;
use crate::gf2::Bits;
use crate::threads;

/// Takes an estimate of the time that a search still needs, and says whether to go on.
pub(in crate::search) type Poll<'a> = &'a (dyn Fn(Duration) -> bool + Sync);

/// The end of an exhaustive search.
pub(in crate::search) struct Finish {
    /// The weight and description of the winner, if any beat the weight that the search began with.
    pub best: Option<(usize, u64)>,
    /// Whether every task ran to its end, which proves that nothing is lighter.
    pub complete: bool,
}

impl Finish {
    /// Offers the winner, made from the best so far and its description, and any proof.
    pub fn report(&self, best: &mut Best, solution: impl FnOnce(&Bits, u64) -> Bits) {
        if let Some((weight, choice)) = self.best {
            best.offer(weight, |current| solution(current, choice));
        }
        best.raise_unvisited(if self.complete { usize::MAX } else { 0 });
    }
}

pub(in crate::search) struct Race<'a> {
    tasks: usize,
    next: AtomicUsize,
    done: AtomicUsize,
    halted: AtomicBool,
    /// The incumbent's weight in the high half, and one more than its task in the low.
    key: AtomicU64,
    best: Mutex<Option<(usize, u64)>>,
    started: Instant,
    /// How many times this race's length the races after it will take.
    followed_by: f64,
    poll: Poll<'a>,
}

impl<'a> Race<'a> {
    pub fn new(tasks: usize, weight_to_beat: usize, followed_by: f64, poll: Poll<'a>) -> Self {
        assert!(tasks.max(weight_to_beat) < u32::MAX as usize, "a task and a weight share one word");
        Self {
            tasks,
            next: AtomicUsize::new(0),
            done: AtomicUsize::new(0),
            halted: AtomicBool::new(false),
            key: AtomicU64::new((weight_to_beat as u64) << 32),
            best: Mutex::new(None),
            started: Instant::now(),
            followed_by,
            poll,
        }
    }

    /// Permutes the task numbers, a power of two of them, so that the early tasks are a fair sample
    /// of the time. The result is wide because callers shift it into a choice of up to 64 bits.
    pub fn scattered(&self, task: usize) -> u64 {
        /// 2^32 over the golden ratio: odd, so that it permutes, and it spreads neighbours evenly.
        const STRIDE: u64 = 0x9e37_79b9;
        debug_assert!(self.tasks.is_power_of_two());
        task as u64 * STRIDE % self.tasks as u64
    }

    /// A find from this task wins only if its weight is below this.
    #[inline]
    pub fn limit(&self, task: usize) -> usize {
        let key = self.key.load(Relaxed);
        (key >> 32) as usize + usize::from(key as u32 as usize > task + 1)
    }

    pub fn offer(&self, task: usize, weight: usize, choice: u64) {
        let key = (weight as u64) << 32 | (task as u64 + 1);
        if let Ok(mut best) = self.best.lock()
            && key < self.key.fetch_min(key, Relaxed)
        {
            *best = Some((weight, choice));
        }
    }

    /// Whether to go on. A task that hears "no" must return.
    pub fn proceed(&self) -> bool {
        let elapsed = self.started.elapsed().as_secs_f64();
        let total = elapsed * self.tasks as f64 / (self.done.load(Relaxed) + 1) as f64;
        let remaining = Duration::try_from_secs_f64((total * (1.0 + self.followed_by) - elapsed).max(0.0));
        if !(self.poll)(remaining.unwrap_or(Duration::MAX)) {
            self.halted.store(true, Relaxed);
        }
        !self.halted.load(Relaxed)
    }

    /// Runs every task. Each thread makes one `worker` and calls it with task numbers.
    pub fn run<W: FnMut(usize)>(&self, parallel: bool, worker: impl Fn() -> W + Sync) -> Finish {
        let work = |_| {
            let mut run_task = worker();
            while !self.halted.load(Relaxed) {
                let task = self.next.fetch_add(1, Relaxed);
                if task >= self.tasks {
                    break;
                }
                run_task(task);
                self.done.fetch_add(1, Relaxed);
            }
        };
        if parallel && threads::available() > 1 {
            (0..threads::available().min(self.tasks)).into_par_iter().with_max_len(1).for_each(work);
        } else {
            work(0);
        }
        let best = self.best.lock().map_or(None, |best| *best);
        Finish { best, complete: !self.halted.load(Relaxed) }
    }
}
