//! Lightens a solution by solving exactly for the presses that are most in doubt, with the others held still.
//!
//! Where many solutions tie, the relaxation believes in a blend of them, and no rounding finds one. But the
//! presses that it is unsure of, or on which it differs from the solution, are often narrow enough for
//! [variable elimination](super::elimination). This is Danna, Rothberg and Le Pape's relaxation induced
//! neighbourhood. It proves nothing.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::Sparse;
use super::elimination::Tree;
use crate::gf2::Bits;
use crate::search::effort::Effort;
use crate::search::engine::Monitor;
use crate::search::tuning::elimination::ORDERING_EFFORT_PER_WIRE;
use crate::search::tuning::neighbourhood::{MOST_NOISE, SOLVING_EFFORT_PER_WIRE};

pub(super) struct Neighbourhood {
    /// The share of the presses that is freed. It grows while they stay narrow.
    share: f32,
    rng: Xoshiro256PlusPlus,
}

impl Neighbourhood {
    pub fn new() -> Self {
        Self { share: 0.4, rng: Xoshiro256PlusPlus::seed_from_u64(0) }
    }

    /// Moves to a solution that is no heavier, and returns the effort that that took.
    pub fn search(
        &mut self,
        sparse: &Sparse,
        beliefs: &[f32],
        presses: &mut Bits,
        monitor: &Monitor,
    ) -> Effort {
        let noise = MOST_NOISE * self.rng.random::<f32>();
        let certainty = |(press, belief): (usize, &f32)| {
            let agreement = if presses.get(press) { -belief } else { *belief };
            (agreement.max(0.0) + noise * self.rng.random::<f32>(), press)
        };
        let mut ranked: Vec<(f32, usize)> = beliefs.iter().enumerate().map(certainty).collect();
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
        ranked.truncate((self.share * beliefs.len() as f32) as usize);
        let freed = Bits::from_ones(beliefs.len(), ranked.into_iter().map(|(_, press)| press));

        let part = sparse.restricted(&freed);
        let (wires, tree) = (part.wires() as Effort + 100, Tree::new(&part, monitor));
        let tree = tree.filter(|tree| tree.effort() <= SOLVING_EFFORT_PER_WIRE * wires);
        self.share = (self.share * if tree.is_some() { 1.06 } else { 0.92 }).min(1.0);
        if let Some((_, lightest)) = tree
            .as_ref()
            .and_then(|tree| tree.lightest(&part, &sparse.placed(presses), &|_| monitor.proceed()))
        {
            presses.remove(&freed);
            *presses ^= &sparse.gathered(&lightest);
        }
        ORDERING_EFFORT_PER_WIRE * wires + tree.map_or(0, |tree| tree.effort())
    }
}
