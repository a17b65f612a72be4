//! Shares an exhaustive search among threads and shards without letting their timing choose the answer.
//!
//! The search is cut into tasks, each explored in a fixed order. A find replaces the incumbent if it is
//! lighter, or as light and from an earlier position. So the winner is always the first of the lightest
//! in one fixed order, however the tasks were interleaved, and whichever process ran each.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use rayon::prelude::*;

use super::incumbent::{Candidate, Incumbent, TieBreak, first_tie_break};
use super::journal::{Claim, Listing, Work};
use super::partition::{Partition, Task};
use super::recorder::Recorder;
use super::shard::Shard;
use super::trial::Trial;
use crate::gf2::Bits;
use crate::runtime::clock::Instant;
use crate::runtime::threads;
use crate::search::effort::Effort;

/// Takes an estimate of the time that a search still needs, and says whether to go on.
pub(in crate::search) type Poll<'a> = &'a (dyn Fn(Duration) -> bool + Sync);

/// The end of a race.
pub(in crate::search) struct Finish {
    /// The winner, if any beat the incumbent that the race began with.
    pub best: Option<Candidate>,
    /// Whether it ran all that it was to run.
    pub ended: bool,
}

impl Finish {
    /// Offers the winner, and says whether the race ended.
    pub fn report(self, best: &mut Incumbent) -> bool {
        self.best.into_iter().for_each(|find| best.accept(find));
        self.ended
    }
}

/// How a race is recorded.
struct Recording<'a> {
    recorder: &'a Recorder<'a>,
    /// One for each branch.
    claims: Vec<Claim>,
    /// The tasks that are this process's to run, if any.
    share: Option<Shard>,
}

impl Recording<'_> {
    fn share_left(&self, task: Task) -> f64 {
        let done = self.recorder.work(&self.claims[task.branch], |work| work.done.share_of(task.strings()));
        1.0 - done.unwrap_or(0.0)
    }
}

pub(in crate::search) struct Race<'a> {
    partition: Partition,
    turn: AtomicUsize,
    /// The tasks that are to run here, and those that have.
    expected: f64,
    done: AtomicUsize,
    halted: AtomicBool,
    /// The incumbent's [`Race::key`].
    key: AtomicU64,
    best: Mutex<Option<Candidate>>,
    recording: Option<Recording<'a>>,
    started: Instant,
    poll: Poll<'a>,
}

impl<'a> Race<'a> {
    /// A race against an incumbent of this weight and tie-break.
    pub fn new(partition: Partition, incumbent: (usize, TieBreak), poll: Poll<'a>) -> Self {
        Self {
            partition,
            turn: AtomicUsize::new(0),
            expected: partition.tasks() as f64,
            done: AtomicUsize::new(0),
            halted: AtomicBool::new(false),
            key: AtomicU64::new(Self::key(partition, incumbent)),
            best: Mutex::new(None),
            recording: None,
            started: Instant::now(),
            poll,
        }
    }

    /// If the trial has a recorder, runs only the tasks that are this shard's and not yet done, and
    /// records them under a claim for each branch. The race is this portion of the whole proof.
    pub fn recorded(
        mut self,
        trial: &Trial<'a, '_>,
        portion: f64,
        claims: impl FnOnce() -> Vec<Claim>,
    ) -> Self {
        let Some(recorder) = trial.recorder else { return self };
        let recording = Recording { recorder, claims: claims(), share: recorder.journal.shard };
        recorder.apportion(&recording.claims, portion);
        self.take_on(recording);
        self
    }

    /// For a race whose result every shard needs: each runs whatever the others have not.
    pub fn for_every_shard(mut self) -> Self {
        if let Some(recording) = self.recording.take() {
            self.take_on(Recording { share: recording.share.and(Some(Shard::WHOLE)), ..recording });
        }
        self
    }

    fn take_on(&mut self, recording: Recording<'a>) {
        let pieces = recording.share.into_iter().flat_map(|shard| self.partition.pieces(shard));
        let left = pieces.map(|piece| recording.share_left(piece) / f64::from(piece.digits).exp2());
        self.expected = left.sum::<f64>() * (self.partition.tasks() / recording.claims.len()) as f64;
        self.recording = Some(recording);
    }

    /// Orders finds: the weight in the high half, and in the low one more than the position, or the
    /// least or the most for a find from before or after this race.
    fn key(partition: Partition, (weight, tie_break): (usize, TieBreak)) -> u64 {
        assert!(weight < u32::MAX as usize, "a weight and a position share one word");
        (weight as u64) << 32
            | tie_break.saturating_sub(first_tie_break(partition.stage) - 1).min(u32::MAX.into())
    }

    /// A find from this task wins only if its weight is below this.
    #[inline]
    pub fn limit(&self, task: Task) -> usize {
        let key = self.key.load(Relaxed);
        (key >> 32) as usize + usize::from(key as u32 > task.position + 1)
    }

    #[inline]
    pub fn offer(&self, task: Task, weight: usize, solution: impl FnOnce() -> Bits) {
        if weight < self.limit(task) {
            let tie_break = first_tie_break(self.partition.stage) + u64::from(task.position);
            self.contest(Candidate { solution: solution(), weight, tie_break });
        }
    }

    fn contest(&self, find: Candidate) {
        // The journal hears first, so that no task is recorded as pruned by a solution that it lacks.
        if let Some(Recording { recorder, .. }) = self.recording {
            recorder.save(&find.solution, find.tie_break, 0);
        }
        let key = Self::key(self.partition, (find.weight, find.tie_break));
        let mut best = self.best.lock().unwrap_or_else(PoisonError::into_inner);
        if key < self.key.fetch_min(key, Relaxed) {
            *best = Some(find);
        }
    }

    /// Takes up a better find from another process.
    fn catch_up(&self) {
        if let Some(Recording { recorder, .. }) = self.recording
            && recorder
                .standing()
                .is_some_and(|known| Self::key(self.partition, known) < self.key.load(Relaxed))
        {
            recorder.lightest().map_or_else(|| self.halted.store(true, Relaxed), |find| self.contest(find));
        }
    }

    /// Whether to go on with a set-up that still needs this effort.
    pub fn prepare(&self, effort: Effort) -> bool {
        (self.poll)(Duration::from_nanos(effort))
    }

    /// Whether to go on. A task that hears "no" must return.
    pub fn proceed(&self) -> bool {
        let (elapsed, done) = (self.started.elapsed().as_secs_f64(), self.done.load(Relaxed));
        let remaining = (elapsed * self.expected / (done + 1) as f64 - elapsed).max(0.0);
        if !(self.poll)(Duration::try_from_secs_f64(remaining).unwrap_or(Duration::MAX)) {
            self.halted.store(true, Relaxed);
        }
        self.catch_up();
        !self.halted.load(Relaxed)
    }

    fn next_task(&self) -> Option<Task> {
        let seed = self.recording.as_ref().map_or(0, |recording| recording.recorder.journal.seed);
        let is_due = |&task: &Task| {
            self.recording.as_ref().is_none_or(|recording| {
                recording.share.is_some_and(|shard| self.partition.is_dealt(task, shard))
                    && recording.share_left(task) > 0.0
            })
        };
        let turns = std::iter::repeat_with(|| self.turn.fetch_add(1, Relaxed));
        let turns = turns.take_while(|&turn| turn < self.partition.tasks() && !self.halted.load(Relaxed));
        turns.map(|turn| self.partition.at_turn(turn, seed)).find(is_due)
    }

    /// Runs the tasks. Each thread makes one `worker`, which puts anything that a task lists in the listing.
    pub fn run<W: FnMut(Task, &mut Listing)>(&self, worker: impl Fn() -> W + Sync) -> Finish {
        let work = |_| {
            let mut run_task = worker();
            while let Some(task) = self.next_task() {
                let (started, mut listing) =
                    (self.recording.is_some().then(Instant::now), Listing::default());
                run_task(task, &mut listing);
                if let (Some(Recording { recorder, claims, .. }), Some(started)) = (&self.recording, started)
                    && !self.halted.load(Relaxed)
                {
                    recorder.save_task(&claims[task.branch], task, &listing, started.elapsed());
                }
                self.done.fetch_add(1, Relaxed);
            }
        };
        if self.expected > 1.0 && self.partition.is_long() && threads::available() > 1 {
            (0..threads::available().min(self.partition.tasks()))
                .into_par_iter()
                .with_max_len(1)
                .for_each(work);
        } else if self.expected > 0.0 {
            work(0);
        }
        // Work from elsewhere counts only beside the solution that it rests on, so that is fetched after.
        if let Some(Recording { recorder, claims, .. }) = &self.recording {
            let is_whole = |claim| recorder.work(claim, |work| work.done.share()) == Some(1.0);
            recorder.has_gaps.fetch_or(!claims.iter().all(is_whole), Relaxed);
        }
        self.catch_up();
        let best = self.best.lock().unwrap_or_else(PoisonError::into_inner).take();
        Finish { best, ended: !self.halted.load(Relaxed) }
    }

    /// If the race is recorded: what all processes have listed, if that is whole.
    pub fn recorded_listing(&self) -> Option<Option<Listing>> {
        let Recording { recorder, claims, .. } = self.recording.as_ref()?;
        let if_whole = |work: &Work| (work.done.share() == 1.0).then(|| work.listing.clone());
        Some(recorder.work(&claims[0], if_whole).flatten())
    }
}
