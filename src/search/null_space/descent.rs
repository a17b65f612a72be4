//! Local search for a light solution. It proves nothing.
//!
//! Each move takes the patterns that would cost least to add and finds the best of all their
//! combinations by transform. Between moves the basis changes by a few pivot exchanges, so each move
//! sees a new neighbourhood, and a walker that has stalled is kicked elsewhere.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::{Component, transform};
use crate::gf2::{Bits, set_bits};
use crate::search::algorithm::Algorithm;
use crate::search::costs::Costs;
use crate::search::effort::{Budget, Effort};
use crate::search::engine::{Improver, Improvers, Incumbent, Monitor};
use crate::search::problem::Context;
use crate::search::tuning::descent::{
    EXCHANGES_PER_MOVE, KICK_PATTERNS, MOVES_BEFORE_KICK, NEIGHBOURHOOD, SHARED_BASIS_WORDS,
};
use crate::search::tuning::schedule::WALKERS;
use crate::search::tuning::transform::SIGNAL_EFFORT_PER_WORD;
use crate::simd::{Isa, vectorized};

pub(in crate::search) fn improvers<'a>(component: &'a Component, _: Context, start: &Bits) -> Improvers<'a> {
    let walkers = if component.nullity() * component.words.len() > SHARED_BASIS_WORDS { 1 } else { WALKERS };
    let walker = |seed| Descent {
        costs: &component.costs,
        patterns: component.patterns.clone(),
        current: start.clone(),
        best: start.clone(),
        stalled: 0,
        follows: seed == 0,
        budget: Budget::default(),
        rng: Xoshiro256PlusPlus::seed_from_u64(seed),
    };
    (0..walkers).map(|seed| Box::new(walker(seed)) as _).collect()
}

struct Descent<'a> {
    costs: &'a Costs,
    patterns: Vec<Bits>,
    current: Bits,
    best: Bits,
    stalled: usize,
    /// One walker goes on from whatever the other methods find. The rest keep apart, for variety.
    follows: bool,
    budget: Budget,
    rng: Xoshiro256PlusPlus,
}

impl Descent<'_> {
    fn make_move(&mut self, monitor: &Monitor) {
        // Price each pattern, taking at once any that lightens the solution.
        let mut weights = Vec::with_capacity(self.patterns.len());
        vectorized!(
            Isa::best(),
            for (index, pattern) in self.patterns.iter().enumerate() {
                let weight = self.costs.distance(&self.current, pattern);
                if weight < self.costs.weight(&self.current) {
                    self.current ^= pattern;
                }
                weights.push((weight, index));
            }
        );
        // Then try every combination of the cheapest.
        weights.sort_unstable();
        let cheapest: Vec<&Bits> =
            weights.iter().take(NEIGHBOURHOOD).map(|&(_, index)| &self.patterns[index]).collect();
        if let Some(find) = transform::lighter(&self.current, &cheapest, self.costs, monitor).best {
            self.current = find.solution;
        }
    }

    /// Makes one pattern the only one with some press. Choosing a press that the solution does not
    /// make aims the others at the presses that it does make.
    fn exchange_pivot(&mut self) {
        let chosen = self.rng.random_range(0..self.patterns.len());
        let pattern = self.patterns[chosen].clone();
        let mut unpressed = pattern.clone();
        unpressed.remove(&self.current);
        // Take a random one of those presses, from the first word that has any after a random place.
        let from = self.rng.random_range(0..unpressed.words().len());
        let mut words = unpressed.words().iter().enumerate().cycle().skip(from).take(unpressed.words().len());
        if let Some((index, &word)) = words.find(|(_, word)| **word != 0) {
            let bit =
                set_bits(word).nth(self.rng.random_range(0..word.count_ones() as usize)).unwrap_or_default();
            let others = self.patterns.iter_mut().enumerate().filter(|(other, _)| *other != chosen);
            others.filter(|(_, other)| other.get(64 * index + bit)).for_each(|(_, other)| *other ^= &pattern);
        }
    }

    fn kick(&mut self) {
        self.current.clone_from(&self.best);
        for _ in 0..KICK_PATTERNS {
            self.current ^= &self.patterns[self.rng.random_range(0..self.patterns.len())];
        }
        self.stalled = 0;
    }
}

impl Improver for Descent<'_> {
    fn algorithm(&self) -> Algorithm {
        Algorithm::Descent
    }

    fn advance(&mut self, best: &Incumbent, effort: Effort, monitor: &Monitor) {
        if self.follows && best.weight < self.costs.weight(&self.best) {
            (self.current, self.best) = (best.solution.clone(), best.solution.clone());
        }
        let (count, words) = (self.patterns.len(), self.current.words().len() as Effort);
        let (pricing, transform) =
            (2 * count as Effort * words * self.costs.passes(), 1 << count.min(NEIGHBOURHOOD) >> 1);
        let cost = pricing + SIGNAL_EFFORT_PER_WORD * words + transform;
        self.budget.earn(effort);
        while self.budget.pay(cost) && monitor.proceed() {
            let before = self.costs.weight(&self.current);
            self.make_move(monitor);
            if self.costs.weight(&self.current) < self.costs.weight(&self.best) {
                self.best.clone_from(&self.current);
            }
            self.stalled = if self.costs.weight(&self.current) < before { 0 } else { self.stalled + 1 };
            if self.stalled == MOVES_BEFORE_KICK {
                self.kick();
            }
            (0..EXCHANGES_PER_MOVE).for_each(|_| self.exchange_pivot());
        }
    }

    fn report(&self, best: &mut Incumbent) {
        best.offer(self.costs.weight(&self.best), |_| self.best.clone());
    }
}
