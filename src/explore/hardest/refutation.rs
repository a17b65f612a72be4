//! Lowers a program's bound, one press at a time, by branch and bound on its linear relaxation.
//!
//! A node is a range for each count. The dual simplex method finds multipliers for the rows, and any that
//! are not negative give a bound. That bound is worked out afresh from the program itself, so rounding in
//! the simplex can slow the search but cannot make it wrong.
//!
//! Two patterns and their sum hold each of their presses twice. So if their three rows allow an odd total,
//! half of it can be rounded down: a Chvátal-Gomory cut, which the relaxation takes as one more row.

use super::program::{Program, total};
use crate::gf2::parity;

/// Rows times classes. A larger tableau closes nothing.
const MOST_ENTRIES: usize = 1 << 18;
/// Past this nullity the cuts are too many.
const CUT_NULLITY: usize = 6;
/// A node that needs more pivots is branched on as it stands.
const NODE_PIVOTS: usize = 200;
/// A tableau is made afresh after so many.
const TABLEAU_PIVOTS: usize = 5000;
/// Far above the rounding in a bound, whose terms are small.
const MARGIN: f64 = 1e-6;

/// The least and the most of each count.
type Node = Vec<[i32; 2]>;

pub(super) struct Refutation {
    /// `None` if the program is too large.
    tableau: Option<Tableau>,
    /// What is left of the search for counts that add up to the bound.
    stack: Vec<Node>,
}

impl Refutation {
    pub fn new(program: &Program) -> Self {
        let fits = program.allowed.len().saturating_mul(program.forms.len()) <= MOST_ENTRIES;
        Self { tableau: fits.then(|| Tableau::new(program)), stack: vec![root(program)] }
    }

    pub fn advance(&mut self, program: &mut Program, mut effort: u64) {
        let Some(tableau) = &mut self.tableau else { return };
        while effort > 0 && program.is_open() {
            let Some(node) = self.stack.pop() else {
                program.bound -= 1;
                self.stack.push(root(program));
                continue;
            };
            if tableau.pivots > TABLEAU_PIVOTS {
                *tableau = Tableau::new(program);
            }
            let before = tableau.pivots;
            self.stack.extend(children(program, tableau, node).into_iter().flatten());
            effort =
                effort.saturating_sub(((tableau.pivots - before + 2) * tableau.entries.len()) as u64 + 500);
        }
    }
}

/// Let s be a class's size less twice its count. Each row says that a sum of s is not negative, and
/// inverting the transform shows that no s is then further from 0 than the sum of them all.
fn root(program: &Program) -> Node {
    let spread = total(&program.sizes) as i32 - 2 * program.bound as i32;
    program
        .sizes
        .iter()
        .map(|&size| [(size - spread + 1).max(0) / 2, size.min((size + spread) / 2)])
        .collect()
}

/// The two halves of a node, the likelier last, unless it is settled.
fn children(program: &mut Program, tableau: &mut Tableau, mut node: Node) -> Option<[Node; 2]> {
    // Count from the least, which keeps the numbers small. If that breaks a row, so does everything.
    let least: Vec<i32> = node.iter().map(|range| range[0]).collect();
    let slack: Vec<i32> =
        program.allowed.iter().zip(program.loads(&least)).map(|(allowed, load)| allowed - load).collect();
    let slack: Vec<f64> = tableau.rows.iter().map(|row| row.total(&slack).div_euclid(2).into()).collect();
    let widths: Vec<f64> = node.iter().map(|&[least, most]| (most - least).into()).collect();
    if slack.iter().chain(&widths).any(|&room| room < 0.0) {
        return None;
    }
    let wanted = program.bound as f64 - total(&least) as f64;
    let values = tableau.solve(&slack, &widths, wanted);

    let (mut bound, mut gains) = (0.0, vec![1.0; node.len()]);
    for (row, multiplier) in tableau.multipliers() {
        bound += multiplier * slack[row];
        gains
            .iter_mut()
            .zip(&program.forms)
            .for_each(|(gain, &form)| *gain -= multiplier * tableau.rows[row].entry(form));
    }
    bound += gains.iter().zip(&widths).map(|(gain, width)| gain.max(0.0) * width).sum::<f64>();
    let room = Some(bound - wanted + MARGIN).filter(|&room| room >= 0.0 || room.is_nan())?;
    // Each step away from a count's better end costs the bound its gain.
    for ([least, most], gain) in node.iter_mut().zip(gains).filter(|(_, gain)| gain.abs() > MARGIN) {
        let steps = (room / gain.abs()).min((*most - *least).into()) as i32;
        if gain > 0.0 { *least = *most - steps } else { *most = *least + steps }
    }

    let value = |class: usize| {
        (f64::from(least[class]) + values[class]).clamp(node[class][0].into(), node[class][1].into())
    };
    let rounded: Vec<i32> = (0..node.len())
        .map(|class| (value(class).round() as i32).clamp(node[class][0], node[class][1]))
        .collect();
    if total(&rounded) > program.found() && program.is_feasible(&rounded) {
        program.offer(&rounded);
    }
    let doubt = |&class: &usize| (1e6 * (value(class) - f64::from(rounded[class])).abs()) as u32;
    let class = (0..node.len()).filter(|&class| node[class][0] < node[class][1]).max_by_key(doubt)?;
    let cut = (value(class) as i32).clamp(node[class][0], node[class][1] - 1);
    let (mut lower, mut upper) = (node.clone(), node);
    (lower[class][1], upper[class][0]) = (cut, cut + 1);
    Some(if rounded[class] > cut { [lower, upper] } else { [upper, lower] })
}

/// The presses in either of two patterns. With 0 as the second, it is the first one's own row.
#[derive(Clone, Copy)]
struct Row(usize, usize);

impl Row {
    fn all(program: &Program) -> Vec<Self> {
        let patterns = program.allowed.len();
        let pairs = (1..patterns).flat_map(|first| (1..first).map(move |second| Self(first, second)));
        let cuts = pairs.filter(|row| row.0 ^ row.1 < row.1 && row.total(&program.allowed) % 2 == 1);
        let fit = patterns <= 1 << CUT_NULLITY;
        (1..patterns)
            .map(|pattern| Self(pattern, 0))
            .chain(fit.then_some(cuts).into_iter().flatten())
            .collect()
    }

    fn total(self, by_pattern: &[i32]) -> i32 {
        by_pattern[self.0] + by_pattern[self.1] + by_pattern[self.0 ^ self.1]
    }

    fn entry(self, form: u32) -> f64 {
        u8::from([self.0, self.1].into_iter().any(|pattern| parity(pattern as u64 & u64::from(form)))).into()
    }
}

/// Each basic variable in terms of the others. Counts are numbered first, and then each row's slack. Every
/// count is bounded, so the last node's basis is always a valid start for the next.
struct Tableau {
    rows: Vec<Row>,
    entries: Vec<f64>,
    /// What a step of each variable that is not basic adds to the sum.
    gains: Vec<f64>,
    basic: Vec<usize>,
    others: Vec<usize>,
    pivots: usize,
}

impl Tableau {
    fn new(program: &Program) -> Self {
        let (rows, classes) = (Row::all(program), program.forms.len());
        Self {
            entries: rows.iter().flat_map(|row| program.forms.iter().map(|&form| row.entry(form))).collect(),
            // Slightly uneven gains break the many ties that would make it cycle.
            gains: (0..classes).map(|class| 1.0 + 1e-5 * (class as f64 * 0.618_034).fract()).collect(),
            basic: (classes..classes + rows.len()).collect(),
            others: (0..classes).collect(),
            pivots: 0,
            rows,
        }
    }

    fn multipliers(&self) -> impl Iterator<Item = (usize, f64)> {
        let of_row =
            |(&variable, &gain): (&usize, &f64)| Some((variable.checked_sub(self.others.len())?, -gain));
        self.others
            .iter()
            .zip(&self.gains)
            .filter_map(of_row)
            .filter(|&(_, multiplier)| (0.0..1e4).contains(&multiplier))
    }

    /// Pivots until the counts break no row, or their sum is under `wanted`, and returns them.
    fn solve(&mut self, slack: &[f64], widths: &[f64], wanted: f64) -> Vec<f64> {
        let (classes, last_pivot) = (widths.len(), self.pivots + NODE_PIVOTS);
        let width = |variable: usize| widths.get(variable).copied().unwrap_or(f64::INFINITY);
        // Slacks are measured from their values at the node's least, so that every row's constant is 0.
        let low = |variable: usize| variable.checked_sub(classes).map_or(0.0, |row| -slack[row]);
        loop {
            let is_high = |column: usize| self.others[column] < classes && self.gains[column] > 0.0;
            let at_ends: Vec<f64> = (0..classes)
                .map(
                    |column| {
                        if is_high(column) { widths[self.others[column]] } else { low(self.others[column]) }
                    },
                )
                .collect();
            let (mut counts, mut worst) = (vec![0.0; classes], (1e-7, None));
            self.others
                .iter()
                .zip(&at_ends)
                .filter(|(other, _)| **other < classes)
                .for_each(|(&class, &end)| counts[class] = end);
            for (row, (&variable, entries)) in
                self.basic.iter().zip(self.entries.chunks_exact(classes)).enumerate()
            {
                let value = -dot(entries, &at_ends);
                counts.get_mut(variable).into_iter().for_each(|count| *count = value);
                for (excess, direction) in [(low(variable) - value, 1.0), (value - width(variable), -1.0)] {
                    if excess > worst.0 {
                        worst = (excess, Some((row, direction)));
                    }
                }
            }
            let is_worth_it = self.pivots < last_pivot && dot(&self.gains, &at_ends) > wanted - 1e-3;
            let Some((row, direction)) = worst.1.filter(|_| is_worth_it) else { return counts };

            // Of the variables that can move the right way, the one that costs the least enters.
            let entries = &self.entries[row * classes..][..classes];
            let helps = |&column: &usize| {
                let moves = if is_high(column) { 1.0 } else { -1.0 };
                width(self.others[column]) > 0.0 && moves * direction * entries[column] > 1e-7
            };
            let ratio = |column: usize| (self.gains[column] / entries[column]).abs();
            let Some(column) = (0..classes).filter(helps).min_by(|&a, &b| ratio(a).total_cmp(&ratio(b)))
            else {
                return counts;
            };
            self.pivot(row, column);
        }
    }

    fn pivot(&mut self, row: usize, column: usize) {
        let classes = self.others.len();
        let mut source = self.entries[row * classes..][..classes].to_vec();
        let pivot = std::mem::replace(&mut source[column], 1.0);
        source.iter_mut().for_each(|entry| *entry /= pivot);
        for target in self.entries.chunks_exact_mut(classes).chain([&mut self.gains[..]]) {
            let factor = std::mem::take(&mut target[column]);
            if factor.abs() > 1e-12 {
                target.iter_mut().zip(&source).for_each(|(entry, source)| *entry -= factor * source);
            }
        }
        self.entries[row * classes..][..classes].copy_from_slice(&source);
        std::mem::swap(&mut self.basic[row], &mut self.others[column]);
        self.pivots += 1;
    }
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    ndarray::aview1(a).dot(&ndarray::aview1(b))
}
