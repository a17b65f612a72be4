//! A lighter basis of the same null space, which shows its structure. Any basis is correct, so nothing
//! here has to succeed.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;

use crate::gf2::Bits;
use crate::search::tuning::light::MOST_WORDS;
use crate::simd::{Isa, vectorized};

#[derive(Clone)]
pub(super) struct Pattern {
    pub presses: Bits,
    pub weight: usize,
    /// Set on a vector from outside the null space. A sum is quiet if it has an even number of those.
    pub is_odd: bool,
}

impl Pattern {
    pub fn new(presses: Bits, is_odd: bool) -> Self {
        Self { weight: presses.weight(), presses, is_odd }
    }

    pub fn all(basis: &[Bits]) -> Vec<Self> {
        basis.iter().map(|pattern| Self::new(pattern.clone(), false)).collect()
    }

    #[inline(always)]
    pub fn add(&mut self, other: &Self) {
        self.presses ^= &other.presses;
        (self.weight, self.is_odd) = (self.presses.weight(), self.is_odd != other.is_odd);
    }
}

/// For each of these presses in turn, takes out the lightest pattern that has it, after adding that to the
/// others that do. Those that are left have none of the presses.
pub(super) fn take_pivots(basis: &mut Vec<Pattern>, presses: impl Iterator<Item = usize>) -> Vec<Pattern> {
    let mut pivots = Vec::new();
    for press in presses {
        let holders = (0..basis.len()).filter(|&index| basis[index].presses.get(press));
        if let Some(lightest) = holders.min_by_key(|&index| basis[index].weight) {
            let pivot = basis.swap_remove(lightest);
            basis.iter_mut().filter(|other| other.presses.get(press)).for_each(|other| other.add(&pivot));
            pivots.push(pivot);
        }
    }
    pivots
}

/// Where a few patterns spread everywhere and the rest are local, most presses are in the few alone. So pivots
/// at random presses soon take those out, and leave the local ones.
pub(super) fn with_few_heavy(basis: &[Bits], support: &Bits) -> Vec<Pattern> {
    let (mut light, mut presses) = (Pattern::all(basis), support.ones().collect::<Vec<_>>());
    let (sample, _) = presses.partial_shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(0), 256);
    let pivots = take_pivots(&mut light, sample.iter().copied());
    light.extend(pivots);
    lighten(&mut light, presses.len());
    light
}

/// Adds one pattern to another wherever that lightens it, while a pass gains much. Patterns that hold so many
/// presses between them are light enough if they cover each no more than twice, and time is short.
pub(super) fn lighten(basis: &mut [Pattern], presses: usize) {
    let Some(words) = basis.first().map(|pattern| pattern.presses.words().len() * basis.len()) else {
        return;
    };
    let (mut total, mut turns) =
        (basis.iter().map(|pattern| pattern.weight).sum::<usize>(), MOST_WORDS / words);
    loop {
        let before = total;
        basis.sort_by_key(|pattern| pattern.weight);
        for index in (0..basis.len()).rev() {
            if turns == 0 || total < 2 * presses && turns < basis.len() {
                return;
            }
            turns -= 1;
            let (lighter, rest) = basis.split_at_mut(index);
            let (pattern, heavier) = rest.split_first_mut().expect("the index is in range");
            total -= pattern.weight;
            vectorized!(
                Isa::best(),
                for other in heavier.iter().rev().chain(lighter.iter().rev()) {
                    if pattern.presses.distance(&other.presses) < pattern.weight {
                        pattern.add(other);
                    }
                }
            );
            total += pattern.weight;
        }
        if total == before || total > 4 * presses && total > before - before / 16 {
            return;
        }
    }
}
