//! A quarter's states, set out for a transform that weighs them all.
//!
//! A symmetry of the board takes one quarter's states to another's, or to its own, and keeps their
//! weights. So only the leading quarter of each set of like ones is scanned, and in coordinates that let
//! its own symmetries skip tables. A state in those coordinates is a point.

use super::{Choice, Round, image};
use crate::gf2::WordMap;
use crate::search::null_space::symmetry::{self, Symmetry};
use crate::search::null_space::transform::Signal;

/// A symmetry of the solutions, and the quarter to which it takes each.
pub(super) type Move = ([usize; 4], Symmetry);

/// For a map between states, which fit a word.
pub(super) fn word_map(images: &[Choice]) -> Box<WordMap> {
    WordMap::boxed(images.iter().map(|&image| image as u64))
}

impl Round<'_, '_> {
    pub(super) fn leading(&self) -> Vec<usize> {
        (0..4).filter(|&quarter| self.moves.iter().all(|(to, _)| to[quarter] >= quarter)).collect()
    }

    /// What a move does to a quarter's states.
    pub(super) fn on_states(&self, quarter: usize, (to, symmetry): &Move) -> Symmetry {
        let state = |choice| image::<u64>(&self.quarters[to[quarter]].states, choice).into();
        let choices = self.quarters[quarter].choices.iter();
        Symmetry {
            images: choices.map(|&choice| state(symmetry.apply_to_patterns(choice))).collect(),
            offset: state(symmetry.offset),
        }
    }
}

pub(super) struct Scan {
    pub signal: Signal,
    /// The symmetries that keep the quarter in place.
    pub on_states: Vec<Symmetry>,
    pub on_points: Vec<Symmetry>,
    quarter: usize,
    /// The state of each bit of a point.
    basis: Vec<Choice>,
    to_state: Box<WordMap>,
}

impl Scan {
    pub fn new(round: &Round, quarter: usize) -> Self {
        let (presses, rank) = (&round.quarters[quarter].presses, round.quarters[quarter].rank);
        let own = round.moves.iter().filter(|(to, _)| to[quarter] == quarter);
        let on_states: Vec<Symmetry> = own.map(|each| round.on_states(quarter, each)).collect();
        let (basis, on_points) = symmetry::triangular(rank, &on_states);
        let over_points = WordMap::boxed(
            (0..rank)
                .map(|bit| basis.iter().rev().fold(0, |form, state| form << 1 | (state >> bit) as u64 & 1)),
        );
        let mut signal =
            Signal::new(rank, presses.iter().filter(|&&(press, _)| round.base.get(press)).count());
        for &(press, form) in presses {
            signal.add(over_points.apply(form), round.base.get(press), 1);
        }
        Self { signal, on_states, on_points, quarter, to_state: word_map(&basis), basis }
    }

    #[inline(always)]
    pub fn state(&self, point: u64) -> u64 {
        self.to_state.apply(point)
    }

    /// The digits of a point, as a claim spells them.
    pub fn sums(&self, round: &Round) -> Vec<Vec<usize>> {
        round.component.sums(&self.basis, &round.quarters[self.quarter].bits)
    }
}
