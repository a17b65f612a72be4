//! The cheapest solution for many presses of small rank, by Viterbi's algorithm on Wolf's syndrome trellis.
//!
//! It is the table of [distances](super::distances) with costs. A free press breaks that table's way back
//! from a distance to its presses, so each pass here also notes where it made its press.

use super::Component;
use crate::gf2::Bits;
use crate::memory;
use crate::puzzle::Size;
use crate::search::algorithm::Algorithm;
use crate::search::engine::part::{Effort, Incumbent, Prover, Trial};
use crate::search::tuning::trellis::{MOST_DECISIONS, MOST_RANK};

pub(in crate::search) fn prover(component: &Component, _: Size) -> Option<Box<dyn Prover + '_>> {
    let fits =
        component.rank() <= MOST_RANK && (component.nullity() as u64) << component.rank() <= MOST_DECISIONS;
    (fits && !component.costs.are_unit()).then(|| Box::new(Trellis(component)) as _)
}

struct Trellis<'a>(&'a Component);

impl Prover for Trellis<'_> {
    fn algorithm(&self) -> Algorithm {
        Algorithm::Trellis
    }

    fn effort(&self) -> Effort {
        (2 * self.0.nullity() as Effort) << self.0.rank()
    }

    fn prove(&mut self, best: &mut Incumbent, trial: &Trial) {
        let Component { patterns, pivots, costs, .. } = self.0;
        let independent: Vec<usize> = self.0.independent().ones().collect();
        let syndrome = |presses: &Bits| presses.gather(&independent) as usize;
        memory::expect::<u8>((4 + patterns.len() / 8) << independent.len());

        // With the independent presses alone, there is one way to each syndrome.
        let mut cheapest = vec![0u32];
        for &press in &independent {
            let (half, cost) = (cheapest.len(), costs.of(press) as u32);
            cheapest.extend_from_within(..);
            cheapest[half..].iter_mut().for_each(|total| *total += cost);
        }
        // Each pivot is then made or not. A syndrome and its partner cannot both gain, so one table serves.
        let mut decisions = Vec::new();
        for (done, (pattern, &pivot)) in patterns.iter().zip(pivots).enumerate() {
            if !trial.proceed_having_done(done as f64 / patterns.len() as f64) {
                return;
            }
            let (step, cost, mut is_made) =
                (syndrome(pattern), costs.of(pivot) as u32, Bits::zeros(cheapest.len()));
            for to in 0..cheapest.len() {
                let through = cheapest[to ^ step] + cost;
                is_made.flip_if(to, through < cheapest[to]);
                cheapest[to] = cheapest[to].min(through);
            }
            decisions.push(is_made);
        }

        let mut solution = self.0.without_pivots(&best.solution);
        best.raise(cheapest[syndrome(&solution)] as usize);
        for (pattern, is_made) in patterns.iter().zip(decisions).rev() {
            if is_made.get(syndrome(&solution)) {
                solution ^= pattern;
            }
        }
        best.offer(costs.weight(&solution), |_| solution);
    }
}
