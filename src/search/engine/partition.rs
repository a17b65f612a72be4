//! How an exhaustive search is cut into tasks, in what order they run, and which shard has each.
//!
//! A search has some branches, and names the solutions of each by strings of binary digits. A task is
//! the solutions of one branch that start with one prefix. Its position is where those come among all the
//! strings, which does not depend on how long the prefixes are. Ties and shards go by position, so
//! neither changes with the size of the tasks or the order in which they run.

use std::ops::Range;

use super::coverage::Coverage;
use super::shard::Shard;
use crate::search::effort::Effort;
use crate::search::tuning::partition::FRONT_BITS;
use crate::search::tuning::schedule::PARALLEL_EFFORT;

/// A position and a weight share a word.
const POSITION_BITS: u32 = 31;
/// Pieces dealt to each shard, at least, so that their uneven costs average out.
const PIECES_PER_SHARD: usize = 64;

#[derive(Clone, Copy)]
pub(in crate::search) struct Partition {
    /// Its place among its prover's searches. An earlier one wins a tie.
    pub stage: u32,
    branches: usize,
    digits: u32,
    /// Shards are dealt prefixes no longer than this, on which all of them agree.
    agreed_digits: u32,
    effort: Effort,
}

#[derive(Clone, Copy)]
pub(in crate::search) struct Task {
    pub branch: usize,
    /// Its digits, the first of them highest.
    pub prefix: u64,
    pub digits: u32,
    pub(super) position: u32,
}

impl Task {
    pub(super) fn strings(self) -> Range<u64> {
        Coverage::starting_with(self.prefix, self.digits)
    }
}

impl Partition {
    /// Cuts a search of this effort, with prefixes of at most `most_digits`. Every shard must give the same.
    pub fn new(branches: usize, effort: Effort, most_digits: usize) -> Self {
        let partition =
            Self { stage: 0, branches, digits: 0, agreed_digits: 0, effort }.finer(effort, most_digits);
        Self { agreed_digits: partition.digits, ..partition }
    }

    /// Cuts it further for an effort on which shards may differ. A task takes about a quarter of a millisecond
    /// until there are a million, and never much more than a twentieth of a second.
    pub fn finer(self, effort: Effort, most_digits: usize) -> Self {
        let tasks = effort / (effort >> 20).clamp(PARALLEL_EFFORT / 2, 50_000_000) / self.branches as Effort;
        let digits = tasks.max(1).ilog2().min(most_digits as u32).min(self.room());
        Self { digits: digits.max(self.digits), effort, ..self }
    }

    pub fn at_stage(self, stage: u32) -> Self {
        Self { stage, ..self }
    }

    pub fn tasks(self) -> usize {
        self.branches << self.digits
    }

    /// Whether it is worth waking other threads.
    pub fn is_long(self) -> bool {
        self.effort >= PARALLEL_EFFORT
    }

    /// The digits that fit a position beside the branch.
    fn room(self) -> u32 {
        POSITION_BITS - self.branches.next_power_of_two().ilog2()
    }

    fn task(self, branch: usize, prefix: u64, digits: u32) -> Task {
        let position = ((branch as u64) << digits | prefix) << (self.room() - digits);
        Task { branch, prefix, digits, position: position as u32 }
    }

    /// The task to run at this turn. Each pass doubles what is done on every front, so the tasks so far
    /// are always a fair sample, and few prefixes cover them. Each `seed` starts the fronts elsewhere.
    pub fn at_turn(self, turn: usize, seed: u64) -> Task {
        /// 2^32 over the golden ratio: odd, so that it permutes, and it spreads neighbours evenly.
        const STRIDE: u64 = 0x9e37_79b9;
        let front_digits = self.digits.min(FRONT_BITS.saturating_sub(self.branches.ilog2()));
        let (fronts, later_digits) = (self.branches << front_digits, self.digits - front_digits);
        let (front, along) = match (turn / fronts).checked_ilog2() {
            None => (turn, 0),
            Some(pass) => ((turn >> pass) - fronts, (1 << pass) + turn % (1 << pass)),
        };
        let start = ((front / self.branches) as u64 * STRIDE + seed % STRIDE) % (1 << front_digits);
        let along = (along as u64 ^ mixed(front as u64 ^ seed)) % (1 << later_digits);
        self.task(front % self.branches, start << later_digits | along, self.digits)
    }

    fn piece_digits(self, shard: Shard) -> u32 {
        let pieces = (PIECES_PER_SHARD * shard.count()).div_ceil(self.branches);
        pieces.next_power_of_two().ilog2().min(self.agreed_digits)
    }

    /// Pieces are dealt in rounds, each starting at another shard, so that no shard keeps getting the same digits.
    pub fn is_dealt(self, task: Task, shard: Shard) -> bool {
        let (piece, count) =
            (u64::from(task.position) >> (self.room() - self.piece_digits(shard)), shard.count() as u64);
        let rotation = mixed((piece / count) ^ (u64::from(self.stage) << 32)) % count;
        (rotation + piece) % count + 1 == shard.number() as u64
    }

    /// All of a shard's share, as a few large tasks.
    pub fn pieces(self, shard: Shard) -> impl Iterator<Item = Task> {
        let digits = self.piece_digits(shard);
        let all = (0..self.branches)
            .flat_map(move |branch| (0..1 << digits).map(move |prefix| self.task(branch, prefix, digits)));
        all.filter(move |&piece| self.is_dealt(piece, shard))
    }
}

/// A hash that every release and machine shares.
fn mixed(number: u64) -> u64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let once = number.wrapping_mul(ODD);
    (once ^ once >> 32).wrapping_mul(ODD) >> 32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_task_has_one_turn_and_one_shard() {
        for (branches, effort, count) in [(1, 0, 3), (1, 1 << 32, 8), (24, 1 << 34, 7), (43, 1 << 36, 1000)] {
            let partition = Partition::new(branches, effort, 11).finer(effort, 12);
            let mut tasks: Vec<Task> =
                (0..partition.tasks()).map(|turn| partition.at_turn(turn, effort)).collect();
            tasks.sort_unstable_by_key(|task| task.position);
            let every =
                (0..branches).flat_map(|branch| (0..1 << partition.digits).map(move |at| (branch, at)));
            assert!(tasks.iter().map(|task| (task.branch, task.prefix)).eq(every));

            let shards = || (1..=count).map(|number| Shard::new(number, count).unwrap());
            for task in tasks.into_iter().step_by(1 + count / 10) {
                assert_eq!(shards().filter(|&shard| partition.is_dealt(task, shard)).count(), 1);
            }
            let pieces: Vec<usize> = shards().take(20).map(|shard| partition.pieces(shard).count()).collect();
            let fewest = *pieces.iter().min().unwrap();
            assert!(pieces.iter().all(|&dealt| dealt <= fewest + 1) && (effort == 0 || fewest >= 64));
        }
    }
}
