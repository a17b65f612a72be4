//! Orders the rows round the ring so that few choices of them pass.
//!
//! The search's nodes are the choices of an arc of rows that have a large norm. Over all choices, the squared
//! length of the column sums has a variance that is the sum of the rows' squared overlaps, and a skew that is
//! the sum of the overlaps' products round each triangle of rows. Both fatten the tail, so rows are swapped to
//! lower a mix of the two, over the arcs of the length that has the most nodes. At first a swap may raise it
//! by a little, which falls to nothing: Dueck and Scheuer's threshold accepting. It is all in integers, since
//! every process must find the same ring.

use std::array;

use super::MAX_HEIGHT;
use crate::search::switching::grid::Grid;
use crate::search::tuning::branch::{FIRST_THRESHOLD, PAIR_COST, WIDEST_PERCENT};
use crate::simd::{Isa, vectorized};

/// A number for each row, and for [`NO_ROW`].
type ByRow = [i32; MAX_HEIGHT + 1];
/// The row in an empty slot, which overlaps none.
const NO_ROW: usize = MAX_HEIGHT;
/// An overlap is in eighths of its standard deviation. It is capped so that no sum overflows.
const UNIT: i64 = 8;
const MOST_OVERLAP: i64 = 8 * UNIT;

pub(super) fn spread(grid: &Grid, groups: &mut [Vec<usize>], sweeps: i64) {
    vectorized!(Isa::best(), {
        let slots: Vec<Slot> = (0..groups.len())
            .flat_map(|group| (0..groups[group].len()).map(move |place| (group, place)))
            .collect();
        let mut ring = Arrangement::new(grid, groups);
        for &(group, place) in &slots {
            ring.replace((group, place), groups[group][place]);
        }
        for sweep in (0..sweeps).rev() {
            let threshold = FIRST_THRESHOLD * (sweep - 1).max(0) / sweeps;
            for (index, &here) in slots.iter().enumerate() {
                for &there in slots[..index].iter().filter(|there| there.0 != here.0) {
                    if ring.rise(here.0, there.0, ring.at(here), ring.at(there)) < threshold {
                        let (a, b) = (ring.replace(here, NO_ROW), ring.replace(there, NO_ROW));
                        ring.replace(here, b);
                        ring.replace(there, a);
                    }
                }
            }
        }
        groups.swap_with_slice(&mut ring.groups);
    });
}

/// A group, and a place in it.
type Slot = (usize, usize);

/// The rows as they stand. An arc is known by its first group.
struct Arrangement {
    overlaps: Vec<ByRow>,
    groups: Vec<Vec<usize>>,
    /// The groups in an arc.
    span: usize,
    /// For each arc, the cost of the pairs and triangles that each row makes with its members.
    costs: Vec<ByRow>,
    /// Room for running totals over the groups.
    totals: Vec<ByRow>,
}

impl Arrangement {
    #[inline(always)]
    fn new(grid: &Grid, groups: &[Vec<usize>]) -> Self {
        let (rows, width) = (grid.rows(), grid.width() as i64);
        let mut overlaps = vec![[0; MAX_HEIGHT + 1]; MAX_HEIGHT + 1];
        for (a, b) in (0..rows.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
            let overlap = UNIT * (width - 2 * rows[a].distance(&rows[b]) as i64) / width.isqrt();
            overlaps[a][b] = overlap.clamp(-MOST_OVERLAP, MOST_OVERLAP) as i32;
            overlaps[b][a] = overlaps[a][b];
        }
        let zeros = |count| vec![[0; MAX_HEIGHT + 1]; count];
        Self {
            overlaps,
            groups: groups.iter().map(|group| vec![NO_ROW; group.len()]).collect(),
            span: groups.len() * WIDEST_PERCENT / 100,
            costs: zeros(groups.len()),
            totals: zeros(groups.len() + 1),
        }
    }

    #[inline(always)]
    fn at(&self, (group, place): Slot) -> usize {
        self.groups[group][place]
    }

    #[inline(always)]
    fn holds(&self, arc: usize, group: usize) -> bool {
        (if group < arc { group + self.groups.len() } else { group }) < arc + self.span
    }

    /// An arc's sum, from running totals.
    #[inline(always)]
    fn over(&self, arc: usize, total: impl Fn(usize) -> i32) -> i32 {
        match (arc + self.span).checked_sub(self.groups.len()) {
            Some(end) => total(self.groups.len()) - total(arc) + total(end),
            None => total(arc + self.span) - total(arc),
        }
    }

    /// What swapping two rows would add to the cost.
    #[inline(always)]
    fn rise(&self, here: usize, there: usize, a: usize, b: usize) -> i64 {
        let (of_a, of_b, mut totals) = (&self.overlaps[a], &self.overlaps[b], [0; MAX_HEIGHT + 1]);
        for (index, group) in self.groups.iter().enumerate() {
            totals[index + 1] = totals[index] + group.iter().map(|&row| of_a[row] * of_b[row]).sum::<i32>();
        }
        let mut rise = 0;
        for (arc, costs) in self.costs.iter().enumerate() {
            let side = i32::from(self.holds(arc, here)) - i32::from(self.holds(arc, there));
            // The row that comes in never meets the one that leaves.
            let together = of_a[b] * (PAIR_COST * of_a[b] + self.over(arc, |group| totals[group]));
            rise += i64::from(side * (costs[b] - costs[a]) - side.abs() * together);
        }
        rise
    }

    /// Fills an empty slot or empties a full one, and returns the row that was there.
    #[inline(always)]
    fn replace(&mut self, (group, place): Slot, newcomer: usize) -> usize {
        let leaver = std::mem::replace(&mut self.groups[group][place], newcomer);
        let (own, sign) =
            if leaver == NO_ROW { (&self.overlaps[newcomer], 1) } else { (&self.overlaps[leaver], -1) };
        for (index, members) in self.groups.iter().enumerate() {
            self.totals[index + 1] = self.totals[index];
            for &member in members {
                let terms = self.totals[index + 1].iter_mut().zip(&self.overlaps[member]);
                terms.for_each(|(total, overlap)| *total += overlap * own[member]);
            }
        }
        for arc in 0..self.groups.len() {
            if self.holds(arc, group) {
                let links: ByRow = array::from_fn(|row| {
                    own[row] * (PAIR_COST * own[row] + self.over(arc, |group| self.totals[group][row]))
                });
                self.costs[arc].iter_mut().zip(links).for_each(|(cost, link)| *cost += sign * link);
            }
        }
        leaver
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;
    use crate::gf2::Bits;
    use crate::search::tests::Rng;

    /// The pairs and triangles of every arc, added up afresh.
    fn cost(Arrangement { overlaps, span, .. }: &Arrangement, groups: &[Vec<usize>]) -> i64 {
        let mut total = 0;
        for first in 0..groups.len() {
            let rows: Vec<usize> = groups.iter().cycle().skip(first).take(*span).flatten().copied().collect();
            for (i, &a) in rows.iter().enumerate() {
                for (j, &b) in rows[..i].iter().enumerate() {
                    let triangles: i32 = rows[..j].iter().map(|&c| overlaps[a][c] * overlaps[b][c]).sum();
                    total += i64::from(overlaps[a][b] * (PAIR_COST * overlaps[a][b] + triangles));
                }
            }
        }
        total
    }

    #[test]
    fn swaps_are_priced_exactly_and_lower_the_cost() {
        let grid = Grid::from_columns(Bits::random(25 * 41, &mut Rng::seed_from_u64(1)), 25);
        let groups: Vec<Vec<usize>> = Vec::from_iter(0..25).chunks(3).map(Vec::from).collect();
        let mut ring = Arrangement::new(&grid, &groups);
        (0..25).for_each(|row| _ = ring.replace((row / 3, row % 3), row));
        let before = cost(&ring, &groups);
        for (a, b) in (0..25).flat_map(|a| (0..a / 3 * 3).map(move |b| (a, b))) {
            let mut swapped = groups.clone();
            (swapped[a / 3][a % 3], swapped[b / 3][b % 3]) = (b, a);
            assert_eq!(ring.rise(a / 3, b / 3, a, b), cost(&ring, &swapped) - before, "{a} and {b}");
        }

        let mut ordered = groups.clone();
        spread(&grid, &mut ordered, 10);
        assert!(cost(&ring, &ordered) < before);
        let mut rows = ordered.concat();
        rows.sort_unstable();
        assert_eq!(rows, groups.concat());
    }
}
