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
//! lists run out first, the few states that are still light enough to win are [`outliers`], or longer
//! lists are made.
//!
//! Every shard needs the whole lists, and shares the rest. One that knows only a heavier solution takes
//! the same stages and goes further in each, so together they cover what the lightest needs. The one gap
//! is a sweep, which a shard skips if its solution is too heavy to be proven by it.

mod join;
mod lists;
mod outliers;
mod pairing;
mod scan;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

use scan::Move;

use super::{Choice, Component, MOST_PROVABLE, image, symmetry, transform};
use crate::gf2::Bits;
use crate::puzzle::{Cell, Size};
use crate::search::algorithm::Algorithm;
use crate::search::effort::Effort;
use crate::search::engine::{Incumbent, Prover, Trial};
use crate::search::problem::Context;
use crate::search::span::Span;
use crate::search::tuning::quarters::{
    LISTING_PORTION, LONGEST_LIST, MOST_OPEN_BITS, MOST_PRESSES, MOST_RANK,
};

/// Below this a transform of the whole takes a few milliseconds.
const NULLITIES: RangeInclusive<usize> = 24..=MOST_PROVABLE;
/// The stages of a round of lists: the steps of its join in the first half, and then its outliers.
/// A sweep takes the place of the next round.
const ROUND_STAGES: u32 = 1 << 26;

struct Quarter {
    /// Its presses, each with the bits of the state whose sum says whether the choice changes it.
    presses: Vec<(usize, u64)>,
    /// Those that are the bits of the state: each that is not a sum of earlier ones.
    bits: Vec<usize>,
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
        let (mut span, mut basis, mut bits) = (Span::default(), Vec::new(), Vec::new());
        let mut over_states = |press: usize, form: Choice| match span.reduce(form) {
            (0, bits) => bits,
            _ => {
                span.insert(form, 1 << basis.len());
                basis.push(form);
                bits.push(press);
                1 << (basis.len() - 1)
            }
        };
        let presses = presses.map(|(press, form)| (press, over_states(press, form) as u64)).collect();
        if basis.len() > MOST_RANK {
            return None;
        }
        let state_of = |pattern: usize| {
            basis.iter().rev().fold(0, |state, form| state << 1 | (form >> pattern) as u64 & 1)
        };
        let states: Vec<u64> = (0..nullity).map(state_of).collect();
        let (inverse, kernel) = Span::of_images(states.iter().map(|&state| state.into()));
        let choices = (0..basis.len()).map(|bit| inverse.reduce(1 << bit).1).collect();
        Some(Self { presses, bits, rank: basis.len(), states, choices, kernel })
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
    effort: Effort,
}

fn quarter_of(cell: Cell) -> usize {
    cell.row % 2 * 2 + cell.column % 2
}

/// The four quarters, with these two in front.
fn in_order(first: usize, second: usize) -> [usize; 4] {
    let third = (!(1u8 << first | 1 << second)).trailing_zeros() as usize;
    [first, second, third, 6 - first - second - third]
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
        Some(Self { quarters, effort: listing + pairs + states })
    }
}

/// By chance alone, the second-lightest quarter of the winner is among its first 2^(nullity / 4) states.
fn first_length(nullity: usize) -> usize {
    LONGEST_LIST.min(8 << (nullity / 4))
}

pub(in crate::search) fn prover<'a>(
    component: &'a Component,
    Context { layout, .. }: Context,
) -> Option<Box<dyn Prover + 'a>> {
    let measure = || {
        let applies = NULLITIES.contains(&component.nullity())
            && component.support.len() <= MOST_PRESSES
            && component.costs.are_unit();
        applies
            .then(|| Quartering::measure(component, |press| quarter_of(component.cell(press, layout))))?
            .map(Box::new)
    };
    let quartering = component.quarters.get_or_init(measure).as_deref()?;
    let lengths = first_length(component.nullity())..=LONGEST_LIST;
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

impl ByQuarters<'_> {
    fn moves(&self, base: &Bits) -> Vec<Move> {
        let moves = self.layout.into_iter().flat_map(|layout| {
            symmetry::all(self.component, base, layout).into_iter().map(move |(motion, symmetry)| {
                let moved = |quarter: usize| {
                    quarter_of(motion.apply(Cell { row: quarter / 2, column: quarter % 2 }, layout))
                };
                (std::array::from_fn(moved), symmetry)
            })
        });
        moves.collect()
    }
}

impl Prover for ByQuarters<'_> {
    fn algorithm(&self) -> Algorithm {
        Algorithm::Quarters
    }

    fn effort(&self) -> Effort {
        self.quartering.effort
    }

    /// A quarter of the usual share: symmetry often beats the estimate, and the join improves the answer too.
    fn effort_before(&self) -> Effort {
        (self.effort() / 512).saturating_sub(100_000)
    }

    fn prove(&mut self, best: &mut Incumbent, trial: &Trial) {
        let (base, quarters) = (self.component.without_pivots(&best.solution), &self.quartering.quarters);
        let moves = self.moves(&base);
        let mut round =
            Round { component: self.component, quarters, base: &base, moves: &moves, trial, number: 0 };
        let mut length = *self.lengths.start();
        while let Some(lists) = lists::make(&round, length)
            && join::join(&round, &lists, best)
            && outliers::visit(&round, &lists, best)
        {
            if length >= *self.lengths.end() {
                return outliers::sweep(&round, &lists, best);
            }
            (length, round.number) = ((8 * length).min(*self.lengths.end()), round.number + 1);
        }
    }
}

/// An attempt with lists of one length.
struct Round<'a, 'm> {
    component: &'a Component,
    quarters: &'a [Quarter; 4],
    /// The solution whose quarters are all in state 0.
    base: &'a Bits,
    moves: &'a [Move],
    trial: &'a Trial<'a, 'm>,
    number: u32,
}

impl Round<'_, '_> {
    /// Later rounds are seldom needed, so only the first counts towards the share that is done.
    fn portion(&self, of_first_round: f64) -> f64 {
        if self.number == 0 { of_first_round } else { 0.0 }
    }
}
