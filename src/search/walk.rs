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
    let mut best = (start.weight(), 0);
    let steps = (1..1u64 << basis.len()).map(|step| (step, &basis[step.trailing_zeros() as usize]));
    if let &[mut word] = start.words() {
        // Batches of small boards spend their time here, and one word can stay in a register.
        for (step, pattern) in steps {
            word ^= pattern.words()[0];
            best = best.min((word.count_ones() as usize, step));
        }
    } else {
        let mut current = start.clone();
        for (step, pattern) in steps {
            current ^= pattern;
            best = best.min((current.weight(), step));
        }
    }
    best.1
}
