//! Visits every solution in Gray-code order, where each differs from the last by one quiet pattern.

use crate::gf2::{Bits, set_bits};
use crate::simd::{Isa, vectorized};

/// Replaces a solution by the first of the lightest. Takes 2^nullity steps.
#[inline]
pub(super) fn lighten(presses: &mut Bits, basis: &[Bits]) {
    if !basis.is_empty() {
        let step = vectorized!(Isa::best(), lightest_step(presses, basis));
        set_bits(step ^ step >> 1).for_each(|index| *presses ^= &basis[index]);
    }
}

#[inline(always)]
fn lightest_step(start: &Bits, basis: &[Bits]) -> u64 {
    // One number orders by weight, then by step.
    let key = |weight: usize, step: u32| (weight as u64) << 32 | u64::from(step);
    let (mut best, steps) = (key(start.weight(), 0), 1..1u32 << basis.len());
    if let &[mut word] = start.words() {
        // Batches of small boards spend their time here, and one word can stay in a register.
        let mut patterns = [0; 33];
        patterns.iter_mut().zip(basis).for_each(|(word, pattern)| *word = pattern.words()[0]);
        for step in steps {
            word ^= patterns[step.trailing_zeros() as usize];
            best = best.min(key(word.count_ones() as usize, step));
        }
    } else {
        let mut current = start.clone();
        for step in steps {
            current ^= &basis[step.trailing_zeros() as usize];
            best = best.min(key(current.weight(), step));
        }
    }
    best % (1 << 32)
}
