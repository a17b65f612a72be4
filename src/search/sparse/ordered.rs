//! Elimination in order of doubt: ordered statistics decoding, after Fossorier and Lin.
//!
//! The likeliest presses leave some checks wrong. Mending those with the presses that are most in doubt gives
//! a light solution. The same elimination gives sums of checks that hold few doubtful presses, and one of
//! those that is wrong cuts off the relaxation's optimum, as Zhang and Siegel showed.

use super::ascent::{Node, Relaxation};
use crate::gf2::{Bits, Tanner, Vertices};
use crate::search::effort::Effort;
use crate::search::engine::Monitor;
use crate::search::tuning::ordered::{
    EFFORT_PER_ADDITION, LEAST_VIOLATION, MOST_ADDITIONS, MOST_CUT_PRESSES,
};

/// Additions between polls: about a millisecond.
const POLL_ADDITIONS: u64 = 1 << 15;

/// A press, the other presses of the sum of checks that decides it, and whether that sum is wrong.
type Pivot = (usize, Vertices, bool);

pub(super) struct Elimination<'a> {
    node: &'a Node,
    graph: Tanner,
    /// The presses not yet tried as pivots, the most doubtful last.
    waiting: Vec<usize>,
    pivots: Vec<Pivot>,
    /// Of the rows that are left, those that are wrong, and how many.
    wrong: Bits,
    unmended: usize,
    additions: u64,
}

impl<'a> Elimination<'a> {
    pub fn new(relaxation: &Relaxation, node: &'a Node) -> Self {
        let sparse = relaxation.sparse;
        let mut waiting: Vec<usize> = (0..sparse.presses()).collect();
        waiting.sort_by(|&a, &b| node.beliefs[b].abs().total_cmp(&node.beliefs[a].abs()));
        let wrong = relaxation.wrong_checks(&node.likeliest()).slice(0..sparse.checks());
        let (graph, additions) = (Tanner::new(&sparse.rows, sparse.presses()), 2 * sparse.wires() as u64);
        Self { node, graph, waiting, pivots: Vec::new(), unmended: wrong.weight(), wrong, additions }
    }

    pub fn effort(&self) -> Effort {
        EFFORT_PER_ADDITION * self.additions
    }

    /// Takes pivots while they are wanted, unless the rows fill up or the monitor says stop.
    fn eliminate(&mut self, is_wanted: impl Fn(&Self, usize) -> bool, monitor: &Monitor) -> Option<()> {
        let first_row = self.node.beliefs.len();
        while let Some(&press) = self.waiting.last().filter(|&&press| is_wanted(self, press)) {
            self.waiting.pop();
            let shortest =
                self.graph.neighbours(press as u32).into_iter().min_by_key(|&row| self.graph.degree(row));
            let Some(row) = shortest else { continue };
            let (rows, presses) = self.graph.pivot(row, press as u32);
            let is_wrong = self.wrong.get(row as usize - first_row);
            for check in rows.iter().chain([&row]).map(|&row| row as usize - first_row).filter(|_| is_wrong) {
                self.wrong.flip(check);
                self.unmended = if self.wrong.get(check) { self.unmended + 1 } else { self.unmended - 1 };
            }
            let before = self.additions;
            self.additions += (rows.len() as u64 + 1) * (presses.len() as u64 + 1);
            self.pivots.push((press, presses, is_wrong));
            if self.additions > MOST_ADDITIONS
                || (before ^ self.additions) >= POLL_ADDITIONS && !monitor.proceed()
            {
                return None;
            }
        }
        Some(())
    }

    /// Sums of checks that the optimum at this softness breaks, the shortest first, each with its parity.
    pub fn cuts(&mut self, softness: f32, monitor: &Monitor) -> Vec<(Vec<usize>, bool)> {
        // How far the optimum is from making a press as believed.
        let (node, presses) = (self.node, self.node.beliefs.len());
        let doubt = |press: usize| (0.5 - 0.5 * node.beliefs[press].abs() / softness).max(0.0);
        if presses > MOST_CUT_PRESSES || self.eliminate(|_, press| doubt(press) > 0.0, monitor).is_none() {
            return Vec::new();
        }
        // Clear each pivot's row of the later pivots.
        let mut reduced: Vec<Option<(Bits, bool)>> = vec![None; presses];
        for (press, others, is_wrong) in self.pivots.iter().rev() {
            let others = others.iter().map(|&other| other as usize);
            let mut sum = (Bits::from_ones(presses, others.clone().chain([*press])), *is_wrong);
            for (row, is_wrong) in others.filter_map(|other| reduced[other].as_ref()) {
                sum.0 ^= row;
                sum.1 ^= is_wrong;
            }
            reduced[*press] = Some(sum);
        }
        let with_pivots = reduced.into_iter().flatten().filter(|sum| sum.1).map(|sum| sum.0.ones().collect());
        let row = |check: usize| {
            self.graph.neighbours((presses + check) as u32).into_iter().map(|press| press as usize).collect()
        };
        let mut cuts: Vec<Vec<usize>> = self.wrong.ones().map(row).chain(with_pivots).collect();
        cuts.retain(|cut| cut.iter().map(|&press| doubt(press)).sum::<f32>() < 1.0 - LEAST_VIOLATION);
        cuts.sort_by_key(Vec::len);
        let with_parity = |cut: Vec<usize>| {
            let odd = cut.iter().fold(true, |odd, &press| odd ^ (node.beliefs[press] < 0.0));
            (cut, odd)
        };
        cuts.into_iter().map(with_parity).collect()
    }

    /// The likeliest presses, mended.
    pub fn solution(&mut self, monitor: &Monitor) -> Option<Bits> {
        self.eliminate(|this, _| this.unmended > 0, monitor)?;
        let mut presses = Bits::zeros(self.node.beliefs.len());
        for (press, others, is_wrong) in self.pivots.iter().rev() {
            presses.flip_if(
                *press,
                others.iter().fold(*is_wrong, |flip, &other| flip ^ presses.get(other as usize)),
            );
        }
        presses ^= &self.node.likeliest();
        Some(presses)
    }
}
