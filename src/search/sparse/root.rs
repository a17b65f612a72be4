//! The root of branch and cut: the whole coset's relaxation. Its steps depend on the coset alone.
//!
//! The [ascent](super::ascent) is cooled until its bound stands still. [Elimination](super::ordered) then gives
//! a solution, and sums of checks to add, after which the ascent is warmed and cooled again.

use super::Sparse;
use super::ascent::{Node, Relaxation};
use super::ordered::Elimination;
use crate::gf2::Bits;
use crate::search::effort::Effort;
use crate::search::engine::Monitor;
use crate::search::tuning::decoder::{
    COLD, COOLING, GAIN_PER_DOUBLING, HOT, LEAST_GAIN, SWEEPS_PER_STEP, WARM,
};

pub(in crate::search) struct Root<'a> {
    pub(super) relaxation: Relaxation<'a>,
    pub(super) node: Node,
    pub bound: usize,
    /// The lightest solution found, with its weight.
    pub found: Option<(usize, Bits)>,
    softness: f32,
    /// Checks of low rate bound only a board that few presses made, which needs no cuts or branches.
    pub has_high_rate: bool,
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
