//! The search for any rule, which sees only a basis of the null space. To a coding theorist, the null
//! space is a linear code, and finding the lightest vector of a coset is decoding it.
//!
//! A vector of the basis is called a pattern here, short for quiet pattern.
//!
//! In reduced echelon form, patterns that share no press with the rest can be chosen without regard
//! to them, so the basis splits into components that are searched separately. On a board full of
//! holes that turns one large nullity into many small ones.

mod descent;
pub(crate) mod distances;
mod information_sets;
mod split;
mod symmetry;
mod transform;
pub(super) mod walk;

use std::time::Instant;

use descent::Descent;
use information_sets::InformationSets;
pub(super) use split::split;

use super::Monitor;
use crate::gf2::Bits;
use crate::puzzle::Size;
use crate::search::engine::race::{Finish, Poll};
use crate::search::engine::schedule::{self, Effort, Part, with_parity_of};
use crate::simd::Isa;

/// Walkers in a local search. It is fixed, so that answers do not depend on the number of threads.
const WALKERS: usize = 4;
/// Each walker copies the basis, so a basis of more words than this gets only one.
const SHARED_BASIS_WORDS: usize = 1 << 20;
/// Symmetries are looked for if the transform costs more than this for each bit of the basis.
const SYMMETRY_EFFORT: Effort = 200;
/// The largest rank for which a component's boards are all tabulated, in 16 MiB.
const TABLE_RANK: usize = 24;

/// A summand of the null space: patterns that share no press with any others.
/// It keeps only the words that they touch.
pub(crate) struct Component {
    /// Where each of its words belongs among the board's.
    words: Vec<usize>,
    /// The presses that are in some pattern.
    support: Bits,
    patterns: Vec<Bits>,
    /// For each pattern, a press that is in no other.
    pivots: Vec<usize>,
}

impl Component {
    /// Moves this component's share of a solution out into a search.
    pub(super) fn take_from(&self, presses: &mut Bits, layout: Size) -> Decoding<'_> {
        let mut best = Bits::from_words(self.support.len(), |index| presses.words()[self.words[index]]);
        best &= &self.support;
        self.add(&best, presses);
        let even = self.patterns.iter().all(|pattern| !pattern.parity());
        Decoding {
            component: self,
            layout,
            weight: best.weight(),
            best,
            lower_bound: 0,
            even,
            walkers: Vec::new(),
            sets: None,
        }
    }

    fn add(&self, share: &Bits, presses: &mut Bits) {
        self.words.iter().zip(share.words()).for_each(|(word, &bits)| presses.xor_word_at(64 * word, bits));
    }

    /// The sum of the chosen patterns.
    fn sum(&self, choice: u64) -> Bits {
        let mut sum = Bits::zeros(self.support.len());
        sum.add_chosen(&self.patterns, choice);
        sum
    }

    fn nullity(&self) -> usize {
        self.patterns.len()
    }

    fn rank(&self) -> usize {
        self.support.weight() - self.nullity()
    }

    /// The cost of visiting every solution by transform, at about four a nanosecond.
    fn transform_effort(&self) -> Option<Effort> {
        (self.nullity() <= transform::MAX_DIMENSION).then(|| 1 << self.nullity() >> 2)
    }

    /// The cost of tabulating every board: a pass over them for each pattern.
    fn table_effort(&self) -> Option<Effort> {
        (self.rank() <= TABLE_RANK).then(|| (self.nullity() as Effort) << self.rank())
    }
}

/// The search of one component's share of a coset.
pub(super) struct Decoding<'a> {
    component: &'a Component,
    /// How the board's presses are arranged.
    layout: Size,
    best: Bits,
    weight: usize,
    lower_bound: usize,
    /// Whether every pattern has even weight, so that all solutions share a parity.
    even: bool,
    walkers: Vec<Descent>,
    sets: Option<InformationSets>,
}

impl Decoding<'_> {
    fn consider(&mut self, solution: &Bits) {
        if solution.weight() < self.weight {
            (self.best, self.weight) = (solution.clone(), solution.weight());
        }
    }

    fn exhaust_by_transform(&mut self, poll: Poll) {
        let component = self.component;
        let basis_bits = component.nullity() as Effort * component.support.len() as Effort;
        let arranged = (component.transform_effort() > Some(SYMMETRY_EFFORT * basis_bits))
            .then(|| symmetry::arrange(component, &self.best, self.layout));
        let (patterns, symmetries) = arranged
            .as_ref()
            .map_or((&component.patterns, &[][..]), |(patterns, symmetries)| (patterns, symmetries));
        let patterns: Vec<&Bits> = patterns.iter().collect();
        let Finish { best, complete } =
            transform::lightest(&self.best, &patterns, symmetries, Isa::best(), poll);
        if let Some((weight, choice)) = best {
            self.best.add_chosen(&patterns, choice);
            self.weight = weight;
        }
        if complete {
            self.lower_bound = self.lower_bound.max(self.weight);
        }
    }

    /// For many patterns over few independent presses, as when a wiring has far more buttons than lights.
    fn exhaust_by_table(&mut self, poll: Poll) {
        // The presses that are not pivots are independent, and name every board and every other press.
        let Component { support, patterns, pivots, .. } = self.component;
        let mut independent = support.clone();
        pivots.iter().for_each(|&pivot| independent.flip(pivot));
        let independent: Vec<usize> = independent.ones().collect();
        let name = |presses: &Bits| presses.gather(&independent);
        let names: Vec<u32> = patterns.iter().map(name).collect();

        let started = Instant::now();
        let proceed = |done: f64| poll(started.elapsed().mul_f64((1.0 - done) / done.max(1e-3)));
        let Some(table) = distances::table(independent.len(), &names, proceed) else { return };

        // Start from the solution that uses no pivot, and bring in any press that shortens what is left.
        let mut solution = self.best.clone();
        patterns
            .iter()
            .zip(pivots)
            .filter(|(_, pivot)| self.best.get(**pivot))
            .for_each(|(pattern, _)| solution ^= pattern);
        let mut board = name(&solution);
        self.lower_bound = self.lower_bound.max(table[board as usize].into());
        while let Some(index) =
            names.iter().position(|press| table[(board ^ press) as usize] < table[board as usize])
        {
            solution ^= &patterns[index];
            board ^= names[index];
        }
        self.consider(&solution);
    }
}

impl Part for Decoding<'_> {
    fn weight(&self) -> usize {
        self.weight
    }

    fn lower_bound(&self) -> usize {
        if self.even { with_parity_of(self.weight, self.lower_bound) } else { self.lower_bound }
    }

    fn improve(&mut self, effort: Effort, monitor: &Monitor) {
        let component = self.component;
        let mut walkers = std::mem::take(&mut self.walkers);
        if walkers.is_empty() {
            let count =
                if component.nullity() * component.words.len() > SHARED_BASIS_WORDS { 1 } else { WALKERS };
            walkers.extend((0..count).map(|seed| Descent::new(component, &self.best, seed as u64)));
        }
        let mut sets = self.sets.take().unwrap_or_else(|| InformationSets::new(component, &self.best));
        // Local search looks for a lighter solution while the information sets raise the bound.
        let walk = |walker: &mut Descent| walker.walk(effort, monitor);
        schedule::round(effort, &mut walkers, walk, || {
            sets.advance(component, 2 * effort, self.weight, monitor)
        });
        walkers.iter().for_each(|walker| self.consider(walker.best()));
        self.consider(sets.best());
        // A solution is either visited, and no lighter than the best, or not, and within their bound.
        self.lower_bound = self.lower_bound.max(sets.bound_on_unvisited().min(self.weight));
        (self.walkers, self.sets) = (walkers, Some(sets));
    }

    fn effort_before_proof(&self) -> Option<Effort> {
        // A round costs about six times its effort, so rounds take a twentieth of the proof's time.
        // A proof that is quicker than setting the rounds up, about 10 ms, starts at once.
        let efforts = [self.component.transform_effort(), self.component.table_effort()];
        efforts.into_iter().flatten().min().map(|effort| (effort / 128).saturating_sub(100_000))
    }

    fn exhaust(&mut self, poll: Poll) {
        match (self.component.table_effort(), self.component.transform_effort()) {
            (Some(table), transform) if transform.is_none_or(|transform| table < transform) => {
                self.exhaust_by_table(poll)
            }
            _ => self.exhaust_by_transform(poll),
        }
    }

    fn add_to(&self, presses: &mut Bits) {
        self.component.add(&self.best, presses);
    }
}

#[cfg(test)]
mod tests;
