//! What a proof has established, in the puzzle's own terms. docs/state.md is its contract.
//!
//! An [`Entry`] holds the lightest known solution of one part, and sets of solutions among which none is
//! lighter. Each such statement is true by itself, and stays true of a lighter solution. So entries from
//! any processes merge by union, and neither an overlap nor a lost one can make a false proof.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde::{Deserialize, Serialize};

use super::coverage::Coverage;
use super::incumbent::TieBreak;
use super::shard::Shard;
use crate::gf2::Bits;
use crate::search::effort::Effort;

/// A goal, and the presses or holes that tell one of its parts from the others.
pub(crate) type PartName = (usize, Vec<usize>);

/// A set of solutions, and what the digits that name them mean. A digit of `sums` is the parity of those
/// presses, less their parity in the part's first solution as a string.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Claim {
    /// Those in which each run of groups from the first holds at most its share of the presses. A digit
    /// says whether a line's parity differs from the first line's.
    Lines { groups: Vec<Vec<usize>> },
    /// Those that no symmetry makes earlier or, if it is given, those with a quarter in this state.
    Solutions { sums: Vec<Vec<usize>>, within: Option<(usize, u64)> },
    /// A quarter's states, for lists of this length.
    States { quarter: usize, length: usize, sums: Vec<Vec<usize>> },
    /// Those whose quarters, in this order, weigh less than, exactly, at least and at least these
    /// weights. The digits are the first one's state, from its lowest bit.
    Pairs { quarters: [usize; 4], weights: [usize; 4] },
    /// Those in which just one quarter weighs less than its `unlisted`, and of the other three this one
    /// passes it by the least, and whose digits no symmetry makes earlier.
    Partners { quarter: usize, unlisted: [usize; 4], sums: Vec<Vec<usize>> },
    /// Those that weigh less than `under`. A digit says whether that press is made.
    Presses { presses: Vec<usize>, under: usize },
    /// Those that a search of crossing lines visits from this start. The hash is of the lines and their order.
    Crossings { sha256: String, start: usize },
}

/// Weights and states, each state as its digits from the top of a word. None lighter than `below` is left out.
#[derive(Clone, Debug, Default)]
pub(crate) struct Listing {
    pub below: Option<usize>,
    pub states: Vec<(u32, u64)>,
}

/// What is finished of a claim.
#[derive(Clone, Debug, Default)]
pub(crate) struct Work {
    pub done: Coverage,
    pub listing: Listing,
}

impl Work {
    pub(super) fn add(&mut self, done: impl Iterator<Item = std::ops::Range<u64>>, listing: &Listing) {
        let is_new = |&&(_, state): &&(u32, u64)| self.done.share_of(Coverage::place_of(state)) == 0.0;
        self.listing.states.extend(listing.states.iter().filter(is_new));
        self.listing.below = self.listing.below.into_iter().chain(listing.below).min();
        done.for_each(|strings| self.done.insert(strings));
    }
}

/// What is known of a part.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    /// Its share of the presses.
    pub presses: Bits,
    pub tie_break: TieBreak,
    pub lower_bound: usize,
    pub work: BTreeMap<Claim, Work>,
    weight: usize,
}

impl Entry {
    pub fn new(presses: Bits, tie_break: TieBreak, lower_bound: usize) -> Self {
        Self { weight: presses.weight(), presses, tie_break, lower_bound, work: BTreeMap::new() }
    }

    pub(super) fn standing(&self) -> (usize, TieBreak) {
        (self.weight, self.tie_break)
    }

    fn absorb(&mut self, other: &Self) {
        if other.standing() < self.standing() {
            (self.presses, self.weight, self.tie_break) =
                (other.presses.clone(), other.weight, other.tie_break);
        }
        self.lower_bound = self.lower_bound.max(other.lower_bound);
        for (claim, work) in &other.work {
            self.work.entry(claim.clone()).or_default().add(work.done.ranges(), &work.listing);
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Findings {
    pub parts: BTreeMap<PartName, Entry>,
    /// What the finished tasks took, on one thread each.
    pub seconds: f64,
}

impl Findings {
    pub fn absorb(&mut self, other: &Self) {
        other.parts.iter().for_each(|(name, entry)| self.absorb_entry(name, entry));
        self.seconds += other.seconds;
    }

    pub(super) fn absorb_entry(&mut self, name: &PartName, entry: &Entry) {
        self.parts.entry(name.clone()).and_modify(|own| own.absorb(entry)).or_insert_with(|| entry.clone());
    }
}

#[derive(Default)]
pub(super) struct Contents {
    pub known: Findings,
    /// The parts with news since it was last taken, and the work that this process did on them.
    pub fresh: BTreeMap<PartName, BTreeMap<Claim, Work>>,
    pub fresh_seconds: f64,
    /// For each long part, the effort of its proof and the portion of that in each claim met so far.
    pub estimates: BTreeMap<PartName, (Effort, BTreeMap<Claim, f64>)>,
}

/// Shared between a search and whatever stores its findings.
pub(crate) struct Journal {
    /// The share to work on. With none, the search only gathers what is known.
    pub shard: Option<Shard>,
    /// Differs from one journal to the next, on any machine. It sets their run orders apart, so that
    /// processes with the same work seldom meet.
    pub seed: u64,
    contents: Mutex<Contents>,
}

impl Journal {
    pub fn new() -> Self {
        Self {
            shard: None,
            seed: RandomState::new().hash_one(std::process::id()),
            contents: Mutex::default(),
        }
    }

    pub(super) fn contents(&self) -> MutexGuard<'_, Contents> {
        self.contents.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn absorb(&self, findings: &Findings) {
        self.contents().known.absorb(findings);
    }

    /// This process's news, each part with the lightest solution known, on which its claims may rest.
    pub fn take_fresh(&self) -> Findings {
        let contents = &mut *self.contents();
        let with_best = |(name, work)| {
            let known = &contents.known.parts[&name];
            (name, Entry { presses: known.presses.clone(), work, ..*known })
        };
        Findings {
            parts: std::mem::take(&mut contents.fresh).into_iter().map(with_best).collect(),
            seconds: std::mem::take(&mut contents.fresh_seconds),
        }
    }

    /// How much of the estimated work is done, from 0 to 1.
    pub fn share_done(&self) -> f64 {
        let contents = self.contents();
        let (mut done, mut total) = (0.0, f64::MIN_POSITIVE);
        for (name, (effort, portions)) in &contents.estimates {
            let share = contents.known.parts.get(name).map_or(0.0, |entry| {
                let covered = |(claim, portion)| Some(entry.work.get(claim)?.done.share() * portion);
                if entry.lower_bound < entry.weight { portions.iter().filter_map(covered).sum() } else { 1.0 }
            });
            (done, total) = (done + share * *effort as f64, total + *effort as f64);
        }
        (done / total).min(1.0)
    }

    /// Whether an open part has come to work that its estimate gives no portion.
    pub fn is_past_estimate(&self) -> bool {
        let contents = self.contents();
        contents.estimates.iter().any(|(name, (_, portions))| {
            contents.known.parts.get(name).is_some_and(|entry| entry.lower_bound < entry.weight)
                && portions.values().any(|&portion| portion == 0.0)
        })
    }
}
