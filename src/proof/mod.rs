//! Proofs that outlast a process: the usual pipeline, with a journal that a folder keeps.

mod folder;
mod record;
mod visits;

use std::fmt;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::Duration;

use folder::Folder;
use record::Subject;
use visits::{Routine, persistently};

use crate::error::Result;
use crate::puzzle::Puzzle;
use crate::reduce::System;
use crate::search::{Journal, Monitor, Progress, Shard};
use crate::solve::{Outcome, Pipeline, Status};

/// Solves one puzzle as a [`Solver`](crate::Solver) would, recording the work in a folder as it goes and
/// carrying on from whatever that holds. Any number of processes may share the folder.
///
/// ```
/// use std::time::Duration;
/// use crossflip::{Generator, Proof, Puzzle, Rule, Shard};
///
/// let board = Generator::new(Rule::row_column(), "49".parse()?, 1)?.solvable();
/// let (puzzle, folder) = (Puzzle::new(board, Rule::row_column())?, tempfile::tempdir()?);
/// for number in [1, 3] {
///     Proof::open(&puzzle, folder.path())?.shard(Shard::new(number, 3)?).run()?;
/// }
///
/// let mut gathered = Proof::open(&puzzle, folder.path())?.time_limit(Some(Duration::ZERO));
/// assert!(!gathered.run()?.solution().unwrap().is_optimal());
/// assert_eq!(gathered.missing_shards(), [Shard::new(2, 3)?]);
///
/// assert_eq!(Proof::open(&puzzle, folder.path())?.run()?, crossflip::solve(&puzzle)?);
/// # Ok::<(), crossflip::Error>(())
/// ```
pub struct Proof<'a> {
    puzzle: &'a Puzzle,
    folder: Folder,
    journal: Journal,
    shard: Option<Shard>,
    time_limit: Option<Duration>,
    finished: bool,
    progress: ProofProgress,
}

/// How far a [`Proof`] has come, counting the work of every process whose records it has read.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ProofProgress {
    /// The share of the whole search that is done, from 0 to 1.
    pub done: f64,
    /// An estimate of the time that the rest would take on one core, once some has been timed. There is none
    /// if the search must go further than was foreseen.
    pub core_time_left: Option<Duration>,
}

impl<'a> Proof<'a> {
    /// Reads the state in a folder, which need not exist yet. There is no time limit.
    ///
    /// # Errors
    /// [`Error::State`](crate::Error::State) if the folder or a file in it cannot be read, or holds the state of another
    /// puzzle or from a later release. A damaged file is no error: see [`Proof::damaged`].
    /// [`Error::Invalid`](crate::Error::Invalid) for a puzzle with costs or a closest end.
    pub fn open(puzzle: &'a Puzzle, folder: impl Into<PathBuf>) -> Result<Self> {
        if puzzle.terms().costs.is_some() || puzzle.terms().is_closest {
            puzzle.check_plain(
                "a proof's state records only counts of presses, so solve with no time limit for",
            )?;
        }
        let (mut folder, journal) = (Folder::new(folder.into(), Subject::of(puzzle)), Journal::new());
        persistently(|| folder.read(&journal))?;
        let progress = ProofProgress::default();
        Ok(Self { puzzle, folder, journal, shard: None, time_limit: None, finished: false, progress })
    }

    /// Does only this share of the work.
    #[must_use]
    pub fn shard(self, shard: Shard) -> Self {
        Self { shard: Some(shard), ..self }
    }

    /// Sets how long a run may search. With zero it only gathers what is recorded, and writes nothing.
    #[must_use]
    pub fn time_limit(self, time_limit: Option<Duration>) -> Self {
        Self { time_limit, ..self }
    }

    /// Works until its share is done or time is up, and gives the best that is known. That is
    /// [optimal](crate::Solution::is_optimal) only when the records cover the whole search, and is then what a
    /// solver with no time limit gives.
    ///
    /// # Errors
    /// As for [`Proof::open`] and [`Solver::solve`](crate::Solver::solve), and
    /// [`Error::State`](crate::Error::State) if there is nothing to gather, or if the folder cannot be written
    /// at the start, for ten minutes on end, or when an unfinished run ends. What it held stays whole.
    pub fn run(&mut self) -> Result<Outcome> {
        self.run_watching(|_, _| ControlFlow::Continue(()))
    }

    /// Like [`Proof::run`], calling `watch` as [`Solver::solve_watching`](crate::Solver::solve_watching)
    /// does, with the progress of this run and of the whole proof. Breaking saves the work and ends the run.
    ///
    /// # Errors
    /// As for [`Proof::run`].
    pub fn run_watching(
        &mut self,
        mut watch: impl FnMut(&Progress, &ProofProgress) -> ControlFlow<()> + Send,
    ) -> Result<Outcome> {
        let mut pipeline = Pipeline::new(System::of(self.puzzle, true)?);
        let (shard, works) = (self.shard, self.time_limit != Some(Duration::ZERO));
        self.journal.shard = works.then(|| shard.unwrap_or(Shard::WHOLE));
        let (folder, journal, time_limit) =
            (&mut self.folder, &self.journal, self.time_limit.filter(|_| works));
        persistently(|| folder.read(journal))?;
        if works {
            // This claims the folder for the puzzle, and fails before any work if it cannot be written.
            persistently(|| folder.write(journal, shard, false))?;
        } else {
            folder.expect_records()?;
        }

        let (mut writing, mut reading) = (Routine::writing(), Routine::reading());
        let (mut whole, mut failure, mut stopped) = (ProofProgress::default(), Ok(()), false);
        let mut visit = |progress: &Progress| {
            // Another thread may call once more before the search sees the stop, and must not undo it.
            if stopped {
                return ControlFlow::Break(());
            }
            if works {
                failure = reading.when_due(|| folder.read(journal)).and_then(|()| {
                    writing.when_due(|| {
                        folder.write(journal, shard, false)?;
                        whole = ProofProgress::of(folder, journal);
                        Ok(())
                    })
                });
            }
            stopped = watch(progress, &whole).is_break()
                || failure.is_err()
                || time_limit.is_some_and(|limit| progress.elapsed >= limit);
            if stopped { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let outcome = pipeline.solve_under(self.puzzle, &self.puzzle.changes(), || {
            Monitor::new(None, &mut visit).recording(journal)
        })?;

        let is_settled = outcome.status() != Status::Feasible;
        let was_finished = shard.is_some_and(|shard| folder.shards().get(&shard) == Some(&true));
        self.finished = is_settled || shard.is_some() && if works { !stopped } else { was_finished };
        let saved = if works { persistently(|| folder.write(journal, shard, self.finished)) } else { Ok(()) };
        // A shard has only its records to show, but a whole answer is worth more than they are.
        if shard.is_some() || !is_settled {
            failure.and(saved)?;
        }
        self.progress = match is_settled {
            true => ProofProgress { done: 1.0, core_time_left: Some(Duration::ZERO) },
            false => ProofProgress::of(folder, journal),
        };
        Ok(outcome)
    }

    /// Whether the last run left its share done or, if it has none, the whole proof.
    pub fn is_finished(&self) -> bool {
        self.finished
    }

    /// How far the whole proof had come when the last run ended.
    pub fn progress(&self) -> ProofProgress {
        self.progress
    }

    /// The shards that have not finished, of the division that is nearest to complete.
    pub fn missing_shards(&self) -> Vec<Shard> {
        let shards = self.folder.shards();
        let mut counts: Vec<usize> = shards.keys().map(|shard| shard.count()).collect();
        counts.dedup();
        let missing = |&count: &usize| -> Vec<Shard> {
            let all = (1..=count).filter_map(|number| Shard::new(number, count).ok());
            all.filter(|shard| shards.get(shard) != Some(&true)).collect()
        };
        let share = |missing: &Vec<Shard>| {
            missing.first().map_or(0.0, |one| missing.len() as f64 / one.count() as f64)
        };
        counts.iter().map(missing).min_by(|a, b| share(a).total_cmp(&share(b))).unwrap_or_default()
    }

    /// The files that fail their checksum. None of their work is counted.
    pub fn damaged(&self) -> impl Iterator<Item = &Path> {
        self.folder.damaged()
    }
}

impl fmt::Debug for Proof<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Proof")
            .field("shard", &self.shard)
            .field("progress", &self.progress)
            .finish_non_exhaustive()
    }
}

impl ProofProgress {
    fn of(folder: &Folder, journal: &Journal) -> Self {
        let done = journal.share_done();
        let seconds = folder.seconds() * (1.0 - done) / done;
        let left = Duration::try_from_secs_f64(seconds).ok().filter(|left| !left.is_zero());
        Self { done, core_time_left: left.filter(|_| !journal.is_past_estimate()) }
    }
}
