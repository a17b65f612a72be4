//! The one list of methods. Each looks at a problem, or at a component of one, and offers itself or declines.

use super::algorithm::{Algorithm, Switches};
use super::costs::Costs;
use super::engine::monitor::Monitor;
use super::engine::part::{Improvers, Part, Prover};
use super::engine::schedule::{Plan, Search};
use super::null_space::{
    self, Component, descent, distances, information_sets, meet, quarters, transform, trellis, walk,
};
use super::problem::{Coset, Problem};
use super::row_column::{even_side, odd_sides};
use crate::gf2::Bits;
use crate::limits;
use crate::memory;
use crate::puzzle::Size;

enum Offer {
    /// To take the whole problem. The first to offer gets it, and if none does it is split into components.
    Whole(fn(&Problem) -> Option<Box<dyn Plan>>),
    /// To search all of a component. It gives an estimate of its work, and the cheapest goes first.
    Prover(for<'a> fn(&'a Component, Size) -> Option<Box<dyn Prover + 'a>>),
    /// To work on a component from this solution, in turn with the others.
    Improvers(for<'a> fn(&'a Component, &Bits) -> Improvers<'a>),
}

/// Of improvers that find equally light solutions in one round, the earlier wins.
const METHODS: &[(Algorithm, Offer)] = &[
    (Algorithm::Walk, Offer::Whole(walk::plan)),
    (Algorithm::LinePairs, Offer::Whole(even_side::plan)),
    (Algorithm::BranchAndBound, Offer::Whole(odd_sides::plan)),
    (Algorithm::Walk, Offer::Prover(walk::prover)),
    (Algorithm::Transform, Offer::Prover(transform::prover)),
    (Algorithm::DistanceTable, Offer::Prover(distances::prover)),
    (Algorithm::Trellis, Offer::Prover(trellis::prover)),
    (Algorithm::Quarters, Offer::Prover(quarters::prover)),
    (Algorithm::Descent, Offer::Improvers(descent::improvers)),
    (Algorithm::InformationSets, Offer::Improvers(information_sets::improvers)),
    (Algorithm::MeetInTheMiddle, Offer::Improvers(meet::improvers)),
];

fn offers(switches: Switches) -> impl Iterator<Item = &'static Offer> {
    METHODS.iter().filter(move |(algorithm, _)| switches.allow(*algorithm)).map(|(_, offer)| offer)
}

/// The plan for a problem, unless the monitor says stop.
pub(super) fn plan(problem: &Problem, monitor: &Monitor) -> Option<Box<dyn Plan>> {
    let whole = |offer: &Offer| if let Offer::Whole(plan) = offer { plan(problem) } else { None };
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
pub(super) fn part<'a>(
    component: &'a Component,
    presses: &mut Bits,
    layout: Size,
    switches: Switches,
) -> Part<'a> {
    let prover =
        |offer: &Offer| if let Offer::Prover(prover) = offer { prover(component, layout) } else { None };
    let improvers = move |offer: &Offer, start: &Bits| match offer {
        Offer::Improvers(improvers) => improvers(component, start),
        _ => Vec::new(),
    };
    Part {
        provers: offers(switches).filter_map(prover).collect(),
        improvers: Box::new(move |best| {
            offers(switches).flat_map(|offer| improvers(offer, &best.solution)).collect()
        }),
        ..component.take_from(presses)
    }
}

/// The plan for any basis.
pub(super) struct Components {
    components: Vec<Component>,
    layout: Size,
    costs: Costs,
    switches: Switches,
    /// Unless some of the basis had to be left out, for memory's or time's sake.
    pub is_whole: bool,
}

impl Components {
    /// With these quiet patterns for the problem's null space.
    pub fn new(problem: &Problem, basis: Vec<Bits>, monitor: &Monitor) -> Option<Self> {
        let components =
            null_space::split(basis, monitor)?.into_iter().map(|component| component.costing(problem.costs));
        Some(Self { components: components.collect(), is_whole: true, ..Self::unknown(problem) })
    }

    /// What is left when there was no time for a basis.
    pub fn unknown(&Problem { checks, costs, switches }: &Problem) -> Self {
        Self {
            components: Vec::new(),
            layout: checks.layout(),
            costs: costs.clone(),
            switches,
            is_whole: false,
        }
    }
}

impl Plan for Components {
    fn searches(&self, mut coset: Coset) -> Vec<Search<'_>> {
        let take = |component| part(component, &mut coset.presses, self.layout, self.switches);
        let parts = self.components.iter().map(take).collect();
        vec![Search::new(coset, parts, &self.costs, self.is_whole)]
    }
}
