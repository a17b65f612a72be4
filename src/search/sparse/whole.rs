//! Takes a whole problem by its checks, with no basis of the null space.

use super::{Root, Sparse, Tree, decoder};
use crate::gf2::Bits;
use crate::limits;
use crate::search::algorithm::Algorithm;
use crate::search::effort::Effort;
use crate::search::engine::{Embedding, Incumbent, Monitor, Part, Plan, Search};
use crate::search::problem::{Coset, Problem};
use crate::search::tuning::elimination::WIDEST_FRONT;
use crate::search::tuning::sparse::{
    BASIS_BITS_PER_WIRE, MOST_PRESSES_PER_PATTERN, MOST_WIRES, NARROW_EFFORT, NARROW_EFFORT_PER_WIRE,
};

/// For a problem whose basis would be far larger than its checks, if they are narrow or the basis cannot be held.
pub(in crate::search) fn plan(
    &Problem { checks, costs, .. }: &Problem,
    monitor: &Monitor,
) -> Option<Box<dyn Plan>> {
    let (layout, nullity, presses) = (checks.layout(), checks.nullity(), checks.layout().area());
    let is_low_rate = nullity.saturating_mul(MOST_PRESSES_PER_PATTERN) < presses;
    let is_large_grid = is_low_rate && layout.rows().min(layout.columns()) > WIDEST_FRONT;
    // A hub makes the longest column say little of the others.
    if nullity < BASIS_BITS_PER_WIRE * checks.longest_column().min(4)
        || presses > MOST_WIRES / 2
        || is_large_grid
    {
        return None;
    }
    let narrow = |sparse: &Sparse| {
        let most_effort = NARROW_EFFORT + NARROW_EFFORT_PER_WIRE * sparse.wires() as Effort;
        Tree::new(sparse, monitor).filter(|tree| tree.effort() <= most_effort)
    };
    let sparse = Sparse::whole(checks, costs)?;
    if let tree @ Some(_) = narrow(&sparse) {
        return Some(Box::new(Whole { sparse, tree, support: Bits::filled(presses) }));
    } else if nullity <= limits::QUIET_BITS / presses || is_low_rate {
        return None;
    }
    let mut whole = Whole { sparse, tree: None, support: Bits::filled(presses) };
    // A press that is in no quiet pattern has no choice, and without those the rest may be narrow after all.
    if nullity.saturating_mul(4) < presses {
        let mut fixed = whole.support.clone();
        for first in (0..nullity).step_by(64).take_while(|_| monitor.proceed()) {
            checks
                .null_basis(first..nullity.min(first + 64))
                .iter()
                .for_each(|pattern| fixed.remove(pattern));
        }
        whole.support.remove(&fixed);
        whole.sparse = whole.sparse.restricted(&whole.sparse.gathered(&whole.support)).without_repeats();
        whole.tree = narrow(&whole.sparse);
    }
    (!monitor.stopped()).then(|| Box::new(whole) as _)
}

struct Whole {
    sparse: Sparse,
    tree: Option<Tree>,
    /// The presses that may change.
    support: Bits,
}

impl Plan for Whole {
    fn searches<'a>(&'a self, problem: &Problem<'a>, mut coset: Coset) -> Vec<Search<'a>> {
        let (Self { sparse, tree, support }, mut share) = (self, coset.presses.clone());
        share &= support;
        coset.presses ^= &share;
        let (weight, decodes) = (problem.costs.weight(&share), problem.switches.allow(Algorithm::DualAscent));
        let odd = sparse.odd_checks(&sparse.gathered(&share));
        let project = move |presses: &Bits| {
            let own = sparse.gathered(presses);
            (sparse.odd_checks(&own) == odd && sparse.placed(&own) == *presses).then(|| presses.clone())
        };
        let lift = Box::new(|solution: &Bits, presses: &mut Bits| *presses ^= solution);
        let part = Part {
            best: Incumbent::new(share, weight, false),
            improvers: Box::new(move |best| {
                decodes
                    .then(|| decoder::improver(Root::new(sparse, &best.solution, false, true)))
                    .into_iter()
                    .collect()
            }),
            provers: tree.iter().map(|tree| Box::new((tree, sparse)) as _).collect(),
            embedding: Embedding { lift, project: Some(Box::new(project)), name: Vec::new() },
        };
        vec![Search::new(coset, vec![part], problem.costs, true)]
    }
}
