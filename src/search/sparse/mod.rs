//! The methods that work on the checks themselves, and need no basis of the null space.
//!
//! They suit a matrix with few ones and a high nullity, as of a tree, a tiling or an error-correcting code. A
//! one of the matrix is called a wire: it joins a press to a check.

mod ascent;
mod branching;
pub(super) mod decoder;
mod elimination;
mod neighbourhood;
mod ordered;
mod root;
#[cfg(test)]
mod tests;
mod whole;

pub(super) use branching::Measured;
pub(super) use elimination::Tree;
use indexmap::IndexSet;
pub(super) use root::Root;
use rustc_hash::FxBuildHasher;
pub(super) use whole::plan;

use super::costs::Costs;
use super::problem::Checks;
use super::tuning::sparse::{MOST_WIRES, PRESSES_PER_PATTERN};
use crate::gf2::{Bits, Lists};
use crate::puzzle::Column;

/// Some presses and their checks, both numbered afresh. Its methods see the cosets of its null space.
pub(in crate::search) struct Sparse {
    /// Each press's checks, and each check's presses.
    columns: Lists,
    rows: Lists,
    costs: Vec<u32>,
    /// Where each press is in a solution, and the length of one. A press past its end is free, and no part of it.
    places: Vec<usize>,
    slots: usize,
}

impl Sparse {
    /// From each press's place and checks, unless they are too many. One in no check is left out, and never made.
    pub fn new(slots: usize, costs: &Costs, presses: impl Iterator<Item = (usize, Column)>) -> Option<Self> {
        let (mut columns, mut places) = (Lists::default(), Vec::new());
        let mut checks = IndexSet::<u32, FxBuildHasher>::default();
        for (place, column) in presses.filter(|(_, column)| !column.is_empty()) {
            columns.push(column.into_iter().map(|check| checks.insert_full(check as u32).0));
            places.push(place);
            if columns.entries().len() > MOST_WIRES {
                return None;
            }
        }
        Some(Self::of_columns(columns, checks.len(), places, slots, costs))
    }

    /// All of a problem, in depth-first order. Neighbours are then near in memory for all that follows.
    fn whole(checks: &dyn Checks, costs: &Costs) -> Option<Self> {
        let (slots, mut given) = (checks.layout().area(), Lists::default());
        for press in 0..slots {
            given.push(checks.column(press));
            if given.entries().len() > MOST_WIRES {
                return None;
            }
        }
        let rows = given.transposed(given.entries().iter().max().map_or(0, |&last| last as usize + 1));
        let (mut columns, mut places, mut is_met) = (Lists::default(), Vec::new(), Bits::zeros(slots));
        let (mut numbers, mut count, mut waiting) = (vec![u32::MAX; rows.len()], 0, Vec::new());
        for first in (0..slots).filter(|&press| !given.span(press).is_empty()) {
            waiting.extend(is_met.insert(first).then_some(first));
            while let Some(press) = waiting.pop() {
                places.push(press);
                columns.push(given.get(press).map(|check| {
                    if numbers[check] == u32::MAX {
                        (numbers[check], count) = (count, count + 1);
                        waiting.extend(rows.get(check).filter(|&other| is_met.insert(other)));
                    }
                    numbers[check] as usize
                }));
            }
        }
        Some(Self::of_columns(columns, count as usize, places, slots, costs))
    }

    fn of_columns(columns: Lists, checks: usize, places: Vec<usize>, slots: usize, costs: &Costs) -> Self {
        let costs =
            places.iter().map(|&place| if place < slots { costs.of(place) as u32 } else { 0 }).collect();
        Self { rows: columns.transposed(checks), columns, costs, places, slots }
    }

    /// Some of the presses, by their numbers here.
    fn restricted(&self, presses: &Bits) -> Self {
        let mut columns = Lists::default();
        presses.ones().for_each(|press| columns.push(self.columns.get(press)));
        let (costs, places) = presses.ones().map(|press| (self.costs[press], self.places[press])).unzip();
        Self { rows: columns.transposed(self.checks()), columns, costs, places, slots: self.slots }
    }

    /// Checks that differed only in presses that were left out are now alike.
    pub fn without_repeats(self) -> Self {
        let row = |check: usize| self.rows.slice(check);
        let (distinct, mut rows): (IndexSet<_, FxBuildHasher>, _) =
            ((0..self.checks()).map(row).collect(), Lists::default());
        distinct.into_iter().for_each(|row| rows.push(row.iter().map(|&press| press as usize)));
        Self { columns: rows.transposed(self.presses()), rows, ..self }
    }

    fn presses(&self) -> usize {
        self.columns.len()
    }

    fn checks(&self) -> usize {
        self.rows.len()
    }

    pub fn wires(&self) -> usize {
        self.columns.entries().len()
    }

    /// Whether a quarter of a matrix that is not tiny is ones. Its relaxation then bounds next to nothing.
    pub fn is_dense(&self) -> bool {
        self.wires() > 256.max(self.presses().saturating_mul(self.checks()) / 4)
    }

    /// A solution by its own numbers.
    fn gathered(&self, solution: &Bits) -> Bits {
        self.places.iter().map(|&place| place < self.slots && solution.get(place)).collect()
    }

    fn placed(&self, presses: &Bits) -> Bits {
        Bits::from_ones(
            self.slots,
            presses.ones().map(|press| self.places[press]).filter(|&place| place < self.slots),
        )
    }

    fn odd_checks(&self, presses: &Bits) -> Bits {
        Bits::from_ones(self.checks(), presses.ones().flat_map(|press| self.columns.get(press)))
    }

    fn weight(&self, presses: &Bits) -> usize {
        presses.ones().map(|press| self.costs[press] as usize).sum()
    }
}

/// Whether so many presses have enough quiet patterns for their checks to say much about a light solution.
pub(in crate::search) fn has_high_rate(nullity: usize, presses: usize) -> bool {
    nullity.saturating_mul(PRESSES_PER_PATTERN) >= presses
}
