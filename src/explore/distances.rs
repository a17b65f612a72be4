//! The fewest presses for every solvable board at once.
//!
//! Choose `rank` independent presses, and call the ones among them that make a board its syndrome. Using
//! those alone, a board's distance is the number of ones in its syndrome. Each further press is some sum
//! h of them, and is used once or not at all, so one pass of `d[s] = min(d[s], d[s + h] + 1)` brings
//! it in. That is a pass for each quiet pattern, in memory order, where BFS would jump about.

use rayon::prelude::*;

use crate::runtime::{memory, threads};

/// A pass over fewer boards than this is too quick to share among threads.
const PARALLEL_BOARDS: usize = 1 << 18;

/// The distance of each of the 2^rank boards. `report` hears before each pass what share is done.
pub(super) fn table(rank: usize, further_presses: &[u32], report: impl Fn(f64)) -> Vec<u8> {
    memory::expect::<u8>(1 << rank);
    let mut distances: Vec<u8> = (0..1u32 << rank).map(|board| board.count_ones() as u8).collect();
    for (index, &press) in further_presses.iter().enumerate() {
        report(index as f64 / further_presses.len() as f64);
        // Adding the press swaps the halves of each stretch that its top bit divides.
        if let Some(top_bit) = press.checked_ilog2() {
            let half = 1 << top_bit;
            let relax_pair = |pair: &mut [u8]| {
                let (low, high) = pair.split_at_mut(half);
                relax(low, high, press as usize % half);
            };
            if distances.len() < PARALLEL_BOARDS || threads::available() == 1 {
                distances.chunks_exact_mut(2 * half).for_each(relax_pair);
            } else {
                distances.par_chunks_exact_mut(2 * half).for_each(relax_pair);
            }
        }
    }
    distances
}

/// Relaxes `low[s]` and `high[s ^ press]` against each other.
fn relax(low: &mut [u8], high: &mut [u8], press: usize) {
    if low.len() > PARALLEL_BOARDS && threads::available() > 1 {
        let half = low.len() / 2;
        let ((low0, low1), (high0, high1)) = (low.split_at_mut(half), high.split_at_mut(half));
        let (high0, high1) = if press & half == 0 { (high0, high1) } else { (high1, high0) };
        rayon::join(|| relax(low0, high0, press % half), || relax(low1, high1, press % half));
        return;
    }
    for (board, low) in low.iter_mut().enumerate() {
        let high = &mut high[board ^ press];
        (*low, *high) = ((*low).min(*high + 1), (*high).min(*low + 1));
    }
}
