//! Boards that few presses made, on which a basis of the null space would cost far more than the answer.
//!
//! These methods look only at the odd checks and what is near them. A press with many checks stands out, and
//! is found greedily. Presses with few are found, and proven, by variable elimination on the nearby checks.

use super::algorithm::Algorithm;
use super::engine::Monitor;
use super::problem::{Coset, Problem};
use super::sparse::{Sparse, Tree};
use super::tuning::few::{BASIS_BITS, GREEDY_WIRES, MAJORITY_PASSES, NEARBY_EFFORT, NEARBY_WIRES, ROUNDS};
use crate::gf2::Bits;
use crate::puzzle::{Column, Shape};
use crate::reduce::{line_parities, toggle_lines};

/// Row-column with no holes has plans of its own that take one pass.
pub(super) fn applies(Problem { checks, .. }: &Problem) -> bool {
    checks.nullity().saturating_mul(checks.layout().area()) >= BASIS_BITS
        && checks.crosses().is_none_or(Shape::has_holes)
}

/// Lightens a coset's solution and raises its bound, as far as that is quick.
pub(super) fn presolve(problem: &Problem, coset: &mut Coset, odd: &Bits, monitor: &Monitor) {
    let guess = match problem.checks.crosses() {
        _ if !problem.switches.allow(Algorithm::Greedy) => None,
        Some(shape) => by_majorities(shape, odd),
        None => greedily(problem, odd, monitor),
    };
    if let Some(presses) =
        guess.filter(|presses| problem.costs.weight(presses) < problem.costs.weight(&coset.presses))
    {
        coset.presses = presses;
    }
    let weight = problem.costs.weight(&coset.presses);
    if let Some(shape) = problem.checks.crosses().filter(|_| problem.costs.are_unit()) {
        // Any other solution differs by some lines, and so in as many cells as the shortest has.
        let distance = shape
            .size
            .rows()
            .min(shape.size.columns())
            .saturating_sub(shape.size.area() - shape.cell_count());
        coset.raise(weight.min(distance.saturating_sub(weight)), Algorithm::Counting);
    } else if coset.lower_bound < weight && problem.switches.allow(Algorithm::NearbyChecks) {
        by_nearby_checks(problem, coset, odd, monitor);
    }
}

/// Each round makes the presses that mend the most checks.
fn greedily(Problem { checks, .. }: &Problem, odd: &Bits, monitor: &Monitor) -> Option<Bits> {
    let (mut odd, mut presses, mut wires) = (odd.clone(), Bits::zeros(checks.layout().area()), GREEDY_WIRES);
    for _ in (0..ROUNDS).take_while(|_| monitor.proceed()) {
        let gain = |odd: &Bits, column: &Column| {
            column.iter().map(|&check| if odd.get(check) { 1 } else { -1 }).sum::<isize>()
        };
        let price = |press: usize| {
            let column = checks.column(press);
            wires = wires.checked_sub(column.len())?;
            Some((gain(&odd, &column), press))
        };
        let gains: Vec<(isize, usize)> =
            checks.presses_in(&odd, NEARBY_WIRES)?.into_iter().map(price).collect::<Option<_>>()?;
        let &(most, _) = gains.iter().max().filter(|&&(most, _)| most > 0)?;
        for (_, press) in gains.into_iter().filter(|&(gain, _)| gain == most) {
            let column = checks.column(press);
            if gain(&odd, &column) == most {
                presses.flip(press);
                column.into_iter().for_each(|check| odd.flip(check));
            }
        }
        if odd.is_zero() {
            return Some(presses);
        }
    }
    None
}

/// Under row-column, the presses are the odd cells with some lines flipped. If they are few, those are the heavy lines.
fn by_majorities(shape: &Shape, odd: &Bits) -> Option<Bits> {
    let (mut presses, mut size) = (odd.clone(), shape.size);
    let cells = [shape.cells(), shape.cells().transposed(size.columns())];
    for cells in cells.iter().cycle().take(2 * MAJORITY_PASSES) {
        for line in (0..size.rows()).map(|row| size.row(row)) {
            if 2 * presses.slice(line.clone()).weight() > cells.slice(line.clone()).weight() {
                presses.xor_range(line.start, cells, line);
            }
        }
        (presses, size) = (presses.transposed(size.columns()), size.transposed());
    }
    let mut effect = presses.clone();
    toggle_lines(shape, &mut effect, &line_parities(shape, &presses));
    (effect == *odd).then_some(presses)
}

/// Leaving checks out can only lighten a solution. So keep just the odd ones, and solve exactly. That is a
/// lower bound, and the answer if it breaks none of the others. If it does, keep those too, and solve again.
fn by_nearby_checks(problem: &Problem, coset: &mut Coset, odd: &Bits, monitor: &Monitor) -> Option<()> {
    let Problem { checks, costs, .. } = *problem;
    let (mut kept, mut wires) = (odd.clone(), NEARBY_WIRES);
    for _ in 0..ROUNDS {
        let column = |press: usize| {
            (press, checks.column(press).into_iter().filter(|&check| kept.get(check)).collect())
        };
        let mut listed = 0;
        let columns = checks.presses_in(&kept, wires)?.into_iter().map(column);
        let within = columns.take_while(|(_, column): &(_, Column)| {
            listed += column.len();
            listed <= wires && monitor.proceed()
        });
        let sparse = Sparse::new(coset.presses.len(), costs, within)?;
        wires = wires.checked_sub(listed).filter(|_| !monitor.stopped())?;
        let tree = Tree::new(&sparse, monitor).filter(|tree| tree.effort() <= NEARBY_EFFORT)?;
        let (least, presses) = tree.lightest(&sparse, &coset.presses, &|_| monitor.proceed())?;
        coset.raise(least, Algorithm::NearbyChecks);
        let mut wrong = odd.clone();
        presses.ones().flat_map(|press| checks.column(press)).for_each(|check| wrong.flip(check));
        if wrong.is_zero() {
            coset.presses = presses;
        }
        if least == costs.weight(&coset.presses) {
            break;
        }
        kept ^= &wrong;
    }
    Some(())
}
