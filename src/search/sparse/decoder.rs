//! Decoding by branch and cut, a little at a time.
//!
//! The [ascent](super::ascent) is cooled until its bound stands still. [Elimination](super::ordered) then gives
//! a solution, and sums of checks to add, after which the ascent is warmed and cooled again. When cuts no longer
//! help, [branching](super::branching) rules out one weight after another. It takes turns with a search of
//! [neighbourhoods](super::neighbourhood) for a lighter solution.

use super::Sparse;
use super::ascent::{Node, Relaxation};
use super::branching::Explorer;
use super::neighbourhood::Neighbourhood;
use super::ordered::Elimination;
use crate::gf2::Bits;
use crate::search::Monitor;
use crate::search::algorithm::Algorithm;
use crate::search::engine::part::{Effort, Improver, Improvers, Incumbent};
use crate::search::null_space::Component;
use crate::search::problem::Setting;
use crate::search::tuning::decoder::{
    BRANCHING_SHARE, COLD, COOLING, GAIN_PER_DOUBLING, HOT, LEAST_GAIN, MOST_BRANCHING_WIRES, ROOT_SHARE,
    SHARE, SWEEPS_PER_STEP, WARM,
};

pub(in crate::search) fn improvers<'a>(
    component: &'a Component,
    setting: Setting<'a>,
    start: &Bits,
) -> Improvers<'a> {
    let improver = |sparse| improver(sparse, start, component.is_even(), component.has_high_rate());
    let sparse = component.sparse_wires(setting).and_then(|_| component.sparse(setting));
    sparse.filter(|sparse| !sparse.is_dense()).map(improver).into_iter().collect()
}

/// Checks of low rate bound only a board that few presses made, which needs no cuts or branches.
pub(super) fn improver<'a>(
    sparse: &'a Sparse,
    start: &Bits,
    same_parity: bool,
    has_high_rate: bool,
) -> Box<dyn Improver + 'a> {
    let root = Root::new(sparse, start, same_parity, has_high_rate);
    Box::new(Decoder {
        root,
        branching: None,
        neighbourhood: Neighbourhood::new(),
        lead: 0,
        balance: 0,
        bound_by: Algorithm::DualAscent,
    })
}

/// The whole coset's relaxation, and what it has shown so far. Its steps depend on the coset alone.
pub(super) struct Root<'a> {
    pub relaxation: Relaxation<'a>,
    pub node: Node,
    pub bound: usize,
    /// The lightest solution found, with its weight.
    pub found: Option<(usize, Bits)>,
    softness: f32,
    has_high_rate: bool,
    /// The highest exact bound so far, and at each round of cuts.
    highest: i64,
    bounds_at_cuts: Vec<i64>,
    pub is_finished: bool,
}

impl<'a> Root<'a> {
    pub fn new(sparse: &'a Sparse, start: &Bits, same_parity: bool, has_high_rate: bool) -> Self {
        let (relaxation, node) = Relaxation::new(sparse, &sparse.gathered(start), same_parity);
        Self {
            relaxation,
            node,
            bound: 0,
            found: None,
            softness: HOT,
            has_high_rate,
            highest: 0,
            bounds_at_cuts: Vec::new(),
            is_finished: false,
        }
    }

    fn offer(&mut self, presses: Bits) {
        let weight = self.relaxation.sparse.weight(&presses);
        if self.found.as_ref().is_none_or(|found| weight < found.0) {
            self.found = Some((weight, presses));
        }
    }

    /// Cools a little, and returns the effort that that took.
    pub fn step(&mut self, monitor: &Monitor) -> Effort {
        for _ in (0..SWEEPS_PER_STEP).take_while(|_| monitor.proceed()) {
            self.relaxation.sweep(&mut self.node, self.softness);
        }
        let (exact, likeliest) = (self.relaxation.exact_bound(&self.node), self.node.likeliest());
        self.highest = self.highest.max(exact.unwrap_or(0));
        self.bound = self.relaxation.rounded(Some(self.highest));
        if self.relaxation.wrong_checks(&likeliest).is_zero() {
            self.offer(likeliest);
        }
        let mut effort = (SWEEPS_PER_STEP + 1) * self.relaxation.sweep_effort();
        if self.found.as_ref().is_some_and(|found| found.0 <= self.bound) {
            self.is_finished = true;
        } else if self.softness > COLD {
            self.softness *= COOLING;
        } else if self.has_high_rate {
            effort += self.cut(monitor);
        } else {
            self.is_finished = true;
        }
        effort
    }

    /// In presses, how far the bound has risen from an exact one.
    fn gain(&self, before: i64) -> f32 {
        self.relaxation.shortfall(before, 1) - self.relaxation.shortfall(self.highest, 1)
    }

    fn cut(&mut self, monitor: &Monitor) -> Effort {
        let mut elimination = Elimination::new(&self.relaxation, &self.node);
        let mut cuts = elimination.cuts(self.softness, monitor);
        let (solution, effort) = (elimination.solution(monitor), elimination.effort());
        solution.into_iter().for_each(|presses| self.offer(presses));

        let (own_wires, wires) = (self.relaxation.sparse.wires(), self.relaxation.columns.entries().len());
        let mut room = own_wires / 2;
        cuts.retain(|(cut, _)| room.checked_sub(cut.len()).map(|left| room = left).is_some());
        let has_stalled = self.bounds_at_cuts.last().is_some_and(|&before| self.gain(before) < LEAST_GAIN);
        self.bounds_at_cuts.push(self.highest);
        self.is_finished = cuts.is_empty() || has_stalled;
        // Cuts slow every node of the branching, so they stay only if they have paid for their wires.
        let have_paid = self.gain(self.bounds_at_cuts[0]) * own_wires as f32
            >= GAIN_PER_DOUBLING * (wires - own_wires) as f32;
        let least = if self.is_finished && !have_paid { f32::INFINITY } else { self.softness / 4.0 };
        self.relaxation.tighten(&mut self.node, if self.is_finished { Vec::new() } else { cuts }, least);
        self.softness = WARM;
        effort
    }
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
