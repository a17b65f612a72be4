//! A lower bound by dual ascent, which approaches that of Feldman's linear program with no solver.
//!
//! Share each press's cost among its checks, in any way. Let each check then choose, by itself, the cheapest
//! set of its presses that has the right parity. A solution is one such choice for every check, so the sum
//! is a lower bound. To raise it, take one press at a time, and move its shares until all its checks are
//! equally keen to make it. A hard minimum would soon stall, so it is softened, less and less.
//!
//! The shares are found in floating point, but any shares give a true bound. That is added up in integers.

use super::Sparse;
use crate::gf2::{Bits, Lists};
use crate::search::effort::Effort;
use crate::search::tuning::ascent::{OVER_RELAXATION, SWEEP_EFFORT_PER_WIRE};

/// The share of a press that branching has decided, and what an odd sum of no presses costs.
const CERTAIN: f32 = 1e30;
/// Shares are rounded to this many parts of a unit of cost.
const PARTS: i64 = 1 << 14;

/// One coset's checks, and any sums of them that have been added.
pub(super) struct Relaxation<'a> {
    pub sparse: &'a Sparse,
    pub columns: Lists,
    /// The checks that must have an odd number of presses.
    pub odd: Bits,
    /// The weight of some solution, if all have its parity.
    parity: Option<usize>,
    /// Shares and softness are in units of the mean cost.
    mean_cost: f32,
    costs: Vec<f32>,
    /// No check may ask more of a press, so that one that forces it keeps the shares finite.
    most_asked: f32,
}

/// The solutions that agree with some decisions, and the shares that bound them.
#[derive(Clone)]
pub(super) struct Node {
    shares: Vec<f32>,
    /// What making each press would cost each of its checks. It is negative where they would gain.
    pub beliefs: Vec<f32>,
}

impl Node {
    fn is_decided(&self, press: usize) -> bool {
        self.beliefs[press].abs() == CERTAIN
    }

    pub fn open_presses(&self) -> impl Iterator<Item = usize> {
        (0..self.beliefs.len()).filter(|&press| !self.is_decided(press))
    }

    /// The presses that are believed to be made.
    pub fn likeliest(&self) -> Bits {
        self.beliefs.iter().map(|&belief| belief < 0.0).collect()
    }
}

/// From what an odd sum costs over an even one in each of two sets of presses, the same for both together.
/// The minimum is rounded off by a parabola of this width, which unlike a logarithm is the same on every machine.
#[inline(always)]
fn combined(a: f32, b: f32, softness: f32) -> f32 {
    let (least, gap, total) = (smaller(a.abs(), b.abs()), (a.abs() - b.abs()).abs(), a.abs() + b.abs());
    let (near, far) = (softness - smaller(gap, softness), softness - smaller(total, softness));
    let size = least + (far * far - near * near) * (0.25 / softness);
    f32::from_bits(size.to_bits() ^ (a.to_bits() ^ b.to_bits()) & 1 << 31)
}

/// One instruction, where `f32::min` needs several.
#[inline(always)]
fn smaller(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

impl<'a> Relaxation<'a> {
    /// For the coset of these presses, with each cost shared evenly.
    pub fn new(sparse: &'a Sparse, start: &Bits, same_parity: bool) -> (Self, Node) {
        let total: u64 = sparse.costs.iter().map(|&cost| u64::from(cost)).sum();
        let mean_cost = (total as f32 / sparse.presses().max(1) as f32).max(1.0);
        let beliefs: Vec<f32> = (0..sparse.presses())
            .map(|press| sparse.costs[press] as f32 / mean_cost / sparse.columns.span(press).len() as f32)
            .collect();
        let shares = (0..sparse.presses()).flat_map(|press| sparse.columns.span(press).map(move |_| press));
        let relaxation = Self {
            sparse,
            columns: sparse.columns.clone(),
            odd: sparse.odd_checks(start),
            parity: same_parity.then(|| sparse.weight(start)),
            mean_cost,
            costs: sparse.costs.iter().map(|&cost| cost as f32 / mean_cost).collect(),
            most_asked: 8.0 * sparse.costs.iter().max().map_or(1.0, |&most| most.max(1) as f32) / mean_cost,
        };
        (relaxation, Node { shares: shares.map(|press| beliefs[press]).collect(), beliefs })
    }

    pub fn sweep_effort(&self) -> Effort {
        SWEEP_EFFORT_PER_WIRE * self.columns.entries().len() as Effort + 100
    }

    /// Evens out the shares of each open press in turn.
    pub fn sweep(&self, Node { shares, beliefs }: &mut Node, softness: f32) {
        let checks = self.columns.entries();
        // For each wire, its check's later presses combined, and with them the parity that it must have.
        let mut sums: Vec<f32> = self.odd.iter().map(|odd| if odd { -CERTAIN } else { CERTAIN }).collect();
        let mut asked = vec![0.0; shares.len()];
        for ((&check, &share), asked) in checks.iter().zip(&*shares).zip(&mut asked).rev() {
            let sum = &mut sums[check as usize];
            *asked = std::mem::replace(sum, combined(*sum, share, softness));
        }
        sums.fill(CERTAIN);
        for (press, belief) in beliefs.iter_mut().enumerate() {
            let wires = self.columns.span(press);
            let (checks, shares, asked) =
                (&checks[wires.clone()], &mut shares[wires.clone()], &mut asked[wires]);
            if belief.abs() != CERTAIN {
                let mut total = self.costs[press];
                for (&check, asked) in checks.iter().zip(&mut *asked) {
                    let others = combined(sums[check as usize], *asked, softness);
                    *asked = -smaller(-smaller(others, self.most_asked), self.most_asked);
                    total += *asked;
                }
                *belief = total / checks.len() as f32;
                for (share, asked) in shares.iter_mut().zip(asked) {
                    *share += OVER_RELAXATION * (*belief - *asked - *share);
                }
            }
            for (&check, &share) in checks.iter().zip(&*shares) {
                sums[check as usize] = combined(sums[check as usize], share, softness);
            }
        }
    }

    /// No solution of the node is lighter than this, in parts of a unit. `None` if it has none.
    pub fn exact_bound(&self, node: &Node) -> Option<i64> {
        // Each check makes the presses that pay it, and then the cheapest change that mends its parity.
        let (mut total, mut mending) = (0i64, vec![i64::MAX; self.odd.len()]);
        let mut is_wrong: Vec<bool> = self.odd.iter().collect();
        let (scale, most) = (self.mean_cost * PARTS as f32, (1 << 60) / node.shares.len().max(1) as i64);
        for (press, &cost) in self.sparse.costs.iter().enumerate() {
            let (wires, mut unshared) = (self.columns.span(press), i64::from(cost) * PARTS);
            if node.is_decided(press) {
                if node.beliefs[press] < 0.0 {
                    total += unshared;
                    self.columns.get(press).for_each(|check| is_wrong[check] ^= true);
                }
                continue;
            }
            for (wire, check) in wires.clone().zip(self.columns.get(press)) {
                // The last takes what is left, so that the shares add up exactly.
                let share = if wire + 1 == wires.end {
                    unshared
                } else {
                    ((node.shares[wire] * scale) as i64).clamp(-most, most)
                };
                unshared -= share;
                total += share.min(0);
                is_wrong[check] ^= share < 0;
                mending[check] = mending[check].min(share.abs());
            }
        }
        let mut wrong = mending.into_iter().zip(is_wrong).filter(|&(_, is_wrong)| is_wrong);
        wrong.try_fold(total, |total, (mending, _)| (mending < i64::MAX).then(|| total + mending))
    }

    /// The same as a weight.
    pub fn rounded(&self, exact_bound: Option<i64>) -> usize {
        let whole = |parts: i64| (parts.clamp(0, PARTS << 31) as u64).div_ceil(PARTS as u64) as usize;
        exact_bound.map_or(usize::MAX, |parts| self.at_least(whole(parts)))
    }

    /// The first weight from this one that a solution could have.
    pub fn at_least(&self, bound: usize) -> usize {
        bound + self.parity.map_or(0, |weight| (weight ^ bound) % 2)
    }

    /// The limit of the search that follows a proof of this bound. Steps of half the mean cost keep the searches
    /// few, and every process takes the same ones.
    pub fn next_limit(&self, bound: usize) -> usize {
        (self.at_least(bound) + 1).next_multiple_of((self.mean_cost as usize).div_ceil(2))
    }

    /// In units of the mean cost, how far an exact bound must rise to show that no weight is under `limit`.
    pub fn shortfall(&self, exact_bound: i64, limit: usize) -> f32 {
        let heaviest = limit as i64 - 1 - self.parity.map_or(0, |weight| (weight ^ limit ^ 1) as i64 % 2);
        (heaviest * PARTS - exact_bound) as f32 / PARTS as f32 / self.mean_cost
    }

    /// The checks that these presses leave with the wrong parity.
    pub fn wrong_checks(&self, presses: &Bits) -> Bits {
        let mut wrong = self.odd.clone();
        presses.ones().flat_map(|press| self.columns.get(press)).for_each(|check| wrong.flip(check));
        wrong
    }

    pub fn decide(&self, node: &mut Node, press: usize, is_made: bool) {
        node.beliefs[press] = if is_made { -CERTAIN } else { CERTAIN };
        node.shares[self.columns.span(press)].fill(node.beliefs[press]);
    }

    /// Drops the added checks that ask less than `least` of some press, and adds these, each with its parity.
    /// Every solution meets them already, but the relaxation need not.
    pub fn tighten(&mut self, node: &mut Node, sums: Vec<(Vec<usize>, bool)>, least: f32) {
        let mut rows: Vec<Vec<(usize, f32)>> = vec![Vec::new(); self.odd.len()];
        for press in 0..self.columns.len() {
            let wires = self.columns.get(press).zip(&node.shares[self.columns.span(press)]);
            wires.for_each(|(check, &share)| rows[check].push((press, share)));
        }
        // A check that binds has the wrong parity at its own cheapest presses, and pays to mend it.
        let binds = |row: &[(usize, f32)], odd: bool| {
            row.iter().fold(odd, |wrong, &(_, share)| wrong ^ (share < 0.0))
                && row.iter().all(|&(_, share)| share.abs() > least)
        };
        let old = rows.into_iter().zip(self.odd.iter()).enumerate();
        let kept = old
            .filter(|(check, (row, odd))| *check < self.sparse.checks() || binds(row, *odd))
            .map(|(_, row)| row);
        let added = sums
            .into_iter()
            .map(|(presses, odd)| (presses.into_iter().map(|press| (press, 0.0)).collect(), odd));
        let (rows, odd): (Vec<_>, Vec<bool>) = kept.chain(added).unzip();
        self.odd = odd.into_iter().collect();
        self.columns =
            Lists::inverting(self.columns.len(), rows.len(), |check| rows[check].iter().map(|wire| wire.0));
        // Rows and columns are both in order, so each row's shares are met in turn.
        let mut rows: Vec<_> = rows.into_iter().map(Vec::into_iter).collect();
        node.shares =
            self.columns.entries().iter().filter_map(|&check| Some(rows[check as usize].next()?.1)).collect();
    }
}
