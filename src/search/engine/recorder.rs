//! One part's dealings with the [`Journal`]: it turns the part's own form of a solution into presses and back.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::journal::{Claim, Entry, Journal, Listing, PartName, Work};
use super::part::{Candidate, Effort, Identity, Incumbent, Place, TieBreak};
use super::partition::Task;
use crate::error::{Cause, Error, Result};
use crate::gf2::Bits;

pub(in crate::search) struct Recorder<'a> {
    pub(super) journal: &'a Journal,
    name: PartName,
    place: &'a Place<'a>,
    identity: &'a Identity<'a>,
    /// Bits in a set of the board's presses.
    slots: usize,
    /// Whether some race has left tasks to other shards.
    pub(super) has_gaps: AtomicBool,
}

impl<'a> Recorder<'a> {
    pub(super) fn new(
        journal: &'a Journal,
        (goal, slots): (usize, usize),
        place: &'a Place<'a>,
        identity: &'a Identity<'a>,
    ) -> Self {
        Self { journal, name: (goal, identity.name.clone()), place, identity, slots, has_gaps: false.into() }
    }

    pub fn has_gaps(&self) -> bool {
        self.has_gaps.load(Relaxed)
    }

    fn entry<T>(&self, read: impl FnOnce(&Entry) -> T) -> Option<T> {
        self.journal.contents().known.parts.get(&self.name).map(read)
    }

    pub(super) fn work<T>(&self, claim: &Claim, read: impl FnOnce(&Work) -> T) -> Option<T> {
        self.entry(|entry| entry.work.get(claim).map(read))?
    }

    /// The claims on which any process has begun.
    pub fn claims(&self) -> Vec<Claim> {
        self.entry(|entry| entry.work.keys().cloned().collect()).unwrap_or_default()
    }

    /// The weight and the tie-break of the best that is known.
    pub(super) fn standing(&self) -> Option<(usize, TieBreak)> {
        self.entry(Entry::standing)
    }

    /// That solution, unless there is none or it is not one of this part's.
    pub(super) fn lightest(&self) -> Option<Candidate> {
        let (presses, tie_break) = self.entry(|entry| (entry.presses.clone(), entry.tie_break))?;
        // The part's own form may stand for a lighter solution than the one recorded.
        let solution = (self.identity.solution)(&presses)?;
        Some(Candidate { weight: self.placed(&solution).weight(), solution, tie_break })
    }

    fn placed(&self, solution: &Bits) -> Bits {
        let mut presses = Bits::zeros(self.slots);
        (self.place)(solution, &mut presses);
        presses
    }

    /// Takes up the best solution and bound that are known.
    pub(super) fn inform(&self, best: &mut Incumbent) -> Result<()> {
        if let Some(lower_bound) = self.entry(|entry| entry.lower_bound) {
            let misfit =
                || Error::state(Cause::Invalid, "the state holds presses that do not solve this puzzle");
            best.accept(self.lightest().ok_or_else(misfit)?);
            if lower_bound > best.weight {
                return Err(Error::state(
                    Cause::Invalid,
                    "the state holds a lower bound that is above a valid solution",
                ));
            }
            best.raise(lower_bound);
        }
        Ok(())
    }

    pub(super) fn note(&self, solution: &Bits, tie_break: TieBreak, lower_bound: usize) {
        let entry = Entry::new(self.placed(solution), tie_break, lower_bound);
        let mut contents = self.journal.contents();
        contents.known.absorb_entry(&self.name, &entry);
        contents.fresh.entry(self.name.clone()).or_default();
    }

    /// Counts this part's proof among the work to be done.
    pub(super) fn expect(&self, effort: Effort) {
        self.journal.contents().plans.entry(self.name.clone()).or_default().0 = effort;
    }

    /// Says that these claims are, together, this portion of that proof.
    pub(super) fn plan(&self, claims: &[Claim], portion: f64) {
        let each = claims.iter().map(|claim| (claim.clone(), portion / claims.len() as f64));
        self.journal.contents().plans.entry(self.name.clone()).or_default().1.extend(each);
    }

    /// Records a task that ran to its end, together with what it listed. The part must have been noted.
    pub(super) fn finish(&self, claim: &Claim, task: Task, listing: &Listing, took: Duration) {
        let contents = &mut *self.journal.contents();
        let known = contents.known.parts.get_mut(&self.name).expect("a part is noted before its proof");
        for claims in [&mut known.work, contents.fresh.entry(self.name.clone()).or_default()] {
            work_on(claims, claim).add([task.strings()].into_iter(), listing);
        }
        contents.fresh_seconds += took.as_secs_f64();
    }
}

/// Claims are long, so one is copied only when it is new.
fn work_on<'a>(claims: &'a mut BTreeMap<Claim, Work>, claim: &Claim) -> &'a mut Work {
    if !claims.contains_key(claim) {
        claims.insert(claim.clone(), Work::default());
    }
    claims.get_mut(claim).expect("it is there now")
}
