//! One file of a proof's state: a line of JSON, and a line with its SHA-256. docs/state.md is its contract.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::gf2::Bits;
use crate::puzzle::{Kind, Puzzle};
use crate::search::{Claim, Coverage, Entry, Findings, LATE, Listing, Shard, Work};
use crate::text::hexadecimal;

const VERSION: u32 = 1;

/// What one process found, in some stretch of its run.
#[derive(Default)]
pub(super) struct Record {
    pub findings: Findings,
    pub shard: Option<Shard>,
    /// Whether that share was then done. It only tells people what to run again, and proves nothing.
    pub finished: bool,
}

/// Why a file is of no use.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Unfit {
    /// It fails its checksum.
    Damaged,
    /// It passes, so it is as it was written, but it is no record.
    Malformed,
    LaterVersion(u32),
    /// It has this description.
    OtherPuzzle(String),
}

/// Which puzzle a record is about.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Subject {
    pub about: String,
    sha256: String,
    presses: usize,
}

impl Subject {
    /// Only what decides the solutions counts: not the names of buttons, nor how the goal was put.
    pub fn of(puzzle: &Puzzle) -> Self {
        let (shape, mut hash) = (puzzle.shape(), Sha256::new());
        let mut list = |numbers: &mut dyn Iterator<Item = u64>| {
            let count = numbers.map(|number| hash.update(number.to_le_bytes())).count();
            hash.update((count as u64).to_le_bytes());
        };
        let (kind, buttons) = match puzzle.rule().kind() {
            Kind::RowColumn => (0, 0),
            Kind::Stencil(stencil) => (1 + usize::from(stencil.wrap), 0),
            Kind::Wiring(wiring) => (3, wiring.len()),
        };
        let changes = puzzle.changes();
        let heading = [shape.size.rows(), shape.size.columns(), kind, buttons, changes.len()];
        list(&mut heading.into_iter().map(|number| number as u64));
        list(&mut shape.holes().map(|hole| hole as u64));
        changes.iter().for_each(|change| list(&mut change.words().iter().copied()));
        match puzzle.rule().kind() {
            Kind::RowColumn => {}
            Kind::Stencil(stencil) => {
                list(&mut stencil.offsets.iter().flat_map(|&(down, right)| [down as u64, right as u64]));
            }
            Kind::Wiring(wiring) => {
                (0..buttons).for_each(|button| list(&mut wiring.cells(button).map(|cell| cell as u64)));
            }
        }
        if puzzle.terms().restrict() {
            for bits in [&puzzle.terms().locked, &puzzle.terms().free] {
                list(&mut bits.iter().flat_map(Bits::ones).map(|index| index as u64));
            }
        }
        Self {
            about: format!("{}, {}", shape.size, puzzle.rule()),
            sha256: hexadecimal(&hash.finalize()),
            presses: puzzle.rule().press_slots(shape),
        }
    }
}

#[derive(Serialize, Deserialize)]
struct StoredRecord {
    version: u32,
    puzzle: Subject,
    shard: Option<(usize, usize)>,
    finished: bool,
    seconds: f64,
    parts: Vec<StoredPart>,
}

#[derive(Serialize, Deserialize)]
struct StoredPart {
    goal: usize,
    name: Vec<usize>,
    presses: String,
    rank: Option<u64>,
    at_least: usize,
    work: Vec<StoredWork>,
}

#[derive(Serialize, Deserialize)]
struct StoredWork {
    claim: Claim,
    done: Coverage,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    below: Option<usize>,
    /// By weight.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    states: BTreeMap<u32, Vec<u64>>,
}

#[derive(Serialize, Deserialize)]
struct Seal {
    sha256: String,
}

impl Record {
    pub fn to_text(&self, subject: &Subject) -> serde_json::Result<String> {
        let part = |(&(goal, ref name), entry): (&(usize, Vec<usize>), &Entry)| StoredPart {
            goal,
            name: name.clone(),
            presses: presses_to_hex(&entry.presses),
            rank: Some(entry.tie_break).filter(|&rank| rank != LATE),
            at_least: entry.lower_bound,
            work: entry.work.iter().map(|(claim, work)| StoredWork::new(claim, work)).collect(),
        };
        let line = serde_json::to_string(&StoredRecord {
            version: VERSION,
            puzzle: subject.clone(),
            shard: self.shard.map(|shard| (shard.number(), shard.count())),
            finished: self.finished,
            seconds: self.findings.seconds,
            parts: self.findings.parts.iter().map(part).collect(),
        })?;
        let seal = serde_json::to_string(&Seal { sha256: hexadecimal(&Sha256::digest(&line)) })?;
        Ok(format!("{line}\n{seal}\n"))
    }

    pub fn from_bytes(bytes: &[u8], subject: &Subject) -> Result<Self, Unfit> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        fn parsed<T: for<'a> Deserialize<'a>>(line: &str) -> Option<T> {
            serde_json::from_str(line).ok()
        }
        let lines = str::from_utf8(bytes).ok().and_then(|text| text.split_once('\n'));
        let is_sealed = |&(line, seal): &(&str, &str)| {
            parsed::<Seal>(seal)
                .is_some_and(|seal| seal.sha256 == hexadecimal(&Sha256::digest(line.trim_end())))
        };
        let (line, _) = lines.filter(is_sealed).ok_or(Unfit::Damaged)?;
        let stored = parsed::<StoredRecord>(line).filter(|stored| stored.version == VERSION);
        let Some(StoredRecord { puzzle, shard, finished, seconds, parts, .. }) = stored else {
            let later = parsed::<Versioned>(line).filter(|stored| stored.version > VERSION);
            return Err(later.map_or(Unfit::Malformed, |stored| Unfit::LaterVersion(stored.version)));
        };
        if puzzle.sha256 != subject.sha256 {
            return Err(Unfit::OtherPuzzle(puzzle.about));
        }
        let part = |part: StoredPart| {
            let presses = presses_from_hex(&part.presses, subject.presses)?;
            let mut entry = Entry::new(presses, part.rank.unwrap_or(LATE), part.at_least);
            entry.work = part.work.into_iter().map(StoredWork::into_work).collect();
            Some(((part.goal, part.name), entry))
        };
        let parts = parts.into_iter().map(part).collect::<Option<_>>().ok_or(Unfit::Malformed)?;
        let shard = shard.and_then(|(number, count)| Shard::new(number, count).ok());
        Ok(Self { findings: Findings { parts, seconds }, shard, finished })
    }
}

impl StoredWork {
    fn new(claim: &Claim, Work { done, listing }: &Work) -> Self {
        let (mut states, spare_bits) = (BTreeMap::<u32, Vec<u64>>::new(), spare_bits(claim));
        for &(weight, state) in listing.states.iter().filter(|state| Some(state.0 as usize) < listing.below) {
            states.entry(weight).or_default().push(state.unbounded_shr(spare_bits));
        }
        Self { claim: claim.clone(), done: done.clone(), below: listing.below, states }
    }

    fn into_work(self) -> (Claim, Work) {
        let spare_bits = spare_bits(&self.claim);
        let states = self.states.into_iter().flat_map(|(weight, states)| {
            states.into_iter().map(move |state| (weight, state.unbounded_shl(spare_bits)))
        });
        (
            self.claim,
            Work { done: self.done, listing: Listing { below: self.below, states: states.collect() } },
        )
    }
}

/// The bits of a word that follow a state's digits.
fn spare_bits(claim: &Claim) -> u32 {
    let Claim::States { sums, .. } = claim else { return 64 };
    64_usize.saturating_sub(sums.len()) as u32
}

/// Padded to whole bytes.
fn presses_to_hex(presses: &Bits) -> String {
    presses.to_hex() + &"0".repeat(presses.len().div_ceil(4) % 2)
}

fn presses_from_hex(text: &str, len: usize) -> Option<Bits> {
    let presses = Bits::from_hex(text);
    (presses.len() == 4 * text.len() && presses.len() == len.next_multiple_of(8))
        .then(|| presses.slice(0..len))
}
