//! Bounds on the presses that any board needs, which cost one pass.

use super::even_side;
use crate::explore::family::Family;
use crate::gf2::Bits;
use crate::puzzle::Kind;

/// No board needs more presses than this.
pub(in crate::explore) fn ceiling(family: &Family) -> usize {
    if let Some(most) = even_side::most(family) {
        return most;
    }
    let (system, size) = (family.system(), family.system().shape().size);
    let (rows, columns) = (size.rows(), size.columns());
    if *system.rule().kind() == Kind::RowColumn && !system.shape().has_holes() && size.area() % 2 == 1 {
        return by_random_lines(rows, columns).min(by_random_lines(columns, rows)).min(size.area() / 2 + 1);
    }
    // Independent presses suffice. And taking the patterns from the last, each can be chosen so that at
    // most half of the presses that no earlier one holds are made.
    let mut free = system.rule().presses(system.shape());
    let mut most = free.weight();
    let basis = system.null_basis(0..system.affordable_nullity());
    basis.iter().chain(&family.between_goals()).for_each(|pattern: &Bits| {
        let before = free.weight();
        free.remove(pattern);
        most -= (before - free.weight()).div_ceil(2);
    });
    most.min(system.dimensions().rank)
}

/// For odd row-column. Flip the lines of one side at random, and each crossing line to its lighter side: on
/// average that one's sum of signs is the mean distance of a random walk. Mending the parity at the
/// cheapest of them costs no more than two of those.
fn by_random_lines(lines: usize, crossing: usize) -> usize {
    let distance: f64 = (1..=lines / 2).map(|step| 1.0 + 0.5 / step as f64).product();
    // The margin is far above any rounding, and keeps the bound true.
    let score = (crossing as f64 - 2.0) * distance;
    ((((lines * crossing) as f64 - score) / 2.0 * (1.0 + 1e-9)) as usize).min(lines * crossing)
}
