//! When a run visits its folder, and how long it bears with one that fails.
//!
//! On a shared file system a read or a rename fails now and then, and works a moment later. Nothing is lost
//! by a failed visit, since the next one makes up for it.

use std::thread;
use std::time::Duration;

use crate::error::{Cause, Result};
use crate::runtime::clock::Instant;

/// A run visits its folder whenever it has lasted a third longer, within these waits.
const SHORTEST_WAIT: Duration = Duration::from_millis(10);
const LONGEST_WAIT: Duration = Duration::from_secs(1);
/// But it waits this many times as long as the last write or read took, so a slow disk or a thousand
/// shards' files cannot take over. Reading only brings news, so it can wait longer.
const WAIT_PER_WRITE: u32 = 10;
const WAIT_PER_READ: u32 = 100;
/// How long work goes on without being saved. It is the most that a failing disk can cost.
const PATIENCE: Duration = Duration::from_secs(600);

fn may_pass(result: &Result<()>) -> bool {
    matches!(result, Err(error) if matches!(error.cause(), Cause::Io(_)))
}

/// For a visit that no other follows: tries again after waits that double, for about a second in all.
pub(super) fn persistently(mut visit: impl FnMut() -> Result<()>) -> Result<()> {
    let mut wait = SHORTEST_WAIT;
    loop {
        let result = visit();
        if !may_pass(&result) || wait > LONGEST_WAIT {
            return result;
        }
        thread::sleep(wait);
        wait *= 2;
    }
}

/// A visit that is made again and again.
pub(super) struct Routine {
    started: Instant,
    due: Instant,
    wait_per_cost: u32,
    patience: Duration,
    last_success: Instant,
}

impl Routine {
    pub fn writing() -> Self {
        Self::new(WAIT_PER_WRITE, PATIENCE)
    }

    /// Without news a run only repeats the work of others, so it never gives up.
    pub fn reading() -> Self {
        Self::new(WAIT_PER_READ, Duration::MAX)
    }

    fn new(wait_per_cost: u32, patience: Duration) -> Self {
        let now = Instant::now();
        Self { started: now, due: now + SHORTEST_WAIT, wait_per_cost, patience, last_success: now }
    }

    pub fn when_due(&mut self, visit: impl FnOnce() -> Result<()>) -> Result<()> {
        let began = Instant::now();
        if began >= self.due {
            let result = visit();
            if !may_pass(&result) || self.last_success.elapsed() >= self.patience {
                result?;
                self.last_success = began;
            }
            let wait = (self.started.elapsed() / 3).clamp(SHORTEST_WAIT, LONGEST_WAIT);
            self.due = began + wait.max(began.elapsed() * self.wait_per_cost);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::io;

    use super::*;
    use crate::error::Error;

    #[test]
    fn only_a_failure_of_the_system_is_borne_and_only_for_so_long() {
        let visit = |patience, cause| {
            let mut routine = Routine { due: Instant::now(), ..Routine::new(1, patience) };
            routine.when_due(|| Err(Error::state(cause, "")))
        };
        let stale = Cause::Io(io::ErrorKind::StaleNetworkFileHandle);
        assert!(visit(PATIENCE, stale).is_ok());
        assert!(visit(Duration::ZERO, stale).is_err());
        assert!(visit(PATIENCE, Cause::OtherPuzzle).is_err());

        let mut results = vec![Ok(()), Err(Error::state(stale, "")), Err(Error::state(stale, ""))];
        assert!(persistently(|| results.pop().unwrap()).is_ok());
    }
}
