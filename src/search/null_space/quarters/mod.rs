//! Search by quarters: about 2^(nullity / 2) work in place of 2^nullity.
//!
//! Sort the presses into four quarters by the parity of their row and column. Over GF(2) the square of
//! a stencil is the same stencil with steps of two, so on one quarter the null space of Lights Out has
//! only about half its rank. A quarter's presses depend on that many bits, its state, and the states of
//! two quarters all but fix a solution. The ranks are measured, so this serves any rule and shape for
//! which they come out low.
//!
//! A light solution has two quarters in unusually light states. So [`lists`] finds each quarter's
//! lightest states by transform, and [`join`] tries them in pairs until no other pair could win. If the
//! lists run out first, the few states that are still light enough to win each get a transform of their
//! own, or longer lists are made.

mod join;
mod lists;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;
use std::time::Duration;

use super::span::Span;
use super::{Choice, Component, image, symmetry, transform};
use crate::gf2::Bits;
use crate::puzzle::{Cell, Size};
use crate::search::engine::part::{Best, Effort, Prover, Trial};
use crate::simd::Isa;

/// Below this a transform of the whole takes a few milliseconds.
const NULLITIES: RangeInclusive<usize> = 24..=2 * MOST_RANK;
/// Measuring the ranks of more presses than this could not be interrupted soon enough.
const MOST_PRESSES: usize = 1 << 20;
/// A quarter of higher rank would take days to list.
const MOST_RANK: usize = 48;
/// The bits of a solution that two quarters may leave open. Each doubles the work on a state.
const MOST_OPEN_BITS: usize = 16;
/// States in a list, which with their filters then take about 100 MB.
const LONGEST_LIST: usize = 1 << 22;

struct Quarter {
    /// Its presses, each with the bits of the state whose sum says whether the choice changes it.
    presses: Vec<(usize, u64)>,
    rank: usize,
    /// The state that each pattern gives.
    states: Vec<u64>,
    /// For each bit of a state, a choice that gives just that bit.
    choices: Vec<Choice>,
    /// A basis of the choices that leave the state alone.
    kernel: Vec<Choice>,
}

impl Quarter {
    /// `None` if its rank is too high.
    fn new(presses: impl Iterator<Item = (usize, Choice)>, nullity: usize) -> Option<Self> {
        // Each form that is new to the span is a bit of the state.
        let (mut span, mut basis) = (Span::default(), Vec::new());
        let mut over_states = |form: Choice| match span.reduce(form) {
            (0, bits) => bits,
            _ => {
                span.insert(form, 1 << basis.len());
                basis.push(form);
                1 << (basis.len() - 1)
            }
        };
        let presses = presses.map(|(press, form)| (press, over_states(form) as u64)).collect();
        if basis.len() > MOST_RANK {
            return None;
        }
        let state_of = |pattern: usize| {
            basis.iter().rev().fold(0, |state, form| state << 1 | (form >> pattern) as u64 & 1)
        };
        let states: Vec<u64> = (0..nullity).map(state_of).collect();
        let (inverse, kernel) = Span::of_images(states.iter().map(|&state| state.into()));
        let choices = (0..basis.len()).map(|bit| inverse.reduce(1 << bit).1).collect();
        Some(Self { presses, rank: basis.len(), states, choices, kernel })
    }

    /// The inverse of the map from a choice to the states of both, and that map's kernel.
    fn with(&self, other: &Self) -> (Span, Vec<Choice>) {
        Span::of_images(
            self.states.iter().zip(&other.states).map(|(&own, &its)| u128::from(own) | u128::from(its) << 64),
        )
    }
}

/// A component's four quarters.
pub(super) struct Quartering {
    quarters: [Quarter; 4],
    nullity: usize,
    effort: Effort,
}

fn quarter_of(cell: Cell) -> usize {
    cell.row % 2 * 2 + cell.column % 2
}

impl Quartering {
    /// `None` if the ranks rule the method out. `class` gives each press's quarter.
    fn measure(component: &Component, class: impl Fn(usize) -> usize) -> Option<Self> {
        let nullity = component.nullity();
        let form = |press: usize| {
            component
                .patterns
                .iter()
                .rev()
                .fold(0, |form, pattern| form << 1 | Choice::from(pattern.get(press)))
        };
        let measured = |quarter: usize| {
            let presses = component.support.ones().filter(|&press| class(press) == quarter);
            Quarter::new(presses.map(|press| (press, form(press))), nullity)
        };
        let quarters = [measured(0)?, measured(1)?, measured(2)?, measured(3)?];
        let pairs = (0..4).flat_map(|first| (0..first).map(move |second| (first, second)));
        let open_bits = pairs.map(|(first, second)| quarters[first].with(&quarters[second]).1.len()).max()?;
        if open_bits > MOST_OPEN_BITS {
            return None;
        }
        // If weights are spread as by chance, about 2^(nullity / 2) pairs are tried, at a nanosecond each.
        let listing: Effort = quarters.iter().map(|quarter| transform::effort(quarter.rank)).sum();
        let (pairs, states) = (1 << (nullity / 2), (400 * first_length(nullity) as Effort) << open_bits);
        Some(Self { quarters, nullity, effort: listing + pairs + states })
    }
}

/// By chance alone, the second-lightest quarter of the winner is among its first 2^(nullity / 4) states.
fn first_length(nullity: usize) -> usize {
    LONGEST_LIST.min(8 << (nullity / 4))
}

pub(super) fn prover(component: &Component, layout: Size) -> Option<Box<dyn Prover + '_>> {
    let measure = || {
        let applies = NULLITIES.contains(&component.nullity()) && component.support.len() <= MOST_PRESSES;
        applies
            .then(|| Quartering::measure(component, |press| quarter_of(component.cell(press, layout))))?
            .map(Box::new)
    };
    let quartering = component.quarters.get_or_init(measure).as_deref()?;
    let lengths = first_length(quartering.nullity)..=LONGEST_LIST;
    Some(Box::new(ByQuarters { component, quartering, layout: Some(layout), lengths }))
}

struct ByQuarters<'a> {
    component: &'a Component,
    quartering: &'a Quartering,
    /// How the presses are arranged, if symmetries are to be used.
    layout: Option<Size>,
    /// Of the first lists and the longest.
    lengths: RangeInclusive<usize>,
}

impl Prover for ByQuarters<'_> {
    fn effort(&self) -> Effort {
        self.quartering.effort
    }

    /// A quarter of the usual share: symmetry often beats the estimate, and the join improves the answer too.
    fn effort_before(&self) -> Effort {
        (self.effort() / 512).saturating_sub(100_000)
    }

    fn prove(&mut self, best: &mut Best, trial: &Trial) {
        let (base, quarters) = (best.solution.clone(), &self.quartering.quarters);
        let moves = self.layout.into_iter().flat_map(|layout| {
            symmetry::all(self.component, &base, layout).into_iter().map(move |(motion, symmetry)| {
                let moved = |quarter: usize| {
                    quarter_of(motion.apply(Cell { row: quarter / 2, column: quarter % 2 }, layout))
                };
                (std::array::from_fn(moved), symmetry)
            })
        });
        let moves: Vec<lists::Move> = moves.collect();

        let mut length = *self.lengths.start();
        while let Some(lists) = lists::make(quarters, &base, &moves, length, trial)
            && join::join(self.component, quarters, &lists, &base, best, trial)
            && best.is_open()
        {
            // What is left has three quarters unlisted, and the fourth light enough to make up for them.
            let unlisted: usize = lists.iter().map(|list| list.unlisted).sum();
            let mut outliers: Vec<(usize, usize, u64)> = Vec::new();
            for (quarter, list) in lists.iter().enumerate() {
                let least = |weight: usize| weight + unlisted - list.unlisted;
                let leaders =
                    list.leaders.iter().map(|&(weight, state)| (least(weight as usize), quarter, state));
                outliers.extend(leaders.take_while(|&(least, ..)| least < best.to_beat()));
            }
            let effort = |dimension: usize| (dimension as f64).exp2();
            let settling: f64 =
                outliers.iter().map(|&(_, quarter, _)| effort(quarters[quarter].kernel.len())).sum();
            let listing: f64 =
                quarters.iter().map(|quarter| effort(quarter.rank)).sum::<f64>() / (1 + moves.len()) as f64;
            let is_longest = length >= *self.lengths.end();
            if unlisted >= best.to_beat() && (is_longest || settling <= listing) {
                return self.settle(outliers, &base, best, trial);
            } else if is_longest {
                return;
            }
            length = (8 * length).min(*self.lengths.end());
        }
    }
}

impl ByQuarters<'_> {
    /// Visits every solution that has one of these states. Each comes with its least weight and its quarter.
    fn settle(&self, mut outliers: Vec<(usize, usize, u64)>, base: &Bits, best: &mut Best, trial: &Trial) {
        outliers.sort_unstable();
        for (index, &(least, quarter, state)) in outliers.iter().enumerate() {
            best.raise_unvisited(least);
            let Quarter { choices, kernel, .. } = &self.quartering.quarters[quarter];
            if !best.is_open() || kernel.len() > transform::MAX_DIMENSION {
                return;
            }
            let patterns: Vec<Bits> = kernel.iter().map(|&choice| self.component.sum(choice)).collect();
            let mut solution = self.component.moved(base, image(choices, state));
            let later = Duration::from_nanos(
                transform::effort(kernel.len()).saturating_mul((outliers.len() - index - 1) as Effort),
            );
            let poll = |remaining| trial.proceed_anyway(later.saturating_add(remaining));
            let finish =
                transform::lightest(&solution, &patterns.iter().collect::<Vec<_>>(), &[], Isa::best(), &poll);
            solution.add_chosen(&patterns, finish.best.map_or(0, |(_, choice)| choice));
            best.offer(solution.weight(), |_| solution);
            if !finish.complete {
                return;
            }
        }
        best.raise_unvisited(usize::MAX);
    }
}
