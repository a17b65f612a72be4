//! One part's dealings with the [`Ledger`]: it turns the part's own form of a solution into presses and back.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::course::Task;
use super::ledger::{Claim, Entry, Ledger, Listing, PartName, Work};
use super::part::{Best, Effort, Find, Place, Rank, Recall};
use crate::error::{Cause, Error, Result};
use crate::gf2::Bits;

pub(in crate::search) struct Account<'a> {
    pub(super) ledger: &'a Ledger,
    name: PartName,
    place: &'a Place<'a>,
    recall: &'a Recall<'a>,
    /// Bits in a set of the board's presses.
    slots: usize,
    /// Whether some race has left tasks to other shards.
    pub(super) has_gaps: AtomicBool,
}

impl<'a> Account<'a> {
    pub(super) fn new(
        ledger: &'a Ledger,
        (goal, slots): (usize, usize),
        place: &'a Place<'a>,
        recall: &'a Recall<'a>,
    ) -> Self {
        Self { ledger, name: (goal, recall.name.clone()), place, recall, slots, has_gaps: false.into() }
    }

    pub fn has_gaps(&self) -> bool {
        self.has_gaps.load(Relaxed)
    }

    fn entry<T>(&self, read: impl FnOnce(&Entry) -> T) -> Option<T> {
        self.ledger.books().known.parts.get(&self.name).map(read)
    }

    pub(super) fn work<T>(&self, claim: &Claim, read: impl FnOnce(&Work) -> T) -> Option<T> {
        self.entry(|entry| entry.work.get(claim).map(read))?
    }

    /// The claims on which any process has begun.
    pub fn claims(&self) -> Vec<Claim> {
        self.entry(|entry| entry.work.keys().cloned().collect()).unwrap_or_default()
    }

    /// The weight and the rank of the best that is known.
    pub(super) fn standing(&self) -> Option<(usize, Rank)> {
        self.entry(Entry::standing)
    }

    /// That solution, unless there is none or it is not one of this part's.
    pub(super) fn lightest(&self) -> Option<Find> {
        let (presses, rank) = self.entry(|entry| (entry.presses.clone(), entry.rank))?;
        Some(Find { solution: (self.recall.solution)(&presses)?, weight: presses.weight(), rank })
    }

    /// Takes up the best solution and bound that are known.
    pub(super) fn inform(&self, best: &mut Best) -> Result<()> {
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

    pub(super) fn note(&self, solution: &Bits, rank: Rank, lower_bound: usize) {
        let mut presses = Bits::zeros(self.slots);
        (self.place)(solution, &mut presses);
        let (entry, mut books) = (Entry::new(presses, rank, lower_bound), self.ledger.books());
        books.known.absorb_entry(&self.name, &entry);
        books.fresh.entry(self.name.clone()).or_default();
    }

    /// Counts this part's proof among the work to be done.
    pub(super) fn expect(&self, effort: Effort) {
        self.ledger.books().plans.entry(self.name.clone()).or_default().0 = effort;
    }

    /// Says that these claims are, together, this portion of that proof.
    pub(super) fn plan(&self, claims: &[Claim], portion: f64) {
        let each = claims.iter().map(|claim| (claim.clone(), portion / claims.len() as f64));
        self.ledger.books().plans.entry(self.name.clone()).or_default().1.extend(each);
    }

    /// Records a task that ran to its end, together with what it listed. The part must have been noted.
    pub(super) fn finish(&self, claim: &Claim, task: Task, listing: &Listing, took: Duration) {
        let books = &mut *self.ledger.books();
        let known = books.known.parts.get_mut(&self.name).expect("a part is noted before its proof");
        for claims in [&mut known.work, books.fresh.entry(self.name.clone()).or_default()] {
            work_on(claims, claim).add([task.strings()].into_iter(), listing);
        }
        books.fresh_seconds += took.as_secs_f64();
    }
}

/// Claims are long, so one is copied only when it is new.
fn work_on<'a>(claims: &'a mut BTreeMap<Claim, Work>, claim: &Claim) -> &'a mut Work {
    if !claims.contains_key(claim) {
        claims.insert(claim.clone(), Work::default());
    }
    claims.get_mut(claim).expect("it is there now")
}
