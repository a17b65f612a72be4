//! Decoding by branch and cut, a little at a time.
//!
//! The [root](super::root) goes first. When cuts no longer help there, [branching](super::branching) rules out one
//! weight after another. It takes turns with a search of [neighbourhoods](super::neighbourhood) for a lighter solution.

use super::ascent::Relaxation;
use super::branching::Explorer;
use super::neighbourhood::Neighbourhood;
use super::root::Root;
use crate::search::algorithm::Algorithm;
use crate::search::effort::Effort;
use crate::search::engine::{Improver, Incumbent, Monitor};
use crate::search::tuning::decoder::{
    BRANCHING_SHARE, MOST_BRANCHING_WIRES, ROOT_SHARE, SHARE, SWEEPS_PER_STEP,
};

pub(in crate::search) fn improver(root: Root<'_>) -> Box<dyn Improver + '_> {
    Box::new(Decoder {
        root,
        branching: None,
        neighbourhood: Neighbourhood::new(),
        lead: 0,
        balance: 0,
        bound_by: Algorithm::DualAscent,
    })
}

struct Decoder<'a> {
    root: Root<'a>,
    /// The search for a solution under some limit.
    branching: Option<(Explorer, usize)>,
    neighbourhood: Neighbourhood,
    /// How far the neighbourhoods are ahead of their share of the effort.
    lead: i64,
    /// Effort in hand. An elimination's is known only afterwards, so this may be a debt.
    balance: i64,
    bound_by: Algorithm,
}

impl Decoder<'_> {
    /// How many times a round's effort it gets. Branching cannot close a very wide gap.
    fn share(&self, best: &Incumbent) -> Effort {
        match self.root {
            Root { has_high_rate: false, .. } => 1,
            Root { is_finished: false, .. } => ROOT_SHARE,
            Root { bound, .. } if bound.saturating_mul(3) < best.weight => 1,
            _ => SHARE,
        }
    }

    /// Works on the root, and after it on neighbourhoods and branches in turn. Returns the effort.
    fn step(&mut self, best: &Incumbent, weight: usize, monitor: &Monitor) -> Effort {
        if !self.root.is_finished {
            self.root.step(monitor)
        } else if self.lead > 0 && self.root.relaxation.sparse.wires() <= MOST_BRANCHING_WIRES {
            let effort = self.branch(weight);
            self.lead -= effort as i64;
            effort
        } else {
            let Root { relaxation: Relaxation { sparse, .. }, node, found, .. } = &mut self.root;
            let lighter = found.take().filter(|found| found.0 <= best.weight);
            let mut presses = lighter.map_or_else(|| sparse.gathered(&best.solution), |found| found.1);
            let effort = self.neighbourhood.search(sparse, &node.beliefs, &mut presses, monitor);
            *found = Some((sparse.weight(&presses), presses));
            self.lead += (BRANCHING_SHARE * effort) as i64;
            effort
        }
    }

    /// Visits a node, and returns the effort that that took.
    fn branch(&mut self, weight: usize) -> Effort {
        let Root { relaxation, node, bound, found, .. } = &mut self.root;
        let (explorer, limit) = self
            .branching
            .get_or_insert_with(|| (Explorer::new(node.clone()), relaxation.next_limit(*bound)));
        let limit = weight.min(*limit);
        let effort =
            explorer.step(relaxation, limit, &mut |weight, presses| *found = Some((weight, presses)));
        if explorer.is_finished() {
            let proven = found.as_ref().map_or(limit, |found| found.0.min(limit));
            (*bound, self.bound_by, self.branching) =
                (relaxation.at_least(proven), Algorithm::BranchAndCut, None);
        }
        effort
    }
}

impl Improver for Decoder<'_> {
    fn algorithm(&self) -> Algorithm {
        self.bound_by
    }

    fn advance(&mut self, best: &Incumbent, effort: Effort, monitor: &Monitor) {
        self.balance += (self.share(best) * effort) as i64;
        loop {
            let weight = self.root.found.as_ref().map_or(best.weight, |found| found.0.min(best.weight));
            let is_affordable =
                self.balance >= (SWEEPS_PER_STEP * self.root.relaxation.sweep_effort()) as i64;
            if self.root.bound >= weight
                || self.root.is_finished && !self.root.has_high_rate
                || !is_affordable
                || !monitor.proceed()
            {
                return;
            }
            self.balance -= self.step(best, weight, monitor) as i64;
        }
    }

    fn report(&self, best: &mut Incumbent) {
        if let Some((weight, presses)) = &self.root.found {
            best.offer(*weight, |_| self.root.relaxation.sparse.placed(presses));
        }
        best.raise(self.root.bound);
    }
}
