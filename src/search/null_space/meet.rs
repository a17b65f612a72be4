//! Meets in the middle, for many presses of small rank, as when a wiring has thousands of buttons.
//!
//! The syndrome of a press, or of the board, is the independent presses that add up to it. A solution of w
//! presses is w syndromes that add up to the board's. So keep the sums of every few syndromes in a table, and
//! look up the board plus each sum of the rest. Weights are tried from the least up, so each one that
//! fails raises the bound, and the first that succeeds is the minimum.

use super::Component;
use super::filter::Filter;
use crate::gf2::Bits;
use crate::gf2::subsets::{Subset, binomial};
use crate::runtime::memory;
use crate::search::algorithm::Algorithm;
use crate::search::effort::{Budget, Effort};
use crate::search::engine::{Improver, Improvers, Incumbent, Monitor};
use crate::search::problem::Context;
use crate::search::tuning::meet::{LOOK_UP, MOST_SUMS, STORE};

/// With fewer patterns than its rank, the information sets do better.
fn applies(component: &Component) -> bool {
    component.rank() <= component.nullity().min(64) && component.costs.are_unit()
}

/// What ruling out everything lighter than this would take.
pub(in crate::search) fn effort(component: &Component, weight: usize) -> Effort {
    let sums = |depth: usize| binomial(component.rank() + component.nullity(), depth);
    let depth = (1..=weight / 2).take_while(|&depth| sums(depth) <= MOST_SUMS).count();
    if applies(component) {
        (LOOK_UP as f64 * sums(weight.saturating_sub(depth + 1))) as Effort
    } else {
        Effort::MAX
    }
}

pub(in crate::search) fn improvers<'a>(component: &'a Component, _: Context, start: &Bits) -> Improvers<'a> {
    if !applies(component) {
        return Vec::new();
    }
    let independent = component.independent().ones().collect::<Vec<_>>();
    let syndromes = (0..independent.len()).map(|place| 1 << place);
    let syndromes =
        syndromes.chain(component.patterns.iter().map(|pattern| pattern.gather(&independent))).collect();
    let board = component.without_pivots(start).gather(&independent);
    let presses = independent.into_iter().chain(component.pivots.iter().copied()).collect();
    let (table, len) = (Table::new(&[], 0), component.support.len());
    vec![Box::new(Meeting {
        syndromes,
        presses,
        len,
        board,
        table,
        weight: 0,
        next: None,
        found: None,
        budget: Budget::default(),
    })]
}

/// The sums of every `depth` syndromes.
struct Table {
    depth: usize,
    sums: Vec<u64>,
    filter: Filter,
}

impl Table {
    fn new(syndromes: &[u64], depth: usize) -> Self {
        let mut sums = Vec::new();
        let mut chosen = Some(Subset::first(depth));
        while let Some(choice) = chosen {
            memory::expect_push(&sums);
            sums.push(sum(&choice, syndromes));
            chosen = choice.next(syndromes.len());
        }
        sums.sort_unstable();
        Self { depth, filter: Filter::new(sums.iter().map(|&sum| hash(sum))), sums }
    }
}

#[inline(always)]
fn hash(sum: u64) -> u32 {
    (sum.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32
}

fn sum(places: &Subset, syndromes: &[u64]) -> u64 {
    places.0.iter().fold(0, |sum, &place| sum ^ syndromes[place])
}

struct Meeting {
    syndromes: Vec<u64>,
    /// The press behind each syndrome, in a solution of this length.
    presses: Vec<usize>,
    len: usize,
    board: u64,
    table: Table,
    /// No solution is lighter.
    weight: usize,
    /// All but the last of the syndromes to try next beside the table's, once this weight has begun.
    next: Option<Subset>,
    found: Option<Bits>,
    budget: Budget,
}

impl Meeting {
    /// Starts on the next weight, with a deeper table if that fits, unless there is no budget for it yet.
    fn begin(&mut self) -> Option<Subset> {
        let sums = |depth: usize| binomial(self.syndromes.len(), depth);
        let depth = self.table.depth + 1;
        if 2 * depth <= self.weight && sums(depth) <= MOST_SUMS {
            if !self.budget.pay((STORE * sums(depth)) as Effort) {
                return None;
            }
            self.table = Table::new(&self.syndromes, depth);
        }
        Some(Subset::first(self.weight - self.table.depth - 1))
    }

    /// The solution that these syndromes and one later syndrome start, if there is one.
    fn complete(&self, choice: &Subset) -> Option<Bits> {
        let (rest, passes) = (self.board ^ sum(choice, &self.syndromes), self.table.filter.test());
        let is_stored = |sum: u64| passes(hash(sum)) && self.table.sums.binary_search(&sum).is_ok();
        let after = choice.0.last().map_or(0, |last| last + 1);
        let last = after + self.syndromes[after..].iter().position(|syndrome| is_stored(rest ^ syndrome))?;
        let mut stored = Subset::first(self.table.depth);
        while sum(&stored, &self.syndromes) != rest ^ self.syndromes[last] {
            stored = stored.next(self.syndromes.len())?;
        }
        let places = choice.0.iter().chain(&stored.0).chain([&last]);
        Some(Bits::from_ones(self.len, places.map(|&place| self.presses[place])))
    }
}

impl Improver for Meeting {
    fn algorithm(&self) -> Algorithm {
        Algorithm::MeetInTheMiddle
    }

    fn advance(&mut self, best: &Incumbent, effort: Effort, monitor: &Monitor) {
        const LOOK_UPS_PER_POLL: usize = 1 << 19;
        if self.board == 0 {
            self.found = Some(Bits::zeros(self.len));
        }
        self.weight = self.weight.max(usize::from(self.board != 0));
        // As much as all the others get: where this applies, it is the likeliest to finish.
        self.budget.earn(6 * effort);
        let mut since_poll = 0;
        while self.found.is_none() && self.weight < best.weight {
            let Some(choice) = self.next.take().or_else(|| self.begin()) else { return };
            let look_ups = 8 + self.syndromes.len() - choice.0.last().unwrap_or(&0);
            since_poll = since_poll % LOOK_UPS_PER_POLL + look_ups;
            if !self.budget.pay(LOOK_UP * look_ups as Effort)
                || since_poll >= LOOK_UPS_PER_POLL && !monitor.proceed()
            {
                self.next = Some(choice);
                return;
            }
            self.found = self.complete(&choice);
            self.next = choice.next(self.syndromes.len());
            self.weight += usize::from(self.next.is_none() && self.found.is_none());
        }
    }

    fn report(&self, best: &mut Incumbent) {
        self.found.iter().for_each(|found| best.offer(found.weight(), |_| found.clone()));
        best.raise(self.weight);
    }
}
