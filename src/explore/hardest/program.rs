//! The hardest board as an integer program.
//!
//! A set of presses is a shortest solution exactly if it holds at most half of every quiet pattern. Presses
//! that are in the same patterns are alike, so only the count made of each such class matters: maximise the
//! sum of the counts, with a row for each of the 2^nullity patterns.

use rand::RngExt;
use rustc_hash::FxHashMap;

use super::Rng;
use crate::explore::spectrum;
use crate::gf2::{Bits, parity};
use crate::search::null_space::Component;

pub(super) struct Program {
    /// For each class, the patterns of the basis that hold it, and its number of presses.
    pub forms: Vec<u32>,
    pub sizes: Vec<i32>,
    /// For each sum of the basis, half of its presses.
    pub allowed: Vec<i32>,
    /// The best counts found, and a bound on their sum.
    best: Vec<i32>,
    pub bound: usize,
}

impl Program {
    pub fn new(component: &Component, rng: &mut Rng) -> Self {
        let mut classes = std::collections::BTreeMap::new();
        component.forms().for_each(|(_, form)| *classes.entry(form as u32).or_insert(0) += 1);
        let (forms, sizes) = classes.into_iter().unzip();
        Self::of(component.nullity(), forms, sizes, rng)
    }

    pub fn of(nullity: usize, forms: Vec<u32>, sizes: Vec<i32>, rng: &mut Rng) -> Self {
        // The ceiling's argument, on this basis.
        let first_held =
            |pattern: u32| forms.iter().zip(&sizes).filter(move |(form, _)| form.trailing_zeros() == pattern);
        let bound = (0..nullity as u32)
            .map(|pattern| first_held(pattern).map(|(_, &size)| size as usize).sum::<usize>() / 2)
            .sum();
        let mut program = Self { forms, sizes, allowed: vec![0; 1 << nullity], best: Vec::new(), bound };
        let whole = program.loads(&program.sizes);

        // Start from half of each class, rounded at random, and add the pattern that lightens that most.
        let halves: Vec<i32> = program.sizes.iter().map(|size| (size + rng.random_range(0..2)) / 2).collect();
        let changes = program.loads(&halves).into_iter().zip(&whole).map(|(load, whole)| whole - load - load);
        let (_, lightest) = changes.zip(0u32..).min().unwrap_or_default();
        let moved = |class: usize| parity((program.forms[class] & lightest).into());
        program.best = (0..halves.len())
            .map(|class| if moved(class) { program.sizes[class] - halves[class] } else { halves[class] })
            .collect();
        program.allowed = whole.into_iter().map(|presses| presses / 2).collect();
        program
    }

    /// For each pattern, the sum of the counts of its classes.
    pub fn loads(&self, counts: &[i32]) -> Vec<i32> {
        let mut loads = vec![0; self.allowed.len()];
        self.forms.iter().zip(counts).for_each(|(&form, &count)| loads[form as usize] = count);
        spectrum::transform(&mut loads);
        let total = i64::from(loads[0]);
        loads.iter_mut().for_each(|load| *load = ((total - i64::from(*load)) / 2) as i32);
        loads
    }

    pub fn is_feasible(&self, counts: &[i32]) -> bool {
        self.loads(counts).iter().zip(&self.allowed).all(|(load, allowed)| load <= allowed)
    }

    pub fn best(&self) -> &[i32] {
        &self.best
    }

    pub fn found(&self) -> usize {
        total(&self.best)
    }

    pub fn is_open(&self) -> bool {
        self.found() < self.bound
    }

    /// The counts must be feasible.
    pub fn offer(&mut self, counts: &[i32]) {
        if total(counts) > self.found() {
            self.best = counts.into();
        }
    }

    /// Makes the best counts of presses, chosen evenly from each class.
    pub fn place(&self, component: &Component, presses: &mut Bits, rng: &mut Rng) {
        let counts = self.best.iter().copied().zip(self.sizes.iter().copied());
        let mut left: FxHashMap<u32, (i32, i32)> = self.forms.iter().copied().zip(counts).collect();
        for (press, form) in component.forms() {
            let (wanted, among) = left.entry(form as u32).or_default();
            let is_made = rng.random_range(0..*among) < *wanted;
            presses.flip_if(press, is_made);
            (*wanted, *among) = (*wanted - i32::from(is_made), *among - 1);
        }
    }
}

pub(super) fn total(counts: &[i32]) -> usize {
    counts.iter().map(|&count| count as usize).sum()
}
