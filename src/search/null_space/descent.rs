//! Local search for a light solution. It proves nothing.
//!
//! Each move takes the patterns that would cost least to add and finds the best of all their
//! combinations by transform. Between moves the basis changes by a few pivot exchanges, so each move
//! sees a new neighbourhood, and a walker that has stalled is kicked elsewhere.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::{Component, transform};
use crate::gf2::{Bits, set_bits};
use crate::search::Monitor;
use crate::search::engine::part::{Best, Credit, EARLY, Effort, Improver};
use crate::search::engine::race::Race;
use crate::simd::{Isa, vectorized};

/// Patterns in one move: as many as one table of the transform holds.
const NEIGHBOURHOOD: usize = 17;
/// Enough to change the cheapest patterns between moves, for a small share of a move's time.
const EXCHANGES_PER_MOVE: usize = 4;
/// After this many moves with no gain, the walk restarts from its best plus this many random patterns.
const MOVES_BEFORE_KICK: usize = 40;
const KICK_PATTERNS: usize = 6;

pub(super) struct Descent {
    patterns: Vec<Bits>,
    current: Bits,
    best: Bits,
    stalled: usize,
    credit: Credit,
    rng: Xoshiro256PlusPlus,
}

impl Descent {
    pub fn new(component: &Component, start: &Bits, seed: u64) -> Self {
        let (patterns, rng) = (component.patterns.clone(), Xoshiro256PlusPlus::seed_from_u64(seed));
        Self {
            patterns,
            current: start.clone(),
            best: start.clone(),
            stalled: 0,
            credit: Credit::default(),
            rng,
        }
    }

    fn walk(&mut self, effort: Effort, monitor: &Monitor) {
        let (count, words) = (self.patterns.len(), self.current.words().len() as Effort);
        let (pricing, transform) = (2 * count as Effort * words, 1 << count.min(NEIGHBOURHOOD) >> 1);
        let cost = pricing + transform::SIGNAL_EFFORT_PER_WORD * words + transform;
        self.credit.earn(effort);
        while self.credit.pay(cost) && monitor.proceed() {
            let before = self.current.weight();
            self.make_move(monitor);
            if self.current.weight() < self.best.weight() {
                self.best.clone_from(&self.current);
            }
            self.stalled = if self.current.weight() < before { 0 } else { self.stalled + 1 };
            if self.stalled == MOVES_BEFORE_KICK {
                self.kick();
            }
            (0..EXCHANGES_PER_MOVE).for_each(|_| self.exchange_pivot());
        }
    }

    fn make_move(&mut self, monitor: &Monitor) {
        // Price each pattern, taking at once any that lightens the solution.
        let mut costs = Vec::with_capacity(self.patterns.len());
        vectorized!(
            Isa::best(),
            for (index, pattern) in self.patterns.iter().enumerate() {
                let weight = self.current.distance(pattern);
                if weight < self.current.weight() {
                    self.current ^= pattern;
                }
                costs.push((weight, index));
            }
        );
        // Then try every combination of the cheapest.
        costs.sort_unstable();
        let cheapest: Vec<&Bits> =
            costs.iter().take(NEIGHBOURHOOD).map(|&(_, index)| &self.patterns[index]).collect();
        let poll = |_| monitor.proceed();
        let race = Race::new(transform::course(cheapest.len()), (self.current.weight(), EARLY), &poll);
        if let Some(find) = transform::lightest(&self.current, &cheapest, &[], Isa::best(), &race).best {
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

impl Improver for Descent {
    fn advance(&mut self, _: &Best, effort: Effort, monitor: &Monitor) {
        self.walk(effort, monitor);
    }

    fn report(&self, best: &mut Best) {
        best.offer(self.best.weight(), |_| self.best.clone());
    }
}
