//! A component's checks, and the offers of the [`sparse`] methods to work on them.

use super::{Component, information_sets, light, meet};
use crate::gf2::Bits;
use crate::search::algorithm::Algorithm;
use crate::search::effort::Effort;
use crate::search::engine::{Improvers, Incumbent, Monitor, Prover, Trial};
use crate::search::problem::Context;
use crate::search::sparse::{self, Measured, Root, Sparse, Tree, decoder};
use crate::search::tuning::branching::{MOST_EFFORT, NOMINAL_EFFORT};
use crate::search::tuning::decoder::MOST_BRANCHING_WIRES;
use crate::search::tuning::elimination::{
    LEEWAY, ORDERING_EFFORT_PER_WIRE, QUARTERS_LEEWAY, ROUND_EFFORT_PER_WIRE, SWEPT_WIRES, SYSTEMATIC_RANK,
};
use crate::search::tuning::schedule::FIRST_ROUND;
use crate::search::tuning::sparse::LOW_RATE_WIRES;

impl Component {
    /// About how many wires its checks have, unless listing them would be a waste.
    fn sparse_wires(&self, context: Context) -> Option<usize> {
        let wires = self
            .support
            .weight()
            .saturating_mul(context.checks.map_or(8, |checks| checks.longest_column().min(8)));
        (self.has_high_rate() || wires <= LOW_RATE_WIRES).then_some(wires)
    }

    /// The problem's checks on its presses, whose null space it is, unless they are unknown or too many.
    pub(in crate::search) fn sparse(&self, context: Context) -> Option<&Sparse> {
        let list = || {
            let checks = context.checks?;
            let columns = self.support.ones().map(|press| (press, checks.column(self.on_board(press))));
            Some(Box::new(Sparse::new(self.support.len(), &self.costs, columns)?.without_repeats()))
        };
        self.sparse.get_or_init(list).as_deref()
    }

    /// Other checks with the same null space, for when the problem's own are wide and it is not.
    pub(in crate::search) fn own_checks(&self) -> Option<Sparse> {
        let alone = |press: usize| (press, [press].into_iter().collect());
        if self.rank() > SYSTEMATIC_RANK {
            // Each press is the sum of its patterns, which are free presses past the end of a solution.
            let basis = light::with_few_heavy(&self.patterns, &self.support);
            let patterns =
                (self.support.len()..).zip(basis.iter().map(|pattern| pattern.presses.ones().collect()));
            return Sparse::new(
                self.support.len(),
                &self.costs,
                self.support.ones().map(alone).chain(patterns),
            );
        }
        // Each independent press is the sum of the pivots whose patterns have it.
        let others = |(pattern, &pivot): (&Bits, &usize)| {
            (pivot, pattern.ones().filter(|&press| press != pivot).collect())
        };
        let pivots = self.patterns.iter().zip(&self.pivots).map(others);
        Sparse::new(self.support.len(), &self.costs, self.independent().ones().map(alone).chain(pivots))
    }

    fn has_high_rate(&self) -> bool {
        sparse::has_high_rate(self.nullity(), self.support.weight())
    }
}

pub(in crate::search) fn dual_ascent<'a>(
    component: &'a Component,
    context: Context<'a>,
    start: &Bits,
) -> Improvers<'a> {
    let root = |sparse| Root::new(sparse, start, component.even, component.has_high_rate());
    let sparse = component.sparse_wires(context).and_then(|_| component.sparse(context));
    sparse.filter(|sparse| !sparse.is_dense()).map(root).map(decoder::improver).into_iter().collect()
}

/// For a search that the decoder's rounds have not ended.
pub(in crate::search) fn branch_and_cut<'a>(
    component: &'a Component,
    context: Context<'a>,
) -> Option<Box<dyn Prover + 'a>> {
    component.has_high_rate().then(|| Box::new(Branching { component, context, measured: None }) as _)
}

struct Branching<'a> {
    component: &'a Component,
    context: Context<'a>,
    measured: Option<Measured<'a>>,
}

impl Prover for Branching<'_> {
    fn algorithm(&self) -> Algorithm {
        Algorithm::BranchAndCut
    }

    /// That depends on the board, so its first turn only measures it.
    fn effort(&self) -> Effort {
        self.measured.as_ref().map_or(NOMINAL_EFFORT, |measured| measured.effort.max(NOMINAL_EFFORT + 1))
    }

    fn prove(&mut self, best: &mut Incumbent, trial: &Trial) {
        let component = self.component;
        let on_board = |place| component.on_board(place);
        if let Some(measured) = &self.measured {
            measured.prove(&on_board, best, trial);
        } else if let Some(sparse) = component.sparse(self.context)
            && sparse.wires() <= MOST_BRANCHING_WIRES
        {
            // It gives up if it is hopeless, or the rounds would finish sooner.
            let by_rounds =
                information_sets::effort(component, best.weight).min(meet::effort(component, best.weight));
            let root = Root::new(sparse, &best.solution, component.even, true);
            self.measured = Measured::new(root, &on_board, best.limit(0), by_rounds.min(MOST_EFFORT), trial);
        }
    }
}

/// A component's tree, and its checks if they are not the problem's own.
pub(super) type Planned = Option<Box<(Tree, Option<Sparse>)>>;

pub(in crate::search) fn variable_elimination<'a>(
    component: &'a Component,
    context: Context<'a>,
) -> Option<Box<dyn Prover + 'a>> {
    let wires = component.sparse_wires(context)? as Effort;
    Some(Box::new(Ordering { component, context, wires, found: None }))
}

/// Finding an order takes a while, so it has a turn of its own before the proof.
struct Ordering<'a> {
    component: &'a Component,
    context: Context<'a>,
    /// Roughly.
    wires: Effort,
    found: Option<(&'a Tree, &'a Sparse)>,
}

impl<'a> Ordering<'a> {
    fn find(&self, monitor: &Monitor) -> Option<(&'a Tree, &'a Sparse)> {
        let Self { component, context, wires, .. } = *self;
        if component.tree.get().is_none() {
            let given = component.sparse(context).and_then(|sparse| Tree::new(sparse, monitor));
            let is_quick =
                given.as_ref().is_some_and(|tree| tree.effort() < 4 * ORDERING_EFFORT_PER_WIRE * wires);
            // Patterns that are nearly as many as the checks are seldom narrower, and are slow to lighten.
            let is_promising =
                component.rank() <= SYSTEMATIC_RANK || 3 * component.nullity() <= component.rank();
            let own = (!is_quick && is_promising)
                .then(|| component.own_checks())
                .flatten()
                .filter(|own| own.wires() as Effort <= 8 * wires + SWEPT_WIRES as Effort);
            let own = own.and_then(|sparse| Some((Tree::new(&sparse, monitor)?, Some(sparse))));
            if monitor.stopped() {
                return None;
            }
            let trees = given.map(|tree| (tree, None)).into_iter().chain(own);
            component.tree.set(trees.min_by_key(|(tree, _)| tree.effort()).map(Box::new)).ok();
        }
        let (tree, own) = component.tree.get()?.as_deref()?;
        Some((tree, own.as_ref().or_else(|| component.sparse(context))?))
    }
}

impl Prover for Ordering<'_> {
    fn algorithm(&self) -> Algorithm {
        Algorithm::VariableElimination
    }

    fn effort(&self) -> Effort {
        let ordering = ORDERING_EFFORT_PER_WIRE * self.wires;
        let unknown = match self.component.quarters.get() {
            _ if self.component.has_high_rate() => ordering,
            Some(Some(_)) => QUARTERS_LEEWAY * ordering,
            _ => LEEWAY * ordering,
        };
        // That is even, so an odd estimate is always a new one.
        self.found.map_or(unknown, |found| (ordering + found.effort()) | 1)
    }

    fn effort_before(&self) -> Effort {
        self.found
            .map_or(0, |found| found.effort_before())
            .max((ROUND_EFFORT_PER_WIRE * self.wires).saturating_sub(4 * FIRST_ROUND))
    }

    fn prove(&mut self, best: &mut Incumbent, trial: &Trial) {
        match &mut self.found {
            Some(_) if trial.only_gathers() => {}
            Some(found) => found.prove(best, trial),
            None => self.found = self.find(trial.monitor),
        }
    }
}
