//! What the search is asked: the cheapest x with Ax = b. It knows nothing of boards, rules or goals.

use std::ops::Range;

use super::algorithm::{Algorithm, Switches};
use super::costs::Costs;
use crate::gf2::Bits;
use crate::limits;
use crate::puzzle::{Column, Shape, Size};
use crate::reduce::FreeLines;

/// The matrix A, with a row for each check and a column for each press, already eliminated.
pub(crate) trait Checks: Sync {
    /// How the presses are arranged: a hint for the methods that look for symmetries or quarters.
    fn layout(&self) -> Size;

    /// The checks that a press is in.
    fn column(&self, press: usize) -> Column;

    /// In order, the presses that are in any of these checks and perhaps some others, unless that is too many.
    fn presses_in(&self, checks: &Bits, most: usize) -> Option<Vec<usize>>;

    /// No press is in more than this, which is at least 1.
    fn longest_column(&self) -> usize;

    fn nullity(&self) -> usize;

    /// Part of a fixed basis of the null space, built on demand.
    fn null_basis(&self, range: Range<usize>) -> Vec<Bits>;

    /// A hint: the grid, if each press is in the checks of its row and its column, and its lines that pair up.
    fn crosses(&self) -> Option<&Shape>;
    fn free_lines(&self) -> Option<FreeLines>;
}

#[derive(Clone, Copy)]
pub(crate) struct Problem<'a> {
    pub checks: &'a dyn Checks,
    pub costs: &'a Costs,
    pub switches: Switches,
}

/// What the methods for a component may know of its problem.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub layout: Size,
    /// Unless the component is only some of their null space on its presses.
    pub checks: Option<&'a dyn Checks>,
    pub switches: Switches,
}

/// All the solutions for one b.
pub(crate) struct Coset {
    /// Which of the caller's right-hand sides it is.
    pub goal: usize,
    /// Any one of them.
    pub presses: Bits,
    /// One that is known beforehand, and what gave it.
    pub lower_bound: usize,
    pub bound_by: Algorithm,
}

impl Coset {
    pub fn new(goal: usize, presses: Bits, lower_bound: usize) -> Self {
        Self { goal, presses, lower_bound, bound_by: Algorithm::Counting }
    }

    pub(super) fn raise(&mut self, lower_bound: usize, algorithm: Algorithm) {
        if lower_bound > self.lower_bound {
            (self.lower_bound, self.bound_by) = (lower_bound, algorithm);
        }
    }
}

impl<'a> Problem<'a> {
    #[inline]
    pub fn new(checks: &'a dyn Checks, costs: &'a Costs) -> Self {
        Self { checks, costs, switches: Switches::from_environment() }
    }

    /// The bound by counting. Each odd check is in some press, and pays at least the smallest share that
    /// any of its presses asks when its cost is divided among its odd checks.
    pub(super) fn counting_bound(&self, odd_checks: &Bits) -> usize {
        const WHOLE: u64 = 1 << 24;
        let (presses, longest) = (self.checks.layout().area(), self.checks.longest_column());
        if self.costs.are_unit() {
            return odd_checks.weight().div_ceil(longest);
        } else if presses.saturating_mul(longest) > limits::WIRES {
            return 0;
        }
        let mut shares = vec![u64::MAX; odd_checks.len()];
        for press in 0..presses {
            let mut odd = self.checks.column(press);
            odd.retain(|check| odd_checks.get(*check));
            let share = self.costs.of(press) as u64 * WHOLE / odd.len().max(1) as u64;
            odd.into_iter().for_each(|check| shares[check] = shares[check].min(share));
        }
        shares.into_iter().filter(|&share| share != u64::MAX).sum::<u64>().div_ceil(WHOLE) as usize
    }
}
