//! The lightest vector in a coset of the null space: the shortest of a board's solutions.
//!
//! Any two solutions differ by a vector of the null space, a quiet pattern. The [`methods`] look once at a
//! [`Problem`], and the one that suits it makes a plan. A few solutions are simply visited. Otherwise a coset
//! is cut into independent [`Part`](engine::Part)s, which the [`engine`] works on until the answer
//! meets the lower bound or time runs out.

mod algorithm;
mod costs;
mod effort;
mod engine;
mod few;
mod methods;
pub(crate) mod null_space;
mod problem;
mod row_column;
mod span;
mod sparse;
mod switching;
#[cfg(test)]
mod tests;
mod tuning;

pub(crate) use algorithm::Algorithm;
pub(crate) use costs::Costs;
use engine::Plan;
pub(crate) use engine::{
    Callback, Claim, Coverage, Entry, Findings, Journal, LATE, Lightest, Listing, Monitor, Work,
};
pub use engine::{Progress, Shard};
use methods::Components;
use null_space::walk;
pub(crate) use problem::{Checks, Coset, Problem};

use crate::error::{Error, Result};
use crate::gf2::{Bits, Echelon, Matrix};
use crate::limits;

impl Problem<'_> {
    /// From any solution, and the checks that it makes odd.
    pub fn coset(&self, goal: usize, presses: Bits, odd_checks: &Bits, monitor: &Monitor) -> Coset {
        let mut coset = Coset::new(goal, presses, self.counting_bound(odd_checks));
        // Few presses leave few checks odd, unless each is in a whole row and column of them.
        if few::applies(self)
            && (3 * odd_checks.weight() <= odd_checks.len() || self.checks.crosses().is_some())
        {
            few::presolve(self, &mut coset, odd_checks, monitor);
        }
        coset
    }
}

/// Searches any number of one problem's cosets. Its plan is made for the first that needs one.
#[derive(Default)]
pub(crate) struct Searcher {
    plan: Option<Box<dyn Plan>>,
}

impl Searcher {
    /// Makes a solution the lightest there is, if that is too quick to need watching, and says how.
    #[inline]
    pub fn settle(&mut self, problem: &Problem, presses: &mut Bits) -> Option<Algorithm> {
        if self.plan.is_none() && problem.switches.allow(Algorithm::Walk) {
            self.plan = walk::plan(problem);
        }
        self.plan.as_ref()?.settle(presses)
    }

    /// The lightest vector in any of the cosets, of which there is at least one. Earlier ones win ties.
    pub fn lightest(&mut self, problem: &Problem, cosets: Vec<Coset>, monitor: &Monitor) -> Result<Lightest> {
        let weight = || cosets.iter().map(|coset| problem.costs.weight(&coset.presses)).min();
        let bound = cosets.iter().map(|coset| coset.lower_bound).min();
        // A board that few presses made may be settled already. Its answer must not depend on an earlier one's plan.
        let is_settled = few::applies(problem)
            && weight() == bound
            && cosets.iter().filter(|coset| Some(coset.lower_bound) == bound).count() == 1;
        if self.plan.is_none() && !is_settled {
            monitor.report(weight().unwrap_or(0), bound.unwrap_or(0));
            self.plan = methods::plan(problem, monitor);
        }
        let unknown = Components::default();
        let plan = self.plan.as_deref().filter(|_| !is_settled).unwrap_or(&unknown);
        engine::run(cosets.into_iter().flat_map(|coset| plan.searches(problem, coset)).collect(), monitor)
    }
}

/// The lightest quiet pattern but the empty one, if there is any: the minimum distance of the null space.
///
/// In an echelon basis, each has a first pivot. So it lies in the coset of that pivot's vector, over the
/// vectors after it, and all those cosets are searched together.
pub(crate) fn lightest_pattern(problem: &Problem, monitor: &Monitor) -> Result<Option<Lightest>> {
    let (nullity, presses) = (problem.checks.nullity(), problem.checks.layout().area());
    if nullity == 0 {
        return Ok(None);
    } else if (nullity as u64).pow(2).saturating_mul(presses.max(1024) as u64) > limits::DISTANCE_BITS {
        let limit = format!("nullity squared times presses is over the limit of {}", limits::DISTANCE_BITS);
        return Err(Error::limit(format!("cannot find the minimum distance at nullity {nullity}: {limit}")));
    }
    // Looking for lines in each of so many bases would take long, and they help with heavy cosets, not light ones.
    let switches = problem.switches.without([Algorithm::SwitchingGame, Algorithm::Crossings]);
    let problem = &Problem { switches, ..*problem };
    let basis = Matrix::from_rows(presses, problem.checks.null_basis(0..nullity).into_iter());
    let Echelon { matrix, .. } = basis.factor().echelon();
    let basis: Vec<Bits> = matrix.to_rows().collect();
    let after = |first: usize| {
        let plan = monitor.proceed().then(|| Components::new(problem, basis[first + 1..].into(), monitor));
        plan.flatten().unwrap_or_default()
    };
    let plans: Vec<Components> = (0..nullity).map(after).collect();
    let cosets = basis.iter().enumerate().map(|(goal, first)| Coset::new(goal, first.clone(), 1));
    engine::run(
        plans.iter().zip(cosets).flat_map(|(plan, coset)| plan.searches(problem, coset)).collect(),
        monitor,
    )
    .map(Some)
}
