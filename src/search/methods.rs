//! The one list of methods. Each looks at a problem, or at a component of one, and offers itself or declines.

use super::algorithm::{Algorithm, Switches};
use super::engine::{Improvers, Monitor, Part, Plan, Prover, Search};
use super::null_space::{
    self, Component, blocks, checks, descent, information_sets, lines, meet, quarters, transform, walk,
};
use super::problem::{Context, Coset, Problem};
use super::row_column::{even_side, odd_sides};
use super::sparse;
use crate::gf2::Bits;
use crate::limits;
use crate::runtime::memory;

enum Offer {
    /// To take the whole problem. The first to offer gets it, and if none does it is split into components.
    Whole(fn(&Problem, &Monitor) -> Option<Box<dyn Plan>>),
    /// To take a component's share of a solution, in a form of its own that no other method works on.
    Component(for<'a> fn(&'a Component, Context<'a>, &mut Bits) -> Option<Part<'a>>),
    /// To search all of a component. It gives an estimate of its work, and the cheapest goes first.
    Prover(for<'a> fn(&'a Component, Context<'a>) -> Option<Box<dyn Prover + 'a>>),
    /// To work on a component from this solution, in turn with the others.
    Improvers(for<'a> fn(&'a Component, Context<'a>, &Bits) -> Improvers<'a>),
}

/// Of improvers that find equally light solutions in one round, the earlier wins.
const METHODS: &[(Algorithm, Offer)] = &[
    (Algorithm::Walk, Offer::Whole(|problem, _| walk::plan(problem))),
    (Algorithm::LinePairs, Offer::Whole(|problem, _| even_side::plan(problem))),
    (Algorithm::BranchAndBound, Offer::Whole(|problem, _| odd_sides::plan(problem))),
    (Algorithm::VariableElimination, Offer::Whole(sparse::plan)),
    (Algorithm::SwitchingGame, Offer::Component(lines::game)),
    (Algorithm::Walk, Offer::Prover(walk::prover)),
    (Algorithm::Transform, Offer::Prover(transform::prover)),
    (Algorithm::Quarters, Offer::Prover(quarters::prover)),
    (Algorithm::Crossings, Offer::Prover(lines::prover)),
    (Algorithm::VariableElimination, Offer::Prover(checks::variable_elimination)),
    (Algorithm::BranchAndCut, Offer::Prover(checks::branch_and_cut)),
    (Algorithm::DualAscent, Offer::Improvers(checks::dual_ascent)),
    (Algorithm::Descent, Offer::Improvers(descent::improvers)),
    (Algorithm::InformationSets, Offer::Improvers(information_sets::improvers)),
    (Algorithm::MeetInTheMiddle, Offer::Improvers(meet::improvers)),
    (Algorithm::Blocks, Offer::Improvers(blocks::improvers)),
];

fn offers(switches: Switches) -> impl Iterator<Item = &'static Offer> {
    METHODS.iter().filter(move |(algorithm, _)| switches.allow(*algorithm)).map(|(_, offer)| offer)
}

/// The plan for a problem, unless the monitor says stop.
pub(super) fn plan(problem: &Problem, monitor: &Monitor) -> Option<Box<dyn Plan>> {
    let whole = |offer: &Offer| if let Offer::Whole(plan) = offer { plan(problem, monitor) } else { None };
    offers(problem.switches).find_map(whole).or_else(|| {
        let (layout, nullity) = (problem.checks.layout(), problem.checks.nullity());
        let count = nullity.min(limits::QUIET_BITS / layout.area());
        // The methods keep a few copies of the basis, in orders of their own.
        memory::expect::<u8>(count * layout.area() / 2);
        // A chase finds up to 64 vectors in one pass over the board. A very large board gets fewer.
        let (mut basis, batch) = (Vec::with_capacity(count), ((1 << 27) / layout.area()).clamp(1, 64));
        for first in (0..count).step_by(batch) {
            if !monitor.proceed() {
                return None;
            }
            basis.extend(problem.checks.null_basis(first..count.min(first + batch)));
        }
        Some(Box::new(Components { is_whole: count == nullity, ..Components::new(problem, basis, monitor)? }))
    })
}

/// Moves a component's share of a solution out into a part, with every method that offers to work on it.
pub(super) fn part<'a>(component: &'a Component, presses: &mut Bits, context: Context<'a>) -> Part<'a> {
    let own = |offer: &Offer| {
        if let Offer::Component(part) = offer { part(component, context, presses) } else { None }
    };
    if let Some(part) = offers(context.switches).find_map(own) {
        return part;
    }
    let prover =
        |offer: &Offer| if let Offer::Prover(prover) = offer { prover(component, context) } else { None };
    let improvers = move |offer: &Offer, start: &Bits| match offer {
        Offer::Improvers(improvers) => improvers(component, context, start),
        _ => Vec::new(),
    };
    Part {
        provers: offers(context.switches).filter_map(prover).collect(),
        improvers: Box::new(move |best| {
            offers(context.switches).flat_map(|offer| improvers(offer, &best.solution)).collect()
        }),
        ..component.take_from(presses)
    }
}

/// The plan for any basis. The default is what is left when there was no time for one.
#[derive(Default)]
pub(super) struct Components {
    components: Vec<Component>,
    /// Unless some of the basis had to be left out, for memory's or time's sake.
    pub is_whole: bool,
}

impl Components {
    /// With these quiet patterns for the problem's null space.
    pub fn new(problem: &Problem, basis: Vec<Bits>, monitor: &Monitor) -> Option<Self> {
        let components =
            null_space::split(basis, monitor)?.into_iter().map(|component| component.costing(problem.costs));
        Some(Self { components: components.collect(), is_whole: true })
    }
}

impl Plan for Components {
    fn searches<'a>(
        &'a self,
        &Problem { checks, costs, switches }: &Problem<'a>,
        mut coset: Coset,
    ) -> Vec<Search<'a>> {
        let context = Context { layout: checks.layout(), checks: self.is_whole.then_some(checks), switches };
        let parts =
            self.components.iter().map(|component| part(component, &mut coset.presses, context)).collect();
        vec![Search::new(coset, parts, costs, self.is_whole)]
    }
}
