//! The search for any rule, which sees only a basis of the null space. To a coding theorist, the null
//! space is a linear code, and finding the lightest vector of a coset is decoding it.
//!
//! A vector of the basis is called a pattern here, short for quiet pattern.
//!
//! Patterns that share no press with the rest can be chosen without regard to them, so the basis
//! splits into components that are searched separately. On a board full of holes that turns one large
//! nullity into many small ones.

pub(super) mod blocks;
pub(super) mod checks;
pub(super) mod descent;
mod filter;
pub(super) mod information_sets;
mod light;
pub(super) mod lines;
pub(super) mod meet;
pub(super) mod quarters;
mod split;
mod symmetry;
pub(super) mod transform;
pub(super) mod walk;

use std::ops::BitXor;
use std::sync::OnceLock;

pub(crate) use split::split;

use crate::gf2::{Bits, Matrix, columns_of, set_bits};
use crate::puzzle::{Cell, Size};
use crate::search::costs::Costs;
use crate::search::engine::{Embedding, Incumbent, Part};
use crate::search::span::{Choice, Span};
use crate::search::sparse::Sparse;

/// No exhaustive method that is recorded takes more patterns.
const MOST_PROVABLE: usize = 96;

fn chosen(choice: Choice) -> impl Iterator<Item = usize> {
    set_bits(choice as u64).chain(set_bits((choice >> 64) as u64).map(|bit| 64 + bit))
}

/// The sum of the chosen images: a linear map.
fn image<T: Copy + Default + BitXor<Output = T>>(images: &[T], choice: impl Into<Choice>) -> T {
    chosen(choice.into()).fold(T::default(), |sum, bit| sum ^ images[bit])
}

/// A summand of the null space: patterns that share no press with any others.
/// It keeps only the words that they touch.
#[derive(Default)]
pub(crate) struct Component {
    /// Where each of its words belongs among the board's.
    words: Vec<usize>,
    /// The presses that are in some pattern.
    support: Bits,
    patterns: Vec<Bits>,
    /// For each pattern, a press that is in no other. Up to [`MOST_PROVABLE`] patterns, it is the
    /// pattern's first, and they are in order: a basis that depends on the puzzle alone, as records must.
    pivots: Vec<usize>,
    /// Whether every pattern has even weight, so that all solutions share a parity.
    pub(super) even: bool,
    costs: Costs,
    /// Measured when first wanted; `None` if quarters would not pay.
    quarters: OnceLock<Option<Box<quarters::Quartering>>>,
    /// Likewise its lines, its presses' checks, and an order to eliminate them in.
    lines: OnceLock<Option<Box<lines::Lines>>>,
    sparse: OnceLock<Option<Box<Sparse>>>,
    tree: OnceLock<checks::Planned>,
}

impl Component {
    /// With its share of the board's costs.
    pub(super) fn costing(self, costs: &Costs) -> Self {
        Self {
            costs: costs.rearranged(|plane| self.share_of(plane)),
            even: self.even && costs.are_unit(),
            ..self
        }
    }

    /// Moves this component's share of a solution out into a part, as yet with no methods.
    pub(super) fn take_from(&self, presses: &mut Bits) -> Part<'_> {
        let share = self.share_of(presses);
        self.add(&share, presses);
        let (weight, start) = (self.costs.weight(&share), share.clone());
        let project = move |presses: &Bits| {
            let share = self.share_of(presses);
            let is_solution = self.without_pivots(&share) == self.without_pivots(&start);
            (is_solution && share.weight() == presses.weight()).then_some(share)
        };
        let name = self.support.ones().take(1).map(|press| self.on_board(press)).collect();
        let lift = Box::new(|share: &Bits, presses: &mut Bits| self.add(share, presses));
        let embedding = Embedding { lift, project: Some(Box::new(project)), name };
        Part::new(Incumbent::new(share, weight, self.even), embedding)
    }

    fn share_of(&self, presses: &Bits) -> Bits {
        let mut share = Bits::from_words(self.support.len(), |index| presses.words()[self.words[index]]);
        share &= &self.support;
        share
    }

    fn add(&self, share: &Bits, presses: &mut Bits) {
        self.words.iter().zip(share.words()).for_each(|(word, &bits)| presses.xor_word_at(64 * word, bits));
    }

    /// Each of its presses on the board, with the patterns that hold it, if those are at most 64.
    pub fn forms(&self) -> impl Iterator<Item = (usize, u64)> {
        let in_word = |(index, word): (usize, &usize)| (64 * word..).zip(columns_of(&self.patterns, index));
        self.words.iter().enumerate().flat_map(in_word).filter(|&(_, form)| form != 0)
    }

    /// The number of one of its presses among the board's.
    pub(super) fn on_board(&self, press: usize) -> usize {
        64 * self.words[press / 64] + press % 64
    }

    fn cell(&self, press: usize, layout: Size) -> Cell {
        layout.cell(self.on_board(press))
    }

    /// For a record: the coordinates of a vector in `basis`, the last first, each as the board's presses
    /// whose sum it is. The bits of a vector say which of `presses` it has.
    fn sums(&self, basis: &[Choice], presses: &[usize]) -> Vec<Vec<usize>> {
        let (span, _) = Span::of_images(basis.iter().copied());
        let coordinates: Vec<Choice> = (0..presses.len()).map(|bit| span.reduce(1 << bit).1).collect();
        let sum = |place: usize| {
            let terms = presses.iter().zip(&coordinates).filter(|&(_, its)| its >> place & 1 == 1);
            terms.map(|(&press, _)| self.on_board(press)).collect()
        };
        (0..basis.len()).rev().map(sum).collect()
    }

    /// The basis, cut down to some presses.
    fn on_presses(&self, presses: &[usize]) -> Matrix {
        let row = |pattern: &Bits| presses.iter().map(|&press| pattern.get(press)).collect::<Bits>();
        Matrix::from_rows(presses.len(), self.patterns.iter().map(row))
    }

    /// A solution plus the chosen patterns.
    fn moved(&self, solution: &Bits, choice: Choice) -> Bits {
        let mut sum = solution.clone();
        chosen(choice).for_each(|pattern| sum ^= &self.patterns[pattern]);
        sum
    }

    /// The sum of the chosen patterns.
    fn sum(&self, choice: Choice) -> Bits {
        self.moved(&Bits::zeros(self.support.len()), choice)
    }

    /// The presses that are not pivots. They are independent, and any other is a sum of them.
    fn independent(&self) -> Bits {
        let mut independent = self.support.clone();
        self.pivots.iter().for_each(|&pivot| independent.flip(pivot));
        independent
    }

    /// The one solution of a coset that makes only independent presses.
    fn without_pivots(&self, solution: &Bits) -> Bits {
        let made = self.patterns.iter().zip(&self.pivots).filter(|(_, pivot)| solution.get(**pivot));
        let mut sum = solution.clone();
        made.for_each(|(pattern, _)| sum ^= pattern);
        sum
    }

    pub fn nullity(&self) -> usize {
        self.patterns.len()
    }

    fn rank(&self) -> usize {
        self.support.weight() - self.nullity()
    }
}

#[cfg(test)]
mod tests;
