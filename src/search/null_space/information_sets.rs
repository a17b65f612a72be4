//! A lower bound from disjoint information sets, after Brouwer and Zimmermann.
//!
//! An information set is `nullity` presses whose values decide the whole solution. Visiting every
//! solution that makes at most t of them leaves only solutions that make t + 1 or more. Over disjoint
//! sets those counts add up, so a solution not yet visited is heavy. A board made by few presses is
//! settled at t = 0 or 1, whatever its nullity.
//!
//! When the unused presses no longer hold a whole set, one is completed with borrowed presses, and
//! those are deducted from what it proves.

use std::collections::VecDeque;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;

use super::Component;
use crate::gf2::subsets::binomial;
use crate::gf2::{Bits, Matrix};
use crate::search::algorithm::Algorithm;
use crate::search::costs::Costs;
use crate::search::effort::{Budget, Effort};
use crate::search::engine::{Improver, Improvers, Incumbent, Monitor};
use crate::search::problem::Context;
use crate::search::tuning::information_sets::{MOST_CANDIDATES, MOST_WINDOW_ENTRIES};
use crate::simd::{Isa, vectorized};

/// Words compared between polls: about a millisecond.
const POLL_WORDS: usize = 1 << 20;

struct InformationSet {
    presses: Vec<usize>,
    /// The least that none, one, two and so on of those that are not borrowed can cost.
    cheapest: Vec<usize>,
    /// Every solution that makes fewer than this many of the presses has been visited.
    level: usize,
}

impl InformationSet {
    /// The borrowed presses come last.
    fn new(presses: Vec<usize>, borrowed: usize, costs: &Costs) -> Self {
        let mut cheapest: Vec<usize> =
            presses[..presses.len() - borrowed].iter().map(|&press| costs.of(press)).collect();
        cheapest.push(0);
        cheapest.sort_unstable();
        (1..cheapest.len()).for_each(|count| cheapest[count] += cheapest[count - 1]);
        Self { presses, cheapest, level: 0 }
    }

    /// What its own presses cost in any solution that has not been visited.
    fn bound(&self) -> usize {
        let borrowed = self.presses.len() + 1 - self.cheapest.len();
        self.cheapest[self.level.min(self.presses.len()).saturating_sub(borrowed)]
    }
}

pub(in crate::search) fn improvers<'a>(component: &'a Component, _: Context, start: &Bits) -> Improvers<'a> {
    let free = component.independent();
    let mut unused: Vec<usize> = free.ones().step_by(free.weight() / MOST_CANDIDATES + 1).collect();
    unused.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(0));
    let first = InformationSet::new(component.pivots.clone(), 0, &component.costs);
    vec![Box::new(InformationSets {
        component,
        sets: vec![first],
        unused: unused.into(),
        turn: 0,
        best: start.clone(),
        budget: Budget::default(),
    })]
}

/// What ruling out everything lighter than this would take, if the presses fall into whole sets.
pub(in crate::search) fn effort(component: &Component, weight: usize) -> Effort {
    let sets = 1 + component.rank() / component.nullity();
    let level = weight.div_ceil(sets).saturating_sub(1).min(component.nullity() / 2);
    if component.costs.are_unit() {
        visit_cost(component, level).saturating_mul(sets as Effort)
    } else {
        Effort::MAX
    }
}

struct InformationSets<'a> {
    component: &'a Component,
    sets: Vec<InformationSet>,
    unused: VecDeque<usize>,
    /// The next set to raise by a level, once no more can be made.
    turn: usize,
    best: Bits,
    budget: Budget,
}

impl InformationSets<'_> {
    fn bound_on_unvisited(&self) -> usize {
        if self.sets[0].level > self.sets[0].presses.len() {
            return usize::MAX;
        }
        self.sets.iter().map(InformationSet::bound).sum()
    }

    /// Makes a set from unused presses as far as they go, or gives up on them.
    fn add_set(&mut self, component: &Component) {
        let nullity = component.nullity();
        // A narrow window of unused presses nearly always has full rank. If not, try a wide one, and
        // accept a set that borrows less than half.
        let widths = [4 * nullity + 64, (MOST_WINDOW_ENTRIES / nullity).max(4 * nullity)];
        for (attempt, width) in widths.map(|width| width.min(self.unused.len())).into_iter().enumerate() {
            let window: Vec<usize> =
                self.unused.iter().take(width).chain(&component.pivots).copied().collect();
            // Elimination takes pivots from the left, so it borrows only what it must.
            let chosen = component.on_presses(&window).factor().pivots();
            let borrowed = nullity - chosen.partition_point(|&place| place < width);
            if borrowed == 0 || attempt == 1 && 2 * borrowed < nullity {
                // The presses of the window that were not chosen go to the back of the queue.
                self.unused.drain(..width);
                self.unused.extend(
                    (0..width)
                        .filter(|place| chosen.binary_search(place).is_err())
                        .map(|place| window[place]),
                );
                let presses = chosen.iter().map(|&place| window[place]).collect();
                self.sets.push(InformationSet::new(presses, borrowed, &component.costs));
                return;
            }
        }
        self.unused.clear();
    }

    /// Visits the solutions that make exactly `level` of this turn's presses, unless stopped.
    fn visit(&mut self, component: &Component, monitor: &Monitor) -> bool {
        let InformationSet { presses, level, .. } = &self.sets[self.turn];
        // Row i says which patterns add up to one that has press i of the set and no other.
        let combinations =
            component.on_presses(presses).factor().inverse().expect("a set's presses are independent");
        // Clear the set's presses from the best solution, to get the one that makes none of them.
        let mut combination = Bits::zeros(component.nullity());
        presses
            .iter()
            .zip(combinations.to_rows())
            .filter(|(press, _)| self.best.get(**press))
            .for_each(|(_, row)| combination ^= &row);
        let mut origin = self.best.clone();
        combination.ones().for_each(|index| origin ^= &component.patterns[index]);
        // Each of these patterns then makes exactly one. At level 0 the origin itself is visited.
        let patterns: Vec<Bits> = match level {
            0 => vec![Bits::zeros(origin.len())],
            _ => combinations
                .times(&Matrix::from_rows(origin.len(), component.patterns.iter()))
                .to_rows()
                .collect(),
        };
        let mut visitor = Visitor {
            costs: &component.costs,
            weight: component.costs.weight(&self.best),
            best: &mut self.best,
            since_poll: 0,
            monitor,
        };
        visitor.add_any(&mut origin, &patterns, (*level).max(1))
    }
}

impl Improver for InformationSets<'_> {
    fn algorithm(&self) -> Algorithm {
        Algorithm::InformationSets
    }

    fn advance(&mut self, best: &Incumbent, effort: Effort, monitor: &Monitor) {
        let component = self.component;
        // Half as much as the four walkers get.
        self.budget.earn(2 * effort);
        while self.bound_on_unvisited() < best.weight.min(component.costs.weight(&self.best))
            && self.budget.pay(visit_cost(component, self.sets[self.turn].level))
            && monitor.proceed()
            && self.visit(component, monitor)
        {
            self.sets[self.turn].level += 1;
            if self.turn + 1 == self.sets.len() && !self.unused.is_empty() {
                self.add_set(component);
            }
            self.turn = (self.turn + 1) % self.sets.len();
        }
    }

    fn report(&self, best: &mut Incumbent) {
        best.offer(self.component.costs.weight(&self.best), |_| self.best.clone());
        best.raise_unvisited(self.bound_on_unvisited());
    }
}

/// Fitted to timings: inverting the set and rewriting the basis, then each of the (nullity choose level)
/// solutions, most of which are dismissed after a few words.
fn visit_cost(component: &Component, level: usize) -> Effort {
    let (nullity, words) = (component.nullity() as f64, component.words.len() as f64);
    let solutions = binomial(component.nullity(), level);
    let set_up =
        10_000.0 + nullity * (8.0 * nullity + words * if level == 0 { 0.3 } else { 2.0 + nullity / 30.0 });
    (set_up + solutions * (3.0 + words / 3.0) * component.costs.passes() as f64) as Effort
}

struct Visitor<'a, 'm> {
    costs: &'a Costs,
    best: &'a mut Bits,
    weight: usize,
    since_poll: usize,
    monitor: &'a Monitor<'m>,
}

impl Visitor<'_, '_> {
    /// Visits `sum` plus every choice of `count` of the patterns, unless stopped.
    fn add_any(&mut self, sum: &mut Bits, patterns: &[Bits], count: usize) -> bool {
        if count > 1 {
            return (0..patterns.len()).all(|first| {
                *sum ^= &patterns[first];
                let finished = self.add_any(sum, &patterns[first + 1..], count - 1);
                *sum ^= &patterns[first];
                finished
            });
        }
        vectorized!(
            Isa::best(),
            for pattern in patterns {
                if let Some(weight) = distance_below(sum, pattern, self.costs, self.weight) {
                    self.weight = weight;
                    self.best.clone_from(sum);
                    *self.best ^= pattern;
                }
            }
        );
        self.since_poll += (1 + patterns.len()) * sum.words().len();
        self.since_poll < POLL_WORDS || {
            self.since_poll = 0;
            self.monitor.proceed()
        }
    }
}

/// Most solutions are far heavier than the best, which a few words are enough to show.
#[inline(always)]
fn distance_below(a: &Bits, b: &Bits, costs: &Costs, limit: usize) -> Option<usize> {
    if !costs.are_unit() {
        return Some(costs.distance(a, b)).filter(|&distance| distance < limit);
    }
    let mut distance = 0;
    for (a, b) in a.words().chunks(16).zip(b.words().chunks(16)) {
        distance += a.iter().zip(b).map(|(a, b)| (a ^ b).count_ones() as usize).sum::<usize>();
        if distance >= limit {
            return None;
        }
    }
    Some(distance)
}
