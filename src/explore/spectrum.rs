//! The plain Walsh-Hadamard transform, for when every one of its values is wanted.

use crate::simd::{Isa, vectorized};

/// Replaces a signal of 2^k values by its sums under each pattern of signs: entry u becomes the sum over
/// g of the signal at g, negated where g and u share an odd number of bits.
pub(super) fn transform(values: &mut [i32]) {
    /// Halves of this many values stay in the nearest cache.
    const CACHED: usize = 1 << 12;
    let mut half = 1;
    if values.len() > CACHED {
        half = values.len() / 2;
        values.chunks_exact_mut(half).for_each(transform);
    }
    vectorized!(
        Isa::best(),
        while half < values.len() {
            for pair in values.chunks_exact_mut(2 * half) {
                let (low, high) = pair.split_at_mut(half);
                for (low, high) in low.iter_mut().zip(high) {
                    (*low, *high) = (*low + *high, *low - *high);
                }
            }
            half *= 2;
        }
    );
}
