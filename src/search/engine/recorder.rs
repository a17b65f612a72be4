//! One part's dealings with the [`Journal`]: it turns the part's own form of a solution into presses and back.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::incumbent::{Candidate, Incumbent, TieBreak};
use super::journal::{Claim, Entry, Journal, Listing, PartName, Work};
use super::partition::Task;
use crate::error::{Cause, Error, Result};
use crate::gf2::Bits;
use crate::search::effort::Effort;
use crate::search::problem::Coset;

/// How a part's own form of a solution stands for presses on the board.
pub(in crate::search) struct Embedding<'a> {
    /// Adds a solution to the board's presses.
    pub lift: Lift<'a>,
    /// The solution that makes just these presses, if there is one. A part that cannot tell is never
    /// recorded, so its proof must be short.
    pub project: Option<Project<'a>>,
    /// Tells the part from its goal's others, whichever solution the search began with.
    pub name: Vec<usize>,
}

type Lift<'a> = Box<dyn Fn(&Bits, &mut Bits) + Sync + 'a>;
type Project<'a> = Box<dyn Fn(&Bits) -> Option<Bits> + Sync + 'a>;

pub(in crate::search) struct Recorder<'a> {
    pub(super) journal: &'a Journal,
    name: PartName,
    lift: &'a Lift<'a>,
    project: &'a Project<'a>,
    /// Bits in a set of the board's presses.
    slots: usize,
    /// Whether some race has left tasks to other shards.
    pub(super) has_gaps: AtomicBool,
}

impl<'a> Recorder<'a> {
    /// `None` if the search or the part is not recorded.
    pub(super) fn new(journal: Option<&'a Journal>, coset: &Coset, part: &'a Embedding) -> Option<Self> {
        Some(Self {
            journal: journal?,
            name: (coset.goal, part.name.clone()),
            lift: &part.lift,
            project: part.project.as_ref()?,
            slots: coset.presses.len(),
            has_gaps: false.into(),
        })
    }

    fn entry<T>(&self, read: impl FnOnce(&Entry) -> T) -> Option<T> {
        self.journal.contents().known.parts.get(&self.name).map(read)
    }

    pub(super) fn work<T>(&self, claim: &Claim, read: impl FnOnce(&Work) -> T) -> Option<T> {
        self.entry(|entry| entry.work.get(claim).map(read))?
    }

    /// The claims on which any process has begun.
    pub(super) fn claims(&self) -> Vec<Claim> {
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
        let solution = (self.project)(&presses)?;
        Some(Candidate { weight: self.lifted(&solution).weight(), solution, tie_break })
    }

    fn lifted(&self, solution: &Bits) -> Bits {
        let mut presses = Bits::zeros(self.slots);
        (self.lift)(solution, &mut presses);
        presses
    }

    /// Takes up the best solution and bound that are known.
    pub(super) fn load(&self, best: &mut Incumbent) -> Result<()> {
        if let Some(lower_bound) = self.entry(|entry| entry.lower_bound) {
            let misfit = |what: &str| Error::state(Cause::Invalid, format!("the state holds {what}"));
            best.accept(self.lightest().ok_or_else(|| misfit("presses that do not solve this puzzle"))?);
            if lower_bound > best.weight {
                return Err(misfit("a lower bound that is above a valid solution"));
            }
            best.raise(lower_bound);
        }
        Ok(())
    }

    pub(super) fn save(&self, solution: &Bits, tie_break: TieBreak, lower_bound: usize) {
        let entry = Entry::new(self.lifted(solution), tie_break, lower_bound);
        let mut contents = self.journal.contents();
        contents.known.absorb_entry(&self.name, &entry);
        contents.fresh.entry(self.name.clone()).or_default();
    }

    /// Counts this part's proof among the work to be done.
    pub(super) fn estimate(&self, effort: Effort) {
        self.journal.contents().estimates.entry(self.name.clone()).or_default().0 = effort;
    }

    /// Says that these claims are, together, this portion of that proof.
    pub(super) fn apportion(&self, claims: &[Claim], portion: f64) {
        let each = claims.iter().map(|claim| (claim.clone(), portion / claims.len() as f64));
        self.journal.contents().estimates.entry(self.name.clone()).or_default().1.extend(each);
    }

    /// Records a task that ran to its end, together with what it listed. The part must have been saved.
    pub(super) fn save_task(&self, claim: &Claim, task: Task, listing: &Listing, took: Duration) {
        let contents = &mut *self.journal.contents();
        let known = contents.known.parts.get_mut(&self.name).expect("a part is saved before its proof");
        for claims in [&mut known.work, contents.fresh.entry(self.name.clone()).or_default()] {
            // Claims are long, so one is copied only when it is new.
            let work = match claims.get_mut(claim) {
                Some(work) => work,
                None => claims.entry(claim.clone()).or_default(),
            };
            work.add([task.strings()].into_iter(), listing);
        }
        contents.fresh_seconds += took.as_secs_f64();
    }
}
