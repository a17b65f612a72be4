//! The fewest presses for every solvable board at once.
//!
//! Choose `rank` independent presses, and call the ones among them that make a board its syndrome. Using
//! those alone, a board's distance is the number of ones in its syndrome. Each further press is some sum
//! h of them, and is used once or not at all, so one pass of `d[s] = min(d[s], d[s + h] + 1)` brings
//! it in. That is a pass for each quiet pattern, in memory order, where BFS would jump about.

use rayon::prelude::*;

use super::Component;
use crate::memory;
use crate::search::algorithm::Algorithm;
use crate::search::engine::part::{Effort, Incumbent, Prover, Trial};
use crate::search::problem::Setting;
use crate::search::tuning::distances::{PARALLEL_BOARDS, TABLE_RANK};
use crate::threads;

/// The distance of each of the 2^rank boards, unless `proceed`, asked before each pass with the
/// share that is done, says stop.
pub(crate) fn table(rank: usize, further_presses: &[u32], proceed: impl Fn(f64) -> bool) -> Option<Vec<u8>> {
    memory::expect::<u8>(1 << rank);
    let mut distances: Vec<u8> = (0..1u32 << rank).map(|board| board.count_ones() as u8).collect();
    for (index, &press) in further_presses.iter().enumerate() {
        if !proceed(index as f64 / further_presses.len() as f64) {
            return None;
        }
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
    Some(distances)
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

/// For many patterns over few independent presses, as when a wiring has far more buttons than lights.
pub(in crate::search) fn prover<'a>(component: &'a Component, _: Setting) -> Option<Box<dyn Prover + 'a>> {
    (component.rank() <= TABLE_RANK && component.costs.are_unit())
        .then(|| Box::new(Tabulation(component)) as _)
}

struct Tabulation<'a>(&'a Component);

impl Prover for Tabulation<'_> {
    fn algorithm(&self) -> Algorithm {
        Algorithm::DistanceTable
    }

    /// A pass over the boards for each pattern.
    fn effort(&self) -> Effort {
        (self.0.nullity() as Effort) << self.0.rank()
    }

    fn prove(&mut self, best: &mut Incumbent, trial: &Trial) {
        let (patterns, independent) = (&self.0.patterns, self.0.independent().ones().collect::<Vec<_>>());
        let syndromes: Vec<u32> =
            patterns.iter().map(|pattern| pattern.gather(&independent) as u32).collect();
        let Some(table) = table(independent.len(), &syndromes, |done| trial.proceed_having_done(done)) else {
            return;
        };

        // Start from the solution that uses no pivot, and bring in any press that shortens what is left.
        let mut solution = self.0.without_pivots(&best.solution);
        let mut board = solution.gather(&independent) as u32;
        best.raise(table[board as usize].into());
        while let Some(index) =
            syndromes.iter().position(|press| table[(board ^ press) as usize] < table[board as usize])
        {
            solution ^= &patterns[index];
            board ^= syndromes[index];
        }
        best.offer(solution.weight(), |_| solution);
    }
}
